//! Sets a model's decision on held-out documents.

use super::AnnotatedDocument;
use crate::Result;
use crate::anaphora::Case;
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::eval::{Counts, Gold, Prediction, Score};
use crate::anaphora::joint::decision::{Decision, ScoredPredicate};
use crate::anaphora::joint::scorer::Scorer;

/// In points of F. F is nearly level over a wide range, whose low end is safer: unfamiliar text loses recall first.
const THRESHOLD_PENALTY: f64 = 1.5;

struct Voted<'a> {
    annotated: &'a AnnotatedDocument,
    document: Document<'a>,
    gold: Gold,
    predicates: Vec<ScoredPredicate>,
}

/// The blend is set for likelihood, so that probabilities are calibrated. Only then are the thresholds set for F.
pub fn tune(model: &impl Scorer, held_out: &[&AnnotatedDocument], log: &dyn Fn(String)) -> Result<Decision> {
    let voted = held_out.iter().map(|annotated| vote(model, annotated)).collect::<Result<Vec<_>>>()?;
    let mut decision = model.joint().decision;
    let weights: [fn(&mut Decision) -> &mut f32; 4] =
        [|d| &mut d.network, |d| &mut d.acceptance, |d| &mut d.linear, |d| &mut d.encoder];
    for step in [0.1, 0.1, 0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02] {
        for weight in weights {
            let now = *weight(&mut decision);
            let values = [now, now + step, (now - step).max(0.05)];
            decision = best(decision, weight, values, |decision| likelihood(decision, &voted));
        }
    }
    let twentieths = (2..=20).map(|twentieths| twentieths as f32 / 20.0);
    let overlaps = (0..=10).map(|twentieths| twentieths as f32 / 20.0);
    decision = best(decision, |d| &mut d.overlap, overlaps, |d| -count(d, &voted).calibration_error());
    let merit =
        |d: &Decision| count(d, &voted).zero(&Case::ALL).f() - THRESHOLD_PENALTY * f64::from(d.answer_threshold);
    decision = best(decision, |d| &mut d.answer_threshold, twentieths.clone(), merit);
    decision = best(decision, |d| &mut d.sentence_threshold, twentieths, |d| count(d, &voted).protocol.score.f());
    let zero: Score = count(&decision, &voted).zero(&Case::ALL);
    log(format!("held out: zero F {:.1} (precision {:.1}, recall {:.1})", zero.f(), zero.precision(), zero.recall()));
    log(format!("{decision:.2?}"));
    Ok(decision)
}

fn vote<'a>(model: &impl Scorer, annotated: &'a AnnotatedDocument) -> Result<Voted<'a>> {
    let document = Document::new(&annotated.tree);
    let predicates = model.score_document(&document)?;
    Ok(Voted { annotated, gold: Gold::from_annotation(annotated), document, predicates })
}

/// `decision` with one of its numbers set to the value that `merit` rates highest.
fn best(
    decision: Decision,
    number: fn(&mut Decision) -> &mut f32,
    values: impl IntoIterator<Item = f32>,
    merit: impl Fn(&Decision) -> f64,
) -> Decision {
    let rated = values.into_iter().map(|value| {
        let mut changed = decision;
        *number(&mut changed) = value;
        (merit(&changed), changed)
    });
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(decision, |(_, best)| best)
}

fn likelihood(decision: &Decision, voted: &[Voted]) -> f64 {
    let mut sum = 0.0;
    for Voted { annotated, predicates, .. } in voted {
        for (scored, case) in predicates.iter().flat_map(|scored| Case::ALL.map(|case| (scored, case))) {
            let slot = annotated.slots.get(&(scored.predicate, case as usize));
            let is_right = |filler| match filler {
                Filler::Nothing => slot.is_none_or(|slot| slot.annotated.is_empty()),
                _ => slot.is_some_and(|slot| slot.accepted.contains(&filler)),
            };
            let scored = scored.votes.iter().zip(decision.probabilities(scored, case));
            let right: f32 = scored.filter(|(votes, _)| is_right(votes.filler)).map(|(_, share)| share).sum();
            sum += f64::from(right + 1e-3).ln();
        }
    }
    sum
}

fn count(decision: &Decision, voted: &[Voted]) -> Counts {
    let mut counts = Counts::default();
    for Voted { document, gold, predicates, .. } in voted {
        let structures = predicates.iter().map(|scored| decision.choose(document, scored));
        counts.add(
            gold,
            &structures.map(|structure| (structure.predicate, Prediction::from(&structure))).collect(),
            true,
        );
    }
    counts
}
