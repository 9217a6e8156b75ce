//! Gathers tokens into frames, and begins a new one wherever a slot would be filled twice.

use std::ops::Range;

use super::token::Token;
use crate::understand::frame::{Frame, Name, Remark, certain};
use crate::understand::lexicon::kind::{Class, Kind};
use crate::understand::slots::{HERE, Mood, Slots, Verb, Way};
use crate::understand::speech::Speech;

/// Part of a clause, or a whole one.
pub struct Fragment {
    pub frame: Frame,
    /// What parts it from the fragment before: a pause, "and", "or" or a break. `None` if nothing does.
    pub joint: Option<Kind>,
    /// Nothing parts it from the fragment before, but that it fills a slot again.
    pub is_forced: bool,
    /// It follows a word such as "then".
    pub is_next_step: bool,
    /// It has "don't", which reaches on to further verbs.
    pub has_dont: bool,
    /// Its side came with a preposition or a particle.
    pub is_side_marked: bool,
}

/// The bytes of a fragment's parts so far.
#[derive(Default)]
struct Stretches {
    verb: Option<Range<usize>>,
    way: Option<Range<usize>>,
    amount: Option<Range<usize>>,
    value: Option<Range<usize>>,
}

struct Gatherer<'a> {
    speech: &'a Speech<'a>,
    is_japanese: bool,
    fragments: Vec<(Fragment, Stretches)>,
    joint: Option<Kind>,
    is_next_step: bool,
}

/// `unknown` has the bytes of the unknown words, and `tentative` those of what is not plainly a request, each in order.
pub fn fragments(
    tokens: &[Token],
    mut unknown: &[Range<usize>],
    tentative: &[Range<usize>],
    speech: &Speech,
    is_japanese: bool,
) -> Vec<Fragment> {
    let mut gatherer =
        Gatherer { speech, is_japanese, fragments: Vec::new(), joint: Some(Kind::Break), is_next_step: false };
    for (at, token) in tokens.iter().enumerate() {
        let (within, later) = unknown.split_at(unknown.partition_point(|word| word.start < token.bytes.end));
        unknown = later;
        let mut part = gatherer.part_of(token);
        part.unknown_words = within.iter().map(|word| speech.text[word.clone()].into()).collect();
        if token.kind == Kind::Unknown && within.is_empty() {
            part.unknown_words.push(speech.text[token.bytes.clone()].into());
        }
        // A name may be only what a later request is about: "it's the red one, delete it".
        if part.slots != Slots::default() && part.slots.verb != Some(Verb::Attend) {
            let next = tentative.get(tentative.partition_point(|stretch| stretch.end <= token.bytes.start));
            part.is_tentative = next.is_some_and(|stretch| stretch.start < token.bytes.end);
        }
        let neighbour = if is_japanese { tokens.get(at + 1) } else { at.checked_sub(1).map(|at| &tokens[at]) };
        gatherer.take(token, part, neighbour);
    }
    let finish = |(mut fragment, stretches): (Fragment, Stretches)| {
        let Stretches { verb, way, amount, value } = stretches;
        let wording = &mut fragment.frame.wording;
        [wording.verb, wording.way, wording.amount, wording.value] =
            [verb, way, amount, value].map(|bytes| bytes.map(|bytes| speech.span(bytes)));
        fragment
    };
    gatherer.fragments.into_iter().map(finish).collect()
}

/// Whether both can be said of one action.
pub fn agree(earlier: &Frame, later: &Frame) -> bool {
    let both = |has: fn(&Frame) -> bool| has(earlier) && has(later);
    let is_twice = both(|frame| frame.slots.has_full_verb())
        || both(|frame| frame.object.is_some())
        || both(|frame| frame.landmark.is_some())
        || (both(|frame| frame.slots.amount.number.is_some()) && earlier.slots.multiplied(&later.slots).is_none())
        || both(|frame| frame.slots.way.spin.is_some());
    !is_twice && earlier.remark.is_none() && later.remark.is_none()
}

impl Gatherer<'_> {
    fn part_of(&self, token: &Token) -> Frame {
        let mut part = Frame { slots: token.slots.clone(), ..Frame::default() };
        match token.kind {
            Kind::Name | Kind::Pronoun => part.object = Some(self.name_of(token)),
            Kind::Landmark => part.landmark = Some(self.name_of(token)),
            Kind::Yes => part.remark = Some(Remark::Yes),
            Kind::No => part.remark = Some(Remark::No),
            Kind::Instead => part.remark = Some(Remark::Instead),
            Kind::Any => part.remark = Some(Remark::Any),
            _ => {}
        }
        part
    }

    fn name_of(&self, token: &Token) -> Name {
        let (span, time) = (self.speech.span(token.bytes.clone()), self.speech.time(&token.bytes));
        // The resolver would fall back on what is salient.
        let resolved = token.is_unknown.then(|| certain(&[]));
        let count = token.count.clone().filter(|(_, rest)| !rest.is_empty());
        let count = count.map(|(number, rest)| (number, self.speech.text[rest].into()));
        let timed = |bytes: &Range<usize>| Some((self.speech.text[bytes.clone()].into(), self.speech.time(bytes)?));
        let members = token.members.iter().map(timed).collect::<Option<_>>().unwrap_or_default();
        // A speaker whose words have times may be pointing as they say "that".
        let looks_back =
            matches!(token.class, Class::Anaphor | Class::Same) || (token.class == Class::Medial && time.is_none());
        let text = if token.class == Class::Same { "it" } else { &span.text };
        Name {
            text: text.into(),
            span: Some(span.clone()),
            time,
            members,
            count,
            resolved,
            looks_back,
            is_pronoun: token.kind == Kind::Pronoun,
            is_other: token.is_other,
            ..Name::default()
        }
    }

    /// `neighbour` is where the token's particle or preposition would be.
    fn take(&mut self, token: &Token, mut part: Frame, neighbour: Option<&Token>) {
        if matches!(token.kind, Kind::Pause | Kind::And | Kind::Or | Kind::Break) {
            self.joint = self.joint.filter(|joint| *joint == Kind::Break).or(Some(token.kind));
            self.is_next_step |= token.class == Class::Then || token.kind == Kind::And;
        }
        if part == Frame::default() {
            return;
        }
        let last = self.fragments.last().map(|(last, _)| &last.frame).filter(|_| self.joint.is_none());
        let is_closed = last.is_none_or(|last| self.is_closed(last, token, &part));
        let is_forced = !is_closed && last.is_some_and(|last| is_repeated(last, &part));
        let is_new = is_closed || is_forced;
        if is_new {
            let mut frame = Frame { remark: part.remark, ..Frame::default() };
            frame.wording.gap = self.speech.offset(token.bytes.start);
            let (joint, is_next_step) = (self.joint.take(), std::mem::take(&mut self.is_next_step));
            let is_forced = is_forced && part.slots.verb.is_none();
            let fragment = Fragment { frame, joint, is_forced, is_next_step, has_dont: false, is_side_marked: false };
            self.fragments.push((fragment, Stretches::default()));
        }
        let Some((fragment, stretches)) = self.fragments.last_mut() else { return };
        if !fragment.frame.slots.has_full_verb() && is_unknown_verb(token, self.is_japanese, is_new, neighbour) {
            part.slots.verb = Some(Verb::Undeclared);
        }
        if part.slots.verb.is_some() && !self.is_japanese {
            fragment.frame.wording.gap = self.speech.offset(token.bytes.end);
        }
        if part.slots.way.place.as_deref() == Some(HERE) {
            part.point_time = self.speech.time(&token.bytes);
        }
        fragment.has_dont |= token.kind == Kind::Dont;
        let is_marked = neighbour.is_some_and(|word| matches!(word.kind, Kind::To | Kind::Article | Kind::Possessive));
        fragment.is_side_marked |= token.kind == Kind::Side && is_marked;
        stretches.add(token, &part);
        fragment.frame.add(part);
        if token.class == Class::Then {
            self.joint = Some(Kind::Break);
        }
    }

    /// Whether the fragment has ended before `token`, which says `part`.
    fn is_closed(&self, frame: &Frame, token: &Token, part: &Frame) -> bool {
        let slots = &frame.slots;
        let is_closed = if self.is_japanese {
            (slots.verb.is_some() && part.slots.mood == Mood::Order) || slots.mood >= Mood::Denied
        } else {
            // "Should not move" follows its subject.
            let follows_subject = frame.only_names() && slots.verb.is_none() && token.kind != Kind::Not;
            part.slots.mood >= Mood::Denied && !follows_subject && slots.mood < Mood::Denied
        };
        // In 「上向きで箱の上に」 the first side is the way that it faces.
        let has_faced = self.is_japanese && slots.implied.is_some() && slots.way.side.is_some() && part.has_way();
        let is_own_verb = token.kind == Kind::Verb && part.slots.way.side == slots.way.side;
        is_closed || frame.remark.is_some() || part.remark.is_some() || (has_faced && !is_own_verb)
    }
}

/// Whether `part` fills a slot that the frame has filled.
fn is_repeated(frame: &Frame, part: &Frame) -> bool {
    !agree(frame, part) || frame.slots.way.side.zip(part.slots.way.side).is_some_and(|(old, new)| old != new)
}

/// Whether an unknown word stands where the verb would.
fn is_unknown_verb(token: &Token, is_japanese: bool, is_first: bool, neighbour: Option<&Token>) -> bool {
    let is_in_place = match neighbour {
        Some(next) if is_japanese => next.slots.verb == Some(Verb::Light) || next.kind == Kind::Break,
        Some(previous) => is_first || previous.kind == Kind::Dont,
        None => true,
    };
    token.kind == Kind::Unknown && is_in_place
}

impl Stretches {
    fn add(&mut self, token: &Token, part: &Frame) {
        let is_verb = part.slots.verb.is_some();
        if part.slots.has_full_verb() || (self.verb.is_none() && (is_verb || token.kind == Kind::Keep)) {
            self.verb = Some(token.bytes.clone());
        }
        let details = [
            (&mut self.way, part.slots.way != Way::default()),
            (&mut self.amount, part.slots.has_amount()),
            (&mut self.value, !part.slots.values.is_empty()),
        ];
        for (stretch, is_said) in details {
            // "Raise" is the word for a direction only if no other is said.
            if is_said && !(is_verb && stretch.is_some()) {
                let earlier = stretch.take().filter(|earlier| Some(earlier) != self.verb.as_ref());
                *stretch = Some(earlier.map_or(token.bytes.start, |earlier| earlier.start)..token.bytes.end);
            }
        }
    }
}
