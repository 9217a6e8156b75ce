//! Text with its zero pronouns written out: 首相は訪米した。[首相が]方針を明らかにした。
//!
//! Each omitted argument is a `gap`. `needed` chooses those that a reader lacks, `names` words them, and `placement`
//! finds where they go. None of this changes what the model answered.

mod brackets;
mod gap;
mod markup;
mod names;
mod needed;
mod passage;
mod placement;
mod pronouns;
mod set_phrases;

use serde::{Deserialize, Serialize};

use crate::anaphora::{Case, Link, Predicate};
use crate::syntax::Tree;
use crate::{ErrorCode, Result};
use gap::Gap;
use passage::Passage;
pub use pronouns::Replacement;

/// A wrong insertion misleads more than a missing one does, so even odds are not enough.
pub const DEFAULT_MIN_PROBABILITY: f64 = 0.6;

/// The options of `fillOmissions`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FillOptions {
    /// Writes out every omitted argument of a verbal predicate, and not only those that a reader lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub all: Option<bool>,
    /// Whether what is added stands in square brackets. The default is true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brackets: Option<bool>,
    /// The tree's coreference links. With them, pronouns such as 彼 and その会社 are replaced by names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pronouns: Option<Vec<Link>>,
    /// An answer that is less likely is left out. The default is 0.6, or 0 with `all`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_probability: Option<f64>,
}

/// A text with what it omits put back.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FilledText {
    /// The tree's text, with the insertions and the replacements.
    pub text: String,
    /// In the order of the text.
    pub insertions: Vec<Insertion>,
    /// In the order of the text. There are none without the option `pronouns`.
    pub replacements: Vec<Replacement>,
}

/// One omitted argument of a verbal predicate.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Insertion {
    /// Where it goes, in UTF-16 units of the tree's text.
    pub at: usize,
    /// The referent's name with its particle, such as 首相が or 私が.
    pub text: String,
    /// Its case.
    pub case: Case,
    /// The index of its predicate.
    pub predicate: usize,
}

impl Insertion {
    /// The text in square brackets.
    pub fn bracketed(&self) -> String {
        format!("[{}]", self.text)
    }
}

/// Writes out those omitted arguments of `predicates`, which were found in `tree`, that a reader or a translator lacks.
///
/// # Errors
///
/// `InvalidArgument` if a predicate's span does not end in a word of `tree`.
pub fn fill_omissions(tree: &Tree, predicates: &[Predicate]) -> Result<FilledText> {
    fill_omissions_with(tree, predicates, &FillOptions::default())
}

/// [`fill_omissions`] with options.
///
/// # Errors
///
/// `InvalidArgument` if the span of a predicate or a mention does not end in a word of `tree`, or if `min_probability`
/// is not from 0 to 1.
pub fn fill_omissions_with(tree: &Tree, predicates: &[Predicate], options: &FillOptions) -> Result<FilledText> {
    let fills_all = options.all == Some(true);
    let min_probability = options.min_probability.unwrap_or(if fills_all { 0.0 } else { DEFAULT_MIN_PROBABILITY });
    if !(0.0..=1.0).contains(&min_probability) {
        return Err(ErrorCode::InvalidArgument.because("options.minProbability: expected a number from 0 to 1"));
    }
    let passage = Passage::new(tree);
    let gaps = gap::find(&passage, predicates)?;
    let mut insertions = if fills_all {
        let likely = gaps.iter().filter(|gap| gap.argument.probability >= min_probability);
        likely.filter_map(|gap| Some(insertion(gap, &names::literal(gap.argument)?))).collect()
    } else {
        let chosen = needed::choose(&passage, &gaps, min_probability);
        chosen.iter().map(|(gap, name)| insertion(gap, name)).collect::<Vec<_>>()
    };
    insertions.sort_by_key(|insertion| (insertion.at, gap::word_order(insertion.case)));
    let mut replacements = pronouns::replace(&passage, options.pronouns.as_deref().unwrap_or(&[]), min_probability)?;
    replacements.retain(|replacement| !is_split(replacement, &insertions));

    let mut filled = FilledText { text: String::new(), insertions, replacements };
    filled.text = filled.write(&tree.text, 0, options);
    Ok(filled)
}

fn insertion(gap: &Gap, name: &str) -> Insertion {
    let case = gap.argument.case;
    let particle = match case {
        Case::Ga => "が",
        Case::Wo => "を",
        Case::Ni => "に",
        Case::Ga2 => "は",
    };
    Insertion { at: gap.at, text: format!("{name}{particle}"), case, predicate: gap.predicate }
}

/// Whether one of the sorted `insertions` lies in the middle of what is to be replaced.
fn is_split(replacement: &Replacement, insertions: &[Insertion]) -> bool {
    let next = insertions.partition_point(|insertion| insertion.at <= replacement.start);
    insertions.get(next).is_some_and(|insertion| insertion.at < replacement.end)
}

impl FilledText {
    /// A part of the tree's text, which begins `start` UTF-16 units into it, with the changes that begin in that part.
    pub fn write(&self, part: &str, start: usize, options: &FillOptions) -> String {
        let (open, close) = if options.brackets == Some(false) { ("", "") } else { ("[", "]") };
        let between = if options.all == Some(true) { [close, open].concat() } else { String::new() };
        let mut insertions = &self.insertions[self.insertions.partition_point(|one| one.at < start)..];
        let mut replacements = &self.replacements[self.replacements.partition_point(|one| one.end <= start)..];
        let mut text = String::new();
        let mut at = start;
        for character in part.chars() {
            let here = insertions.iter().take_while(|insertion| insertion.at <= at);
            let here: Vec<&str> = here.map(|insertion| insertion.text.as_str()).collect();
            if !here.is_empty() {
                text.extend([open, &here.join(&between), close]);
                insertions = &insertions[here.len()..];
            }
            match replacements.first().filter(|replacement| replacement.start <= at) {
                Some(replacement) if replacement.start == at => text.extend([open, &replacement.text, close]),
                Some(_) => {}
                None => text.push(character),
            }
            at += character.len_utf16();
            if replacements.first().is_some_and(|replacement| replacement.end <= at) {
                replacements = &replacements[1..];
            }
        }
        text
    }
}
