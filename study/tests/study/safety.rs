//! What a participant cannot see or do.

use kosoado::scene::Action;
use kosoado_study::protocol::{Act, LONGEST_TEXT, Meant, Message, View, Words};
use kosoado_study::record::Outcome;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::lab::*;

fn everything_sent(lab: &Lab, tab: Tab) -> String {
    serde_json::to_string(&lab.tabs[tab].heard).unwrap()
}

#[test]
fn the_goal_and_the_hints_never_reach_the_operator() {
    let mut lab = Lab::new("puzzles.hint_every_seconds = 1");
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(8);
    let again = lab.reopen(operator);
    let goal = lab.recording(solver).goal.unwrap();
    let pieces = goal.objects.iter().flat_map(|object| object.outline.clone().unwrap());
    let [to_solver, to_operator] =
        [everything_sent(&lab, solver), everything_sent(&lab, operator) + &everything_sent(&lab, again)];
    for corner in goal.outline().concat().into_iter().chain(pieces) {
        let corner = serde_json::to_string(&corner).unwrap();
        assert!(to_solver.contains(&corner) && !to_operator.contains(&corner), "{corner}");
    }
    assert!(!to_operator.contains(&goal.name));
}

#[test]
fn nobody_is_sent_an_answer_a_code_or_anothers_id_before_time() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("worker-one", "worker-two");
    let partner = &lab.tabs[operator].worker;
    let sent = everything_sent(&lab, solver);
    for secret in
        [&lab.tabs[solver].worker.code, &partner.code, &partner.id, &partner.participant.0.to_string(), "\"answer\""]
    {
        assert!(!sent.contains(secret), "{secret}");
    }
}

#[test]
fn a_participant_cannot_act_in_the_other_role_or_another_pair() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    let (_, outsider) = lab.pair("c", "d");
    let piece = lab.recording(solver).goal.unwrap().objects.remove(0);
    for act in
        [position(&piece), operation("1", Action::Move), Act::Pointer { x: 1.0, y: 1.0 }, Act::Hover { ids: vec![] }]
    {
        assert!(!lab.act(solver, act.clone()) && !lab.act_in(outsider, Some(1), act));
    }
    assert!(!lab.act_in(outsider, Some(1), say("hello")));
    assert_eq!(lab.records(1), []);
    assert!(lab.act(operator, say("between us")));
    assert!(
        everything_sent(&lab, solver).contains("between us") && !everything_sent(&lab, outsider).contains("between us")
    );
}

#[test]
fn no_step_can_be_skipped_and_no_outcome_changed() {
    let mut lab = Lab::new("");
    let survey = || Act::Survey { answers: Default::default() };
    let tab = lab.open("a");
    assert!(
        !lab.act(tab, survey()) && !lab.act(tab, Act::Quiz { answers: vec![1, 2, 2] }) && !lab.act(tab, Act::Ready)
    );
    lab.act(tab, Act::Consent { given: false });
    assert!(!lab.act(tab, Act::Consent { given: true }) && !lab.act(tab, survey()) && !lab.act(tab, Act::Leave));
    assert_eq!(lab.outcome(tab), Some(Outcome::NoConsent));
    let (solver, _) = lab.pair("b", "c");
    assert!(!lab.act_in(solver, None, survey()) && !lab.act(solver, survey()));
}

#[test]
fn bad_moves_and_messages_are_rejected_and_play_goes_on() {
    let mut lab = Lab::new("");
    let (_, operator) = lab.pair("a", "b");
    let meant = Some(Meant { text: "x".into(), ids: vec!["1".into()] });
    for act in [
        Act::Position { id: "1".into(), outline: vec![[0.0, 0.0], [500.0, 0.0], [0.0, 500.0]] },
        Act::Position { id: "8".into(), outline: vec![] },
        Act::Pointer { x: 1e300, y: 0.0 },
        Act::Pointer { x: f64::NAN, y: 0.0 },
        Act::Hover { ids: vec!["x".into()] },
        Act::Operation { ids: vec![], action: Action::Move },
        say(" \n\u{3000}"),
        say(&"あ".repeat(LONGEST_TEXT + 1)),
        Act::Say(Words { meant, ..words("x") }),
    ] {
        assert!(!lab.act(operator, act.clone()), "{act:?}");
    }
    let awkward = "𠮷😀,\"右\"\n=1+1 <b>'); DROP TABLE events;";
    assert!(lab.act(operator, say(awkward)));
    assert_eq!(lab.records(1).len(), 1);
    assert_eq!(lab.chat(1)[0].1, awkward);
}

#[test]
fn a_chat_has_a_limit_for_each_person() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    for (tab, text, most) in [(solver, "あ".repeat(LONGEST_TEXT), 30), (operator, "あ".into(), 1000)] {
        assert_eq!((0..most + 5).filter(|_| lab.act(tab, say(&text))).count(), most);
    }
}

#[test]
fn a_claimed_time_cannot_lie_in_the_future_or_before_the_last_act() {
    let mut lab = Lab::new("");
    let (solver, _) = lab.pair("a", "b");
    lab.pass(5);
    let outbox = [(i64::MAX / 2, "future"), (0, "past")].map(|(t, text)| (lab.make(solver, say("")).0, t, say(text)));
    lab.deliver(solver, Some(1), &outbox.into());
    lab.commit();
    assert_eq!(lab.chat(1), [(5000, "future".into()), (5000, "past".into())]);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_its_partner_plays_on() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    lab.tabs[solver].is_reading = false;
    for x in 0..600 {
        assert!(lab.act(operator, Act::Pointer { x: x.into(), y: 0.0 }));
    }
    assert!(lab.tabs[solver].inbox.is_closed());
    let solver = lab.reopen(solver);
    assert_eq!(lab.puzzle(solver).cursor, Some([599.0, 0.0]));
}

#[test]
fn whatever_happens_in_whatever_order_an_outcome_is_final() {
    let toml = "puzzles = { per_pair = 2, seconds = 8, break_seconds = 1 }\n\
                waiting = { longest_seconds = 20, ready_seconds = 6, absence_seconds = 9, idle_seconds = 15 }";
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let (mut lab, mut random) = (Lab::new(toml), StdRng::seed_from_u64(seed));
        let mut tabs = ["a", "b", "c", "d", "e"].map(|id| lab.join(id));
        for _ in 0..200 {
            let tab = &mut tabs[random.random_range(0..5)];
            match random.random_range(0..40) {
                0 if seed % 2 == 0 => _ = lab.act(*tab, Act::Leave),
                1 => lab.restart(),
                2 => _ = lab.study.stop_pair(lab.now, 2),
                3..5 => lab.close(*tab),
                5..12 => *tab = lab.reopen(*tab),
                12..24 => _ = lab.act(*tab, Act::Ready),
                24..26 => _ = lab.act(*tab, operation("1", Action::Move)),
                26..28 => _ = lab.act(*tab, Act::Survey { answers: Default::default() }),
                _ => lab.pass(1),
            }
        }
        for tab in tabs {
            let last = lab.reopen(tab);
            let is_same = |other: &&Client| other.worker == lab.tabs[tab].worker;
            let heard = lab.tabs.iter().filter(is_same).flat_map(|client| &client.heard);
            let views =
                heard.filter_map(|message| if let Message::View { view, .. } = message { Some(view) } else { None });
            assert!(
                views.skip_while(|view| !matches!(view, View::Done { .. })).all(|view| *view == lab.view(last)),
                "seed {seed}"
            );
            outcomes.extend(lab.outcome(last));
        }
    }
    assert!(outcomes.len() >= 4, "{outcomes:?}");
}
