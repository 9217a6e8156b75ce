//! Who may use the routes under `/api`. They all need `Authorization: Bearer SECRET`.

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use super::Shared;
use crate::corpus::Caller;
use crate::{random, store};

/// The researcher's secret: the folder's file `secret`, which is generated if it is missing or empty.
///
/// # Errors
/// If the file cannot be read or written.
pub fn secret(data: &Path) -> Result<String> {
    let path = data.join("secret");
    if std::fs::metadata(&path).map_or(true, |file| file.len() == 0) {
        store::create_folder(data)?;
        let letters = random::letters(32)?;
        _ = std::fs::remove_file(&path);
        let written = store::create_private(&path).and_then(|mut file| file.write_all(letters.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let secret = kosoado::files::read_text(&path).with_context(|| path.display().to_string())?;
    let is_strong = secret.trim().len() >= 16 && secret.trim().chars().all(|letter| letter.is_ascii_alphanumeric());
    ensure!(is_strong, "{} must hold 16 or more letters and digits: delete it to get a new one", path.display());
    Ok(secret.trim().into())
}

pub(super) fn is_same(claim: &str, secret: &str) -> bool {
    claim.as_bytes().ct_eq(secret.as_bytes()).into()
}

pub(super) fn for_researcher(routes: Router, shared: &Arc<Shared>) -> Router {
    routes.layer(from_fn_with_state((shared.clone(), false), guard))
}

/// For the researcher too. The routes learn who is calling.
pub(super) fn for_annotators(routes: Router, shared: &Arc<Shared>) -> Router {
    routes.layer(from_fn_with_state((shared.clone(), true), guard))
}

async fn guard(
    State((shared, admits_annotators)): State<(Arc<Shared>, bool)>,
    mut request: Request,
    next: Next,
) -> Response {
    let claim = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let claim = claim.unwrap_or_default().to_owned();
    let caller = if shared.is_secret(&claim) {
        Caller::Researcher
    } else if !admits_annotators {
        return (StatusCode::UNAUTHORIZED, "Open the researcher's link that the server printed.").into_response();
    } else {
        match tokio::task::spawn_blocking(move || annotator_of(&shared, &claim)).await {
            Ok(Ok(Some(name))) => Caller::Annotator(name),
            Ok(Ok(None)) => {
                let advice =
                    "This link does not work. Open the researcher's link, or ask the researcher for a new one.";
                return (StatusCode::UNAUTHORIZED, advice).into_response();
            }
            _ => return (StatusCode::SERVICE_UNAVAILABLE, "The server cannot read its disk.").into_response(),
        }
    };
    request.extensions_mut().insert(caller);
    let mut response = next.run(request).await;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Asks the disk each time, so that a link can be made or revoked while the server runs.
fn annotator_of(shared: &Shared, claim: &str) -> Result<Option<String>> {
    let annotators = shared.workers.lock().unwrap_or_else(PoisonError::into_inner).annotators()?;
    Ok(annotators.into_iter().find(|(_, secret)| is_same(claim, secret)).map(|(name, _)| name))
}
