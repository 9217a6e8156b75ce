//! A first pass over a corpus, for what is fixed before the weights are fitted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::replay::{in_scene, replay};
use super::settings::Settings;
use crate::reference::learned::Setup;
use crate::reference::learned::schema::Schema;
use crate::reference::learned::sections::Sections;
use crate::reference::learned::subwords::Heard;
use crate::reference::{Dialogue, Options};
use crate::scene::{Mention, Scene, SceneEvent};
use crate::words::fold::fold;
use crate::{ErrorCode, Result};

/// With a byte for each weight, this keeps a model under 2 MB.
const MOST_WEIGHTS: usize = 3_000_000;

/// The model's setup, and the row of each subword that it has room for.
pub fn survey(scenes: &[Scene], settings: Settings) -> Result<(Setup, FxHashMap<String, u32>)> {
    if mentions(scenes).next().is_none() {
        return Err(ErrorCode::InvalidCorpus.because("the scenes have no mention with a text to learn from"));
    }
    let (mut objects, mut counts) = (Vec::new(), FxHashMap::<String, u32>::default());
    let mut count = |subword: &str| {
        match counts.get_mut(subword) {
            Some(count) => *count += 1,
            None => drop(counts.insert(subword.into(), 1)),
        }
        None
    };
    for (index, scene) in scenes.iter().enumerate() {
        let visit = |dialogue: &Dialogue, _: &Mention, text: &str, options: &Options| {
            Heard::new(&dialogue.resolver(options)?.said(text), settings.adapt_to_speakers, &mut count);
            Ok(None)
        };
        objects.extend(replay(scene, &Options::default(), visit).map_err(in_scene(index, scene))?);
    }
    let setup = Setup {
        schema: Schema::of(&objects),
        uses_lexicon: settings.from_built_in,
        adapts_to_speakers: settings.adapt_to_speakers,
        largest_set: largest_set(scenes),
        pronouns: pronouns(scenes),
    };
    let room = MOST_WEIGHTS / Sections::new(&setup.schema, setup.largest_set).relation.end;
    Ok((setup, commonest(counts).take(room).zip(0..).collect()))
}

fn mentions(scenes: &[Scene]) -> impl Iterator<Item = (&Mention, &str)> {
    scenes.iter().flat_map(|scene| &scene.events).filter_map(|event| match event {
        SceneEvent::Mention(mention) => Some((mention, mention.text.as_deref()?)),
        _ => None,
    })
}

/// 1 unless one mention in a hundred is of a set.
fn largest_set(scenes: &[Scene]) -> usize {
    let sizes = mentions(scenes).filter(|(mention, _)| !mention.either).map(|(mention, _)| mention.ids.len());
    let sizes: Vec<usize> = sizes.filter(|&size| size > 1).collect();
    sizes.iter().copied().max().filter(|_| sizes.len() * 100 >= mentions(scenes).count()).unwrap_or(1)
}

/// The folded expressions that are more often tagged as pronouns than not, sorted.
fn pronouns(scenes: &[Scene]) -> Vec<String> {
    let mut votes = BTreeMap::<String, i64>::new();
    for (mention, text) in mentions(scenes) {
        *votes.entry(fold(text)).or_default() +=
            if mention.tags.iter().any(|tag| tag == "pronoun" || tag == "dpr") { 1 } else { -1 };
    }
    votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(text, _)| text).collect()
}

/// The subwords worth a row, the worthiest first.
fn commonest(counts: FxHashMap<String, u32>) -> impl Iterator<Item = String> {
    // One sighting of a whole word is worth keeping; of anything else, it is noise.
    let mut subwords: Vec<(String, u32)> =
        counts.into_iter().filter(|(subword, count)| *count > 1 || subword.starts_with("w ")).collect();
    let worth = |(subword, count): &(String, u32)| Reverse(count * if subword.starts_with("w ") { 4 } else { 1 });
    subwords.sort_by(|a, b| (worth(a), &a.0).cmp(&(worth(b), &b.0)));
    subwords.into_iter().map(|(subword, _)| subword)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::examples::Corpus;
    use super::*;

    #[test]
    fn attributes_count_although_their_objects_are_gone_by_the_end() {
        let scene = json!({ "objects": [{ "id": "a", "center": [0, 0], "attributes": { "kind": "cup" } }], "events": [
            { "t": 0, "type": "add", "object": { "id": "b", "center": [9, 0], "attributes": { "kind": "book" } } },
            { "t": 1, "type": "mention", "ids": ["b"], "text": "libro" },
            { "t": 2, "type": "attributes", "id": "a", "attributes": { "kind": "pen" } },
            { "t": 2, "type": "remove", "id": "b" },
            { "t": 3, "type": "mention", "ids": ["a"], "text": "plumo" },
        ] });
        let corpus = Corpus::new(&vec![serde_json::from_value(scene).unwrap(); 2], Settings::default()).unwrap();
        assert_eq!(corpus.setup.schema.categories[0].values, ["book", "cup", "pen"]);
        let answers: Vec<_> = corpus.examples.iter().map(|example| example.answers.clone()).collect();
        assert_eq!(answers, [[1], [0], [1], [0]]);
    }
}
