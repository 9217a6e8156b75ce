//! The HTTP and WebSocket server around a [`Study`], and the thread that keeps it on disk.

mod access;
mod address;
mod admission;
mod allowance;
mod gate;
mod keeper;
mod pages;
mod researcher;
mod socket;
pub mod stop;

use std::fs::File;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result};
use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
use rusqlite::Connection;
use tokio::net::TcpListener;

pub use access::secret;
pub use address::{last_address, local_url, record_address};
pub use pages::has_package;

use crate::session::Study;
use crate::settings::{Platform, Settings};
use crate::store::{self, Workers};

/// What the connections and the keeper share.
struct Shared {
    data: PathBuf,
    settings: Arc<Settings>,
    /// `None` while nothing can be stored.
    study: Mutex<Option<Study>>,
    workers: Mutex<Workers>,
    gate: gate::Gate,
    secret: String,
    clock: Clock,
    stopping: AtomicBool,
}

impl Shared {
    /// Runs `act` on the study and the time, unless play has stopped.
    fn with_study<T>(&self, act: impl FnOnce(&mut Study, i64) -> T) -> Option<T> {
        self.study().as_mut().map(|study| act(study, self.clock.now()))
    }

    /// A panic may have left the rules half way through a change, so the study is dropped, and restored from disk.
    fn study(&self) -> MutexGuard<'_, Option<Study>> {
        self.study.lock().unwrap_or_else(|poisoned| {
            let mut study = PoisonError::into_inner(poisoned);
            *study = None;
            self.study.clear_poison();
            study
        })
    }

    fn is_secret(&self, claim: &str) -> bool {
        access::is_same(claim, &self.secret)
    }
}

/// Unix milliseconds that never jump while the server runs.
struct Clock(Instant, i64);

impl Clock {
    fn start() -> Self {
        Self(Instant::now(), unix_ms())
    }

    fn now(&self) -> i64 {
        self.1 + self.0.elapsed().as_millis() as i64
    }
}

/// Unlike `eprintln!`, survives an output that goes to the very disk that is full.
fn tell_researcher(news: &str) {
    _ = writeln!(std::io::stderr(), "{news}");
}

pub(crate) fn unix_ms() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64)
}

/// A server that is listening, and answers once it is [run](Self::run).
pub struct Server {
    listener: std::net::TcpListener,
    shared: Arc<Shared>,
    routes: Router,
    store: Connection,
    /// Held so that no second server uses the folder. The system lets go of it even after a kill.
    _lock: File,
}

impl Server {
    /// Opens or creates the study in `data`, and takes the address. Port 0 takes a free one.
    ///
    /// # Errors
    /// If the study cannot be opened, its settings must not be served, or the address cannot be taken.
    pub fn bind(data: &Path, settings: Settings, address: SocketAddr) -> Result<Self> {
        store::create_folder(data)?;
        let lock = File::create(data.join("lock")).with_context(|| format!("cannot write in {}", data.display()))?;
        lock.try_lock().with_context(|| format!("another server is using {}", data.display()))?;
        let listener = std::net::TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address}; choose another port with --port"))?;
        listener.set_nonblocking(true)?;
        // The usual soft limit of 1,024 open files is reached at about 500 pairs.
        rlimit::increase_nofile_limit(u64::MAX)?;

        let (settings, clock) = (Arc::new(settings), Clock::start());
        let mut store = store::create(data)?;
        // Room for the newest pages of a few thousand dialogues, in memory and in the write-ahead file.
        store.execute_batch("PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000")?;
        settings.check_before_serving(&store)?;
        store::record_settings(&store, clock.now(), &settings.source)?;
        let shared = Arc::new(Shared {
            data: data.into(),
            study: Mutex::new(Some(Study::restore(settings.clone(), &mut store, clock.now())?)),
            workers: Mutex::new(Workers::open(data)?),
            gate: gate::Gate::new(&settings.entry),
            secret: secret(data)?,
            stopping: AtomicBool::new(false),
            settings,
            clock,
        });
        let routes = Router::new()
            .route("/socket", get(socket::upgrade))
            .with_state(shared.clone())
            .nest("/api/researcher", access::for_researcher(researcher::routes(&shared), &shared))
            .nest("/api/corpus", access::for_annotators(crate::corpus::routes(data), &shared))
            .fallback(get(pages::serve));
        Ok(Self { listener, shared, routes, store, _lock: lock })
    }

    /// Where it listens.
    ///
    /// # Errors
    /// If the operating system does not report it.
    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// What to give participants, and the researcher's own link.
    ///
    /// # Errors
    /// As [`Self::address`].
    pub fn links(&self) -> Result<(String, String)> {
        let local = local_url(self.address()?);
        let address = self.shared.settings.address(&local);
        let participants = match self.shared.settings.platform {
            Platform::Open => format!("{address}/"),
            Platform::Links => "each needs a link from `kosoado study links`".into(),
            Platform::Prolific => format!(
                "{address}/?PROLIFIC_PID={}&STUDY_ID={}&SESSION_ID={}",
                "{{%PROLIFIC_PID%}}", "{{%STUDY_ID%}}", "{{%SESSION_ID%}}"
            ),
        };
        // Browsers never send a fragment, so the secret stays out of proxies' access logs.
        Ok((participants, format!("{address}/www/study/monitor.html#secret={}", self.shared.secret)))
    }

    /// Serves until `stop` completes. It then stores what is left, and leaves each database whole in its one file.
    ///
    /// # Errors
    /// If serving cannot begin, or the databases cannot be left whole, as while another program goes on reading them.
    pub fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { listener, shared, routes, mut store, _lock } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = std::thread::scope(|scope| {
            scope.spawn(|| keeper::keep(&shared, &mut store));
            let served = runtime.block_on(async {
                // Small frames must leave at once, not wait for the one before to be confirmed.
                let listener = TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
                tokio::select! {
                    served = axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()) => served,
                    () = stop => Ok(()),
                }
            });
            // Closes the sockets, and waits for admissions and annotators' saves, so that nothing is written later.
            drop(runtime);
            shared.stopping.store(true, Relaxed);
            served
        });
        // SQLite does this when a file's last connection closes, but the last may be another program's.
        let recordings = store::make_whole(&store);
        let workers = store::make_whole(&shared.workers.lock().unwrap_or_else(PoisonError::into_inner).0);
        recordings.and(workers).context("the server has stopped, but keep the -wal files with the databases")?;
        Ok(served?)
    }
}
