//! Variants of the training documents, for inputs that the corpora lack: named speakers, short turns, long quotations
//! and trees with few tags.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, rngs::StdRng};

use crate::anaphora::Exophor;
use crate::anaphora::annotation::{AnnotatedDocument, Slot};
use crate::anaphora::document::{Document, Filler, Reach};
use crate::anaphora::features::style;
use crate::syntax::Case;
use crate::syntax::{Phrase, Relation, Sentence, Tree, Word};

const WRITER: Filler = Filler::Exophor(Exophor::Writer);

/// Only a text and a part of speech for each word, as in the smallest tree that a user can write.
pub fn without_tags(document: &AnnotatedDocument) -> AnnotatedDocument {
    let mut bare = document.clone();
    for word in bare.tree.sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
        word.lemma = word.text.clone();
        [word.subpos, word.conjugation, word.form] = Default::default();
    }
    bare
}

/// A written text as one speaker's words.
pub fn as_monologue(document: &AnnotatedDocument) -> AnnotatedDocument {
    let mut spoken = document.clone();
    for sentence in spoken.tree.sentences.iter_mut() {
        sentence.speaker = Some("writer".to_owned());
    }
    spoken
}

/// A dialogue with its speakers named and 著者 meaning whoever speaks. `None` if the document is not a dialogue.
///
/// KNP files do not say who speaks, and in J-CRe3 著者 is always the householder and 読者 the helper, who is polite.
pub fn with_speakers(annotated: &AnnotatedDocument) -> Option<AnnotatedDocument> {
    let document = Document::new(&annotated.tree);
    let styles = style::of_sentences(&document);
    if styles.len() < 10 || styles.iter().filter(|style| style.is_chatty).count() * 4 < styles.len() {
        return None;
    }
    let is_helper = |sentence: usize| {
        let (words, main) = (&annotated.tree.sentences[sentence].words, document.sentences[sentence].end - 1);
        let subject = annotated.slots.get(&(main, Case::Ga as usize));
        let asks = words.iter().any(|word| matches!(word.lemma.as_str(), "か" | "？"));
        let tells_own_deed = !asks && subject.is_some_and(|slot| slot.annotated.contains(&WRITER));
        let requests = document.phrases[main].form() == "命令形";
        (styles[sentence].is_polite || words[0].lemma == "はい") && !tells_own_deed && !requests
    };
    let helpers: Vec<bool> = (0..styles.len()).map(is_helper).collect();
    let mut tree = annotated.tree.clone();
    for (sentence, &is_helper) in tree.sentences.iter_mut().zip(&helpers) {
        sentence.speaker = Some(if is_helper { "helper" } else { "householder" }.to_owned());
    }
    let mut slots = annotated.moved_slots(Some, |predicate, filler| {
        Some(if helpers[document.phrases[predicate].sentence] { filler.seen_by_other_party() } else { filler })
    });
    // J-CRe3 makes what was understood the subject of a bare 分かりました. Everyday text is labelled with who understood.
    for predicate in 0..document.phrases.len() {
        let [inner, outer] = [Case::Ga, Case::Ga2].map(|case| (predicate, case as usize));
        let is_omitted = |slot: &Slot| slot.accepted.iter().all(|&one| document.reach(predicate, one) != Reach::Direct);
        let understands = matches!(document.phrases[predicate].stem().lemma.as_str(), "分かる" | "わかる");
        if understands && slots.get(&inner).is_none_or(is_omitted) {
            let experiencer = slots.remove(&outer);
            slots.extend(experiencer.map(|slot| (inner, slot)));
        }
    }
    Some(annotated.with(tree, slots))
}

/// Each turn of a dialogue as a text of its own, whose writer is its speaker.
pub fn turns(dialogue: &AnnotatedDocument) -> Vec<AnnotatedDocument> {
    let mut start = 0;
    let turns = dialogue.tree.sentences.chunk_by(|a, b| a.speaker == b.speaker).filter_map(|turn| {
        let phrases = start..start + turn.iter().map(|sentence| sentence.phrases.len()).sum::<usize>();
        start = phrases.end;
        let moved = |phrase: usize| phrases.contains(&phrase).then(|| phrase - phrases.start);
        let slots = dialogue.moved_slots(moved, |_, filler| match filler {
            Filler::Phrase(phrase) => moved(phrase).map(Filler::Phrase),
            outside => Some(outside),
        });
        let sentences = turn.iter().map(|sentence| Sentence { speaker: None, ..sentence.clone() });
        Some(dialogue.with(Tree::join(sentences.collect()).ok()?, slots))
    });
    turns.collect()
}

/// The opening of a text in which the writer acts, as the words of someone whom a report quotes. What the writer did,
/// that person now does. `None` if the writer does nothing there.
pub fn as_quotation(annotated: &AnnotatedDocument, random: &mut StdRng) -> Option<AnnotatedDocument> {
    let quoted = &annotated.tree.sentences[..random.random_range(1..=2).min(annotated.tree.sentences.len())];
    let length: usize = quoted.iter().map(|sentence| sentence.phrases.len()).sum();
    let writer_acts = annotated.slots.range(..(length, 0)).any(|(_, slot)| slot.annotated.first() == Some(&WRITER));
    if !writer_acts || quoted.iter().flat_map(|sentence| &sentence.words).any(|word| word.subpos.starts_with("括弧"))
    {
        return None;
    }
    let title =
        *["監督", "社長", "店長", "教授", "担当者", "会長", "母", "選手", "首相", "先生", "彼女"].choose(random)?;
    let name = *["田中", "佐藤", "山本", "花子", "太郎"].choose(random)?;
    let mut speaker = vec![vec![word(title, "名詞", "普通名詞")]];
    match random.random_range(0..3) {
        0 => speaker.insert(0, vec![word(name, "名詞", "人名")]),
        1 => speaker = vec![vec![word(name, "名詞", "人名")]],
        _ => {}
    }
    let verbs =
        [("語った", "語る"), ("話した", "話す"), ("言った", "言う"), ("述べた", "述べる"), ("答えた", "答える")];
    let (text, lemma) = *verbs.choose(random)?;
    let verb = Word { lemma: lemma.into(), form: "タ形".into(), ..word(text, "動詞", "") };
    let (has_verb, speaker_opens) = *[(true, true), (true, false), (false, false)].choose(random)?;
    let marker = *[("は", "副助詞"), ("は", "副助詞"), ("が", "格助詞")].choose(random)?;
    speaker.last_mut()?.extend(has_verb.then(|| word(marker.0, "助詞", marker.1)));

    let mut report = Sentence::default();
    let opening_speaker = speaker_opens.then(|| append_bunsetsu(&mut report, &speaker));
    let first = report.phrases.len();
    append_quotation(&mut report, quoted);
    let speaker = opening_speaker.unwrap_or_else(|| append_bunsetsu(&mut report, &speaker));
    let main = if has_verb { append_bunsetsu(&mut report, &[vec![verb]]) } else { speaker };
    append_words(&mut report, [word("。", "特殊", "句点")]);
    attach_roots(&mut report, 0..main, main);

    let moved = |phrase: usize| (phrase < length).then_some(first + phrase);
    let mut slots = annotated.moved_slots(moved, |_, filler| match filler {
        Filler::Phrase(phrase) => moved(phrase).map(Filler::Phrase),
        WRITER => Some(Filler::Phrase(speaker)),
        outside => Some(outside),
    });
    if has_verb {
        slots.insert((main, Case::Ga as usize), Slot::of(vec![Filler::Phrase(speaker)]));
    }
    Some(annotated.with(Tree::join(vec![report]).ok()?, slots))
}

fn word(text: &str, pos: &str, subpos: &str) -> Word {
    Word { text: text.into(), lemma: text.into(), pos: pos.into(), subpos: subpos.into(), ..Word::default() }
}

/// Adds a root bunsetsu made of these phrases, and returns its last phrase.
fn append_bunsetsu(sentence: &mut Sentence, phrases: &[Vec<Word>]) -> usize {
    let (start, last) = (sentence.words.len(), sentence.phrases.len() + phrases.len() - 1);
    for words in phrases {
        let (first, next) = (sentence.words.len(), sentence.phrases.len() + 1);
        sentence.words.extend(words.iter().cloned());
        let head = (next <= last).then_some(next);
        sentence.phrases.push(Phrase { words: first..sentence.words.len(), head, relation: Relation::D });
    }
    sentence.bunsetsu.push(Phrase { words: start..sentence.words.len(), ..Phrase::default() });
    last
}

/// Adds 「…」と. Only the heads of base phrases are kept up, since the models read no others.
fn append_quotation(report: &mut Sentence, quoted: &[Sentence]) {
    let (first_word, first_phrase, first_bunsetsu) = (report.words.len(), report.phrases.len(), report.bunsetsu.len());
    report.words.push(word("「", "特殊", "括弧始"));
    for sentence in quoted {
        let (words, phrases) = (report.words.len(), report.phrases.len());
        let shifted = |phrase: &Phrase| Phrase {
            words: words + phrase.words.start..words + phrase.words.end,
            head: phrase.head.map(|head| phrases + head),
            relation: phrase.relation,
        };
        report.phrases.extend(sentence.phrases.iter().map(shifted));
        report.bunsetsu.extend(sentence.bunsetsu.iter().map(|bunsetsu| Phrase { head: None, ..shifted(bunsetsu) }));
        report.words.extend(sentence.words.iter().cloned());
    }
    report.phrases[first_phrase].words.start = first_word;
    report.bunsetsu[first_bunsetsu].words.start = first_word;
    report.words.pop_if(|word| word.subpos == "句点");
    append_words(report, [word("」", "特殊", "括弧終"), word("と", "助詞", "格助詞")]);
    let last = report.phrases.len() - 1;
    attach_roots(report, first_phrase..last, last);
}

/// Adds words to the last phrase.
fn append_words(sentence: &mut Sentence, words: impl IntoIterator<Item = Word>) {
    sentence.words.extend(words);
    for last in sentence.phrases.last_mut().into_iter().chain(sentence.bunsetsu.last_mut()) {
        last.words.end = sentence.words.len();
    }
}

fn attach_roots(sentence: &mut Sentence, phrases: Range<usize>, head: usize) {
    for phrase in sentence.phrases[phrases].iter_mut() {
        phrase.head = phrase.head.or(Some(head));
    }
}
