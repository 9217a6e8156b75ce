//! The fixtures are two short documents and what Python made of them. `corpus.gold.jsonl` is rhoknp's reading of their
//! tags. `scored.jsonl` has the counts of a scorer that follows cohesion-tools, then the random answers that it scored.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Counts, GROUPS, Gold, Prediction};
use crate::anaphora::Exophor;
use crate::anaphora::annotation::AnnotatedDocument;
use crate::anaphora::document::Filler;
use crate::syntax::Case;

const DOCUMENTS: [&str; 2] = [
    include_str!("../../../tests/fixtures/anaphora/corpus/bakery.knp"),
    include_str!("../../../tests/fixtures/anaphora/corpus/shop.knp"),
];

fn golds() -> Vec<Gold> {
    Gold::read_table(include_str!("../../../tests/fixtures/anaphora/corpus.gold.jsonl")).unwrap()
}

fn filler(answer: &Value) -> Option<Filler> {
    let exophor = Exophor::ALL.into_iter().find(|exophor| answer == exophor.knp_name());
    answer.as_u64().map(|phrase| Filler::Phrase(phrase as usize)).or(exophor.map(Filler::Exophor))
}

#[test]
fn counts_equal_those_of_the_python_scorer() {
    let lines = include_str!("../../../tests/fixtures/anaphora/scored.jsonl").lines();
    let lines: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let (expected, golds) = (&lines[0], golds());
    for mode in ["fixed", "unfixed"] {
        let mut counts = Counts::default();
        for trial in &lines[1..] {
            let answers: Vec<(usize, [Value; 4], usize, bool)> =
                serde_json::from_value(trial["answers"].clone()).unwrap();
            let predictions = answers.into_iter().map(|(predicate, arguments, best, accepted)| {
                let arguments = arguments.map(|answer| Some((filler(&answer)?, 0.5)));
                (predicate, Prediction { arguments, subject_in_sentence: Some((best, accepted)) })
            });
            let gold = golds.iter().find(|gold| trial["doc"] == gold.doc).unwrap();
            counts.add(gold, &predictions.collect(), mode == "fixed");
        }
        for (case, (group, buckets)) in Case::ALL.into_iter().flat_map(|case| GROUPS.map(|group| (case, group))) {
            let score = counts.score(&[case], buckets);
            assert_eq!(
                json!([score.right, score.given, score.gold]),
                expected[mode][case.name()][group],
                "{mode} {group}"
            );
        }
        let (protocol, score) = (counts.protocol, counts.protocol.score);
        let found =
            json!([protocol.zeros, score.right, score.given, score.gold, (protocol.accuracy() * 10.0).round() / 10.0]);
        assert_eq!(
            found,
            json!(["zeros", "tp", "sys", "gold", "antecedent_accuracy"].map(|key| &expected["protocol"][key]))
        );
    }
}

#[test]
fn tags_are_read_as_rhoknp_reads_them() {
    let answers = |gold: &Gold| -> BTreeSet<String> {
        let slots = gold.slots.iter().flat_map(|slot| slot.ok.iter().map(move |(target, _)| (slot, target)));
        slots.map(|(slot, target)| format!("{} {:?} {:?} {target:?}", slot.pred, slot.case, slot.bucket)).collect()
    };
    for (file, gold) in DOCUMENTS.into_iter().zip(golds()) {
        let own = Gold::from_annotation(&AnnotatedDocument::from_knp(&gold.doc, file).unwrap());
        assert_eq!(answers(&own), answers(&gold));
    }
}
