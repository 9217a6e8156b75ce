//! Turns scenes into training examples, through the same code that resolves an expression.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::replay::{in_scene, replay};
use super::settings::Settings;
use super::survey::survey;
use crate::Result;
use crate::learning::matrix::Matrix;
use crate::reference::learned::features::Features;
use crate::reference::learned::scores::Parameters;
use crate::reference::learned::sections::Sections;
use crate::reference::learned::subwords::Heard;
use crate::reference::learned::{Learned, Setup};
use crate::reference::network::configuration::Ranker;
use crate::reference::network::prior::domain_features;
use crate::reference::network::salience::Cues;
use crate::reference::network::weights::DOMAIN_FEATURES;
use crate::reference::{Dialogue, Options, ReferenceModel};
use crate::scene::{Mention, Scene};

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
    /// The same, for the paper's ranker.
    pub paper_cues: Vec<Cues>,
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
        let (setup, rows) = survey(scenes, settings)?;
        let sections = Sections::new(&setup.schema, setup.largest_set);
        let matrices = sections.shapes(0).map(|(rows, columns)| Matrix::zeros(rows, columns));
        let (parameters, paper_weights) = (Parameters { sections, matrices }, Default::default());
        // Features depend on the setup and the rows alone, so a model without weights extracts them.
        let blank = Learned { setup: setup.clone(), rows: rows.clone(), parameters, sharpness: 1.0, paper_weights };
        let model = ReferenceModel { learned: Some(Arc::new(blank)), ..ReferenceModel::default() };
        let options = Options { model: Some(model), ..Options::default() };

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
        Ok(Self { setup, rows, examples })
    }
}

impl Example {
    fn new(dialogue: &Dialogue, mention: &Mention, text: &str, options: &Options, group: usize) -> Result<Self> {
        let resolver = dialogue.resolver(options)?;
        let parsed = resolver.parse(text)?;
        let (situation, learned) =
            (resolver.situation(parsed.particle), parsed.learned.as_ref().expect("the model is a learned one"));
        let network = parsed.network(&situation, None);
        let written = if learned.model.setup.uses_lexicon { network.written_likelihoods().0 } else { Vec::new() };
        let space = network.space;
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
            features: Features::new(
                &situation,
                &space,
                &learned.model.setup.schema,
                resolver.scenery(learned),
                &learned.heard,
            ),
            written: written.iter().map(|&value| value as f32).collect(),
            domains: space
                .domains
                .iter()
                .map(|listed| (listed.cells.clone(), domain_features(&listed.domain, &situation)))
                .collect(),
            is_pronoun: space.is_pronoun,
            answers: referents(&is_answer),
            listed: referents(&is_listed),
            paper_cues: (0..space.referent_count())
                .map(|referent| situation.cues_of(space.members(referent), Ranker::Paper))
                .collect(),
            cues: space.cues,
        })
    }
}
