//! `kosoado anaphora`, `train parser` and `eval parser`, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions};
use kosoado::syntax::read::knp;
use kosoado::syntax::{MAX_TEXT_LENGTH, Parser, Tree, TreeFormat, Turn, read_tree};
use serde_json::{Value, json};

const TREES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/trees");
const STORY: &str = "太郎は本を買った。\n家に帰って読んだ。\n";

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    command
        .args(args)
        .current_dir(TREES)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Standard output, or standard error if it failed.
fn run(args: &[&str], input: &str) -> Result<String, String> {
    let mut child = start(args);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn records(args: &[&str], input: &str) -> Vec<Value> {
    run(args, input).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("{TREES}/{name}")).unwrap()
}

#[test]
fn fills_in_text_and_keeps_its_layout() {
    let text = format!("  {}\n", STORY.replace('\n', "\r\n"));
    let filled = run(&["anaphora", "--to", "text"], &text).unwrap();
    assert!(filled.contains("[太郎が]家に帰って"), "{filled}");
    assert_eq!(filled.split(['[', ']']).step_by(2).collect::<String>(), text);
}

#[test]
fn options_change_what_is_filled_in_and_need_text_output() {
    let fill = |options: &[&str], text| run(&[&["anaphora", "--to", "text"], options].concat(), text);
    let shared_subject = "健は服を買いに来た。\n";
    assert_eq!(fill(&[], shared_subject).unwrap(), shared_subject);
    assert!(fill(&["--all"], shared_subject).unwrap().contains("[健が]"));
    assert!(fill(&["--no-brackets"], STORY).unwrap().contains("\n太郎が家に帰って"));
    assert_eq!(fill(&["--min-probability", "1"], STORY).unwrap(), STORY);
    assert!(fill(&["--min-probability", "60"], STORY).unwrap_err().contains("from 0 to 1"));
    assert!(fill(&["--pronouns", "--model", "anaphora-paper"], STORY).unwrap_err().contains("coreference"));
    assert!(run(&["anaphora", "--all"], STORY).unwrap_err().contains("--to text"));
}

#[test]
fn every_output_has_coreference() {
    let text = "😊山田太郎は医者だ。\n彼は東京に住んでいる。\n";
    let link = &records(&["anaphora"], text)[1]["coreference"][0];
    assert_eq!((&link["mention"]["start"], &link["antecedent"]["text"]), (&12.into(), &"山田太郎".into()));
    let written = run(&["anaphora", "--to", "knp"], text).unwrap();
    let annotations = knp::read(&written).unwrap().annotations;
    let link = annotations[1].rels(0).find(|rel| rel.kind == "=").unwrap();
    assert_eq!((link.target, link.place.unwrap().0), ("太郎", annotations[0].id().unwrap()));
    assert!(run(&["anaphora", "--to", "text", "--pronouns"], text).unwrap().contains("\n[山田太郎]は東京"));
}

#[test]
fn knp_output_drops_earlier_answers() {
    let (analysis, link) = (
        "<格解析結果:調べる/しらべる:動1:ガ/C/>/1/0/1><述語項構造:調べる/しらべる:動1>",
        "<rel type=\"=構\" target=\"読者\"/>",
    );
    let input = fixture("cat.knp").replace("<用言:動>", &format!("{link}<用言:動>{analysis}<時制:過去>"));
    let written = run(&["anaphora", "--to", "knp"], &input).unwrap();
    assert!(written.contains("id=\"1\"/><用言:動><時制:過去>\n"), "{written}");
    // A model without coreference has nothing to put in the place of the file's own.
    let written = run(&["anaphora", "--to", "knp", "--model", "anaphora-paper"], &input).unwrap();
    assert!(written.contains(&format!("{link}<用言:動><時制:過去>\n")), "{written}");
}

#[test]
fn every_format_is_recognised() {
    let files = ["cat.knp", "cat.ipadic.cabocha", "cat.ud.conllu"];
    let from_files = records(&[&["anaphora"], &files[..]].concat(), "");
    for (file, record) in files.iter().zip(&from_files) {
        assert_eq!(
            (&record["file"], &record["text"]),
            (&(*file).into(), &"太郎は猫について調べて、静かな部屋で寝ていた。".into())
        );
        assert_eq!(records(&["anaphora"], &fixture(file))[0]["predicates"], record["predicates"]);
    }
}

#[test]
fn other_encodings_need_the_option_and_then_give_the_same() {
    let expected = run(&["anaphora", "--to", "knp", "plain.bom.knp"], "").unwrap();
    for (file, encoding) in
        [("plain.utf8.knp", "UTF-8"), ("plain.eucjp.knp", "euc-jp"), ("plain.cp932.crlf.knp", "cp932")]
    {
        assert_eq!(run(&["anaphora", "--to", "knp", "--encoding", encoding, file], "").unwrap(), expected);
    }
    let message = run(&["anaphora", "plain.eucjp.knp"], "").unwrap_err();
    assert!(
        message.contains("plain.eucjp.knp") && message.contains("line 4") && message.contains("--encoding euc-jp"),
        "{message}"
    );
}

#[test]
fn knp_output_points_at_the_antecedent_and_keeps_other_tags() {
    let written = run(&["anaphora", "--to", "knp"], STORY).unwrap();
    let annotations = knp::read(&written).unwrap().annotations;
    let subject = annotations[1].rels(1).find(|rel| rel.kind == "ガ").unwrap();
    assert_eq!((subject.target, subject.place), ("太郎", Some((annotations[0].id().unwrap(), 0))));
    assert_eq!(run(&["anaphora", "--to", "knp"], &written).unwrap(), written);

    let rewritten = run(&["anaphora", "--to", "knp", "cat.knp"], "").unwrap();
    assert!(
        rewritten.contains("<rel type=\"ニツイテ\" target=\"猫\" sid=\"cat-1\" id=\"1\"/><用言:動>\n調べて しらべて"),
        "{rewritten}"
    );
}

#[test]
fn documents_are_told_apart() {
    let documents = |args: &[&str], input: &str| -> Vec<u64> {
        records(&[&["anaphora"], args].concat(), input)
            .iter()
            .map(|record| record["document"].as_u64().unwrap())
            .collect()
    };
    let text = format!("{STORY}\n\n{STORY}");
    assert_eq!(documents(&[], &text), [0, 0, 0, 0]);
    assert_eq!(documents(&["--document", "paragraph"], &text), [0, 0, 1, 1]);
    assert_eq!(documents(&["--document", "line"], &text), [0, 1, 4, 5]);
    let ids = "a-1 a-2 b-1 wiki00000001-00-01 wiki00000001-01-01 news-2024-15-1 news-2024-15-2 news-2024-16-1";
    let knp: String = ids.split(' ').map(|id| fixture("cat.knp").replace("cat-1", id)).collect();
    assert_eq!(documents(&[], &knp), [0, 0, 1, 2, 2, 3, 3, 4]);
    let (newdoc, cabocha) = ("#! DOC\t1\n#! DOCATTR\t<ID>1</ID>\n", &fixture("cat.unidic.cabocha")[..]);
    assert_eq!(documents(&[], &[newdoc, cabocha, cabocha, newdoc, cabocha].concat()), [0, 0, 1]);
    let (newdoc, conllu) = ("# newdoc\n", &fixture("cat.ud.conllu")[..]);
    assert_eq!(documents(&[], &[newdoc, conllu, conllu, newdoc, conllu].concat()), [0, 0, 1]);
}

#[test]
fn a_long_document_keeps_its_offsets_and_antecedents() {
    let text = format!("😊{STORY}").repeat(2000);
    let units: Vec<u16> = text.encode_utf16().collect();
    let at = |span: &Value| {
        String::from_utf16(&units[span["start"].as_u64().unwrap() as usize..span["end"].as_u64().unwrap() as usize])
            .unwrap()
    };
    let found = records(&["anaphora", "--threads", "3"], &text);
    assert_eq!(found.len(), 4000);
    for (index, record) in found.iter().enumerate() {
        assert_eq!((&record["sentence"], &record["text"]), (&index.into(), &at(record).into()));
        let subject = &record["predicates"][0]["arguments"][0]["antecedent"];
        assert!(at(subject).ends_with("太郎"), "{record}");
    }
    assert_eq!(records(&["anaphora", "--threads", "1"], &text), found);
    for file in ["cat.knp", "cat.ipadic.cabocha", "cat.ginza.conllu"] {
        assert_eq!(records(&["anaphora"], &fixture(file).repeat(1200)).len(), 1200, "{file}");
    }
}

#[test]
fn answers_before_the_input_ends() {
    let turn = r#"{"speaker":"A","text":"猫が鳴いた。"}"#;
    for (document, input) in [("line", "猫が鳴いた。"), ("line", turn), ("file", &format!("[{turn}]"))] {
        let mut child = start(&["anaphora", "--document", document]);
        writeln!(child.stdin.as_mut().unwrap(), "{input}").unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(line.contains("鳴いた"));
        assert!(child.wait().unwrap().success());
    }
}

/// The predicates of every record, as one list.
fn all_predicates(records: &[Value]) -> Value {
    records.iter().flat_map(|record| record["predicates"].as_array().unwrap().clone()).collect()
}

fn library_answers(tree: &Tree) -> Value {
    let model = AnaphoraModel::from_bytes(include_bytes!("../../models/anaphora.bin")).unwrap();
    json!(model.analyze(tree, &AnaphoraOptions::default()).unwrap())
}

fn parser() -> Parser {
    Parser::from_bytes(include_bytes!("../../models/parser.bin")).unwrap()
}

#[test]
fn a_text_as_long_as_the_package_takes_gets_the_packages_answers() {
    let sample = include_str!("../../benches/lib/sample.txt");
    let room = MAX_TEXT_LENGTH - 4 * sample.encode_utf16().count();
    let part = format!("{sample}{}\n", " ".repeat(room / 4 - 1));
    let text = part.repeat(4);
    let expected = library_answers(&parser().parse(&text).unwrap());
    assert!(all_predicates(&records(&["anaphora", "--threads", "2"], &text)) == expected);
}

#[test]
fn a_long_file_of_trees_gets_the_packages_answers() {
    let sample = include_str!("../../benches/lib/sample.txt");
    let long_comment = format!("# {}\n# S-ID", "-".repeat(20_000));
    let file = run(&["anaphora", "--to", "knp"], &sample.repeat(2)).unwrap().replace("# S-ID", &long_comment);
    assert!(file.len() > MAX_TEXT_LENGTH);
    let expected = library_answers(&read_tree(&file, TreeFormat::Knp).unwrap());
    assert!(all_predicates(&records(&["anaphora"], &file)) == expected);
}

#[test]
fn past_that_length_offsets_and_antecedents_hold_across_the_cut() {
    let (first, second) = STORY.trim_end().split_once('\n').unwrap();
    let first = " ".repeat(MAX_TEXT_LENGTH - 12) + first;
    let turns = json!([{ "text": first }, { "text": second }]).to_string();
    for input in [format!("{first}\n{second}"), turns] {
        let found = records(&["anaphora"], &input);
        let place = |value: &Value| value["start"].as_u64().unwrap() as usize;
        assert_eq!((&found[1]["document"], &found[1]["sentence"]), (&json!(0), &json!(1)));
        assert_eq!(place(&found[1]), MAX_TEXT_LENGTH - 2);
        assert_eq!(place(&found[1]["predicates"][0]["arguments"][0]["antecedent"]), MAX_TEXT_LENGTH - 12);
    }
}

#[test]
fn turns_are_read_from_json_in_any_layout() {
    let turns = json!([{ "speaker": "田中", "text": "資料は作りましたか？" }, { "speaker": "佐藤", "text": "作りました。", "t": 3 }]);
    let found = records(&["anaphora"], &turns.to_string());
    let tree = parser().parse_turns(&serde_json::from_value::<Vec<Turn>>(turns.clone()).unwrap()).unwrap();
    assert_eq!(all_predicates(&found), library_answers(&tree));
    assert_eq!((&found[1]["speaker"], &found[1]["start"]), (&json!("佐藤"), &json!(11)));
    let lines = format!("{}\r\n\r\n{}\r\n", turns[0], turns[1]);
    for layout in [format!("\u{feff}{turns:#}"), json!({ "id": 1, "turns": turns }).to_string(), lines.clone()] {
        assert_eq!(records(&["anaphora"], &layout), found, "{layout}");
    }
    let several = records(&["anaphora"], &format!("{turns}\n{lines}{turns}"));
    assert_eq!(several.iter().map(|record| &record["document"]).collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2]);

    for (input, expected) in [
        (format!("{lines}{{\"speaker\":\"A\"}}"), "line 4: missing field `text`"),
        (format!("[{}, \"はい\"]", turns[0]), "turns[1] of the list that ends on line 1: expected a turn"),
        (format!("{lines}はい"), "at line 4 column 1; for plain text, pass --from text"),
    ] {
        let message = run(&["anaphora"], &input).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(records(&["anaphora"], "[1]猫が鳴いた。")[0]["text"], "猫が鳴いた。");
}

#[test]
fn a_damaged_json_file_is_not_read_as_prose() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("turns.JSONL");
    fs::write(&file, "```json\n{\"text\": \"来た。\"}\n```\n").unwrap();
    let message = run(&["anaphora", file.to_str().unwrap()], "").unwrap_err();
    assert!(message.contains("cannot read it as JSON: expected value at line 1"), "{message}");
}

#[test]
fn a_sent_id_is_kept() {
    let conllu = format!("# sent_id = dev-s1\n{}", fixture("cat.ginza.conllu"));
    assert_eq!(records(&["anaphora"], &conllu)[0]["id"], "dev-s1");
    assert!(run(&["anaphora", "--to", "knp"], &conllu).unwrap().starts_with("# S-ID:dev-s1 "));
}

#[test]
fn failures_name_the_file_and_its_line() {
    let long = fixture("cat.knp").repeat(1000);
    let message = run(&["anaphora"], &format!("{long}こわれた行\n")).unwrap_err();
    assert!(
        message.contains("standard input") && message.contains(&format!("line {}:", long.lines().count() + 1)),
        "{message}"
    );
    assert!(run(&["anaphora", "cat.knp", "missing.txt"], "").unwrap_err().contains("missing.txt"));
    assert!(run(&["anaphora", "."], "").unwrap_err().contains("folder"));
}

#[test]
fn a_parser_learns_its_corpus_and_the_same_seed_gives_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let corpus = run(&["anaphora", "--to", "knp"], include_str!("../../benches/lib/sample.txt")).unwrap();
    for (index, sentence) in corpus.split_inclusive("EOS\n").enumerate() {
        fs::write(path(&format!("{index}.knp")), sentence.repeat(6)).unwrap();
    }
    fs::write(path("words.csv"), "猫,0,0,0,名詞,普通名詞,*,*,猫,ねこ,カテゴリ:動物\n").unwrap();
    let train =
        |more: &[&str]| run(&[&["train", "parser", &path(""), "--dictionary", &path("")], more].concat(), "").unwrap();
    train(&["--epochs", "40", "--out", &path("a.bin")]);
    train(&["--epochs", "40", "--out", &path("b.bin")]);
    assert!(fs::read(path("a.bin")).unwrap() == fs::read(path("b.bin")).unwrap());

    let table = run(&["eval", "parser", &path(""), "--model", &path("a.bin")], "").unwrap();
    let scores: Vec<f64> =
        table.lines().nth(1).unwrap().split_whitespace().map_while(|score| score.parse().ok()).collect();
    assert!(scores[0] > 90.0 && scores[7] > 95.0, "{table}");

    train(&["--epochs", "1", "--folds", "2", "--trees", &path("trees.jsonl")]);
    let trees = fs::read_to_string(path("trees.jsonl")).unwrap();
    let first: Value = serde_json::from_str(trees.lines().next().unwrap()).unwrap();
    assert_eq!((trees.lines().count(), &first["doc"]), (corpus.matches("EOS\n").count(), &"0".into()));
    assert_eq!(first["tree"]["text"], knp::read(&fs::read_to_string(path("0.knp")).unwrap()).unwrap().tree.text);
}
