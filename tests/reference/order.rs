//! No answer depends on the order in which a scene lists its objects, and a tie shows as a tie.

use kosoado::reference::Resolution;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::scenes::*;

const EXPRESSIONS: &str = "赤と青の間の緑, 右の2つ, 赤いの3つ, 左上のやつ, 赤の右の青, 青の隣, 緑に2番目に近いやつ, 赤と青, \
    赤と青と緑, 上から2番目の赤, 2行目の左から3番目, 最後の青, 赤以外全部, 青と同じ大きさのやつ, 赤いの全部の間, 緑より大きい赤, \
    the reds on the left, the one after the green one, the next one, the other one, the previous one, those two, \
    the cheapest, the two cheapest, the red ones under $30, the button for Kato, all the buttons for Mori, \
    the button in the card, the second card, the one farthest from the blue ones, the one touching a red one";

fn scene(random: &mut StdRng, is_grid: bool) -> Vec<Value> {
    let (count, columns) = (random.random_range(3..=40), random.random_range(2..=7));
    let object = |index: u32| {
        let (center, size) = if is_grid {
            ([index % columns * 60, index / columns * 60], [40, 40])
        } else {
            ([(); 2].map(|()| random.random_range(0..600)), [(); 2].map(|()| random.random_range(10..140)))
        };
        let attributes = json!({
            "color": (["red", "green", "blue"].choose(random)),
            "type": (["button", "card"].choose(random)),
            "label": (["Kato", "Mori", "Edit", "Share"].choose(random)),
            "price": random.random_range(1..6) * 10,
        });
        json!({ "id": index.to_string(), "center": center, "size": size, "attributes": attributes })
    };
    (0..count).map(object).collect()
}

/// Whether each candidate of `one` is as likely in `other`. A list that is full may have left out some of a tie.
fn agrees(one: &Resolution, other: &Resolution) -> bool {
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.max(b);
    let sorted = |ids: &[String]| ids.iter().cloned().collect::<std::collections::BTreeSet<_>>();
    one.candidates.iter().zip(&other.candidates).all(|(own, at_same_rank)| {
        let same = other.candidates.iter().find(|candidate| sorted(&candidate.ids) == sorted(&own.ids));
        let counterpart = same.or(other.candidates.last()).unwrap();
        is_close(own.probability, at_same_rank.probability) && is_close(own.probability, counterpart.probability)
    })
}

#[test]
fn shuffling_the_objects_changes_no_probability() {
    let mut random = StdRng::seed_from_u64(16);
    let mut changed = Vec::new();
    for round in 0..40 {
        let mut objects = scene(&mut random, round % 2 == 0);
        let events = if round % 4 < 2 { json!([]) } else { json!([mention(0, "0"), mention(1_000, "2")]) };
        let listed = dialogue(&json!(objects), events.clone());
        objects.shuffle(&mut random);
        let shuffled = dialogue(&json!(objects), events);
        for text in EXPRESSIONS.split(", ") {
            if !agrees(&resolve(&listed, text), &resolve(&shuffled, text)) {
                changed.push(format!("{text} in scene {round}"));
            }
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn two_of_a_column_of_three_are_a_tie() {
    let cell =
        |index: u32| json!({ "id": index.to_string(), "center": [index % 3 * 60, index / 3 * 60], "size": [40, 40] });
    let found = resolve(&dialogue(&(0..9).map(cell).collect(), json!([])), "右の2つ");
    let mut pairs: Vec<String> = found.candidates[..3].iter().map(|candidate| candidate.ids.concat()).collect();
    pairs.sort();
    assert_eq!(pairs, ["25", "28", "58"]);
    assert!(found.candidates[..3].iter().all(|pair| (pair.probability - 1.0 / 3.0).abs() < 0.05), "{found:?}");
}
