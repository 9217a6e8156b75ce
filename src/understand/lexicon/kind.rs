//! The parts of speech of instructions, and their names in a lexicon.

/// A word's part in the grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Words for objects, which the resolver reads.
    Name,
    Landmark,
    Pronoun,
    /// "one", 方.
    One,
    /// "another", もう一つ.
    Another,
    /// 両方, 全部.
    All,
    /// In no lexicon. It may be a label of the scene.
    Open,
    Unknown,
    Verb,
    Ending,
    /// A word that calls for an action without being its verb: "facing", 向き.
    State,
    Value,
    /// A side, the middle or an edge.
    Side,
    Place,
    Relation,
    Spin,
    Size,
    Number,
    Unit,
    /// A number with its unit.
    Amount,
    Counter,
    Nth,
    /// "again", "too", "back".
    Repeat,
    /// もう, あと.
    Still,
    Yes,
    No,
    Instead,
    Any,
    Sorry,
    /// It negates the verbs after it.
    Dont,
    /// It asks for nothing to be done with its object.
    Keep,
    Not,
    /// じゃない, which may go on to a noun.
    NotOne,
    Question,
    /// を.
    Object,
    Topic,
    /// も.
    Too,
    To,
    UpTo,
    With,
    From,
    By,
    /// の.
    Link,
    In,
    At,
    Of,
    Over,
    Article,
    Possessive,
    /// 's.
    Owner,
    Which,
    So,
    And,
    Or,
    Pause,
    Break,
    /// The screen as a whole.
    Board,
    Filler,
}

/// What more the grammar needs to know of some words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Plain,
    /// It can end a name: "triangle", やつ.
    Noun,
    Colour,
    /// What was done to an object: 動かした.
    Deed,
    /// "other", 片方.
    Other,
    /// A pronoun that never goes before a noun and never points: "it".
    Anaphor,
    /// Words that mean "it", though the resolver would take them otherwise: "the same one".
    Same,
    /// A pronoun that may point or look back: "that", それ.
    Medial,
    /// The ending ように, of a clause that tells what the next verb is for.
    Purpose,
    /// An ending after which a new sentence begins: てから.
    Then,
    /// A verb without an ending, which may be a noun: 削除.
    Bare,
    /// する, which after に says what something becomes.
    Becoming,
    /// "is" or "does", which asks at the start of a sentence.
    Copula,
    /// 代わりに, which after a verb says what is not to be done.
    InPlace,
    /// A filler that makes a question: か.
    Asking,
}

/// What a word or an ending tells of whether its clause is a request.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Force {
    /// Nothing. A verb in such a form is a request only if no other word speaks against that: 消す, "delete".
    #[default]
    Unmarked,
    /// てください, "could you".
    Request,
    /// A request unless it is a question: たい, "should".
    Wish,
    /// A request only if it is a question: できる.
    Able,
    /// A request only in a correction: たかった, "I wanted to".
    Regret,
    /// It states, guesses or wonders: と思う, "I", "will".
    Tentative,
}

pub const KINDS: [(&str, Kind); 48] = [
    ("NAME", Kind::Name),
    ("PRONOUN", Kind::Pronoun),
    ("ONE", Kind::One),
    ("ANOTHER", Kind::Another),
    ("ALL", Kind::All),
    ("UNKNOWN", Kind::Unknown),
    ("ENDING", Kind::Ending),
    ("RELATION", Kind::Relation),
    ("STATE", Kind::State),
    ("COUNTER", Kind::Counter),
    ("NTH", Kind::Nth),
    ("STILL", Kind::Still),
    ("YES", Kind::Yes),
    ("NO", Kind::No),
    ("INSTEAD", Kind::Instead),
    ("ANY", Kind::Any),
    ("SORRY", Kind::Sorry),
    ("DONT", Kind::Dont),
    ("KEEP", Kind::Keep),
    ("NOT", Kind::Not),
    ("NOT_ONE", Kind::NotOne),
    ("QUESTION", Kind::Question),
    ("ACCUSATIVE", Kind::Object),
    ("TOPIC", Kind::Topic),
    ("TOO", Kind::Too),
    ("TO", Kind::To),
    ("UP_TO", Kind::UpTo),
    ("WITH", Kind::With),
    ("FROM", Kind::From),
    ("BY", Kind::By),
    ("LINK", Kind::Link),
    ("IN", Kind::In),
    ("AT", Kind::At),
    ("OF", Kind::Of),
    ("OVER", Kind::Over),
    ("ARTICLE", Kind::Article),
    ("POSSESSIVE", Kind::Possessive),
    ("OWNER", Kind::Owner),
    ("WHICH", Kind::Which),
    ("SO", Kind::So),
    ("AND", Kind::And),
    ("OR", Kind::Or),
    ("PAUSE", Kind::Pause),
    ("BREAK", Kind::Break),
    ("BOARD", Kind::Board),
    ("IGNORE", Kind::Filler),
    ("VERB", Kind::Verb),
    ("ATTEND", Kind::Verb),
];

pub const CLASSES: [(&str, Class); 11] = [
    ("NOUN", Class::Noun),
    ("OTHER", Class::Other),
    ("ANAPHOR", Class::Anaphor),
    ("SAME", Class::Same),
    ("MEDIAL", Class::Medial),
    ("PURPOSE", Class::Purpose),
    ("THEN", Class::Then),
    ("BECOMING", Class::Becoming),
    ("COPULA", Class::Copula),
    ("IN_PLACE", Class::InPlace),
    ("ASKING", Class::Asking),
];

pub const FORCES: [(&str, Force); 5] = [
    ("REQUEST", Force::Request),
    ("WISH", Force::Wish),
    ("ABLE", Force::Able),
    ("REGRET", Force::Regret),
    ("TENTATIVE", Force::Tentative),
];
