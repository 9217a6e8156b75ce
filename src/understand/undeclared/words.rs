//! What verbs do with things, and what things are for: lexicons/verbs.txt.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::Result;
use crate::syntax::{Case, Word};
use crate::words::file::{self, Definition, invalid};
use crate::words::fold::fold;

/// What a predicate leads one to expect in one of its cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// A thing that is acted on.
    Handled,
    /// A thing that is brought or handed over.
    Handed,
    /// A thing whose place or state is told.
    Described,
    /// Where something goes.
    Destination,
    /// Where something is.
    Location,
    /// Where something is thrown away.
    Disposal,
    /// A listed verb that takes no thing in this case.
    NoThing,
    /// Any case of a verb that is not listed.
    OfOtherVerb,
    /// The same for an adjective.
    OfAdjective,
    /// The same for a noun with a copula.
    OfNoun,
}

impl Slot {
    /// Whether it is likely to be an object even if the text model finds no argument there.
    pub fn expects_object(self) -> bool {
        self < Self::NoThing
    }
}

/// What an object is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// A cupboard.
    Storage,
    /// A table.
    Surface,
    /// A pot or a bag.
    Vessel,
    /// A waste bin.
    Bin,
    /// Anything else.
    Thing,
}

/// A class of predicates, by the slots of its ガ, ヲ and ニ. A formula such as はい has none.
type Frame = Option<[Slot; 3]>;

#[derive(Clone, Copy)]
enum Meaning {
    Verb(Frame),
    Object(Use),
    /// A noun that is never an object.
    Abstract,
}

fn meaning_of(line: Definition) -> Result<Meaning> {
    use Slot::*;
    Ok(match line.names {
        ["PLACE"] => Meaning::Verb(Some([NoThing, Handled, Destination])),
        ["DISCARD"] => Meaning::Verb(Some([NoThing, Handled, Disposal])),
        ["HAND"] => Meaning::Verb(Some([NoThing, Handed, NoThing])),
        ["HANDLE"] => Meaning::Verb(Some([NoThing, Handled, NoThing])),
        ["EXIST"] => Meaning::Verb(Some([Described, NoThing, Location])),
        ["STATE"] => Meaning::Verb(Some([Described, NoThing, NoThing])),
        ["FORMULA"] => Meaning::Verb(None),
        ["ABSTRACT"] => Meaning::Abstract,
        ["STORAGE"] => Meaning::Object(Use::Storage),
        ["SURFACE"] => Meaning::Object(Use::Surface),
        ["VESSEL"] => Meaning::Object(Use::Vessel),
        ["BIN"] => Meaning::Object(Use::Bin),
        names => return Err(invalid(format!("unknown class {}", names.join(" ")))),
    })
}

static WORDS: LazyLock<BTreeMap<String, Meaning>> = LazyLock::new(|| {
    let file = file::read(include_str!("../../../lexicons/verbs.txt"), meaning_of);
    file.expect("the built-in lexicon is well formed").words.into_iter().collect()
});

/// What a predicate expects in `case`, or `None` if that is never an object. `words` begin with its head word.
pub fn slot_of(words: &[Word], case: Case) -> Option<Slot> {
    let head = words.first()?;
    if let Some(Meaning::Verb(frame)) = WORDS.get(&fold(&head.lemma)) {
        return frame.as_ref()?.get(case as usize).copied();
    }
    let is_verb = head.pos == "動詞" || words.iter().any(|word| word.lemma == "する");
    match head.pos.as_str() {
        _ if case == Case::Ga2 => None,
        "形容詞" => Some(Slot::OfAdjective),
        "感動詞" => None,
        _ if is_verb => Some(Slot::OfOtherVerb),
        _ => Some(Slot::OfNoun),
    }
}

/// Whether it is a noun such as 私 or 今日. The resolver passes over those, and would give the most salient object.
pub fn is_abstract(noun: &Word) -> bool {
    noun.subpos == "時相名詞" || matches!(WORDS.get(&fold(&noun.lemma)), Some(Meaning::Abstract))
}

/// By the last words of its type or name, since a table lamp is no table.
pub fn use_of(kind: &str) -> Use {
    let folded = fold(kind.split('(').next().unwrap_or_default());
    let mut starts_word = true;
    for (start, letter) in folded.char_indices() {
        if starts_word && let Some(Meaning::Object(found)) = WORDS.get(&folded[start..]) {
            return *found;
        }
        starts_word = !letter.is_ascii_alphabetic();
    }
    Use::Thing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_is_what_its_last_words_say() {
        let kinds = ["dining_table", "table lamp", "vegetable", "runner_(carpet)", "食器棚", "ゴミ箱", "trash_can", ""];
        let uses = [Use::Surface, Use::Thing, Use::Thing, Use::Thing, Use::Storage, Use::Bin, Use::Bin, Use::Thing];
        assert_eq!(kinds.map(use_of), uses);
    }
}
