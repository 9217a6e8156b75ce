//! Input that is nearly right is taken where it is clear, and otherwise refused by name.

use kosoado::reference::{Dialogue, Options, ReferenceModel};
use kosoado::scene::{Scene, SceneObject};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    serde_json::from_str(&value.to_string()).map_err(|error| error.to_string())
}

fn assert_refused<T: DeserializeOwned + std::fmt::Debug>(value: &Value, name: &str, field: &str) {
    let message = read::<T>(value).unwrap_err();
    assert!(message.starts_with(&format!("unknown field `{name}`; did you mean `{field}`?")), "{message}");
}

#[test]
fn what_is_clear_on_an_object_is_taken() {
    let loose = json!({
        "id": "a", "center": [0, 0], "width": 4, "height": 2, "colour": "red", "label": "save", "type": "loses",
        "attributes": { "type": "button" }
    });
    let exact = json!({
        "id": "a", "center": [0, 0], "size": [4, 2], "attributes": { "color": "red", "label": "save", "type": "button" }
    });
    assert_eq!(read::<SceneObject>(&loose).unwrap(), read(&exact).unwrap());
    assert!(read::<SceneObject>(&json!({ "id": "a", "center": [0, 0], "width": 4 })).unwrap_err().contains("`height`"));
}

#[test]
fn a_near_miss_is_refused_by_name() {
    for (name, field) in [("event", "events"), ("Events", "events"), ("evnets", "events"), ("Now", "now")] {
        assert_refused::<Scene>(&json!({ "objects": [], name: [] }), name, field);
    }
    for (name, field) in [("atributes", "attributes"), ("attrs", "attributes"), ("sizes", "size"), ("radius", "size")] {
        let object = json!({ "id": "a", "center": [0, 0], name: 1 });
        assert_refused::<Scene>(&json!({ "objects": [object] }), name, field);
        assert_refused::<Scene>(
            &json!({ "objects": [], "events": [{ "t": 0, "type": "add", "object": object }] }),
            name,
            field,
        );
    }
    let mention = json!({ "t": 0, "type": "mention", "ids": [], "eihter": true });
    assert_refused::<Scene>(&json!({ "objects": [], "events": [mention] }), "eihter", "either");
    for (name, field) in [("pronoun_rule", "pronounRule"), ("lang", "language"), ("speeker", "speaker")] {
        assert_refused::<Options>(&json!({ name: true }), name, field);
    }
}

#[test]
fn every_option_is_guarded() {
    for field in json!(Options::default()).as_object().unwrap().keys() {
        assert_refused::<Options>(&json!({ field.to_uppercase(): true }), &field.to_uppercase(), field);
    }
}

#[test]
fn other_unknown_fields_are_ignored() {
    let annotated = json!({
        "objects": [{ "id": "a", "center": [0, 0], "side": "white", "_size": 1, "note": {} }],
        "events": [{ "t": 0, "type": "mention", "ids": ["a"], "typed": [0], "next": 1, "speaker": "x", "speakers": 2 }],
        "event": "a workshop", "notes": [], "row": 1, "": 1, "名前": 1
    });
    let plain = json!({
        "objects": [{ "id": "a", "center": [0, 0] }],
        "events": [{ "t": 0, "type": "mention", "ids": ["a"], "speaker": "x" }]
    });
    assert_eq!(read::<Scene>(&annotated).unwrap(), read(&plain).unwrap());
    assert!(read::<Options>(&json!({ "signal": null, "timeout": 1 })).is_ok());
}

#[test]
fn a_comment_after_a_lexicon_line_eats_no_word() {
    let lexicon = "
        version 1 # of the format
        $zork = zork|gork  # two spellings: both are heard
        [kind=a]: $zork, blip # the first, wug
        [kind=a]: おにぎり\u{3000}＃三角の
        [kind=a]: blop #wug
        [kind=b]: C#, #dax, fep #2, tov #7cc8ee
        \"x # y\": kiki # quoted
        [color~#7cc8ee]: bouba # sky";
    let model = ReferenceModel::default().with_lexicon(lexicon).unwrap();
    let scene = json!({ "objects": [
        { "id": "a", "center": [0, 0], "attributes": { "kind": "a", "color": "#7cc8ee" } },
        { "id": "b", "center": [9, 0], "attributes": { "kind": "b", "color": "red", "note": "x # y" } }
    ] });
    let dialogue = Dialogue::new(&read(&scene).unwrap(), Options { model: Some(model), ..Options::default() }).unwrap();
    let resolve = |text| dialogue.resolve(text, &Options::default()).unwrap();
    let of_a = ["gork", "blip", "おにぎり", "blop", "bouba"].map(|word| (word, "a"));
    let of_b = ["C#", "#dax", "fep #2", "tov #7cc8ee", "kiki"].map(|word| (word, "b"));
    for (word, id) in of_a.into_iter().chain(of_b) {
        let found = resolve(word);
        assert!(found.ids == [id] && found.unknown_words.is_empty(), "{word}: {found:?}");
    }
    for word in ["wug", "fep", "tov"] {
        assert_eq!(resolve(word).unknown_words, [word]);
    }
}
