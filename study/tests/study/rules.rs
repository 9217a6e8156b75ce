//! The protocol from consent to code.

use kosoado::reference::{Dialogue, Options};
use kosoado::scene::{Action, Scene};
use kosoado_study::goal::Goal;
use kosoado_study::protocol::{Act, Message, View, Words};
use kosoado_study::record::{Ending, Outcome, Record, Role};
use kosoado_study::store;

use crate::lab::*;

#[test]
fn a_pair_plays_four_different_puzzles_and_swaps_after_two() {
    let mut lab = Lab::new("");
    let (first_solver, first_operator) = lab.pair("a", "b");
    lab.finish(first_solver, first_operator);
    let recordings = store::recordings(&lab.store).unwrap();
    let first = lab.tabs[first_solver].worker.participant;
    assert_eq!(recordings.iter().map(|one| one.solver == first).collect::<Vec<_>>(), [true, true, false, false]);
    let goals: Vec<_> = recordings.iter().map(|one| one.goal.clone().unwrap().name).collect();
    assert_eq!(goals, ["bridge", "chapel", "teapot", "duck"]);
    assert!(recordings.iter().all(|one| one.outcome == Some(Ending::Solved)));
    assert_ne!(recordings[0].objects, recordings[1].objects);

    let View::Done { outcome, code, url, reward, bonus, .. } = lab.view(first_solver) else { panic!() };
    assert_eq!((outcome, url, reward, bonus), (Outcome::Finished, None, 1500.0, 200.0));
    assert_eq!(code, lab.tabs[first_solver].worker.code);
    let profiles = store::profiles(&lab.store).unwrap();
    assert_eq!(
        profiles.iter().find(|one| one.id == first).unwrap().survey["comments"],
        format!("from tab {first_solver}")
    );
}

#[test]
fn a_recording_is_a_scene_that_the_resolver_takes() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(2);
    lab.act(operator, Act::Hover { ids: vec!["6".into()] });
    lab.pass(1);
    lab.act(solver, Act::Say(Words { ago: vec![900, 700], ..words("それ") }));
    assert!(matches!(&lab.records(1)[1], Record::Utterance { t: 3000, typed, .. } if *typed == [2100, 2300]));
    let events = lab
        .records(1)
        .into_iter()
        .filter_map(|record| serde_json::from_value(serde_json::json!(record)).ok())
        .collect();
    let scene = Scene { objects: lab.recording(solver).objects, events, ..Scene::default() };
    let dialogue = Dialogue::new(&scene, Options::default()).unwrap();
    assert_eq!(dialogue.resolve("それ", &Options::default()).unwrap().ids, ["6"]);
}

#[test]
fn layouts_follow_the_seed() {
    let layout = |toml| {
        let mut lab = Lab::new(toml);
        let (solver, _) = lab.pair("a", "b");
        lab.puzzle(solver).objects
    };
    assert_eq!(layout("puzzles.seed = 5"), layout("puzzles.seed = 5"));
    assert_ne!(layout("puzzles.seed = 5"), layout("puzzles.seed = 6"));
}

#[test]
fn hints_come_on_time_and_then_time_runs_out() {
    let mut lab = Lab::new("puzzles = { seconds = 30, hint_every_seconds = 10 }");
    let (solver, _) = lab.pair("a", "b");
    let mut seen = Vec::new();
    for seconds in [9, 1, 10, 10] {
        lab.pass(seconds);
        seen.push((lab.puzzle(solver).status.hints.len(), lab.puzzle(solver).status.ending));
    }
    assert_eq!(seen, [(0, None), (1, None), (2, None), (2, Some(Ending::TimedOut))]);
    assert_eq!(
        lab.records(1).iter().map(|record| (record.time(), record.kind())).collect::<Vec<_>>(),
        [(10_000, "hint"), (20_000, "hint")]
    );
    lab.pass(6);
    assert_eq!(lab.puzzle(solver).round, 2);
}

#[test]
fn only_the_solver_is_told_that_the_board_is_close() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    let mut objects = lab.recording(solver).goal.unwrap().objects;
    objects[5].outline.iter_mut().flatten().for_each(|corner| corner[0] += 25.0);
    for object in &objects {
        assert!(!lab.puzzle(solver).status.is_close);
        lab.act(operator, position(object));
        lab.act(operator, operation(&object.id, Action::Release));
    }
    let [told, untold] = [solver, operator].map(|tab| lab.puzzle(tab).status);
    assert_eq!((told.is_close, untold.is_close, told.ending), (true, false, None));
}

#[test]
fn each_early_exit_has_its_outcome() {
    let mut lab = Lab::new("");
    let [declining, phone, failing] = ["a", "b", "c"].map(|id| lab.open(id));
    lab.act(declining, Act::Consent { given: false });
    lab.act(phone, Act::Consent { given: true });
    lab.act(phone, Act::Device { width: 390, height: 800, capable: true, voice: false });
    lab.reach_quiz(failing);
    lab.act(failing, Act::Quiz { answers: vec![1, 1, 1] });
    assert!(matches!(lab.view(failing), View::Quiz { failures: 1, .. }));
    // Reloading gives no attempts back.
    let failing = lab.reopen(failing);
    lab.act(failing, Act::Quiz { answers: vec![] });
    let (quitting, left_alone) = lab.pair("d", "e");
    lab.act(quitting, Act::Leave);
    let (stopped, _) = lab.pair("f", "g");
    assert!(lab.study.stop_pair(lab.now, 2) && !lab.study.stop_pair(lab.now, 2));
    let lonely = lab.join("h");
    lab.pass(600);
    use Outcome::*;
    assert_eq!(
        [declining, phone, failing, quitting, left_alone, stopped, lonely].map(|tab| lab.outcome(tab).unwrap()),
        [NoConsent, WrongDevice, FailedQuiz, Left, PartnerLeft, Stopped, NoPartner]
    );
}

#[test]
fn practice_lasts_until_the_square_is_whole() {
    let mut lab = Lab::new("");
    let tab = lab.open("a");
    lab.reach_quiz(tab);
    lab.act(tab, Act::Quiz { answers: vec![1, 2, 2] });
    lab.act(tab, Act::Practice { objects: Goal::practice().1 });
    assert!(matches!(lab.view(tab), View::Practice { .. }));
}

#[test]
fn a_missed_ready_check_costs_the_partner_nothing() {
    let mut lab = Lab::new("");
    let (absent, present) = (lab.join("a"), lab.join("b"));
    for _ in 0..3 {
        lab.act(present, Act::Ready);
        lab.pass(45);
        assert!(matches!(lab.view(present), View::Waiting { away: false, .. }));
        assert!(matches!(lab.view(absent), View::Waiting { away: true, .. } | View::Done { .. }));
        lab.act(absent, Act::Ready);
    }
    assert_eq!(lab.outcome(absent), Some(Outcome::Left));
    let next = lab.join("c");
    lab.start(present, next);
}

#[test]
fn waiting_with_the_tab_closed_earns_nothing() {
    let mut lab = Lab::new("waiting.longest_seconds = 10");
    let tab = lab.join("a");
    lab.pass(4);
    lab.close(tab);
    lab.pass(60);
    let tab = lab.reopen(tab);
    assert_eq!(lab.view(tab), View::Waiting { remaining_ms: 6000, away: false });
}

#[test]
fn someone_idle_is_asked_and_then_has_left() {
    let mut lab = Lab::new("waiting = { idle_seconds = 20, ready_seconds = 10 }");
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(25);
    assert!([solver, operator].iter().all(|tab| lab.puzzle(*tab).status.idle_ms.is_some()));
    lab.act(operator, Act::Ready);
    assert_eq!(lab.puzzle(operator).status.idle_ms, None);
    lab.pass(5);
    assert_eq!([solver, operator].map(|tab| lab.outcome(tab).unwrap()), [Outcome::Left, Outcome::PartnerLeft]);
}

#[test]
fn neither_is_blamed_when_both_vanish_together() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    lab.close(solver);
    lab.pass(10);
    lab.close(operator);
    lab.pass(120);
    for tab in [solver, operator] {
        let tab = lab.reopen(tab);
        assert_eq!(lab.outcome(tab), Some(Outcome::PartnerLeft));
    }
}

#[test]
fn leaving_after_the_last_puzzle_cuts_nothing_short() {
    let mut lab = Lab::new("puzzles.per_pair = 1");
    let (solver, operator) = lab.pair("a", "b");
    lab.solve(operator);
    lab.act(operator, Act::Leave);
    assert!(matches!(lab.view(solver), View::Survey { .. }));
}

#[test]
fn nothing_is_acknowledged_or_shown_before_it_is_stored() {
    let mut lab = Lab::new("");
    let tab = lab.open("a");
    let heard = lab.tabs[tab].heard.len();
    let outbox = vec![lab.make(tab, Act::Consent { given: false })];
    lab.deliver(tab, None, &outbox);
    let changes = lab.study.take_changes();
    lab.read();
    assert_eq!(lab.tabs[tab].heard.len(), heard);
    lab.study.stored(&changes);
    lab.read();
    assert!(matches!(
        lab.tabs[tab].heard[heard..],
        [Message::Ack { seq: 1, sound: 0 }, Message::View { view: View::Done { .. }, .. }]
    ));
}

#[test]
fn a_restart_keeps_roles_board_chat_and_clock_and_takes_resent_acts_once() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    let moved = lab.recording(solver).goal.unwrap().objects.remove(2);
    lab.pass(10);
    let mut outbox = vec![lab.make(operator, position(&moved)), lab.make(operator, say("stored"))];
    lab.deliver(operator, Some(1), &outbox);
    lab.commit();
    outbox.push(lab.make(operator, say("not yet stored")));
    lab.deliver(operator, Some(1), &outbox);
    lab.now += 3_600_000;
    lab.restart();

    let (solver, operator) = (lab.reopen(solver), lab.reopen(operator));
    let view = lab.puzzle(solver);
    assert_eq!((view.role, view.chat.len(), view.status.remaining_ms), (Role::Solver, 1, 890_000));
    assert!(lie_together(&view.objects[2], &moved));
    lab.deliver(operator, Some(1), &outbox);
    lab.study.set_intake(false);
    lab.commit();
    assert_eq!(lab.chat(1).into_iter().map(|(_, text)| text).collect::<Vec<_>>(), ["stored", "not yet stored"]);
    lab.restart();
    assert!(!lab.study.takes_newcomers());
}

#[test]
fn a_restart_keeps_the_chat_in_the_order_that_the_pair_saw() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(1);
    let held_up = vec![lab.make(solver, say("written first"))];
    lab.pass(1);
    lab.act(operator, say("arrived first"));
    lab.deliver(solver, Some(1), &held_up);
    let solver = lab.reopen(solver);
    let seen = lab.puzzle(solver).chat;
    assert_eq!(seen.iter().map(Record::time).collect::<Vec<_>>(), [2000, 1000]);
    lab.restart();
    let solver = lab.reopen(solver);
    assert_eq!(lab.puzzle(solver).chat, seen);
}

#[test]
fn a_ready_check_outlasts_reloads_but_not_a_closed_tab() {
    let mut lab = Lab::new("");
    let (mut a, b) = (lab.join("a"), lab.join("b"));
    lab.act(b, Act::Ready);
    for _ in 0..4 {
        lab.close(a);
        lab.pass(5);
        a = lab.reopen(a);
    }
    assert_eq!(lab.view(a), View::Ready { remaining_ms: 25_000, accepted: false });
    lab.act(a, Act::Ready);
    lab.roles(a, b);

    let (gone, present) = (lab.join("c"), lab.join("d"));
    lab.close(gone);
    lab.pass(15);
    assert!(matches!(lab.view(present), View::Waiting { away: false, .. }));
    let gone = lab.reopen(gone);
    assert!(matches!(lab.view(gone), View::Waiting { away: true, .. }));
}

#[test]
fn a_message_held_up_past_the_end_of_its_puzzle_is_stored_there() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(1);
    let outbox = vec![lab.make(solver, say("late"))];
    lab.solve(operator);
    lab.pass(6);
    lab.deliver(solver, Some(1), &outbox);
    lab.commit();
    assert_eq!((lab.chat(1), lab.chat(2)), (vec![(1000, "late".into())], vec![]));
    assert!(!lab.tabs[operator].heard.iter().any(|message| matches!(message, Message::Relay { .. })));
}

#[test]
fn the_overview_puts_stalled_pairs_first() {
    let mut lab = Lab::new("");
    let (busy, _) = lab.pair("a", "b");
    lab.pair("c", "d");
    lab.join("e");
    lab.pass(60);
    lab.act(busy, say("hello"));
    let overview = serde_json::json!(lab.study.overview(0));
    assert_eq!((&overview["pairs"], &overview["stalled"]), (&2.into(), &1.into()));
    assert_eq!((&overview["boards"][0]["pair"], &overview["boards"][0]["stall"]), (&2.into(), &"quiet".into()));
    assert_eq!(overview["queue"][0]["waitedMs"], 60_000);
}
