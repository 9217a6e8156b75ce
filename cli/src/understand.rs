//! `kosoado understand`.

use std::cell::LazyCell;

use anyhow::Result;
use kosoado::anaphora::AnaphoraModel;
use kosoado::reference::{Dialogue, Options};
use kosoado::scene::near_miss;
use kosoado::syntax::{Parser, Tree};
use kosoado::understand::{self, FoundPredicate, TextModels};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

use crate::models;
use crate::requests::{Request, RequestArgs, with_models};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    requests: RequestArgs,
    /// Reads only the actions that the lexicons declare, and leaves other Japanese verbs as unknown words
    #[arg(long)]
    actions_only: bool,
}

/// One object holds the options of both the utterance and the resolver, as in JavaScript.
struct BothOptions {
    utterance: understand::Options,
    resolver: Options,
}

impl<'de> Deserialize<'de> for BothOptions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Map::deserialize(deserializer)?;
        near_miss::check(fields.keys().map(String::as_str), &["words"]).map_err(D::Error::custom)?;
        if fields.contains_key("actions") {
            return Err(D::Error::custom("`actions` is not an option here; declare them in a file for --lexicon"));
        }
        let fields = Value::Object(fields);
        let utterance = Deserialize::deserialize(&fields).map_err(D::Error::custom)?;
        Ok(Self { utterance, resolver: Deserialize::deserialize(&fields).map_err(D::Error::custom)? })
    }
}

/// The built-in text models, which are unpacked only once an utterance needs them.
struct BuiltIn(LazyCell<kosoado::Result<(Parser, AnaphoraModel)>>);

impl BuiltIn {
    fn new() -> Self {
        Self(LazyCell::new(|| Ok((Parser::from_bytes(models::PARSER)?, AnaphoraModel::from_bytes(models::ANAPHORA)?))))
    }

    fn models(&self) -> kosoado::Result<&(Parser, AnaphoraModel)> {
        self.0.as_ref().map_err(Clone::clone)
    }
}

impl TextModels for BuiltIn {
    fn parse(&self, text: &str) -> kosoado::Result<Tree> {
        self.models()?.parse(text)
    }

    fn predicates(&self, tree: &Tree, runners_up: usize) -> kosoado::Result<Vec<FoundPredicate>> {
        self.models()?.predicates(tree, runners_up)
    }
}

pub fn run(args: Args) -> Result<()> {
    let (loaded, actions, models) = (args.requests.load()?, args.requests.model.actions()?, BuiltIn::new());
    args.requests.answer_each("understood", |request: &Request<BothOptions>| {
        let (text, given) = (request.text()?, request.options.as_ref());
        let options = given.map(|both| both.utterance.clone()).unwrap_or_default();
        let defaults = Options { now: options.end(), ..with_models(given.map(|both| &both.resolver), &loaded) };
        let dialogue = Dialogue::new(&request.scene, defaults)?;
        let clauses = if args.actions_only {
            understand::understand(text, &actions, &dialogue, &options)?
        } else {
            understand::understand_with_models(text, &actions, &dialogue, &models, &options)?
        };
        Ok(json!({ "clauses": clauses }))
    })
}
