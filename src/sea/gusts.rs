//! Gusts: patches of stronger and weaker wind that blow downwind. The CPU reads the same tile that
//! ruffles the drawn water. Its twin is `gust_at` in `shaders/water/slopes.wesl`.

use std::sync::LazyLock;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::ground::relief::tiling_noise;

pub(crate) const GUST_TEXELS: i32 = 256;
/// The tile is laid twice: its size, its first axis and its weight.
pub(crate) const GUST_LAYERS: [(f64, DVec2, f64); 2] =
    [(1730.0, dvec2(0.8, 0.6), 0.8), (410.0, dvec2(0.28, -0.96), 0.6)];
/// Gusts travel at this share of the wind's speed.
pub(crate) const GUST_DRIFT: f64 = 0.6;
/// At a gustiness of 1, the strongest gust adds this share to the wind.
const STRONGEST: f64 = 0.45;

/// Noise with a mean of 0 and a deviation of 1, which repeats.
pub(crate) static GUST_TILE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let texel = |index: i32| {
        let place = (ivec2(index % GUST_TEXELS, index / GUST_TEXELS).as_dvec2() + 0.5) / f64::from(GUST_TEXELS);
        let octave = |(octave, weight): (u32, f64)| {
            weight
                * tiling_noise(octave.into(), (place + 0.37 * f64::from(octave)) * f64::from(5 << octave), 5 << octave)
        };
        (0..).zip([1.0, 0.6, 0.35, 0.2]).map(octave).sum::<f64>()
    };
    let (raw, count): (Vec<f64>, _) =
        ((0..GUST_TEXELS * GUST_TEXELS).map(texel).collect(), f64::from(GUST_TEXELS * GUST_TEXELS));
    let mean = raw.iter().sum::<f64>() / count;
    let deviation = (raw.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
    raw.iter().map(|value| ((value - mean) / deviation) as f32).collect()
});

/// What the mean wind is multiplied by at a point, once the wind has run `wind_run_m`.
pub(super) fn gust_at(point: DVec2, wind_run_m: DVec2, gustiness: f64) -> f64 {
    let blown = point - GUST_DRIFT * wind_run_m;
    let layer = |(size_m, axis, weight): (f64, DVec2, f64)| {
        let texels = (dvec2(axis.dot(blown), axis.perp_dot(blown)) / size_m).fract_gl() * f64::from(GUST_TEXELS) - 0.5;
        let (first, share) = (texels.floor().as_ivec2(), texels.fract_gl());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| {
            let texel = (first + corner) & (GUST_TEXELS - 1);
            f64::from(GUST_TILE[(texel.y * GUST_TEXELS + texel.x) as usize])
        });
        weight * ((a + (b - a) * share.x) * (1.0 - share.y) + (c + (d - c) * share.x) * share.y)
    };
    let gust: f64 = GUST_LAYERS.map(layer).iter().sum();
    1.0 + gustiness * STRONGEST * gust * (1.5 / (1.0 + 1.5 * gust * gust)).sqrt()
}
