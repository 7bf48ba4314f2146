//! The figures that a forecast would give for a sea.

use glam::DVec2;

use super::conditions::Conditions;
use super::math::bearing_of;
use crate::preset::tables::Noise;

/// Mean |height − rest| of the noise sea for each metre of nominal amplitude: 5.3 cm at 12 cm.
const NOISE_MEAN_DISPLACEMENT: f64 = 0.053 / 0.12;
/// A Gaussian's mean absolute value, in standard deviations.
const MEAN_OVER_DEVIATION: f64 = 0.797_884_560_802_865_4;
/// The wind at which each Beaufort number from 1 to 12 starts.
pub(crate) const BEAUFORT_MPS: [f64; 12] = [0.3, 1.6, 3.4, 5.5, 8.0, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7];

/// What a sea's preset asks for. `waterline stats` measures the same figures by sampling.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SeaState {
    /// Four standard deviations of the height.
    pub significant_height_m: f64,
    /// The period with the most energy, where there are spectral waves.
    pub peak_period_s: Option<f64>,
    /// The energy-weighted mean bearing that spectral waves come from.
    pub from_deg: Option<f64>,
    /// The wind's Beaufort number.
    pub beaufort: u8,
}

impl Conditions {
    pub fn state(&self) -> SeaState {
        let spectral = &self.spectral;
        let nominal_m = self.preset.values.all::<Noise>().next().map_or(0.0, |noise| noise.amplitude_m);
        let noise_height_m = 4.0 * nominal_m * NOISE_MEAN_DISPLACEMENT / MEAN_OVER_DEVIATION;
        // The rings fall between a buoy's bands, and so would break a tie by chance.
        let densities = spectral.spectrum.exact_peaks.iter().copied().chain(self.density_by_frequency());
        let peak = densities.fold([0.0; 2], |peak, band| if band[1] > peak[1] * (1.0 + 1e-9) { band } else { peak });
        let travel: DVec2 = spectral.all_moving().map(|band| band.travel_m2).sum();
        let has_waves = spectral.significant_height_m() > 0.0;
        SeaState {
            significant_height_m: libm::hypot(4.0 * spectral.spectrum.asked_m2.sqrt(), noise_height_m),
            peak_period_s: has_waves.then(|| 1.0 / peak[0]),
            from_deg: has_waves.then(|| bearing_of(-travel)),
            // The margin keeps a speed that is exactly a threshold from falling below it by rounding.
            beaufort: BEAUFORT_MPS.partition_point(|start| *start <= self.wind_mps.length() + 1e-9) as u8,
        }
    }

    /// Pairs of a frequency in hertz and the energy density there in m²/Hz.
    pub fn density_by_frequency(&self) -> impl Iterator<Item = [f64; 2]> {
        let rings = self.spectral.modes.rings.iter();
        rings.zip(&self.spectral.spectrum.density_m2_per_hz).map(|(ring, density)| [ring.frequency_hz, *density])
    }
}

impl SeaState {
    /// The mean of |height − rest|.
    pub fn mean_displacement_m(&self) -> f64 {
        self.significant_height_m / 4.0 * MEAN_OVER_DEVIATION
    }
}
