//! Waves that feel the bottom. Its twin is `shaders/sea/surf.wesl`.
//!
//! As the water shoals, each cascade hands its energy to trains that follow the baked fronts. A
//! train's height and shape follow the depth of the moment.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Coast;
use super::approach::{Approach, MAX_FRONTS};
use super::front::{Front, TURN_BITS};
use super::site::Site;
use crate::Time;
use crate::sea::conditions::Conditions;
use crate::sea::math::{ease, smoothstep};
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::spectral::phase::{RATE_PER_HZ, complex_product, phase_after, unit_circle};

/// A wave breaks when its height is this share of the depth (McCowan).
pub(crate) const BREAKER_INDEX: f32 = 0.78;
/// A cascade hands over between these depths, in its own wavelengths.
pub(crate) const HANDED_DEPTH: f32 = 0.2;
pub(crate) const KEPT_DEPTH: f32 = 0.42;
/// At the shore, the swash is a wave in water this many deep-water heights deep.
pub(crate) const SWASH_DEPTH: f32 = 0.5;
/// Breaking lifts the mean level at the shore by this share of the deep-water height.
pub(crate) const SET_UP: f32 = 0.14;
/// A sill's depth is that of the shallowest spot in its cell, so most of it is about this much deeper.
pub(crate) const SILL_SLACK_M: f32 = 0.5;
/// The most that each harmonic of a crest is of the one before.
pub(crate) const SHARPEST: f32 = 0.68;
/// Heights come in groups, from three slow waves: how many of each there are in 256 crests.
pub(crate) const GROUPS: [u32; 4] = [37, 59, 97, 0];
/// How much each changes the height. The last is the mean, which makes the mean square 1.
pub(crate) const GROUP_HEIGHTS: [f32; 4] = [0.29, 0.19, 0.135, 0.964];
/// How far each moves a swell's crest, in turns.
pub(crate) const GROUP_SHIFTS: [f32; 4] = [0.04, 0.022, 0.01, 0.0];
/// The length of each along a swell's crest, in wavelengths.
const GROUP_LENGTHS: [f64; 3] = [4.3, -2.3, 1.37];
const OWN_WAVES: u32 = 1 << (32 - TURN_BITS);
/// A system this near to its front's period takes that period.
const SAME_PERIOD: f64 = 0.025;
/// The noise sea dies away in water shallower than this many times its reach.
const NOISE_DEPTH: f64 = 2.0;

/// One front, with the energy that it has now.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Train {
    pub front: usize,
    /// Its waves in 256 of the front's. In shallow water all periods take the same paths, so one bake serves others.
    pub waves: u32,
    /// The square of its RMS wave height in each cascade, and its share of each cascade.
    pub squares_m2: [f32; MOVING_CASCADES],
    pub shares: [f32; MOVING_CASCADES],
    /// The phase that time has run through.
    pub clock: u32,
    /// Each group's phase along the crest, in 2⁻³² turns per metre of x and z.
    pub along_crest: [[i32; 2]; 3],
    /// 1 for a swell, and more for a wind sea, whose crests are shorter and less even.
    pub unevenness: f32,
    pub deep_wavenumber: f32,
    pub frequency_hz: f32,
}

/// What a coast needs to know of the sea at one instant.
#[derive(Debug, Clone, Default)]
pub(crate) struct Surf {
    trains: [Train; MAX_FRONTS],
    count: usize,
    /// For each cascade: its wavelength; the depth in which it starts to be too high; and the share
    /// of it that the wind raises again in a lee.
    pub cascades: [Vec3; MOVING_CASCADES],
    /// 0 where the terrain is too wide for surf.
    pub hands_over: f32,
    pub noise_depth_m: f32,
}

/// The waves over one place.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Inshore {
    pub site: Site,
    /// How much is left of each cascade, and of the noise sea.
    pub weights: [f32; MOVING_CASCADES],
    pub noise_weight: f32,
    /// The trains' height, and the velocity that they give the surface.
    pub surf_m: f32,
    pub velocity_mps: Vec3,
    /// Their mean wavenumber.
    pub wavenumber: f32,
}

impl Inshore {
    pub fn open_sea(rest_m: f64) -> Self {
        let site = Site::open_sea(rest_m);
        Self {
            site,
            weights: [1.0; MOVING_CASCADES],
            noise_weight: 1.0,
            surf_m: 0.0,
            velocity_mps: Vec3::ZERO,
            wavenumber: 0.0,
        }
    }
}

impl Train {
    fn new(index: usize, front: &Front, waves: u32, seed: u64, time: Time) -> Self {
        let approach =
            Approach { period_s: front.approach.period_s * f64::from(OWN_WAVES) / f64::from(waves), ..front.approach };
        let wavelength_m = approach.deep_wavelength_m();
        let unevenness = 1.0 + 1.5 * smoothstep(8.0, 5.0, approach.period_s);
        let across = approach.travel().perp() * (4_294_967_296.0 * unevenness.sqrt() / wavelength_m.max(8.0));
        let rate = (RATE_PER_HZ / front.approach.period_s) as u64 >> (32 - TURN_BITS);
        Self {
            front: index,
            waves,
            clock: phase_after(rate, time.as_micros())
                .wrapping_add(crate::sea::math::random_bits(seed, approach.period_s.to_bits()) as u32),
            along_crest: GROUP_LENGTHS.map(|length| (across / length).as_ivec2().to_array()),
            unevenness: unevenness as f32,
            deep_wavenumber: TAU / wavelength_m as f32,
            frequency_hz: approach.period_s.recip() as f32,
            ..Self::default()
        }
    }

    /// The phase of the wave at a place, in 2⁻³² turns, and its height over the RMS height.
    #[inline]
    fn wave_at(&self, baked: u32, place: Place) -> (u32, f32) {
        let (phase, mut height, mut shift) = (baked.wrapping_sub(self.clock), GROUP_HEIGHTS[3], 0.0);
        for (group, [x, z]) in self.along_crest.into_iter().enumerate() {
            let whole = x.wrapping_mul(place.metres[0]).wrapping_add(z.wrapping_mul(place.metres[1]));
            // In 256ths, so that an offset of many metres does not overflow.
            let further = ((x as f32 * place.offset_m[0] + z as f32 * place.offset_m[1]) / 256.0) as i32;
            let [cosine, sine] =
                unit_circle(phase.wrapping_mul(GROUPS[group]).wrapping_add(whole.wrapping_add(further << 8) as u32));
            height += GROUP_HEIGHTS[group] * cosine;
            shift += GROUP_SHIFTS[group] * sine;
        }
        (phase.wrapping_mul(self.waves).wrapping_add((shift * self.unevenness * 4_294_967_296.0) as i32 as u32), height)
    }
}

impl Surf {
    pub fn new(sea: &Conditions, coast: &Coast) -> Self {
        let (spectral, time) = (&sea.spectral, sea.time);
        let breeze = smoothstep(0.0, 3.0, sea.wind_mps.length());
        let cascade = |index: usize| {
            let band = &spectral.bands[index];
            let regrown = 0.55 * breeze * smoothstep(14.0, 2.0, band.wavelength_m());
            vec3(band.wavelength_m().max(0.1) as f32, (10.0 * band.variance_m2.sqrt()).max(0.1) as f32, regrown as f32)
        };
        let mut surf = Self {
            cascades: std::array::from_fn(cascade),
            hands_over: coast.has_surf().into(),
            noise_depth_m: sea.noise.as_ref().map_or(0.0, |noise| NOISE_DEPTH * noise.reach_m()).max(0.1) as f32,
            ..Self::default()
        };
        let systems = || spectral.spectrum.systems.iter().filter(|system| system.variance_m2() > 0.0);
        let totals_m2: [f64; MOVING_CASCADES] =
            std::array::from_fn(|cascade| systems().map(|system| system.variances_m2[cascade]).sum());
        for system in systems() {
            let likeness = |index: &usize| coast.fronts[*index].approach.likeness(system);
            let Some(front) = (0..coast.fronts.len()).rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else {
                break;
            };
            let ratio = coast.fronts[front].approach.period_s / system.period_s.max(1.0);
            let waves = if (ratio - 1.0).abs() < SAME_PERIOD {
                OWN_WAVES
            } else {
                (ratio * f64::from(OWN_WAVES)).round() as u32
            };
            let slot = surf
                .trains()
                .iter()
                .position(|train| (train.front, train.waves) == (front, waves))
                .unwrap_or_else(|| {
                    if surf.count == MAX_FRONTS {
                        // With no room left, it joins the train that comes from nearest its bearing.
                        return (0..MAX_FRONTS)
                            .max_by(|a, b| {
                                likeness(&surf.trains[*a].front).total_cmp(&likeness(&surf.trains[*b].front))
                            })
                            .unwrap_or(0);
                    }
                    surf.trains[surf.count] = Train::new(front, &coast.fronts[front], waves, spectral.modes.seed, time);
                    surf.count += 1;
                    surf.count - 1
                });
            // The cascades say how much energy there is, and the systems only how it is shared.
            for (cascade, total_m2) in totals_m2.iter().enumerate() {
                let share = system.variances_m2[cascade] / total_m2.max(f64::MIN_POSITIVE);
                surf.trains[slot].shares[cascade] += share as f32;
                surf.trains[slot].squares_m2[cascade] += (8.0 * share * spectral.bands[cascade].variance_m2) as f32;
            }
        }
        surf
    }

    pub fn trains(&self) -> &[Train] {
        &self.trains[..self.count]
    }

    /// The sea rests at `sea_m`.
    pub fn inshore_at(&self, coast: &Coast, place: Place, sea_m: f64) -> Inshore {
        let site = coast.land.site_at(place, sea_m);
        let (depth_m, at_sea, tide_m) =
            (site.sea_depth_m, 1.0 - site.inland, (sea_m - coast.land.recipe.mean_rest_m) as f32);
        let mut inshore =
            Inshore { site, noise_weight: at_sea * ease(depth_m / self.noise_depth_m), ..Inshore::open_sea(sea_m) };
        let (mut handed, mut sheltered) = ([0.0; MOVING_CASCADES], [0.0; MOVING_CASCADES]);
        for (index, cascade) in self.cascades.iter().enumerate() {
            let shoal = ease((KEPT_DEPTH - depth_m / cascade.x) / (KEPT_DEPTH - HANDED_DEPTH));
            // A point on a quarter circle, so that what is kept and what is handed over hold all the energy.
            let deep = 1.0 - shoal * site.mapped * self.hands_over;
            handed[index] = (1.0 - deep * deep) / (1.0 + deep * deep) * at_sea;
            inshore.weights[index] = 2.0 * deep / (1.0 + deep * deep) * ease(depth_m / cascade.y) * at_sea;
        }
        if site.mapped == 0.0 || at_sea == 0.0 {
            return inshore;
        }

        let spot = coast.land.bed.lattice.halved().locate(place);
        let (mut sum, mut height_squares, mut deep_squares) = (Vec3::ZERO, 0.0, 0.0);
        for train in self.trains() {
            let (passage, mut square_m2) = (coast.fronts[train.front].passage_at(spot), 0.0);
            for index in 0..MOVING_CASCADES {
                sheltered[index] += train.shares[index] * (1.0 - passage.exposure);
                square_m2 += train.squares_m2[index] * handed[index] * handed[index];
            }
            let (offered_m, crossed_m) =
                (square_m2.sqrt() * passage.gain, depth_m.min(passage.sill_m + tide_m + SILL_SLACK_M));
            let deep_m = offered_m * ease(2.0 + 2.0 * crossed_m / (offered_m + 0.01));
            if deep_m <= 0.0 {
                continue;
            }
            let (phase, group) = train.wave_at(passage.phase, place);
            let swash_m = SWASH_DEPTH * deep_m * group + 0.01;
            let (felt_m, most_m) = (at_least(depth_m, swash_m), BREAKER_INDEX * at_least(crossed_m, swash_m));
            let unbroken_m = deep_m * group * shoaling(train.deep_wavenumber * felt_m);
            let height_m = unbroken_m * soft_limit(unbroken_m / most_m);
            let ursell = 0.56 * height_m / (train.deep_wavenumber * felt_m * felt_m);
            let lean = ease((height_m / (BREAKER_INDEX * felt_m) - 0.45) / 0.6);
            let [rise, per_radian] =
                crest(phase, SHARPEST * ursell / (SHARPEST + ursell), lean).map(|part| part * height_m);

            inshore.surf_m += rise;
            let turns_per_metre = passage.turns_per_metre * (train.waves as f32 / OWN_WAVES as f32);
            let drift = turns_per_metre * (rise * GRAVITY_MPS2 as f32 / train.frequency_hz);
            sum += vec3(drift.x, -per_radian * TAU * train.frequency_hz, drift.y);
            inshore.wavenumber += TAU * turns_per_metre.length() * height_m * height_m;
            (height_squares, deep_squares) = (height_squares + height_m * height_m, deep_squares + deep_m * deep_m);
        }
        for (index, cascade) in self.cascades.iter().enumerate() {
            inshore.weights[index] *= (1.0 - sheltered[index] * (1.0 - cascade.z) * site.mapped).max(0.0);
        }
        // Trains that each fit the depth may still be too high together.
        let deep_m = f32::sqrt(deep_squares);
        let room_m = BREAKER_INDEX * at_least(depth_m, 1.6 * SWASH_DEPTH * deep_m + 0.01);
        let fitted = room_m / room_m.max(f32::sqrt(height_squares));
        inshore.surf_m = inshore.surf_m * fitted + SET_UP * deep_m * ease(1.0 - depth_m / (2.0 * deep_m + 0.01));
        Inshore { velocity_mps: sum * fitted, wavenumber: inshore.wavenumber / height_squares.max(1e-12), ..inshore }
    }
}

impl Inshore {
    /// Of the sea's own noise and the inland waves, those that count here, each with its weight.
    pub fn with_noises<T>(&self, noises: [Option<T>; 2]) -> impl Iterator<Item = (T, f32)> + use<T> {
        let weighted = noises.into_iter().zip([self.noise_weight, self.site.inland]);
        weighted.filter_map(|(noise, weight)| Some((noise?, weight)).filter(|_| weight > 0.0))
    }

    /// The trains' velocity `below_m` under the surface, by linear theory.
    pub fn velocity_below(&self, below_m: f64) -> Vec3 {
        let (wavenumber, depth_m) =
            (f64::from(self.wavenumber).max(1e-6), f64::from(self.site.sea_depth_m).clamp(0.1, 1e4));
        let decay = |metres: f64| libm::exp(-wavenumber * metres);
        let (direct, from_bottom, at_surface) =
            (decay(below_m.min(depth_m)), decay(2.0 * depth_m - below_m.min(depth_m)), decay(2.0 * depth_m));
        let level = self.velocity_mps.xz() * ((direct + from_bottom) / (1.0 + at_surface)) as f32;
        vec3(level.x, self.velocity_mps.y * ((direct - from_bottom) / (1.0 - at_surface)) as f32, level.y)
    }
}

/// The greater of a depth and a floor for it, with the corner rounded.
#[inline]
fn at_least(depth_m: f32, floor_m: f32) -> f32 {
    vec2(depth_m.max(0.0) * depth_m, floor_m * floor_m).length().sqrt()
}

/// Linear theory's gain in height, to 1%, from the depth times the deep-water wavenumber.
#[inline]
fn shoaling(depth: f32) -> f32 {
    let x = depth.min(2.3);
    ((1.0 + x * (1.0 + x * (0.5 + 0.2 * x))) / (4.0 * x)).sqrt().sqrt()
}

/// About 1 below 1, and 1 over `ratio` above it.
#[inline]
fn soft_limit(ratio: f32) -> f32 {
    let square = ratio.min(1000.0) * ratio.min(1000.0);
    1.0 / (1.0 + (square * square) * (square * square)).sqrt().sqrt().sqrt()
}

/// A wave that is 1 from trough to crest and has a mean of 0, and its change per radian. Each
/// harmonic is `sharpness` times the last (Abreu and others, 2010), and `lean` pitches it forward.
#[inline]
fn crest(phase: u32, sharpness: f32, lean: f32) -> [f32; 2] {
    let turn = unit_circle(phase);
    let below = vec2(1.0 - sharpness * turn[0], sharpness * turn[1]);
    let (over, tilt) = ((below / below.length_squared()).to_array(), vec2(1.0 - 0.7 * lean, lean));
    let wave = complex_product(complex_product((tilt / tilt.length()).to_array(), turn), over);
    (Vec2::new(wave[0], -complex_product(wave, over)[1]) * (0.5 - 0.5 * sharpness * sharpness)).to_array()
}
