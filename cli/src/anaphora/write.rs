//! JSON Lines and filled-in text.

use anyhow::Result;
use kosoado::anaphora::{Predicate, Span};
use kosoado::filled_text::fill_omissions;
use serde::Serialize;

use super::passage::Passage;

/// One line of output. Offsets count UTF-16 units from the start of the document.
#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    document: usize,
    sentence: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    text: &'a str,
    start: usize,
    end: usize,
    predicates: Vec<Predicate>,
}

pub fn json_lines(passage: &Passage, predicates: Vec<Predicate>) -> Result<String> {
    let Passage { block, tree, preceding, .. } = passage;
    let places = tree.places();
    let mut by_sentence = vec![Vec::new(); tree.sentences.len()];
    for mut predicate in predicates {
        let Some((sentence, _)) = places.phrase_ending(predicate.predicate.end) else { continue };
        for span in spans(&mut predicate) {
            (span.start, span.end) = (span.start + preceding.length, span.end + preceding.length);
        }
        by_sentence[sentence].push(predicate);
    }
    let mut output = String::new();
    for (index, sentence) in passage.own_sentences() {
        let (first, last) = (&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
        output += &serde_json::to_string(&Record {
            file: &block.file,
            document: block.document,
            sentence: preceding.sentences + index,
            id: passage.ids[index].as_deref(),
            text: tree.slice(first, last),
            start: preceding.length + first.start,
            end: preceding.length + last.end,
            predicates: std::mem::take(&mut by_sentence[index]),
        })?;
        output.push('\n');
    }
    Ok(output)
}

fn spans(predicate: &mut Predicate) -> impl Iterator<Item = &mut Span> {
    let antecedents = predicate.arguments.iter_mut().flat_map(|argument| {
        argument.runners_up.iter_mut().map(|runner_up| &mut runner_up.antecedent).chain([&mut argument.antecedent])
    });
    antecedents.flatten().chain([&mut predicate.predicate])
}

/// Plain text keeps its layout. A file of trees has none, so each sentence gets a line.
pub fn filled_text(passage: &Passage, mut predicates: Vec<Predicate>) -> Result<String> {
    predicates.retain(|predicate| predicate.predicate.start >= passage.repeated.length);
    let filled = fill_omissions(&passage.tree, &predicates)?;
    if passage.block.format.is_none() {
        let text = &filled.text[passage.repeated.bytes..];
        return Ok(if text.ends_with(['\n', '\r']) { text.to_owned() } else { format!("{text}\n") });
    }
    let mut insertions = filled.insertions.iter().peekable();
    let mut output = String::new();
    for (_, sentence) in passage.own_sentences() {
        for word in &sentence.words {
            while let Some(insertion) = insertions.next_if(|insertion| insertion.at <= word.start) {
                output += &insertion.bracketed();
            }
            output += &word.text;
        }
        output.push('\n');
    }
    Ok(output)
}
