//! The meanings that `load` brings, which every scene function then uses.

use std::cell::RefCell;

use crate::Result;
use crate::reference::Meanings;

thread_local! {
    static MEANINGS: RefCell<Option<Meanings>> = const { RefCell::new(None) };
}

/// Replaces the meanings, unless the file is refused.
pub(super) fn load_meanings(bytes: &[u8]) -> Result<()> {
    MEANINGS.set(Some(Meanings::from_bytes(bytes)?));
    Ok(())
}

pub(super) fn loaded_meanings() -> Option<Meanings> {
    MEANINGS.with_borrow(Clone::clone)
}
