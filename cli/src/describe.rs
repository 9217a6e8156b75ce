//! `kosoado describe`.

use anyhow::Result;
use kosoado::reference::{Dialogue, Options};
use serde_json::json;

use crate::requests::{Request, RequestArgs, with_models};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    requests: RequestArgs,
    /// The language, where a request's options have none: ja, en, or one that a lexicon adds
    #[arg(long, default_value = "ja")]
    language: String,
}

pub fn run(args: Args) -> Result<()> {
    let loaded = args.requests.load()?;
    args.requests.answer_each("described", |request: &Request| {
        let (ids, mut defaults) = (request.ids()?, with_models(request.options.as_ref(), &loaded));
        defaults.language.get_or_insert_with(|| args.language.clone().into());
        Ok(json!(Dialogue::without_rewind(&request.scene, defaults)?.describe(ids, &Options::default())?))
    })
}
