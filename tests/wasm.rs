//! The wasm's exports, called as JavaScript calls them, in a real browser: `wasm-pack test --headless --firefox`.

#![cfg(target_arch = "wasm32")]

use std::sync::Once;

use js_sys::{Array, Function, JSON, Promise, Reflect, Uint8Array};
// Nothing here names the crate, whose exports must still be linked.
use kosoado as _;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const STORY: &str = "太郎は本を買った。家で読んだ。";

/// A JavaScript object whose methods take and give JSON.
struct Object(JsValue);

impl Object {
    /// The generated bindings, which the test runner serves under this name.
    async fn bindings() -> Self {
        let import = Function::new_no_args("return import(new URL('wasm-bindgen-test', location))");
        Self(import.call0(&JsValue::NULL).unwrap().unchecked_into::<Promise>().await.unwrap())
    }

    fn function(&self, name: &str) -> Function {
        Reflect::get(&self.0, &name.into()).unwrap().dyn_into().expect(name)
    }

    fn construct(&self, class: &str, arguments: Value) -> Self {
        Self(Reflect::construct(&self.function(class), &to_array(&arguments)).unwrap())
    }

    fn call(&self, method: &str, arguments: Value) -> Value {
        let result = self.function(method).apply(&self.0, &to_array(&arguments)).unwrap();
        JSON::stringify(&result).unwrap().as_string().map_or(Value::Null, |text| text.parse().unwrap())
    }

    /// What the call throws, as `code: message`.
    fn failure(&self, method: &str, arguments: Value) -> String {
        code_and_message(self.function(method).apply(&self.0, &to_array(&arguments)).unwrap_err())
    }

    fn load_model(&self, name: &str, bytes: &[u8]) -> Result<JsValue, JsValue> {
        self.function("loadModel").call2(&self.0, &name.into(), &Uint8Array::from(bytes))
    }
}

fn to_array(arguments: &Value) -> Array {
    JSON::parse(&arguments.to_string()).unwrap().unchecked_into()
}

fn code_and_message(thrown: JsValue) -> String {
    let error: js_sys::Error = thrown.dyn_into().expect("an Error");
    let code = Reflect::get(&error, &"code".into()).unwrap().as_string().expect("a code");
    format!("{code}: {}", error.message())
}

#[track_caller]
fn assert_starts(text: &str, start: &str) {
    assert!(text.starts_with(start), "{text}");
}

async fn bindings_with_models() -> Object {
    static LOADED: Once = Once::new();
    let kosoado = Object::bindings().await;
    LOADED.call_once(|| {
        kosoado.load_model("parser", include_bytes!("../models/parser.bin")).unwrap();
        kosoado.load_model("anaphora", include_bytes!("../models/anaphora.bin")).unwrap();
    });
    kosoado
}

/// Two triangles and a square, from left to right.
fn scene() -> Value {
    json!({ "objects": [
        { "id": "a", "outline": [[0, 0], [140, 0], [0, 140]] },
        { "id": "b", "outline": [[300, 0], [440, 0], [300, 140]] },
        { "id": "c", "center": [600, 35], "size": [70, 70] },
    ] })
}

#[wasm_bindgen_test]
async fn resolves_japanese_and_english() {
    let kosoado = Object::bindings().await;
    for (expression, ids) in
        [("右の三角", json!(["b"])), ("the square", json!(["c"])), ("2つの三角", json!(["a", "b"]))]
    {
        assert_eq!(kosoado.call("resolve", json!([expression, scene()]))["ids"], ids, "{expression}");
    }
}

#[wasm_bindgen_test]
async fn a_dialogue_follows_the_mouse_and_the_operations() {
    let dialogue = Object::bindings().await.construct("Dialogue", json!([scene()]));
    let push = |event: Value| dialogue.call("push", json!([event]));
    let referents = |expression: &str| dialogue.call("resolve", json!([expression]))["ids"].take();

    push(json!({ "t": 1000, "type": "pointer", "x": 20, "y": 20 }));
    assert_eq!(referents("これ"), json!(["a"]));
    push(json!({ "t": 3000, "type": "pointer", "x": 600, "y": 35 }));
    assert_eq!(referents("これ"), json!(["c"]));

    push(json!({ "t": 5000, "type": "pointer", "x": 900, "y": 900 }));
    push(json!({ "t": 20000, "type": "operation", "ids": ["b"], "action": "rotate" }));
    push(json!({ "t": 21000, "type": "operation", "ids": ["b"], "action": "release" }));
    assert_eq!(referents("それ"), json!(["b"]));

    // A refused event changes nothing.
    let unknown = json!([{ "t": 22000, "type": "operation", "ids": ["z"], "action": "grab" }]);
    assert_starts(&dialogue.failure("push", unknown), "unknown_id: event");
    assert_eq!(referents("それ"), json!(["b"]));
}

#[wasm_bindgen_test]
async fn a_description_resolves_to_its_object() {
    let kosoado = Object::bindings().await;
    assert_eq!(kosoado.call("describe", json!([["c"], scene(), { "language": "en" }]))["text"], "the square");
    for id in ["a", "b", "c"] {
        let description = kosoado.call("describe", json!([[id], scene(), { "language": "ja" }]));
        assert_eq!(kosoado.call("resolve", json!([description["text"], scene()]))["ids"], json!([id]));
    }
}

#[wasm_bindgen_test]
async fn parses_text_into_dependencies() {
    let tree = bindings_with_models().await.call("parse", json!([STORY]));
    let heads_of = |sentence: &Value| -> Value {
        sentence["bunsetsu"].as_array().unwrap().iter().map(|bunsetsu| bunsetsu["head"].clone()).collect()
    };
    let heads: Value = tree["sentences"].as_array().unwrap().iter().map(heads_of).collect();
    assert_eq!(heads, json!([[2, 2, -1], [1, -1]]));
}

#[wasm_bindgen_test]
async fn finds_the_omitted_arguments() {
    let kosoado = bindings_with_models().await;
    let tree = kosoado.call("parse", json!([STORY]));
    let predicates = kosoado.call("zeroAnaphora", json!([tree]));
    let arguments = predicates[1]["arguments"].as_array().unwrap();
    let found: Value =
        arguments.iter().map(|found| json!([found["case"], found["omitted"], found["antecedent"]["text"]])).collect();
    assert_eq!(found, json!([["ガ", true, "太郎"], ["ヲ", true, "本"]]));
}

#[wasm_bindgen_test]
async fn bad_input_is_an_error_with_a_code_and_a_place() {
    let kosoado = bindings_with_models().await;
    let tree = kosoado.call("parse", json!([STORY]));
    for (function, arguments, start) in [
        ("resolve", json!([3, scene()]), "invalid_argument: expr"),
        ("resolve", json!(["それ", { "objects": [{ "id": "a" }] }]), "invalid_scene: "),
        ("resolve", json!(["あ".repeat(2001), scene()]), "limit_exceeded: expr"),
        ("describe", json!([["z"], scene()]), "unknown_id: "),
        ("parse", json!([null]), "invalid_argument: text"),
        ("zeroAnaphora", json!([{ "sentences": 1 }]), "invalid_tree: tree"),
        ("zeroAnaphora", json!([tree, { "model": "anaphora-paper" }]), "model_not_loaded: "),
    ] {
        assert_starts(&kosoado.failure(function, arguments), start);
    }
    let refused = kosoado.load_model("parser", b"<!doctype html>").unwrap_err();
    assert_starts(&code_and_message(refused), "invalid_model: ");
    assert_eq!(kosoado.call("parse", json!([STORY])), tree);
}
