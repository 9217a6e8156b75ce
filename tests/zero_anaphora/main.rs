//! The shipped anaphora models, from plain text and from trees.

mod coreference;
mod known_misses;
mod large;
mod persons;

use std::sync::LazyLock;

use kosoado::ErrorCode;
use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions, Argument, Exophor, Predicate, PredicateKind};
use kosoado::syntax::{Parser, Tree};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

static DEFAULT_FILE: &[u8] = include_bytes!("../../models/anaphora.bin");
static PAPER_FILE: &[u8] = include_bytes!("../../models/anaphora-paper.bin");
static PARSER_FILE: &[u8] = include_bytes!("../../models/parser.bin");
static DEFAULT: LazyLock<AnaphoraModel> = LazyLock::new(|| AnaphoraModel::from_bytes(DEFAULT_FILE).unwrap());
static PAPER: LazyLock<AnaphoraModel> = LazyLock::new(|| AnaphoraModel::from_bytes(PAPER_FILE).unwrap());
static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::from_bytes(PARSER_FILE).unwrap());

const PRIME_MINISTER: &str = "首相は訪米して、両国の外交を推進する方針を明らかにした。";

fn everything() -> AnaphoraOptions {
    AnaphoraOptions { explain: Some(true), runners_up: Some(100), subject_in_sentence: Some(true), model: None }
}

fn analyze(model: &AnaphoraModel, text: &str) -> Vec<Predicate> {
    model.analyze(&PARSER.parse(text).unwrap(), &AnaphoraOptions::default()).unwrap()
}

/// The argument of the last predicate with this text.
fn argument<'a>(found: &'a [Predicate], predicate: &str, case: &str) -> Option<&'a Argument> {
    let predicate = found.iter().rfind(|one| one.predicate.text == predicate)?;
    predicate.arguments.iter().find(|argument| argument.case.name() == case)
}

/// The words or the exophor that fill a case, in brackets if they are omitted.
fn filler(found: &[Predicate], predicate: &str, case: &str) -> Option<String> {
    let argument = argument(found, predicate, case)?;
    let name = match &argument.antecedent {
        Some(span) => &span.text,
        None => argument.exophor.unwrap().knp_name(),
    };
    Some(if argument.omitted { format!("({name})") } else { name.to_owned() })
}

/// Each expectation is a predicate, a case and its [`filler`].
fn check(model: &AnaphoraModel, cases: &[(&str, &[&str])]) {
    let mut misses = Vec::new();
    for (text, expectations) in cases {
        let found = analyze(model, text);
        for expectation in *expectations {
            let [predicate, case, expected] = expectation.split(' ').collect::<Vec<_>>()[..] else { panic!() };
            let filler = filler(&found, predicate, case);
            if filler.as_deref() != Some(expected) {
                misses.push(format!("{text}: expected {expectation}, found {filler:?}"));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn shares_a_subject_along_a_chain_of_predicates() {
    check(
        &DEFAULT,
        &[
            (PRIME_MINISTER, &["推進 ガ (首相)", "推進 ヲ 外交"]),
            ("姉は駅で切符を買い、電車に乗って、京都へ向かった。", &["乗って ガ (姉)", "乗って ニ 電車"]),
        ],
    );
}

#[test]
fn finds_antecedents_in_earlier_sentences() {
    check(
        &DEFAULT,
        &[
            ("首相は外交の方針を明らかにした。来週には帰国する。", &["帰国 ガ (首相)"]),
            ("太郎は本屋で小説を買った。家に帰ってすぐに読んだ。", &["読んだ ガ (太郎)", "読んだ ヲ (小説)"]),
        ],
    );
}

#[test]
fn finds_the_writer_the_reader_and_unspecified_people() {
    check(
        &DEFAULT,
        &[
            ("昨日は久しぶりに映画を見ました。", &["見 ガ (著者)"]),
            ("こちらの用紙に名前を書いてください。", &["書いて ガ (読者)"]),
            ("この寺は江戸時代に建てられた。", &["建て ガ 寺", "建て ニ (不特定:人)"]),
            ("この薬は世界中で使われている。", &["使わ ガ 薬", "使わ ニ (不特定:人)"]),
        ],
    );
}

#[test]
fn reads_passives_causatives_and_outer_subjects() {
    check(
        &DEFAULT,
        &[
            ("弟は先生に褒められて、とても喜んだ。", &["褒め ガ (弟)", "褒め ニ 先生"]),
            ("母は子供に野菜を食べさせた。", &["食べ ガ 母", "食べ ニ 子供", "食べ ヲ 野菜"]),
            ("象は鼻が長い。", &["長い ガ 鼻", "長い ガ２ 象"]),
        ],
    );
}

#[test]
fn reads_relative_clauses_and_coordination() {
    check(
        &DEFAULT,
        &[
            ("祖父が描いた絵を飾った。", &["描いた ガ 祖父", "描いた ヲ 絵"]),
            ("公園を走る少年に会った。", &["走る ガ 少年"]),
            ("この会社は家具を製造し、販売している。", &["製造 ガ (会社)", "販売 ヲ (家具)"]),
        ],
    );
}

#[test]
fn gives_a_quotation_to_the_one_who_is_quoted() {
    check(
        &DEFAULT,
        &[
            // The paper's example is one of the `known_misses`.
            ("「来年は新しい工場を建てたい」と鈴木社長は話した。", &["建て ガ (鈴木社長)"]),
            ("妹は「宿題を忘れた」と言った。", &["忘れた ガ (妹)"]),
        ],
    );
}

#[test]
fn finds_the_arguments_of_nouns_that_name_events() {
    let text = "政府は法律の改正を決めた。";
    check(&DEFAULT, &[(text, &["改正 ガ (政府)", "改正 ヲ 法律"])]);
    let kinds: Vec<_> = analyze(&DEFAULT, text).iter().map(|predicate| predicate.kind).collect();
    assert_eq!(kinds, [PredicateKind::Nominal, PredicateKind::Verbal]);
}

#[test]
fn points_at_the_nearest_mention() {
    let text = "太郎は朝早く起きた。太郎は駅まで歩いた。そして電車に乗った。";
    let found = analyze(&DEFAULT, text);
    let antecedent = argument(&found, "乗った", "ガ").unwrap().antecedent.clone().unwrap();
    assert_eq!((antecedent.text.as_str(), antecedent.start), ("太郎", 10));
}

#[test]
fn writer_and_reader_follow_the_speaker() {
    let mut tree =
        PARSER.parse("窓を開けてくれる？\nはい、すぐに開けますね。\nありがとう。\n椅子も運んでください。").unwrap();
    for (sentence, speaker) in tree.sentences.iter_mut().zip(["Aki", "Ben", "Aki", "Ben"]) {
        sentence.speaker = Some(speaker.to_owned());
    }
    let found = DEFAULT.analyze(&tree, &AnaphoraOptions::default()).unwrap();
    let subject = |predicate| argument(&found, predicate, "ガ").map(|one| (one.exophor, one.speaker.as_deref()));
    assert_eq!(subject("開けて"), Some((Some(Exophor::Reader), Some("Ben"))));
    assert_eq!(subject("開け"), Some((Some(Exophor::Writer), Some("Ben"))));
    assert_eq!(subject("運んで"), Some((Some(Exophor::Reader), Some("Aki"))));
}

fn tree_without_lemmas() -> Tree {
    let bunsetsu = |head: i32, words: &[(&str, &str)]| json!({ "head": head, "words": words.iter().map(|(text, pos)| json!({ "text": text, "pos": pos })).collect::<Vec<_>>() });
    let tree = json!({ "sentences": [{ "bunsetsu": [
        bunsetsu(3, &[("花子", "名詞"), ("は", "助詞")]),
        bunsetsu(2, &[("パン", "名詞"), ("を", "助詞")]),
        bunsetsu(3, &[("買って", "動詞")]),
        bunsetsu(-1, &[("食べた", "動詞")]),
    ] }] });
    serde_json::from_value(tree).unwrap()
}

#[test]
fn takes_a_tree_with_only_words_and_parts_of_speech() {
    let found = DEFAULT.analyze(&tree_without_lemmas(), &AnaphoraOptions::default()).unwrap();
    assert_eq!(filler(&found, "買って", "ガ").as_deref(), Some("(花子)"));
    assert_eq!(filler(&found, "買って", "ヲ").as_deref(), Some("パン"));
}

#[test]
fn a_long_document_is_resolved_to_its_end() {
    resolves_to_the_end(&DEFAULT, 200);
}

fn resolves_to_the_end(model: &AnaphoraModel, copies: usize) {
    let found = analyze(model, &"花子は図書館で本を借りた。翌日に返した。".repeat(copies));
    let subjects = found.iter().filter(|one| one.predicate.text == "返した").map(|one| {
        let antecedent = one.arguments[0].antecedent.as_ref()?;
        Some((antecedent.text.as_str(), one.predicate.start - antecedent.start))
    });
    assert_eq!(subjects.collect::<Vec<_>>(), vec![Some(("花子", 16)); copies]);
}

#[test]
fn the_papers_model_finds_subjects_overt_and_omitted() {
    check(
        &PAPER,
        &[
            (PRIME_MINISTER, &["推進 ガ (首相)"]),
            ("犬が吠えた。", &["吠えた ガ 犬"]),
            ("首相は外交の方針を明らかにした。来週には帰国する。", &["帰国 ガ (首相)"]),
        ],
    );
}

#[test]
fn explanations_are_readable_and_change_no_answer() {
    let tree = PARSER.parse(PRIME_MINISTER).unwrap();
    for model in [&*DEFAULT, &*PAPER] {
        let (plain, explained) = (analyze(model, PRIME_MINISTER), model.analyze(&tree, &everything()).unwrap());
        let [plain, explained] = [&plain, &explained].map(|found| argument(found, "推進", "ガ").unwrap().clone());
        assert_eq!(
            (plain.antecedent, plain.probability, plain.patterns),
            (explained.antecedent, explained.probability, None)
        );
        assert!(explained.patterns.unwrap().iter().any(|found| found.pattern.contains('は') && found.weight > 0.0));
    }
}

#[test]
fn names_the_best_subject_in_the_sentence_on_request() {
    for model in [&*DEFAULT, &*PAPER] {
        let found = model.analyze(&PARSER.parse(PRIME_MINISTER).unwrap(), &everything()).unwrap();
        let subject =
            found.iter().find(|one| one.predicate.text == "推進").unwrap().subject_in_sentence.clone().unwrap();
        assert_eq!((subject.antecedent.text.as_str(), subject.accepted), ("首相", true));
    }
}

/// Any words, with heads in any direction and any number of roots.
fn random_tree(random: &mut StdRng) -> Tree {
    let texts = ["猫", "は", "が", "と", "「", "」", "。", "走る", "😀", " ", "販売", "れる"];
    let tags = ["名詞", "助詞", "動詞", "特殊", "接尾辞", "接頭辞", "判定詞", "副詞"];
    let sentences: Vec<_> = (0..random.random_range(0..5))
        .map(|_| {
            let mut order: Vec<i32> = (0..*[1, 2, 5, 12, 250].choose(random).unwrap()).collect();
            order.shuffle(random);
            let mut bunsetsu = vec![json!(null); order.len()];
            for (rank, &index) in order.iter().enumerate() {
                let words: Vec<_> = (0..random.random_range(1..4))
                    .map(|_| json!({ "text": texts.choose(random), "pos": tags.choose(random) }))
                    .collect();
                let head = order[..rank].choose(random).filter(|_| random.random_bool(0.9)).unwrap_or(&-1);
                bunsetsu[index as usize] =
                    json!({ "head": head, "relation": (["D", "P"].choose(random)), "words": words });
            }
            json!({ "speaker": ([None, Some("A"), Some("B")].choose(random)), "bunsetsu": bunsetsu })
        })
        .collect();
    serde_json::from_value(json!({ "sentences": sentences })).unwrap()
}

#[test]
fn any_tree_gives_well_formed_results() {
    let mut random = StdRng::seed_from_u64(5);
    for _ in 0..25 {
        let tree = random_tree(&mut random);
        for model in [&DEFAULT, &PAPER] {
            assert_well_formed(model, &tree);
        }
    }
}

fn assert_well_formed(model: &AnaphoraModel, tree: &Tree) {
    let units: Vec<u16> = tree.text.encode_utf16().collect();
    for found in model.analyze(tree, &everything()).unwrap() {
        for span in found.arguments.iter().filter_map(|one| one.antecedent.as_ref()).chain([&found.predicate]) {
            assert_eq!(String::from_utf16(&units[span.start..span.end]).unwrap(), span.text);
        }
        assert!(found.arguments.is_sorted_by(|a, b| a.case < b.case));
        for argument in &found.arguments {
            assert_ne!(argument.antecedent.is_some(), argument.exophor.is_some());
            assert!(argument.runners_up.is_sorted_by(|a, b| a.probability >= b.probability));
            let rest: f64 = argument.runners_up.iter().map(|other| other.probability).sum();
            assert!(argument.probability > 0.0 && argument.probability + rest <= 1.0 + 1e-9, "{argument:?}");
        }
    }
}

#[test]
fn refuses_a_result_that_would_repeat_a_huge_word() {
    let topic = json!({ "head": 1, "words": [{ "text": "猫".repeat(300_000), "pos": "名詞" }, { "text": "は", "pos": "助詞" }] });
    let verb = |head: i32| json!({ "head": head, "words": [{ "text": "寝て", "pos": "動詞" }] });
    let bunsetsu: Vec<_> = [topic].into_iter().chain((2..300).chain([-1]).map(verb)).collect();
    let tree = serde_json::from_value(json!({ "sentences": [{ "bunsetsu": bunsetsu }] })).unwrap();
    assert_eq!(DEFAULT.analyze(&tree, &everything()).err().map(|error| error.code), Some(ErrorCode::LimitExceeded));
}

#[test]
fn refuses_files_that_are_not_whole_anaphora_models() {
    for file in [&DEFAULT_FILE[..5000], &PAPER_FILE[..5000], PARSER_FILE, b""] {
        assert_eq!(AnaphoraModel::from_bytes(file).err().map(|error| error.code), Some(ErrorCode::InvalidModel));
    }
}

#[test]
fn the_default_model_is_at_most_six_megabytes() {
    assert!(DEFAULT_FILE.len() <= 6_000_000);
}
