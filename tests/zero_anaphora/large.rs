//! The large model.

use super::*;

static FILE: LazyLock<Vec<u8>> =
    LazyLock::new(|| std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/models/anaphora-large.bin")).unwrap());
pub static LARGE: LazyLock<AnaphoraModel> = LazyLock::new(|| AnaphoraModel::from_bytes(&FILE).unwrap());

#[test]
fn finds_each_kind_of_omitted_argument() {
    check(
        &LARGE,
        &[
            (PRIME_MINISTER, &["推進 ガ (首相)", "推進 ヲ 外交"]),
            ("太郎は本屋で小説を買った。家に帰ってすぐに読んだ。", &["読んだ ガ (太郎)", "読んだ ヲ (小説)"]),
            ("昨日、新しいカメラを買いました。ぜひ使ってみてください。", &["買い ガ (著者)", "使って ガ (読者)"]),
            ("寝る", &[]),
            ("", &[]),
        ],
    );
}

#[test]
fn links_pronouns() {
    let links = LARGE.coreference(&PARSER.parse("健は本屋で小説を買った。彼はそれを電車で読んだ。").unwrap()).unwrap();
    let pairs = links.iter().map(|link| [&*link.mention.text, &link.antecedent.as_ref().unwrap().text]);
    assert_eq!(Vec::from_iter(pairs), [["彼", "健"], ["それ", "小説"]]);
}

#[test]
fn resolves_a_long_document_to_its_end() {
    resolves_to_the_end(&LARGE, 40);
}

#[test]
fn any_tree_gives_well_formed_results() {
    let mut random = StdRng::seed_from_u64(5);
    for _ in 0..6 {
        assert_well_formed(&LARGE, &random_tree(&mut random));
    }
}

#[test]
fn takes_phrases_with_more_tokens_than_the_encoder_has_positions() {
    let text = format!("{}は走った。", "ヷヸヹヺ".repeat(50)).repeat(30);
    assert_eq!(analyze(&LARGE, &text).iter().filter(|one| one.predicate.text == "走った").count(), 30);
}

#[test]
fn its_file_leaves_room_for_the_parser_in_35_megabytes_and_is_refused_if_cut_short() {
    let gzipped = miniz_oxide::deflate::compress_to_vec(include_bytes!("../../pkg/text_bg.wasm"), 6).len();
    assert!(FILE.len() + PARSER_FILE.len() + gzipped <= 35_000_000);
    assert!(AnaphoraModel::from_bytes(&FILE[..FILE.len() / 9]).is_err_and(|error| error.message.contains("truncated")));
}
