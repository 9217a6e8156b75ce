//! Lists of words, which are separated by spaces.

use crate::syntax::word_list::is_listed;

/// What Juman takes for a suffix after a noun. UniDic has many more, which Juman takes for nouns.
pub const NOUN_SUFFIXES: &str = "者 内 外 等 学 上 下 性 様 さま 家 化 中 たち 達 さん ちゃん 君 くん 前 後 以上 以下 以外 以降 用 代 ら 目 数 型 側 氏 間 ごと 率 級 製 系 式";

pub fn is_conjunction(text: &str) -> bool {
    is_listed("および 及び または 又は あるいは 或いは もしくは 若しくは ならびに 並びに かつ ないし", text)
}
