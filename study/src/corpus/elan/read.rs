//! The labels in an ELAN file's tiers.

use anyhow::{Context, Result, bail, ensure};
use kosoado::scene::UtteranceSpan;

use super::document::{Aligned, Document};
use super::{SPEAKERS, without_controls};
use crate::corpus::carry::Carrier;
use crate::corpus::chat::{Chat, MAX_LABELS};
use crate::corpus::label::Label;
use crate::corpus::names::{abbreviation, clock};
use crate::record::Role;

/// How far outside its utterance an expression that was drawn by hand may lie.
const SLACK_MS: i64 = 1000;

/// An exported expression of a spoken dialogue, and where its words are in the file's transcript. So a correction of a
/// line need not be made again in the `REX` tier.
pub struct Followed {
    speaker: Role,
    times: (i64, i64),
    words: String,
    span: UtteranceSpan,
}

impl Followed {
    pub fn all(at_export: &Chat, exported: &[Label], to_file: &Carrier) -> Vec<Self> {
        let follow = |(old, new): (&Label, Option<Label>)| {
            let message = at_export.messages.get(old.utterance).filter(|_| at_export.transcript.is_some())?;
            let words = message.slice(old.range()).filter(|words| !words.is_empty())?;
            Some(Self { speaker: message.speaker, times: message.times(old.range()), words, span: new?.span() })
        };
        exported.iter().zip(to_file.carry_each(exported)).filter_map(follow).collect()
    }

    fn label_for(&self, speaker: Role, expression: &Aligned) -> Option<Label> {
        let is_it = (self.speaker, self.times) == (speaker, (expression.start, expression.end));
        let UtteranceSpan { utterance, start, end } = self.span;
        (is_it && self.words == expression.value).then(|| Label {
            utterance,
            start,
            end,
            confirmed: true,
            ..Label::default()
        })
    }
}

/// The file's expressions. Without a tier for them, a spoken dialogue's are those that were `exported`. Without a tier
/// for their tags, they keep those that they had then, or have `now`.
pub fn read_labels(
    document: &Document,
    chat: &Chat,
    followed: &[Followed],
    exported: &[Label],
    now: &[Label],
) -> Result<Vec<Label>> {
    let (mut labels, before) = (Vec::new(), [exported, now].concat());
    for role in SPEAKERS {
        if chat.transcript.is_some() && !document.has_tier(&format!("{}-REX", abbreviation(role))) {
            let is_own = |label: &&Label| chat.messages.get(label.utterance).is_some_and(|it| it.speaker == role);
            labels.extend(exported.iter().filter(|label| label.confirmed).filter(is_own).cloned());
        } else {
            labels.extend(read_speaker(document, chat, role, followed, &before)?);
        }
    }
    chat.tidy_all(labels)
}

/// The file's annotation of each of these messages. Typed ones must be as they were recorded.
fn utterances_of<'a>(document: &'a Document, chat: &'a Chat, role: Role, said: &[usize]) -> Result<Vec<Aligned<'a>>> {
    let messages = said.iter().map(|&index| &chat.messages[index]);
    if chat.transcript.is_some() {
        return Ok(messages
            .map(|it| Aligned { id: "", start: it.interval.0, end: it.interval.1, value: &it.text })
            .collect());
    }
    let tier = format!("{}-UT", abbreviation(role));
    let utterances = document.aligned(&tier)?;
    let (found, recorded, dialogue) = (utterances.len(), said.len(), chat.recording.id);
    ensure!(found == recorded, "{tier} has {found} utterances, and dialogue {dialogue} has {recorded}");
    for (Aligned { start, value, .. }, message) in utterances.iter().zip(messages) {
        let text = without_controls(&message.text);
        ensure!(
            is_same_but_for_masking(value, text.trim()),
            "{tier} at {}: {value:?} is {text:?} in dialogue {dialogue}, and the chat cannot be edited",
            clock(*start)
        );
    }
    Ok(utterances)
}

fn read_speaker(
    document: &Document,
    chat: &Chat,
    role: Role,
    followed: &[Followed],
    before: &[Label],
) -> Result<Vec<Label>> {
    let said: Vec<_> = (0..chat.messages.len()).filter(|&index| chat.messages[index].speaker == role).collect();
    if said.is_empty() && chat.transcript.is_none() {
        return Ok(Vec::new());
    }
    let (utterances, tier) = (utterances_of(document, chat, role, &said)?, format!("{}-REX", abbreviation(role)));
    let expressions = document.aligned(&tier)?;
    kosoado::Error::check_limit("labels", expressions.len(), MAX_LABELS)?;
    let (referents, tags) = (document.children(&tier, "-ref")?.unwrap_or_default(), document.children(&tier, "-attr")?);
    let read = |expression: &Aligned| {
        let mut label = match followed.iter().find_map(|it| it.label_for(role, expression)) {
            Some(label) => label,
            None => locate(chat, expression, utterances.iter().zip(said.iter().copied()))?,
        };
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
    let mut places = Vec::new();
    for (aligned, utterance) in utterances {
        let message = &chat.messages[utterance];
        // The annotator may have shifted every tier, to match a video.
        let shift = aligned.start - message.interval.0;
        let end = aligned.end.max(message.last_end() + shift);
        if expression.end < aligned.start - SLACK_MS || expression.start > end + SLACK_MS {
            continue;
        }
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
