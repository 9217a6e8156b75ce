//! A motion as a sentence, in words that `lexicons/tangram.txt` reads back as that motion.

mod english;
mod japanese;
mod terms;

pub use terms::{Language, Mood, Wording};

use crate::tangram::Motion;

impl Motion {
    /// The motion as a sentence. A direction becomes the nearest of eight.
    pub fn sentence(&self, wording: &Wording) -> String {
        let terms = terms::Terms::of(self, wording.area);
        match wording.language {
            Language::Ja => japanese::sentence(self, &terms, wording),
            Language::En => english::sentence(self, &terms, wording),
        }
    }
}
