//! `kosoado study links`, `check`, `bonus` and `withdraw`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use encoding_rs::Encoding;
use kosoado::files::{MAX_TEXT_FILE_BYTES, read_encoded};
use kosoado_study::people::{self, Advice, Bonuses, Checked, Payees};
use kosoado_study::record::name_of;
use kosoado_study::settings::{Platform, Settings};
use kosoado_study::store::Workers;

use super::Folder;
use super::address::link_address;
use crate::overwrite;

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
    let address = link_address(&folder.data, &settings);
    for id in Workers::open(&folder.data)?.issue_links(count as usize)? {
        outln!("{address}/?id={id}");
    }
    Ok(())
}

/// The option of the commands that read a platform's result file.
#[derive(clap::Args)]
struct ResultEncoding {
    /// The result file's encoding, such as shift_jis
    #[arg(long, default_value = "utf-8", value_parser = crate::input::encoding)]
    encoding: &'static Encoding,
}

impl ResultEncoding {
    fn read(&self, file: &Path) -> Result<String> {
        read_encoded(file, self.encoding, MAX_TEXT_FILE_BYTES).map_err(|error| {
            let is_encoding = error.message.contains(self.encoding.name());
            let advice = if is_encoding { ", or name its encoding, as in --encoding shift_jis" } else { "" };
            anyhow!("{}: {error}{advice}", file.display())
        })
    }
}

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    folder: Folder,
    /// The platform's result file, CSV or TSV, with any columns
    file: PathBuf,
    #[command(flatten)]
    encoding: ResultEncoding,
}

pub fn check(CheckArgs { folder, file, encoding }: CheckArgs) -> Result<()> {
    overwrite::check(std::slice::from_ref(&file), &[])?;
    let rows = people::check_results(&folder.data, &Settings::load(&folder.data, "")?, &encoding.read(&file)?)?;
    outln!("row,verdict,worker,outcome,reward,bonus,advice");
    for Checked { row, verdict, worker, outcome, reward, bonus, advice, .. } in &rows {
        outln!("{row},{},{worker},{},{reward},{bonus},{}", name_of(verdict), name_of(outcome), name_of(advice));
    }
    let count = |advice| rows.iter().filter(|row| row.advice == Some(advice)).count();
    errln!("Of {} rows, approve {} and review {}.", rows.len(), count(Advice::Approve), count(Advice::Review));
    let returns = count(Advice::RequestReturn);
    if returns > 0 {
        errln!("Ask for a return of {returns}: left as they are, Prolific pays them the whole reward after 21 days.");
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct BonusArgs {
    #[command(flatten)]
    folder: Folder,
    /// A file that does not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pay the workers in this result file of the platform, under the platform's ids. Personal links need it
    #[arg(long, value_name = "FILE", requires = "id_column")]
    results: Option<PathBuf>,
    /// The result file's column of worker ids: its heading, or its number from 1
    #[arg(long, value_name = "HEADING", requires = "results")]
    id_column: Option<String>,
    #[command(flatten)]
    encoding: ResultEncoding,
    /// Pay the workers of this Prolific study only
    #[arg(long, value_name = "STUDY_ID", conflicts_with = "results")]
    study: Option<String>,
}

pub fn bonus(BonusArgs { folder, out, results, id_column, encoding, study }: BonusArgs) -> Result<()> {
    let settings = Settings::load(&folder.data, "")?;
    overwrite::check(results.as_slice(), &[])?;
    let text = results.map(|file| encoding.read(&file)).transpose()?;
    let payees = match (&text, &id_column, &study) {
        (Some(text), Some(id_column), _) => Payees::InResults { text, id_column },
        (_, _, Some(study)) => Payees::OfStudy(study),
        _ => Payees::All,
    };
    let (written, still_owed) = people::write_bonus_file(&folder.data, &settings, payees, &out)?;
    let describe = |Bonuses { count, sum }| format!("{count} bonuses, {sum} {} in all", settings.pay.currency);
    if written.count == 0 {
        outln!("No new bonus is owed to these workers, so no file was written.");
    } else {
        outln!("Wrote {}, to {}. Pay it once.", describe(written), out.display());
    }
    if still_owed.count > 0 {
        outln!("Other workers are still owed {}.", describe(still_owed));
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
    let pseudonyms = gone.pseudonyms.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    outln!("Erased {} ({pseudonyms}) and {} dialogues. Make any earlier export again.", gone.worker, gone.dialogues);
    if gone.reward.0 > 0 {
        outln!("They earned a reward of {}, which `check` will no longer show.", gone.reward);
    }
    if gone.unpaid.0 > 0 {
        outln!("They were still owed a bonus of {}, which no bonus file will hold.", gone.unpaid);
    }
    if !gone.is_overwritten {
        outln!("An export is reading the study, so the erased pages stay in its -wal file until the server stops.");
    }
    Ok(())
}
