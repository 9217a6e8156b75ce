//! CoNLL-U, as GiNZA and the UD Japanese treebanks write it.

use super::convert::{self, Token};
use super::partial::{Sentences, line_name};
use crate::Result;
use crate::lines::numbered_lines;
use crate::syntax::tree::{check_heads, check_word_count, invalid};
use crate::syntax::{Relation, Sentence, Tree};

/// A word's line.
struct Row<'a> {
    token: Token<'a>,
    line: usize,
    /// The relation without its subtype.
    label: &'a str,
    has_bunsetsu_label: bool,
}

/// What the comments before a sentence say. What they lack is empty.
#[derive(Clone, Copy, Default)]
struct Comments<'a> {
    text: &'a str,
    id: &'a str,
}

pub fn read(file: &str) -> Result<Tree> {
    let mut sentences = Sentences::default();
    let mut rows: Vec<Row> = Vec::new();
    let (mut comments, mut next_comments) = (Comments::default(), Comments::default());
    for (number, line) in numbered_lines(file).filter(|(_, line)| !line.trim().is_empty()) {
        if let Some(comment) = line.strip_prefix('#') {
            match comment.split_once('=').map(|(name, value)| (name.trim(), value.trim_matches(' '))) {
                Some(("text", text)) => next_comments.text = text,
                Some(("sent_id", id)) => next_comments.id = id,
                _ => {}
            }
            continue;
        }
        let at_line = |error: crate::Error| error.at(line_name(number));
        let Some((id, row)) = row(line, number).map_err(at_line)? else { continue };
        // A sentence begins at its first word, so blank lines mean nothing.
        if id == 1 {
            sentence(std::mem::take(&mut rows), comments)?.map_or(Ok(()), |sentence| sentences.push(sentence))?;
            comments = std::mem::take(&mut next_comments);
        }
        if id != rows.len() + 1 {
            return Err(at_line(invalid(format!("expected the word number {}, not {id}", rows.len() + 1))));
        }
        check_word_count(id).map_err(at_line)?;
        rows.push(row);
    }
    sentence(rows, comments)?.map_or(Ok(()), |sentence| sentences.push(sentence))?;
    Tree::join(sentences.list)
}

/// A word with its number. `None` for a range of words or an empty node.
fn row(line: &str, number: usize) -> Result<Option<(usize, Row<'_>)>> {
    let columns: Vec<&str> = line.trim_end_matches(['\t', ' ']).split('\t').take(11).collect();
    let [id, text, lemma, universal, specific, _, head, label, _, misc] = columns[..] else {
        return Err(invalid(format!("expected 10 columns with tabs between them, not {}", line.split('\t').count())));
    };
    if id.split_once(['-', '.']).is_some_and(|(first, _)| first.parse::<usize>().is_ok()) {
        return Ok(None);
    }
    let integer = |name: &str, field: &str| {
        field.parse::<usize>().map_err(|_| invalid(format!("{name} is \"{field}\", not a number")))
    };
    let (id, head) = (integer("ID", id)?, integer("HEAD", head)?.checked_sub(1));
    if text.is_empty() {
        return Err(invalid("FORM is empty"));
    }
    let note = |name: &str| misc.split('|').find_map(|note| note.strip_prefix(name));
    let label = label.split(':').next().unwrap_or(label);
    let (specific, lemma) = match (text, label) {
        ("で", "cop") => ("助動詞", "だ"),
        _ if specific.is_ascii() => (unidic_tag(universal, label, text), lemma),
        _ => (specific, lemma),
    };
    let mut tags = specific.split('-');
    // GiNZA has the conjugation in a note; the treebanks have its type at the end of the tag.
    let (conjugation, form) = note("Inf=").and_then(|both| both.split_once(',')).unwrap_or((specific, ""));
    let bunsetsu_label = note("BunsetuBILabel=");
    let token = Token {
        text,
        lemma: if lemma == "_" { "" } else { lemma },
        tags: [(); 3].map(|()| tags.next().unwrap_or_default()),
        conjugation,
        form,
        head,
        relation: if label == "appos" { Relation::A } else { Relation::D },
        begins_bunsetsu: bunsetsu_label == Some("B"),
        space_after: "",
    };
    Ok(Some((id, Row { token, line: number, label, has_bunsetsu_label: bunsetsu_label.is_some() })))
}

/// For files that have only the universal tags.
fn unidic_tag(universal: &str, label: &str, text: &str) -> &'static str {
    match (universal, text) {
        ("PUNCT", "。" | "．") => "補助記号-句点",
        ("PUNCT", "、" | "，") => "補助記号-読点",
        ("PUNCT", "「" | "『" | "（" | "(") => "補助記号-括弧開",
        ("PUNCT", "」" | "』" | "）" | ")") => "補助記号-括弧閉",
        ("PUNCT" | "SYM", _) => "補助記号",
        ("ADP", "は" | "も" | "など" | "だけ" | "しか") => "助詞-副助詞",
        ("ADP", _) => "助詞-格助詞",
        ("SCONJ", "の" | "ん") => "助詞-準体助詞",
        ("SCONJ", _) => "助詞-接続助詞",
        ("PART", _) if label == "mark" => "助詞-終助詞",
        ("PART", _) => "接尾辞",
        ("AUX", _) => "助動詞",
        ("VERB", _) => "動詞",
        ("ADJ", _) if text.ends_with(['い', 'く', 'っ', 'れ']) => "形容詞",
        ("ADJ", _) => "形状詞",
        ("ADV", _) => "副詞",
        ("CCONJ", _) => "接続詞",
        ("DET", _) => "連体詞",
        ("INTJ", _) => "感動詞",
        ("NUM", _) => "名詞-数詞",
        ("PRON", _) => "代名詞",
        ("PROPN", _) => "名詞-固有名詞",
        _ => "名詞",
    }
}

fn sentence<'a>(mut rows: Vec<Row<'a>>, Comments { mut text, id }: Comments<'a>) -> Result<Option<Sentence>> {
    let heads: Vec<_> = rows.iter().map(|row| row.token.head).collect();
    check_heads(&heads, |index| line_name(rows[index].line))?;
    for index in 0..rows.len() {
        if !rows[index].has_bunsetsu_label && index > 0 {
            let is_opening = |row: &Row| row.token.tags[1] == "括弧開";
            let (before, row) = (&rows[index - 1], &rows[index]);
            let leans_left =
                matches!(row.label, "case" | "mark" | "aux" | "cop" | "fixed" | "punct" | "flat") && !is_opening(row);
            let leans_right = matches!(before.label, "compound" | "nummod") || is_opening(before);
            rows[index].token.begins_bunsetsu = !leans_left && !leans_right;
        }
        // Spaces are taken from the sentence's text, since many files leave out SpaceAfter=No.
        let token = &mut rows[index].token;
        let rest = text.strip_prefix(token.text).unwrap_or_default();
        text = rest.trim_start();
        token.space_after = &rest[..rest.len() - text.len()];
        if rows.get(index + 1).is_some_and(|next| next.token.text.starts_with(char::is_whitespace)) {
            (rows[index].token.space_after, text) = ("", rest);
        }
    }
    let tokens: Vec<Token> = rows.iter().map(|row| row.token).collect();
    let id = (!id.is_empty()).then(|| id.to_owned());
    let sentence = rows.last().map(|row| (Sentence { id, ..convert::sentence(&tokens) }, row.line));
    sentence
        .map(|(sentence, line)| {
            check_word_count(sentence.words.len()).map(|()| sentence).map_err(|error| error.at(line_name(line)))
        })
        .transpose()
}
