//! How well the open words of a phrase, taken together, fit each object's labels.
//!
//! The fit is the chance that someone who means the object uses those words. So an object that no word fits still has
//! a small one, and the less the scene says about that object, the larger it is.

use std::sync::Arc;

use super::situation::Situation;
use crate::reference::coefficients::NameCoefficients;
use crate::reference::graph::{Concept, Emphasis, Hit, Name, Node, Word};
use crate::reference::world::entity::Entity;
use crate::reference::world::record::Record;
use crate::reference::world::widget::Widget;
use crate::words::labels::{Role, is_japanese};
use crate::words::likeness::Likeness;

/// Words that more captions than this have say nothing of what lies beside them.
const MOST_LENDERS: usize = 32;

/// The names of one node, and what about the node and the scene bears on them.
struct Phrase<'a> {
    fits: &'a NameCoefficients,
    names: &'a [Arc<Name>],
    /// As in the scene's record.
    has_captions: bool,
    has_labels: bool,
    meaning_power: f64,
    /// By name: no label is in its script, so that it could fit one only by its meaning.
    are_foreign: Vec<bool>,
}

/// The fit of `names`, which are words of `node`, to each object.
pub fn table(situation: &Situation, names: &[Arc<Name>], node: &Node) -> Vec<f64> {
    let entities = &situation.board.entities;
    let of_kind: Vec<Arc<Name>>;
    let names = if node.has(chooses_within_kind) {
        of_kind = names.iter().map(without_coined).collect();
        &of_kind
    } else {
        names
    };
    // An element's role is in English on any page.
    let names_a_thing = |entity: &Entity, role: Role| role != Role::Kind || entity.stated.widget.is_none();
    let is_foreign = |name: &Arc<Name>| {
        let script = is_japanese(&name.word);
        let has_script = |entity: &Entity| {
            entity.stated.texts.iter().any(|label| names_a_thing(entity, label.role) && label.is_japanese() == script)
        };
        situation.record.has_labels && !entities.iter().any(has_script)
    };
    let phrase = Phrase::new(situation, names, names.iter().map(is_foreign).collect());
    let least = phrase.least_fit(situation, node);
    let mut hits: Vec<&[Hit]> = names.iter().map(|name| &name.hits[..]).collect();
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for (object, entity) in entities.iter().enumerate() {
        let own: Vec<&[Hit]> = hits.iter_mut().map(|rest| take_hits(rest, object)).collect();
        let by_labels = if situation.record.has_labels { phrase.unnamed_fit(entity) } else { 0.0 };
        let unnamed = by_labels.max(least);
        named.push(phrase.named_fit(&own));
        others.push((unnamed, phrase.hint_fit(&own)));
    }
    let borrowed = from_captions_beside(situation, &named);
    let fits = named.iter().zip(borrowed).zip(others);
    fits.map(|((named, borrowed), (unnamed, by_hints))| (named + borrowed + unnamed).min(1.0) * by_hints).collect()
}

/// An icon or a checkbox without a caption is called by the text beside it, and a box by the text in it.
fn from_captions_beside(situation: &Situation, named: &[f64]) -> Vec<f64> {
    let (board, fits) = (situation.board, &situation.coefficients.name);
    let mut borrowed = vec![0.0; board.len()];
    let is_text = |&object: &usize| named[object] > 0.0 && board.entities[object].has_label(Role::Caption);
    let texts: Vec<usize> = (0..board.len()).filter(is_text).collect();
    if !situation.record.has_captions || texts.len() > MOST_LENDERS {
        return borrowed;
    }
    for (object, entity) in board.entities.iter().enumerate() {
        for &text in texts.iter().filter(|_| !entity.has_label(Role::Caption)) {
            let (own, other) = (entity.bounds, board.entities[text].bounds);
            let gaps = [0, 1].map(|axis| (own.min[axis] - other.max[axis]).max(other.min[axis] - own.max[axis]));
            // Side by side or one above the other, and not diagonally apart.
            if gaps[0].min(gaps[1]) < 0.0 {
                let nearness = 1.0 / (1.0 + (gaps[0].max(gaps[1]).max(0.0) / board.unit / fits.caption_reach).powi(4));
                borrowed[object] = f64::max(borrowed[object], fits.caption_beside * nearness * named[text]);
            }
        }
    }
    borrowed
}

fn chooses_within_kind(concept: &Concept) -> bool {
    use Concept::*;
    matches!(concept, Another | Rest | Toward(_) | Most(_) | Nth(..) | Count(_) | Both | All | Size(_) | Not(_))
}

/// In "the other mug" the word names a kind, though one mug has been called that.
fn without_coined(name: &Arc<Name>) -> Arc<Name> {
    let hits: Vec<Hit> = name.hits.iter().copied().filter(|hit| hit.role != Role::Coined).collect();
    if hits.is_empty() { name.clone() } else { Arc::new(Name { hits, ..Name::clone(name) }) }
}

/// The fit of a word that has a concept of its own as well. Where no label has it, only that concept speaks.
pub fn table_of_alternative(situation: &Situation, name: &Arc<Name>) -> Vec<f64> {
    let phrase = Phrase::new(situation, std::slice::from_ref(name), vec![false]);
    let mut hits = &name.hits[..];
    (0..situation.board.len()).map(|object| phrase.named_fit(&[take_hits(&mut hits, object)])).collect()
}

/// "The button next to Mori", where Mori is no object but only the text of the button's row. `None` if the
/// landmark's names are not of that kind.
pub fn table_of_row_mates(situation: &Situation, landmark: &Node) -> Option<Vec<f64>> {
    let names: Vec<Arc<Name>> = landmark.words.iter().filter_map(Word::name).cloned().collect();
    let mut written = names.iter().flat_map(|name| &name.hits).filter(|hit| hit.likeness == Likeness::Same).peekable();
    written.peek()?;
    if written.any(|hit| hit.role != Role::Context) {
        return None;
    }
    let fits = table(situation, &names, landmark);
    let best = fits.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Some(fits.iter().map(|fit| fit / best).collect())
}

/// The chance that something outside the scene is called so. That is less if the words do fit something in it.
pub fn fit_to_nothing(situation: &Situation, names: &[Arc<Name>]) -> f64 {
    let is_all_found = names.iter().all(|name| name.is_found());
    if is_all_found { situation.coefficients.name.nothing } else { 1.0 }
}

/// Takes the hits on `object` off the front.
fn take_hits<'a>(hits: &mut &'a [Hit], object: usize) -> &'a [Hit] {
    let (own, rest) = hits.split_at(hits.iter().take_while(|hit| hit.object == object).count());
    *hits = rest;
    own
}

impl<'a> Phrase<'a> {
    fn new(situation: &'a Situation, names: &'a [Arc<Name>], are_foreign: Vec<bool>) -> Self {
        let (fits, Record { has_captions, has_labels, .. }) = (&situation.coefficients.name, situation.record);
        // Where everything is named, a distant meaning is more likely something else that is not there.
        let meaning_power = fits.meaning_power * fits.meaning_power_if_named.powf(1.0 - situation.roughness());
        Self { fits, names, has_captions, has_labels, meaning_power, are_foreign }
    }

    /// `hits` has, for each name, its hits on one object.
    fn named_fit(&self, hits: &[&[Hit]]) -> f64 {
        let fits = self.fits;
        let Some(covered) = self.covered_share(hits) else { return 0.0 };
        let mut fit = fits.part_of_label + (1.0 - fits.part_of_label) * covered.powf(fits.coverage_power);
        let mut lacks_a_word = false;
        for ((name, hits), &is_foreign) in self.names.iter().zip(hits).zip(&self.are_foreign) {
            let strongest = hits.iter().map(|hit| self.strength(name, hit)).fold(0.0, f64::max);
            let unfound = match name.emphasis {
                Emphasis::Hint => continue,
                _ if is_foreign => fits.extra_foreign_word,
                Emphasis::Proper => fits.absent_owner,
                Emphasis::Plain if name.is_written => fits.word_of_another,
                Emphasis::Plain => fits.extra_word,
            };
            lacks_a_word |= strongest == 0.0 && !is_foreign;
            // A weak match must not be worse than none, nor count alone as a strong one.
            fit *= if self.said().count() > 1 { strongest.max(unfound) } else { strongest };
        }
        // The stove is not what コンロにあるフライパン means.
        let head = self.names.iter().position(|name| name.emphasis != Emphasis::Hint && !name.is_modifier);
        if head.is_some_and(|head| hits[head].is_empty()) {
            fit *= fits.without_head;
        }
        // "Delete account" is not "Close account".
        if lacks_a_word && covered < 1.0 { fit * fits.substituted } else { fit }
    }

    fn said(&self) -> impl Iterator<Item = &Arc<Name>> {
        self.names.iter().filter(|name| name.emphasis != Emphasis::Hint)
    }

    /// The most of any one label that the words account for. `None` if only hints fit the object.
    fn covered_share(&self, hits: &[&[Hit]]) -> Option<f64> {
        let is_named =
            self.names.iter().zip(hits).any(|(name, hits)| name.emphasis != Emphasis::Hint && !hits.is_empty());
        let all = || hits.iter().copied().flatten().filter(|hit| hit.role != Role::Context);
        let share_of = |label: usize| all().filter(|hit| hit.label == label).map(|hit| hit.share).sum::<f64>();
        is_named.then(|| all().map(|hit| share_of(hit.label)).fold(0.0, f64::max).min(1.0))
    }

    fn strength(&self, name: &Name, hit: &Hit) -> f64 {
        let fits = self.fits;
        let of_role = match hit.role {
            Role::Caption => 1.0,
            Role::Detail if !self.has_captions => 1.0,
            Role::Detail => fits.detail,
            Role::Kind => fits.kind,
            Role::Context => fits.context,
            Role::Coined if self.has_labels => fits.coined,
            Role::Coined => 1.0,
        };
        let of_likeness = match hit.likeness {
            Likeness::Same => 1.0,
            Likeness::Inflected => fits.inflected,
            Likeness::Misspelt => fits.misspelt,
            Likeness::Affix => fits.affix,
            Likeness::Kanji => fits.one_kanji,
            Likeness::Meaning(degree) if name.is_written => fits.meaning_beside_same * degree.powf(self.meaning_power),
            Likeness::Meaning(degree) => fits.meaning * degree.powf(self.meaning_power),
        };
        of_role * of_likeness
    }

    fn hint_fit(&self, hits: &[&[Hit]]) -> f64 {
        let hints = self.names.iter().zip(hits).filter(|(name, _)| name.emphasis == Emphasis::Hint);
        hints.map(|(_, hits)| if hits.is_empty() { self.fits.without_hint } else { 1.0 }).product()
    }

    /// The chance that an object is called something that none of its labels says.
    fn unnamed_fit(&self, entity: &Entity) -> f64 {
        let has = |role: Role| entity.has_label(role);
        if has(Role::Caption) || (has(Role::Detail) && !self.has_captions) {
            self.fits.despite_caption
        } else if has(Role::Detail) {
            self.fits.despite_detail
        } else if has(Role::Kind) && entity.stated.widget.is_none() {
            self.fits.despite_kind
        } else {
            self.fits.without_label
        }
    }

    /// The same whatever the object, where the words could not be expected to be in a label.
    fn least_fit(&self, situation: &Situation, node: &Node) -> f64 {
        let fits = self.fits;
        let is_picture = node.has(|concept| matches!(concept, Concept::Widget(Widget::Icon | Widget::Image)));
        let has_other_noun = node.has(|concept| concept.is_head() && !matches!(concept, Concept::Phrase(_)));
        if self.said().next().is_none() {
            1.0
        } else if !situation.record.has_labels {
            if has_other_noun { fits.beside_noun } else { fits.in_bare_scene }
        } else if node.has(|concept| matches!(concept, Concept::Demonstrative(_))) {
            fits.beside_pronoun
        } else if self.are_foreign.iter().all(|&is_foreign| is_foreign) {
            fits.foreign
        } else if is_picture {
            fits.pictured
        } else {
            0.0
        }
    }
}
