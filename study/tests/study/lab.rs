//! The real rules and the real store, with a clock that the test moves and clients without sockets.

use std::sync::Arc;

use kosoado::scene::{Action, SceneObject};
use kosoado_study::goal::Goal;
use kosoado_study::protocol::{Act, Entry, Frame, Hello, Message, PuzzleView, View, Words};
use kosoado_study::record::{Outcome, Record, Role};
use kosoado_study::session::{Line, Outgoing, Study};
use kosoado_study::settings::{Channel, Settings};
use kosoado_study::store::{self, Profile, Recording, Worker, Workers};
use rusqlite::Connection;
use serde_json::value::to_raw_value;
use tempfile::TempDir;
use tokio::sync::mpsc::Receiver;

pub struct Lab {
    pub folder: TempDir,
    pub settings: Arc<Settings>,
    pub store: Connection,
    pub study: Study,
    pub now: i64,
    pub tabs: Vec<Client>,
}

/// An index into `tabs`, and the serial of its connection.
pub type Tab = usize;

pub struct Client {
    pub worker: Worker,
    pub inbox: Receiver<Outgoing>,
    pub heard: Vec<Message>,
    /// Sound frames, and the ids of the solo descriptions that it was to be sent.
    pub played: Vec<Vec<u8>>,
    pub descriptions: Vec<i64>,
    pub seq: u32,
    pub sound_seq: u32,
    /// How far this client's clock is ahead.
    pub skew: i64,
    pub is_reading: bool,
}

/// Numbered acts with their times on the client's clock.
pub type Outbox = Vec<(u32, i64, Act)>;

pub fn words(text: &str) -> Words {
    Words { text: text.into(), ..Words::default() }
}

pub fn say(text: &str) -> Act {
    Act::Say(words(text))
}

pub fn operation(id: &str, action: Action) -> Act {
    Act::Operation { ids: vec![id.into()], action }
}

pub fn position(object: &SceneObject) -> Act {
    Act::Position { id: object.id.clone(), outline: object.outline.clone().unwrap() }
}

pub fn lie_together(a: &SceneObject, b: &SceneObject) -> bool {
    let [a, b] = [a, b].map(|object| object.outline.as_ref().unwrap().concat());
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.05)
}

impl Lab {
    pub fn new(toml: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Arc::new(Settings::load(folder.path(), toml).unwrap());
        let mut store = store::create(folder.path()).unwrap();
        store.execute_batch("PRAGMA synchronous = OFF").unwrap();
        let now = 1_800_000_000_000;
        let study = Study::restore(settings.clone(), &mut store, now).unwrap();
        Self { folder, settings, store, study, now, tabs: Vec::new() }
    }

    /// As after a kill: whatever was not committed is gone.
    pub fn restart(&mut self) {
        self.study = Study::restore(self.settings.clone(), &mut self.store, self.now).unwrap();
    }

    pub fn open(&mut self, id: &str) -> Tab {
        self.open_with_clock(id, 0)
    }

    pub fn open_with_clock(&mut self, id: &str, skew: i64) -> Tab {
        let workers = Workers::open(self.folder.path()).unwrap();
        self.open_as(workers.add(id, "", "").unwrap(), skew)
    }

    /// With a link from one of Prolific's studies.
    pub fn open_in_batch(&mut self, id: &str, session: &str, study: &str) -> Tab {
        self.open_as(Workers::open(self.folder.path()).unwrap().add(id, session, study).unwrap(), 0)
    }

    fn open_as(&mut self, worker: Worker, skew: i64) -> Tab {
        let tab = self.tabs.len();
        let hello = Hello { page: tab.to_string(), now: (self.now + skew) as f64, ..Hello::default() };
        let (line, inbox) = Line::new(tab as u64, self.now, &hello);
        self.study.connect(self.now, &worker, false, line);
        self.tabs.push(Client {
            worker,
            inbox,
            heard: Vec::new(),
            played: Vec::new(),
            descriptions: Vec::new(),
            seq: 0,
            sound_seq: 0,
            skew,
            is_reading: true,
        });
        self.commit();
        let Message::Welcome { seen, seen_sound, .. } = self.tabs[tab].heard[0] else { panic!("no welcome") };
        (self.tabs[tab].seq, self.tabs[tab].sound_seq) = (seen, seen_sound);
        tab
    }

    pub fn reopen(&mut self, tab: Tab) -> Tab {
        self.open_as(self.tabs[tab].worker.clone(), self.tabs[tab].skew)
    }

    pub fn close(&mut self, tab: Tab) {
        self.study.disconnect(self.now, self.tabs[tab].worker.participant, tab as u64);
    }

    pub fn commit(&mut self) {
        self.study.tick(self.now);
        let changes = self.study.take_changes();
        changes.commit(&mut self.store).unwrap();
        self.study.stored(&changes);
        self.read();
    }

    pub fn read(&mut self) {
        for tab in self.tabs.iter_mut().filter(|tab| tab.is_reading) {
            while let Ok(outgoing) = tab.inbox.try_recv() {
                match outgoing {
                    Outgoing::Text(text) => tab.heard.push(serde_json::from_str(&text).unwrap()),
                    Outgoing::Sound(frame) => tab.played.push(frame),
                    Outgoing::Description(dialogue) => tab.descriptions.push(dialogue),
                }
            }
        }
    }

    pub fn pass(&mut self, seconds: i64) {
        for _ in 0..seconds {
            self.now += 1000;
            self.commit();
        }
    }

    /// Numbers an act and notes its time, without sending it.
    pub fn make(&mut self, tab: Tab, act: Act) -> (u32, i64, Act) {
        self.tabs[tab].seq += 1;
        (self.tabs[tab].seq, self.now + self.tabs[tab].skew, act)
    }

    /// Delivers a frame, and commits nothing.
    pub fn deliver(&mut self, tab: Tab, dialogue: Option<i64>, outbox: &Outbox) {
        self.deliver_late(tab, dialogue, outbox, 0);
    }

    /// The same, for a frame that has been under way for `delay_ms`.
    pub fn deliver_late(&mut self, tab: Tab, dialogue: Option<i64>, outbox: &Outbox, delay_ms: i64) {
        let acts: Vec<_> = outbox.iter().map(|(_, _, act)| to_raw_value(act).unwrap()).collect();
        let entries =
            outbox.iter().zip(&acts).map(|((seq, t, _), act)| Entry { seq: *seq, t: *t as f64, dialogue, act });
        let frame = Frame { now: (self.now + self.tabs[tab].skew - delay_ms) as f64, entries: entries.collect() };
        self.study.receive(self.now, self.tabs[tab].worker.participant, tab as u64, &frame);
    }

    /// Acts on the screen that the tab shows. Returns false if the server rejects it.
    pub fn act(&mut self, tab: Tab, act: Act) -> bool {
        let dialogue = if let View::Puzzle(view) = self.view(tab) { Some(view.dialogue) } else { None };
        self.act_in(tab, dialogue, act)
    }

    pub fn act_in(&mut self, tab: Tab, dialogue: Option<i64>, act: Act) -> bool {
        let outbox = vec![self.make(tab, act)];
        self.deliver(tab, dialogue, &outbox);
        self.commit();
        !self.tabs[tab]
            .heard
            .iter()
            .any(|message| matches!(message, Message::Rejected { seq, .. } if *seq == outbox[0].0))
    }

    pub fn views(&self, tab: Tab) -> Vec<View> {
        let view = |message: &Message| if let Message::View { view, .. } = message { Some(view.clone()) } else { None };
        self.tabs[tab].heard.iter().filter_map(view).collect()
    }

    pub fn view(&self, tab: Tab) -> View {
        self.views(tab).pop().unwrap()
    }

    /// The puzzle's last view, with its latest status.
    pub fn puzzle(&self, tab: Tab) -> PuzzleView {
        let View::Puzzle(mut view) = self.view(tab) else { panic!("not in a puzzle: {:?}", self.view(tab)) };
        let mut since =
            self.tabs[tab].heard.iter().rev().take_while(|message| !matches!(message, Message::View { .. }));
        if let Some(Message::Status { status }) = since.find(|message| matches!(message, Message::Status { .. })) {
            view.status = status.clone();
        }
        *view
    }

    pub fn outcome(&self, tab: Tab) -> Option<Outcome> {
        if let View::Done { outcome, .. } = self.view(tab) { Some(outcome) } else { None }
    }

    /// What is on disk, whether or not the tab is open.
    pub fn profile(&self, tab: Tab) -> Profile {
        let id = self.tabs[tab].worker.participant;
        store::profiles(&self.store).unwrap().into_iter().find(|profile| profile.id == id).unwrap()
    }

    pub fn reach_quiz(&mut self, tab: Tab) {
        assert!(self.act(tab, Act::Consent { given: true }));
        let voice = self.settings.channel == Channel::Voice;
        assert!(self.act(tab, Act::Device { width: 1280, height: 800, capable: true, voice }));
    }

    /// Takes a tab from consent to the waiting room, or to the first solo item.
    pub fn qualify(&mut self, tab: Tab) -> Tab {
        self.reach_quiz(tab);
        let answers = self.settings.texts().quiz.iter().map(|question| question.answer).collect();
        assert!(self.act(tab, Act::Quiz { answers }));
        if matches!(self.view(tab), View::Practice { .. }) {
            assert!(self.act(tab, Act::Practice { objects: Goal::practice().0.objects }));
        }
        tab
    }

    pub fn join(&mut self, id: &str) -> Tab {
        let tab = self.open(id);
        self.qualify(tab)
    }

    /// Both say that they are ready. Returns the solver and the operator.
    pub fn start(&mut self, a: Tab, b: Tab) -> (Tab, Tab) {
        for tab in [a, b] {
            assert!(matches!(self.view(tab), View::Ready { .. }), "{:?}", self.view(tab));
            self.act(tab, Act::Ready);
        }
        assert_eq!(self.puzzle(a).dialogue, self.puzzle(b).dialogue);
        self.roles(a, b)
    }

    pub fn roles(&self, a: Tab, b: Tab) -> (Tab, Tab) {
        assert_ne!(self.puzzle(a).role, self.puzzle(b).role);
        if self.puzzle(a).role == Role::Solver { (a, b) } else { (b, a) }
    }

    pub fn pair(&mut self, a: &str, b: &str) -> (Tab, Tab) {
        let (a, b) = (self.join(a), self.join(b));
        self.start(a, b)
    }

    pub fn recording(&self, tab: Tab) -> Recording {
        store::recording(&self.store, self.puzzle(tab).dialogue).unwrap().unwrap()
    }

    /// Moves each piece to its place in the goal.
    pub fn solve(&mut self, operator: Tab) {
        for object in self.recording(operator).goal.unwrap().objects {
            for act in [operation(&object.id, Action::Move), position(&object), operation(&object.id, Action::Release)]
            {
                assert!(self.act(operator, act));
            }
        }
    }

    /// Solves every puzzle, and fills in the survey.
    pub fn finish(&mut self, a: Tab, b: Tab) {
        while matches!(self.view(a), View::Puzzle(_)) {
            self.solve(self.roles(a, b).1);
            self.pass(6);
        }
        for tab in [a, b] {
            assert!(self.act(tab, Act::Survey { answers: [("comments".into(), format!("from tab {tab}"))].into() }));
        }
    }

    pub fn records(&self, dialogue: i64) -> Vec<Record> {
        let mut records = Vec::new();
        store::for_each_record(&self.store, dialogue, |record| {
            records.push(record);
            Ok(())
        })
        .unwrap();
        records
    }

    /// Each stored message, with its time.
    pub fn chat(&self, dialogue: i64) -> Vec<(i64, String)> {
        let said = |record| if let Record::Utterance { t, text, .. } = record { Some((t, text)) } else { None };
        self.records(dialogue).into_iter().filter_map(said).collect()
    }
}
