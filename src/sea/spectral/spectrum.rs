//! From a preset's tables to the amplitude of every wave.

use std::f64::consts::TAU;

use super::cascade::{BINS, CASCADES, MOVING_CASCADES};
use super::deposit::deposit;
use super::dispersion::GRAVITY_MPS2;
use super::modes::{Mode, Modes, RINGS};
use super::partition::Partition;
use crate::preset::Values;
use crate::preset::tables::{Measured, Noise, Swell, Water, Wind};
use crate::sea::math::{mix, smoothstep};

/// A partition that mostly misses the cascades is scaled up by no more than this, in variance.
const MAX_MAKE_UP: f64 = 16.0;
/// Longer periods have fewer than four waves across the largest tile.
const LONGEST_PERIOD_S: f64 = 24.0;
/// The highest sea that the contract is checked on.
const HIGHEST_SEA_M: f64 = 15.0;
/// The noise sea's ripples are a wind sea this young, so that all are finer than its mesh.
const NOISE_RIPPLE_FETCH_KM: f64 = 1.5;

/// The variance of the finest cascades against JONSWAP's tail, finest first. Viscosity damps the shortest.
const RIPPLE_EMPHASIS: [f32; 2] = [0.4, 0.7];

/// The tables that make the waves.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Causes {
    pub wind: Option<Wind>,
    pub swells: Vec<Swell>,
    measured: Option<Measured>,
    noise: Option<Noise>,
    choppiness: f64,
}

impl Causes {
    pub fn of(values: &Values) -> Self {
        let (wind, measured, noise) = (values.all().next(), values.all().next(), values.all().next());
        Self { wind, swells: values.all().collect(), measured, noise, choppiness: values.one::<Water>().choppiness }
    }
}

/// One partition in brief, for a coast to take over.
#[derive(Debug, Clone)]
pub(crate) struct System {
    /// At its peak.
    pub period_s: f64,
    pub from_deg: f64,
    pub variances_m2: [f64; MOVING_CASCADES],
}

impl System {
    pub fn variance_m2(&self) -> f64 {
        self.variances_m2.iter().sum()
    }

    fn scaled(&self, share: f64) -> Self {
        Self { variances_m2: self.variances_m2.map(|variance| variance * share), ..*self }
    }
}

/// Everything about a spectral sea that sliders and weather change.
#[derive(Debug, Clone)]
pub(crate) struct Spectrum {
    /// One for each of the modes.
    pub amplitudes_m: Vec<f32>,
    /// As asked for, on each ring.
    pub density_m2_per_hz: Vec<f64>,
    pub systems: Vec<System>,
    /// How many cascades move vertices: none where there are only ripples.
    pub moving: usize,
    pub choppiness: f64,
    /// Mean square slope of the ripples that are too short for any cascade.
    pub finest_slope_variance: f64,
    pub warnings: Vec<String>,
}

impl Spectrum {
    pub fn new(causes: &Causes, modes: &Modes) -> Self {
        let wind = causes.wind.as_ref();
        let wind_sea =
            wind.as_ref().map(|wind| Partition::wind_sea(wind.speed_mps, wind.from_deg, wind.fetch_km, &modes.rings));
        let measured = causes.measured.as_ref().map(|table| Partition::measured(table, &modes.rings));
        let swells: Vec<Partition> = causes
            .swells
            .iter()
            .enumerate()
            .map(|(index, swell)| Partition::swell(index, swell, &modes.rings))
            .collect();

        let mut spectrum = Self {
            amplitudes_m: vec![0.0; modes.waves.len()],
            density_m2_per_hz: vec![0.0; RINGS],
            systems: Vec::new(),
            moving: 0,
            choppiness: causes.choppiness,
            finest_slope_variance: 0.0,
            warnings: Vec::new(),
        };
        // Until the last step, `amplitudes_m` holds variances, which add.
        let mut variance_m2 = 0.0;
        for partition in measured.as_ref().or(wind_sea.as_ref()).into_iter().chain(&swells) {
            spectrum.add_train(partition, modes);
            variance_m2 += partition.variance_m2();
        }
        spectrum.warn_of_height(4.0 * variance_m2.sqrt(), modes.depth_m);
        if let (Some(wind), Some(partition)) = (wind, wind_sea) {
            spectrum.add_ripples(&partition, wind.speed_mps, modes);
        } else if let Some(noise) = &causes.noise {
            let partition =
                Partition::wind_sea(noise.ripple_wind_mps, noise.from_deg, NOISE_RIPPLE_FETCH_KM, &modes.rings);
            spectrum.add_ripples(&partition, noise.ripple_wind_mps, modes);
        }
        for amplitude in &mut spectrum.amplitudes_m {
            // A wave under a nanometre is nothing, and its square would be a slow subnormal number.
            *amplitude = if *amplitude > 1e-18 { (2.0 * *amplitude).sqrt() } else { 0.0 };
        }
        spectrum
    }

    /// Phases are shared, so blending amplitudes blends the surfaces.
    pub fn blended(&self, other: &Self, weight: f64) -> Self {
        let amplitudes = self.amplitudes_m.iter().zip(&other.amplitudes_m);
        let densities = self.density_m2_per_hz.iter().zip(&other.density_m2_per_hz);
        Self {
            amplitudes_m: amplitudes.map(|(a, b)| mix(f64::from(*a), f64::from(*b), weight) as f32).collect(),
            density_m2_per_hz: densities
                .map(|(a, b)| mix(a.sqrt(), b.sqrt(), weight))
                .map(|root| root * root)
                .collect(),
            systems: (self.systems.iter().map(|system| system.scaled((1.0 - weight) * (1.0 - weight))))
                .chain(other.systems.iter().map(|system| system.scaled(weight * weight)))
                .collect(),
            moving: self.moving,
            choppiness: mix(self.choppiness, other.choppiness, weight),
            finest_slope_variance: mix(self.finest_slope_variance, other.finest_slope_variance, weight),
            warnings: Vec::new(),
        }
    }

    fn add_train(&mut self, partition: &Partition, modes: &Modes) {
        let shares = deposit(partition, &modes.rings, 0..MOVING_CASCADES);
        let carried: f64 = shares.iter().map(|share| f64::from(*share)).sum();
        let scale = partition.variance_m2() / carried.max(1.0 / MAX_MAKE_UP);
        let in_cascade =
            |index: usize| scale * shares[index * BINS..][..BINS].iter().map(|share| f64::from(*share)).sum::<f64>();
        let variances_m2 = std::array::from_fn(in_cascade);
        self.systems.push(System {
            period_s: partition.peak_period_s,
            from_deg: partition.peak_from_deg,
            variances_m2,
        });
        for (variance, share) in self.amplitudes_m.iter_mut().zip(shares) {
            *variance += share * scale as f32;
        }
        for ((density, (share, _)), ring) in self.density_m2_per_hz.iter_mut().zip(&partition.rings).zip(&modes.rings) {
            *density += partition.variance_m2() * share / ring.width_hz;
        }
        self.moving = MOVING_CASCADES;
        self.warn_of_train(partition, carried, 4.0 * (scale * carried).sqrt());
    }

    /// Ripples, with what no cascade holds, bring the slope variance up to Cox and Munk's.
    fn add_ripples(&mut self, partition: &Partition, wind_mps: f64, modes: &Modes) {
        let first = if self.moving > 0 { MOVING_CASCADES } else { MOVING_CASCADES - 1 };
        let mut shares = deposit(partition, &modes.rings, first..CASCADES.len());
        for (shares, emphasis) in shares.rchunks_mut(BINS).zip(RIPPLE_EMPHASIS) {
            shares.iter_mut().for_each(|share| *share *= emphasis);
        }
        let natural = slope_variance(&shares, &modes.waves[first * BINS..]) * partition.variance_m2();
        // Their law starts from a ruffled sea, but still air leaves a mirror.
        let total = (0.003 + 0.00512 * wind_mps) * smoothstep(0.0, 2.8, wind_mps);
        let missing = (total - slope_variance(&self.amplitudes_m, &modes.waves)).max(0.25 * total);
        let drawn = (0.92 * missing).min(3.5 * natural);
        let scale = if natural > 1e-12 { drawn / natural * partition.variance_m2() } else { 0.0 };
        for (variance, share) in self.amplitudes_m[first * BINS..].iter_mut().zip(shares) {
            *variance = share * scale as f32;
        }
        self.finest_slope_variance = missing - drawn;
    }

    fn warn_of_train(&mut self, partition: &Partition, carried: f64, carried_height_m: f64) {
        let Partition { name, significant_height_m: height_m, peak_period_s: period_s, .. } = partition;
        let wavelength_m = GRAVITY_MPS2 * period_s * period_s / TAU;
        let trouble = if *height_m < 0.03 {
            return;
        } else if *period_s > LONGEST_PERIOD_S {
            format!(
                "is too long for the cascades to carry well: above {LONGEST_PERIOD_S} s its period and direction are coarse"
            )
        } else if carried < 0.4 {
            format!(
                "is too short for the cascades to carry: waves under 1.5 m only shade, so it has a longer period and a height of {carried_height_m:.2} m"
            )
        } else if *height_m > wavelength_m / 7.0 {
            "is steeper than water can stand".to_owned()
        } else {
            return;
        };
        self.warnings.push(format!("{name} ({height_m:.2} m, {period_s:.1} s) {trouble}"));
    }

    fn warn_of_height(&mut self, height_m: f64, depth_m: f64) {
        if height_m > HIGHEST_SEA_M * 1.001 {
            self.warnings.push(format!("a significant height of {height_m:.1} m is past the {HIGHEST_SEA_M} m that the cascades are checked to carry"));
        }
        if height_m > 0.78 * depth_m {
            self.warnings
                .push(format!("waves of {height_m:.1} m would break in {depth_m} m of water, which is not modelled"));
        }
    }
}

fn slope_variance(variances: &[f32], modes: &[Mode]) -> f64 {
    variances.iter().zip(modes).map(|(variance, mode)| f64::from(variance * mode.wavenumber * mode.wavenumber)).sum()
}
