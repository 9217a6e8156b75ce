//! A dialogue in the scene format, streamed as one line of JSON.

use std::io::Write;

use anyhow::Result;
use kosoado::scene::SCENE_VERSION;
use kosoado::scene::timing::{mention_time, utterance_time};
use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Value, json};

use super::agreement::Gold;
use super::chat::Chat;
use super::message::Message;
use super::names::{name_of_dialogue, sound_file};
use crate::record::Record;
use crate::store;

/// An utterance or a mention, waiting for its place among the other events.
struct Speech {
    t: i64,
    utterance: usize,
    is_mention: bool,
    event: Value,
}

/// The chat's utterances and mentions, in order of time.
fn speech_of(chat: &Chat, gold: &[Gold]) -> Vec<Speech> {
    let mut speech = Vec::new();
    let mut gold = gold.iter().peekable();
    let (mut previous_sent, is_spoken) = (0, chat.transcript.is_some());
    for (utterance, message) in chat.messages.iter().enumerate() {
        let speaker = message.speaker;
        let mut t =
            if is_spoken { message.interval.0 } else { utterance_time(&message.typed, message.sent, previous_sent) };
        let mut event = json!({
            "type": "utterance", "t": t, "speaker": speaker, "text": message.text,
            "sent": message.sent, "typed": message.typed,
        });
        if is_spoken {
            event["spoken"] = true.into();
        }
        speech.push(Speech { t, utterance, is_mention: false, event });
        while let Some(Gold { label, annotators }) = gold.next_if(|gold| gold.label.utterance == utterance) {
            // Counted from the mention before it, which may have been put in front later, so that the two stay in order.
            t = mention_time(Some(message.typed[label.start] as f64), t as f64, None) as i64;
            let event = json!({
                "type": "mention", "t": t, "speaker": speaker, "text": chat.text_of(label), "start": label.start,
                "ids": label.ids, "either": label.either, "tags": label.tags,
                "proposed": label.proposed, "confirmed": !annotators.is_empty(), "annotators": annotators,
            });
            speech.push(Speech { t, utterance, is_mention: true, event });
        }
        previous_sent = message.sent;
    }
    speech.sort_by_key(|it| it.t);
    with_resumptions(chat, speech)
}

/// A mention belongs to the latest utterance. So a line that the partner has talked over is repeated before its next.
fn with_resumptions(chat: &Chat, speech: Vec<Speech>) -> Vec<Speech> {
    let mut resumed: Vec<Speech> = Vec::new();
    for next in speech {
        let Speech { t, utterance, is_mention, .. } = next;
        if is_mention && resumed.last().is_some_and(|latest| latest.utterance != utterance) {
            let Message { speaker, text, .. } = &chat.messages[utterance];
            let event = json!({ "type": "utterance", "t": t, "speaker": speaker, "text": text, "resumes": utterance });
            resumed.push(Speech { t, utterance, is_mention: false, event });
        }
        resumed.push(next);
    }
    resumed
}

/// All but the events and the notes.
fn head_of(chat: &Chat) -> Value {
    let recording = &chat.recording;
    let mut head = json!({
        "version": SCENE_VERSION, "id": name_of_dialogue(recording.id), "group": recording.group(),
        "round": recording.round, "language": recording.language, "synthetic": recording.synthetic,
        "solver": recording.solver.to_string(), "operator": recording.operator.map(|id| id.to_string()),
        "outcome": recording.outcome, "goal": recording.goal, "objects": recording.objects,
    });
    if let Some(duration) = chat.sound_ms {
        let file_of = |(speaker, _)| json!({ "speaker": speaker, "file": sound_file(recording.id, speaker) });
        head["sound"] = chat.players().map(file_of).collect();
        head["duration"] = duration.into();
    }
    if let Some(transcript) = &chat.transcript {
        head["transcript"] = transcript.revision.into();
    }
    head
}

/// The elements of a JSON array, written as they come.
struct Elements<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> Elements<W> {
    fn push(&mut self, element: &impl Serialize) -> Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            self.out.write_all(b",")?;
        }
        Ok(serde_json::to_writer(&mut self.out, element)?)
    }
}

/// Call it within the transaction that read `chat`. Returns the number of cursor samples.
pub fn write_scene(store: &Connection, chat: &Chat, gold: &[Gold], out: &mut impl Write) -> Result<usize> {
    let head = head_of(chat).to_string();
    write!(out, "{},\"events\":[", &head[..head.len() - 1])?;

    let mut events = Elements { out: &mut *out, is_empty: true };
    let mut speech = speech_of(chat, gold).into_iter().peekable();
    let (mut sent, mut samples, mut notes) = (0, 0, Vec::new());
    store::for_each_record(store, chat.recording.id, |record| {
        let (t, kind) = (record.time(), record.kind());
        sent += usize::from(kind == "utterance");
        samples += usize::from(kind == "pointer");
        while let Some(due) = speech.next_if(|next| next.t < t || next.utterance < sent) {
            events.push(&due.event)?;
        }
        match record {
            _ if matches!(kind, "utterance" | "mention") => {}
            Record::Scene(event) => events.push(&event)?,
            note => notes.push(note),
        }
        Ok(())
    })?;
    speech.try_for_each(|last| events.push(&last.event))?;
    writeln!(out, "],\"notes\":{}}}", serde_json::to_string(&notes)?)?;
    Ok(samples)
}
