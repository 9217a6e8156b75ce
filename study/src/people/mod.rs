//! The researcher's dealings with workers: checking codes, paying bonuses and honouring withdrawals;
//! and with annotators.
//! All of them are safe while the server runs.

mod annotators;
mod bonus;
mod check;
mod result_file;
mod roster;
mod withdraw;

pub use annotators::{invite_annotator, revoke_annotator};
pub use bonus::{Bonuses, Payees, write_bonus_file};
pub use check::{Advice, Checked, Verdict, check_results};
pub use withdraw::{Withdrawal, withdraw};
