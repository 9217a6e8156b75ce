//! The last minute of a dialogue: checkpoints of its state, each with the events that followed it.

use std::collections::BTreeMap;

use super::limits::{MAX_REWIND_BYTES, MAX_REWIND_MS};
use crate::scene::{Attribute, Point, SceneEvent};
use crate::{ErrorCode, Result};

#[derive(Debug, Clone)]
struct Checkpoint<State> {
    state: State,
    /// The time of the last event that `state` includes.
    time: f64,
    events: Vec<SceneEvent>,
    bytes: usize,
}

/// At most two checkpoints, the older first. The older goes once the newer is a minute old.
#[derive(Debug, Clone)]
pub struct Past<State>(Vec<Checkpoint<State>>);

impl<State> Past<State> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Whether to take a checkpoint of a state of so many `objects`, whose last event was at `time`.
    pub fn needs_checkpoint(&self, time: f64, objects: usize) -> bool {
        let Some(newer) = self.0.last() else { return true };
        // With an event for each object, copying the objects adds a constant to each event.
        let is_worth_copying = newer.events.len() >= objects.max(1);
        (is_worth_copying && time - newer.time >= MAX_REWIND_MS) || newer.bytes >= MAX_REWIND_BYTES
    }

    pub fn add_checkpoint(&mut self, state: State, time: f64) {
        let mut events = if self.0.len() > 1 { self.0.remove(0).events } else { Vec::new() };
        events.clear();
        self.0.push(Checkpoint { state, time, events, bytes: 0 });
    }

    pub fn record(&mut self, event: &SceneEvent) {
        if let Some(newer) = self.0.last_mut() {
            newer.bytes += size_of_event(event);
            newer.events.push(event.clone());
        }
    }

    /// A state, and the events that bring it to `now`. `latest` is the time of the last event.
    pub fn leading_to(&self, now: f64, latest: f64) -> Result<(&State, &[SceneEvent])> {
        // More is often kept, but what a program can rely on should not depend on when the checkpoints fell.
        let earliest = self.0.first().map_or(latest, |older| older.time).max(latest - MAX_REWIND_MS);
        let Some(start) = self.0.iter().rfind(|checkpoint| checkpoint.time <= now && now >= earliest) else {
            return Err(ErrorCode::LimitExceeded.because(format!(
                "options.now: {now} is too long before the last event's {latest}; the dialogue winds back to {earliest}"
            )));
        };
        Ok((&start.state, &start.events[..start.events.partition_point(|event| event.time() <= now)]))
    }
}

/// About how many bytes a copy of the event takes.
fn size_of_event(event: &SceneEvent) -> usize {
    let text = |text: &String| size_of::<String>() + text.len();
    let name = |name: &Option<String>| name.as_ref().map_or(0, text);
    let texts = |texts: &[String]| texts.iter().map(text).sum::<usize>();
    let points = |outline: &Option<Vec<Point>>| outline.as_deref().map_or(0, size_of_val);
    let value = |value: &Attribute| if let Attribute::Text(value) = value { text(value) } else { size_of::<f64>() };
    let map = |map: &BTreeMap<String, Attribute>| map.iter().map(|entry| text(entry.0) + value(entry.1)).sum::<usize>();
    let on_heap = match event {
        SceneEvent::Pointer { by, .. } => name(by),
        SceneEvent::Hover { ids, by, .. } | SceneEvent::Operation { ids, by, .. } => texts(ids) + name(by),
        SceneEvent::Position { id, outline, .. } => text(id) + points(outline),
        SceneEvent::Add { object, .. } => text(&object.id) + points(&object.outline) + map(&object.attributes),
        SceneEvent::Remove { id, .. } => text(id),
        SceneEvent::Attributes { id, attributes, .. } => text(id) + map(attributes),
        SceneEvent::Utterance { text: said, speaker, .. } => text(said) + name(speaker),
        SceneEvent::Mention(mention) => {
            texts(&mention.ids) + name(&mention.text) + name(&mention.speaker) + texts(&mention.tags)
        }
    };
    size_of::<SceneEvent>() + on_heap
}
