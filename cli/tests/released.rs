//! What each release stored still opens whole. The samples are in `tests/fixtures/released/`, and are never edited.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A copy of the first release's samples, since opening a study migrates it.
fn samples() -> TempDir {
    let copy = TempDir::new().unwrap();
    copy_folder(&PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/released/e2f8eb1"), copy.path());
    copy
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn run(folder: &TempDir, arguments: &str) -> String {
    let output = command(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn parse_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_scenes_keep_every_event_and_are_resolved() {
    let folder = samples();
    let scenes = parse_lines(&read(&folder, "scenes.jsonl"));
    let count_events = |scene| serde_json::from_value::<kosoado::scene::Scene>(scene).unwrap().events.len();
    assert_eq!(scenes.into_iter().map(count_events).collect::<Vec<_>>(), [169, 137, 116, 135]);
    let report = parse_lines(&run(&folder, "eval reference scenes.jsonl --json")).remove(0);
    let score = &report["model"][0]["all"];
    assert_eq!(json!([score["count"], score["percent"]]), json!([35, 100.0]));
}

#[test]
fn the_reference_models_give_the_same_answers() {
    let folder = samples();
    let objects = json!([
        { "id": "r", "center": [0, 0], "attributes": { "color": "red" } },
        { "id": "b", "center": [100, 0], "attributes": { "color": "blue" } },
    ]);
    // What that release answered. Only the second model knows English.
    let answers = [
        ("german-colours", "das rote", "r", 0.999_063),
        ("german-colours", "das blaue", "b", 0.999_031),
        ("german-colours", "the left one", "r", 0.494_136),
        ("german-colours-from-built-in", "das rote", "r", 0.999_051),
        ("german-colours-from-built-in", "das blaue", "b", 0.999_027),
        ("german-colours-from-built-in", "the left one", "r", 0.999_970),
    ];
    for (model, text, id, probability) in answers {
        let request = json!({ "text": text, "scene": { "objects": objects } });
        fs::write(folder.path().join("asked.jsonl"), request.to_string()).unwrap();
        let answer = parse_lines(&run(&folder, &format!("resolve asked.jsonl --model {model}.model"))).remove(0);
        assert_eq!(answer["ids"], json!([id]), "{model}: {text}");
        assert!((answer["probability"].as_f64().unwrap() - probability).abs() < 1e-6, "{model}: {text}: {answer}");
    }
}

#[test]
fn the_reference_models_still_give_no_weight_to_earlier_wordings() {
    let folder = samples();
    let objects = json!([{ "id": "a", "center": [0, 0] }, { "id": "b", "center": [100, 0] }]);
    for model in ["german-colours", "german-colours-from-built-in"] {
        let [same, other] = ["das Kreuz", "das Dach"].map(|earlier| {
            let events = json!([{ "t": 0, "type": "mention", "text": earlier, "ids": ["a"] }]);
            let request = json!({ "text": "das Kreuz", "scene": { "objects": objects, "events": events } });
            fs::write(folder.path().join("asked.jsonl"), request.to_string()).unwrap();
            run(&folder, &format!("resolve asked.jsonl --model {model}.model"))
        });
        assert_eq!(same, other, "{model}");
    }
}

#[cfg(feature = "study")]
mod study {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use kosoado_study::corpus::sheets;
    use kosoado_study::record::Outcome;
    use kosoado_study::store::{self, Workers};

    use super::*;

    fn assert_is_whole(folder: &TempDir) {
        let data = folder.path().join("study");
        let store = store::open(&data).unwrap();
        let count_records = |recording: &store::Recording| {
            let mut records = Vec::new();
            store::for_each_record(&store, recording.id, |record| {
                records.push(record);
                Ok(())
            })
            .unwrap();
            records.len()
        };
        let counts: Vec<_> = store::recordings(&store).unwrap().iter().map(count_records).collect();
        assert_eq!(counts, [191, 155, 132, 153]);

        let profiles = store::profiles(&store).unwrap();
        let pay: Vec<_> = profiles.iter().map(|profile| (profile.outcome, profile.reward, profile.bonus)).collect();
        assert_eq!(pay, [(Some(Outcome::Finished), 150_000, 20_000); 2]);
        let workers = Workers::open(&data).unwrap().all().unwrap();
        let workers: Vec<_> = workers.iter().map(|it| format!("{} {} {}", it.participant, it.id, it.code)).collect();
        assert_eq!(workers, ["p2ba1d647 bot-CPYN4K-0 7YJTPX3W", "pda2dd452 bot-CPYN4K-1 FMPFP74N"]);

        run(folder, "study export --data study --out corpus");
        assert!(parse_lines(&read(folder, "corpus/scenes.jsonl")) == parse_lines(&read(folder, "scenes.jsonl")));
    }

    #[test]
    fn the_study_is_whole_before_and_after_it_is_served() {
        assert_is_whole(&samples());

        let folder = samples();
        let mut server = command(&folder, "study serve --data study --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let mut printed = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
        let has_restored = printed.any(|line| line.starts_with("Listening"));
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(has_restored);
        assert_is_whole(&folder);
    }

    #[test]
    fn the_studys_labels_survive_its_migration() {
        let folder = samples();
        let data = folder.path().join("study");
        // The sample has no sheet, so this adds one as that release stored it.
        let labels = json!([{
            "utterance": 0, "start": 0, "end": 7, "ids": ["4"], "either": false, "tags": ["siz"],
            "proposed": true, "confirmed": true,
        }]);
        let speakers = json!(["solver", "operator"].repeat(9));
        let released = rusqlite::Connection::open(data.join("study.sqlite")).unwrap();
        let insert = "INSERT INTO sheets VALUES (1, 'aki', 3, 2, ?, ?)";
        released.execute(insert, [labels.to_string(), speakers.to_string()]).unwrap();
        drop(released);
        let sheet = sheets::one(&store::open(&data).unwrap(), 1, "aki").unwrap();
        assert_eq!((sheet.revision, json!(sheet.labels)), (3, labels));
    }

    #[test]
    fn the_elan_file_gives_its_edit_and_nothing_else() {
        let folder = samples();
        assert_eq!(run(&folder, "study import elan --data study"), "0 of 1 files changed something\n");
        let edited = read(&folder, "elan/D0001.eaf").replacen("<ANNOTATION_VALUE>4<", "<ANNOTATION_VALUE>5<", 1);
        fs::write(folder.path().join("elan/D0001.eaf"), edited).unwrap();
        assert!(run(&folder, "study import elan --data study").contains("1 new or changed, 0 removed, as elan"));

        run(&folder, "study export --data study --out corpus");
        let scene = parse_lines(&read(&folder, "corpus/scenes.jsonl")).remove(0);
        let mentions = || scene["events"].as_array().unwrap().iter().filter(|event| event["type"] == "mention");
        assert_eq!(mentions().map(|it| it["ids"][0].as_str().unwrap()).collect::<String>(), "517726533");
        assert_eq!(mentions().filter(|mention| mention["confirmed"] == true).count(), 1);
    }
}
