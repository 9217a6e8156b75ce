//! What the annotation page asks of the server, under `/api/corpus`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use rusqlite::Connection;
use serde::Serialize;

use super::agreement::{Agreement, Disagreement, PairScore, disagreements};
use super::chat::Chat;
use super::names::name_of_dialogue;
use super::refusal::{Code, CorpusRefusal};
use super::scene::write_scene;
use super::sheets::{self, Save};
use crate::record::Ending;
use crate::store;

/// Whose secret came with a request.
#[derive(Clone)]
pub enum Caller {
    /// May annotate under any name.
    Researcher,
    /// May annotate under this one.
    Annotator(String),
}

impl Caller {
    fn check_owns(&self, sheet: &str) -> Result<()> {
        let sheet = sheets::annotator_name(sheet)?;
        match self {
            Self::Annotator(name) if *name != sheet => {
                bail!(Code::NotYours.because(format!("this link is for the labels of {name} only")))
            }
            _ => Ok(()),
        }
    }
}

/// The pairs' dialogues, and the annotators' agreement over all of them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    dialogues: Vec<CatalogueEntry>,
    scores: Vec<PairScore>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CatalogueEntry {
    key: String,
    name: String,
    group: String,
    goal: Option<String>,
    /// None while it is being played.
    outcome: Option<Ending>,
    synthetic: bool,
    /// Each annotator, with the number of labels that they have confirmed.
    labels: Vec<(String, usize)>,
}

/// How the annotators of one dialogue agree, and where they do not.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison<'a> {
    scores: Vec<PairScore>,
    disagreements: Vec<Disagreement<'a>>,
}

/// The reply to a save.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    revision: i64,
}

/// The routes over the study in the folder `data`. Each request must carry its [`Caller`].
pub fn routes(data: &std::path::Path) -> Router {
    Router::new()
        .route("/", get(list))
        .route("/{dialogue}", get(scene))
        .route("/{dialogue}/agreement", get(agreement))
        .route("/{dialogue}/sheets/{annotator}", get(sheet).put(save))
        .with_state(data.to_owned())
}

/// Does database work off the threads that relay the games. `work` returns JSON.
async fn answer(data: PathBuf, work: impl FnOnce(&mut Connection) -> Result<Vec<u8>> + Send + 'static) -> Response {
    let answered = tokio::task::spawn_blocking(move || work(&mut store::open(&data)?)).await;
    match answered.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        // The page tries again after a database error: the disk may have room by then.
        Err(error) if error.is::<rusqlite::Error>() => {
            (StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}")).into_response()
        }
        Err(error) => {
            let code = error.downcast_ref::<CorpusRefusal>().map_or(Code::Refused, |refusal| refusal.code);
            (StatusCode::BAD_REQUEST, Json(code.because(format!("{error:#}")))).into_response()
        }
    }
}

fn encode(value: impl Serialize) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&value)?)
}

/// The pairs' dialogues. Solo items come with their answers.
async fn list(State(data): State<PathBuf>) -> Response {
    answer(data, |connection| {
        let store = &connection.transaction()?;
        let (mut dialogues, mut agreement) = (Vec::new(), Agreement::default());
        for recording in store::recordings(store)?.into_iter().filter(|recording| recording.pair.is_some()) {
            let sheets = sheets::all(store, recording.id)?;
            agreement.add(&sheets);
            dialogues.push(CatalogueEntry {
                key: recording.id.to_string(),
                name: name_of_dialogue(recording.id),
                group: recording.group(),
                goal: recording.goal.map(|goal| goal.name),
                outcome: recording.outcome,
                synthetic: recording.synthetic,
                labels: sheets.iter().map(|sheet| (sheet.annotator.clone(), sheet.confirmed().count())).collect(),
            });
        }
        encode(Catalogue { dialogues, scores: agreement.scores() })
    })
    .await
}

async fn scene(State(data): State<PathBuf>, Path(dialogue): Path<i64>) -> Response {
    answer(data, move |connection| {
        let (store, mut json) = (&connection.transaction()?, Vec::new());
        write_scene(store, &Chat::find(store, dialogue)?, &[], &mut json)?;
        Ok(json)
    })
    .await
}

async fn agreement(State(data): State<PathBuf>, Path(dialogue): Path<i64>) -> Response {
    answer(data, move |store| {
        let (sheets, mut agreement) = (sheets::all(store, dialogue)?, Agreement::default());
        agreement.add(&sheets);
        encode(Comparison { scores: agreement.scores(), disagreements: disagreements(&sheets) })
    })
    .await
}

async fn sheet(
    State(data): State<PathBuf>,
    Extension(caller): Extension<Caller>,
    Path((dialogue, annotator)): Path<(i64, String)>,
) -> Response {
    answer(data, move |store| {
        caller.check_owns(&annotator)?;
        encode(sheets::one(store, dialogue, &annotator)?)
    })
    .await
}

async fn save(
    State(data): State<PathBuf>,
    Extension(caller): Extension<Caller>,
    Path((dialogue, annotator)): Path<(i64, String)>,
    Json(save): Json<Save>,
) -> Response {
    answer(data, move |store| {
        caller.check_owns(&annotator)?;
        encode(Saved { revision: sheets::save(store, dialogue, &annotator, save)? })
    })
    .await
}
