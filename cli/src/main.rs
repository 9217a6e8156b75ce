//! The `kosoado` command. Each subcommand is a module with `Args` and `run`.

use clap::Parser;

/// Resolves referring expressions and Japanese zero pronouns.
#[derive(Parser)]
#[command(name = "kosoado", version)]
struct Command {}

fn main() -> anyhow::Result<()> {
    Command::parse();
    Ok(())
}
