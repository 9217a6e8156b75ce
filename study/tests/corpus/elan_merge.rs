//! ELAN files that come back after the study's labels have moved on.

use std::fs;

use anyhow::Result;
use kosoado_study::corpus::{self, Format, ImportOptions, Imported, sheets};
use serde_json::json;

use crate::elan::{FILE, annotated, import, resaved, with_value};
use crate::fixture::*;

/// Saves the text under this name, and imports it.
fn try_import_as(study: &Study, name: &str, xml: &str, options: &ImportOptions) -> Result<Imported> {
    let file = study.folder.path().join(name);
    fs::write(&file, xml).unwrap();
    Ok(corpus::import(study.folder.path(), &[file], options)?.remove(0))
}

/// How many expressions were changed, removed and kept.
fn import_as(study: &Study, name: &str, xml: &str) -> [usize; 3] {
    let Imported { changed, removed, kept, .. } = try_import_as(study, name, xml, &ImportOptions::default()).unwrap();
    [changed, removed, kept]
}

fn referents(study: &Study, annotator: &str) -> Vec<String> {
    study.labels(annotator).iter().filter(|label| label.confirmed).map(|label| label.ids.concat()).collect()
}

/// The file as the first release wrote it.
fn version_1(xml: &str) -> String {
    let lines = xml.split_inclusive('\n').filter(|line| !line.contains("kosoado:labels"));
    lines.collect::<String>().replace("version\">2<", "version\">1<")
}

/// The file without the operator's one expression.
fn without_last_expression(xml: &str) -> String {
    xml.split_inclusive('\n').filter(|line| !line.contains(">これ<")).collect()
}

#[test]
fn two_copies_of_a_folder_each_bring_their_own_edit() {
    for form in [str::to_owned, resaved, version_1] {
        let mut study = annotated();
        study.label("ben", &[label(0, 0..2, "4")]);
        study.export(Format::Eaf);
        let [aki, ben] = [FILE, "D0001.ben.eaf"].map(|name| form(&study.read(name)));
        assert_eq!(import(&study, &[&with_value(&aki, "1", "7"), &ben], &ImportOptions::default()).unwrap(), (1, 0));
        assert_eq!(import(&study, &[&aki, &with_value(&ben, "4", "5")], &ImportOptions::default()).unwrap(), (1, 0));
        assert_eq!(referents(&study, "aki"), ["7", "2", "3"]);
        assert_eq!(referents(&study, "ben"), ["5"]);
    }
}

#[test]
fn two_copies_of_one_file_are_merged() {
    for form in [resaved, version_1] {
        let [apart, at_one_path, together] = [annotated(), annotated(), annotated()];
        let xml = form(&apart.read(FILE));
        let (first, second) = (with_value(&xml, "1", "7"), without_last_expression(&xml));
        for (study, path) in [(&apart, "second.eaf"), (&at_one_path, "first.eaf")] {
            assert_eq!(import_as(study, "first.eaf", &first), [1, 0, 0]);
            assert_eq!(import_as(study, path, &second), [0, 1, 1]);
        }
        assert_eq!(import(&together, &[&first, &xml, &second], &ImportOptions::default()).unwrap(), (1, 1));
        for study in [apart, at_one_path, together] {
            assert_eq!(referents(&study, "aki"), ["7", "2"]);
        }
    }
}

#[test]
fn a_file_and_the_page_each_keep_their_edits() {
    let mut study = annotated();
    let xml = study.read(FILE);
    study.label("aki", &[label(0, 6..10, "4"), label(1, 0..2, "3")]);
    let before = sheets::one(&study.store, 1, "aki").unwrap();
    assert_eq!(import_as(&study, "a.eaf", &resaved(&xml)), [0, 0, 3]);
    assert_eq!(sheets::one(&study.store, 1, "aki").unwrap(), before);
    assert_eq!(import_as(&study, "a.eaf", &with_value(&xml, "3", "5")), [1, 0, 3]);
    assert_eq!(referents(&study, "aki"), ["4", "5"]);
}

#[test]
fn an_untouched_file_blocks_nothing() {
    let mut study = annotated();
    for _ in 0..2 {
        let dialogue = study.add_dialogue(&[said(900, "solver", "それ")]);
        study.try_label(dialogue, "aki", &[label(0, 0..2, "1")]).unwrap();
    }
    study.export(Format::Eaf);
    study.store.execute("DELETE FROM dialogues WHERE id = 2", []).unwrap();
    study.add_events(3, &[said(2000, "solver", "遅れて届いた")]);
    let [withdrawn, longer] = ["D0002.aki.eaf", "D0003.aki.eaf"].map(|name| study.read(name).replace('\n', "\r\n"));
    let edited = with_value(&study.read(FILE), "1", "7");
    assert_eq!(import(&study, &[&withdrawn, &longer, &edited], &ImportOptions::default()).unwrap(), (1, 0));
}

#[test]
fn the_same_file_can_be_corrected_again_and_again() {
    let study = annotated();
    let xml = with_value(&study.read(FILE), "1", "7");
    assert_eq!(import_as(&study, "a.eaf", &without_last_expression(&xml)), [1, 1, 0]);
    assert_eq!(import_as(&study, "a.eaf", &with_value(&xml, "7", "6")), [2, 0, 0]);
    assert_eq!(referents(&study, "aki"), ["6", "2", "3"]);
}

#[test]
fn edits_of_one_expression_in_two_copies_are_refused_until_one_is_chosen() {
    let study = annotated();
    let xml = study.read(FILE);
    import_as(&study, "first.eaf", &with_value(&xml, "1", "7"));
    assert_eq!(import_as(&study, "same.eaf", &with_value(&xml, "1", "7")), [0, 0, 0]);
    let second = with_value(&xml, "1", "6");
    let refusal = try_import_as(&study, "second.eaf", &second, &ImportOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("--overwrite"), "{refusal}");
    assert_eq!(referents(&study, "aki"), ["7", "2", "3"]);
    try_import_as(&study, "second.eaf", &second, &ImportOptions { overwrite: true, ..Default::default() }).unwrap();
    assert_eq!(referents(&study, "aki"), ["6", "2", "3"]);
}

#[test]
fn recorded_answers_that_were_left_alone_stay_unconfirmed() {
    let mention =
        |start: u32, id: &str| json!({ "type": "mention", "t": 900, "ids": [id], "text": "それ", "start": start });
    let study = Study::with(&[said(900, "solver", "それとそれ"), mention(0, "1"), mention(3, "2")]);
    study.export(Format::Eaf);
    assert_eq!(import_as(&study, "a.eaf", &with_value(&study.read("D0001.eaf"), "2", "5")), [1, 0, 0]);
    assert_eq!(study.labels("elan"), [label(0, 3..5, "5")]);
    let scene = study.scenes().remove(0);
    let flags: Vec<_> = events_of(&scene, "mention").iter().map(|it| json!([it["ids"], it["confirmed"]])).collect();
    assert_eq!(json!(flags), json!([[["1"], false], [["5"], true]]));
}
