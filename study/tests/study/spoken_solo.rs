//! The solo task, spoken.

use kosoado::scene::SceneEvent;
use kosoado_study::people::withdraw;
use kosoado_study::protocol::{Act, View};
use kosoado_study::record::{Ending, Record, Role};
use kosoado_study::store;

use crate::lab::*;
use crate::voice::*;

fn solo_lab() -> Lab {
    Lab::new(&format!("{VOICE}\ntask = 'solo'\nsolo = {{ items = 2, picks_per_description = 1 }}"))
}

/// The dialogue of the item on screen.
fn item(lab: &Lab, tab: Tab) -> i64 {
    let View::Speak { dialogue, .. } = lab.view(tab) else { panic!("{:?}", lab.view(tab)) };
    dialogue
}

fn describe(lab: &mut Lab, tab: Tab) {
    lab.speak(tab, item(lab, tab), speech(0, 50)).unwrap();
    assert!(lab.act(tab, Act::Spoken { round: 1 }));
}

#[test]
fn a_description_is_stored_with_its_answer_and_played_to_someone_else() {
    let mut lab = solo_lab();
    let a = lab.join("a");
    let View::Speak { ids: marked, dialogue: 1, .. } = lab.view(a) else { panic!() };
    lab.pass(4);
    assert!(!lab.act(a, Act::Describe { round: 1, words: words("右") }));
    lab.speak(a, 1, speech(0, 14)).unwrap();
    assert!(!lab.act(a, Act::Spoken { round: 1 }), "280 ms is no description");
    lab.restart();
    let a = lab.reopen(a);
    lab.speak(a, 1, speech(14, 36)).unwrap();
    assert!(lab.act(a, Act::Spoken { round: 1 }));
    assert!(lab.speak(a, 1, speech(0, 2)).is_err(), "the item is over");
    assert_eq!(lab.sound(1, Role::Solver), [stretch(4000, 0, 14), stretch(4280, 14, 36)]);

    lab.restart();
    let b = lab.join("b");
    describe(&mut lab, b);
    assert!(matches!(lab.view(b), View::Listen { dialogue: 1, .. }));
    assert_eq!(lab.tabs[b].descriptions, [1]);
    assert!(lab.act(b, Act::Pick { round: 2, ids: vec!["3".into()] }));
    let [Record::Scene(SceneEvent::Mention(mention)), Record::Pick { .. }] = &lab.records(1)[..] else { panic!() };
    assert_eq!((&mention.ids, &mention.text, mention.t), (&marked, &None, 5000.0));
    assert_eq!(store::recording(&lab.store, 1).unwrap().unwrap().outcome, Some(Ending::Described));
}

#[test]
fn an_unfinished_description_keeps_its_id_and_is_played_to_nobody() {
    let mut lab = solo_lab();
    let (halfway, silent) = (lab.join("a"), lab.join("b"));
    lab.speak(halfway, 1, speech(0, 50)).unwrap();
    assert!(lab.speak(silent, 1, speech(0, 2)).unwrap_err().contains("not the item"));
    lab.restart();
    let c = lab.join("c");
    assert_eq!([halfway, silent, c].map(|tab| item(&lab, tab)), [1, 2, 3]);
    describe(&mut lab, c);
    assert!(matches!(lab.view(c), View::Speak { round: 2, .. }));
    assert_eq!(store::recording(&lab.store, 2).unwrap(), None);
}

#[test]
fn a_description_has_at_most_a_minute_of_sound_and_a_minute_of_silence() {
    let mut lab = solo_lab();
    let a = lab.join("a");
    let second = speech(0, 50);
    for _ in 0..60 {
        lab.now += 86_400_000;
        lab.speak(a, 1, second.clone()).unwrap();
    }
    assert!(lab.speak(a, 1, speech(0, 1)).unwrap_err().contains("at most 60000 ms"));
    assert!(lab.act(a, Act::Spoken { round: 1 }));
    let times: Vec<_> = lab.sound(1, Role::Solver).iter().map(|stretch| stretch.t).collect();
    assert_eq!(times, (60..120).map(|second| second * 1000).collect::<Vec<_>>());
    let recording = store::recording(&lab.store, 1).unwrap().unwrap();
    assert_eq!(recording.ended, Some(recording.started + 120_000));
}

#[test]
fn a_withdrawn_voice_is_erased_and_replaced_on_the_listeners_screen() {
    let mut lab = solo_lab();
    let (a, b) = (lab.join("a"), lab.join("b"));
    describe(&mut lab, a);
    describe(&mut lab, b);
    assert!(matches!(lab.view(b), View::Listen { .. }));
    withdraw(lab.folder.path(), "a").unwrap();
    lab.restart();
    let b = lab.reopen(b);
    assert!(matches!(lab.view(b), View::Speak { round: 2, .. }));
    assert_eq!([1, 2].map(|dialogue| store::has_sound(&lab.store, dialogue).unwrap()), [false, true]);
}
