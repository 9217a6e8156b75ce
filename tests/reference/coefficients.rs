//! The coefficients, as a trainer reaches them.
#![cfg(not(target_arch = "wasm32"))]

use kosoado::reference::{Coefficients, Dialogue, Options, ReferenceModel, Resolution};
use serde_json::json;

use crate::scenes::*;

fn resolve_with(dialogue: &Dialogue, text: &str, model: &ReferenceModel, values: &[(&str, f64)]) -> Resolution {
    let mut coefficients = model.coefficients().clone();
    for &(name, value) in values {
        coefficients.set(name, value).unwrap();
    }
    let model = Some(model.with_coefficients(coefficients));
    dialogue.resolve(text, &Options { model, ..Options::default() }).unwrap()
}

#[test]
fn a_coefficient_is_the_fit_that_it_says() {
    let button = |id, x, label| json!({ "id": id, "center": [x, 0], "attributes": { "label": label } });
    let dialogue = dialogue(&json!([button("a", 0, "Invoice"), button("b", 50, "Invoice copy")]), json!([]));
    let model = ReferenceModel::default().with_lexicon("\"invoice\": bill").unwrap();
    // The paper's Table 4 for a word with two concepts: the quoted text, and itself as a name.
    let likelihood = |fit: f64| fit / (fit + (2.0 - fit) / 2.0);
    for fit in [0.1, 0.5] {
        // At a sharpness of 1 the posterior is not calibrated, so its odds are the likelihoods'.
        let values = [("appearance.part_of_label", fit), ("page.sharpness", 1.0)];
        let found = resolve_with(&dialogue, "bill", &model, &values).candidates;
        let odds = found[1].probability / found[0].probability;
        assert!((odds - likelihood(fit) / likelihood(1.0)).abs() < 1e-6, "{found:?}");
    }
}

#[test]
fn every_coefficient_starts_within_its_range_and_gives_probabilities_at_both_ends() {
    let dialogue =
        dialogue(&shapes(1.0), json!([mention(0, "rb"), operation(500, "g", "move"), pointer(900, 0.0, 200.0)]));
    let texts = [
        "あれ",
        "その右の三角",
        "残り",
        "他の図形",
        "右の2つ",
        "丸と緑の間の小さい四角",
        "青の隣の上向きの三角",
        "それじゃない",
    ];
    let model = ReferenceModel::default();
    let listed = model.coefficients().list();
    assert!(listed.len() > 80);
    for coefficient in listed {
        assert!(coefficient.range.contains(&coefficient.value), "{coefficient:?}");
        for value in [*coefficient.range.start(), *coefficient.range.end()] {
            for text in texts {
                let probability = resolve_with(&dialogue, text, &model, &[(coefficient.name, value)]).probability;
                assert!(probability > 0.0 && probability <= 1.0, "{text} with {} = {value}", coefficient.name);
            }
        }
    }
}

#[test]
fn an_unknown_name_or_a_value_out_of_range_is_refused() {
    let mut coefficients = Coefficients::default();
    for (name, value) in [("word.nothin", 0.5), ("word.nothing", 1.5), ("word.nothing", f64::NAN)] {
        assert!(coefficients.set(name, value).unwrap_err().message.contains(name));
    }
    assert_eq!(coefficients, Coefficients::default());
}
