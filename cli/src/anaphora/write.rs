//! The output for one block: JSON Lines, KNP or filled-in text.

use std::path::Path;

use anyhow::Result;
use kosoado::anaphora::{Analysis, KnpWriter, Link, Predicate, Span};
use kosoado::filled_text::fill_omissions_with;
use kosoado::syntax::{TreeFormat, read, write};
use serde::Serialize;

use super::fill_args::FillArgs;
use super::parsed_block::ParsedBlock;

/// One line of output. Offsets count UTF-16 units from the start of the document.
#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    document: usize,
    sentence: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<&'a str>,
    text: &'a str,
    start: usize,
    end: usize,
    predicates: Vec<Predicate>,
    /// Left out if the model has no coreference.
    #[serde(skip_serializing_if = "Option::is_none")]
    coreference: Option<Vec<Link>>,
}

pub fn json_lines(parsed: &ParsedBlock, analysis: Analysis, has_coreference: bool) -> Result<String> {
    let ParsedBlock { block, tree, preceding, .. } = parsed;
    let mut predicates = by_sentence(parsed, analysis.predicates, predicate_spans);
    let mut links = by_sentence(parsed, analysis.links, link_spans);
    let mut output = String::new();
    for (index, sentence) in parsed.own_sentences() {
        let (first, last) = (&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
        output += &serde_json::to_string(&Record {
            file: &block.file,
            document: block.document,
            sentence: preceding.sentences + index,
            id: sentence.id.as_deref(),
            speaker: sentence.speaker.as_deref(),
            text: &tree.spelling(&sentence.words),
            start: preceding.length + first.start,
            end: preceding.length + last.end,
            predicates: std::mem::take(&mut predicates[index]),
            coreference: has_coreference.then(|| std::mem::take(&mut links[index])),
        })?;
        output.push('\n');
    }
    Ok(output)
}

/// Files each answer under the sentence of its first span, and makes its offsets count from the start of the document.
fn by_sentence<T: Clone>(parsed: &ParsedBlock, answers: Vec<T>, spans: fn(&mut T) -> Vec<&mut Span>) -> Vec<Vec<T>> {
    let places = parsed.tree.places();
    let mut filed = vec![Vec::new(); parsed.tree.sentences.len()];
    for mut answer in answers {
        let spans = spans(&mut answer);
        let Some((sentence, _)) = places.phrase_ending(spans[0].end) else { continue };
        for span in spans {
            (span.start, span.end) = (span.start + parsed.preceding.length, span.end + parsed.preceding.length);
        }
        filed[sentence].push(answer);
    }
    filed
}

fn predicate_spans(predicate: &mut Predicate) -> Vec<&mut Span> {
    let mut spans = vec![&mut predicate.predicate];
    for argument in &mut predicate.arguments {
        spans.extend(argument.antecedent.iter_mut().chain(&mut argument.referent));
        spans.extend(argument.runners_up.iter_mut().flat_map(|runner_up| &mut runner_up.antecedent));
    }
    spans
}

fn link_spans(link: &mut Link) -> Vec<&mut Span> {
    [&mut link.mention].into_iter().chain(&mut link.antecedent).collect()
}

pub fn knp(parsed: &ParsedBlock, analysis: &Analysis, has_coreference: bool) -> Result<String> {
    let ParsedBlock { block, tree, preceding, repeated, .. } = parsed;
    let originals = match block.format {
        Some(TreeFormat::Knp) => read::knp::read(&block.text)?.annotations,
        _ => Vec::new(),
    };
    let stem = Path::new(&block.file).file_stem().unwrap_or_default().to_string_lossy();
    let document = format!("{}_{}", if stem == "-" { "stdin" } else { &stem }, block.document);
    let mut ids = Vec::new();
    for (sentence, number) in tree.sentences.iter().zip(preceding.sentences + 1..) {
        let numbered = || write::knp::sentence_id(&document, number);
        ids.push(sentence.id.as_deref().map_or_else(numbered, write::knp::safe_id));
    }
    let writer = KnpWriter::new(tree, &ids, &analysis.predicates);
    let writer = if has_coreference { writer.with_links(&analysis.links) } else { writer };
    let own =
        parsed.own_sentences().map(|(index, _)| writer.sentence(index, originals.get(index - repeated.sentences)));
    Ok(own.collect())
}

/// Plain text keeps its layout. A file of trees has none, so each sentence gets a line.
pub fn filled_text(parsed: &ParsedBlock, analysis: Analysis, args: &FillArgs) -> Result<String> {
    let ParsedBlock { block, tree, repeated, .. } = parsed;
    let options = args.options(analysis.links);
    let filled = fill_omissions_with(tree, &analysis.predicates, &options)?;
    if block.format.is_none() {
        let text = filled.write(&tree.text[repeated.bytes..], repeated.length, &options);
        return Ok(if text.ends_with(['\n', '\r']) { text } else { format!("{text}\n") });
    }
    let mut output = String::new();
    for (_, sentence) in parsed.own_sentences() {
        let (first, last) = (&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
        output += &filled.write(tree.slice(first, last), first.start, &options);
        output.push('\n');
    }
    Ok(output)
}
