//! The network as the paper has it.

use kosoado::reference::{Dialogue, DomainPrior, Number, Options, Origin, ReferenceModel};
use kosoado::scene::Scene;
use serde::Deserialize;
use serde_json::json;

use crate::scenes::*;

fn paper(domains: DomainPrior, pronoun_rule: bool) -> Options {
    Options { paper: Some(true), domains: Some(domains), pronoun_rule: Some(pronoun_rule), ..Options::default() }
}

/// The turns of the paper's Table 1 that are answered wrongly, each with its answer.
fn misses_in_table_1(options: &Options, use_graph: bool) -> Vec<(&'static str, String)> {
    // The paper prints no mouse events, so the operator's cursor is put where each deictic expression needs it.
    let turns = [
        (17_345, None, "おっきい三角", "(おっきい 三角)", "1|2"),
        (20_758, Some([500.0, 270.0]), "それ", "(それ)", "1"),
        (23_394, None, "右側のおっきい三角", "(右側の おっきい 三角)", "1"),
        (25_084, None, "これ", "(これ)", "1"),
        (26_512, None, "その", "(その)", "1"),
        (28_871, Some([300.0, 270.0]), "このおっきい三角", "(この おっきい 三角)", "2"),
        (46_497, None, "おっきな三角形", "(おっきな 三角形)", "12"),
        (51_958, None, "両方", "(両方)", "12"),
    ];
    let mut dialogue = dialogue(&figure_1(), json!([]));
    let mut misses = Vec::new();
    for (t, cursor, text, graph, wanted) in turns {
        if let Some([x, y]) = cursor {
            dialogue.push(&serde_json::from_value(pointer(t - 800, x, y)).unwrap()).unwrap();
        }
        // Nothing in おっきな三角形 says that it is both: it is the paper's case for giving the number.
        let number = (text == "おっきな三角形").then_some(Number::Plural);
        let options = Options { now: Some(t.into()), number, ..options.clone() };
        let found = dialogue.resolve(if use_graph { graph } else { text }, &options).unwrap().ids.concat();
        if !wanted.split('|').any(|answer| answer == found) {
            misses.push((text, found));
        }
        let mut said = mention(t, &wanted.replace('|', ""));
        (said["text"], said["either"]) = (text.into(), wanted.contains('|').into());
        dialogue.push(&serde_json::from_value(said).unwrap()).unwrap();
    }
    misses
}

#[test]
fn follows_the_dialogue_of_table_1() {
    // A known miss: no domain holds the two large triangles before they are mentioned, so the only set is the whole scene.
    let known_misses = [("おっきな三角形", "1234567".to_owned())];
    for use_graph in [false, true] {
        for domains in [DomainPrior::Single, DomainPrior::Uniform, DomainPrior::Linear, DomainPrior::Exponential] {
            assert_eq!(misses_in_table_1(&paper(domains, true), use_graph), known_misses, "{domains:?}");
        }
    }
}

#[test]
fn the_default_has_no_miss_in_table_1() {
    for use_graph in [false, true] {
        assert_eq!(misses_in_table_1(&Options::default(), use_graph), []);
    }
}

#[test]
fn one_ranker_sees_only_the_times_of_the_three_histories() {
    let said = json!({ "t": 2_000, "type": "mention", "ids": ["3"], "text": "それ" });
    let utterance = json!({ "t": 2_000, "type": "utterance", "text": "それを" });
    let events =
        json!([operation(0, "3", "move"), operation(500, "3", "release"), pointer(600, 770.0, 120.0), utterance, said]);
    let dialogue = dialogue(&figure_1(), events);
    let options = Options { explain: Some(true), now: Some(4_000.0), ..paper(DomainPrior::Linear, true) };
    let salience = |text| dialogue.resolve(text, &options).unwrap().explanation.unwrap().salience;
    let wanted = "mention:latest mention:10s operation:latest operation:10s hover:now hover:latest hover:10s";
    assert_eq!(salience("それを")[2].features.join(" "), wanted);
    assert_eq!(salience("それを"), salience("三角に"));
}

#[test]
fn words_for_concepts_that_the_paper_lacks_play_no_part() {
    let dialogue = dialogue(&figure_1(), json!([]));
    let resolve = |text| dialogue.resolve(text, &paper(DomainPrior::Linear, true)).unwrap();
    for (text, unused) in
        [("正方形の隣の三角", &["隣", "正方形"][..]), ("下向きの三角", &["下向き"]), ("回した三角", &["回した"])]
    {
        let found = resolve(text);
        assert_eq!(found.unknown_words, unused);
        assert_eq!(found.candidates, resolve("三角").candidates, "{text}");
    }
    // Of its two readings, the paper is given the unit expression.
    assert_eq!(resolve("その右の三角").candidates, resolve("(その 右の 三角)").candidates);
}

#[test]
fn right_is_linear_within_the_domain() {
    let objects =
        json!([{ "id": "a", "center": [0, 0] }, { "id": "b", "center": [25, 0] }, { "id": "c", "center": [100, 0] }]);
    let model = Some(ReferenceModel::default().with_lexicon("RIGHT: 右, みぎ, 右側").unwrap());
    let found = dialogue(&objects, json!([]))
        .resolve("(右の)", &Options { model, ..paper(DomainPrior::Single, false) })
        .unwrap();
    let probability = |id: &str| found.candidates.iter().find(|candidate| candidate.ids == [id]).unwrap().probability;
    // The fits are 0.25 and 1, and the lexicon has three expressions for RIGHT: P(w | x) = fit / 3 + (1 - fit) × 0.0001.
    let ratio = (0.25 / 3.0 + 0.75 * 1e-4) / (1.0 / 3.0);
    assert!((probability("b") / probability("c") - ratio).abs() < 1e-12, "{found:?}");
}

#[test]
fn the_group_being_worked_on_becomes_a_domain_with_its_complement_and_pair() {
    let dialogue = dialogue(&figure_1(), json!([operation(0, "1", "move"), operation(500, "1", "release")]));
    let options = Options { explain: Some(true), ..paper(DomainPrior::Exponential, true) };
    let domains = dialogue.resolve("(右の 三角形)", &options).unwrap().explanation.unwrap().domains;
    let listed: Vec<_> = domains
        .iter()
        .map(|domain| (domain.origin, domain.ids.concat(), domain.focus.concat(), domain.salience))
        .collect();
    let wanted = [
        (Origin::Contact, "126", "1", 2.0),
        (Origin::Complement, "3457", "", 1.5),
        (Origin::Pair, "1234567", "126", 1.5),
        (Origin::Base, "1234567", "", 1.0),
    ];
    assert_eq!(listed, wanted.map(|(origin, ids, focus, salience)| (origin, ids.into(), focus.into(), salience)));
    for (graph, wanted) in
        [("(右の 三角形)", "1"), ("(残りの)", "3457"), ("(図形)", "126"), ("(もう1つの 大きい 三角)", "2")]
    {
        assert_eq!(dialogue.resolve(graph, &options).unwrap().ids.concat(), wanted, "{graph}");
    }
}

#[test]
fn a_single_domain_reaches_a_mentioned_set_only_under_the_revised_method() {
    let dialogue = dialogue(&figure_1(), json!([mention(0, "36")]));
    let both = |pronoun_rule| dialogue.resolve("両方", &paper(DomainPrior::Single, pronoun_rule)).unwrap().ids.concat();
    assert_eq!(both(true), "36");
    assert_ne!(both(false), "36");
}

type Posterior = Vec<(Vec<String>, f64)>;

#[derive(Deserialize)]
struct Solved {
    scene: Scene,
    queries: Vec<(String, Options, Posterior)>,
}

/// scripts/network-oracle.py writes the fixture.
#[test]
fn posteriors_agree_with_pyagrum() {
    let mut compared = 0;
    for line in include_str!("../fixtures/pyagrum.jsonl").lines() {
        let Solved { scene, queries } = serde_json::from_str(line).unwrap();
        let dialogue = Dialogue::new(&scene, Options::default()).unwrap();
        for (text, options, posterior) in queries {
            let found = dialogue.resolve(&text, &options).unwrap();
            assert!((found.probability - posterior[0].1).abs() < 1e-9, "{text} with {options:?}");
            for candidate in found.candidates {
                let (_, wanted) = posterior.iter().find(|(ids, _)| *ids == candidate.ids).unwrap();
                assert!(
                    (candidate.probability - wanted).abs() < 1e-9,
                    "{text} with {options:?}: {candidate:?}, not {wanted}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 1_000);
}
