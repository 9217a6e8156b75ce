//! Cuts an expression and its surroundings into subwords, each of which has a learned vector.
//!
//! A word is the sum of itself, its pairs with its neighbours, and its runs of letters, so an inflection or a compound
//! that was never seen still means something.

use crate::words::fold::{Letter, Script, letters, spell};

/// How far before and after the expression, and into the utterance before, words are heard.
const REACH: usize = 16;
/// No more of a long utterance is cut into words to find those.
const REACH_CHARS: usize = 32 * REACH;

/// An expression in its place.
#[derive(Debug, Default)]
pub struct Said<'a> {
    pub text: &'a str,
    pub speaker: Option<&'a str>,
    /// The utterance up to the end of its previous reference, from there to the expression, and after it.
    pub earlier: &'a str,
    pub before: &'a str,
    pub after: &'a str,
    /// The utterance before this one, and whether the same person made it.
    pub previous: Option<(&'a str, bool)>,
    /// The number of objects in each of the last two references.
    pub recent_sizes: [Option<usize>; 2],
}

/// Rows of the parameters with their weights, to be added up into one vector.
#[derive(Debug, Clone, Default)]
pub struct Bag {
    pub rows: Vec<(u32, f32)>,
    /// Whether it describes the referent, unless it turns out to be about a landmark.
    pub is_about_target: bool,
}

/// A word of the expression or of what follows it.
#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    /// The bags for what it says of the target, and for what it would say of a landmark.
    pub as_target: usize,
    pub as_landmark: usize,
    pub is_unknown: bool,
}

/// The first bag is the context, and the last is [`Heard::matching_bag`].
#[derive(Debug, Clone, Default)]
pub struct Heard {
    pub bags: Vec<Bag>,
    pub tokens: Vec<Token>,
}

pub struct Spelled<'a> {
    written: &'a str,
    pub folded: String,
    is_spaced: bool,
}

/// Runs of one script, and each mark of punctuation.
pub fn words(text: &str) -> Vec<Spelled<'_>> {
    let letters = letters(text);
    let runs =
        letters.chunk_by(|a, b| a.script == b.script && a.script != Script::Other).filter(|run| run[0].folded != ' ');
    let spelled = |run: &[Letter]| Spelled {
        written: &text[run[0].bytes.start..run[run.len() - 1].bytes.end],
        folded: spell(run),
        is_spaced: matches!(run[0].script, Script::Alphabet | Script::Digit | Script::Other),
    };
    runs.map(spelled).collect()
}

fn start_of(text: &str) -> &str {
    text.char_indices().nth(REACH_CHARS).map_or(text, |(end, _)| &text[..end])
}

fn end_of(text: &str) -> &str {
    text.char_indices().nth_back(REACH_CHARS).map_or(text, |(start, _)| &text[start..])
}

/// Gives a subword's row, if it has one.
pub type RowOf<'a> = dyn FnMut(&str) -> Option<u32> + 'a;

struct Collector<'a, 'b> {
    row_of: &'a mut RowOf<'b>,
    key: String,
    rows: Vec<(u32, f32)>,
}

impl Collector<'_, '_> {
    fn add(&mut self, parts: &[&str], weight: f32) {
        self.key.clear();
        self.key.extend(parts.iter().copied());
        self.rows.extend((self.row_of)(&self.key).map(|row| (row, weight)));
    }

    /// Adds the word and its runs of letters. False if none of them is known.
    fn add_spelling(&mut self, word: &Spelled) -> bool {
        let known = self.rows.len();
        self.add(&["w ", &word.folded], 1.0);
        let marked = ["<", &word.folded, ">"].concat();
        let starts: Vec<usize> = marked.char_indices().map(|(at, _)| at).chain([marked.len()]).collect();
        let lengths: &[usize] = if word.is_spaced { &[4] } else { &[1, 2] };
        let runs = lengths
            .iter()
            .flat_map(|&length| starts.windows(length + 1))
            .map(|run| &marked[run[0]..run[run.len() - 1]]);
        let runs: Vec<&str> = runs.filter(|run| !matches!(*run, "<" | ">") && run.len() < marked.len()).collect();
        let weight = (1.0 / (runs.len() as f32).sqrt()).min(0.6);
        runs.iter().for_each(|run| self.add(&["c ", run], weight));
        self.rows.len() > known
    }

    fn scale(&mut self, factor: f32) {
        self.rows.iter_mut().for_each(|(_, weight)| *weight *= factor);
    }

    fn bag(&mut self, is_about_target: bool) -> Bag {
        Bag { rows: std::mem::take(&mut self.rows), is_about_target }
    }
}

impl Heard {
    pub fn new(said: &Said, adapts_to_speakers: bool, row_of: &mut RowOf) -> Self {
        let mut subwords = Collector { row_of, key: String::new(), rows: Vec::new() };
        let (expression, before) = (words(said.text), words(end_of(said.before)));
        let speaker = said.speaker.filter(|_| adapts_to_speakers);
        add_context(&mut subwords, said, &expression, &before);
        subwords.scale(0.8);
        if let Some(speaker) = speaker {
            subwords.add(&["speaker ", speaker], 0.5);
        }
        let mut heard = Self { bags: vec![subwords.bag(true)], tokens: Vec::new() };

        let length = expression.len();
        let sequence: Vec<Spelled> =
            expression.into_iter().chain(words(start_of(said.after)).into_iter().take(REACH)).collect();
        let at = |index: Option<usize>| index.and_then(|index| sequence.get(index)).map_or("|", |word| &word.folded);
        for (index, word) in sequence.iter().enumerate() {
            let (previous, own, next) = (at(index.checked_sub(1)), word.folded.as_str(), at(Some(index + 1)));
            let is_unknown = !subwords.add_spelling(word) && index < length && own.chars().any(char::is_alphanumeric);
            subwords.add(&["< ", previous, " ", own], 0.7);
            subwords.add(&["> ", own, " ", next], 0.5);
            subwords.add(
                &[if index == 0 {
                    "first"
                } else if index == length {
                    "following"
                } else {
                    "word"
                }],
                0.3,
            );
            if let Some(speaker) = speaker {
                subwords.add(&["speaker ", speaker, " ", own], 0.5);
            }
            // Saying a word twice does not make it twice as true.
            let repeats = sequence[..length].iter().filter(|other| other.folded == own).count().max(1);
            subwords.scale((repeats as f32).powf(-0.7));
            let as_landmark = heard.bags.len();
            heard.bags.push(subwords.bag(index < length));
            if let Some(distance) = index.checked_sub(length) {
                subwords.add(&[["+1 ", "+2 ", "+2 ", "+4 ", "+4 ", "+4 ", "+7 "][distance.min(6)], own], 0.5);
                subwords.add(&["+ ", own], 0.6 / (1.0 + distance as f32 / 8.0));
                if distance < 6 {
                    subwords.add(&["+< ", if distance == 0 { "|" } else { previous }, " ", own], 0.4);
                }
                heard.bags.push(subwords.bag(true));
            }
            heard.tokens.push(Token {
                text: word.written.into(),
                as_target: heard.bags.len() - 1,
                as_landmark,
                is_unknown,
            });
        }
        subwords.add(&["match"], 1.0);
        heard.bags.push(subwords.bag(false));
        heard
    }

    /// The bag that is added to each word's own when its matches are weighed, so that they count for a new word too.
    pub fn matching_bag(&self) -> usize {
        self.bags.len() - 1
    }
}

fn add_context(subwords: &mut Collector, said: &Said, expression: &[Spelled], before: &[Spelled]) {
    let size = |size: Option<usize>| size.map_or("-", |size| ["0", "1", "2", "3"][size.min(3)]);
    let follows = if said.earlier.is_empty() { "opens" } else { "follows" };
    let history = [follows, " ", size(said.recent_sizes[0])].concat();
    subwords.add(&["always"], 1.0);
    subwords.add(&["history ", &history, size(said.recent_sizes[1])], 0.7);
    if let (Some(first), Some(last)) = (expression.first(), expression.last()) {
        subwords.add(&["^ ", &first.folded, " ", &history], 0.5);
        subwords.add(&["$ ", &last.folded, " ", follows], 0.5);
    }
    for (distance, word) in before.iter().rev().take(REACH).enumerate() {
        subwords.add(&[follows, " ", &word.folded], 0.7 / (1.0 + distance as f32 / 8.0));
        if distance < 3 {
            subwords.add(&[["-1 ", "-2 ", "-2 "][distance], &word.folded], 0.5);
        }
    }
    if let [.., a, b] = before {
        subwords.add(&["-< ", &a.folded, " ", &b.folded], 0.5);
    }
    words(end_of(said.earlier))
        .iter()
        .rev()
        .take(REACH / 2)
        .for_each(|word| subwords.add(&["earlier ", &word.folded], 0.3));
    if let Some((text, is_own)) = said.previous {
        let role = if is_own {
            "own "
        } else if said.earlier.is_empty() {
            "other "
        } else {
            "other, later "
        };
        words(start_of(text)).iter().take(2 * REACH).for_each(|word| subwords.add(&[role, &word.folded], 0.3));
    }
}
