//! A scene with a growing history: takes events in and keeps the state that expressions are resolved against.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::answers::{Description, Expression, Resolution};
use super::describe::describe;
use super::language::attributes::read_attributes;
use super::learned::scenery::Scenery;
use super::limits::MAX_UTTERANCE_CHARS;
use super::model::ReferenceModel;
use super::options::Options;
use super::past::Past;
use super::resolver::{Resolver, byte_offset, utf16_length};
use super::scores::scored_words;
use super::world::board::Board;
use super::world::entity::{Coined, checked_point};
use super::world::history::{History, NEVER, Reference, Utterance};
use crate::scene::{Context, Moment, SCENE_VERSION, Scene, SceneEvent, SceneObject};
use crate::words::labels::Labels;
use crate::{Error, ErrorCode, Result};

/// Resolves and describes over a history that grows by one event at a time.
/// It keeps the last minute of events and a summary of the rest, so it neither grows nor slows down as they add up.
#[derive(Debug, Clone)]
pub struct Dialogue {
    board: Board,
    history: History,
    /// Indexed when words first need them, since a page may add hundreds of objects at once.
    labels: Arc<OnceLock<Labels>>,
    /// The objects as the dialogue's own model sees them, if that is a trained one.
    scenery: Arc<OnceLock<Scenery>>,
    options: Options,
    model: ReferenceModel,
    /// The time of the last event.
    time: f64,
    /// The scene's `now`.
    present: f64,
    /// `None` if it does not wind back.
    past: Option<Past<Dialogue>>,
}

impl Dialogue {
    /// Starts from the scene's objects and its events up to `now`. `options` are the defaults of every later call.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidScene`] for an unknown version, an id that is used twice, an object without a place, or a
    /// number that is not finite. [`ErrorCode::LimitExceeded`] past the [limits](super::limits). For an event, those of
    /// [`Dialogue::push`].
    pub fn new(scene: &Scene, options: Options) -> Result<Self> {
        Self::start(scene, options, Some(Past::new()))
    }

    /// A dialogue that keeps no events, and so refuses a `now` before its last one. It suits a single question.
    ///
    /// # Errors
    ///
    /// Those of [`Dialogue::new`].
    pub fn without_rewind(scene: &Scene, options: Options) -> Result<Self> {
        Self::start(scene, options, None)
    }

    fn start(scene: &Scene, options: Options, past: Option<Past<Self>>) -> Result<Self> {
        if let Some(version) = scene.version.filter(|&version| version != SCENE_VERSION) {
            return Err(ErrorCode::InvalidScene
                .because(format!("version: {version}; this release reads version {SCENE_VERSION}")));
        }
        let now = options.now.or(scene.now).map(|now| finite(now, "now")).transpose()?;
        let model = options.model.clone().unwrap_or_default();
        let board = Board::new(&scene.objects, |object| read_attributes(object, &model.dictionary))?;
        let history = History::new(&board);
        let (labels, scenery) = Default::default();
        let options = Options { now: None, ..options };
        let mut dialogue =
            Self { board, history, labels, scenery, options, model, time: NEVER, present: now.unwrap_or(NEVER), past };
        for (index, event) in scene.events.iter().enumerate() {
            dialogue.replay(index, event)?;
        }
        Ok(dialogue)
    }

    /// Takes the scene's event number `index`, unless it comes after the scene's `now`.
    pub(crate) fn replay(&mut self, index: usize, event: &SceneEvent) -> Result<()> {
        let is_future = self.present != NEVER && event.time() > self.present;
        if is_future && event.time().is_finite() {
            Ok(())
        } else {
            self.push(event).map_err(|error| error.at(format_args!("events[{index}]")))
        }
    }

    /// Adds an event. One that is refused changes nothing.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidScene`] if it is earlier than the last event, its time or place is not valid, or it adds an
    /// id that is in use. [`ErrorCode::UnknownId`] if it names no object of the scene. [`ErrorCode::LimitExceeded`]
    /// past the [limits](super::limits).
    pub fn push(&mut self, event: &SceneEvent) -> Result<()> {
        // Out of the way, so that a checkpoint has no past of its own.
        let Some(mut past) = self.past.take() else { return self.apply(event) };
        let checkpoint = past.needs_checkpoint(self.time, self.board.len()).then(|| self.clone());
        let outcome = self.apply(event);
        if outcome.is_ok() {
            if let Some(checkpoint) = checkpoint {
                let time = checkpoint.time;
                past.add_checkpoint(checkpoint, time);
            }
            past.record(event);
        }
        self.past = Some(past);
        outcome
    }

    fn apply(&mut self, event: &SceneEvent) -> Result<()> {
        let time = finite(event.time(), "t")?;
        if time < self.time {
            return Err(
                ErrorCode::InvalidScene.because(format!("t: {time} is before the previous event's {}", self.time))
            );
        }
        let (board, history) = (&mut self.board, &mut self.history);
        match event {
            SceneEvent::Pointer { x, y, by, .. } => {
                let point = checked_point([*x, *y]).map_err(|error| error.at("x, y"))?;
                let hand = history.hand(by.as_deref())?;
                history.point(hand, point, time, board);
            }
            SceneEvent::Hover { ids, by, .. } => {
                let (objects, hand) = (board.members_of(ids)?, history.hand(by.as_deref())?);
                history.hover(hand, &objects, time);
            }
            SceneEvent::Operation { ids, action, by, .. } => {
                let (objects, hand) = (board.members_of(ids)?, history.hand(by.as_deref())?);
                history.operate(hand, &objects, *action, time);
            }
            SceneEvent::Position { id, outline, center, .. } => {
                let object = board.index_of(id)?;
                board.place(object, outline.as_deref(), *center)?;
                history.displace(object, time);
                self.scenery = Arc::default();
            }
            SceneEvent::Add { object, .. } => {
                let stated = read_attributes(object, &self.model.dictionary);
                board.add(object, stated).map_err(|error| error.at("object"))?;
                history.add_object(board);
                (self.labels, self.scenery) = Default::default();
            }
            SceneEvent::Remove { id, .. } => {
                let object = board.index_of(id)?;
                board.remove(object);
                history.remove_object(object, board);
                (self.labels, self.scenery) = Default::default();
            }
            SceneEvent::Attributes { id, attributes, .. } => {
                let object = board.index_of(id)?;
                let changed = SceneObject { attributes: attributes.clone(), ..SceneObject::default() };
                board.entities[object].set_attributes(attributes, read_attributes(&changed, &self.model.dictionary))?;
                (self.labels, self.scenery) = Default::default();
            }
            SceneEvent::Utterance { text, speaker, .. } => {
                Error::check_limit("characters in an utterance", utf16_length(text), MAX_UTTERANCE_CHARS)?;
                history.say(Utterance { text: text.clone(), speaker: speaker.clone() });
            }
            SceneEvent::Mention(mention) => {
                let (members, text) = (board.members_of(&mention.ids)?, mention.text.as_deref().unwrap_or_default());
                let end = mention.start.map(|start| start.saturating_add(utf16_length(text)));
                let (by_pronoun, name) = self.resolver(&Options::default())?.read_mention(text);
                if let Some(label) = name {
                    let coined = Coined { label, is_of_set: members.len() > 1 && !mention.either };
                    for &object in members.iter() {
                        self.board.entities[object].coin(coined.clone());
                    }
                }
                self.history.wordings.record(text, &members, mention.either);
                let utterance = self.history.utterance_count;
                self.history.refer(
                    Reference { time, members, either: mention.either, by_pronoun, utterance, end },
                    &self.board,
                );
            }
        }
        self.time = time;
        Ok(())
    }

    /// What `expression` refers to. It is raw text or a REX-graph.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::LimitExceeded`] if it is too long or too deeply nested, or `now` is over a minute before the last
    /// event. [`ErrorCode::InvalidLexicon`] for a REX-graph with an edge that is no relation or has no node.
    /// [`ErrorCode::InvalidScene`] if `now` is not finite. Unknown words are not errors.
    pub fn resolve(&self, expression: &str, options: &Options) -> Result<Resolution> {
        self.wound_back(options)?.resolver(options)?.resolve(expression)
    }

    /// The shortest expression that [`Dialogue::resolve`] takes back to `ids` with a safe margin.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::UnknownId`] if an id names no object. [`ErrorCode::InvalidArgument`] if `ids` is empty, or no
    /// lexicon has `say` lines for the language. For `now`, those of [`Dialogue::resolve`].
    pub fn describe(&self, ids: &[String], options: &Options) -> Result<Description> {
        let then = self.wound_back(options)?;
        describe(&then.resolver(options)?, &then.board.members_of(ids)?)
    }

    /// The referring expressions of an utterance, each resolved as if those before it had been mentioned.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::LimitExceeded`] if the utterance is too long, and those of [`Dialogue::resolve`] for an expression.
    pub fn find_expressions(&self, utterance: &str, options: &Options) -> Result<Vec<Expression>> {
        self.wound_back(options)?.resolver(options)?.find_expressions(utterance)
    }

    /// Where the pointer was at the `now` of `options`, and what had last been said.
    ///
    /// # Errors
    ///
    /// For `now`, those of [`Dialogue::resolve`].
    pub fn moment(&self, options: &Options) -> Result<Moment> {
        let history = &self.wound_back(options)?.history;
        let pointing = history.hands.iter().filter(|hand| hand.point.is_some());
        let latest = pointing.max_by(|a, b| a.last_active.total_cmp(&b.last_active));
        let utterances = history.utterances.iter().map(|utterance| utterance.text.clone()).collect();
        Ok(Moment { pointer: latest.and_then(|hand| hand.point), utterances })
    }

    /// The latest utterances and mentions, and the objects, at the `now` of `options`.
    ///
    /// # Errors
    ///
    /// For `now`, those of [`Dialogue::resolve`].
    pub fn context(&self, options: &Options) -> Result<Context> {
        Ok(self.wound_back(options)?.resolver(options)?.context())
    }

    /// The objects as they now are.
    #[cfg(feature = "train")]
    pub(super) fn entities(&self) -> &[super::world::entity::Entity] {
        &self.board.entities
    }

    /// The dialogue as it was at the `now` of `options`.
    pub(super) fn wound_back(&self, options: &Options) -> Result<Cow<'_, Self>> {
        let Some(now) = options.now.filter(|&now| now < self.time) else { return Ok(Cow::Borrowed(self)) };
        let no_past = Past::new();
        let past = self.past.as_ref().unwrap_or(&no_past);
        let (checkpoint, events) = past.leading_to(finite(now, "options.now")?, self.time)?;
        let mut then = checkpoint.clone();
        for event in events {
            then.apply(event)?;
        }
        Ok(Cow::Owned(then))
    }

    /// For a `now` before the last event, call it on [`Dialogue::wound_back`].
    pub(super) fn resolver<'a>(&'a self, options: &'a Options) -> Result<Resolver<'a>> {
        let model = options.model.as_ref().unwrap_or(&self.model);
        let learned = |model: &ReferenceModel| model.learned.as_ref().map(Arc::as_ptr);
        let scenery = if learned(model) == learned(&self.model) { self.scenery.clone() } else { Arc::default() };
        let asked = options.now.map_or(Ok(self.present), |now| finite(now, "options.now"))?;
        // Events may have been pushed since the scene's `now`.
        let now = Some(asked.max(self.time)).filter(|now| now.is_finite()).unwrap_or(0.0);
        let (Self { board, history, labels, .. }, options) = (self, options.or(&self.options));
        let labels = labels.get_or_init(|| Labels::new(board.entities.iter().flat_map(|entity| &entity.stated.texts)));
        let start_byte = options.start.and_then(|start| byte_offset(&history.utterances.front()?.text, start));
        let scored = scored_words(&options, board)?;
        Ok(Resolver { board, history, labels, model, scenery, options, scored, now, start_byte })
    }
}

fn finite(time: f64, name: &str) -> Result<f64> {
    if time.is_finite() {
        Ok(time)
    } else {
        Err(ErrorCode::InvalidScene.because(format!("{name}: {time} is not a finite number")))
    }
}
