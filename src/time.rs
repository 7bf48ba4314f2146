//! Time on the sea's clock.

use std::ops::{Add, Sub};

use crate::{Error, Result};

/// How far from the epoch a time that is typed may be: nine thousand years.
pub(crate) const MAX_SECONDS: f64 = 2.8e11;

/// A signed count of microseconds from a preset's `epoch`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Time(i64);

impl Time {
    /// The epoch itself.
    pub const ZERO: Self = Self(0);

    /// Seconds from the epoch, rounded to the nearest microsecond. NaN is zero.
    pub fn from_secs(seconds: impl Into<f64>) -> Self {
        Self((seconds.into() * 1e6).round() as i64)
    }

    /// As [`from_secs`](Self::from_secs), for a number that comes from outside.
    ///
    /// # Errors
    /// If it is NaN, or more than about nine thousand years.
    pub fn try_from_secs(seconds: f64) -> Result<Self> {
        if seconds.abs() <= MAX_SECONDS {
            return Ok(Self::from_secs(seconds));
        }
        Err(Error::input("time", format!("seconds must be from -{MAX_SECONDS:e} to {MAX_SECONDS:e}, not {seconds:e}")))
    }

    /// Microseconds from the epoch.
    pub const fn from_micros(microseconds: i64) -> Self {
        Self(microseconds)
    }

    /// Seconds from the epoch.
    pub fn as_secs(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Microseconds from the epoch.
    pub const fn as_micros(self) -> i64 {
        self.0
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
