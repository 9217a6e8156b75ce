//! Labels: the texts that a scene gives its objects.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::fold::{Letter, Script, fold};
use super::likeness::letter_count;
use super::meanings::{LabelMeaning, Meanings, WordMeaning};
use super::trie::Trie;

/// What a label says of its object, as far as its key tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// What is written on it.
    Caption,
    /// What kind of thing it is.
    Kind,
    /// Anything else about it: a description, a programmer's name for it, its owner.
    Detail,
    /// The row or card that it belongs to.
    Context,
    /// What someone has called it in the dialogue.
    Coined,
}

impl Role {
    /// `key` is in lower case.
    pub fn of(key: &str) -> Self {
        match key {
            "label" | "text" | "title" | "caption" => Self::Caption,
            "type" | "role" | "kind" | "category" | "class" | "tag" | "shape" | "種類" => Self::Kind,
            "within" => Self::Context,
            _ => Self::Detail,
        }
    }
}

/// One text of one object.
#[derive(Debug, Clone)]
pub struct Label {
    /// Folded, with a space wherever its writer parted words: in `camelCase` and in 森 健太 too.
    pub words: String,
    pub letters: usize,
    pub role: Role,
    /// Looked up when first asked for.
    meaning: OnceLock<Arc<(Meanings, LabelMeaning)>>,
}

impl Label {
    pub fn new(text: &str, role: Role) -> Self {
        let mut parted = String::with_capacity(text.len());
        let mut lower_case_run = 0;
        for letter in text.chars() {
            // One small letter is no word: iPhone, eBay.
            if letter.is_ascii_uppercase() && lower_case_run > 1 {
                parted.push(' ');
            }
            lower_case_run = if letter.is_ascii_lowercase() { lower_case_run + 1 } else { 0 };
            parted.push(letter);
        }
        let words: Vec<String> = parted.split_whitespace().map(fold).collect();
        let words = words.join(" ");
        Self { letters: letter_count(&words), words, role, meaning: OnceLock::new() }
    }

    /// How well a word fits the label by what it means.
    pub fn fit_by_meaning(&self, said: &WordMeaning, meanings: &Meanings) -> f64 {
        let look_up = || meanings.of_label(&fold(&self.words));
        let (source, meaning) = &**self.meaning.get_or_init(|| Arc::new((meanings.clone(), look_up())));
        if source.is(meanings) { meanings.fit(said, meaning) } else { meanings.fit(said, &look_up()) }
    }

    pub fn is_japanese(&self) -> bool {
        is_japanese(&self.words)
    }
}

/// Whether a folded text has kana or kanji.
pub fn is_japanese(folded: &str) -> bool {
    folded.contains(|letter| matches!(letter, '\u{3040}'..='\u{9FFF}'))
}

/// The labels of a whole scene, indexed so that an expression can be cut into words along them.
#[derive(Debug, Clone)]
pub struct Labels {
    /// Each whole label, with the foremost role that it has on any object. Where no object has a caption, a `name`
    /// or a `description` serves as one.
    pub words: Trie<Role>,
    /// The neighbouring letters of labels in a script without spaces.
    pairs: FxHashSet<(char, char)>,
    is_empty: bool,
}

impl Labels {
    pub fn new<'a>(labels: impl Iterator<Item = &'a Label> + Clone) -> Self {
        let has_captions = labels.clone().any(|label| label.role == Role::Caption);
        let mut index = Self { words: Trie::new(), pairs: FxHashSet::default(), is_empty: true };
        for label in labels.filter(|label| label.letters > 0) {
            index.is_empty = false;
            let whole = fold(&label.words);
            let role = if label.role == Role::Detail && !has_captions { Role::Caption } else { label.role };
            if let Some(earlier) = index.words.insert(&whole, role) {
                index.words.insert(&whole, earlier.min(role));
            } else if label.is_japanese() {
                index.pairs.extend(whole.chars().zip(whole.chars().skip(1)));
            }
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether some Japanese label has the first two of these letters.
    pub fn has_start_of(&self, letters: &[Letter]) -> bool {
        matches!(letters, [first, second, ..] if self.pairs.contains(&(first.folded, second.folded)))
    }

    /// The length of the longest stretch of a Japanese label that `letters` begin with, as 保存 is of 名前を付けて保存.
    /// It has no hiragana at either end, since those are mostly particles and endings.
    pub fn part_at(&self, letters: &[Letter]) -> Option<usize> {
        let is_content = |letter: &Letter| matches!(letter.script, Script::Kanji | Script::Katakana);
        letters.first().filter(|first| is_content(first))?;
        let pairs = letters.windows(2).take_while(|pair| self.pairs.contains(&(pair[0].folded, pair[1].folded)));
        let length = letters[..=pairs.count()].iter().rposition(is_content)? + 1;
        let cuts_katakana = letters[length - 1].script == Script::Katakana
            && letters.get(length).is_some_and(|next| next.script == Script::Katakana);
        (length > 1 && !cuts_katakana).then_some(length)
    }
}
