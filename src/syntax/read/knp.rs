//! KNP's format: `*` opens a bunsetsu, `+` a base phrase, and each other line is a word.

use compact_str::CompactString;

use super::partial::{OpenPhrases, Sentences, dependency, line_name};
use crate::Result;
use crate::lines::numbered_lines;
use crate::syntax::tree::{check_heads, heads_of, invalid};
use crate::syntax::{PARTS_OF_SPEECH, Phrase, Sentence, Tree, Word, base_phrases};

/// A KNP file with the annotations that a [`Tree`] leaves out.
#[derive(Debug, Clone, Default)]
pub struct KnpDocument<'a> {
    /// The words and dependencies.
    pub tree: Tree,
    /// One for each sentence of the tree.
    pub annotations: Vec<Annotations<'a>>,
}

/// What a file says about a sentence besides its tree.
#[derive(Debug, Clone, Default)]
pub struct Annotations<'a> {
    /// The comment line that has the `S-ID`, or else the first. Empty if there is none.
    pub comment: &'a str,
    /// The tags of each bunsetsu, as written.
    pub bunsetsu_tags: Vec<&'a str>,
    /// The tags of each base phrase, as written, such as `<rel type="ガ" target="著者"/><用言:動>`.
    pub phrase_tags: Vec<&'a str>,
    /// The line of each word.
    pub word_lines: Vec<&'a str>,
}

/// A `<rel>` tag: an argument, a coreference or another relation of a base phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rel<'a> {
    /// Its `type`, such as `ガ` or `=`.
    pub kind: &'a str,
    /// `AND`, `OR`, `？` or empty.
    pub mode: &'a str,
    /// The target's word, or an exophor such as `著者`.
    pub target: &'a str,
    /// The id of the target's sentence and the index of its base phrase there. `None` for an exophor.
    pub place: Option<(&'a str, usize)>,
}

impl<'a> Annotations<'a> {
    /// The sentence's `S-ID`.
    pub fn id(&self) -> Option<&'a str> {
        sentence_id(self.comment)
    }

    /// The `<rel>` tags of the base phrase with this index.
    pub fn rels(&self, phrase: usize) -> impl Iterator<Item = Rel<'a>> + use<'a> {
        self.phrase_tags[phrase].split("<rel").skip(1).filter_map(|tag| {
            let attribute = |opening: &str| Some(tag.split_once(opening)?.1.split_once('"')?.0);
            Some(Rel {
                kind: attribute(" type=\"")?,
                mode: attribute(" mode=\"").unwrap_or_default(),
                target: attribute(" target=\"")?,
                place: attribute(" sid=\"").zip(attribute(" id=\"").and_then(|id| id.parse().ok())),
            })
        })
    }
}

/// The `S-ID` in a comment line.
pub fn sentence_id(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start().strip_prefix("S-ID:")?.split_whitespace().next()
}

/// The document that a sentence's `S-ID` names, as rhoknp finds it: the id without its last number and the hyphen before
/// that. The ids of KWDLC and WAC may end in two numbers.
pub fn document_id(sentence_id: &str) -> &str {
    for shape in ["w000000-0000000000-", "wiki00000000-"] {
        let fits = |(found, wanted): (u8, u8)| if wanted == b'0' { found.is_ascii_digit() } else { found == wanted };
        if sentence_id.len() > shape.len() && sentence_id.bytes().zip(shape.bytes()).all(fits) {
            return &sentence_id[..shape.len() - 1];
        }
    }
    let id = sentence_id.trim_end_matches(|c: char| c.is_ascii_digit());
    id.strip_suffix('-').unwrap_or(id)
}

/// Reads all the sentences of a file as one document.
///
/// # Errors
///
/// `InvalidTree`, with the line, if the file breaks its format or its heads form a cycle. `LimitExceeded` if the text
/// or a sentence is too long.
pub fn read(file: &str) -> Result<KnpDocument<'_>> {
    let mut reader = Reader::default();
    for (number, line) in numbered_lines(file) {
        if line.trim_end() == "EOS" {
            reader.end_sentence()?;
        } else {
            reader.read_line(line, number).map_err(|error| error.at(line_name(number)))?;
        }
    }
    reader.end_sentence()?;
    Ok(KnpDocument { tree: Tree::join(reader.sentences.list)?, annotations: reader.all_annotations })
}

#[derive(Default)]
struct Reader<'a> {
    sentences: Sentences,
    all_annotations: Vec<Annotations<'a>>,
    sentence: Sentence,
    annotations: Annotations<'a>,
    bunsetsu: OpenPhrases,
    phrases: OpenPhrases,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str, number: usize) -> Result<()> {
        // Words come first, because a word may be `*`, `+` or `#`.
        if let Some(word) = word(line) {
            return self.add_word(word, line);
        }
        let mut fields = line.trim_end().splitn(3, ' ');
        let (mark, link, tags) = (fields.next(), fields.next().and_then(dependency), fields.next().unwrap_or_default());
        match (mark.unwrap_or_default(), link) {
            ("*", Some(link)) => {
                self.bunsetsu.open(self.sentence.words.len(), link, number)?;
                self.annotations.bunsetsu_tags.push(tags);
            }
            ("+", Some(link)) => {
                self.phrases.open(self.sentence.words.len(), link, number)?;
                self.annotations.phrase_tags.push(tags);
            }
            ("*" | "+", None) => {
                return Err(invalid("expected a head such as 2D or -1D; is the file in KNP's format?"));
            }
            _ if sentence_id(line).is_some() && !self.sentence.words.is_empty() => {
                return Err(invalid("a sentence begins, but the one before has no EOS"));
            }
            _ if line.starts_with('#') => {
                if self.annotations.id().is_none() {
                    self.annotations.comment = line;
                }
            }
            // Juman's other readings of a word, and KNP's messages.
            _ if line.trim().is_empty() || line.starts_with("@ ") || line.starts_with(";;") => {}
            _ => return Err(invalid("expected a word with Juman's 11 fields, a phrase (* or +), a comment or EOS")),
        }
        Ok(())
    }

    fn add_word(&mut self, word: Word, line: &'a str) -> Result<()> {
        self.sentence.words.push(word);
        self.annotations.word_lines.push(line);
        if !self.bunsetsu.extend(self.sentence.words.len())? {
            return Err(invalid("a word before any bunsetsu (*); Juman's output needs to go through KNP first"));
        }
        let bunsetsu_start = self.bunsetsu.phrases.last().map_or(0, |bunsetsu| bunsetsu.words.start);
        let is_whole = |phrases: &[Phrase]| {
            phrases[0].words.start == 0 && phrases[phrases.len() - 1].words.start >= bunsetsu_start
        };
        if self.phrases.extend(self.sentence.words.len())? && !is_whole(&self.phrases.phrases) {
            return Err(invalid("every bunsetsu (*) must begin with a base phrase (+), or none may"));
        }
        Ok(())
    }

    fn end_sentence(&mut self) -> Result<()> {
        let mut sentence = std::mem::take(&mut self.sentence);
        let mut annotations = std::mem::take(&mut self.annotations);
        sentence.phrases = self.phrases.close()?;
        // In the published corpora, annotators corrected the base phrases and left a few bunsetsu heads stale.
        let bunsetsu = &mut self.bunsetsu.phrases;
        let is_plausible =
            |bunsetsu: &Phrase| !bunsetsu.words.is_empty() && bunsetsu.head < Some(sentence.phrases.len());
        let is_stale = check_heads(&heads_of(bunsetsu), line_name).is_err();
        if is_stale && !sentence.phrases.is_empty() && bunsetsu.iter().all(is_plausible) {
            base_phrases::lift_heads(&sentence.phrases, bunsetsu);
        }
        sentence.bunsetsu = self.bunsetsu.close()?;
        if sentence.phrases.is_empty() {
            base_phrases::derive(&mut sentence);
            annotations.phrase_tags = vec![""; sentence.phrases.len()];
        }
        if !sentence.words.is_empty() {
            sentence.id = annotations.id().map(str::to_owned);
            self.sentences.push(sentence)?;
            self.all_annotations.push(annotations);
        }
        Ok(())
    }
}

/// Reads `text reading lemma pos N subpos N conjugation N form N ...`. The first three may each hold spaces.
fn word(line: &str) -> Option<Word> {
    const MAX_SPACES_IN_WORD: usize = 8;
    let fields: Vec<&str> = line.split(' ').take(3 * (MAX_SPACES_IN_WORD + 1) + 8).collect();
    let is_tags = |tags: &[&str]| {
        PARTS_OF_SPEECH.contains(&tags[0]) && tags.iter().skip(1).step_by(2).all(|id| id.parse::<u16>().is_ok())
    };
    let (at, tags) = fields.windows(8).enumerate().step_by(3).skip(1).find(|(_, tags)| is_tags(tags))?;
    let unescape = |parts: &[&str]| match parts {
        [plain] if !plain.contains('\\') => CompactString::new(plain),
        _ => parts.join(" ").replace("\\␣", " ").replace("\\ ", " ").into(),
    };
    let tag = |index: usize| CompactString::new(if tags[index] == "*" { "" } else { tags[index] });
    let (text, lemma) = (unescape(&fields[..at / 3]), unescape(&fields[at / 3 * 2..at]));
    let lemma = if lemma.is_empty() || lemma == "*" { text.clone() } else { lemma };
    let word = Word { text, lemma, pos: tag(0), subpos: tag(2), conjugation: tag(4), form: tag(6), ..Word::default() };
    (!word.text.is_empty()).then_some(word)
}
