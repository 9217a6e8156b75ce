//! A base phrase and what its words say about it.

use crate::syntax::{Relation, Sentence, Word};

/// The auxiliaries of receiving a favour.
pub const RECEIVING: &[&str] = &["もらう", "貰う", "いただく", "頂く", "もらえる", "いただける", "頂ける"];

/// Right after a noun or the likes of お持ち, these only make it a verb.
const LIGHT_VERBS: &[&str] = &["する", "できる", "出来る", "いたす", "致す", "なさる", "くださる", "下さる"];

pub struct BasePhrase<'a> {
    pub words: &'a [Word],
    pub sentence: usize,
    /// A number in the document, like every reference to a phrase.
    pub head: Option<usize>,
    pub relation: Relation,
    pub ends_bunsetsu: bool,
    /// Whether it has a verb, an adjective or a copula.
    pub inflects: bool,
    /// Its last particle, or empty.
    pub particle: &'a str,
    /// The innermost quotation that holds it.
    pub quotation: Option<usize>,
    stem: usize,
    head_word: usize,
}

impl<'a> BasePhrase<'a> {
    /// The phrase with this `index` in sentence `number`, whose phrases are numbered from `first`.
    pub fn new(sentence: &'a Sentence, number: usize, index: usize, first: usize) -> Self {
        let phrase = &sentence.phrases[index];
        let words = sentence.words_of(phrase);
        let stem = (words.iter().position(is_content))
            .or_else(|| words.iter().position(|word| word.pos != "特殊"))
            .unwrap_or(0);
        let head_word = stem + words[stem..].windows(2).take_while(|pair| continues_word(&pair[0], &pair[1])).count();
        let last = words[head_word + 1..].iter().rfind(|word| word.pos != "特殊");
        Self {
            words,
            sentence: number,
            head: phrase.head.map(|head| first + head),
            relation: phrase.relation,
            ends_bunsetsu: sentence.bunsetsu[sentence.bunsetsu_of(index)].words.end == phrase.words.end,
            inflects: words.iter().any(inflects),
            particle: last.filter(|word| word.pos == "助詞").map_or("", |word| &word.lemma),
            quotation: None,
            stem,
            head_word,
        }
    }

    /// The first word that is not punctuation.
    pub fn first_word(&self) -> &'a Word {
        &self.named_words()[0]
    }

    /// The content word: 研究 in 研究者が.
    pub fn stem(&self) -> &'a Word {
        &self.words[self.stem]
    }

    /// The last word of what the phrase names: 者 in 研究者が.
    pub fn head_word(&self) -> &'a Word {
        &self.words[self.head_word]
    }

    /// From [`Self::first_word`] to the head word.
    pub fn named_words(&self) -> &'a [Word] {
        let first = self.words[..self.stem].iter().position(|word| word.pos != "特殊").unwrap_or(self.stem);
        &self.words[first..=self.head_word]
    }

    /// The last verb or adjective that could have a subject of its own, such as もらう in 教えてもらう or できる in
    /// 泳ぐことができる. The phrase's cases are that word's. Without one it is the head word.
    pub fn last_predicate_word(&self) -> &'a Word {
        let is_predicate = |&at: &usize| {
            let (word, next) = (&self.words[at], self.words.get(at + 1));
            let lemma = word.lemma.as_str();
            let is_light = at == self.head_word + 1 && LIGHT_VERBS.contains(&lemma);
            let is_denied =
                next.is_some_and(|next| matches!(next.lemma.as_str(), "ない" | "ぬ") || next.text == "ませ");
            let is_modal = is_denied && matches!(lemma, "なる" | "いける" | "しれる" | "知れる")
                || matches!(lemma, "いい" | "よい" | "良い" | "よろしい");
            let takes_clause = RECEIVING.contains(&lemma) || matches!(lemma, "ほしい" | "欲しい" | "なる");
            (takes_clause || matches!(word.pos.as_str(), "動詞" | "形容詞")) && !is_light && !is_modal
        };
        &self.words[(self.head_word + 1..self.words.len()).rfind(is_predicate).unwrap_or(self.head_word)]
    }

    pub fn prefixes(&self) -> impl Iterator<Item = &'a Word> + use<'a> {
        self.words[..self.stem].iter().filter(|word| word.pos == "接頭辞")
    }

    /// What follows the head word, punctuation included.
    pub fn tail(&self) -> &'a [Word] {
        &self.words[self.head_word + 1..]
    }

    /// The auxiliaries and particles after the head word.
    pub fn function_words(&self) -> impl DoubleEndedIterator<Item = &'a Word> + use<'a> {
        self.tail().iter().filter(|word| word.pos != "特殊")
    }

    /// The form of the last word that has one, or empty.
    pub fn form(&self) -> &'a str {
        self.words.iter().rfind(|word| !word.form.is_empty()).map_or("", |word| &word.form)
    }

    pub fn has_function_word(&self, lemmas: &[&str]) -> bool {
        self.function_words().any(|word| lemmas.contains(&word.lemma.as_str()))
    }

    /// Whether it is of the kind of 教えてもらう or 来てほしい, whose subject has another do something.
    #[cfg(feature = "train")]
    pub fn is_receiving(&self) -> bool {
        self.has_function_word(RECEIVING) || self.has_function_word(&["ほしい", "欲しい"])
    }

    pub fn has_polite_prefix(&self) -> bool {
        self.prefixes().any(|word| matches!(word.lemma.as_str(), "お" | "ご" | "御"))
    }

    pub fn has_case_particle(&self) -> bool {
        self.function_words().any(|word| word.subpos == "格助詞")
    }

    pub fn has_full_stop(&self) -> bool {
        self.tail().iter().any(|word| matches!(word.lemma.as_str(), "。" | "．" | "！" | "？" | "!" | "?"))
    }

    /// Whether a bracket follows the head word, so that a compound cannot run on through it.
    pub fn has_bracket(&self) -> bool {
        self.tail().iter().any(|word| word.subpos.starts_with("括弧"))
    }

    /// Whether it ends something said, even in the middle of a sentence.
    pub fn ends_utterance(&self) -> bool {
        self.has_full_stop() || self.function_words().any(|word| word.subpos == "終助詞")
    }

    pub fn is_noun(&self) -> bool {
        let stem = self.stem();
        matches!(stem.pos.as_str(), "名詞" | "未定義語")
            || stem.pos == "指示詞" && !matches!(stem.subpos.as_str(), "連体詞形態指示詞" | "副詞形態指示詞")
            || self.head_word > self.stem && !inflects(self.head_word())
    }

    pub fn is_topic(&self) -> bool {
        self.particle == "は" && self.is_noun()
    }
}

/// A path that takes more steps than this is only "far".
pub const MAX_PATH_STEPS: usize = 24;

/// The head of `phrases[index]`, the head's head and so on.
pub fn ancestors(phrases: &[BasePhrase], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(phrases[index].head, |&at| phrases[at].head).take(MAX_PATH_STEPS)
}

fn is_content(word: &Word) -> bool {
    !matches!(word.pos.as_str(), "特殊" | "判定詞" | "助動詞" | "助詞" | "接頭辞" | "接尾辞")
}

fn inflects(word: &Word) -> bool {
    matches!(word.pos.as_str(), "動詞" | "形容詞" | "判定詞") || word.pos == "接尾辞" && !word.form.is_empty()
}

/// Whether `word` is a further part of the noun or adjective that `previous` belongs to.
fn continues_word(previous: &Word, word: &Word) -> bool {
    match word.pos.as_str() {
        "接尾辞" if word.subpos.is_empty() => !inflects(previous),
        "接尾辞" => word.subpos.starts_with("名詞性") || word.subpos == "形容詞性名詞接尾辞",
        "名詞" | "未定義語" => !inflects(previous) && !matches!(word.lemma.as_str(), "の" | "ん"),
        _ => false,
    }
}
