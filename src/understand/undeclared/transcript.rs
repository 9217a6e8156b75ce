//! An utterance after the dialogue's latest ones, parsed as one text.

use std::ops::Range;

use super::models::TextModels;
use crate::Result;
use crate::scene::{Context, PastMention};
use crate::syntax::{Sentence, Span, Tree, Word};

/// Earlier utterances are read up to this many UTF-16 units. The anaphora model looks no further back.
const MAX_CONTEXT_CHARS: usize = 400;
/// A noun phrase takes in at most this many bunsetsu before its head.
const MAX_MODIFIERS: usize = 4;

pub struct Transcript {
    pub tree: Tree,
    /// The tree's text, which spans count in.
    units: Vec<u16>,
    /// Where each utterance starts: the present one, and then ever earlier ones.
    starts: Vec<usize>,
    /// Whether the caller has pushed the present utterance already.
    is_pushed: bool,
}

/// A word's place in the tree.
#[derive(Clone, Copy)]
struct Position<'a> {
    sentence: &'a Sentence,
    bunsetsu: usize,
    word: usize,
}

impl Transcript {
    pub fn new(text: &str, context: &Context, speaker: Option<&str>, models: &dyn TextModels) -> Result<Self> {
        let is_pushed = context.utterances.first().is_some_and(|(latest, _)| latest == text);
        let (mut turns, mut length) = (vec![(text, speaker)], 0);
        for (earlier, speaker) in &context.utterances[usize::from(is_pushed)..] {
            length += earlier.encode_utf16().count();
            if length > MAX_CONTEXT_CHARS {
                break;
            }
            turns.push((earlier, speaker.as_deref()));
        }

        let (mut joined, mut units, mut starts) = (String::new(), Vec::new(), Vec::new());
        for (said, _) in turns.iter().rev() {
            starts.insert(0, units.len());
            joined.extend([said, "\n"]);
            units.extend(said.encode_utf16().chain([u16::from(b'\n')]));
        }
        let mut tree = models.parse(&joined)?;
        for sentence in &mut tree.sentences {
            let turn = starts.iter().position(|&start| start <= sentence.words[0].start);
            sentence.speaker = turn.and_then(|turn| turns[turn].1).map(Into::into);
        }
        Ok(Self { tree, units, starts, is_pushed })
    }

    /// The span with offsets into the present utterance, if it lies there.
    pub fn in_utterance(&self, span: &Span) -> Option<Span> {
        let start = span.start.checked_sub(self.starts[0])?;
        Some(Span { text: self.written(span.start..span.end), start, end: span.end - self.starts[0] })
    }

    /// How many utterances before the present one the mention was made.
    pub fn turns_since(&self, mention: &PastMention) -> usize {
        mention.utterance + usize::from(!self.is_pushed)
    }

    /// Where the mention ends, if that is in the transcript.
    pub fn end_of(&self, mention: &PastMention) -> Option<usize> {
        let turn = self.turns_since(mention);
        let end = self.starts.get(turn)?.checked_add(mention.end?)?;
        let next_start = if turn == 0 { self.units.len() } else { self.starts[turn - 1] };
        (end < next_start).then_some(end)
    }

    /// Whether one of `letters` comes at this offset.
    pub fn has_at(&self, offset: usize, letters: &str) -> bool {
        letters.encode_utf16().any(|letter| self.units.get(offset) == Some(&letter))
    }

    /// The head word of a span, and the words after it in its bunsetsu.
    pub fn words_from_head(&self, span: &Span) -> &[Word] {
        let Some(Position { sentence, bunsetsu, word }) = self.head_of(span) else { return &[] };
        &sentence.words[word..sentence.bunsetsu[bunsetsu].words.end]
    }

    /// The same for a predicate, whose span may run on past its main verb, as 運んでもらう does.
    pub fn words_from_verb(&self, predicate: &Span) -> &[Word] {
        let Some(Position { sentence, bunsetsu, word: last }) = self.head_of(predicate) else { return &[] };
        let words = &sentence.bunsetsu[bunsetsu].words;
        let is_in_span = |at: usize| sentence.words[at].start >= predicate.start;
        let verb = match (words.start..last).find(|&at| is_in_span(at) && sentence.words[at].pos == "動詞") {
            Some(at) if sentence.words[at].lemma == "する" && at > words.start && is_in_span(at - 1) => at - 1,
            found => found.unwrap_or(last),
        };
        &sentence.words[verb..words.end]
    }

    /// A noun with what modifies it, such as 棚の上の赤いマグ for マグ.
    pub fn noun_phrase(&self, noun: &Span) -> Span {
        let Some(Position { sentence, bunsetsu: head, .. }) = self.head_of(noun) else { return noun.clone() };
        let mut first = head;
        while first > 0 && head - first < MAX_MODIFIERS {
            let before = &sentence.bunsetsu[first - 1];
            let Some(governor) = before.head.filter(|governor| (first..=head).contains(governor)) else { break };
            // What a particle such as は ties to the noun itself is its subject, as in これは本だ.
            let last = &sentence.words[before.words.end - 1];
            if governor == head && ["は", "が", "を", "に", "も", "、"].contains(&last.text.as_str()) {
                break;
            }
            first -= 1;
        }
        let start = sentence.words[sentence.bunsetsu[first].words.start].start.min(noun.start);
        Span { text: self.written(start..noun.end), start, end: noun.end }
    }

    /// With any markup inside a word, which the models' spans leave out.
    fn written(&self, units: Range<usize>) -> String {
        String::from_utf16_lossy(&self.units[units])
    }

    fn head_of(&self, span: &Span) -> Option<Position<'_>> {
        self.tree.sentences.iter().find_map(|sentence| {
            let word = sentence.words.partition_point(|word| word.end < span.end);
            sentence.words.get(word).filter(|head| head.start < span.end)?;
            let bunsetsu = sentence.bunsetsu.partition_point(|bunsetsu| bunsetsu.words.end <= word);
            Some(Position { sentence, bunsetsu, word })
        })
    }
}
