//! Timed events that disturb the water: splashes, wakes, calms, whirlpools and rogue waves.
//!
//! Each is in closed form, so that any time can be asked for. `shaders/events/` holds the twins.

mod batch;
pub(crate) mod cells;
pub(crate) mod event;
pub(crate) mod focus;
pub(crate) mod horizon;
pub(crate) mod kelvin;
mod kinds;
mod log;
pub(crate) mod passing;
pub(crate) mod present;
pub(crate) mod record;
pub(crate) mod ring;
pub(crate) mod ring_table;
pub(crate) mod standing;
#[cfg(test)]
pub(crate) mod tests;
mod track;
pub(crate) mod wave;

pub use kinds::{Calm, Event, HullSize, Rogue, Splash, Stride, Wake, Whirlpool};
pub(crate) use log::Log;

use crate::preset::Values;

impl Log {
    /// A preset's events, with any that a program had added to `old`.
    pub fn listed_in(values: &Values, old: Option<&Self>) -> Self {
        let mut log = Self::default();
        let added = old.into_iter().flat_map(Self::entries).filter(|entry| !entry.is_listed);
        added.for_each(|entry| log.insert(entry.event.clone(), false));
        Event::listed_in(values).for_each(|event| log.insert(event, true));
        log
    }

    /// The sum of the hashes of those that a program has added.
    pub fn added_hash(&self, values: &Values) -> u64 {
        self.hash().wrapping_sub(Self::listed_in(values, None).hash())
    }
}
