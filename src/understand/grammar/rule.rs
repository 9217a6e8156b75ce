//! Rules that join tokens, and the single pass in which a list of them is applied.

use super::token::Token;
use crate::understand::clause::Relation;
use crate::understand::lexicon::Actions;
use crate::understand::lexicon::action::Action;
use crate::understand::lexicon::kind::Kind;

/// A rule sees this many tokens on either side, so that a pass takes linear time.
const HORIZON: usize = 40;

pub struct Rule {
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests of the examples report it"))]
    pub name: &'static str,
    /// Utterances, in which the rule applies to the words in brackets.
    #[cfg_attr(not(test), expect(dead_code, reason = "they are tests"))]
    pub examples: &'static [&'static str],
    pub apply: fn(&Cursor) -> Option<Rewrite>,
}

/// What becomes of so many tokens, from the cursor on.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once, and never stored")]
pub enum Rewrite {
    Join(usize, Kind),
    Replace(usize, Token),
    Drop(usize),
}

/// A place in an utterance.
pub struct Cursor<'a> {
    pub before: &'a [Token],
    /// Never empty.
    pub tokens: &'a [Token],
    /// Of `tokens`.
    pub kinds: &'a [Kind],
    pub actions: &'a Actions,
}

/// Whether no clause goes on past a token of this kind.
pub fn ends_clause(kind: Kind) -> bool {
    matches!(kind, Kind::Break | Kind::Pause | Kind::And | Kind::Or | Kind::No | Kind::Dont | Kind::Not)
}

impl Cursor<'_> {
    /// The kind of the token so many after the cursor. The end of the text is a break.
    pub fn kind(&self, offset: usize) -> Kind {
        self.kinds.get(offset).copied().unwrap_or(Kind::Break)
    }

    /// The kind of the token before the cursor. The start of the text is a break.
    pub fn previous(&self) -> Kind {
        self.before.last().map_or(Kind::Break, |token| token.kind)
    }

    /// How many tokens from `offset` on are of these kinds.
    pub fn run(&self, offset: usize, kinds: &[Kind]) -> usize {
        self.kinds.iter().skip(offset).take_while(|kind| kinds.contains(kind)).count()
    }

    /// 1 if the token at `offset` is of one of these kinds, and otherwise 0.
    pub fn optional(&self, offset: usize, kinds: &[Kind]) -> usize {
        self.run(offset, kinds).min(1)
    }

    /// The tokens from `offset` to the next verb, which is included, or to the end of the clause.
    pub fn ahead(&self, offset: usize) -> &[Token] {
        let rest = self.tokens.get(offset..).unwrap_or_default();
        let end = rest.iter().position(|token| ends_clause(token.kind) || token.kind == Kind::Verb);
        &rest[..end.map_or(rest.len(), |end| end + usize::from(rest[end].kind == Kind::Verb))]
    }

    /// The tokens of the clause before the cursor, the nearest first.
    pub fn behind(&self) -> impl Iterator<Item = &Token> {
        self.before.iter().rev().take_while(|token| !ends_clause(token.kind))
    }

    /// The last verb of the sentence before the cursor, which in English governs what follows it.
    pub fn verb_before(&self) -> Option<&Token> {
        let sentence = self.before.iter().rev().take_while(|token| !matches!(token.kind, Kind::Break | Kind::No));
        sentence.into_iter().find(|token| matches!(token.kind, Kind::Verb | Kind::Keep))
    }

    pub fn action_of(&self, verb: Option<&Token>) -> Option<&Action> {
        self.actions.of(&verb?.slots)
    }

    /// So many tokens name the place that an object leaves. That matters only if the clause does not say where it goes.
    pub fn leaving(&self, count: usize) -> Rewrite {
        if self.ahead(count).iter().any(|token| matches!(token.kind, Kind::To | Kind::Side | Kind::Place)) {
            return Rewrite::Drop(count);
        }
        let mut place = Token::joining(&self.tokens[..count], Kind::Place);
        place.slots.way.relation = Some(Relation::Away);
        Rewrite::Replace(count, place)
    }

    /// The first token, as a word of another kind that keeps its slots.
    pub fn first_as(&self, kind: Kind) -> Token {
        Token { kind, ..self.tokens[0].clone() }
    }
}

/// Goes through the tokens once. At each, the first rule that matches applies, and then they are tried on its result.
/// `observe` is told each rule that applies, and to which tokens.
pub fn apply(
    rules: &[Rule],
    mut tokens: Vec<Token>,
    actions: &Actions,
    observe: &mut dyn FnMut(&Rule, &[Token]),
) -> Vec<Token> {
    let mut kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let (mut done, mut at) = (Vec::<Token>::new(), 0);
    // A token is rewritten alone only once, which ends the pass.
    let mut may_rewrite_alone = true;
    while at < tokens.len() {
        let (before, end) = (&done[done.len().saturating_sub(HORIZON)..], tokens.len().min(at + HORIZON));
        let cursor = Cursor { before, tokens: &tokens[at..end], kinds: &kinds[at..end], actions };
        let matched = rules.iter().find_map(|rule| match (rule.apply)(&cursor)? {
            Rewrite::Drop(count) => Some((rule, count, None)),
            Rewrite::Join(1, _) | Rewrite::Replace(1, _) if !may_rewrite_alone => None,
            Rewrite::Join(count, kind) => Some((rule, count, Some(Token::joining(&cursor.tokens[..count], kind)))),
            Rewrite::Replace(count, token) => Some((rule, count, Some(token))),
        });
        let Some((rule, count, result)) = matched else {
            done.push(tokens[at].clone());
            (at, may_rewrite_alone) = (at + 1, true);
            continue;
        };
        observe(rule, &tokens[at..at + count]);
        at += count;
        may_rewrite_alone = count > 1 || result.is_none();
        if let Some(token) = result {
            at -= 1;
            kinds[at] = token.kind;
            tokens[at] = token;
        }
    }
    done
}
