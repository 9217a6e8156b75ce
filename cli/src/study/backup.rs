//! `kosoado study backup`

use std::path::PathBuf;

use anyhow::Result;
use kosoado_study::store;

use super::Folder;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(Args { folder, out }: Args) -> Result<()> {
    store::backup(&folder.data, &out)?;
    outln!("Copied the study to {}. It holds the workers' ids and the secret, so keep it private.", out.display());
    Ok(())
}
