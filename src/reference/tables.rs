//! The network's inputs, written out so that another library can check its inference.

use serde::Serialize;

use super::dialogue::Dialogue;
use super::network::inference::Network;
use super::network::likelihood::{Emission, fits};
use super::network::prior;
use super::network::view::View;
use super::options::Options;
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
    /// The tables from which [`Dialogue::resolve`] works out its posterior.
    ///
    /// # Errors
    ///
    /// Those of [`Dialogue::resolve`], and [`ErrorCode::InvalidArgument`] if the model is a trained one.
    pub fn tables(&self, expression: &str, options: &Options) -> Result<Tables> {
        let then = self.wound_back(options)?;
        let resolver = then.resolver(options)?;
        let parsed = resolver.parse(expression)?;
        if parsed.learned.is_some() {
            return Err(
                ErrorCode::InvalidArgument.because("options.model: the tables are written for lexicon words only")
            );
        }
        let situation = resolver.situation(parsed.particle);
        Ok(Tables::of(&parsed.network(&situation, resolver.options.number)))
    }
}

impl Tables {
    fn of(Network { situation, space, readings }: &Network) -> Self {
        // From the cells of one domain to a row with every referent.
        let spread = |referents: &[usize], values: &[f64]| {
            let mut row = vec![0.0; space.referent_count()];
            for (&referent, &value) in referents.iter().zip(values) {
                row[referent] = value;
            }
            row
        };
        let ids = |referent| situation.board.ids_of(space.members(referent));
        let mut tables = Self {
            referents: (0..space.referent_count()).map(ids).collect(),
            domains: prior::of_domains(situation, space),
            elements: Vec::new(),
            readings: Vec::new(),
        };
        let referent_prior = prior::of_referents(situation, space);
        for listed in &space.domains {
            tables.elements.push(spread(&space.cells[listed.cells.clone()], &referent_prior[listed.cells.clone()]));
        }
        for (weight, reading) in readings {
            let views: Vec<View> = space.domains.iter().map(|listed| View::new(reading, space, listed)).collect();
            let mut words = Vec::new();
            for (index, word) in reading.node.words.iter().enumerate() {
                let Emission { concept, epsilon } = Emission::of(word, situation);
                let in_domain =
                    |view: &View| fits(reading, index, view).map(|fits| spread(view.referents, &fits)).collect();
                words.push(WordTable { emission: concept, epsilon, fits: views.iter().map(in_domain).collect() });
            }
            tables.readings.push((*weight, words));
        }
        tables
    }
}
