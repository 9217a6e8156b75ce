//! The network: phrases hear from each other, every pair is scored, and the best pairs are scored again.
//! The same phrases are then paired for coreference.

use std::borrow::Cow;
use std::ops::Range;

use super::mentions::Mentions;
use super::passage::Passage;
use super::shortlist::{ANSWER_WIDTH, Shortlist};
use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::learning::{Bags, Factor, Graph, Links, Value, Weight};

const WIDTH: usize = 128;
const PHRASE_LAYERS: usize = 2;
const SECOND_WIDTH: usize = 64;
const PAIR_LAYERS: usize = 1;
const DROPOUT: f32 = 0.25;
/// Brings the sums of stored word vectors to about the size of the embeddings.
const VECTOR_SCALE: f32 = 0.15;

/// The scores of a pair. The first four are for the cases, each a softmax over the predicate's pairs.
pub const OUTPUTS: usize = 16;
/// For each case, the log-odds that the pair is right, whatever other mentions are right too.
pub const ACCEPTANCE: Range<usize> = 4..8;

/// Where each weight is. The values are apart, since training has several sets of them.
#[derive(Debug, Clone)]
pub struct Network {
    /// The rows and columns of each weight.
    pub shapes: Vec<(usize, usize)>,
    embeddings: Weight,
    vectors: Weight,
    phrase_layers: Vec<Layer>,
    predicates: Weight,
    candidates: Weight,
    first_scores: Weight,
    shortlisted: Weight,
    first_answers: Weight,
    pair_layers: Vec<Layer>,
    second_scores: Weight,
    /// The models of the first release have none.
    coreference: Option<CoreferenceLayer>,
}

#[derive(Debug, Clone, Copy)]
struct CoreferenceLayer {
    mentions: Weight,
    antecedents: Weight,
    scores: Weight,
}

/// Rows exchange messages, and each then updates itself.
#[derive(Debug, Clone)]
struct Layer {
    send: Weight,
    own: Weight,
    hear: Weight,
    update: Weight,
}

pub struct Output {
    /// A row for each row of the passage.
    pub rows: Value,
    /// A row for each pair of the passage.
    pub first: Value,
    pub shortlist: Shortlist,
    /// A row for each pair of the shortlist.
    pub second: Value,
}

impl Network {
    pub fn new(features: usize, has_coreference: bool) -> Self {
        let mut shapes = vec![(features, WIDTH)];
        let mut dense = |inputs: usize, outputs: usize| {
            shapes.push((inputs + 1, outputs));
            Weight(shapes.len() - 1)
        };
        let mut layers = |count: usize, width: usize, chains: usize, pools: usize| -> Vec<Layer> {
            let message = width / 4;
            let layer = |_| Layer {
                send: dense(width, (2 * chains + pools) * message),
                own: dense(width, width),
                hear: dense((chains + pools) * message, width),
                update: dense(width, width),
            };
            (0..count).map(layer).collect()
        };
        let (phrase_layers, pair_layers) =
            (layers(PHRASE_LAYERS, WIDTH, 3, 2), layers(PAIR_LAYERS, SECOND_WIDTH, 4, 3));
        Self {
            embeddings: Weight(0),
            vectors: dense(VECTOR_WIDTH, WIDTH),
            phrase_layers,
            predicates: dense(WIDTH, 2 * WIDTH),
            candidates: dense(WIDTH, 2 * WIDTH),
            first_scores: dense(WIDTH, OUTPUTS),
            shortlisted: dense(WIDTH, SECOND_WIDTH),
            first_answers: dense(ANSWER_WIDTH, SECOND_WIDTH),
            pair_layers,
            second_scores: dense(SECOND_WIDTH, OUTPUTS),
            coreference: has_coreference.then(|| CoreferenceLayer {
                mentions: dense(WIDTH, 2 * WIDTH),
                antecedents: dense(WIDTH, 2 * WIDTH),
                scores: dense(WIDTH, OUTPUTS),
            }),
            shapes,
        }
    }

    pub fn run<'a>(&self, graph: &mut Graph<'a, impl Factor>, passage: &'a Passage) -> Output {
        let vectors = graph.constant(passage.vectors(VECTOR_SCALE));
        graph.dropout(vectors, DROPOUT);
        let mut rows = graph.embed(self.embeddings, &passage.row_features);
        graph.add_projection(rows, vectors, self.vectors);
        graph.dropout(rows, DROPOUT);
        for layer in &self.phrase_layers {
            rows = layer.run(graph, rows, Cow::Borrowed(&passage.links));
        }
        let rows = graph.normalize(rows);
        graph.dropout(rows, DROPOUT);

        let sites = graph.select(rows, passage.sites.iter().map(|site| site.row).collect());
        let (predicates, candidates) = (graph.project(sites, self.predicates), graph.project(rows, self.candidates));
        let pairs = self.pair_up(graph, [predicates, candidates], &passage.pairs, &passage.pair_features);
        let first = graph.project(pairs, self.first_scores);

        let shortlist = Shortlist::new(passage, graph.get(first));
        let (kept, answers) = (graph.select(pairs, shortlist.pairs.clone()), graph.constant(shortlist.answers.clone()));
        let mut pairs = graph.project(kept, self.shortlisted);
        graph.add_projection(pairs, answers, self.first_answers);
        let links = shortlist.links(passage);
        for layer in &self.pair_layers {
            pairs = layer.run(graph, pairs, Cow::Owned(links.clone()));
        }
        let pairs = graph.normalize(pairs);
        let second = graph.select(first, shortlist.pairs.clone());
        graph.add_projection(second, pairs, self.second_scores);
        Output { rows, first, shortlist, second }
    }

    pub fn has_coreference(&self) -> bool {
        self.coreference.is_some()
    }

    /// A row for each pair of `mentions`, with its score in the first column, from the [`Output::rows`] of their passage.
    pub fn link<'a>(&self, graph: &mut Graph<'a, impl Factor>, rows: Value, mentions: &'a Mentions) -> Option<Value> {
        let layer = self.coreference.filter(|_| !mentions.pairs.is_empty())?;
        let own = graph.select(rows, mentions.mentions.iter().map(|mention| mention.row).collect());
        let (own, earlier) = (graph.project(own, layer.mentions), graph.project(rows, layer.antecedents));
        let pairs = self.pair_up(graph, [own, earlier], &mentions.pairs, &mentions.features);
        Some(graph.project(pairs, layer.scores))
    }

    /// A hidden row for each pair, from its features and from one row of each side.
    fn pair_up<'a>(
        &self,
        graph: &mut Graph<'a, impl Factor>,
        [left, right]: [Value; 2],
        pairs: &'a [(usize, usize)],
        features: &Bags,
    ) -> Value {
        let hidden = graph.embed(self.embeddings, features);
        graph.add_combinations(hidden, left, right, pairs);
        graph.rectify(hidden);
        graph.dropout(hidden, DROPOUT / 2.0);
        hidden
    }
}

impl Layer {
    fn run<'a>(&self, graph: &mut Graph<'a, impl Factor>, rows: Value, links: Cow<'a, Links>) -> Value {
        let normal = graph.normalize(rows);
        let sent = graph.project(normal, self.send);
        let heard = graph.deliver(sent, links);
        let hidden = graph.project(normal, self.own);
        graph.add_projection(hidden, heard, self.hear);
        graph.rectify(hidden);
        graph.dropout(hidden, DROPOUT);
        let updated = graph.copy(rows);
        graph.add_projection(updated, hidden, self.update);
        updated
    }
}
