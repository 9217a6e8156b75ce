//! The real server in a process of its own: how it stops, where it listens, and its backups.
#![cfg(all(feature = "study", unix))]

mod address;
mod backup;
mod program;
mod stop;
