//! `kosoado study export`: one dialogue at a time, from one moment of a study that may be running.

mod earlier;
mod sounds;
mod spreadsheet;
mod staging;
mod summary;
mod tables;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::sounds::Sounds;
use self::staging::Staging;
pub use self::staging::remove_unfinished_export;
use self::summary::Reader;
pub use self::summary::Report;
use self::tables::Tables;
use super::agreement::gold;
use super::chat::Chat;
use super::scene::write_scene;
use super::worker_ids::WorkerIds;
use super::{elan, sheets};
use crate::store;

const SCENES_FILE: &str = "scenes.jsonl";

/// What to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `scenes.jsonl`, which `kosoado train reference` reads.
    Jsonl,
    /// Tables for a spreadsheet.
    Csv,
    /// An ELAN file for each dialogue and annotator.
    Eaf,
    /// A WAV file for each spoken dialogue and speaker. No other format holds a voice.
    Audio,
}

/// What to take.
#[derive(Debug, Clone, Default)]
pub struct ExportOptions {
    /// Only this annotator's labels, rather than those that most annotators agree on.
    pub annotator: Option<String>,
    /// Rehearsals too. They are taken anyway if the study has nothing else.
    pub synthetic: bool,
}

/// Writes the corpus and its summary into the folder `out`. `progress` hears of the dialogues done and their number.
///
/// # Errors
/// If the study cannot be read, `out` cannot be written, or an edited ELAN file is in the way.
pub fn export(
    data: &Path,
    format: Format,
    out: &Path,
    options: &ExportOptions,
    mut progress: impl FnMut(usize, usize),
) -> Result<Report> {
    let annotator = options.annotator.as_deref().map(sheets::annotator_name).transpose()?;
    let mut connection = store::open(data)?;
    let staging = Staging::create(data)?;
    let snapshot = connection.transaction()?;
    let store = &snapshot;
    let withdrawn = earlier::withdrawn(store)?;
    if let Some(name) = &annotator {
        let is_known = store.prepare("SELECT 1 FROM sheets WHERE annotator = ?")?.exists([name])?;
        ensure!(is_known, "nobody has annotated this study as {name:?}");
    }
    let mut recordings = store::recordings(store)?;
    let worker_ids = WorkerIds::beside(store)?;
    let mut report = Report::default();
    if !options.synthetic && recordings.iter().any(|recording| !recording.synthetic) {
        report.rehearsals_left_out = recordings.extract_if(.., |recording| recording.synthetic).count();
    }

    if format == Format::Audio {
        let spoken = recordings.iter().map(|it| store::has_sound(store, it.id)).collect::<Result<Vec<_>>>()?;
        ensure!(
            spoken.contains(&true),
            "these dialogues have no sound: it is recorded if study.toml has channel = \"voice\""
        );
    }

    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    earlier::remove_hidden_folders(out)?;
    // Here too, so that a refusal comes before the long work.
    earlier::outdated_files(out, format, &withdrawn)?;
    let folder = staging.path();
    let mut writer = match format {
        Format::Jsonl => Writer::Jsonl(BufWriter::with_capacity(1 << 16, File::create(folder.join(SCENES_FILE))?)),
        Format::Csv => Writer::Csv(Box::new(Tables::create(folder)?)),
        Format::Eaf => Writer::Eaf,
        Format::Audio => Writer::Audio(Box::new(Sounds::create(folder)?)),
    };

    let mut reader = Reader::new()?;
    let count = recordings.len();
    for (done, recording) in recordings.into_iter().enumerate() {
        progress(done, count);
        let chat = Chat::read(store, recording, &worker_ids)?;
        let mut sheets = sheets::all(store, chat.recording.id)?;
        report.agreement.add(&sheets);
        sheets.retain(|sheet| annotator.as_ref().is_none_or(|name| *name == sheet.annotator));
        let (gold, disputed) = gold(&chat, &sheets);
        let readings: Vec<_> = gold.iter().map(|gold| reader.read(&chat.text_of(&gold.label))).collect();
        let samples = match &mut writer {
            Writer::Jsonl(file) => write_scene(store, &chat, &gold, file)?,
            Writer::Csv(tables) => tables.add(store, &chat, &gold, &readings)?,
            Writer::Eaf => elan::write_files(store, &chat, &sheets, folder)?,
            Writer::Audio(sounds) => sounds.add(store, &chat)?,
        };
        report.add(&chat, &gold, &readings, disputed, samples);
    }
    match writer {
        Writer::Jsonl(mut file) => file.flush()?,
        Writer::Csv(tables) => tables.finish(store, &worker_ids)?,
        Writer::Eaf => {}
        Writer::Audio(sounds) => report.damaged_packets = sounds.finish()?,
    }
    report.write(folder)?;

    snapshot.finish()?;
    ensure!(earlier::withdrawn(&connection)? == withdrawn, "someone withdrew during the export; run it again");
    let outdated = earlier::outdated_files(out, format, &withdrawn)?;
    for file in outdated.replaced.iter().chain(&outdated.withdrawn) {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
    }
    report.withdrawn_files = outdated.withdrawn.len();
    staging.publish(out)?;
    Ok(report)
}

enum Writer {
    Jsonl(BufWriter<File>),
    Csv(Box<Tables>),
    Eaf,
    Audio(Box<Sounds>),
}
