//! What the objects have lately been called, word for word.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Members, remaining};

const REMEMBERED_WORDINGS: usize = 64;
/// The rest of a longer expression is forgotten.
const REMEMBERED_CHARS: usize = 100;

/// An expression, and what it meant.
#[derive(Debug, Clone)]
pub struct Wording {
    pub text: Arc<str>,
    pub members: Members,
    /// It meant `members` together, and not any one of them.
    pub is_of_set: bool,
}

/// The latest first. Each is kept once, so that a run of pronouns does not push the names out.
#[derive(Debug, Clone, Default)]
pub struct Wordings(VecDeque<Wording>);

impl Wordings {
    pub fn record(&mut self, text: &str, members: &Members, either: bool) {
        if text.is_empty() || members.is_empty() {
            return;
        }
        let text = text.char_indices().nth(REMEMBERED_CHARS).map_or(text, |(end, _)| &text[..end]);
        self.0.retain(|earlier| *earlier.text != *text || earlier.members != *members);
        let is_of_set = members.len() > 1 && !either;
        self.0.push_front(Wording { text: text.into(), members: members.clone(), is_of_set });
        self.0.truncate(REMEMBERED_WORDINGS);
    }

    pub fn remove_object(&mut self, removed: usize) {
        for wording in &mut self.0 {
            wording.members = remaining(&wording.members, removed);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Wording> {
        self.0.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::world::set_of;

    #[test]
    fn it_keeps_a_name_through_many_pronouns_and_does_not_grow() {
        let mut wordings = Wordings::default();
        wordings.record("the bridge", &set_of([0]), false);
        for _ in 0..2 * REMEMBERED_WORDINGS {
            wordings.record("it", &set_of([0]), false);
        }
        assert_eq!(wordings.iter().map(|wording| &*wording.text).collect::<Vec<_>>(), ["it", "the bridge"]);

        for object in 0..2 * REMEMBERED_WORDINGS {
            wordings.record(&"あ".repeat(2 * REMEMBERED_CHARS), &set_of([object]), false);
        }
        let lengths: Vec<usize> = wordings.iter().map(|wording| wording.text.chars().count()).collect();
        assert_eq!(lengths, [REMEMBERED_CHARS; REMEMBERED_WORDINGS]);
    }
}
