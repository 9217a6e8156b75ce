//! Reads a REX-graph as the paper writes it, `(もう1つの 三角)`, with edges as `(三角 (右 (正方形)))`.

use std::iter::Peekable;

use super::grammar::flat_words;
use super::senses::{Mark, Sense};
use super::tokens::{Vocabulary, unknown_words};
use crate::reference::graph::{Concept, Node, Relation, Word};
use crate::reference::limits::MAX_NESTING;
use crate::words::fold::usual_width;
use crate::{Error, ErrorCode, Result};

/// The graph, if the whole of `text` is in one pair of parentheses. Its unknown words are added to `unknown`.
pub fn read(text: &str, vocabulary: Vocabulary, unknown: &mut Vec<String>) -> Result<Option<Node>> {
    if !text.trim_start().starts_with(['(', '（']) {
        return Ok(None);
    }
    let spaced = text.chars().map(usual_width).collect::<String>().replace('(', " ( ").replace(')', " ) ");
    let depths = spaced.split_whitespace().scan(0, |depth, part| {
        *depth += i32::from(part == "(") - i32::from(part == ")");
        Some(*depth)
    });
    // （笑）それ is plain text, and so is a graph that is still being typed.
    if depths.take_while(|&depth| depth > 0).count() + 1 != spaced.split_whitespace().count() {
        return Ok(None);
    }
    Reader { parts: spaced.split_whitespace().skip(1).peekable(), vocabulary, unknown }.node(0).map(Some)
}

struct Reader<'a, Parts: Iterator> {
    parts: Peekable<Parts>,
    vocabulary: Vocabulary<'a>,
    unknown: &'a mut Vec<String>,
}

impl<'t, Parts: Iterator<Item = &'t str>> Reader<'_, Parts> {
    /// Reads up to and past the closing parenthesis.
    fn node(&mut self, depth: usize) -> Result<Node> {
        Error::check_limit("levels of nesting", depth, MAX_NESTING)?;
        let mut words = Vec::new();
        loop {
            let text = self.text();
            let tokens = self.vocabulary.tokens(&text);
            self.unknown.extend(unknown_words(&text, &tokens));
            words.extend(flat_words(&text, &tokens));
            if self.parts.next() != Some("(") {
                return Ok(Node { words });
            }
            words.push(self.edge(depth + 1)?);
        }
    }

    fn edge(&mut self, depth: usize) -> Result<Word> {
        let text = self.text();
        let mut nodes = Vec::new();
        while self.parts.next() == Some("(") {
            nodes.push(self.node(depth)?);
        }
        let invalid = |cause| ErrorCode::InvalidLexicon.because(format!("REX-graph: the edge \"{text}\" {cause}"));
        let union = |nodes| Word::new("&", Concept::Union(nodes));
        let landmark = match nodes.len() {
            0 => return Err(invalid("needs a node in parentheses after it")),
            1 => nodes[0].clone(),
            _ => Node { words: vec![union(nodes.clone())] },
        };
        let concept = self.vocabulary.tokens(&text).into_iter().rev().find_map(|token| match token.sense? {
            Sense::Relation(relation) => Some(Concept::Related(relation, landmark.clone())),
            Sense::Direction(direction) => Some(Concept::Related(Relation::Direction(direction), landmark.clone())),
            Sense::Mark(Mark::Among) => Some(Concept::Related(Relation::Among, landmark.clone())),
            Sense::Mark(Mark::Not) => Some(Concept::Not(landmark.clone())),
            Sense::Mark(Mark::And) => Some(Concept::Union(nodes.clone())),
            _ => None,
        });
        Ok(Word::new(text.as_str(), concept.ok_or_else(|| invalid("is not a relation"))?))
    }

    /// The words up to the next parenthesis.
    fn text(&mut self) -> String {
        let words: Vec<&str> = std::iter::from_fn(|| self.parts.next_if(|part| !matches!(*part, "(" | ")"))).collect();
        words.join(" ")
    }
}
