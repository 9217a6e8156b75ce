use std::fs;

use anyhow::Result;
use kosoado_study::corpus::{self, ExportOptions, Format, ImportOptions, Label, sheets};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::fixture::*;
use crate::mutate::{self, fuzz};

pub const FILE: &str = "D0001.aki.eaf";

pub fn annotated() -> Study {
    let mut study = Study::with(&[said(2000, "solver", "それとそれを右の三角へ"), said(5000, "operator", "これ？")]);
    let proposed = |label| Label { proposed: true, tags: vec!["dpr".into()], ..label };
    study.label("aki", &[proposed(label(0, 0..2, "1")), proposed(label(0, 3..5, "2")), label(1, 0..2, "3")]);
    study.export(Format::Eaf);
    study
}

/// Imports these texts as files, and returns how many expressions were changed and removed.
pub fn import(study: &Study, texts: &[&str], options: &ImportOptions) -> Result<(usize, usize)> {
    let files: Vec<_> = (0..texts.len()).map(|index| study.folder.path().join(format!("{index}.eaf"))).collect();
    files.iter().zip(texts).for_each(|(file, text)| fs::write(file, text).unwrap());
    let imported = corpus::import(study.folder.path(), &files, options)?;
    Ok((imported.iter().map(|it| it.changed).sum(), imported.iter().map(|it| it.removed).sum()))
}

pub fn with_value(xml: &str, from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|value| format!("<ANNOTATION_VALUE>{value}</"));
    assert!(xml.contains(&from), "{from}");
    xml.replacen(&from, &to, 1)
}

/// The file as ELAN saves it: without the comment that marks it as untouched.
pub fn resaved(xml: &str) -> String {
    xml[..xml.rfind("<!--").unwrap()].to_owned()
}

/// A chat that makes spans hard to find again: words that repeat, pasted text, messages in the same millisecond.
fn random_dialogue(random: &mut StdRng) -> (Vec<serde_json::Value>, Vec<Label>) {
    let words = ["それ", "それ", "そ", "it", "𠮷😀", "<&>\"", "a\nb", "\u{7}", "]]>", "a\rb", " ", "090-1234-5678です"];
    let (mut events, mut labels, mut t) = (Vec::new(), Vec::new(), 0);
    for utterance in 0..random.random_range(1..12) {
        let mut text = String::new();
        for _ in 0..random.random_range(1..8) {
            let (start, word) = (text.encode_utf16().count(), *words.choose(random).unwrap());
            text += word;
            let referent = ["1", "7", "12", "012", "0345"].choose(random).unwrap();
            let tags = ["dpr", "Siz", "見立て"][..random.random_range(0..4)].iter().map(|&tag| tag.into()).collect();
            let (proposed, confirmed) = (random.random_bool(0.5), random.random_bool(0.8));
            if word != " " && random.random_bool(0.6) {
                let span = label(utterance, start..text.encode_utf16().count(), referent);
                labels.push(Label { tags, proposed, confirmed, ..span });
            }
        }
        t += [0, 1, 3000].choose(random).unwrap();
        let typed: Vec<_> = text.encode_utf16().map(|_| t - [0, 0, 400, 9000].choose(random).unwrap()).collect();
        let speaker = ["solver", "operator"].choose(random);
        events.push(json!({ "type": "utterance", "t": t, "speaker": speaker, "text": text + "。", "typed": typed }));
    }
    (events, labels)
}

#[test]
fn export_and_import_change_no_annotation() {
    let (mut study, mut random) = (Study::new(), StdRng::seed_from_u64(1));
    let mut sheets = Vec::new();
    for _ in 0..200 {
        let (events, labels) = random_dialogue(&mut random);
        let dialogue = study.add_dialogue(&events);
        study.try_label(dialogue, "aki", &labels).unwrap();
        sheets.push((dialogue, sheets::one(&study.store, dialogue, "aki").unwrap().labels));
    }
    study.export(Format::Eaf);
    let entries = study.out("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries.filter(|file| file.extension().unwrap() == "eaf").collect();
    assert_eq!(files.len(), 200);
    for file in &files {
        fs::write(file, resaved(&fs::read_to_string(file).unwrap())).unwrap();
    }
    let imported = corpus::import(study.folder.path(), &files, &ImportOptions::default()).unwrap();
    assert!(imported.iter().all(|file| file.changed + file.removed == 0));
    // Under a new name, the files alone must give the labels back.
    let copy = ImportOptions { annotator: Some("copy".into()), ..ImportOptions::default() };
    corpus::import(study.folder.path(), &files, &copy).unwrap();
    let mut compared = 0;
    for (dialogue, mut labels) in sheets {
        assert_eq!(sheets::one(&study.store, dialogue, "aki").unwrap().labels, labels);
        labels.retain(|label| label.confirmed);
        labels.iter_mut().for_each(|label| label.proposed = false);
        assert_eq!(sheets::one(&study.store, dialogue, "copy").unwrap().labels, labels);
        compared += labels.len();
    }
    println!("{compared} labels came back");
}

#[test]
fn corrections_are_taken_whatever_the_order_of_tiers() {
    let study = annotated();
    let xml = with_value(&study.read(FILE), "2", "０１， ２");
    let xml = with_value(&xml, "これ", " これ？ ");
    let (head, rest) = xml.split_at(xml.find("<TIER ").unwrap());
    let (tiers, tail) = rest.split_at(rest.find("<LINGUISTIC_TYPE ").unwrap());
    let reversed: String = tiers.split_inclusive("</TIER>\n").collect::<Vec<_>>().into_iter().rev().collect();
    let saved = format!("\u{FEFF}{head}{reversed}{tail}").replace('\n', "\r\n");
    assert_eq!(import(&study, &[&saved], &ImportOptions::default()).unwrap(), (2, 1));

    let tagged = |label| Label { tags: vec!["dpr".into()], ..label };
    let untouched = Label { proposed: true, ..tagged(label(0, 0..2, "1")) };
    let replaced = Label { confirmed: false, ..label(1, 0..2, "3") };
    assert_eq!(study.labels("aki"), [untouched, tagged(label(0, 3..5, "012")), replaced, label(1, 0..3, "3")]);
    // The same file can be corrected further.
    assert_eq!(import(&study, &[&with_value(&saved, "1", "7")], &ImportOptions::default()).unwrap(), (1, 0));
}

#[test]
fn referents_are_read_as_the_page_and_the_tables_write_them() {
    for (written, referent) in [("1 + 2", "12"), ("２＋１", "12"), ("1 / 2", "012"), ("1|2|3", "0123")] {
        let study = annotated();
        import(&study, &[&with_value(&study.read(FILE), "3", written)], &ImportOptions::default()).unwrap();
        assert_eq!(study.labels("aki")[2], label(1, 0..2, referent), "{written}");
    }
}

#[test]
fn a_file_that_was_masked_otherwise_is_still_read() {
    let mut study = Study::with(&[said(9000, "solver", " a7f3k9qx、0 45 90度")]);
    study.label("aki", &[label(0, 1..9, "1"), label(0, 10..18, "2")]);
    study.export(Format::Eaf);
    let xml = with_value(&study.read(FILE).replace("0 45 90", "*******"), "1", "7");
    study.add_worker(10, "a7f3k9qx", "7YJTPX3W");
    assert_eq!(import(&study, &[&xml], &ImportOptions::default()).unwrap(), (1, 0));
    assert_eq!(study.labels("aki"), [label(0, 1..9, "7"), label(0, 10..18, "2")]);
}

#[test]
fn a_bad_file_names_its_cause_and_changes_nothing() {
    let study = annotated();
    let (before, xml) = (study.labels("aki"), study.read(FILE));
    let good = with_value(&xml, "1", "7").replace(">aki<", ">ben<");
    let bad = [
        (with_value(&xml, "2", "9"), "SV-REX at 00:00:01.200, \"それ\": \"それ\": there is no piece 9"),
        (with_value(&xml, "2", "big"), "write 1 for one piece"),
        (with_value(&xml, "2", ""), "write 1 for one piece"),
        (with_value(&xml, "これ", "あれ"), "in no utterance"),
        (with_value(&xml, "それ", "それとそれ"), "overlap"),
        (with_value(&xml, "これ？", "これ！"), "the chat cannot be edited"),
        (xml.replace("\"OP-REX\"", "\"Other\""), "the tier OP-REX is missing"),
        (xml.replace("\"Mouse\"", "\"SV-UT\""), "more than one tier SV-UT"),
        (xml.replace("dialogue\">1<", "dialogue\">5<"), "no dialogue 5"),
        (xml.replace("version\">2<", "version\">3<"), "upgrade"),
        (xml[..xml.find("<TIER TIER_ID=\"Action").unwrap()].to_owned(), "not a whole ELAN file"),
        ("<a>".repeat(200_000), "not a whole ELAN file"),
        (String::new(), "not a whole ELAN file"),
        (with_value(&xml, "2", "1+2|3"), "write 1 for one piece"),
        (with_value(&xml, "2", "1+"), "write 1 for one piece"),
        (xml.replace("labels\">[", "labels\">"), "kosoado:labels is damaged"),
        (with_value(&good, "7", "6"), "\"それ\" in message 1 was changed both in this file and elsewhere"),
    ];
    for (text, cause) in bad {
        let message = format!("{:#}", import(&study, &[&good, &text], &ImportOptions::default()).unwrap_err());
        assert!(message.contains(cause) && message.contains("1.eaf"), "{message}");
        assert_eq!((study.labels("aki"), study.labels("ben")), (before.clone(), Vec::new()));
    }
}

#[test]
fn fuzzed_files_are_refused_whole_or_give_labels_that_export() {
    let study = annotated();
    let (before, xml) = (study.labels("aki"), study.read(FILE));
    let options = ImportOptions { annotator: Some("fuzz".into()), ..ImportOptions::default() };
    let file = [study.folder.path().join("fuzzed.eaf")];
    let mut taken = 0;
    fuzz(1000, |random| {
        let earlier = study.labels("fuzz");
        fs::write(&file[0], mutate::text(&xml, random)).unwrap();
        match corpus::import(study.folder.path(), &file, &options) {
            Ok(_) => taken += 1,
            Err(_) => assert_eq!(study.labels("fuzz"), earlier),
        }
        if study.labels("fuzz") != earlier {
            study.export(Format::Csv);
        }
    });
    assert!(taken > 100, "only {taken} files got as far as their labels");
    assert_eq!(study.labels("aki"), before);
}

#[test]
fn neither_direction_overwrites_newer_work() {
    let mut study = annotated();
    let edited = with_value(&study.read(FILE), "1", "7");
    study.label("aki", &[label(0, 6..10, "4")]);
    assert!(format!("{:#}", import(&study, &[&edited], &ImportOptions::default()).unwrap_err()).contains("overwrite"));

    study.export(Format::Eaf);
    fs::write(study.out(FILE), &edited).unwrap();
    assert!(study.try_export(Format::Eaf, &ExportOptions::default()).unwrap_err().to_string().contains("edited"));
    assert_eq!(study.read(FILE), edited);
}

#[test]
fn reads_a_file_from_elsewhere() {
    let study = Study::with(&[said(9000, "solver", "右の三角を回して <&>")]);
    let flat = include_str!("flat.eaf");
    assert!(format!("{:#}", import(&study, &[flat], &ImportOptions::default()).unwrap_err()).contains("--dialogue"));
    import(&study, &[flat], &ImportOptions { dialogue: Some(1), ..ImportOptions::default() }).unwrap();
    assert_eq!(study.labels("elan"), [label(0, 0..4, "1")]);
}

#[test]
fn no_tier_has_an_overlap_or_an_instant() {
    let operation = |t: i64, action: &str| json!({ "type": "operation", "t": t, "ids": ["6"], "action": action });
    let hover = |t: i64, ids: &[&str]| json!({ "type": "hover", "t": t, "ids": ids });
    let study = Study::with(&[
        hover(5, &["6"]),
        operation(10, "rotate"),
        operation(10, "release"),
        operation(10, "move"),
        hover(30, &["2"]),
        operation(40, "release"),
    ]);
    study.export(Format::Eaf);
    let xml = study.read("D0001.eaf");
    let mut slots: Vec<(u32, u32)> = (xml.lines().filter(|line| line.starts_with("<TIME_SLOT ")))
        .map(|line| line.split('"').collect::<Vec<_>>())
        .map(|parts| (parts[1][2..].parse().unwrap(), parts[3].parse().unwrap()))
        .collect();
    slots.sort();
    // The rotation, the move, and the two hovers.
    assert_eq!(slots.into_iter().map(|(_, time)| time).collect::<Vec<_>>(), [10, 11, 11, 40, 5, 30, 30, 40]);
}
