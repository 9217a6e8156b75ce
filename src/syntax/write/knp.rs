//! KNP's format, as [`read::knp`](crate::syntax::read::knp) and rhoknp read it.

use std::fmt;

use crate::syntax::read::knp::{Annotations, Rel};
use crate::syntax::{PARTS_OF_SPEECH, Phrase, Sentence, Word};

/// How Juman writes a space inside a field.
const SPACE: &str = "\\␣";

/// The lines of a sentence, up to its `EOS`. `annotations` may lack anything: a word without a line gets one from its
/// own tags.
pub fn sentence(sentence: &Sentence, annotations: &Annotations) -> String {
    let mut lines = Vec::new();
    if !annotations.comment.is_empty() {
        lines.push(annotations.comment.to_owned());
    } else if let Some(id) = &sentence.id {
        lines.push(comment(&safe_id(id)));
    }
    for (index, phrase) in sentence.phrases.iter().enumerate() {
        let number = sentence.bunsetsu_of(index);
        let bunsetsu = &sentence.bunsetsu[number];
        if bunsetsu.words.start == phrase.words.start {
            lines.push(phrase_line('*', bunsetsu, annotations.bunsetsu_tags.get(number).unwrap_or(&"")));
        }
        lines.push(phrase_line('+', phrase, annotations.phrase_tags.get(index).unwrap_or(&"")));
        for word in phrase.words.clone() {
            lines.push(match annotations.word_lines.get(word) {
                Some(&line) => line.to_owned(),
                None => word_line(&sentence.words[word]),
            });
        }
    }
    lines.join("\n") + "\nEOS\n"
}

/// The comment line that gives a sentence its `S-ID`.
pub fn comment(id: &str) -> String {
    format!("# S-ID:{id} kosoado:{}", env!("CARGO_PKG_VERSION"))
}

/// The id that another format gave a sentence, with nothing that would end an `S-ID` or break a `<rel>` tag.
pub fn safe_id(id: &str) -> String {
    id.replace(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '"' | '<' | '>'), "_")
}

/// An `S-ID` for a sentence that has none. rhoknp takes what precedes the last number for the document's id, and allows
/// few characters in it, so the others are spelled out.
pub fn sentence_id(document: &str, sentence: usize) -> String {
    let mut id = String::new();
    for character in document.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => id.push(character),
            _ if character.is_ascii() => id.push('_'),
            _ => id += &format!("u{:x}", u32::from(character)),
        }
    }
    format!("{id}-{sentence}")
}

/// The tag. The format has no escapes, so quotation marks and angle brackets in the target become full-width.
impl fmt::Display for Rel<'_> {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        write!(output, "<rel type=\"{}\"", self.kind)?;
        if !self.mode.is_empty() {
            write!(output, " mode=\"{}\"", self.mode)?;
        }
        let target = self.target.replace(char::is_control, "").replace('"', "”").replace('<', "＜").replace('>', "＞");
        write!(output, " target=\"{target}\"")?;
        if let Some((sentence_id, phrase)) = self.place {
            write!(output, " sid=\"{sentence_id}\" id=\"{phrase}\"")?;
        }
        output.write_str("/>")
    }
}

fn phrase_line(mark: char, phrase: &Phrase, tags: &str) -> String {
    let head = phrase.head.map_or(-1, |head| head as isize);
    let space = if tags.is_empty() { "" } else { " " };
    format!("{mark} {head}{}{space}{tags}", phrase.relation.letter())
}

/// Readings are not known, so the word stands for its own. Only the part of speech has its number.
fn word_line(word: &Word) -> String {
    let (text, lemma) = (field(&word.text), field(&word.lemma));
    let [subpos, conjugation, form] =
        [&word.subpos, &word.conjugation, &word.form].map(|tag| if tag.is_empty() { "*" } else { tag });
    let number = PARTS_OF_SPEECH.iter().position(|pos| word.pos == *pos).map_or(0, |index| index + 1);
    format!("{text} {text} {lemma} {} {number} {subpos} 0 {conjugation} 0 {form} 0 NIL", word.pos)
}

/// Never empty, and with nothing that would end the field or the line.
fn field(text: &str) -> String {
    let breaks_line = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    let field = text.replace(breaks_line, "").replace(' ', SPACE);
    if field.is_empty() { SPACE.to_owned() } else { field }
}
