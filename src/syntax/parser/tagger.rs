//! Words and their tags: the best path through a lattice that holds only the words whose boundaries are plausible.

use compact_str::CompactString;

use super::boundaries::{BoundaryScorer, SCALE};
use super::features::script;
use super::keys::{Key, key};
use super::lemma_table::{Analysis, LemmaTable};
use super::letters::{ADDRESS, EMOJI, Letter};
use crate::syntax::Word;

/// How far a word of the dictionary may go against the score of any one boundary.
const KNOWN_MARGIN: i32 = 6 * SCALE;
/// The same for a new word.
const NEW_MARGIN: i32 = 5 * SCALE / 2;
/// How many doubtful boundaries a word may span.
const MAX_SKIPPED: usize = 12;
/// How many paths are continued from each boundary.
const BEAM: usize = 4;

/// A word that may be in the sentence.
#[derive(Clone, Copy)]
pub struct Node {
    /// In letters.
    pub start: usize,
    pub end: usize,
    pub analysis: Analysis,
    /// The highest score of a boundary inside it.
    inner_score: i32,
    context: Context,
}

/// The tags of a word that the features of two adjacent words use, like MeCab's context ids.
#[derive(Clone, Copy, Default)]
struct Context {
    pos: Key,
    class: Key,
    /// The class and the form.
    tag: Key,
    /// The tag, and the lemma if it is frequent.
    word: Key,
}

pub struct Lattice {
    characters: Vec<char>,
    boundary_scores: Vec<i32>,
    /// In the order of their starts.
    pub nodes: Vec<Node>,
}

impl Lattice {
    pub fn new(letters: &[Letter], boundaries: &BoundaryScorer, lemma_table: &LemmaTable) -> Self {
        let characters: Vec<char> = letters.iter().map(|letter| letter.folded).collect();
        let scores = boundaries.scores(letters);
        let mut nodes = Vec::with_capacity(4 * letters.len());
        let mut analyses = Vec::new();
        let mut is_reached = vec![false; scores.len()];
        is_reached[0] = true;
        for start in 0..letters.len() {
            if !is_reached[start] {
                continue;
            }
            let mut inner_score = -KNOWN_MARGIN;
            for (skipped, end) in (start + 1..scores.len()).filter(|&end| scores[end] > -KNOWN_MARGIN).enumerate() {
                // vaporetto's own choice is always there, so that some path reaches the end.
                let is_first_choice = inner_score <= 0 && scores[end] > 0;
                if inner_score >= KNOWN_MARGIN || skipped > MAX_SKIPPED && inner_score > 0 {
                    break;
                }
                if skipped <= MAX_SKIPPED || is_first_choice {
                    let word = &characters[start..end];
                    lemma_table.look_up(word, &mut analyses);
                    let is_plausible = inner_score < NEW_MARGIN && scores[start].min(scores[end]) > -NEW_MARGIN;
                    if analyses.is_empty() && is_plausible {
                        lemma_table.guess(word, &mut analyses);
                        keep_fixed_class(word, &mut analyses, lemma_table);
                    }
                    is_reached[end] |= !analyses.is_empty();
                    let node = |analysis| Node {
                        start,
                        end,
                        analysis,
                        inner_score,
                        context: Context::new(analysis, lemma_table),
                    };
                    nodes.extend(analyses.drain(..).map(node));
                }
                inner_score = inner_score.max(scores[end]);
            }
        }
        Self { characters, boundary_scores: scores, nodes }
    }

    /// The indices of the nodes on the best path. `weigh` adds up the weights of features, and training adds a `bonus`
    /// to the score of each node.
    pub fn best_path(&self, weigh: impl Fn(&[Key]) -> i32, bonus: impl Fn(usize) -> i32) -> Vec<usize> {
        const NONE: usize = usize::MAX;
        // The best paths that end at each boundary, best first, as their score and last node.
        let mut beams = vec![[(i32::MIN, NONE); BEAM]; self.boundary_scores.len()];
        let mut previous = vec![NONE; self.nodes.len()];
        let best_before = |beam: &[(i32, usize)], context: Context| {
            let paths = beam.iter().take_while(|&&(_, last)| last != NONE);
            paths.map(|&(score, last)| (score + weigh(&context.after(self.nodes[last].context)), last)).max()
        };
        for (index, node) in self.nodes.iter().enumerate() {
            let first = || (weigh(&node.context.after(Context::default())), NONE);
            let (mut score, last) = best_before(&beams[node.start], node.context).unwrap_or_else(first);
            previous[index] = last;
            self.node_features(node, |keys| score += weigh(keys));
            score += bonus(index);
            let beam = &mut beams[node.end];
            if let Some(rank) = beam.iter().position(|&(other, _)| other < score) {
                beam[rank..].rotate_right(1);
                beam[rank] = (score, index);
            }
        }
        let last = best_before(&beams[self.characters.len()], Context::default()).map(|(_, last)| last);
        let mut path: Vec<usize> =
            std::iter::successors(last, |&node| Some(previous[node]).filter(|&n| n != NONE)).collect();
        path.reverse();
        path
    }

    /// Visits every feature of a path.
    #[cfg(feature = "train")]
    pub fn path_features(&self, path: &[usize], mut visit: impl FnMut(&[Key])) {
        let mut before = Context::default();
        for node in path.iter().map(|&node| &self.nodes[node]) {
            self.node_features(node, &mut visit);
            visit(&node.context.after(before));
            before = node.context;
        }
        visit(&Context::default().after(before));
    }

    fn node_features(&self, node: &Node, mut visit: impl FnMut(&[Key])) {
        let Node { start, end, analysis: Analysis { lemma, provenance, class: full_class, .. }, context, .. } = *node;
        let Context { pos, class, tag, word } = context;
        let at = |index: usize| self.characters.get(index).copied().unwrap_or_default();
        let (before, first, last, after) = (at(start.wrapping_sub(1)), at(start), at(end - 1), at(end));
        let shape = key!(script(first), script(last), (end - start).min(8));
        let level = |score: i32| score.div_euclid(SCALE).clamp(-8, 7);
        let (opening, closing) = (level(self.boundary_scores[start]), level(self.boundary_scores[end]));
        let (source, is_rare, provenance) = (provenance.source(), provenance.is_rare(), provenance.0);
        visit(&[
            key!(1, tag),
            key!(2, class, provenance),
            key!(3, shape, provenance),
            key!(4, shape, class, source),
            key!(5, lemma, full_class),
            key!(6, closing),
            key!(7, opening.min(closing), provenance),
            key!(8, level(node.inner_score), provenance),
            key!(9, level(node.inner_score), script(first), source),
            key!(10, tag, after),
            key!(11, class, before),
            key!(12, word, after),
            key!(13, word, before),
            key!(14, word, after, at(end + 1)),
            key!(15, pos, shape, script(before), script(after)),
        ]);
        if is_rare {
            visit(&[
                key!(16, class, first),
                key!(17, class, last),
                key!(18, full_class, last, at(end.wrapping_sub(2))),
                key!(19, full_class, provenance),
                key!(25, pos, source, script(first), script(at(end.wrapping_sub(2).max(start))), script(last)),
                key!(26, node.analysis.ending, source),
            ]);
        }
    }

    /// The word of a node, in the text that the letters come from.
    pub fn word(&self, node: usize, letters: &[Letter], text: &str, lemma_table: &LemmaTable) -> Word {
        let Node { start, end, analysis, .. } = self.nodes[node];
        let (class, ending) = lemma_table.tags(analysis);
        let (first, last) = (letters[start], letters[end - 1]);
        let text = CompactString::new(&text[first.start_byte as usize..last.end_byte as usize]);
        let lemma = match self.characters[start..end] {
            [ADDRESS | EMOJI] => text.clone(),
            ref word => {
                let stem = &word[..word.len() - ending.of_word.chars().count()];
                spell_lemma(stem.iter().copied().chain(ending.of_lemma.chars()))
            }
        };
        Word {
            text,
            lemma,
            pos: class.pos.clone(),
            subpos: class.subpos.clone(),
            conjugation: class.conjugation.clone(),
            form: ending.form.clone(),
            start: first.start as usize,
            end: last.end as usize,
            start_byte: first.start_byte as usize,
            markup_bytes: 0,
        }
    }
}

/// A lemma from its folded characters. A mark that stands alone is full-width, as Juman writes it.
pub fn spell_lemma(folded: impl Iterator<Item = char>) -> CompactString {
    let lemma: CompactString = folded.collect();
    match *lemma.as_bytes() {
        [mark] if mark.is_ascii_punctuation() => char::from_u32(u32::from(mark) + 0xfee0).into_iter().collect(),
        _ => lemma,
    }
}

/// The corpora have no addresses or emoji to learn from.
fn keep_fixed_class(word: &[char], analyses: &mut Vec<Analysis>, lemma_table: &LemmaTable) {
    let subpos = match word {
        [ADDRESS] => "普通名詞",
        [EMOJI] => "記号",
        _ => return,
    };
    if let Some(&fixed) = analyses.iter().find(|&&analysis| lemma_table.tags(analysis).0.subpos == subpos) {
        *analyses = vec![fixed];
    }
}

impl Context {
    fn new(analysis: Analysis, lemma_table: &LemmaTable) -> Self {
        let (class, form) = lemma_table.tag_keys(analysis);
        let tag = key!(class.subpos, form);
        let word = key!(tag, if analysis.provenance.is_frequent() { analysis.lemma } else { 0 });
        Self { pos: class.pos, class: class.subpos, tag, word }
    }

    /// The features of the transition from `before` to this word.
    fn after(self, before: Self) -> [Key; 5] {
        [
            key!(20, before.tag, self.pos),
            key!(21, before.class, self.class),
            key!(22, before.word, self.class),
            key!(23, before.tag, self.word),
            key!(24, before.word, self.word),
        ]
    }
}
