//! From a study's database to its exports, and back from ELAN.

mod agreement;
mod elan;
mod export;
mod fixture;
