//! Training and evaluation of the parser. The same corpus, dictionary and seed give the same model.

mod boundaries;
mod dictionary;
mod evaluate;
mod example;
mod instance;
mod network;
mod perceptron;

use rand::SeedableRng;
use rand::rngs::StdRng;

pub use self::dictionary::Dictionary;
pub use self::evaluate::{Agreement, Evaluation, evaluate};
use self::example::Example;
use super::boundaries::BoundaryScorer;
use super::features::WordKeys;
use super::lemma_table::LemmaTable;
use super::tagger::Lattice;
use super::{FORMAT, Parser, StoredParser};
use crate::syntax::{Sentence, Tree};
use crate::{ErrorCode, Result};

/// The tagger learns on lattices from a lemma table and boundaries that have not seen the sentence, one part in this many.
const LATTICE_FOLDS: usize = 8;

/// The settings of a training run.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// Decides the order of examples and the network's first weights.
    pub seed: u64,
    /// Passes of the dependency network over the corpus. They take most of the time.
    pub epochs: usize,
}

/// Trains a parser on gold trees and returns its model file.
///
/// # Errors
///
/// [`ErrorCode::InvalidCorpus`] with fewer than 8 documents, [`ErrorCode::LimitExceeded`] with more than 256 classes of
/// words, and [`ErrorCode::InvalidModel`] if the words include no class that a new word could have.
pub fn train(corpus: &[&Tree], dictionary: &Dictionary, settings: Settings) -> Result<Vec<u8>> {
    if corpus.len() < LATTICE_FOLDS {
        let cause = format!("training needs at least {LATTICE_FOLDS} documents, and there are {}", corpus.len());
        return Err(ErrorCode::InvalidCorpus.because(cause));
    }
    let mut examples: Vec<Example> = (corpus.iter().enumerate())
        .flat_map(|(document, tree)| tree.sentences.iter().filter_map(move |sentence| Example::new(sentence, document)))
        .collect();
    // Nearly every sentence of the corpora has its full stop, and many that people type do not.
    for example in examples.iter_mut().step_by(5) {
        example.drop_full_stop();
    }
    let all: Vec<&Example> = examples.iter().collect();
    let stored_table = dictionary.lemma_table(&all, &all)?;
    let lemma_table = LemmaTable::new(stored_table.clone())?;
    let sentences: Vec<(&Sentence, Vec<WordKeys>)> = examples
        .iter()
        .map(|example| (&example.sentence, WordKeys::of(&example.sentence.words, &lemma_table)))
        .collect();

    let random = |stream: u64| StdRng::seed_from_u64(settings.seed.wrapping_mul(4).wrapping_add(stream));
    let (network, others) = rayon::join(
        || network::train(&sentences, settings.epochs, &mut random(0)),
        || {
            let lattices = held_out_lattices(&all, dictionary, &mut random(1))?;
            let tagger = perceptron::train_tagger(&lattices, &lemma_table, &mut random(2));
            Ok((boundaries::train(&all, &mut random(1)), tagger, perceptron::train_chunker(&sentences, &mut random(3))))
        },
    );
    let (boundaries, tagger, chunker) = others?;
    Ok(FORMAT.write(&StoredParser { boundaries, lemma_table: stored_table, tagger, chunker, network }))
}

fn held_out_lattices<'a>(
    all: &[&'a Example],
    dictionary: &Dictionary,
    random: &mut StdRng,
) -> Result<Vec<(&'a Example, Lattice)>> {
    let mut lattices = Vec::with_capacity(all.len());
    for fold in 0..LATTICE_FOLDS {
        let (held_out, seen): (Vec<&Example>, Vec<_>) =
            all.iter().partition(|example| example.document % LATTICE_FOLDS == fold);
        let boundaries = BoundaryScorer::new(boundaries::train(&seen, random))?;
        let lemma_table = LemmaTable::new(dictionary.lemma_table(&seen, all)?)?;
        lattices.extend(
            held_out.into_iter().map(|example| (example, Lattice::new(&example.letters, &boundaries, &lemma_table))),
        );
    }
    Ok(lattices)
}

/// Parses each document with a parser trained on the other `folds - 1` parts of the corpus, so that the trees are
/// about as wrong as on new text. Each has the text and the sentences of its gold tree.
///
/// # Errors
///
/// Those of [`train`], for any of the parts.
pub fn cross_parse(corpus: &[&Tree], dictionary: &Dictionary, settings: Settings, folds: usize) -> Result<Vec<Tree>> {
    let mut trees = vec![Tree::default(); corpus.len()];
    for fold in 0..folds {
        let seen: Vec<&Tree> =
            (0..corpus.len()).filter(|index| index % folds != fold).map(|index| corpus[index]).collect();
        let parser = Parser::from_bytes(&train(&seen, dictionary, settings)?)?;
        for index in (fold..corpus.len()).step_by(folds) {
            trees[index] = parser.reparse(corpus[index]);
        }
    }
    Ok(trees)
}

impl Parser {
    /// Parses the text of a tree again, keeping only its division into sentences and their speakers.
    pub fn reparse(&self, tree: &Tree) -> Tree {
        let reparse = |sentence: &Sentence| {
            let (first, last) = (&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
            let text = tree.slice(first, last);
            let letters = example::visible_letters(text);
            if letters.is_empty() {
                return sentence.clone();
            }
            let mut parsed = Sentence { speaker: sentence.speaker.clone(), ..self.parse_sentence(letters, text) };
            for word in &mut parsed.words {
                (word.start, word.end) = (word.start + first.start, word.end + first.start);
                word.start_byte += first.start_byte;
            }
            parsed
        };
        Tree { text: tree.text.clone(), sentences: tree.sentences.iter().map(reparse).collect() }
    }
}
