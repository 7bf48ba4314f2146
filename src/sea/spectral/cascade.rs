//! The periodic tiles that carry a spectrum, and which waves each one holds.
//! Its twin is `shaders/sea/cascade.wesl`.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, Vec2, dvec2};

use crate::sea::math::smoothstep;

/// Texels along a tile's side.
pub(crate) const TEXELS: usize = 128;
/// The most waves across a tile: each is at least four texels long, which a spline follows well.
pub(crate) const MAX_WAVES: i32 = 32;
/// Wave vectors along each axis of a cascade's spectrum.
pub(crate) const BINS_ACROSS: usize = 2 * MAX_WAVES as usize + 1;
pub(crate) const BINS: usize = BINS_ACROSS * BINS_ACROSS;
/// The first cascades move vertices and exist on both sides. The rest only shade.
pub(crate) const MOVING_CASCADES: usize = 5;
/// One tile in fixed point.
const TILE: f64 = 4_294_967_296.0;
/// Bits of a fixed-point tile coordinate that lie below its texel.
pub(crate) const TEXEL_BITS: u32 = 32 - TEXELS.ilog2();

/// Each is turned its own way, and no two sizes have a simple ratio, so that tiles never line up.
pub(crate) const CASCADES: [Cascade; 8] = [
    Cascade::new(3571.0, [12, 5, 13]),
    Cascade::new(1213.0, [5, 12, 13]),
    Cascade::new(409.0, [60, 11, 61]),
    Cascade::new(139.0, [21, 20, 29]),
    Cascade::new(47.3, [7, 24, 25]),
    Cascade::new(11.1, [15, 8, 17]),
    Cascade::new(2.63, [3, 4, 5]),
    Cascade::new(0.61, [35, 12, 37]),
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cascade {
    /// The tile's first axis in 2⁻³² tiles per metre; the second is at a right angle to it.
    /// Whole numbers, so a position in whole metres maps onto the tile with no rounding at all.
    pub axis: [i64; 2],
}

/// A world position as whole metres and the rest, which f32 can hold anywhere in the world.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Place {
    pub metres: [i32; 2],
    pub offset_m: [f32; 2],
}

impl Place {
    #[inline(always)]
    pub fn of(point: DVec2) -> Self {
        // Adding 1.5 × 2⁵² rounds, and leaves the whole number in the low bits.
        let shifted = point + 6_755_399_441_055_744.0;
        let offset_m = (point - (shifted - 6_755_399_441_055_744.0)).as_vec2().to_array();
        Self { metres: [shifted.x.to_bits() as i32, shifted.y.to_bits() as i32], offset_m }
    }

    pub fn moved(self, by_m: Vec2) -> Self {
        Self { offset_m: (Vec2::from(self.offset_m) + by_m).to_array(), ..self }
    }

    pub fn point(self) -> DVec2 {
        IVec2::from(self.metres).as_dvec2() + Vec2::from(self.offset_m).as_dvec2()
    }
}

impl Cascade {
    /// The turn is the angle of a right triangle with whole sides, which needs no trigonometry.
    const fn new(size_m: f64, [adjacent, opposite, hypotenuse]: [i32; 3]) -> Self {
        let scale = TILE / size_m / hypotenuse as f64;
        Self { axis: [(adjacent as f64 * scale) as i64, (opposite as f64 * scale) as i64] }
    }

    pub fn tiles_per_metre(&self) -> DVec2 {
        dvec2(self.axis[0] as f64, self.axis[1] as f64) / TILE
    }

    #[inline(always)]
    pub fn texels_per_metre(&self) -> [f32; 2] {
        (self.tiles_per_metre() * TEXELS as f64).as_vec2().to_array()
    }

    /// The wavenumber of a wave as long as the tile, in radians per metre.
    pub fn fundamental(&self) -> f64 {
        TAU * self.tiles_per_metre().length()
    }

    /// In radians per metre, along x and z.
    pub fn wave_vector(&self, bin: usize) -> DVec2 {
        let [along, across] = waves_of(bin).map(f64::from);
        let axis = self.tiles_per_metre() * TAU;
        axis * along + axis.perp() * across
    }

    /// Where on the tile a position in whole metres lies, in 2⁻³² tiles.
    #[inline(always)]
    pub fn tile_position(&self, metres: [i32; 2]) -> [u32; 2] {
        let (a, b) = (self.axis[0] as u32, self.axis[1] as u32);
        let (x, z) = (metres[0] as u32, metres[1] as u32);
        [a.wrapping_mul(x).wrapping_add(b.wrapping_mul(z)), a.wrapping_mul(z).wrapping_sub(b.wrapping_mul(x))]
    }
}

/// How many waves of a bin fit across the tile, along each of its axes.
#[inline(always)]
pub(crate) fn waves_of(bin: usize) -> [i32; 2] {
    [(bin / BINS_ACROSS) as i32 - MAX_WAVES, (bin % BINS_ACROSS) as i32 - MAX_WAVES]
}

/// The bin whose waves travel the other way.
pub(crate) fn opposite_of(bin: usize) -> usize {
    BINS - 1 - bin
}

/// The share of the energy at `wavenumber` that each cascade holds. Neighbours overlap widely, so
/// most waves lie on two tiles that repeat differently.
pub(crate) fn shares(wavenumber: f64) -> [f64; CASCADES.len()] {
    let claims: [f64; CASCADES.len()] = std::array::from_fn(|index| {
        let waves = wavenumber / CASCADES[index].fundamental();
        // A tile with only a few waves across it shows as a tile.
        let enough = match index {
            0 => 1.0,
            MOVING_CASCADES.. => smoothstep(5.5, 7.5, waves),
            _ => smoothstep(4.0, 10.0, waves),
        };
        enough * (1.0 - smoothstep(24.0, f64::from(MAX_WAVES), waves))
    });
    let total: f64 = claims.iter().sum();
    claims.map(|claim| if total > 0.0 { claim / total } else { 0.0 })
}
