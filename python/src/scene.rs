//! `Dialogue`, which also serves the functions that take a scene.

use std::sync::RwLock;

use kosoado::ErrorCode::{InvalidArgument, InvalidScene};
use kosoado::reference::{self, Mention, Options, Scene, SceneEvent};
use kosoado::understand::{self, DialogueWithOptions};
use pyo3::prelude::*;

use crate::convert::{Result, from_json, string, to_json};
use crate::models::{Actions, BuiltInTextModels, Meanings, ReferenceModel};
use crate::offsets::Offsets;
use crate::threads::shared_pool;

/// The JSON of a call's options, and those that JSON cannot hold.
type GivenOptions<'py> = (Vec<u8>, Option<Bound<'py, ReferenceModel>>, Option<Bound<'py, Meanings>>);

fn read_options((json, model, meanings): &GivenOptions) -> kosoado::Result<Options> {
    Ok(Options {
        model: model.as_ref().map(|model| model.get().0.clone()),
        meanings: meanings.as_ref().map(|meanings| (*meanings.get().0).clone()),
        ..from_json(json, "options", InvalidArgument)?
    })
}

fn read_utterance_options((json, ..): &GivenOptions) -> kosoado::Result<understand::Options> {
    from_json(json, "options", InvalidArgument)
}

/// The scene, with each mention's `start` in UTF-16 units of the utterance before it.
fn read_scene(json: &[u8]) -> kosoado::Result<Scene> {
    let mut scene: Scene = from_json(json, "scene", InvalidScene)?;
    let mut latest = Offsets::of("");
    for event in &mut scene.events {
        match event {
            SceneEvent::Utterance { text, .. } => latest = Offsets::of(text),
            SceneEvent::Mention(Mention { start: Some(start), .. }) => *start = latest.to_units(*start),
            _ => {}
        }
    }
    Ok(scene)
}

/// Converts an offset into the latest utterance at `now` to UTF-16 units.
fn in_latest_utterance(dialogue: &reference::Dialogue, now: Option<f64>, points: usize) -> kosoado::Result<usize> {
    let utterances = dialogue.moment(&Options { now, ..Options::default() })?.utterances;
    Ok(utterances.first().map_or(points, |latest| Offsets::of(latest).to_units(points)))
}

/// Calls run without the GIL, so it has a lock of its own.
#[pyclass(frozen, module = "kosoado._native")]
pub struct Dialogue(RwLock<reference::Dialogue>);

impl Dialogue {
    /// Calls `ask` with the dialogue, and with the options as the crate counts them.
    fn ask(
        &self,
        mut options: Options,
        ask: impl FnOnce(&reference::Dialogue, &Options) -> kosoado::Result<Vec<u8>>,
    ) -> kosoado::Result<Vec<u8>> {
        let dialogue = self.0.read().expect("no event panics");
        options.start = options.start.map(|start| in_latest_utterance(&dialogue, options.now, start)).transpose()?;
        ask(&dialogue, &options)
    }
}

#[pymethods]
impl Dialogue {
    /// It reads the events up to `now`, or up to the last of the timed `words`. One that `rewinds` can later be asked
    /// about an earlier time.
    #[new]
    fn new(py: Python, scene: &[u8], options: GivenOptions, rewinds: bool) -> Result<Self> {
        let now = read_utterance_options(&options)?.end();
        // A `start` is of the latest utterance at the time of a call, so each call brings its own.
        let defaults = Options { now, start: None, ..read_options(&options)? };
        let start = if rewinds { reference::Dialogue::new } else { reference::Dialogue::without_rewind };
        Ok(Self(py.detach(|| start(&read_scene(scene)?, defaults))?.into()))
    }

    fn push(&self, py: Python, event: &[u8]) -> Result<()> {
        let mut event = from_json(event, "event", InvalidScene)?;
        py.detach(|| {
            let mut dialogue = self.0.write().expect("no event panics");
            if let SceneEvent::Mention(Mention { start: Some(start), .. }) = &mut event {
                *start = in_latest_utterance(&dialogue, None, *start)?;
            }
            Ok(dialogue.push(&event).map_err(|error| error.at("event"))?)
        })
    }

    fn resolve(&self, py: Python, expression: &Bound<PyAny>, options: GivenOptions) -> Result<Vec<u8>> {
        let (expression, options) = (string(expression, "expression")?, read_options(&options)?);
        Ok(py.detach(|| self.ask(options, |dialogue, options| Ok(to_json(&dialogue.resolve(expression, options)?))))?)
    }

    fn describe(&self, py: Python, ids: &[u8], options: GivenOptions) -> Result<Vec<u8>> {
        let (ids, options) = (from_json::<Vec<String>>(ids, "ids", InvalidArgument)?, read_options(&options)?);
        Ok(py.detach(|| self.ask(options, |dialogue, options| Ok(to_json(&dialogue.describe(&ids, options)?))))?)
    }

    fn find_expressions(&self, py: Python, text: &Bound<PyAny>, options: GivenOptions) -> Result<Vec<u8>> {
        let (text, options) = (string(text, "text")?, read_options(&options)?);
        let find = |dialogue: &reference::Dialogue, options: &Options| {
            let expressions = dialogue.find_expressions(text, options)?;
            Ok(Offsets::of(text).write(&expressions))
        };
        Ok(py.detach(|| self.ask(options, find))?)
    }

    fn understand(
        &self,
        py: Python,
        text: &Bound<PyAny>,
        options: GivenOptions,
        actions: &Actions,
        actions_only: bool,
    ) -> Result<Vec<u8>> {
        let (text, utterance) = (string(text, "text")?, read_utterance_options(&options)?);
        let models = BuiltInTextModels(shared_pool(py)?);
        let find = |dialogue: &reference::Dialogue, options: &Options| {
            let resolver = DialogueWithOptions(dialogue, options);
            let clauses = if actions_only {
                understand::understand(text, &actions.0, &resolver, &utterance)?
            } else {
                understand::understand_with_models(text, &actions.0, &resolver, &models, &utterance)?
            };
            Ok(Offsets::of(text).write(&clauses))
        };
        let options = read_options(&options)?;
        Ok(py.detach(|| self.ask(options, find))?)
    }
}
