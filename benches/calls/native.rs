//! `time_calls CASES MODELS`: times the cases of a JSON file through the crate, and prints milliseconds as JSON.
//! javascript.js has the same calls and the same method.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions};
use kosoado::filled_text::fill_omissions;
use kosoado::reference::{Dialogue, Meanings, Options, ReferenceModel};
use kosoado::scene::{Scene, SceneEvent, geometry};
use kosoado::syntax::{Parser, Tree, TreeFormat, Turn, read_tree};
use kosoado::tangram::{self, Adjustment, Area, Motion, Puzzle};
use kosoado::understand::{self, Actions, Clause, Conversation};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUND_MS: f64 = 25.0;
const TOTAL_MS: f64 = 300.0;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    call: String,
    text: String,
    lexicon: Option<String>,
    scene: Scene,
    ids: Vec<String>,
    /// Of the dialogue, and of the call.
    options: Options,
    asked: Options,
    /// Of a call of `understand`.
    said: understand::Options,
    meanings: bool,
    /// They come before each call.
    events: Vec<SceneEvent>,
    event: Option<SceneEvent>,
    puzzle: Puzzle,
    motion: Option<Motion>,
    clause: Option<Clause>,
    /// Only a page has them.
    buttons: Option<usize>,
    trained: Option<Vec<u8>>,
    documents: Vec<String>,
    turns: Option<Vec<Turn>>,
    model: Option<String>,
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn once<T>(call: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    black_box(call()?);
    Ok(ms_since(start))
}

/// The time of one call in the fastest round, of two or more.
fn fastest<T>(mut call: impl FnMut() -> kosoado::Result<T>) -> Result<f64> {
    let (start, mut batch, mut rounds) = (Instant::now(), 1, Vec::new());
    while rounds.len() < 2 || ms_since(start) < TOTAL_MS {
        let elapsed = once(|| Ok((0..batch).try_for_each(|_| black_box(call()).map(drop))?))?;
        if elapsed < ROUND_MS { batch *= 2 } else { rounds.push(elapsed / f64::from(batch)) }
    }
    Ok(rounds.into_iter().fold(f64::MAX, f64::min))
}

fn time_resolving(case: &Case, models: &str) -> Result<f64> {
    let model = case.trained.as_deref().map(ReferenceModel::from_bytes).transpose()?;
    let meanings = case.meanings.then(|| fs::read(format!("{models}/meanings.bin"))).transpose()?;
    let meanings = meanings.as_deref().map(Meanings::from_bytes).transpose()?;
    let mut dialogue = Dialogue::new(&case.scene, Options { model, meanings, ..case.options.clone() })?;
    fastest(|| {
        case.events.iter().try_for_each(|event| dialogue.push(event))?;
        dialogue.resolve(&case.text, &case.asked)
    })
}

fn time_scene_call(case: &Case, models: &str) -> Option<Result<f64>> {
    let Case { text, scene, ids, trained, puzzle, .. } = case;
    let (none, objects) = (Options::default(), &scene.objects);
    let dialogue = || Dialogue::new(scene, Options::default());
    let outline = |index: usize| black_box(objects[index].outline.as_deref().unwrap_or_default());
    let turn = Adjustment { turns: 1, ..Adjustment::default() };
    Some(match case.call.as_str() {
        "init, resolve" => once(|| Ok(dialogue()?.resolve(text, &none)?)),
        "resolve" => fastest(|| dialogue()?.resolve(text, &none)),
        "describe" => fastest(|| dialogue()?.describe(ids, &none)),
        "findExpressions" => fastest(|| dialogue()?.find_expressions(text, &none)),
        "Dialogue.resolve" => time_resolving(case, models),
        "Dialogue.push" => {
            let event = case.event.as_ref()?;
            dialogue().map_err(Into::into).and_then(|mut dialogue| fastest(|| dialogue.push(event)))
        }
        "ReferenceModel.fromBytes" => fastest(|| ReferenceModel::from_bytes(trained.as_deref().unwrap_or_default())),
        "ReferenceModel.fromLexicon" => fastest(|| ReferenceModel::default().with_lexicon(text)),
        "scatter" => fastest(|| Ok(tangram::scatter(black_box(1), Area::default()))),
        "adjust" => fastest(|| tangram::adjust(objects, &objects[0].id, turn, Area::default())),
        "pieceAt" => fastest(|| Ok(tangram::piece_at(black_box(objects), [500.0, 350.0], 20.0))),
        "centerOf, overlap" => {
            fastest(|| Ok((geometry::centroid(outline(0)), tangram::overlap(outline(0), outline(1)))))
        }
        "newPuzzle" => fastest(|| Puzzle::new(&puzzle.goal, 1, puzzle.area)),
        "outcomes" => case.motion.as_ref().map(|motion| fastest(|| puzzle.outcomes(ids, motion)))?,
        "progress" => fastest(|| puzzle.progress()),
        "nextStep" => fastest(|| puzzle.next_step(&Default::default())),
        "attempt" => case.clause.as_ref().map(|clause| fastest(|| puzzle.attempt(clause, None)))?,
        _ => return None,
    })
}

fn time_understanding(case: &Case, lexicon: &str, models: &str) -> Result<f64> {
    let Case { text, scene, said, .. } = case;
    let (actions, start) = (Actions::from_lexicon(lexicon)?, || Dialogue::new(scene, Options::default()));
    let (dialogue, mut conversation) = (start()?, Conversation::default());
    match (case.call.as_str(), &case.model) {
        ("Actions.fromLexicon", _) => fastest(|| Actions::from_lexicon(lexicon)),
        ("understand", _) => fastest(|| understand::understand(text, &actions, &start()?, said)),
        ("Conversation.hear", _) => fastest(|| conversation.hear(text, &actions, &dialogue, said)),
        (_, None) => fastest(|| understand::understand(text, &actions, &dialogue, said)),
        (_, Some(name)) => {
            let models = load_models(models, name)?;
            fastest(|| understand::understand_with_models(text, &actions, &dialogue, &models, said))
        }
    }
}

fn load_models(folder: &str, anaphora: &str) -> Result<(Parser, AnaphoraModel)> {
    let file = |name: &str| fs::read(format!("{folder}/{name}.bin"));
    Ok((Parser::from_bytes(&file("parser")?)?, AnaphoraModel::from_bytes(&file(anaphora)?)?))
}

fn time_text_call(case: &Case, models: &str) -> Result<Option<f64>> {
    let Case { text, documents, .. } = case;
    let (name, none) = (case.model.as_deref().unwrap_or("anaphora"), AnaphoraOptions::default());
    let file = |name: &str| fs::read(format!("{models}/{name}.bin"));
    let load = || load_models(models, name);
    let trees =
        |parser: &Parser| documents.iter().map(|text| parser.parse(text)).collect::<kosoado::Result<Vec<Tree>>>();
    let time = match case.call.as_str() {
        "treeFormat, readTree" => {
            fastest(|| TreeFormat::detect(text).map(|format| read_tree(text, format)).transpose())
        }
        "load" => match (name, file(name)?) {
            ("parser", bytes) => fastest(|| Parser::from_bytes(&bytes)),
            ("meanings", bytes) => fastest(|| Meanings::from_bytes(&bytes)),
            (_, bytes) => fastest(|| AnaphoraModel::from_bytes(&bytes)),
        },
        "load, parse, zeroAnaphora" => once(|| {
            let (parser, model) = load()?;
            Ok(model.analyze(&trees(&parser)?[0], &none)?)
        }),
        "parse" => {
            let (parser, _) = load()?;
            match &case.turns {
                Some(turns) => fastest(|| parser.parse_turns(turns)),
                None => fastest(|| documents.iter().try_for_each(|text| parser.parse(text).map(drop))),
            }
        }
        "zeroAnaphora" => {
            let (parser, model) = load()?;
            let trees = trees(&parser)?;
            fastest(|| trees.iter().try_for_each(|tree| model.analyze(tree, &none).map(drop)))
        }
        "parse, zeroAnaphora" | "analyze" => {
            let (parser, model) = load()?;
            fastest(|| documents.iter().try_for_each(|text| model.analyze(&parser.parse(text)?, &none).map(drop)))
        }
        "coreference" => {
            let (parser, model) = load()?;
            let tree = &trees(&parser)?[0];
            fastest(|| model.coreference(tree))
        }
        "fillOmissions" => {
            let (parser, model) = load()?;
            let tree = &trees(&parser)?[0];
            let predicates = model.analyze(tree, &none)?;
            fastest(|| fill_omissions(tree, &predicates))
        }
        _ => return Ok(None),
    };
    time.map(Some)
}

fn main() -> Result<()> {
    let [_, file, models] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: time_calls CASES MODELS".into());
    };
    let cases: Vec<Case> = serde_json::from_slice(&fs::read(file)?)?;
    let time = |case: &Case| match &case.lexicon {
        _ if case.buttons.is_some() => Ok(None),
        Some(lexicon) => time_understanding(case, lexicon, models).map(Some),
        None => time_scene_call(case, models).map_or_else(|| time_text_call(case, models), |time| time.map(Some)),
    };
    println!("{}", serde_json::to_string(&cases.iter().map(time).collect::<Result<Vec<_>>>()?)?);
    Ok(())
}
