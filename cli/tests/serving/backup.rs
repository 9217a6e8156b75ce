//! `kosoado study backup`.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::Path;
use std::process::Stdio;

use kosoado_study::settings::Settings;
use kosoado_study::store::{self, Workers};

use crate::program::{Folder, Process, Server, count, wait_for, worker_ids};

const GOALS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../study/goals");

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = entries.collect();
    names.sort();
    names
}

fn assert_private(path: &Path) {
    assert_eq!(path.metadata().unwrap().mode() & 0o077, 0, "{}", path.display());
    for entry in fs::read_dir(path).into_iter().flatten() {
        assert_private(&entry.unwrap().path());
    }
}

#[test]
fn backups_finish_while_bots_play_and_can_be_exported_and_served() {
    let folder = Folder::new();
    let data = folder.data();
    store::create(&data).unwrap();
    let mut rehearse = folder.command("rehearse --pairs 3 --seconds 600 --data study-data");
    let mut rehearsal = Process(rehearse.stdout(Stdio::null()).spawn().unwrap());
    let mut events = 0;
    for name in ["first", "second", "third"] {
        let before = wait_for(|| Some(count(&data, "events")).filter(|now| *now > events));
        folder.run(&format!("backup --out backups/{name}")).unwrap();
        let copy = folder.join(&format!("backups/{name}"));
        assert_eq!(names_in(&copy), ["secret", "study.sqlite", "workers.sqlite"]);
        assert_private(&copy);
        events = count(&copy, "events");
        assert!(events >= before);
        assert_eq!(count(&copy, "pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
        let workers = Workers::open(&copy).unwrap().all().unwrap();
        for profile in store::profiles(&store::open(&copy).unwrap()).unwrap() {
            assert!(workers.iter().any(|worker| worker.participant == profile.id));
        }
    }
    assert!(rehearsal.0.try_wait().unwrap().is_none(), "the bots are still playing");
    assert_eq!(names_in(&folder.join("backups")), ["first", "second", "third"]);

    let copy = folder.join("backups/third");
    assert_eq!(fs::read(copy.join("secret")).unwrap(), fs::read(data.join("secret")).unwrap());
    folder.run("export --data backups/third --out corpus").unwrap();
    let scenes = fs::read_to_string(folder.join("corpus/scenes.jsonl")).unwrap();
    assert_eq!(scenes.lines().count() as i64, count(&copy, "dialogues"));
    let server = Server::start(&mut folder.command("serve --port 0 --data backups/third"));
    server.admit("ann");
    server.stop(libc::SIGTERM);
}

#[test]
fn a_backup_has_the_settings_and_every_goal_file_wherever_it_lay() {
    let folder = Folder::new();
    let data = folder.data();
    store::create(&data).unwrap();
    fs::create_dir(data.join("goals")).unwrap();
    for (goal, place) in [("duck", "study-data/goals/a.json"), ("fox", "study-data/b.json"), ("lamp", "c.json")] {
        fs::copy(format!("{GOALS}/{goal}.goal.json"), folder.join(place)).unwrap();
    }
    symlink(format!("{GOALS}/rocket.goal.json"), data.join("link.json")).unwrap();
    let goals = format!("'goals/a.json', '../c.json', './b.json', 'link.json', '{GOALS}/teapot.goal.json', 'fish'");
    fs::write(data.join("study.toml"), format!("\u{feff}# 予備実験\r\npuzzles.goals = [{goals}]\r\n")).unwrap();
    let figures = |data: &Path| -> Vec<_> {
        Settings::load(data, "").unwrap().goals.into_iter().map(|goal| goal.objects).collect()
    };
    let expected = figures(&data);

    folder.run("backup --out copy").unwrap();
    fs::remove_dir_all(&data).unwrap();
    fs::remove_file(folder.join("c.json")).unwrap();
    let copy = folder.join("copy");
    assert_eq!(figures(&copy), expected);
    assert_eq!(names_in(&copy.join("outside-goals")), ["2-c.json", "5-teapot.goal.json"]);
    assert!(fs::read_to_string(copy.join("study.toml")).unwrap().starts_with("# 予備実験\r\n"));
    assert_private(&copy);
}

#[test]
fn a_withdrawal_under_way_is_whole_in_the_backup() {
    let folder = Folder::new();
    let data = folder.data();
    fs::write(data.join("study.toml"), "platform = 'links'").unwrap();
    let ids = Workers::open(&data).unwrap().issue_links(2).unwrap();
    let server = folder.serve();
    let _sockets = [0, 1].map(|index| server.admit(&ids[index]));
    server.stop(libc::SIGTERM);
    let [leaving, staying] = &Workers::open(&data).unwrap().all().unwrap()[..] else { panic!() };
    let study = store::open(&data).unwrap();
    // A withdrawal that has yet to commit, and then to erase the worker's id and link.
    study.execute_batch("BEGIN IMMEDIATE").unwrap();
    study.execute("INSERT INTO withdrawals VALUES (?, 0)", [leaving.participant]).unwrap();
    let mut backup = Process(folder.command("backup --out copy").stdout(Stdio::null()).spawn().unwrap());
    wait_for(|| names_in(&folder.join("")).into_iter().find(|name| name.starts_with("copy")));
    assert!(!folder.join("copy").exists());
    study.execute_batch("COMMIT").unwrap();
    assert!(backup.wait().success());

    let copy = folder.join("copy");
    let bytes = fs::read(copy.join("workers.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains(&leaving.id));
    assert_eq!((count(&copy, "withdrawals"), worker_ids(&copy)), (1, vec![staying.id.clone()]));
}

#[test]
fn a_backup_overwrites_nothing() {
    let folder = Folder::new();
    assert!(folder.run("backup --out copy").unwrap_err().contains("holds no study"));
    // Links can be issued before there are recordings.
    let issue_link = || Workers::open(&folder.data()).unwrap().issue_links(1).unwrap().remove(0);
    let early = issue_link();
    fs::create_dir(folder.join("copy")).unwrap();
    folder.run("backup --out copy/").unwrap();

    let late = issue_link();
    fs::write(folder.join("notes"), "mine").unwrap();
    symlink("copy", folder.join("link")).unwrap();
    symlink("nowhere", folder.join("dangling")).unwrap();
    for out in ["copy", "link", "dangling", "notes", "study-data", "."] {
        assert!(folder.run(&format!("backup --out {out}")).unwrap_err().contains("never overwrites"), "{out}");
    }
    let copy = Workers::open(&folder.join("copy")).unwrap();
    assert!(copy.has_link(&early).unwrap() && !copy.has_link(&late).unwrap());
    assert_eq!(fs::read_to_string(folder.join("notes")).unwrap(), "mine");
}

#[test]
fn a_backup_that_fails_leaves_nothing() {
    let folder = Folder::new();
    let data = folder.data();
    store::create(&data).unwrap();
    fs::write(data.join("study.toml"), "puzzles.goals = ['lost.json']").unwrap();
    assert!(folder.run("backup --out copy").unwrap_err().contains("lost.json"));
    fs::write(data.join("study.toml"), "").unwrap();
    fs::write(data.join("workers.sqlite"), "This is not a database.").unwrap();
    assert!(folder.run("backup --out copy").unwrap_err().contains("workers.sqlite"));
    assert_eq!(names_in(&folder.join("")), ["study-data"]);
}
