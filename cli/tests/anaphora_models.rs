//! `kosoado train anaphora` and `kosoado eval anaphora`, on a corpus of two documents.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/anaphora/corpus");

/// What the command prints if it succeeds, or its complaint.
fn kosoado(folder: &Path, threads: &str, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    let output =
        command.args(arguments.split(' ')).current_dir(folder).env("RAYON_NUM_THREADS", threads).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// A folder with `train`, which has many copies of each document, and a table of one word.
fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("train")).unwrap();
    for (name, copy) in ["bakery", "shop"].into_iter().flat_map(|name| (0..20).map(move |copy| (name, copy))) {
        fs::copy(format!("{CORPUS}/{name}.knp"), folder.path().join(format!("train/{name}{copy}.knp"))).unwrap();
    }
    fs::write(folder.path().join("words.tsv"), "word\t客\t\t分類:人\n").unwrap();
    folder
}

fn scores(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&kosoado(folder, "1", &format!("eval anaphora --json {arguments}")).unwrap()).unwrap()
}

#[test]
fn both_models_learn_their_corpus_and_the_seed_decides_the_file() {
    let folder = workspace();
    for (option, case, group) in [("--epochs 10", "all", "zero"), ("--paper", "ガ", "overt")] {
        let files = ["1", "2"].map(|threads| {
            kosoado(folder.path(), threads, &format!("train anaphora . --words words.tsv --out m.bin {option}"))
                .unwrap();
            fs::read(folder.path().join("m.bin")).unwrap()
        });
        assert!(files[0] == files[1], "{option}");
        let f = scores(folder.path(), "train --model m.bin")[case][group]["F"].as_f64().unwrap();
        assert!(f > 90.0, "{option}: {f}");
    }
}

#[test]
fn scores_by_the_gold_table_beside_the_folder() {
    for input in ["knp", "text"] {
        let found = scores(Path::new(CORPUS).parent().unwrap(), &format!("corpus/ --input {input}"));
        assert_eq!(found["all"]["overt"]["gold"], 6, "{input}");
        assert!(found["all"]["overt"]["tp"].as_u64() >= Some(5), "{input}");
    }
}

#[test]
fn the_papers_experiment_has_six_rows_and_six_curves() {
    let folder = workspace();
    let tables = kosoado(folder.path(), "2", "eval anaphora train --paper --plot plot.svg").unwrap();
    assert_eq!(tables.lines().filter(|line| line.starts_with("| BM_") || line.starts_with("| SCM_")).count(), 6);
    assert_eq!(fs::read_to_string(folder.path().join("plot.svg")).unwrap().matches("<polyline").count(), 6);
}

#[test]
fn a_refusal_names_its_cause() {
    let folder = workspace();
    fs::write(folder.path().join("bad.tsv"), "word\t客\t\t\nvector\t1\n").unwrap();
    for (arguments, cause) in [
        ("train anaphora . --out m.bin --words bad.tsv", "line 2"),
        ("train anaphora . --out m.bin --start words.tsv", "not a kosoado model"),
        ("train anaphora . --out m.bin --unlabelled words.tsv", "line 1"),
        ("train anaphora . --out missing/m.bin", "cannot write"),
        ("eval anaphora train --model words.tsv", "not a kosoado model"),
        ("eval anaphora train --input conllu", ".conllu"),
    ] {
        let complaint = kosoado(folder.path(), "1", arguments).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn the_large_model_is_built_in() {
    let found = scores(Path::new(CORPUS).parent().unwrap(), "corpus --model anaphora-large");
    assert!(found["all"]["overt"]["tp"].as_u64() >= Some(5));
}

#[test]
fn a_model_is_trained_further_on_a_teachers_answers() {
    let folder = workspace();
    let run = |arguments: &str| kosoado(folder.path(), "2", arguments).unwrap();
    // The corpus has no question, so only the teacher knows who is asked.
    let question = "昨日は何を食べた？";
    fs::write(folder.path().join("question.txt"), question).unwrap();
    let lines = (0..200).map(|id| format!("{}\n", serde_json::json!({ "id": id.to_string(), "text": question })));
    fs::write(folder.path().join("plain.jsonl"), lines.collect::<String>()).unwrap();
    let is_reader_asked =
        |model: &str| run(&format!("anaphora question.txt --to knp --model {model}")).contains("読者");

    run("train anaphora . --words words.tsv --epochs 6 --out first.bin");
    run("train anaphora . --start first.bin --unlabelled plain.jsonl --teacher anaphora --epochs 6 --out taught.bin");
    assert_eq!(["first.bin", "taught.bin"].map(is_reader_asked), [false, true]);
    assert!(scores(folder.path(), "train --model taught.bin")["all"]["zero"]["F"].as_f64() > Some(90.0));
}
