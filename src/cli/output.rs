//! Results go to standard output; progress and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Error;

/// A command's failure. Unlike [`Error`], it can be made from a failed write to standard output.
pub(super) struct Stop(pub Error);

pub(super) type Outcome = Result<(), Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// Only writes to standard output fail with a bare I/O error.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self(Error::unwritten("to standard output", &error))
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
