//! The labels in an ELAN file's tiers.

use anyhow::{Context, Result, bail, ensure};

use super::document::{Aligned, Document};
use super::{SPEAKERS, without_controls};
use crate::corpus::chat::{Chat, MAX_LABELS};
use crate::corpus::label::Label;
use crate::corpus::names::abbreviation;
use crate::record::Role;

/// How far outside its utterance an expression that was drawn by hand may lie.
const SLACK_MS: i64 = 1000;

/// The file's expressions. If it has no tier for their tags, they keep those that they had `before`.
pub fn read_labels(document: &Document, chat: &Chat, before: &[Label]) -> Result<Vec<Label>> {
    let mut labels = Vec::new();
    for role in SPEAKERS {
        labels.extend(read_speaker(document, chat, role, before)?);
    }
    chat.tidy_all(labels)
}

fn read_speaker(document: &Document, chat: &Chat, role: Role, before: &[Label]) -> Result<Vec<Label>> {
    let said: Vec<_> = (0..chat.messages.len()).filter(|&index| chat.messages[index].speaker == role).collect();
    if said.is_empty() {
        return Ok(Vec::new());
    }
    let [utterance_tier, tier] = ["UT", "REX"].map(|tier| format!("{}-{tier}", abbreviation(role)));
    let utterances = document.aligned(&utterance_tier)?;
    let (found, recorded, dialogue) = (utterances.len(), said.len(), chat.recording.id);
    ensure!(found == recorded, "{utterance_tier} has {found} utterances, and dialogue {dialogue} has {recorded}");
    for (Aligned { start, value, .. }, &index) in utterances.iter().zip(&said) {
        let text = without_controls(&chat.messages[index].text);
        ensure!(
            is_same_but_for_masking(value, text.trim()),
            "{utterance_tier} at {}: {value:?} is {text:?} in dialogue {dialogue}, and the chat cannot be edited",
            clock(*start)
        );
    }

    let expressions = document.aligned(&tier)?;
    kosoado::Error::check_limit("labels", expressions.len(), MAX_LABELS)?;
    let (referents, tags) = (document.children(&tier, "-ref")?.unwrap_or_default(), document.children(&tier, "-attr")?);
    let read = |expression: &Aligned| {
        let mut label = locate(chat, expression, utterances.iter().zip(said.iter().copied()))?;
        label.set_referent(referents.get(expression.id).context("it has no referent in the -Ref tier")?)?;
        let earlier = before.iter().find(|old| old.span() == label.span());
        label.tags = match &tags {
            Some(tags) => tags.get(expression.id).map(|&written| written.into()).into_iter().collect(),
            None => earlier.map(|old| old.tags.clone()).unwrap_or_default(),
        };
        chat.tidy(label)
    };
    let place = |expression: &Aligned| format!("{tier} at {}, {:?}", clock(expression.start), expression.value);
    expressions.iter().map(|expression| read(expression).with_context(|| place(expression))).collect()
}

/// What is masked depends on the release, and on whether the worker ids were at hand.
fn is_same_but_for_masking(a: &str, b: &str) -> bool {
    let is_same = |(a, b): (u16, u16)| a == b || [a, b].contains(&u16::from(b'*'));
    a.encode_utf16().count() == b.encode_utf16().count() && a.encode_utf16().zip(b.encode_utf16()).all(is_same)
}

/// Of the places where the expression's words occur, the nearest in time.
fn locate<'a>(
    chat: &Chat,
    expression: &Aligned,
    utterances: impl Iterator<Item = (&'a Aligned<'a>, usize)>,
) -> Result<Label> {
    let words: Vec<u16> = expression.value.encode_utf16().collect();
    ensure!(!words.is_empty(), "it is empty; write the expression as it stands in the utterance");
    let near =
        utterances.filter(|(it, _)| it.start - SLACK_MS <= expression.end && expression.start <= it.end + SLACK_MS);
    let mut places = Vec::new();
    for (aligned, utterance) in near {
        let message = &chat.messages[utterance];
        // The annotator may have shifted every tier, to match a video.
        let shift = aligned.start - message.times(message.whole()).0;
        // The words are sought in the file's own text, which may be masked otherwise and has lost its outer spaces.
        let text = without_controls(&message.text);
        let indent = text[..text.len() - text.trim_start().len()].encode_utf16().count();
        let units: Vec<u16> = aligned.value.encode_utf16().collect();
        for (start, _) in (indent..).zip(units.windows(words.len())).filter(|(_, window)| *window == words) {
            let (from, to) = message.times(start..start + words.len());
            let distance = (from + shift - expression.start).abs() + (to + shift - expression.end).abs();
            places.push((distance, utterance, start));
        }
    }
    let Some((_, utterance, start)) = places.into_iter().min() else {
        bail!("these words are in no utterance of this speaker at that time")
    };
    Ok(Label { utterance, start, end: start + words.len(), confirmed: true, ..Label::default() })
}

/// A time as ELAN shows it.
fn clock(ms: i64) -> String {
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}
