//! The noise sea: two layers of gradient noise. Its twin is `shaders/sea/noise.wesl`.

use glam::DVec2;

use super::math::{random_bits, toward};
use crate::Time;
use crate::preset::tables::Noise;

/// Gradient noise rarely comes near ±1, so the nominal amplitude is multiplied by this.
pub const AMPLITUDE_GAIN: f64 = 7.0;
/// How far along each ground axis the two samples that give the slope are taken.
pub(crate) const SLOPE_STEP_M: f64 = 0.35;
pub(crate) const OCTAVES: usize = SWELL_OCTAVES + CHOP_OCTAVES;
/// Odd multipliers: the first two spread lattice coordinates, the last two scramble them.
pub(crate) const HASH: [u32; 4] = [0x8da6_b343, 0xd816_3841, 0x7feb_352d, 0x846c_a68b];

const SWELL_OCTAVES: usize = 2;
const CHOP_OCTAVES: usize = 4;
const SWELL_SHARE: f64 = 0.65;
const CHOP_FREQUENCY: f64 = 2.1;
const CHOP_SPEED: f64 = 1.6;
const CHOP_TURN_DEG: f64 = 155.0;
/// Cells that time moves along the third dimension for each cell that it scrolls.
const MORPH_PER_SCROLL: f64 = 1.4;
/// One lattice cell in fixed point.
const CELL: f64 = 4_294_967_296.0;

#[derive(Debug, Clone)]
struct Layer {
    /// The heading, in lattice cells per metre.
    axis: DVec2,
    cells_per_second: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct NoiseSea {
    layers: [Layer; 2],
    seed: u64,
    pub amplitude_m: f64,
    pub wavelength_m: f64,
    /// Octaves that are shorter are left out.
    shortest_m: f64,
}

/// One octave at one instant.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Octave {
    /// The layer that it belongs to.
    layer: usize,
    /// Its frequency is the layer's, doubled this many times.
    doublings: u32,
    /// Where the world's origin is on its lattice, in 32.32 fixed point.
    origin: [u64; 2],
    /// Seeds of the two lattice planes that the instant lies between.
    pub planes: [u32; 2],
    pub between_planes: f32,
    pub weight: f32,
}

/// The noise sea at one instant.
#[derive(Debug, Clone)]
pub(crate) struct NoiseField {
    axes: [DVec2; 2],
    pub octaves: [Octave; OCTAVES],
    scale_m: f32,
}

impl NoiseSea {
    pub fn new(table: &Noise, seed: u64) -> Self {
        let layer = |heading_deg: f64, frequency: f64, speed: f64| {
            let cells_per_metre = frequency / table.wavelength_m;
            Layer {
                axis: toward(heading_deg) * cells_per_metre,
                cells_per_second: table.speed_mps * speed * cells_per_metre,
            }
        };
        let heading_deg = table.from_deg + 180.0;
        Self {
            layers: [layer(heading_deg, 1.0, 1.0), layer(heading_deg + CHOP_TURN_DEG, CHOP_FREQUENCY, CHOP_SPEED)],
            seed: random_bits(seed, u64::MAX - 1),
            amplitude_m: table.amplitude_m,
            wavelength_m: table.wavelength_m,
            shortest_m: 0.0,
        }
    }

    pub fn without_waves_shorter_than(&self, length_m: f64) -> Self {
        Self { shortest_m: self.shortest_m.max(length_m), ..self.clone() }
    }

    pub fn at(&self, time: Time) -> NoiseField {
        let octaves = std::array::from_fn(|index| {
            let (layer, doublings, share) = match index.checked_sub(SWELL_OCTAVES) {
                None => (0, index as u32, SWELL_SHARE),
                Some(rest) => (1, rest as u32, 1.0 - SWELL_SHARE),
            };
            let travelled = time.as_secs() * self.layers[layer].cells_per_second;
            let fixed = |cells: f64| ((cells * CELL) as i128 as u64) << doublings;
            let seed = random_bits(self.seed, index as u64);
            let third = random_bits(seed, 2).wrapping_add(fixed(travelled * MORPH_PER_SCROLL));
            let plane = |step: u32| random_bits(!seed, u64::from(((third >> 32) as u32).wrapping_add(step))) as u32;
            let is_kept = self.layers[layer].axis.length() * f64::from(1 << doublings) * self.shortest_m <= 1.0;
            Octave {
                layer,
                doublings,
                origin: [random_bits(seed, 0).wrapping_sub(fixed(travelled)), random_bits(seed, 1)],
                planes: [plane(0), plane(1)],
                between_planes: fraction_of(third),
                weight: (share * f64::from(is_kept) / f64::from(2 << doublings)) as f32,
            }
        });
        NoiseField {
            axes: self.layers.each_ref().map(|layer| layer.axis),
            octaves,
            scale_m: (self.amplitude_m * AMPLITUDE_GAIN) as f32,
        }
    }

    /// No crest or trough goes past this: about twice the tallest in two million samples.
    pub fn reach_m(&self) -> f64 {
        0.75 * AMPLITUDE_GAIN * self.amplitude_m
    }
}

impl NoiseField {
    /// Heights above the rest level. Lanes do not interact, so every width gives the same bits.
    #[inline(always)]
    pub fn noise_height<const LANES: usize>(&self, points: &[DVec2; LANES]) -> [f32; LANES] {
        let mut on_layer = [[[0; LANES]; 2]; 2];
        for (layer, [along, across]) in on_layer.iter_mut().enumerate() {
            for lane in 0..LANES {
                [along[lane], across[lane]] = self.on_layer(layer, points[lane]);
            }
        }
        let mut heights = [0.0; LANES];
        for octave in &self.octaves {
            let [along, across] = &on_layer[octave.layer];
            // Apart from the noise, whose loop would otherwise run at the width of these 64-bit numbers.
            let (mut cells, mut fractions) = ([[0; LANES]; 2], [[0.0; LANES]; 2]);
            for lane in 0..LANES {
                ([cells[0][lane], cells[1][lane]], [fractions[0][lane], fractions[1][lane]]) =
                    octave.locate([along[lane], across[lane]]);
            }
            for lane in 0..LANES {
                heights[lane] += octave.weight
                    * gradient_noise(
                        octave,
                        [cells[0][lane], cells[1][lane]],
                        [fractions[0][lane], fractions[1][lane]],
                    );
            }
        }
        for height in &mut heights {
            *height *= self.scale_m;
        }
        heights
    }

    pub fn noise_slope(&self, point: DVec2) -> DVec2 {
        let [here, east, south] =
            self.noise_height(&[point, point + DVec2::X * SLOPE_STEP_M, point + DVec2::Y * SLOPE_STEP_M]);
        DVec2::new(f64::from(east - here), f64::from(south - here)) / SLOPE_STEP_M
    }

    /// An octave's heading in cells per metre, and the cell and fraction that `point` lies at.
    #[cfg(feature = "render")]
    pub fn lattice_at(&self, octave: &Octave, point: DVec2) -> (DVec2, [u32; 2], [f32; 2]) {
        let (cell, fraction) = octave.locate(self.on_layer(octave.layer, point));
        (self.axes[octave.layer] * f64::from(1 << octave.doublings), cell, fraction)
    }

    #[inline(always)]
    fn on_layer(&self, layer: usize, point: DVec2) -> [u64; 2] {
        let axis = self.axes[layer] * CELL;
        [axis.dot(point) as i64 as u64, axis.perp_dot(point) as i64 as u64]
    }
}

impl Octave {
    #[inline(always)]
    fn locate(&self, on_layer: [u64; 2]) -> ([u32; 2], [f32; 2]) {
        let along = (on_layer[0] << self.doublings).wrapping_add(self.origin[0]);
        let across = (on_layer[1] << self.doublings).wrapping_add(self.origin[1]);
        ([(along >> 32) as u32, (across >> 32) as u32], [fraction_of(along), fraction_of(across)])
    }
}

/// The 24 bits of a fixed-point fraction that an f32 holds exactly.
#[inline(always)]
fn fraction_of(fixed: u64) -> f32 {
    (fixed as u32 >> 8) as i32 as f32 * (1.0 / 16_777_216.0)
}

#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

#[inline(always)]
pub(super) fn scramble(key: u32) -> u32 {
    let bits = (key ^ (key >> 16)).wrapping_mul(HASH[2]);
    (bits ^ (bits >> 15)).wrapping_mul(HASH[3])
}

/// A corner's gradient times the offset from it. Each component is 10 signed bits, scaled by 2³¹.
#[inline(always)]
fn corner(key: u32, x: f32, y: f32, z: f32) -> f32 {
    let bits = scramble(key);
    bits as i32 as f32 * x + (bits << 10) as i32 as f32 * y + (bits << 20) as i32 as f32 * z
}

#[inline(always)]
fn plane_noise(seed: u32, cell: [u32; 2], [x, y]: [f32; 2], z: f32) -> f32 {
    let (x0, y0) = (cell[0].wrapping_mul(HASH[0]), cell[1].wrapping_mul(HASH[1]));
    let (x1, y1) = (x0.wrapping_add(HASH[0]), y0.wrapping_add(HASH[1]));
    let near = lerp(corner(x0 ^ y0 ^ seed, x, y, z), corner(x1 ^ y0 ^ seed, x - 1.0, y, z), fade(x));
    let far = lerp(corner(x0 ^ y1 ^ seed, x, y - 1.0, z), corner(x1 ^ y1 ^ seed, x - 1.0, y - 1.0, z), fade(x));
    lerp(near, far, fade(y))
}

#[inline(always)]
fn gradient_noise(octave: &Octave, cell: [u32; 2], fraction: [f32; 2]) -> f32 {
    let z = octave.between_planes;
    let before = plane_noise(octave.planes[0], cell, fraction, z);
    let after = plane_noise(octave.planes[1], cell, fraction, z - 1.0);
    lerp(before, after, fade(z)) * (1.0 / 2_147_483_648.0)
}
