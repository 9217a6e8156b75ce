//! Plain text, files of trees, and trees as JSON.

use std::sync::LazyLock;

use kosoado::anaphora::{Analysis, AnaphoraModel, AnaphoraOptions};
use kosoado::filled_text::{FillOptions, fill_omissions_with};
use kosoado::syntax::{Parser, Tree, TreeFormat, Turn, read_tree};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::mutate::{self, fuzz};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const TEXT: &str = "太郎は「本を買った。読むの？」と、ｶﾒﾗ（中古）を持つ花子に言われ、静かだった😀\nhttp://a.example/で3,000円を払って帰らせた。";

fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{ROOT}/{path}")).unwrap()
}

pub static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::from_bytes(&read("models/parser.bin")).unwrap());
static MODELS: LazyLock<[AnaphoraModel; 2]> = LazyLock::new(|| {
    ["anaphora", "anaphora-paper"].map(|name| AnaphoraModel::from_bytes(&read(&format!("models/{name}.bin"))).unwrap())
});

/// A tree passes the checks that a user's must, and comes back from JSON as it was.
pub fn assert_is_sound(tree: &Tree) {
    assert_eq!(&serde_json::from_value::<Tree>(json!(tree)).unwrap(), tree);
}

pub fn analyse(tree: &Tree, model: &AnaphoraModel) {
    let options =
        AnaphoraOptions { explain: Some(true), subject_in_sentence: Some(true), ..AnaphoraOptions::default() };
    let Ok(Analysis { predicates, links }) = model.analyze_all(tree, &options) else { return };
    let units: Vec<u16> = tree.text.encode_utf16().collect();
    for predicate in &predicates {
        for span in predicate.arguments.iter().flat_map(|argument| &argument.antecedent).chain([&predicate.predicate]) {
            // A span's text leaves out what is no word, such as ruby.
            let written = String::from_utf16(&units[span.start..span.end]).unwrap();
            let mut rest = written.chars();
            assert!(span.text.chars().all(|wanted| rest.any(|found| found == wanted)), "{span:?} in {written}");
            let ends = |text: &str| (text.chars().next(), text.chars().next_back());
            assert_eq!(ends(&written), ends(&span.text));
        }
        assert!(
            predicate.arguments.iter().all(|argument| (0.0..=1.0).contains(&argument.probability)),
            "{predicate:?}"
        );
    }
    for all in [false, true] {
        let options = FillOptions { all: Some(all), pronouns: Some(links.clone()), ..FillOptions::default() };
        fill_omissions_with(tree, &predicates, &options).unwrap();
    }
}

#[test]
fn text() {
    let sample = include_str!("../../../benches/lib/sample.txt");
    let lines: Vec<&str> = sample.lines().collect();
    fuzz(500, |random| {
        let text = [TEXT, lines.choose(random).unwrap()].concat();
        let tree =
            PARSER.parse(&(0..random.random_range(1..8)).fold(text, |text, _| mutate::text(&text, random))).unwrap();
        assert_is_sound(&tree);
        analyse(&tree, MODELS.choose(random).unwrap());
    });
}

#[test]
fn forms_of_text() {
    let folder = std::fs::read_dir(format!("{ROOT}/tests/fixtures/forms")).unwrap();
    let mut files: Vec<String> = folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    files.sort();
    fuzz(1000, |random| {
        let mut damaged = || {
            let text = [files.choose(random).unwrap().as_str(), files.choose(random).unwrap()].concat();
            (0..random.random_range(1..12)).fold(text, |text, _| mutate::text(&text, random))
        };
        let tree = PARSER.parse(&damaged()).unwrap();
        assert_is_sound(&tree);
        let turns = [None, Some("母".into())].map(|speaker| Turn { speaker, text: damaged() });
        assert_is_sound(&PARSER.parse_turns(&turns).unwrap());
        if random.random_bool(0.1) {
            analyse(&tree, MODELS.choose(random).unwrap());
        }
    });
}

#[test]
fn files() {
    let folder = std::fs::read_dir(format!("{ROOT}/tests/fixtures/trees")).unwrap();
    let mut files: Vec<String> =
        folder.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect();
    files.sort();
    let mut taken = 0;
    fuzz(8000, |random| {
        let original = files.choose(random).unwrap();
        let file = mutate::text(&original.repeat(random.random_range(1..=2)), random);
        let format = TreeFormat::detect(&file).or(TreeFormat::detect(original)).unwrap();
        if let Ok(tree) = read_tree(&file, format) {
            taken += 1;
            assert_is_sound(&tree);
            if random.random_bool(0.25) {
                analyse(&tree, MODELS.choose(random).unwrap());
            }
        }
    });
    assert!(taken > 1000);
}

#[test]
fn trees_as_json() {
    let (original, mut taken) = (json!(PARSER.parse(TEXT).unwrap()), 0);
    fuzz(1500, |random| {
        let mut tree = original.clone();
        (0..random.random_range(1..6)).for_each(|_| mutate::json(&mut tree["sentences"], random));
        if let Ok(tree) = serde_json::from_value(tree) {
            taken += 1;
            analyse(&tree, MODELS.choose(random).unwrap());
        }
    });
    assert!(taken > 100);
}
