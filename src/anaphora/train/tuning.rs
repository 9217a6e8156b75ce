//! Sets a model's decision on held-out documents.

use super::AnnotatedDocument;
use crate::Result;
use crate::anaphora::Case;
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::eval::{Counts, Gold, Prediction, Score};
use crate::anaphora::joint::decision::{Ballot, Decision};
use crate::anaphora::joint::voter::Voter;

/// In points of F. F is nearly level over a wide range, whose low end is safer: unfamiliar text loses recall first.
const COST_OF_RELUCTANCE: f64 = 1.5;

struct Voted<'a> {
    annotated: &'a AnnotatedDocument,
    document: Document<'a>,
    gold: Gold,
    ballots: Vec<Ballot>,
}

/// The blend is set for likelihood, so that probabilities are calibrated. Only then are the thresholds set for F.
pub fn tune(model: &impl Voter, held_out: &[&AnnotatedDocument], log: &dyn Fn(String)) -> Result<Decision> {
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
    let merit = |d: &Decision| count(d, &voted).zero(&Case::ALL).f() - COST_OF_RELUCTANCE * f64::from(d.reluctance);
    decision = best(decision, |d| &mut d.reluctance, twentieths.clone(), merit);
    decision = best(decision, |d| &mut d.sentence_threshold, twentieths, |d| count(d, &voted).protocol.score.f());
    let zero: Score = count(&decision, &voted).zero(&Case::ALL);
    log(format!("held out: zero F {:.1} (precision {:.1}, recall {:.1})", zero.f(), zero.precision(), zero.recall()));
    log(format!("{decision:.2?}"));
    Ok(decision)
}

fn vote<'a>(model: &impl Voter, annotated: &'a AnnotatedDocument) -> Result<Voted<'a>> {
    let document = Document::new(&annotated.tree);
    let ballots = model.all_ballots(&document)?;
    Ok(Voted { annotated, gold: Gold::from_annotation(annotated), document, ballots })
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
    for Voted { annotated, ballots, .. } in voted {
        for (ballot, case) in ballots.iter().flat_map(|ballot| Case::ALL.map(|case| (ballot, case))) {
            let slot = annotated.slots.get(&(ballot.predicate, case as usize));
            let is_right = |filler| match filler {
                Filler::Nothing => slot.is_none_or(|slot| slot.annotated.is_empty()),
                _ => slot.is_some_and(|slot| slot.accepted.contains(&filler)),
            };
            let scored = ballot.votes.iter().zip(decision.probabilities(ballot, case));
            let right: f32 = scored.filter(|(votes, _)| is_right(votes.filler)).map(|(_, share)| share).sum();
            sum += f64::from(right + 1e-3).ln();
        }
    }
    sum
}

fn count(decision: &Decision, voted: &[Voted]) -> Counts {
    let mut counts = Counts::default();
    for Voted { document, gold, ballots, .. } in voted {
        let verdicts = ballots.iter().map(|ballot| decision.choose(document, ballot));
        counts.add(gold, &verdicts.map(|verdict| (verdict.predicate, Prediction::from(&verdict))).collect(), true);
    }
    counts
}
