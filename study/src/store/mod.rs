//! The data folder: `study.sqlite` holds the pseudonymous recordings, `workers.sqlite` who is who.

mod backup;
mod changes;
mod recordings;
mod sound;
mod workers;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};

pub use backup::backup;
pub use changes::*;
pub use recordings::*;
pub use sound::*;
pub use workers::*;

use crate::record::{Pseudonym, name_of};

/// The file of the recordings, within the data folder.
pub const STUDY_FILE: &str = "study.sqlite";
/// The file of who is who.
pub const WORKERS_FILE: &str = "workers.sqlite";

/// A file's `user_version` counts the migrations that it has had. Add to the end; never edit a released one.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/study-1-recordings.sql"),
    include_str!("migrations/study-2-annotations.sql"),
    include_str!("migrations/study-3-imports.sql"),
    include_str!("migrations/study-4-sound.sql"),
    include_str!("migrations/study-5-transcripts.sql"),
];

/// Opens the recordings of an existing study. Safe while a server is writing to them.
///
/// # Errors
/// If the folder has no study, or its file is damaged or from a later release.
pub fn open(data: &Path) -> Result<Connection> {
    ensure!(data.join(STUDY_FILE).is_file(), "{} holds no study: there is no {STUDY_FILE} in it", data.display());
    create(data)
}

/// Opens the recordings, making the folder and the file if they are missing.
///
/// # Errors
/// If they cannot be made, or the file is damaged or from a later release.
pub fn create(data: &Path) -> Result<Connection> {
    create_folder(data)?;
    connect(&data.join(STUDY_FILE), MIGRATIONS)
}

/// Makes the data folder, readable by its owner only.
pub(crate) fn create_folder(data: &Path) -> Result<()> {
    let mut folder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(data).with_context(|| format!("cannot create {}", data.display()))
}

/// Makes a file that only its owner can read, since the folder may be one that others can enter.
pub(crate) fn create_private(file: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(file)
}

fn connect(file: &Path, migrations: &[&str]) -> Result<Connection> {
    let mut connection = connect_unmigrated(file)?;
    migrate(&mut connection, migrations).with_context(|| format!("cannot open {}", file.display()))?;
    Ok(connection)
}

fn connect_unmigrated(file: &Path) -> Result<Connection> {
    let connected = || {
        // It is there already, or else SQLite says why it cannot be.
        _ = create_private(file);
        let connection = Connection::open(file)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        // FULL makes a commit survive a power cut. `secure_delete` makes a withdrawal overwrite what it removes.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
        )?;
        anyhow::Ok(connection)
    };
    connected().with_context(|| format!("cannot open {}", file.display()))
}

/// Moves everything from a database's `-wal` file into the database. It waits for other programs' reads to end.
pub(crate) fn make_whole(database: &Connection) -> Result<()> {
    let is_busy: bool = database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    ensure!(!is_busy, "another program is still reading the study");
    Ok(())
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<()> {
    let applied = |connection: &Connection| {
        let version = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? as usize;
        let known = migrations.len();
        ensure!(version <= known, "its schema has version {version}, and this release reads up to {known}: upgrade");
        Ok(version)
    };
    if applied(connection)? == migrations.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated while this one waited for the lock.
    for migration in &migrations[applied(&transaction)?..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

/// A column that holds JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(target)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

/// A column that holds the name of a variant.
pub struct Name<T>(pub T);

impl<T: Serialize> ToSql for Name<T> {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        name_of(&self.0).to_sql(target)
    }
}

impl<T: DeserializeOwned> FromSql for Name<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        T::deserialize(value.as_str()?.into_deserializer()).map(Name).map_err(FromSqlError::other::<serde_json::Error>)
    }
}

impl ToSql for Pseudonym {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(target)
    }
}

impl FromSql for Pseudonym {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u32::column_result(value).map(Self)
    }
}
