//! A run of Opus packets, each after its length.

use anyhow::{Context, Result, ensure};

use super::{milliseconds, opus};

/// With shorter packets, the lengths and the containers' headers would outweigh the sound.
const SHORTEST_PACKET_MS: f64 = 10.0;
/// 160 kbit/s, five times what speech needs. It bounds what a participant can put on the disk.
const MOST_BYTES_A_MS: f64 = 20.0;

/// Checked Opus packets that follow each other in time. Each lies after its length, a little-endian `u16`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Packets {
    bytes: Vec<u8>,
    samples: u32,
}

/// One Opus packet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Packet<'a> {
    /// As the encoder gave it.
    pub bytes: &'a [u8],
    /// How long it lasts, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub samples: u32,
}

impl Packet<'_> {
    /// How long it lasts.
    pub fn ms(&self) -> f64 {
        milliseconds(self.samples)
    }
}

impl Packets {
    /// Reads what [`Self::as_bytes`] gives.
    ///
    /// # Errors
    /// If a length passes the end, or as [`Self::push`].
    pub fn parse(mut bytes: &[u8]) -> Result<Self> {
        let mut packets = Self { bytes: Vec::with_capacity(bytes.len()), samples: 0 };
        while !bytes.is_empty() {
            packets.push(take_packet(&mut bytes).context("a packet's length passes the end of the sound")?)?;
        }
        Ok(packets)
    }

    /// Adds a packet at the end.
    ///
    /// # Errors
    /// If it is not Opus, lasts under 10 ms or has more than 160 kbit/s.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        let packet = Packet { bytes, samples: opus::samples(bytes)? };
        let (ms, length) = (packet.ms(), bytes.len());
        ensure!(ms >= SHORTEST_PACKET_MS, "an Opus packet lasts {ms} ms, and the least is {SHORTEST_PACKET_MS}");
        let most = ms * MOST_BYTES_A_MS;
        ensure!(length as f64 <= most, "an Opus packet of {ms} ms has {length} bytes, and the limit is {most}");
        self.push_checked(packet);
        Ok(())
    }

    fn push_checked(&mut self, packet: Packet) {
        self.bytes.extend((packet.bytes.len() as u16).to_le_bytes());
        self.bytes.extend(packet.bytes);
        self.samples = self.samples.saturating_add(packet.samples);
    }

    /// Adds all of `later` at the end.
    pub fn append(&mut self, later: &Self) {
        self.bytes.extend(&later.bytes);
        self.samples = self.samples.saturating_add(later.samples);
    }

    /// The lengths and the packets.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The packets, in order.
    pub fn iter(&self) -> impl Iterator<Item = Packet<'_>> {
        let mut rest = self.as_bytes();
        let checked =
            |bytes| Packet { bytes, samples: opus::samples(bytes).expect("it was checked when it was added") };
        std::iter::from_fn(move || take_packet(&mut rest).map(checked))
    }

    /// How long they last, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub fn samples(&self) -> u32 {
        self.samples
    }

    /// How long they last.
    pub fn ms(&self) -> f64 {
        milliseconds(self.samples)
    }

    /// Of these packets, which begin at `t`, those that lie wholly between `from` and `to`, and when they begin.
    pub(crate) fn within(&self, mut t: f64, from: f64, to: f64) -> Option<(f64, Self)> {
        let mut kept = None;
        for packet in self.iter() {
            if t >= from && t + packet.ms() <= to {
                kept.get_or_insert((t, Self::default())).1.push_checked(packet);
            }
            t += packet.ms();
        }
        kept
    }
}

fn take_packet<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (packet, after) = after.split_at_checked(u16::from_le_bytes(*length).into())?;
    *rest = after;
    Some(packet)
}
