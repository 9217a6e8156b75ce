//! `kosoado resolve`, `train reference` and `eval reference`, on a small generated corpus in Esperanto.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn kosoado(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kosoado")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn succeed(folder: &Path, arguments: &str) -> String {
    let output = kosoado(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Rows of six things. Each scene has a description, a pronoun, a landmark phrase and a plural.
fn corpus(scenes: std::ops::Range<u64>) -> String {
    let colours = [("red", "ruĝa"), ("blue", "blua"), ("green", "verda")];
    let kinds = [("cup", "taso"), ("book", "libro")];
    let scene = |number: u64| {
        let mut state = number;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % bound
        };
        let mut things: Vec<usize> = (0..6).collect();
        (1..6).for_each(|place| things.swap(place, below(place + 1)));
        let name = |place: usize| format!("{} {}", colours[things[place] % 3].1, kinds[things[place] / 3].1);
        let object = |place: usize| json!({ "id": place.to_string(), "center": [place * 100, below(30)], "attributes": { "color": colours[things[place] % 3].0, "kind": kinds[things[place] / 3].0 } });
        let objects: Vec<Value> = (0..6).map(object).collect();
        let (named, landmark, is_right, colour) = (below(6), 1 + below(4), below(2) == 1, below(3));
        let mention = |t: u32, text: String, places: Vec<usize>| json!({ "t": t, "type": "mention", "speaker": format!("s{}", number % 2), "text": text, "ids": places.iter().map(usize::to_string).collect::<Vec<_>>() });
        let events = [
            mention(0, format!("la {}", name(named)), vec![named]),
            mention(3_000, "ĝi".into(), vec![named]),
            mention(
                60_000,
                format!("tio {} de la {}", if is_right { "dekstre" } else { "maldekstre" }, name(landmark)),
                vec![if is_right { landmark + 1 } else { landmark - 1 }],
            ),
            mention(
                120_000,
                format!("ambaŭ {}j", colours[colour].1),
                (0..6).filter(|&place| things[place] % 3 == colour).collect(),
            ),
        ];
        format!("{}\n", json!({ "group": (number % 5).to_string(), "objects": objects, "events": events }))
    };
    scenes.map(scene).collect()
}

#[test]
fn learns_words_pronouns_landmarks_and_sets_and_the_same_seed_gives_the_same_model() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("train.jsonl"), corpus(0..150)).unwrap();
    fs::write(folder.join("saved.jsonl"), format!("\u{FEFF}{}", corpus(0..150).replace('\n', "\r\n\r\n"))).unwrap();
    fs::write(folder.join("test.jsonl"), corpus(1_000..1_050)).unwrap();
    succeed(folder, "train reference train.jsonl --out a.model");
    succeed(folder, "train reference saved.jsonl --out b.model");
    assert!(fs::read(folder.join("a.model")).unwrap() == fs::read(folder.join("b.model")).unwrap());

    let report =
        |options: &str| json_lines(&succeed(folder, &format!("eval reference test.jsonl --json{options}"))).remove(0);
    let (trained, built_in) = (report(" --model a.model"), report(""));
    let percent = |report: &Value, part: &str| report["model"][0][part]["percent"].as_f64().unwrap();
    assert!(percent(&trained, "single") > 95.0 && percent(&trained, "set") > 95.0, "{trained}");
    assert!(percent(&built_in, "all") < 30.0);
    assert!(trained["calibration_error"].as_f64().unwrap() < 0.1);
    assert_eq!(trained["table_6"].as_array().unwrap().len(), 8);
    // In the paper's network, a set that nobody has mentioned is no referent.
    assert_eq!(trained["table_7"][0]["set"]["percent"], 0.0);
    assert!(succeed(folder, "eval reference test.jsonl --model a.model --own-history").contains("on own history"));
}

/// Four things in a row, each with a label that no other scene has. Each is given a name, and later asked for by that
/// name and by its label.
fn naming_scene(number: u32) -> Value {
    let word = |kind: u32, place: u32| -> String {
        let code = (number * 8 + kind * 4 + place + 1).wrapping_mul(2_654_435_761);
        (0..6).map(|index| char::from(b'a' + (code >> (5 * index) & 31) as u8 % 26)).collect()
    };
    let object = |place: u32| json!({ "id": place.to_string(), "center": [place * 100, 0], "attributes": { "label": word(0, place) } });
    let mention =
        |text: String, place: u32| json!({ "t": 0, "type": "mention", "text": text, "ids": [place.to_string()] });
    let mut events: Vec<Value> =
        (0..4).map(|step| (number + step) % 4).map(|place| mention(format!("la {}", word(1, place)), place)).collect();
    let (named, labelled) = (number / 4 % 4, number / 16 % 4);
    events.push(mention(format!("tiu {}", word(1, named)), named));
    events.push(mention(format!("tiu {}", word(0, labelled)), labelled));
    json!({ "group": (number % 5).to_string(), "objects": (0..4).map(object).collect::<Vec<_>>(), "events": events })
}

#[test]
fn a_trained_model_follows_names_and_labels_that_its_corpus_never_had() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let corpus: String = (0..64).map(|number| format!("{}\n", naming_scene(number))).collect();
    fs::write(folder.join("train.jsonl"), corpus).unwrap();
    succeed(folder, "train reference train.jsonl --out a.model");

    let labels = ["kuko", "pomo", "lampo", "seĝo", "tablo"];
    let object = |place: usize| json!({ "id": labels[place], "center": [place * 100, 0], "attributes": { "label": labels[place] } });
    let names = [("ponto", "tablo"), ("kruco", "pomo"), ("stelo", "seĝo"), ("turo", "lampo")];
    let mut events = names
        .map(|(name, id)| json!({ "t": 0, "type": "mention", "text": format!("la {name}"), "ids": [id] }))
        .to_vec();
    // The names stay with their objects when those change places in the list.
    events.push(json!({ "t": 0, "type": "remove", "id": "kuko" }));
    let scene = json!({ "objects": (0..5).map(object).collect::<Vec<_>>(), "events": events });
    for (word, id) in names.into_iter().chain([("pomo", "pomo"), ("tablo", "tablo"), ("krucon", "pomo")]) {
        let request = json!({ "text": format!("tiu {word}"), "scene": scene, "options": { "explain": true } });
        fs::write(folder.join("asked.jsonl"), request.to_string()).unwrap();
        let answer = json_lines(&succeed(folder, "resolve asked.jsonl --model a.model")).remove(0);
        assert_eq!(answer["ids"], json!([id]), "{word}");
        let factors = answer["explanation"]["words"].as_array().unwrap();
        let fits = factors.iter().find(|factor| factor["text"] == word).unwrap()["fits"].as_array().unwrap();
        assert!(fits[0] == 1.0 && fits[1].as_f64().unwrap() < 0.5, "{word}: {fits:?}");
    }
}

/// A triangle and a square. Each speaker has a meaning of their own for ぽち, and both call the square 豆腐.
fn nicknames() -> (Value, String) {
    let objects = json!([{ "id": "t", "outline": [[0, 0], [90, 0], [0, 90]] }, { "id": "s", "center": [200, 40], "size": [60, 60] }]);
    let said = [("A", "ぽち", "t"), ("B", "ぽち", "s"), ("A", "豆腐", "s"), ("B", "三角", "t")];
    let scene = |number: usize| {
        let (speaker, text, id) = said[number % 4];
        format!(
            "{}\n",
            json!({ "objects": objects, "events": [{ "t": 0, "type": "mention", "speaker": speaker, "text": text, "ids": [id] }] })
        )
    };
    (json!({ "objects": objects }), (0..80).map(scene).collect())
}

#[test]
fn a_small_corpus_adds_to_the_built_in_lexicon_and_adapts_to_speakers() {
    let (folder, (scene, corpus)) = (tempfile::tempdir().unwrap(), nicknames());
    let folder = folder.path();
    fs::write(folder.join("train.jsonl"), corpus).unwrap();
    succeed(folder, "train reference train.jsonl --out a.model --from-built-in --adapt-to-speakers");
    let asked = [("C", "豆腐"), ("C", "正方形の左"), ("C", "六角形"), ("A", "ぽち"), ("B", "ぽち")];
    let requests = asked.map(|(speaker, text)| {
        format!("{}\n", json!({ "text": text, "scene": scene, "options": { "speaker": speaker } }))
    });
    fs::write(folder.join("asked.jsonl"), requests.concat()).unwrap();
    let answers: Vec<Value> = json_lines(&succeed(folder, "resolve asked.jsonl --model a.model"))
        .iter()
        .map(|answer| answer["ids"].clone())
        .collect();
    assert_eq!(json!(answers), json!([["s"], ["t"], [], ["t"], ["s"]]));
}

#[test]
fn resolve_keeps_its_answers_in_step_past_a_bad_line() {
    let (folder, (scene, _)) = (tempfile::tempdir().unwrap(), nicknames());
    let request = json!({ "id": 7, "text": "豆腐", "scene": scene });
    fs::write(folder.path().join("asked.jsonl"), format!("\u{FEFF}{request}\r\n\r\n{{\"text\": 1}}\r\n{request}"))
        .unwrap();
    fs::write(folder.path().join("words.txt"), "SQR: 豆腐").unwrap();
    let output = kosoado(folder.path(), "resolve asked.jsonl --lexicon words.txt");
    let answers = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(
        (&answers[0]["id"], &answers[0]["ids"], &answers[1]["error"]["code"]),
        (&json!(7), &json!(["s"]), &json!("invalid_argument"))
    );
    assert_eq!(answers[2], answers[0]);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("asked.jsonl, line 3"));
}

#[test]
fn a_corpus_that_cannot_be_used_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let unknown =
        json!({ "id": "d7", "objects": [], "events": [{ "t": 0, "type": "mention", "text": "x", "ids": ["z"] }] });
    for (corpus, cause) in [
        ("{\"objects\": []}\n".into(), "no mention"),
        ("\n{\"objects\": 3}".into(), "line 2"),
        (unknown.to_string(), "scene d7: events[0]"),
    ] {
        fs::write(folder.path().join("train.jsonl"), corpus).unwrap();
        let output = kosoado(folder.path(), "train reference train.jsonl --out a.model");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{cause}");
        assert!(!folder.path().join("a.model").exists());
    }
}

#[test]
fn a_request_with_a_near_miss_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let objects =
        json!([{ "id": "a", "center": [0, 0], "color": "red" }, { "id": "b", "center": [9, 0], "color": "blue" }]);
    let requests = [
        json!({ "text": "the blue one", "scene": { "objects": objects }, "language": "en", "kind": "colour" }),
        json!({ "text": "it", "scene": { "objects": objects, "event": [] } }),
        json!({ "text": "it", "scene": { "objects": objects }, "option": {} }),
        json!({ "text": "it", "scene": { "objects": objects }, "options": { "explian": true } }),
        json!({ "text": "it", "scene": { "objects": objects }, "events": [] }),
    ];
    fs::write(folder.path().join("in.jsonl"), requests.map(|request| request.to_string()).join("\n")).unwrap();
    let answers = json_lines(&String::from_utf8(kosoado(folder.path(), "resolve in.jsonl").stdout).unwrap());
    assert_eq!((answers.len(), &answers[0]["ids"]), (5, &json!(["b"])));
    for (answer, name) in answers[1..].iter().zip(["`event`", "`option`", "`explian`", "`events`"]) {
        assert!(answer["error"]["message"].as_str().unwrap().contains(name), "{answer}");
    }
}
