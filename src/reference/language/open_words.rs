//! Decides which words are names: those that the lexicon lacks, and those of its words that a label also uses.
//!
//! A noun that fits nothing is evidence that nothing is meant. A verb, a filler or an ending is not.

use std::sync::Arc;

use super::names::{CLOSE_MEANING, NameFinder};
use super::senses::{Mark, Sense};
use super::token::{Source, Token};
use crate::reference::graph::{Concept, Emphasis, Hit, Name};
use crate::reference::world::widget::Widget;
use crate::words::fold::{Script, fold};
use crate::words::labels::Role;
use crate::words::likeness::Likeness;

/// A number above this is seldom a count of objects.
const LARGEST_COUNT: usize = 20;
/// A word that accounts for this much of a label is that label.
const WHOLE: f64 = 0.9;

/// What becomes of a noun that fits no label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unmatched {
    /// It stays an unknown word, and plays no part.
    Ignored,
    /// It is a name only if another word of the expression is one. For scenes without labels.
    BesideNames,
    Named,
}

pub struct OpenWords<'a> {
    pub text: &'a str,
    pub finder: NameFinder<'a>,
    pub unmatched: Unmatched,
    pub has_labels: bool,
}

/// One token among its neighbours.
#[derive(Clone, Copy)]
struct Place<'a> {
    before: &'a [Token],
    token: &'a Token,
    after: &'a [Token],
}

enum Verdict {
    Stays,
    /// It is this name and nothing else.
    Is(Arc<Name>),
    /// It is its concept or this name.
    AlsoIs(Arc<Name>),
    /// It keeps its part in the grammar, and the target's label may have it too.
    Hints(Arc<Name>),
}

impl OpenWords<'_> {
    pub fn name(&self, tokens: &mut Vec<Token>) {
        let mut verdicts = Vec::with_capacity(tokens.len());
        for (at, token) in tokens.iter().enumerate() {
            verdicts.push(self.judge(Place { before: &tokens[..at], token, after: &tokens[at + 1..] }));
        }
        let is_any_found = verdicts.iter().any(|verdict| matches!(verdict, Verdict::Is(name) if name.is_found()));
        let keeps_unmatched = match self.unmatched {
            Unmatched::Ignored => false,
            Unmatched::BesideNames => is_any_found,
            Unmatched::Named => true,
        };
        for (at, verdict) in verdicts.into_iter().enumerate().rev() {
            match verdict {
                Verdict::Is(name) if name.is_found() || keeps_unmatched => become_name(tokens, at, name),
                Verdict::AlsoIs(name) if name.is_found() || keeps_unmatched => add_name(&mut tokens[at], name),
                Verdict::Hints(name) if name.is_found() => tokens[at].hint = Some(name),
                _ => {}
            }
        }
    }

    fn judge(&self, place: Place) -> Verdict {
        let Place { token, .. } = place;
        match (&token.sense, token.source) {
            _ if token.bytes.is_empty() => Verdict::Stays,
            (None, Source::Label(_)) => Verdict::Is(self.find(token, self.emphasis(place))),
            (None, _) => self.unknown_word(place),
            (Some(_), _) if !self.has_labels => Verdict::Stays,
            (Some(Sense::Concepts(concepts)), _) => self.concept_word(place, &concepts[0]),
            (Some(Sense::Number(number)), _) => self.number(place, *number),
            (Some(sense), _) => self.grammatical_word(place, sense),
        }
    }

    fn find(&self, token: &Token, emphasis: Emphasis) -> Arc<Name> {
        self.finder.find(&fold(&self.text[token.bytes.clone()]), emphasis)
    }

    /// "for Kato" and 加藤さんの narrow a name down. If they fit nothing, the rest of the name is not enough.
    fn emphasis(&self, Place { before, token, after }: Place) -> Emphasis {
        let is_capitalised = !before.is_empty() && self.text[token.bytes.clone()].starts_with(char::is_uppercase);
        let is_honoured = after.first().into_iter().chain(before.last()).any(|near| near.is(Mark::Honorific));
        let is_linked =
            after.first().is_some_and(|next| next.is(Mark::Link) || (next.is(Mark::For) && next.head_final));
        let introducer = before.iter().rfind(|earlier| !earlier.is(Mark::Article));
        let is_introduced =
            introducer.is_some_and(|mark| [Mark::For, Mark::From, Mark::Among].iter().any(|&it| mark.is(it)));
        let is_owner = is_linked || (is_introduced && !token.head_final);
        if is_capitalised || is_honoured || is_owner { Emphasis::Proper } else { Emphasis::Plain }
    }

    fn unknown_word(&self, place: Place) -> Verdict {
        let Place { before, token, after } = place;
        let name = self.find(token, self.emphasis(place));
        let length = name.word.chars().count();
        if token.script == Script::Hiragana {
            // Mostly an ending or a filler, which a long label is likely to have by chance.
            let ends_a_word = before.last().is_some_and(|last| last.sense.is_none());
            let is_whole = name.hits.iter().any(|hit| hit.role == Role::Coined || hit.share == 1.0);
            let is_honoured = length > 1 && after.first().is_some_and(|next| next.is(Mark::Honorific));
            let is_sure = is_honoured || (name.is_found() && (length > 2 || (length == 2 && is_whole)));
            let is_coinable = !self.has_labels && length > 1 && after.first().is_none_or(ends_noun);
            return if !ends_a_word && (is_sure || is_coinable) { Verdict::Is(name) } else { Verdict::Stays };
        }
        match (is_verb(place, length), after.iter().any(is_noun), before.iter().any(is_noun)) {
            (false, ..) => Verdict::Is(name),
            // 名前を変更するボタン, or the whole expression.
            (true, true, _) | (true, false, false) if token.head_final && name.is_found() => Verdict::Is(name),
            (true, ..) => self.hint(place),
        }
    }

    /// A noun or an adjective of the lexicon can be a word of a label: "the star icon", "the orange juice".
    fn concept_word(&self, place: Place, concept: &Concept) -> Verdict {
        let Place { token, after, .. } = place;
        let is_content = !concept.is_number() && !matches!(concept, Concept::Object | Concept::Demonstrative(_));
        let is_label = match token.source {
            Source::Label(role) => role <= Role::Kind || (role == Role::Detail && is_content),
            _ => false,
        };
        let is_one_sense = after.first().is_none_or(|next| !next.bytes.is_empty() || next.is_plural_suffix());
        let name = || self.find(token, Emphasis::Plain);
        match concept {
            Concept::Name(_) | Concept::Scored(_) => Verdict::Stays,
            // "the menu icon"
            Concept::Widget(_) if is_before_widget(place) && name().is_written => Verdict::Is(name()),
            // "the email address", メール通知
            Concept::Widget(Widget::Entry) if after.first().is_some_and(is_noun) => Verdict::Is(name()),
            Concept::Widget(Widget::Entry) if is_one_sense => {
                // The box that says "Search mail" is no mail.
                let mut name = name();
                Arc::make_mut(&mut name).hits.retain(|hit| hit.share >= WHOLE || hit.role == Role::Kind);
                Verdict::AlsoIs(name)
            }
            Concept::Widget(Widget::Item) => Verdict::Stays,
            Concept::Widget(_) | Concept::Shape(_) | Concept::Label(_) if is_one_sense => Verdict::AlsoIs(name()),
            Concept::Colour(_) | Concept::Size(_) if is_one_sense && name().is_found() => Verdict::AlsoIs(name()),
            _ if is_label && is_one_sense => Verdict::AlsoIs(name()),
            _ if is_label => Verdict::Is(name()),
            // "the group button", "the previous button"
            _ if is_one_sense && is_before_widget(place) && !concept.is_number() && name().is_written => {
                Verdict::Hints(name())
            }
            _ => Verdict::Stays,
        }
    }

    /// "order 1042" and "the 5 button" name an object. "2nd", 2つ and "the 3 buttons" count them.
    fn number(&self, place: Place, number: usize) -> Verdict {
        let Place { before, token, after } = place;
        let stands_alone = after.first().is_none_or(|next| ends_noun(next) || is_singular_widget(after));
        let follows_noun = before.last().is_some_and(|last| !last.head_final && is_noun(last));
        let is_label = token.source == Source::Label(Role::Caption);
        let is_quantity = after.first().is_some_and(|next| next.is(Mark::Counter) || next.is(Mark::Nth));
        let name = self.find(token, Emphasis::Plain);
        let is_name = stands_alone && (is_label || follows_noun || number > LARGEST_COUNT);
        let is_in_name = number > LARGEST_COUNT && after.first().is_some_and(|next| next.sense.is_none());
        if !is_quantity && name.is_written && (is_name || is_in_name) { Verdict::Is(name) } else { Verdict::Stays }
    }

    /// A verb, a filler, a side or a relation can be what is written on a control: "the remove button".
    fn grammatical_word(&self, place: Place, sense: &Sense) -> Verdict {
        let Place { before, token, after } = place;
        let name = || self.find(token, Emphasis::Plain);
        let is_caption = token.source == Source::Label(Role::Caption);
        let has_other_noun = || before.iter().chain(after).any(is_noun);
        let follows_article = before.last().is_some_and(|last| last.is(Mark::Article));
        match sense {
            Sense::Mark(Mark::Verb | Mark::Put) => {
                let is_attribute = is_before_widget(place) && (token.head_final || !before.is_empty());
                let is_object = before.last().is_some_and(|last| !last.head_final) && after.iter().all(ends_noun);
                let is_alone = !has_other_noun() && before.iter().chain(after).all(|other| other.concept().is_none());
                let is_linked = token.head_final && after.first().is_some_and(|next| next.is(Mark::Link));
                let may_be_name = is_object || is_alone || is_linked || is_before_widget(place);
                let is_name = is_attribute || follows_article || (may_be_name && name().is_found());
                if is_name { Verdict::Is(name()) } else { self.hint(place) }
            }
            // 本 counts only after a number.
            Sense::Mark(Mark::Counter)
                if token.script == Script::Kanji
                    && !before.last().is_some_and(|last| matches!(last.sense, Some(Sense::Number(_)))) =>
            {
                Verdict::Is(name())
            }
            // "OK, the red one" begins with a filler, whatever the page says.
            _ if after.first().is_some_and(|next| next.is(Mark::Pause)) => Verdict::Stays,
            _ if is_caption && self.can_be_caption(place) => Verdict::Is(name()),
            Sense::Mark(Mark::Ignore | Mark::Repair) | Sense::Relation(_)
                if follows_article && is_before_widget(place) && is_clearly_found(&name()) =>
            {
                Verdict::Is(name())
            }
            Sense::Direction(_) if is_before_widget(place) => Verdict::Hints(self.find(token, Emphasis::Hint)),
            _ => Verdict::Stays,
        }
    }

    /// Whether a word of the grammar stands where a noun could. The label "A" must not swallow the article.
    fn can_be_caption(&self, place: Place) -> bool {
        let Place { before, token, after } = place;
        let written = &self.text[token.bytes.clone()];
        let is_one_letter = written.chars().nth(1).is_none();
        if is_one_letter && (written.starts_with(char::is_lowercase) || token.script == Script::Hiragana) {
            return false;
        }
        let is_last = after.first().is_none_or(ends_noun);
        let has_noun_before = before.iter().any(is_noun);
        let is_landmark = before.last().is_some_and(|last| matches!(last.sense, Some(Sense::Relation(_))));
        let is_capitalised = !before.is_empty() && written.starts_with(char::is_uppercase);
        let is_bare = token.head_final || !has_noun_before || is_landmark;
        is_before_widget(place) || is_capitalised || (is_last && is_bare)
    }

    /// The verb of "delete it" is about the referent. That of "remove the photo button" may be in its label.
    fn hint(&self, Place { before, token, after }: Place) -> Verdict {
        let concepts = || before.iter().chain(after).filter_map(Token::concept);
        let has_widget = concepts().any(|concept| matches!(concept, Concept::Widget(_)));
        let has_pronoun = concepts().any(|concept| matches!(concept, Concept::Demonstrative(_)));
        if !has_widget || has_pronoun {
            return Verdict::Stays;
        }
        // A programmer's name for an element often has "click" or "select" in it.
        let mut name = self.find(token, Emphasis::Hint);
        let has_captions = self.finder.entities.iter().any(|entity| entity.has_label(Role::Caption));
        Arc::make_mut(&mut name).hits.retain(|hit| hit.role == Role::Caption || !has_captions);
        Verdict::Hints(name)
    }
}

/// Whether an unknown word looks like a verb: "hit the", 片付けて, 起動して, or whatever follows を.
fn is_verb(Place { before, token, after }: Place, length: usize) -> bool {
    let next = after.first();
    if !token.head_final {
        let opens_object =
            |next: &Token| next.is(Mark::Article) || matches!(next.concept(), Some(Concept::Demonstrative(_)));
        // "Would you mind grabbing the saw" has no noun before its article.
        let is_opening = |other: &Token| {
            other.source == Source::Unknown
                || [Mark::Ignore, Mark::Verb, Mark::Pause].iter().any(|&mark| other.is(mark))
        };
        let is_next_verb = next.is_some_and(|next| next.is(Mark::Verb) || next.is(Mark::Pause));
        let reaches_object = after.iter().find(|later| !is_opening(later)).is_some_and(opens_object);
        return before.iter().all(is_opening) && reaches_object && !is_next_verb;
    }
    let is_hiragana = |next: &&Token| next.script == Script::Hiragana && token.script == Script::Kanji;
    let has_ending = next.filter(is_hiragana).is_some_and(|next| length == 1 && next.sense.is_none());
    let takes_suru = next.is_some_and(|next| next.script == Script::Hiragana && next.is(Mark::Verb));
    has_ending
        || takes_suru
        || (before.iter().any(|earlier| earlier.is(Mark::Accusative)) && !after.iter().any(is_noun))
}

/// A noun of the lexicon, a label, or an unknown word that is no mere ending.
fn is_noun(token: &Token) -> bool {
    match &token.sense {
        None => token.script != Script::Hiragana || token.source != Source::Unknown,
        Some(sense) => sense.concept().is_some_and(Concept::is_head),
    }
}

fn ends_noun(next: &Token) -> bool {
    use Mark::*;
    [Stop, Pause, Link, In, For, With, Accusative, Dative, Particle, Ignore].into_iter().any(|mark| next.is(mark))
}

fn is_clearly_found(name: &Name) -> bool {
    name.is_written || name.hits.iter().any(|hit| matches!(hit.likeness, Likeness::Meaning(degree) if degree > 0.5))
}

fn is_before_widget(place: Place) -> bool {
    matches!(place.after.first().and_then(Token::concept), Some(Concept::Widget(_)))
}

fn is_singular_widget(tokens: &[Token]) -> bool {
    matches!(tokens[0].concept(), Some(Concept::Widget(_))) && !tokens.get(1).is_some_and(Token::is_plural_suffix)
}

/// Replaces all the senses of the word at `at`.
fn become_name(tokens: &mut Vec<Token>, at: usize, mut name: Arc<Name>) {
    let further_senses = tokens[at + 1..].iter().take_while(|next| next.bytes.is_empty()).count();
    tokens.drain(at + 1..=at + further_senses);
    // "the settings button" is one button.
    let is_modifier = tokens.get(at + 1).is_some_and(is_noun);
    let is_plural = is_plural(&name) && !is_modifier;
    let is_linked = tokens[at].head_final && tokens[at + 1..].iter().any(is_noun);
    Arc::make_mut(&mut name).is_modifier = is_modifier || is_linked;
    let (end, token) = (tokens[at].bytes.end, &mut tokens[at]);
    (token.sense, token.wordings) = (Some(Concept::Name(name).into()), 1);
    if is_plural {
        let suffix = Token { sense: Some(Concept::Plural.into()), bytes: end..end, ..token.clone() };
        tokens.insert(at + 1, suffix);
    }
}

/// "mugs" is plural where several objects are a "mug". "Settings" is not where that is what one is called.
fn is_plural(name: &Name) -> bool {
    let has_suffix = name.word.ends_with('s') && !name.word.ends_with("ss");
    let is_whole =
        name.hits.iter().any(|hit| hit.likeness == Likeness::Same && hit.share == 1.0 && hit.role != Role::Context);
    let is_singular = |hit: &&Hit| match hit.likeness {
        Likeness::Inflected => hit.role != Role::Context,
        Likeness::Meaning(degree) => hit.role != Role::Context && degree >= CLOSE_MEANING,
        _ => false,
    };
    let mut singulars = name.hits.iter().filter(is_singular).map(|hit| hit.object);
    let is_of_several = singulars.next().is_some_and(|first| singulars.any(|other| other != first));
    has_suffix && !is_whole && is_of_several
}

fn add_name(token: &mut Token, name: Arc<Name>) {
    let Some(Sense::Concepts(concepts)) = &token.sense else { return };
    // The first concept decides the word's part in the grammar, and a whole label is a noun.
    let is_noun_by_label = !concepts[0].is_head() && matches!(token.source, Source::Label(_));
    let mut concepts = concepts.to_vec();
    concepts.insert(if is_noun_by_label { 0 } else { concepts.len() }, Concept::Name(name));
    token.sense = Some(Sense::Concepts(concepts.into()));
}
