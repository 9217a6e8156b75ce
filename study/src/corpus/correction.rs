//! A correction of a transcript in the annotation page.

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, TransactionBehavior};
use serde::Deserialize;

use super::draft::Draft;
use super::refusal::Code;
use super::transcript::{Edit, Line, check_size};

const ATTEMPTS: usize = 5;

/// What the annotation page sends. To correct, split or join lines is to remove them and add their new forms.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TranscriptEdit {
    /// Exactly as the scene has them.
    pub remove: Vec<Line>,
    /// The new lines.
    pub add: Vec<Line>,
    /// Labels whose words are gone may be dropped.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub drop_labels: bool,
}

/// Changes a transcript, moves every annotator's labels with their words, and returns the transcript's revision.
/// `only_of` is the one annotator whose labels may be dropped, unless anybody's may.
///
/// # Errors
/// If the dialogue is unknown, typed or still being played, a line does not fit it or has been changed elsewhere,
/// a label would be lost, or the database cannot be written.
pub fn correct(store: &mut Connection, dialogue: i64, edit: &TranscriptEdit, only_of: Option<&str>) -> Result<i64> {
    check_size(&edit.remove).and(check_size(&edit.add))?;
    // Another annotator may save a label while this is worked out.
    for _ in 0..ATTEMPTS {
        let draft = corrected(&*store.transaction()?, dialogue, edit, only_of)?;
        let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if let Some(revision) = draft.store(&transaction)? {
            transaction.commit()?;
            return Ok(revision);
        }
    }
    bail!("dialogue {dialogue} is being annotated right now; try again")
}

fn corrected(store: &Connection, dialogue: i64, edit: &TranscriptEdit, only_of: Option<&str>) -> Result<Draft> {
    let mut draft = Draft::read(store, dialogue)?;
    let added = edit.add.iter().map(|line| draft.chat.new_line(line.speaker, line.start, line.end, &line.text));
    let lines = Edit { removed: edit.remove.clone(), added: added.collect() }.apply(draft.chat.lines())?;
    let revised = draft.revise(lines)?;
    let are_own = revised.lost.iter().all(|lost| only_of.is_none_or(|name| name == lost.annotator));
    ensure!(are_own, Code::OthersLabels.because(revised.describe_lost()));
    ensure!(edit.drop_labels || revised.lost.is_empty(), Code::LabelsLost.because(revised.describe_lost()));
    Ok(draft)
}
