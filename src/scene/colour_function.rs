//! Reads CSS's `color(SPACE A B C / ALPHA)`, which browsers compute for `color-mix` and csscolorparser does not know.

use csscolorparser::Color;

/// From a space's linear channels to linear sRGB.
type Matrix = [[f32; 3]; 3];

const SRGB: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const P3: Matrix = [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]];
const A98: Matrix = [[1.3984, -0.3984, 0.0], [0.0, 1.0, 0.0], [0.0, -0.0429, 1.0429]];
const PROPHOTO: Matrix = [[2.0341, -0.7274, -0.3067], [-0.2288, 1.2317, -0.0029], [-0.0086, -0.1533, 1.1619]];
const REC2020: Matrix = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];
const XYZ_D65: Matrix = [[3.2410, -1.5374, -0.4986], [-0.9692, 1.8760, 0.0416], [0.0556, -0.2040, 1.0570]];
const XYZ_D50: Matrix = [[3.1341, -1.6174, -0.4907], [-0.9788, 1.9163, 0.0334], [0.0720, -0.2290, 1.4054]];

pub fn parse(css: &str) -> Option<Color> {
    let css = css.trim().to_ascii_lowercase();
    let inside = css.strip_prefix("color(")?.strip_suffix(')')?;
    let (colour, alpha) = inside.split_once('/').unwrap_or((inside, "1"));
    let [space, first, second, third] = colour.split_ascii_whitespace().collect::<Vec<_>>()[..] else { return None };
    let channels = [number(first)?, number(second)?, number(third)?];
    let (linear, matrix) = match space {
        "srgb" => (channels.map(decode_srgb), SRGB),
        "display-p3" => (channels.map(decode_srgb), P3),
        "a98-rgb" => (channels.map(|channel| power(channel, 2.2)), A98),
        "prophoto-rgb" => (channels.map(|channel| power(channel, 1.8)), PROPHOTO),
        "rec2020" => (channels.map(|channel| power(channel, 2.2)), REC2020),
        "srgb-linear" => (channels, SRGB),
        "display-p3-linear" => (channels, P3),
        "xyz" | "xyz-d65" => (channels, XYZ_D65),
        "xyz-d50" => (channels, XYZ_D50),
        _ => return None,
    };
    // A colour outside sRGB has the name of the one at its edge.
    let [red, green, blue] =
        matrix.map(|row| (row[0] * linear[0] + row[1] * linear[1] + row[2] * linear[2]).clamp(0.0, 1.0));
    Some(Color::from_linear_rgba(red, green, blue, number(alpha.trim())?))
}

fn number(text: &str) -> Option<f32> {
    match text.strip_suffix('%') {
        Some(percentage) => Some(percentage.parse::<f32>().ok()? / 100.0),
        None if text == "none" => Some(0.0),
        None => text.parse().ok(),
    }
}

fn decode_srgb(channel: f32) -> f32 {
    Color::new(channel, 0.0, 0.0, 1.0).to_linear_rgba()[0]
}

/// A plain power is near enough to these spaces' transfer curves to name a colour.
fn power(channel: f32, exponent: f32) -> f32 {
    channel.abs().powf(exponent).copysign(channel)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn reads_numbers_percentages_and_alpha() {
        let rgba = |css| parse(css).map(|colour| colour.to_rgba8());
        assert_eq!(rgba("color(srgb 1 0.2 none)"), Some([255, 51, 0, 255]));
        assert_eq!(rgba("COLOR(srgb 100% 20% 0% / 20%)"), Some([255, 51, 0, 51]));
        assert_eq!(rgba("color(display-p3 1 0 0)"), Some([255, 0, 0, 255]));
        for refused in ["color()", "color(srgb 1 0)", "color(srgb 1 0 0 0)", "color(cmyk 1 0 0)", "color(srgb a b c)"] {
            assert_eq!(rgba(refused), None, "{refused}");
        }
    }
}
