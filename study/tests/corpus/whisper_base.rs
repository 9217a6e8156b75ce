//! What real recognisers wrote. `tests/fixtures/spoken/README.md` says how the files were made.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::fixture::*;

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/spoken").join(name)).unwrap()
}

/// Each word of a recogniser's segments, with its start in milliseconds.
fn words_of(segments: &Value) -> Vec<(&str, i64)> {
    let words = segments.as_array().unwrap().iter().flat_map(|segment| segment["words"].as_array().unwrap());
    let start_of = |word: &Value| (1000.0 * word["start"].as_f64().unwrap()).round() as i64;
    words.map(|word| (word["word"].as_str().unwrap().trim(), start_of(word))).collect()
}

/// Imports a file, and checks that the export has just these words, each at its time.
fn assert_imports_as(name: &str, words: &[(&str, i64)]) {
    let study = Study::spoken(&[]);
    study.import(name.rsplit('/').next().unwrap(), fixture(name));
    let scene = study.scenes().remove(0);
    let mut characters = events_of(&scene, "utterance")
        .into_iter()
        .flat_map(|line| line["text"].as_str().unwrap().chars().zip(line["typed"].as_array().unwrap()))
        .filter(|(character, _)| *character != ' ');
    for &(word, start) in words {
        let (text, times): (String, Vec<_>) = characters.by_ref().take(word.chars().count()).unzip();
        assert_eq!((text.as_str(), times[0].as_i64().unwrap()), (word, start), "{name}");
    }
    assert!(!words.is_empty() && characters.next().is_none(), "{name}");
}

#[test]
fn whispers_json_and_its_highlighted_subtitles_give_each_word_its_time() {
    for speaker in ["solver", "operator"] {
        let result: Value = serde_json::from_str(&fixture(&format!("whisper/D0001.{speaker}.json"))).unwrap();
        for extension in ["json", "vtt", "srt"] {
            assert_imports_as(&format!("whisper/D0001.{speaker}.{extension}"), &words_of(&result["segments"]));
        }
    }
}

#[test]
fn faster_whispers_segments_give_each_word_its_time() {
    let name = "faster-whisper/D0001.solver.json";
    assert_imports_as(name, &words_of(&serde_json::from_str(&fixture(name)).unwrap()));
}
