//! `kosoado anaphora`, `train parser` and `eval parser`, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use kosoado::syntax::read::knp;
use serde_json::Value;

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
    let knp = ["a-1", "a-2", "b-1", "wiki01-00-01", "wiki01-01-01"].map(|id| fixture("cat.knp").replace("cat-1", id));
    assert_eq!(documents(&[], &knp.concat()), [0, 0, 1, 2, 2]);
    let (newdoc, conllu) = ("# newdoc\n", &fixture("cat.ud.conllu")[..]);
    assert_eq!(documents(&[], &[newdoc, conllu, conllu, newdoc, conllu].concat()), [0, 0, 1]);
}

#[test]
fn a_long_document_keeps_its_offsets_and_antecedents_across_cuts() {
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
    let mut child = start(&["anaphora", "--document", "line"]);
    child.stdin.as_mut().unwrap().write_all("猫が鳴いた。\n".as_bytes()).unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.contains("鳴いた"));
    assert!(child.wait().unwrap().success());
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
