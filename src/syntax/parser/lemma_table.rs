//! The words that the parser knows. It lists lemmas only; a conjugated word is found by taking its ending off.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::damage::inconsistent;
use super::entries::{Entries, Entry, Provenance};
use super::keys::Key;
use crate::Result;
use crate::learning::hash::FeatureHash;
use crate::syntax::PARTS_OF_SPEECH;
use crate::syntax::forms::is_hiragana;

/// The longest ending that is looked for, as in であったろう.
const MAX_ENDING: usize = 8;
/// The endings of a word that does not conjugate: only the empty one.
const NO_ENDING: [u16; 1] = [0];

/// The tags that a lemma has in all its forms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Class {
    pub pos: CompactString,
    pub subpos: CompactString,
    pub conjugation: CompactString,
}

/// In the conjugation type `conjugation`, a lemma that ends in `of_lemma` ends in `of_word` in the form `form`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    pub of_word: CompactString,
    pub of_lemma: CompactString,
    pub conjugation: CompactString,
    pub form: CompactString,
}

/// The entries in the order of their lemmas, column by column, which compresses best.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StoredLemmaTable {
    pub classes: Vec<Class>,
    /// Sorted, and the first is the empty one of words that do not conjugate.
    pub endings: Vec<Ending>,
    /// How many characters each lemma shares with the one before.
    pub shared: Vec<u8>,
    /// The rest of each lemma, as a line.
    pub rests: String,
    pub class_ids: Vec<u8>,
    pub provenances: Vec<Provenance>,
    pub categories: Vec<u8>,
}

/// One way to analyse a string as a word: its lemma, its class and its conjugated ending.
#[derive(Clone, Copy)]
pub struct Analysis {
    pub lemma: Key,
    pub class: u8,
    pub ending: u16,
    pub provenance: Provenance,
}

/// Hashed tags, for features.
#[derive(Clone, Copy)]
pub struct ClassKeys {
    pub pos: Key,
    pub subpos: Key,
    pub conjugation: Key,
}

pub struct LemmaTable {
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

impl StoredLemmaTable {
    /// The hash of each lemma.
    fn lemma_keys(&self) -> Vec<Key> {
        let mut lemmas = Vec::with_capacity(self.shared.len());
        // The hash of each prefix of the latest lemma, from the empty one up.
        let mut prefixes: Vec<Key> = vec![0];
        for (rest, &shared) in self.rests.lines().zip(&self.shared) {
            prefixes.truncate(usize::from(shared) + 1);
            let mut lemma = prefixes[prefixes.len() - 1];
            for character in rest.chars() {
                lemma = lemma.then(character.into());
                prefixes.push(lemma);
            }
            lemmas.push(lemma);
        }
        lemmas
    }
}

impl LemmaTable {
    pub fn new(stored: StoredLemmaTable) -> Result<Self> {
        let lemmas = stored.lemma_keys();
        let classes = &stored.classes;
        let open_classes: Vec<u8> =
            (0..=u8::MAX).zip(classes).filter(|(_, class)| class.is_open()).map(|(id, _)| id).collect();
        let is_sound = [stored.class_ids.len(), stored.provenances.len(), stored.categories.len()] == [lemmas.len(); 3]
            && stored.class_ids.iter().all(|&id| usize::from(id) < classes.len())
            && classes.iter().all(|class| PARTS_OF_SPEECH.contains(&class.pos.as_str()))
            && open_classes.iter().any(|&id| classes[usize::from(id)].conjugation.is_empty())
            && stored.endings.first() == Some(&Ending::default())
            && stored.endings.len() <= u16::MAX.into();
        if !is_sound {
            return Err(inconsistent("lemma table"));
        }

        let conjugates = |entry: usize| !classes[usize::from(stored.class_ids[entry])].conjugation.is_empty();
        let [plain, conjugating] = [false, true].map(|wanted| {
            let entries = (0..lemmas.len()).filter(|&entry| conjugates(entry) == wanted);
            let mut table = Entries::with_room(entries.clone().count());
            for index in entries {
                let (class, provenance, category) =
                    (stored.class_ids[index], stored.provenances[index], stored.categories[index]);
                table.insert(lemmas[index], Entry { class, provenance, category });
            }
            table
        });
        let mut endings: FxHashMap<Key, Vec<Vec<u16>>> = FxHashMap::default();
        let ids: Vec<u16> = (1..stored.endings.len() as u16).collect();
        let sides = |id: u16| (&stored.endings[usize::from(id)].of_word, &stored.endings[usize::from(id)].of_lemma);
        for group in ids.chunk_by(|&a, &b| sides(a) == sides(b)) {
            endings.entry(Key::of(sides(group[0]).0)).or_default().push(group.to_vec());
        }
        let class_keys = (classes.iter())
            .map(|class| ClassKeys {
                pos: Key::of(&class.pos),
                subpos: Key::of(&class.pos).then_chars(class.subpos.chars()),
                conjugation: Key::of(&class.conjugation),
            })
            .collect();
        let ending_keys =
            stored.endings.iter().map(|ending| (Key::of(&ending.conjugation), Key::of(&ending.form))).collect();
        let StoredLemmaTable { classes, endings: all_endings, .. } = stored;
        Ok(Self { classes, all_endings, plain, conjugating, endings, class_keys, ending_keys, open_classes })
    }

    /// The tags of an analysis.
    pub fn tags(&self, analysis: Analysis) -> (&Class, &Ending) {
        (&self.classes[usize::from(analysis.class)], &self.all_endings[usize::from(analysis.ending)])
    }

    /// The same hashed: its class, and its form.
    pub fn tag_keys(&self, analysis: Analysis) -> (ClassKeys, Key) {
        (self.class_keys[usize::from(analysis.class)], self.ending_keys[usize::from(analysis.ending)].1)
    }

    /// The semantic category of a lemma, or 0.
    pub fn category(&self, lemma: Key, conjugates: bool) -> u8 {
        let table = if conjugates { &self.conjugating } else { &self.plain };
        table.get(lemma).map(|entry| entry.category).max().unwrap_or(0)
    }

    /// Adds the dictionary's analyses of a string.
    pub fn look_up(&self, word: &[char], analyses: &mut Vec<Analysis>) {
        self.for_each_lemma(word, |lemma, endings, _| {
            let table = if endings == NO_ENDING { &self.plain } else { &self.conjugating };
            for entry in table.get(lemma) {
                self.add_analyses(lemma, entry.class, entry.provenance, endings, analyses);
            }
        });
    }

    /// Adds the analyses that a string could have as a new word: at least one.
    pub fn guess(&self, word: &[char], analyses: &mut Vec<Analysis>) {
        self.for_each_lemma(word, |lemma, endings, stem_length| {
            let ends_in_kana = word.last().is_some_and(|&c| is_hiragana(c));
            if endings == NO_ENDING || stem_length > 0 && ends_in_kana {
                for &class in &self.open_classes {
                    self.add_analyses(lemma, class, Provenance::UNKNOWN, endings, analyses);
                }
            }
        });
    }

    fn add_analyses(
        &self,
        lemma: Key,
        class: u8,
        provenance: Provenance,
        endings: &[u16],
        analyses: &mut Vec<Analysis>,
    ) {
        let conjugation = self.class_keys[usize::from(class)].conjugation;
        let fitting = endings.iter().filter(|&&ending| self.ending_keys[usize::from(ending)].0 == conjugation);
        analyses.extend(fitting.map(|&ending| Analysis { lemma, class, ending, provenance }));
    }

    /// Visits each lemma that a string could be a form of, with the endings that would make it so and the stem's length.
    fn for_each_lemma(&self, word: &[char], mut visit: impl FnMut(Key, &[u16], usize)) {
        let longest_ending = word.iter().rev().take(MAX_ENDING).take_while(|&&c| is_hiragana(c)).count();
        let shortest_stem = word.len() - longest_ending;
        let mut stem = Key::default().then_chars(word[..shortest_stem].iter().copied());
        for split in shortest_stem..=word.len() {
            for group in
                self.endings.get(&Key::default().then_chars(word[split..].iter().copied())).into_iter().flatten()
            {
                visit(stem.then_chars(self.all_endings[usize::from(group[0])].of_lemma.chars()), group, split);
            }
            stem = stem.then_chars(word.get(split).copied());
        }
        visit(stem, &NO_ENDING, word.len());
    }
}
