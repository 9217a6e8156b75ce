//! Noisy pointers, and the mouse that must not be taken for one.

use kosoado::reference::{Dialogue, Options};
use rand::prelude::*;
use serde_json::{Value, json};

use crate::scenes::*;

/// Boxes 60 across, at x = 100, 300 and 500.
fn after(events: &[Value]) -> Dialogue {
    let object = |(id, x)| json!({ "id": id, "center": [x, 100], "size": [60, 60] });
    dialogue(&json!([("a", 100), ("b", 300), ("c", 500)].map(object)), json!(events))
}

/// Two seconds of samples from `start`, each up to `noise` away from the point.
fn look(start: u32, [x, y]: [f64; 2], noise: f64, interval: usize, seed: u64) -> Vec<Value> {
    let mut random = StdRng::seed_from_u64(seed);
    let mut off = || random.random_range(-noise..=noise);
    (start..start + 2_000).step_by(interval).map(|t| pointer(t, x + off(), y + off())).collect()
}

fn is_pointed_at(dialogue: &Dialogue) -> bool {
    let found = dialogue.resolve("this", &Options { explain: Some(true), ..Options::default() }).unwrap();
    json!(found).to_string().contains("hover:now")
}

#[test]
fn one_stray_sample_does_not_outweigh_a_look() {
    for seed in 0..10 {
        for (noise, interval) in [(0.0, 100), (1.0, 16), (10.0, 100), (25.0, 33), (60.0, 16)] {
            let mut events = look(0, [100.0, 100.0], noise, interval, seed);
            events.push(pointer(2_000, 500.0, 100.0));
            assert_resolves(&after(&events), "this = a \n これ = a");
            events.push(pointer(2_020, 100.0, 100.0));
            assert_resolves(&after(&events), "this = a");
        }
    }
}

#[test]
fn near_counts_and_far_does_not() {
    for seed in 0..10 {
        assert_resolves(&after(&look(0, [300.0, 160.0], 15.0, 33, seed)), "this = b");
        assert!(!is_pointed_at(&after(&look(0, [300.0, 300.0], 15.0, 33, seed))));
    }
}

#[test]
fn a_new_look_takes_over() {
    let mut events = look(0, [100.0, 100.0], 25.0, 33, 1);
    events.extend(look(2_000, [500.0, 100.0], 25.0, 33, 2).into_iter().take(12));
    assert_resolves(&after(&events), "this = c");
}

#[test]
fn a_pointer_called_gaze_needs_no_noise_to_count_as_near() {
    let beside = |by: &str| after(&[json!({ "t": 0, "type": "pointer", "x": 300, "y": 150, "by": by })]);
    assert_resolves(&beside("gaze"), "this = b");
    assert!(!is_pointed_at(&beside("mouse")));
}

#[test]
fn a_mouse_is_where_its_last_sample_is() {
    let resting = look(0, [100.0, 100.0], 1.0, 16, 0);
    let travel = (1..=9).map(|step| pointer(2_000 + 16 * step, 100.0 + 20.0 * f64::from(step), 100.0));
    let mut events = [resting.clone(), travel.collect()].concat();
    assert_resolves(&after(&events), "this = b");
    events.pop();
    assert!(!is_pointed_at(&after(&events)), "beside an object is not on it");
    assert_resolves(&after(&[pointer(0, 100.0, 100.0), pointer(2_000, 500.0, 100.0)]), "this = c");

    let leap_and_stay = after(&[resting, vec![pointer(2_000, 500.0, 100.0)]].concat());
    assert_eq!(
        leap_and_stay.resolve("this", &Options { now: Some(2_400.0), ..Options::default() }).unwrap().ids,
        ["c"]
    );
}
