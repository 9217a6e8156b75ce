//! The shipped parser on text as people write it.
#![cfg(not(target_arch = "wasm32"))]

use std::sync::LazyLock;

use kosoado::ErrorCode;
use kosoado::syntax::{MAX_TEXT_LENGTH, Parser, Sentence, Tree, TreeJson};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const MODEL: &[u8] = include_bytes!("../models/parser.bin");
static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::from_bytes(MODEL).unwrap());

fn parse(text: &str) -> Tree {
    PARSER.parse(text).unwrap()
}

fn sentences(text: &str) -> Vec<String> {
    parse(text)
        .sentences
        .iter()
        .map(|sentence| sentence.words.iter().map(|word| word.text.as_str()).collect())
        .collect()
}

fn lemmas(text: &str) -> Vec<String> {
    parse(text)
        .sentences
        .iter()
        .flat_map(|sentence| &sentence.words)
        .map(|word| format!("{}/{}", word.lemma, word.pos))
        .collect()
}

/// Each bunsetsu with its head.
fn links(sentence: &Sentence) -> Vec<String> {
    let text = |index: usize| {
        sentence.words_of(&sentence.bunsetsu[index]).iter().map(|word| word.text.as_str()).collect::<String>()
    };
    (0..sentence.bunsetsu.len())
        .filter_map(|index| Some(format!("{}>{}", text(index), text(sentence.bunsetsu[index].head?))))
        .collect()
}

#[test]
fn finds_words_lemmas_and_heads() {
    let text = "太郎は静かな部屋で本を読んでいた。";
    let expected = "太郎/名詞 は/助詞 静かだ/形容詞 部屋/名詞 で/助詞 本/名詞 を/助詞 読む/動詞 いる/接尾辞 。/特殊";
    assert_eq!(lemmas(text).join(" "), expected);
    assert_eq!(
        links(&parse(text).sentences[0]),
        ["太郎は>読んでいた。", "静かな>部屋で", "部屋で>読んでいた。", "本を>読んでいた。"]
    );
}

#[test]
fn tags_words_that_no_dictionary_has() {
    assert_eq!(lemmas("ポルテガリスを買った")[0], "ポルテガリス/名詞");
    assert!(lemmas("団体Ａは会を開いた。").contains(&"は/助詞".to_owned()));
    assert!(lemmas("動画がバズった。").contains(&"バズる/動詞".to_owned()));
}

#[test]
fn width_and_composition_change_nothing() {
    let expected = lemmas("ガイドがPCを3台、1,200円で買った!");
    for variant in
        ["ｶﾞｲﾄﾞがＰＣを３台､１，２００円で買った！", "カ\u{3099}イト\u{3099}がPCを3台，1,200円で\u{200b}買った!"]
    {
        assert_eq!(lemmas(variant), expected);
    }
}

#[test]
fn a_drawn_out_vowel_stays_in_its_word_and_changes_no_lemma() {
    for (drawn_out, plain) in [
        ("分かったー", "分かった"),
        ("行きたいけどーー、雨ですかー？", "行きたいけど、雨ですか？"),
        ("おなかがすいた〜。コーヒーを飲むｰ", "おなかがすいた。コーヒーを飲む"),
    ] {
        assert_eq!(lemmas(drawn_out), lemmas(plain));
        assert_eq!(sentences(drawn_out).concat(), drawn_out);
    }
    assert!(lemmas("はじめ〜終わりを読む").contains(&"〜/特殊".to_owned()));
}

#[test]
fn a_predicate_is_not_taken_for_a_suffix() {
    for (text, expected) in [
        ("用事はない", "ない/形容詞"),
        ("疑う余地もなかった。", "ない/形容詞"),
        ("長くいよう", "いる/動詞"),
        ("早く来い", "来る/動詞"),
        ("学生ではない", "ない/接尾辞"),
    ] {
        assert!(lemmas(text).contains(&expected.to_owned()), "{text}: {:?}", lemmas(text));
    }
    assert_eq!(links(&parse("用事はない").sentences[0]), ["用事は>ない"]);
}

#[test]
fn a_question_ends_in_a_final_particle() {
    for text in ["何を食べましたか？", "予定はありますか", "どうしますか。"] {
        let tree = parse(text);
        let particle = tree.sentences[0].words.iter().find(|word| word.text == "か").unwrap();
        assert_eq!(particle.subpos, "終助詞", "{text}");
    }
}

#[test]
fn addresses_and_emoji_are_one_word() {
    let words = lemmas("詳細はhttps://example.com/a.html?b=1を見て、info@example.co.jpに👨‍👩‍👧を送る");
    for expected in ["https://example.com/a.html?b=1/名詞", "info@example.co.jp/名詞", "👨‍👩‍👧/特殊"]
    {
        assert!(words.contains(&expected.to_owned()), "{words:?}");
    }
}

#[test]
fn sentences_end_where_a_reader_ends_them() {
    let cases: [(&str, &[&str]); 14] = [
        ("", &[]),
        (" \r\n\u{feff}", &[]),
        ("雨だ。帰ろう！？ 傘はない", &["雨だ。", "帰ろう！？", "傘はない"]),
        ("値は3.14である．次に進む．", &["値は3.14である．", "次に進む．"]),
        ("彼は「行く。待て。」と言った。", &["彼は「行く。待て。」と言った。"]),
        ("「行く。待て。」「いやだ」", &["「行く。", "待て。」", "「いやだ」"]),
        ("「閉じない。次の文。", &["閉じない。", "次の文。"]),
        ("来るの？と聞いた。", &["来るの？と聞いた。"]),
        ("楽しかった😊また行く", &["楽しかった😊", "また行く"]),
        ("お知らせ\r\n本日は、\r\n休みます\n・理由", &["お知らせ", "本日は、休みます", "理由"]),
        ("犬（いぬ、英: dog（複数 dogs））は走る。速い。", &["犬は走る。", "いぬ、英:dog", "複数dogs", "速い。"]),
        ("（注意。）", &["注意。"]),
        ("開いた(ままの括弧", &["開いたままの括弧"]),
        ("「行く。\n待て。」家で読んだ。", &["「行く。", "待て。」", "家で読んだ。"]),
    ];
    for (text, expected) in cases {
        assert_eq!(sentences(text), expected, "{text}");
    }
}

#[test]
fn text_wrapped_at_a_fixed_width_is_read_as_if_it_were_not() {
    let text = "研究チームは渡り鳥に小型の発信器を取り付けて三年にわたって移動の経路を調べた結果を先月の学会で詳しく報告した。";
    let lines: Vec<String> = text.chars().collect::<Vec<_>>().chunks(24).map(String::from_iter).collect();
    assert_eq!(lemmas(&lines.join("\n")), lemmas(text));
}

#[test]
fn no_dependency_leaves_a_quoted_sentence() {
    let found = links(&parse("監督は「選手は走った。次も勝つ。」と話した。").sentences[0]);
    assert_eq!(
        found,
        ["監督は>話した。", "「選手は>走った。", "走った。>勝つ。」と", "次も>勝つ。」と", "勝つ。」と>話した。"]
    );
}

#[test]
fn any_text_gives_a_valid_tree_with_offsets_into_it() {
    let pieces = "猫|が|走った|。|、|「|」|(|)|（|）| |\n|\r\n|\0|𠮷|😊|\u{200d}|\u{3099}|ﾞ|http://|a@b.c|.|!|1|ｱ|\u{f8f0}|\u{feff}|って|ー";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut random = StdRng::seed_from_u64(1);
    let mixed: Vec<String> = (0..2000)
        .map(|_| (0..random.random_range(0..30)).map(|_| *pieces.choose(&mut random).unwrap()).collect())
        .collect();
    for text in mixed.into_iter().chain(pieces.iter().map(|piece| piece.repeat(2500))) {
        let tree = parse(&text);
        assert_eq!(tree.text, text);
        assert_eq!(Tree::try_from(TreeJson::from(tree.clone())).as_ref(), Ok(&tree), "{text:?}");
        let kept: usize = tree
            .sentences
            .iter()
            .flat_map(|sentence| &sentence.words)
            .map(|word| word.text.matches('猫').count())
            .sum();
        assert_eq!(kept, text.matches('猫').count(), "{text:?}");
    }
}

#[test]
fn refuses_too_much_text_and_a_damaged_model() {
    assert_eq!(PARSER.parse(&"あ".repeat(MAX_TEXT_LENGTH + 1)).unwrap_err().code, ErrorCode::LimitExceeded);
    assert_eq!(Parser::from_bytes(&MODEL[..MODEL.len() / 2]).err().unwrap().code, ErrorCode::InvalidModel);
}
