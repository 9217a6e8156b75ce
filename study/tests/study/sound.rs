//! What becomes of a pair's sound: who hears it, when it is on disk, and where on the dialogue's clock.

use kosoado::scene::SceneEvent;
use kosoado_study::people::withdraw;
use kosoado_study::protocol::{Act, Hello};
use kosoado_study::record::{Microphone, Record, Role};
use kosoado_study::session::Line;
use kosoado_study::sound::{Packets, SoundFrame};
use kosoado_study::store::{self, Outdated};

use crate::lab::*;
use crate::voice::*;

fn pointer_times(lab: &Lab) -> Vec<i64> {
    let mut records = lab.records(1);
    records.retain(|record| matches!(record, Record::Scene(SceneEvent::Pointer { .. })));
    records.iter().map(Record::time).collect()
}

#[test]
fn a_frame_has_the_documented_layout() {
    let frame = SoundFrame { now: 2.0, t: 1.0, seq: 0x0403, dialogue: 5, is_speaking: true, packets: &[1, 0, 0xf8] };
    let times = [[0, 0, 0, 0, 0, 0, 0, 0x40], [0, 0, 0, 0, 0, 0, 0xf0, 0x3f]].concat();
    let bytes = [&times[..], &[3, 4, 0, 0], &[5, 0, 0, 0], &[1], &[1, 0, 0xf8]].concat();
    assert_eq!((frame.encode(), SoundFrame::decode(&bytes).unwrap()), (bytes.clone(), frame));
}

#[test]
fn sound_is_relayed_at_once_and_acknowledged_only_when_it_is_on_disk() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    let (other, _) = lab.pair("c", "d");
    for from in [0, 2, 4] {
        let said = lab.utter(solver, 1, speech(from, 2));
        lab.deliver_sound(solver, &said);
    }
    lab.read();
    assert_eq!(lab.played(operator), [stretch(0, 0, 2), stretch(40, 2, 2), stretch(80, 4, 2)]);
    assert!(SoundFrame::decode(&lab.tabs[operator].played[0]).unwrap().is_speaking);
    assert_eq!((lab.played(solver), lab.played(other)), (vec![], vec![]));
    assert_eq!((lab.acknowledged_sound(solver), store::has_sound(&lab.store, 1).unwrap()), (0, false));

    lab.now += 500;
    lab.speak(solver, 1, speech(6, 2)).unwrap();
    assert_eq!(lab.acknowledged_sound(solver), 4);
    assert_eq!(lab.sound(1, Role::Solver), [stretch(0, 0, 6), stretch(620, 6, 2)], "one row until a gap");
    assert_eq!(lab.sound(1, Role::Operator), []);
}

#[test]
fn after_a_kill_what_is_sent_again_is_stored_once() {
    let mut lab = Lab::new(VOICE);
    let (solver, _) = lab.pair("a", "b");
    let outbox = [0, 2].map(|from| lab.utter(solver, 1, speech(from, 2)));
    lab.send_sound(solver, &outbox[0]).unwrap();
    lab.deliver_sound(solver, &outbox[1]);
    lab.restart();
    let solver = lab.reopen(solver);
    assert_eq!(lab.tabs[solver].sound_seq, 1);
    for said in outbox.iter().chain(&outbox) {
        lab.send_sound(solver, said).unwrap();
    }
    assert_eq!(lab.sound(1, Role::Solver), [stretch(0, 0, 2), stretch(40, 2, 2)]);
}

#[test]
fn what_was_said_offline_is_stored_in_its_place_and_only_its_last_second_is_played() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    lab.close(solver);
    let outbox: Vec<_> = (0..25).map(|frame| lab.utter(solver, 1, speech(20 * frame, 20))).collect();
    let solver = lab.reopen(solver);
    outbox.iter().for_each(|said| lab.deliver_sound(solver, said));
    lab.commit();
    assert_eq!(lab.sound(1, Role::Solver), [stretch(0, 0, 500)]);
    assert_eq!(lab.played(operator), [stretch(9000, 450, 10), stretch(9200, 460, 20), stretch(9600, 480, 20)]);
}

#[test]
fn nothing_from_before_or_after_a_puzzle_is_heard_or_stored() {
    let mut lab = Lab::new(VOICE);
    let (a, b) = (lab.join("a"), lab.join("b"));
    assert!(lab.speak(a, 1, speech(0, 5)).unwrap_err().contains("not your puzzle"));
    // The puzzle starts 100 ms into the first frame, and ends 100 ms into the second.
    let first = lab.utter(a, 1, speech(0, 10));
    lab.now -= 100;
    let (_, operator) = lab.start(a, b);
    lab.now += 100;
    lab.send_sound(a, &first).unwrap();
    let second = lab.utter(a, 1, speech(10, 10));
    lab.now -= 100;
    lab.solve(operator);
    lab.now += 100;
    lab.send_sound(a, &second).unwrap();
    lab.speak(a, 1, speech(20, 10)).unwrap();
    assert_eq!(lab.sound(1, lab.puzzle(a).role), [stretch(0, 5, 5), stretch(100, 10, 5)]);
    assert_eq!((lab.played(b), lab.acknowledged_sound(a)), (vec![stretch(0, 5, 5)], 4));
}

#[test]
fn a_click_stays_with_its_pointer_event_for_fifteen_minutes_on_a_wrong_clock() {
    for skew in [300_000, -300_000] {
        let mut lab = Lab::new(&format!("{VOICE}\npuzzles.seconds = 1000\nwaiting.idle_seconds = 1000"));
        let [a, b] = ["a", "b"].map(|id| lab.open_with_clock(id, skew)).map(|tab| lab.qualify(tab));
        let (solver, operator) = lab.start(a, b);
        lab.act(solver, microphone(Microphone::Muted));
        let (started, click) = (lab.now, speech(0, 2));
        for second in 0..900 {
            lab.now = started + 1000 * second;
            // The client's clock also runs 200 parts in a million off, and the network takes 5 to 300 ms.
            lab.tabs[operator].skew = skew + skew.signum() * second / 5;
            let pointer = vec![lab.make(operator, Act::Pointer { x: 1.0, y: 1.0 })];
            let said = lab.utter(operator, 1, click.clone());
            let [first_delay, second_delay] = [37, 101].map(|step| 5 + second * step % 296);
            lab.now += first_delay;
            lab.deliver_late(operator, Some(1), &pointer, first_delay);
            lab.now += second_delay;
            lab.deliver_sound_late(operator, &said, second_delay);
            lab.commit();
        }
        let (pointers, clicks) = (pointer_times(&lab), lab.sound(1, Role::Operator));
        assert_eq!((pointers.len(), clicks.len()), (900, 900));
        for (second, (pointer, click)) in (0..).zip(pointers.into_iter().zip(clicks)) {
            assert!((click.t - pointer).abs() <= 50 && (click.t - 1000 * second).abs() <= 50, "{pointer} {}", click.t);
        }
    }
}

#[test]
fn sound_and_cursor_from_an_outage_stay_together_though_the_new_line_starts_slowly() {
    let mut lab = Lab::new(VOICE);
    let (_, operator) = lab.pair("a", "b");
    lab.close(operator);
    let pointer = vec![lab.make(operator, Act::Pointer { x: 1.0, y: 1.0 })];
    let click = lab.utter(operator, 1, speech(0, 2));
    lab.now += 5000;
    // The greeting and the acts take 300 ms, and the sound after them none.
    let hello = Hello { now: (lab.now - 300) as f64, ..Hello::default() };
    let (line, _inbox) = Line::new(operator as u64, lab.now, &hello);
    lab.study.connect(lab.now, &lab.tabs[operator].worker, false, line);
    lab.deliver_late(operator, Some(1), &pointer, 300);
    lab.send_sound(operator, &click).unwrap();
    assert_eq!((pointer_times(&lab), lab.sound(1, Role::Operator)), (vec![300], vec![stretch(300, 0, 2)]));
}

#[test]
fn a_listener_who_falls_behind_misses_sound_and_holds_nothing_up() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    lab.act(operator, microphone(Microphone::Muted));
    lab.tabs[operator].is_reading = false;
    let packets = speech(0, 2);
    for _ in 0..1000 {
        lab.speak(solver, 1, packets.clone()).unwrap();
    }
    assert_eq!((lab.tabs[operator].inbox.len(), lab.sound(1, Role::Solver).len()), (64, 1000));
    lab.tabs[operator].is_reading = true;
    lab.read();
    lab.speak(solver, 1, packets).unwrap();
    assert_eq!(lab.played(operator).last(), Some(&stretch(40_000, 0, 2)));
}

#[test]
fn a_bad_frame_is_rejected_with_its_cause_and_the_next_is_taken() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    lab.pair("c", "d");
    let good = lab.utter(solver, 1, speech(0, 2));
    let with = |bytes: &[u8]| Said { bytes: bytes.into(), ..good.clone() };
    let bad = [
        (with(&[]), "no packet"),
        (with(&[0, 0]), "is empty"),
        (with(&[9, 0, 0xf8]), "passes the end"),
        (with(&[2, 0, 0xfb, 7]), "120 ms"),
        (with(&[1, 0, 0xe8]), "lasts 5 ms, and the least is 10"),
        (with(&[&[145, 1][..], &[0xf8; 401]].concat()), "401 bytes, and the limit is 400"),
        (with(speech(0, 51).as_bytes()), "1020 ms, and the limit is 1000"),
        (Said { t: f64::NAN, ..good.clone() }, "not a number"),
        (Said { dialogue: 2, ..good.clone() }, "not your puzzle"),
    ];
    for (seq, (said, cause)) in (1..).zip(bad) {
        let reason = lab.send_sound(solver, &Said { seq, ..said }).unwrap_err();
        assert!(reason.contains(cause), "{reason}");
        assert_eq!(lab.acknowledged_sound(solver), seq);
    }
    lab.send_sound(solver, &Said { seq: 20, ..good }).unwrap();
    assert_eq!([lab.sound(1, Role::Solver), lab.played(operator)], [[stretch(0, 0, 2)], [stretch(0, 0, 2)]]);
}

#[test]
fn nobody_stores_much_more_sound_than_the_puzzle_has_lasted() {
    let mut lab = Lab::new(VOICE);
    let (solver, _) = lab.pair("a", "b");
    let said = lab.utter(solver, 1, speech(0, 50));
    let taken = (1..=10).filter(|seq| lab.send_sound(solver, &Said { seq: *seq, ..said.clone() }).is_ok());
    assert_eq!(taken.count(), 3, "one second has passed, and two are spare");
}

#[test]
fn a_withdrawal_erases_both_voices_from_every_file_and_a_backup_has_the_rest() {
    let mut lab = Lab::new(VOICE);
    let (leaving, partner) = lab.pair("ann", "bob");
    let (other, _) = lab.pair("cat", "dan");
    let speakers = [(leaving, 1, 0), (partner, 1, 50), (other, 2, 100)];
    for (tab, dialogue, from) in speakers {
        lab.speak(tab, dialogue, speech(from, 50)).unwrap();
    }
    let is_in_a_file = |lab: &Lab, packets: Packets| {
        let sought = packets.iter().max_by_key(|packet| packet.bytes.len()).unwrap().bytes;
        let mut files = lab.folder.path().read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        files.any(|bytes| bytes.windows(24).any(|window| window == &sought[..24] || sought.ends_with(window)))
    };
    assert_eq!(speakers.map(|(_, _, from)| is_in_a_file(&lab, speech(from, 50))), [true; 3]);

    assert!(withdraw(lab.folder.path(), "ann").unwrap().is_overwritten);
    // The running server must not write it back, before or after it has noticed.
    let late = lab.utter(partner, 1, speech(50, 50));
    lab.deliver_sound(partner, &late);
    assert!(lab.study.take_changes().commit(&mut lab.store).unwrap_err().is::<Outdated>());
    lab.restart();
    let partner = lab.reopen(partner);
    assert!(lab.send_sound(partner, &late).is_err());
    assert_eq!(speakers.map(|(_, _, from)| is_in_a_file(&lab, speech(from, 50))), [false, false, true]);

    let elsewhere = tempfile::tempdir().unwrap();
    store::backup(lab.folder.path(), &elsewhere.path().join("copy")).unwrap();
    lab.store = store::open(&elsewhere.path().join("copy")).unwrap();
    assert_eq!(lab.sound(2, Role::Solver), [stretch(2000, 100, 50)]);
    assert!(!store::has_sound(&lab.store, 1).unwrap());
}
