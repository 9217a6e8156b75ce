//! The study's tests, in one program so that it is linked once.

mod failures;
mod fuzz;
mod goals;
mod lab;
#[path = "../../../cli/tests/fuzz/mutate.rs"]
mod mutate;
mod pay;
mod people;
mod rules;
mod safety;
mod settings;
mod sockets;
mod solo;
mod sound;
mod spoken;
mod spoken_solo;
mod voice;
