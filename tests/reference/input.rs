//! Any input gets an answer or an error, and a refusal changes nothing.

use kosoado::ErrorCode;
use kosoado::reference::{Dialogue, Options, ReferenceModel, Scene};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::scenes::*;

#[test]
fn a_refused_event_changes_nothing() {
    let mut dialogue = dialogue(&figure_1(), json!([mention(1_000, "6")]));
    let before = resolve(&dialogue, "それ");
    let refusals = [
        (mention(2_000, "1z"), ErrorCode::UnknownId, "\"z\""),
        (mention(999, "1"), ErrorCode::InvalidScene, "before the previous"),
        (pointer(90_000, 1e300, 0.0), ErrorCode::InvalidScene, "x, y"),
        (
            json!({ "t": 2_000, "type": "position", "id": "6", "outline": [[0, 0]] }),
            ErrorCode::InvalidScene,
            "3 vertices",
        ),
    ];
    for (event, code, cause) in refusals {
        let error = dialogue.push(&serde_json::from_value(event).unwrap()).unwrap_err();
        assert!(error.code == code && error.message.contains(cause), "{error:?}");
        assert_eq!(resolve(&dialogue, "それ"), before);
    }
}

#[test]
fn a_malformed_scene_is_refused_by_name() {
    let point = json!({ "id": "a", "center": [0, 0] });
    for (scene, cause) in [
        (json!({ "objects": [point, point] }), "objects[1]: the id \"a\" is used twice"),
        (json!({ "objects": [{ "id": "a" }] }), "objects[0]: needs an outline or a center"),
        (json!({ "objects": [], "version": 2 }), "version: 2"),
    ] {
        let scene: Scene = serde_json::from_value(scene).unwrap();
        assert!(Dialogue::new(&scene, Options::default()).unwrap_err().message.contains(cause), "{cause}");
    }
}

#[test]
fn deep_nesting_and_endless_lexicons_are_refused() {
    let dialogue = dialogue(&figure_1(), json!([]));
    for text in [
        "三角の右の".repeat(300),
        "the one left of ".repeat(100),
        format!("{}{}", "(三角 (右 ".repeat(99), "))".repeat(99)),
    ] {
        assert_eq!(dialogue.resolve(&text, &Options::default()).unwrap_err().code, ErrorCode::LimitExceeded);
    }
    for lexicon in ["$a = x$a\nTRI: $a".to_owned(), format!("TRI: {}", "(a|b|c)".repeat(40))] {
        assert_eq!(ReferenceModel::default().with_lexicon(&lexicon).unwrap_err().code, ErrorCode::LimitExceeded);
    }
}

#[test]
fn any_run_of_words_in_any_scene_gives_a_distribution() {
    let words: Vec<&str> = "三角|正方形|大きい|赤|右|上|の|の|と|か|も|じゃない|じゃなくて|以外|から|0|2|番目|つ|段目|一番|向き|より|間|隣|近い|同じ大きさ|その|これ|あれ|残り|全部|両方|もう1つ|図形|回した|最初|最後|のうち|、|。|を|に|(|)|ｶﾞ|😀|#f00|rgb(|99999999999999999999| the | left of | not | and | or | between | second | from | than | of | no | that | ones | put | pointing | row "
        .split('|')
        .collect();
    let line = json!({ "id": "a", "outline": [[0, 0], [1, 1], [2, 2]] });
    let history = json!([operation(0, "1", "rotate"), mention(1, "12"), mention(2, ""), pointer(3, 400.0, 250.0)]);
    let dialogues = [
        dialogue(&figure_1(), history),
        dialogue(&json!([]), json!([])),
        dialogue(&json!([line, { "id": "b", "center": [1, 1] }]), json!([])),
    ];
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..20_000 {
        let text: String = (0..random.random_range(0..10)).map(|_| *words.choose(&mut random).unwrap()).collect();
        let dialogue = dialogues.choose(&mut random).unwrap();
        let options =
            Options { paper: Some(random.random_bool(0.2)), explain: Some(random.random()), ..Options::default() };
        if let Ok(found) = dialogue.resolve(&text, &options) {
            let total: f64 = found.candidates.iter().map(|candidate| candidate.probability).sum();
            assert!(found.probability > 0.0 && total < 1.0 + 1e-9, "{text}: {found:?}");
        }
        for found in dialogue.find_expressions(&text, &options).unwrap_or_default() {
            let units: Vec<u16> = text.encode_utf16().collect();
            assert_eq!(String::from_utf16(&units[found.start..found.end]).unwrap(), found.text);
        }
    }
}
