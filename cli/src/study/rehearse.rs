//! `kosoado study rehearse`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use kosoado_study::rehearsal::{Plan, rehearse};

#[derive(clap::Args)]
pub struct Args {
    /// How many pairs play at once
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    pairs: u16,
    /// Use this folder's study.toml, and keep the recordings there [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// About how long the bots take over their puzzles [default: 10, and 1 more for each 10 pairs and each kill]
    #[arg(long, value_parser = value_parser!(u32).range(1..=7200))]
    seconds: Option<u32>,
    /// Kill the server this many times, at random moments
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=1000))]
    kills: u32,
    /// Rehearse a spoken study: every bot also sends Opus speech all the time
    #[arg(long)]
    voice: bool,
}

pub fn run(Args { pairs, data, seconds, kills, voice }: Args) -> Result<()> {
    let duration = Duration::from_secs(seconds.unwrap_or(10 + u32::from(pairs) / 10 + kills).into());
    let plan = Plan { program: std::env::current_exe()?, pairs: pairs.into(), duration, kills, voice };
    let scratch = tempfile::tempdir()?;
    let report = rehearse(data.as_deref().unwrap_or(scratch.path()), &plan)?;
    outln!("{report}");
    ensure!(report.is_intact(), "the rehearsal failed: not everything was stored exactly once");
    Ok(())
}
