//! The water's motion below the surface, summed wave by wave.

use glam::{DVec3, dvec3};

use super::SpectralSea;
use super::cascade::{BINS, CASCADES, MAX_WAVES, MOVING_CASCADES, Place, TEXEL_BITS, waves_of};
use super::phase::{complex_product, phase_after, unit_circle};
use crate::Time;

/// Waves that have faded by more e-folds than this are left out.
const FADED: f64 = 16.0;

/// What the waves do under the surface.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Orbit {
    pub velocity_mps: DVec3,
    /// Their pressure, as a height of water.
    pub head_m: f64,
}

/// Horizontal and vertical motion as shares of the surface's: cosh and sinh, scaled not to overflow. Pressure follows
/// the first.
pub(crate) fn profile(wavenumber: f64, below_m: f64, depth_m: f64) -> [f32; 2] {
    let (decay, below_m) = (|metres: f64| libm::exp(-wavenumber * metres), below_m.min(depth_m));
    let (direct, from_bottom, at_surface) = (decay(below_m), decay(2.0 * depth_m - below_m), decay(2.0 * depth_m));
    [((direct + from_bottom) / (1.0 + at_surface)) as f32, ((direct - from_bottom) / (1.0 - at_surface)) as f32]
}

impl SpectralSea {
    /// For the water that rests `below_m` under a place on the tiles, by linear wave theory.
    pub fn orbit(&self, place: Place, below_m: f64, time: Time, weights: &[f32; MOVING_CASCADES]) -> Orbit {
        let below_m = below_m.min(self.modes.depth_m);
        let mut sum = Orbit::default();
        for (index, _) in self.moving_bands().filter(|(index, _)| weights[*index] > 0.0) {
            let cascade = &CASCADES[index];
            let ([a, b], [x, z], [u, v]) =
                (cascade.texels_per_metre(), place.offset_m, cascade.tile_position(place.metres));
            let further = |texels: f32| (f64::from(texels) * f64::from(1 << TEXEL_BITS)) as i64 as u32;
            let (u, v) = (u.wrapping_add(further(a * x + b * z)), v.wrapping_add(further(a * z - b * x)));
            let fundamental = cascade.fundamental();
            // By the square of the waves across the tile, which many bins share.
            let mut profiles = [None; (MAX_WAVES * MAX_WAVES + 1) as usize];
            // Each bin of the first half stands for its opposite too.
            for (bin, (waves, mode)) in
                self.bins_of(index)[..BINS / 2].iter().zip(&self.modes.waves[index * BINS..]).enumerate()
            {
                let [along, across] = waves_of(bin);
                let square = along * along + across * across;
                let Some(known) =
                    profiles.get_mut(square as usize).filter(|_| f64::from(mode.wavenumber) * below_m < FADED)
                else {
                    continue;
                };
                let [horizontal, vertical] = *known.get_or_insert_with(|| {
                    profile(fundamental * f64::from(square).sqrt(), below_m, self.modes.depth_m)
                });
                let phase = u.wrapping_mul(along as u32).wrapping_add(v.wrapping_mul(across as u32));
                let (turn, here) = (unit_circle(phase_after(waves.rate, time.as_micros())), unit_circle(phase));
                let [real, imaginary] = complex_product(waves.rise(turn), here);
                let (sway, weight) = (-imaginary * horizontal, f64::from(2.0 * weights[index] / mode.sharpen));
                sum.velocity_mps +=
                    dvec3((waves.sway[0] * sway).into(), (real * vertical).into(), (waves.sway[1] * sway).into())
                        * weight;
                sum.head_m += f64::from(complex_product(waves.height(turn), here)[0] * horizontal) * weight;
            }
        }
        sum
    }
}
