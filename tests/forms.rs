//! Text as people have it gives the answers of the clean text, and prose is not mistaken for any of its forms.
#![cfg(not(target_arch = "wasm32"))]

use std::sync::LazyLock;

use kosoado::ErrorCode;
use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions};
use kosoado::syntax::{MAX_SPEAKER_LENGTH, MAX_TEXT_LENGTH, Parser, Sentence, Tree, Turn, Word};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::from_bytes(include_bytes!("../models/parser.bin")).unwrap());
static MODEL: LazyLock<AnaphoraModel> =
    LazyLock::new(|| AnaphoraModel::from_bytes(include_bytes!("../models/anaphora.bin")).unwrap());

/// The tree as JavaScript hands it back, which also checks every word's offsets against the text.
fn parse(text: &str) -> Tree {
    let tree = PARSER.parse(text).unwrap();
    assert_eq!(serde_json::from_value::<Tree>(json!(tree)).unwrap(), tree, "{text}");
    assert_eq!(tree.text, text);
    tree
}

fn turn(speaker: &str, text: &str) -> Turn {
    Turn { speaker: Some(speaker.into()), text: text.into() }
}

fn without_offsets(tree: &Tree) -> Vec<Sentence> {
    let mut sentences = tree.sentences.clone();
    for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
        *word = Word { start: 0, end: 0, start_byte: 0, markup_bytes: 0, ..word.clone() };
    }
    sentences
}

/// The model's answers, with the numbers of words in place of offsets.
fn answers(tree: &Tree) -> Value {
    fn renumber(value: &mut Value, words: &[&Word]) {
        if let (Some(start), Some(end)) = (value["start"].as_u64(), value["end"].as_u64()) {
            value["start"] = words.iter().position(|word| word.start as u64 == start).unwrap().into();
            value["end"] = words.iter().position(|word| word.end as u64 == end).unwrap().into();
        } else if let Value::Array(items) = value {
            items.iter_mut().for_each(|item| renumber(item, words));
        } else if let Value::Object(fields) = value {
            fields.values_mut().for_each(|field| renumber(field, words));
        }
    }
    let mut answers = json!(MODEL.analyze(tree, &AnaphoraOptions::default()).unwrap());
    renumber(&mut answers, &tree.sentences.iter().flat_map(|sentence| &sentence.words).collect::<Vec<_>>());
    answers
}

/// The sentences with `/` between them, each after its speaker and `>`.
fn outline(text: &str) -> String {
    let tree = parse(text);
    let sentences = tree.sentences.iter().map(|sentence| {
        let speaker = sentence.speaker.as_ref().map(|name| format!("{name}>")).unwrap_or_default();
        speaker + &tree.spelling(&sentence.words)
    });
    sentences.collect::<Vec<_>>().join("/")
}

fn assert_outlines(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, expected)| (text, outline(text), expected));
    let wrong: Vec<_> = found.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_meeting_is_the_same_in_every_form() {
    let turns = [
        turn("田中", "佐藤部長は資料を作りましたか？"),
        turn("鈴木", "はい、昨日作りました。もう課長に送りました。"),
        turn("田中", "では、すぐに読みます。"),
    ];
    let clean = PARSER.parse_turns(&turns).unwrap();
    for name in ["txt", "srt", "vtt", "md", "aozora.txt"] {
        let file = std::fs::read_to_string(format!("tests/fixtures/forms/meeting.{name}")).unwrap();
        for saved in [file.clone(), format!("\u{feff}{}", file.replace('\n', "\r\n")), file.replace('\n', "\r")] {
            assert_eq!(outline(&saved), outline(include_str!("fixtures/forms/meeting.txt")), "{name}");
            assert_eq!(without_offsets(&parse(&saved)), without_offsets(&clean), "{name}");
        }
        assert_eq!(answers(&parse(&file)), answers(&clean), "{name}");
    }
}

#[test]
fn offsets_point_into_the_original_and_texts_are_the_clean_words() {
    let tree = parse("😊**姫路**《ひめじ》城[1]を齧《かじ》った。");
    let words = &tree.sentences[0].words;
    let verb = words.iter().find(|word| word.pos == "動詞").unwrap();
    assert_eq!(
        (verb.text.as_str(), verb.start, verb.end, tree.slice(verb, verb)),
        ("齧った", 18, 25, "齧《かじ》った")
    );
    assert_eq!(tree.spelling(tree.sentences[0].words_within(4..14)), "姫路城");

    let mut json = json!(tree);
    let words = json["sentences"][0]["bunsetsu"].as_array_mut().unwrap().last_mut().unwrap();
    assert_eq!((&words["words"][0]["end"], words["words"][1].get("end")), (&json!(25), None));
    words["words"][0]["end"] = json!(24);
    let refusal = serde_json::from_value::<Tree>(json).unwrap_err().to_string();
    assert!(refusal.contains("\"齧った\" is not in tree.text at its start, 18, up to its end, 24"), "{refusal}");
}

#[test]
fn labels_set_the_speaker() {
    assert_outlines(&[
        ("田中：資料は作りましたか？", "田中>資料は作りましたか？"),
        ("（田中）行きます。\n（山田 花子）待って", "田中>行きます。/山田 花子>待って"),
        ("【店員】いらっしゃいませ\n【客】水", "店員>いらっしゃいませ/客>水"),
        ("A: 来たの\nB: 来たよ\nA: OK", "A>来たの/B>来たよ/A>OK"),
        ("話者1：始めます。\nSpeaker 2: お願いします。", "話者1>始めます。/Speaker 2>お願いします。"),
        ("うさぎ：速いでしょう？\nかめ：負けません。", "うさぎ>速いでしょう？/かめ>負けません。"),
        ("ぽんた：食べた\nyuki_7：見た\nぽんた：寝た", "ぽんた>食べた/yuki_7>見た/ぽんた>寝た"),
        ("[10:30] 母: 帰るの？\n10:31\t健\t帰る", "母>帰るの？/健>帰る"),
        ("1\t田中\t行きます。\n2\t佐藤さん (10:30): はい。", "田中>行きます。/佐藤さん>はい。"),
        ("田中：私は\n佐藤：待って。", "田中>私は/佐藤>待って。"),
        (
            "○中川委員長　始めます。\n○谷君　はい。\n○中川委員長　どうぞ。",
            "中川委員長>始めます。/谷君>はい。/中川委員長>どうぞ。",
        ),
        ("山田　太郎：行きます。", "山田　太郎>行きます。"),
        ("田中：「行きます」\n佐藤：「来い」と言われた。", "田中>行きます/佐藤>「来い」と言われた。"),
        ("担当：どうぞ。\n客：見せて。\n担当：はい。", "担当>どうぞ。/客>見せて。/担当>はい。"),
        ("健：行きます。", "健>行きます。"),
        ("田中：\n行きます。", "田中>行きます。"),
        ("太郎「行こう」\n雨が降った。\n花子「いやだ。帰る」", "太郎>行こう/雨が降った。/花子>いやだ。/花子>帰る"),
    ]);
}

#[test]
fn a_label_holds_to_the_end_of_its_turn() {
    assert_outlines(&[
        (
            "議事録\n田中：始めます。\n注意：長いです。\n\n会は終わった。",
            "議事録/田中>始めます。/田中>注意：長いです。/会は終わった。",
        ),
        ("田中：始めます。\n# 結果\n会は終わった。", "田中>始めます。/結果/会は終わった。"),
        ("田中：来た。\n\n見た。\n\n佐藤：勝った。", "田中>来た。/田中>見た。/佐藤>勝った。"),
    ]);
}

#[test]
fn turns_are_joined_by_line_breaks() {
    let narration = Turn { speaker: None, text: "雨だ。".into() };
    let tree = PARSER.parse_turns(&[turn("注意", "😊私は"), turn("注意", "田中：**行く**。"), narration]).unwrap();
    assert_eq!(tree.text, "😊私は\n田中：**行く**。\n雨だ。");
    let summary = |sentence: &Sentence| (sentence.speaker.clone(), sentence.words[0].start);
    let expected = [(Some("注意".into()), 0), (Some("注意".into()), 5), (None, 16)];
    assert_eq!(tree.sentences.iter().map(summary).collect::<Vec<_>>(), expected);
    assert_eq!(PARSER.parse_turns(&[]).unwrap(), Tree::default());

    let half = turn("A", &" ".repeat(MAX_TEXT_LENGTH / 2));
    assert_eq!(PARSER.parse_turns(&[half.clone(), half]).unwrap_err().code, ErrorCode::LimitExceeded);
    let refusal = PARSER.parse_turns(&[turn("A", ""), turn(&"あ".repeat(MAX_SPEAKER_LENGTH + 1), "")]).unwrap_err();
    assert!(refusal.message.starts_with("turns[1]: 101 characters in a speaker's name"), "{refusal}");
}

#[test]
fn markup_belongs_to_no_word() {
    assert_outlines(&[
        ("## 今日の ##\n予定を話す。", "今日の/予定を話す。"),
        ("* 買うものは\n* [x] 卵\n・牛乳\n１．パン\n(2) 塩\n③米", "買うものは/卵/牛乳/パン/塩/米"),
        ("> > 佐藤は、\n> > 来た。", "佐藤は、来た。"),
        ("     1\t佐藤は、\n     2\t来た。", "佐藤は、来た。"),
        ("題名\n====\n| 名前 | 年 |\n|---|:-:|\n| 健 | 五歳 |", "題名/名前/年/健/五歳"),
        ("***必ず***「**健**」が*来る*。", "必ず「健」が来る。"),
        ("**New** Yorkの[地図][map]を<b>見た</b>。", "New Yorkの地図を見た。"),
        ("`a[1]*2*`と\\*印\\*を書く。", "a[1]*2*と*印*を書く。"),
        ("<https://example.com/_a_/>を見た", "https://example.com/_a_/を見た"),
        ("城[注 1][2]は有名だ[要出典]。NHK[3, 4]が※5、寺（注6）と塔¹を撮る。", "城は有名だ。/NHKが、寺と塔を撮る。"),
        ("#健は来た。\n##予定\n-卵を買う。]それを焼く。", "健は来た。/予定/卵を買う。/それを焼く。"),
        ("城[a]と寺*1と塔<sup>2</sup>を撮る。", "城と寺と塔を撮る。"),
        ("[^a]: 城は白い。", "城は白い。"),
        ("洋燈《ランプ》と｜赤い星《アンタレス》が《《よく》》見える。", "洋燈と赤い星がよく見える。"),
        ("※［＃「口＋世」、第3水準］《しゃべ》った［＃「※［＃…］った」に傍点］。", "※った。"),
        ("林檎（りんご）を買（か）った。", "林檎を買った。"),
        ("健は本を買った。」家で読んだ。", "健は本を買った。/家で読んだ。"),
        (
            "健は（本を買った。家で【読んだ。「面白い」と言った）。）",
            "健は。/本を買った。/家で読んだ。/「面白い」と言った",
        ),
        ("すぐ行く。」と言った。", "すぐ行く。」と言った。"),
    ]);
}

#[test]
fn prose_is_not_taken_for_a_form() {
    let unchanged = [
        "注意：火を使わないでください。",
        "例：猫が鳴いた。",
        "日時：明日の朝です。",
        "対象者：市内に住んでいる。",
        "講師：山田さん",
        "夏目漱石：明治の小説家。",
        "夏目漱石「こころ」",
        "田中　太郎さんが来た。",
        "春：花が咲く。",
        "田中は言った：行こう。",
        "時刻は10:30です。",
        "10:30に会いましょう。",
        "Re: 会議について",
        "2024.4.1に始まる。",
        "1.5倍になった。",
        "①の場合は帰る。",
        "○月○日に行く。",
        "・・・そうですか。",
        "#猫 が好きだ。",
        "-5度になった。",
        "C#とF#を使う。",
        "2*3と4*5を足す。",
        "file_name_2を開く。",
        "10~20人か30~40人だ。",
        "args[1]とVec<T>を使う。",
        "[1]は反対している。",
        "[私が]行く。",
        "面積は5m²だ。",
        "絵画《モナ・リザ》と代表作《ひまわり》を見た。",
        "a)を選んだ:)",
    ];
    assert_outlines(&unchanged.map(|text| (text, text)));
    assert_outlines(&[
        ("（中略）その後で帰った。", "その後で帰った。/中略"),
        ("（笑）そうだね。", "そうだね。/笑"),
        ("（東京）雨が降った。", "雨が降った。/東京"),
        ("東京（とうきょう）は、犬（いぬ）あるいは猫が多い。", "東京は、犬あるいは猫が多い。/とうきょう/いぬ"),
        ("りんご：赤い果物です。\nみかん：冬に食べます。", "りんご：赤い果物です。/みかん：冬に食べます。"),
        ("長所：軽い。\n短所：高い。\n長所：速い。", "長所：軽い。/短所：高い。/長所：速い。"),
        ("「行く。\n待て。」と言った。", "「行く。/待て。」と言った。"),
    ]);
}

/// SRT with a cue each second, or after a long silence where a cue begins with `+`.
fn subtitles(cues: &[&str]) -> String {
    let mut start = 0;
    let mut file = String::new();
    for (number, cue) in (1..).zip(cues) {
        start += if cue.starts_with('+') { 10 } else { 1 };
        let time = |seconds: usize| format!("00:{:02}:{:02},000", seconds / 60, seconds % 60);
        file += &format!("{number}\n{} --> {}\n{}\n\n", time(start), time(start + 1), cue.trim_start_matches('+'));
    }
    file
}

#[test]
fn grammar_decides_whether_a_sentence_goes_on_in_the_next_cue() {
    let cases: [(&[&str], &str); 12] = [
        (
            &["健は駅で", "本を買って", "家で読んだ", "面白かったよ", "貸してください"],
            "健は駅で本を買って家で読んだ/面白かったよ/貸してください",
        ),
        (&["佐藤は昨日", "資料を作った", "課長に送った"], "佐藤は昨日資料を作った/課長に送った"),
        (&["昨日買った", "本を読んだ。"], "昨日買った本を読んだ。"),
        (&["資料を作りました", "課長に送ります。"], "資料を作りました/課長に送ります。"),
        (&["どこへ行くの", "私の", "家です"], "どこへ行くの/私の家です"),
        (&["（健）本を　買った　家で読んだ"], "健>本を　買った/健>家で読んだ"),
        (&["田中：資料を", "田中：作りました"], "田中>資料を作りました"),
        (&["私は", "+雨だ"], "私は/雨だ"),
        (&["健は「行く。", "待て。」", "と言った。"], "健は「行く。待て。」と言った。"),
        (&["（母）それは\n- 違う", "2020"], "母>それは/違う/2020"),
        (&["（拍手）", "（健）ありがとう", "（チャイム）\n来た"], "拍手/健>ありがとう/健>チャイム/健>来た"),
        (&["R&amp;Dだ<br>行こう"], "R&Dだ/行こう"),
    ];
    for (cues, expected) in cases {
        assert_eq!(outline(&subtitles(cues)), expected);
    }
}

/// Random markup around and inside the words of a sentence.
fn decorated(sentence: &Sentence, random: &mut StdRng) -> String {
    let around =
        [("**", "**"), ("~~", "~~"), ("`", "`"), ("[", "](https://example.com/)"), ("<i>", "</i>"), ("｜", "《よみ》")];
    let mut text = String::new();
    let mut follows_markup = true;
    for word in &sentence.words {
        let is_kanji = |c: char| matches!(c, '一'..='鿿');
        let (stem, ending) = word.text.split_at(word.text.find(|c| !is_kanji(c)).unwrap_or(word.text.len()));
        let (opening, closing) = around.choose(random).unwrap();
        let marked = match random.random_range(0..8) {
            _ if follows_markup || word.pos == "特殊" || word.text.is_ascii() => word.text.to_string(),
            0 | 1 => format!("{opening}{}{closing}", word.text),
            2 => format!("{}{}", word.text, ["[12]", "[^a]", "（注3）", "［＃改行］"].choose(random).unwrap()),
            3 | 4 if !stem.is_empty() => format!("{stem}{}{ending}", ["《よ》", "(よ)"].choose(random).unwrap()),
            _ => word.text.to_string(),
        };
        follows_markup = marked != word.text;
        text += &marked;
    }
    text
}

#[test]
fn any_mix_of_markup_gives_the_answers_of_the_clean_text() {
    let sample = parse(include_str!("../benches/lib/sample.txt"));
    let is_plain = |sentence: &&Sentence| {
        let text = sample.slice(&sentence.words[0], &sentence.words[sentence.words.len() - 1]);
        text.ends_with('。') && !text.contains(['（', '(', '「', '」', ' ', '　'])
    };
    let sentences: Vec<&Sentence> = sample.sentences.iter().filter(is_plain).collect();
    for seed in 0..100 {
        let random = &mut StdRng::seed_from_u64(seed);
        let (has_labels, has_cues) = (random.random_bool(0.5), random.random_bool(0.3));
        let (mut turns, mut lines) = (Vec::new(), Vec::new());
        for index in 0..3 {
            let sentence = sentences.choose(random).unwrap();
            let speaker = has_labels.then(|| ["田中", "母"][index % 2].to_owned());
            let label =
                speaker.as_ref().map(|name| [format!("{name}："), format!("（{name}）")][seed as usize % 2].clone());
            let marker =
                *["", "- ", "> ", "12\t", "3. ", "・", if has_cues { "" } else { "# " }].choose(random).unwrap();
            let stray = ["", "", "』"].choose(random).unwrap();
            lines.push(format!("{marker}{}{}{stray}", label.unwrap_or_default(), decorated(sentence, random)));
            turns.push(Turn { speaker, text: sample.spelling(&sentence.words).into_owned() });
        }
        let text = match has_cues {
            true => subtitles(&lines.iter().flat_map(|line| line.split_inclusive('、')).collect::<Vec<_>>()),
            false => lines.join(["\n", "\r\n"].choose(random).unwrap()),
        };
        let (tree, clean) = (parse(&text), PARSER.parse_turns(&turns).unwrap());
        assert!(without_offsets(&tree) == without_offsets(&clean), "seed {seed}: {text}\n{}", outline(&text));
        if seed % 10 == 0 {
            assert_eq!(answers(&tree), answers(&clean), "seed {seed}: {text}");
        }
    }
}

#[test]
fn any_marks_in_any_order_give_a_valid_tree() {
    let pieces = "猫,田中,買,か,った,。,：,\t,\n,\r, ,(,),（,）,「,」,[,],［＃,］,《,》,｜,|,*,**,_,`,```,\\,#,>,-,1,.,※,^,!,<,<v 母>,\
                  <rt>,<br>,&amp;,http://,→,　,𠮷,\u{3099},\u{feff},\n0:01.000 --> 0:02.000\n";
    let pieces: Vec<&str> = pieces.split(',').collect();
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..3000 {
        let text: String = (0..random.random_range(0..25)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        parse(&text);
    }
}
