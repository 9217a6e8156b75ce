//! Scores models against annotated corpora, and repeats the paper's experiment.

mod counts;
mod gold;
mod prediction;

pub use counts::{Counts, GROUPS, Protocol, Score};
pub use gold::{Bucket, Gold};
pub use prediction::{Prediction, Predictions, align};
