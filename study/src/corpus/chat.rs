//! A dialogue's words as the corpus has them: masked, and with a time for every character.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use kosoado::scene::{Mention, SceneEvent};
use kosoado::tangram::mask;
use rusqlite::Connection;
use unicode_normalization::UnicodeNormalization;

use super::label::{Label, is_separator};
use super::refusal::Code;
use super::sheets::Sheet;
use super::worker_ids::WorkerIds;
use crate::record::{Record, Role};
use crate::store::{self, Recording};

pub const MAX_LABELS: usize = 10_000;
const MAX_TAGS: usize = 20;
const MAX_TAG_BYTES: usize = 60;

pub struct Message {
    pub sent: i64,
    pub speaker: Role,
    pub text: String,
    /// When each UTF-16 unit was typed.
    pub typed: Vec<i64>,
    /// When each unit begins, and when the last ends. A speaker's edges never repeat or go back, as ELAN demands.
    edges: Vec<i64>,
}

impl Message {
    /// `None` if the range, in UTF-16 units, is outside the text or splits a character.
    pub fn slice(&self, range: Range<usize>) -> Option<String> {
        String::from_utf16(self.text.encode_utf16().collect::<Vec<_>>().get(range)?).ok()
    }

    /// The start and end of a range of units, in milliseconds.
    pub fn times(&self, range: Range<usize>) -> (i64, i64) {
        (self.edges[range.start], self.edges[range.end])
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.typed.len()
    }
}

/// Spreads the units that arrived together, as an IME's do, over the time until the next.
fn edges_of(typed: &[i64], sent: i64, earliest: i64) -> Vec<i64> {
    let mut times = [typed, &[sent]].concat();
    // A word that was inserted later takes the time of its place.
    for index in (0..typed.len()).rev() {
        times[index] = times[index].min(times[index + 1]);
    }
    let mut edges: Vec<i64> = Vec::with_capacity(times.len());
    for together in times.chunk_by(|a, b| a == b) {
        let (from, count) = (together[0], together.len() as i64);
        let until = times.get(edges.len() + together.len()).map_or(from, |&next| next);
        for step in 0..count {
            edges.push((from + (until - from) * step / count).max(edges.last().map_or(earliest, |last| last + 1)));
        }
    }
    edges
}

pub struct Chat {
    pub recording: Recording,
    pub messages: Vec<Message>,
    /// References that came with their answer: what a bot meant, or a description of the solo task.
    pub recorded: Vec<Label>,
    /// The solo task's [`Record::Pick`]s.
    pub picks: Vec<Record>,
}

impl Chat {
    pub fn find(store: &Connection, dialogue: i64) -> Result<Self> {
        let recording = store::recording(store, dialogue)?;
        let recording =
            recording.ok_or_else(|| Code::NoDialogue.because(format!("the study has no dialogue {dialogue}")))?;
        Self::read(store, recording, &WorkerIds::beside(store)?)
    }

    pub fn read(store: &Connection, recording: Recording, worker_ids: &WorkerIds) -> Result<Self> {
        let own_ids = worker_ids.of(recording.operator.into_iter().chain([recording.solver]));
        let words = store::words(store, recording.id)?;
        let mut chat = Self { recording, messages: Vec::new(), recorded: Vec::new(), picks: Vec::new() };
        for record in words {
            match record {
                Record::Utterance { t, speaker, text, typed } => {
                    chat.add_message(t, speaker, mask(&text, &own_ids), typed)
                }
                Record::Scene(SceneEvent::Mention(mention)) => chat.add_recorded(mention)?,
                pick => chat.picks.push(pick),
            }
        }
        chat.recorded.sort_by_key(Label::span);
        Ok(chat)
    }

    fn add_message(&mut self, sent: i64, speaker: Role, text: String, mut typed: Vec<i64>) {
        typed.resize(text.encode_utf16().count(), sent);
        typed.iter_mut().for_each(|time| *time = (*time).min(sent).max(0));
        let previous = self.messages.iter().rfind(|message| message.speaker == speaker);
        let edges = edges_of(&typed, sent, previous.map_or(0, |message| message.times(message.whole()).1));
        self.messages.push(Message { sent, speaker, text, typed, edges });
    }

    fn add_recorded(&mut self, Mention { t, ids, text, start, either, tags, .. }: Mention) -> Result<()> {
        let (text, start) = (text.unwrap_or_default(), start.unwrap_or(0));
        let end_of = |prefix: &str| start + prefix.encode_utf16().count();
        let (start, end) = (end_of(&text[..text.len() - text.trim_start().len()]), end_of(text.trim_end()));
        let utterance = self.messages.len().saturating_sub(1);
        let label = Label { utterance, start, end, ids, either, tags, proposed: false, confirmed: true };
        let label = self.tidy(label).with_context(|| format!("dialogue {}: the mention at {t} ms", self.recording.id));
        self.recorded.push(label?);
        Ok(())
    }

    pub fn speakers(&self) -> Vec<Role> {
        self.messages.iter().map(|message| message.speaker).collect()
    }

    /// The recorded answers that none of these sheets has a label for.
    pub fn recorded_beside<'a>(&'a self, sheets: &'a [Sheet]) -> impl Iterator<Item = &'a Label> {
        self.recorded.iter().filter(move |recorded| {
            let mut labels = sheets.iter().flat_map(|sheet| &sheet.labels);
            !labels.any(|label| label.contradicts(recorded) || label.agrees_with(recorded))
        })
    }

    /// A sheet's labels and the recorded answers beside them, in order: what its ELAN file starts from.
    pub fn labels_to_edit(&self, sheet: &Sheet) -> Vec<Label> {
        let recorded = self.recorded_beside(std::slice::from_ref(sheet));
        let mut labels: Vec<_> = sheet.labels.iter().chain(recorded).cloned().collect();
        labels.sort_by_key(Label::span);
        labels
    }

    /// The words of a label that has been through [`Self::tidy`].
    pub fn text_of(&self, label: &Label) -> String {
        self.messages[label.utterance].slice(label.range()).unwrap_or_default()
    }

    /// Refuses a label that does not fit the dialogue, and gives equal referents and tags one form.
    pub fn tidy(&self, mut label: Label) -> Result<Label> {
        let Label { utterance, start, end, .. } = label;
        let message = self.messages.get(utterance).with_context(|| format!("there is no utterance {utterance}"))?;
        let text = message.slice(start..end).filter(|text| !text.is_empty() && text.trim() == text);
        let text = text.with_context(|| format!("{start}..{end} is not a span of words in {:?}", message.text))?;
        ensure!(!label.confirmed || !label.ids.is_empty(), "{text:?} has no referent");
        for id in &label.ids {
            ensure!(self.recording.objects.iter().any(|object| object.id == *id), "{text:?}: there is no piece {id}");
        }
        let tags = label.tags.join(" ").nfkc().collect::<String>().to_lowercase();
        label.tags = tags.split(is_separator).filter(|tag| !tag.is_empty()).map(String::from).collect();
        let is_word = |tag: &String| tag.len() <= MAX_TAG_BYTES && !tag.contains(char::is_control);
        ensure!(
            label.tags.len() <= MAX_TAGS && label.tags.iter().all(is_word),
            "{text:?}: the limit is {MAX_TAGS} tags, each one word of at most {MAX_TAG_BYTES} bytes"
        );
        label.ids.sort();
        label.ids.dedup();
        label.either &= label.ids.len() > 1;
        Ok(label)
    }

    /// One annotator's labels, tidied and in order. Those that are confirmed may not overlap.
    pub fn tidy_all(&self, labels: Vec<Label>) -> Result<Vec<Label>> {
        kosoado::Error::check_limit("labels", labels.len(), MAX_LABELS)?;
        let mut labels = labels.into_iter().map(|label| self.tidy(label)).collect::<Result<Vec<_>>>()?;
        labels.sort_by_key(Label::span);
        if let Some([twice, _]) = labels.windows(2).find(|pair| pair[0].span() == pair[1].span()) {
            bail!("the expression {:?} is marked twice", self.text_of(twice));
        }
        let confirmed: Vec<_> = labels.iter().filter(|label| label.confirmed).collect();
        for (a, b) in confirmed.iter().zip(confirmed.iter().skip(1)) {
            ensure!(!a.overlaps(b), "the expressions {:?} and {:?} overlap", self.text_of(a), self.text_of(b));
        }
        Ok(labels)
    }
}

#[cfg(test)]
mod tests {
    use super::edges_of;

    #[test]
    fn edges_follow_the_typing_and_always_advance() {
        assert_eq!(edges_of(&[100, 250], 400, 0), [100, 250, 400]);
        assert_eq!(edges_of(&[100, 100, 100, 400], 500, 0), [100, 200, 300, 400, 500], "an IME's conversion");
        assert_eq!(edges_of(&[900, 100, 300], 1000, 0), [100, 200, 300, 1000], "a word put in front");
        assert_eq!(edges_of(&[50, 50], 50, 52), [52, 53, 54], "pasted straight after another message");
    }
}
