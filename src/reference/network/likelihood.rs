//! P(words | x, d): each word's concepts summed out, and the words multiplied together.

use super::configuration::Concepts;
use super::prepared::Prepared;
use super::situation::Situation;
use super::space::Space;
use super::view::View;
use super::{domain_fit, name_fit, paper_concepts};
use crate::reference::coefficients::Coefficients;
use crate::reference::graph::{Concept, Word};

/// P(W = w | C = ELSE) in the paper.
const PAPER_EPSILON: f64 = 1e-4;
/// A number that the caller gives is not in doubt.
const GIVEN_EPSILON: f64 = 1e-60;

/// The table P(W | C) of one word: the same for each of its concepts, and ε for ELSE.
#[derive(Debug, Clone, Copy)]
pub struct Emission {
    pub concept: f64,
    pub epsilon: f64,
}

impl Emission {
    pub fn of(word: &Word, situation: &Situation) -> Self {
        match (word.concept(), situation.configuration.concepts) {
            (Concept::Given(_), _) => Self { concept: 1.0, epsilon: GIVEN_EPSILON },
            (_, Concepts::Paper) => Self { concept: 1.0 / f64::from(word.wordings), epsilon: PAPER_EPSILON },
            (concept, Concepts::Extended) if situation.record.has_labels => {
                Self { concept: 1.0, epsilon: epsilon_among_labels(concept, situation) }
            }
            // With 1/N, writing down more spellings of a concept would make each count for less.
            (_, Concepts::Extended) => Self { concept: 1.0, epsilon: situation.coefficients.word.epsilon },
        }
    }

    /// Σc P(w | c) P(c | x, d), for a word with `count` concepts whose fits add up to `fit`.
    /// P(c | x, d) is the paper's Table 4: ELSE takes the mean of what the concepts lack, and all is normalised.
    fn likelihood(self, fit: f64, count: usize) -> f64 {
        let else_fit = 1.0 - fit / count as f64;
        (self.concept * fit + self.epsilon * else_fit) / (fit + else_fit)
    }
}

/// A scene with labels omits much of what people see, so a word about places or numbers may fit what they mean badly.
fn epsilon_among_labels(concept: &Concept, situation: &Situation) -> f64 {
    let Coefficients { page, word, .. } = situation.coefficients;
    let usual = match concept {
        Concept::Related(..) => page.relation_epsilon,
        Concept::Toward(_) | Concept::Size(_) | Concept::Facing(_) | Concept::Isolated => page.side_epsilon,
        Concept::Most(_) | Concept::Nth(..) => page.order_epsilon,
        Concept::Count(_) | Concept::Plural | Concept::All | Concept::Figure | Concept::Union(_) => page.number_epsilon,
        Concept::Done(_) | Concept::Held | Concept::Pointed => page.history_epsilon,
        _ => return word.epsilon,
    };
    usual * situation.leeway()
}

/// The fit of a concept that has a table to something that is not in the scene.
fn fit_to_nothing(concept: &Concept, situation: &Situation) -> f64 {
    let page = &situation.coefficients.page;
    match concept {
        Concept::Phrase(names) => name_fit::fit_to_nothing(situation, names),
        // The word's other concept speaks for it.
        Concept::Name(_) => 0.0,
        _ if !situation.record.has_labels => 1.0,
        Concept::Prominent => situation.coefficients.prominence.nothing_if_rough.powf(situation.roughness()),
        Concept::Widget(_) => page.nothing_widget,
        Concept::Related(relation, _) if relation.is_spatial() => page.nothing_related,
        _ => 1.0,
    }
}

/// The paper's P(C_c = true | x, d) for each concept of the node's word number `word`, over the cells of one domain.
pub fn fits(prepared: &Prepared, word: usize, view: &View) -> impl Iterator<Item = Vec<f64>> {
    let situation = prepared.situation;
    let concepts = prepared.node.words[word].concepts.iter().zip(&prepared.tables[word]);
    concepts.map(move |(concept, table)| match (table, situation.configuration.concepts) {
        // A set fits as well as its worst member.
        (Some(table), _) => view.each(|members, _| {
            members
                .iter()
                .map(|&member| table[member])
                .reduce(f64::min)
                .unwrap_or_else(|| fit_to_nothing(concept, situation))
        }),
        (None, Concepts::Paper) => paper_concepts::in_domain(situation.board, concept, view),
        (None, Concepts::Extended) => domain_fit::in_domain(prepared, concept, view),
    })
}

/// ln ∏ P(w | x, d), by cell.
pub fn log_likelihood(prepared: &Prepared, space: &Space) -> Vec<f64> {
    let add = |sum: Vec<f64>, fits: Vec<f64>| sum.iter().zip(fits).map(|(a, b)| a + b).collect();
    let mut total = vec![0.0; space.cells.len()];
    for listed in &space.domains {
        let view = View::new(prepared, space, listed);
        for (index, word) in prepared.node.words.iter().enumerate() {
            let summed_fits = fits(prepared, index, &view).reduce(add).unwrap_or_default();
            let emission = Emission::of(word, prepared.situation);
            let log = |fit| emission.likelihood(fit, word.concepts.len()).ln();
            // Most objects do not fit at all.
            let of_misfit = log(0.0);
            for (cell, fit) in total[listed.cells.clone()].iter_mut().zip(summed_fits) {
                *cell += if fit == 0.0 { of_misfit } else { log(fit) };
            }
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn table_4_shares_the_mass_between_concepts_and_else() {
        // Fits 0.8 and 0.4: ELSE is (0.2 + 0.6) / 2 = 0.4, and the sum is 1.6.
        // P(C) is 0.5, 0.25 and 0.25, so P(w) = 0.5 × (0.5 + 0.25) + 0.0001 × 0.25.
        let likelihood = Emission { concept: 0.5, epsilon: 1e-4 }.likelihood(0.8 + 0.4, 2);
        assert!((likelihood - 0.375_025).abs() < 1e-15);
    }
}
