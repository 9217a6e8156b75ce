//! Files as people save them, and files past the limits.

use std::fs;
use std::process::Command;

use kosoado::syntax::MAX_TEXT_LENGTH;

/// What the command prints, or its complaint, when `a` and `b` are these files.
fn kosoado(arguments: &str, files: [&[u8]; 2]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    ["a", "b"].iter().zip(files).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let output =
        Command::new(env!("CARGO_BIN_EXE_kosoado")).args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

const REQUEST: &str = r#"{"text":"豆腐","scene":{"objects":[{"id":"s","center":[0,0],"size":[9,9]}]}}"#;
const LEXICON: &str = "# 形\nSQR: 豆腐\n";

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn utf16_and_any_line_break_give_the_same_result() {
    let answer = kosoado("resolve a --lexicon b", [REQUEST.as_bytes(), LEXICON.as_bytes()]).unwrap();
    assert!(answer.contains(r#""unknownWords":[]"#));
    for line_break in ["\r\n", "\r"] {
        let lexicon = utf16(&LEXICON.replace('\n', line_break));
        assert_eq!(kosoado("resolve a --lexicon b", [&utf16(REQUEST), &lexicon]).unwrap(), answer);
    }
    let tree = include_str!("../../tests/fixtures/trees/cat.knp").repeat(2);
    let written = kosoado("anaphora a", [tree.as_bytes(), b""]).unwrap();
    assert_eq!(kosoado("anaphora a", [&utf16(&tree.replace('\n', "\r\n")), b""]).unwrap(), written);
}

#[test]
fn a_carriage_return_alone_ends_a_line() {
    let records = kosoado("anaphora a --document paragraph", ["猫\r\r犬\r".as_bytes(), b""]).unwrap();
    assert!(records.lines().nth(1).unwrap().contains(r#""document":1"#), "{records}");
    assert_eq!(kosoado("resolve a", [format!("{REQUEST}\r{REQUEST}").as_bytes(), b""]).unwrap().lines().count(), 2);
}

#[test]
fn json_in_another_layout_is_named() {
    assert!(kosoado("eval reference a", [br#" [{ "objects": [] }]"#, b""]).unwrap_err().contains("one scene a line"));
    assert!(kosoado("resolve a", [REQUEST.replace('{', "{\n").as_bytes(), b""]).unwrap_err().contains("on one line"));
}

#[test]
fn shift_jis_is_named_with_its_line() {
    let [request, lexicon] = [REQUEST, LEXICON].map(|text| encoding_rs::SHIFT_JIS.encode(text).0);
    let complaint = kosoado("resolve a --lexicon b", [REQUEST.as_bytes(), &lexicon]).unwrap_err();
    assert!(complaint.contains("line 1: it is not UTF-8"), "{complaint}");
    assert!(kosoado("resolve a", [&request, b""]).unwrap_err().contains("--encoding shift_jis"));
    assert!(kosoado("resolve a --encoding cp932", [&request, b""]).unwrap().contains("豆腐"));
}

#[test]
fn each_line_of_text_may_be_as_long_as_a_tree_and_no_longer() {
    let line = format!("{}\n", " ".repeat(MAX_TEXT_LENGTH - 1));
    let text = format!("猫\n{line}{line}");
    assert_eq!(kosoado("anaphora a --to text", [text.as_bytes(), b""]).unwrap(), text);
    let complaint = kosoado("anaphora a", [format!("猫\n {line}").as_bytes(), b""]).unwrap_err();
    assert!(complaint.contains("line 2") && complaint.contains("limit of 1000000"), "{complaint}");
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    for arguments in
        ["resolve /dev/zero", "anaphora /dev/zero", "resolve a --lexicon /dev/zero", "resolve a --model /dev/zero"]
    {
        assert!(kosoado(arguments, [b""; 2]).unwrap_err().contains("limit of"), "{arguments}");
    }
}
