//! How high and what shape the trains' sum may be in the depth of the moment. Its twin is `shaders/sea/breaking.wesl`.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::train::{Train, Wave};
use crate::sea::math::ease;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// A wave breaks when its height is this share of the depth (McCowan).
pub(crate) const BREAKER_INDEX: f32 = 0.78;
/// At the shore, the swash is a wave in water this many deep-water heights deep.
pub(crate) const SWASH_DEPTH: f32 = 0.5;
/// A wave higher than this many times the RMS has broken further out, and runs up no further.
pub(crate) const HIGHEST_SWASH: f32 = 1.4;
/// Breaking lifts the mean level at the shore by this share of the deep-water height.
pub(crate) const SET_UP: f32 = 0.14;
/// The most that each harmonic of a crest is of the one before.
pub(crate) const SHARPEST: f32 = 0.68;
/// The half-width of a rearing wave's face, in radians of its phase, is this times its frequency.
/// So a longer wave's face is steeper, and all have the same curvature for the mesh to follow.
pub(crate) const REARED_S: f32 = 1.09;
/// The deep-water wavenumber of a wave of 1 Hz.
pub(crate) const WAVENUMBER_PER_HZ2: f32 = TAU * TAU / GRAVITY_MPS2 as f32;

/// The trains over one place, before any has broken.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Unbroken {
    pub wave: Wave,
    /// The mean square amplitude, before they shoal and after.
    deep_m2: f32,
    shoaled_m2: f32,
    /// Each times the second of those.
    frequency_hz: f32,
    stokes_wavenumber: f32,
    crossed_m: f32,
}

/// What their sum has become.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Broken {
    pub height_m: f32,
    /// What the sum was multiplied by.
    pub factor: Vec2,
    /// What a change in the sum is multiplied by, once this share of the part that changes its size is taken out.
    change_factor: Vec2,
    held: f32,
    /// From trough to crest, and how far the crest is behind the middle of the face, as the tangent of half its phase.
    pub whole_m: f32,
    pub crest_lag: f32,
    /// Its height if it did not break, over the height at which it does.
    pub overload: f32,
    pub frequency_hz: f32,
    /// The trains' RMS height before they shoal, times this wave's share of that.
    pub offered_m: f32,
}

impl Unbroken {
    /// One train's part of the sum, from its RMS before it shoals and after. It has crossed water `crossed_m` deep.
    #[inline(always)]
    pub fn of(train: &Train, wave: Wave, [deep_m, shoaled_m]: [f32; 2], crossed_m: f32) -> Self {
        let square_m2 = shoaled_m * shoaled_m;
        Self {
            wave,
            deep_m2: deep_m * deep_m,
            shoaled_m2: square_m2,
            frequency_hz: square_m2 * train.frequency_hz,
            stokes_wavenumber: square_m2 * train.stokes_wavenumber,
            crossed_m: square_m2 * crossed_m,
        }
    }

    /// `sharpening` is how much there is of Stokes's second harmonic in deep water, and of its growth in shallow.
    #[inline(always)]
    pub fn broken(&self, depth_m: f32, sharpening: Vec2) -> Broken {
        if self.shoaled_m2 < 1e-14 {
            return Broken::default();
        }
        let (size_m, mean) = (self.wave.value.length() + 1e-9, 1.0 / self.shoaled_m2);
        let (unbroken_m, deep_m, group) = (2.0 * size_m, 2.0 * self.deep_m2.sqrt(), size_m * mean.sqrt());
        let swash_m = SWASH_DEPTH * deep_m * group * soft_limit(group / HIGHEST_SWASH) + 0.01;
        let (felt_m, most_m) = (at_least(depth_m, swash_m), BREAKER_INDEX * at_least(self.crossed_m * mean, swash_m));
        let (limited_m, frequency_hz) = (unbroken_m * soft_limit(unbroken_m / most_m), self.frequency_hz * mean);
        let shallowness = 0.375 / (WAVENUMBER_PER_HZ2 * frequency_hz * frequency_hz * felt_m * felt_m);
        let harmonic = limited_m * sharpening.dot(vec2(0.25 * self.stokes_wavenumber * mean, shallowness));
        let (usual, load) = (SHARPEST * harmonic / (SHARPEST + harmonic), unbroken_m / (BREAKER_INDEX * felt_m));
        // Long swell rears just before it breaks, and a steep sea only spills.
        let steepness = deep_m * frequency_hz * frequency_hz * (WAVENUMBER_PER_HZ2 / TAU);
        let rearing = ease((load - 0.45) / 0.35) * ease(2.2 - load) * ease((0.017 - steepness) / 0.01);
        let width = (REARED_S * frequency_hz).max(0.06);
        let sharpness =
            usual + ((1.0 - width) / (1.0 + width) - usual).max(0.0) * rearing * ease(limited_m - 0.2) * sharpening.y;
        // A sharper wave with the same energy is higher.
        let roundness = (1.0 - sharpness * sharpness).sqrt();
        let kept = soft_limit(unbroken_m / (roundness * most_m));
        let lean = ease((limited_m / (BREAKER_INDEX * felt_m) - 0.45) / 0.6).max(rearing * sharpening.y);
        // Each harmonic is `sharpness` times the last, and `lean` pitches the crest forward (Abreu and others, 2010).
        let below = Vec2::X - self.wave.value * (sharpness / size_m);
        let (over, tilt) = (vec2(below.x, -below.y) / below.length_squared(), vec2(1.0 - 0.7 * lean, lean));
        let factor = tilt.rotate(over) * (kept * roundness / tilt.length());
        let set_up_m = SET_UP * deep_m * ease(1.0 - depth_m / (2.0 * deep_m + 0.01));
        Broken {
            height_m: factor.rotate(self.wave.value).x + set_up_m,
            factor,
            change_factor: factor.rotate(over),
            held: 1.0 - eighth_power(kept),
            whole_m: unbroken_m * kept / roundness,
            crest_lag: (1.0 - sharpness) / (1.0 + sharpness) * tilt.y / (tilt.length() + tilt.x),
            // A breaker that has crossed a bar forms again in deeper water.
            overload: load * ease((most_m / (BREAKER_INDEX * felt_m) - 0.35) / 0.25),
            frequency_hz,
            offered_m: deep_m * group,
        }
    }

    /// The change in the broken height that goes with a change in the sum.
    pub fn broken_change(&self, broken: &Broken, change: Vec2) -> f32 {
        let way = self.wave.value.normalize_or_zero();
        broken.change_factor.rotate(change - way * (way.dot(change) * broken.held)).x
    }
}

/// The greater of a depth and a floor for it, with the corner rounded.
#[inline(always)]
pub(super) fn at_least(depth_m: f32, floor_m: f32) -> f32 {
    vec2(depth_m.max(0.0) * depth_m, floor_m * floor_m).length().sqrt()
}

#[inline(always)]
fn eighth_power(x: f32) -> f32 {
    let fourth = (x * x) * (x * x);
    fourth * fourth
}

/// About 1 below 1, and 1 over `ratio` above it.
#[inline(always)]
fn soft_limit(ratio: f32) -> f32 {
    // Smaller ratios would make slow subnormal numbers.
    1.0 / (1.0 + eighth_power(ratio.clamp(0.01, 1000.0))).sqrt().sqrt().sqrt()
}
