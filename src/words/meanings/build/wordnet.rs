//! Reads WordNet's database (the manual page `wndb`), and adds its synonyms, kinds and irregular forms.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::draft::{Draft, Name};
use super::word_file::{Listed, senses_of};
use crate::lines::numbered_lines;
use crate::words::fold::fold;
use crate::words::meanings::graph::Role;
use crate::{ErrorCode, Result};

/// As WordNet's file names have them.
pub const PARTS_OF_SPEECH: [&str; 3] = ["noun", "verb", "adj"];
pub const NOUN: usize = 0;
pub const VERB: usize = 1;
pub const ADJECTIVE: usize = 2;

// Lexicographer files, by their numbers in the manual page `lexnames`.
const TOPS: u8 = 3;
/// Artifacts and food. A scene has more of them than the texts that WordNet counted in.
const THINGS: [u8; 2] = [6, 13];
/// Animals, artifacts, body parts, food, natural objects, plants, shapes and substances.
const CONCRETE: [u8; 8] = [5, 6, 8, 13, 17, 20, 25, 27];
/// Acts, thoughts, communications, events and processes.
const DEEDS: [u8; 5] = [4, 9, 10, 11, 22];
/// The only kinds among the tops that tell things apart.
const USEFUL_TOPS: [&str; 4] = ["animal", "food", "person", "plant"];

const THING_ODDS: f32 = 4.0;
const MIN_SENSE_WEIGHT: f32 = 0.2;
/// The word file knows better than WordNet what its words mean, other than things.
const LISTED_SHARE: f32 = 0.55;
// Weights from what was said, and from a label.
const CONCRETE_KIND: [f32; 2] = [0.4, 0.9];
const ABSTRACT_KIND: [f32; 2] = [0.25, 0.45];
const DEED_TO_VERB: [f32; 2] = [0.65, 0.65];

/// The texts of WordNet's files. Each array follows [`PARTS_OF_SPEECH`].
#[derive(Debug, Default)]
pub struct WordNetFiles {
    /// `data.noun` and so on.
    pub data: [String; 3],
    /// `index.noun` and so on.
    pub indexes: [String; 3],
    /// `noun.exc` and so on.
    pub exceptions: [String; 3],
    /// `cntlist.rev`.
    pub counts: String,
}

/// A part of speech, and an offset in its data file.
type Address = (usize, u32);

struct Synset<'a> {
    address: Address,
    file: u8,
    first_word: &'a str,
    /// A person, a place or a genus.
    is_name: bool,
    hypernyms: Vec<Address>,
    derived_verbs: Vec<Address>,
}

#[derive(Default)]
struct Lemma {
    /// For each part of speech, synsets with how likely they are. The likeliest has 1.
    senses: [Vec<(usize, f32)>; 3],
    /// How often it was counted as each part of speech, smoothed.
    uses: [f32; 3],
}

#[derive(Default)]
pub struct WordNet<'a> {
    synsets: Vec<Synset<'a>>,
    numbers: FxHashMap<Address, usize>,
    lemmas: BTreeMap<String, Lemma>,
    /// Forms, with their lemmas.
    irregular: Vec<(String, String)>,
}

/// Calls `read` with the fields of each line. The licence at a file's head is indented.
fn read_lines<'a>(text: &'a str, name: &str, mut read: impl FnMut(&[&'a str]) -> Option<()>) -> Result<()> {
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.starts_with(' ')) {
        let fields: Vec<&str> = line.split_ascii_whitespace().take_while(|field| *field != "|").collect();
        let invalid = || ErrorCode::InvalidLexicon.because(format!("{name}, line {number}: not WordNet's format"));
        read(&fields).ok_or_else(invalid)?;
    }
    Ok(())
}

fn read_synset<'a>(part: usize, fields: &[&'a str]) -> Option<Synset<'a>> {
    let [offset, file, _, word_count, rest @ ..] = fields else { return None };
    let (words, rest) = rest.split_at_checked(2 * usize::from(u8::from_str_radix(word_count, 16).ok()?))?;
    let pointer_count: u16 = rest.first()?.parse().ok()?;
    let mut synset = Synset {
        address: (part, offset.parse().ok()?),
        file: file.parse().ok()?,
        first_word: words.first()?,
        is_name: words.first()?.starts_with("genus_") || words.first()?.starts_with("family_"),
        hypernyms: Vec::new(),
        derived_verbs: Vec::new(),
    };
    for pointer in rest[1..].chunks_exact(4).take(pointer_count.into()) {
        match (pointer[0], pointer[2]) {
            ("@", "n") => synset.hypernyms.push((NOUN, pointer[1].parse().ok()?)),
            ("+", "v") => synset.derived_verbs.push((VERB, pointer[1].parse().ok()?)),
            ("@i", _) => synset.is_name = true,
            _ => {}
        }
    }
    Some(synset)
}

impl<'a> WordNet<'a> {
    pub fn read(files: &'a WordNetFiles) -> Result<Self> {
        let mut counts = FxHashMap::<(&str, usize, usize), u32>::default();
        read_lines(&files.counts, "cntlist.rev", |fields| {
            let [key, rank, count] = fields else { return None };
            let (lemma, sense) = key.split_once('%')?;
            let part = match sense.get(..1)? {
                "1" => NOUN,
                "2" => VERB,
                "3" | "5" => ADJECTIVE,
                _ => return Some(()),
            };
            counts.insert((lemma, part, rank.parse().ok()?), count.parse().ok()?);
            Some(())
        })?;
        let mut wordnet = Self::default();
        for (part, name) in PARTS_OF_SPEECH.iter().enumerate() {
            read_lines(&files.data[part], &format!("data.{name}"), |fields| {
                let synset = read_synset(part, fields)?;
                wordnet.numbers.insert(synset.address, wordnet.synsets.len());
                wordnet.synsets.push(synset);
                Some(())
            })?;
            read_lines(&files.indexes[part], &format!("index.{name}"), |fields| {
                wordnet.read_lemma(part, fields, |rank| counts.get(&(fields[0], part, rank)).copied().unwrap_or(0))
            })?;
            read_lines(&files.exceptions[part], &format!("{name}.exc"), |fields| {
                wordnet.irregular.push((fold(fields.first()?), fold(fields.get(1)?)));
                Some(())
            })?;
        }
        Ok(wordnet)
    }

    fn read_lemma(&mut self, part: usize, fields: &[&str], count: impl Fn(usize) -> u32) -> Option<()> {
        let offsets = &fields[fields.len().checked_sub(fields.get(2)?.parse().ok()?)?..];
        let (mut senses, mut uses) = (Vec::new(), 0.0);
        for (rank, offset) in (1..).zip(offsets) {
            let number = *self.numbers.get(&(part, offset.parse().ok()?))?;
            let synset = &self.synsets[number];
            if !synset.is_name {
                let smoothed = count(rank) as f32 + 2.0 / rank as f32;
                uses += smoothed;
                senses.push((number, smoothed * if THINGS.contains(&synset.file) { THING_ODDS } else { 1.0 }));
            }
        }
        let word = fold(fields[0]);
        // A letter or two is a symbol or an abbreviation of too many things.
        if senses.is_empty() || (word.len() <= 2 && count(1) == 0) {
            return Some(());
        }
        let most = senses.iter().map(|&(_, odds)| odds).fold(0.0, f32::max);
        let lemma = self.lemmas.entry(word).or_default();
        lemma.senses[part].extend(senses.into_iter().map(|(number, odds)| (number, (odds / most).sqrt())));
        lemma.uses[part] += uses;
        Some(())
    }

    /// Forgets phrases such as "add to", unless they are listed. "Add to cart" is about adding.
    pub fn forget_open_phrases(&mut self, listed: &Listed) {
        let is_preposition =
            |word: &str| listed.get(word).is_some_and(|listing| listing.role == Some(Role::Preposition));
        self.lemmas.retain(|word, _| {
            listed.contains_key(word) || !word.rsplit_once(' ').is_some_and(|(_, last)| is_preposition(last))
        });
    }

    pub fn has(&self, word: &str) -> bool {
        self.lemmas.contains_key(word)
    }

    /// A word's synsets as one part of speech, each with how likely it is.
    pub fn senses(&self, word: &str, part: usize) -> &[(usize, f32)] {
        self.lemmas.get(word).map_or(&[], |lemma| &lemma.senses[part])
    }

    pub fn hypernyms(&self, synset: usize) -> impl Iterator<Item = usize> {
        self.synsets[synset].hypernyms.iter().filter_map(|address| self.numbers.get(address).copied())
    }

    /// The share of its weight that a synset keeps for a word which the word file lists.
    pub fn listed_share(&self, synset: usize) -> f32 {
        if CONCRETE.contains(&self.synsets[synset].file) { 1.0 } else { LISTED_SHARE }
    }

    pub fn add_to(&self, draft: &mut Draft, listed: &Listed) {
        for (word, lemma) in &self.lemmas {
            self.add_lemma(draft, word, lemma, !senses_of(listed, word).is_empty());
        }
        for (form, lemma) in self.irregular.iter().filter(|(form, lemma)| !self.has(form) && self.has(lemma)) {
            draft.add_same(&Name::Word(form.clone()), &Name::Word(lemma.clone()), 0.9);
        }
        // WordNet keeps solid food, and so all fruit, apart from food.
        if let [(food, _), (solid_food, _), ..] = *self.senses("food", NOUN) {
            draft.add_related(&Name::Synset(solid_food), &Name::Synset(food), [1.0; 2]);
        }
        for (number, synset) in self.synsets.iter().enumerate().filter(|(_, synset)| !synset.is_name) {
            let weights = if CONCRETE.contains(&synset.file) { CONCRETE_KIND } else { ABSTRACT_KIND };
            for hypernym in self.hypernyms(number) {
                let Synset { file, first_word, .. } = &self.synsets[hypernym];
                if *file != TOPS || USEFUL_TOPS.contains(first_word) {
                    draft.add_related(&Name::Synset(number), &Name::Synset(hypernym), weights);
                }
            }
            if DEEDS.contains(&synset.file) {
                for &verb in synset.derived_verbs.iter().filter_map(|address| self.numbers.get(address)) {
                    draft.add_related(&Name::Synset(number), &Name::Synset(verb), DEED_TO_VERB);
                }
            }
        }
    }

    fn add_lemma(&self, draft: &mut Draft, word: &str, lemma: &Lemma, is_listed: bool) {
        let name = Name::Word(word.into());
        let most_uses = lemma.uses.into_iter().fold(0.0, f32::max);
        for (senses, uses) in lemma.senses.iter().zip(lemma.uses) {
            for &(synset, likelihood) in senses {
                let share = if is_listed { self.listed_share(synset) } else { 1.0 };
                let weight = likelihood * (uses / most_uses).powf(0.25) * share;
                if weight >= MIN_SENSE_WEIGHT {
                    draft.add_same(&name, &Name::Synset(synset), weight);
                }
            }
        }
        draft.node(&name).role = match (word.contains(' '), lemma.senses[NOUN].is_empty()) {
            (true, true) => Role::Phrase,
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Role::Filler,
            (false, _) if lemma.uses[VERB] == most_uses => Role::Verb,
            _ => Role::Plain,
        };
    }
}
