//! The tide: a range and a period, or harmonic constituents on real dates.

mod astronomy;
#[cfg(test)]
mod tests;

use std::f64::consts::TAU;

use crate::Time;
use crate::preset::Values;
use crate::preset::constituents::{self, Constituent};
use crate::preset::tables::{self, Root};
use astronomy::Heavens;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Tide {
    Simple {
        amplitude_m: f64,
        period_s: f64,
        high_at_s: f64,
    },
    /// Each with its amplitude in metres and its Greenwich phase lag in degrees.
    Harmonic {
        parts: Vec<(&'static Constituent, f64, f64)>,
        epoch_unix_s: f64,
    },
}

/// The tide at one instant.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stand {
    pub height_m: f64,
    /// From -1 at the lowest water to 1 at the highest.
    pub fullness: f64,
    /// From -1 at the fastest ebb to 1 at the fastest flood.
    pub flood: f64,
}

impl Tide {
    pub fn of(values: &Values) -> Option<Self> {
        let table = values.all::<tables::Tide>().next()?;
        let known = table.constituents.split_whitespace().filter_map(constituents::named);
        let parts: Vec<_> = known
            .zip(&table.amplitude_m)
            .zip(&table.phase_deg)
            .map(|((one, amplitude), phase)| (one, *amplitude, *phase))
            .collect();
        Some(if parts.is_empty() {
            Self::Simple { amplitude_m: table.range_m / 2.0, period_s: table.period_s, high_at_s: table.high_at_s }
        } else {
            Self::Harmonic { parts, epoch_unix_s: values.one::<Root>().epoch.as_microsecond() as f64 / 1e6 }
        })
    }

    /// How far it can rise or fall: the sum of its amplitudes, which all together never quite reach.
    pub fn reach_m(&self) -> f64 {
        match self {
            Self::Simple { amplitude_m, .. } => *amplitude_m,
            Self::Harmonic { parts, .. } => parts.iter().map(|(_, amplitude_m, _)| amplitude_m).sum(),
        }
    }

    /// From one high water to the next, roughly.
    #[cfg(any(feature = "cli", feature = "render"))]
    #[cfg(feature = "render")]
    pub fn period_s(&self) -> f64 {
        match self {
            Self::Simple { period_s, .. } => *period_s,
            Self::Harmonic { .. } => 44_712.0,
        }
    }

    pub fn at(&self, time: Time) -> Stand {
        let (mut height_m, mut rate, mut fastest) = (0.0, 0.0, 0.0);
        let mut add = |amplitude_m: f64, node_factor: f64, turns: f64, speed: f64| {
            let (sine, cosine) = libm::sincos(TAU * turns.rem_euclid(1.0));
            height_m += amplitude_m * node_factor * cosine;
            (rate, fastest) = (rate - amplitude_m * node_factor * speed * sine, fastest + amplitude_m * speed);
        };
        match self {
            Self::Simple { amplitude_m, period_s, high_at_s } => {
                add(*amplitude_m, 1.0, (time.as_secs() - high_at_s) / period_s, 1.0)
            }
            Self::Harmonic { parts, epoch_unix_s } => {
                let heavens = Heavens::at(epoch_unix_s + time.as_secs());
                for (constituent, amplitude_m, phase_deg) in parts {
                    let (node_factor, argument_deg) = heavens.of(constituent);
                    add(
                        *amplitude_m,
                        node_factor,
                        (argument_deg - phase_deg) / 360.0,
                        constituent.speed_deg_per_hour(),
                    );
                }
            }
        }
        let share = |value: f64, most: f64| if most > 0.0 { (value / most).clamp(-1.0, 1.0) } else { 0.0 };
        Stand { height_m, fullness: share(height_m, self.reach_m()), flood: share(rate, fastest) }
    }
}
