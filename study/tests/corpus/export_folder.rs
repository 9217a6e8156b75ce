//! What an export leaves in the folder that will be published, and what it leaves alone.

use std::fs;
use std::path::Path;

use kosoado_study::corpus::{self, ExportOptions, Format};
use kosoado_study::people::withdraw;
use serde_json::json;

use crate::fixture::*;

const FORMATS: [Format; 3] = [Format::Jsonl, Format::Csv, Format::Eaf];

/// The names and the contents of all files under a folder, hidden ones too.
fn everything_in(folder: &Path) -> String {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut all = String::new();
    for path in paths {
        all += &path.file_name().unwrap().to_string_lossy();
        all += &if path.is_dir() { everything_in(&path) } else { fs::read_to_string(&path).unwrap() };
    }
    all
}

/// The worker `leaver` is in the first of its two dialogues.
fn two_pairs() -> Study {
    let study = Study::with(&[said(900, "solver", "秘密"), json!({ "type": "pointer", "t": 950, "x": 1, "y": 2 })]);
    study.add_dialogue(&[said(900, "solver", "三角")]);
    study.store.execute("UPDATE dialogues SET solver = 12, operator = 13 WHERE id = 2", []).unwrap();
    study.store.execute("INSERT INTO participants VALUES (10, 0, 0, 'finished', 0, 0, '{}', '{}')", []).unwrap();
    study.add_worker(10, "leaver", "7YJTPX3W");
    study
}

#[test]
fn an_export_that_is_under_way_has_written_nothing_there() {
    for format in FORMATS {
        let (study, mut seen) = (two_pairs(), Vec::new());
        let look = |_, _| seen.push(everything_in(&study.out("")));
        corpus::export(study.folder.path(), format, &study.out(""), &ExportOptions::default(), look).unwrap();
        assert_eq!(seen, ["", ""]);
    }
}

#[test]
fn any_export_clears_the_folder_of_someone_who_has_withdrawn() {
    for format in FORMATS {
        let study = two_pairs();
        for earlier in FORMATS {
            study.export(earlier);
        }
        let leftovers = [study.out(".unfinished-a1B2c3"), study.folder.path().join("unfinished-export")];
        for folder in &leftovers {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join("D0001.eaf"), "秘密").unwrap();
        }
        fs::write(study.out("README.txt"), "our own notes").unwrap();
        withdraw(study.folder.path(), "leaver").unwrap();

        assert!(study.export(format).contains("files of other formats removed"));
        let all = everything_in(&study.out(""));
        assert!(!["秘密", "D0001", "p0000000a"].iter().any(|trace| all.contains(trace)), "{all}");
        assert!(all.contains("三角") && all.contains("our own notes") && study.out("D0002.eaf").exists());
        assert!(leftovers.iter().all(|folder| !folder.exists()));
    }
}

#[test]
fn a_withdrawal_during_an_export_publishes_nothing() {
    let study = two_pairs();
    let leave = |done, _| {
        if done == 1 {
            study.store.execute("INSERT INTO withdrawals VALUES (10, 0)", []).unwrap();
        }
    };
    let exported = corpus::export(study.folder.path(), Format::Jsonl, &study.out(""), &ExportOptions::default(), leave);
    assert!(exported.err().unwrap().to_string().contains("withdrew"));
    assert_eq!(everything_in(&study.out("")), "");
}

#[test]
fn an_elan_file_is_kept_even_if_it_is_saved_during_the_export() {
    let study = two_pairs();
    study.export(Format::Eaf);
    let edited = study.read("D0001.eaf").replace("Mouse", "Notes");
    let save = |_, _| fs::write(study.out("D0001.eaf"), &edited).unwrap();
    let exported = corpus::export(study.folder.path(), Format::Eaf, &study.out(""), &ExportOptions::default(), save);
    assert!(exported.err().unwrap().to_string().contains("D0001.eaf has been edited"));
    study.export(Format::Csv);

    withdraw(study.folder.path(), "leaver").unwrap();
    let refusal = study.try_export(Format::Jsonl, &ExportOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("withdrawn, so delete it"), "{refusal}");
    assert_eq!(study.read("D0001.eaf"), edited);
}

#[cfg(unix)]
#[test]
fn the_studys_own_files_are_never_written_over() {
    let study = two_pairs();
    let (data, settings) = (study.folder.path(), study.folder.path().join("study.toml"));
    fs::write(&settings, "language = 'ja'").unwrap();
    for name in ["scenes.jsonl", "summary.csv", "utterances.csv"] {
        std::os::unix::fs::symlink(&settings, data.join(name)).unwrap();
    }
    for format in FORMATS {
        corpus::export(data, format, data, &ExportOptions::default(), |_, _| {}).unwrap();
    }
    assert_eq!(fs::read_to_string(settings).unwrap(), "language = 'ja'");
    assert_eq!(study.scenes().len(), 2);
}
