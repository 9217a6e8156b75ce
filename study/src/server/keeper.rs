//! The thread that moves time on, commits, and only then lets the study acknowledge.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rusqlite::Connection;

use super::{Shared, tell_researcher};
use crate::session::Study;
use crate::store::{self, Outdated};

/// One commit covers everybody's acts since the last, so the disk's pace does not limit the number of pairs.
const SHORTEST_REST: Duration = Duration::from_millis(80);
const LONGEST_REST: Duration = Duration::from_millis(400);
/// A commit rewrites a page for each pair, however little is new. So the more one costs, the rarer they become.
const REST_PER_WORK: u32 = 6;
const RETRY: Duration = Duration::from_secs(1);

pub(super) fn keep(shared: &Shared, store: &mut Connection) {
    loop {
        let (began, is_last) = (Instant::now(), shared.stopping.load(Relaxed));
        let committed = catch_unwind(AssertUnwindSafe(|| commit(shared, store)));
        if let Err(error) = committed.unwrap_or_else(|_| Err(anyhow!("an internal error"))) {
            recover(shared, store, &error);
        }
        if is_last {
            return;
        }
        sleep((REST_PER_WORK * began.elapsed()).clamp(SHORTEST_REST, LONGEST_REST));
    }
}

fn commit(shared: &Shared, store: &mut Connection) -> Result<()> {
    let changes = shared.with_study(|study, now| {
        study.tick(now);
        study.take_changes()
    });
    let changes = changes.context("an internal error")?;
    changes.commit(store)?;
    shared.with_study(|study, _| study.stored(&changes));
    Ok(())
}

/// Starts again from the disk, as after a kill. Clients reconnect and resend what was not acknowledged.
fn recover(shared: &Shared, store: &mut Connection, cause: &anyhow::Error) {
    let is_failure = !cause.is::<Outdated>();
    if let Some(study) = shared.study().take().filter(|_| is_failure) {
        study.halt();
    }
    if is_failure {
        tell_researcher(&format!(
            "Play has stopped, because nothing can be stored: {cause:#}. It resumes by itself once that is fixed."
        ));
    }
    while !shared.stopping.load(Relaxed) {
        if is_failure {
            sleep(RETRY);
        }
        let room = store::check_room(store);
        match room.and_then(|()| Study::restore(shared.settings.clone(), store, shared.clock.now())) {
            Ok(study) => {
                *shared.study() = Some(study);
                return tell_researcher(if is_failure { "Play has resumed." } else { "Took in a withdrawal." });
            }
            Err(_) if is_failure => {}
            Err(error) => return recover(shared, store, &error),
        }
    }
}
