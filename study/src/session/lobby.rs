//! The waiting room. Only people who are connected are matched, and both must say that they are ready.

use serde::{Deserialize, Serialize};

use super::Study;
use super::person::{Person, Stage};
use crate::record::{Outcome, Pseudonym};

/// Whoever misses this many ready checks has left.
const MOST_MISSES: u32 = 3;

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
            wait.check.iter_mut().for_each(|check| check.accepted = true);
        });
        person.changed();
    }

    pub(super) fn tick_lobby(&mut self, elapsed: i64, is_checkpoint: bool) {
        let mut queue: Vec<_> =
            self.people.values().filter_map(|person| Some((person.wait()?.since, person.profile.id))).collect();
        queue.sort_unstable();
        for &(_, id) in &queue {
            let person = self.person(id);
            let counted = if person.is_queued() { elapsed } else { 0 };
            person.unsaved |= is_checkpoint && counted > 0;
            person.edit_wait(|wait| {
                wait.waited_ms += counted;
                wait.check.iter_mut().for_each(|check| check.remaining_ms -= elapsed);
            });
            self.settle_check(id);
        }
        // Matching comes before timing out, so a partner who arrives at the last moment still counts.
        for synthetic in [false, true] {
            let is_free = |person: &Person| person.is_queued() && person.check().is_none();
            let free = queue.iter().map(|(_, id)| &self.people[id]).filter(|person| is_free(person));
            let free: Vec<_> =
                free.filter(|person| person.profile.synthetic == synthetic).map(|person| person.profile.id).collect();
            for chunk in free.chunks(2) {
                match *chunk {
                    [a, b] => self.start_check(a, b),
                    _ => self.time_out(chunk[0]),
                }
            }
        }
    }

    fn start_check(&mut self, a: Pseudonym, b: Pseudonym) {
        let remaining_ms = self.settings.waiting.ready_seconds.ms();
        for (id, partner) in [(a, b), (b, a)] {
            let person = self.person(id);
            person.edit_wait(|wait| wait.check = Some(ReadyCheck { partner, remaining_ms, accepted: false }));
            person.changed();
        }
    }

    fn settle_check(&mut self, id: Pseudonym) {
        let Some(check) = self.people[&id].check() else { return };
        let partners = self.people[&check.partner].check().filter(|theirs| theirs.partner == id);
        let are_present = [id, check.partner].iter().all(|id| self.people[id].is_queued());
        match partners.filter(|_| are_present) {
            Some(theirs) if check.accepted && theirs.accepted => self.start_pair(id, check.partner),
            Some(_) if check.remaining_ms > 0 => {}
            Some(theirs) => {
                self.end_check(id, !check.accepted);
                self.end_check(check.partner, !theirs.accepted);
            }
            // Whoever is gone has missed the check. The other keeps their place in the queue.
            None => self.end_check(id, !self.people[&id].is_queued()),
        }
    }

    fn end_check(&mut self, id: Pseudonym, missed: bool) {
        let person = self.person(id);
        person.edit_wait(|wait| (wait.check, wait.away, wait.misses) = (None, missed, wait.misses + u32::from(missed)));
        person.changed();
        if person.wait().is_some_and(|wait| wait.misses >= MOST_MISSES) {
            self.finish(id, Outcome::Left);
        }
    }

    fn time_out(&mut self, id: Pseudonym) {
        if self.people[&id].wait().is_some_and(|wait| wait.waited_ms >= self.settings.waiting.longest_seconds.ms()) {
            self.finish(id, Outcome::NoPartner);
        }
    }
}
