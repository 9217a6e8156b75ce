//! Who speaks each line: which labels are speakers', judged over the whole text, and how far each holds.

use std::collections::BTreeMap;

use compact_str::CompactString;

use super::characters::{is_hiragana, is_japanese};
use super::grammar::Grammar;
use super::labels::{self, Label, Naming, Style};
use super::line::{Break, Line, Speaker};
use crate::syntax::word_list::ends_with_any;

/// The names in a text's labels of one style.
#[derive(Default)]
struct Cast<'a> {
    names: BTreeMap<&'a str, Evidence>,
    /// The last that said something.
    last: &'a str,
}

/// What the text shows about the labels that have one name.
struct Evidence {
    naming: Naming,
    /// How many are followed by something that a person could say.
    speeches: usize,
    /// Whether one is followed by a question or the like, which a glossary would not have.
    addresses_someone: bool,
    /// Whether the name comes back after another.
    takes_turns: bool,
}

/// A speaker's label on a line.
struct Found {
    name: CompactString,
    style: Style,
    speech_bytes: usize,
}

pub fn give_all(lines: &mut [Line], name: &str) {
    let speaker = Speaker::Named(name.into());
    for line in lines {
        line.speaker = speaker.clone();
    }
}

/// Removes the speakers' labels, and gives each line its speaker. A label holds up to the next one, a heading or a blank
/// line. Where blank lines set all turns apart, they also part the paragraphs of one turn, and it holds over them.
pub fn read(lines: &mut [Line], has_cues: bool, grammar: &impl Grammar) {
    let found = find_speakers(lines, has_cues, grammar);
    let labelled: Vec<usize> = (0..lines.len()).filter(|&index| found[index].is_some()).collect();
    let is_spaced = labelled.len() > 1 && labelled[1..].iter().all(|&index| lines[index - 1].is_blank());
    let mut current = Speaker::Unmarked;
    for (line, found) in lines.iter_mut().zip(found) {
        if line.is_heading || line.is_blank() && !is_spaced && !has_cues {
            current = Speaker::Unmarked;
        }
        let is_script = found.as_ref().is_some_and(|found| found.style == Style::Script);
        if let Some(Found { name, speech_bytes, .. }) = found {
            line.keep_last(speech_bytes);
            line.speaker = Speaker::Named(name);
            // The speaker says these words, and quotes nobody.
            if labels::is_quotation(line.text()) {
                line.remove_each(&['「', '」'], |_, rest| rest.strip_prefix(['「', '」']));
                line.break_before = Break::EndsSentence;
            }
        }
        if line.speaker == Speaker::Unmarked {
            line.speaker = current.clone();
        }
        current = line.speaker.clone();
        if is_script {
            current = Speaker::Unmarked;
        }
    }
}

fn find_speakers(lines: &[Line], has_cues: bool, grammar: &impl Grammar) -> Vec<Option<Found>> {
    // In subtitles a space is a comma, so 健　待って calls 健.
    let label_of = |line| Label::find(Line::text(line)).filter(|label| !(has_cues && label.style == Style::Space));
    let labels: Vec<Option<Label>> = lines.iter().map(label_of).collect();
    let mut by_style: BTreeMap<Style, Cast> = BTreeMap::new();
    for (index, label) in labels.iter().enumerate() {
        let Some(label) = label else { continue };
        let next_line = lines.get(index + 1).filter(|_| labels[index + 1].is_none()).map_or("", Line::text);
        by_style.entry(label.style).or_default().add(label, next_line, has_cues, grammar);
    }
    for (&style, cast) in &mut by_style {
        cast.keep_speakers(style);
    }
    let found = |Label { name, style, speech }| {
        by_style[&style].names.contains_key(name).then(|| Found {
            name: name.into(),
            style,
            speech_bytes: speech.len(),
        })
    };
    labels.into_iter().map(|label| label.and_then(found)).collect()
}

impl<'a> Cast<'a> {
    fn add(&mut self, label: &Label<'a>, next_line: &str, has_cues: bool, grammar: &impl Grammar) {
        let one = self.names.entry(label.name).or_insert_with(|| Evidence {
            naming: labels::naming(label.name, grammar),
            speeches: 0,
            addresses_someone: false,
            takes_turns: false,
        });
        // A person's name may have a line to itself, but so may a sound: （チャイム）.
        let speech = if label.speech.is_empty() && one.naming == Naming::Person { next_line } else { label.speech };
        let is_caption = has_cues && speech.contains(is_japanese);
        if one.naming != Naming::Heading && (is_speech(speech) || is_caption) {
            one.takes_turns |= one.speeches > 0 && self.last != label.name;
            one.addresses_someone |= addresses_someone(speech);
            one.speeches += 1;
            self.last = label.name;
        }
    }

    /// A person who says something is a speaker. In a dialogue, so is any other person, and anything else that speaks.
    fn keep_speakers(&mut self, style: Style) {
        let has_person = self.names.values().any(|one| one.naming == Naming::Person && one.speeches > 0);
        self.names
            .retain(|_, one| one.naming != Naming::Unlikely || style == Style::Colon && has_person && one.takes_turns);
        let speaking = || self.names.values().filter(|one| one.speeches > 0);
        let is_speaker = |one: &Evidence| one.naming == Naming::Person || one.takes_turns || one.addresses_someone;
        let is_dialogue = match style {
            Style::Colon | Style::Brackets => speaking().any(is_speaker),
            // One line such as 夏目漱石「こころ」 makes no script.
            Style::Script => speaking().any(is_speaker) && speaking().map(|one| one.speeches).sum::<usize>() > 1,
            Style::Space => speaking().any(|one| one.naming == Naming::Person && one.takes_turns),
        };
        self.names.retain(|_, one| is_dialogue && (one.naming == Naming::Person || one.speeches > 0));
    }
}

/// Whether it ends as an utterance does, unlike the value of a field: 講師：山田さん, 夏目漱石：明治の小説家。
fn is_speech(text: &str) -> bool {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || "」。．.".contains(c));
    let words = text.trim_end_matches(|c: char| !is_japanese(c));
    let is_exclaimed = text[words.len()..].contains(['?', '？', '!', '！', '…', '、']);
    let is_name = ends_with_any(words, "さん くん ちゃん さま など こと もの");
    !words.is_empty() && (is_exclaimed || words.ends_with(is_hiragana) && !is_name)
}

fn addresses_someone(text: &str) -> bool {
    let words = text.trim_end_matches(|c: char| !is_japanese(c));
    text.contains(['?', '？'])
        || ends_with_any(words, "ね よ すか たか ませんか こんにちは こんばんは おはよう ありがとう")
}
