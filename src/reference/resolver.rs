//! One call's path from text to answer: tokens, readings, the network.

use std::sync::{Arc, OnceLock};

use super::answers::{Expression, Resolution};
use super::explain;
use super::graph::{Concept, Node, Number, Particle, Reading, Word};
use super::language::names::NameFinder;
use super::language::open_words::Unmatched;
use super::language::senses::Mark;
use super::language::token::Token;
use super::language::tokens::{self, ScoredWord, Vocabulary};
use super::language::{brackets, grammar, spans};
use super::learned::LearnedWords;
use super::learned::scenery::Scenery;
use super::learned::subwords::Said;
use super::limits::{MAX_EXPRESSION_CHARS, MAX_FITS, MAX_UTTERANCE_CHARS};
use super::model::ReferenceModel;
use super::network::configuration::Concepts;
use super::network::inference::Network;
use super::network::situation::Situation;
use super::network::{calibration, paper_concepts};
use super::options::Options;
use super::world::board::Board;
use super::world::history::{History, Reference, Utterance};
use crate::words::fold::fold;
use crate::words::labels::{Label, Labels, Role};
use crate::{Error, Result};

/// A case particle is looked for in this many characters after an expression.
const PARTICLE_CHARS: usize = 4;

/// A dialogue at one moment, with one call's options.
#[derive(Clone)]
pub struct Resolver<'a> {
    pub board: &'a Board,
    pub history: &'a History,
    pub labels: &'a Labels,
    pub model: &'a ReferenceModel,
    /// For a trained `model`, once it has been needed.
    pub scenery: Arc<OnceLock<Scenery>>,
    pub options: Options,
    pub scored: Vec<ScoredWord>,
    pub now: f64,
    /// The byte of the latest utterance at which the expression starts, if that is known.
    pub start_byte: Option<usize>,
}

/// What an expression says, before the scene is consulted.
pub struct Parsed<'a> {
    /// Of the written words. Never empty.
    pub readings: Vec<Reading>,
    pub learned: Option<LearnedWords<'a>>,
    pub is_pronoun: bool,
    pub unknown_words: Vec<String>,
    pub particle: Option<Particle>,
}

impl<'a> Parsed<'a> {
    fn of(node: Node) -> Self {
        let is_pronoun = node.is_pronoun();
        let readings = vec![Reading { weight: 1.0, node }];
        Self { readings, learned: None, is_pronoun, unknown_words: Vec::new(), particle: None }
    }

    /// Adds what a trained model makes of the words. A word is then unknown only if the model does not know it either.
    fn add_learned(&mut self, words: LearnedWords<'a>) {
        let unknown = words.unknown();
        if words.model.setup.uses_lexicon {
            self.unknown_words
                .retain(|word| unknown.iter().any(|part| word.contains(part) || part.contains(word.as_str())));
            if self.unknown_words.is_empty() {
                self.readings[0].node.words.retain(|word| *word.concept() != Concept::Unknown);
            }
        } else {
            self.unknown_words = unknown.into_iter().map(Into::into).collect();
        }
        self.learned = Some(words);
    }

    pub fn network<'s>(&self, situation: &'s Situation, given: Option<Number>) -> Network<'s> {
        let learned_sets = || self.learned.as_ref().map(|words| words.proposals(situation)).unwrap_or_default();
        Network::new(situation, &self.readings, self.is_pronoun, given, &learned_sets)
    }
}

impl<'a> Resolver<'a> {
    fn vocabulary(&self) -> Vocabulary<'_> {
        // A trained model knows words that the lexicon lacks, and the paper's network has no place for them.
        let is_open = self.model.learned.is_none() && self.options.configuration().concepts == Concepts::Extended;
        let unmatched = match (is_open, self.labels.is_empty()) {
            (false, _) => Unmatched::Ignored,
            (true, true) => Unmatched::BesideNames,
            (true, false) => Unmatched::Named,
        };
        let finder = NameFinder {
            entities: &self.board.entities,
            meanings: self.options.meanings.as_ref(),
            uses_coined: is_open,
        };
        let dictionary =
            if self.board.has_depth() { self.model.dictionary.with_depth() } else { &self.model.dictionary };
        Vocabulary { dictionary, labels: self.labels, finder, unmatched, scored: &self.scored }
    }

    pub fn parse(&self, text: &str) -> Result<Parsed<'a>> {
        let configuration = self.options.configuration();
        let mut parsed = self.parse_written(text)?;
        let words: usize = parsed.readings.iter().map(|reading| reading.node.size()).sum();
        Error::check_limit("pairs of a word and an object", words.saturating_mul(self.board.len()), MAX_FITS)?;
        if let Some(learned) = &self.model.learned {
            let said = if configuration.learned_context { self.said(text) } else { Said { text, ..Said::default() } };
            parsed.add_learned(learned.hear(&said));
        }
        if configuration.concepts == Concepts::Paper {
            let node = paper_concepts::unit_expression(&parsed.readings, &mut parsed.unknown_words);
            parsed.readings = vec![Reading { weight: 1.0, node }];
        }
        Ok(parsed)
    }

    fn parse_written(&self, text: &str) -> Result<Parsed<'a>> {
        Error::check_limit("characters in an expression", utf16_length(text), MAX_EXPRESSION_CHARS)?;
        let mut unknown_words = Vec::new();
        let mut parsed = if !self.model.uses_lexicon() {
            Parsed::of(Node::default())
        } else if let Some(node) = brackets::read(text, self.vocabulary(), &mut unknown_words)? {
            Parsed { unknown_words, ..Parsed::of(node) }
        } else {
            let tokens = self.vocabulary().tokens(text);
            let unknown_words = tokens::unknown_words(text, &tokens);
            let particle = case_particle(tokens.last()).or_else(|| {
                let following: String = self.around(text)?.1.chars().take(PARTICLE_CHARS).collect();
                case_particle(self.vocabulary().tokens(&following).first())
            });
            let mut readings = grammar::readings(text, &tokens, &self.model.coefficients.reading)?;
            let further = self.words_beside_grammar(text, &tokens);
            for reading in readings.iter_mut().filter(|_| !further.is_empty()) {
                reading.node.words.retain(|word| *word.concept() != Concept::Unknown);
                reading.node.words.extend(further.iter().cloned());
            }
            Parsed { is_pronoun: readings[0].node.is_pronoun(), readings, learned: None, unknown_words, particle }
        };
        parsed.is_pronoun |= self
            .model
            .learned
            .as_ref()
            .is_some_and(|learned| learned.setup.pronouns.binary_search(&fold(text)).is_ok());
        Ok(parsed)
    }

    /// Words about the target that the grammar does not place: hints, and scored words that the text lacks.
    fn words_beside_grammar(&self, text: &str, tokens: &[Token]) -> Vec<Word> {
        let hint = |token: &Token| Some(Word::new(&text[token.bytes.clone()], Concept::Name(token.hint.clone()?)));
        let mut words: Vec<Word> = tokens.iter().filter_map(hint).collect();
        for (word, fits) in &self.scored {
            let is_this = |concept: &Concept| matches!(concept, Concept::Scored(said) if Arc::ptr_eq(said, fits));
            if !tokens.iter().filter_map(Token::concept).any(is_this) {
                words.push(Word::new(word.as_str(), Concept::Scored(fits.clone())));
            }
        }
        words
    }

    /// The expression with what was said around it, for learned words.
    pub fn said<'s>(&'s self, text: &'s str) -> Said<'s> {
        let (history, speaker, around) = (self.history, self.options.speaker.as_deref(), self.around(text));
        let (before, after) = around.unwrap_or_default();
        let in_utterance = history.references.front().filter(|latest| latest.utterance == history.utterance_count);
        let (earlier, before) =
            before.split_at(in_utterance.and_then(|latest| byte_offset(before, latest.end?)).unwrap_or(0));
        let previous = history.utterances.get(usize::from(around.is_some()));
        Said {
            text,
            speaker,
            earlier,
            before,
            after,
            previous: previous.map(|utterance| (utterance.text.as_str(), utterance.speaker.as_deref() == speaker)),
            recent_sizes: [0, 1].map(|rank| history.references.get(rank).map(|reference| reference.members.len())),
        }
    }

    /// The latest utterance before and after the expression, if `start` places it there.
    fn around(&self, text: &str) -> Option<(&'a str, &'a str)> {
        let utterance = &self.history.utterances.front()?.text;
        let (before, rest) = utterance.split_at(self.start_byte?);
        Some((before, rest.strip_prefix(text)?))
    }

    pub fn situation(&self, particle: Option<Particle>) -> Situation<'a> {
        let configuration = self.options.configuration();
        let (weights, coefficients) = (self.model.weights_for(configuration.ranker), &self.model.coefficients);
        Situation::new(self.board, self.history, self.now, configuration, weights, coefficients, particle)
    }

    pub fn scenery(&self, words: &LearnedWords) -> &Scenery {
        self.scenery.get_or_init(|| Scenery::new(self.board, &words.model.setup.schema))
    }

    /// Whether a mention is a pronoun, and the name that it gives its referent, if any.
    pub fn read_mention(&self, text: &str) -> (bool, Option<Label>) {
        let Ok(parsed) = self.parse_written(text) else { return (false, None) };
        let has_name = parsed.readings[0].node.has(|concept| matches!(concept, Concept::Name(_)));
        let may_coin = self.vocabulary().finder.uses_coined && (has_name || !parsed.unknown_words.is_empty());
        (parsed.is_pronoun, may_coin.then(|| self.coined_name(text)).flatten())
    }

    /// The open words that are about the target, and not about a landmark.
    fn coined_name(&self, text: &str) -> Option<Label> {
        let tokens = Vocabulary { unmatched: Unmatched::Named, ..self.vocabulary() }.tokens(text);
        let readings = grammar::readings(text, &tokens, &self.model.coefficients.reading).ok()?;
        let names_in = |reading: &Reading| -> Vec<Arc<str>> {
            let names = reading.node.words.iter().filter(|word| word.name().is_some());
            names.map(|word| word.text.clone()).collect()
        };
        let names = readings.iter().map(names_in).max_by_key(Vec::len).filter(|names| !names.is_empty())?;
        Some(Label::new(&names.join(" "), Role::Coined))
    }

    pub fn resolve(&self, text: &str) -> Result<Resolution> {
        Ok(self.solve(self.parse(text)?))
    }

    fn solve(&self, parsed: Parsed) -> Resolution {
        let situation = self.situation(parsed.particle);
        let network = parsed.network(&situation, self.options.number);
        let learned = parsed.learned.as_ref().map(|words| words.fit(&situation, &network.space, self.scenery(words)));
        let mut inference = network.solve(learned.as_ref().map_or(&[], |fit| &fit.scores.by_cell));
        if let Some(words) = &parsed.learned
            && situation.configuration.learned_context
        {
            inference.calibrate(words.model.sharpness);
        } else if situation.record.has_labels && situation.configuration.concepts == Concepts::Extended {
            inference.calibrate(calibration::sharpness(
                &inference,
                parsed.is_pronoun,
                !parsed.unknown_words.is_empty(),
            ));
        }
        let mut resolution = explain::resolution(&inference, parsed.unknown_words);
        if self.options.explain == Some(true) {
            resolution.explanation = Some(explain::explanation(&inference, learned.as_ref()));
        }
        resolution
    }

    pub fn find_expressions(&self, text: &str) -> Result<Vec<Expression>> {
        Error::check_limit("characters in an utterance", utf16_length(text), MAX_UTTERANCE_CHARS)?;
        let mut history = self.history.clone();
        // A caller may or may not have pushed the utterance already.
        if history.utterances.front().is_none_or(|latest| latest.text != text) {
            history.say(Utterance { text: text.into(), speaker: self.options.speaker.clone() });
        }
        let tokens = self.vocabulary().tokens(text);
        let (mut found, mut start_byte, mut start) = (Vec::new(), 0, 0);
        for phrase in spans::noun_phrases(&tokens) {
            // A sentence is full of nouns that are about something else.
            if tokens[phrase.clone()].iter().filter(|token| token.concept().is_some()).all(Token::is_unknown) {
                continue;
            }
            let bytes = tokens[phrase.start].bytes.start..tokens[phrase.end - 1].bytes.end;
            (start_byte, start) = (bytes.start, start + utf16_length(&text[start_byte..bytes.start]));
            let (text, options) = (&text[bytes], Options { number: None, ..self.options.clone() });
            // A scored word belongs to the expression that has it.
            let scored = self.scored.iter().filter(|(word, _)| fold(text).contains(word)).cloned().collect();
            let (start_byte, scenery) = (Some(start_byte), self.scenery.clone());
            let resolver = Resolver { history: &history, scenery, options, scored, start_byte, ..*self };
            let parsed = resolver.parse(text)?;
            let (tags, by_pronoun) = (spans::tags(&parsed.readings[0].node), parsed.is_pronoun);
            let resolution = resolver.solve(parsed);

            let (members, end) = (self.board.members_of(&resolution.ids)?, start + utf16_length(text));
            history.wordings.record(text, &members, false);
            let utterance = history.utterance_count;
            history.refer(
                Reference { time: self.now, members, either: false, by_pronoun, utterance, end: Some(end) },
                self.board,
            );
            found.push(Expression { text: text.into(), start, end, tags, resolution });
        }
        Ok(found)
    }
}

fn case_particle(token: Option<&Token>) -> Option<Particle> {
    match token? {
        token if token.is(Mark::Accusative) => Some(Particle::Accusative),
        token if token.is(Mark::Dative) => Some(Particle::Dative),
        _ => None,
    }
}

pub fn utf16_length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The byte at which `units` UTF-16 units of `text` end.
pub fn byte_offset(text: &str, units: usize) -> Option<usize> {
    let mut seen = 0;
    let ends_here = |&(_, character): &(usize, char)| {
        seen += character.len_utf16();
        seen > units
    };
    text.char_indices().find(ends_here).map(|(byte, _)| byte).or((seen == units).then_some(text.len()))
}
