//! A binary message on a participant's WebSocket.

use anyhow::{Context, Result};

/// The bit of the flags that tells of speech. The others are ignored.
const SPEAKING: u8 = 1;

/// Some tens of milliseconds of one speaker. The fields lie in this order, little-endian, with a byte of flags for
/// `is_speaking`. A client's times are on its own clock, as those of its acts are, and the server's on the dialogue's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SoundFrame<'a> {
    /// When this was sent.
    pub now: f64,
    /// When the first decoded sample was captured.
    pub t: f64,
    /// Rises with each sound frame of this participant. Acts are numbered apart.
    pub seq: u32,
    /// The puzzle or the solo item that was on screen.
    pub dialogue: u32,
    /// The speaker's page heard speech in it.
    pub is_speaking: bool,
    /// [`Packets`](super::Packets). They are read separately, so that bad ones can be rejected by their number.
    pub packets: &'a [u8],
}

impl<'a> SoundFrame<'a> {
    /// Reads a message.
    ///
    /// # Errors
    /// If it is shorter than the header.
    pub fn decode(mut bytes: &'a [u8]) -> Result<Self> {
        Ok(Self {
            now: f64::from_le_bytes(take(&mut bytes)?),
            t: f64::from_le_bytes(take(&mut bytes)?),
            seq: u32::from_le_bytes(take(&mut bytes)?),
            dialogue: u32::from_le_bytes(take(&mut bytes)?),
            is_speaking: u8::from_le_bytes(take(&mut bytes)?) & SPEAKING != 0,
            packets: bytes,
        })
    }

    /// The message.
    pub fn encode(&self) -> Vec<u8> {
        let flags = [if self.is_speaking { SPEAKING } else { 0 }];
        let (now, t) = (self.now.to_le_bytes(), self.t.to_le_bytes());
        [&now[..], &t, &self.seq.to_le_bytes(), &self.dialogue.to_le_bytes(), &flags, self.packets].concat()
    }
}

fn take<const LENGTH: usize>(rest: &mut &[u8]) -> Result<[u8; LENGTH]> {
    let (field, after) = rest.split_first_chunk().context("a sound frame is shorter than its header")?;
    *rest = after;
    Ok(*field)
}
