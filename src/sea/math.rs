//! Small functions that give the same bits on every platform.

use glam::{DVec2, dvec2};

/// The unit vector, as x and z, that points toward a bearing.
pub(crate) fn toward(bearing_deg: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(bearing_deg.to_radians());
    dvec2(sin, -cos)
}

/// The bearing, from 0 up to 360, that a vector points toward.
pub(crate) fn bearing_of(direction: DVec2) -> f64 {
    (libm::atan2(direction.x, -direction.y).to_degrees() + 360.0) % 360.0
}

pub(crate) fn smoothstep(from: f64, to: f64, x: f64) -> f64 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A smooth step from 0 to 1.
#[inline(always)]
pub(crate) fn ease(x: f32) -> f32 {
    let t = x.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The greater, rounded where the two are within `radius`.
pub(crate) fn rounded_max(a: f64, b: f64, radius: f64) -> f64 {
    let overlap = (radius - (a - b).abs()).max(0.0) / radius;
    a.max(b) + 0.25 * radius * overlap * overlap
}

pub(crate) fn rounded_min(a: f64, b: f64, radius: f64) -> f64 {
    -rounded_max(-a, -b, radius)
}

/// Exactly `a` at 0 and exactly `b` at 1.
pub(crate) fn mix(a: f64, b: f64, weight: f64) -> f64 {
    a * (1.0 - weight) + b * weight
}

/// The random word that belongs to `index` in the stream `seed` (SplitMix64).
pub(crate) fn random_bits(seed: u64, index: u64) -> u64 {
    let mut bits = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The `index`th of a stream of points scattered over the square from -1 to 1.
pub(crate) fn scattered(seed: u64, index: u64) -> DVec2 {
    let bits = random_bits(seed, index);
    dvec2(f64::from(bits as i32), f64::from((bits >> 32) as i32)) / 2_147_483_648.0
}

/// Of numbers' bits, in an order that is the same on every machine.
pub(super) fn hash_of(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    numbers.into_iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.digest()
}

/// Of what `Debug` shows, which has every bit of a number.
pub(super) fn hash_of_shown(value: &impl std::fmt::Debug) -> u64 {
    xxhash_rust::xxh3::xxh3_64(format!("{value:?}").as_bytes())
}

/// e^-x, and (1 - e^-x (1 + x)) / x, from the series of e^x.
#[inline(always)]
pub(crate) fn fading(x: f32) -> [f32; 2] {
    let rest = x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0)));
    let left = 1.0 / (1.0 + x * (1.0 + rest));
    [left, rest * left]
}
