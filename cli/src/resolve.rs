//! `kosoado resolve`.

use anyhow::Result;
use kosoado::reference::{Dialogue, Options};
use serde_json::json;

use crate::requests::{Request, RequestArgs, with_models};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    requests: RequestArgs,
    /// Adds each factor of the network to the answers
    #[arg(long)]
    explain: bool,
    /// Writes the network's probability tables instead of the answer, for another Bayesian-network library
    #[arg(long, conflicts_with_all = ["explain", "model"])]
    tables: bool,
}

pub fn run(args: Args) -> Result<()> {
    let loaded = args.requests.load()?;
    args.requests.answer_each("resolved", |request: &Request| {
        let (text, mut defaults) = (request.text()?, with_models(request.options.as_ref(), &loaded));
        defaults.explain.get_or_insert(args.explain);
        let (dialogue, options) = (Dialogue::without_rewind(&request.scene, defaults)?, Options::default());
        Ok(if args.tables { json!(dialogue.tables(text, &options)?) } else { json!(dialogue.resolve(text, &options)?) })
    })
}
