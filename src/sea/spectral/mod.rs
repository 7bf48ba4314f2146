//! The spectral sea: a sum of waves, carried on periodic tiles and summed by FFT.

mod axes;
pub(crate) mod cascade;
pub(crate) mod components;
mod deposit;
pub(crate) mod dispersion;
mod fft;
pub(crate) mod field;
pub(crate) mod invert;
mod low_pass;
mod measured;
pub(crate) mod modes;
pub(crate) mod orbital;
mod partition;
pub(crate) mod phase;
pub(crate) mod second_order;
mod spectrum;
pub(crate) mod spline;
mod spreading;
mod taps;
#[cfg(test)]
mod tests;
pub(crate) mod warp;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::math::{mix, smoothstep, toward};
use cascade::{BINS, CASCADES, opposite_of};
pub(crate) use components::System;
use low_pass::LowPassed;
use modes::Modes;
use phase::complex_product;
use second_order::{SecondOrder, lesser_wavenumber, nonlinearity};
pub(crate) use spectrum::{Causes, Spectrum};

/// Below this smallest eigenvalue of the displacement's Jacobian, a crest is about to fold.
pub(crate) const FOLDING_STRETCH: f32 = 0.2;

/// The pair of waves that share a wavelength and travel opposite ways, as the FFT takes them.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Bin {
    /// Half the complex amplitude of the wave that travels along the bin's wave vector.
    pub forward: [f32; 2],
    /// The conjugate of the same for the opposite wave.
    pub backward: [f32; 2],
    /// Horizontal over vertical motion, along x and z.
    pub sway: [f32; 2],
    /// In 2⁻⁶⁴ turns a microsecond.
    pub rate: u64,
}

impl Bin {
    /// The two waves' contributions to the height's Fourier coefficient, once their phase has made this turn.
    #[inline(always)]
    fn evolve(&self, [cosine, sine]: [f32; 2]) -> [[f32; 2]; 2] {
        [complex_product(self.forward, [cosine, -sine]), complex_product(self.backward, [cosine, sine])]
    }

    #[inline(always)]
    fn height(&self, turn: [f32; 2]) -> [f32; 2] {
        let [forward, backward] = self.evolve(turn);
        [forward[0] + backward[0], forward[1] + backward[1]]
    }

    #[inline(always)]
    fn angular_frequency(&self) -> f32 {
        self.rate as i64 as f32 * (TAU / phase::RATE_PER_HZ) as f32
    }

    #[inline(always)]
    fn deep_wavenumber(&self) -> f32 {
        self.angular_frequency() * self.angular_frequency() * (1.0 / dispersion::GRAVITY_MPS2) as f32
    }

    /// The time derivative of [`height`](Self::height).
    #[inline(always)]
    fn rise(&self, turn: [f32; 2]) -> [f32; 2] {
        let [forward, backward] = self.evolve(turn);
        let angular_frequency = self.angular_frequency();
        [(forward[1] - backward[1]) * angular_frequency, (backward[0] - forward[0]) * angular_frequency]
    }
}

/// Sums over the waves of one cascade.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Band {
    pub variance_m2: f64,
    pub slope_variance: f64,
    /// The variance of horizontal displacement at a choppiness of 1.
    sway_variance_m2: f64,
    /// The variance of the surface's compression at a choppiness of 1.
    compression_variance: f64,
    /// The sum of the squares of each wave's part in that.
    compression_squares: f64,
    /// How far the mean level sinks, at a choppiness of 1, as water gathers into the crests.
    sink_m: f64,
    /// Variance times the direction of travel.
    pub travel_m2: DVec2,
}

impl Band {
    /// The wavelength that holds the band's slopes and heights in their measured ratio.
    pub fn wavelength_m(&self) -> f64 {
        if self.slope_variance > 0.0 { TAU * (self.variance_m2 / self.slope_variance).sqrt() } else { 0.0 }
    }
}

#[derive(Debug)]
pub(crate) struct SpectralSea {
    pub modes: Arc<Modes>,
    pub spectrum: Spectrum,
    pub bands: [Band; CASCADES.len()],
    /// The same sums over the lines.
    pub lines: Band,
    /// As asked for, or less where the sea is too steep for that.
    pub choppiness: f64,
    pub second_order: SecondOrder,
    pub bins: Vec<Bin>,
    low_passed: LowPassed,
}

impl SpectralSea {
    pub fn new(modes: Arc<Modes>, spectrum: Spectrum) -> Self {
        let bands: [Band; CASCADES.len()] = std::array::from_fn(|index| band_of(index, &modes, &spectrum));
        let choppiness = spectrum.choppiness.min(most_choppiness(&bands[..spectrum.moving]));

        let half_wave = |index: usize| {
            let mode = &modes.waves[index];
            mode.start.map(|part| part * 0.5 * spectrum.amplitudes_m[index] * mode.sharpen)
        };
        let bin = |index: usize| {
            let (mode, [real, imaginary]) =
                (&modes.waves[index], half_wave(index - index % BINS + opposite_of(index % BINS)));
            Bin { forward: half_wave(index), backward: [real, -imaginary], sway: mode.sway, rate: mode.rate }
        };
        let mut bins: Vec<Bin> = (0..modes.waves.len()).map(bin).collect();
        let total = |of: fn(&Band) -> f64| bands[..spectrum.moving].iter().map(of).sum::<f64>();
        let wavenumber = lesser_wavenumber(&spectrum.density_m2_per_hz, &modes) * nonlinearity(spectrum.choppiness);
        let sway_ratio = total(|band| band.sway_variance_m2) / total(|band| band.variance_m2).max(f64::MIN_POSITIVE);
        let second_order = SecondOrder::new(wavenumber, sway_ratio * choppiness * choppiness);
        // The wave of no frequency lifts each cascade, so that its mean stays at the rest level.
        for (index, band) in bands.iter().enumerate() {
            bins[index * BINS + BINS / 2].forward =
                [(band.sink_m * choppiness - wavenumber * band.variance_m2) as f32, 0.0];
        }
        let (lines, low_passed) = (lines_of(&spectrum, modes.depth_m), LowPassed::default());
        Self { lines, modes, spectrum, bands, choppiness, second_order, bins, low_passed }
    }

    /// The cascades that move the surface and hold any waves, longest first.
    pub fn moving_bands(&self) -> impl Iterator<Item = (usize, &Band)> {
        self.bands[..self.spectrum.moving].iter().enumerate().filter(|(_, band)| band.variance_m2 > 0.0)
    }

    /// Those, and the lines.
    pub fn all_moving(&self) -> impl Iterator<Item = &Band> {
        self.moving_bands().map(|(_, band)| band).chain(self.has_lines().then_some(&self.lines))
    }

    pub fn has_lines(&self) -> bool {
        self.lines.variance_m2 > 0.0
    }

    pub fn significant_height_m(&self) -> f64 {
        4.0 * self.all_moving().fold(0.0, |sum, band| sum + band.variance_m2).sqrt()
    }

    pub fn rms_slope(&self) -> f64 {
        self.all_moving().fold(0.0, |sum, band| sum + band.slope_variance).sqrt()
    }

    /// No water is carried further sideways than this: seven standard deviations.
    pub fn sway_reach_m(&self) -> f64 {
        7.0 * self.choppiness * self.moving_bands().fold(0.0, |sum, (_, band)| sum + band.sway_variance_m2).sqrt()
    }

    fn bins_of(&self, cascade: usize) -> &[Bin; BINS] {
        &self.bins.as_chunks().0[cascade]
    }
}

/// Puts the compression at which a crest nears a fold 3.7 standard deviations out: one point in
/// ten thousand. A sea of few waves gets more room, since its rare folds would come all at once.
fn most_choppiness(bands: &[Band]) -> f64 {
    let (variance, squares) = bands
        .iter()
        .fold((0.0, 0.0), |sums, band| (sums.0 + band.compression_variance, sums.1 + band.compression_squares));
    if squares == 0.0 {
        return f64::INFINITY;
    }
    let deviations = mix(5.0, 3.7, smoothstep(50.0, 1000.0, variance * variance / squares));
    f64::from(1.0 - FOLDING_STRETCH) / (deviations * variance.sqrt())
}

fn lines_of(spectrum: &Spectrum, depth_m: f64) -> Band {
    let mut band = Band::default();
    for line in spectrum.components.iter().filter(|component| component.line_m2 > 0.0) {
        let wavenumber = dispersion::wavenumber_of(1.0 / line.frequency_hz, depth_m);
        band.variance_m2 += line.line_m2;
        band.slope_variance += line.line_m2 * wavenumber * wavenumber;
        band.travel_m2 -= toward(line.from_deg) * line.line_m2;
    }
    band
}

fn band_of(cascade: usize, modes: &Modes, spectrum: &Spectrum) -> Band {
    let range = cascade * BINS..(cascade + 1) * BINS;
    let mut band = Band::default();
    for (mode, amplitude) in
        modes.waves[range.clone()].iter().zip(&spectrum.amplitudes_m[range]).filter(|(_, a)| **a > 0.0)
    {
        let (variance, wavenumber) = (0.5 * f64::from(amplitude * amplitude), f64::from(mode.wavenumber));
        let sway = Vec2::from(mode.sway).as_dvec2();
        let squeeze = wavenumber * sway.length();
        band.variance_m2 += variance;
        band.slope_variance += variance * wavenumber * wavenumber;
        band.compression_variance += variance * squeeze * squeeze;
        band.compression_squares += (variance * squeeze * squeeze) * (variance * squeeze * squeeze);
        band.sway_variance_m2 += variance * sway.length_squared();
        band.sink_m += variance * squeeze;
        band.travel_m2 += sway * (variance / sway.length());
    }
    band
}
