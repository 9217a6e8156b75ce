//! Seeded damage to text, JSON and bytes. The study's tests use it too.

#![allow(dead_code, reason = "each test program uses a part")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// Runs `check` so many times, or `KOSOADO_FUZZ` times that. Each round has a seed of its own, from `KOSOADO_SEED` on.
pub fn fuzz(rounds: u64, mut check: impl FnMut(&mut StdRng)) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let first = setting("KOSOADO_SEED").unwrap_or(0);
    let seeds = first..first + rounds * setting("KOSOADO_FUZZ").unwrap_or(1);
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| check(&mut StdRng::seed_from_u64(seed)))).is_err();
    let failed: Vec<u64> = seeds.filter(fails).take(5).collect();
    assert!(failed.is_empty(), "failed with KOSOADO_SEED at {failed:?}");
}

const SCRAPS: [&str; 36] = [
    "", " ", "\t", "\n", "\r", "\0", "\u{feff}", "\u{3099}", "\u{200b}", "\u{3000}", "😀", "𠮷", "ｶﾞ", "İ", "１", "*",
    "+", "#", "_", "-", ",", ":", "|", "(", ")", "「", "」", "\"", "\\", "<", "&", "$", "=", "{}", "。", "EOS\n",
];
const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "7", "-1", "-2", "255", "65536", "4294967295", "9223372036854775807", "1e999"];

/// A few edits: to characters, to numbers, to whole fields and to whole lines.
pub fn text(original: &str, random: &mut StdRng) -> String {
    let mut text = original.to_owned();
    for _ in 0..random.random_range(1..=3) {
        let mut parts: Vec<&str> = match random.random_range(0..3) {
            0 => text.split_inclusive(|_| true).collect(),
            1 => text.split_inclusive(['\n', '\t', ' ', ',', '"', '<', '>']).collect(),
            _ => text.split_inclusive('\n').collect(),
        };
        if parts.is_empty() {
            break;
        }
        let [at, other] = [(); 2].map(|()| random.random_range(0..parts.len()));
        let renumbered = parts[at].replacen(|c: char| c.is_ascii_digit(), NUMBERS.choose(random).unwrap(), 1);
        match random.random_range(0..12) {
            0 | 1 => parts[at] = "",
            2 | 3 => parts[at] = parts[other],
            4 => parts.swap(at, other),
            5 => parts.insert(at, parts[at]),
            6 => parts.insert(at, parts[other]),
            7 | 8 => parts.insert(at, SCRAPS.choose(random).unwrap()),
            9 => parts.truncate(at.max(other)),
            _ => parts[at] = &renumbered,
        }
        text = parts.concat();
    }
    text
}

/// Changes one value somewhere within `value`, mostly to another of its type, so that it is still read.
pub fn json(value: &mut Value, random: &mut StdRng) {
    let goes_deeper = random.random_bool(0.93);
    match value {
        Value::Array(items) if !items.is_empty() => {
            let [at, other] = [(); 2].map(|()| random.random_range(0..items.len()));
            match random.random_range(0..4) {
                _ if goes_deeper => json(&mut items[at], random),
                0 => items.clear(),
                1 => items.swap(at, other),
                2 => items.push(items[at].clone()),
                _ => drop(items.remove(at)),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(random.random_range(0..fields.len())).unwrap().clone();
            if goes_deeper { json(&mut fields[&key], random) } else { drop(fields.remove(&key)) }
        }
        Value::String(string) if goes_deeper => *string = text(string, random),
        Value::Bool(flag) if goes_deeper => *flag = !*flag,
        Value::Number(_) if goes_deeper => {
            let numbers = json!([
                0,
                1,
                2,
                3,
                -1,
                -2,
                0.5,
                5e-324,
                1e-160,
                1e12,
                -1e12,
                1e308,
                -1e308,
                u32::MAX,
                i64::MAX,
                u64::MAX
            ]);
            *value = numbers.as_array().unwrap().choose(random).unwrap().clone();
        }
        _ => *value = [json!(null), json!(""), json!(1), json!([]), json!({})].choose(random).unwrap().clone(),
    }
}

/// Changes a few bytes. Runs of zeros are untrained weights, and are passed over.
pub fn bytes(bytes: &mut Vec<u8>, random: &mut StdRng) {
    let live: Vec<usize> = (1..bytes.len() - 4).filter(|&at| bytes[at] | bytes[at - 1] != 0).collect();
    for _ in 0..random.random_range(1..=2) {
        // Lengths, thresholds and settings lie at the ends, and weights between them.
        let near_end = (live.len() as f64).powf(random.random()) as usize - 1;
        let at =
            live[[near_end, live.len() - 1 - near_end, random.random_range(0..live.len())][random.random_range(0..3)]];
        match random.random_range(0..8) {
            0 | 1 => bytes[at] ^= 1 << random.random_range(0..8),
            2 => bytes[at] = bytes[at].wrapping_add(1),
            3 => bytes[at] = bytes[at].wrapping_sub(1),
            4 | 5 => bytes[at] = *[0, 1, 0x7f, 0x80, 0xff].choose(random).unwrap(),
            6 => bytes[at..at + 4]
                .copy_from_slice(&[f32::NAN, f32::MAX, f32::NEG_INFINITY].choose(random).unwrap().to_le_bytes()),
            _ => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        }
    }
}
