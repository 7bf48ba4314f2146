//! What the unit tests share.

use glam::DVec2;

use crate::sea::math::scattered;
use crate::{Heightmap, Preset, Sea, Time};

pub(crate) const FAR: DVec2 = DVec2::new(10_000_000.37, -10_000_000.81);
pub(crate) const TEN_YEARS: Time = Time::from_micros(315_576_000_123_000);

/// A built-in, or still water for an empty name, with overrides written `key=value`.
pub(crate) fn preset(name: &str, sets: &[&str]) -> Preset {
    let mut preset = if name.is_empty() { Preset::from_toml("") } else { Preset::built_in(name) }.unwrap();
    for (key, value) in sets.iter().map(|set| set.split_once('=').unwrap()) {
        preset.set(key, value).unwrap();
    }
    preset
}

pub(crate) fn sea(name: &str, sets: &[&str]) -> Sea {
    Sea::new(&preset(name, sets)).unwrap()
}

/// Ground that reaches this far from the origin, with the height that `height_m` gives each cell.
pub(crate) fn shaped(reach_m: DVec2, cell_m: f64, height_m: impl Fn(DVec2) -> f64) -> Heightmap {
    let half = (reach_m / cell_m).round().as_ivec2();
    let cells = (-half.y..=half.y).flat_map(|z| (-half.x..=half.x).map(move |x| DVec2::new(x.into(), z.into())));
    Heightmap::new(
        (2 * half + 1).as_uvec2(),
        DVec2::splat(cell_m),
        cells.map(|cell| height_m(cell * cell_m) as f32).collect(),
    )
    .unwrap()
}

/// Still water with overrides, over such ground.
pub(crate) fn over(sets: &[&str], reach_m: DVec2, cell_m: f64, height_m: impl Fn(DVec2) -> f64) -> Sea {
    Sea::with_ground(&preset("", sets), &shaped(reach_m, cell_m, height_m)).unwrap()
}

pub(crate) fn points(count: u64, centre: DVec2, reach_m: f64) -> Vec<DVec2> {
    (0..count).map(|index| centre + scattered(99, index) * reach_m).collect()
}

pub(crate) fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value * value));
    f64::sqrt(sum / count)
}

#[track_caller]
pub(crate) fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
