//! `kosoado study init` and `kosoado study serve`.

use std::net::IpAddr;

use anyhow::Result;
use kosoado_study::server::{Server, has_package, record_address, stop};
use kosoado_study::settings::Settings;

use super::Folder;
use super::address::DEFAULT_ADDRESS;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// 0 takes any free port
    #[arg(long, default_value_t = DEFAULT_ADDRESS.port())]
    port: u16,
    /// The address to listen on. Keep the default behind an HTTPS proxy on the same machine
    #[arg(long, default_value_t = DEFAULT_ADDRESS.ip())]
    host: IpAddr,
    /// In place of the language in study.toml
    #[arg(long, value_parser = ["ja", "en"])]
    language: Option<String>,
    /// In place of the task in study.toml
    #[arg(long, value_parser = ["pair", "solo"])]
    task: Option<String>,
    /// In place of the channel in study.toml
    #[arg(long, value_parser = ["chat", "voice"])]
    channel: Option<String>,
    /// How `rehearse` starts its server: settings to put over the folder's
    #[arg(long, hide = true)]
    rehearsing: Option<String>,
}

pub fn init(folder: &Folder) -> Result<()> {
    let path = Settings::init(&folder.data)?;
    outln!("Wrote {}. Edit it, then run: kosoado study serve --data {}", path.display(), folder.data.display());
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let overrides = [("language", args.language), ("task", args.task), ("channel", args.channel)];
    let overrides: String =
        overrides.iter().filter_map(|(key, value)| Some(format!("{key} = \"{}\"\n", value.as_ref()?))).collect();
    let data = &args.folder.data;
    let settings = Settings::load(data, args.rehearsing.as_ref().unwrap_or(&overrides))?;
    let address = (args.host, args.port).into();
    if args.rehearsing.is_some() {
        let stopped = stop::on_signal_or_closed_input()?;
        let server = Server::bind(data, settings, address)?;
        outln!("{}", server.address()?);
        return server.run(stopped);
    }
    let stopped = stop::on_signal()?;
    let server = Server::bind(data, settings, address)?;
    record_address(data, server.address()?)?;
    if !has_package() {
        errln!("The board cannot load: this program was built without pkg/. Run `npm run wasm`, then build it again.");
    }
    let (participants, researcher) = server.links()?;
    outln!("Participants: {participants}\nResearcher:   {researcher}");
    outln!("Listening on {}, with the data in {}. Ctrl+C stops.", server.address()?, data.display());
    server.run(stopped)
}
