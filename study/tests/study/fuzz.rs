//! Participants who send anything at any time. Nothing may stop a commit, a restart or an export.

use kosoado::reference::{Dialogue, Options};
use kosoado::scene::{Action, Scene};
use kosoado::tangram::{Area, scatter};
use kosoado_study::corpus::{self, ExportOptions, Format};
use kosoado_study::goal::Goal;
use kosoado_study::people::{check_results, withdraw};
use kosoado_study::protocol::{Act, Meant, Message, View, Words};
use kosoado_study::record::{Microphone, Role};
use kosoado_study::settings::Settings;
use kosoado_study::sound::{Packets, SoundFrame};
use kosoado_study::store;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::lab::*;
use crate::mutate::{self, fuzz};
use crate::voice::*;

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

/// Four people come and go while time passes and the server restarts. `send` is what one of them does.
fn stir(lab: &mut Lab, random: &mut StdRng, send: fn(&mut Lab, Tab, &mut StdRng)) {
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
            _ => send(lab, tabs[person], random),
        }
    }
    lab.commit();
}

#[test]
fn the_protocol() {
    let mut messages = 0;
    fuzz(12, |random| {
        let mut lab = Lab::new(&format!("task = '{}'\n{BRISK}", ["pair", "pair", "solo"].choose(random).unwrap()));
        stir(&mut lab, random, send_frame);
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

/// An act, a report on the microphone, or a sound frame that may be damaged anywhere.
fn send_spoken(lab: &mut Lab, tab: Tab, random: &mut StdRng) {
    let dialogue = match lab.views(tab).choose(random).filter(|_| random.random_bool(0.1)).unwrap_or(&lab.view(tab)) {
        View::Puzzle(puzzle) => puzzle.dialogue,
        View::Speak { dialogue, .. } | View::Listen { dialogue, .. } => *dialogue,
        _ => return send_frame(lab, tab, random),
    };
    match random.random_range(0..20) {
        0 => drop(
            lab.act(tab, microphone(*[Microphone::Live, Microphone::Muted, Microphone::Dead].choose(random).unwrap())),
        ),
        1..4 => send_frame(lab, tab, random),
        _ => {
            let mut said = lab.utter(tab, dialogue, speech(random.random_range(0..99), random.random_range(1..30)));
            if random.random_bool(0.5) {
                said.t = *[lab.now as f64, f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, 0.0].choose(random).unwrap();
            }
            let mut bytes = said.frame(lab.now as f64).encode();
            if random.random_bool(0.4) {
                mutate::bytes(&mut bytes, random);
            }
            // A higher number would end this participant's part in the test.
            if let Ok(frame) = SoundFrame::decode(&bytes) {
                let frame = SoundFrame { seq: frame.seq.min(said.seq), ..frame };
                lab.study.hear(lab.now, lab.tabs[tab].worker.participant, tab as u64, &frame);
            }
        }
    }
}

#[test]
fn the_protocol_of_a_spoken_study() {
    let (mut stored, mut played) = (0, 0);
    fuzz(12, |random| {
        let task = ["pair", "pair", "solo"].choose(random).unwrap();
        let mut lab = Lab::new(&format!("task = '{task}'\n{VOICE}\n{BRISK}"));
        stir(&mut lab, random, send_spoken);
        lab.restart();
        for recording in store::recordings(&lab.store).unwrap() {
            for stretch in [Role::Solver, Role::Operator].into_iter().flat_map(|role| lab.sound(recording.id, role)) {
                assert!((0..=lab.now - recording.started).contains(&stretch.t), "{}", stretch.t);
                stored += 1;
            }
        }
        for frame in lab.tabs.iter().flat_map(|tab| &tab.played) {
            assert!(Packets::parse(SoundFrame::decode(frame).unwrap().packets).unwrap().ms() > 0.0);
            played += 1;
        }
    });
    assert!(stored > 100 && played > 30, "the participants hardly spoke: {stored} stored, {played} played");
}

#[test]
fn opus_packets() {
    let (mut taken, mut refused) = (0, 0);
    fuzz(5000, |random| {
        // A short packet that is mostly small numbers and 255s tries the framing harder than a damaged one does.
        let byte = |_| *[0, 1, 2, 3, 0x41, 0x82, 0xc3, 252, 255, random.random()].choose(random).unwrap();
        let packet: Vec<u8> = (0..12).map(byte).collect();
        let mut bytes = speech(0, 2).as_bytes().to_vec();
        let length = random.random_range(0..=packet.len());
        bytes.extend([length as u8, 0].iter().chain(&packet[..length]));
        if random.random_bool(0.3) {
            mutate::bytes(&mut bytes, random);
        }
        let Ok(packets) = Packets::parse(&bytes) else { return refused += 1 };
        assert_eq!(packets.as_bytes(), bytes);
        assert_eq!(packets.iter().map(|packet| packet.samples).sum::<u32>(), packets.samples());
        assert!(packets.iter().all(|packet| (10.0..=120.0).contains(&packet.ms())));
        taken += 1;
    });
    assert!(taken > 500 && refused > 500, "{taken} taken, {refused} refused");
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
