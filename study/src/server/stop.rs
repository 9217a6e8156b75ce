//! What asks a server to stop in good order.

use std::io;

use anyhow::{Context, Result};
use tokio::sync::oneshot;

/// Completes on Ctrl+C, on SIGTERM, and on SIGHUP unless that is ignored, as under `nohup`.
/// From this call on, none of them ends the process by itself.
///
/// # Errors
/// If the signals cannot be listened for.
pub fn on_signal() -> Result<impl Future<Output = ()>> {
    // A runtime of its own, so that a signal is caught even while the server is still opening its files.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let signalled = {
        let _entered = runtime.enter();
        first_signal().context("cannot listen for signals")?
    };
    Ok(on_return_of(move || runtime.block_on(signalled)))
}

/// Completes on those signals too, or when standard input closes, as it does when the parent process ends.
///
/// # Errors
/// As [`on_signal`].
pub fn on_signal_or_closed_input() -> Result<impl Future<Output = ()>> {
    let signalled = on_signal()?;
    let closed = on_return_of(|| drop(io::copy(&mut io::stdin(), &mut io::sink())));
    Ok(async {
        tokio::select! {
            () = signalled => {}
            () = closed => {}
        }
    })
}

fn on_return_of(wait: impl FnOnce() + Send + 'static) -> impl Future<Output = ()> {
    let (sender, receiver) = oneshot::channel();
    std::thread::spawn(|| {
        wait();
        sender.send(())
    });
    async { _ = receiver.await }
}

#[cfg(unix)]
fn first_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    if !is_ignored(libc::SIGHUP) {
        kinds.push(SignalKind::hangup());
    }
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        futures_util::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "neither std nor tokio tells what a signal does now")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn first_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
