//! The waves' pressure and motion a little way under the surface, quickly enough for a hull.
//!
//! Each cascade's e^(-kd) is taken to first order about its own mean wavenumber.

use std::f32::consts::TAU;

use fearless_simd::dispatch;
use glam::{DVec2, Vec2, Vec3, vec3};

use super::coast::surf::SLOWNESS_PER_HZ;
use super::math::fading;
use super::spectral::cascade::Place;
use super::spectral::dispersion::GRAVITY_MPS2;
use super::surface::{Over, Surface};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Underwater {
    /// The share by which pressure there falls short of the weight of the water above.
    pub relief: f32,
    /// Its sideways part is that of half the depth, which is what a hull's side feels.
    pub velocity_mps: Vec3,
    pub rising_mps2: f32,
}

impl Underwater {
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self {
            relief: self.relief + (other.relief - self.relief) * share,
            velocity_mps: self.velocity_mps + (other.velocity_mps - self.velocity_mps) * share,
            rising_mps2: self.rising_mps2 + (other.rising_mps2 - self.rising_mps2) * share,
        }
    }
}

impl Surface {
    /// `depth_m` under the water that is `over` a point, as `hull` feels it.
    pub(crate) fn underwater(&self, point: DVec2, over: &Over, depth_m: f32, hull: u32) -> Underwater {
        let (mut sum, inshore, gravity) = (Underwater::default(), &over.inshore, GRAVITY_MPS2 as f32);
        let take = |cascade: usize, [[_, height_m, _, steepness], [east, up, south, steepening]]: [[f32; 4]; 2]| {
            let (wavenumber, weight) = (self.wavenumbers[cascade], inshore.weights[cascade] * inshore.gain);
            let (x, [left, lost]) = (wavenumber * depth_m, fading(wavenumber * depth_m));
            let level = fading(0.5 * x)[0];
            sum.relief += (lost * wavenumber * height_m + left * steepness) * weight;
            sum.velocity_mps +=
                vec3(east * level, left * ((1.0 + x) * up - depth_m * steepening), south * level) * weight;
            sum.rising_mps2 -= gravity * left * ((1.0 - x) * steepness + wavenumber * x * height_m) * weight;
        };
        if !self.displacement.is_empty() {
            dispatch!(self.simd, simd => self.displacement.each_at(simd, self.velocities(), over.source, take));
        }
        if let Some(surf) = self.surf.as_ref().filter(|_| inshore.surf_m != 0.0) {
            let [mut relief, mut east, mut up, mut south, mut rising] = [Vec2::ZERO; 5];
            let factor = surf.each_wave(Place::of(point), inshore.kept, |train, wave| {
                let (wavenumber, [left, lost]) = (train.deep_wavenumber, fading(train.deep_wavenumber * depth_m));
                let speed = fading(0.5 * wavenumber * depth_m)[0] / (SLOWNESS_PER_HZ * train.frequency_hz);
                relief += wave.value * (wavenumber * (left + lost));
                (east, south) = (east + wave.changes[0] * speed, south + wave.changes[1] * speed);
                up -= wave.value.perp() * (TAU * train.frequency_hz * left);
                rising -= wave.value * (gravity * wavenumber * left);
            });
            sum.relief += factor.rotate(relief).x;
            sum.velocity_mps += vec3(factor.rotate(east).y, factor.rotate(up).x, factor.rotate(south).y);
            sum.velocity_mps += self.rolling_mps(point, inshore, 0.5 * depth_m);
            sum.rising_mps2 += factor.rotate(rising).x;
        }
        if self.has_events {
            let felt = self.sea.events_felt(Place::of(point), &inshore.site, depth_m, hull);
            sum = Underwater {
                relief: sum.relief + felt.relief,
                velocity_mps: sum.velocity_mps + felt.velocity_mps,
                rising_mps2: sum.rising_mps2 - gravity * felt.steepness,
            };
        }
        sum
    }
}
