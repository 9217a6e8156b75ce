//! What may be a speaker's label on one line, and whether its words name a person.

use super::characters::{PARENTHESES, enclosed, is_digit, is_hiragana, starts_with_particle};
use super::grammar::{Grammar, NounKind};
use crate::syntax::word_list::{ends_with_any, is_listed};

const MAX_NAME_CHARACTERS: usize = 20;
const TITLES: &str = "さん くん 君 ちゃん 氏 先生 先輩 博士 教授 委員 議員 大臣 部長 課長 社長 官 員";
/// Speakers that the dictionary does not know as people. A number or a letter may follow, as in 話者1.
const SPEAKERS: &str = "話者 発言者 司会 司会者 進行 受付 記者 患者 医者 質問者 回答者 聞き手 ナレーター ナレーション \
                        アシスタント ユーザー ユーザ オペレーター お客様 お客さま 客 全員 一同 私 僕 俺 speaker user assistant";
/// The fields of forms, mail and notes that the dictionary takes for people or things, or lacks.
const FIELDS: &str = "注 例 問 答 図 表 笑 株 件名 宛先 差出人 備考 追伸 補足 中略 前略 後略 写真 画像 資料 材料 住所 メモ \
                      ヒント ポイント タイトル テーマ 定員 主催 注意 決定 結論 宿題 re fw fwd ps cc to from subject date note \
                      todo tip url tel fax error warning info";
/// People and names that also head the entries of a list.
const ENTRIES: &str = "講師 監督 大人 子供 会員 主人公 登場人物 春 中 正 良 新 元 主 一";

pub struct Label<'a> {
    pub name: &'a str,
    pub style: Style,
    /// The rest of the line.
    pub speech: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `田中：…`, or a tab for the colon.
    Colon,
    /// `（田中）…`, `【田中】…` or `[田中] …`.
    Brackets,
    /// `田中「…」`.
    Script,
    /// `田中　…`, with a full-width space, as in interviews and minutes.
    Space,
}

/// How likely a label's words are to name who speaks.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Person,
    /// A nickname, or an animal in a story. The rest of the text decides.
    Possible,
    /// 営業, 担当: an abstract noun, which speaks only by taking turns with a person.
    Unlikely,
    /// 注意, 例, 中略.
    Heading,
}

impl<'a> Label<'a> {
    pub fn find(line: &'a str) -> Option<Self> {
        let line = after_time(line.trim_start());
        let styles = [Self::in_brackets, Self::before_colon, Self::before_quotation, Self::before_space];
        styles.into_iter().find_map(|read| read(line)?.checked())
    }

    fn in_brackets(line: &'a str) -> Option<Self> {
        let others = || enclosed(line, &[('【', '】'), ('[', ']'), ('［', '］')]);
        let (name, speech) = enclosed(line, &PARENTHESES).or_else(others)?;
        // (a) numbers an item.
        let is_letter = name.chars().count() == 1 && name.starts_with(|c: char| c.is_lowercase() || c.is_uppercase());
        let speech = speech.strip_prefix([':', '：']).unwrap_or(speech);
        (!is_letter && !starts_with_particle(speech)).then_some(Self { name, style: Style::Brackets, speech })
    }

    fn before_colon(line: &'a str) -> Option<Self> {
        let (name, speech) = split_after_name(line, &[':', '：', '\t'])?;
        let is_time = name.ends_with(is_digit) && speech.starts_with(is_digit);
        (!is_time && !speech.starts_with(['/', '\\', ':'])).then_some(Self { name, style: Style::Colon, speech })
    }

    fn before_quotation(line: &'a str) -> Option<Self> {
        let (name, _) = split_after_name(line, &['「'])?;
        let speech = &line[name.len()..];
        is_quotation(speech).then_some(Self { name, style: Style::Script, speech })
    }

    fn before_space(line: &'a str) -> Option<Self> {
        split_after_name(line, &['　']).map(|(name, speech)| Self { name, style: Style::Space, speech })
    }

    /// What follows a name in parentheses is a role or a time: 田中（営業）：.
    fn checked(self) -> Option<Self> {
        let name = self.name.split(['(', '（']).next()?.trim();
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().count() <= MAX_NAME_CHARACTERS
            && name.chars().all(|c| c.is_alphanumeric() || " 　・＝_-.".contains(c));
        is_name.then(|| Self { name, speech: self.speech.trim_start(), ..self })
    }
}

pub fn is_quotation(speech: &str) -> bool {
    enclosed(speech, &[('「', '」')]).is_some_and(|(_, after)| after.trim().is_empty())
}

/// What precedes the first of these marks and what follows it. The mark may come right after a parenthesis.
fn split_after_name<'a>(line: &'a str, marks: &[char]) -> Option<(&'a str, &'a str)> {
    let first = line.find(|c| marks.contains(&c) || c == '(' || c == '（')?;
    let rest = enclosed(&line[first..], &PARENTHESES).map_or(&line[first..], |(_, rest)| rest.trim_start_matches(' '));
    Some((&line[..line.len() - rest.len()], rest.strip_prefix(marks)?))
}

/// Logs of chats and meetings begin a line with `10:30` or `[00:10:30]`.
fn after_time(line: &str) -> &str {
    let is_time = |text: &str| text.contains(':') && text.chars().all(|c| is_digit(c) || ":./- ".contains(c));
    let timed = enclosed(line, &[('[', ']'), ('(', ')')]).or_else(|| line.split_once([' ', '\t']));
    timed.filter(|(time, _)| is_time(time)).map_or(line, |(_, rest)| rest.trim_start())
}

pub fn naming(name: &str, grammar: &impl Grammar) -> Naming {
    let is_capital = |c: char| matches!(c, 'A'..='Z' | 'Ａ'..='Ｚ');
    let unnumbered = name.trim_end_matches(|c| is_digit(c) || c == '_' || c == ' ');
    let role = unnumbered.strip_suffix(is_capital).map_or(unnumbered, str::trim_end);
    let is_in = |list: &str| [unnumbered, role].iter().any(|word| is_listed(list, &word.to_ascii_lowercase()));
    if is_in(FIELDS) {
        return Naming::Heading;
    }
    if is_in(ENTRIES) {
        return Naming::Possible;
    }
    // A and B speak, but Q1 and A1 are the numbers of a list.
    if is_in(SPEAKERS) || role.is_empty() && unnumbered == name {
        return Naming::Person;
    }
    let words = grammar.words(if role.is_ascii() { unnumbered } else { role });
    let Some(last) = words.last().filter(|_| !role.is_empty()) else { return Naming::Heading };
    let is_clause = words.iter().any(|word| word.pos == "助詞" && word.text != "の" || word.pos == "判定詞");
    // The tagger makes little sense of a nickname in hiragana.
    let is_nickname = words.len() > 1 && name.chars().all(is_hiragana);
    let has_title = ends_with_any(role, TITLES) && !is_listed("たくさん みなさん 皆さん 諸君", role);
    match grammar.noun_kind(&last.text) {
        _ if is_clause && !is_nickname => Naming::Heading,
        _ if has_title || last.subpos == "人名" => Naming::Person,
        // 対象者 and 担当者 head the fields of a notice.
        NounKind::Person if !role.ends_with('者') => Naming::Person,
        NounKind::Name if words.len() == 1 && !name.chars().all(is_hiragana) => Naming::Person,
        NounKind::Name => Naming::Possible,
        _ if is_nickname => Naming::Possible,
        NounKind::Other if last.pos == "名詞" && is_listed("普通名詞 固有名詞 地名 組織名", &last.subpos) => {
            Naming::Possible
        }
        _ if last.pos == "名詞" => Naming::Unlikely,
        _ => Naming::Heading,
    }
}
