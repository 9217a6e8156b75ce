//! From a study's database to its exports, and back from ELAN.

mod agreement;
mod elan;
mod elan_merge;
mod export;
mod export_folder;
mod fixture;
#[path = "../../../cli/tests/fuzz/mutate.rs"]
mod mutate;
