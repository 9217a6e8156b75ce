//! Sound as it is sent and stored: Opus packets with a time. The server checks them, and never decodes them.

mod frame;
mod opus;
mod packets;

pub use frame::SoundFrame;
pub use packets::{Packet, Packets};

/// Opus counts durations in samples at this rate, whatever the microphone's was.
pub const SAMPLE_RATE: u32 = 48_000;

/// Sound without a break. One speaker's stretches can have gaps between them, and can overlap by a few milliseconds.
#[derive(Debug, Clone, PartialEq)]
pub struct Stretch {
    /// When its first decoded sample was captured, in milliseconds after the dialogue started.
    pub t: i64,
    /// The sound.
    pub packets: Packets,
}

/// A few seconds of Japanese from eSpeak NG, which `opusenc --bitrate 32` has made into packets of 20 ms.
pub fn sample_speech() -> Packets {
    Packets::parse(include_bytes!("speech.packets")).expect("the sample is Opus")
}

fn milliseconds(samples: u32) -> f64 {
    f64::from(samples) * 1000.0 / f64::from(SAMPLE_RATE)
}
