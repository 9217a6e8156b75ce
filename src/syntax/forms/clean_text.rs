//! The text without its markup, and the way back to the original.

use compact_str::CompactString;

use super::line::{Break, Line, Speaker};
use crate::syntax::{Sentence, Tree};

#[derive(Default)]
pub struct CleanText {
    pub text: String,
    /// For each byte, where it stood in the original. Line breaks belong to no word, so theirs mean nothing.
    origins: Vec<u32>,
    /// Who speaks from each of these bytes on.
    speakers: Vec<(usize, Option<CompactString>)>,
}

impl CleanText {
    /// Adds the lines of a turn. No sentence runs on from the turn before.
    pub(super) fn extend(&mut self, lines: Vec<Line>) {
        let mut begins_anew = true;
        for line in lines {
            let speaker = if let Speaker::Named(name) = &line.speaker { Some(name.clone()) } else { None };
            if self.speakers.last().is_none_or(|(_, last)| *last != speaker) {
                self.speakers.push((self.text.len(), speaker));
                begins_anew = true;
            }
            // A blank line ends any sentence.
            self.text.push_str(match line.break_before {
                _ if begins_anew || line.is_heading => "\n\n",
                Break::EndsSentence => "\n\n",
                Break::Undecided => "\n",
                Break::InsideSentence if self.would_join_latin_words(line.text()) => " ",
                Break::InsideSentence => "",
            });
            self.origins.resize(self.text.len(), 0);
            self.text.push_str(line.text());
            self.origins.extend(line.origins());
            begins_anew = line.is_heading;
        }
    }

    fn would_join_latin_words(&self, next: &str) -> bool {
        self.text.ends_with(|c: char| c.is_ascii_graphic()) && next.starts_with(|c: char| c.is_ascii_alphanumeric())
    }

    /// The tree of the `original`, from the sentences that were found in the clean text.
    pub fn restore(&self, mut sentences: Vec<Sentence>, original: String) -> Tree {
        let units = utf16_offsets(&original);
        for sentence in &mut sentences {
            let changes = self.speakers.partition_point(|(start, _)| *start <= sentence.words[0].start_byte);
            sentence.speaker = self.speakers[changes - 1].1.as_deref().map(str::to_owned);
            for word in &mut sentence.words {
                let start = self.origins[word.start_byte] as usize;
                let end = self.origins[word.end_byte() - 1] as usize + 1;
                if word.text.contains('\n') {
                    word.text = word.text.replace('\n', "").into();
                }
                (word.start_byte, word.markup_bytes) = (start, end - start - word.text.len());
                (word.start, word.end) = (units[start] as usize, units[end] as usize);
            }
        }
        Tree { text: original, sentences }
    }
}

/// The offset in UTF-16 units of each byte's character, and of the end.
fn utf16_offsets(text: &str) -> Vec<u32> {
    let mut offsets = Vec::with_capacity(text.len() + 1);
    let mut offset = 0;
    for character in text.chars() {
        offsets.extend(std::iter::repeat_n(offset, character.len_utf8()));
        offset += character.len_utf16() as u32;
    }
    offsets.push(offset);
    offsets
}
