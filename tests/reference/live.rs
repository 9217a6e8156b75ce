//! Scenes whose objects come, go and change.

use kosoado::ErrorCode;
use kosoado::reference::{Dialogue, Options, ReferenceModel};
use kosoado::scene::{Scene, SceneObject};
use serde_json::{Value, json};

use crate::scenes::*;

fn button(id: &str, x: f64, label: &str) -> Value {
    json!({ "id": id, "center": [x, 0], "size": [50, 50], "attributes": { "label": label } })
}

fn buttons() -> Value {
    json!([button("a", 0.0, "save"), button("b", 100.0, "print"), button("c", 200.0, "share")])
}

fn add(t: u32, object: Value) -> Value {
    json!({ "t": t, "type": "add", "object": object })
}

fn remove(t: u32, id: &str) -> Value {
    json!({ "t": t, "type": "remove", "id": id })
}

fn attributes(t: u32, id: &str, attributes: Value) -> Value {
    json!({ "t": t, "type": "attributes", "id": id, "attributes": attributes })
}

fn explained(dialogue: &Dialogue, text: &str) -> Value {
    json!(dialogue.resolve(text, &Options { explain: Some(true), ..Options::default() }).unwrap())
}

#[test]
fn an_added_object_can_be_named_and_pointed_at() {
    let events = json!([add(1, button("d", 300.0, "export")), pointer(2, 300.0, 0.0)]);
    assert_resolves(&dialogue(&buttons(), events), "export = d \n the rightmost one = d \n this = d \n save = a");
}

#[test]
fn the_others_keep_their_history() {
    let history = [mention(1, "bc"), operation(2, "c", "grab"), pointer(3, 100.0, 0.0)];
    let then = |event: Value| json!([&history[..], &[event]].concat());
    let [a, b, c] = [0, 1, 2].map(|index| buttons()[index].clone());
    let d = button("d", 300.0, "export");
    let changed_and_as_if_always_so = [
        (dialogue(&json!([d, a, b, c]), then(remove(3, "d"))), dialogue(&buttons(), json!(history))),
        (dialogue(&buttons(), then(add(3, d.clone()))), dialogue(&json!([a, b, c, d]), json!(history))),
    ];
    for (changed, always_so) in changed_and_as_if_always_so {
        for text in ["it", "them", "the left one", "the rest", "export"] {
            assert_eq!(explained(&changed, text), explained(&always_so, text), "{text}");
        }
    }
}

#[test]
fn a_removed_object_is_never_an_answer() {
    let events =
        json!([mention(1, "ab"), mention(2, "b"), operation(3, "b", "grab"), pointer(4, 100.0, 0.0), remove(5, "b")]);
    let dialogue = dialogue(&buttons(), events);
    for text in ["it", "them", "print", "the middle one", "everything", "the one I moved"] {
        assert!(!explained(&dialogue, text).to_string().contains("\"b\""), "{text}");
    }
}

#[test]
fn an_earlier_referent_does_not_become_the_latest() {
    let after = |last: Value| dialogue(&buttons(), json!([mention(1, "a"), mention(2, "b"), last]));
    assert!(explained(&after(remove(3, "c")), "it").to_string().contains("mention:latest"));
    assert!(!explained(&after(remove(3, "b")), "it").to_string().contains("mention:latest"));
}

#[test]
fn a_scene_can_be_emptied_and_filled_again() {
    let mut events = vec![mention(1, "ab"), remove(2, "a"), remove(2, "c"), remove(2, "b")];
    assert_resolves(&dialogue(&buttons(), json!(events)), "it = \n them =");
    events.extend([add(3, button("a", 0.0, "undo")), add(3, button("z", 90.0, "redo"))]);
    assert_resolves(&dialogue(&buttons(), json!(events)), "undo = a \n the right one = z");
}

#[test]
fn new_attributes_replace_the_old_and_keep_the_history() {
    let events = json!([mention(1, "a"), attributes(2, "a", json!({ "color": "red", "size": 9_000 }))]);
    let dialogue = dialogue(&buttons(), events);
    assert_resolves(&dialogue, "the red one = a \n the biggest one = a \n it = a");
    assert_eq!(resolve(&dialogue, "the zork").ids, resolve(&dialogue, "the save").ids);
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut dialogue = dialogue(&buttons(), json!([mention(1, "b"), remove(2, "c")]));
    let before = explained(&dialogue, "it");
    for (event, code, cause) in [
        (add(90_000, button("a", 500.0, "again")), ErrorCode::InvalidScene, "object: the id \"a\" is used twice"),
        (add(90_000, json!({ "id": "c" })), ErrorCode::InvalidScene, "object: needs an outline"),
        (remove(90_000, "c"), ErrorCode::UnknownId, "\"c\""),
        (attributes(90_000, "c", json!({})), ErrorCode::UnknownId, "\"c\""),
    ] {
        let error = dialogue.push(&serde_json::from_value(event).unwrap()).unwrap_err();
        assert!(error.code == code && error.message.contains(cause), "{error:?}");
        assert_eq!(explained(&dialogue, "it"), before);
    }
}

#[test]
fn new_outlines_cannot_take_a_scene_past_its_limit_of_vertices() {
    let outline = |count: u32| (0..count).map(|x| [x.into(), (x * x).into()]).collect::<Vec<[f64; 2]>>();
    let object =
        |id: usize, count| SceneObject { id: id.to_string(), outline: Some(outline(count)), ..Default::default() };
    // Four vertices short of the limit.
    let objects = (0..999).map(|id| object(id, 1000)).chain([object(999, 993), object(1000, 3)]).collect();
    let mut dialogue = Dialogue::new(&Scene { objects, ..Scene::default() }, Options::default()).unwrap();
    let mut reshape = |count| {
        let event = json!({ "t": 0, "type": "position", "id": "1000", "outline": outline(count) });
        dialogue.push(&serde_json::from_value(event).unwrap()).map_err(|error| error.code)
    };
    assert_eq!([reshape(7), reshape(8)], [Ok(()), Err(ErrorCode::LimitExceeded)]);
}

#[test]
fn a_trained_model_sees_each_change_to_the_objects() {
    let model = Some(ReferenceModel::from_bytes(include_bytes!("../fixtures/reference-v1.model")).unwrap());
    let options = Options { model, ..Options::default() };
    let mut scene: Scene = serde_json::from_value(json!({ "objects": buttons() })).unwrap();
    let mut live = Dialogue::new(&scene, options.clone()).unwrap();
    let answer = |dialogue: &Dialogue| json!(dialogue.resolve("la ruĝa maldekstre", &Options::default()).unwrap());
    let changes = [
        json!({ "t": 1, "type": "position", "id": "a", "center": [400, 90] }),
        attributes(2, "b", json!({ "color": "red" })),
        add(3, button("d", -100.0, "export")),
        remove(4, "c"),
    ];
    for change in changes {
        let before = answer(&live);
        scene.events.push(serde_json::from_value(change.clone()).unwrap());
        live.push(&scene.events[scene.events.len() - 1]).unwrap();
        assert_ne!(answer(&live), before, "{change}");
        assert_eq!(answer(&live), answer(&Dialogue::new(&scene, options.clone()).unwrap()), "{change}");
    }
}
