//! The lemma table, from JumanDIC's CSV files for MeCab and the words of the corpus.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::example::Example;
use crate::learning::hash::FeatureHash;
use crate::syntax::PARTS_OF_SPEECH;
use crate::syntax::forms::is_hiragana;
use crate::syntax::parser::entries::Provenance;
use crate::syntax::parser::keys::Key;
use crate::syntax::parser::lemma_table::{Class, Ending, StoredLemmaTable};
use crate::syntax::parser::letters::fold_word;
use crate::{Error, ErrorCode, Result};

/// Longer words that JumanDIC took from Wikipedia cost more bytes than they are worth.
const MAX_ACQUIRED_LENGTH: usize = 6;

/// Where an entry comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Corpus = 1,
    Wikipedia,
    AcquiredFromText,
    Edited,
}

/// The words of JumanDIC.
#[derive(Default)]
pub struct Dictionary {
    entries: BTreeMap<(CompactString, Class), (Source, CompactString)>,
    endings: BTreeSet<Ending>,
}

impl Dictionary {
    /// Adds a CSV file with the fields `word,_,_,_,pos,subpos,conjugation,form,lemma,reading,notes`.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidCorpus`], with the line's number, if a line is not such an entry.
    pub fn add(&mut self, csv: &str) -> Result<()> {
        // Debian's copy has a few lines cut in the middle of a character. Quoted words are emoticons.
        let is_usable = |line: &str| !(line.trim().is_empty() || line.starts_with('"') || line.contains('\u{fffd}'));
        for (number, line) in (1..).zip(csv.lines()).filter(|(_, line)| is_usable(line)) {
            let fields: Vec<&str> = line.splitn(11, ',').map(|field| if field == "*" { "" } else { field }).collect();
            let (word, pos, subpos, conjugation, form, lemma, notes) = match fields[..] {
                [word, _, _, _, pos, subpos, conjugation, form, lemma, _, notes] if PARTS_OF_SPEECH.contains(&pos) => {
                    (fold_word(word), pos, subpos, conjugation, form, fold_word(lemma), notes)
                }
                _ => {
                    return Err(
                        ErrorCode::InvalidCorpus.because(format!("line {number}: not an entry of JumanDIC in UTF-8"))
                    );
                }
            };
            let source = match notes {
                _ if notes.contains("自動獲得:Wikipedia") => Source::Wikipedia,
                _ if notes.contains("自動獲得") => Source::AcquiredFromText,
                _ => Source::Edited,
            };
            if word.is_empty()
                || notes == "顔文字"
                || source == Source::Wikipedia && word.chars().count() > MAX_ACQUIRED_LENGTH
            {
                continue;
            }
            self.endings.extend(ending(&word, &lemma, conjugation, form));
            let class = Class { pos: pos.into(), subpos: subpos.into(), conjugation: conjugation.into() };
            let lemma = if conjugation.is_empty() { word } else { lemma };
            let entry = self.entries.entry((lemma.into(), class)).or_insert((source, category(notes).into()));
            entry.0 = entry.0.max(source);
        }
        Ok(())
    }

    /// The lemma table with the words of `seen`. Tags are numbered by `all`, so that every part's lemma table agrees on them.
    pub(super) fn lemma_table(&self, seen: &[&Example], all: &[&Example]) -> Result<StoredLemmaTable> {
        let (classes, endings) = self.tags(all);
        Error::check_limit("word classes", classes.len(), 256)?;
        // Each word's count of documents, and the last of them.
        let mut counts: BTreeMap<(CompactString, Class), (u32, usize)> = BTreeMap::new();
        for example in seen {
            for (word, lemma) in example.sentence.words.iter().zip(&example.folded_lemmas) {
                let (count, last) = counts.entry((lemma.into(), class_of(word))).or_insert((0, usize::MAX));
                *count += u32::from(std::mem::replace(last, example.document) != example.document);
            }
        }
        let from_corpus = (Source::Corpus, CompactString::default());
        let new = counts.keys().filter(|key| !self.entries.contains_key(key)).map(|key| (key, &from_corpus));
        // JumanDIC has nearly every verb and adjective, so a part's lemma table drops some, for the tagger to meet new ones.
        let is_dropped = |key: &(CompactString, Class)| {
            seen.len() < all.len()
                && !key.1.conjugation.is_empty()
                && Key::of(&key.0).is_multiple_of(3)
                && !counts.contains_key(key)
        };
        let mut entries: Vec<_> = self.entries.iter().filter(|(key, _)| !is_dropped(key)).chain(new).collect();
        entries.sort_by_key(|&(key, _)| key);
        let categories: BTreeSet<&str> =
            entries.iter().map(|(_, (_, category))| category.as_str()).chain([""]).collect();
        let categories: FxHashMap<&str, u8> = categories.into_iter().zip(0..=u8::MAX).collect();

        let mut lemma_table = StoredLemmaTable { endings, ..StoredLemmaTable::default() };
        let mut previous = "";
        for (key @ (lemma, class), (source, category)) in entries {
            let shared = lemma.chars().zip(previous.chars()).take(255).take_while(|(a, b)| a == b).count();
            lemma_table.shared.push(shared as u8);
            lemma_table.rests.extend(lemma.chars().skip(shared).chain(['\n']));
            lemma_table.class_ids.push(classes.partition_point(|other| other < class) as u8);
            let documents = counts.get(key).map_or(0, |&(count, _)| count);
            lemma_table.provenances.push(Provenance::new(*source as u8, documents));
            lemma_table.categories.push(categories.get(category.as_str()).copied().unwrap_or(0));
            previous = lemma;
        }
        Ok(StoredLemmaTable { classes, ..lemma_table })
    }

    /// Every class, and the endings of those forms that the corpus uses.
    fn tags(&self, examples: &[&Example]) -> (Vec<Class>, Vec<Ending>) {
        let mut classes: BTreeSet<Class> = BTreeSet::new();
        let mut counts: BTreeMap<Ending, usize> = BTreeMap::new();
        classes.extend(self.entries.keys().map(|(_, class)| class.clone()));
        for example in examples {
            for (index, word) in example.sentence.words.iter().enumerate() {
                classes.insert(class_of(word));
                if let Some(ending) =
                    ending(&example.surface(index), &example.folded_lemmas[index], &word.conjugation, &word.form)
                {
                    *counts.entry(ending).or_default() += 1;
                }
            }
        }
        let forms: BTreeSet<&str> = counts.keys().map(|ending| ending.form.as_str()).collect();
        let listed = self.endings.iter().filter(|ending| forms.contains(ending.form.as_str()));
        // An ending that is rare and unlisted is a slip in the corpus, unless there is no list.
        let attested =
            counts.iter().filter(|&(_, &count)| count > 2 || self.endings.is_empty()).map(|(ending, _)| ending);
        let endings: BTreeSet<Ending> = listed.chain(attested).cloned().chain([Ending::default()]).collect();
        (classes.into_iter().collect(), endings.into_iter().collect())
    }
}

fn class_of(word: &crate::syntax::Word) -> Class {
    Class { pos: word.pos.clone(), subpos: word.subpos.clone(), conjugation: word.conjugation.clone() }
}

/// What is left of a conjugated word and its lemma after the stem that they share.
fn ending(word: &str, lemma: &str, conjugation: &str, form: &str) -> Option<Ending> {
    let mut stem: usize = word.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
    // The last letter is never stem, or else 基本形 would fit any new word.
    if stem == lemma.len() {
        stem -= lemma.chars().next_back()?.len_utf8();
    }
    let (of_word, of_lemma) = (&word[stem..], &lemma[stem..]);
    (!conjugation.is_empty() && of_word.chars().all(is_hiragana)).then(|| Ending {
        of_word: of_word.into(),
        of_lemma: of_lemma.into(),
        conjugation: conjugation.into(),
        form: form.into(),
    })
}

/// The first semantic category in an entry's notes, or what it says about a verb's transitivity.
fn category(notes: &str) -> &str {
    let after = |label: &str, ends: &[char]| notes.split_once(label)?.1.split(ends).next();
    after("カテゴリ:", &[' ', ';', ':']).or_else(|| after("自他動詞:", &[':'])).unwrap_or_default()
}
