//! Direct quotations and who speaks them.

use super::document::Document;

/// Words between 「 and 」 that say something, unlike a title or a term.
pub struct Quotation {
    /// The phrase that names the speaker, if the sentence does.
    pub speaker: Option<usize>,
}

/// Lists the document's quotations and tells each phrase which one holds it.
pub fn mark(document: &mut Document) {
    for sentence in document.sentences.clone() {
        let mut openings = Vec::new();
        for last in sentence {
            for word in document.phrases[last].words {
                match word.lemma.as_str() {
                    "「" | "『" | "“" => openings.push(last),
                    "」" | "』" | "”" => {
                        if let Some(first) = openings.pop() {
                            add(document, first, last);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

fn add(document: &mut Document, first: usize, last: usize) {
    let closing = &document.phrases[last];
    if !closing.inflects && !closing.ends_utterance() {
        return;
    }
    let number = document.quotations.len();
    document.quotations.push(Quotation { speaker: find_speaker(document, first, last) });
    for phrase in &mut document.phrases[first..=last] {
        phrase.quotation.get_or_insert(number);
    }
}

/// The subject of the verb of saying or, where newspapers drop that verb, the noun that ends the sentence: 「…」と監督。
fn find_speaker(document: &Document, first: usize, last: usize) -> Option<usize> {
    if !document.phrases[last].has_function_word(&["と", "って"]) {
        return None;
    }
    let governor = document.ancestors(last).find(|&index| document.phrases[index].ends_bunsetsu)?;
    let phrase = &document.phrases[governor];
    if !phrase.inflects && phrase.head.is_none() && phrase.stem().subpos != "サ変名詞" {
        return Some(governor);
    }
    let is_subject = |&index: &usize| {
        let phrase = &document.phrases[index];
        !(first..=last).contains(&index) && phrase.is_noun() && matches!(phrase.particle, "は" | "が" | "も")
    };
    let mut clauses = std::iter::once(governor).chain(document.ancestors(governor));
    clauses.find_map(|clause| document.children(clause).iter().rev().copied().find(is_subject))
}
