//! `kosoado study annotator`

use anyhow::Result;
use kosoado_study::people;
use kosoado_study::settings::Settings;

use super::Folder;
use super::address::link_address;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// The name that their labels go under
    name: String,
    /// Make their link stop working. Their labels stay
    #[arg(long)]
    revoke: bool,
}

pub fn run(Args { folder, name, revoke }: Args) -> Result<()> {
    if revoke {
        people::revoke_annotator(&folder.data, &name)?;
        outln!("The link of {name} no longer works.");
    } else {
        let path = people::invite_annotator(&folder.data, &name)?;
        outln!("{}{path}", link_address(&folder.data, &Settings::load(&folder.data, "")?));
    }
    Ok(())
}
