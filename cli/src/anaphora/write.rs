//! The output for one block: JSON Lines, KNP or filled-in text.

use std::path::Path;

use anyhow::Result;
use kosoado::anaphora::{KnpWriter, Predicate, Span};
use kosoado::filled_text::fill_omissions;
use kosoado::syntax::{TreeFormat, read, write};
use serde::Serialize;

use super::parsed_block::ParsedBlock;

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

pub fn json_lines(parsed: &ParsedBlock, predicates: Vec<Predicate>) -> Result<String> {
    let ParsedBlock { block, tree, preceding, .. } = parsed;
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
    for (index, sentence) in parsed.own_sentences() {
        let (first, last) = (&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
        output += &serde_json::to_string(&Record {
            file: &block.file,
            document: block.document,
            sentence: preceding.sentences + index,
            id: parsed.ids[index].as_deref(),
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

pub fn knp(parsed: &ParsedBlock, predicates: &[Predicate]) -> Result<String> {
    let ParsedBlock { block, tree, preceding, repeated, .. } = parsed;
    let originals = match block.format {
        Some(TreeFormat::Knp) => read::knp::read(&block.text)?.annotations,
        _ => Vec::new(),
    };
    let stem = Path::new(&block.file).file_stem().unwrap_or_default().to_string_lossy();
    let document = format!("{}_{}", if stem == "-" { "stdin" } else { &stem }, block.document);
    let mut ids = Vec::new();
    for (id, number) in parsed.ids.iter().zip(preceding.sentences + 1..) {
        ids.push(id.clone().unwrap_or_else(|| write::knp::sentence_id(&document, number)));
    }
    let writer = KnpWriter::new(tree, &ids, predicates);
    let own =
        parsed.own_sentences().map(|(index, _)| writer.sentence(index, originals.get(index - repeated.sentences)));
    Ok(own.collect())
}

/// Plain text keeps its layout. A file of trees has none, so each sentence gets a line.
pub fn filled_text(parsed: &ParsedBlock, mut predicates: Vec<Predicate>) -> Result<String> {
    predicates.retain(|predicate| predicate.predicate.start >= parsed.repeated.length);
    let filled = fill_omissions(&parsed.tree, &predicates)?;
    if parsed.block.format.is_none() {
        let text = &filled.text[parsed.repeated.bytes..];
        return Ok(if text.ends_with(['\n', '\r']) { text.to_owned() } else { format!("{text}\n") });
    }
    let mut insertions = filled.insertions.iter().peekable();
    let mut output = String::new();
    for (_, sentence) in parsed.own_sentences() {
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
