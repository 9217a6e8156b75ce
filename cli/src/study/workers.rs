//! `kosoado study links`, `check`, `bonus` and `withdraw`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use encoding_rs::Encoding;
use kosoado::files::{MAX_TEXT_FILE_BYTES, read_encoded};
use kosoado_study::people::{self, Checked, Verdict};
use kosoado_study::record::name_of;
use kosoado_study::settings::{Platform, Settings};
use kosoado_study::store::Workers;

use super::Folder;
use super::serve::public_address;

#[derive(clap::Args)]
pub struct LinksArgs {
    #[command(flatten)]
    folder: Folder,
    /// How many
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
}

pub fn links(LinksArgs { folder, count }: LinksArgs) -> Result<()> {
    let settings = Settings::load(&folder.data, "")?;
    ensure!(
        settings.platform == Platform::Links,
        "personal links need platform = \"links\" in the folder's study.toml"
    );
    let address = public_address(&settings);
    let mut out = std::io::stdout().lock();
    for id in Workers::open(&folder.data)?.issue_links(count as usize)? {
        writeln!(out, "{address}/?id={id}")?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    folder: Folder,
    /// The platform's result file, CSV or TSV, with any columns
    file: PathBuf,
    /// The file's encoding, such as shift_jis
    #[arg(long, default_value = "utf-8", value_parser = crate::input::encoding)]
    encoding: &'static Encoding,
}

pub fn check(CheckArgs { folder, file, encoding }: CheckArgs) -> Result<()> {
    let unreadable = |error: kosoado::Error| {
        let is_encoding = error.message.contains(encoding.name());
        let advice = if is_encoding { ", or name its encoding, as in --encoding shift_jis" } else { "" };
        anyhow!("{}: {error}{advice}", file.display())
    };
    let text = read_encoded(&file, encoding, MAX_TEXT_FILE_BYTES).map_err(unreadable)?;
    let rows = people::check_results(&folder.data, &Settings::load(&folder.data, "")?, &text)?;
    let mut out = std::io::stdout().lock();
    writeln!(out, "row,verdict,worker,outcome,reward,bonus")?;
    for Checked { row, verdict, worker, outcome, reward, bonus } in &rows {
        writeln!(out, "{row},{},{worker},{},{reward},{bonus}", name_of(verdict), name_of(outcome))?;
    }
    let good = rows.iter().filter(|row| row.verdict == Verdict::Ok).count();
    eprintln!("{good} of {} rows have the worker's own code. Approve those whose outcome has a reward.", rows.len());
    Ok(())
}

#[derive(clap::Args)]
pub struct BonusArgs {
    #[command(flatten)]
    folder: Folder,
    /// A file that does not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn bonus(BonusArgs { folder, out }: BonusArgs) -> Result<()> {
    let currency = Settings::load(&folder.data, "")?.pay.currency;
    match people::write_bonus_file(&folder.data, &out)? {
        (0, _) => println!("No new bonus is owed, so no file was written."),
        (count, sum) => println!("Wrote {count} bonuses, {sum} {currency} in all, to {}. Pay it once.", out.display()),
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct WithdrawArgs {
    #[command(flatten)]
    folder: Folder,
    /// A worker id, a personal completion code or a pseudonym
    who: String,
}

pub fn withdraw(WithdrawArgs { folder, who }: WithdrawArgs) -> Result<()> {
    let gone = people::withdraw(&folder.data, &who)?;
    let (worker, pseudonym) = (&gone.worker.id, gone.worker.participant);
    println!("Erased {worker} ({pseudonym}) and {} dialogues. Make any earlier export again.", gone.dialogues);
    if gone.unpaid.0 > 0 {
        println!("They were still owed a bonus of {}, which no bonus file will hold.", gone.unpaid);
    }
    if !gone.is_overwritten {
        println!("An export is reading the study, so the erased pages stay in its -wal file until the server stops.");
    }
    Ok(())
}
