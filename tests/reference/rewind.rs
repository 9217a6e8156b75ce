//! A dialogue asked about an earlier moment answers as a scene that ends there.

use kosoado::ErrorCode;
use kosoado::reference::limits::MAX_REWIND_BYTES;
use kosoado::reference::{Dialogue, Options};
use kosoado::scene::{Scene, SceneEvent};
use rand::prelude::*;
use serde_json::{Value, json};

use crate::scenes::*;

const TEXTS: [&str; 6] = ["それ", "これ", "the red one", "さっき動かしたやつ", "the rest", "右の2つ"];

fn at(now: f64) -> Options {
    Options { now: Some(now), explain: Some(true), ..Options::default() }
}

/// Any kind of event. Some are refused, since they name an object that is not there or add one that is.
fn random_event(random: &mut StdRng, t: f64) -> SceneEvent {
    let [id, other] = [(); 2].map(|()| random.random_range(1..10).to_string());
    let [x, y] = [(); 2].map(|()| random.random_range(0..700));
    let attributes = json!({ "color": *["red", "blue"].choose(random).unwrap() });
    let action = *["grab", "move", "release"].choose(random).unwrap();
    let text = *TEXTS.choose(random).unwrap();
    let mut event: Value = match random.random_range(0..14) {
        0 => json!({ "type": "hover", "ids": [id], "by": "other" }),
        1 => json!({ "type": "operation", "ids": [id], "action": action }),
        2 => json!({ "type": "position", "id": id, "center": [x, y] }),
        3 | 4 => json!({ "type": "add", "object": { "id": id, "center": [x, y], "size": [150, 150] } }),
        5 => json!({ "type": "remove", "id": id }),
        6 => json!({ "type": "attributes", "id": id, "attributes": attributes }),
        7 => json!({ "type": "utterance", "text": text }),
        8 => json!({ "type": "mention", "ids": [id], "text": text }),
        9 => json!({ "type": "mention", "ids": [id, other] }),
        _ => json!({ "type": "pointer", "x": x, "y": y }),
    };
    event["t"] = t.into();
    serde_json::from_value(event).unwrap()
}

#[test]
fn any_moment_of_the_last_minute_gives_the_scenes_answer() {
    for seed in 0..12 {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut scene: Scene = serde_json::from_value(json!({ "objects": figure_1() })).unwrap();
        let mut dialogue = Dialogue::new(&scene, Options::default()).unwrap();
        let (mut t, pace) = (0.0, [20.0, 300.0, 2_000.0][seed as usize % 3]);
        while scene.events.len() < 300 {
            t += pace * [0.0, 1.0, 1.0, 2.0, 9.0].choose(random).unwrap();
            let event = random_event(random, t);
            if dialogue.push(&event).is_err() {
                continue;
            }
            scene.events.push(event);
            if random.random_bool(0.1) {
                let now = t - (pace * f64::from(random.random_range(0..200))).min(60_000.0);
                let (cut, none) = (Dialogue::without_rewind(&scene, at(now)).unwrap(), Options::default());
                let text = TEXTS.choose(random).unwrap();
                assert_eq!(dialogue.resolve(text, &at(now)), cut.resolve(text, &none), "seed {seed} at {now}");
                assert_eq!(dialogue.find_expressions(text, &at(now)), cut.find_expressions(text, &none));
                assert_eq!(dialogue.describe(&["1".into()], &at(now)), cut.describe(&["1".into()], &none));
            }
        }
    }
}

#[test]
fn an_earlier_moment_is_refused_by_name() {
    let dialogue = dialogue(&figure_1(), json!([mention(1_000, "6"), mention(70_000, "3")]));
    assert_eq!(dialogue.resolve("それ", &at(10_000.0)).unwrap().ids, ["6"]);
    let error = dialogue.resolve("それ", &at(9_999.0)).unwrap_err();
    assert_eq!(error.code, ErrorCode::LimitExceeded);
    assert!(error.message.starts_with("options.now: 9999") && error.message.ends_with("back to 10000"), "{error}");
    assert_eq!(resolve(&dialogue, "それ").ids, ["3"]);
}

#[test]
fn a_flood_of_events_shortens_the_minute() {
    let mut dialogue = dialogue(&figure_1(), json!([]));
    for t in 0..25 {
        let speaker = Some("s".repeat(MAX_REWIND_BYTES / 10));
        dialogue.push(&SceneEvent::Utterance { t: t.into(), text: String::new(), speaker }).unwrap();
    }
    assert!(dialogue.resolve("それ", &at(14.0)).is_ok());
    assert_eq!(dialogue.resolve("それ", &at(4.0)).unwrap_err().code, ErrorCode::LimitExceeded);
}
