//! Pointing words are resolved at the moment when they were said.

use kosoado::ErrorCode;
use kosoado::reference::Dialogue;
use kosoado::scene::SceneEvent;
use kosoado::understand::{Options, TimedWord, understand};

use crate::room::{actions, dialogue, notation};

/// The pointer rests on red, on blue and on an empty spot, for a second each, and then goes to the square.
fn pointing() -> Dialogue {
    let mut dialogue = dialogue();
    for (t, [x, y]) in [(0.0, [100.0, 100.0]), (1e3, [700.0, 100.0]), (2e3, [250.0, 450.0]), (3e3, [400.0, 300.0])] {
        dialogue.push(&SceneEvent::Pointer { t, x, y, by: None }).unwrap();
    }
    dialogue
}

fn timed(words: &[(&str, f64)]) -> Options {
    Options { words: words.iter().map(|&(text, t)| TimedWord { text: text.into(), t }).collect(), ..Options::default() }
}

#[test]
fn this_and_here_are_where_the_pointer_was() {
    let cases = [
        ("これをここに置いて", [("これ", 600.0), ("ここ", 2600.0)]),
        ("これをここに", [("これ", 600.0), ("ここ", 2600.0)]),
        ("put that there", [("that", 600.0), ("there", 2600.0)]),
    ];
    for (text, words) in cases {
        let found = understand(text, &actions(), &pointing(), &timed(&words)).unwrap();
        assert_eq!(found[0].argument("object").unwrap().ids, ["red"], "{text}");
        assert_eq!(found[0].argument("place").unwrap().place.as_ref().unwrap().point, Some([250.0, 450.0]), "{text}");
    }
}

#[test]
fn each_this_has_its_own_time() {
    let options = timed(&[("これ", 600.0), ("これ", 1600.0)]);
    let found = understand("これをこれの下に置いて", &actions(), &pointing(), &options).unwrap();
    assert_eq!(notation(&found), "put red ↓ blue");
    let found = understand("これとこれを消して", &actions(), &pointing(), &options).unwrap();
    assert_eq!(notation(&found), "delete red+blue");
    let untimed = understand("これを消して", &actions(), &pointing(), &Options::default()).unwrap();
    assert_eq!(notation(&untimed), "delete green");
}

#[test]
fn a_word_that_is_not_in_the_text_is_refused() {
    for words in [&[("あれ", 0.0)][..], &[("消して", 0.0), ("これ", 1.0)], &[("これ", f64::NAN)]] {
        let error = understand("これを消して", &actions(), &pointing(), &timed(words)).unwrap_err();
        assert_eq!(error.code, ErrorCode::InvalidArgument);
        assert!(error.message.starts_with("options.words["), "{error}");
    }
}
