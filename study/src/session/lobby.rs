//! The waiting room. Only people who are connected are matched, and both must say that they are ready.

use serde::{Deserialize, Serialize};

use super::Study;
use super::person::{Person, Stage};
use crate::record::{Outcome, Pseudonym};

/// Whoever misses this many ready checks has left.
const MOST_MISSES: u32 = 3;
/// A ready check outlasts a reload or a drop of up to this long.
const LONGEST_DROP_MS: i64 = 15_000;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wait {
    /// The place in the queue.
    pub since: i64,
    /// Counts only time in which they could have been matched.
    pub waited_ms: i64,
    pub misses: u32,
    /// Missed a ready check, and has not come back since.
    pub away: bool,
    #[serde(skip)]
    pub check: Option<ReadyCheck>,
}

#[derive(Clone, Copy)]
pub(super) struct ReadyCheck {
    partner: Pseudonym,
    pub remaining_ms: i64,
    pub accepted: bool,
    disconnected_ms: i64,
}

impl Wait {
    pub fn starting(now: i64) -> Self {
        Self { since: now, waited_ms: 0, misses: 0, away: false, check: None }
    }
}

impl Person {
    pub(super) fn wait(&self) -> Option<&Wait> {
        if let Stage::Waiting(wait) = &self.progress.stage { Some(wait) } else { None }
    }

    /// Could be matched, or is being.
    pub(super) fn is_queued(&self) -> bool {
        self.line.is_some() && self.wait().is_some_and(|wait| !wait.away)
    }

    /// Bots play only with bots, and a worker who is in two batches never with themselves.
    fn may_play_with(&self, other: &Self) -> bool {
        self.profile.synthetic == other.profile.synthetic && self.worker != other.worker
    }

    fn check(&self) -> Option<ReadyCheck> {
        self.wait()?.check
    }

    fn edit_wait(&mut self, edit: impl FnOnce(&mut Wait)) {
        if let Stage::Waiting(wait) = &mut self.progress.stage {
            edit(wait);
        }
    }
}

impl Study {
    pub(super) fn get_ready(&mut self, id: Pseudonym) {
        let person = self.person(id);
        person.edit_wait(|wait| {
            wait.away = false;
            if let Some(check) = &mut wait.check {
                check.accepted = true;
            }
        });
        person.changed();
    }

    pub(super) fn tick_lobby(&mut self, elapsed: i64, is_checkpoint: bool) {
        let mut queue: Vec<_> =
            self.people.values().filter_map(|person| Some((person.wait()?.since, person.profile.id))).collect();
        queue.sort_unstable();
        for &(_, id) in &queue {
            let person = self.person(id);
            let is_queued = person.is_queued();
            let counted = if is_queued { elapsed } else { 0 };
            person.unsaved |= is_checkpoint && counted > 0;
            person.edit_wait(|wait| {
                wait.waited_ms += counted;
                if let Some(check) = &mut wait.check {
                    check.remaining_ms -= elapsed;
                    check.disconnected_ms = if is_queued { 0 } else { check.disconnected_ms + elapsed };
                }
            });
            self.settle_check(id);
        }
        // Matching comes before timing out, so a partner who arrives at the last moment still counts.
        let mut unmatched: Vec<Pseudonym> = Vec::new();
        for (_, id) in queue {
            let person = &self.people[&id];
            if !person.is_queued() || person.check().is_some() {
                continue;
            }
            match unmatched.iter().position(|other| self.people[other].may_play_with(person)) {
                Some(index) => self.start_check(unmatched.remove(index), id),
                None => unmatched.push(id),
            }
        }
        for id in unmatched {
            self.time_out(id);
        }
    }

    fn start_check(&mut self, a: Pseudonym, b: Pseudonym) {
        let remaining_ms = self.settings.waiting.ready_seconds.ms();
        for (id, partner) in [(a, b), (b, a)] {
            let person = self.person(id);
            person.edit_wait(|wait| {
                wait.check = Some(ReadyCheck { partner, remaining_ms, accepted: false, disconnected_ms: 0 })
            });
            person.changed();
        }
    }

    fn settle_check(&mut self, id: Pseudonym) {
        let Some(own) = self.people[&id].check() else { return };
        let Some(theirs) = self.people[&own.partner].check().filter(|theirs| theirs.partner == id) else {
            return self.end_check(id, false);
        };
        let checks = [(id, own), (own.partner, theirs)];
        let are_ready = checks.map(|(id, check)| check.accepted && self.people[&id].is_queued());
        let have_gone = checks.map(|(_, check)| check.disconnected_ms >= LONGEST_DROP_MS);
        let missed = match are_ready {
            [true, true] => return self.start_pair(id, own.partner),
            _ if have_gone.contains(&true) => have_gone,
            _ if own.remaining_ms <= 0 => are_ready.map(|is_ready| !is_ready),
            _ => return,
        };
        self.end_check(id, missed[0]);
        self.end_check(own.partner, missed[1]);
    }

    /// Whoever did not miss the check keeps their place in the queue.
    fn end_check(&mut self, id: Pseudonym, missed: bool) {
        let person = self.person(id);
        person.edit_wait(|wait| (wait.check, wait.away, wait.misses) = (None, missed, wait.misses + u32::from(missed)));
        person.changed();
        if person.wait().is_some_and(|wait| wait.misses >= MOST_MISSES) {
            self.finish(id, Outcome::Left);
        } else {
            // Or else one unready partner after another would hold them past the limit.
            self.time_out(id);
        }
    }

    pub(super) fn has_waited_out(&self, id: Pseudonym) -> bool {
        self.people[&id].wait().is_some_and(|wait| wait.waited_ms >= self.settings.waiting.longest_seconds.ms())
    }

    fn time_out(&mut self, id: Pseudonym) {
        if self.has_waited_out(id) {
            self.finish(id, Outcome::NoPartner);
        }
    }
}
