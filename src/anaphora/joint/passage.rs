//! A passage is as much of a document as the network sees at once. Its bounded size makes the time linear.

use std::ops::Range;

use super::passage_features::{PassageFeatures, SymbolBags};
use crate::anaphora::Exophor;
use crate::anaphora::document::{Filler, Reach};
use crate::anaphora::features::described::Described;
use crate::anaphora::features::pairs::PairMaker;
use crate::anaphora::features::symbols::Symbol;
use crate::anaphora::features::traits::Trait;
use crate::anaphora::features::word_table::VECTOR_WIDTH;
use crate::learning::{Bags, Links, Matrix, Pool};

/// The extent of the default model's passages.
pub const EXTENT: Extent = Extent { body: 192, context: WINDOW };
/// How many phrases before and, in the same sentence, after a predicate are its candidates.
const WINDOW: usize = 48;
/// In other sentences, beyond this many phrases, only nouns that end a bunsetsu are.
const NEAR: usize = 20;
/// Beyond the window, this many topics still are.
const FAR_TOPICS: usize = 4;
/// This many topics before a passage's context stay candidates, however far back they are.
const REMEMBERED: usize = 3;
/// The predicates of this many phrases before the body are resolved again, so that the body can use their answers.
const OVERLAP: usize = 12;

/// The first rows of every passage.
const OUTSIDE: [Filler; 5] = [
    Filler::Nothing,
    Filler::Exophor(Exophor::Writer),
    Filler::Exophor(Exophor::Reader),
    Filler::Exophor(Exophor::Person),
    Filler::Exophor(Exophor::Thing),
];

/// How much a passage holds, in phrases.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    /// The most whose predicates it resolves.
    pub body: usize,
    /// How many it sees before those and, in the same sentence, after them.
    pub context: usize,
}

/// A predicate of a passage.
#[derive(Debug, Clone)]
pub struct Site {
    pub phrase: usize,
    pub row: usize,
    /// Its pairs. The first is with nothing.
    pub pairs: Range<usize>,
    /// The nearest site above it in the tree.
    pub governor: Option<usize>,
    /// Changes whenever the speaker does, or a quotation begins or ends.
    pub turn: usize,
    pub is_quoted: bool,
}

/// The input of the network.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    /// What each row stands for.
    pub rows: Vec<Filler>,
    pub row_features: Bags,
    /// The word vector of each row.
    pub vectors: Vec<i8>,
    pub links: Links,
    /// For each row, the latest earlier one with its lemma.
    pub earlier_uses: Vec<Option<usize>>,
    pub sites: Vec<Site>,
    /// `(site, row)`.
    pub pairs: Vec<(usize, usize)>,
    pub reaches: Vec<Reach>,
    pub pair_features: Bags,
}

/// Divides the phrases of a document into the bodies of passages, between sentences where it can.
pub fn bodies(text: &Described, Extent { body: most, .. }: Extent) -> Vec<Range<usize>> {
    let mut bodies: Vec<Range<usize>> = Vec::new();
    for sentence in &text.document.sentences {
        match bodies.last_mut() {
            Some(body) if sentence.end - body.start <= most => body.end = sentence.end,
            _ => bodies.extend(sentence.clone().step_by(most).map(|start| start..sentence.end.min(start + most))),
        }
    }
    bodies
}

/// The topics before `end` that stay candidates, in order: the document's first, which an article is about, and the
/// latest few that differ in their words.
fn remembered_topics(text: &Described, end: usize) -> Vec<usize> {
    let topics = &text.topics[..text.topics.partition_point(|&topic| topic < end)];
    let mut remembered: Vec<usize> = Vec::new();
    for &topic in topics.iter().rev().take(4 * REMEMBERED) {
        let lemma = |phrase: usize| text.traits[phrase][Trait::Lemma];
        if remembered.len() < REMEMBERED && remembered.iter().all(|&later| lemma(later) != lemma(topic)) {
            remembered.push(topic);
        }
    }
    remembered.extend(topics.first().filter(|first| !remembered.contains(first)));
    remembered.reverse();
    remembered
}

impl Passage {
    /// `number` looks up a feature.
    pub fn new(
        text: &Described,
        body: Range<usize>,
        extent: Extent,
        number: &mut impl FnMut(Symbol) -> Option<u16>,
    ) -> Self {
        let (mut passage, features) = Self::unnumbered(text, body, extent);
        passage.number_features(&features, number);
        passage
    }

    /// The passage with its features apart, for a model that has two tables to [number](Self::number_features) them by.
    pub fn unnumbered(text: &Described, body: Range<usize>, extent: Extent) -> (Self, PassageFeatures) {
        Self::with_predicates(text, body.clone(), extent, body.start.saturating_sub(OVERLAP)..body.end)
    }

    /// The same with sites only for the predicates among these phrases. Coreference needs none.
    pub fn with_predicates(
        text: &Described,
        body: Range<usize>,
        extent: Extent,
        predicates: Range<usize>,
    ) -> (Self, PassageFeatures) {
        let document = text.document;
        let sentence_end = document.sentences[document.phrases[body.end - 1].sentence].end;
        let seen = body.start.saturating_sub(extent.context)..sentence_end.min(body.end + extent.context);
        let remembered = &remembered_topics(text, seen.start);
        let phrases = remembered.iter().copied().chain(seen.clone());
        let rows = OUTSIDE.into_iter().chain(phrases.map(Filler::Phrase)).collect();
        let mut passage = Self { rows, ..Self::default() };
        let mut features = PassageFeatures::default();
        for row in 0..passage.rows.len() {
            passage.add_row(text, row, &mut features);
        }
        passage.link_rows(text);
        passage.add_sites(text, predicates, remembered, &mut features);
        passage.link_sites(text);
        (passage, features)
    }

    /// Sets the features of the rows and pairs to their numbers. Those that have none are left out.
    pub fn number_features(&mut self, features: &PassageFeatures, number: &mut impl FnMut(Symbol) -> Option<u16>) {
        let mut numbered = |symbols: &SymbolBags| {
            let mut bags = Bags::default();
            for bag in symbols.iter() {
                bags.push(bag.iter().filter_map(|&symbol| number(symbol)));
            }
            bags
        };
        self.row_features = numbered(&features.rows);
        self.pair_features = numbered(&features.pairs);
    }

    pub fn filler(&self, pair: usize) -> Filler {
        self.rows[self.pairs[pair].1]
    }

    pub fn vectors(&self, scale: f32) -> Matrix {
        Matrix { columns: VECTOR_WIDTH, values: self.vectors.iter().map(|&sum| f32::from(sum) * scale).collect() }
    }

    /// The row that stands for the same referent at site `to` as `row` does at site `from`. The parties of a
    /// quotation are not those of the narration around it.
    pub fn same_referent(&self, row: usize, from: usize, to: usize) -> Option<usize> {
        let (from, to, seen) = (&self.sites[from], &self.sites[to], self.rows[row].seen_by_other_party());
        if from.turn == to.turn || seen == self.rows[row] {
            return Some(row);
        }
        OUTSIDE.iter().position(|&filler| filler == seen).filter(|_| from.is_quoted == to.is_quoted)
    }

    pub fn row_of(&self, phrase: usize) -> Option<usize> {
        self.rows.binary_search_by_key(&Some(phrase), |filler| filler.phrase()).ok()
    }

    fn add_row(&mut self, text: &Described, row: usize, features: &mut PassageFeatures) {
        let start = self.vectors.len();
        self.vectors.resize(start + VECTOR_WIDTH, 0);
        let Filler::Phrase(index) = self.rows[row] else {
            features.add_outside_row(row);
            self.earlier_uses.push(None);
            return;
        };
        features.add_phrase_row(text, index);
        for entry in &text.entries[index] {
            for (sum, &term) in self.vectors[start..].iter_mut().zip(entry.vector) {
                *sum = sum.saturating_add(term);
            }
        }
        self.earlier_uses.push(text.earlier_uses[index].and_then(|phrase| self.row_of(phrase)));
    }

    /// Adds each predicate among `phrases`, with a pair for each of its candidates.
    fn add_sites(
        &mut self,
        text: &Described,
        phrases: Range<usize>,
        remembered: &[usize],
        features: &mut PassageFeatures,
    ) {
        let document = text.document;
        let mut maker = PairMaker::nameless(text);
        for phrase in phrases.filter(|&phrase| text.is_predicate(phrase)) {
            let first_pair = self.pairs.len();
            for row in self.candidates(text, phrase, remembered) {
                features.add_pair(&maker.describe(phrase, self.rows[row]));
                self.pairs.push((self.sites.len(), row));
                self.reaches.push(document.reach(phrase, self.rows[row]));
            }
            let turn = match self.sites.last() {
                None => 0,
                Some(last) if document.has_same_voice(last.phrase, phrase) => last.turn,
                Some(last) => last.turn + 1,
            };
            let row = self.row_of(phrase).unwrap_or_default();
            let (pairs, is_quoted) = (first_pair..self.pairs.len(), document.phrases[phrase].quotation.is_some());
            self.sites.push(Site { phrase, row, pairs, governor: None, turn, is_quoted });
        }
    }

    /// Gives each site its governor.
    fn link_sites(&mut self, text: &Described) {
        for index in 0..self.sites.len() {
            let site_of = |phrase| self.sites.binary_search_by_key(&phrase, |site| site.phrase).ok();
            let governor = text.document.ancestors(self.sites[index].phrase).find_map(site_of);
            self.sites[index].governor = governor.filter(|&governor| governor > index);
        }
    }

    /// Each phrase gets messages from the one before, the one after, its head, its dependents and its sentence.
    fn link_rows(&mut self, text: &Described) {
        let count = self.rows.len();
        let phrases = || (0..count).filter_map(|row| Some((row, &text.document.phrases[self.rows[row].phrase()?])));
        let heads: Vec<_> = phrases().filter_map(|(row, phrase)| Some((row, self.row_of(phrase.head?)?))).collect();
        // A sentence's pool has the number of its first row.
        let mut sentences = Vec::new();
        let (mut first_row, mut sentence) = (0, None);
        for (row, phrase) in phrases() {
            if sentence != Some(phrase.sentence) {
                (first_row, sentence) = (row, Some(phrase.sentence));
            }
            sentences.push((row, first_row));
        }
        let neighbours = OUTSIDE.len() + 1..count;
        self.links = Links {
            chains: vec![
                neighbours.clone().map(|row| (row, row - 1)).collect(),
                neighbours.rev().map(|row| (row - 1, row)).collect(),
                heads.iter().rev().copied().filter(|(row, head)| head > row).collect(),
            ],
            pools: vec![
                Pool { groups: count, members: heads, readers: (0..count).map(|row| (row, row)).collect() },
                Pool::mutual(count, sentences),
            ],
        };
    }

    /// The rows that may fill a case of the predicate, in order.
    fn candidates(&self, text: &Described, predicate: usize, remembered: &[usize]) -> Vec<usize> {
        let document = text.document;
        let mut far_topics = 0;
        let mut is_candidate = |index: usize| {
            let (phrase, distance) = (&document.phrases[index], index.abs_diff(predicate));
            let can_refer =
                || phrase.is_noun() || phrase.inflects || !phrase.particle.is_empty() || phrase.head.is_none();
            match document.reach(predicate, Filler::Phrase(index)) {
                Reach::Earlier if index > predicate => false,
                _ if index == predicate => false,
                Reach::Direct => true,
                Reach::Sentence if distance <= WINDOW => can_refer(),
                _ if distance <= NEAR => can_refer(),
                _ if distance <= WINDOW => phrase.is_noun() && phrase.ends_bunsetsu,
                _ if remembered.contains(&index) => true,
                _ => {
                    far_topics += usize::from(phrase.is_topic());
                    phrase.is_topic() && far_topics <= FAR_TOPICS
                }
            }
        };
        // From the end, so that the far topics that count are the latest.
        let mut rows: Vec<_> =
            (0..self.rows.len()).rev().filter(|&row| self.rows[row].phrase().is_none_or(&mut is_candidate)).collect();
        rows.reverse();
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::anaphora::document::Document;
    use crate::anaphora::features::symbols::Symbols;
    use crate::anaphora::features::word_table::WordTable;
    use crate::syntax::{TreeFormat, read_tree};

    /// The rows and pairs of every passage, which is all that the network computes on.
    fn work(sentences: usize, clauses: usize) -> usize {
        let clause = |number: usize| {
            let next = if number + 1 == clauses { -1 } else { 2 * number as i32 + 3 };
            format!(
                "* {}D\n猫 猫 猫 名詞 6 普通名詞 1 * 0 * 0\nは は は 助詞 9 副助詞 2 * 0 * 0\n\
                 * {next}D\n寝て 寝て 寝る 動詞 2 * 0 母音動詞 1 タ系連用テ形 14\n",
                2 * number + 1
            )
        };
        let file = ((0..clauses).map(clause).collect::<String>() + "EOS\n").repeat(sentences);
        let (tree, word_table) = (read_tree(&file, TreeFormat::Knp).unwrap(), WordTable::default());
        let document = Document::new(&tree);
        let text = Described::new(&document, &word_table, Symbols::default());
        let passages = bodies(&text, EXTENT).into_iter().map(|body| Passage::new(&text, body, EXTENT, &mut |_| None));
        passages.map(|passage| passage.rows.len() + passage.pairs.len()).sum()
    }

    #[test]
    fn the_work_is_linear_in_the_length_of_a_document_and_of_a_sentence() {
        assert!(work(1000, 2) < 11 * work(100, 2));
        assert!(work(1, 660) < 3 * work(1, 220) * 11 / 10);
    }
}
