use kosoado::reference::{Dialogue, Options};
use kosoado::scene::{Scene, SceneEvent};
use kosoado_study::corpus::sheets::{self, Save};
use kosoado_study::corpus::{self, Format, Line, TranscriptEdit};
use kosoado_study::record::Role;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::fixture::*;
use crate::mutate::fuzz;
use crate::speech::*;

/// The solver says 「それを参画の横に」 from 1 s to 9 s, and two annotators have labelled it.
pub fn labelled() -> (Study, Line) {
    let mut study = Study::spoken(&[]);
    let words = [("それ", 1.0, 1.4), ("を", 1.4, 1.6), ("参画", 7.0, 7.6), ("の", 7.6, 7.8), ("横に", 7.8, 9.0)];
    study.import("D0001.solver.json", whisper(&words));
    for annotator in ["aki", "ben"] {
        study.label(annotator, &[label(0, 0..2, "1"), label(0, 3..5, "2")]);
    }
    (study, solver(1000, 9000, "それを参画の横に"))
}

#[test]
fn an_expression_is_resolved_when_it_began_even_after_the_partner_has_spoken() {
    let hover = |t: i64, id: &str| json!({ "type": "hover", "t": t, "ids": [id], "by": "operator" });
    let mut study = Study::spoken(&[hover(500, "3"), hover(4000, "5"), hover(7300, "6")]);
    study.import(
        "D0001.solver.json",
        whisper(&[("これ", 1.0, 1.3), ("を", 1.3, 1.5), ("これ", 7.0, 7.3), ("に", 7.3, 8.0)]),
    );
    study.correct(&[], &[operator(2000, 2400, "はい"), operator(9000, 9500, "これ？")]).unwrap();
    study.label("aki", &[label(0, 0..2, "3"), label(0, 3..5, "5"), label(2, 0..2, "6")]);
    assert_eq!(study.mentions(), ["これ=3@1000", "これ=5@7000", "これ=6@9000"]);

    let exported = study.scenes().remove(0);
    let utterances: Vec<_> =
        events_of(&exported, "utterance").iter().map(|it| json!([it["t"], it["resumes"]])).collect();
    assert_eq!(json!(utterances), json!([[1000, null], [2000, null], [7000, 0], [9000, null]]));
    let Scene { objects, events, .. } = serde_json::from_value(exported).unwrap();
    let mut dialogue = Dialogue::new(&Scene { objects, ..Scene::default() }, Options::default()).unwrap();
    for event in &events {
        if let SceneEvent::Mention(mention) = event {
            let options = Options { now: Some(mention.t), start: mention.start, ..Options::default() };
            assert_eq!(dialogue.resolve("これ", &options).unwrap().ids, mention.ids, "at {}", mention.t);
        }
        dialogue.push(event).unwrap();
    }

    study.export(Format::Csv);
    assert_eq!(study.rows("expressions.csv")[0][3..6], ["1.000", "1.300", "これ"]);
    assert_eq!(study.rows("utterances.csv")[1][3..6], ["2.000", "2.400", "はい"]);
}

#[test]
fn labels_and_word_times_follow_a_correction_a_split_and_a_join() {
    let (mut study, heard) = labelled();
    let corrected = [solver(1000, 9000, "それを、三角の横に")];
    study.correct(&[heard], &corrected).unwrap();
    assert_eq!(study.mentions(), ["それ=1@1000", "三角=2@7000"]);

    let split = [operator(0, 500, "どれ？"), solver(1000, 2000, "それを"), solver(6500, 9000, "三角の横に")];
    study.correct(&corrected, &split).unwrap();
    assert_eq!(study.labels("ben"), [label(1, 0..2, "1"), label(2, 0..2, "2")]);
    assert_eq!((study.lines(), study.mentions()), (split.to_vec(), vec!["それ=1@1000".into(), "三角=2@7000".into()]));

    study.correct(&split, &corrected).unwrap();
    assert_eq!(study.mentions(), ["それ=1@1000", "三角=2@7000"]);
    study.correct(&corrected, &[operator(20_000, 20_900, "それを、三角の横に")]).unwrap();
    assert_eq!(study.mentions(), ["それ=1@20000", "三角=2@20400"]);
}

#[test]
fn a_label_is_dropped_only_on_request_and_another_annotators_only_by_the_researcher() {
    let (mut study, heard) = labelled();
    let mut edit =
        TranscriptEdit { remove: vec![heard], add: vec![solver(7000, 9000, "参画の横に")], drop_labels: false };
    let refusal = corpus::correct(&mut study.store, 1, &edit, None).unwrap_err().to_string();
    assert!(refusal.contains("aki's label \"それ\" at 00:00:01.000, ben's"), "{refusal}");
    edit.drop_labels = true;
    assert!(corpus::correct(&mut study.store, 1, &edit, Some("aki")).is_err());
    assert_eq!(study.mentions().len(), 2);

    let revision = corpus::correct(&mut study.store, 1, &edit, None).unwrap();
    assert_eq!(study.mentions(), ["参画=2@7000"]);
    assert_eq!(corpus::correct(&mut study.store, 1, &edit, None).unwrap(), revision, "sent again");
}

#[test]
fn a_page_goes_on_saving_after_someone_else_has_corrected_the_transcript() {
    let (mut study, heard) = labelled();
    study.correct(&[heard], &[operator(0, 500, "どれ？"), solver(1000, 9000, "えー、それを三角に")]).unwrap();
    let save = |revision, labels| Save { revision, utterances: 1, transcript: 1, labels };
    sheets::save(&mut study.store, 1, "ben", save(1, vec![label(0, 3..5, "7")])).unwrap();
    assert_eq!(study.labels("ben"), [label(1, 6..8, "7")]);
    let refusal = sheets::save(&mut study.store, 1, "ben", save(2, vec![label(0, 6..7, "7")])).unwrap_err();
    assert!(refusal.to_string().contains("the chat has changed"), "{refusal}");
}

#[test]
fn a_line_that_does_not_fit_is_refused() {
    let first = solver(1000, 2000, "それ");
    let mut study = Study::transcribed(std::slice::from_ref(&first));
    let cases = [
        (solver(1999, 3000, "あ"), "overlaps"),
        (solver(3000, 4000, " \n"), "is empty"),
        (solver(3000, 3000, "あ"), "end after its start"),
        (solver(i64::MIN, 500, "あ"), "start at 0"),
        (solver(3000, i64::MAX, "あ"), "long after the sound, which lasts 00:01:00.000"),
        (solver(3000, 4000, &"あ".repeat(4001)), "over the limit of 4000"),
    ];
    for (line, cause) in cases {
        let refusal = study.correct(&[], &[line]).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let stale = study.correct(&[solver(1000, 2000, "どれ")], &[solver(1000, 2000, "あれ")]).unwrap_err();
    assert!(stale.to_string().contains("changed elsewhere"), "{stale}");
    assert_eq!(study.lines(), [first]);

    let typed = Study::with(&[said(1000, "solver", "それ")]).correct(&[], &[solver(0, 500, "あ")]).unwrap_err();
    assert!(typed.to_string().contains("takes no transcript"), "{typed}");
}

#[test]
fn transcripts_are_masked_like_chat() {
    let mut study = Study::spoken(&[]);
    study.import(
        "D0001.solver.json",
        whisper(&[("090-", 1.0, 2.0), ("1234-5678", 2.0, 3.0), ("、w5f3ab9", 3.0, 4.0), ("のそれ", 4.0, 4.3)]),
    );
    study.add_worker(10, "w5f3ab9", "CODE1234");
    let masked = solver(1000, 4300, "*************、*******のそれ");
    assert_eq!(study.lines(), std::slice::from_ref(&masked));
    study.label("aki", &[label(0, 22..24, "1")]);
    study.correct(&[masked], &[solver(1000, 4300, "*************、a@b.jpのそれ")]).unwrap();
    assert_eq!(
        (study.lines()[0].text.as_str(), study.mentions()),
        ("*************、******のそれ", vec!["それ=1@4100".into()])
    );
}

#[test]
fn a_spoken_descriptions_answer_covers_its_whole_transcript() {
    let mut study = Study::spoken(&[
        json!({ "type": "mention", "t": 60_000, "ids": ["4"], "speaker": "solver", "start": 0, "tags": ["solo"] }),
        json!({ "type": "pick", "t": 60_001, "by": "p0000000c", "ids": ["4"], "ms": 900 }),
    ]);
    study.store.execute("UPDATE dialogues SET pair = NULL, operator = NULL", []).unwrap();
    study.export(Format::Csv);
    assert_eq!(study.rows("picks.csv")[0][3], "true");
    assert!(study.mentions().is_empty());

    study.import(
        "D0001.solver.srt",
        "1\n00:00:01,000 --> 00:00:02,000\n右の\n\n2\n00:00:03,000 --> 00:00:04,000\n参画\n",
    );
    assert_eq!(study.mentions(), ["右の参画=4@1000"]);
    study.correct(&study.lines(), &[solver(1000, 4000, "右の三角です")]).unwrap();
    assert_eq!(study.mentions(), ["右の三角です=4@1000"]);
    assert!(study.correct(&[], &[operator(0, 500, "はい")]).is_err());
    study.export(Format::Audio);
    assert_eq!(study.rows("audio.csv").len(), 1);
}

#[test]
fn no_edit_loses_a_label_without_saying_so() {
    let words = ["それ", "三角", "を", "𠮷😀", " it ", "the big", "、", "ソレ", "090-1234-5678", "\u{7}"];
    fuzz(12, |random| {
        let (mut study, _) = labelled();
        let mut lines = study.lines();
        for _ in 0..12 {
            let remove: Vec<_> = lines.iter().filter(|_| random.random_bool(0.6)).cloned().collect();
            let mut text: Vec<char> = remove.iter().flat_map(|line| line.text.chars()).collect();
            let at = random.random_range(0..=text.len());
            let end = (at + random.random_range(0..3)).min(text.len());
            text.splice(at..end, words.choose(random).unwrap().chars());
            let (first, second) = text.split_at(random.random_range(0..=2 * text.len()).min(text.len()));
            let speaker = if random.random_bool(0.9) { Role::Solver } else { Role::Operator };
            let mut start = remove.first().map_or(random.random_range(0..50_000), |line| line.start);
            let mut add = Vec::new();
            for part in [first, second].into_iter().filter(|part| !part.is_empty()) {
                let end = start + [1, 500, 4000].choose(random).unwrap();
                add.push(Line::new(speaker, start, end, &String::from_iter(part)));
                start = end;
            }
            if study.correct(&remove, &add).is_ok() {
                lines = study.lines();
            }
            assert_eq!(study.labels("aki").len(), 2);
        }
        let scene: Scene = serde_json::from_value(study.scenes().remove(0)).unwrap();
        Dialogue::new(&scene, Options::default()).unwrap();
        study.export(Format::Eaf);
        let imported = study.import("again.eaf", crate::elan::resaved(&study.read("D0001.aki.eaf")));
        assert_eq!((imported.changed, imported.removed, imported.transcript.added), (0, 0, 0));
    });
}
