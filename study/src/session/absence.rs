//! Who is to blame when a pair ends early. Whoever was kept waiting is never worse off than whoever left.

use super::Study;
use super::person::Person;
use crate::record::{Ending, Microphone, Outcome, Pseudonym};

/// A partner who is connected, and has done nothing for this long, keeps the other waiting.
const UNRESPONSIVE_MS: i64 = 60_000;
/// After a restart, the pages take up to this long to connect again.
const RECONNECTION_MS: i64 = 5000;

impl Study {
    /// Counts absence and idleness in a puzzle, and ends the pair if either has had too much.
    /// A dead microphone is an absence. Returns whether both are there to play on.
    pub(super) fn tick_presence(&mut self, dialogue: i64, elapsed: i64) -> bool {
        let players = self.games[&dialogue].players().map(|(_, id)| id);
        let are_present = players.iter().all(|id| self.people[id].is_present());
        for id in players {
            let person = self.person(id);
            if are_present {
                // Only play earns the allowance back, so a partner cannot renew it by reconnecting for a moment.
                person.progress.absent_ms = (person.progress.absent_ms - elapsed).max(0);
                person.idle_ms += elapsed;
            } else if !person.is_present() {
                person.progress.absent_ms += elapsed;
            }
        }
        self.note_who_waits(dialogue);

        let waiting = &self.settings.waiting;
        let absence_ms = waiting.absence_seconds.ms();
        let idle_ms = waiting.idle_seconds.ms() + waiting.ready_seconds.ms();
        let people = players.map(|id| &self.people[&id]);
        let have_left = people.map(|person| person.progress.absent_ms >= absence_ms || person.idle_ms >= idle_ms);
        if !have_left.contains(&true) {
            return are_present;
        }
        // When both vanish together, the fault may be the server's network, so neither is blamed.
        let is_long_gone = |person: &&Person| !person.is_present() && person.progress.absent_ms >= absence_ms * 3 / 4;
        let is_outage = people.iter().all(is_long_gone);
        self.break_up(dialogue, have_left.map(|has_left| has_left && !is_outage));
        false
    }

    /// A player presses Leave. If the partner is absent, it is the partner who has left.
    pub(super) fn abandon(&mut self, id: Pseudonym) {
        let Some(dialogue) = self.people[&id].dialogue() else { return };
        let players = self.games[&dialogue].players().map(|(_, id)| id);
        self.note_who_waits(dialogue);
        let could_be_back = self.now - self.restored_at >= RECONNECTION_MS;
        let is_away = |person: &Person| !person.is_present() && (could_be_back || person.has_connected());
        self.break_up(dialogue, players.map(|player| player == id || is_away(&self.people[&player])));
    }

    fn note_who_waits(&mut self, dialogue: i64) {
        let unresponsive_ms = UNRESPONSIVE_MS.min(self.settings.waiting.idle_seconds.ms());
        let game = &self.games[&dialogue];
        let [first, second] = game.players().map(|(_, id)| id);
        // An operator who is moving pieces is not waiting for a silent solver.
        let is_board_still = game.still_ms >= unresponsive_ms;
        for (id, partner) in [(first, second), (second, first)] {
            let (own, partner) = (&self.people[&id], &self.people[&partner]);
            let is_unresponsive = is_board_still && partner.idle_ms >= unresponsive_ms && partner.idle_ms > own.idle_ms;
            if own.is_present() && (!partner.is_present() || is_unresponsive) {
                self.person(id).set_kept_waiting(true);
            }
        }
    }

    /// `have_left` is for the solver and the operator. Giving up on a partner does not count as leaving.
    fn break_up(&mut self, dialogue: i64, have_left: [bool; 2]) {
        let players = self.games[&dialogue].players();
        let outcomes = [0, 1].map(|seat| {
            let (_, id) = players[seat];
            let person = &self.people[&id];
            if !have_left[seat] || person.progress.is_kept_waiting {
                Outcome::PartnerLeft
            } else if person.line.is_some() && person.microphone() == Microphone::Dead {
                Outcome::WrongDevice
            } else {
                Outcome::Left
            }
        });
        self.end_pair(dialogue, Ending::Abandoned, outcomes);
    }
}
