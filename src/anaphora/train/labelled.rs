//! Plain text in which only some answers are marked. Everyday Japanese has no corpus with trees and every argument.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::anaphora::Exophor;
use crate::anaphora::annotation::{ANTECEDENTS, AnnotatedDocument, Slot};
use crate::anaphora::document::{Document, Filler, Reach};
use crate::anaphora::features::mentions::is_anaphor;
use crate::anaphora::person::Person;
use crate::anaphora::phrase::BasePhrase;
use crate::syntax::{Case, Parser, Places, Tree};
use crate::{ErrorCode, Result, parallel};

/// No filler is a candidate further back than this, apart from a few topics.
const REACH: usize = 250;
/// Plain nouns are many, so only one phrase in this many is presumed to be new.
const PRESUMED_EVERY: usize = 3;
/// Verbs whose は or も marks what one has, needs or can do, and not oneself.
const STATES: &[&str] =
    &["ある", "いる", "できる", "出来る", "分かる", "わかる", "解る", "判る", "要る", "見える", "聞こえる"];

/// One line of a file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LabelledText {
    id: String,
    text: String,
    /// One for each line of the text, or none.
    #[serde(default)]
    speakers: Vec<String>,
    #[serde(default)]
    labels: Vec<Label>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    /// A character of the predicate or the mention, in UTF-16 units.
    at: usize,
    /// `None` for coreference.
    case: Option<Case>,
    /// Every right answer, the most natural first.
    answers: Vec<Answer>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Answer {
    Speaker,
    Hearer,
    /// Someone or something that is neither.
    Other,
    Person,
    Thing,
    Nothing,
    /// Whatever depends on the predicate or is modified by it.
    Overt,
    /// The phrase with the character at this offset.
    #[serde(untagged)]
    At(usize),
}

/// Parses the texts of a file of JSON Lines, and puts their labels on the phrases.
///
/// # Errors
///
/// `InvalidCorpus`, with the line, if a line is no labelled text, and the errors of [`Parser::parse`].
pub fn read_labelled(file: &str, parser: &Parser) -> Result<Vec<AnnotatedDocument>> {
    let lines = file.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let documents = parallel::map(lines.collect(), |(line, number): (&str, usize)| {
        let labelled = serde_json::from_str(line).map_err(|cause| ErrorCode::InvalidCorpus.because(cause.to_string()));
        labelled.and_then(|labelled| annotate(labelled, parser)).map_err(|error| error.at(format!("line {number}")))
    });
    documents.into_iter().collect()
}

fn annotate(labelled: LabelledText, parser: &Parser) -> Result<AnnotatedDocument> {
    let mut tree = parser.parse(&labelled.text)?;
    set_speakers(&mut tree, &labelled.speakers);
    let document = Document::new(&tree);
    let places = tree.places();
    let mut slots = BTreeMap::new();
    for label in &labelled.labels {
        let Some(phrase) = phrase_at(&document, &places, label.at) else { continue };
        let role = label.case.map_or(ANTECEDENTS, |case| case as usize);
        slots.insert((phrase, role), slot(&document, &places, phrase, &label.answers));
    }
    for predicate in (0..document.phrases.len()).filter(|&phrase| document.is_verbal(phrase)) {
        follow_the_corpora(&document, predicate, &mut slots);
    }
    for mention in 0..document.phrases.len() {
        if let Some(answers) = presumed_antecedents(&document, mention) {
            slots.entry((mention, ANTECEDENTS)).or_insert_with(|| Slot::of(answers));
        }
    }
    Ok(AnnotatedDocument { name: labelled.id, tree, slots, is_partial: true, taught: BTreeMap::new() })
}

fn set_speakers(tree: &mut Tree, speakers: &[String]) {
    let line_ends: Vec<_> = tree.text.match_indices('\n').map(|(at, _)| at).collect();
    for sentence in &mut tree.sentences {
        let line = line_ends.partition_point(|&end| end < sentence.words[0].start_byte);
        sentence.speaker = speakers.get(line).cloned().or(sentence.speaker.take());
    }
}

fn phrase_at(document: &Document, places: &Places, offset: usize) -> Option<usize> {
    let (sentence, phrase) = places.phrase_ending(offset.checked_add(1)?)?;
    Some(document.sentences[sentence].start + phrase)
}

fn slot(document: &Document, places: &Places, phrase: usize, answers: &[Answer]) -> Slot {
    let fillers = |&answer: &Answer| -> Vec<Filler> {
        match answer {
            Answer::Speaker => fillers_of(document, phrase, Person::Speaker),
            Answer::Hearer => fillers_of(document, phrase, Person::Hearer),
            Answer::Other => fillers_of(document, phrase, Person::Other),
            Answer::Person => vec![Filler::Exophor(Exophor::Person)],
            Answer::Thing => vec![Filler::Exophor(Exophor::Thing)],
            Answer::Nothing => vec![Filler::Nothing],
            Answer::Overt => document
                .children(phrase)
                .iter()
                .copied()
                .chain(document.phrases[phrase].head)
                .map(Filler::Phrase)
                .collect(),
            Answer::At(offset) => {
                Vec::from_iter(phrase_at(document, places, offset).filter(|&at| at != phrase).map(Filler::Phrase))
            }
        }
    };
    let accepted: Vec<_> = answers.iter().flat_map(fillers).collect();
    let is_vague = answers.iter().any(|answer| matches!(answer, Answer::Other | Answer::Overt));
    let annotated = match answers.first() {
        // Left to itself, the model would call every third person unspecified.
        Some(Answer::Other) => accepted.iter().copied().filter(|filler| filler.phrase().is_some()).collect(),
        Some(first) if !is_vague => fillers(first),
        _ => Vec::new(),
    };
    Slot { annotated: if annotated.is_empty() { accepted.clone() } else { annotated }, accepted, is_vague }
}

/// The exophors and the nouns that have this person for a predicate. A pronoun that is its own subject is the only one.
fn fillers_of(document: &Document, predicate: usize, person: Person) -> Vec<Filler> {
    let phrases = predicate.saturating_sub(REACH)..document.sentences[document.phrases[predicate].sentence].end;
    let nouns = phrases.filter(|&phrase| phrase != predicate && document.phrases[phrase].is_noun()).map(Filler::Phrase);
    let fillers = Exophor::ALL.into_iter().map(Filler::Exophor).chain(nouns);
    let fillers: Vec<_> =
        fillers.filter(|&filler| document.certain_person(predicate, filler) == Some(person)).collect();
    let is_overt = |&filler: &Filler| {
        let is_marked = filler.phrase().is_some_and(|at| matches!(document.phrases[at].particle, "は" | "が" | "も"));
        person != Person::Other && is_marked && document.reach(predicate, filler) == Reach::Direct
    };
    fillers.iter().copied().find(is_overt).map_or(fillers, |overt| vec![overt])
}

/// What a mention without a label may refer to. 私 is the speaker, and a plain noun is new or repeats its words. That
/// is not always so, but without it the model links unrelated nouns as freely as in an encyclopedia's definitions.
fn presumed_antecedents(document: &Document, mention: usize) -> Option<Vec<Filler>> {
    let phrase = &document.phrases[mention];
    if let Some(person) = document.pronouns[mention] {
        return Some(fillers_of(document, mention, person));
    }
    let is_plain = phrase.is_noun() && !is_anaphor(document, mention) && !document.is_pointed_out(mention);
    (is_plain && mention.is_multiple_of(PRESUMED_EVERY)).then(|| {
        let (name, word) = (document.name(mention), phrase.head_word().text.as_str());
        let repeats = |&earlier: &usize| {
            let other = &document.phrases[earlier];
            other.is_noun() && (name.contains(other.stem().text.as_str()) || other.head_word().text.contains(word))
        };
        (mention.saturating_sub(REACH)..mention).filter(repeats).map(Filler::Phrase).chain([Filler::Nothing]).collect()
    })
}

/// Labels name the subject as a grammar book would. This gives it the case that it has in the annotated corpora, and
/// adds what particles make plain.
fn follow_the_corpora(document: &Document, predicate: usize, slots: &mut BTreeMap<(usize, usize), Slot>) {
    let phrase = &document.phrases[predicate];
    let [ga, wo, ni, ga2] = Case::ALL.map(|case| (predicate, case as usize));
    let marked = |is_wanted: &dyn Fn(&BasePhrase) -> bool| {
        let is_argument = |child: &BasePhrase| child.is_noun() && !child.inflects && is_wanted(child);
        document
            .children(predicate)
            .iter()
            .rev()
            .find(|&&child| is_argument(&document.phrases[child]))
            .map(|&child| Filler::Phrase(child))
    };
    let only = |filler: Filler| Slot::of(vec![filler]);
    let has = |slot: &Slot, exophor: Exophor| slot.accepted.contains(&Filler::Exophor(exophor));

    // In 教えてもらう the corpora's subject is who gets the favour, and who does it is ニ.
    let is_favour = phrase.head_word().pos == "動詞" || phrase.stem().subpos == "サ変名詞";
    if is_favour && phrase.is_receiving() && !phrase.has_function_word(&["せる", "させる"]) {
        if let Some(doer) = slots.remove(&ga).filter(|doer| !has(doer, Exophor::Writer)) {
            slots.extend(has(&doer, Exophor::Reader).then(|| (ga, only(Filler::Exophor(Exophor::Writer)))));
            slots.insert(ni, doer);
        }
        return;
    }
    // In 頭が痛い the corpora's subject is the head, and whoever has it is the outer subject.
    let is_state = phrase.stem().pos == "形容詞" || STATES.contains(&phrase.stem().lemma.as_str());
    let is_theme = |child: &BasePhrase| {
        is_state
            && matches!(child.particle, "は" | "も")
            && !child.has_case_particle()
            && child.stem().subpos != "時相名詞"
    };
    let inner = marked(&|child| child.particle == "が");
    if let Some(subject) = slots.get(&ga).filter(|_| !slots.contains_key(&ga2)).cloned() {
        let is_party = has(&subject, Exophor::Writer) || has(&subject, Exophor::Reader);
        match inner.or_else(|| marked(&is_theme)).filter(|inner| is_party && !subject.accepted.contains(inner)) {
            Some(inner) => slots.extend([(ga, only(inner)), (ga2, subject)]),
            None if !subject.is_vague => slots.extend([(ga2, only(Filler::Nothing))]),
            None => {}
        }
    }
    for (role, filler) in [(ga, inner), (wo, marked(&|child| child.particle == "を"))] {
        if let Some(filler) = filler.filter(|_| slots.get(&role).is_none_or(|slot| slot.is_vague)) {
            slots.insert(role, only(filler));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const WRITER: Filler = Filler::Exophor(Exophor::Writer);
    const READER: Filler = Filler::Exophor(Exophor::Reader);

    /// The accepted fillers of each case of the last phrase, whose subject has this label.
    fn cases(parser: &Parser, text: &str, at: usize, answer: &str) -> [Option<Vec<Filler>>; 4] {
        let line = json!({ "id": "a", "text": text, "labels": [{ "at": at, "case": "ガ", "answers": [answer] }] });
        let document = read_labelled(&line.to_string(), parser).unwrap().remove(0);
        let last = document.tree.sentences[0].phrases.len() - 1;
        Case::ALL.map(|case| document.slots.get(&(last, case as usize)).map(|slot| slot.accepted.clone()))
    }

    #[test]
    fn a_subject_gets_the_case_that_it_has_in_the_corpora() {
        let parser = Parser::from_bytes(include_bytes!("../../../models/parser.bin")).unwrap();
        let [first, nothing] = [Filler::Phrase(0), Filler::Nothing].map(|filler| Some(vec![filler]));
        assert_eq!(
            cases(&parser, "本を読む。", 2, "speaker"),
            [Some(vec![WRITER]), first.clone(), None, nothing.clone()]
        );
        assert_eq!(cases(&parser, "私は読む。", 2, "speaker"), [first.clone(), None, None, nothing]);
        assert_eq!(cases(&parser, "頭が痛い。", 2, "speaker"), [first, None, None, Some(vec![WRITER])]);
        assert_eq!(
            cases(&parser, "教えてもらいたい。", 0, "hearer"),
            [Some(vec![WRITER]), None, Some(vec![READER]), None]
        );

        let error = read_labelled("\u{feff}\r\n{\"id\": \"a\", \"txt\": \"\"}", &parser).unwrap_err();
        assert!(error.to_string().contains("line 2") && error.to_string().contains("txt"), "{error}");
    }
}
