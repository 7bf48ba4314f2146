//! From a preset's tables to the amplitude of every wave.

use std::f64::consts::TAU;

use super::cascade::{BINS, CASCADES, MOVING_CASCADES};
use super::components::{Component, System, add_to, bands_of, lines_of, systems_of};
use super::deposit::deposit;
use super::dispersion::{GRAVITY_MPS2, wavenumber_of};
use super::modes::{Mode, Modes, RINGS, ring_of};
use super::partition::{NARROWEST_DEG, Partition};
use crate::preset::Values;
use crate::preset::tables::{Measured, Noise, Regular, Swell, Water, Wind};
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
    pub measured: Option<Measured>,
    regulars: Vec<Regular>,
    noise: Option<Noise>,
    choppiness: f64,
}

impl Causes {
    pub fn of(values: &Values) -> Self {
        let (wind, measured, noise) = (values.all().next(), values.all().next(), values.all().next());
        let (swells, regulars) = (values.all().collect(), values.all().collect());
        Self { wind, swells, measured, regulars, noise, choppiness: values.one::<Water>().choppiness }
    }
}

/// Everything about a spectral sea that sliders and weather change.
#[derive(Debug, Clone)]
pub(crate) struct Spectrum {
    /// One for each of the modes.
    pub amplitudes_m: Vec<f32>,
    /// As asked for: on each ring, and in all.
    pub density_m2_per_hz: Vec<f64>,
    pub asked_m2: f64,
    /// The part of that which is too short or too long to carry.
    pub uncarried_m2: f64,
    /// Pairs of a frequency and a density, for peaks that the rings would round.
    pub exact_peaks: Vec<[f64; 2]>,
    pub components: Vec<Component>,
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
        let (wind, rings) = (causes.wind.as_ref(), &modes.rings);
        let wind_sea = wind.map(|wind| Partition::wind_sea(wind.speed_mps, wind.from_deg, wind.fetch_km, rings));
        let mut spectrum = Self {
            amplitudes_m: vec![0.0; modes.waves.len()],
            density_m2_per_hz: vec![0.0; RINGS],
            asked_m2: 0.0,
            uncarried_m2: 0.0,
            exact_peaks: Vec::new(),
            components: Vec::new(),
            systems: Vec::new(),
            moving: 0,
            choppiness: causes.choppiness,
            finest_slope_variance: 0.0,
            warnings: Vec::new(),
        };
        // Until the last step, `amplitudes_m` holds variances, which add.
        if let Some(table) = &causes.measured {
            spectrum.add_partition(&table.partition(rings), modes);
            spectrum.exact_peaks.push([table.frequency_hz[table.peak()], table.density_m2_per_hz[table.peak()]]);
        } else if let Some(partition) = &wind_sea {
            spectrum.add_partition(partition, modes);
        }
        for (index, swell) in causes.swells.iter().enumerate() {
            let partition = Partition::swell(index, swell, rings);
            if swell.spread_deg < NARROWEST_DEG {
                spectrum.add_lines(&partition, swell.spread_deg, modes);
            } else {
                spectrum.add_partition(&partition, modes);
            }
        }
        spectrum.add_regulars(&causes.regulars, modes);
        spectrum.warn_of_height(4.0 * spectrum.asked_m2.sqrt(), modes.depth_m);
        if let (Some(wind), Some(partition)) = (wind, wind_sea) {
            spectrum.add_ripples(&partition, wind.speed_mps, modes);
        } else if let Some(noise) = &causes.noise {
            let partition = Partition::wind_sea(noise.ripple_wind_mps, noise.from_deg, NOISE_RIPPLE_FETCH_KM, rings);
            spectrum.add_ripples(&partition, noise.ripple_wind_mps, modes);
        }
        for amplitude in &mut spectrum.amplitudes_m {
            // A wave under a nanometre is nothing, and its square would be a slow subnormal number.
            *amplitude = if *amplitude > 1e-18 { (2.0 * *amplitude).sqrt() } else { 0.0 };
        }
        spectrum
    }

    /// Variances blend, so the energy moves evenly even between seas that share no wave.
    pub fn blended(&self, other: &Self, weight: f64) -> Self {
        let amplitude = |(a, b): (&f32, &f32)| {
            let (a, b) = (f64::from(*a), f64::from(*b));
            let square = mix(a * a, b * b, weight);
            if square > 1e-18 { square.sqrt() as f32 } else { 0.0 }
        };
        let densities = self.density_m2_per_hz.iter().zip(&other.density_m2_per_hz);
        let (mut components, mut exact_peaks) = (Vec::new(), Vec::new());
        for (spectrum, share) in [(self, 1.0 - weight), (other, weight)] {
            add_to(&mut components, &spectrum.components, share);
            exact_peaks.extend(spectrum.exact_peaks.iter().map(|[hz, density]| [*hz, density * share]));
        }
        Self {
            amplitudes_m: self.amplitudes_m.iter().zip(&other.amplitudes_m).map(amplitude).collect(),
            density_m2_per_hz: densities.map(|(a, b)| mix(*a, *b, weight)).collect(),
            asked_m2: mix(self.asked_m2, other.asked_m2, weight),
            uncarried_m2: mix(self.uncarried_m2, other.uncarried_m2, weight),
            exact_peaks,
            components,
            systems: Vec::new(),
            moving: self.moving,
            choppiness: mix(self.choppiness, other.choppiness, weight),
            finest_slope_variance: mix(self.finest_slope_variance, other.finest_slope_variance, weight),
            warnings: Vec::new(),
        }
    }

    fn add_partition(&mut self, partition: &Partition, modes: &Modes) {
        let shares = deposit(partition, &modes.rings, 0..MOVING_CASCADES);
        let carried: f64 = shares.iter().map(|share| f64::from(*share)).sum();
        let scale = partition.variance_m2() / carried.max(1.0 / MAX_MAKE_UP);
        for (variance, share) in self.amplitudes_m.iter_mut().zip(shares) {
            *variance += share * scale as f32;
        }
        let bands = bands_of(partition, &modes.rings, scale);
        self.systems.extend(systems_of(&bands));
        add_to(&mut self.components, &bands, 1.0);
        self.account_for(partition, carried, scale * carried, modes);
    }

    fn add_lines(&mut self, partition: &Partition, spread_deg: f64, modes: &Modes) {
        let lines = lines_of(partition, spread_deg, modes);
        let Partition { peak_period_s: period_s, peak_from_deg: from_deg, .. } = *partition;
        self.systems.push(System { variance_m2: partition.variance_m2(), period_s, from_deg, spread_deg });
        add_to(&mut self.components, &lines, 1.0);
        self.account_for(partition, 1.0, lines.iter().map(Component::variance_m2).sum(), modes);
    }

    fn add_regulars(&mut self, tables: &[Regular], modes: &Modes) {
        for (index, table) in tables.iter().enumerate() {
            let is_same = |other: &&Regular| Component::regular(other).is_same_waves(&Component::regular(table));
            if tables[..index].iter().any(|other| is_same(&other)) {
                continue;
            }
            // The same wave twice is in phase with itself, so its heights add.
            let height_m = tables.iter().filter(is_same).map(|table| table.height_m).sum();
            let line = Component::regular(&Regular { height_m, ..*table });
            let wavenumber = wavenumber_of(table.period_s, modes.depth_m);
            let ring = (ring_of(wavenumber).round() as usize).min(RINGS - 1);
            self.density_m2_per_hz[ring] += line.line_m2 / modes.rings[ring].width_hz;
            self.exact_peaks.push([line.frequency_hz, self.density_m2_per_hz[ring]]);
            self.systems.push(line.system(line.line_m2));
            (self.asked_m2, self.moving) = (self.asked_m2 + line.line_m2, MOVING_CASCADES);
            add_to(&mut self.components, &[line], 1.0);
            if height_m > TAU / wavenumber / 7.0 {
                self.warnings.push(format!("regular.{index} ({height_m:.2} m) is steeper than water can stand"));
            }
        }
    }

    /// `share` of the partition fell where waves are carried, and was made up to `carried_m2`.
    fn account_for(&mut self, partition: &Partition, share: f64, carried_m2: f64, modes: &Modes) {
        for ((density, (share, _)), ring) in self.density_m2_per_hz.iter_mut().zip(&partition.rings).zip(&modes.rings) {
            *density += partition.variance_m2() * share / ring.width_hz;
        }
        self.asked_m2 += partition.variance_m2();
        self.uncarried_m2 += (partition.variance_m2() - carried_m2).max(0.0);
        self.moving = MOVING_CASCADES;
        self.warn_of_partition(partition, share, 4.0 * carried_m2.sqrt());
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
        // Past the winds that they measured, slopes grow as the wind's logarithm (Katzberg, Torres and Ganoe, 2006).
        let roughening_mps = wind_mps.min(15.0) + 6.0 * libm::log((wind_mps / 15.0).max(1.0));
        let total = (0.003 + 0.00512 * roughening_mps) * smoothstep(0.0, 2.8, wind_mps);
        let missing = (total - slope_variance(&self.amplitudes_m, &modes.waves)).max(0.25 * total);
        let drawn = (0.92 * missing).min(3.5 * natural);
        let scale = if natural > 1e-12 { drawn / natural * partition.variance_m2() } else { 0.0 };
        for (variance, share) in self.amplitudes_m[first * BINS..].iter_mut().zip(shares) {
            *variance = share * scale as f32;
        }
        self.finest_slope_variance = missing - drawn;
    }

    fn warn_of_partition(&mut self, partition: &Partition, carried: f64, carried_height_m: f64) {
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
