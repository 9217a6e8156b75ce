//! Where the words of one transcript stand in another. Labels and the times of words follow an edit by this one rule.

use std::ops::Range;
use std::time::{Duration, Instant};

use kosoado::words::width::narrow;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::line::{Line, is_spaced};

/// How far apart two recognisers may put the same words.
const SLACK_MS: i64 = 1000;
/// After this the texts are compared more coarsely. Only very long texts with little in common take that long.
const PATIENCE: Duration = Duration::from_secs(10);
/// How many tokens a correction may add at either end of a span, and still be a part of it.
const GROWTH: usize = 2;

/// Some UTF-16 units of the line with this index.
pub type Place = (usize, Range<usize>);

pub struct Alignment {
    /// For each old line.
    fates: Vec<Fate>,
    passages: Vec<Passage>,
}

#[derive(Clone, Copy)]
enum Fate {
    /// Its text is that of the new line with this index.
    Kept(usize),
    /// It is in the passage with this index.
    Rewritten(usize),
    Deleted,
}

impl Alignment {
    pub fn between(old: &[Line], new: &[Line]) -> Self {
        let kept_as = |line| new.iter().position(|other| other == line).map_or(Fate::Deleted, Fate::Kept);
        let mut fates: Vec<_> = old.iter().map(kept_as).collect();
        let removed: Vec<_> = (0..old.len()).filter(|&index| matches!(fates[index], Fate::Deleted)).collect();
        let added: Vec<_> = (0..new.len()).filter(|&index| !old.contains(&new[index])).collect();

        let mut passages = Vec::new();
        let is_only_moved =
            removed.iter().map(|&index| &old[index].text).eq(added.iter().map(|&index| &new[index].text));
        if is_only_moved {
            for (&from, &to) in removed.iter().zip(&added) {
                fates[from] = Fate::Kept(to);
            }
        } else {
            let deadline = Instant::now() + PATIENCE;
            for [removed, added] in runs_in_time([old, new], [removed, added]) {
                for &index in &removed {
                    fates[index] = Fate::Rewritten(passages.len());
                }
                passages.push(Passage::new(tokens_of(old, &removed), tokens_of(new, &added), deadline));
            }
        }
        Self { fates, passages }
    }

    /// Where these words of the old transcript are in the new one. `None` if they are gone, or split over two lines.
    pub fn follow(&self, (line, units): Place) -> Option<Place> {
        match *self.fates.get(line)? {
            Fate::Kept(line) => Some((line, units)),
            Fate::Rewritten(passage) => self.passages[passage].follow(line, units),
            Fate::Deleted => None,
        }
    }
}

/// Groups the changed lines of the old and the new transcript into runs of one speaker without a long pause.
fn runs_in_time(transcripts: [&[Line]; 2], changed: [Vec<usize>; 2]) -> Vec<[Vec<usize>; 2]> {
    // A single line may have been given to the other speaker too.
    let is_one_line = changed.iter().all(|indices| indices.len() == 1);
    let speaker_of = |line: &Line| (!is_one_line).then_some(line.speaker.as_str());
    let mut lines = Vec::new();
    for (side, indices) in changed.into_iter().enumerate() {
        lines.extend(indices.into_iter().map(|index| (side, index, &transcripts[side][index])));
    }
    lines.sort_by_key(|(_, _, line)| (speaker_of(line), line.start));

    let mut runs: Vec<[Vec<usize>; 2]> = Vec::new();
    let (mut speaker, mut end) = (None, 0);
    for (side, index, line) in lines {
        if runs.is_empty() || speaker_of(line) != speaker || line.start > end + SLACK_MS {
            runs.push(Default::default());
            (speaker, end) = (speaker_of(line), line.end);
        }
        end = end.max(line.end);
        let last = runs.len() - 1;
        runs[last][side].push(index);
    }
    runs
}

/// A word of a script with spaces, or a single character of any other.
struct Token {
    line: usize,
    /// When its line starts and ends.
    times: Range<i64>,
    units: Range<usize>,
    /// Without the differences of width, case and kana.
    spelling: String,
    script: Script,
}

/// Japanese has no spaces, but a word often ends where the script changes.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Hiragana,
    Katakana,
    /// A whole word of a script with spaces.
    Spaced,
    Other,
    Punctuation,
}

impl Script {
    fn of(character: char) -> Self {
        match character {
            'ぁ'..='ゖ' => Self::Hiragana,
            'ァ'..='ヺ' | 'ー' => Self::Katakana,
            _ if !character.is_alphanumeric() => Self::Punctuation,
            _ if is_spaced(narrow(character)) => Self::Spaced,
            _ => Self::Other,
        }
    }
}

/// Whether a word is likely to end before the token with this index.
fn is_break(tokens: &[Token], index: usize) -> bool {
    let begins_word = |token: &Token| token.script == Script::Spaced || token.script != tokens[index - 1].script;
    index == 0 || tokens.get(index).is_none_or(begins_word)
}

fn tokens_of(lines: &[Line], indices: &[usize]) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for &line in indices {
        let (mut end, mut is_in_word) = (0, false);
        for written in lines[line].text.chars() {
            let (character, script, start) = (fold(written), Script::of(written), end);
            end += character.len_utf16();
            let is_letter = script == Script::Spaced;
            match tokens.last_mut() {
                Some(word) if is_letter && is_in_word => {
                    word.units.end = end;
                    word.spelling.push(character);
                }
                _ if character.is_whitespace() => {}
                _ => {
                    let times = lines[line].start..lines[line].end;
                    tokens.push(Token { line, times, units: start..end, spelling: character.into(), script });
                }
            }
            is_in_word = is_letter;
        }
    }
    tokens
}

fn fold(character: char) -> char {
    const KATAKANA_TO_HIRAGANA: u32 = 'ア' as u32 - 'あ' as u32;
    match character {
        'ァ'..='ヶ' => char::from_u32(u32::from(character) - KATAKANA_TO_HIRAGANA).unwrap_or(character),
        _ => narrow(character).to_ascii_lowercase(),
    }
}

/// Some old tokens and the new ones in their place.
struct Block {
    old: Range<usize>,
    new: Range<usize>,
    is_same: bool,
}

/// A run of lines before and after an edit.
struct Passage {
    old: Vec<Token>,
    new: Vec<Token>,
    blocks: Vec<Block>,
}

impl Passage {
    fn new(old: Vec<Token>, new: Vec<Token>, deadline: Instant) -> Self {
        let [before, after] = [&old, &new].map(|tokens| tokens.iter().map(|it| &it.spelling).collect::<Vec<_>>());
        let (mut blocks, mut old_end, mut new_end) = (Vec::new(), 0, 0);
        for operation in capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(deadline)) {
            let (tag, old, new) = operation.as_tag_tuple();
            let (old, new) = (old_end..old_end + old.len(), new_end..new_end + new.len());
            (old_end, new_end) = (old.end, new.end);
            blocks.push(Block { old, new, is_same: tag == DiffTag::Equal });
        }
        Self { old, new, blocks }
    }

    fn follow(&self, line: usize, units: Range<usize>) -> Option<Place> {
        let start = self.old.partition_point(|token| (token.line, token.units.end) <= (line, units.start));
        let end = self.old.partition_point(|token| (token.line, token.units.start) < (line, units.end));
        if start >= end {
            return None;
        }
        let [first_block, last_block] = [start, end - 1].map(|token| self.block_of(token));
        let mut tokens = self.boundary(first_block, start, -1)..self.boundary(last_block, end, 1);
        let is_untouched = first_block == last_block && self.blocks[first_block].is_same;
        if !is_untouched {
            let before = first_block.checked_sub(1).map_or(0, |block| self.inserted_at(block, start));
            let after = self.inserted_at(last_block + 1, end);
            let if_attached = |count: usize, edge: usize| if is_break(&self.new, edge) { 0 } else { count };
            tokens = tokens.start - if_attached(before, tokens.start)..tokens.end + if_attached(after, tokens.end);
            tokens = self.without_new_punctuation(tokens, start..end);
            if tokens.is_empty() || !self.is_correction(line, start..end, tokens.len()) {
                return None;
            }
        }

        let (first, last, times) = (&self.new[tokens.start], &self.new[tokens.end - 1], &self.old[start].times);
        let is_near = first.times.start <= times.end + SLACK_MS && times.start <= first.times.end + SLACK_MS;
        let mut followed = first.units.start..last.units.end;
        if is_untouched {
            // The span may begin or end within a word.
            followed.start += units.start.saturating_sub(self.old[start].units.start);
            followed.end -= self.old[end - 1].units.end.saturating_sub(units.end);
        }
        (first.line == last.line && is_near).then_some((first.line, followed))
    }

    /// The boundary between new tokens that is as far into the block as this one between old tokens. One that was at
    /// a break between words moves by a token to be at one again, preferably in the direction `outwards`.
    fn boundary(&self, block: usize, boundary: usize, outwards: isize) -> usize {
        let Block { old, new, is_same } = &self.blocks[block];
        let share = new.start + (2 * (boundary - old.start) * new.len() + old.len()) / (2 * old.len());
        if *is_same || [old.start, old.end].contains(&boundary) || !is_break(&self.old, boundary) {
            return share;
        }
        let mut near = [0, outwards, -outwards].into_iter().filter_map(|step| share.checked_add_signed(step));
        near.find(|&at| (new.start..=new.end).contains(&at) && is_break(&self.new, at)).unwrap_or(share)
    }

    /// A comma that was put in beside a corrected word is no part of it.
    fn without_new_punctuation(&self, mut new: Range<usize>, old: Range<usize>) -> Range<usize> {
        let is_new = |new: usize, old: usize| {
            self.new[new].script == Script::Punctuation && self.old[old].script != Script::Punctuation
        };
        while !new.is_empty() && is_new(new.start, old.start) {
            new.start += 1;
        }
        while !new.is_empty() && is_new(new.end - 1, old.end - 1) {
            new.end -= 1;
        }
        new
    }

    fn block_of(&self, old_token: usize) -> usize {
        self.blocks.partition_point(|block| block.old.end <= old_token)
    }

    /// How many tokens that block puts in at this boundary between old tokens, if they are few.
    fn inserted_at(&self, block: usize, boundary: usize) -> usize {
        let insertion = self.blocks.get(block).filter(|block| block.old == (boundary..boundary));
        insertion.map(|block| block.new.len()).filter(|&count| count <= GROWTH).unwrap_or(0)
    }

    /// Whether changed tokens still stand for the same speech: most of them are as they were, or half of the rest of
    /// their line is. Otherwise the line says something else now, and what it shares with the old one is chance.
    fn is_correction(&self, line: usize, tokens: Range<usize>, new_length: usize) -> bool {
        let same_among =
            |tokens: Range<usize>| tokens.filter(|&token| self.blocks[self.block_of(token)].is_same).count();
        let [line_start, line_end] = [line, line + 1].map(|line| self.old.partition_point(|token| token.line < line));
        let (length, same) = (tokens.len(), same_among(tokens));
        let (rest, same_in_rest) = (line_end - line_start - length, same_among(line_start..line_end) - same);
        new_length <= 2 * (length + GROWTH) && (2 * same > length || 2 * same_in_rest >= rest)
    }
}

#[cfg(test)]
mod tests {
    use super::{Alignment, Line};
    use crate::record::Role;

    /// Lines of the same ten seconds are divided by `|`, and the span is in brackets.
    fn follow(old: &str, new: &str) -> Option<String> {
        let lines = |text: &str| -> Vec<Line> {
            let (text, length) = (text.replace(['[', ']'], ""), 10_000 / text.split('|').count() as i64);
            let line = |(text, index): (&str, i64)| Line::new(Role::Solver, index * length, (index + 1) * length, text);
            text.split('|').zip(0..).map(line).collect()
        };
        let (line, text) = old.split('|').enumerate().find(|(_, text)| text.contains('[')).unwrap();
        let unit_of = |bracket| text[..text.find(bracket).unwrap()].encode_utf16().count();
        let (line, units) =
            Alignment::between(&lines(old), &lines(new)).follow((line, unit_of('[')..unit_of(']') - 1))?;
        let mut texts: Vec<Vec<u16>> = lines(new).iter().map(|line| line.text.encode_utf16().collect()).collect();
        texts[line].insert(units.end, b']'.into());
        texts[line].insert(units.start, b'['.into());
        Some(String::from_utf16(&texts.join(&u16::from(b'|'))).unwrap())
    }

    #[test]
    fn a_span_follows_its_words() {
        let edits = [
            ("[それ]を右に", "えーと𠮷、[それ]を左に"),
            ("それを[それ]の横に", "それを、[それ]の上に"),
            ("[三角]を", "大きい[三角]を"),
            ("[ソレ]オ", "[それ]を回して"),
            ("[大きい参画]を右に", "[大きい三角]を右に"),
            ("[参画]を", "[三角形]を"),
            ("[参画]尾右に", "[三角]を右に"),
            ("それを[参画]の横に", "それを、[三角]に"),
            ("[三画]を", "えー[三角]を"),
            ("[参角]を", "[三角形]を"),
            ("[こっち]に置いて", "[そこ]に置いて"),
            ("[みぎのしかく]", "[右の四角]"),
            ("これを[ここ]に", "これを|[ここ]に"),
            ("それ|と[それ]", "それと[それ]"),
            ("move [it] left", "Move [that] left."),
            ("[the big try angle] goes up", "now [the big triangle] goes up"),
            ("the [tri]angles", "all the [tri]angles"),
        ];
        for (old, new) in edits {
            assert_eq!(follow(old, new).as_deref(), Some(new));
        }
    }

    #[test]
    fn a_span_is_not_put_on_other_speech() {
        let edits = [
            ("[それ]を右に", "を右に"),
            ("[それ]を右に", "はい、できれば"),
            ("[大きい三角]を", "大きい|三角を"),
            ("[それ]|a|b|c|d", "e|f|g|h|それね"),
            ("move [it] left", "thanks for watching"),
        ];
        for (old, new) in edits {
            assert_eq!(follow(old, new), None, "{old} to {new}");
        }
    }
}
