//! The waves of events, and what they do under the surface. Its twin is `shaders/events/wave.wesl`.
//!
//! Lanes are only ever summed by [`total`], since glam's own order differs between machines.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::sea::lanes::rounded;
use crate::sea::math::{ease, fading};

/// Wakes have no waves shorter than twice this, but in the picture.
pub(crate) const FINEST_M: f32 = 0.3;
/// Of x (1 − 4x²) times a polynomial in x², which is sin 2πx to 2 × 10⁻⁵ and is 0 at both ends of a turn.
pub(crate) const TURN_SERIES: [f32; 4] = [6.28307, -16.1998, 16.5798, -8.2199];

#[inline(always)]
pub(super) fn total(lanes: Vec4) -> f32 {
    (lanes.x + lanes.y) + (lanes.z + lanes.w)
}

#[inline(always)]
pub(super) fn sine_of_turns(turns: f32) -> f32 {
    let (x, [a, b, c, d]) = (turns - rounded(turns).0, TURN_SERIES);
    let squared = x * x;
    x * (1.0 - 4.0 * squared) * (a + squared * (b + squared * (c + squared * d)))
}

/// How much of a wave a grid of this spacing carries: all that spans four cells, and none that spans two.
#[inline(always)]
pub(super) fn carried(wavenumber: f32, spacing_m: f32) -> f32 {
    ease(2.0 - wavenumber * (4.0 * spacing_m / TAU))
}

/// What one wave does at the surface.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Ripple {
    pub wavenumber: f32,
    pub height_m: f32,
    pub rise_mps: f32,
    pub flow_mps: Vec2,
}

/// What events do at some depth under one place.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Felt {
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

impl Ripple {
    #[inline(always)]
    pub fn felt(self, below_m: f32) -> Felt {
        let (Self { wavenumber, height_m, rise_mps, flow_mps }, [left, lost]) =
            (self, fading(self.wavenumber * below_m));
        Felt {
            height_m,
            head_m: height_m * left,
            relief: height_m * wavenumber * (left + lost),
            velocity_mps: Vec3::new(flow_mps.x, rise_mps, flow_mps.y) * left,
            steepness: height_m * wavenumber * left,
        }
    }
}

impl Felt {
    pub fn plus(self, other: Self) -> Self {
        Self {
            height_m: self.height_m + other.height_m,
            head_m: self.head_m + other.head_m,
            relief: self.relief + other.relief,
            velocity_mps: self.velocity_mps + other.velocity_mps,
            steepness: self.steepness + other.steepness,
        }
    }

    pub fn times(self, share: f32) -> Self {
        bytemuck::must_cast(bytemuck::must_cast::<_, [f32; 7]>(self).map(|part| part * share))
    }
}
