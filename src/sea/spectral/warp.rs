//! The way from the world onto the tiles. Its twin is `shaders/sea/warp.wesl`.
//!
//! A slow domain warp keeps the tiles from repeating, and a steady stream carries them along.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, Mat2, Vec2};

use super::cascade::Place;
use super::spline::Places;
use crate::Time;
use crate::sea::lanes::rounded;

/// The first half move x, and the rest z.
pub(crate) const WARP_MODES: usize = 16;
/// From a phase in 2⁻³² turns, read as signed, to a number from -1 to 1.
pub(crate) const HALF_TURNS: f32 = 1.0 / 2_147_483_648.0;

/// Each mode is a triangle wave, eased. All are level at the origin.
pub(crate) struct WarpModes {
    /// In 2⁻³² turns per metre of x and of z.
    pub waves: [[i32; WARP_MODES]; 2],
    /// From trough to crest.
    pub heights_m: [f32; WARP_MODES],
}

pub(crate) const WARP: WarpModes = {
    // Four bearings 45° apart, from this one; their wavelengths; and their steepest slope. The short ones tell a small
    // tile from its neighbour within a few kilometres, and the long ones add up across the largest.
    const GROUPS: [([f64; 2], [f64; 4], f64); 4] = [
        ([0.96, 0.28], [2710.0, 4430.0, 3370.0, 5290.0], 0.023),
        ([0.8, 0.6], [14_300.0, 12_100.0, 15_700.0, 13_300.0], 0.02),
        ([0.28, 0.96], [4790.0, 2930.0, 3910.0, 3110.0], 0.023),
        ([1.0, 0.0], [12_700.0, 15_100.0, 13_700.0, 11_900.0], 0.02),
    ];
    let (mut modes, mut group) = (WarpModes { waves: [[0; WARP_MODES]; 2], heights_m: [0.0; WARP_MODES] }, 0);
    while group < GROUPS.len() {
        let (([mut x, mut z], lengths_m, mut slope), mut index) = (GROUPS[group], 0);
        while index < 4 {
            let (mode, length_m) = (4 * group + index, lengths_m[index]);
            modes.waves[0][mode] = (x * 4_294_967_296.0 / length_m) as i32;
            modes.waves[1][mode] = (z * 4_294_967_296.0 / length_m) as i32;
            modes.heights_m[mode] = (slope * length_m / 3.0) as f32;
            // Alternate signs cancel about the origin, so that waves there have their true lengths.
            (x, z, slope, index) = ((x - z) * FRAC_1_SQRT_2, (x + z) * FRAC_1_SQRT_2, -slope, index + 1);
        }
        group += 1;
    }
    modes
};

#[inline(always)]
pub(crate) fn half_turns(mode: usize, Place { metres, offset_m }: Place) -> f32 {
    let (x, z) = (WARP.waves[0][mode], WARP.waves[1][mode]);
    let whole = x.wrapping_mul(metres[0]).wrapping_add(z.wrapping_mul(metres[1]));
    (whole as f32 + (x as f32 * offset_m[0] + z as f32 * offset_m[1])) * HALF_TURNS
}

#[inline(always)]
fn term_m(mode: usize, place: Place) -> f32 {
    let across = half_turns(mode, place).abs() - 0.5;
    across * (1.5 - 2.0 * across * across) * WARP.heights_m[mode]
}

/// Along x and z, from a lane's terms.
#[inline(always)]
fn summed<const LANES: usize>(terms: &[[f32; LANES]; WARP_MODES], lane: usize) -> [f32; 2] {
    let sum = |t: &[[f32; LANES]]| {
        ((t[0][lane] + t[4][lane]) + (t[2][lane] + t[6][lane]))
            + ((t[1][lane] + t[5][lane]) + (t[3][lane] + t[7][lane]))
    };
    [sum(&terms[..8]), sum(&terms[8..])]
}

#[cfg(feature = "render")]
pub(crate) fn warp_at(place: Place) -> [f32; 2] {
    summed(&std::array::from_fn(|mode| [term_m(mode, place)]), 0)
}

/// The Jacobian of a place on the tiles by its place in the world.
pub(crate) fn stretch_at(place: Place) -> Mat2 {
    let gradient = |first: usize| {
        (first..first + WARP_MODES / 2).fold(Vec2::ZERO, |sum, mode| {
            let (turned, waves) = (half_turns(mode, place), WARP.waves.map(|axis| axis[mode] as f32 * HALF_TURNS));
            sum + Vec2::from(waves) * (6.0 * turned * (1.0 - turned.abs()) * WARP.heights_m[mode])
        })
    };
    Mat2::from_cols(gradient(0) + Vec2::X, gradient(WARP_MODES / 2) + Vec2::Y).transpose()
}

/// A move on the tiles, from `place`, as a move in the world: the midpoint rule.
pub(crate) fn unwarped(place: Place, on_tiles_m: Vec2) -> Vec2 {
    let rough_m = stretch_at(place).inverse() * on_tiles_m;
    stretch_at(place.moved(0.5 * rough_m)).inverse() * on_tiles_m
}

/// How far the stream has carried the tiles. Its whole metres wrap, as a tile's position does.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Carried(pub Place);

impl Carried {
    pub fn new(stream_mps: DVec2, time: Time) -> Self {
        let moved_m = stream_mps * time.as_secs();
        let whole = moved_m.as_i64vec2();
        Self(Place { metres: whole.as_ivec2().to_array(), offset_m: (moved_m - whole.as_dvec2()).as_vec2().to_array() })
    }

    /// Where a place in the world lies on the tiles.
    #[inline(always)]
    pub fn on_tiles(self, place: Place) -> Place {
        self.all_on_tiles(Places::<1>::of(|_| place)).get(0)
    }

    #[inline(always)]
    pub fn all_on_tiles<const LANES: usize>(self, mut places: Places<LANES>) -> Places<LANES> {
        let mut terms = [[0.0; LANES]; WARP_MODES];
        for (mode, terms) in terms.iter_mut().enumerate() {
            for (lane, term) in terms.iter_mut().enumerate() {
                *term = term_m(mode, places.get(lane));
            }
        }
        for lane in 0..LANES {
            for (axis, warp_m) in summed(&terms, lane).into_iter().enumerate() {
                let ((whole_m, whole), metres) = (rounded(warp_m), &mut places.metres[axis][lane]);
                *metres = metres.wrapping_add(whole).wrapping_sub(self.0.metres[axis]);
                places.offset_m[axis][lane] += (warp_m - whole_m) - self.0.offset_m[axis];
            }
        }
        places
    }
}
