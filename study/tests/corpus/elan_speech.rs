use kosoado_study::corpus::{Format, ImportOptions, Label};

use crate::elan::{resaved, with_value};
use crate::fixture::*;
use crate::mutate::{self, fuzz};
use crate::speech::*;
use crate::transcript::labelled;

const HEARD: &str = "それを参画の横に";

fn exported(study: &Study, name: &str) -> String {
    study.export(Format::Eaf);
    resaved(&study.read(name))
}

/// The file with one more annotation in a time-aligned tier.
fn with_annotation(xml: &str, tier: &str, (start, end): (i64, i64), value: &str) -> String {
    let slots = [start, end].map(|time| format!(r#"<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{time}"/>"#)).concat();
    let mut xml = xml.replace("</TIME_ORDER>", &(slots + "</TIME_ORDER>"));
    let opening = xml.find(&format!(r#"<TIER TIER_ID="{tier}""#)).unwrap();
    let annotation = format!(
        r#"<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="n{start}" TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}">
           <ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"#
    );
    xml.insert_str(opening + xml[opening..].find('\n').unwrap(), &annotation);
    xml
}

/// The file without the annotations that have these values.
fn without(xml: &str, values: &[&str]) -> String {
    let is_kept = |row: &&str| !values.iter().any(|value| row.contains(&format!("<ANNOTATION_VALUE>{value}</")));
    xml.split_inclusive('\n').filter(is_kept).collect()
}

#[test]
fn a_corrected_line_takes_everybodys_labels_and_its_word_times_along() {
    let (study, _) = labelled();
    let xml = exported(&study, "D0001.aki.eaf");
    let corrected = with_annotation(&with_value(&xml, HEARD, "えーそれを三角の横に"), "OP-UT", (100, 600), "どれ？");
    let imported = study.import("a.eaf", &corrected);
    assert_eq!((imported.changed, imported.removed, imported.transcript.reworded.len()), (0, 0, 2));
    assert_eq!(study.lines(), [operator(100, 600, "どれ？"), solver(1000, 9000, "えーそれを三角の横に")]);
    assert_eq!(study.mentions(), ["それ=1@1000", "三角=2@7000"]);
    assert_eq!(study.import("a.eaf", &corrected).transcript.added, 0);

    let further = with_value(&with_value(&corrected, "えーそれを三角の横に", "それを三角形の横に"), "参画", "三角形");
    study.import("a.eaf", with_value(&further, "1", "5"));
    let replaced = Label { confirmed: false, ..label(1, 3..5, "2") };
    assert_eq!(study.labels("aki"), [label(1, 0..2, "5"), replaced, label(1, 3..6, "2")]);
    assert_eq!(study.labels("ben"), [label(1, 0..2, "1"), label(1, 3..5, "2")]);
}

#[test]
fn labels_from_an_older_transcript_land_in_the_corrected_one() {
    let (mut study, heard) = labelled();
    let xml = exported(&study, "D0001.aki.eaf");
    let lines = [operator(0, 500, "どれ？"), solver(1000, 9000, "じゃあそれを三角の横に")];
    study.correct(&[heard], &lines).unwrap();
    assert_eq!(study.import("a.eaf", with_value(&xml, "2", "7")).changed, 1);
    assert_eq!((study.lines(), study.labels("aki")), (lines.to_vec(), vec![label(1, 3..5, "1"), label(1, 6..8, "7")]));

    let rival = with_value(&xml, HEARD, "それを四角の横に");
    assert!(study.refusal("b.eaf", &rival).contains("has been changed elsewhere; give --overwrite"));
    study.try_import("b.eaf", &rival, &overwrite()).unwrap();
    assert_eq!(study.lines(), [lines[0].clone(), solver(1000, 9000, "それを四角の横に")]);
    assert_eq!(study.labels("ben"), [label(1, 0..2, "1"), label(1, 3..5, "2")]);
}

#[test]
fn deleting_a_line_does_not_silently_take_labels_with_it() {
    let (mut study, _) = labelled();
    let xml = exported(&study, "D0001.aki.eaf");
    assert!(study.refusal("a.eaf", without(&xml, &[HEARD])).contains("in no utterance"));
    let emptied = without(&xml, &[HEARD, "それ", "参画", "1", "2", ""]);
    let refusal = study.refusal("a.eaf", &emptied);
    assert!(refusal.contains("ben's label") && !refusal.contains("aki's label"), "{refusal}");
    study.label("ben", &[]);
    assert_eq!(study.import("a.eaf", &emptied).removed, 2);
    assert!(study.lines().is_empty() && study.labels("aki").is_empty());
}

#[test]
fn a_transcript_can_be_typed_in_elan_from_nothing() {
    let study = Study::spoken(&[]);
    let typed = with_annotation(&exported(&study, "D0001.eaf"), "SV-UT", (2000, 2600), "その三角\nを");
    let typed =
        with_annotation(&with_annotation(&typed, "SV-UT", (5000, 6000), ""), "SV-REX", (2000, 2400), "その三角");
    let referent = r#"<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="r" ANNOTATION_REF="n2000">
                      <ANNOTATION_VALUE>3</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"#;
    let opening = r#"PARENT_REF="SV-REX">"#;
    study.import("a.eaf", typed.replacen(opening, &format!("{opening}{referent}"), 1));
    assert_eq!(
        (study.lines(), study.mentions()),
        (vec![solver(2000, 2600, "その三角 を")], vec!["その三角=3@2000".into()])
    );

    // A file of one's own, with one tier and no properties.
    let own = "<ANNOTATION_DOCUMENT><HEADER/><TIME_ORDER></TIME_ORDER><TIER TIER_ID=\"OP-UT\">\n</TIER></ANNOTATION_DOCUMENT>";
    let options = ImportOptions { dialogue: Some(1), ..ImportOptions::default() };
    study.try_import("b.eaf", with_annotation(own, "OP-UT", (2500, 3000), "はい"), &options).unwrap();
    assert_eq!((study.lines().len(), study.mentions().len()), (2, 1));
}

#[test]
fn a_damaged_file_is_refused_or_leaves_a_study_that_exports() {
    let xml = with_value(&exported(&labelled().0, "D0001.aki.eaf"), HEARD, "それを三角の横に");
    let (study, _) = labelled();
    fuzz(300, |random| {
        if study.try_import("a.eaf", mutate::text(&xml, random), &ImportOptions::default()).is_ok() {
            assert_eq!(study.labels("ben").len(), 2);
            study.export(Format::Eaf);
        }
    });
}
