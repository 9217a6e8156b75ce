use kosoado::reference::{Dialogue, Options};
use kosoado::scene::Scene;
use kosoado_study::corpus::{ExportOptions, Format, Label};
use serde_json::json;

use crate::fixture::*;

const AWKWARD: [&str; 3] = ["𠮷😀,\"右\"", "一行目\n二行目", "=1+1"];

#[test]
fn awkward_text_survives_and_stays_text() {
    let study = Study::with(&[0, 1, 2].map(|index| said(5000 * (index as i64 + 1), "solver", AWKWARD[index])));
    let scene = &study.scenes()[0];
    assert_eq!(
        events_of(scene, "utterance").iter().map(|it| it["text"].as_str().unwrap()).collect::<Vec<_>>(),
        AWKWARD
    );

    study.export(Format::Csv);
    assert!(study.read("utterances.csv").starts_with("\u{FEFF}dialogue,speaker,role,start,end,text,utterance\r\n"));
    let texts: Vec<_> = study.rows("utterances.csv").into_iter().map(|row| row[5].clone()).collect();
    assert_eq!(texts, [AWKWARD[0], AWKWARD[1], "'=1+1"]);

    study.export(Format::Eaf);
    for value in ["𠮷😀,&quot;右&quot;", "一行目\n二行目", "=1+1"] {
        assert!(study.read("D0001.eaf").contains(&format!("<ANNOTATION_VALUE>{value}</")), "{value}");
    }
}

#[test]
fn expressions_have_the_papers_columns_and_counts() {
    let mut study = Study::with(&[
        said(2000, "solver", "大きい三角を取って"),
        said(5000, "operator", "それと両方"),
        said(9000, "solver", "正方形の右の三角"),
    ]);
    let pronoun = Label { tags: vec!["dpr".into()], proposed: true, ..label(1, 0..2, "1") };
    study.label("aki", &[label(0, 0..5, "012"), pronoun, label(1, 3..5, "12"), label(2, 0..8, "3")]);
    study.export(Format::Csv);
    let rows: Vec<_> = study.rows("expressions.csv").iter().map(|row| row.join("|")).collect();
    assert_eq!(
        rows[..3],
        [
            "D0001|p0000000a|SV|1.100|1.600|大きい三角|'012|(大きい 三角)|either||0|0|false|aki|1|2",
            "D0001|p0000000b|OP|4.500|4.700|それ|1|(それ)|single|dpr|1|0|true|aki|1",
            "D0001|p0000000b|OP|4.800|5.000|両方|12|(両方)|set||1|3|false|aki|1+2",
        ]
    );
    // Utterances, cursor samples, simple, or, and, pronouns, complex, proposed, disputed.
    assert_eq!(study.rows("summary.csv")[1].join(" "), "total 3 0 3 1 1 1 1 1 0");
}

#[test]
fn a_mention_is_placed_when_it_was_typed() {
    let hover = |t: i64, id: &str| json!({ "type": "hover", "t": t, "ids": [id] });
    let mut study = Study::with(&[hover(100, "3"), hover(1500, "6"), said(2000, "solver", "じゃあそれを回してね")]);
    study.label("aki", &[label(0, 3..5, "3")]);
    let scene: Scene = serde_json::from_value(study.scenes().remove(0)).unwrap();
    let order: Vec<_> = scene.events.iter().map(|event| (json!(event)["type"].clone(), event.time())).collect();
    let expected = [("hover", 100.0), ("utterance", 1000.0), ("mention", 1300.0), ("hover", 1500.0)];
    assert_eq!(order, expected.map(|(kind, t)| (json!(kind), t)));
    Dialogue::new(&scene, Options::default()).unwrap();
}

#[test]
fn a_mention_follows_its_own_utterance_when_both_type_at_once() {
    let mut study = Study::with(&[said(1800, "operator", "これ？"), said(2000, "solver", "それを右に回してね")]);
    study.label("aki", &[label(0, 0..2, "1"), label(1, 0..2, "2")]);
    let scene = study.scenes().remove(0);
    let texts: Vec<_> = scene["events"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(texts, ["これ？", "これ", "それを右に回してね", "それ"]);
    Dialogue::new(&serde_json::from_value(scene).unwrap(), Options::default()).unwrap();
}

#[test]
fn no_export_holds_a_contact_or_the_time_of_day() {
    let mut study = Study::with(&[said(9000, "solver", "taro@example.com か０９０－１２３４－５６７８へ。それ")]);
    study.label("aki", &[label(0, 0..16, "1"), label(0, 33..35, "2")]);
    let survey = json!({ "age": "31", "comments": "=hanako@example.org" }).to_string();
    let insert = "INSERT INTO participants VALUES (?, 1800000000000, 0, 'finished', 0, 0, ?, '{}')";
    study.store.execute(insert, (10, &survey)).unwrap();
    study.store.execute(insert, (99, &survey)).unwrap();
    for format in [Format::Jsonl, Format::Csv, Format::Eaf] {
        study.export(format);
    }
    let files: Vec<_> = study.out("").read_dir().unwrap().flatten().filter(|it| it.path().is_file()).collect();
    assert_eq!(files.len(), 9);
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(!["example", "１２３４", "18000000"].iter().any(|secret| text.contains(secret)), "{file:?}");
    }
    assert_eq!(study.rows("expressions.csv")[1][5], "それ");
    assert_eq!(study.rows("participants.csv"), [["p0000000a", "finished", "false", "31", "'=******************"]]);
}

#[test]
fn no_export_holds_a_participants_own_id() {
    let study = Study::with(&[said(9000, "solver", "ＩＤはＡ７ｆ３ｋ９ｑｘ。hanako? the triangle")]);
    let survey = json!({ "comments": "code 7yjtpx3w" }).to_string();
    study.store.execute("INSERT INTO participants VALUES (10, 0, 0, 'finished', 0, 0, ?, '{}')", [survey]).unwrap();
    study.export(Format::Csv);
    assert!(!study.folder.path().join("workers.sqlite").exists(), "recordings that came without it");

    study.add_worker(10, "a7f3k9qx", "7YJTPX3W");
    study.add_worker(11, "hanako", "FMPFP74N");
    study.add_worker(99, "triangle", "AAAAAAAA");
    for (format, file) in [(Format::Jsonl, "scenes.jsonl"), (Format::Eaf, "D0001.eaf"), (Format::Csv, "utterances.csv")]
    {
        study.export(format);
        assert!(study.read(file).contains("ＩＤは********。******? the triangle"), "{file}");
    }
    assert_eq!(study.rows("participants.csv")[0][3], "code ********");
}

#[test]
fn solo_items_are_gold_without_annotation() {
    let pick = |t: i64, ids: &[&str]| json!({ "type": "pick", "t": t, "by": "p00000014", "ids": ids, "ms": 2500 });
    let text = " 大きい三角2つ\n";
    let study = Study::with(&[
        said(3000, "solver", text),
        json!({ "type": "mention", "t": 3000, "ids": ["1", "2"], "text": text, "start": 0, "tags": ["solo"] }),
        pick(3001, &["2", "1"]),
        pick(3002, &["1"]),
    ]);
    study.store.execute("UPDATE dialogues SET pair = NULL, operator = NULL, outcome = 'described'", []).unwrap();
    let scene = &study.scenes()[0];
    let mention = events_of(scene, "mention")[0];
    assert_eq!(json!([scene["group"], mention["text"], mention["start"]]), json!(["p0000000a", "大きい三角2つ", 1]));
    assert_eq!(scene["notes"].as_array().unwrap().len(), 2);
    study.export(Format::Csv);
    let picks: Vec<_> = study.rows("picks.csv").iter().map(|row| row.join(" ")).collect();
    assert_eq!(picks, ["D0001 p00000014 12 true 2.500", "D0001 p00000014 1 false 2.500"]);
}

#[test]
fn rehearsals_stay_out_of_a_real_corpus() {
    let study = Study::with(&[]);
    study.store.execute("UPDATE dialogues SET synthetic = 1", []).unwrap();
    assert_eq!(study.scenes()[0]["synthetic"], true);
    study.add_dialogue(&[]);
    assert_eq!(study.scenes().iter().map(|scene| &scene["id"]).collect::<Vec<_>>(), ["D0002"]);
    assert!(study.export(Format::Jsonl).contains("1  rehearsal dialogues left out"));
    study.try_export(Format::Jsonl, &ExportOptions { synthetic: true, ..ExportOptions::default() }).unwrap();
    assert_eq!(study.read("scenes.jsonl").lines().count(), 2);
}

#[test]
fn a_withdrawn_dialogue_leaves_the_next_export() {
    let mut study =
        Study::with(&[said(900, "solver", "それ"), json!({ "type": "pointer", "t": 950, "x": 1.5, "y": -2 })]);
    study.label("aki", &[label(0, 0..2, "1")]);
    let files = ["events/D0001.csv", "D0001.aki.eaf"].map(|name| study.out(name));
    for exists in [true, false] {
        study.export(Format::Csv);
        study.export(Format::Eaf);
        assert_eq!(files.each_ref().map(|file| file.exists()), [exists; 2]);
        if exists {
            assert_eq!(study.rows("events/D0001.csv"), [["0.950", "pointer", "", "1.5", "-2.0", "", ""]]);
        }
        study.store.execute_batch("DELETE FROM events; DELETE FROM dialogues").unwrap();
    }
    assert_eq!(study.labels("aki"), []);
}
