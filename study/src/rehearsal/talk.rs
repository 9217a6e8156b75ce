//! What a bot knows of its puzzle, and the sentences that bots exchange.
//!
//! They speak as players of the demo do: an instruction is worded by `describe` and `Motion::sentence`, and read by
//! `understand` with `lexicons/tangram.txt`.

use std::time::Instant;

use anyhow::Result;
use kosoado::reference::{Dialogue, Options};
use kosoado::scene::geometry::contains;
use kosoado::scene::{Mention, Point, Scene, SceneEvent, SceneObject};
use kosoado::tangram::{self, Area, Attempt, Motion, Piece, Pose, Puzzle, Wording};
use kosoado::understand::{self, Actions};

use super::client::Client;
use crate::protocol::{Act, Meant, PuzzleView, Words};
use crate::record::{Record, Role, name_of};
use crate::settings::Language;

/// The pace at which a bot claims to have typed.
const KEYSTROKE_MS: u32 = 2;

pub(super) const LEXICON: &str = include_str!("../../../lexicons/tangram.txt");

pub(super) struct Mind {
    pub objects: Vec<SceneObject>,
    /// The partner's message that this bot has yet to act on. The solver starts with an empty one.
    pub heard: Option<String>,
    role: Role,
    /// The number of this bot's latest message.
    spoke: u32,
    language: Language,
    history: Dialogue,
    /// The pieces as `history` has them.
    looked_at: Vec<SceneObject>,
    began: Instant,
}

impl Mind {
    pub fn new(language: Language, view: PuzzleView) -> Result<Self> {
        let options = Options { language: Some(name_of(language).into()), ..Options::default() };
        let mut mind = Self {
            history: Dialogue::new(&Scene { objects: view.objects.clone(), ..Scene::default() }, options)?,
            objects: view.objects.clone(),
            looked_at: view.objects.clone(),
            heard: None,
            role: view.role,
            spoke: 0,
            language,
            began: Instant::now(),
        };
        mind.catch_up(0, view);
        Ok(mind)
    }

    /// Works out from a view whose turn it is, so that no lost connection leaves both waiting.
    pub fn catch_up(&mut self, seen: u32, view: PuzzleView) {
        self.heard = match view.chat.last() {
            _ if self.spoke > seen => None,
            Some(Record::Utterance { speaker, text, .. }) if *speaker != self.role => Some(text.clone()),
            None if self.role == Role::Solver => Some(String::new()),
            _ => None,
        };
        if self.role == Role::Solver {
            self.objects = view.objects;
        }
    }

    /// Takes in an event from either side.
    pub fn notice(&mut self, record: Record) -> Result<()> {
        let t = self.now();
        match record {
            Record::Utterance { text, .. } => self.heard = Some(text),
            Record::Scene(SceneEvent::Position { id, outline, .. }) => {
                self.objects
                    .iter_mut()
                    .filter(|object| object.id == id)
                    .for_each(|object| object.outline.clone_from(&outline));
            }
            Record::Scene(SceneEvent::Hover { ids, by, .. }) => self.history.push(&SceneEvent::Hover { t, ids, by })?,
            Record::Scene(SceneEvent::Operation { ids, action, by, .. }) => {
                self.history.push(&SceneEvent::Operation { t, ids, action, by })?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn outline(&self, piece: Piece) -> &[Point] {
        outline_in(&self.objects, piece)
    }

    pub fn pose(&self, piece: Piece) -> Result<Pose> {
        Ok(piece.pose_of(self.outline(piece))?)
    }

    /// Tells the operator to put `piece` at `pose`: to flip it, turn it and slide it, as far as each is needed.
    pub fn instruct(&mut self, piece: Piece, pose: Pose, client: &mut Client) -> Result<()> {
        let ids = vec![piece.id().to_owned()];
        let options = self.look()?;
        let name = self.history.describe(&ids, &options)?.text;
        self.remember(&name, ids.clone())?;
        let text = instruction(&self.puzzle().motions_to(piece, pose)?, &name, self.language);
        self.say(text, Some(Meant { text: name, ids }), client);
        Ok(())
    }

    /// The piece that an instruction seems to mean, and where it should go.
    pub fn understand(&mut self, instruction: &str, actions: &Actions) -> Result<Option<(Piece, Pose)>> {
        let Options { now, speaker, .. } = self.look()?;
        let options = understand::Options { now, speaker, ..Default::default() };
        let clauses = understand::understand(instruction, actions, &self.history, &options)?;
        let Some(object) = clauses.first().and_then(|clause| clause.argument("object")) else { return Ok(None) };
        let [id] = &object.ids[..] else { return Ok(None) };
        self.remember(object.span.as_ref().map_or("", |span| &span.text), vec![id.clone()])?;
        let mut puzzle = self.puzzle();
        for clause in &clauses {
            let Attempt::Possible { ways, .. } = puzzle.attempt(clause, None)? else { return Ok(None) };
            puzzle.place(&ways[0].moved);
        }
        let piece = Piece::from_id(id)?;
        Ok(Some((piece, piece.pose_of(outline_in(&puzzle.objects, piece))?)))
    }

    pub fn say_done(&mut self, client: &mut Client) {
        self.say(if self.language == Language::Ja { "はい" } else { "OK" }.into(), None, client);
    }

    /// The board as the operator sees it, without the goal.
    fn puzzle(&self) -> Puzzle {
        Puzzle { objects: self.objects.clone(), goal: Vec::new(), area: Area::default() }
    }

    pub fn piece_under(&self, point: Point) -> Option<String> {
        Piece::ALL.into_iter().rfind(|piece| contains(self.outline(*piece), point)).map(|piece| piece.id().into())
    }

    fn say(&mut self, text: String, meant: Option<Meant>, client: &mut Client) {
        let ago = (0..text.encode_utf16().count() as u32).rev().map(|later| later * KEYSTROKE_MS).collect();
        client.act(Instant::now(), &Act::Typing);
        client.act(Instant::now(), &Act::Say(Words { text, ago, meant }));
        self.spoke = client.last_seq();
    }

    /// Brings the resolver's board up to date, which during a drag would be wasted work.
    fn look(&mut self) -> Result<Options> {
        let t = self.now();
        for SceneObject { id, outline, .. } in
            self.objects.iter().filter(|object| !self.looked_at.contains(object)).cloned()
        {
            self.history.push(&SceneEvent::Position { t, id, outline, center: None })?;
        }
        self.looked_at.clone_from(&self.objects);
        Ok(Options { now: Some(t), speaker: Some(Role::Solver.as_str().into()), ..Options::default() })
    }

    fn remember(&mut self, text: &str, ids: Vec<String>) -> Result<()> {
        let (text, speaker) = (Some(text.into()), Some(Role::Solver.as_str().into()));
        Ok(self.history.push(&SceneEvent::Mention(Mention {
            t: self.now(),
            ids,
            text,
            speaker,
            ..Mention::default()
        }))?)
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_millis() as f64
    }
}

fn outline_in(objects: &[SceneObject], piece: Piece) -> &[Point] {
    let object = objects.iter().find(|object| object.id == piece.id());
    object.and_then(|object| object.outline.as_deref()).unwrap_or_default()
}

/// A sentence for each motion. The first names the piece.
fn instruction(motions: &[Motion], name: &str, language: Language) -> String {
    let (language, space) = match language {
        Language::Ja => (tangram::Language::Ja, ""),
        Language::En => (tangram::Language::En, " "),
    };
    let mut wording = Wording { language, object: name.into(), ..Wording::default() };
    let mut sentences = Vec::new();
    for motion in motions {
        sentences.push(motion.sentence(&wording));
        wording.object.clear();
    }
    sentences.join(space)
}
