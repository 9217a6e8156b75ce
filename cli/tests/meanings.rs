//! `kosoado train meanings`, on dictionaries of a few lines, and the option `--meanings`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use kosoado::reference::Meanings;
use serde_json::{Value, json};
use tempfile::TempDir;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/meanings");
const TRAIN: &str = "train meanings --wordnet . --edict edict --words words.txt --out own.bin";

fn copy_of_sources() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(SOURCES).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn kosoado(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kosoado")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn succeed(folder: &Path, arguments: &str) -> Vec<u8> {
    let output = kosoado(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn refusal(folder: &Path, arguments: &str) -> String {
    let output = kosoado(folder, arguments);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn builds_the_same_file_twice_with_every_source_in_it() {
    let folder = copy_of_sources();
    let [first, second] = [(); 2].map(|()| {
        succeed(folder.path(), TRAIN);
        fs::read(folder.path().join("own.bin")).unwrap()
    });
    assert_eq!(first, second);
    let meanings = Meanings::from_bytes(&first).unwrap();
    for (word, label) in
        [("big", "large"), ("swept", "brush"), ("こしかけ", "couch"), ("掃いて", "brush"), ("sofa", "Cloud Nine")]
    {
        assert!(meanings.word_fit(word, label) > 0.7, "{word}, {label}");
    }
    // The sense is archaic, and a shelf is only a sibling of a sofa.
    assert_eq!(meanings.word_fit("腰掛け", "shelf"), 0.0);
}

#[test]
fn names_what_is_wrong_with_a_source() {
    for (file, text, cause) in [
        ("data.noun", "00000001 06 n ff sofa", "data.noun, line 1"),
        ("index.noun", "sofa n 1 0 1 0 00000099", "index.noun, line 1"),
        ("edict", "no glosses", "EDICT, line 1"),
        ("words.txt", "\nMINE SOFA: mine", "words.txt: lexicon line 2"),
        ("words.txt", "MINE is SOFFA: mine", "no line defines SOFFA"),
    ] {
        let folder = copy_of_sources();
        fs::write(folder.path().join(file), text).unwrap();
        let message = refusal(folder.path(), TRAIN);
        assert!(message.contains(cause), "{message}");
    }
    let folder = copy_of_sources();
    assert!(refusal(folder.path(), "train meanings --wordnet nowhere --out own.bin").contains("wordnet-base"));
    let before = fs::read(folder.path().join("edict")).unwrap();
    refusal(folder.path(), "train meanings --wordnet . --edict edict --out edict");
    assert_eq!(fs::read(folder.path().join("edict")).unwrap(), before);
}

#[test]
fn a_file_that_is_not_meanings_is_refused_by_name() {
    let folder = copy_of_sources();
    let request = json!({ "text": "it", "scene": { "objects": [] } });
    fs::write(folder.path().join("asked.jsonl"), request.to_string()).unwrap();
    let message = refusal(folder.path(), "resolve --meanings=words.txt asked.jsonl");
    assert!(message.contains("words.txt") && message.contains("not a kosoado model"), "{message}");
}

#[test]
fn resolve_and_eval_use_the_built_in_meanings_or_a_file() {
    let folder = copy_of_sources();
    let folder = folder.path();
    succeed(folder, TRAIN);
    let object = |label: &str, x: u32| json!({ "id": label, "center": [x, 0], "attributes": { "label": label } });
    let objects = [object("Shelf", 0), object("Cloud Nine", 100), object("Backpack", 200)];
    let finds = |option: &str, text: &str, id: &str| {
        let mention = json!({ "t": 0, "type": "mention", "text": text, "ids": [id] });
        fs::write(folder.join("asked"), json!({ "text": text, "scene": { "objects": objects } }).to_string()).unwrap();
        fs::write(folder.join("scenes"), json!({ "objects": objects, "events": [mention] }).to_string()).unwrap();
        let [answer, report] = [format!("resolve {option}asked"), format!("eval reference --json {option}scenes")]
            .map(|arguments| serde_json::from_slice::<Value>(&succeed(folder, &arguments)).unwrap());
        [answer["ids"] == json!([id]), report["worst_misses"] == json!([])]
    };
    assert_eq!(finds("", "かばん", "Backpack"), [false; 2]);
    assert_eq!(finds("--meanings ", "かばん", "Backpack"), [true; 2]);
    assert_eq!(finds("--meanings ", "the sofa", "Cloud Nine"), [false; 2]);
    assert_eq!(finds("--meanings=own.bin ", "the sofa", "Cloud Nine"), [true; 2]);
}
