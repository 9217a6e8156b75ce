//! Standard output and standard error. `println!` panics when its reader has gone, as after `| head`; these macros
//! let the command finish its work.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use anyhow::{Result, bail};

/// Why standard output takes no more.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// In place of `println!`.
macro_rules! outln {
    () => { $crate::output::write("\n") };
    ($($format:tt)+) => { $crate::output::write(format_args!("{}\n", format_args!($($format)+))) };
}

/// In place of `eprintln!`. A failure has nowhere to be reported.
macro_rules! errln {
    ($($format:tt)+) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($format)+);
    }};
}

/// Writes to standard output at once. After a failure it writes nothing, so that the output has no gap in it.
pub fn write(text: impl Display) {
    if has_ended() {
        return;
    }
    let mut output = io::stdout().lock();
    if let Err(error) = write!(output, "{text}").and_then(|()| output.flush()) {
        _ = FAILURE.set(error);
    }
}

/// Whether more output would be in vain. A command that only prints can then stop.
pub fn has_ended() -> bool {
    FAILURE.get().is_some()
}

/// Fails if output was lost, as on a full disk. A reader that closed the pipe wanted no more.
pub fn finish() -> Result<()> {
    match FAILURE.get() {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write the output: {error}"),
        _ => Ok(()),
    }
}
