//! An application's actions and their words.

use crate::Result;
use crate::words::file::{self, Definition};
use crate::words::trie::Trie;

/// The actions that lexicon files declare. The default has none.
#[derive(Debug, Clone)]
pub struct Actions {
    pub(super) words: Trie<String>,
}

impl Default for Actions {
    fn default() -> Self {
        Self { words: Trie::new() }
    }
}

impl Actions {
    /// The actions of a lexicon file.
    ///
    /// # Errors
    ///
    /// If the file is malformed or past a limit.
    pub fn from_lexicon(text: &str) -> Result<Self> {
        Self::default().with_lexicon(text)
    }

    /// These actions, with those of a further file.
    ///
    /// # Errors
    ///
    /// Those of [`Actions::from_lexicon`].
    pub fn with_lexicon(&self, text: &str) -> Result<Self> {
        let action_of =
            |line: Definition| Ok(line.names.get(1).filter(|_| line.names[0] == "action").map(|&a| a.into()));
        let mut actions = self.clone();
        for (word, action) in file::read(text, action_of)?.words {
            action.map(|action| actions.words.insert(&word, action));
        }
        Ok(actions)
    }
}
