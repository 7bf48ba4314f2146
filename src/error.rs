//! The crate's one error type.

use std::fmt::Display;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, worded for the person who has to put it right.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    bad_input: bool,
}

impl Error {
    /// True when a file, key or argument is at fault; false when the machine failed.
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }

    pub(crate) fn input(place: impl Display, cause: impl Display) -> Self {
        Self { message: format!("{place}: {cause}"), bad_input: true }
    }

    /// Says which preset the fault was found through.
    #[cfg(feature = "cli")]
    pub(crate) fn within(self, preset: &str) -> Self {
        Self { message: format!("{preset}: {}", self.message), ..self }
    }

    pub(crate) fn machine(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }
}
