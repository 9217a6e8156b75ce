//! Juman's tags for one token of IPADIC or UniDic.

use super::lists::{NOUN_SUFFIXES, is_conjunction};
use super::token::Token;
use crate::syntax::Word;
use crate::syntax::word_list::is_listed;

/// Verbs that are suffixes after the て form.
const AUXILIARY_VERBS: &str =
    "いる ある おる くる 来る いく 行く ゆく しまう みる おく くれる もらう くださる 下さる いける";
const ADVERBIAL_NOUNS: &str = "ため 為 場合 うち 間 とき 時 際 ところ 上 うえ ほか 他 方 ほう 中 なか 前 後 頃 ころ 通り とおり まま 限り 結果 よう";
const PLACE_SUFFIXES: &str = "都 道 府 県 市 区 町 村 郡 州 省";
/// UniDic's lemmas, which the treebanks use, for words that are written in kana.
const KANA_LEMMAS: &str = "為る=する 有る=ある 居る=いる 成る=なる 言う=いう 無い=ない 来る=くる 行く=いく 出来る=できる 因る=よる \
    就く=つく 付く=つく 於く=おく 置く=おく 仕舞う=しまう 見る=みる 呉れる=くれる 下さる=くださる 貰う=もらう 致す=いたす 頂く=いただく 良い=よい";

/// `previous` is the word before, already in Juman's terms.
pub fn word(token: &Token, previous: &Word, next: &Token) -> Word {
    let lemma = lemma(token);
    let (pos, subpos) = match token.tags {
        _ if token.text.trim().is_empty() => ("特殊", "空白"),
        _ if is_conjunction(token.text) && !previous.text.is_empty() => ("助詞", "接続助詞"),
        ["記号", "アルファベット" | "文字", _] => ("名詞", "普通名詞"),
        ["記号" | "補助記号" | "空白", kind, _] => ("特殊", mark(token.text, kind)),
        ["名詞", "形容動詞語幹" | "ナイ形容詞語幹", _] | ["名詞", _, "形状詞可能" | "サ変形状詞可能"]
            if inflects(next) =>
        {
            ("形容詞", "")
        }
        ["名詞" | "形状詞", ..] if token.tags.contains(&"助動詞語幹") => {
            stem_of_auxiliary(token.text, previous, next)
        }
        ["名詞", "接尾", "形容動詞語幹"] | ["接尾辞", "形状詞的", _] => {
            ("接尾辞", "形容詞性名詞接尾辞")
        }
        ["形状詞", ..] if is_demonstrative(token.text) => ("指示詞", "連体詞形態指示詞"),
        ["形状詞", ..] => ("形容詞", ""),
        ["名詞" | "代名詞", ..] | ["接尾辞", "名詞的" | "", _] => noun(token, previous),
        ["動詞", "", _] if next.lemma == "する" && token.text == lemma => ("名詞", "サ変名詞"),
        ["動詞", "接尾", _] | ["接尾辞", "動詞的", _] => ("接尾辞", "動詞性接尾辞"),
        ["動詞", ..] if previous.form == "タ系連用テ形" && is_listed(AUXILIARY_VERBS, lemma) => {
            ("接尾辞", "動詞性接尾辞")
        }
        ["動詞", ..] if previous.form.ends_with("連用形") && is_listed("なる すぎる 過ぎる", lemma) => {
            ("接尾辞", "動詞性接尾辞")
        }
        ["動詞", ..] => ("動詞", ""),
        ["接尾辞", ..] | ["形容詞", "接尾", _] => ("接尾辞", "形容詞性述語接尾辞"),
        ["形容詞", ..] if previous.form.contains("連用") && is_listed("ない やすい にくい", lemma) => {
            ("接尾辞", "形容詞性述語接尾辞")
        }
        ["形容詞", ..] => ("形容詞", ""),
        ["助動詞", ..] => auxiliary(lemma, previous),
        ["助詞", kind, _] => particle(token.text, kind, previous),
        ["連体詞", ..] if is_demonstrative(token.text) => ("指示詞", "連体詞形態指示詞"),
        ["連体詞", ..] => ("連体詞", ""),
        ["副詞", ..] if is_listed("こう そう ああ どう", token.text) => ("指示詞", "副詞形態指示詞"),
        ["副詞", ..] => ("副詞", ""),
        ["接続詞", ..] if is_listed("また なお", token.text) => ("副詞", ""),
        ["接続詞", ..] => ("接続詞", ""),
        ["接頭辞" | "接頭詞", ..] => ("接頭辞", "名詞接頭辞"),
        ["感動詞" | "フィラー", ..] => ("感動詞", ""),
        _ => ("未定義語", "その他"),
    };
    let mut word = Word {
        text: token.text.into(),
        lemma: token.text.into(),
        pos: pos.into(),
        subpos: subpos.into(),
        ..Word::default()
    };
    if matches!(pos, "動詞" | "形容詞" | "助動詞" | "判定詞") || pos == "接尾辞" && !subpos.starts_with("名詞性")
    {
        conjugate(&mut word, token, lemma, next);
    }
    word
}

fn lemma<'a>(token: &Token<'a>) -> &'a str {
    let lemma = if token.lemma.is_empty() { token.text } else { token.lemma };
    let in_kana = || KANA_LEMMAS.split(' ').find_map(|pair| pair.strip_prefix(lemma)?.strip_prefix('='));
    if token.text.starts_with(|c| ('ぁ'..='ゖ').contains(&c)) && lemma != token.text {
        in_kana().unwrap_or(lemma)
    } else {
        lemma
    }
}

/// Whether a token is the ending of a な-adjective.
fn inflects(next: &Token) -> bool {
    next.tags[0] == "助動詞" && is_listed("だ です ない", next.lemma) || next.tags[1] == "副詞化"
}

fn is_demonstrative(text: &str) -> bool {
    text.strip_prefix(['こ', 'そ', 'あ', 'ど'])
        .is_some_and(|rest| is_listed("の れ こ ちら っち そこ んな ういう うした ういった", rest))
}

fn mark(text: &str, kind: &str) -> &'static str {
    match kind {
        "句点" if is_listed("。 ． .", text) => "句点",
        "読点" => "読点",
        "括弧開" => "括弧始",
        "括弧閉" => "括弧終",
        _ => "記号",
    }
}

/// よう, そう and みたい.
fn stem_of_auxiliary(text: &str, previous: &Word, next: &Token) -> (&'static str, &'static str) {
    match text {
        "そう" if !matches!(previous.form.as_str(), "基本形" | "タ形") => ("接尾辞", "形容詞性述語接尾辞"),
        "よう" if !inflects(next) && next.text != "に" => ("名詞", "副詞的名詞"),
        _ => ("助動詞", ""),
    }
}

fn noun(token: &Token, previous: &Word) -> (&'static str, &'static str) {
    let (text, [_, kind, detail]) = (token.text, token.tags);
    let is_suffix = token.tags[0] == "接尾辞" || kind == "接尾";
    let follows_noun = previous.pos == "名詞";
    let subpos = match (kind, detail) {
        ("数詞" | "数", _) => "数詞",
        _ if previous.subpos == "数詞" && (is_suffix || detail.starts_with("助数詞") || text == "世紀") => {
            return ("接尾辞", "名詞性名詞助数辞");
        }
        _ if follows_noun && is_listed(PLACE_SUFFIXES, text) => return ("接尾辞", "名詞性特殊接尾辞"),
        _ if is_suffix && !previous.form.is_empty() => return ("接尾辞", "名詞性述語接尾辞"),
        _ if (is_suffix || follows_noun) && is_listed(NOUN_SUFFIXES, text) => {
            return ("接尾辞", "名詞性名詞接尾辞");
        }
        _ if is_demonstrative(text) => return ("指示詞", "名詞形態指示詞"),
        _ if is_listed("こと もの の ん 事 もん はず", text) => "形式名詞",
        _ if !follows_noun && is_listed(ADVERBIAL_NOUNS, text) => "副詞的名詞",
        (_, "人名") => "人名",
        (_, "地名" | "地域") => "地名",
        (_, "組織") => "組織名",
        ("固有名詞", _) => "固有名詞",
        ("サ変接続", _) | (_, "サ変可能" | "サ変接続" | "サ変形状詞可能") => "サ変名詞",
        ("副詞可能", _) | (_, "副詞可能") => "時相名詞",
        _ => "普通名詞",
    };
    ("名詞", subpos)
}

fn auxiliary(lemma: &str, previous: &Word) -> (&'static str, &'static str) {
    match lemma {
        "する" | "できる" | "ある" => ("動詞", ""),
        "れる" | "られる" | "せる" | "させる" | "ます" | "てる" | "でる" | "ちゃう" | "たがる" => {
            ("接尾辞", "動詞性接尾辞")
        }
        "ない" | "たい" => ("接尾辞", "形容詞性述語接尾辞"),
        "だ" | "です" if previous.form.is_empty() => ("判定詞", ""),
        _ => ("助動詞", ""),
    }
}

fn particle(text: &str, kind: &str, previous: &Word) -> (&'static str, &'static str) {
    let subpos = match (text, kind) {
        (_, "準体助詞") => return ("名詞", "形式名詞"),
        (_, "終助詞") => "終助詞",
        ("の" | "や" | "か", _) => "接続助詞",
        ("と" | "まで", _) => "格助詞",
        ("が" | "から", _) if previous.form.ends_with("基本形") => "接続助詞",
        (_, "格助詞" | "副詞化") => "格助詞",
        (_, "接続助詞" | "並立助詞") => "接続助詞",
        _ => "副助詞",
    };
    ("助詞", subpos)
}

/// Sets the lemma, the conjugation type and the form.
fn conjugate(word: &mut Word, token: &Token, lemma: &str, next: &Token) {
    let is_stem = matches!(token.tags[0], "名詞" | "形状詞") || token.tags[1] == "形状詞的";
    let (lemma, conjugation) = match lemma {
        _ if is_stem => (format!("{}だ", token.text), "ナ形容詞"),
        "だ" | "です" if word.pos == "判定詞" => ("だ".into(), "判定詞"),
        "ず" | "ぬ" | "ん" => ("ぬ".into(), "助動詞ぬ型"),
        _ => (lemma.into(), conjugation(lemma, token.conjugation, word.pos == "助動詞")),
    };
    let form = match token.form {
        _ if is_stem => "語幹",
        "" if token.text == lemma || token.text.ends_with(|c| "うくぐすつぬぶむる".contains(c)) => "基本形",
        "" if is_listed("ない ず ぬ れる られる せる させる", next.lemma) => "未然形",
        "" => "基本連用形",
        _ if token.text == "ん" => "音便基本形",
        form if form.starts_with("意志") || form == "未然ウ接続" => "意志形",
        form if form.starts_with("未然") => "未然形",
        form if form.starts_with("連用") => "基本連用形",
        form if form.starts_with("仮定") => "基本条件形",
        form if form.starts_with("命令") => "命令形",
        form if form.starts_with("語幹") || form == "ガル接続" => "語幹",
        _ => "基本形",
    };
    (word.lemma, word.conjugation, word.form) = (lemma.into(), conjugation.into(), form.into());
}

fn conjugation(lemma: &str, foreign: &str, is_auxiliary: bool) -> &'static str {
    match lemma.chars().next_back().unwrap_or_default() {
        _ if lemma == "ます" => "動詞性接尾辞ます型",
        'い' if lemma.ends_with("しい") || lemma.ends_with("きい") => "イ形容詞イ段",
        'い' => "イ形容詞アウオ段",
        _ if is_auxiliary => "無活用型",
        _ if lemma == "する" || foreign.contains("サ行変格") || foreign.starts_with("サ変") => "サ変動詞",
        _ if lemma == "くる" => "カ変動詞",
        _ if lemma == "来る" => "カ変動詞来",
        _ if is_listed("いく 行く", lemma) => "子音動詞カ行促音便形",
        'る' if foreign.contains("五段") || is_listed("ある なる", lemma) => "子音動詞ラ行",
        'く' => "子音動詞カ行",
        'ぐ' => "子音動詞ガ行",
        'す' => "子音動詞サ行",
        'つ' => "子音動詞タ行",
        'ぬ' => "子音動詞ナ行",
        'ぶ' => "子音動詞バ行",
        'む' => "子音動詞マ行",
        'う' => "子音動詞ワ行",
        _ => "母音動詞",
    }
}
