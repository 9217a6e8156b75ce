//! Ways in which other platforms have failed, each with its public report. The rest of that list is tested
//! where it can happen: in `cli/tests/study.rs`, the export's tests and `tests/browser`.

use kosoado::scene::{Action, SceneEvent};
use kosoado_study::protocol::{Act, Message, Refusal, View};
use kosoado_study::record::{Outcome, Record, Role};

use crate::lab::*;

/// Dallinger/Dallinger#1947
#[test]
fn someone_who_closed_the_tab_is_not_matched() {
    let mut lab = Lab::new("");
    let a = lab.join("a");
    lab.close(a);
    lab.pair("b", "c");
    let a = lab.reopen(a);
    assert!(matches!(lab.view(a), View::Waiting { away: false, .. }));
}

/// empiricaly/empirica#598
#[test]
fn someone_idling_on_the_quiz_holds_nobody_up() {
    let mut lab = Lab::new("");
    let a = lab.open("a");
    lab.reach_quiz(a);
    lab.pair("b", "c");
    assert!(matches!(lab.view(a), View::Quiz { .. }));
}

/// empiricaly/meteor-empirica-core#39
#[test]
fn a_partner_arriving_at_the_time_out_gives_exactly_one_outcome() {
    let mut played = Vec::new();
    for arrival in [9, 10, 11] {
        let mut lab = Lab::new("waiting.longest_seconds = 10");
        let a = lab.join("a");
        lab.pass(arrival);
        let b = lab.join("b");
        lab.pass(5);
        lab.act(a, Act::Ready);
        lab.act(b, Act::Ready);
        lab.pass(2);
        let count = |is: fn(&View) -> bool| lab.views(a).iter().filter(|view| is(view)).count();
        let (puzzles, codes) =
            (count(|view| matches!(view, View::Puzzle(_))), count(|view| matches!(view, View::Done { .. })));
        assert_eq!(puzzles + codes, 1);
        assert_eq!(matches!(lab.view(b), View::Puzzle(_)), puzzles == 1);
        assert_eq!(lab.outcome(a), (codes == 1).then_some(Outcome::NoPartner));
        played.push(puzzles == 1);
    }
    assert_eq!(played, [true, false, false]);
}

fn drop_mid_drag(lab: &mut Lab) -> (Tab, Tab) {
    let (solver, operator) = lab.pair("a", "b");
    lab.act(solver, say("右の三角"));
    lab.pass(70);
    lab.act(operator, operation("1", Action::Move));
    lab.act(operator, position(&lab.recording(solver).goal.unwrap().objects[0]));
    lab.close(operator);
    (solver, operator)
}

/// empiricaly/meteor-empirica-core#206
#[test]
fn an_operator_who_drops_mid_drag_comes_back_to_the_same_puzzle() {
    let mut lab = Lab::new("");
    let (solver, operator) = drop_mid_drag(&mut lab);
    lab.pass(20);
    assert!(lab.puzzle(solver).status.partner_away_ms.is_some());
    let operator = lab.reopen(operator);
    let (view, moved) = (lab.puzzle(operator), lab.recording(solver).goal.unwrap().objects.remove(0));
    assert_eq!((view.role, view.chat.len()), (Role::Operator, 1));
    assert!(lie_together(&view.objects[0], &moved));
    assert_eq!(view.status.remaining_ms, 830_000, "the clock stood still");
    assert_eq!(lab.puzzle(solver).status.partner_away_ms, None);

    // The rest of the drag arrives only now. Both halves are whole operations.
    lab.act(operator, position(&moved));
    lab.act(operator, operation("1", Action::Release));
    let action =
        |record| if let Record::Scene(SceneEvent::Operation { action, .. }) = record { Some(action) } else { None };
    let actions: Vec<_> = lab.records(1).into_iter().filter_map(action).collect();
    assert_eq!(actions, [Action::Move, Action::Release, Action::Move, Action::Release]);
}

/// empiricaly/meteor-empirica-core#206
#[test]
fn the_solver_gets_a_paid_exit_if_the_operator_never_comes_back() {
    let mut lab = Lab::new("");
    let (solver, operator) = drop_mid_drag(&mut lab);
    lab.pass(119);
    assert_eq!(lab.outcome(solver), None);
    lab.pass(1);
    // 300 for the outcome, and 20 for each of the two minutes begun.
    assert!(matches!(lab.view(solver), View::Done { outcome: Outcome::PartnerLeft, bonus: 340.0, .. }));
    let operator = lab.reopen(operator);
    assert!(matches!(lab.view(operator), View::Done { outcome: Outcome::Left, bonus: 0.0, .. }));
}

/// Dallinger/Dallinger#1915
#[test]
fn one_id_in_two_tabs_never_plays_itself() {
    let mut lab = Lab::new("");
    let first = lab.join("a");
    let second = lab.open("a");
    lab.pass(5);
    assert!(matches!(lab.tabs[first].heard.last(), Some(Message::Refused { reason: Refusal::Replaced, .. })));
    assert!(matches!(lab.view(second), View::Waiting { .. }));
    // The first tab can neither act for the second nor take it out of the queue.
    lab.act(first, Act::Leave);
    lab.close(first);
    let other = lab.join("b");
    lab.start(second, other);
}

/// JATOS/JATOS#306
#[test]
fn messages_sent_offline_are_stored_once_each_in_order() {
    let mut lab = Lab::new("");
    let (solver, operator) = lab.pair("a", "b");
    let mut outbox = Vec::new();
    lab.close(solver);
    for text in ["one", "two", "three"] {
        lab.pass(3);
        outbox.push(lab.make(solver, say(text)));
    }
    lab.pass(1);
    // The first reconnection fails before its acknowledgement arrives, so everything is sent twice.
    for _ in 0..2 {
        let solver = lab.reopen(solver);
        lab.deliver(solver, Some(1), &outbox);
        lab.commit();
    }
    assert_eq!(lab.chat(1), [(3000, "one".into()), (6000, "two".into()), (9000, "three".into())]);
    let relayed = |message: &Message| if let Message::Relay { events, .. } = message { events.len() } else { 0 };
    assert_eq!(lab.tabs[operator].heard.iter().map(relayed).sum::<usize>(), 3);
}

/// socketio/socket.io#4040. `sockets.rs` shows that such a tab keeps its connection.
#[test]
fn a_silent_tab_stays_queued_and_is_asked_whether_it_is_ready() {
    let mut lab = Lab::new("");
    let a = lab.join("a");
    lab.pass(300);
    let b = lab.join("b");
    lab.act(b, Act::Ready);
    lab.pass(30);
    assert!(matches!(lab.view(a), View::Ready { accepted: false, .. }));
    assert!(matches!(lab.view(b), View::Ready { accepted: true, .. }));
    lab.act(a, Act::Ready);
    lab.roles(a, b);
}

/// errantlinguist/tangrams-restricted, README
#[test]
fn a_clock_that_is_five_minutes_off_changes_no_time() {
    let recorded = |skews: [i64; 2]| {
        let mut lab = Lab::new("");
        let [a, b] = [("a", skews[0]), ("b", skews[1])].map(|(id, skew)| {
            let tab = lab.open_with_clock(id, skew);
            lab.now += 1;
            lab.qualify(tab)
        });
        let (solver, operator) = lab.start(a, b);
        for id in ["1", "2", "3"] {
            lab.now += 50;
            // The hover waits in its batch until after the message has arrived.
            let hover = vec![lab.make(operator, Act::Hover { ids: vec![id.into()] })];
            lab.now += 10;
            lab.act(solver, say("それ"));
            lab.now += 30;
            lab.deliver(operator, Some(1), &hover);
        }
        lab.commit();
        lab.records(1).iter().map(|record| (record.time(), record.kind())).collect::<Vec<_>>()
    };
    let expected = [50, 140, 230].map(|t| [(t, "hover"), (t + 10, "utterance")]).concat();
    for skews in [[0, 0], [300_000, 0], [0, 300_000], [0, -300_000]] {
        assert_eq!(recorded(skews), expected);
    }
}
