//! What the pairs of a passage should score, and the gradient towards that.

use super::AnnotatedDocument;
use crate::anaphora::annotation::{ANTECEDENTS, ROLES, Shares, Slot, accepts};
use crate::anaphora::document::{Filler, Reach};
use crate::anaphora::joint::mentions::Mentions;
use crate::anaphora::joint::passage::Passage;
use crate::anaphora::joint::shortlist::softmax;
use crate::syntax::Case;

/// The weights of the second and third terms of the loss.
const PREFERENCE: f32 = 0.3;
const IN_SENTENCE: f32 = 0.5;

/// For one pair, a bit for each role.
#[derive(Debug, Clone, Copy, Default)]
pub struct Target {
    accepted: u16,
    annotated: u16,
    /// The roles in which it is known to be right or wrong, and not only to be of the right kind.
    certain: u16,
}

impl Target {
    fn set(&mut self, role: usize, slot: Option<&Slot>, filler: Filler) {
        let is_annotated = slot.map_or(filler == Filler::Nothing, |slot| slot.annotated.contains(&filler));
        let is_accepted = accepts(slot, filler);
        self.accepted |= u16::from(is_accepted) << role;
        self.annotated |= u16::from(is_annotated) << role;
        self.certain |= u16::from(!is_accepted || slot.is_none_or(|slot| !slot.is_vague)) << role;
    }

    pub fn is_certain(self, role: usize) -> bool {
        self.certain >> role & 1 == 1
    }

    pub fn is_accepted(self, role: usize) -> bool {
        self.accepted >> role & 1 == 1
    }

    /// The roles that it is accepted for, those that the corpus names it for, and those in which that is certain.
    pub fn bits(self) -> [u16; 3] {
        [self.accepted, self.annotated, self.certain]
    }

    /// Whether it is right for any of the four cases.
    pub fn fills_a_case(self) -> bool {
        (0..Case::ALL.len()).any(|case| self.is_accepted(case) && self.is_certain(case))
    }
}

/// One for each pair of the passage.
pub fn targets(document: &AnnotatedDocument, passage: &Passage) -> Vec<Target> {
    let mut targets = vec![Target::default(); passage.pairs.len()];
    for site in &passage.sites {
        for role in 0..ROLES.len() {
            let Some(slot) = document.known_slot(site.phrase, role) else { continue };
            for pair in site.pairs.clone() {
                targets[pair].set(role, slot, passage.filler(pair));
            }
        }
    }
    targets
}

/// One for each pair of the passage, or none if no teacher saw the document.
pub fn taught_shares(document: &AnnotatedDocument, passage: &Passage) -> Vec<Shares> {
    let shares = passage.pairs.iter().map(|&(site, row)| {
        let mut fillers = document.taught.get(&passage.sites[site].phrase).into_iter().flatten();
        fillers.find(|(filler, _)| *filler == passage.rows[row]).map_or([0.0; 4], |&(_, shares)| shares)
    });
    if document.taught.is_empty() { Vec::new() } else { shares.collect() }
}

/// Replaces the scores of a site's pairs in one case by the gradient of their cross-entropy with a teacher's.
pub fn into_taught_gradient(scores: &mut [f32], case: usize, taught: &[Shares]) {
    softmax(scores);
    // It is under 1 where the teacher's passage had candidates that this one lacks.
    let total: f32 = taught.iter().map(|shares| shares[case]).sum();
    for (probability, shares) in scores.iter_mut().zip(taught) {
        *probability = total * *probability - shares[case];
    }
}

/// One for each pair of the mentions, in the first role.
pub fn link_targets(document: &AnnotatedDocument, passage: &Passage, mentions: &Mentions) -> Vec<Target> {
    let targets = mentions.pairs.iter().map(|&(mention, row)| {
        let mut target = Target::default();
        if let Some(slot) = document.known_slot(mentions.mentions[mention].phrase, ANTECEDENTS) {
            target.set(0, slot, passage.rows[row]);
        }
        target
    });
    targets.collect()
}

/// Replaces the scores of a site's pairs in one role by the gradient of their loss, and returns its main term.
///
/// That term is the log of the total probability of the right answers. A second prefers the mention that the corpus
/// names, which is the one a reader would think of. For ガ, a third ranks the sentence's own candidates.
pub fn into_gradient(scores: &mut [f32], role: usize, reaches: &[Reach], targets: &[Target]) -> f32 {
    softmax(scores);
    let total = |is_counted: &dyn Fn(usize) -> bool| -> f32 {
        scores.iter().enumerate().filter(|&(pair, _)| is_counted(pair)).map(|(_, probability)| probability).sum()
    };
    let is_accepted = |pair: usize| targets[pair].is_accepted(role);
    let is_annotated = |pair: usize| targets[pair].annotated >> role & 1 == 1;
    let is_near = |pair: usize| reaches[pair] == Reach::Sentence;
    let (accepted, annotated) = (total(&is_accepted), total(&is_annotated));
    let is_gap = role == Case::Ga as usize && total(&|pair| reaches[pair] == Reach::Direct && is_accepted(pair)) == 0.0;
    let (near, near_accepted) =
        if is_gap { (total(&is_near), total(&|pair| is_near(pair) && is_accepted(pair))) } else { (0.0, 0.0) };
    let term = |is_rival: bool, rivals: f32, is_right: bool, right: f32| {
        if right > 0.0 { f32::from(is_rival) / rivals - f32::from(is_right) / right } else { 0.0 }
    };
    for (pair, probability) in scores.iter_mut().enumerate() {
        *probability *= (1.0 - PREFERENCE) * term(true, 1.0, is_accepted(pair), accepted)
            + PREFERENCE * term(true, 1.0, is_annotated(pair), annotated)
            + IN_SENTENCE * term(is_near(pair), near, is_near(pair) && is_accepted(pair), near_accepted);
    }
    if accepted > 0.0 { -accepted.ln() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::Matrix;
    use crate::learning::finite_differences::{check, random_matrices};

    #[test]
    fn the_gradient_towards_a_teacher_equals_finite_differences() {
        let taught = [0.1, 0.0, 0.7].map(|share| [0.0, share, 0.3, 0.0]);
        let scores = random_matrices(&[(1, 3)], 1.0);
        let mut gradient = scores.clone();
        into_taught_gradient(&mut gradient[0].values, 1, &taught);
        check(&scores, &gradient, |scores: &[Matrix]| {
            let log_total = scores[0].values.iter().map(|score| score.exp()).sum::<f32>().ln();
            (0.1 * (log_total - scores[0].values[0]) + 0.7 * (log_total - scores[0].values[2])).into()
        });
    }

    #[test]
    fn the_gradient_equals_finite_differences() {
        // An omitted subject. Pairs 1 and 3 are right, the corpus names 3, and 1 and 2 are in the sentence.
        let reaches = [Reach::Direct, Reach::Sentence, Reach::Sentence, Reach::Earlier];
        let targets =
            [(0, 0), (1, 0), (0, 0), (1, 1)].map(|(accepted, annotated)| Target { accepted, annotated, certain: 1 });
        let scores = random_matrices(&[(1, 4)], 1.0);
        let mut gradient = scores.clone();
        into_gradient(&mut gradient[0].values, Case::Ga as usize, &reaches, &targets);
        check(&scores, &gradient, |scores: &[Matrix]| {
            let mass = |pairs: &[usize]| pairs.iter().map(|&pair| scores[0].values[pair].exp()).sum::<f32>();
            let loss = |right: &[usize], among: &[usize]| -(mass(right) / mass(among)).ln();
            let all = [0, 1, 2, 3];
            let main = (1.0 - PREFERENCE) * loss(&[1, 3], &all) + PREFERENCE * loss(&[3], &all);
            (main + IN_SENTENCE * loss(&[1], &[1, 2])).into()
        });
    }
}
