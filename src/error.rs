//! The crate's one error type.

use std::fmt::Display;
use std::io;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, worded for the person who has to put it right.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    kind: ErrorKind,
}

/// What kind of thing went wrong, for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a key or an argument is at fault.
    BadInput,
    /// A file or a stream could not be written.
    Write,
    /// The reader of a pipe has gone.
    ClosedPipe,
    /// No graphics adapter was found, or it lacks what the renderer needs.
    NoAdapter,
    /// The graphics device failed, or ran out of memory.
    Device,
    /// Anything else about the machine, such as its display.
    Other,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// True when a file, key or argument is at fault; false when the machine failed.
    pub fn is_bad_input(&self) -> bool {
        self.kind == ErrorKind::BadInput
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { message: message.to_string(), kind }
    }

    pub(crate) fn input(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, format!("{place}: {cause}"))
    }

    pub(crate) fn unwritten(place: impl Display, cause: &io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Write };
        Self::new(kind, format!("cannot write {place}: {cause}"))
    }

    /// Says which preset the fault was found through.
    pub(crate) fn within(self, preset: &str) -> Self {
        Self { message: format!("{preset}: {}", self.message), ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn machine(message: impl Display) -> Self {
        Self::new(ErrorKind::Other, message)
    }
}
