//! Noises that shape land, and gusts.

use glam::{DVec2, IVec2, Vec2, dvec2, ivec2};

use crate::sea::math::random_bits;
use crate::sea::spectral::phase::unit_circle;

/// Two numbers from -1 to 1 for a lattice point.
fn random_at(seed: u64, cell: IVec2) -> DVec2 {
    let bits = random_bits(seed, u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32));
    dvec2(f64::from(bits as i32), f64::from((bits >> 32) as i32)) / 2_147_483_648.0
}

/// Gradient noise with cells of 1. It is mostly between -1 and 1.
pub(crate) fn noise(seed: u64, point: DVec2) -> f64 {
    gradient_noise(point, |cell| random_at(seed, cell))
}

/// The same, repeating after `cells`.
pub(crate) fn tiling_noise(seed: u64, point: DVec2, cells: i32) -> f64 {
    gradient_noise(point, |cell| random_at(seed, cell.rem_euclid(IVec2::splat(cells))))
}

fn gradient_noise(point: DVec2, gradient_at: impl Fn(IVec2) -> DVec2) -> f64 {
    let (cell, within) = (point.floor().as_ivec2(), point - point.floor());
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
        .map(|corner| gradient_at(cell + corner).dot(within - corner.as_dvec2()));
    let (north, south) = (a + (b - a) * fade.x, c + (d - c) * fade.x);
    2.0 * (north + (south - north) * fade.y)
}

/// Each octave is about twice as fine as the last, turned, and `falloff` times as strong.
fn octaves(seed: u64, mut point: DVec2, count: u64, falloff: f64, shape: fn(f64) -> f64) -> f64 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..count {
        sum += weight * shape(noise(random_bits(seed, octave), point));
        (point, weight) = (point.rotate(dvec2(1.62, 1.21)) + 0.37, weight * falloff);
    }
    sum
}

pub(super) fn fractal(seed: u64, point: DVec2, count: u64, falloff: f64) -> f64 {
    octaves(seed, point, count, falloff, |value| value)
}

/// Sharp ridges between round hollows, about a mean of zero.
pub(super) fn ridges(seed: u64, point: DVec2, count: u64, falloff: f64) -> f64 {
    octaves(seed, point, count, falloff, |value| 0.7 - 2.0 * (value * value + 0.002).sqrt())
}

/// Grooves about 1 apart that run along `downhill`, a unit vector, in stretches that join up
/// smoothly. Gives their height, from -1 to 1, and a number in proportion to their slope across.
pub(super) fn grooves(seed: u64, point: DVec2, downhill: DVec2) -> DVec2 {
    let (nearest, mut sum, mut weights) = (point.round().as_ivec2(), DVec2::ZERO, 0.0);
    for cell in (0..9).map(|index| nearest + ivec2(index % 3 - 1, index / 3 - 1)) {
        let apart = point - cell.as_dvec2() - 0.3 * random_at(seed, cell);
        let nearness = (1.0 - apart.length_squared() / 1.44).max(0.0);
        let phase = (downhill.perp_dot(apart) * 4_294_967_296.0) as i64 as u32;
        sum += Vec2::from(unit_circle(phase)).as_dvec2() * (nearness * nearness);
        weights += nearness * nearness;
    }
    sum / weights.max(1e-9) * dvec2(1.0, -1.0)
}
