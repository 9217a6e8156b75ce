//! Scores models against annotated corpora, and repeats the paper's experiment.

mod counts;
mod experiment;
mod gold;
mod prediction;
#[cfg(test)]
mod tests;

pub use counts::{Counts, GROUPS, Protocol, Score};
pub use experiment::{Trial, run_experiment};
pub use gold::{Bucket, Gold};
pub use prediction::{Prediction, Predictions, align};
