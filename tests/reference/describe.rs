//! Generation.

use kosoado::reference::{Dialogue, Language, Options};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::scenes::*;

fn describe(dialogue: &Dialogue, ids: &[String], language: Language) -> String {
    dialogue.describe(ids, &Options { language: Some(language), ..Options::default() }).unwrap().text
}

#[test]
fn says_no_more_than_it_must() {
    let dialogue = dialogue(&figure_1(), json!([mention(0, "4")]));
    let cases = [
        ("4", "それ", "that one"),
        ("6", "正方形", "the square"),
        ("3", "中くらいの三角", "the medium triangle"),
        ("12", "大きい三角2つ", "both large triangles"),
        ("67", "正方形と平行四辺形", "the square and the parallelogram"),
    ];
    for (ids, japanese, english) in cases {
        let ids: Vec<String> = ids.chars().map(String::from).collect();
        assert_eq!(
            [Language::Ja, Language::En].map(|language| describe(&dialogue, &ids, language)),
            [japanese, english]
        );
    }
}

#[test]
fn uses_a_label_and_a_landmark_when_it_must() {
    let control = |index: u32| {
        let attributes =
            if index == 7 { json!({ "type": "button", "label": "保存" }) } else { json!({ "type": "card" }) };
        json!({ "id": index.to_string(), "center": [index % 5 * 100, index / 5 * 100], "size": [80, 80], "attributes": attributes })
    };
    let dialogue = dialogue(&(0..20).map(control).collect(), json!([]));
    assert_eq!(describe(&dialogue, &["7".into()], Language::Ja), "ボタン");
    assert_eq!(describe(&dialogue, &["8".into()], Language::Ja), "ボタンの右のカード");
    for (id, language) in (0..20).flat_map(|id| [(id.to_string(), Language::Ja), (id.to_string(), Language::En)]) {
        let text = describe(&dialogue, std::slice::from_ref(&id), language);
        assert_eq!(resolve(&dialogue, &text).ids, [id], "{text}");
    }
}

#[test]
fn resolve_takes_a_description_back() {
    let mut random = StdRng::seed_from_u64(1);
    let (mut misses, mut total) = (Vec::new(), 0);
    for _ in 0..150 {
        let ids = ["1", "2", "3", "4", "5", "6", "7"].map(String::from);
        let mut events: Vec<Value> = ids.iter().map(|id| json!({ "t": 0, "type": "position", "id": id, "center": [random.random_range(0..900), random.random_range(0..600)] })).collect();
        for t in (1..random.random_range(1..6)).map(|step| step * 3_000) {
            let (id, size) = (ids.choose(&mut random).unwrap(), random.random_range(1..3));
            let some: String = ids.sample(&mut random, size).cloned().collect();
            let choices =
                [mention(t, &some), operation(t, id, "release"), json!({ "t": t, "type": "hover", "ids": [id] })];
            events.push(choices.choose(&mut random).unwrap().clone());
        }
        let dialogue = dialogue(&figure_1(), events.into());
        for (size, language) in
            [1, 1, 2, 3, 5].into_iter().flat_map(|size| [(size, Language::Ja), (size, Language::En)])
        {
            let mut target: Vec<String> = ids.sample(&mut random, size).cloned().collect();
            target.sort();
            let text = describe(&dialogue, &target, language);
            total += 1;
            misses.extend((resolve(&dialogue, &text).ids != target).then_some(text));
        }
    }
    println!("{} of {total} descriptions were taken back", total - misses.len());
    assert!(misses.len() * 100 <= total, "{misses:?}");
}
