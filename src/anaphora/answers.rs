//! What the resolver is asked and what it returns.

use serde::{Deserialize, Serialize};

use crate::syntax::{Case, Span};

/// The options of `zeroAnaphora`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct AnaphoraOptions {
    /// A loaded model: `anaphora` (the default), `anaphora-large` or `anaphora-paper`. Rust ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Adds `patterns` to each argument.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explain: Option<bool>,
    /// The most runners-up that an argument lists. The default is 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runners_up: Option<usize>,
    /// Adds `subjectInSentence` to each predicate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject_in_sentence: Option<bool>,
}

/// A predicate with its arguments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Predicate {
    /// Where it stands.
    pub predicate: Span,
    /// Whether it heads a clause or is a noun that names an event.
    pub kind: PredicateKind,
    /// At most one for each case, in the order ガ, ヲ, ニ, ガ２.
    pub arguments: Vec<Argument>,
    /// With the option of the same name, if the sentence has a candidate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject_in_sentence: Option<SubjectInSentence>,
}

/// The two kinds of predicate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PredicateKind {
    /// A verb, an adjective, or a noun with a copula, spoken or not.
    Verbal,
    /// A noun that names an event, such as 販売 in 販売の開始.
    Nominal,
}

/// What fills one case of a predicate: either `antecedent` or `exophor`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Argument {
    /// The case, for the predicate as it is written: the ガ of a passive is what is acted on.
    pub case: Case,
    /// True for a zero pronoun: the filler neither depends on the predicate nor is modified by it.
    pub omitted: bool,
    /// The nearest mention of the referent.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Span | null"))]
    pub antecedent: Option<Span>,
    /// A referent outside the text.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Exophor | null"))]
    pub exophor: Option<Exophor>,
    /// 1 for whoever says the clause, 2 for whoever they say it to, and 3 for anyone or anything else. Inside a
    /// quotation it is relative to the one quoted.
    #[serde(default = "third_person")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "1 | 2 | 3"))]
    pub person: u8,
    /// If the antecedent is a pronoun such as 彼 or それ, the earlier mention that names what it stands for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referent: Option<Span>,
    /// Who the writer or the reader is, when the tree names its speakers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// The probability that this answer is right.
    pub probability: f64,
    /// The next likeliest answers, best first.
    pub runners_up: Vec<RunnerUp>,
    /// With the option `explain`: the learned patterns that weighed most, strongest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Vec<Pattern>>,
}

fn third_person() -> u8 {
    3
}

/// A mention that refers back to an earlier one, or to the writer or the reader.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    /// The words that refer, such as 彼, 同社 or a repeated name.
    pub mention: Span,
    /// An earlier mention of the same referent, and not a pronoun where there is a choice.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Span | null"))]
    pub antecedent: Option<Span>,
    /// The writer or the reader, if the mention is one of them and has no antecedent.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Exophor | null"))]
    pub exophor: Option<Exophor>,
    /// The probability that this answer is right.
    pub probability: f64,
}

/// What a pass of a model is to find.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The predicates with their arguments.
    Arguments,
    /// The links of coreference.
    Links,
    /// The two together, which takes less time than one after the other.
    Both,
}

/// Everything that one pass of a model finds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Analysis {
    /// Those that have arguments, in the order of the tree's sentences.
    pub predicates: Vec<Predicate>,
    /// In the order of their mentions. A model that was trained without coreference gives none.
    pub links: Vec<Link>,
}

impl Extend<Self> for Analysis {
    fn extend<Parts: IntoIterator<Item = Self>>(&mut self, parts: Parts) {
        for part in parts {
            self.predicates.extend(part.predicates);
            self.links.extend(part.links);
        }
    }
}

/// An answer that lost. With neither `antecedent` nor `exophor`, it says that the predicate has no such argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunnerUp {
    /// The nearest mention of the referent.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Span | null"))]
    pub antecedent: Option<Span>,
    /// A referent outside the text.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Exophor | null"))]
    pub exophor: Option<Exophor>,
    /// The probability that this answer is right.
    pub probability: f64,
}

/// A learned pattern that matched.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pattern {
    /// The pattern in readable form.
    pub pattern: String,
    /// Its vote: positive for the answer, negative against it.
    pub weight: f64,
}

/// The answer to the question of Iida, Inui and Matsumoto: given that ガ is omitted, is it in this sentence, and where?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SubjectInSentence {
    /// The best candidate in the sentence that has no direct dependency with the predicate.
    pub antecedent: Span,
    /// The probability that it is right, given that ガ is omitted.
    pub probability: f64,
    /// Whether `probability` passes the model's threshold.
    pub accepted: bool,
}

/// A referent outside the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Exophor {
    /// The writer or, when the tree names speakers, the speaker of the sentence.
    Writer,
    /// The reader or the one spoken to.
    Reader,
    /// An unspecified person.
    Person,
    /// An unspecified thing.
    Thing,
}

impl Exophor {
    /// Every exophor.
    pub const ALL: [Self; 4] = [Self::Writer, Self::Reader, Self::Person, Self::Thing];

    /// The target in KNP's `<rel>` tags.
    pub fn knp_name(self) -> &'static str {
        ["著者", "読者", "不特定:人", "不特定:物"][self as usize]
    }
}
