//! `kosoado study export` and `import`, as a researcher runs them.
#![cfg(feature = "study")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use kosoado::tangram::{Area, scatter};
use kosoado_study::store::{self, Json};
use serde_json::Value;

/// A command that runs in `folder`, where the study is in its default place.
fn kosoado(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn run(folder: &Path, arguments: &str) -> String {
    let output = kosoado(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_rehearsal_becomes_a_corpus_and_then_a_model() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "study rehearse --pairs 4 --seconds 4 --data study-data");
    assert!(run(folder, "study export --format jsonl --out corpus").contains("played by bots"));
    run(folder, "train reference corpus/scenes.jsonl --out model.bin");
    let report: Value =
        serde_json::from_str(&run(folder, "eval reference corpus/scenes.jsonl --model model.bin --json")).unwrap();

    let store = store::open(&folder.join("study-data")).unwrap();
    let meant: i64 =
        store.query_row("SELECT count(*) FROM events WHERE type = 'mention'", [], |row| row.get(0)).unwrap();
    let score = &report["model"][0]["all"];
    assert_eq!(score["count"], meant);
    // On the training data, so this shows only that words and referents came through together. Chance is 1 in 7.
    assert!(score["percent"].as_f64().unwrap() > 70.0, "{score}");

    run(folder, "study export --format eaf --out corpus");
    let dialogues = store::recordings(&store).unwrap().len();
    assert_eq!(run(folder, "study import corpus"), format!("0 of {dialogues} files changed something\n"));
}

const DIALOGUES: usize = 100;
/// Fifteen minutes at 65 a second.
const SAMPLES: usize = 58_500;
const MAX_MEMORY_KB: u64 = 200_000;

/// Each dialogue also has 150 messages, each with a reference, and a piece under the cursor every second.
fn fill(data: &Path) {
    let store = store::create(data).unwrap();
    let count = |name: &str, last: usize| {
        format!("{name}(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM {name} WHERE n < {last})")
    };
    let dialogues = format!(
        "WITH RECURSIVE {} INSERT INTO dialogues (pair, round, solver, operator, language, synthetic, objects, started,
         ended, outcome) SELECT n, 1, 2 * n, 2 * n + 1, 'ja', 0, ?, 0, 900000, 'timed_out' FROM numbers",
        count("numbers", DIALOGUES)
    );
    store.execute(&dialogues, [Json(scatter(1, Area::default()))]).unwrap();
    let kinds = [
        ("pointer", SAMPLES, "'x', n % 997 + 0.25, 'y', n % 691 + 0.5, 'by', 'operator'"),
        ("hover", 900, "'ids', json_array(cast(1 + n % 7 AS text)), 'by', 'operator'"),
        ("utterance", 150, "'speaker', 'solver', 'text', '右の大きい三角を回して', 'typed', json_array()"),
        ("mention", 150, "'text', '右の大きい三角', 'start', 0, 'ids', json_array('1')"),
    ];
    let selects = kinds.iter().enumerate().map(|(part, (kind, count, fields))| {
        let t = format!("n * 900000 / {count}");
        format!("SELECT {t}, n, {part}, '{kind}', json_object('type', '{kind}', 't', {t}, {fields}) FROM numbers WHERE n <= {count}")
    });
    let selects = selects.collect::<Vec<_>>().join(" UNION ALL ");
    store
        .execute_batch(&format!(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;
             CREATE TEMP TABLE one (t, seq, part, type, event);
             WITH RECURSIVE {} INSERT INTO one {selects} ORDER BY 1, 3;
             INSERT INTO events SELECT id, t, 1, part, seq, type, event FROM dialogues CROSS JOIN one",
            count("numbers", SAMPLES)
        ))
        .unwrap();
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The most memory that a process has held so far. Only Linux says.
fn peak_memory_kb(process: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

/// Exports while the server runs and the database is being written to.
fn export_full_size(folder: &Path, format: &str) {
    let mut server = Running(kosoado(folder, "study serve --port 0").stdout(Stdio::piped()).spawn().unwrap());
    let mut printed = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(printed.any(|line| line.starts_with("Listening")));

    let store = store::open(&folder.join("study-data")).unwrap();
    let typing =
        "INSERT INTO events VALUES (1, 0, 2, random(), 0, 'typing', '{\"type\":\"typing\",\"t\":0,\"by\":\"solver\"}')";
    let arguments = format!("study export --format {format} --out corpus");
    let mut export = kosoado(folder, &arguments).stdout(Stdio::piped()).spawn().unwrap();
    let (started, mut peak) = (Instant::now(), 0);
    while export.try_wait().unwrap().is_none() {
        peak = peak_memory_kb(&export).unwrap_or(peak);
        store.execute(typing, []).unwrap();
        std::thread::sleep(Duration::from_millis(20));
    }
    println!("{format}: {:.1} s, {:.1} MB", started.elapsed().as_secs_f64(), peak as f64 / 1000.0);
    let output = export.wait_with_output().unwrap();
    assert!(output.status.success() && server.0.try_wait().unwrap().is_none());
    assert!(peak < MAX_MEMORY_KB, "{peak} KB");
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(summary.contains(&format!("{}  cursor samples", DIALOGUES * SAMPLES)), "{summary}");
}

fn lines_of(path: &Path) -> impl Iterator<Item = String> + use<> {
    BufReader::new(File::open(path).unwrap()).lines().map(Result::unwrap)
}

#[test]
fn a_hundred_full_dialogues_export_while_the_server_runs() {
    let folder = tempfile::tempdir().unwrap();
    fill(&folder.path().join("study-data"));
    export_full_size(folder.path(), "jsonl");
    let counts = lines_of(&folder.path().join("corpus/scenes.jsonl")).map(|scene| {
        ["pointer", "hover", "utterance", "mention"].map(|kind| scene.matches(&format!("\"type\":\"{kind}\"")).count())
    });
    assert_eq!(counts.collect::<Vec<_>>(), [[SAMPLES, 900, 150, 150]; DIALOGUES]);
}

#[test]
#[ignore = "the figures for the other two formats in docs/export.md"]
fn a_hundred_full_dialogues_as_tables_and_for_elan() {
    let folder = tempfile::tempdir().unwrap();
    fill(&folder.path().join("study-data"));
    export_full_size(folder.path(), "csv");
    let tables = folder.path().join("corpus/events").read_dir().unwrap();
    let samples = tables.map(|table| lines_of(&table.unwrap().path()).filter(|row| row.contains(",pointer,")).count());
    assert_eq!(samples.collect::<Vec<_>>(), [SAMPLES; DIALOGUES]);
    export_full_size(folder.path(), "eaf");
    assert_eq!(run(folder.path(), "study import corpus"), "0 of 100 files changed something\n");
}
