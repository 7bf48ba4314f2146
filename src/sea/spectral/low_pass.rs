//! A spectral sea without its short waves.

use std::f64::consts::TAU;
use std::sync::{Arc, Mutex};

use super::SpectralSea;
use super::dispersion::wavenumber_of;
use crate::files::ledger::locked;

/// A program asks for a length for each class of ship, and each takes 1.5 MB.
const MOST_KEPT: usize = 4;

/// The low-passed copies of a spectral sea that were lately made, each with its length. Keeping them changes no answer.
#[derive(Debug, Default)]
pub(super) struct LowPassed(Mutex<Vec<(f64, Arc<SpectralSea>)>>);

impl SpectralSea {
    pub fn without_waves_shorter_than(&self, length_m: f64) -> Arc<Self> {
        let mut kept = locked(&self.low_passed.0);
        if let Some((_, known)) = kept.iter().find(|(own_m, _)| *own_m == length_m) {
            return known.clone();
        }
        let (modes, mut spectrum, is_short) =
            (&self.modes, self.spectrum.clone(), |wavenumber| wavenumber * length_m > TAU);
        for (amplitude_m, mode) in spectrum.amplitudes_m.iter_mut().zip(&modes.waves) {
            *amplitude_m *= f32::from(!is_short(mode.wavenumber.into()));
        }
        for (density, ring) in spectrum.density_m2_per_hz.iter_mut().zip(&modes.rings) {
            *density *= f64::from(!is_short(ring.wavenumber));
        }
        spectrum.components.retain(|waves| !is_short(wavenumber_of(1.0 / waves.frequency_hz, modes.depth_m)));
        // A smoother sea could stand more, but its long waves must stay where they are.
        spectrum.choppiness = self.choppiness;
        let made = Arc::new(Self::new(modes.clone(), spectrum));
        kept.insert(0, (length_m, made.clone()));
        kept.truncate(MOST_KEPT);
        made
    }
}
