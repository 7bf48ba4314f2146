//! The water's motion below the surface, summed wave by wave.

use glam::{DVec3, dvec3};

use super::SpectralSea;
use super::cascade::{BINS, CASCADES, MAX_WAVES, MOVING_CASCADES, Place, TEXEL_BITS, waves_of};
use super::phase::{complex_product, phase_after, unit_circle};
use crate::Time;

/// Waves that have faded by more e-folds than this are left out.
const FADED: f64 = 16.0;

impl SpectralSea {
    /// The velocity of the water that rests `below_m` under `place`, by linear wave theory.
    pub fn orbital_velocity(&self, place: Place, below_m: f64, time: Time, weights: &[f32; MOVING_CASCADES]) -> DVec3 {
        let below_m = below_m.min(self.modes.depth_m);
        let mut sum = DVec3::ZERO;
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
                let Some(profile) =
                    profiles.get_mut(square as usize).filter(|_| f64::from(mode.wavenumber) * below_m < FADED)
                else {
                    continue;
                };
                let [horizontal, vertical] =
                    *profile.get_or_insert_with(|| self.profile(fundamental * f64::from(square).sqrt(), below_m));
                let phase = u.wrapping_mul(along as u32).wrapping_add(v.wrapping_mul(across as u32));
                let [real, imaginary] = complex_product(
                    waves.rise(unit_circle(phase_after(waves.rate, time.as_micros()))),
                    unit_circle(phase),
                );
                let sway = -imaginary * horizontal;
                sum += dvec3((waves.sway[0] * sway).into(), (real * vertical).into(), (waves.sway[1] * sway).into())
                    * f64::from(2.0 * weights[index] / mode.sharpen);
            }
        }
        sum
    }

    /// Horizontal and vertical motion as shares of the surface's: cosh and sinh, scaled not to overflow.
    fn profile(&self, wavenumber: f64, below_m: f64) -> [f32; 2] {
        let decay = |metres: f64| libm::exp(-wavenumber * metres);
        let (direct, from_bottom, at_surface) =
            (decay(below_m), decay(2.0 * self.modes.depth_m - below_m), decay(2.0 * self.modes.depth_m));
        [((direct + from_bottom) / (1.0 + at_surface)) as f32, ((direct - from_bottom) / (1.0 - at_surface)) as f32]
    }
}
