//! Spoken anaphors.

use super::*;

/// What the last mention with these words refers to.
fn referent(text: &str, mention: &str) -> Option<String> {
    let links = DEFAULT.coreference(&PARSER.parse(text).unwrap()).unwrap();
    let link = links.into_iter().rfind(|link| link.mention.text == mention)?;
    Some(link.antecedent.map_or_else(|| link.exophor.unwrap().knp_name().to_owned(), |span| span.text))
}

#[test]
fn links_pronouns_and_repeated_nouns() {
    for (text, mention, expected) in [
        ("健は本を買った。それを電車で読んだ。", "それ", "本"),
        ("健は本を買った。彼は電車で帰った。", "彼", "健"),
        ("花子は太郎に手紙を書いた。彼は何度も読んだ。", "彼", "太郎"),
        ("ソニーは新しいカメラを発表した。同社は来月から販売を始める。", "同社", "ソニー"),
        ("兄は小さな出版社に勤めている。その会社は神田にある。", "会社", "出版社"),
        ("姫路城は兵庫県にある。姫路城は白い壁で知られる。", "姫路城", "姫路城"),
        ("当社は家具を作っています。", "当社", "著者"),
    ] {
        assert_eq!(referent(text, mention).as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn a_new_noun_has_no_link() {
    assert_eq!(DEFAULT.coreference(&PARSER.parse("健は本を買った。雨が降っていた。").unwrap()).unwrap(), []);
}

#[test]
fn the_antecedent_of_a_second_pronoun_is_the_name() {
    assert_eq!(referent("健は駅へ走った。彼は切符を買った。彼は電車に乗った。", "彼").as_deref(), Some("健"));
}

#[test]
fn one_speakers_i_is_not_the_others() {
    let tree = PARSER.parse("田中：私は猫を飼っています。\n佐藤：私は犬を飼っています。").unwrap();
    let links = DEFAULT.coreference(&tree).unwrap();
    // 犬 is among the `known_misses`.
    let others = Vec::from_iter(links.iter().filter(|link| link.mention.text != "犬"));
    assert!(others.len() == 2 && others.iter().all(|link| link.antecedent.is_none()), "{links:?}");
}

#[test]
fn a_zero_whose_antecedent_is_a_pronoun_says_who_that_is() {
    let found = analyze(&DEFAULT, "健は本屋へ行った。彼は小説を買って、電車で読んだ。");
    let subject = argument(&found, "読んだ", "ガ").unwrap();
    let names = [&subject.antecedent, &subject.referent].map(|span| span.as_ref().unwrap().text.as_str());
    assert_eq!(names, ["彼", "健"]);
}

#[test]
fn one_pass_gives_what_the_two_calls_give_for_any_tree() {
    let mut random = StdRng::seed_from_u64(7);
    let story = PARSER.parse(&"花子は図書館で本を借りた。彼女はそれを読んで、翌日に返した。".repeat(30)).unwrap();
    for tree in (0..15).map(|_| random_tree(&mut random)).chain([story]) {
        let options = AnaphoraOptions::default();
        let both = DEFAULT.analyze_all(&tree, &options).unwrap();
        assert_eq!(both.predicates, DEFAULT.analyze(&tree, &options).unwrap());
        assert_eq!(both.links, DEFAULT.coreference(&tree).unwrap());
        for link in both.links {
            assert_ne!(link.antecedent.is_some(), link.exophor.is_some());
            assert!(link.antecedent.is_none_or(|span| span.end < link.mention.end));
            assert!(link.probability > 0.0 && link.probability <= 1.0);
        }
    }
}

#[test]
fn a_model_without_coreference_says_so_and_still_finds_zeros() {
    let released = AnaphoraModel::from_bytes(include_bytes!("../fixtures/released/e2f8eb1/anaphora.bin")).unwrap();
    let text = "太郎は本屋で小説を買った。家に帰ってすぐに読んだ。";
    check(&released, &[(text, &["読んだ ガ (太郎)", "読んだ ヲ (小説)"])]);
    for model in [&released, &PAPER] {
        let error = model.coreference(&PARSER.parse(text).unwrap()).unwrap_err();
        assert_eq!(error.code, ErrorCode::InvalidArgument);
        assert!(error.message.contains("without coreference"));
    }
}
