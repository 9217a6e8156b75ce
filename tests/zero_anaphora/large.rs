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
fn gives_the_papers_quotation_to_the_coach() {
    let text = "「選手はそのときの経験を生かしてくれた。言わなくて分かっていた」と古前田監督。";
    check(&LARGE, &[(text, &["言わ ガ (古前田監督)"])]);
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

#[cfg(feature = "train")]
#[test]
fn a_rayon_thread_finishes_one_call_before_it_starts_another() {
    use rayon::prelude::*;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let running = AtomicUsize::new(0);
    let call = |_| {
        assert_eq!(running.fetch_add(1, SeqCst), 0);
        analyze(&LARGE, "猫が鳴いた。");
        running.fetch_sub(1, SeqCst);
    };
    LazyLock::force(&LARGE);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| (0..4).into_par_iter().with_max_len(1).for_each(call));
}

#[test]
fn takes_phrases_with_more_tokens_than_the_encoder_has_positions() {
    let text = format!("{}は走った。", "ヷヸヹヺ".repeat(50)).repeat(30);
    assert_eq!(analyze(&LARGE, &text).iter().filter(|one| one.predicate.text == "走った").count(), 30);
}

#[test]
fn its_file_leaves_room_for_the_parser_in_35_megabytes_and_is_refused_if_cut_short() {
    let runtimes = [&include_bytes!("../../pkg/large_bg.wasm")[..], include_bytes!("../../pkg/text_bg.wasm")];
    let gzipped: usize = runtimes.map(|wasm| miniz_oxide::deflate::compress_to_vec(wasm, 6).len()).iter().sum();
    assert!(FILE.len() + PARSER_FILE.len() + gzipped <= 35_000_000);
    assert!(AnaphoraModel::from_bytes(&FILE[..FILE.len() / 9]).is_err_and(|error| error.message.contains("truncated")));
}
