//! `kosoado resolve`: a line of JSON in, a line of JSON out.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use kosoado::ErrorCode;
use kosoado::reference::{Dialogue, Meanings, Options, ReferenceModel};
use kosoado::scene::Scene;
use kosoado::scene::near_miss::{self, NoteUnknown};
use serde::Deserialize;
use serde::de::Error;
use serde_json::{Value, json};

use crate::scenes::ModelArgs;
use crate::{input, output, overwrite};

/// A scene with two million cursor events.
const MAX_LINE_BYTES: usize = 128 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines, each with a `text`, a `scene`, and maybe `options` and an `id`. The default is standard input
    files: Vec<PathBuf>,
    /// The input's encoding, such as euc-jp or shift_jis
    #[arg(long, default_value = "utf-8", value_parser = input::encoding)]
    encoding: &'static Encoding,
    #[command(flatten)]
    model: ModelArgs,
    /// Adds each factor of the network to the answers
    #[arg(long)]
    explain: bool,
    /// Writes the network's probability tables instead of the answer, for another Bayesian-network library
    #[arg(long, conflicts_with_all = ["explain", "model"])]
    tables: bool,
}

#[derive(Deserialize)]
struct Request {
    id: Option<Value>,
    #[serde(alias = "expr")]
    text: String,
    scene: Scene,
    options: Option<Options>,
}

pub fn run(mut args: Args) -> Result<()> {
    if args.files.is_empty() {
        args.files.push("-".into());
    }
    overwrite::check(&[args.files.clone(), args.model.files()].concat(), &[])?;
    let (model, meanings) = (args.model.load()?, args.model.meanings()?);
    let open = |file: &PathBuf| {
        let name = input::name_of(file);
        let lines = input::lines(file, args.encoding, MAX_LINE_BYTES).with_context(|| format!("cannot read {name}"))?;
        Ok((name, lines))
    };
    let inputs = args.files.iter().map(open).collect::<Result<Vec<_>>>()?;
    let mut refused = 0;
    for (name, lines) in inputs {
        for (index, line) in lines.enumerate() {
            let line = line.with_context(|| name.clone())?;
            let line = line.text.trim_start_matches('\u{FEFF}').trim();
            if line.is_empty() {
                continue;
            }
            // A bad line gets a line of its own, so that the answers stay in step with the questions.
            let answer = answer(line, &model, meanings.as_ref(), &args).unwrap_or_else(|error| {
                refused += 1;
                errln!("{name}, line {}: {error}", index + 1);
                json!({ "error": { "code": error.code.as_str(), "message": error.message } })
            });
            outln!("{answer}");
            if output::has_ended() {
                return Ok(());
            }
        }
    }
    ensure!(refused == 0, "{refused} of the lines could not be resolved");
    Ok(())
}

fn read_request(line: &str) -> serde_json::Result<Request> {
    let (mut json, unknown) = (serde_json::Deserializer::from_str(line), &mut Vec::new());
    let request = Request::deserialize(NoteUnknown { deserializer: &mut json, unknown })?;
    json.end()?;
    if request.options.is_none() {
        near_miss::check(unknown.iter().map(String::as_str), &["options"]).map_err(serde_json::Error::custom)?;
    }
    if request.scene.events.is_empty() && unknown.iter().any(|name| name == "events") {
        return Err(serde_json::Error::custom("`events` belongs inside `scene`"));
    }
    Ok(request)
}

fn answer(line: &str, model: &ReferenceModel, meanings: Option<&Meanings>, args: &Args) -> kosoado::Result<Value> {
    let Request { id, text, scene, options } = read_request(line).map_err(|error| {
        let advice = if error.is_eof() { "; each request must be whole on one line" } else { "" };
        ErrorCode::InvalidArgument.because(format!("{error}{advice}"))
    })?;
    let options = options.unwrap_or_default();
    let explain = options.explain.or(Some(args.explain));
    let defaults = Options { model: Some(model.clone()), meanings: meanings.cloned(), explain, ..options };
    let dialogue = Dialogue::without_rewind(&scene, defaults)?;
    let options = Options::default();
    let mut answer =
        if args.tables { json!(dialogue.tables(&text, &options)?) } else { json!(dialogue.resolve(&text, &options)?) };
    if let Some(id) = id {
        answer["id"] = id;
    }
    Ok(answer)
}
