//! Predicates that are parts of fixed expressions. The corpora give them arguments, but no reader misses those.

use super::names::compound_start;
use super::passage::{Passage, is_punctuation};
use crate::anaphora::BasePhrase;
use crate::syntax::Word;
use crate::syntax::word_list::{is_listed, starts_with_any};

/// How a greeting, thanks, an apology or a stock reply begins.
const FORMULAS: &str = "ありがと 有難 有り難 おめでと おはよ こんにち こんばん おやすみ お休みなさい はじめまして 初めまして さようなら \
    お願いし お願いいた お願い致 お願い申 おねがいし よろしく 宜しく お疲れ おつかれ ご苦労 ごくろう お世話にな お久しぶり 久しぶりです お待たせ \
    すみません すいません ごめん 申し訳 申しわけ 失礼し 失礼いた 失礼致 恐れ入り 恐縮 お邪魔し おじゃまし いらっしゃいませ \
    いただきます 頂きます ごちそうさま ご馳走様 いってきます いってらっしゃい 行ってらっしゃい おかえり お帰りなさい ただいま \
    かしこまり 承知しました 承知いたしました 了解 しょうがな 仕方な しかたな なるほど もちろん とんでもな どういたしまして";

/// How a reaction begins that is a whole utterance, as いいですね is.
const REACTIONS: &str = "いい 良い よい よかった 良かった すごい 凄い すご 本当 ほんと ホント 確か たしか 大丈夫 わかり 分かり \
    です でしょ だよ だね 素敵 すてき 素晴らし すばらし さすが 違い 違う ちがう";

/// The end of the phrase before, and the predicate without its particles. A `*` stands for any ending.
const AFTER: [(&str, &str); 12] = [
    // Compound particles.
    (
        "に",
        "ついて つき つきまして とって とり よって より よる よれば よりますと おいて おきまして おける 対し 対して 対する 関し 関して 関する \
        関しまして わたって わたり わたる 渡って 渡り 渡る 基づ* 伴* ともな* 際し 際して 向け 向けて 加え 加えて 比べ 比べて 比べる かけて \
        つれ つれて 従い 従って したがって 応じ 応じて 当たり 当たって あたり あたって 先立* 続き 続いて 沿って 限* して しろ せよ \
        過ぎな* 過ぎません すぎな* すぎません 違いな* 違いあり* 相違な* ほかなら*",
    ),
    ("にも", "かかわらず 関わらず"),
    (
        "を",
        "めぐ* 巡り 巡って 巡る 通じ 通じて 通して はじめ 始め 含め 含めて 除き 除いて 除く もって 問わず 受け 受けて",
    ),
    // Hearsay, and judgements that belong to nobody.
    (
        "と",
        "して しまして したら すれば する いう いい いいます いった いえ* 言え* いわれ* 言われて* 言われる され* 思われ* 思え* 考えられ* \
        みられ* 見られ*",
    ),
    ("って", "いう いえば 言えば いった"),
    // Modal endings that a parser may take for a clause.
    ("かも", "しれ* 知れ*"),
    ("ば", "なら* なり* いけ* いい* よい* 良い* よかった*"),
    ("ては", "なら* なり* いけ* だめ* ダメ*"),
    ("ても", "いい* よい* 良い* かまわ* かまい* 構わ* 構い*"),
    ("気が", "する し*"),
    ("ことに", "なる なっ* なり* なろ*"),
    ("ように", "なる なっ* なり* なろ* 思* 見え* みえ*"),
];

/// Nouns that only end a clause, as in 行く予定だ, or that make one expression with ある, ない or できる after them.
const CLAUSE_NOUNS: &str = "こと 事 もの 物 の ん ところ 所 わけ 訳 はず ため 為 よう つもり 予定 模様 見込み 見通し 方針 予想 様子 状態 状況 形 感じ \
    必要 可能性 恐れ おそれ 場合 次第";

pub fn is_set_phrase(passage: &Passage, predicate: usize) -> bool {
    let phrase = passage.phrase(predicate);
    let text = spelling(passage.words(compound_start(passage, predicate), predicate));
    let is_alone =
        passage.dependents(predicate).all(|other| other.stem().pos == "感動詞" || other.stem().pos == "副詞");
    // そうですね, and whatever else has no content word.
    let is_wordless =
        matches!(phrase.stem().pos.as_str(), "感動詞" | "指示詞" | "判定詞" | "助動詞" | "助詞" | "接続詞" | "特殊");
    is_wordless
        || text == "笑"
        || phrase.words.iter().any(|word| word.text == "そう" && word.pos == "指示詞")
        || starts_with_any(&text, FORMULAS)
        || is_alone && starts_with_any(&text, REACTIONS) && !phrase.form().starts_with("タ系")
        || completes_previous(passage, predicate)
        || only_ends_clause(passage, predicate)
}

/// The words without punctuation.
fn spelling<'a>(words: impl Iterator<Item = &'a Word>) -> String {
    words.filter(|word| !is_punctuation(word)).map(|word| word.text.as_str()).collect()
}

fn completes_previous(passage: &Passage, predicate: usize) -> bool {
    let Some(previous) = passage.previous(predicate) else { return false };
    let before = spelling(passage.phrase(previous).words.iter());
    let words = passage.phrase(predicate).words;
    let length = words.iter().rposition(|word| word.pos != "助詞" && !is_punctuation(word)).map_or(0, |last| last + 1);
    let (core, whole) = (spelling(words[..length].iter()), spelling(words.iter()));
    let matches =
        |form: &str| form == whole || form.strip_suffix('*').map_or(form == core, |stem| core.starts_with(stem));
    AFTER.iter().any(|(ending, forms)| before.ends_with(ending) && forms.split_whitespace().any(matches))
}

fn only_ends_clause(passage: &Passage, predicate: usize) -> bool {
    let is_clause_noun = |index: usize| {
        let follows_clause = passage.dependents(index).any(|dependent: &BasePhrase| dependent.inflects);
        follows_clause && is_listed(CLAUSE_NOUNS, &passage.phrase(index).stem().text)
    };
    let is_existence = matches!(passage.phrase(predicate).stem().lemma.as_str(), "ある" | "ない" | "できる" | "出来る");
    is_clause_noun(predicate) || is_existence && passage.previous(predicate).is_some_and(is_clause_noun)
}
