//! The sound of a spoken study: what is relayed, what is stored, and whose microphone works.

use anyhow::{Context, Result, ensure};

use super::game::Game;
use super::person::{Person, Stage};
use super::{Stamp, Study, reason_for};
use crate::protocol::Message;
use crate::record::{Microphone, Pseudonym, Record, Role};
use crate::settings::Channel;
use crate::sound::{Packets, SoundFrame, Stretch};
use crate::store::SoundRow;

const LONGEST_FRAME_MS: f64 = 1000.0;
/// Older sound is stored, and not played to the partner, who would take it for the present.
const STALE_MS: f64 = 1000.0;
/// A page sends silence too. When nothing has come for this long, its microphone counts as dead.
const DEAD_MS: i64 = 5000;
/// A speaker's sound may outlast the puzzle by this much, since no two clocks run quite alike.
const SPARE_SHARE: f64 = 0.01;
const SPARE_MS: f64 = 2000.0;
/// A frame that begins this near the end of the one before shares its row.
const SEAM_MS: f64 = 5.0;

/// A checked sound frame.
pub(super) struct Sound {
    pub by: Pseudonym,
    pub seq: u32,
    pub dialogue: i64,
    /// When it began, on the server's clock.
    pub at: f64,
    pub packets: Packets,
}

impl Person {
    pub(super) fn microphone(&self) -> Microphone {
        match self.progress.microphone {
            Microphone::Live if self.soundless_ms >= DEAD_MS => Microphone::Dead,
            reported => reported,
        }
    }

    /// Holds sound for the next commit. `t` is on the dialogue's clock.
    pub(super) fn keep_sound(&mut self, sound: &Sound, speaker: Role, t: f64, packets: Packets) {
        let is_continued = |row: &&mut SoundRow| {
            let end = row.stretch.t as f64 + row.stretch.packets.ms();
            row.dialogue == sound.dialogue && (t - end).abs() <= SEAM_MS
        };
        if let Some(row) = self.unsaved_sound.last_mut().filter(is_continued) {
            row.stretch.packets.append(&packets);
            row.last_seq = sound.seq;
        } else {
            let (dialogue, seq, stretch) = (sound.dialogue, sound.seq, Stretch { t: t.round() as i64, packets });
            self.unsaved_sound.push(SoundRow { dialogue, speaker, first_seq: seq, last_seq: seq, stretch });
        }
    }
}

impl Study {
    /// Takes a sound frame, if it is new.
    pub fn hear(&mut self, now: i64, id: Pseudonym, serial: u64, frame: &SoundFrame) {
        self.now = now;
        let Some(person) = self.people.get_mut(&id).filter(|person| person.is_on(serial)) else { return };
        person.unacknowledged = true;
        if frame.seq <= person.sound_seq {
            return;
        }
        person.sound_seq = frame.seq;
        if let Err(error) = self.take_sound(id, frame) {
            self.people[&id].send(&Message::SoundRejected { seq: frame.seq, reason: reason_for(&error) });
        }
    }

    fn take_sound(&mut self, id: Pseudonym, frame: &SoundFrame) -> Result<()> {
        self.require_voice()?;
        ensure!(frame.now.is_finite() && frame.t.is_finite(), "a time of the sound is not a number");
        let packets = Packets::parse(frame.packets)?;
        let ms = packets.ms();
        ensure!(ms > 0.0, "a sound frame has no packet");
        ensure!(ms <= LONGEST_FRAME_MS, "a sound frame lasts {ms} ms, and the limit is {LONGEST_FRAME_MS}");
        let now = self.now;
        let person = self.person(id);
        person.sync_clock(now, frame.now);
        let at = person.server_time(frame.t).min(now as f64);
        let sound = Sound { by: id, seq: frame.seq, dialogue: frame.dialogue.into(), at, packets };
        if matches!(person.progress.stage, Stage::Solo { .. }) {
            self.record_description(&sound)
        } else {
            self.record_in_puzzle(&sound, frame)
        }
    }

    /// Whatever lies outside the puzzle is dropped here, before anyone hears it and before it reaches the disk.
    fn record_in_puzzle(&mut self, sound: &Sound, frame: &SoundFrame) -> Result<()> {
        let own = self.games.get_mut(&sound.dialogue).and_then(|game| Some((game.role_of(sound.by)?, game)));
        let (role, game) = own.context("that is not your puzzle")?;
        let end = game.recording.ended.map(|ended| game.clock(ended) as f64);
        let (t, now) = (sound.at - game.recording.started as f64, game.clock(self.now) as f64);
        let Some((t, packets)) = sound.packets.within(t, 0.0, end.unwrap_or(f64::INFINITY)) else { return Ok(()) };

        let recorded_ms = &mut game.state.sound_ms[role.seat()];
        let room_ms = end.unwrap_or(now) * (1.0 + SPARE_SHARE) + SPARE_MS;
        ensure!(*recorded_ms + packets.ms() <= room_ms, "that is more sound than the puzzle has lasted");
        *recorded_ms += packets.ms();

        if end.is_none() {
            if frame.is_speaking {
                game.quiet_ms = 0;
            }
            self.relay_sound(sound.by, &packets, SoundFrame { now, t, ..*frame });
            self.note_sound(sound.by, frame.is_speaking);
        }
        self.person(sound.by).keep_sound(sound, role, t, packets);
        Ok(())
    }

    /// Sends the partner those of the packets that are fresh, under a header that is on the dialogue's clock.
    fn relay_sound(&self, speaker: Pseudonym, packets: &Packets, header: SoundFrame) {
        let Some(line) = self.partner_of(speaker).and_then(|partner| partner.line.as_ref()) else { return };
        if let Some((t, fresh)) = packets.within(header.t, header.now - STALE_MS, f64::INFINITY) {
            line.send_sound(&SoundFrame { t, packets: fresh.as_bytes(), ..header });
        }
    }

    /// Any sound shows that the microphone works. Only speech shows that someone is there.
    fn note_sound(&mut self, id: Pseudonym, is_speech: bool) {
        let person = self.person(id);
        person.soundless_ms = 0;
        if is_speech {
            person.idle_ms = 0;
            person.set_kept_waiting(false);
        }
    }

    pub(super) fn report_microphone(&mut self, stamp: Stamp, state: Microphone) -> Result<()> {
        self.require_voice()?;
        let person = self.person(stamp.by);
        if person.progress.microphone != state {
            (person.progress.microphone, person.soundless_ms, person.unsaved) = (state, 0, true);
            self.note_microphone(stamp.by, stamp.at);
        }
        Ok(())
    }

    pub(super) fn tick_microphones(&mut self, dialogue: i64, elapsed: i64) {
        if self.settings.channel != Channel::Voice {
            return;
        }
        for (_, id) in self.games[&dialogue].players() {
            let person = self.person(id);
            if person.line.is_some() {
                person.soundless_ms += elapsed;
            }
            self.note_microphone(id, self.now);
        }
    }

    /// The solver's and the operator's, in a spoken study.
    pub(super) fn microphones(&self, game: &Game) -> Option<[Microphone; 2]> {
        (self.settings.channel == Channel::Voice).then(|| game.players().map(|(_, id)| self.people[&id].microphone()))
    }

    /// Records the state of a player's microphone, if it is not the last that was recorded.
    fn note_microphone(&mut self, id: Pseudonym, at: i64) {
        let state = self.people[&id].microphone();
        let Some((by, game)) = Self::live_game(&mut self.games, &self.people[&id]) else { return };
        if std::mem::replace(&mut game.state.microphones[by.seat()], state) != state {
            self.changes.events.push(game.note(Record::Microphone { t: game.clock(at), by, state }));
        }
    }

    fn require_voice(&self) -> Result<()> {
        ensure!(self.settings.channel == Channel::Voice, "this study is not spoken");
        Ok(())
    }
}
