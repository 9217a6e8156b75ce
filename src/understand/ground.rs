//! Finds the objects and the points that frames are about.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::clause::Relation;
use super::frame::{Frame, Name, certain};
use super::lexicon::action::{AMOUNT, Action, DIRECTION, PLACE, TARGET};
use super::resolver::Query;
use super::slots::{HERE, Mood};
use super::speech::Speech;
use crate::Result;
use crate::scene::Candidate;

/// An answer is in doubt when a second has this share of its probability.
const RIVAL_SHARE: f64 = 0.5;
/// A name means only what it is ruled out from meaning, if all else has less than this probability.
const LEAST_REMAINDER: f64 = 0.25;

/// A noun that gives one object this probability has no other to mean.
const ONLY_ONE: f64 = 0.8;

/// What earlier turns make an unsaid object.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// What the talk is about, though nothing was done to it.
    pub pending: Option<&'a [String]>,
    /// What something was last done to. It settles a doubt that the scene's salience leaves.
    pub latest: Option<&'a [String]>,
}

/// The candidates that are nearly as likely as the best, with the best.
pub fn rivals(candidates: &[Candidate]) -> &[Candidate] {
    let least = candidates.first().map_or(0.0, |best| RIVAL_SHARE * best.probability);
    &candidates[..candidates.iter().take_while(|candidate| candidate.probability >= least).count()]
}

/// The objects that a name means beyond doubt.
pub fn sure_ids(name: &Name) -> Option<&[String]> {
    match rivals(&name.candidates) {
        [only] if !only.ids.is_empty() => Some(&only.ids),
        _ => None,
    }
}

/// Gives each name of the frames its candidates.
pub fn ground(frames: &mut [Frame], speech: &Speech, focus: Focus) -> Result<()> {
    let mut antecedent = focus.pending.map(certain);
    for frame in frames.iter_mut().filter(|frame| frame.remark.is_none()) {
        if frame.object.is_none() && speech.actions.needs_object(frame) {
            frame.object = Some(Name::default());
        }
        if frame.slots.way.place.as_deref() == Some(HERE) && frame.point.is_none() {
            frame.point = speech.resolver.moment(frame.point_time.or(speech.options.now))?.pointer;
        }
        take_count_as_amount(frame, speech)?;
        let Frame { object, landmark, unknown_words, slots, .. } = frame;
        let mut finder = Finder { speech, antecedent: antecedent.as_deref(), latest: focus.latest, unknown_words };
        if let Some(name) = object {
            finder.find(name, false)?;
        }
        if let Some(name) = landmark {
            finder.find(name, slots.way.relation == Some(Relation::Between))?;
        }
        if let Some(action) = speech.actions.of(&frame.slots) {
            pair_off(frame, action);
        }
        if let (Some(object), Some(landmark)) = (&mut frame.object, &mut frame.landmark) {
            keep_apart(object, landmark);
        }
        if let Some(object) = frame.object.as_ref().filter(|_| frame.slots.mood != Mood::Denied) {
            antecedent = Some(object.candidates.clone());
        }
    }
    spare_exceptions(frames);
    Ok(())
}

/// "Delete everything, but keep the red one" takes what one clause protects out of the set that another names.
fn spare_exceptions(frames: &mut [Frame]) {
    // By the action that is forbidden. "Keep" has none, and protects from all.
    let mut spared: BTreeMap<Option<CompactString>, BTreeSet<String>> = BTreeMap::new();
    for frame in frames.iter().filter(|frame| frame.slots.mood == Mood::Forbidden && !frame.has_details()) {
        let ids = frame.said_object().and_then(sure_ids).unwrap_or_default();
        spared.entry(frame.slots.action().cloned()).or_default().extend(ids.iter().cloned());
    }
    for frame in frames.iter_mut().filter(|frame| frame.is_order()) {
        let sets = [spared.get(&None), spared.get(&frame.slots.action().cloned())];
        let Some(name) = &mut frame.object else { continue };
        let Some(ids) = sure_ids(name) else { continue };
        let is_spared = |id: &String| sets.iter().flatten().any(|set| set.contains(id));
        let rest: Vec<String> = ids.iter().filter(|id| !is_spared(id)).cloned().collect();
        if !rest.is_empty() && rest.len() < ids.len() {
            let probability = name.candidates[0].probability;
            name.settle(&rest);
            name.candidates[0].probability = probability;
        }
    }
}

/// "Add two mugs" asks for one object twice, if the action has an amount that is no distance and the scene has one mug.
fn take_count_as_amount(frame: &mut Frame, speech: &Speech) -> Result<()> {
    let is_counted = speech.actions.of(&frame.slots).is_some_and(|action| action.has(AMOUNT) && !action.has(DIRECTION));
    let Some(name) = frame.object.as_mut().filter(|_| is_counted && !frame.slots.has_amount()) else { return Ok(()) };
    let Some((number, noun)) = name.count.take() else { return Ok(()) };
    let query = Query { number: Some("singular"), ..speech.query(name.time) };
    let candidates = speech.resolver.resolve(&noun, &query)?.candidates;
    if candidates.first().is_some_and(|best| best.ids.len() == 1 && best.probability >= ONLY_ONE) {
        name.resolved = Some(candidates);
        (frame.slots.amount.number, frame.wording.amount) = (Some(number), name.span.clone());
    }
    Ok(())
}

struct Finder<'a> {
    speech: &'a Speech<'a>,
    /// The object of the clause before.
    antecedent: Option<&'a [Candidate]>,
    latest: Option<&'a [String]>,
    unknown_words: &'a mut Vec<String>,
}

impl Finder<'_> {
    fn find(&mut self, name: &mut Name, is_plural: bool) -> Result<()> {
        if let Some(chosen) = &name.chosen {
            name.candidates = certain(chosen);
            return Ok(());
        }
        let is_anaphor = name.looks_back || name.text.is_empty();
        if let Some(antecedent) = self.antecedent.filter(|_| is_anaphor && name.resolved.is_none()) {
            name.candidates = antecedent.to_vec();
            return Ok(());
        }
        if name.resolved.is_none() {
            name.resolved = Some(self.resolve(name, is_plural)?);
        }
        name.candidates = name.resolved.clone().unwrap_or_default();
        let is_rival = |ids: &&[String]| rivals(&name.candidates).iter().any(|rival| rival.ids == *ids);
        if let Some(latest) = self.latest.filter(is_rival).filter(|_| is_anaphor && sure_ids(name).is_none()) {
            name.settle(latest);
        }
        if !name.rejected.is_empty() && (name.is_other || sure_ids(name).is_none()) {
            rule_out(name, &name.rejected.clone());
        }
        if let Some([antecedent]) = self.antecedent.map(rivals).filter(|_| name.is_other) {
            rule_out(name, &antecedent.ids);
        }
        Ok(())
    }

    /// The objects of a list's members together, if each is beyond doubt at its own time.
    fn union(&self, members: &[(String, f64)]) -> Result<Option<Candidate>> {
        let mut union = Candidate { ids: Vec::new(), probability: 1.0 };
        for (text, time) in members {
            let resolved = self.speech.resolver.resolve(text, &self.speech.query(Some(*time)))?;
            let is_new = |best: &Candidate| !best.ids.is_empty() && !best.ids.iter().any(|id| union.ids.contains(id));
            match rivals(&resolved.candidates) {
                [best] if is_new(best) && resolved.unknown_words.is_empty() => {
                    union.ids.extend_from_slice(&best.ids);
                    union.probability *= best.probability;
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(union).filter(|union| !union.ids.is_empty()))
    }

    fn resolve(&mut self, name: &Name, is_plural: bool) -> Result<Vec<Candidate>> {
        if let Some(union) = self.union(&name.members)? {
            return Ok(vec![union]);
        }
        let mut query = self.speech.query(name.time);
        query.number = is_plural.then_some("plural");
        let text = name.expression();
        let mut resolved = self.speech.resolver.resolve(text, &query)?;
        if is_plural && resolved.candidates.first().is_none_or(|best| best.ids.is_empty()) {
            // "Between the green one" names one object, which is not the same as naming none.
            resolved = self.speech.resolver.resolve(text, &self.speech.query(name.time))?;
        }
        for word in resolved.unknown_words {
            if !self.unknown_words.iter().any(|known| known.contains(&word) || word.contains(known)) {
                self.unknown_words.push(word);
            }
        }
        resolved.candidates.retain(|candidate| !name.text.is_empty() || !candidate.ids.is_empty());
        Ok(resolved.candidates)
    }
}

/// 「赤と青をくっつけて」 and "swap the triangles" name both parties as the object.
fn pair_off(frame: &mut Frame, action: &Action) {
    let way = &frame.slots.way;
    let is_mutual = matches!(way.relation, Some(Relation::Touching | Relation::Toward | Relation::Away | Relation::On));
    let needs_partner = action.requires(TARGET) || (action.has(PLACE) && is_mutual && way.place.is_none());
    let Some(object) = frame.object.as_mut().filter(|_| needs_partner && frame.landmark.is_none()) else { return };
    if let Some([first, rest @ ..]) = sure_ids(object).filter(|ids| ids.len() == 2).map(<[_]>::to_vec).as_deref() {
        let mut partner = object.clone();
        partner.settle(rest);
        object.settle(std::slice::from_ref(first));
        frame.landmark = Some(partner);
    }
}

/// Nothing is its own landmark, which may settle what either is.
fn keep_apart(object: &mut Name, landmark: &mut Name) {
    let is_named = !object.text.is_empty() && !object.looks_back;
    match (sure_ids(object).map(<[_]>::to_vec), sure_ids(landmark).map(<[_]>::to_vec)) {
        (Some(ids), other) if is_named || other.is_none() => rule_out(landmark, &ids),
        (_, Some(ids)) => rule_out(object, &ids),
        _ => {}
    }
}

/// Leaves the candidates that have none of `ids`, and shares the probability among them.
fn rule_out(name: &mut Name, ids: &[String]) {
    let total = |name: &Name| name.candidates.iter().map(|candidate| candidate.probability).sum::<f64>();
    let before = total(name);
    name.candidates.retain(|candidate| !candidate.ids.iter().any(|id| ids.contains(id)));
    let after = total(name);
    let is_vague = name.text.is_empty() || name.looks_back || name.is_other;
    if after <= 0.0 || (after < LEAST_REMAINDER * before && !is_vague) {
        name.candidates.clear();
    }
    for candidate in &mut name.candidates {
        candidate.probability = (candidate.probability * before / after).min(1.0);
    }
}
