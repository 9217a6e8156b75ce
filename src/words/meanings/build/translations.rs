//! Adds EDICT's words, and ties each entry to its English glosses and to the synsets that they agree on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Name};
use super::edict::{Entry, Sense};
use super::word_file::{Listed, senses_of};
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
/// Of a rare entry for a form that a common one, or the word file, has too.
const OUTRANKED: f32 = 0.35;
/// Of the reading of a word that is usually written in kanji.
const READING: f32 = 0.9;
/// Of a gloss that the word file gives another sense than the entry.
const OVERRULED: f32 = 0.5;
const CONJUGATED: f32 = 0.85;
/// Of what is reached through a gloss.
const THROUGH_GLOSS: f32 = 0.85;
const MIN_SYNSET_WEIGHT: f32 = 0.3;
/// From a gloss that WordNet lacks to its head, as from "rice cooker" to "cooker".
const HEAD_WEIGHTS: [f32; 2] = [0.45, 0.7];

/// The senses that the word file gives a word, each with a weight.
type ListedSenses = [(Name, f32)];

pub fn add(draft: &mut Draft, entries: &[Entry], wordnet: &WordNet, listed: &Listed) {
    let common_forms: FxHashSet<String> = entries
        .iter()
        .filter(|entry| entry.is_common)
        .flat_map(|entry| [Some(entry.spelling), entry.reading].into_iter().flatten().map(fold))
        .collect();
    // The spellings of one word are lines with the same senses, and share a node.
    let mut numbers = FxHashMap::<&[Sense], usize>::default();
    let mut nodes = Vec::<(&[Sense], &ListedSenses)>::new();
    for entry in entries {
        let spelling = fold(entry.spelling);
        let is_too_rare = !entry.is_common && spelling.chars().count() > MAX_RARE_LETTERS;
        // A spelling in Latin letters would pass for English.
        if is_too_rare || spelling.is_ascii() {
            continue;
        }
        let number = *numbers.entry(&entry.senses).or_insert_with(|| {
            nodes.push((&entry.senses, &[]));
            nodes.len() - 1
        });
        let own = own_senses(entry, &spelling, listed);
        if !own.is_empty() {
            nodes[number].1 = own;
        }
        if !entry.is_common && entry.spelling.contains('の') && entry.reading.is_some() {
            draft.node(&Name::Word(spelling.clone())).role = Role::Phrase;
        }
        for (form, weight) in forms(entry, &spelling) {
            let is_listed = !senses_of(listed, &form).is_empty();
            let is_outranked =
                if is_listed { own.is_empty() } else { !entry.is_common && common_forms.contains(&form) };
            let (form, weight) = (Name::Word(form), if is_outranked { weight * OUTRANKED } else { weight });
            draft.add_same(&form, &Name::Entry(number), weight);
            for (sense, share) in own.iter().filter(|_| !is_listed) {
                draft.add_same(&form, sense, weight * share);
            }
        }
    }
    for (number, (senses, own)) in nodes.into_iter().enumerate() {
        EntryLinker { draft, entry: Name::Entry(number), own, wordnet, listed }.add_senses(senses);
    }
}

fn share_a_sense(a: &ListedSenses, b: &ListedSenses) -> bool {
    a.iter().any(|(ours, _)| b.iter().any(|(theirs, _)| ours == theirs))
}

/// The word file's senses of a spelling, if this entry is about them. 本 is a book as ほん, but not as もと.
fn own_senses<'a>(entry: &Entry, spelling: &str, listed: &'a Listed) -> &'a ListedSenses {
    let own = senses_of(listed, spelling);
    let mut glosses = entry.senses.iter().flat_map(|sense| &sense.glosses);
    let is_usual_reading = entry.is_common && spelling.chars().count() > 1;
    if is_usual_reading || glosses.any(|gloss| share_a_sense(own, senses_of(listed, gloss))) { own } else { &[] }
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

/// Links one entry to English.
struct EntryLinker<'a> {
    draft: &'a mut Draft,
    entry: Name,
    /// What the word file says that the entry's word means.
    own: &'a ListedSenses,
    wordnet: &'a WordNet<'a>,
    listed: &'a Listed,
}

impl EntryLinker<'_> {
    fn add_senses(&mut self, senses: &[Sense]) {
        for (sense, rank_weight) in senses.iter().zip(SENSE_WEIGHTS) {
            let sense_weight = if sense.is_computing { rank_weight.max(COMPUTING_WEIGHT) } else { rank_weight };
            for (gloss, gloss_weight) in sense.glosses.iter().zip(GLOSS_WEIGHTS) {
                let weight = sense_weight * gloss_weight;
                self.add_gloss(gloss, weight);
                let lemma = lemma_of(gloss, sense, self.wordnet);
                if let Some(lemma) = &lemma {
                    self.add_gloss(lemma, weight * THROUGH_GLOSS);
                }
                self.add_synsets(lemma.as_deref().filter(|_| !self.wordnet.has(gloss)).unwrap_or(gloss), sense, weight);
            }
        }
    }

    fn add_synsets(&mut self, gloss: &str, sense: &Sense, weight: f32) {
        for (synset, likelihood) in disambiguate(gloss, sense, self.wordnet) {
            let weight =
                weight * likelihood * if self.own.is_empty() { 1.0 } else { self.wordnet.listed_share(synset) };
            if weight >= MIN_SYNSET_WEIGHT {
                self.draft.add_same(&self.entry, &Name::Synset(synset), weight);
            }
        }
    }

    fn add_gloss(&mut self, gloss: &str, weight: f32) {
        let (word, glossed) = (Name::Word(gloss.into()), senses_of(self.listed, gloss));
        if self.wordnet.has(gloss) || self.listed.contains_key(gloss) {
            // 本 is glossed "volume", which the word file knows as another thing.
            let is_overruled = !self.own.is_empty() && !glossed.is_empty() && !share_a_sense(self.own, glossed);
            // The gloss may have other senses, so two entries that share it are not synonyms for that.
            self.draft.add_related(&self.entry, &word, [if is_overruled { weight * OVERRULED } else { weight }; 2]);
            for (sense, share) in glossed.iter().filter(|_| self.own.is_empty()) {
                self.draft.add_related(&self.entry, sense, [weight * share * THROUGH_GLOSS; 2]);
            }
            return;
        }
        match gloss.split(' ').collect::<Vec<_>>()[..] {
            [_] => self.draft.add_same(&self.entry, &word, weight),
            [_, head] if self.can_be_head(head) => {
                self.draft.add_same(&self.entry, &word, weight);
                self.draft.add_related(&word, &Name::Word(head.into()), HEAD_WEIGHTS);
                self.draft.node(&word).role = Role::Phrase;
            }
            _ => {}
        }
    }

    /// Whether a word is a noun, and not one that the word file has only as a word of grammar.
    fn can_be_head(&self, word: &str) -> bool {
        let is_grammar = self.listed.get(word).is_some_and(|listing| listing.senses.is_empty());
        !self.wordnet.senses(word, NOUN).is_empty() && !is_grammar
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
    // Even the best is less sure where others come close: 銀行 is glossed only as "bank".
    let sureness = best / synsets.iter().map(|&(_, score)| score * score).sum::<f32>().sqrt();
    synsets.into_iter().map(|(synset, score)| (synset, sureness * (score / best).powi(2))).collect()
}
