//! A speaker's sound as a WAV file that starts at the dialogue's zero.
//!
//! WAV is the one format that ELAN plays and draws on every system. Recognisers and browsers read it too.

use std::io::{Seek, Write};

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use rusqlite::Connection;
use rusty_opus::OpusDecoder;

use crate::record::Role;
use crate::sound::{self, Packet, Stretch};
use crate::store;

/// What Whisper listens at.
const SAMPLE_RATE: u32 = 16_000;
const SAMPLES_PER_MS: i64 = SAMPLE_RATE as i64 / 1000;
/// Stamps jitter by a few milliseconds. Sound that is this near its stamp follows on without a break.
const TOLERANCE: i64 = 15 * SAMPLES_PER_MS;
/// A longer gap is no drift of the clock: the microphone was off.
const PAUSE: i64 = 200 * SAMPLES_PER_MS;
/// Twice the longest puzzle. Only a server that was down for hours in the middle of one leaves sound after that.
pub const LONGEST_MS: i64 = 4 * 3_600_000;

/// When a dialogue's sound ends, in milliseconds. `None` if it has none.
pub fn duration(store: &Connection, dialogue: i64) -> Result<Option<i64>> {
    let end_of = |last: Stretch| (last.t + last.packets.ms().ceil() as i64).clamp(0, LONGEST_MS);
    let [solver, operator] = [Role::Solver, Role::Operator].map(|role| store::last_stretch(store, dialogue, role));
    Ok(solver?.map(end_of).max(operator?.map(end_of)))
}

/// Writes `duration` milliseconds of one speaker. Returns how many packets are silence because they did not decode.
pub fn write_wav(
    store: &Connection,
    dialogue: i64,
    speaker: Role,
    duration: i64,
    out: impl Write + Seek,
) -> Result<usize> {
    let format =
        WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut track = Track { wav: WavWriter::new(out, format)?, written: 0, length: duration * SAMPLES_PER_MS };
    let mut decoder = OpusDecoder::new(SAMPLE_RATE as i32, 1)?;
    let (mut samples, mut damaged) = (Vec::new(), 0);
    store::for_each_stretch(store, dialogue, speaker, |stretch| {
        let mut position = stretch.t * SAMPLES_PER_MS;
        // What was cut off by a pause in the recording must not ring on after it.
        if position - track.written > PAUSE {
            decoder = OpusDecoder::new(SAMPLE_RATE as i32, 1)?;
        }
        for packet in stretch.packets.iter() {
            damaged += usize::from(!decode(&mut decoder, &packet, &mut samples));
            track.place(position, &samples)?;
            position += samples.len() as i64;
        }
        Ok(())
    })?;
    track.fill_until(track.length)?;
    track.wav.finalize()?;
    Ok(damaged)
}

/// Fills `samples` with the packet's sound. If it is damaged, they are silence and the result is false.
fn decode(decoder: &mut OpusDecoder, packet: &Packet, samples: &mut Vec<f32>) -> bool {
    let count = (packet.samples / (sound::SAMPLE_RATE / SAMPLE_RATE)) as usize;
    samples.resize(count, 0.0);
    let is_decoded = decoder.decode(packet.bytes, count, samples).is_ok();
    if !is_decoded {
        samples.fill(0.0);
    }
    is_decoded
}

/// Positions and lengths are in samples.
struct Track<W: Write + Seek> {
    wav: WavWriter<W>,
    written: i64,
    length: i64,
}

impl<W: Write + Seek> Track<W> {
    /// A microphone's clock drifts against the dialogue's, so sound goes by its stamp and not by what came before it.
    fn place(&mut self, position: i64, samples: &[f32]) -> Result<()> {
        if position - self.written > TOLERANCE {
            self.fill_until(position)?;
        }
        let overlap = self.written - position;
        let skipped = if overlap > TOLERANCE { overlap as usize } else { 0 };
        for sample in samples.iter().skip(skipped).take((self.length - self.written) as usize) {
            self.wav.write_sample((sample * 32_768.0).round() as i16)?;
            self.written += 1;
        }
        Ok(())
    }

    fn fill_until(&mut self, position: i64) -> Result<()> {
        while self.written < position.min(self.length) {
            self.wav.write_sample(0_i16)?;
            self.written += 1;
        }
        Ok(())
    }
}
