//! `understand` with the text models: verbs that no lexicon declares.
#![cfg(not(target_arch = "wasm32"))]

use std::sync::LazyLock;

use kosoado::ErrorCode;
use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::{Dialogue, Scene};
use kosoado::syntax::Parser;
use kosoado::understand::{Actions, Argument, Clause, Options, understand_with_models};
use serde_json::{Value, json};

static MODELS: LazyLock<(Parser, AnaphoraModel)> = LazyLock::new(|| {
    let file = |name: &str| std::fs::read(format!("{}/models/{name}.bin", env!("CARGO_MANIFEST_DIR"))).unwrap();
    (Parser::from_bytes(&file("parser")).unwrap(), AnaphoraModel::from_bytes(&file("anaphora")).unwrap())
});

fn dialogue(scene: Value) -> Dialogue {
    Dialogue::new(&serde_json::from_value::<Scene>(scene).unwrap(), Default::default()).unwrap()
}

/// A row of things, 100 apart, whose ids are their types.
fn kitchen(events: &[Value]) -> Dialogue {
    let kinds = ["マグ", "皿", "スプーン", "食器棚", "ゴミ箱", "テーブル"];
    let object =
        |(at, kind)| json!({ "id": kind, "center": [100 * at, 0], "size": [60, 60], "attributes": { "type": kind } });
    dialogue(json!({ "objects": kinds.iter().enumerate().map(object).collect::<Vec<_>>(), "events": events }))
}

/// An utterance at `t`, and a mention for each of these words and ids.
fn said(t: u32, speaker: &str, text: &str, mentions: &[(&str, &str)]) -> Vec<Value> {
    let mention = |(words, id): &(&str, &str)| {
        let start = text[..text.find(words).unwrap()].chars().count();
        json!({ "t": t, "type": "mention", "text": words, "ids": [id], "start": start })
    };
    let utterance = json!({ "t": t, "type": "utterance", "speaker": speaker, "text": text });
    [utterance].into_iter().chain(mentions.iter().map(mention)).collect()
}

fn clauses_with(text: &str, dialogue: &Dialogue, lexicon: &str, options: Value) -> kosoado::Result<Vec<Clause>> {
    let options: Options = serde_json::from_value(options).unwrap();
    understand_with_models(text, &Actions::from_lexicon(lexicon)?, dialogue, &*MODELS, &options)
}

fn clauses(text: &str, dialogue: &Dialogue) -> Vec<Clause> {
    clauses_with(text, dialogue, "", json!({ "speaker": "helper" })).unwrap()
}

/// Of the last clause.
fn argument(text: &str, dialogue: &Dialogue, role: &str) -> Argument {
    let found = clauses(text, dialogue);
    found.last().and_then(|clause| clause.argument(role)).unwrap_or_else(|| panic!("no {role} in {found:?}")).clone()
}

#[test]
fn an_omitted_object_is_what_was_asked_for_and_not_what_was_mentioned_last() {
    let asked = said(0, "host", "マグを食器棚から持ってきて。", &[("マグ", "マグ"), ("食器棚", "食器棚")]);
    let dialogue = kitchen(&[asked, said(2000, "helper", "分かりました。", &[])].concat());
    let found = clauses("お持ちしました。", &dialogue);
    let [clause] = &found[..] else { panic!("{found:?}") };
    assert_eq!((&clause.action, &clause.unknown_words[..]), (&None, &[][..]));
    let object = clause.argument("object").unwrap();
    assert!(
        object.omitted && object.span.is_none() && object.ids == ["マグ"] && object.probability > 0.5,
        "{object:?}"
    );
    assert!(clause.argument("subject").is_some_and(|subject| subject.omitted && subject.ids.is_empty()));
}

#[test]
fn it_makes_no_difference_whether_the_utterance_has_been_pushed() {
    let asked = said(0, "host", "マグを持ってきて。", &[("マグ", "マグ")]);
    let pushed = [asked.clone(), said(0, "helper", "お持ちしました。", &[])].concat();
    assert_eq!(clauses("お持ちしました。", &kitchen(&pushed)), clauses("お持ちしました。", &kitchen(&asked)));
}

#[test]
fn spoken_arguments_are_resolved_with_their_modifiers_and_placed_in_the_utterance() {
    let dialogue = kitchen(&said(0, "host", "🍵おはよう。", &[]));
    let text = "🍵マグの右のものをテーブルに並べました。";
    let (object, target) = (argument(text, &dialogue, "object"), argument(text, &dialogue, "target"));
    assert_eq!((&object.ids[..], &target.ids[..]), (&["皿".to_owned()][..], &["テーブル".to_owned()][..]));
    let span = target.span.unwrap();
    assert_eq!((span.text.as_str(), span.start, span.end, target.omitted), ("テーブル", 10, 14, false));
}

#[test]
fn an_antecedent_can_be_in_the_same_utterance_or_be_a_list() {
    assert_eq!(argument("皿が汚れているから、洗っておいて。", &kitchen(&[]), "object").ids, ["皿"]);
    let listed = said(0, "host", "マグと皿を洗って。", &[("マグ", "マグ"), ("皿", "皿")]);
    assert_eq!(argument("はい、洗っておきます。", &kitchen(&listed), "object").ids, ["マグ", "皿"]);
}

#[test]
fn a_verb_suggests_a_place_that_nobody_named() {
    assert_eq!(argument("スプーンを捨てておきます。", &kitchen(&[]), "target").ids, ["ゴミ箱"]);
}

#[test]
fn a_hand_decides_where_the_words_do_not() {
    for id in ["皿", "スプーン"] {
        let holding = kitchen(&[json!({ "t": 0, "type": "operation", "action": "grab", "ids": [id] })]);
        assert_eq!(argument("洗っておきますね。", &holding, "object").ids, [id]);
    }
    let unsure = argument("洗っておきますね。", &kitchen(&[]), "object");
    assert!(unsure.ids.is_empty() || unsure.probability < 0.4, "{unsure:?}");
}

#[test]
fn a_pronoun_means_what_was_pointed_at_when_it_was_said() {
    let hover = |t: u32, id: &str| json!({ "t": t, "type": "hover", "ids": [id] });
    let dialogue = kitchen(&[hover(0, "皿"), hover(3000, "マグ")]);
    for (t, id) in [(1000, "皿"), (4000, "マグ")] {
        let words = json!({ "words": [{ "text": "これ", "t": t }, { "text": "磨いて", "t": 5000 }] });
        let found = clauses_with("これを磨いて。", &dialogue, "", words).unwrap();
        assert_eq!(found[0].argument("object").unwrap().ids, [id]);
    }
}

#[test]
fn replies_and_people_are_no_objects() {
    let dialogue = kitchen(&said(0, "host", "マグを持ってきて。", &[("マグ", "マグ")]));
    for text in ["はい、分かりました。", "ありがとう。", "私は散歩に行きます。"] {
        let found = clauses(text, &dialogue);
        assert!(found.iter().flat_map(|clause| &clause.arguments).all(|one| one.ids.is_empty()), "{found:?}");
    }
}

#[test]
fn declared_actions_keep_their_clauses() {
    let found =
        clauses_with("皿を洗いました。マグを消して。", &kitchen(&[]), "action delete object: 消す", json!({})).unwrap();
    let summary = |clause: &Clause| (clause.action.clone(), clause.argument("object").unwrap().ids.concat());
    let wanted = [(None, "皿".to_owned()), (Some("delete".to_owned()), "マグ".to_owned())];
    assert_eq!(found.iter().map(summary).collect::<Vec<_>>(), wanted);
}

#[test]
fn an_expression_alone_only_names_its_object() {
    let turned = kitchen(&[json!({ "t": 0, "type": "operation", "action": "rotate", "ids": ["皿"] })]);
    for text in ["さっき回したやつ", "左から2番目", "皿"] {
        let found = clauses(text, &turned);
        assert!(found.len() == 1 && found[0].argument("object").is_some_and(|one| one.ids == ["皿"]), "{found:?}");
    }
}

#[test]
fn an_empty_scene_and_a_mention_outside_its_utterance_are_harmless() {
    assert!(argument("洗っておきますね。", &dialogue(json!({ "objects": [] })), "object").ids.is_empty());
    let stray = json!({ "t": 0, "type": "mention", "text": "マグ", "ids": ["マグ"], "start": u32::MAX });
    let dialogue = kitchen(&[said(0, "host", "マグを持ってきて。", &[]), vec![stray]].concat());
    assert_eq!(argument("お持ちしました。", &dialogue, "object").ids, ["マグ"]);
}

#[test]
fn very_many_verbs_in_a_very_large_scene_are_refused() {
    let objects: Vec<Value> = (0..10_000).map(|at| json!({ "id": at.to_string(), "center": [at, 0] })).collect();
    let refused = clauses_with(&"洗いました。".repeat(21), &dialogue(json!({ "objects": objects })), "", json!({}));
    assert_eq!(refused.unwrap_err().code, ErrorCode::LimitExceeded);
}
