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

/// Reads seeded mutations of a good file. Each must be read, or refused as bad input by the file's name.
pub(crate) fn survives_damage<T>(
    name: &str,
    good: &[u8],
    rounds: u64,
    read: impl Fn(&std::path::Path) -> crate::Result<T>,
) {
    const SCRAPS: [&[u8]; 14] = [
        b"\"",
        b",",
        b"\n",
        b"\r",
        b" ",
        b"#",
        b"-",
        b"0",
        b"nan",
        b"1e999",
        b"99999999999",
        "é".as_bytes(),
        b"\xff\xff",
        b"(",
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    for seed in 0..=rounds {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), good.to_vec());
        for _ in 0..seed.min(random.u64(1..4)) {
            let start = random.usize(..=bytes.len());
            let (end, scrap) = ((start + random.usize(..12)).min(bytes.len()), SCRAPS[random.usize(..SCRAPS.len())]);
            match random.u8(..10) {
                0 => bytes.truncate(start),
                1 => drop(bytes.drain(start..end)),
                2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
                3 | 4 => drop(bytes.splice(start..start, scrap.iter().copied())),
                5 | 6 => bytes[start..].iter_mut().zip(scrap).for_each(|(byte, new)| *byte = *new),
                _ => bytes[start..].iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
            }
        }
        std::fs::write(&path, bytes).unwrap();
        if let Err(error) = read(&path) {
            assert!(seed > 0 && error.is_bad_input() && error.to_string().contains(name), "seed {seed}: {error}");
        }
    }
}
