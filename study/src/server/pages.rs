//! The pages, built into the program. They hold nothing secret: goals and codes travel on sockets only.

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::header::{REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../www"]
struct Pages;

#[derive(Embed)]
#[folder = "../js"]
struct Scripts;

#[derive(Embed)]
#[folder = "../pkg"]
#[allow_missing = true]
struct Package;

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
                      img-src 'self' data:; media-src blob:; base-uri 'self'; form-action 'none'; \
                      frame-ancestors 'none'";

/// Whether the wasm that the board needs had been built when this program was.
pub fn has_package() -> bool {
    Package::get("scene_bg.wasm").is_some()
}

pub(super) async fn serve(uri: Uri, headers: HeaderMap) -> Response {
    let mut path = if uri.path() == "/" { "/www/study/participant.html".into() } else { uri.path().to_owned() };
    if path.ends_with('/') {
        path.push_str("index.html");
    }
    let file = match path.strip_prefix('/').and_then(|path| path.split_once('/')) {
        Some(("www", name)) => Pages::get(name),
        Some(("js", name)) => Scripts::get(name),
        Some(("pkg", name)) => Package::get(name),
        _ => None,
    };
    let Some(file) = file else { return (StatusCode::NOT_FOUND, "not found").into_response() };
    let tag = format!(
        "\"{}\"",
        file.metadata.sha256_hash()[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    );
    let fields = [
        (CONTENT_TYPE, file.metadata.mimetype()),
        (CACHE_CONTROL, "no-cache"),
        (ETAG, &tag),
        (CONTENT_SECURITY_POLICY, POLICY),
        // A participant's address holds their id.
        (REFERRER_POLICY, "no-referrer"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, fields).into_response();
    }
    (fields, file.data).into_response()
}
