//! How far an event's waves can go each way before they meet land. Its twin is `shaders/events/horizon.wesl`.

use std::collections::HashMap;
use std::sync::Mutex;

use glam::{DVec2, Vec2, dvec2};

use crate::files::ledger::locked;
use crate::sea::ground::Ground;
use crate::sea::math::ease;

/// Rays go to evenly spaced points round a square.
pub(crate) const RAYS: usize = 16;
/// Waves fade out over this share of the way to land.
pub(crate) const LANDFALL: f32 = 0.25;
/// A ray is followed this many times further than the waves go, so that a slanting shore is met by both its neighbours.
const OVERREACH: f64 = 1.5;
const LEVEL_STEP_M: f64 = 0.25;
const MOST_KEPT: usize = 1 << 14;

/// For each ray, one over the greater of the distances to land along x and z. Along a straight shore that is linear.
pub(crate) type Horizon = [f32; RAYS];

/// Those that were lately found. Keeping them saves work, and changes no answer.
#[derive(Debug, Default)]
pub(crate) struct Horizons(Mutex<HashMap<[u64; 4], Option<Horizon>, foldhash::fast::FixedState>>);

fn ray(index: usize) -> DVec2 {
    (0..index / 4).fold(dvec2(1.0, 0.5 * (index % 4) as f64 - 1.0), |way, _| way.perp())
}

/// How many times `way` it is to land, by sphere tracing.
fn landfall(ground: &Ground, from: DVec2, way: DVec2, level_m: f64, most: f64) -> Option<f64> {
    let (least_m, mut gone) = (0.5 * ground.heightmap.cell_m.min_element(), 0.0);
    while gone < most {
        let depth_m = level_m - f64::from(ground.ground_at(from + way * gone));
        if depth_m <= 0.0 {
            return Some(gone.max(0.01));
        }
        gone += (depth_m / ground.steepest_slope).max(least_m.min(0.02 * most)) / way.length();
    }
    None
}

impl Horizons {
    /// None where no land is within `reach_m`.
    pub fn about(&self, ground: &Ground, from: DVec2, level_m: f64, reach_m: f64) -> Option<Horizon> {
        let (level_m, most) = ((level_m / LEVEL_STEP_M).round() * LEVEL_STEP_M, OVERREACH * reach_m);
        let key = [from.x, from.y, level_m, reach_m].map(f64::to_bits);
        if let Some(known) = locked(&self.0).get(&key) {
            return *known;
        }
        let hits: [_; RAYS] = std::array::from_fn(|index| landfall(ground, from, ray(index), level_m, most));
        let found = hits.iter().any(Option::is_some).then(|| hits.map(|hit| hit.unwrap_or(most).recip() as f32));
        let mut kept = locked(&self.0);
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        *kept.entry(key).or_insert(found)
    }
}

/// The radius of a circle that is all water.
pub(super) fn clearance_m(horizon: &Horizon) -> f64 {
    0.95 * (0..RAYS).map(|index| ray(index).length() / f64::from(horizon[index])).fold(f64::MAX, f64::min)
}

/// How much of a wave gets this far. `number` counts `horizons` from 1, and 0 is the open sea.
#[inline(always)]
pub(super) fn unblocked(horizons: &[Horizon], number: u32, from_m: Vec2) -> f32 {
    let Some(horizon) = number.checked_sub(1).map(|index| &horizons[index as usize]) else { return 1.0 };
    let apart_m = from_m.abs().max_element().max(1e-6);
    let round = match (from_m.x.abs() >= from_m.y.abs(), from_m * (2.0 / apart_m)) {
        (true, way) if way.x > 0.0 => 2.0 + way.y,
        (true, way) => 10.0 - way.y,
        (false, way) if way.y > 0.0 => 6.0 - way.x,
        (false, way) => 14.0 + way.x,
    };
    let [before, after] = [0, 1].map(|step| horizon[(round as usize + step) % RAYS]);
    ease((1.0 - apart_m * (before + (after - before) * (round - (round as u32) as f32))) / LANDFALL)
}
