//! What the annotation page asks of the server, under `/api/corpus`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use rusqlite::Connection;
use serde::Serialize;

use super::agreement::{Agreement, Disagreement, PairScore, disagreements};
use super::audio::write_wav;
use super::chat::Chat;
use super::correction::{TranscriptEdit, correct};
use super::names::name_of_dialogue;
use super::refusal::{Code, CorpusRefusal};
use super::scene::write_scene;
use super::sheets::{self, Save};
use super::transcript::stored;
use crate::record::{Ending, Role};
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

/// The dialogues that there is work on, and the annotators' agreement over all of them.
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
    /// It has sound.
    spoken: bool,
    /// Each annotator, with the number of labels that they have confirmed.
    labels: Vec<(String, usize)>,
}

/// How the annotators of one dialogue agree, and where they do not.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison<'a> {
    scores: Vec<PairScore>,
    disagreements: Vec<Disagreement<'a>>,
    /// The revision of the transcript whose lines the labels count.
    transcript: i64,
}

/// The reply to a save.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    revision: i64,
    /// The transcript's latest revision.
    transcript: i64,
}

/// The reply to a correction of a transcript.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Corrected {
    /// Its new revision.
    transcript: i64,
}

/// The routes over the study in the folder `data`. Each request must carry its [`Caller`].
pub fn routes(data: &std::path::Path) -> Router {
    Router::new()
        .route("/", get(list))
        .route("/{dialogue}", get(scene))
        .route("/{dialogue}/agreement", get(agreement))
        .route("/{dialogue}/sheets/{annotator}", get(sheet).put(save))
        .route("/{dialogue}/sound/{speaker}", get(sound))
        .route("/{dialogue}/transcript", post(transcript))
        .with_state(data.to_owned())
}

trait Work: FnOnce(&mut Connection) -> Result<Vec<u8>> + Send + 'static {}
impl<F: FnOnce(&mut Connection) -> Result<Vec<u8>> + Send + 'static> Work for F {}

async fn answer(data: PathBuf, work: impl Work) -> Response {
    answer_as("application/json", data, work).await
}

/// Does database work off the threads that relay the games. `work` returns the body.
async fn answer_as(content_type: &'static str, data: PathBuf, work: impl Work) -> Response {
    let answered = tokio::task::spawn_blocking(move || work(&mut store::open(&data)?)).await;
    match answered.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(body) => ([(header::CONTENT_TYPE, content_type)], body).into_response(),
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

/// Solo items come with their answers, so only the spoken ones, which need a transcript, are listed.
async fn list(State(data): State<PathBuf>) -> Response {
    answer(data, |connection| {
        let store = &connection.transaction()?;
        let (mut dialogues, mut agreement) = (Vec::new(), Agreement::default());
        for recording in store::recordings(store)? {
            let spoken = store::has_sound(store, recording.id)?;
            if recording.pair.is_none() && !spoken {
                continue;
            }
            let sheets = sheets::all(store, recording.id)?;
            agreement.add(&sheets);
            dialogues.push(CatalogueEntry {
                key: recording.id.to_string(),
                name: name_of_dialogue(recording.id),
                group: recording.group(),
                goal: recording.goal.map(|goal| goal.name),
                outcome: recording.outcome,
                synthetic: recording.synthetic,
                spoken,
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
    answer(data, move |connection| {
        let store = &connection.transaction()?;
        let (sheets, mut agreement) = (sheets::all(store, dialogue)?, Agreement::default());
        agreement.add(&sheets);
        let transcript = stored::revision(store, dialogue)?;
        encode(Comparison { scores: agreement.scores(), disagreements: disagreements(&sheets), transcript })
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
        encode(sheets::one(&*store.transaction()?, dialogue, &annotator)?)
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
        let revision = sheets::save(store, dialogue, &annotator, save)?;
        encode(Saved { revision, transcript: stored::revision(store, dialogue)? })
    })
    .await
}

async fn sound(State(data): State<PathBuf>, Path((dialogue, speaker)): Path<(i64, Role)>) -> Response {
    answer_as("audio/wav", data, move |connection| {
        let (store, mut wav) = (&connection.transaction()?, Cursor::new(Vec::new()));
        let chat = Chat::find(store, dialogue)?;
        let duration = chat.recording.player(speaker).and(chat.sound_ms);
        let duration =
            duration.with_context(|| format!("dialogue {dialogue} has no sound of the {}", speaker.as_str()))?;
        write_wav(store, dialogue, speaker, duration, &mut wav)?;
        Ok(wav.into_inner())
    })
    .await
}

async fn transcript(
    State(data): State<PathBuf>,
    Extension(caller): Extension<Caller>,
    Path(dialogue): Path<i64>,
    Json(edit): Json<TranscriptEdit>,
) -> Response {
    answer(data, move |store| {
        let only_of = match &caller {
            Caller::Researcher => None,
            Caller::Annotator(name) => Some(name.as_str()),
        };
        encode(Corrected { transcript: correct(store, dialogue, &edit, only_of)? })
    })
    .await
}
