//! Results go to standard output; progress and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Error;

/// Why a command ended early.
pub(super) enum Stop {
    Failed(Error),
    /// Standard output was closed, as `head` does when it has seen enough.
    ReaderLeft,
}

pub(super) type Outcome = Result<(), Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Only writes to standard output fail with a bare I/O error.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ReaderLeft,
            _ => Self::Failed(Error::machine(format!("cannot write to standard output: {error}"))),
        }
    }
}

pub(super) fn print(result: impl Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{result:#}")?)
}

pub(super) fn tell(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Shown only on a terminal, and gone when it is dropped.
pub(super) fn progress(what: &'static str, steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)").expect("the template is valid");
    ProgressBar::new(steps).with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}

/// A bar would be drawn through rows that go to the same terminal, so there it is hidden.
pub(super) fn progress_beside_rows(what: &'static str, steps: u64) -> ProgressBar {
    if io::IsTerminal::is_terminal(&io::stdout()) { ProgressBar::hidden() } else { progress(what, steps) }
}

/// From now on Ctrl-C makes the check that is returned fail, so that a draft is cleared away. A second ends the process.
#[cfg(feature = "render")]
pub(super) fn catch_interrupts() -> impl Fn() -> crate::Result<()> {
    use signal_hook::{consts, flag};
    let interrupted = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM] {
        // Without a handler, the signal still does what it always did.
        let _ = flag::register_conditional_default(signal, interrupted.clone())
            .and_then(|_| flag::register(signal, interrupted.clone()));
    }
    move || {
        if interrupted.load(std::sync::atomic::Ordering::Relaxed) { Err(Error::machine("interrupted")) } else { Ok(()) }
    }
}
