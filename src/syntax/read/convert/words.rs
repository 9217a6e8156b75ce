//! Juman's word boundaries. It keeps endings with their word (食べた, 静かな, である) and has no compound particles.

use compact_str::format_compact;

use super::tags;
use super::token::Token;
use crate::syntax::Word;
use crate::syntax::word_list::is_listed;

/// The forms of だ and of な-adjectives, by ending.
const COPULA_FORMS: &str = "であった=デアル列タ形 であって=デアル列タ系連用テ形 であれば=デアル列基本条件形 であり=デアル列基本連用形 \
    である=デアル列基本形 であろう=デアル列基本推量形 でした=デス列タ形 でしょう=デス列基本推量形 です=デス列基本形 だった=ダ列タ形 \
    だったら=ダ列タ系条件形 だろう=ダ列基本推量形 じゃ=ダ列タ系連用ジャ形 で=ダ列タ系連用テ形 な=ダ列基本連体形 に=ダ列基本連用形 だ=基本形";

/// IPADIC's compound particles: the verb after the first character, by how it begins.
const PARTICLE_VERBS: &str = "つい=つく つき=つく よ=よる おい=おく おけ=おく とっ=とる とり=とる し=する いう=いう いっ=いう 対=対する たいし=対する \
    関=関する かん=関する 際=際する あた=あたる 当た=当たる わた=わたる 従=従う したが=従う つれ=つれる かけ=かける 通し=通す 通じ=通じる めぐ=めぐる もっ=もつ";

/// The words, and for each the index of the token in which it begins.
pub fn convert(tokens: &[Token]) -> (Vec<Word>, Vec<usize>) {
    let (mut words, mut origins): (Vec<Word>, Vec<usize>) = Default::default();
    let (no_word, no_token) = (Word::default(), Token::default());
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).unwrap_or(&no_token);
        let space = Token { text: token.space_after, ..no_token };
        for part in divide(token).iter().chain([&space]).filter(|part| !part.text.is_empty()) {
            if !words.last_mut().is_some_and(|last| absorb(last, part, next)) {
                words.push(tags::word(part, words.last().unwrap_or(&no_word), next));
                origins.push(index);
            }
            let last = words.len() - 1;
            name_copula_form(&mut words[last]);
        }
    }
    (words, origins)
}

/// A compound particle as a particle, a verb and perhaps its ending; any other token as it is.
fn divide<'a>(token: &Token<'a>) -> [Token<'a>; 3] {
    let parts = || {
        let rest = token.text.strip_prefix(['に', 'と', 'を']).filter(|_| token.tags[2] == "連語")?;
        let mut verbs = PARTICLE_VERBS.split(' ').filter_map(|pair| pair.split_once('='));
        let (_, lemma) = verbs.find(|(beginning, _)| rest.starts_with(beginning))?;
        let stem = rest.trim_end_matches(['て', 'た']);
        let part = |text, lemma, tags| Token { text, lemma, tags, ..Token::default() };
        let particle = part(&token.text[..token.text.len() - rest.len()], "", ["助詞", "格助詞", ""]);
        let verb = Token { conjugation: "五段", ..part(stem, lemma, ["動詞", "自立", ""]) };
        Some([particle, verb, part(&rest[stem.len()..], "", ["助詞", "接続助詞", ""])])
    };
    parts().unwrap_or([*token, Token::default(), Token::default()])
}

/// Makes a token part of the word before it, if it is so for Juman.
fn absorb(word: &mut Word, token: &Token, next: &Token) -> bool {
    let [pos, kind, _] = token.tags;
    let is_ending = pos == "助動詞" || pos == "助詞" && kind != "格助詞";
    let is_copula = pos == "助動詞" && is_listed("だ です", token.lemma);
    let is_open =
        word.form == "基本連用形" || word.text.ends_with("っ") && !word.form.is_empty() || word.text.ends_with("でし");
    let form = match token.text {
        "た" | "だ" if is_open && is_ending && (token.lemma != "だ" || word.text.ends_with(['ん', 'い'])) => {
            "タ形"
        }
        "て" | "で" if is_open && is_ending && !is_copula => "タ系連用テ形",
        "たら" | "だら" if is_open && is_ending => "タ系条件形",
        "たり" | "だり" if is_open && is_ending => "タ系連用タリ形",
        "ば" if is_ending && !word.form.is_empty() => "基本条件形",
        "う" | "よう" if pos == "助動詞" && !word.form.is_empty() && word.form != "基本形" => "意志形",
        "る" if word.text == "おけ" => {
            word.lemma = "おける".into();
            "基本形"
        }
        _ if word.form == "語幹" && word.lemma.ends_with('だ') && (is_copula || token.text == "に") => "基本形",
        _ if word.form == "ダ列タ系連用テ形" && is_listed("ある 有る", token.lemma) && next.lemma != "ます" => {
            "基本形"
        }
        _ if is_listed("の ん", &word.text) && word.pos == "名詞" && is_copula => {
            (word.pos, word.subpos, word.conjugation) = ("助動詞".into(), "".into(), "ナ形容詞".into());
            word.lemma = format_compact!("{}だ", word.text);
            "基本形"
        }
        "は" if word.text == "また" => {
            (word.pos, word.subpos) = ("助詞".into(), "接続助詞".into());
            ""
        }
        _ if word.subpos == "数詞" && matches!(kind, "数詞" | "数") => "",
        _ => return false,
    };
    word.text = format_compact!("{}{}", word.text, token.text);
    word.form = form.into();
    if form.is_empty() {
        word.lemma = word.text.clone();
    }
    true
}

fn name_copula_form(word: &mut Word) {
    if word.lemma.ends_with('だ') && !matches!(word.form.as_str(), "" | "語幹") {
        let mut forms = COPULA_FORMS.split(' ').filter_map(|pair| pair.split_once('='));
        if let Some((_, form)) = forms.find(|(ending, _)| word.text.ends_with(ending)) {
            word.form = form.into();
        }
    }
}
