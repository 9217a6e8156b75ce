//! After an orderly stop, the two databases are whole without their -wal files.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::Command;

use kosoado_study::corpus::Label;
use kosoado_study::store::{self, STUDY_FILE, WORKERS_FILE, Workers};
use serde_json::json;
use tempfile::TempDir;

use crate::program::{Folder, PROGRAM, Process, Server, count, wait_for, worker_ids};

/// What a researcher has who copies the two files alone.
fn copy_databases(folder: &Folder) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for name in [STUDY_FILE, WORKERS_FILE] {
        fs::copy(folder.data().join(name), copy.path().join(name)).unwrap();
    }
    copy
}

#[test]
fn each_signal_leaves_whole_files_though_sockets_and_other_programs_have_them_open() {
    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
        let folder = Folder::new();
        let server = folder.serve();
        let _other_program = (store::open(&folder.data()).unwrap(), Workers::open(&folder.data()).unwrap());
        let _sockets = ["ann", "ben"].map(|worker| server.admit(worker));
        server.stop(signal);

        let copy = copy_databases(&folder);
        assert_eq!(count(copy.path(), "participants"), 2, "signal {signal}");
        assert_eq!(worker_ids(copy.path()), ["ann", "ben"], "signal {signal}");
    }
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let folder = Folder::new();
    let mut nohup = Command::new("nohup");
    let server = Server::start(nohup.args([PROGRAM, "study", "serve", "--port", "0", "--data"]).arg(folder.data()));
    server.process.signal(libc::SIGHUP);
    for (worker, total) in [("ann", 1), ("ben", 2)] {
        server.admit(worker);
        wait_for(|| (count(&folder.data(), "participants") == total).then_some(()));
    }
    server.stop(libc::SIGTERM);
    assert!(!folder.data().join("study.sqlite-wal").exists());
    assert_eq!(worker_ids(copy_databases(&folder).path()), ["ann", "ben"]);
}

#[test]
fn annotators_requests_that_are_under_way_neither_hold_the_server_nor_stay_outside_the_files() {
    let folder = Folder::new();
    folder.run("rehearse --pairs 1 --seconds 1 --data study-data").unwrap();
    let mut server = folder.serve();
    let secret = fs::read_to_string(folder.data().join("secret")).unwrap();
    let utterances = count(&folder.data(), "events WHERE dialogue = 1 AND type = 'utterance'");
    let label = Label { end: 1, ids: vec!["1".into()], confirmed: true, ..Label::default() };
    let body = json!({ "revision": 0, "utterances": utterances, "labels": [label] }).to_string();
    let save = |annotator: &str, missing_bytes: usize| {
        let head = format!("Authorization: Bearer {secret}\r\nContent-Type: application/json");
        let length = body.len() + missing_bytes;
        let mut stream = server.stream();
        write!(
            stream,
            "PUT /api/corpus/1/sheets/{annotator} HTTP/1.0\r\n{head}\r\nContent-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        stream
    };
    let answer = std::io::read_to_string(save("answered", 0)).unwrap();
    assert!(answer.contains(" 200 "), "{answer}");

    let _socket = server.admit("ann");
    // While another program writes, a save has to wait.
    let other_program = store::open(&folder.data()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let _requests = [save("waiting", 0), save("half_sent", 1)];
    // The answer to a later request shows that the server has taken those two.
    let mut later = server.stream();
    write!(later, "GET /api/corpus HTTP/1.0\r\nAuthorization: Bearer {secret}\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(later).unwrap().contains(" 200 "));
    server.process.signal(libc::SIGTERM);
    wait_for(|| std::net::TcpStream::connect(server.address).err());
    other_program.execute_batch("ROLLBACK").unwrap();
    assert!(server.process.wait().success());

    let copy = copy_databases(&folder);
    assert_eq!(count(copy.path(), "sheets WHERE annotator = 'answered'"), 1);
    for table in ["sheets", "participants", "events"] {
        assert_eq!(count(copy.path(), table), count(&folder.data(), table), "{table}");
    }
}

#[test]
fn a_rehearsal_ends_with_whole_files() {
    let folder = Folder::new();
    folder.run("rehearse --pairs 1 --seconds 1 --data study-data").unwrap();
    let copy = copy_databases(&folder);
    assert_eq!(worker_ids(copy.path()).len(), 2);
    assert!(count(copy.path(), "events") > 0);
    assert_eq!(count(copy.path(), "events"), count(&folder.data(), "events"));
}

#[test]
fn an_interrupted_rehearsal_leaves_whole_files_too() {
    let folder = Folder::new();
    let other_program = store::create(&folder.data()).unwrap();
    let mut rehearse = folder.command("rehearse --pairs 1 --seconds 100 --data study-data");
    let rehearsal = Process(rehearse.process_group(0).spawn().unwrap());
    wait_for(|| (count(&folder.data(), "events") > 0).then_some(()));
    // SAFETY: it takes no pointer. As a terminal does, it signals the rehearsal's group, which has its server too.
    assert_eq!(unsafe { libc::killpg(rehearsal.0.id() as i32, libc::SIGTERM) }, 0);
    let lock = File::open(folder.data().join("lock")).unwrap();
    wait_for(|| lock.try_lock().ok());

    let copy = copy_databases(&folder);
    assert_eq!(count(copy.path(), "events"), count(&folder.data(), "events"));
    assert_eq!(worker_ids(copy.path()).len(), 2);
    drop(other_program);
}

#[test]
fn a_server_whose_output_nobody_reads_serves() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut serve = folder.command("serve --port 0");
    let process = Process(serve.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
    let server = Server { process, address: wait_for(|| kosoado_study::server::last_address(&folder.data())) };
    server.admit("ann");
    server.stop(libc::SIGTERM);
}
