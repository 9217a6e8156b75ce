//! From a study's database to its exports, and back from ELAN.

mod agreement;
mod audio;
mod elan;
mod elan_merge;
mod elan_speech;
mod export;
mod export_folder;
mod fixture;
#[path = "../../../cli/tests/fuzz/mutate.rs"]
mod mutate;
mod recognised;
mod speech;
mod transcript;
mod whisper_base;
