//! Who an omitted subject is, in everyday Japanese.

use super::*;

fn assert_persons(cases: &[(&str, &str, u8)]) {
    let models = [("default", &*DEFAULT), ("large", &*large::LARGE)];
    let wrong = models.into_iter().flat_map(|(name, model)| {
        cases.iter().filter_map(move |&(text, predicate, person)| {
            let found = analyze(model, text);
            let subject = argument(&found, predicate, "ガ２").or(argument(&found, predicate, "ガ"));
            (subject.map(|subject| subject.person) != Some(person)).then(|| format!("{name}: {text}: {subject:?}"))
        })
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_mood_tells_the_speaker_from_the_hearer() {
    assert_persons(&[
        ("動くな。", "動く", 2),
        ("昨日は何を食べた？", "食べた", 2),
        ("昨日はうどんを食べた。", "食べた", 1),
        ("切符を見せてください。", "見せて", 2),
        ("切符を見せましょうか。", "見せ", 1),
        ("ここで写真を撮ってもいいですか。", "撮って", 1),
        ("ここで写真を撮ってもいいですよ。", "撮って", 2),
        ("猫が好きです。", "好きです", 1),
        ("猫が好きですか。", "好きです", 2),
    ]);
}

#[test]
fn honorific_forms_are_of_the_hearer_and_humble_ones_of_the_speaker() {
    assert_persons(&[("何時にいらっしゃいますか。", "いらっしゃい", 2), ("三時に伺います。", "伺い", 1)]);
}

#[test]
fn hearsay_and_appearance_are_of_someone_else() {
    check(
        &DEFAULT,
        &[
            ("友達に会った。来月引っ越すそうだ。", &["会った ガ (著者)", "引っ越す ガ (友達)"]),
            ("先生に会いました。とてもうれしそうでした。", &["会い ガ (著者)", "うれし ガ (先生)"]),
        ],
    );
}

#[test]
fn whoever_gets_a_favour_is_the_speaker() {
    let text = "母がパンを焼いてくれた。おいしくて全部食べた。";
    check(&DEFAULT, &[(text, &["おいしくて ガ (パン)", "食べた ガ (著者)"])]);
}

#[test]
fn an_honorific_is_not_a_passive_with_an_agent() {
    let found = analyze(&DEFAULT, "部長が到着されました。");
    assert_eq!(["ガ", "ニ"].map(|case| filler(&found, "到着", case)), [Some("部長".to_owned()), None]);
}

#[test]
fn polite_narration_has_no_writer_in_it() {
    // One such text is among the `known_misses`.
    for (text, expected) in [
        ("おじいさんは山へ行きました。木を切りました。夕方、家に帰りました。", "帰り ガ (おじいさん)"),
        ("うさぎは走り出しました。丘の上で休みました。そして眠ってしまいました。", "眠って ガ (うさぎ)"),
        ("女の子が森を歩いていました。小さな家を見つけました。戸をたたきました。", "たたき ガ (女の子)"),
    ] {
        check(&DEFAULT, &[(text, &[expected])]);
        assert!(analyze(&DEFAULT, text).iter().flat_map(|found| &found.arguments).all(|found| found.person == 3));
    }
}

#[test]
fn inside_a_quotation_the_person_is_relative_to_the_one_quoted() {
    assert_persons(&[
        ("妹は「宿題を忘れた」と言った。", "忘れた", 1),
        ("妹は「宿題を忘れた」と言った。", "言った", 3),
        ("船長は叫んだ。\n「もう待てない。\n早く乗れ」", "乗れ", 2),
    ]);
}

#[test]
fn a_written_pronoun_has_its_person_with_every_model() {
    for model in [&DEFAULT, &PAPER] {
        let persons = ["僕たちが走った。", "あなたが走った。", "彼が走った。"]
            .map(|text| argument(&analyze(model, text), "走った", "ガ").unwrap().person);
        assert_eq!(persons, [1, 2, 3]);
    }
}

#[test]
fn a_predicate_runs_on_to_the_verb_whose_cases_it_has() {
    let last = |text| analyze(&DEFAULT, text).pop().unwrap().predicate.text;
    assert_eq!(last("兄に英語を教えてもらった。"), "教えてもらった");
    assert_eq!(last("弟は泳ぐことができる。"), "泳ぐことができる");
    assert_eq!(last("姉は英語を勉強している。"), "勉強");
    assert_eq!(last("私は行かなければならない。"), "行か");
}
