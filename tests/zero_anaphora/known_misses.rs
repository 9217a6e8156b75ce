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
fn the_papers_quotation_goes_to_the_players_instead_of_their_coach() {
    let miss = Miss { right: "(古前田監督)", today: Some("(選手)") };
    let subject = |model, text: &str| filler(&analyze(model, text), "言わ", "ガ");
    miss.assert(subject(&DEFAULT, QUOTATION));
    miss.assert(subject(&DEFAULT, &QUOTATION.replace("なくて", "なくても")));
    miss.assert(subject(&PAPER, QUOTATION));
}

#[test]
fn a_short_passive_loses_its_unspecified_agent() {
    let found = analyze(&DEFAULT, "この寺は江戸時代に建てられた。");
    Miss { right: "(不特定:人)", today: None }.assert(filler(&found, "建て", "ニ"));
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
    Miss { right: "(団体Ａ)", today: Some("(不特定:人)") }.assert(subject(&large::LARGE));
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
