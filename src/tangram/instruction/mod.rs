//! Between words and motions: carrying out the clauses of `lexicons/tangram.txt`, and saying what to do in its words.

mod amount;
mod attempt;
mod meaning;
mod region;
mod step;
mod wording;

pub use attempt::{Attempt, Note, Way};
pub use meaning::Refusal;
pub use step::{Follower, Step};
pub use wording::{Language, Mood, Wording};
