//! `kosoado study init` and `kosoado study serve`.

use std::net::IpAddr;

use anyhow::Result;
use kosoado_study::server::{Server, has_package};
use kosoado_study::settings::Settings;

use super::Folder;

const DEFAULT_PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// 0 takes any free port
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address to listen on. Keep the default behind an HTTPS proxy on the same machine
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
    /// In place of the language in study.toml
    #[arg(long, value_parser = ["ja", "en"])]
    language: Option<String>,
    /// In place of the task in study.toml
    #[arg(long, value_parser = ["pair", "solo"])]
    task: Option<String>,
    /// How `rehearse` starts its server: settings to put over the folder's
    #[arg(long, hide = true)]
    rehearsing: Option<String>,
}

/// What a link starts with when it is made apart from the server.
pub fn public_address(settings: &Settings) -> String {
    if settings.public_url.is_empty() {
        eprintln!("public_url is not set in study.toml, so links work only on this machine, at port {DEFAULT_PORT}.");
    }
    settings.address(&format!("http://127.0.0.1:{DEFAULT_PORT}")).into()
}

pub fn init(folder: &Folder) -> Result<()> {
    let path = Settings::init(&folder.data)?;
    println!("Wrote {}. Edit it, then run: kosoado study serve --data {}", path.display(), folder.data.display());
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let overrides = [("language", args.language), ("task", args.task)];
    let overrides: String =
        overrides.iter().filter_map(|(key, value)| Some(format!("{key} = \"{}\"\n", value.as_ref()?))).collect();
    let data = &args.folder.data;
    let settings = Settings::load(data, args.rehearsing.as_ref().unwrap_or(&overrides))?;
    let server = Server::bind(data, settings, (args.host, args.port).into())?;
    if args.rehearsing.is_some() {
        println!("{}", server.address()?);
        return server.run_until_orphaned();
    }
    if !has_package() {
        eprintln!(
            "The board cannot load: this program was built without pkg/. Run `npm run wasm`, then build it again."
        );
    }
    let (participants, researcher) = server.links()?;
    println!("Participants: {participants}\nResearcher:   {researcher}");
    println!("Listening on {}, with the data in {}. Ctrl+C stops.", server.address()?, data.display());
    server.run_until_interrupted()
}
