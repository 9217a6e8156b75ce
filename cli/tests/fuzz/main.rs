//! Damaged input gets a sound answer or an error. docs/limits.md says how to run these for longer.

mod expressions;
mod models;
mod mutate;
mod trees;
mod undeclared_verbs;
