//! No command overwrites its input, or minds that nobody reads its output.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::PipeWriter;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/anaphora/corpus");

/// A folder with an input of each kind.
fn workspace() -> TempDir {
    let workspace = tempfile::tempdir().unwrap();
    let folder = workspace.path();
    for name in ["corpus/train", "dic", "work"] {
        fs::create_dir_all(folder.join(name)).unwrap();
    }
    for (name, copy) in ["bakery", "shop"].into_iter().flat_map(|name| (0..20).map(move |copy| (name, copy))) {
        fs::copy(format!("{CORPUS}/{name}.knp"), folder.join(format!("corpus/train/{name}{copy}.knp"))).unwrap();
    }
    let objects = json!([{ "id": "a", "center": [0, 0] }, { "id": "b", "center": [90, 0] }]);
    let mention = json!({ "t": 0, "type": "mention", "text": "the left one", "ids": ["a"] });
    let scene = json!({ "objects": objects, "events": [mention] });
    fs::write(folder.join("x.jsonl"), format!("{scene}\n").repeat(20)).unwrap();
    fs::write(folder.join("asked.jsonl"), json!({ "text": "it", "scene": scene }).to_string()).unwrap();
    fs::write(folder.join("text.txt"), "太郎は本を買った。家に帰った。\n").unwrap();
    fs::write(folder.join("words.tsv"), "word\t客\t\t分類:人\n").unwrap();
    fs::write(folder.join("dic/nouns.csv"), "客,0,0,0,名詞,普通名詞,*,*,客,きゃく,*\n").unwrap();
    workspace
}

fn kosoado(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    command.current_dir(folder).args(arguments.split(' ')).env("RUST_LIB_BACKTRACE", "0");
    command
}

fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn assert_refused(command: &mut Command, input: &Path) {
    let before = fs::read(input).unwrap();
    let complaint = complaint(command);
    // Its only line, since no work has begun.
    assert!(complaint.contains("would overwrite an input") && complaint.lines().count() == 1, "{complaint}");
    assert!(fs::read(input).unwrap() == before, "{command:?}");
}

#[test]
fn an_input_is_known_under_any_of_its_names() {
    let workspace = workspace();
    let (folder, input) = (workspace.path(), workspace.path().join("x.jsonl"));
    symlink("x.jsonl", folder.join("soft")).unwrap();
    symlink(".", folder.join("here")).unwrap();
    fs::hard_link(&input, folder.join("hard")).unwrap();
    for name in ["x.jsonl", "./x.jsonl", "dic/../x.jsonl", "soft", "here/x.jsonl", "hard", input.to_str().unwrap()] {
        assert_refused(kosoado(folder, "train reference x.jsonl --out").arg(name), &input);
        assert_refused(kosoado(folder, "train reference --out x.jsonl").arg(name), &input);
    }
    assert_refused(kosoado(folder, "train reference - --out x.jsonl").stdin(File::open(&input).unwrap()), &input);
}

#[test]
fn no_file_that_a_command_writes_may_be_one_that_it_reads() {
    let workspace = workspace();
    let folder = workspace.path();
    let document = "corpus/train/shop3.knp";
    for name in ["corpus/train.gold.jsonl", "work/examples.json"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    fs::hard_link(folder.join(document), folder.join("work/anaphora-large.bin")).unwrap();
    for (arguments, input) in [
        ("train anaphora corpus --out", document),
        ("train anaphora corpus --words words.tsv --out", "words.tsv"),
        ("train anaphora corpus --trees x.jsonl --out", "x.jsonl"),
        ("train parser corpus/train --dictionary dic --out", document),
        ("train parser corpus/train --dictionary dic --out new.bin --trees", "dic/nouns.csv"),
        ("train encoder examples corpus --work work --trees", "work/examples.json"),
        ("eval anaphora corpus/train --paper --plot", document),
        ("eval anaphora corpus/train --paper --plot", "corpus/train.gold.jsonl"),
    ] {
        assert_refused(kosoado(folder, arguments).arg(input), &folder.join(input));
    }
    assert_refused(&mut kosoado(folder, "train encoder pack corpus --work work"), &folder.join(document));
}

#[test]
fn standard_output_may_not_be_an_input() {
    let workspace = workspace();
    let folder = workspace.path();
    for (arguments, input) in [
        ("resolve asked.jsonl", "asked.jsonl"),
        ("resolve asked.jsonl --model words.tsv", "words.tsv"),
        ("anaphora text.txt", "text.txt"),
        ("anaphora text.txt --model words.tsv", "words.tsv"),
        ("anaphora text.txt --parser words.tsv", "words.tsv"),
        ("eval reference x.jsonl --lexicon words.tsv", "words.tsv"),
        ("eval anaphora corpus/train --model words.tsv", "words.tsv"),
        ("eval parser corpus/train", "corpus/train/shop3.knp"),
    ] {
        let input = folder.join(input);
        assert_refused(kosoado(folder, arguments).stdout(File::options().append(true).open(&input).unwrap()), &input);
    }
    if cfg!(feature = "study") {
        let input = folder.join("words.tsv");
        for arguments in ["study check", "study import", "study bonus --out new --id-column 1 --results"] {
            let appended = File::options().append(true).open(&input).unwrap();
            assert_refused(kosoado(folder, arguments).arg(&input).stdout(appended), &input);
        }
    }
    // A built-in model's name is not a file's.
    let output = File::create(folder.join("anaphora")).unwrap();
    assert!(kosoado(folder, "anaphora text.txt").stdout(output).status().unwrap().success());
    let model = File::create(folder.join("model.bin")).unwrap();
    assert!(kosoado(folder, "train reference x.jsonl --out /dev/stdout").stdout(model).status().unwrap().success());
}

#[test]
fn an_output_that_would_be_lost_is_refused_before_the_work() {
    let workspace = workspace();
    for (arguments, cause) in [
        ("train parser corpus/train --dictionary dic --out new --trees dic/../new", "two outputs"),
        ("eval anaphora corpus/train --paper --plot missing/plot.svg", "a folder that exists"),
        ("train reference x.jsonl --out dic", "a folder that exists"),
    ] {
        let complaint = complaint(&mut kosoado(workspace.path(), arguments));
        assert!(complaint.contains(cause) && complaint.lines().count() == 1, "{complaint}");
    }
}

fn closed_pipe() -> PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn with_both_pipes_closed_each_command_does_its_work_and_keeps_its_exit_status() {
    let workspace = workspace();
    let folder = workspace.path();
    let status = |arguments| kosoado(folder, arguments).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
    let mut commands = vec![
        "--help",
        "resolve asked.jsonl",
        "anaphora text.txt",
        "train reference x.jsonl --out reference.bin",
        "eval reference x.jsonl --model reference.bin",
        "train anaphora corpus --words words.tsv --epochs 1 --out anaphora.bin",
        "eval anaphora corpus/train --model anaphora.bin",
        "train parser corpus/train --dictionary dic --epochs 1 --out parser.bin",
        "eval parser corpus/train --model parser.bin",
        "eval anaphora corpus/train --paper --plot plot.svg",
    ];
    if cfg!(feature = "study") {
        fs::create_dir(folder.join("invited")).unwrap();
        fs::write(folder.join("invited/study.toml"), "platform = 'links'").unwrap();
        commands.extend([
            "study init",
            "study rehearse --pairs 1 --seconds 1 --data study-data",
            "study annotator aki",
            "study annotator aki --revoke",
            "study backup --out copy",
            "study export --format eaf --out elan",
            "study import elan",
            "study check words.tsv",
            "study bonus --out bonus.csv",
            "study links 3 --data invited",
        ]);
    }
    for arguments in commands {
        assert_eq!(status(arguments).code(), Some(0), "{arguments}");
    }
    assert!(folder.join("plot.svg").is_file());
    assert_eq!(status("resolve missing.jsonl").code(), Some(1));
    assert_eq!(status("resolve --no-such-option").code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_a_full_disk_loses_is_a_failure() {
    let workspace = workspace();
    for arguments in ["resolve asked.jsonl", "eval reference x.jsonl"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        assert!(complaint(kosoado(workspace.path(), arguments).stdout(full)).contains("cannot write the output"));
    }
}
