//! `kosoado study`, as a researcher runs it.
#![cfg(feature = "study")]

use std::path::Path;
use std::process::{Command, Output};

use kosoado::scene::SceneEvent;
use kosoado_study::record::Record;
use kosoado_study::store;

fn study(data: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kosoado")).arg("study").args(arguments).arg("--data").arg(data).output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// empiricaly/empirica#269
#[test]
fn twenty_kills_with_twenty_pairs_playing_lose_and_double_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let line = printed(study(folder.path(), &["rehearse", "--pairs", "20", "--kills", "20", "--seconds", "15"]));
    for part in ["20 kills", " 0 lost, 0 doubled, 0 unacknowledged", "80 of 80 puzzles solved", " 0 bots unfinished"] {
        assert!(line.contains(part), "{line}");
    }
    assert_eq!(line.lines().count(), 1);
}

#[test]
fn twenty_kills_of_a_spoken_study_lose_and_double_no_sound() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["rehearse", "--voice", "--pairs", "5", "--kills", "20", "--seconds", "15"];
    let line = printed(study(folder.path(), &arguments));
    for part in ["20 kills", " 0 unacknowledged; sound relay", "20 of 20 puzzles solved", " 0 bots unfinished"] {
        assert!(line.contains(part), "{line}");
    }
    assert_eq!(line.matches(" 0 lost, 0 doubled").count(), 2, "{line}");
    assert!(!line.contains(" 0.0% heard live"), "{line}");
}

#[test]
fn bots_use_the_folders_settings_and_record_what_they_meant_as_synthetic() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path();
    std::fs::write(data.join("study.toml"), "language = 'en'\nplatform = 'links'\npuzzles.per_pair = 1").unwrap();
    printed(study(data, &["rehearse", "--pairs", "1", "--seconds", "1"]));
    let store = store::open(data).unwrap();
    let [recording] = &store::recordings(&store).unwrap()[..] else { panic!() };
    assert!(recording.synthetic && recording.language == "en");
    let words = store::words(&store, recording.id).unwrap();
    let [Record::Utterance { text, .. }, Record::Scene(SceneEvent::Mention(meant)), ..] = &words[..] else { panic!() };
    assert!(text.chars().all(|character| character.is_ascii() || character == '°'), "{text}");
    assert!(text.contains(meant.text.as_ref().unwrap()) && meant.tags == ["synthetic"]);
    // Bots are owed nothing.
    let bonus = data.join("bonus.csv");
    assert!(printed(study(data, &["bonus", "--out", bonus.to_str().unwrap()])).contains("No new bonus"));

    store.execute("UPDATE participants SET synthetic = 0", []).unwrap();
    assert!(complaint(study(data, &["rehearse", "--pairs", "1"])).contains("people have taken part"));
}

#[test]
fn links_follow_the_settings_that_init_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("new");
    printed(study(&data, &["init"]));
    assert!(complaint(study(&data, &["links", "2"])).contains("platform = \"links\""));
    let settings = std::fs::read_to_string(data.join("study.toml")).unwrap();
    let settings = settings.replace("platform = \"open\"", "platform = \"links\"");
    std::fs::write(
        data.join("study.toml"),
        settings.replace("public_url = \"\"", "public_url = \"https://example.org/\""),
    )
    .unwrap();
    let links = printed(study(&data, &["links", "2"]));
    let [first, second] = links.lines().collect::<Vec<_>>()[..] else { panic!("{links}") };
    assert!(first != second && first.starts_with("https://example.org/?id="));
}

#[test]
fn a_result_file_in_another_encoding_needs_its_name() {
    let folder = tempfile::tempdir().unwrap();
    store::create(folder.path()).unwrap();
    let file = folder.path().join("results.tsv");
    std::fs::write(&file, encoding_rs::SHIFT_JIS.encode("回答\r\n").0).unwrap();
    let file = file.to_str().unwrap();
    assert!(complaint(study(folder.path(), &["check", file])).contains("--encoding shift_jis"));
    let table = printed(study(folder.path(), &["check", file, "--encoding", "cp932"]));
    assert_eq!(table, "row,verdict,worker,outcome,reward,bonus,advice\n1,unknown,,,0,0,\n");
}
