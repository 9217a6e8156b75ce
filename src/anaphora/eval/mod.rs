//! Scores models against annotated corpora.

mod counts;
mod gold;
mod prediction;
#[cfg(test)]
mod tests;

pub use counts::{Counts, GROUPS, Protocol, Score};
pub use gold::{Bucket, Gold};
pub use prediction::{Prediction, Predictions, align};
