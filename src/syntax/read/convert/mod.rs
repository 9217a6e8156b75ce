//! From the words and phrases of IPADIC and UniDic to Juman's, which the anaphora model is trained on.
//!
//! `tags` translates each token, `words` joins and divides them as Juman does, and this module rebuilds the bunsetsu.

mod lists;
mod tags;
mod token;
mod words;

pub use self::token::Token;
use crate::syntax::base_phrases::{self, is_content, is_light_verb};
use crate::syntax::tree::holder;
use crate::syntax::word_list::is_listed;
use crate::syntax::{Phrase, Relation, Sentence, Word};

/// The index in a bunsetsu of the word that its dependents modify: the last content word before any particle.
pub fn head_word(tokens: &[Token]) -> usize {
    let is_function = |token: &Token| matches!(token.tags[0], "助詞" | "助動詞");
    tokens.iter().skip(1).position(is_function).unwrap_or(tokens.len() - 1)
}

/// Converts a sentence of at least one token.
pub fn sentence(tokens: &[Token]) -> Sentence {
    let (words, origins) = words::convert(tokens);
    // The other tool's bunsetsu, joined where Juman sees a suffix. Each is then divided where Juman sees a new word.
    let begins_group = |index: usize| origins[index] != origins[index - 1] && tokens[origins[index]].begins_bunsetsu;
    let (mut bunsetsu, mut groups): (Vec<Phrase>, Vec<Phrase>) = Default::default();
    let mut has_content = false;
    for (index, word) in words.iter().enumerate() {
        let is_group = index == 0 || begins_group(index) && may_begin(&words[index - 1], word);
        let is_bunsetsu = is_group || has_content && must_begin(&words[index - 1], word);
        has_content = has_content && !is_bunsetsu || is_content(word);
        for (list, begins) in [(&mut groups, is_group), (&mut bunsetsu, is_bunsetsu)] {
            match list.last_mut() {
                Some(last) if !begins => last.words.end = index + 1,
                _ => list.push(Phrase { words: index..index + 1, head: Some(list.len() + 1), relation: Relation::D }),
            }
        }
    }

    let depths = depths(tokens);
    let first_token = |word: usize| origins.get(word).copied().unwrap_or(tokens.len());
    for group in &groups {
        // Following the token nearest the root cannot make a cycle.
        let own = first_token(group.words.start)..first_token(group.words.end);
        let top = &tokens[own.min_by_key(|&token| depths[token]).unwrap_or_default()];
        let head = top.head.map(|head| holder(&bunsetsu, origins.partition_point(|&origin| origin <= head) - 1));
        let last = holder(&bunsetsu, group.words.end - 1);
        (bunsetsu[last].head, bunsetsu[last].relation) = (head, top.relation);
    }
    let mut sentence = Sentence { words, bunsetsu, ..Sentence::default() };
    for index in 0..sentence.bunsetsu.len() {
        if sentence.bunsetsu[index].relation == Relation::D && is_coordinated(&sentence, &sentence.bunsetsu[index]) {
            sentence.bunsetsu[index].relation = Relation::P;
        }
    }
    for index in 0..sentence.bunsetsu.len() {
        follow_kyoto(&mut sentence, index);
    }
    base_phrases::derive(&mut sentence);
    sentence
}

fn depths(tokens: &[Token]) -> Vec<usize> {
    let mut depths = vec![0; tokens.len()];
    let mut path = Vec::new();
    for start in 0..tokens.len() {
        path.extend(
            std::iter::successors(Some(start), |&token| tokens[token].head).take_while(|&token| depths[token] == 0),
        );
        while let Some(token) = path.pop() {
            depths[token] = 1 + tokens[token].head.map_or(0, |head| depths[head]);
        }
    }
    depths
}

fn may_begin(previous: &Word, word: &Word) -> bool {
    let leans_left = match word.pos.as_str() {
        "助詞" | "助動詞" | "判定詞" | "接尾辞" => true,
        "特殊" => !matches!(word.subpos.as_str(), "括弧始" | "記号") || word.text == "・",
        "動詞" => is_light_verb(previous, word) && previous.subpos == "サ変名詞",
        "名詞" if is_noun(previous) => !is_adverbial(previous),
        _ => word.lemma == "の",
    };
    !leans_left && previous.pos != "接頭辞" && previous.subpos != "括弧始"
}

/// UniDic's bunsetsu run on through について, という and ことができる.
fn must_begin(previous: &Word, word: &Word) -> bool {
    let ends_phrase = matches!(previous.pos.as_str(), "助詞" | "助動詞" | "判定詞" | "連体詞" | "指示詞")
        || previous.subpos == "読点"
        || !matches!(previous.form.as_str(), "" | "語幹" | "基本連用形");
    ends_phrase && (is_content(word) || word.pos == "接頭辞" || word.subpos == "括弧始") && may_begin(previous, word)
}

/// These formats do not mark coordination. Nouns joined by と, や or a comma have it, and so has a clause in 連用形.
fn is_coordinated(sentence: &Sentence, bunsetsu: &Phrase) -> bool {
    let Some(head) = bunsetsu.head.map(|head| sentence.words_of(&sentence.bunsetsu[head])) else { return false };
    let words = sentence.words_of(bunsetsu);
    let Some(last) = words.iter().rfind(|word| word.pos != "特殊") else { return false };
    let has_separator = words.last().is_some_and(|word| word.subpos == "読点" || word.text == "・");
    if !last.form.is_empty() {
        let is_continuative =
            last.form.ends_with("基本連用形") && last.form != "ダ列基本連用形" || last.form == "ダ列タ系連用テ形";
        return is_continuative && has_separator && !is_listed("より 対し 関し おき つき", &last.text);
    }
    let is_conjunction =
        last.pos == "助詞" && (matches!(last.text.as_str(), "と" | "や" | "か") || lists::is_conjunction(&last.text));
    head.iter().any(is_noun)
        && head.iter().all(|word| word.pos != "動詞")
        && (is_conjunction || has_separator && is_noun(last) && !is_adverbial(last))
}

fn is_noun(word: &Word) -> bool {
    word.pos == "名詞" || word.subpos.starts_with("名詞性")
}

fn is_adverbial(noun: &Word) -> bool {
    matches!(noun.subpos.as_str(), "時相名詞" | "副詞的名詞" | "名詞性名詞助数辞")
}

/// The Kyoto corpora attach a topic to the last of the clauses that share it, and take の for が before a predicate.
fn follow_kyoto(sentence: &mut Sentence, index: usize) {
    let Phrase { words, head: Some(mut head), .. } = sentence.bunsetsu[index].clone() else { return };
    let Some(last) = words.rev().find(|&word| sentence.words[word].pos != "特殊") else { return };
    let is_predicate = |word: &Word| matches!(word.pos.as_str(), "動詞" | "形容詞") && word.form != "語幹";
    if sentence.words[last].text == "の"
        && sentence.words[last].pos == "助詞"
        && sentence.words_of(&sentence.bunsetsu[head]).iter().any(is_predicate)
    {
        sentence.words[last].subpos = "格助詞".into();
    }
    if sentence.words[last].text == "は" && sentence.words.get(last + 1).is_some_and(|word| word.subpos == "読点") {
        while let Phrase { head: Some(next), relation: Relation::P, .. } = sentence.bunsetsu[head] {
            head = next;
        }
        sentence.bunsetsu[index].head = Some(head);
    }
}
