//! The forms of a verb, from the one in a dictionary.
//!
//! A spelling does not tell a Japanese verb's class, so it gets the stems of every class that it could have.

use super::kind::Force;
use crate::understand::slots::Mood;

/// How a form of a verb is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It can stand alone, or take endings.
    Free,
    /// It needs an ending: the 消さ of 消さないで.
    Bound,
    /// 消せ, which is an order by itself, and the potential with an ending.
    Imperative,
    /// "Opens".
    ThirdPerson,
    Past,
    Gerund,
    /// 消すな.
    Prohibitive,
}

impl Form {
    pub fn mood(self) -> Mood {
        match self {
            Self::Past => Mood::Report,
            Self::Prohibitive => Mood::Forbidden,
            _ => Mood::Order,
        }
    }

    /// `None` if the form leaves it to the word.
    pub fn force(self) -> Option<Force> {
        match self {
            Self::Imperative => Some(Force::Able),
            Self::ThirdPerson | Self::Gerund => Some(Force::Tentative),
            _ => None,
        }
    }

    /// As 削除 and "downloads" may, unless an ending follows.
    pub fn may_be_noun(self) -> bool {
        !matches!(self, Self::Past | Self::Gerund | Self::Prohibitive)
    }
}

/// For each last letter of a godan verb, the letters before ない, う and て, then those before ます and of an order.
const GODAN: [(char, &str, &str); 9] = [
    ('う', "わおっ", "いえ"),
    ('く', "かこいっ", "きけ"),
    ('ぐ', "がごい", "ぎげ"),
    ('す', "さそ", "しせ"),
    ('つ', "たとっ", "ちて"),
    ('ぬ', "なのん", "にね"),
    ('ぶ', "ばぼん", "びべ"),
    ('む', "まもん", "みめ"),
    ('る', "らろっ", "りれ"),
];
/// The letters before the る of an ichidan verb.
const ICHIDAN: &str = "いきぎしじちにびみりえけげせぜてでねべめれ";

/// The forms of a folded verb other than itself.
pub fn forms(verb: &str) -> Vec<(String, Form)> {
    if verb.is_ascii() { english(verb) } else { japanese(verb) }
}

fn japanese(verb: &str) -> Vec<(String, Form)> {
    if let Some(noun) = verb.strip_suffix("する") {
        // The forms of する are endings. Without them, a phrase such as 横に is no verb.
        let form = if noun.ends_with(['に', 'く', 'と']) { Form::Bound } else { Form::Free };
        return vec![if noun.is_empty() { ("し".into(), Form::Bound) } else { (noun.into(), form) }];
    }
    let mut root = verb.chars();
    let (last, root) = (root.next_back(), root.as_str());
    let Some((_, bound, free)) = GODAN.iter().find(|(ending, ..)| Some(*ending) == last && !root.is_empty()) else {
        return Vec::new();
    };
    let mut forms = vec![(format!("{verb}な"), Form::Prohibitive)];
    // Two kana alone are too often part of another word.
    let is_short = |stem: &str| stem.chars().count() == 1 || (stem.chars().count() == 2 && stem.chars().all(is_kana));
    let mut add = |stem: String, form| forms.push((stem.clone(), if is_short(&stem) { Form::Bound } else { form }));
    for letter in bound.chars() {
        add(format!("{root}{letter}"), Form::Bound);
    }
    for (letter, form) in free.chars().zip([Form::Free, Form::Imperative]) {
        add(format!("{root}{letter}"), form);
    }
    if last == Some('る') && root.ends_with(|letter| ICHIDAN.contains(letter) || !is_kana(letter)) {
        add(root.into(), Form::Free);
    }
    if let Some(before) = verb.strip_suffix("くる").filter(|before| before.ends_with('て')) {
        add(format!("{before}き"), Form::Bound);
        add(format!("{before}こ"), Form::Bound);
        add(format!("{before}こい"), Form::Free);
    }
    forms
}

fn is_kana(letter: char) -> bool {
    ('ぁ'..='ゖ').contains(&letter)
}

/// Only the first word changes: "picking up".
fn english(verb: &str) -> Vec<(String, Form)> {
    let (word, rest) = verb.split_at(verb.find([' ', '*']).unwrap_or(verb.len()));
    let Some(last) = word.chars().next_back().filter(|_| word.len() > 1) else { return Vec::new() };
    let shortened = &word[..word.len() - 1];
    let mut forms = vec![(format!("{word}s{rest}"), Form::ThirdPerson), (format!("{word}es{rest}"), Form::ThirdPerson)];
    let stems = if last == 'e' { vec![shortened.to_owned()] } else { vec![word.to_owned(), format!("{word}{last}")] };
    let mut participles: Vec<String> = stems.iter().map(|stem| format!("{stem}ed{rest}")).collect();
    participles.extend((last == 'y').then(|| format!("{shortened}ied{rest}")));
    forms.extend(stems.iter().map(|stem| (format!("{stem}ing{rest}"), Form::Gerund)));
    // "It should be turned" asks for it, and "I turned it" does not.
    forms.extend(participles.iter().map(|participle| (format!("be {participle}"), Form::Free)));
    forms.extend(participles.into_iter().map(|participle| (participle, Form::Past)));
    forms
}
