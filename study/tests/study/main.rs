//! The study's tests, in one program so that it is linked once.

mod failures;
mod goals;
mod lab;
mod people;
mod rules;
mod safety;
mod settings;
mod sockets;
mod solo;
