//! From the ids in a link to a participant.

use std::sync::PoisonError;

use anyhow::Result;

use super::{Shared, tell_researcher};
use crate::protocol::{Hello, Refusal};
use crate::record::Pseudonym;
use crate::session::Line;
use crate::settings::{Platform, Settings};
use crate::store::{Worker, Workers};

/// What a link entitles its holder to.
enum Claim<'a> {
    Known(Worker),
    Newcomer { study: &'a str },
    Refused(Refusal),
}

/// Finds or registers the worker, and connects them. Blocks on the disk.
pub(super) fn admit(shared: &Shared, hello: &Hello, line: Line) -> Result<Pseudonym, Refusal> {
    let is_bot = hello.secret.as_deref().is_some_and(|claim| shared.is_secret(claim));
    let halted = |error: anyhow::Error| {
        tell_researcher(&format!("Cannot admit a participant: {error:#}"));
        Refusal::Halted
    };
    let workers = shared.workers.lock().unwrap_or_else(PoisonError::into_inner);
    let worker = match claim(&shared.settings, &workers, hello, is_bot).map_err(halted)? {
        Claim::Refused(reason) => return Err(reason),
        Claim::Known(worker) => worker,
        Claim::Newcomer { study } => {
            if !is_bot && !shared.with_study(|study, _| study.takes_newcomers()).ok_or(Refusal::Halted)? {
                return Err(Refusal::Closed);
            }
            workers.add(&hello.worker, &hello.session, study).map_err(halted)?
        }
    };
    shared.with_study(|study, now| study.connect(now, &worker, is_bot, line)).ok_or(Refusal::Halted)?;
    Ok(worker.participant)
}

fn claim<'a>(settings: &Settings, workers: &Workers, hello: &'a Hello, is_bot: bool) -> Result<Claim<'a>> {
    if !is_id(&hello.worker) || !(hello.session.is_empty() || is_id(&hello.session)) {
        return Ok(Claim::Refused(Refusal::BadLink));
    }
    if workers.has_withdrawn(&hello.worker)? {
        return Ok(Claim::Refused(Refusal::Withdrawn));
    }
    let earlier = workers.find(&hello.worker)?;
    // A Prolific id is no secret, so it alone must not open someone's session.
    if let Some(known) = earlier.iter().find(|known| known.session == hello.session) {
        return Ok(Claim::Known(known.clone()));
    }
    if settings.platform != Platform::Prolific || is_bot {
        let is_invited = is_bot || settings.platform == Platform::Open || workers.has_link(&hello.worker)?;
        let is_new = is_invited && earlier.is_empty();
        return Ok(if is_new { Claim::Newcomer { study: "" } } else { Claim::Refused(Refusal::BadLink) });
    }
    let expected = &settings.prolific_study_id;
    let is_whole = is_id(&hello.session) && is_id(&hello.study) && (expected.is_empty() || *expected == hello.study);
    Ok(if !is_whole {
        Claim::Refused(Refusal::BadLink)
    } else if earlier.iter().any(|known| known.study == hello.study) {
        // A made-up SESSION_ID must not earn a second bonus.
        Claim::Refused(Refusal::Repeated)
    } else {
        Claim::Newcomer { study: &hello.study }
    })
}

/// Also refuses an unexpanded `{{%PROLIFIC_PID%}}`, and anything that a spreadsheet would take for a formula.
fn is_id(id: &str) -> bool {
    id.len() <= 64
        && id.starts_with(|first: char| first.is_ascii_alphanumeric())
        && id.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}
