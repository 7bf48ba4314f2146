//! The rise that makes crests higher than troughs are deep. Its twin is `shaders/sea/second_order.wesl`.
//!
//! Water that moves in circles already has Stokes's sum frequencies. What it lacks of second-order theory is
//! ½ a a′ min(k, k′) cos(θ − θ′) for each pair of waves. With the mean of min(k, k′) in its place, that is the square of
//! the orbit's radius.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::modes::Modes;
use crate::sea::math::smoothstep;

/// The rise comes in up to this choppiness, so that at 0 the sea is linear.
const FULL_CHOPPINESS: f64 = 0.25;
/// The mean wavenumber times the height's deviation. No real sea is steeper, and the series would not hold.
const STEEPEST: f64 = 0.1;

/// What the squares of height and of sway are multiplied by, per metre.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SecondOrder(pub Vec2);

/// How much of second-order theory a sea has.
pub(crate) fn nonlinearity(choppiness: f64) -> f64 {
    smoothstep(0.0, FULL_CHOPPINESS, choppiness)
}

/// The mean of the lesser wavenumber of two waves, each drawn by its variance.
pub(super) fn lesser_wavenumber(density_m2_per_hz: &[f64], modes: &Modes) -> f64 {
    let (mut shorter_m2, mut sum) = (0.0, 0.0);
    for (ring, density) in modes.rings.iter().zip(density_m2_per_hz).rev() {
        let variance_m2 = density * ring.width_hz;
        sum += ring.wavenumber * variance_m2 * (variance_m2 + 2.0 * shorter_m2);
        shorter_m2 += variance_m2;
    }
    if shorter_m2 > 1e-12 { (sum / (shorter_m2 * shorter_m2)).min(STEEPEST / shorter_m2.sqrt()) } else { 0.0 }
}

impl SecondOrder {
    /// `sway_ratio` is the variance of the sway over that of the height.
    pub(super) fn new(wavenumber: f64, sway_ratio: f64) -> Self {
        Self(Vec2::new((0.5 * wavenumber) as f32, (0.5 * wavenumber / sway_ratio.max(1e-12)) as f32))
    }

    #[inline(always)]
    pub fn raised(self, [x, height_m, z]: [f32; 3]) -> f32 {
        height_m + (self.0.x * height_m * height_m + self.0.y * (x * x + z * z))
    }

    /// The change in the raised height that goes with a change in the displacement.
    pub fn raised_change(self, moved_m: Vec3, change: Vec3) -> f32 {
        change.y + 2.0 * (self.0.x * moved_m.y * change.y + self.0.y * moved_m.xz().dot(change.xz()))
    }
}
