//! The network's inputs, written out so that another library can check its inference.

use serde::Serialize;

use super::domain_fit::View;
use super::situation::Situation;
use super::{Inference, prior};
use crate::reference::graph::Reading;
use crate::reference::{Dialogue, Options};
use crate::{ErrorCode, Result};

/// The probability tables of one expression's network.
#[derive(Debug, Clone, Serialize)]
pub struct Tables {
    /// The values of X.
    pub referents: Vec<Vec<String>>,
    /// P(D).
    pub domains: Vec<f64>,
    /// P(X | D), by domain and referent.
    pub elements: Vec<Vec<f64>>,
    /// Each reading's weight, and its words. A landmark is summed out into the fits of its relation.
    pub readings: Vec<(f64, Vec<WordTable>)>,
}

/// One word's W and C.
#[derive(Debug, Clone, Serialize)]
pub struct WordTable {
    /// P(W = w | C = c), for each of its concepts.
    pub emission: f64,
    /// P(W = w | C = ELSE).
    pub epsilon: f64,
    /// P(C_c = true | x, d) by domain, concept and referent: the input of the paper's Table 4.
    pub fits: Vec<Vec<Vec<f64>>>,
}

impl Dialogue {
    /// The tables from which [`Dialogue::resolve`] works out its posterior. The model must not be a trained one.
    pub fn tables(&self, expression: &str, options: &Options) -> Result<Tables> {
        let resolver = self.resolver(options)?;
        let parsed = resolver.parse(expression)?;
        if parsed.learned.is_some() {
            return Err(
                ErrorCode::InvalidArgument.because("options.model: the tables are written for lexicon words only")
            );
        }
        let situation = resolver.situation(parsed.particle);
        Ok(Inference::new(&situation, &parsed, resolver.options.number).tables(&situation, &parsed.readings))
    }
}

impl Inference<'_> {
    fn tables(&self, situation: &Situation, readings: &[Reading]) -> Tables {
        let space = &self.space;
        let spread = |referents: &[usize], values: &[f64]| {
            let mut row = vec![0.0; space.referent_count()];
            referents.iter().zip(values).for_each(|(&referent, &value)| row[referent] = value);
            row
        };
        let elements = prior::of_referents(situation, space);
        let readings = self.readings.iter().zip(readings).map(|(prepared, reading)| {
            let views: Vec<View> = space.domains.iter().map(|listed| View::new(prepared, space, listed)).collect();
            let table = |word| WordTable {
                emission: prepared.emission(word).concept,
                epsilon: prepared.emission(word).epsilon,
                fits: views
                    .iter()
                    .map(|view| prepared.fits(word, view).map(|fits| spread(view.referents, &fits)).collect())
                    .collect(),
            };
            (reading.weight, (0..prepared.node.words.len()).map(table).collect())
        });
        Tables {
            referents: (0..space.referent_count())
                .map(|referent| situation.board.ids_of(space.members(referent)))
                .collect(),
            domains: self.domain_prior.clone(),
            elements: space
                .domains
                .iter()
                .map(|listed| spread(&space.cells[listed.cells.clone()], &elements[listed.cells.clone()]))
                .collect(),
            readings: readings.collect(),
        }
    }
}
