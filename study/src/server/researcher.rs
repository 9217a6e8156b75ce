//! The routes under `/api/researcher`, all of which need `Authorization: Bearer SECRET`.

use std::path::Path;
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::Shared;
use crate::session::Overview;

type Answer<T> = Result<Json<T>, (StatusCode, &'static str)>;

const HALTED: (StatusCode, &str) =
    (StatusCode::SERVICE_UNAVAILABLE, "Play has stopped, because the server cannot write to its disk. Is it full?");

pub(super) fn routes(shared: &Arc<Shared>, data: &Path) -> Router {
    Router::new()
        .route("/overview", get(overview))
        .route("/intake", post(set_intake))
        .route("/stop", post(stop_pair))
        .with_state(shared.clone())
        .merge(crate::corpus::routes(data))
        .layer(from_fn_with_state(shared.clone(), guard))
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let claim = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if !claim.is_some_and(|claim| shared.is_secret(claim)) {
        return (StatusCode::UNAUTHORIZED, "Open the researcher's link that the server printed.").into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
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
