//! Writing ELAN files.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use kosoado::scene::{Action, SceneEvent};
use quick_xml::escape::{escape, partial_escape};
use rusqlite::Connection;

use super::seal::seal_of;
use super::*;
use crate::corpus::chat::Chat;
use crate::corpus::names::{abbreviation, name_of_dialogue, sound_file};
use crate::corpus::sheets::Sheet;
use crate::record::{Record, name_of};
use crate::store;

// Expression tiers stay at the top level: pympi cannot read labels under a nested time-aligned tier.
const TYPES: &str = r#"<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="aligned" TIME_ALIGNABLE="true"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="label" TIME_ALIGNABLE="false" CONSTRAINTS="Symbolic_Association"/>
<CONSTRAINT STEREOTYPE="Symbolic_Association" DESCRIPTION="One label for each annotation of the parent tier"/>"#;

/// An annotation of a time-aligned tier: its value, then its value in each child tier.
#[derive(Clone)]
struct Interval {
    times: (i64, i64),
    values: Vec<String>,
}

/// Intervals that follow each other. Each lasts until the next starts, or until it is closed.
#[derive(Default)]
struct Track {
    intervals: Vec<Interval>,
    open: Option<(i64, Vec<String>)>,
}

impl Track {
    fn switch(&mut self, t: i64, values: Option<Vec<String>>) {
        if self.open.as_ref().map(|(_, open)| open) == values.as_ref() {
            return;
        }
        if let Some((start, values)) = self.open.take() {
            // ELAN needs a duration even for a rotation, which takes no time.
            let start = start.max(self.intervals.last().map_or(0, |last| last.times.1));
            self.intervals.push(Interval { times: (start, t.max(start + 1)), values });
        }
        self.open = values.map(|values| (t, values));
    }
}

/// Writes a file for each sheet, or one with the recorded answers if there is none. Returns the number of cursor samples.
pub fn write_files(store: &Connection, chat: &Chat, sheets: &[Sheet], folder: &Path) -> Result<usize> {
    let (mut actions, mut mouse, mut samples, mut last) = (Track::default(), Track::default(), 0, 0);
    store::for_each_record(store, chat.recording.id, |record| {
        last = record.time();
        match record {
            Record::Scene(SceneEvent::Operation { ids, action, .. }) => {
                actions.switch(last, (action != Action::Release).then(|| vec![name_of(action), ids.concat()]));
            }
            Record::Scene(SceneEvent::Hover { ids, .. }) => {
                mouse.switch(last, (!ids.is_empty()).then(|| vec![ids.concat()]))
            }
            Record::Scene(SceneEvent::Pointer { .. }) => samples += 1,
            _ => {}
        }
        Ok(())
    })?;
    actions.switch(last, None);
    mouse.switch(last, None);

    let unannotated = [Sheet::default()];
    for sheet in if sheets.is_empty() { &unannotated } else { sheets } {
        let mut tiers = Tiers::default();
        tiers.add_words(chat, sheet)?;
        tiers.add(&["Action", "Target"], "", &actions.intervals)?;
        tiers.add(&["Mouse"], "", &mouse.intervals)?;
        let date = store.query_row("SELECT strftime('%Y-%m-%dT%H:%M:%SZ')", [], |row| row.get::<_, String>(0))?;
        let xml = tiers.into_document(chat, sheet, &date)?;
        let name = format!("{}.{}.eaf", name_of_dialogue(chat.recording.id), sheet.annotator).replace("..", ".");
        fs::write(folder.join(name), xml.clone() + &seal_of(&xml))?;
    }
    Ok(samples)
}

#[derive(Default)]
struct Tiers {
    xml: String,
    times: Vec<i64>,
    last_id: usize,
}

impl Tiers {
    fn add_words(&mut self, chat: &Chat, sheet: &Sheet) -> Result<()> {
        let labels = chat.labels_to_edit(sheet);
        for role in SPEAKERS {
            let names = ["UT", "REX", "Ref", "Attr"].map(|tier| format!("{}-{tier}", abbreviation(role)));
            let player = chat.recording.player(role).map(|id| id.to_string()).unwrap_or_default();
            let messages = chat.messages.iter().filter(|message| message.speaker == role);
            let utterances = messages.map(|it| Interval { times: it.interval, values: vec![it.text.clone()] });
            self.add(&names[..1], &player, &utterances.collect::<Vec<_>>())?;
            let own = labels.iter().filter(|label| label.confirmed && chat.messages[label.utterance].speaker == role);
            let expressions = own.map(|label| Interval {
                times: chat.messages[label.utterance].times(label.range()),
                values: vec![chat.text_of(label), label.referent(), label.tags.join(" ")],
            });
            self.add(&names[1..], &player, &expressions.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// A time-aligned tier, then its children.
    fn add(&mut self, names: &[impl AsRef<str>], participant: &str, intervals: &[Interval]) -> Result<()> {
        let first_id = self.last_id + 1;
        for (column, name) in names.iter().map(AsRef::as_ref).enumerate() {
            let kind = match column {
                0 => r#"LINGUISTIC_TYPE_REF="aligned""#.to_owned(),
                _ => format!(r#"LINGUISTIC_TYPE_REF="label" PARENT_REF="{}""#, names[0].as_ref()),
            };
            writeln!(self.xml, r#"<TIER TIER_ID="{name}" PARTICIPANT="{participant}" {kind}>"#)?;
            for (row, Interval { times: (start, end), values }) in intervals.iter().enumerate() {
                let (element, place) = if column == 0 {
                    self.times.extend([start, end]);
                    let slot = self.times.len();
                    ("ALIGNABLE_ANNOTATION", format!(r#"TIME_SLOT_REF1="ts{}" TIME_SLOT_REF2="ts{slot}""#, slot - 1))
                } else {
                    ("REF_ANNOTATION", format!(r#"ANNOTATION_REF="a{}""#, first_id + row))
                };
                self.last_id += 1;
                let value = escape(without_controls(&values[column]));
                write!(self.xml, r#"<ANNOTATION><{element} ANNOTATION_ID="a{}" {place}>"#, self.last_id)?;
                writeln!(self.xml, "<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{element}></ANNOTATION>")?;
            }
            self.xml += "</TIER>\n";
        }
        Ok(())
    }

    fn into_document(self, chat: &Chat, sheet: &Sheet, date: &str) -> Result<String> {
        let mut xml = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="{date}" FORMAT="3.0" VERSION="3.0"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
"#
        );
        for (speaker, _) in chat.players().filter(|_| chat.sound_ms.is_some()) {
            // A true path would name its owner. ELAN then looks for a file of that name beside this one.
            let name = sound_file(chat.recording.id, speaker);
            let urls = format!(r#"MEDIA_URL="file:///{name}" RELATIVE_MEDIA_URL="./{name}""#);
            writeln!(xml, r#"<MEDIA_DESCRIPTOR {urls} MIME_TYPE="audio/x-wav"/>"#)?;
        }
        let properties = [
            ("lastUsedAnnotationId", self.last_id.to_string()),
            (VERSION_PROPERTY, VERSION.to_string()),
            (DIALOGUE_PROPERTY, chat.recording.id.to_string()),
            (ANNOTATOR_PROPERTY, sheet.annotator.clone()),
            (REVISION_PROPERTY, sheet.revision.to_string()),
            (TRANSCRIPT_PROPERTY, chat.transcript.as_ref().map(|it| it.revision.to_string()).unwrap_or_default()),
            (LABELS_PROPERTY, without_controls(&serde_json::to_string(&chat.labels_to_edit(sheet))?)),
        ];
        for (name, value) in properties.iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(xml, r#"<PROPERTY NAME="{name}">{}</PROPERTY>"#, partial_escape(value))?;
        }
        xml += "</HEADER>\n<TIME_ORDER>\n";
        let mut slots: Vec<_> = self.times.into_iter().zip(1..).collect();
        slots.sort_unstable();
        for (time, slot) in slots {
            writeln!(xml, r#"<TIME_SLOT TIME_SLOT_ID="ts{slot}" TIME_VALUE="{time}"/>"#)?;
        }
        Ok(format!("{xml}</TIME_ORDER>\n{}{TYPES}\n</ANNOTATION_DOCUMENT>\n", self.xml))
    }
}
