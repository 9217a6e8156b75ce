//! Words that are not in the lexicon: labels, coined names and a caller's scores. The cases are model-written.

use kosoado::ErrorCode;
use kosoado::reference::{Dialogue, Options, Scene};
use serde_json::{Value, json};

use crate::scenes::*;

fn control(id: &str, x: u32, attributes: Value) -> Value {
    json!({ "id": id, "center": [x, 0], "size": [90, 32], "attributes": attributes })
}

fn named(t: u32, text: &str, ids: &[&str]) -> Value {
    json!({ "t": t, "type": "mention", "text": text, "ids": ids })
}

#[test]
fn the_small_scenes_that_the_weights_were_fitted_on_keep_their_answers() {
    let mut misses = Vec::new();
    for line in include_str!("../fixtures/everyday/fit/small.jsonl").lines() {
        let scene: Scene = serde_json::from_str(line).unwrap();
        let dialogue = Dialogue::new(&scene, Options::default()).unwrap();
        for case in serde_json::from_str::<Value>(line).unwrap()["cases"].as_array().unwrap() {
            let found = resolve(&dialogue, case["text"].as_str().unwrap());
            if json!(found.ids) != case["ids"] {
                misses.push(format!("{}: {:?} at {:.2}", case["text"], found.ids, found.probability));
            }
        }
    }
    // A known miss: without "for" or "'s", a name is not looked for in the other objects of the row.
    assert!(matches!(&misses[..], [only] if only.starts_with("\"Kato delete button\"")), "{misses:#?}");
}

#[test]
fn a_noun_that_fits_nothing_is_evidence_for_nothing_and_no_proof() {
    let page = dialogue(&json!([control("c", 0, json!({ "type": "button", "label": "Close account" }))]), json!([]));
    for (dialogue, text, unknown) in
        [(&page, "the export button", "export"), (&dialogue(&shapes(1.0), json!([])), "バナナ", "バナナ")]
    {
        let found = resolve(dialogue, text);
        assert!(found.ids.is_empty() && found.probability < 0.99, "{found:?}");
        assert_eq!(found.unknown_words, [unknown]);
    }
}

#[test]
fn a_label_is_found_however_a_programmer_wrote_it() {
    let values = ["coffee_mug", "ballPointPen", "Remote-Control", "本棚", "森 健太"];
    let objects: Vec<_> =
        (0..).zip(values).map(|(n, value)| control(&n.to_string(), 100 * n, json!({ "name": value }))).collect();
    let cases = "
        the coffee mug = 0
        the mugs = 0
        the pen = 1
        ballpoint = 1
        the remote = 2
        the remtoe control = 2
        棚 = 3
        森さん = 4
        森健太 = 4
    ";
    assert_resolves(&dialogue(&json!(objects), json!([])), cases);
}

#[test]
fn a_control_is_next_to_the_text_of_its_row() {
    let change = |id, y, row| {
        let attributes = json!({ "type": "button", "label": "Change", "within": row });
        json!({ "id": id, "center": [400, y], "size": [90, 32], "attributes": attributes })
    };
    let page = dialogue(&json!([change("p", 0, "Password; Account"), change("n", 40, "Phone; Account")]), json!([]));
    assert_resolves(&page, "the button next to Password = p \n the Change button for Phone = n");
}

#[test]
fn a_slip_in_a_word_of_the_lexicon_is_read_as_that_word() {
    let dialogue = dialogue(&shapes(1.0), json!([]));
    for (slip, meant) in [("the red sqaure", "the red square"), ("the leftmost trangle", "the leftmost triangle")] {
        assert_eq!(resolve(&dialogue, slip), resolve(&dialogue, meant));
    }
}

#[test]
fn a_name_that_someone_coined_means_that_piece_from_then_on() {
    let events = json!([
        named(0, "うさぎの耳", &["3"]),
        named(1000, "the chimney", &["6"]),
        named(2000, "胴体", &["1", "2"]),
        named(3000, "屋根の右の三角", &["5"]),
        named(4000, "それ", &["7"]),
    ]);
    let dialogue = dialogue(&figure_1(), events);
    assert_resolves(&dialogue, "うさぎの耳 = 3 \n 耳 = 3 \n うさぎ = 3 \n that chimney = 6 \n 胴体 = 12");
    for (text, piece) in [("屋根", "5"), ("うさぎの足", "3")] {
        assert_ne!(resolve(&dialogue, text).ids, [piece], "{text}");
    }
}

#[test]
fn a_kind_stays_a_kind_after_one_of_them_was_called_so() {
    let mugs = json!(["a", "b", "c"].map(|id| {
        control(
            id,
            100 * u32::from(id.as_bytes()[0]),
            json!({ "type": if id == "c" { "plate" } else { "coffee mug" } }),
        )
    }));
    assert_resolves(&dialogue(&mugs, json!([named(0, "the mug", &["a"])])), "the mug = a \n the other mug = b");
}

#[test]
fn a_callers_scores_are_one_more_word() {
    let boxes = json!([0, 1, 2].map(|n| json!({ "id": n.to_string(), "center": [100 * n, 0], "size": [80, 80] })));
    let dialogue = dialogue(&boxes, json!([]));
    let with =
        |text, scores: Value| dialogue.resolve(text, &serde_json::from_value(json!({ "scores": scores })).unwrap());
    let scores = json!({ "Zebra": { "0": 0.6, "1": 0.2 } });

    // In the expression or not, the word multiplies the two objects' chances by 0.6 and by 0.2.
    for text in ["the zebra", "the one"] {
        let found = with(text, scores.clone()).unwrap();
        assert_eq!((found.ids, found.unknown_words), (vec!["0".into()], vec![]));
        assert!((found.candidates[0].probability / found.candidates[1].probability - 3.0).abs() < 1e-6);
    }
    assert_eq!(with("the one right of the zebra", scores).unwrap().ids, ["1"]);

    for (scores, code, cause) in [
        (json!({ "zebra": { "0": 31.5 } }), ErrorCode::InvalidArgument, "31.5 is not from 0 to 1"),
        (json!({ "zebra": { "9": 1 } }), ErrorCode::UnknownId, "options.scores[\"zebra\"]"),
    ] {
        let error = with("the zebra", scores).unwrap_err();
        assert!(error.code == code && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_noun_about_something_else_is_no_expression() {
    let page = dialogue(&json!([control("s", 0, json!({ "type": "button", "label": "保存" }))]), json!([]));
    let found = page.find_expressions("天気が悪いね。保存ボタンを押して。印刷ボタンも", &Options::default()).unwrap();
    let found: Vec<_> = found.iter().map(|found| (found.text.as_str(), found.resolution.ids.concat())).collect();
    assert_eq!(found, [("保存ボタン", "s".into()), ("印刷ボタン", String::new())]);
}
