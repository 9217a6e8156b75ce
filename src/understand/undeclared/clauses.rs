//! A clause for each verb that was read.

use super::posterior::posterior;
use super::reading::Verb;
use crate::scene::Candidate;
use crate::syntax::Case;
use crate::understand::clause::{Argument, Clause};

/// An object is the answer from this probability on, even if "no object" is likelier. It gives the best F score.
const WORTH_NAMING: f64 = 0.2;
/// As many as `resolve` lists.
const MAX_CANDIDATES: usize = 16;
/// Less likely answers are not listed.
const LEAST_LISTED: f64 = 0.001;

pub fn clause(verb: Verb, salience: Option<&[Candidate]>) -> Clause {
    let (mut arguments, mut unknown_words) = (Vec::new(), Vec::new());
    for (case, span, resolved) in verb.spoken {
        arguments.push(Argument { span: Some(span), ..argument(case, resolved.candidates) });
        unknown_words.extend(resolved.unknown_words);
    }
    let omitted = |case, candidates| Argument { omitted: true, ..argument(case, candidates) };
    for &case in &verb.not_objects {
        arguments.push(omitted(case, vec![Candidate { ids: Vec::new(), probability: 1.0 }]));
    }

    let mut open: Vec<_> =
        verb.omitted.iter().map(|(one, is_found)| (one.case, ranked(posterior(one, salience)), *is_found)).collect();
    // One object cannot fill two cases, so the surer case chooses first.
    open.sort_by(|a, b| b.1[0].probability.total_cmp(&a.1[0].probability));
    let mut taken: Vec<Vec<String>> = Vec::new();
    for (case, mut candidates, is_found) in open {
        candidates.retain(|candidate| candidate.ids.is_empty() || !taken.contains(&candidate.ids));
        let object = candidates.iter().find(|one| !one.ids.is_empty() && one.probability >= WORTH_NAMING).cloned();
        let none = candidates.iter().find(|one| one.ids.is_empty()).map_or(0.0, |one| one.probability);
        if object.is_none() && !is_found {
            continue;
        }
        let Candidate { ids, probability } = object.unwrap_or(Candidate { ids: Vec::new(), probability: none });
        taken.push(ids.clone());
        let gap = (case == Case::Wo).then_some(verb.predicate.start);
        arguments.push(Argument { ids, probability, gap, ..omitted(case, candidates) });
    }
    arguments.sort_by_key(|argument| argument.case);
    Clause { predicate: verb.predicate, action: None, forbidden: None, arguments, unknown_words }
}

/// The likeliest few, best first.
fn ranked(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let listed = candidates.iter().take_while(|one| one.probability >= LEAST_LISTED).count();
    candidates.truncate(listed.clamp(1, MAX_CANDIDATES));
    candidates
}

/// An argument whose answer is the first of `candidates`.
fn argument(case: Case, candidates: Vec<Candidate>) -> Argument {
    let role = match case {
        Case::Ga | Case::Ga2 => "subject",
        Case::Wo => "object",
        Case::Ni => "target",
    };
    let (ids, probability) = candidates.first().map(|best| (best.ids.clone(), best.probability)).unwrap_or_default();
    Argument { role: role.into(), case: Some(case), ids, probability, candidates, ..Argument::default() }
}
