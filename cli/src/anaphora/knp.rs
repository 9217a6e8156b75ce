//! KNP with `<rel>` tags. From KNP input, every line and tag is kept but the arguments in the four cases.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use kosoado::anaphora::{Case, Predicate, Span};
use kosoado::syntax::read::knp::{self, Annotations};
use kosoado::syntax::{PARTS_OF_SPEECH, Phrase, TreeFormat, Word};

use super::passage::Passage;

pub fn write(passage: &Passage, predicates: &[Predicate]) -> Result<String> {
    let is_knp = passage.block.format == Some(TreeFormat::Knp);
    let originals = if is_knp { knp::read(&passage.block.text)?.annotations } else { Vec::new() };
    let rels = rel_tags(passage, predicates)?;
    let none = Annotations::default();
    let mut output = String::new();
    for (number, sentence) in passage.own_sentences() {
        let original = originals.get(number - passage.repeated.sentences).unwrap_or(&none);
        match original.id() {
            Some(_) => writeln!(output, "{}", original.comment)?,
            None => writeln!(output, "# S-ID:{} kosoado:{}", sentence_id(passage, number), env!("CARGO_PKG_VERSION"))?,
        }
        for (index, phrase) in sentence.phrases.iter().enumerate() {
            let bunsetsu = sentence.bunsetsu_of(index);
            if sentence.bunsetsu[bunsetsu].words.start == phrase.words.start {
                write_phrase(
                    &mut output,
                    '*',
                    &sentence.bunsetsu[bunsetsu],
                    original.bunsetsu_tags.get(bunsetsu).unwrap_or(&""),
                )?;
            }
            let kept = original
                .phrase_tags
                .get(index)
                .into_iter()
                .flat_map(|tags| tags.split_inclusive('>'))
                .filter(|tag| !is_argument(tag));
            let tags: String = rels.get(&(number, index)).map(String::as_str).into_iter().chain(kept).collect();
            write_phrase(&mut output, '+', phrase, &tags)?;
            for word in phrase.words.clone() {
                match original.word_lines.get(word) {
                    Some(line) => writeln!(output, "{line}")?,
                    None => write_word(&mut output, &sentence.words[word])?,
                }
            }
        }
        output.push_str("EOS\n");
    }
    Ok(output)
}

fn is_argument(tag: &str) -> bool {
    let kind = tag.trim_start().strip_prefix("<rel type=\"").and_then(|rest| rest.split(['"', '≒']).next());
    Case::ALL.iter().any(|case| Some(case.name()) == kind)
}

/// rhoknp takes what precedes the last number for the document's id, and allows only these characters.
fn sentence_id(passage: &Passage, sentence: usize) -> String {
    passage.ids[sentence].clone().unwrap_or_else(|| {
        let stem = Path::new(&passage.block.file).file_stem().unwrap_or_default().to_string_lossy();
        let spell = |c: char| {
            if c.is_ascii_alphanumeric() {
                c.to_string()
            } else if c.is_ascii() {
                "_".into()
            } else {
                format!("u{:x}", u32::from(c))
            }
        };
        let name: String = if stem == "-" { "stdin".into() } else { stem.chars().map(spell).collect() };
        format!("{name}_{}-{}", passage.block.document, passage.preceding.sentences + sentence + 1)
    })
}

/// The tags of each predicate, by its sentence and base phrase.
fn rel_tags(passage: &Passage, predicates: &[Predicate]) -> Result<HashMap<(usize, usize), String>> {
    let places = passage.tree.places();
    let target = |span: &Span| {
        let (number, index) = places.phrase_ending(span.end)?;
        let sentence = &passage.tree.sentences[number];
        let words = sentence
            .words_of(&sentence.phrases[index])
            .iter()
            .filter(|word| word.start >= span.start && word.end <= span.end);
        let text: String = words.flat_map(|word| word.text.chars()).filter(|c| !c.is_control()).collect();
        Some(format!(
            "target=\"{}\" sid=\"{}\" id=\"{index}\"",
            text.replace('"', "”").replace('<', "＜").replace('>', "＞"),
            sentence_id(passage, number)
        ))
    };
    let mut tags: HashMap<_, String> = HashMap::new();
    for predicate in predicates {
        let Some(place) = places.phrase_ending(predicate.predicate.end) else { continue };
        for argument in &predicate.arguments {
            let exophor = || argument.exophor.map(|exophor| format!("target=\"{}\"", exophor.knp_name()));
            if let Some(target) = argument.antecedent.as_ref().and_then(target).or_else(exophor) {
                write!(tags.entry(place).or_default(), "<rel type=\"{}\" {target}/>", argument.case.name())?;
            }
        }
    }
    Ok(tags)
}

fn write_phrase(output: &mut String, mark: char, phrase: &Phrase, tags: &str) -> std::fmt::Result {
    let head = phrase.head.map_or(-1, |head| head as isize);
    writeln!(output, "{mark} {head}{}{}{tags}", phrase.relation.letter(), if tags.is_empty() { "" } else { " " })
}

/// Readings are not known, so the word stands for its own. Only the part of speech has its number.
fn write_word(output: &mut String, word: &Word) -> std::fmt::Result {
    let escape = |field: &str| {
        field.replace(|c: char| c.is_control() || c == '\u{2028}' || c == '\u{2029}', "").replace(' ', "\\␣")
    };
    let [text, lemma] = [&word.text, &word.lemma]
        .map(|field| Some(escape(field)).filter(|field| !field.is_empty()).unwrap_or("\\␣".into()));
    let [subpos, conjugation, form] =
        [&word.subpos, &word.conjugation, &word.form].map(|tag| if tag.is_empty() { "*" } else { tag });
    let number = PARTS_OF_SPEECH.iter().position(|pos| word.pos == *pos).map_or(0, |index| index + 1);
    writeln!(output, "{text} {text} {lemma} {} {number} {subpos} 0 {conjugation} 0 {form} 0 NIL", word.pos)
}
