//! A dialogue's words as the corpus has them: masked, and with a time for every character.

use anyhow::{Context, Result, bail, ensure};
use kosoado::scene::{Mention, SceneEvent};
use kosoado::tangram::mask;
use rusqlite::Connection;
use unicode_normalization::UnicodeNormalization;

use super::audio;
use super::label::{Label, is_separator};
use super::message::Message;
use super::refusal::Code;
use super::sheets::Sheet;
use super::transcript::{self, Line, Transcript, stored};
use super::worker_ids::WorkerIds;
use crate::record::{Pseudonym, Record, Role};
use crate::store::{self, Recording};

pub const MAX_LABELS: usize = 10_000;
const MAX_TAGS: usize = 20;
const MAX_TAG_BYTES: usize = 60;

#[derive(Clone)]
pub struct Chat {
    pub recording: Recording,
    /// The typed messages, or one for each line of the transcript.
    pub messages: Vec<Message>,
    /// References that came with their answer: what a bot meant, or a description of the solo task.
    pub recorded: Vec<Label>,
    /// The solo task's [`Record::Pick`]s.
    pub picks: Vec<Record>,
    /// How long its sound lasts, if it has any.
    pub sound_ms: Option<i64>,
    /// `None` if its messages were typed, as those of a rehearsal's bots are even in a spoken study.
    pub transcript: Option<Transcript>,
    /// What a spoken description of the solo task refers to.
    pub spoken_answer: Option<Mention>,
    /// The ids and codes of its participants.
    hidden: Vec<String>,
}

impl Chat {
    pub fn find(store: &Connection, dialogue: i64) -> Result<Self> {
        let recording = store::recording(store, dialogue)?;
        let recording =
            recording.ok_or_else(|| Code::NoDialogue.because(format!("the study has no dialogue {dialogue}")))?;
        Self::read(store, recording, &WorkerIds::beside(store)?)
    }

    pub fn read(store: &Connection, recording: Recording, worker_ids: &WorkerIds) -> Result<Self> {
        let dialogue = recording.id;
        let own_ids = worker_ids.of(recording.operator.into_iter().chain([recording.solver]));
        let mut chat = Self {
            hidden: own_ids.into_iter().map(String::from).collect(),
            recording,
            messages: Vec::new(),
            recorded: Vec::new(),
            picks: Vec::new(),
            sound_ms: audio::duration(store, dialogue)?,
            transcript: None,
            spoken_answer: None,
        };
        for record in store::words(store, dialogue)? {
            match record {
                Record::Utterance { t, speaker, text, typed } => {
                    chat.messages.push(Message::typed(t, speaker, chat.mask(&text), typed, &chat.messages));
                }
                Record::Scene(SceneEvent::Mention(answer)) if answer.text.is_none() => {
                    chat.spoken_answer = Some(answer);
                }
                Record::Scene(SceneEvent::Mention(mention)) => chat.add_recorded(mention)?,
                pick => chat.picks.push(pick),
            }
        }
        chat.recorded.sort_by_key(Label::span);
        let revision = stored::revision(store, dialogue)?;
        if revision > 0 || (chat.sound_ms.is_some() && chat.messages.is_empty()) {
            return chat.with_transcript(stored::read(store, dialogue, revision)?);
        }
        Ok(chat)
    }

    /// The dialogue as it was at that revision of its transcript.
    pub fn at(&self, store: &Connection, revision: i64) -> Result<Self> {
        let latest = self.revision();
        let unknown = format!("the transcript has no revision {revision}: its latest is {latest}");
        ensure!((0..=latest).contains(&revision), Code::ChatChanged.because(unknown));
        match self.transcript {
            Some(_) => self.with_transcript(stored::read(store, self.recording.id, revision)?),
            None => Ok(self.clone()),
        }
    }

    /// The dialogue with these lines as its transcript, if they fit it.
    pub fn with_lines(&self, mut lines: Vec<Line>) -> Result<Self> {
        let dialogue = self.recording.id;
        ensure!(self.transcript.is_some(), "dialogue {dialogue} was typed or has no sound, so it takes no transcript");
        transcript::check_size(&lines)?;
        for line in &mut lines {
            ensure!(self.recording.player(line.speaker).is_some(), "{line}: dialogue {dialogue} has no such speaker");
            line.check(self.sound_ms.unwrap_or(0))?;
            line.text = self.mask(&line.text);
        }
        transcript::put_in_order(&mut lines)?;
        transcript::inherit_word_times(self.lines(), &mut lines);
        // A solo item is one description, which its answer covers.
        if self.recording.pair.is_none() && lines.len() > 1 {
            for later in lines.split_off(1) {
                lines[0].append(&later);
            }
            lines[0].check(self.sound_ms.unwrap_or(0))?;
        }
        self.with_transcript(Transcript { revision: self.revision(), lines })
    }

    fn with_transcript(&self, mut transcript: Transcript) -> Result<Self> {
        let mut chat = Self { messages: Vec::new(), recorded: Vec::new(), ..self.clone() };
        for line in &mut transcript.lines {
            line.text = self.mask(&line.text);
            chat.messages.push(Message::spoken(line, &chat.messages));
        }
        if let Some((answer, line)) = self.spoken_answer.as_ref().zip(transcript.lines.last()) {
            chat.add_recorded(Mention { text: Some(line.text.clone()), start: Some(0), ..answer.clone() })?;
        }
        Ok(Self { transcript: Some(transcript), ..chat })
    }

    /// A line as the transcript would have it.
    pub fn new_line(&self, speaker: Role, start: i64, end: i64, text: &str) -> Line {
        let line = Line::new(speaker, start, end, text);
        Line { text: self.mask(&line.text), ..line }
    }

    fn mask(&self, text: &str) -> String {
        mask(text, &self.hidden.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// None if it was typed.
    pub fn lines(&self) -> &[Line] {
        self.transcript.as_ref().map_or(&[], |transcript| &transcript.lines)
    }

    /// That of the stored transcript which it was read from.
    pub fn revision(&self) -> i64 {
        self.transcript.as_ref().map_or(0, |transcript| transcript.revision)
    }

    /// Who took part, and as what.
    pub fn players(&self) -> impl Iterator<Item = (Role, Pseudonym)> {
        [Role::Solver, Role::Operator].into_iter().filter_map(|role| Some((role, self.recording.player(role)?)))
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

    /// Who sent each typed message.
    pub fn typists(&self) -> Vec<Role> {
        self.messages.iter().filter(|_| self.transcript.is_none()).map(|message| message.speaker).collect()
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
