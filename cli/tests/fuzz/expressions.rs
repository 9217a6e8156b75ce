//! Expressions, scenes and lexicons.

use kosoado::reference::{Dialogue, Language, Options, ReferenceModel, Resolution};
use kosoado::scene::Scene;
use kosoado::tangram::{Area, scatter};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::mutate::{self, fuzz};

const LEXICONS: [&str; 2] = [include_str!("../../../lexicons/ja.txt"), include_str!("../../../lexicons/en.txt")];
const EXPRESSIONS: [&str; 12] = [
    "それを正方形の右の大きい三角の上にくっつけて",
    "赤と青の三角のうち、右から2番目に小さい方",
    "さっき回した三角と丸以外の残り全部",
    "右、じゃなくて左上向きのもう1つの三角",
    "2つの三角の間にある一番明るい図形",
    "(三角 (右 (正方形)) (と (丸) (保存)))",
    "put the second triangle from the left next to the one that you flipped",
    "of the two red ones, the one larger than the square and not touching it",
    "both triangles between the square and the #e02b20 piece",
    "the first two pieces in the 2nd row, no, the 3rd nearest to Save",
    "those inside the same shape as this",
    "la ruĝa taso dekstre de la blua libro",
];

/// Every kind of object and event.
pub fn scene() -> Value {
    let mut objects = json!(scatter(3, Area::default()));
    objects.as_array_mut().unwrap().extend([
json!({ "id": "a", "center": [40, 40], "size": [80, 30], "attributes": { "label": "Save 保存", "color": "#e02b20" } }),
json!({ "id": "b", "center": [90, 40], "attributes": { "shape": "circle", "size": 3, "color": "blue", "kind": "cup" } }),
]);
    json!({ "objects": objects, "now": 9000, "events": [
{ "t": 0, "type": "pointer", "x": 40, "y": 40 },
{ "t": 200, "type": "pointer", "x": 400, "y": 300 },
{ "t": 500, "type": "hover", "ids": ["2"], "by": "left" },
{ "t": 900, "type": "operation", "ids": ["1"], "action": "rotate" },
{ "t": 950, "type": "position", "id": "1", "center": [60, 70] },
{ "t": 960, "type": "position", "id": "b", "outline": [[0, 0], [9, 0], [0, 9]] },
{ "t": 2000, "type": "utterance", "text": "その2つとそれ", "speaker": "A" },
{ "t": 2000, "type": "mention", "ids": ["1", "2"], "text": "その2つ", "start": 0 },
{ "t": 2100, "type": "add", "object": { "id": "c", "center": [50, 50, 9], "width": 20, "height": 20 } },
{ "t": 2200, "type": "position", "id": "a", "center": [40, 40, 90] },
{ "t": 2300, "type": "attributes", "id": "c", "attributes": { "label": "mug" } },
{ "t": 2400, "type": "pointer", "x": 70, "y": 70, "by": "gaze" },
{ "t": 2500, "type": "remove", "id": "2" },
] })
}

/// The pieces of the lexicons' words, which spell most words and many near misses.
fn syllables() -> Vec<&'static str> {
    let lines = LEXICONS.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#'));
    let words = lines.filter_map(|line| line.split_once([':', '=']));
    // The same number from each line, so that grammar is as likely as nouns.
    words
        .flat_map(|(_, words)| words.split([',', '|', '(', ')']).filter(|word| !word.trim().is_empty()).take(3))
        .collect()
}

fn expression(words: &[&str], random: &mut StdRng) -> String {
    let mut parts: Vec<&str> = EXPRESSIONS.choose(random).unwrap().split_inclusive([' ', 'の', 'と', '、']).collect();
    if random.random() {
        parts.clear();
    }
    for _ in 0..random.random_range(0..10) {
        let word = if random.random_bool(0.2) {
            ["の", "と", "、", " of ", " and ", " 0 ", " 2 "].choose(random)
        } else {
            words.choose(random)
        };
        parts.insert(random.random_range(0..=parts.len()), word.unwrap());
    }
    if random.random_bool(0.3) { mutate::text(&parts.concat(), random) } else { parts.concat() }
}

fn assert_is_distribution(text: &str, found: &Resolution) {
    let total: f64 = found.candidates.iter().map(|candidate| candidate.probability).sum();
    assert!(found.probability > 0.0 && total < 1.0 + 1e-9, "{text}: {found:?}");
    // JSON has no NaN.
    assert!(!json!(found).to_string().contains("null,"), "{text}: {found:?}");
}

/// Returns whether the expression was resolved.
fn ask(dialogue: &Dialogue, text: &str, random: &mut StdRng) -> bool {
    let options = Options {
        paper: Some(random.random_bool(0.2)),
        explain: Some(random.random_bool(0.3)),
        start: Some(random.random_range(0..8)),
        ..Options::default()
    };
    let units: Vec<u16> = text.encode_utf16().collect();
    for found in dialogue.find_expressions(text, &options).unwrap_or_default() {
        assert_eq!(String::from_utf16(&units[found.start..found.end]).unwrap(), found.text);
        assert_is_distribution(text, &found.resolution);
    }
    dialogue.resolve(text, &options).inspect(|found| assert_is_distribution(text, found)).is_ok()
}

/// Resolves and describes in a scene. Returns whether the scene was taken.
pub fn exercise(scene: Value, model: &ReferenceModel, random: &mut StdRng) -> bool {
    let Ok(scene) = serde_json::from_value::<Scene>(scene) else { return false };
    let Ok(dialogue) = Dialogue::new(&scene, Options { model: Some(model.clone()), ..Options::default() }) else {
        return false;
    };
    for _ in 0..3 {
        ask(&dialogue, EXPRESSIONS.choose(random).unwrap(), random);
    }
    let count = random.random_range(1..=2);
    let ids: Vec<String> = scene.objects.sample(random, count).map(|object| object.id.clone()).collect();
    let options = Options { language: [Language::Ja, Language::En].choose(random).cloned(), ..Options::default() };
    if let Ok(description) = dialogue.describe(&ids, &options) {
        assert!((0.0..=1.0).contains(&description.probability), "{description:?}");
    }
    true
}

#[test]
fn expressions() {
    let line = json!({ "id": "a", "outline": [[0, 0], [1, 1], [2, 2]] });
    let scenes =
        [scene(), scene(), json!({ "objects": [] }), json!({ "objects": [line, { "id": "b", "center": [1, 1] }] })];
    let dialogues =
        scenes.map(|scene| Dialogue::new(&serde_json::from_value(scene).unwrap(), Options::default()).unwrap());
    let (words, mut resolved) = (syllables(), 0);
    fuzz(20_000, |random| {
        resolved += usize::from(ask(dialogues.choose(random).unwrap(), &expression(&words, random), random));
    });
    assert!(resolved > 15_000);
}

#[test]
fn scenes() {
    let models = [ReferenceModel::default(), ReferenceModel::from_bytes(crate::models::REFERENCE).unwrap()];
    let mut taken = 0;
    fuzz(600, |random| {
        let mut scene = scene();
        (0..random.random_range(1..5)).for_each(|_| mutate::json(&mut scene, random));
        taken += usize::from(exercise(scene, &models[usize::from(random.random_bool(0.1))], random));
    });
    assert!(taken > 100);
}

#[test]
fn a_trained_model_takes_scenes_of_no_and_of_one_object() {
    let model = ReferenceModel::from_bytes(crate::models::REFERENCE).unwrap();
    let scenes = [json!({ "objects": [] }), json!({ "objects": [{ "id": "a", "center": [0, 0] }] })];
    fuzz(50, |random| assert!(scenes.iter().all(|scene| exercise(scene.clone(), &model, random))));
}

#[test]
fn lexicons() {
    let mut taken = 0;
    fuzz(300, |random| {
        let lines: Vec<&str> = LEXICONS.choose(random).unwrap().split_inclusive('\n').collect();
        let is_kept = |line: &&str| line.starts_with(['$', 'l']) || random.random_bool(0.05);
        let file = lines.into_iter().filter(is_kept).collect::<String>();
        if let Ok(model) = ReferenceModel::default().with_lexicon(&mutate::text(&file, random)) {
            taken += usize::from(exercise(scene(), &model, random));
        }
    });
    assert!(taken > 30);
}
