//! Random instructions and lexicons, from fixed seeds, and the work that a long text takes.

use std::cell::Cell;

use kosoado::Result;
use kosoado::reference::Dialogue;
use kosoado::scene::{Context, Moment};
use kosoado::understand::{
    Actions, Clause, Conversation, Options, Query, ReplyKind, Resolved, Resolver, Span, understand,
};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::room::{LEXICON, actions, dialogue};

const TANGRAM: &str = include_str!("../../lexicons/tangram.txt");
const WORDINGS: [&str; 2] =
    [include_str!("../fixtures/instructions/ja.txt"), include_str!("../fixtures/instructions/en.txt")];
const ODDITIES: [&str; 12] = [
    "😀",
    "(",
    "「",
    "」",
    "\"",
    "-",
    "1e999",
    "９９９９９９９９９９９９９９９９９９９９",
    "\u{3099}",
    "*",
    "'s",
    "\0",
];

/// Up to four scraps of `lines`, cut anywhere.
fn scraps(lines: &[&str], random: &mut StdRng) -> String {
    let mut text = String::new();
    for _ in 0..random.random_range(1..=4) {
        let source = if random.random_bool(0.1) { &ODDITIES[..] } else { lines };
        let line: Vec<char> = source.choose(random).unwrap().chars().collect();
        let mut ends =
            [0, line.len()].map(|end| if random.random_bool(0.5) { end } else { random.random_range(0..=line.len()) });
        ends.sort();
        text.extend(&line[ends[0]..ends[1]]);
        text += ["", " ", "、", ". "].choose(random).unwrap();
    }
    text
}

fn check_clause(clause: &Clause, text: &str) {
    let units: Vec<u16> = text.encode_utf16().collect();
    for span in clause.arguments.iter().flat_map(|argument| &argument.span).chain([&clause.predicate]) {
        assert_eq!(String::from_utf16(&units[span.start..span.end]).unwrap(), span.text, "{text}");
    }
    assert!(clause.action.is_none() || clause.forbidden.is_none(), "{text}");
    for argument in &clause.arguments {
        let highest = if clause.unknown_words.is_empty() { 1.0 } else { 0.5 };
        assert!((0.0..=highest).contains(&argument.probability), "{text}");
    }
}

#[test]
fn any_text_gives_sound_clauses_and_only_a_complete_order_is_an_act() {
    let (actions, dialogue, options) = (Actions::from_lexicon(TANGRAM).unwrap(), dialogue(), Options::default());
    for (seed, file) in (0..).zip(WORDINGS) {
        let lines: Vec<&str> =
            file.lines().filter(|line| !line.starts_with(['=', '#'])).flat_map(|line| line.split(" | ")).collect();
        let (mut random, mut conversation, mut acts) = (StdRng::seed_from_u64(seed), Conversation::default(), 0);
        for _ in 0..1000 {
            let text = scraps(&lines, &mut random);
            for clause in understand(&text, &actions, &dialogue, &options).unwrap() {
                check_clause(&clause, &text);
            }
            let reply = conversation.hear(&text, &actions, &dialogue, &options).unwrap();
            if reply.kind != ReplyKind::Act {
                continue;
            }
            acts += 1;
            for clause in &reply.clauses {
                assert!(clause.unknown_words.is_empty() && clause.forbidden.is_none(), "{text}");
                assert!(clause.argument("object").is_none_or(|object| !object.ids.is_empty()), "{text}");
            }
            if random.random_bool(0.3) {
                conversation.refuse(random.random_range(0..reply.clauses.len())).unwrap();
            }
        }
        assert!(acts > 20, "only {acts} acts");
    }
}

#[test]
fn any_lexicon_is_read_or_refused() {
    let lines: Vec<&str> = LEXICON.lines().collect();
    let (mut random, dialogue, mut read) = (StdRng::seed_from_u64(2), dialogue(), 0);
    for _ in 0..300 {
        let Ok(actions) = Actions::from_lexicon(&scraps(&lines, &mut random)) else { continue };
        read += 1;
        let text = scraps(&lines, &mut random);
        for clause in understand(&text, &actions, &dialogue, &Options::default()).unwrap() {
            check_clause(&clause, &text);
        }
    }
    assert!(read > 10, "only {read} were read");
}

/// Counts the bytes that the dialogue is asked to read.
struct Counting(Dialogue, Cell<usize>);

impl Resolver for Counting {
    fn resolve(&self, expression: &str, query: &Query) -> Result<Resolved> {
        self.1.set(self.1.get() + expression.len());
        Resolver::resolve(&self.0, expression, query)
    }

    fn find_expressions(&self, utterance: &str, now: Option<f64>) -> Result<Vec<Span>> {
        self.1.set(self.1.get() + utterance.len());
        Resolver::find_expressions(&self.0, utterance, now)
    }

    fn moment(&self, now: Option<f64>) -> Result<Moment> {
        Resolver::moment(&self.0, now)
    }

    fn context(&self, now: Option<f64>) -> Result<Context> {
        Resolver::context(&self.0, now)
    }
}

#[test]
fn the_work_and_the_answer_grow_no_faster_than_the_text() {
    for unit in ["上着を青の右に置いて、", "rotate red and move it up, ", "again and blue too, ", "ほげ、"]
    {
        let cost = |count: usize| {
            let counting = Counting(dialogue(), Cell::new(0));
            let text = format!("rotate red. {}", unit.repeat(count));
            let found = understand(&text, &actions(), &counting, &Options::default()).unwrap();
            [counting.1.get(), serde_json::to_string(&found).unwrap().len()]
        };
        let (short, long) = (cost(20), cost(80));
        assert!(long[0] <= 5 * short[0] && long[1] <= 5 * short[1], "{unit}: {short:?} and {long:?}");
    }
}
