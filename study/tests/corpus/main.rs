//! From a study's database to its exports, and back from ELAN.

mod agreement;
mod elan;
mod export;
mod fixture;
#[path = "../../../cli/tests/fuzz/mutate.rs"]
mod mutate;
