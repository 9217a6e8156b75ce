//! Whoever was kept waiting is never worse off than whoever left, and a page promises only what is paid.

use std::collections::BTreeMap;

use kosoado_study::people::{Payees, withdraw, write_bonus_file};
use kosoado_study::protocol::{Act, View};
use kosoado_study::record::Outcome::{self, *};
use kosoado_study::record::Pseudonym;
use kosoado_study::store::{self, Profile};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::lab::*;
use crate::mutate::fuzz;

/// The outcome on disk, and the reward and the bonus in yen.
fn pay(lab: &Lab, tab: Tab) -> (Option<Outcome>, i64, i64) {
    let Profile { outcome, reward, bonus, .. } = lab.profile(tab);
    (outcome, reward / 100, bonus / 100)
}

#[test]
fn giving_up_on_a_partner_who_closed_the_tab_is_paid() {
    for seconds in [0, 1, 119] {
        let mut lab = Lab::new("");
        let (a, b) = lab.pair("a", "b");
        lab.pass(70);
        lab.close(a);
        lab.pass(seconds);
        lab.act(b, Act::Leave);
        assert_eq!([a, b].map(|tab| pay(&lab, tab)), [(Some(Left), 0, 0), (Some(PartnerLeft), 0, 340)]);
    }
}

#[test]
fn giving_up_is_paid_even_if_the_partner_then_comes_back() {
    let mut lab = Lab::new("");
    let (a, b) = lab.pair("a", "b");
    lab.close(a);
    lab.pass(60);
    lab.close(b);
    lab.pass(30);
    lab.restart();
    lab.reopen(a);
    lab.pass(120);
    assert_eq!(pay(&lab, b), (Some(PartnerLeft), 0, 300));
}

#[test]
fn giving_up_on_a_partner_who_does_nothing_is_paid() {
    let mut lab = Lab::new("");
    let (a, b) = lab.pair("a", "b");
    lab.pass(90);
    lab.act(b, say("hello?"));
    lab.act(b, Act::Leave);
    assert_eq!([a, b].map(|tab| pay(&lab, tab)), [(Some(PartnerLeft), 0, 340); 2]);
}

#[test]
fn quitting_after_play_has_resumed_is_leaving() {
    let mut lab = Lab::new("");
    let (a, b) = lab.pair("a", "b");
    lab.close(a);
    lab.pass(10);
    let a = lab.reopen(a);
    lab.act(b, say("welcome back"));
    lab.act(b, Act::Leave);
    assert_eq!([a, b].map(|tab| pay(&lab, tab).0), [Some(PartnerLeft), Some(Left)]);
}

#[test]
fn nobody_is_blamed_for_being_slower_to_reconnect_after_a_restart() {
    let mut lab = Lab::new("");
    let (a, b) = lab.pair("a", "b");
    lab.restart();
    let b = lab.reopen(b);
    lab.pass(1);
    lab.act(b, Act::Leave);
    assert_eq!(pay(&lab, a).0, Some(PartnerLeft));
}

#[test]
fn reconnecting_before_each_deadline_does_not_hold_the_partner() {
    let mut lab = Lab::new("");
    let (a, b) = lab.pair("a", "b");
    lab.close(a);
    lab.pass(110);
    let a = lab.reopen(a);
    lab.pass(2);
    lab.close(a);
    lab.pass(1);
    assert_eq!(lab.puzzle(b).status.partner_away_ms, Some(11_000));
    lab.pass(11);
    assert_eq!([a, b].map(|tab| pay(&lab, tab).0), [Some(Left), Some(PartnerLeft)]);
}

#[test]
fn play_earns_the_allowance_back() {
    let mut lab = Lab::new("");
    let (mut a, b) = lab.pair("a", "b");
    for _ in 0..2 {
        lab.close(a);
        lab.pass(110);
        a = lab.reopen(a);
        lab.pass(110);
    }
    assert_eq!([a, b].map(|tab| lab.outcome(tab)), [None; 2]);
}

#[test]
fn unready_partners_do_not_hold_someone_past_the_longest_wait() {
    let mut lab = Lab::new("waiting = { longest_seconds = 60, ready_seconds = 45 }");
    let a = lab.join("a");
    lab.pass(30);
    lab.join("b");
    lab.act(a, Act::Ready);
    lab.pass(44);
    lab.join("c");
    lab.pass(1);
    assert_eq!(pay(&lab, a), (Some(NoPartner), 0, 300));
}

#[test]
fn a_partners_withdrawal_costs_no_minute_and_no_finished_task() {
    let mut lab = Lab::new("puzzles.per_pair = 1");
    let (_, in_puzzle) = lab.pair("a", "b");
    lab.pass(121);
    let (_, in_last_break) = lab.pair("c", "d");
    lab.solve(in_last_break);
    for tab in [in_puzzle, in_last_break] {
        withdraw(lab.folder.path(), &lab.tabs[tab ^ 1].worker.id).unwrap();
    }
    lab.restart();
    lab.commit();
    assert_eq!(pay(&lab, in_puzzle), (Some(PartnerLeft), 0, 360));
    assert_eq!(pay(&lab, in_last_break), (Some(Finished), 1500, 50));
}

#[test]
fn closing_the_survey_costs_nothing() {
    let mut lab = Lab::new("puzzles.per_pair = 1");
    let (solver, operator) = lab.pair("a", "b");
    lab.solve(operator);
    lab.pass(6);
    lab.close(solver);
    assert_eq!(pay(&lab, solver), (Some(Finished), 1500, 50));

    // As the first release left such a person.
    lab.store.execute("UPDATE participants SET outcome = NULL, reward = 0, bonus = 0", []).unwrap();
    lab.restart();
    lab.commit();
    assert_eq!(pay(&lab, solver), (Some(Finished), 1500, 50));
    let solver = lab.reopen(solver);
    assert!(matches!(lab.view(solver), View::Survey { .. }));
}

#[test]
fn a_study_without_bonuses_promises_none() {
    let outcomes = "outcomes = { finished.reward = 900, partner_left = { reward = 900, bonus = 300 } }";
    let mut lab = Lab::new(&format!("[pay]\ncurrency = 'JPY'\nbonuses = false\nper_solved = 50\n{outcomes}"));
    let (solver, operator) = lab.pair("a", "b");
    lab.solve(operator);
    lab.act(operator, Act::Leave);
    assert!(matches!(lab.view(solver), View::Done { reward: 900.0, bonus: 0.0, .. }));
}

const BRISK: &str = "puzzles = { per_pair = 2, seconds = 70, break_seconds = 2 }
waiting = { longest_seconds = 40, ready_seconds = 20, absence_seconds = 15, idle_seconds = 60 }";
/// The allowance, and one more second for each that a pair can play.
const LONGEST_WAIT_SECONDS: u32 = 15 + 2 * 70;

/// One person, as they would tell it.
#[derive(Default)]
struct Story {
    tab: Tab,
    is_open: bool,
    has_withdrawn: bool,
    /// Closed the tab in a puzzle, or pressed Leave.
    has_walked_out: bool,
    /// Seconds in which they sat in a puzzle without their partner.
    waited: u32,
    /// They have waited so, and have not played since.
    is_waiting: bool,
    /// Seconds in which both sat in a puzzle.
    played: i64,
    restarts: i64,
}

struct Crowd {
    lab: Lab,
    stories: BTreeMap<Pseudonym, Story>,
    first_pay: BTreeMap<Pseudonym, (Outcome, i64, i64)>,
}

impl Crowd {
    fn join(&mut self) {
        let tab = self.lab.join(&format!("w{}", self.stories.len()));
        self.stories.insert(self.lab.tabs[tab].worker.participant, Story { tab, is_open: true, ..Story::default() });
    }

    fn restart(&mut self) {
        self.lab.commit();
        self.lab.restart();
        for story in self.stories.values_mut() {
            story.restarts += i64::from(self.lab.outcome(story.tab).is_none());
            if story.is_open {
                story.tab = self.lab.reopen(story.tab);
            }
        }
    }

    fn pass_a_second(&mut self) {
        let live = store::recordings(&self.lab.store).unwrap().into_iter().filter(|puzzle| puzzle.outcome.is_none());
        for pair in live.map(|puzzle| [puzzle.solver, puzzle.operator.unwrap()]) {
            let are_open = pair.map(|id| self.stories[&id].is_open);
            for id in pair {
                let story = self.stories.get_mut(&id).unwrap();
                if are_open == [true, true] {
                    story.played += 1;
                } else if story.is_open {
                    (story.waited, story.is_waiting) = (story.waited + 1, true);
                }
            }
        }
        self.lab.pass(1);
    }

    fn step(&mut self, random: &mut StdRng) {
        let is_in = |story: &&mut Story| !story.has_withdrawn && self.lab.outcome(story.tab).is_none();
        let mut inside: Vec<_> = self.stories.values_mut().filter(is_in).collect();
        if inside.len() < 4 {
            return self.join();
        }
        inside.sort_by_key(|story| story.tab);
        let story = inside.swap_remove(random.random_range(0..inside.len()));
        let lab = &mut self.lab;
        match (random.random_range(0..100), lab.view(story.tab)) {
            (0..30, _) => (0..random.random_range(1..9)).for_each(|_| self.pass_a_second()),
            (30..32, _) => self.restart(),
            (32, _) => {
                withdraw(lab.folder.path(), &lab.tabs[story.tab].worker.id).unwrap();
                (story.has_withdrawn, story.is_open) = (true, false);
                lab.restart();
                self.restart();
            }
            _ if !story.is_open => (story.tab, story.is_open) = (lab.reopen(story.tab), true),
            (33..45, _) => {
                lab.close(story.tab);
                lab.commit();
                (story.is_open, story.has_walked_out) = (false, true);
            }
            (45..50, _) => story.has_walked_out = lab.act(story.tab, Act::Leave),
            (_, View::Puzzle(_)) => story.is_waiting &= !lab.act(story.tab, say("それ")),
            _ => drop(lab.act(story.tab, Act::Ready)),
        }
    }

    fn assert_that_no_pay_has_changed(&mut self) {
        for Profile { id, outcome, reward, bonus, .. } in store::profiles(&self.lab.store).unwrap() {
            let pay = outcome.map(|outcome| (outcome, reward, bonus));
            assert_eq!(pay.map(|pay| *self.first_pay.entry(id).or_insert(pay)), pay);
            assert_eq!(self.first_pay.contains_key(&id), pay.is_some());
        }
    }
}

#[test]
fn random_joins_drops_quits_withdrawals_and_restarts_pay_everyone_rightly() {
    let mut seen = BTreeMap::<_, usize>::new();
    let mut gave_up = 0;
    fuzz(12, |random| {
        let mut crowd = Crowd { lab: Lab::new(BRISK), stories: BTreeMap::new(), first_pay: BTreeMap::new() };
        for _ in 0..300 {
            crowd.step(random);
            crowd.assert_that_no_pay_has_changed();
        }
        let Crowd { lab, stories, first_pay } = crowd;
        let mut owed = 0;
        for (id, story) in stories.iter().filter(|(_, story)| !story.has_withdrawn) {
            assert!(story.waited <= LONGEST_WAIT_SECONDS);
            let Some(&(outcome, reward, bonus)) = first_pay.get(id) else { continue };
            *seen.entry(outcome).or_default() += 1;
            owed += bonus;
            if story.is_waiting {
                assert_ne!(outcome, Left);
                gave_up += usize::from(story.has_walked_out);
            }
            if outcome == PartnerLeft {
                // A kill sets a puzzle's clock back to its last checkpoint, by less than five seconds.
                let [least, most] = [(story.played - 4 * story.restarts).max(0), story.played];
                let earned = |seconds: i64| 300 + 20 * ((seconds + 59) / 60);
                assert!((earned(least)..=earned(most)).contains(&(bonus / 100)));
            }
            if let View::Done { outcome: shown, reward: shown_reward, bonus: shown_bonus, .. } = lab.view(story.tab) {
                assert_eq!((shown, shown_reward * 100.0, shown_bonus * 100.0), (outcome, reward as f64, bonus as f64));
            }
        }
        for puzzle in store::recordings(&lab.store).unwrap() {
            let outcomes = [puzzle.solver, puzzle.operator.unwrap()].map(|id| first_pay.get(&id).map(|pay| pay.0));
            assert_eq!(outcomes[0].is_some(), outcomes[1].is_some(), "a pair ends for both at once");
        }
        let out = lab.folder.path().join("bonus.csv");
        assert_eq!(write_bonus_file(lab.folder.path(), &lab.settings, Payees::All, &out).unwrap().0.sum.0, owed);
    });
    assert!([Left, PartnerLeft].iter().all(|outcome| seen[outcome] > 10) && gave_up > 5, "{seen:?} {gave_up}");
}
