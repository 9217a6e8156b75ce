//! Which colour words fit a colour, by distance in Oklab.

use std::sync::LazyLock;

use super::colour_function;

/// A colour in Oklab, where distance is perceived difference.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colour([f32; 3]);

/// The basic colour terms, each with the range of shades that people call by it.
const BASIC: [(&str, &str); 11] = [
    ("RED", "#ff0000 #e02b20 #b22222 #8b0000 #dc143c #f05050"),
    ("ORANGE", "#ffa500 #ff8c00 #f97316 #ff7f50 #e67e22 #ffb060"),
    ("YELLOW", "#ffff00 #ffd700 #f0e68c #e6c820 #ffffb0"),
    ("GREEN", "#008000 #00ff00 #22a038 #90ee90 #006400 #9acd32 #2e8b57 #10b981 #6b8e23"),
    ("BLUE", "#0000ff #2050e0 #000080 #1e90ff #87ceeb #4682b4 #00bcd4 #add8e6 #1e3a6e"),
    ("PURPLE", "#800080 #8030b0 #9370db #4b0082 #a020f0 #ba55d3 #8a55d5 #c8a8e8"),
    ("PINK", "#ffc0cb #ff69b4 #ff1493 #db7093 #f090c0 #ff00ff"),
    ("BROWN", "#8b4513 #a0522d #5c4033 #b08050 #d2b48c"),
    ("BLACK", "#000000 #111111 #2a2a2a"),
    ("WHITE", "#ffffff #f5f5f5 #fffaf0"),
    ("GRAY", "#555555 #808080 #a9a9a9 #cfcfcf #708090"),
];

static SHADES: LazyLock<[Vec<Colour>; 11]> =
    LazyLock::new(|| BASIC.map(|(_, shades)| shades.split(' ').filter_map(Colour::parse).collect()));

/// A word loses a factor of e for being this much further, squared, than the nearest basic term.
const SOFTNESS: f32 = 0.003;

impl Colour {
    /// Any CSS colour that is not transparent.
    pub fn parse(css: &str) -> Option<Self> {
        let is_bare_hex = css.bytes().all(|byte| byte.is_ascii_hexdigit());
        let parsed = csscolorparser::parse(css).ok().filter(|_| !is_bare_hex);
        let [lightness, a, b, alpha] = parsed.or_else(|| colour_function::parse(css))?.to_oklaba();
        (alpha > 0.1 && (lightness + a + b).is_finite()).then_some(Self([lightness, a, b]))
    }

    /// 0 for black, 1 for white.
    pub fn lightness(self) -> f64 {
        self.0[0].into()
    }

    /// Lightness, green to red, and blue to yellow.
    pub fn coordinates(self) -> [f32; 3] {
        self.0
    }

    /// 1 for the same colour, falling to 0 for one with another name.
    pub fn likeness(self, other: Self) -> f64 {
        (-self.squared_distance(&[other]) / (2.0 * SOFTNESS)).exp().into()
    }

    fn squared_distance(self, shades: &[Self]) -> f32 {
        // A name survives a change of lightness better than one of hue.
        let weighted =
            |[l, a, b]: [f32; 3]| 0.4 * (l - self.0[0]).powi(2) + (a - self.0[1]).powi(2) + (b - self.0[2]).powi(2);
        shades.iter().map(|shade| weighted(shade.0)).fold(f32::INFINITY, f32::min)
    }
}

/// What a colour word stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hue {
    /// A basic term, by its place in the table.
    Basic(usize),
    /// The shades around one colour.
    Near(Colour),
}

impl Hue {
    /// The basic term called `name`, such as `RED`.
    pub fn named(name: &str) -> Option<Self> {
        BASIC.iter().position(|&(basic, _)| basic == name).map(Self::Basic)
    }

    /// The names of the basic terms.
    pub fn basic_names() -> impl Iterator<Item = &'static str> {
        BASIC.iter().map(|&(name, _)| name)
    }

    /// The name of a basic term, or `COLOR`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Basic(index) => BASIC[index].0,
            Self::Near(_) => "COLOR",
        }
    }

    /// The best example of it.
    pub fn typical(self) -> Colour {
        match self {
            Self::Basic(index) => SHADES[index][0],
            Self::Near(shade) => shade,
        }
    }

    /// 1 if no basic term is nearer to `colour`, and quickly less if one is.
    pub fn fit(self, colour: Colour) -> f64 {
        let nearest = SHADES.iter().map(|shades| colour.squared_distance(shades)).fold(f32::INFINITY, f32::min);
        let exponent = match self {
            Self::Basic(index) => (colour.squared_distance(&SHADES[index]) - nearest) / SOFTNESS,
            // One shade must cover the range that a basic term covers with several.
            Self::Near(shade) => colour.squared_distance(&[shade]) / (2.0 * SOFTNESS + nearest),
        };
        // Past this it is plainly another colour, however little else there is to choose.
        if exponent > 2.5 { 0.0 } else { (-exponent).exp().into() }
    }
}
