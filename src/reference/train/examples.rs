//! Turns scenes into training examples, through the same code that resolves an expression.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Settings, in_scene, replay};
use crate::reference::language::fold::fold;
use crate::reference::learned::features::Features;
use crate::reference::learned::pieces::Heard;
use crate::reference::learned::schema::Schema;
use crate::reference::learned::scores::{Parameters, Sections};
use crate::reference::learned::{Learned, Setup};
use crate::reference::network::Inference;
use crate::reference::network::prior::{DOMAIN_FEATURES, domain_features};
use crate::reference::network::salience::Cues;
use crate::reference::{Dialogue, Mention, Options, ReferenceModel, Scene, SceneEvent};
use crate::{ErrorCode, Result};

/// With a byte for each weight, this keeps a model under 2 MB.
const MOST_WEIGHTS: usize = 3_000_000;

/// One mention, with everything that does not change while training.
pub struct Example {
    pub group: usize,
    pub heard: Heard,
    pub features: Features,
    /// ln P(written words | x, d), by cell. Empty without the lexicon.
    pub written: Vec<f32>,
    /// Each domain's cells and features.
    pub domains: Vec<(Range<usize>, [f64; DOMAIN_FEATURES])>,
    /// By referent.
    pub cues: Vec<Cues>,
    pub is_pronoun: bool,
    /// The referents that are right. None, if the answer is a set that was not proposed.
    pub answers: Vec<usize>,
    /// The referents that the paper's domain list has.
    pub listed: Vec<usize>,
}

pub struct Corpus {
    pub setup: Setup,
    pub rows: FxHashMap<String, u32>,
    pub examples: Vec<Example>,
}

impl Corpus {
    pub fn new(scenes: &[Scene], settings: Settings) -> Result<Self> {
        let setup = setup_for(scenes, settings)?;
        let sections = Sections::new(&setup.schema, setup.largest_set);
        let matrices = sections.shapes(0).map(|(rows, columns)| crate::matrix::Matrix::zeros(rows, columns));
        let (parameters, paper_weights) = (Parameters { sections, matrices }, Default::default());
        let mut blank = Learned { setup, rows: FxHashMap::default(), parameters, sharpness: 1.0, paper_weights };
        blank.rows = frequent_pieces(scenes, &blank)?;

        let options = options_with(&blank);
        let mut groups = FxHashMap::default();
        let numbered = |(index, scene): (usize, &Scene)| {
            scene.group.clone().map_or(scenes.len() + index, |group| *groups.entry(group).or_insert(index))
        };
        let groups: Vec<usize> = scenes.iter().enumerate().map(numbered).collect();
        let of_scene = |(index, scene): (usize, &Scene)| {
            let mut examples = Vec::new();
            let visit = |dialogue: &Dialogue, mention: &Mention, text: &str, options: &Options| {
                examples.push(Example::new(dialogue, mention, text, options, groups[index])?);
                Ok(None)
            };
            replay(scene, &options, visit).map_err(in_scene(index, scene))?;
            Ok(examples)
        };
        let examples =
            scenes.par_iter().enumerate().map(of_scene).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        Ok(Self { setup: blank.setup, rows: blank.rows, examples })
    }
}

fn options_with(learned: &Learned) -> Options {
    Options {
        model: Some(ReferenceModel { learned: Some(Arc::new(learned.clone())), ..ReferenceModel::default() }),
        ..Options::default()
    }
}

fn mentions(scenes: &[Scene]) -> impl Iterator<Item = (&Mention, &str)> {
    scenes.iter().flat_map(|scene| &scene.events).filter_map(|event| match event {
        SceneEvent::Mention(mention) => Some((mention, mention.text.as_deref()?)),
        _ => None,
    })
}

fn setup_for(scenes: &[Scene], settings: Settings) -> Result<Setup> {
    let count = mentions(scenes).count();
    if count == 0 {
        return Err(ErrorCode::InvalidCorpus.because("the scenes have no mention with a text to learn from"));
    }
    let mut pieces = Vec::new();
    for (index, scene) in scenes.iter().enumerate() {
        pieces.extend(Dialogue::new(scene, Options::default()).map_err(in_scene(index, scene))?.into_pieces());
    }
    let set_sizes = || {
        mentions(scenes)
            .filter(|(mention, _)| !mention.either)
            .map(|(mention, _)| mention.ids.len())
            .filter(|&size| size > 1)
    };
    let mut votes = BTreeMap::<String, i64>::new();
    for (mention, text) in mentions(scenes) {
        *votes.entry(fold(text)).or_default() +=
            if mention.tags.iter().any(|tag| tag == "pronoun" || tag == "dpr") { 1 } else { -1 };
    }
    Ok(Setup {
        schema: Schema::of(&pieces),
        uses_lexicon: settings.from_built_in,
        adapts_to_speakers: settings.adapt_to_speakers,
        largest_set: set_sizes().max().filter(|_| set_sizes().count() * 100 >= count).unwrap_or(1),
        pronouns: votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(text, _)| text).collect(),
    })
}

/// The commonest pieces, as many as the model has room for.
fn frequent_pieces(scenes: &[Scene], blank: &Learned) -> Result<FxHashMap<String, u32>> {
    let mut counts = FxHashMap::<String, u32>::default();
    let options = options_with(blank);
    for (index, scene) in scenes.iter().enumerate() {
        let visit = |dialogue: &Dialogue, _: &Mention, text: &str, options: &Options| {
            let mut count = |piece: &str| {
                match counts.get_mut(piece) {
                    Some(count) => *count += 1,
                    None => drop(counts.insert(piece.into(), 1)),
                }
                None
            };
            Heard::new(&dialogue.resolver(options)?.said(text), &blank.setup, &mut count);
            Ok(None)
        };
        replay(scene, &options, visit).map_err(in_scene(index, scene))?;
    }
    // One sighting of a whole word is worth keeping; of anything else, it is noise.
    let mut pieces: Vec<(String, u32)> =
        counts.into_iter().filter(|(piece, count)| *count > 1 || piece.starts_with("w ")).collect();
    let worth = |(piece, count): &(String, u32)| std::cmp::Reverse(count * if piece.starts_with("w ") { 4 } else { 1 });
    pieces.sort_by(|a, b| (worth(a), &a.0).cmp(&(worth(b), &b.0)));
    pieces.truncate(MOST_WEIGHTS / blank.parameters.sections.relation.end);
    Ok(pieces.into_iter().map(|(piece, _)| piece).zip(0..).collect())
}

impl Example {
    fn new(dialogue: &Dialogue, mention: &Mention, text: &str, options: &Options, group: usize) -> Result<Self> {
        let resolver = dialogue.resolver(options)?;
        let parsed = resolver.parse(text)?;
        let (situation, learned) =
            (resolver.situation(parsed.particle), parsed.learned.as_ref().expect("the model is a learned one"));
        let (space, readings) = Inference::lay_out(&situation, &parsed, None);
        let written = Inference::written_likelihoods(&readings, &parsed.readings, &space).0;
        let gold = resolver.board.members_of(&mention.ids)?;
        let is_answer = |members: &[usize]| {
            if mention.either { members.len() == 1 && gold.contains(&members[0]) } else { *members == *gold }
        };
        let is_listed = |members: &[usize]| {
            members.len() == 1 || situation.domains.iter().any(|domain| *domain.members == *members)
        };
        let referents = |test: &dyn Fn(&[usize]) -> bool| {
            (0..space.referent_count()).filter(|&referent| test(space.members(referent))).collect()
        };
        Ok(Self {
            group,
            heard: learned.heard.clone(),
            features: Features::new(&situation, &space, &learned.model.setup.schema),
            written: written.iter().filter(|_| learned.model.setup.uses_lexicon).map(|&value| value as f32).collect(),
            domains: space
                .domains
                .iter()
                .map(|listed| (listed.cells.clone(), domain_features(&listed.domain, &situation)))
                .collect(),
            is_pronoun: space.is_pronoun,
            answers: referents(&is_answer),
            listed: referents(&is_listed),
            cues: space.cues,
        })
    }
}
