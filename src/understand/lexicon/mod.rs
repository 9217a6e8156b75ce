//! An application's actions, with their words and the built-in words of instructions.

pub(super) mod action;
pub(super) mod inflect;
pub(super) mod kind;
pub(super) mod meaning;
mod nouns;
pub(super) mod vocabulary;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use self::action::{Action, BUILT_IN_ROLES, DIRECTION, OBJECT, ROTATION, TARGET};
use self::meaning::Line;
use self::vocabulary::Vocabulary;
use super::clause::Relation;
use super::frame::Frame;
use super::slots::Slots;
use crate::words::file::{self, invalid};
use crate::{Error, Result};

/// Actions in a lexicon.
pub const MAX_ACTIONS: usize = 1_000;

/// A later file's words take the place of an earlier one's.
const BUILT_IN_FILES: [&str; 5] = [
    include_str!("../../../lexicons/ja.txt"),
    include_str!("../../../lexicons/en.txt"),
    include_str!("../../../lexicons/pages.txt"),
    include_str!("../../../lexicons/instructions-ja.txt"),
    include_str!("../../../lexicons/instructions-en.txt"),
];

/// The actions that lexicon files declare. The default has none. A copy is cheap.
#[derive(Debug, Clone)]
pub struct Actions {
    /// In the order of the files.
    declared: Arc<[Action]>,
    pub(super) vocabulary: Arc<Vocabulary>,
}

impl Default for Actions {
    fn default() -> Self {
        static BUILT_IN: OnceLock<Actions> = OnceLock::new();
        let read = || {
            let mut vocabulary = Vocabulary::new();
            for text in BUILT_IN_FILES {
                vocabulary.extend(&read_lines(text).expect("a test reads the built-in lexicons"));
            }
            Self { declared: Arc::default(), vocabulary: Arc::new(vocabulary) }
        };
        BUILT_IN.get_or_init(read).clone()
    }
}

fn read_lines(text: &str) -> Result<Vec<(String, Line)>> {
    let read_line = |line: file::Definition| match line.is_about_actions() {
        true => Line::read(line).map(Some),
        false => Ok(nouns::meaning_of(line.names).map(Line::borrowed)),
    };
    let words = file::read(text, read_line)?.words;
    Ok(words.into_iter().filter_map(|(word, line)| Some((word, line?))).collect())
}

impl Actions {
    /// The actions of a lexicon file.
    ///
    /// # Errors
    ///
    /// `InvalidLexicon` if a line is malformed, a word names an action or a role that is not declared, or a role has no
    /// values. `LimitExceeded` past the limits of a lexicon.
    pub fn from_lexicon(text: &str) -> Result<Self> {
        Self::default().with_lexicon(text)
    }

    /// These actions, with those of a further file. A word or an action that is there already takes its new meaning.
    ///
    /// # Errors
    ///
    /// Those of [`Actions::from_lexicon`].
    pub fn with_lexicon(&self, text: &str) -> Result<Self> {
        let words = read_lines(text)?;
        let mut declared = self.declared.to_vec();
        let lines = || words.chunk_by(|a, b| Arc::ptr_eq(&a.1.meaning, &b.1.meaning)).map(|words| &words[0].1);
        for line in lines() {
            declare(&mut declared, line)?;
        }
        let has_turning_rival = declared.iter().any(Action::turns);
        for action in &mut declared {
            action.has_turning_rival = has_turning_rival;
        }
        let mut vocabulary = Vocabulary::clone(&self.vocabulary);
        vocabulary.extend(&words);
        let actions = Self { declared: declared.into(), vocabulary: Arc::new(vocabulary) };
        for line in lines() {
            actions.check(line)?;
        }
        Ok(actions)
    }

    /// Refuses a name that nothing else in the lexicon has, which is most likely misspelt.
    fn check(&self, line: &Line) -> Result<()> {
        let slots = &line.meaning.slots;
        if let Some(name) = slots.implied.as_ref().filter(|name| self.get(name).is_none()) {
            return Err(invalid(format!("word {name}: no `action {name}` line has any words")));
        }
        if let Some((role, value)) = slots.values.iter().find(|(role, _)| !self.declared.iter().any(|a| a.has(role))) {
            return Err(invalid(format!("{role}={value}: no action has the role {role}")));
        }
        let is_unknown = |role: &&CompactString| {
            !BUILT_IN_ROLES.contains(&role.as_str()) && !self.vocabulary.own_roles.contains(*role)
        };
        match line.roles.iter().flat_map(|roles| &roles.names).find(is_unknown) {
            Some(role) => {
                let built_in = BUILT_IN_ROLES.join(", ");
                Err(invalid(format!(
                    "unknown role {role}: use one of {built_in}, or add a line `word {role}=VALUE: …`"
                )))
            }
            None => Ok(()),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Action> {
        self.declared.iter().find(|action| action.name == name)
    }

    /// The action of the verb.
    pub(super) fn of(&self, slots: &Slots) -> Option<&Action> {
        self.get(slots.action()?)
    }

    /// The action for a frame without a verb: the first that takes all that it says, and has a use for it.
    pub(super) fn inferred(&self, frame: &Frame) -> Option<&Action> {
        let Some(implied) = &frame.slots.implied else { return self.called_for(frame) };
        let action = self.get(implied).filter(|action| action.takes(frame));
        let is_beside_landmark = frame.landmark.is_some() && frame.slots.way.relation != Some(Relation::Toward);
        match action {
            _ if frame.slots.values.is_empty() => action,
            // 「赤の長い辺に」 says where it goes, and not how it faces.
            Some(_) if is_beside_landmark => self.called_for(frame).or(action),
            // 「まっすぐ下に」 is one move, but 「横向きで箱の上に」 is two things to do.
            None if !frame.has_destination() => self.called_for(frame),
            _ => action,
        }
    }

    fn called_for(&self, frame: &Frame) -> Option<&Action> {
        let is_called_for = |action: &Action| {
            let by_way = action.role_of_way(frame).is_some_and(|role| action.requires(role) || role == ROTATION);
            let by_value = frame.slots.values.iter().any(|(role, _)| action.requires(role));
            by_way || by_value || frame.slots.has_angle()
        };
        // 「右」 is a direction before it is a place, and a turn last of all.
        let rank = |action: &&Action| match action.role_of_way(frame) {
            Some(DIRECTION) if !frame.is_placing() => 0,
            Some(TARGET | ROTATION) => 2,
            _ => 1,
        };
        self.declared.iter().filter(|action| action.takes(frame) && is_called_for(action)).min_by_key(rank)
    }

    /// Whether the frame's action is done to objects.
    pub(super) fn needs_object(&self, frame: &Frame) -> bool {
        self.of(&frame.slots).is_some_and(|action| action.requires(OBJECT))
    }
}

fn declare(declared: &mut Vec<Action>, line: &Line) -> Result<()> {
    let Some(name) = line.meaning.slots.action() else { return Ok(()) };
    match declared.iter_mut().find(|action| action.name == *name) {
        Some(_) if line.roles.is_empty() => {}
        Some(action) => action.roles = line.roles.to_vec(),
        None => declared.push(Action { name: name.clone(), roles: line.roles.to_vec(), has_turning_rival: false }),
    }
    Error::check_limit("actions", declared.len(), MAX_ACTIONS)
}
