//! The readers of KNP, CaboCha and CoNLL-U, and trees written as JSON.

use kosoado::ErrorCode;
use kosoado::syntax::TreeFormat::{Cabocha, Conllu, Knp};
use kosoado::syntax::{Relation, Tree, TreeFormat, TreeJson, read, read_tree, write};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

/// One sentence in each format and tag set: 太郎は猫について調べて、静かな部屋で寝ていた。
const FILES: [(&str, TreeFormat); 6] = [
    (include_str!("fixtures/trees/cat.knp"), Knp),
    (include_str!("fixtures/trees/cat.ipadic.cabocha"), Cabocha),
    (include_str!("fixtures/trees/cat.juman.cabocha"), Cabocha),
    (include_str!("fixtures/trees/cat.unidic.cabocha"), Cabocha),
    (include_str!("fixtures/trees/cat.ginza.conllu"), Conllu),
    (include_str!("fixtures/trees/cat.ud.conllu"), Conllu),
];

fn outline(tree: &Tree) -> String {
    let sentence = &tree.sentences[0];
    let bunsetsu = sentence.bunsetsu.iter().map(|bunsetsu| {
        let words = sentence.words_of(bunsetsu).iter().map(|w| format!("{}:{}:{}:{}", w.text, w.lemma, w.pos, w.form));
        format!("{} -> {:?}\n", words.collect::<Vec<_>>().join(" "), bunsetsu.head)
    });
    bunsetsu.collect()
}

fn refusal(file: &str, format: TreeFormat) -> String {
    read_tree(file, format).unwrap_err().message
}

fn from_json(json: serde_json::Value) -> kosoado::Result<Tree> {
    serde_json::from_value::<TreeJson>(json).unwrap().try_into()
}

#[test]
fn every_tag_set_gives_the_words_and_phrases_of_knp() {
    let expected = outline(&read_tree(FILES[0].0, Knp).unwrap());
    for (file, format) in FILES {
        assert_eq!(TreeFormat::detect(file), Some(format));
        assert_eq!(outline(&read_tree(file, format).unwrap()), expected, "{file}");
    }
    assert_eq!(TreeFormat::detect("# 見出し\n* 箇条書き\n"), None);
    assert_eq!(TreeFormat::detect("* 3D プリンター\n"), None);
}

#[test]
fn a_bom_crlf_blank_lines_and_a_missing_last_line_change_nothing() {
    for (file, format) in FILES {
        let twice = format!("{file}\n{file}");
        let clean = read_tree(&twice, format).unwrap();
        assert_eq!(clean.sentences.len(), 2);
        let cut = twice.trim_end().trim_end_matches("EOS").to_owned();
        for variant in [
            format!("\u{feff}{file}\u{feff}{file}"),
            twice.replace('\n', "\r\n"),
            twice.replace('\n', "\r"),
            twice.replace('\n', "\n\n \n"),
            cut,
        ] {
            assert_eq!(read_tree(&variant, format).unwrap(), clean, "{variant}");
        }
    }
}

#[test]
fn words_may_look_like_the_format_itself() {
    let tree = read_tree(include_str!("fixtures/trees/reserved.knp"), Knp).unwrap();
    let first_words: Vec<&str> = tree.sentences.iter().map(|sentence| sentence.words[0].text.as_str()).collect();
    assert_eq!(first_words, ["*", "+", "#", "@", "EOS", ";;", "<", "\"", " ", " ", "　", "(^ ^)"]);
    assert_eq!(read_tree(include_str!("fixtures/trees/odd.conllu"), Conllu).unwrap().text, "#を回す三角　だ");
    let cabocha = "* 0 -1D\n*\t記号,一般,*,*,*,*,*\n#\t記号,一般,*,*,*,*,*\nEOS\t名詞,一般,*,*,*,*,*\nEOS\n";
    assert_eq!(read_tree(cabocha, Cabocha).unwrap().text, "*#EOS");
}

#[test]
fn refusals_name_the_line() {
    let [knp, cabocha, conllu] = [0, 1, 4].map(|index| FILES[index].0);
    assert_eq!(refusal(&knp.replacen("+ 6D", "+ 60D", 1), Knp), "line 3: the head is past the end of the sentence");
    assert_eq!(refusal(&knp.replacen("* 6D", "* 60D", 1), Knp), "line 2: the head is past the end of the sentence");
    assert_eq!(refusal(&knp.replacen("+ 6D", "+ 0D", 1), Knp), "line 3: the heads form a cycle");
    assert!(refusal(&knp.replacen(" 副助詞 2", "", 1), Knp).starts_with("line 5: expected a word"));
    assert!(refusal(&format!("{}{knp}", knp.replace("EOS\n", "")), Knp).contains("no EOS"));
    assert!(refusal(cabocha, Knp).starts_with("line 1: expected a head"));
    assert!(refusal(knp, Cabocha).starts_with("line 2: expected a bunsetsu"));
    assert!(refusal(&cabocha.replace("-1D", "0D"), Cabocha).contains("cycle"));
    assert_eq!(
        refusal(&conllu.replace('\t', " "), Conllu),
        "line 2: expected 10 columns with tabs between them, not 1"
    );
    assert!(refusal(&conllu.replacen("\n3\t", "\n4\t", 1), Conllu).starts_with("line 4: expected the word number 3"));
    let endless = format!("* -1D\n{}", "あ あ あ 名詞 6 普通名詞 1 * 0 * 0\n".repeat(2001));
    assert_eq!(read_tree(&endless, Knp).unwrap_err().code, ErrorCode::LimitExceeded);
}

#[test]
fn faults_that_real_files_have_are_repaired() {
    let stale = FILES[0].0.replacen("* 6D", "* 0D", 1);
    assert_eq!(read_tree(&stale, Knp).unwrap(), read_tree(FILES[0].0, Knp).unwrap());
    let ginza = "* 0 1D 0/0\n走る\t動詞,一般,*,*,五段-ラ行,連体形-一般,走る,ハシル,*\tO\n* 1 0D 0/0\n犬\t名詞,普通名詞,一般,*,*,*,犬,イヌ,*\tO\nEOS\n";
    let heads: Vec<_> =
        read_tree(ginza, Cabocha).unwrap().sentences[0].bunsetsu.iter().map(|bunsetsu| bunsetsu.head).collect();
    assert_eq!(heads, [Some(1), None]);
}

#[test]
fn ninjals_extended_cabocha_gives_the_tree_of_the_plain_one() {
    let extended = include_str!("fixtures/trees/cat.ninjal.cabocha");
    assert_eq!(TreeFormat::detect(extended), Some(Cabocha));
    assert_eq!(read_tree(extended, Cabocha).unwrap(), read_tree(FILES[3].0, Cabocha).unwrap());
    let far = |file: &str| read_tree(&file.replace("* 5 6D", "* 5 9D").replace("* 5 -1D", "* 5 9D"), Cabocha);
    assert_eq!(far(extended), read_tree(extended, Cabocha));
    assert!(far(FILES[3].0).unwrap_err().message.contains("past the end"));
}

#[test]
fn sentences_keep_their_ids() {
    let conllu = FILES[5].0.lines().filter(|line| !line.contains("sent_id")).collect::<Vec<_>>().join("\n");
    let tree = read_tree(&format!("# sent_id = dev s1\n{conllu}\n{conllu}"), Conllu).unwrap();
    assert_eq!(
        tree.sentences.iter().map(|sentence| sentence.id.as_deref()).collect::<Vec<_>>(),
        [Some("dev s1"), None]
    );
    assert_eq!(from_json(json!(tree)).unwrap(), tree);
    let written = write::knp::sentence(&tree.sentences[0], &read::knp::Annotations::default());
    assert_eq!(read_tree(&written, Knp).unwrap().sentences[0].id.as_deref(), Some("dev_s1"));
}

/// The expected values are those of rhoknp 1.8's `Sentence.doc_id`.
#[test]
fn documents_are_named_as_in_rhoknp() {
    for (sentence, document) in [
        ("news-2024-15-1", "news-2024-15"),
        ("20220303-56130204-0-01", "20220303-56130204-0"),
        ("w201106-0000060050-1", "w201106-0000060050"),
        ("w201106-0000060050-1-01", "w201106-0000060050"),
        ("wiki00100176-00-01", "wiki00100176"),
        ("wikinews-3-2", "wikinews-3"),
        ("dev-s12", "dev-s"),
        ("7", ""),
    ] {
        assert_eq!(read::knp::document_id(sentence), document);
    }
}

#[test]
fn base_phrases_follow_a_changed_bunsetsu() {
    let mut json = json!(read_tree(FILES[0].0, Knp).unwrap());
    let first = &mut json["sentences"][0]["bunsetsu"][0];
    (first["head"], first["relation"]) = (json!(3), json!("P"));
    let changed = from_json(json.clone()).unwrap();
    let phrase = &changed.sentences[0].phrases[0];
    assert_eq!((phrase.head, phrase.relation), (Some(3), Relation::P));
    json["sentences"][0]["bunsetsu"][0]["phrases"] = json!([]);
    assert_eq!(from_json(json).unwrap(), changed);
}

#[test]
fn where_the_two_levels_of_knp_differ_the_base_phrases_win_also_through_json() {
    let tree = read_tree(&FILES[0].0.replacen("* 6D", "* 3P", 1), Knp).unwrap();
    assert_eq!(tree, read_tree(FILES[0].0, Knp).unwrap());
    assert_eq!(from_json(json!(tree)).unwrap(), tree);
}

#[test]
fn coordination_and_spaces_come_from_conllu() {
    let row = |id, text, tag, head, label| format!("{id}\t{text}\t{text}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n");
    let rows = [
        row(1, "New", "PROPN", 2, "compound"),
        row(2, "York", "PROPN", 4, "nmod"),
        row(3, "や", "ADP", 2, "case"),
        row(4, "東京", "PROPN", 0, "root"),
    ];
    let tree = read_tree(&format!("# text = New Yorkや東京\n{}", rows.concat()), Conllu).unwrap();
    assert_eq!(tree.text, "New Yorkや東京");
    assert_eq!(
        tree.sentences[0].bunsetsu.iter().map(|bunsetsu| bunsetsu.relation).collect::<Vec<_>>(),
        [Relation::P, Relation::D]
    );
}

#[test]
fn annotations_keep_ids_and_rels() {
    let document = read::knp::read(FILES[0].0).unwrap();
    let sentence = &document.annotations[0];
    assert_eq!(sentence.id(), Some("cat-1"));
    let rels: Vec<_> = sentence.rels(3).map(|rel| (rel.kind, rel.target, rel.place)).collect();
    assert_eq!(rels, [("ガ", "太郎", Some(("cat-1", 0))), ("ニツイテ", "猫", Some(("cat-1", 1)))]);
}

#[test]
fn a_tree_written_as_knp_reads_back_the_same() {
    for (file, format) in FILES {
        let tree = read_tree(file, format).unwrap();
        let written = write::knp::sentence(&tree.sentences[0], &read::knp::Annotations::default());
        assert_eq!(read_tree(&written, Knp).unwrap(), tree, "{written}");
    }
}

#[test]
fn writing_knp_keeps_its_annotations() {
    let document = read::knp::read(FILES[0].0).unwrap();
    let written = write::knp::sentence(&document.tree.sentences[0], &document.annotations[0]);
    assert_eq!(written, FILES[0].0);
}

#[test]
fn a_rel_tag_and_a_sentence_id_hold_nothing_that_would_break_their_line() {
    let rel = read::knp::Rel { kind: "ガ", mode: "AND", target: "<\"猫\n\">", place: Some(("a-1", 2)) };
    assert_eq!(rel.to_string(), r#"<rel type="ガ" mode="AND" target="＜”猫”＞" sid="a-1" id="2"/>"#);
    assert_eq!(write::knp::sentence_id("猫 a-b", 3), "u732b_a_b-3");
}

#[test]
fn a_tree_can_be_written_with_few_fields() {
    let word = |text, pos| json!({ "text": text, "pos": pos });
    let bunsetsu = json!([
        { "head": 1, "words": [word("𠮷田", "名詞"), word("先生", "名詞"), word("が", "助詞")] },
        { "head": -1, "words": [word("来た", "動詞")] },
    ]);
    let tree = from_json(json!({ "text": "𠮷田先生が 来た", "sentences": [{ "bunsetsu": bunsetsu }] })).unwrap();
    let sentence = &tree.sentences[0];
    assert_eq!(
        sentence.words.iter().map(|word| (word.start, word.end)).collect::<Vec<_>>(),
        [(0, 3), (3, 5), (5, 6), (7, 9)]
    );
    assert_eq!(sentence.phrases.iter().map(|phrase| phrase.head).collect::<Vec<_>>(), [Some(1), Some(2), None]);
    assert_eq!(from_json(json!({ "sentences": [{ "bunsetsu": bunsetsu }] })).unwrap().text, "𠮷田先生が来た");
}

#[test]
fn refusals_of_json_name_the_field() {
    let good = serde_json::to_value(read_tree(FILES[0].0, Knp).unwrap()).unwrap();
    let cases = [
        ("/1/head", json!(9), "[1].head: the head is past"),
        ("/1/head", json!(-2), "[1].head: -2 is not a head"),
        ("/6/head", json!(0), "[6].head: the heads form a cycle"),
        ("/1/words", json!([]), "[1].words: a bunsetsu needs"),
        ("/1/words/0/pos", json!("NOUN"), "[1].words[0]: pos is \"NOUN\""),
        ("/1/words/0/start", json!(4), "[1].words[0]: \"猫\" is not in tree.text"),
        ("/1/phrases/0/head", json!(90), "[1].phrases: the head is past"),
        ("/1/phrases/0/wordCount", json!(5), "[1].phrases: each wordCount"),
    ];
    for (pointer, value, expected) in cases {
        let mut bad = good.clone();
        *bad.pointer_mut(&format!("/sentences/0/bunsetsu{pointer}")).unwrap() = value;
        let message = from_json(bad).unwrap_err().message;
        assert!(message.starts_with(&format!("tree.sentences[0].bunsetsu{expected}")), "{message}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_valid_tree() {
    let mut random = StdRng::seed_from_u64(1);
    let mut accepted = 0;
    for (file, format) in FILES {
        let pieces: Vec<&str> = file.split_inclusive([' ', '\t', ',', '\n']).collect();
        for _ in 0..1500 {
            let mut damaged = pieces.clone();
            for _ in 0..random.random_range(1..4) {
                let place = random.random_range(0..pieces.len());
                let alike: Vec<_> =
                    pieces.iter().filter(|piece| piece.chars().last() == pieces[place].chars().last()).collect();
                damaged[place] = if random.random_bool(0.1) { "" } else { alike[random.random_range(0..alike.len())] };
            }
            match read_tree(&damaged.concat(), format) {
                Ok(tree) => {
                    assert_eq!(Tree::try_from(TreeJson::from(tree.clone())), Ok(tree), "{}", damaged.concat());
                    accepted += 1;
                }
                Err(error) => assert!(error.message.starts_with("line "), "{error}"),
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
