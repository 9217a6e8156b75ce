//! Participants who send anything at any time. Nothing may stop a commit, a restart or an export.

use kosoado::reference::{Dialogue, Options};
use kosoado::scene::{Action, Scene};
use kosoado::tangram::{Area, scatter};
use kosoado_study::corpus::{self, ExportOptions, Format};
use kosoado_study::goal::Goal;
use kosoado_study::people::{check_results, withdraw};
use kosoado_study::protocol::{Act, Meant, Message, View, Words};
use kosoado_study::settings::Settings;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::lab::*;
use crate::mutate::{self, fuzz};

const BRISK: &str =
    "puzzles = { per_pair = 2, seconds = 30, hint_every_seconds = 5, break_seconds = 2, swap_after = 1 }
waiting = { longest_seconds = 60, ready_seconds = 20, absence_seconds = 15, idle_seconds = 40 }
solo.items = 12";

/// What a page might send from this screen.
fn plausible(lab: &Lab, view: &View, random: &mut StdRng) -> Act {
    let text =
        ["右の三角", " 090-1234-5678 ", "a@b.example😀", "=1+1\n\u{7}", "\u{3000}それ\u{85}"].choose(random).unwrap();
    let words = Words { ago: vec![900, 500, 700], ..words(text) };
    let piece = scatter(random.random_range(0..9), Area::default()).swap_remove(random.random_range(0..7));
    let ids = vec![piece.id.clone()];
    match *view {
        View::Consent { .. } => Act::Consent { given: true },
        View::Device { .. } => Act::Device { width: 1280, height: 800, capable: true, voice: true },
        View::Quiz { .. } => Act::Quiz { answers: lab.settings.texts().quiz.iter().map(|it| it.answer).collect() },
        View::Practice { .. } => Act::Practice { objects: Goal::practice().0.objects },
        View::Waiting { .. } | View::Ready { .. } => Act::Ready,
        View::Describe { round, .. } => Act::Describe { round, words },
        View::Speak { round, .. } => Act::Spoken { round },
        View::Pick { round, .. } | View::Listen { round, .. } => Act::Pick { round, ids },
        View::Survey { .. } => Act::Survey { answers: [("comments".into(), words.text)].into() },
        View::Puzzle(_) | View::Done { .. } => match random.random_range(0..60) {
            0 => Act::Leave,
            1 => Act::Say(Words { meant: Some(Meant { text: "右".into(), ids }), ..words }),
            2..10 => Act::Typing,
            10..20 => Act::Say(words),
            20..28 => Act::Hover { ids },
            28..36 => Act::Pointer { x: 300.0, y: 200.0 },
            36..48 => position(&piece),
            _ => operation(&piece.id, *[Action::Grab, Action::Flip, Action::Release].choose(random).unwrap()),
        },
    }
}

fn send_frame(lab: &mut Lab, tab: Tab, random: &mut StdRng) {
    // Now and then an act belongs to a screen that has gone.
    let views = lab.views(tab);
    let view = if random.random_bool(0.9) { views.last() } else { views.choose(random) }.unwrap();
    let dialogue = if let View::Puzzle(puzzle) = view { Some(puzzle.dialogue) } else { None };
    let entry = |_| {
        let act = plausible(lab, view, random);
        let (seq, t, act) = lab.make(tab, act);
        json!({ "seq": seq, "t": t - random.random_range(0..50), "dialogue": dialogue, "act": act })
    };
    let mut frame = json!({ "entries": (0..3).map(entry).collect::<Vec<_>>(), "now": lab.now });
    while random.random_bool(0.5) {
        mutate::json(&mut frame, random);
    }
    // The highest number would end this participant's part in the test.
    let text = frame.to_string().replace(&format!("\"seq\":{}", u32::MAX), "\"seq\":0");
    if let Ok(frame) = serde_json::from_str(&text) {
        lab.study.receive(lab.now, lab.tabs[tab].worker.participant, tab as u64, &frame);
    }
}

#[test]
fn the_protocol() {
    let mut messages = 0;
    fuzz(12, |random| {
        let mut lab = Lab::new(&format!("task = '{}'\n{BRISK}", ["pair", "pair", "solo"].choose(random).unwrap()));
        let mut tabs: Vec<Tab> = (0..4).map(|person| lab.open(&format!("w{person}"))).collect();
        for step in 0..400 {
            let person = random.random_range(0..tabs.len());
            lab.now += [0, 0, 1, 200].choose(random).unwrap();
            match random.random_range(0..200) {
                _ if lab.outcome(tabs[person]).is_some() && random.random_bool(0.2) => {
                    tabs[person] = lab.open(&format!("n{step}"))
                }
                0 => drop(lab.study.stop_pair(lab.now, random.random_range(0..3))),
                event @ (1 | 2) => {
                    if event == 2 {
                        withdraw(lab.folder.path(), &lab.tabs[tabs[person]].worker.id).unwrap();
                    }
                    lab.restart();
                    if event == 2 {
                        tabs[person] = lab.open(&format!("n{step}"));
                    }
                    tabs.iter_mut().for_each(|tab| *tab = lab.reopen(*tab));
                }
                3..6 => lab.close(tabs[person]),
                6..16 => tabs[person] = lab.reopen(tabs[person]),
                16..22 => lab.pass(random.random_range(1..12)),
                22..90 => lab.commit(),
                _ => send_frame(&mut lab, tabs[person], random),
            }
        }
        lab.commit();
        let heard = lab.tabs.iter().flat_map(|tab| &tab.heard);
        assert!(heard.filter(|message| matches!(message, Message::Rejected { .. })).count() > 0);

        let out = lab.folder.path().join("out");
        for format in [Format::Jsonl, Format::Csv, Format::Eaf] {
            corpus::export(lab.folder.path(), format, &out, &ExportOptions::default(), |_, _| {}).unwrap();
        }
        for line in std::fs::read_to_string(out.join("scenes.jsonl")).unwrap().lines() {
            Dialogue::new(&serde_json::from_str::<Scene>(line).unwrap(), Options::default()).unwrap();
            messages += line.matches("\"utterance\"").count();
        }
        let files = out.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let files: Vec<_> = files.filter(|file| file.extension().is_some_and(|it| it == "eaf")).collect();
        let imported = corpus::import(lab.folder.path(), &files, &Default::default()).unwrap();
        assert!(imported.iter().all(|file| file.changed + file.removed == 0));
    });
    assert!(messages > 100, "the participants hardly got to the task: {messages} messages");
}

#[test]
fn settings_and_result_files() {
    let mut lab = Lab::new("");
    let tab = lab.open("worker-ann");
    let results =
        format!("id,code,remark\r\nworker-ann,{},\"a \"\"good\"\"\ntask\"\r\n\r\nx;y\tz\n", lab.tabs[tab].worker.code);
    let template = std::fs::read_to_string(Settings::init(tempfile::tempdir().unwrap().path()).unwrap()).unwrap();
    let mut taken = 0;
    fuzz(200, |random| {
        if let Ok(rows) = check_results(lab.folder.path(), &lab.settings, &mutate::text(&results, random)) {
            assert!(rows.is_sorted_by(|a, b| a.row < b.row));
        }
        if let Ok(settings) = Settings::load(lab.folder.path(), &mutate::text(&template, random)) {
            taken += usize::from(!settings.fill(&settings.texts().consent).is_empty());
        }
    });
    assert!(taken > 20);
}
