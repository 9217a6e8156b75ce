//! What the forms ask of the parser, to tell a name from a heading and the end of a sentence from the end of a line.

use crate::syntax::Word;

pub trait Grammar {
    /// The words of a short text, with their tags.
    fn words(&self, text: &str) -> Vec<Word>;

    fn noun_kind(&self, lemma: &str) -> NounKind;
}

/// What the dictionary says that a noun can stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum NounKind {
    /// 母, 店員.
    Person,
    /// It may be someone's name, whatever else it means: 森, 愛.
    Name,
    /// An idea, a place, a time or an amount: 理由, 会場, 期限, 金額.
    Abstract,
    /// Anything else, or a word that the dictionary lacks.
    Other,
}
