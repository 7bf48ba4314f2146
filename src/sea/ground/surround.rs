//! The ground past a heightmap's edge: land goes on as land, and sea deepens to open water.

use glam::{DVec2, dvec2};

use super::Heightmap;
use super::relief::fractal;
use crate::sea::lattice::{Grid, Lattice};
use crate::sea::math::{mix, smoothstep};

const NODES: i32 = 511;
/// The surround reaches this many times as far as the heightmap, within limits.
const REACH: f64 = 8.0;
const REACH_LIMITS_M: [f64; 2] = [3000.0, 6e7];
/// The seabed leaves the edge at 1 in 30, and is twice as steep by this distance.
const SHELF_M: f64 = 1200.0;
/// Each point looks back at the edge through a fan of this many samples.
const FAN: i32 = 9;

pub(super) fn extend(heightmap: &Heightmap, level_m: f64, open_depth_m: f64) -> Grid<f32> {
    let reach_m = heightmap.reach_m();
    let far_m = (REACH * reach_m.max_element()).clamp(REACH_LIMITS_M[0], REACH_LIMITS_M[1]);
    let lattice = Lattice::covering(DVec2::splat(far_m), NODES, 0.0);
    let height_m = |point: DVec2| {
        let past = point - point.clamp(-reach_m, reach_m);
        let past_m = past.length();
        if past_m == 0.0 {
            return f64::from(heightmap.heightmap_height(point));
        }
        // A wider and wider stretch of the edge counts, so that no rock on it becomes a wall. The
        // stretch wanders at first, so that no ridge runs dead straight.
        let blur_m = (0.3 * past_m).min(0.2 * reach_m.min_element());
        let wander = fractal(1, point / (0.5 * reach_m.min_element()), 3, 0.5)
            * smoothstep(2.0, 0.7, past_m / reach_m.min_element());
        let along = past.perp() / past_m * blur_m;
        let seen = |index: i32| {
            heightmap.heightmap_height(point + along * (wander + f64::from(2 * index + 1 - FAN) / f64::from(FAN)))
        };
        let edge = (0..FAN).map(|index| f64::from(seen(index)) - level_m);
        let (land, rise_m) =
            edge.fold((0.0, 0.0), |(land, sum), rise_m| (land + f64::from(rise_m > 0.0), sum + rise_m));
        let (land, rise_m) = (land / f64::from(FAN), rise_m / f64::from(FAN));

        let sunk_m = (past_m * (1.0 + 0.5 * past_m / SHELF_M) / 30.0).min((open_depth_m + rise_m).max(0.0));
        let seabed_m = rise_m.min(0.0) - sunk_m;
        let rolling = fractal(2, point / (0.4 * reach_m.min_element()) + dvec2(0.3, 0.7), 5, 0.5);
        let grown = smoothstep(0.0, 0.5 * reach_m.min_element(), past_m);
        let hills_m = (rise_m.max(0.0) + 2.0 * grown) * (1.0 + 0.9 * grown * rolling.max(-0.9));
        // The shore falls away gently at first, however deep the open sea is.
        let wet = smoothstep(0.5, 0.0, land);
        level_m + mix(hills_m * smoothstep(0.5, 0.9, land), seabed_m, wet * wet)
    };
    Grid::from_fn(lattice, |node| height_m(lattice.point_of(node)) as f32)
}
