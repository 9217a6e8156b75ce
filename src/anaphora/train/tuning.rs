//! Sets a model's decision on held-out documents.

use super::AnnotatedDocument;
use crate::Result;
use crate::anaphora::annotation::accepts;
use crate::anaphora::document::{Document, Reach};
use crate::anaphora::eval::{Counts, Gold, Prediction};
use crate::anaphora::joint::decision::{Decision, DecisionRule, ScoredPredicate};
use crate::anaphora::joint::scorer::Scorer;
use crate::anaphora::report::Choice;
use crate::syntax::Case;

/// In points of F. F is nearly level over the thresholds, whose low end is safer: unfamiliar text loses recall first.
const THRESHOLD_PENALTY: f64 = 1.5;
/// Below these, unfamiliar text loses precision.
const ANSWER_THRESHOLDS: [f32; 5] = [0.5, 0.6, 0.7, 0.8, 0.9];
/// Each weight of the blend is tried this much higher and lower, in turn.
const STEPS: [f32; 9] = [0.1, 0.1, 0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02];
const MIN_WEIGHT: f32 = 0.05;
/// The linear ranker takes a fifth of the time, so it votes only if it adds this many points of F.
const WORTH_OF_RANKER: f64 = 1.5;
/// Added to the probability of the right answers, so that one which was no candidate has a finite cost.
const SMOOTHING: f32 = 1e-3;

/// One of the numbers of a rule.
type Parameter = fn(&mut DecisionRule) -> &mut f32;

struct ScoredDocument<'a> {
    annotated: &'a AnnotatedDocument,
    document: Document<'a>,
    gold: Gold,
    predicates: Vec<ScoredPredicate>,
}

/// The blend is set for likelihood, so that probabilities are calibrated. Only then are the thresholds set for F.
pub fn tune(model: &impl Scorer, held_out: &[&AnnotatedDocument], log: &dyn Fn(String)) -> Result<DecisionRule> {
    let documents = held_out.iter().map(|annotated| score(model, annotated)).collect::<Result<Vec<_>>>()?;
    let without_ranker = DecisionRule { decision: Decision { linear: 0.0, ..model.rule().decision }, ..model.rule() };
    let [with, without] = [model.rule(), without_ranker].map(|rule| {
        let rule = tune_thresholds(tune_blend(rule, &documents), &documents);
        (rule, count(&rule, &documents).zero(&Case::ALL))
    });
    let gain = with.1.f() - without.1.f();
    log(format!("the linear ranker's vote adds {gain:.1} points"));
    let (rule, zero) = if gain >= WORTH_OF_RANKER { with } else { without };
    log(format!("held out: zero F {:.1} (precision {:.1}, recall {:.1})", zero.f(), zero.precision(), zero.recall()));
    log(format!("{rule:.2?}"));
    Ok(rule)
}

fn score<'a>(model: &impl Scorer, annotated: &'a AnnotatedDocument) -> Result<ScoredDocument<'a>> {
    let document = Document::new(&annotated.tree);
    let predicates = model.score_document(&document)?;
    Ok(ScoredDocument { annotated, gold: Gold::from_annotation(annotated), document, predicates })
}

/// By coordinate ascent.
fn tune_blend(mut rule: DecisionRule, documents: &[ScoredDocument]) -> DecisionRule {
    let mut weights: Vec<Parameter> = vec![
        |rule| &mut rule.decision.network,
        |rule| &mut rule.decision.acceptance,
        |rule| &mut rule.decision.linear,
        |rule| &mut rule.encoder_weight,
    ];
    weights.retain(|weight| *weight(&mut rule) > 0.0);
    for step in STEPS {
        for &weight in &weights {
            let now = *weight(&mut rule);
            let values = [now, now + step, (now - step).max(MIN_WEIGHT)];
            rule = best(rule, weight, values, |rule| log_likelihood(rule, documents));
        }
    }
    rule
}

fn tune_thresholds(rule: DecisionRule, documents: &[ScoredDocument]) -> DecisionRule {
    let twentieths = |range: std::ops::RangeInclusive<u8>| range.map(|count| f32::from(count) / 20.0);
    let calibration = |rule: &DecisionRule| -brier_score(rule, documents);
    let zero_f = |rule: &DecisionRule| {
        count(rule, documents).zero(&Case::ALL).f() - THRESHOLD_PENALTY * f64::from(rule.decision.answer_threshold)
    };
    let protocol_f = |rule: &DecisionRule| count(rule, documents).protocol.score.f();

    let rule = best(rule, |rule| &mut rule.decision.overlap, twentieths(0..=10), calibration);
    let rule = best(rule, |rule| &mut rule.decision.answer_threshold, ANSWER_THRESHOLDS, zero_f);
    best(rule, |rule| &mut rule.decision.sentence_threshold, twentieths(2..=20), protocol_f)
}

/// `rule` with `parameter` set to the value that `merit` rates highest.
fn best(
    rule: DecisionRule,
    parameter: Parameter,
    values: impl IntoIterator<Item = f32>,
    merit: impl Fn(&DecisionRule) -> f64,
) -> DecisionRule {
    let rated = values.into_iter().map(|value| {
        let mut changed = rule;
        *parameter(&mut changed) = value;
        (merit(&changed), changed)
    });
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(rule, |(_, best)| best)
}

fn log_likelihood(rule: &DecisionRule, documents: &[ScoredDocument]) -> f64 {
    let mut sum = 0.0;
    for ScoredDocument { annotated, predicates, .. } in documents {
        for scored in predicates {
            for case in Case::ALL {
                let Some(slot) = annotated.known_slot(scored.predicate, case as usize) else { continue };
                let answers = scored.candidates.iter().zip(rule.probabilities(scored, case));
                let right = answers.filter(|(candidate, _)| accepts(slot, candidate.filler)).map(|(_, share)| share);
                sum += f64::from(right.sum::<f32>() + SMOOTHING).ln();
            }
        }
    }
    sum
}

/// The mean squared gap between the probability of each omitted argument and whether it is right, in every genre.
fn brier_score(rule: &DecisionRule, documents: &[ScoredDocument]) -> f64 {
    let mut gaps = Vec::new();
    for ScoredDocument { annotated, document, predicates, .. } in documents {
        for scored in predicates {
            for Choice { case, filler, probability, .. } in rule.choose(document, scored).choices {
                let slot = annotated.known_slot(scored.predicate, case as usize);
                let certain = slot.filter(|slot| slot.is_none_or(|slot| !slot.is_vague));
                let omitted = certain.filter(|_| document.reach(scored.predicate, filler) != Reach::Direct);
                gaps.extend(omitted.map(|slot| f64::from(probability - f32::from(accepts(slot, filler))).powi(2)));
            }
        }
    }
    gaps.iter().sum::<f64>() / gaps.len().max(1) as f64
}

/// Only in the documents whose every argument is annotated.
fn count(rule: &DecisionRule, documents: &[ScoredDocument]) -> Counts {
    let mut counts = Counts::default();
    for ScoredDocument { document, gold, predicates, .. } in documents.iter().filter(|one| !one.annotated.is_partial) {
        let predict = |scored: &ScoredPredicate| (scored.predicate, Prediction::from(&rule.choose(document, scored)));
        counts.add(gold, &predicates.iter().map(predict).collect(), true);
    }
    counts
}
