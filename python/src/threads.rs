//! The threads that the text models run on.

use std::sync::{Arc, Mutex};

use kosoado::ErrorCode;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A pool of so many threads. With 0, it has one for each core.
pub fn new_pool(threads: usize) -> kosoado::Result<Arc<ThreadPool>> {
    let refused = |cause| ErrorCode::LimitExceeded.because(format!("cannot start the threads: {cause}"));
    ThreadPoolBuilder::new().num_threads(threads).build().map(Arc::new).map_err(refused)
}

/// This process's pool. Rayon's global one would hang the children that `multiprocessing` forks, which inherit a pool
/// but not its threads. Python forks with the GIL, and this runs with it, so no child inherits the lock either.
pub fn shared_pool(_: Python) -> kosoado::Result<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut shared = POOL.lock().expect("nothing panics with the lock");
    if let Some((_, pool)) = shared.as_ref().filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool.clone());
    }
    let pool = new_pool(0)?;
    // Dropping an inherited pool would take locks that its threads may have held.
    std::mem::forget(shared.replace((std::process::id(), pool.clone())));
    Ok(pool)
}

/// Runs `work` in the shared pool, while other Python threads go on.
pub fn in_pool<T: Send>(py: Python, work: impl FnOnce() -> kosoado::Result<T> + Send) -> kosoado::Result<T> {
    let pool = shared_pool(py)?;
    py.detach(|| pool.install(work))
}
