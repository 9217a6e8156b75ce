//! What `resolve`, `describe` and `understand` share: a line of JSON in, a line of JSON out.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use kosoado::ErrorCode;
use kosoado::reference::Options;
use kosoado::scene::Scene;
use kosoado::scene::near_miss::{self, NoteUnknown};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Error};
use serde_json::{Value, json};

use crate::scenes::ModelArgs;
use crate::{input, output, overwrite};

/// A scene with two million cursor events.
const MAX_LINE_BYTES: usize = 128 << 20;

#[derive(clap::Args)]
pub struct RequestArgs {
    /// JSON Lines, with one request on each line. The default is standard input
    files: Vec<PathBuf>,
    /// The input's encoding, such as euc-jp or shift_jis
    #[arg(long, default_value = "utf-8", value_parser = input::encoding)]
    encoding: &'static Encoding,
    #[command(flatten)]
    pub model: ModelArgs,
}

/// One line. A command reads either `text` or `ids`.
#[derive(Deserialize)]
#[serde(expecting = "a request")]
pub struct Request<RequestOptions = Options> {
    id: Option<Value>,
    #[serde(alias = "expr")]
    text: Option<String>,
    ids: Option<Vec<String>>,
    pub scene: Scene,
    pub options: Option<RequestOptions>,
}

impl<RequestOptions> Request<RequestOptions> {
    pub fn text(&self) -> kosoado::Result<&str> {
        self.text.as_deref().ok_or_else(|| ErrorCode::InvalidArgument.because("missing field `text`"))
    }

    pub fn ids(&self) -> kosoado::Result<&[String]> {
        self.ids.as_deref().ok_or_else(|| ErrorCode::InvalidArgument.because("missing field `ids`"))
    }
}

impl RequestArgs {
    fn inputs(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// The options that hold the models which the arguments name.
    pub fn load(&self) -> Result<Options> {
        overwrite::check(&[self.inputs(), self.model.files()].concat(), &[])?;
        Ok(Options { model: Some(self.model.load()?), meanings: self.model.meanings()?, ..Options::default() })
    }

    /// Writes an answer for each line. `done` is for the count of failures, as in "could not be resolved".
    pub fn answer_each<RequestOptions: DeserializeOwned>(
        &self,
        done: &str,
        answer: impl Fn(&Request<RequestOptions>) -> kosoado::Result<Value>,
    ) -> Result<()> {
        let open = |file: &PathBuf| {
            let name = input::name_of(file);
            let lines =
                input::lines(file, self.encoding, MAX_LINE_BYTES).with_context(|| format!("cannot read {name}"))?;
            Ok((name, lines))
        };
        let inputs = self.inputs().iter().map(open).collect::<Result<Vec<_>>>()?;
        let mut refused = 0;
        for (name, lines) in inputs {
            for (index, line) in lines.enumerate() {
                let line = line.with_context(|| name.clone())?;
                let line = line.text.trim_start_matches('\u{FEFF}').trim();
                if line.is_empty() {
                    continue;
                }
                // A bad line gets a line of its own, so that the answers stay in step with the questions.
                let answer = answer_line(line, &answer).unwrap_or_else(|error| {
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
        ensure!(refused == 0, "{refused} of the lines could not be {done}");
        Ok(())
    }
}

/// A request's options, with the models that the command `loaded`.
pub fn with_models(options: Option<&Options>, loaded: &Options) -> Options {
    Options { model: loaded.model.clone(), meanings: loaded.meanings.clone(), ..options.cloned().unwrap_or_default() }
}

fn read_request<RequestOptions: DeserializeOwned>(line: &str) -> serde_json::Result<Request<RequestOptions>> {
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

fn answer_line<RequestOptions: DeserializeOwned>(
    line: &str,
    answer: impl Fn(&Request<RequestOptions>) -> kosoado::Result<Value>,
) -> kosoado::Result<Value> {
    let request = read_request(line).map_err(|error| {
        let advice = if error.is_eof() { "; each request must be whole on one line" } else { "" };
        ErrorCode::InvalidArgument.because(format!("{error}{advice}"))
    })?;
    let mut answer = answer(&request)?;
    if let Some(id) = request.id {
        answer["id"] = id;
    }
    Ok(answer)
}
