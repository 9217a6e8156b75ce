//! From the ids in a link to a participant.

use std::sync::PoisonError;

use super::{Shared, tell_researcher};
use crate::protocol::{Hello, Refusal};
use crate::record::Pseudonym;
use crate::session::Line;
use crate::settings::Platform;

/// Finds or registers the worker, and connects them. Blocks on the disk.
pub(super) fn admit(shared: &Shared, hello: &Hello, line: Line) -> Result<Pseudonym, Refusal> {
    let settings = &shared.settings;
    let is_bot = hello.secret.as_deref().is_some_and(|claim| shared.is_secret(claim));
    let halted = |error: anyhow::Error| {
        tell_researcher(&format!("Cannot admit a participant: {error:#}"));
        Refusal::Halted
    };
    let workers = shared.workers.lock().unwrap_or_else(PoisonError::into_inner);
    let is_invited = match settings.platform {
        _ if !is_id(&hello.worker) || !(hello.session.is_empty() || is_id(&hello.session)) => false,
        _ if is_bot => true,
        Platform::Open => true,
        Platform::Links => workers.has_link(&hello.worker).map_err(halted)?,
        Platform::Prolific => {
            let expected = &settings.prolific_study_id;
            is_id(&hello.session) && is_id(&hello.study) && (expected.is_empty() || *expected == hello.study)
        }
    };
    let worker = match workers.find(&hello.worker).map_err(halted)? {
        _ if !is_invited => return Err(Refusal::BadLink),
        // A Prolific id is no secret, so it alone must not open someone's session.
        Some(known) if known.session != hello.session => return Err(Refusal::BadLink),
        Some(known) => known,
        None if is_bot || shared.with_study(|study, _| study.takes_newcomers()).ok_or(Refusal::Halted)? => {
            workers.add(&hello.worker, &hello.session).map_err(halted)?
        }
        None => return Err(Refusal::Closed),
    };
    shared.with_study(|study, now| study.connect(now, &worker, is_bot, line)).ok_or(Refusal::Halted)?;
    Ok(worker.participant)
}

/// Also refuses an unexpanded `{{%PROLIFIC_PID%}}`, and anything that a spreadsheet would take for a formula.
fn is_id(id: &str) -> bool {
    id.len() <= 64
        && id.starts_with(|first: char| first.is_ascii_alphanumeric())
        && id.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}
