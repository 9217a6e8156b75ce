//! The turns around `understand`.

use serde::{Deserialize, Serialize};

use super::{Actions, Options, Reply, ReplyKind, Resolver, understand};
use crate::Result;
use crate::scene::Point;

/// What was last done, and the open question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    last: Option<Reply>,
}

#[allow(missing_docs)]
impl Conversation {
    pub fn hear(&mut self, text: &str, actions: &Actions, resolver: &dyn Resolver, options: &Options) -> Result<Reply> {
        let clauses = understand(text, actions, resolver, options)?;
        let kind = if clauses.is_empty() { ReplyKind::Unclear } else { ReplyKind::Act };
        Ok(self.last.insert(Reply { kind, clauses, ..Reply::default() }).clone())
    }

    pub fn choose(&mut self, _: &[String], _: &Actions, _: &dyn Resolver, _: &Options) -> Result<Option<Reply>> {
        Ok(None)
    }

    pub fn point(&mut self, _: Point, _: &Actions, _: &dyn Resolver, _: &Options) -> Result<Option<Reply>> {
        Ok(None)
    }

    pub fn refuse(&mut self, _clause: usize) -> Result<()> {
        self.last = None;
        Ok(())
    }

    pub fn offer(&mut self) -> Result<()> {
        self.last = None;
        Ok(())
    }

    pub fn forget(&mut self) {
        self.last = None;
    }
}
