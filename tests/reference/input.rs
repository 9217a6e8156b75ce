//! Any input gets an answer or an error, and a refusal changes nothing.

use kosoado::ErrorCode;
use kosoado::reference::{Dialogue, Options, ReferenceModel};
use kosoado::scene::Scene;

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
fn an_accent_apart_from_its_letter_divides_no_word() {
    let found = dialogue(&figure_1(), json!([])).resolve("the cre\u{300}me square", &Options::default()).unwrap();
    assert_eq!(found.unknown_words, ["cre\u{300}me"]);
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
