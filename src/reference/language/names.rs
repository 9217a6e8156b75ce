//! Finds a word among the labels of a scene's objects, and among the names that the dialogue has given them.

use std::sync::Arc;

use crate::reference::graph::{Emphasis, Hit, Name};
use crate::reference::world::entity::Entity;
use crate::words::fold::fold;
use crate::words::labels::{Label, Role};
use crate::words::likeness::{Likeness, likeness};
use crate::words::meanings::{Meanings, WordMeaning};

/// A word that fits a label less well than this by its meaning is not found there.
const LEAST_MEANING: f64 = 0.02;
/// One that fits it this well decides how the text is read: where it is cut, and whether it is plural.
pub const CLOSE_MEANING: f64 = 0.1;

/// Where names are looked for.
#[derive(Clone, Copy)]
pub struct NameFinder<'a> {
    pub entities: &'a [Entity],
    pub meanings: Option<&'a Meanings>,
    /// A trained model has features of its own for the names that people coin.
    pub uses_coined: bool,
}

impl NameFinder<'_> {
    /// The folded `word` as a name, with every label that it fits.
    pub fn find(&self, word: &str, emphasis: Emphasis) -> Arc<Name> {
        let meaning = self.meanings.and_then(|meanings| Some((meanings.of_word(word)?, meanings)));
        let mut hits = Vec::new();
        for (object, entity) in self.entities.iter().enumerate() {
            let coined = entity.coined.iter().filter(|_| self.uses_coined).map(|coined| &coined.label);
            for (index, label) in entity.stated.texts.iter().chain(coined).enumerate() {
                // The words for kinds of element are in the lexicon, and "text" is no synonym of "message" here.
                let is_role = label.role == Role::Kind && entity.stated.widget.is_some();
                let meaning = meaning.as_ref().filter(|_| !is_role);
                if let Some((likeness, share)) = compare(word, meaning, label) {
                    hits.push(Hit { object, label: index, role: label.role, likeness, share });
                }
            }
        }
        let is_written = hits.iter().any(|hit| matches!(hit.likeness, Likeness::Same | Likeness::Inflected));
        Arc::new(Name { word: word.into(), emphasis, is_modifier: false, hits, is_written })
    }
}

/// How the word resembles the label, and the share of the label that it accounts for.
fn compare(word: &str, meaning: Option<&(WordMeaning, &Meanings)>, label: &Label) -> Option<(Likeness, f64)> {
    let by_letters = by_letters(word, label);
    let Some((said, meanings)) = meaning else { return by_letters };
    if let Some((Likeness::Same | Likeness::Inflected, _)) = by_letters {
        return by_letters;
    }
    match label.fit_by_meaning(said, meanings) {
        degree if degree >= LEAST_MEANING => Some((Likeness::Meaning(degree), degree)),
        // A word of the dictionary is seldom a slip for another.
        _ => by_letters.filter(|(likeness, _)| *likeness != Likeness::Misspelt),
    }
}

fn by_letters(word: &str, label: &Label) -> Option<(Likeness, f64)> {
    // 森健太 is said without the label's space.
    let may_span_words = !word.is_ascii() && label.words.contains(' ') && !label.words.contains(word);
    let (likeness, letters) =
        if may_span_words { likeness(word, &fold(&label.words)) } else { likeness(word, &label.words) }?;
    // A name that was itself overheard is too uncertain for a distant match.
    let is_distant = label.role == Role::Coined && likeness == Likeness::Affix;
    (!is_distant).then(|| (likeness, (letters as f64 / label.letters.max(1) as f64).min(1.0)))
}
