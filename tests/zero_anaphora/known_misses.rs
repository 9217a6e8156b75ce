//! What the shipped models get wrong, all in one place.
//!
//! Each miss has the right answer and the wrong one that is given today. Its test fails when the answer changes. If
//! it has become right, move the case to the ordinary tests, and take it out of the manual.

use super::*;

/// Example (1) of Iida, Inui and Matsumoto.
const ORGANISATION: &str = "団体Ａは約１００人の作業者を雇っている。さらに１０人を増員するだろう。";
/// From their error analysis. Their own model chose 選手 too.
const QUOTATION: &str = "「選手はそのときの経験を生かしてくれた。言わなくて分かっていた」と古前田監督。";

struct Miss {
    right: &'static str,
    /// `None` if there is no answer.
    today: Option<&'static str>,
}

impl Miss {
    #[track_caller]
    fn assert(&self, found: Option<String>) {
        assert_ne!(found.as_deref(), Some(self.right), "this miss is fixed: make it an ordinary test");
        assert_eq!(found.as_deref(), self.today, "the right answer is {}", self.right);
    }
}

#[test]
fn the_papers_quotation_does_not_go_to_the_coach() {
    let miss = |today| Miss { right: "(古前田監督)", today };
    let subject = |model, text: &str| filler(&analyze(model, text), "言わ", "ガ");
    miss(None).assert(subject(&DEFAULT, QUOTATION));
    miss(None).assert(subject(&DEFAULT, &QUOTATION.replace("なくて", "なくても")));
    miss(Some("(選手)")).assert(subject(&PAPER, QUOTATION));
    miss(Some("(選手)")).assert(subject(&large::LARGE, QUOTATION));
}

#[test]
fn a_statement_before_an_order_goes_to_the_hearer() {
    for model in [&DEFAULT, &large::LARGE] {
        let found = analyze(model, "船長は叫んだ。\n「もう待てない。\n早く乗れ」");
        let person = argument(&found, "待て", "ガ").map(|subject| subject.person.to_string());
        Miss { right: "1", today: Some("2") }.assert(person);
    }
}

#[test]
fn a_word_of_quantity_hides_an_omitted_object() {
    let found = analyze(&DEFAULT, "母がパンを焼いてくれた。おいしくて全部食べた。");
    Miss { right: "(パン)", today: Some("全部") }.assert(filler(&found, "食べた", "ヲ"));
}

#[test]
fn a_noun_in_a_parallel_sentence_is_linked_to_its_counterpart() {
    let tree = PARSER.parse("田中：私は猫を飼っています。\n佐藤：私は犬を飼っています。").unwrap();
    let link = DEFAULT.coreference(&tree).unwrap().into_iter().find(|link| link.mention.text == "犬");
    let antecedent = link.and_then(|link| link.antecedent).map_or("nothing".into(), |span| span.text);
    Miss { right: "nothing", today: Some("猫") }.assert(Some(antecedent));
}

#[test]
fn polite_narration_can_gain_a_writer_two_sentences_after_its_subject() {
    let text = "むかし、山の村に一匹のきつねがいました。毎晩、里へおりていきました。畑のいもを掘って食べました。";
    Miss { right: "(きつね)", today: Some("(著者)") }.assert(filler(&analyze(&DEFAULT, text), "掘って", "ガ"));
}

#[test]
fn the_papers_first_example_does_not_find_the_organisation() {
    let subject = |model| filler(&analyze(model, ORGANISATION), "増員", "ガ");
    Miss { right: "(団体Ａ)", today: Some("(作業者)") }.assert(subject(&DEFAULT));
    Miss { right: "(団体Ａ)", today: Some("(約１００人)") }.assert(subject(&PAPER));
    Miss { right: "(団体Ａ)", today: Some("(作業者)") }.assert(subject(&large::LARGE));
}

/// The parser tags Ａ as a symbol, which leaves は as the only word that can head its base phrase.
#[test]
fn a_name_that_ends_in_a_latin_letter_takes_in_its_particle() {
    Miss { right: "団体Ａ", today: Some("団体Ａは") }.assert(filler(&analyze(&DEFAULT, ORGANISATION), "雇って", "ガ"));
}

#[test]
fn a_tree_without_lemmas_loses_an_omitted_object() {
    let found = DEFAULT.analyze(&tree_without_lemmas(), &AnaphoraOptions::default()).unwrap();
    Miss { right: "(パン)", today: None }.assert(filler(&found, "食べた", "ヲ"));
}

#[test]
fn the_papers_model_loses_a_subject_from_the_sentence_before() {
    let found = analyze(&PAPER, "太郎は本屋で小説を買った。家に帰ってすぐに読んだ。");
    Miss { right: "(太郎)", today: None }.assert(filler(&found, "帰って", "ガ"));
}

#[test]
fn the_parser_takes_a_topic_out_of_its_relative_clause() {
    let tree = PARSER.parse("最初は様子を見ていた地元の人も、今では修理を頼みに立ち寄るようになった。").unwrap();
    let sentence = &tree.sentences[0];
    let text =
        |index: usize| sentence.words_of(&sentence.bunsetsu[index]).iter().map(|word| &*word.text).collect::<String>();
    assert_eq!(text(0), "最初は");
    Miss { right: "見ていた", today: Some("立ち寄るようになった。") }.assert(sentence.bunsetsu[0].head.map(text));
}
