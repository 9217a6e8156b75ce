//! Runs the examples of the rules.

use super::{english, japanese, read_observed};
use crate::reference::Dialogue;
use crate::scene::Scene;
use crate::understand::speech::Speech;
use crate::understand::{Actions, Options};

#[test]
fn each_rule_applies_to_the_bracketed_words_of_its_examples() {
    let tangram = Actions::from_lexicon(include_str!("../../../lexicons/tangram.txt")).unwrap();
    let actions = tangram.with_lexicon("action delete object: 消す, 削除, delete").unwrap();
    let scene: Scene = serde_json::from_str(r#"{ "objects": [{ "id": "a", "center": [0, 0] }] }"#).unwrap();
    let (dialogue, options) = (Dialogue::new(&scene, Default::default()).unwrap(), Options::default());
    let mut misses = Vec::new();
    for rule in japanese::PASSES.into_iter().chain(english::PASSES).flatten() {
        assert!(!rule.examples.is_empty(), "{} has no example", rule.name);
        for example in rule.examples {
            let wanted = example.find('[').unwrap()..example.find(']').unwrap() - 1;
            let text = example.replace(['[', ']'], "");
            let mut applied = Vec::new();
            let speech = Speech::new(&text, &actions, &dialogue, &options).unwrap();
            read_observed(&speech, &mut |used, tokens| {
                applied.push((used.name, tokens[0].bytes.start..tokens[tokens.len() - 1].bytes.end));
            })
            .unwrap();
            if !applied.contains(&(rule.name, wanted)) {
                let applied: Vec<_> = applied.into_iter().map(|(name, bytes)| (name, &text[bytes])).collect();
                misses.push(format!("{}: {example} had {applied:?}", rule.name));
            }
        }
    }
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}
