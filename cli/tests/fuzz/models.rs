//! Model files, damaged inside their compression, where no checksum protects them. They are trained here on a few
//! sentences, because in a real one nearly every byte is a weight.

use std::fs;
use std::process::Command;

use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::{Meanings, ReferenceModel};
use kosoado::syntax::Parser;
use kosoado::{ErrorCode, Result};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rand::rngs::StdRng;

use crate::expressions::{exercise, scene};
use crate::mutate::{self, fuzz};
use crate::trees::{PARSER, ROOT, TEXT, analyse, assert_is_sound};

pub const REFERENCE: &[u8] = include_bytes!("../../../tests/fixtures/reference-v1.model");

fn trained(arguments: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for (name, copy) in ["bakery", "shop"].into_iter().flat_map(|name| (0..8).map(move |copy| (name, copy))) {
        let document = format!("{ROOT}/tests/fixtures/anaphora/corpus/{name}.knp");
        fs::copy(document, folder.path().join(format!("{name}{copy}.knp"))).unwrap();
    }
    fs::write(folder.path().join("words.tsv"), "word\t客\t\t分類:人\n").unwrap();
    fs::write(folder.path().join("words.csv"), "猫,0,0,0,名詞,普通名詞,*,*,猫,ねこ,カテゴリ:動物\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    let output =
        command.args(format!("train {arguments} . --out model").split(' ')).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path().join("model")).unwrap()
}

/// Each damaged file is refused as a model, or else works.
fn damage<Model>(rounds: u64, file: &[u8], load: fn(&[u8]) -> Result<Model>, try_out: impl Fn(Model, &mut StdRng)) {
    let (signature, packed) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let (unpacked, mut outcomes) = (decompress_to_vec_zlib(packed).unwrap(), [0, 0]);
    fuzz(rounds, |random| {
        let mut damaged = unpacked.clone();
        mutate::bytes(&mut damaged, random);
        let loaded = load(&[signature, &compress_to_vec_zlib(&damaged, 0)].concat());
        outcomes[usize::from(loaded.is_ok())] += 1;
        match loaded {
            Ok(model) => try_out(model, random),
            Err(error) => assert_eq!(error.code, ErrorCode::InvalidModel),
        }
    });
    assert!(outcomes.iter().all(|&count| count > rounds / 20), "refused and loaded: {outcomes:?}");
}

#[test]
fn reference() {
    damage(300, REFERENCE, ReferenceModel::from_bytes, |model, random| assert!(exercise(scene(), &model, random)));
}

#[test]
fn parser() {
    damage(100, &trained("parser --dictionary . --epochs 1"), Parser::from_bytes, |parser, _| {
        assert_is_sound(&parser.parse(TEXT).unwrap());
    });
}

#[test]
fn anaphora() {
    let tree = PARSER.parse(TEXT).unwrap();
    for option in ["--epochs 1", "--paper"] {
        let file = trained(&format!("anaphora --words words.tsv {option}"));
        damage(100, &file, AnaphoraModel::from_bytes, |model, _| analyse(&tree, &model));
    }
}

#[test]
fn meanings() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("model");
    let mut command = Command::new(env!("CARGO_BIN_EXE_kosoado"));
    command.args("train meanings --wordnet . --edict edict --out".split(' ')).arg(&out);
    assert!(command.current_dir(format!("{ROOT}/tests/fixtures/meanings")).status().unwrap().success());
    damage(300, &fs::read(out).unwrap(), Meanings::from_bytes, |meanings, _| {
        for word in ["sofas", "歯車", "掃いて", "sign in"] {
            assert!((0.0..=1.0).contains(&meanings.word_fit(word, "two-seat couch (家具の設定)")));
        }
    });
}
