//! CaboCha's lattice format (`-f1`), which J.DepP and GiNZA also write: `* 0 2D 0/1` opens a bunsetsu.
//!
//! NINJAL extends it with `#!` lines, more columns, more relations, and a root that lies past the last bunsetsu.

use super::convert::{self, Token};
use super::partial::{self, OpenPhrases, Sentences, dependency, line_name};
use crate::Result;
use crate::lines::numbered_lines;
use crate::syntax::tree::invalid;
use crate::syntax::{PARTS_OF_SPEECH, Phrase, Relation, Sentence, Tree, Word, base_phrases};

/// UniDic has more, which say nothing that is needed.
const FIELDS_READ: usize = 11;

/// A word and the fields of its dictionary entry.
type Entry<'a> = (&'a str, Vec<&'a str>);

pub fn read(file: &str) -> Result<Tree> {
    let mut sentences = Sentences::default();
    let mut entries: Vec<Entry> = Vec::new();
    let mut bunsetsu = OpenPhrases::default();
    let mut is_extended = false;
    for (number, line) in numbered_lines(file).chain([(0, "EOS")]) {
        if line.starts_with("#! ") {
            is_extended = true;
            continue;
        }
        if line.trim_end() != "EOS" {
            read_line(line, number, &mut entries, &mut bunsetsu).map_err(|error| error.at(line_name(number)))?;
            continue;
        }
        let count = bunsetsu.phrases.len();
        for phrase in &mut bunsetsu.phrases {
            phrase.head.take_if(|head| *head == count || is_extended && *head > count);
        }
        if count <= entries.len() && entries.iter().all(|(_, fields)| is_from_ginza(fields)) {
            cut_cycles(&mut bunsetsu.phrases);
        }
        if let phrases @ [_, ..] = &bunsetsu.close()?[..] {
            sentences.push(sentence(&std::mem::take(&mut entries), phrases))?;
        }
    }
    Tree::join(sentences.list)
}

/// Reads `12D`. NINJAL's other relations, such as `F`, `B`, `Z` and `DX`, count as ordinary dependencies.
pub fn link(field: &str) -> Option<(Option<usize>, Relation)> {
    let head = field.trim_end_matches(['B', 'D', 'F', 'X', 'Z']);
    dependency(field).or_else(|| Some((partial::head(head).filter(|_| head != field)?, Relation::D)))
}

/// GiNZA has IPADIC's nine fields, but never the last, the pronunciation.
fn is_from_ginza(fields: &[&str]) -> bool {
    matches!(fields, [_, _, _, _, _, _, _, _, ""])
}

/// GiNZA derives these heads from those of words, and about one document in 200 ends up with a cycle.
fn cut_cycles(bunsetsu: &mut [Phrase]) {
    for index in (0..bunsetsu.len()).rev() {
        let leftward = bunsetsu[index].head.filter(|&head| head < index);
        let ancestors = std::iter::successors(leftward, |&at| bunsetsu.get(at)?.head);
        if ancestors.take(bunsetsu.len()).any(|ancestor| ancestor == index) {
            bunsetsu[index].head = None;
        }
    }
}

fn read_line<'a>(line: &'a str, number: usize, entries: &mut Vec<Entry<'a>>, bunsetsu: &mut OpenPhrases) -> Result<()> {
    if let Some((text, rest)) = line.split_once('\t').filter(|(_, rest)| !rest.trim().is_empty()) {
        let fields: Vec<&str> = rest.split('\t').next().unwrap_or(rest).split(',').take(FIELDS_READ).collect();
        if text.is_empty() || fields.len() < 6 {
            return Err(invalid("expected a word, a tab and at least 6 tags with commas between them"));
        }
        entries.push((text, fields.into_iter().map(|field| if field == "*" { "" } else { field }).collect()));
        if !bunsetsu.extend(entries.len())? {
            return Err(invalid("a word before any bunsetsu (*); MeCab's output needs to go through CaboCha first"));
        }
    } else if line.starts_with('*') {
        let mut fields = line.split_whitespace().skip(1);
        let (index, dependency) =
            (fields.next().and_then(|index| index.parse::<usize>().ok()), fields.next().and_then(link));
        let Some((index, dependency)) = index.zip(dependency) else {
            return Err(invalid("expected a bunsetsu such as \"* 0 2D\"; is the file in CaboCha's format (-f1)?"));
        };
        if index != bunsetsu.phrases.len() {
            return Err(invalid(format!("expected bunsetsu {} or EOS, not bunsetsu {index}", bunsetsu.phrases.len())));
        }
        bunsetsu.open(entries.len(), dependency, number)?;
    } else if !line.trim().is_empty() && !line.starts_with('#') {
        return Err(invalid("expected a bunsetsu (*), a word with a tab before its tags, or EOS"));
    }
    Ok(())
}

fn sentence(entries: &[Entry], bunsetsu: &[Phrase]) -> Sentence {
    // JumanDIC has seven fields with the lemma fifth. IPADIC has seven only for unknown words, whose fifth is empty.
    let is_juman = entries.iter().any(|(_, fields)| fields.len() == 7 && !fields[4].is_empty());
    if is_juman && entries.iter().all(|(_, fields)| PARTS_OF_SPEECH.contains(&fields[0])) {
        let words = entries.iter().map(juman_word).collect();
        let mut sentence = Sentence { words, bunsetsu: bunsetsu.to_vec(), ..Sentence::default() };
        base_phrases::derive(&mut sentence);
        return sentence;
    }
    let mut tokens: Vec<Token> = entries.iter().map(token).collect();
    let head_words: Vec<usize> =
        bunsetsu.iter().map(|phrase| phrase.words.start + convert::head_word(&tokens[phrase.words.clone()])).collect();
    for (phrase, &head_word) in bunsetsu.iter().zip(&head_words) {
        for token in tokens[phrase.words.clone()].iter_mut() {
            token.head = Some(head_word);
        }
        tokens[phrase.words.start].begins_bunsetsu = true;
        (tokens[head_word].head, tokens[head_word].relation) =
            (phrase.head.map(|head| head_words[head]), phrase.relation);
    }
    convert::sentence(&tokens)
}

fn juman_word((text, fields): &Entry) -> Word {
    let [pos, subpos, conjugation, form, lemma] = [0, 1, 2, 3, 4].map(|index| fields[index].into());
    let lemma = if fields[4].is_empty() { (*text).into() } else { lemma };
    Word { text: (*text).into(), lemma, pos, subpos, conjugation, form, ..Word::default() }
}

fn token<'a>((text, fields): &Entry<'a>) -> Token<'a> {
    // UniDic's own entries have the lemma as it is written in the eleventh field; IPADIC and GiNZA, in the seventh.
    let lemma = fields.get(10).or(fields.get(6)).copied().unwrap_or_default();
    Token {
        text,
        lemma,
        tags: [fields[0], fields[1], fields[2]],
        conjugation: fields[4],
        form: fields[5],
        ..Token::default()
    }
}
