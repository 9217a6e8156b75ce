//! The forms in which people have text: transcripts, Markdown, subtitles, text with ruby or footnotes.
//!
//! Each module takes the markup of one form out of the text's `line`s, and notes what it says about speakers and about
//! where sentences end. The parser then reads the `clean_text`, so its answers are those of a text that never had any.

mod blocks;
mod brackets;
mod characters;
mod clean_text;
mod cue_breaks;
mod footnotes;
mod grammar;
mod html;
mod inline;
mod labels;
mod line;
mod ruby;
mod speakers;
mod subtitles;
mod turn;

pub(super) use self::characters::is_hiragana;
pub(super) use self::clean_text::CleanText;
pub(super) use self::grammar::{Grammar, NounKind};
use self::line::Line;
pub use self::turn::{MAX_SPEAKER_LENGTH, Turn};

/// Adds one turn to `clean`. Its text begins at the byte `start` of the original.
pub(super) fn read(text: &str, start: usize, speaker: Option<&str>, grammar: &impl Grammar, clean: &mut CleanText) {
    let mut lines = Line::split(text, start);
    let has_cues = subtitles::keep_cue_text(&mut lines);
    blocks::remove_code(&mut lines);
    ruby::remove_legend_and_colophon(&mut lines);
    for line in &mut lines {
        inline::remove_markup(line);
        footnotes::remove_tagged(line);
        html::remove_tags(line);
        blocks::remove_markers(line);
        footnotes::remove(line);
    }
    ruby::remove(&mut lines);
    match speaker {
        Some(speaker) => speakers::give_all(&mut lines, speaker),
        None => speakers::read(&mut lines, has_cues, grammar),
    }
    brackets::remove_stray(&mut lines);
    if has_cues {
        cue_breaks::decide(&mut lines, grammar);
    }
    clean.extend(lines);
}
