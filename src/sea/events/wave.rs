//! Four waves at once, and what they do under the surface. Its twin is `shaders/events/wave.wesl`.
//!
//! Lanes are only ever summed by [`total`], since glam's own order differs between machines.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::sea::math::fading;

/// Wakes have no waves shorter than twice this, but in the picture.
pub(crate) const FINEST_M: f32 = 0.3;
/// Of x (1 − 4x²) times a polynomial in x², which is sin 2πx to 2 × 10⁻⁵ and is 0 at both ends of a turn.
pub(crate) const TURN_SERIES: [f32; 4] = [6.28307, -16.1998, 16.5798, -8.2199];

#[inline(always)]
pub(super) fn eased(x: Vec4) -> Vec4 {
    let t = x.max(Vec4::ZERO).min(Vec4::ONE);
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub(super) fn total(lanes: Vec4) -> f32 {
    (lanes.x + lanes.y) + (lanes.z + lanes.w)
}

#[inline(always)]
pub(super) fn sine_of_turns(turns: Vec4) -> Vec4 {
    let (x, [a, b, c, d]) = (turns - (turns + 0.5).floor(), TURN_SERIES);
    let squared = x * x;
    x * (1.0 - 4.0 * squared) * (a + squared * (b + squared * (c + squared * d)))
}

/// How much of each wave a grid of this spacing carries: all that spans four cells, and none that spans two.
#[inline(always)]
pub(super) fn carried(wavenumbers: Vec4, spacing_m: f32) -> Vec4 {
    eased(2.0 - wavenumbers * (4.0 * spacing_m / TAU))
}

/// What events do at some depth under one place.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Felt {
    pub below_m: f32,
    /// At the surface.
    pub height_m: f32,
    /// The pressure that they add there, as a height of water.
    pub head_m: f32,
    /// What that falls short of the height by, for each metre down.
    pub relief: f32,
    pub velocity_mps: Vec3,
    /// The sum of each one's height and wavenumber, as felt there.
    pub steepness: f32,
}

impl Felt {
    /// One wave, by what it does at the surface.
    pub(super) fn add(&mut self, wavenumber: f32, height_m: f32, rise_mps: f32, flow_mps: Vec2) {
        let [left, lost] = fading(wavenumber * self.below_m);
        self.height_m += height_m;
        self.head_m += height_m * left;
        self.relief += height_m * wavenumber * (left + lost);
        self.velocity_mps += Vec3::new(flow_mps.x, rise_mps, flow_mps.y) * left;
        self.steepness += height_m * wavenumber * left;
    }

    pub fn times(self, share: f32) -> Self {
        let Self { below_m, height_m, head_m, relief, velocity_mps, steepness } = self;
        Self {
            below_m,
            height_m: height_m * share,
            head_m: head_m * share,
            relief: relief * share,
            velocity_mps: velocity_mps * share,
            steepness: steepness * share,
        }
    }
}
