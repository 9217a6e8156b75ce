//! The framing of one Opus packet, as in section 3 of RFC 6716. R1 to R7 are the rules of its section 3.4.

use anyhow::{Context, Result, ensure};

const LARGEST_FRAME: usize = 1275;
/// 120 ms.
const MOST_SAMPLES: u32 = 5760;

/// The bits of a code 3 packet's second byte.
const HAS_LENGTHS: u8 = 0x80;
const HAS_PADDING: u8 = 0x40;
const FRAME_COUNT: u8 = 0x3f;

const CUT_SHORT: &str = "an Opus packet is cut short";

/// How long a packet lasts, unless a decoder would refuse its framing.
pub(super) fn samples(packet: &[u8]) -> Result<u32> {
    let (&toc, mut rest) = packet.split_first().context("an Opus packet is empty")?; // R1
    let (frames, has_lengths) = match toc & 3 {
        0 => (1, false),
        1 => (2, false),
        2 => (2, true),
        _ => {
            let layout = take_byte(&mut rest)?;
            if layout & HAS_PADDING != 0 {
                drop_padding(&mut rest)?;
            }
            (layout & FRAME_COUNT, layout & HAS_LENGTHS != 0)
        }
    };
    let samples = u32::from(frames) * frame_samples(toc);
    ensure!((1..=MOST_SAMPLES).contains(&samples), "an Opus packet needs a frame, and at most 120 ms"); // R5
    let implied_length = if has_lengths {
        let mut stated = 0;
        for _ in 1..frames {
            stated += take_frame_length(&mut rest)?;
        }
        rest.len().checked_sub(stated).context(CUT_SHORT)? // R4, R7
    } else {
        ensure!(rest.len().is_multiple_of(frames.into()), "an Opus packet's equal frames differ in length"); // R3, R6
        rest.len() / usize::from(frames)
    };
    ensure!(implied_length <= LARGEST_FRAME, "an Opus frame has more than {LARGEST_FRAME} bytes"); // R2
    Ok(samples)
}

/// Table 2: the top five bits of the table-of-contents byte choose the mode, the bandwidth and the frame's duration.
fn frame_samples(toc: u8) -> u32 {
    let configuration = usize::from(toc >> 3);
    match configuration {
        0..12 => [480, 960, 1920, 2880][configuration % 4], // SILK
        12..16 => [480, 960][configuration % 2],            // hybrid
        _ => [120, 240, 480, 960][configuration % 4],       // CELT
    }
}

fn take_byte(rest: &mut &[u8]) -> Result<u8> {
    rest.split_off_first().copied().context(CUT_SHORT)
}

fn take_frame_length(rest: &mut &[u8]) -> Result<usize> {
    let first = usize::from(take_byte(rest)?);
    Ok(if first < 252 { first } else { first + 4 * usize::from(take_byte(rest)?) })
}

/// The padding's length comes first, where 255 stands for 254 and another byte. The padding itself comes last.
fn drop_padding(rest: &mut &[u8]) -> Result<()> {
    let mut padding = 0;
    loop {
        let byte = take_byte(rest)?;
        padding += usize::from(byte.min(254));
        if byte < 255 {
            *rest = &rest[..rest.len().checked_sub(padding).context(CUT_SHORT)?];
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(head: &[u8], further_bytes: usize) -> Vec<u8> {
        [head, &vec![0; further_bytes]].concat()
    }

    #[test]
    fn each_configuration_lasts_what_the_rfc_says() {
        let (silk, hybrid, celt) = ([10.0, 20.0, 40.0, 60.0], [10.0, 20.0], [2.5, 5.0, 10.0, 20.0]);
        let expected = [silk.repeat(3), hybrid.repeat(2), celt.repeat(4)].concat();
        let found: Vec<_> = (0..32).map(|number| f64::from(samples(&[number << 3]).unwrap()) / 48.0).collect();
        assert_eq!(found, expected);
    }

    /// 0xf8 to 0xfb are frames of 20 ms, with the codes 0 to 3.
    #[test]
    fn each_rule_takes_the_last_good_packet_and_refuses_the_first_bad_one() {
        for (rule, frames, good, bad) in [
            ("R1", 1, packet(&[0xf8], 0), packet(&[], 0)),
            ("R2", 1, packet(&[0xf8], 1275), packet(&[0xf8], 1276)),
            ("R2, last frame", 2, packet(&[0xfa, 5], 1280), packet(&[0xfa, 5], 1281)),
            ("R3", 2, packet(&[0xf9], 10), packet(&[0xf9], 11)),
            ("R4", 2, packet(&[0xfa, 9], 9), packet(&[0xfa, 9], 8)),
            ("R4, two bytes", 2, packet(&[0xfa, 253, 2], 261), packet(&[0xfa, 253, 2], 260)),
            ("R4, no length", 2, packet(&[0xfa, 0], 0), packet(&[0xfa], 0)),
            ("R5, too few", 1, packet(&[0xfb, 1], 0), packet(&[0xfb, 0], 0)),
            ("R5, too many", 6, packet(&[0xfb, 6], 0), packet(&[0xfb, 7], 0)),
            ("R6", 3, packet(&[0xfb, 0x43, 2], 11), packet(&[0xfb, 0x43, 2], 12)),
            ("R6, padding", 1, packet(&[0xfb, 0x41, 255, 1], 255), packet(&[0xfb, 0x41, 255, 1], 254)),
            ("R7", 3, packet(&[0xfb, 0xc3, 1, 4, 5], 10), packet(&[0xfb, 0xc3, 1, 4, 5], 9)),
        ] {
            assert_eq!(samples(&good).ok(), Some(frames * 960), "{rule}");
            assert!(samples(&bad).is_err(), "{rule}");
        }
    }
}
