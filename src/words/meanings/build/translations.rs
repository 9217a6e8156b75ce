//! Adds EDICT's words, and ties each entry to its English glosses and to the synsets that they agree on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Name};
use super::edict::{Entry, Sense};
use super::word_file::Listed;
use super::wordnet::{NOUN, VERB, WordNet};
use crate::words::fold::fold;
use crate::words::meanings::graph::Role;
use crate::words::meanings::inflections::possible_lemmas;

/// An entry that is not marked common is left out if it is longer.
const MAX_RARE_LETTERS: usize = 9;
/// Shorter kana spell too many things to be read as a rare word or a conjugated one.
const MIN_DISTINCT_KANA: usize = 4;
const SENSE_WEIGHTS: [f32; 5] = [1.0, 0.7, 0.55, 0.45, 0.4];
const GLOSS_WEIGHTS: [f32; 5] = [1.0, 0.9, 0.8, 0.7, 0.65];
/// Wherever it stands in its entry, this is the sense that a page has.
const COMPUTING_WEIGHT: f32 = 0.9;
/// Of a rare entry for a form that a common one has too.
const OUTRANKED: f32 = 0.35;
/// Of the reading of a word that is usually written in kanji.
const READING: f32 = 0.9;
const CONJUGATED: f32 = 0.85;
/// Of what is reached through a gloss.
const THROUGH_GLOSS: f32 = 0.85;
const MIN_SYNSET_WEIGHT: f32 = 0.3;
/// From a gloss that WordNet lacks to its head, as from "rice cooker" to "cooker".
const HEAD_WEIGHTS: [f32; 2] = [0.45, 0.7];

pub fn add(draft: &mut Draft, entries: &[Entry], wordnet: &WordNet, listed: &Listed) {
    let common_forms: FxHashSet<String> = entries
        .iter()
        .filter(|entry| entry.is_common)
        .flat_map(|entry| [Some(entry.spelling), entry.reading].into_iter().flatten().map(fold))
        .collect();
    // The spellings of one word are lines with the same senses.
    let mut nodes = FxHashMap::<&[Sense], usize>::default();
    for entry in entries {
        let spelling = fold(entry.spelling);
        let is_too_rare = !entry.is_common && spelling.chars().count() > MAX_RARE_LETTERS;
        // A spelling in Latin letters would pass for English.
        if is_too_rare || spelling.is_ascii() {
            continue;
        }
        let count = nodes.len();
        let number = *nodes.entry(&entry.senses).or_insert(count);
        let node = Name::Entry(number);
        if number == count {
            add_senses(draft, &node, &entry.senses, wordnet, listed);
        }
        let written = Name::Word(spelling.clone());
        let shared_senses = listed_senses(entry, &spelling, listed);
        for (form, weight) in forms(entry, &spelling) {
            let weight = if !entry.is_common && common_forms.contains(&form) { weight * OUTRANKED } else { weight };
            let is_overruled = listed.get(&form).is_some_and(|listing| !listing.senses.is_empty());
            let form = Name::Word(form);
            draft.add_same(
                &form,
                &node,
                if is_overruled && shared_senses.is_empty() { weight * OUTRANKED } else { weight },
            );
            if form != written && !is_overruled {
                for (sense, share) in &shared_senses {
                    draft.add_same(&form, sense, weight * share);
                }
            }
        }
    }
}

/// The word file's senses of a spelling, if this entry is about them. 本 is a book as ほん, but not as もと.
fn listed_senses(entry: &Entry, spelling: &str, listed: &Listed) -> Vec<(Name, f32)> {
    let senses_of = |word: &str| listed.get(word).map_or(&[][..], |listing| &listing.senses);
    let own = senses_of(spelling);
    let mut glosses = entry.senses.iter().flat_map(|sense| &sense.glosses);
    let agrees = |gloss: &String| senses_of(gloss).iter().any(|(sense, _)| own.iter().any(|(own, _)| own == sense));
    let is_sole_reading = entry.is_common && spelling.chars().count() > 1;
    if is_sole_reading || glosses.any(agrees) { own.to_vec() } else { Vec::new() }
}

/// The folded ways to write an entry, each with a weight.
fn forms(entry: &Entry, spelling: &str) -> Vec<(String, f32)> {
    let mut forms = vec![(spelling.to_owned(), 1.0)];
    let reading = entry.reading.map(fold).unwrap_or_default();
    let is_distinct = |kana: &str| kana.chars().count() >= MIN_DISTINCT_KANA;
    if reading.chars().count() > 1 {
        if entry.tags.contains(&"uk") {
            forms.push((reading.clone(), 1.0));
        } else if entry.is_common || is_distinct(&reading) {
            forms.push((reading.clone(), READING));
        }
    }
    if entry.is_common {
        let is_clear =
            |form: &String| is_distinct(form) || (form.chars().count() > 1 && form.chars().any(|letter| letter > 'ゖ'));
        let conjugated = [spelling, &reading].into_iter().flat_map(|lemma| entry.conjugations(lemma));
        forms.extend(conjugated.filter(is_clear).map(|form| (form, CONJUGATED)));
    }
    forms
}

fn add_senses(draft: &mut Draft, entry: &Name, senses: &[Sense], wordnet: &WordNet, listed: &Listed) {
    for (sense, rank_weight) in senses.iter().zip(SENSE_WEIGHTS) {
        let sense_weight = if sense.is_computing { rank_weight.max(COMPUTING_WEIGHT) } else { rank_weight };
        for (gloss, gloss_weight) in sense.glosses.iter().zip(GLOSS_WEIGHTS) {
            let weight = sense_weight * gloss_weight;
            let lemma = lemma_of(gloss, sense, wordnet);
            add_gloss(draft, entry, gloss, weight, wordnet, listed);
            if let Some(lemma) = &lemma {
                add_gloss(draft, entry, lemma, weight * THROUGH_GLOSS, wordnet, listed);
            }
            let noun = lemma.as_deref().filter(|_| !wordnet.has(gloss)).unwrap_or(gloss);
            for (synset, likelihood) in disambiguate(noun, sense, wordnet) {
                if weight * likelihood >= MIN_SYNSET_WEIGHT {
                    draft.add_same(entry, &Name::Synset(synset), weight * likelihood * 0.95);
                }
            }
        }
    }
}

/// The noun of a plural gloss, or the verb of a gloss such as "saving".
fn lemma_of(gloss: &str, sense: &Sense, wordnet: &WordNet) -> Option<String> {
    let part = match gloss {
        _ if gloss.ends_with('s') && !wordnet.has(gloss) => NOUN,
        _ if gloss.ends_with("ing") && sense.is_verbal_noun => VERB,
        _ => return None,
    };
    possible_lemmas(gloss).map(|(lemma, _)| lemma).find(|lemma| !wordnet.senses(lemma, part).is_empty())
}

fn add_gloss(draft: &mut Draft, entry: &Name, gloss: &str, weight: f32, wordnet: &WordNet, listed: &Listed) {
    let word = Name::Word(gloss.into());
    let listing = listed.get(gloss);
    if wordnet.has(gloss) || listing.is_some() {
        // The gloss may have other senses, so two entries that share it are not synonyms for that.
        draft.add_related(entry, &word, [weight; 2]);
        for (sense, share) in listing.into_iter().flat_map(|listing| &listing.senses) {
            draft.add_related(entry, sense, [weight * share * THROUGH_GLOSS; 2]);
        }
        return;
    }
    match gloss.split(' ').collect::<Vec<_>>()[..] {
        [_] => draft.add_same(entry, &word, weight),
        [_, head]
            if !wordnet.senses(head, NOUN).is_empty()
                && listed.get(head).is_none_or(|head| !head.senses.is_empty()) =>
        {
            draft.add_same(entry, &word, weight);
            draft.add_related(&word, &Name::Word(head.into()), HEAD_WEIGHTS);
            draft.node(&word).role = Role::Phrase;
        }
        _ => {}
    }
}

/// The synsets of a gloss, with how likely each is here. One that the other glosses have, or are next to, is likelier.
fn disambiguate(gloss: &str, sense: &Sense, wordnet: &WordNet) -> Vec<(usize, f32)> {
    let closeness = |a: usize, b: usize| {
        let is_kind_of = |narrow, wide| wordnet.hypernyms(narrow).any(|hypernym| hypernym == wide);
        match () {
            () if a == b => 3.0,
            () if is_kind_of(a, b) || is_kind_of(b, a) => 2.0,
            () if wordnet.hypernyms(a).any(|hypernym| is_kind_of(b, hypernym)) => 1.0,
            () => 0.0,
        }
    };
    let mut synsets = wordnet.senses(gloss, sense.part_of_speech).to_vec();
    for (synset, score) in &mut synsets {
        let mut support = 1.0;
        for other in sense.glosses.iter().filter(|other| *other != gloss) {
            let others = wordnet.senses(other, sense.part_of_speech).iter();
            support += others.map(|&(other, _)| closeness(*synset, other)).fold(0.0, f32::max);
        }
        *score *= support;
    }
    let best = synsets.iter().map(|&(_, score)| score).fold(0.0, f32::max);
    synsets.into_iter().map(|(synset, score)| (synset, (score / best).powi(2))).collect()
}
