//! Chooses the omissions that a reader or a translator lacks.

use std::collections::BTreeMap;

use super::gap::Gap;
use super::names::{self, THIRD_PERSON};
use super::passage::Passage;
use super::placement::is_purpose;
use super::set_phrases::is_set_phrase;
use crate::anaphora::{BasePhrase, Case, Person};

/// Who or what a gap stands for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Referent {
    /// "I" of one voice, which is the narrator's or a quotation's.
    Speaker(Option<usize>),
    /// "You" of one voice.
    Hearer(Option<usize>),
    Named(String),
}

/// The gaps to fill, each with its referent's name.
pub fn choose<'a>(passage: &Passage, gaps: &'a [Gap<'a>], min_probability: f64) -> Vec<(&'a Gap<'a>, String)> {
    let mut by_referent: BTreeMap<(usize, Referent), Vec<(&Gap, String)>> = BTreeMap::new();
    for gap in gaps.iter().filter(|gap| is_open(passage, gap) && !is_evident(passage, gap)) {
        if let Some((referent, name)) = referent_of(passage, gap) {
            by_referent.entry((passage.phrase(gap.phrase).sentence, referent)).or_default().push((gap, name));
        }
    }
    let mut chosen = Vec::new();
    for ((_, referent), mut gaps) in by_referent {
        // Once in a sentence: where it is first missed, in the case in which it is first likely.
        gaps.sort_by_key(|(gap, _)| gap.at);
        let Some(&(likely, _)) = gaps.iter().find(|(gap, _)| gap.argument.probability >= min_probability) else {
            continue;
        };
        if !is_in_sentence(passage, likely, &referent) {
            chosen.extend(gaps.into_iter().find(|(gap, _)| gap.argument.case == likely.argument.case));
        }
    }
    without_pile_ups(chosen)
}

/// Where several predicates want one place, the outermost, which comes last, has it.
fn without_pile_ups<'a>(mut chosen: Vec<(&'a Gap<'a>, String)>) -> Vec<(&'a Gap<'a>, String)> {
    let mut owners = BTreeMap::new();
    for (gap, _) in &chosen {
        owners.entry(gap.at).and_modify(|owner: &mut usize| *owner = gap.phrase.max(*owner)).or_insert(gap.phrase);
    }
    chosen.retain(|(gap, _)| owners[&gap.at] == gap.phrase);
    chosen
}

/// Whether the predicate makes a statement of its own, with room for this case.
fn is_open(passage: &Passage, gap: &Gap) -> bool {
    let phrase = passage.phrase(gap.phrase);
    let has = |particle: &str| passage.dependents(gap.phrase).any(|dependent| dependent.particle == particle);
    let has_room = match gap.argument.case {
        Case::Ga => !has("が"),
        Case::Wo => !has("を"),
        Case::Ni => {
            !has("に") && !has("へ") && !matches!(phrase.stem().lemma.as_str(), "ある" | "ない" | "なる" | "できる")
        }
        // An outer subject needs an inner one, and would be a second topic.
        Case::Ga2 => has("が") && !has("は"),
    };
    // A heading or a citation ends in a noun too, but a report's 警察に通報 has the cases of a verb.
    let is_clause = phrase.inflects || phrase.stem().subpos == "サ変名詞" && (has("を") || has("に"));
    has_room
        && is_clause
        && !is_modifier(passage, gap.phrase)
        && !passage.is_parenthesis(gap.phrase)
        && !passage.brackets.is_in_title(gap.phrase)
        && !is_set_phrase(passage, gap.phrase)
}

/// An adjective that is used as an adverb, or an adjective or a copula before a noun: すごく, 柔和な声.
fn is_modifier(passage: &Passage, index: usize) -> bool {
    let phrase = passage.phrase(index);
    let Some(head) = phrase.head.map(|head| passage.phrase(head)) else { return false };
    let is_verb = phrase.words.iter().any(|word| word.pos == "動詞");
    let is_bare = phrase.tail().iter().all(|word| word.pos != "特殊" && word.pos != "助詞");
    !is_verb && is_bare && (head.is_noun() || phrase.form().ends_with("連用形"))
}

/// Whether the verb's form already says who is meant, so that no language would name them.
fn is_evident(passage: &Passage, gap: &Gap) -> bool {
    let phrase = passage.phrase(gap.phrase);
    match (gap.argument.case, gap.person()) {
        (Case::Ga | Case::Ga2, _) if is_purpose(phrase) || is_directive(passage, gap.phrase) => true,
        (Case::Ga, Person::Speaker) => is_opinion(passage, gap.phrase),
        // One asks, tells and thanks the other party as a matter of course.
        (Case::Ni, person) => person != Person::Other,
        _ => false,
    }
}

/// A command, a request, a prohibition or a proposal, or a clause that leads up to one: 座って待ってください.
fn is_directive(passage: &Passage, index: usize) -> bool {
    let mut clause = index;
    while passage.phrase(clause).form().ends_with("連用テ形") && !ends_speech(passage.phrase(clause)) {
        let Some(head) = passage.phrase(clause).head.filter(|&head| head > clause) else { break };
        clause = head;
    }
    let phrase = passage.phrase(clause);
    let Some(verb) = phrase.words.iter().rposition(|word| !word.form.is_empty()) else { return false };
    let (word, after) = (&phrase.words[verb], &phrase.words[verb + 1..]);
    let next = after.first().map_or("", |word| word.text.as_str());
    let is_verb = word.pos == "動詞" || word.subpos == "動詞性接尾辞";
    let is_request = ends_speech(phrase) && after.iter().all(|word| word.pos == "特殊" || word.subpos == "終助詞");
    match word.form.as_str() {
        "命令形" => true,
        "意志形" => is_verb && is_request,
        "基本形" => word.pos == "動詞" && next == "な" && is_request,
        "タ系連用テ形" => is_request && !matches!(next, "…" | "、"),
        _ => false,
    }
}

fn ends_speech(phrase: &BasePhrase) -> bool {
    phrase.head.is_none() || phrase.ends_utterance() || phrase.has_bracket()
}

/// と思います, which in the present can only be the speaker's.
fn is_opinion(passage: &Passage, index: usize) -> bool {
    let phrase = passage.phrase(index);
    matches!(phrase.stem().lemma.as_str(), "思う" | "おもう") && !phrase.form().starts_with('タ')
}

/// `None` for someone or something unnamed.
fn referent_of(passage: &Passage, gap: &Gap) -> Option<(Referent, String)> {
    let argument = gap.argument;
    let antecedent = argument.antecedent.as_ref().and_then(|span| passage.phrase_of(span));
    let voice = passage.brackets.voice(gap.phrase);
    // The speaker goes on saying 僕 or 弊社.
    let pronoun = |person: Person, usual: &str| {
        let used = antecedent.filter(|&phrase| passage.document.pronouns[phrase] == Some(person));
        used.map_or(usual.to_owned(), |phrase| {
            passage.document.tree.spelling(passage.phrase(phrase).named_words()).into()
        })
    };
    match gap.person() {
        Person::Speaker => Some((Referent::Speaker(voice), pronoun(Person::Speaker, "私"))),
        Person::Hearer => Some((Referent::Hearer(voice), pronoun(Person::Hearer, "あなた"))),
        Person::Other => {
            let referent = argument.referent.as_ref().and_then(|span| passage.phrase_of(span));
            // Someone else's 私 would be read as the speaker's.
            let mut mentions = [referent, antecedent].into_iter().flatten();
            let name = mentions.find_map(|phrase| {
                names::whole(passage, phrase).filter(|_| passage.document.pronouns[phrase].is_none())
            })?;
            Some((Referent::Named(name.clone()), name))
        }
    }
}

/// Whether the gap's sentence names the referent, in full, in short or with a pronoun.
fn is_in_sentence(passage: &Passage, gap: &Gap, referent: &Referent) -> bool {
    let sentence = passage.sentence_around(gap.phrase);
    let spans = [&gap.argument.antecedent, &gap.argument.referent].into_iter().flatten();
    let mentions: Vec<usize> = spans.filter_map(|span| passage.phrase_of(span)).collect();
    if mentions.iter().any(|mention| sentence.contains(mention)) {
        return true;
    }
    let has_pronoun = |voice: &Option<usize>, person: Person| {
        let mut same_voice = sentence.clone().filter(|&phrase| passage.brackets.voice(phrase) == *voice);
        let stand_ins = if person == Person::Speaker { "自分 筆者 こちら" } else { "そちら" };
        same_voice.any(|phrase| {
            passage.document.pronouns[phrase] == Some(person) || names::is_one_of(passage.phrase(phrase), stand_ins)
        })
    };
    match referent {
        Referent::Speaker(voice) => has_pronoun(voice, Person::Speaker),
        Referent::Hearer(voice) => has_pronoun(voice, Person::Hearer),
        Referent::Named(_) => mentions.iter().any(|&mention| {
            let is_pronoun = names::is_one_of(passage.phrase(mention), THIRD_PERSON);
            let name = stems(passage, mention);
            let nouns = sentence.clone().filter(|&other| passage.phrase(other).ends_bunsetsu);
            nouns.filter(|&other| passage.phrase(other).is_noun()).any(|other| {
                let other = stems(passage, other);
                let is_part = |part: &[&str], whole: &[&str]| part.iter().all(|stem| whole.contains(stem));
                is_part(&name, &other) || !is_pronoun && is_part(&other, &name)
            })
        }),
    }
}

/// The content words of a compound: 谷, 亮子 and 選手, which 谷選手 shortens.
fn stems<'a>(passage: &Passage<'a>, last: usize) -> Vec<&'a str> {
    let compound = names::compound_start(passage, last)..=last;
    compound.map(|index| passage.phrase(index).stem().text.as_str()).collect()
}
