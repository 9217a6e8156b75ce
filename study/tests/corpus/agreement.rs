use kosoado_study::corpus::sheets::{self, Save};
use kosoado_study::corpus::{ExportOptions, Format, Label};
use serde_json::json;

use crate::fixture::*;

/// Each message is 「それと右の三角」.
fn study_of(messages: i64) -> Study {
    Study::with(&(1..=messages).map(|number| said(2000 * number, "solver", "それと右の三角")).collect::<Vec<_>>())
}

fn gold(study: &Study) -> Vec<String> {
    study.rows("expressions.csv").iter().map(|row| format!("{} {} {} {}", row[10], row[5], row[6], row[13])).collect()
}

#[test]
fn gold_needs_a_majority_of_those_who_judged_it() {
    let mut study = study_of(4);
    let unconfirmed = declined(label(3, 3..7, "4"));
    study
        .label("a", &[label(0, 0..2, "1"), label(1, 3..7, "2"), label(2, 0..2, "3"), label(3, 0..2, "5"), unconfirmed]);
    study.label("b", &[label(0, 0..2, "1"), label(1, 5..7, "2"), declined(label(2, 0..2, "3"))]);
    study.label("c", &[label(0, 0..2, "2")]);
    assert!(study.export(Format::Csv).contains("2  places left out"));
    assert_eq!(gold(&study), ["0 それ 1 a b", "3 それ 5 a"]);

    let only = |name: &str| ExportOptions { annotator: Some(name.into()), ..ExportOptions::default() };
    study.try_export(Format::Csv, &only("Ｂ")).unwrap();
    assert_eq!(gold(&study), ["0 それ 1 b", "1 三角 2 b"]);
    assert!(study.try_export(Format::Csv, &only("d")).unwrap_err().to_string().contains("\"d\""));
}

#[test]
fn agreement_can_be_redone_by_hand() {
    let mut study = study_of(6);
    let sheet = |referents: &[&str]| -> Vec<Label> {
        referents.iter().enumerate().map(|(utterance, referent)| label(utterance, 0..2, referent)).collect()
    };
    // b marked nothing in the last two messages, and one span that a did not: F1 = 2 × 4 / (6 + 5).
    study.label("a", &sheet(&["1", "1", "2", "2", "3", "3"]));
    study.label("b", &[sheet(&["1", "1", "2", "1"]), vec![label(0, 3..7, "4")]].concat());
    // Observed 3/4; by chance 2/4 × 3/4 + 2/4 × 1/4 = 1/2; κ = (3/4 − 1/2) / (1 − 1/2).
    assert!(study.export(Format::Csv).contains("a and b: span F1 0.73; same referent 0.75 (κ 0.50) on 4 spans"));
    assert_eq!(study.rows("agreement.csv")[0][4..], ["0.75", "0.5"]);
}

#[test]
fn a_label_after_the_others_last_one_lowers_agreement() {
    let mut study = study_of(2);
    study.label("a", &[label(0, 0..2, "1"), label(1, 0..2, "2")]);
    study.label("b", &[label(0, 0..2, "1")]);
    // c undid everything, and so is nobody's second annotator.
    study.label("c", &[label(0, 0..2, "1")]);
    study.label("c", &[]);
    // F1 = 2 × 1 / (2 + 1).
    assert!(study.export(Format::Csv).contains("a and b: span F1 0.67"));
    assert_eq!(study.rows("agreement.csv").len(), 1);
}

#[test]
fn a_bad_save_names_its_cause_and_changes_nothing() {
    let mut study = Study::with(&[said(900, "solver", "😀 それと三角")]);
    let good = [label(0, 3..5, "1")];
    study.label("a", &good);
    let bad = [
        (vec![label(1, 0..2, "1")], "no utterance 1"),
        (vec![label(0, 1..5, "1")], "not a span"),
        (vec![label(0, 2..5, "1")], "not a span"),
        (vec![label(0, 3..99, "1")], "not a span"),
        (vec![label(0, 3..5, "9")], "no piece 9"),
        (vec![label(0, 3..5, "")], "no referent"),
        (vec![label(0, 3..5, "1"), label(0, 4..8, "2")], "overlap"),
        (vec![Label { tags: vec!["long".repeat(20)], ..label(0, 3..5, "1") }], "one word"),
    ];
    for (labels, cause) in bad {
        let message = study.try_label(1, "a", &labels).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(study.try_label(1, "../a", &good).unwrap_err().to_string().contains("name"));
    assert_eq!(study.labels("a"), good);
}

#[test]
fn a_stale_page_cannot_overwrite_but_may_repeat_itself() {
    let mut study = study_of(1);
    let mut save = |referent| {
        sheets::save(
            &mut study.store,
            1,
            "a",
            Save { revision: 0, utterances: 1, transcript: 0, labels: vec![label(0, 0..2, referent)] },
        )
    };
    assert_eq!([save("1").unwrap(), save("1").unwrap()], [1, 1]);
    assert!(save("2").unwrap_err().to_string().contains("changed elsewhere"));
}

#[test]
fn labels_stay_on_their_words_when_a_message_arrives_late() {
    let mut study = study_of(2);
    study.label("a", &[label(0, 0..2, "1"), label(1, 3..7, "2")]);
    study.add_events(1, &[said(3000, "operator", "はい、わかりました")]);
    assert_eq!(study.labels("a"), [label(0, 0..2, "1"), label(2, 3..7, "2")]);
    assert_eq!(events_of(&study.scenes()[0], "mention")[1]["text"], json!("右の三角"));
    let stale = Save { revision: 1, utterances: 2, transcript: 0, labels: Vec::new() };
    assert!(sheets::save(&mut study.store, 1, "a", stale).unwrap_err().to_string().contains("chat has changed"));
}
