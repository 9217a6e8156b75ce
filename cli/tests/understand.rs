//! `kosoado understand` and `kosoado describe`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

const LEXICON: &str = "\u{FEFF}action delete object: 消す, delete\r\n\"mug\": 湯のみ\r\n";

/// Whether it succeeded, and its lines.
fn kosoado(arguments: &str, requests: &[Value]) -> (bool, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let lines: Vec<String> = requests.iter().map(Value::to_string).collect();
    fs::write(folder.path().join("asked.jsonl"), lines.join("\n")).unwrap();
    fs::write(folder.path().join("words.txt"), LEXICON).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    let output = command.current_dir(&folder).args(arguments.split(' ')).arg("asked.jsonl").output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    (output.status.success(), answers)
}

fn scene(events: Value) -> Value {
    let object =
        |id: &str, x: u32| json!({ "id": id, "center": [x, 0], "size": [50, 50], "attributes": { "type": id } });
    json!({ "objects": [object("mug", 0), object("plate", 100)], "events": events })
}

fn object_of(answer: &Value) -> &Value {
    let arguments = answer["clauses"][0]["arguments"].as_array().unwrap();
    &arguments.iter().find(|argument| argument["role"] == "object").unwrap()["ids"]
}

#[test]
fn one_lexicon_gives_actions_and_nouns_and_words_have_their_times() {
    let hover = |t: u32, id: &str| json!({ "t": t, "type": "hover", "ids": [id] });
    let pointing = scene(json!([hover(0, "mug"), hover(2000, "plate"), hover(900_000, "mug")]));
    let timed = json!({ "now": 1000, "words": [{ "text": "this", "t": 3000 }] });
    let requests = [
        json!({ "id": 7, "text": "湯のみを消して", "scene": scene(json!([])) }),
        json!({ "text": "delete this", "scene": pointing, "options": timed }),
    ];
    let (succeeded, answers) = kosoado("understand --lexicon words.txt", &requests);
    assert!(succeeded);
    assert_eq!((&answers[0]["id"], &answers[0]["clauses"][0]["action"]), (&json!(7), &json!("delete")));
    assert_eq!([object_of(&answers[0]), object_of(&answers[1])], [&json!(["mug"]), &json!(["plate"])]);
}

#[test]
fn other_verbs_are_read_by_the_text_models_unless_they_are_turned_off() {
    let events = json!([
        { "t": 0, "type": "utterance", "speaker": "host", "text": "マグを持ってきて。" },
        { "t": 0, "type": "mention", "text": "マグ", "start": 0, "ids": ["mug"] },
    ]);
    let requests = [json!({ "text": "お持ちしました。", "scene": scene(events), "options": { "speaker": "helper" } })];
    assert_eq!(object_of(&kosoado("understand", &requests).1[0]), &json!(["mug"]));
    let (_, answers) = kosoado("understand --actions-only", &requests);
    assert!(!answers[0]["clauses"][0]["unknownWords"].as_array().unwrap().is_empty(), "{answers:?}");
}

#[test]
fn describe_speaks_the_language_of_the_request_or_else_of_the_command() {
    let triangle = |id: &str, x: u32| json!({ "id": id, "outline": [[x, 0], [x + 90, 0], [x, 90]] });
    let scene = json!({ "objects": [triangle("a", 0), triangle("b", 300)] });
    let requests = [
        json!({ "ids": ["a"], "scene": scene }),
        json!({ "ids": ["a"], "scene": scene, "options": { "language": "ja" } }),
    ];
    let (succeeded, answers) = kosoado("describe --language en", &requests);
    assert!(succeeded);
    assert_eq!([&answers[0]["text"], &answers[1]["text"]], ["the leftmost triangle", "左の三角"]);
}

#[test]
fn a_bad_line_gets_an_error_in_its_place() {
    let scene = scene(json!([]));
    let with = |options: Value| json!({ "text": "delete it", "scene": scene, "options": options });
    let cases = [
        ("understand", json!({ "scene": scene }), "missing field `text`"),
        ("understand", with(json!({ "word": [] })), "did you mean `words`"),
        ("understand", with(json!({ "speker": "A" })), "did you mean `speaker`"),
        ("understand", with(json!({ "words": [{ "text": "it" }] })), "missing field `t`"),
        ("understand", with(json!({ "actions": "words.txt" })), "--lexicon"),
        ("describe", json!({ "text": "mug", "scene": scene }), "missing field `ids`"),
        ("describe", json!({ "ids": ["cup"], "scene": scene }), "cup"),
    ];
    for (command, request, cause) in cases {
        let (succeeded, answers) =
            kosoado(command, &[request, json!({ "text": "it", "ids": ["mug"], "scene": scene })]);
        assert!(!succeeded && answers[1]["error"].is_null(), "{answers:?}");
        assert!(answers[0]["error"]["message"].as_str().unwrap().contains(cause), "{answers:?}");
    }
}
