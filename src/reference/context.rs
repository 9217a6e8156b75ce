//! A dialogue's state in plain terms, for `understand`.

use super::resolver::Resolver;
use super::world::record::Record;
use crate::scene::{Context, ObjectSummary, PastMention};

impl Resolver<'_> {
    pub fn context(&self) -> Context {
        let Self { board, history, .. } = *self;
        let (speaker, has_hands) = (self.options.speaker.clone(), !history.hands.is_empty());
        let mut context = Context { speaker, has_hands, ..Context::default() };
        for utterance in &history.utterances {
            context.utterances.push((utterance.text.clone(), utterance.speaker.clone()));
        }
        for mention in history.referents().filter(|mention| !mention.either) {
            context.mentions.push(PastMention {
                objects: mention.members.to_vec(),
                utterance: history.utterance_count - mention.utterance,
                end: mention.end,
                age: self.now - mention.time,
            });
        }
        let filmed_since = Record::of(board, history).filmed_since;
        for (entity, trace) in board.entities.iter().zip(&history.traces) {
            context.objects.push(ObjectSummary {
                id: entity.id.clone(),
                kind: entity.kind().or(entity.name()).map(Into::into),
                bounds: [entity.bounds.min, entity.bounds.max],
                filmed: filmed_since.is_some_and(|since| trace.placed >= since),
            });
        }
        context
    }
}
