//! The solo task under the server.

use kosoado::scene::SceneEvent;
use kosoado_study::protocol::{Act, View};
use kosoado_study::record::{Outcome, Record};

use crate::lab::*;

const SOLO: &str = "task = \"solo\"\nsolo = { items = 2, picks_per_description = 1 }";

/// Describes the item on screen, and returns the pieces that it marks.
fn describe(lab: &mut Lab, tab: Tab, text: &str) -> Vec<String> {
    let View::Describe { round, ids, .. } = lab.view(tab) else { panic!("{:?}", lab.view(tab)) };
    assert!(lab.act(tab, Act::Describe { round, words: words(text) }));
    ids
}

#[test]
fn a_description_is_stored_with_its_answer_and_offered_to_someone_else() {
    let mut lab = Lab::new(SOLO);
    let a = lab.join("a");
    lab.pass(4);
    let marked = describe(&mut lab, a, "右の三角");
    assert!(matches!(lab.view(a), View::Describe { round: 2, .. }), "nobody picks from their own");
    assert!(!lab.act(a, Act::Describe { round: 1, words: words("sent twice") }));

    lab.restart();
    let b = lab.join("b");
    describe(&mut lab, b, "正方形");
    let View::Pick { text, objects, .. } = lab.view(b) else { panic!() };
    assert_eq!(
        (&*text, objects),
        ("右の三角", kosoado_study::store::recording(&lab.store, 1).unwrap().unwrap().objects)
    );
    lab.pass(2);
    assert!(!lab.act(b, Act::Pick { round: 2, ids: vec!["9".into()] }));
    assert!(lab.act(b, Act::Pick { round: 2, ids: vec!["3".into()] }));
    let [
        Record::Utterance { t: 4000, .. },
        Record::Scene(SceneEvent::Mention(mention)),
        Record::Pick { ids, ms: 2000, .. },
    ] = &lab.records(1)[..]
    else {
        panic!("{:?}", lab.records(1))
    };
    assert_eq!((&mention.ids, mention.text.as_deref(), ids), (&marked, Some("右の三角"), &vec!["3".to_owned()]));
    lab.act(b, Act::Survey { answers: Default::default() });
    assert_eq!(lab.outcome(b), Some(Outcome::Finished));

    let c = lab.join("c");
    describe(&mut lab, c, "左の");
    assert!(matches!(lab.view(c), View::Pick { text, .. } if text == "正方形"), "the first has had its pick");
}

#[test]
fn a_withdrawn_description_is_replaced_on_the_pickers_screen() {
    let mut lab = Lab::new(SOLO);
    let (a, b) = (lab.join("a"), lab.join("b"));
    describe(&mut lab, a, "右の三角");
    describe(&mut lab, b, "正方形");
    assert!(matches!(lab.view(b), View::Pick { .. }));
    kosoado_study::people::withdraw(lab.folder.path(), "a").unwrap();
    lab.restart();
    let b = lab.reopen(b);
    assert!(matches!(lab.view(b), View::Describe { round: 2, .. }));
}

#[test]
fn others_read_a_description_without_contacts_or_its_authors_id() {
    for restarts in [false, true] {
        let mut lab = Lab::new(SOLO);
        let a = lab.join("worker-ann");
        describe(&mut lab, a, "右の三角 ann@example.org worker-ann");
        if restarts {
            lab.restart();
        }
        let b = lab.join("b");
        describe(&mut lab, b, "正方形");
        let View::Pick { text, .. } = lab.view(b) else { panic!() };
        assert_eq!(text, "右の三角 *************** **********");
    }
}
