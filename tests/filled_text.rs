//! What is filled in, by which name and where. The answers are written by hand, so no anaphora model takes part.
#![cfg(not(target_arch = "wasm32"))]

use std::sync::LazyLock;

use kosoado::anaphora::{KnpWriter, Link, Predicate};
use kosoado::filled_text::{FillOptions, FilledText, fill_omissions, fill_omissions_with};
use kosoado::syntax::{Parser, Tree};
use serde_json::{Value, json};

static PARSER: LazyLock<Parser> =
    LazyLock::new(|| Parser::from_bytes(&std::fs::read("models/parser.bin").unwrap()).unwrap());

fn span(text: &str, words: &str, byte: Option<usize>) -> Value {
    let start = text[..byte.unwrap_or_else(|| panic!("{text} lacks {words}"))].encode_utf16().count();
    json!({ "text": words, "start": start, "end": start + words.encode_utf16().count() })
}

fn first(text: &str, words: &str) -> Value {
    span(text, words, text.find(words))
}

fn last(text: &str, words: &str) -> Value {
    span(text, words, text.rfind(words))
}

/// `answers` is `PREDICATE CASE FILLER [PROBABILITY]; …`. A filler is an exophor, or an antecedent with maybe `=REFERENT`
/// or `/PERSON`. A predicate is the last occurrence of its words, and an antecedent the first.
fn predicates(text: &str, answers: &str) -> Vec<Predicate> {
    let predicate = |answer: &str| {
        let fields: Vec<&str> = answer.split_whitespace().collect();
        let probability: f64 = fields.get(3).map_or(0.9, |field| field.parse().unwrap());
        let mut argument = json!({ "case": fields[1], "omitted": true, "probability": probability, "runnersUp": [] });
        let (filler, person) = fields[2].split_once('/').unwrap_or((fields[2], "3"));
        argument["person"] = person.parse::<u8>().unwrap().into();
        match filler.split_once('=') {
            Some((pronoun, name)) => {
                (argument["antecedent"], argument["referent"]) = (first(text, pronoun), first(text, name))
            }
            None if filler.is_ascii() => argument["exophor"] = filler.into(),
            None => argument["antecedent"] = first(text, filler),
        }
        json!({ "predicate": last(text, fields[0]), "kind": "verbal", "arguments": [argument] })
    };
    let answers = answers.split(';').filter(|answer| !answer.is_empty());
    serde_json::from_value(answers.map(predicate).collect()).unwrap()
}

fn fill(text: &str, answers: &str, options: &FillOptions) -> FilledText {
    fill_omissions_with(&PARSER.parse(text).unwrap(), &predicates(text, answers), options).unwrap()
}

/// Each case is the expected text, with what is added between ⟦ and ⟧, and the answers.
fn check(cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (expected, answers) in cases {
        let text: String = expected.split(['⟦', '⟧']).step_by(2).collect();
        let (expected, filled) =
            (expected.replace('⟦', "[").replace('⟧', "]"), fill(&text, answers, &FillOptions::default()).text);
        if filled != expected {
            faults.push(format!("{filled}\n  should be\n{expected}"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn subjects_go_before_their_clause_and_objects_before_their_verb() {
    let text = "😊本を買った。 昨日、静かな部屋で読んだ。";
    let (tree, predicates) = (PARSER.parse(text).unwrap(), predicates(text, "読んだ ガ writer; 読んだ ヲ 本"));
    let filled = fill_omissions(&tree, &predicates).unwrap();
    assert_eq!(filled.text, "😊本を買った。 昨日、[私が]静かな部屋で[本を]読んだ。");
    assert_eq!(filled.insertions.iter().map(|insertion| insertion.at).collect::<Vec<_>>(), [12, 18]);
    assert_eq!(
        fill_omissions(&PARSER.parse("別の文。").unwrap(), &predicates).unwrap_err().message,
        "predicates[0]: it is not in this tree"
    );
    assert_eq!(fill_omissions(&Tree::default(), &[]).unwrap().text, "");
}

#[test]
fn an_insertion_respects_quotations_connectives_and_idioms() {
    check(&[
        ("「⟦あなたが⟧何をしているのだ。」", "して ガ reader"),
        ("健が来た。⟦健が⟧「坊っちゃん」を読んだ。", "読んだ ガ 健"),
        ("健が来た。しかし⟦健が⟧本を忘れた。", "忘れた ガ 健"),
        ("健が来た。また⟦健が⟧本を忘れた。", "忘れた ガ 健"),
        ("珍しい切手がある。健は⟦切手を⟧手に入れた。", "入れた ヲ 切手"),
        ("古い時計がある。健は⟦時計を⟧大切にしている。", "して ヲ 時計"),
        ("健が来た。⟦健が⟧服を買いに行った。", "買い ガ 健; 行った ガ 健"),
    ]);
}

#[test]
fn what_the_sentence_says_is_not_added() {
    check(&[
        ("健は服を買いに来た。", "買い ガ 健"),
        ("首相は訪米して、方針を明らかにした。", "明らかに ガ 首相"),
        ("谷亮子選手が勝った。谷選手は笑って、手を振った。", "振った ガ 谷亮子選手"),
        ("私は店でパンを買って、家で食べた。", "食べた ガ writer"),
        ("「家を建てたい」と社長は話した。", "建て ガ 社長/1"),
        // The 私 of a quotation is someone else, and 日本 is not 本.
        ("「私は帰る」と言われたので、⟦私が⟧駅まで送った。", "送った ガ writer"),
        ("本を買った。健は日本で⟦本を⟧読んだ。", "読んだ ヲ 本"),
    ]);
}

#[test]
fn a_referent_is_added_once_and_only_if_it_is_likely_and_named() {
    check(&[
        ("健が来た。⟦健が⟧家に帰って、風呂に入って、寝た。", "帰って ガ 健 0.5; 入って ガ 健; 寝た ガ 健"),
        ("健が来た。⟦健が⟧家に帰った。⟦健が⟧風呂に入った。", "帰った ガ 健; 入った ガ 健"),
        ("健が来た。家に帰った。", "帰った ガ 健 0.5"),
        ("会議が開かれた。すぐに壊した。", "開か ニ person; 壊した ガ person; 壊した ヲ thing"),
        ("走るのが好きだ。とても楽しい。", "楽しい ガ の"),
        ("雨が降った。とても激しかった。", "激しかった ガ 降った"),
        ("健が本を買った。⟦健が本を⟧読んだ。", "読んだ ヲ 本; 読んだ ガ 健"),
        ("健と会った。⟦私が⟧作った料理を食べた。", "作った ガ 健; 食べた ガ writer"),
    ]);
}

#[test]
fn set_phrases_titles_and_modifiers_get_nothing() {
    check(&[
        ("ありがとうございます。", "ありがとう ガ writer"),
        ("よろしくお願いします！", "お願い ガ writer; お願い ニ reader"),
        ("お疲れ様でした。", "お疲れ様でした ガ reader"),
        ("いつもお世話になっております。", "なって ガ writer"),
        ("猫を飼った。そうなんですね。", "そう ガ 猫"),
        ("猫を飼った。いいですね。", "いい ガ 猫"),
        ("医師としての意見。", "して ガ writer"),
        ("税金についての本。", "ついて ガ writer"),
        ("この問題は難しいと言える。", "言える ガ writer"),
        ("雨が降るかもしれない。", "しれ ガ writer"),
        ("値段は高い気がします。", "し ガ２ writer"),
        ("雨が降ると思います。", "思い ガ writer"),
        ("健が来た。雨が降る予定だ。", "予定 ガ 健"),
        ("健が来た。『風が吹いて笑った』を母が読んだ。", "笑った ガ 健"),
        ("健が来た。読売新聞社。", "社 ガ 健"),
        ("健が来た。母が激しく怒った。", "激しく ガ 健"),
        // The same verbs, where they mean what they say.
        ("⟦私が⟧駅に着いた。", "着いた ガ writer"),
        ("健が来た。⟦健が⟧大声で言った。", "言った ガ 健"),
    ]);
}

#[test]
fn a_command_gets_its_object_but_no_subject() {
    check(&[
        ("動くな。", "動く ガ reader"),
        ("早く逃げろ！", "逃げろ ガ reader"),
        ("ここに座って待ってください。", "座って ガ reader; 待って ガ reader"),
        ("ちょっと待って。", "待って ガ reader"),
        ("一緒に帰りましょう。", "帰り ガ writer"),
        ("カメラを買った。ぜひ⟦カメラを⟧使ってください。", "使って ガ reader; 使って ヲ カメラ"),
        ("昨日は⟦あなたが⟧何を食べた？", "食べた ガ reader"),
    ]);
}

#[test]
fn a_name_is_whole() {
    check(&[
        ("未来のミライが公開された。⟦未来のミライが⟧賞を取った。", "取った ガ ミライ"),
        ("細田守監督の未来のミライが公開された。⟦未来のミライが⟧賞を取った。", "取った ガ ミライ"),
        ("国立印刷局の職員が来た。⟦国立印刷局の職員が⟧魚を釣った。", "釣った ガ 職員"),
        ("『君の名は。』が公開された。⟦『君の名は。』が⟧賞を取った。", "取った ガ 名"),
        ("「となりのトトロ」を借りた。健は夜に⟦「となりのトトロ」を⟧見た。", "見た ヲ トトロ"),
        ("太郎と花子が来た。⟦太郎と花子が⟧すぐに帰った。", "帰った ガ 花子"),
        ("太郎と花子が来た。⟦太郎と花子が⟧すぐに帰った。", "帰った ガ 太郎"),
        ("山田太郎が来た。彼は座った。⟦山田太郎が⟧本を読んだ。", "読んだ ガ 彼=山田太郎"),
        ("彼は座った。⟦彼が⟧本を読んだ。", "読んだ ガ 彼"),
        ("私の母が来た。⟦母が⟧すぐに帰った。", "帰った ガ 母"),
        ("僕は起きた。⟦僕が⟧顔を洗った。", "洗った ガ 僕/1"),
        ("僕は起きた。⟦あなたが⟧顔を洗いましたか？", "洗い ガ 僕/2"),
        ("「僕は帰る」。すぐに家を出た。", "出た ガ 僕"),
    ]);
}

#[test]
fn markup_stays_whole_and_out_of_names() {
    check(&[
        ("健が来た。⟦健が⟧｜赤い林檎《あかいりんご》を食べた。", "食べた ガ 健"),
        ("健が来た。⟦健が⟧|赤い林檎《あかいりんご》を食べた。", "食べた ガ 健"),
        ("健が来た。⟦健が⟧<ruby>林檎<rt>りんご</rt></ruby>を食べた。", "食べた ガ 健"),
        ("風《かぜ》の谷《たに》のナウシカが公開された。⟦風の谷のナウシカが⟧賞を取った。", "取った ガ ナウシカ"),
        ("# 健が来た\n\n* ⟦健が⟧**古い本**を読んだ。\n", "読んだ ガ 健"),
        ("健が来た。**昨日、**⟦健が⟧本を読んだ。", "読んだ ガ 健"),
        ("健が来た。⟦健が⟧[本](https://example.com/)を読んだ。", "読んだ ガ 健"),
        ("健が来た。いいね~\n⟦健が⟧本を読んだ。", "読んだ ガ 健"),
        (
            "田中：⟦あなたが⟧資料を作りましたか？\r\n佐藤：はい、⟦私が資料を⟧用意しました。\r\n",
            "作り ガ reader; 用意 ガ writer; 用意 ヲ 資料",
        ),
    ]);
}

#[test]
fn subtitles_come_back_as_subtitles() {
    let cues = [
        "00:00:01.000 --> 00:00:02.000\n未来の",
        "00:00:02.000 --> 00:00:03.000\nミライが公開された。",
        "00:00:04.000 --> 00:00:05.000 align:start\n<v 健><i>⟦私が⟧駅前の映画館で</i>",
        "00:00:05.000 --> 00:00:06.000\n⟦未来のミライを⟧見ました。",
    ];
    let srt: Vec<String> = cues
        .iter()
        .zip(1..)
        .map(|(cue, number)| format!("{number}\n{}", cue.replace('.', ",").replace("<v 健>", "")))
        .collect();
    let answers = "見 ガ writer; 見 ヲ ミライ";
    check(&[
        (&format!("WEBVTT\n\n{}\n", cues.join("\n\n")), answers),
        (&srt.join("\n\n").replace('\n', "\r\n"), answers),
    ]);
}

#[test]
fn options_give_everything_no_brackets_or_less_likely_answers() {
    let (text, answers) = ("健は服を買いに来た。褒められた。", "買い ガ 健; 褒め ガ 健 0.3; 褒め ニ person");
    let all = FillOptions { all: Some(true), ..FillOptions::default() };
    assert_eq!(fill(text, answers, &all).text, "健は[健が]服を買いに来た。[健が][誰かに]褒められた。");
    let likely = FillOptions { min_probability: Some(0.5), ..all };
    assert_eq!(fill(text, answers, &likely).text, "健は[健が]服を買いに来た。[誰かに]褒められた。");
    let bare = FillOptions { brackets: Some(false), min_probability: Some(0.2), ..FillOptions::default() };
    assert_eq!(fill(text, answers, &bare).text, "健は服を買いに来た。健が褒められた。");
    for wrong in [-0.1, 60.0, f64::NAN] {
        let options = FillOptions { min_probability: Some(wrong), ..FillOptions::default() };
        assert!(fill_omissions_with(&Tree::default(), &[], &options).unwrap_err().message.contains("minProbability"));
    }
}

/// `links` is `MENTION ANTECEDENT [PROBABILITY]; …`.
fn pronouns(text: &str, links: &str) -> FillOptions {
    let link = |link: &str| -> Link {
        let fields: Vec<&str> = link.split_whitespace().collect();
        let probability: f64 = fields.get(2).map_or(0.9, |field| field.parse().unwrap());
        let (mention, antecedent) = (last(text, fields[0]), first(text, fields[1]));
        serde_json::from_value(json!({ "mention": mention, "antecedent": antecedent, "probability": probability }))
            .unwrap()
    };
    FillOptions { pronouns: Some(links.split(';').map(link).collect()), ..FillOptions::default() }
}

#[test]
fn pronouns_are_replaced_but_names_are_not() {
    for (text, links, expected) in [
        (
            "😊山田太郎が本を買った。彼はそれを読んだ。",
            "それ 本; 彼 山田太郎",
            "😊山田太郎が本を買った。[山田太郎]は[本]を読んだ。",
        ),
        ("ソニーが発表した。同社は強い。", "同社 ソニー", "ソニーが発表した。[ソニー]は強い。"),
        ("ソニーが発表した。その会社は強い。", "会社 ソニー; その ソニー", "ソニーが発表した。[ソニー]は強い。"),
        ("ソニーが発表した。その社長が来た。", "その ソニー", "ソニーが発表した。[ソニーの]社長が来た。"),
        ("会社ができた。その会社は強い。", "会社 会社", "会社ができた。その会社は強い。"),
        ("山田太郎が来た。山田は座った。", "山田 山田太郎", "山田太郎が来た。山田は座った。"),
        ("記録が出た。これまでは低かった。", "これ 記録", "記録が出た。これまでは低かった。"),
        ("津波が到達した。それを調べた。", "それ 到達", "津波が到達した。それを調べた。"),
        ("彼が来た。彼は座った。", "彼 彼", "彼が来た。彼は座った。"),
        ("健が来た。彼は座った。", "彼 健 0.4", "健が来た。彼は座った。"),
    ] {
        assert_eq!(fill(text, "", &pronouns(text, links)).text, expected);
    }
    let text = "健が本を買った。それを読んだ。";
    let options = pronouns(text, "それ 本");
    let filled = fill(text, "読んだ ガ 健", &FillOptions { brackets: Some(false), ..options.clone() });
    assert_eq!(filled.text, "健が本を買った。健が本を読んだ。");
    assert_eq!(json!(filled.replacements), json!([{ "start": 8, "end": 10, "text": "本", "link": 0 }]));
    let error = fill_omissions_with(&PARSER.parse("別の文。").unwrap(), &[], &options).unwrap_err();
    assert_eq!(error.message, "options.pronouns[0]: it is not in this tree");
}

#[test]
fn links_become_knp_tags() {
    let text = "健が来た。彼は私を見た。";
    let (tree, ids) = (PARSER.parse(text).unwrap(), ["a-1".to_owned(), "a-2".to_owned()]);
    let mut links = pronouns(text, "彼 健").pronouns.unwrap();
    links.push(
        serde_json::from_value(json!({ "mention": first(text, "私"), "exophor": "writer", "probability": 1 })).unwrap(),
    );
    let written = KnpWriter::new(&tree, &ids, &[]).with_links(&links).sentence(1, None);
    assert!(written.contains("<rel type=\"=\" target=\"健\" sid=\"a-1\" id=\"0\"/>\n彼"), "{written}");
    assert!(written.contains("<rel type=\"=\" target=\"著者\"/>\n私"), "{written}");
}
