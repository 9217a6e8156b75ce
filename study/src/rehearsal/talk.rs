//! What a bot knows of its puzzle, and the sentences that bots exchange.
//!
//! Which piece is meant travels only as a referring expression, from `describe` to `resolve`.
//! Where it should go is given in numbers, since the resolver knows nothing of destinations.

use std::time::Instant;

use anyhow::Result;
use kosoado::reference::{Dialogue, Options};
use kosoado::scene::geometry::{contains, length, minus};
use kosoado::scene::{Mention, Point, Scene, SceneEvent, SceneObject};
use kosoado::tangram::{Piece, Pose};

use super::client::Client;
use crate::protocol::{Act, Meant, PuzzleView, Words};
use crate::record::{Record, Role, name_of};
use crate::settings::Language;

/// The pace at which a bot claims to have typed.
const KEYSTROKE_MS: u32 = 2;

struct Phrases {
    /// Ends the expression, and opens the destination.
    put: &'static str,
    degrees: &'static str,
    flipped: &'static str,
    /// Marks a piece that is named by its corners, after an expression has failed.
    piece_at: &'static str,
    done: &'static str,
}

const JAPANESE: Phrases =
    Phrases {
        put: "を動かして：", degrees: "度", flipped: "、裏返し", piece_at: "座標", done: "置きました"
    };
const ENGLISH: Phrases =
    Phrases { put: " goes to ", degrees: " degrees", flipped: ", flipped", piece_at: "whatever is at", done: "done" };

pub(super) struct Mind {
    pub objects: Vec<SceneObject>,
    /// The partner's message that this bot has yet to act on. The solver starts with an empty one.
    pub heard: Option<String>,
    role: Role,
    /// The number of this bot's latest message.
    spoke: u32,
    phrases: &'static Phrases,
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
            phrases: if language == Language::Ja { &JAPANESE } else { &ENGLISH },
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
        let object = self.objects.iter().find(|object| object.id == piece.id());
        object.and_then(|object| object.outline.as_deref()).unwrap_or_default()
    }

    pub fn pose(&self, piece: Piece) -> Result<Pose> {
        Ok(piece.pose_of(self.outline(piece))?)
    }

    /// Tells the operator to put `piece` at `pose`: by a description, or else by where the piece now is.
    pub fn instruct(&mut self, piece: Piece, pose: Pose, describes: bool, client: &mut Client) -> Result<()> {
        let ids = vec![piece.id().to_owned()];
        let (name, meant) = if describes {
            let options = self.look()?;
            let text = self.history.describe(&ids, &options)?.text;
            self.remember(&text, ids.clone())?;
            (text.clone(), Some(Meant { text, ids }))
        } else {
            let corners: String = self.outline(piece).iter().map(|[x, y]| format!(" ({x:.0}, {y:.0})")).collect();
            (format!("{}{corners}", self.phrases.piece_at), None)
        };
        let Phrases { put, degrees, flipped, .. } = self.phrases;
        let (angle, flipped) = (u32::from(pose.turns) * 45, if pose.flipped { flipped } else { "" });
        self.say(format!("{name}{put}({:.1}, {:.1}) {angle}{degrees}{flipped}", pose.x, pose.y), meant, client);
        Ok(())
    }

    /// The piece that an instruction seems to mean, and where it should go.
    pub fn understand(&mut self, instruction: &str) -> Result<Option<(Piece, Pose)>> {
        let Some((name, destination)) = instruction.rsplit_once(self.phrases.put) else { return Ok(None) };
        let [x, y, angle] = numbers(destination)[..] else { return Ok(None) };
        let pose = Pose { x, y, turns: (angle / 45.0) as u8, flipped: destination.ends_with(self.phrases.flipped) };
        let id = if let Some(place) = name.strip_prefix(self.phrases.piece_at) {
            self.with_corners(numbers(place).as_chunks().0)
        } else {
            let options = self.look()?;
            let id = self.history.resolve(name, &options)?.ids.into_iter().next();
            self.remember(name, id.iter().cloned().collect())?;
            id
        };
        Ok(id.map(|id| Piece::from_id(&id)).transpose()?.map(|piece| (piece, pose)))
    }

    pub fn say_done(&mut self, client: &mut Client) {
        self.say(self.phrases.done.into(), None, client);
    }

    pub fn piece_under(&self, point: Point) -> Option<String> {
        Piece::ALL.into_iter().rfind(|piece| contains(self.outline(*piece), point)).map(|piece| piece.id().into())
    }

    /// By corners, because a misunderstanding leaves two pieces with the same centre.
    fn with_corners(&self, corners: &[Point]) -> Option<String> {
        let gap = |piece: &Piece| -> f64 {
            let own = self.outline(*piece);
            let nearest = |corner: &Point| own.iter().map(|own| length(minus(*own, *corner))).fold(f64::MAX, f64::min);
            corners.iter().map(nearest).sum()
        };
        Piece::ALL.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|piece| piece.id().into())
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

fn numbers(text: &str) -> Vec<f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').filter_map(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Status;

    #[test]
    fn corners_tell_apart_pieces_that_share_a_centre() {
        let piled = Piece::ALL.map(|piece| piece.object(Pose { x: 500.0, y: 300.0, ..Pose::default() }));
        let status = Status {
            remaining_ms: 0,
            partner_away_ms: None,
            idle_ms: None,
            hints: vec![],
            is_close: false,
            ending: None,
        };
        let (role, objects) = (Role::Operator, piled.into());
        let view = PuzzleView {
            dialogue: 1,
            round: 1,
            rounds: 1,
            role,
            objects,
            cursor: None,
            chat: vec![],
            goal: None,
            status,
        };
        let mind = Mind::new(Language::En, view).unwrap();
        for piece in Piece::ALL {
            assert_eq!(mind.with_corners(mind.outline(piece)).as_deref(), Some(piece.id()));
        }
    }
}
