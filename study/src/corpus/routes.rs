//! What the annotation page asks of the server, under `/api/corpus`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use rusqlite::Connection;
use serde::Serialize;
use serde_json::json;

use super::agreement::{Agreement, disagreements};
use super::chat::Chat;
use super::names::name_of_dialogue;
use super::scene::write_scene;
use super::sheets::{self, Save};
use crate::store;

/// Whose secret came with a request.
#[derive(Clone)]
pub enum Caller {
    /// May annotate under any name.
    Researcher,
    /// May annotate under this one.
    Annotator(String),
}

/// Why a request is refused. It is an error's context, and the page words it in the annotator's language.
#[derive(Debug, Clone, Copy)]
struct Code(&'static str);

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0)
    }
}

impl Caller {
    fn check_owns(&self, sheet: &str) -> Result<()> {
        let sheet = sheets::annotator_name(sheet).context(Code("bad_name"))?;
        match self {
            Self::Annotator(name) if *name != sheet => {
                Err(anyhow!("this link is for the labels of {name} only").context(Code("not_yours")))
            }
            _ => Ok(()),
        }
    }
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
            let code = error.downcast_ref::<Code>().map_or("refused", |code| code.0);
            (StatusCode::BAD_REQUEST, Json(json!({ "code": code, "message": format!("{error:#}") }))).into_response()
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
            let labels: Vec<_> = sheets.iter().map(|sheet| (&sheet.annotator, sheet.confirmed().count())).collect();
            dialogues.push(json!({
                "key": recording.id.to_string(), "name": name_of_dialogue(recording.id), "group": recording.group(),
                "goal": recording.goal.map(|goal| goal.name), "outcome": recording.outcome,
                "synthetic": recording.synthetic, "labels": labels,
            }));
        }
        encode(json!({ "dialogues": dialogues, "scores": agreement.scores() }))
    })
    .await
}

async fn scene(State(data): State<PathBuf>, Path(dialogue): Path<i64>) -> Response {
    answer(data, move |connection| {
        let (store, mut json) = (&connection.transaction()?, Vec::new());
        store::recording(store, dialogue)?.context(Code("no_dialogue"))?;
        write_scene(store, &Chat::find(store, dialogue)?, &[], &mut json)?;
        Ok(json)
    })
    .await
}

async fn agreement(State(data): State<PathBuf>, Path(dialogue): Path<i64>) -> Response {
    answer(data, move |store| {
        let (sheets, mut agreement) = (sheets::all(store, dialogue)?, Agreement::default());
        agreement.add(&sheets);
        encode(json!({ "scores": agreement.scores(), "disagreements": disagreements(&sheets) }))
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
        let Save { revision, utterances, .. } = save;
        match sheets::save(store, dialogue, &annotator, save) {
            Ok(revision) => encode(json!({ "revision": revision })),
            Err(error) if Chat::find(store, dialogue)?.messages.len() != utterances => {
                Err(error.context(Code("chat_changed")))
            }
            Err(error) if sheets::one(store, dialogue, &annotator)?.revision != revision => {
                Err(error.context(Code("labels_changed")))
            }
            Err(error) => Err(error),
        }
    })
    .await
}
