//! `kosoado study`: run a collection and deal with its workers.

mod address;
mod annotator;
mod backup;
mod export;
mod import;
mod rehearse;
mod serve;
mod workers;

use std::path::PathBuf;

use anyhow::Result;

/// The option that every subcommand has.
#[derive(clap::Args)]
struct Folder {
    /// The study's folder: its settings, recordings and secret
    #[arg(long, value_name = "DIR", default_value = "study-data")]
    data: PathBuf,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a commented study.toml into the study's folder
    Init(Folder),
    /// Run the study, and print the participants' link and the researcher's
    Serve(serve::Args),
    /// Play bots against a server of its own, and check that nothing was lost
    Rehearse(rehearse::Args),
    /// Print new personal links, one a line
    Links(workers::LinksArgs),
    /// Check a platform's result file against the codes, and print a verdict for each row as CSV
    Check(workers::CheckArgs),
    /// Write the bonuses that no earlier file has held, as id,amount lines
    Bonus(workers::BonusArgs),
    /// Print a link that lets one person annotate under their name, and do nothing else
    Annotator(annotator::Args),
    /// Write the corpus as scenes, CSV tables, ELAN files or sound, with a summary
    Export(export::Args),
    /// Take a recogniser's transcripts, or what was corrected in ELAN
    Import(import::Args),
    /// Copy the whole study into a new private folder, also while it runs
    Backup(backup::Args),
    /// Erase a participant and every dialogue that they were in
    Withdraw(workers::WithdrawArgs),
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Init(folder) => serve::init(&folder),
        Command::Serve(args) => serve::run(args),
        Command::Rehearse(args) => rehearse::run(args),
        Command::Links(args) => workers::links(args),
        Command::Check(args) => workers::check(args),
        Command::Bonus(args) => workers::bonus(args),
        Command::Annotator(args) => annotator::run(args),
        Command::Export(args) => export::run(args),
        Command::Import(args) => import::run(args),
        Command::Backup(args) => backup::run(args),
        Command::Withdraw(args) => workers::withdraw(args),
    }
}
