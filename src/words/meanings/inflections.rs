//! Finds words in their regular inflections. Irregular English forms and Japanese conjugations are words of the graph.

use super::graph::Graph;
use crate::words::fold::{Letter, Script};

/// An ending, what the lemma has in its place, and how much of the lemma's meaning the form keeps.
const ENDINGS: [(&str, &str, f32); 8] = [
    ("s", "", 1.0),
    ("ies", "y", 1.0),
    ("es", "", 1.0),
    ("ied", "y", 0.7),
    ("ed", "e", 0.7),
    ("ed", "", 0.7),
    ("ing", "e", 0.7),
    ("ing", "", 0.7),
];
/// Longer words are not looked for.
const MAX_WORD_LETTERS: usize = 32;
const MIN_STEM_BYTES: usize = 3;
const POLITE_PREFIXES: [char; 2] = ['お', 'ご'];
/// The most letters by which an inflected form outruns its lemma's prefixes.
const MAX_ENDING_LETTERS: usize = 3;

/// The lemmas that an English form would have if it were inflected, likeliest first.
pub fn possible_lemmas(form: &str) -> impl Iterator<Item = (String, f32)> {
    ENDINGS.iter().filter_map(move |&(ending, replacement, weight)| {
        let lemma = [form.strip_suffix(ending)?, replacement].concat();
        (lemma.len() >= MIN_STEM_BYTES && !form.ends_with("ss")).then_some((lemma, weight))
    })
}

/// The word itself and the word that it is a form of, if they are known, each with a weight.
pub fn lemmas(graph: &Graph, folded: &str) -> Vec<(u32, f32)> {
    let itself = graph.find(folded);
    let lemma = match (itself, folded.strip_prefix(POLITE_PREFIXES)) {
        (Some(word), _) if graph.is_uninflected(word) => None,
        (Some(_), Some(_)) => None,
        // お and one kana is more often the start of another word.
        (None, Some(plain)) if plain.chars().nth(1).is_some() || plain > "ゖ" => {
            graph.find(plain).map(|word| (word, 1.0))
        }
        _ => possible_lemmas(folded).find_map(|(lemma, weight)| Some((graph.find(&lemma)?, weight))),
    };
    itself.map(|word| (word, 1.0)).into_iter().chain(lemma).collect()
}

/// Each word that `letters` begin with, after its length, shortest first.
pub fn words_at(graph: &Graph, letters: &[Letter]) -> Vec<(usize, u32)> {
    let (mut found, mut spelling, mut letters_past_prefixes) = (Vec::new(), String::new(), 0);
    for (index, letter) in letters.iter().enumerate().take(MAX_WORD_LETTERS) {
        if changes_kana(&letters[..index], letter) {
            break;
        }
        spelling.push(letter.folded);
        let joins_next = matches!(letter.script, Script::Alphabet | Script::Digit)
            && letters.get(index + 1).is_some_and(|next| next.script == letter.script);
        if !joins_next {
            found.extend(lemmas(graph, &spelling).first().map(|&(word, _)| (index + 1, word)));
        }
        let plain = spelling.strip_prefix(POLITE_PREFIXES);
        if !graph.has_prefix(&spelling) && !plain.is_some_and(|plain| graph.has_prefix(plain)) {
            letters_past_prefixes += 1;
            if letter.script != Script::Alphabet || letters_past_prefixes >= MAX_ENDING_LETTERS {
                break;
            }
        }
    }
    found
}

/// Whether a word in one kana would go on in the other, as in とソファ. Folding hides that boundary.
fn changes_kana(word: &[Letter], next: &Letter) -> bool {
    let other = match next.script {
        Script::Hiragana => Script::Katakana,
        Script::Katakana => Script::Hiragana,
        _ => return false,
    };
    match word {
        [] => false,
        [first] if POLITE_PREFIXES.contains(&first.folded) => false,
        _ => word.iter().all(|letter| letter.script == other),
    }
}
