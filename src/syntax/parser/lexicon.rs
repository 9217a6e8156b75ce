//! The dictionary. It lists lemmas only; a conjugated word is found by taking its ending off.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::entries::{Entries, Entry};
use super::features::{Key, extend, key_of};
use super::inconsistent;
use super::letters::is_hiragana;
use crate::Result;
use crate::syntax::PARTS_OF_SPEECH;

/// The longest ending that is looked for, as in であったろう.
const MAX_ENDING: usize = 8;

/// The tags that a lemma has in all its forms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Class {
    pub pos: SmolStr,
    pub subpos: SmolStr,
    pub conjugation: SmolStr,
}

/// In the conjugation type `conjugation`, a lemma that ends in `of_lemma` ends in `of_word` in the form `form`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    pub of_word: SmolStr,
    pub of_lemma: SmolStr,
    pub conjugation: SmolStr,
    pub form: SmolStr,
}

/// The entries in the order of their lemmas, column by column, which compresses best.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StoredLexicon {
    pub classes: Vec<Class>,
    /// Sorted, and the first is the empty one of words that do not conjugate.
    pub endings: Vec<Ending>,
    /// How many characters each lemma shares with the one before.
    pub shared: Vec<u8>,
    /// The rest of each lemma, as a line.
    pub rests: String,
    pub class_ids: Vec<u8>,
    /// Where each entry comes from, times 8, plus the logarithm of its count in the corpus.
    pub standings: Vec<u8>,
    pub categories: Vec<u8>,
}

/// One way to read a string as a word.
#[derive(Clone, Copy)]
pub struct Reading {
    pub lemma: Key,
    pub class: u8,
    pub ending: u16,
    /// 0 for a word that is not in the dictionary.
    pub standing: u8,
}

/// Hashed tags, for features.
#[derive(Clone, Copy)]
pub struct ClassKeys {
    pub pos: Key,
    pub subpos: Key,
    pub conjugation: Key,
}

pub struct Lexicon {
    classes: Vec<Class>,
    all_endings: Vec<Ending>,
    /// The lemmas that conjugate are few and looked up often, so they have a table of their own.
    plain: Entries,
    conjugating: Entries,
    /// The endings that have each `of_word`, in groups that also share `of_lemma`.
    endings: FxHashMap<Key, Vec<Vec<u16>>>,
    class_keys: Vec<ClassKeys>,
    /// The conjugation type and form of each ending.
    ending_keys: Vec<(Key, Key)>,
    /// The classes that take new words.
    open_classes: Vec<u8>,
}

impl Class {
    fn is_open(&self) -> bool {
        match self.pos.as_str() {
            "名詞" => {
                !matches!(self.subpos.as_str(), "形式名詞" | "副詞的名詞" | "時相名詞") && self.conjugation.is_empty()
            }
            "動詞" => {
                self.conjugation == "母音動詞"
                    || self.conjugation.starts_with("子音動詞") && self.conjugation.ends_with('行')
            }
            "形容詞" => matches!(self.conjugation.as_str(), "イ形容詞アウオ段" | "イ形容詞イ段" | "ナ形容詞"),
            "副詞" => self.conjugation.is_empty(),
            _ => self.subpos == "記号",
        }
    }
}

impl Lexicon {
    pub fn new(stored: StoredLexicon) -> Result<Self> {
        let mut prefixes = vec![0];
        let lemmas: Vec<Key> = (stored.rests.lines().zip(&stored.shared))
            .map(|(rest, &shared)| {
                prefixes.truncate(usize::from(shared) + 1);
                for c in rest.chars() {
                    prefixes.push(extend(prefixes[prefixes.len() - 1], [c]));
                }
                prefixes[prefixes.len() - 1]
            })
            .collect();
        let classes = &stored.classes;
        let open_classes: Vec<u8> =
            (0..=u8::MAX).zip(classes).filter(|(_, class)| class.is_open()).map(|(id, _)| id).collect();
        let is_sound = [&stored.class_ids, &stored.standings, &stored.categories]
            .iter()
            .all(|column| column.len() == lemmas.len())
            && stored.class_ids.iter().all(|&id| usize::from(id) < classes.len())
            && classes.iter().all(|class| PARTS_OF_SPEECH.contains(&class.pos.as_str()))
            && open_classes.iter().any(|&id| classes[usize::from(id)].conjugation.is_empty())
            && stored.endings.first() == Some(&Ending::default())
            && stored.endings.len() <= u16::MAX.into();
        if !is_sound {
            return Err(inconsistent("lexicon"));
        }

        let conjugates = |entry: usize| !classes[usize::from(stored.class_ids[entry])].conjugation.is_empty();
        let [plain, conjugating] = [false, true].map(|wanted| {
            let entries = (0..lemmas.len()).filter(|&entry| conjugates(entry) == wanted);
            let mut table = Entries::with_room(entries.clone().count());
            for index in entries {
                let [class, standing, category] =
                    [&stored.class_ids, &stored.standings, &stored.categories].map(|column| column[index]);
                table.insert(lemmas[index], Entry { class, standing, category });
            }
            table
        });
        let mut endings: FxHashMap<Key, Vec<Vec<u16>>> = FxHashMap::default();
        let ids: Vec<u16> = (1..stored.endings.len() as u16).collect();
        let sides = |id: u16| (&stored.endings[usize::from(id)].of_word, &stored.endings[usize::from(id)].of_lemma);
        for group in ids.chunk_by(|&a, &b| sides(a) == sides(b)) {
            endings.entry(key_of(sides(group[0]).0)).or_default().push(group.to_vec());
        }
        let class_keys = (classes.iter())
            .map(|class| ClassKeys {
                pos: key_of(&class.pos),
                subpos: extend(key_of(&class.pos), class.subpos.chars()),
                conjugation: key_of(&class.conjugation),
            })
            .collect();
        let ending_keys =
            stored.endings.iter().map(|ending| (key_of(&ending.conjugation), key_of(&ending.form))).collect();
        let StoredLexicon { classes, endings: all_endings, .. } = stored;
        Ok(Self { classes, all_endings, plain, conjugating, endings, class_keys, ending_keys, open_classes })
    }

    /// The tags of a reading.
    pub fn tags(&self, reading: Reading) -> (&Class, &Ending) {
        (&self.classes[usize::from(reading.class)], &self.all_endings[usize::from(reading.ending)])
    }

    /// The same hashed: its class, and its form.
    pub fn tag_keys(&self, reading: Reading) -> (ClassKeys, Key) {
        (self.class_keys[usize::from(reading.class)], self.ending_keys[usize::from(reading.ending)].1)
    }

    /// The semantic category of a lemma, or 0.
    pub fn category(&self, lemma: Key, conjugates: bool) -> u8 {
        let table = if conjugates { &self.conjugating } else { &self.plain };
        table.get(lemma).map(|entry| entry.category).max().unwrap_or(0)
    }

    /// Adds the dictionary's readings of a string.
    pub fn look_up(&self, word: &[char], readings: &mut Vec<Reading>) {
        self.for_each_lemma(word, |lemma, endings, _| {
            let table = if endings == [0] { &self.plain } else { &self.conjugating };
            for entry in table.get(lemma) {
                self.add_readings(lemma, entry.class, entry.standing, endings, readings);
            }
        });
    }

    /// Adds the readings that a string could have as a new word: at least one.
    pub fn guess(&self, word: &[char], readings: &mut Vec<Reading>) {
        self.for_each_lemma(word, |lemma, endings, stem_length| {
            let ends_in_kana = word.last().is_some_and(|&c| is_hiragana(c));
            if endings == [0] || stem_length > 0 && ends_in_kana {
                for &class in &self.open_classes {
                    self.add_readings(lemma, class, 0, endings, readings);
                }
            }
        });
    }

    fn add_readings(&self, lemma: Key, class: u8, standing: u8, endings: &[u16], readings: &mut Vec<Reading>) {
        let conjugation = self.class_keys[usize::from(class)].conjugation;
        let fitting = endings.iter().filter(|&&ending| self.ending_keys[usize::from(ending)].0 == conjugation);
        readings.extend(fitting.map(|&ending| Reading { lemma, class, ending, standing }));
    }

    /// Visits each lemma that a string could be a form of, with the endings that would make it so and the stem's length.
    fn for_each_lemma(&self, word: &[char], mut visit: impl FnMut(Key, &[u16], usize)) {
        let longest_ending = word.iter().rev().take(MAX_ENDING).take_while(|&&c| is_hiragana(c)).count();
        let shortest_stem = word.len() - longest_ending;
        let mut stem = extend(0, word[..shortest_stem].iter().copied());
        for split in shortest_stem..=word.len() {
            for group in self.endings.get(&extend(0, word[split..].iter().copied())).into_iter().flatten() {
                visit(extend(stem, self.all_endings[usize::from(group[0])].of_lemma.chars()), group, split);
            }
            stem = extend(stem, word.get(split).copied());
        }
        visit(stem, &[0], word.len());
    }
}
