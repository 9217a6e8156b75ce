//! Writers of the files that other tools read.

pub mod knp;
