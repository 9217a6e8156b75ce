//! Utterances that the text models read, after other utterances and their mentions.

use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::Dialogue;
use kosoado::syntax::Parser;
use kosoado::understand::{Actions, Options, TimedWord, understand_with_models};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::expressions::scene;
use crate::mutate::{self, fuzz};

const UTTERANCES: [&str; 5] = [
    "そこの赤い三角と正方形を（急いで）棚から持ってきて。",
    "はい、お持ちしました。どこに置きますか？",
    "「それは𠮷田さんのだ」と聞いたので、\n洗っておきました。",
    "あ、もう入っていませんね。捨てておきます。",
    "これですね。どうぞ。",
];

fn utterance(random: &mut StdRng) -> String {
    let text = UTTERANCES.choose(random).unwrap();
    if random.random() { mutate::text(text, random) } else { text.to_string() }
}

#[test]
fn spans_and_probabilities_are_sound() {
    let parser = Parser::from_bytes(include_bytes!("../../../models/parser.bin")).unwrap();
    let models = (parser, AnaphoraModel::from_bytes(include_bytes!("../../../models/anaphora.bin")).unwrap());
    let mut omitted = 0;
    fuzz(300, |random| {
        let mut scene = scene();
        let events = scene["events"].as_array_mut().unwrap();
        for speaker in ["A", "B"] {
            events.push(json!({ "t": 3000, "type": "utterance", "speaker": speaker, "text": utterance(random) }));
            let start = random.random_range(0..40);
            events.push(json!({ "t": 3000, "type": "mention", "ids": ["a"], "text": "三角", "start": start }));
        }
        let Ok(dialogue) = Dialogue::new(&serde_json::from_value(scene).unwrap(), Default::default()) else { return };
        let text = utterance(random);
        let words = Vec::from_iter(text.contains("これ").then(|| TimedWord { text: "これ".into(), t: 500.0 }));
        let options = Options { words, ..Options::default() };
        let Ok(clauses) = understand_with_models(&text, &Actions::default(), &dialogue, &models, &options) else {
            return;
        };
        let units: Vec<u16> = text.encode_utf16().collect();
        for clause in &clauses {
            for span in clause.arguments.iter().filter_map(|one| one.span.as_ref()).chain([&clause.predicate]) {
                assert_eq!(String::from_utf16(&units[span.start..span.end]).unwrap(), span.text, "{text}");
            }
            for argument in &clause.arguments {
                let total: f64 = argument.candidates.iter().map(|candidate| candidate.probability).sum();
                assert!((0.0..=1.0 + 1e-9).contains(&argument.probability) && total < 1.0 + 1e-9, "{text}: {clause:?}");
                omitted += usize::from(argument.omitted);
            }
        }
    });
    assert!(omitted > 100, "{omitted}");
}
