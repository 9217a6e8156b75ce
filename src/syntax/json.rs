//! The form of a [`Tree`] that JavaScript sees and that a user can write, and its validation.

use std::ops::Range;

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::locator::Locator;
use super::tree::{check_heads, check_word_count, heads_of, invalid};
use super::{PARTS_OF_SPEECH, Phrase, Relation, Sentence, Tree, Word, base_phrases};
use crate::{Error, Result};

/// A parsed document.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Tree"))]
#[serde(expecting = "a tree with sentences")]
pub struct TreeJson {
    /// What the offsets point into. The default is the words joined.
    #[serde(default)]
    pub text: Option<String>,
    /// A parenthesis is a sentence of its own after its host.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Sentence[]"))]
    pub sentences: Vec<SentenceJson>,
}

/// One sentence.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Sentence"))]
#[serde(expecting = "a sentence with bunsetsu")]
pub struct SentenceJson {
    /// Its name in a file of trees: KNP's `S-ID` or CoNLL-U's `sent_id`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Who said it, in a dialogue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// At least one.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Bunsetsu[]"))]
    pub bunsetsu: Vec<BunsetsuJson>,
}

/// A content word or compound with the particles that follow it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Bunsetsu"))]
#[serde(expecting = "a bunsetsu with head and words")]
pub struct BunsetsuJson {
    /// The index in the sentence of the bunsetsu that it depends on, or -1 for the root.
    pub head: i32,
    /// The default is "D".
    #[serde(default)]
    pub relation: Relation,
    /// At least one.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Word[]"))]
    pub words: Vec<WordJson>,
    /// Its base phrases. The last follows the bunsetsu's `head` and `relation`, if those differ from its own.
    /// Unless every bunsetsu of the sentence has them, they are derived from the words.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "BasePhrase[]"))]
    pub phrases: Vec<PhraseJson>,
}

/// A base phrase: one content word with its prefixes, suffixes and particles.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "BasePhrase"))]
#[serde(rename_all = "camelCase", expecting = "a base phrase with wordCount and head")]
pub struct PhraseJson {
    /// How many of the bunsetsu's words it takes.
    pub word_count: u32,
    /// The index among the sentence's base phrases of the one that it depends on, or -1 for the root.
    pub head: i32,
    /// The default is "D".
    #[serde(default)]
    pub relation: Relation,
}

/// A word, with Juman's tags. A tag that does not apply is left out.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Word"))]
#[serde(expecting = "a word with text and pos")]
pub struct WordJson {
    /// As it stands in the text, but without markup: 齧った for 齧《かじ》った.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub text: CompactString,
    /// The dictionary form. The default is `text`.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub lemma: CompactString,
    /// Such as 名詞, 動詞 or 助詞.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub pos: CompactString,
    /// Such as 格助詞 or サ変名詞.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub subpos: CompactString,
    /// The conjugation type, such as 母音動詞.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub conjugation: CompactString,
    /// The conjugated form, such as タ系連用テ形.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub form: CompactString,
    /// Where it begins in the tree's text, in UTF-16 units. The default is its first occurrence after the word before.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number"))]
    pub start: Option<u32>,
    /// Where it ends, if it has markup inside it. The default is `start` plus the length of `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number"))]
    pub end: Option<u32>,
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        TreeJson::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::try_from(TreeJson::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl From<Tree> for TreeJson {
    fn from(tree: Tree) -> Self {
        Self { text: Some(tree.text), sentences: tree.sentences.into_iter().map(SentenceJson::from).collect() }
    }
}

impl From<Sentence> for SentenceJson {
    fn from(sentence: Sentence) -> Self {
        let index = |head: Option<usize>| head.map_or(-1, |head| head as i32);
        let mut words = sentence.words.into_iter().map(|word| {
            let Word { text, lemma, pos, subpos, conjugation, form, start, end, markup_bytes, .. } = word;
            let end = (markup_bytes > 0).then_some(end as u32);
            WordJson { text, lemma, pos, subpos, conjugation, form, start: Some(start as u32), end }
        });
        let mut phrases = sentence.phrases.iter().peekable();
        let bunsetsu = sentence.bunsetsu.iter().map(|bunsetsu| BunsetsuJson {
            head: index(bunsetsu.head),
            relation: bunsetsu.relation,
            words: words.by_ref().take(bunsetsu.words.len()).collect(),
            phrases: std::iter::from_fn(|| phrases.next_if(|phrase| phrase.words.end <= bunsetsu.words.end))
                .map(|phrase| PhraseJson {
                    word_count: phrase.words.len() as u32,
                    head: index(phrase.head),
                    relation: phrase.relation,
                })
                .collect(),
        });
        Self { id: sentence.id, speaker: sentence.speaker, bunsetsu: bunsetsu.collect() }
    }
}

impl TryFrom<TreeJson> for Tree {
    type Error = Error;

    /// Checks the tree and fills in its defaults. A refusal names the field.
    fn try_from(json: TreeJson) -> Result<Self> {
        let words = json.sentences.iter().flat_map(|sentence| &sentence.bunsetsu).flat_map(|bunsetsu| &bunsetsu.words);
        let text = json.text.unwrap_or_else(|| words.map(|word| word.text.as_str()).collect());
        Self::from_json_sentences(text, json.sentences.into_iter().map(Ok))
    }
}

impl Tree {
    /// Takes the sentences one by one, so that a long tree is never held in both forms.
    pub(crate) fn from_json_sentences(text: String, json: impl Iterator<Item = Result<SentenceJson>>) -> Result<Self> {
        let mut locator = Locator::new(&text).map_err(|error| error.at("tree.text"))?;
        let sentences = json.enumerate().map(|(index, sentence)| sentence_from_json(sentence?, index, &mut locator));
        let sentences = sentences.collect::<Result<_>>()?;
        Ok(Self { text, sentences })
    }
}

fn sentence_from_json(json: SentenceJson, number: usize, locator: &mut Locator) -> Result<Sentence> {
    let place = |field: &str| format!("tree.sentences[{number}].bunsetsu{field}");
    let word_count = json.bunsetsu.iter().map(|bunsetsu| bunsetsu.words.len()).sum();
    check_word_count(word_count).map_err(|error| error.at(place("")))?;
    if json.bunsetsu.is_empty() {
        return Err(invalid("a sentence needs at least one bunsetsu").at(place("")));
    }
    let has_phrases = json.bunsetsu.iter().all(|bunsetsu| !bunsetsu.phrases.is_empty());
    let mut sentence =
        Sentence { id: json.id, speaker: json.speaker, words: Vec::with_capacity(word_count), ..Sentence::default() };
    for (index, bunsetsu) in json.bunsetsu.into_iter().enumerate() {
        let place = |field: &str| place(&format!("[{index}].{field}"));
        if bunsetsu.words.is_empty() {
            return Err(invalid("a bunsetsu needs at least one word").at(place("words")));
        }
        let first = sentence.words.len();
        for (index, word) in bunsetsu.words.into_iter().enumerate() {
            let word = word_from_json(word, sentence.words.last(), locator);
            sentence.words.push(word.map_err(|error| error.at(place(&format!("words[{index}]"))))?);
        }
        let words = first..sentence.words.len();
        let head = head_from_json(bunsetsu.head).map_err(|error| error.at(place("head")))?;
        if has_phrases {
            add_phrases(&mut sentence, &bunsetsu.phrases, first).map_err(|error| error.at(place("phrases")))?;
        }
        sentence.bunsetsu.push(Phrase { words, head, relation: bunsetsu.relation });
    }
    check_heads(&heads_of(&sentence.bunsetsu), |index| place(&format!("[{index}].head")))?;
    let check_phrases = |sentence: &Sentence| {
        check_heads(&heads_of(&sentence.phrases), |index| place(&format!("[{}].phrases", sentence.bunsetsu_of(index))))
    };
    if has_phrases {
        check_phrases(&sentence)?;
        base_phrases::lower_heads(&mut sentence);
        check_phrases(&sentence)?;
    } else {
        base_phrases::derive(&mut sentence);
    }
    Ok(sentence)
}

fn head_from_json(head: i32) -> Result<Option<usize>> {
    if head < -1 {
        return Err(invalid(format!("{head} is not a head; the root has -1")));
    }
    Ok(usize::try_from(head).ok())
}

/// Adds the phrases of a bunsetsu whose words run from `start` to the last of the sentence so far.
fn add_phrases(sentence: &mut Sentence, phrases: &[PhraseJson], mut start: usize) -> Result<()> {
    let total: u64 = phrases.iter().map(|phrase| u64::from(phrase.word_count)).sum();
    let expected = sentence.words.len() - start;
    if total != expected as u64 || phrases.iter().any(|phrase| phrase.word_count == 0) {
        return Err(invalid(format!("each wordCount must be above 0, and together they must be {expected}")));
    }
    for phrase in phrases {
        let words = start..start + phrase.word_count as usize;
        start = words.end;
        sentence.phrases.push(Phrase { words, head: head_from_json(phrase.head)?, relation: phrase.relation });
    }
    Ok(())
}

fn word_from_json(json: WordJson, previous: Option<&Word>, locator: &mut Locator) -> Result<Word> {
    let WordJson { text, lemma, pos, subpos, conjugation, form, start, end } = json;
    if text.is_empty() {
        return Err(invalid("text is empty"));
    }
    if !PARTS_OF_SPEECH.contains(&pos.as_str()) {
        return Err(invalid(format!("pos is \"{pos}\"; expected one of {}", PARTS_OF_SPEECH.join(", "))));
    }
    let (Range { start, end }, bytes) = locator.locate(&text, start, end)?;
    if previous.is_some_and(|previous| previous.end > start) {
        return Err(invalid(format!("start is {start}, before the end of the word before")));
    }
    let lemma = if lemma.is_empty() { text.clone() } else { lemma };
    let (start_byte, markup_bytes) = (bytes.start, bytes.len() - text.len());
    Ok(Word { text, lemma, pos, subpos, conjugation, form, start, end, start_byte, markup_bytes })
}
