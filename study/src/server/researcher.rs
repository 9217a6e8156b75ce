//! What the monitor asks of the server, under `/api/researcher`.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::Shared;
use crate::session::Overview;

type Answer<T> = Result<Json<T>, (StatusCode, &'static str)>;

const HALTED: (StatusCode, &str) =
    (StatusCode::SERVICE_UNAVAILABLE, "Play has stopped, because the server cannot write to its disk. Is it full?");

pub(super) fn routes(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/overview", get(overview))
        .route("/intake", post(set_intake))
        .route("/stop", post(stop_pair))
        .with_state(shared.clone())
}

#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    page: usize,
}

async fn overview(State(shared): State<Arc<Shared>>, Query(Page { page }): Query<Page>) -> Answer<Overview> {
    shared.with_study(|study, _| Json(study.overview(page))).ok_or(HALTED)
}

#[derive(Deserialize)]
struct Intake {
    open: bool,
}

async fn set_intake(State(shared): State<Arc<Shared>>, Query(Intake { open }): Query<Intake>) -> Answer<()> {
    shared.with_study(|study, _| study.set_intake(open)).map(Json).ok_or(HALTED)
}

#[derive(Deserialize)]
struct Pair {
    pair: i64,
}

async fn stop_pair(State(shared): State<Arc<Shared>>, Query(Pair { pair }): Query<Pair>) -> Answer<()> {
    let was_playing = shared.with_study(|study, now| study.stop_pair(now, pair)).ok_or(HALTED)?;
    was_playing.then_some(Json(())).ok_or((StatusCode::NOT_FOUND, "That pair is no longer playing."))
}
