//! Islands from a seed. Every seed has a hilly island with a basin, a bay between two headlands, a
//! second island across a strait, an atoll around a lagoon, and skerries. The seed turns that plan,
//! and draws its coasts and hills.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};

use super::Heightmap;
use super::relief::{fractal, grooves, noise, ridges};
use crate::sea::lattice::{Grid, Lattice};
use crate::sea::math::{mix, random_bits, rounded_max, rounded_min, scattered, smoothstep, toward};

const NODES: i32 = 1023;
/// The plan is drawn on a square this many units wide.
const PLAN_WIDTH: f64 = 3.2;
/// Each is two ends and the radius at each, on the plan.
const ISLANDS: [[f64; 6]; 5] = [
    [-0.55, -0.42, -0.3, -0.5, 0.52, 0.46],
    [-0.78, -0.15, -0.88, 0.43, 0.24, 0.08],
    [-0.1, -0.3, 0.03, 0.36, 0.28, 0.08],
    [0.55, -0.58, 0.5, -0.12, 0.3, 0.26],
    [0.6, -0.3, 1.0, -0.12, 0.2, 0.06],
];
const BAY: [f64; 6] = [-0.43, 0.5, -0.43, 0.5, 0.42, 0.42];
const STRAIT: [f64; 6] = [0.2, -1.1, 0.22, 0.4, 0.055, 0.055];
const ATOLL: [f64; 6] = [0.52, 0.72, 0.64, 0.6, 0.25, 0.25];
const ATOLL_PASS: DVec2 = dvec2(0.33, 0.56);
const BASIN: [f64; 6] = [-0.6, -0.46, -0.36, -0.55, 0.14, 0.11];
/// From the basin down to the bay.
const VALLEY: [f64; 6] = [-0.58, -0.36, -0.5, 0.1, 0.0, 0.0];
/// The basin's shore stands at this share of the hills' height.
const BASIN_LEVEL: f64 = 0.1;
const SKERRIES: u64 = 9;
const OPEN_DEPTH_M: f64 = 200.0;

/// The distance into a shape that is two circles and all between them. It is negative outside.
fn into([x0, z0, x1, z1, first, second]: [f64; 6], point: DVec2) -> f64 {
    let (start, along) = (dvec2(x0, z0), dvec2(x1 - x0, z1 - z0));
    let share = ((point - start).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
    mix(first, second, share) - point.distance(start + along * share)
}

struct Plan {
    seed: u64,
    /// From the world to the plan.
    turn: DVec2,
    unit_m: f64,
    hills_m: f64,
}

/// A place before rain has cut it.
#[derive(Clone, Copy)]
struct Uncut {
    height_m: f64,
    /// How freely gullies may cut it, from 0 to 1.
    soft: f64,
}

impl Plan {
    fn stream(&self, index: u64) -> u64 {
        random_bits(self.seed, index)
    }

    fn uncut(&self, world: DVec2) -> Uncut {
        let square = world.rotate(self.turn) / self.unit_m;
        let wander = dvec2(noise(self.stream(0), square * 1.7), noise(self.stream(1), square * 1.7));
        let point = square + 0.05 * wander;
        let mut coast = self.islands(point, world);
        coast.height_m = rounded_max(coast.height_m, self.atoll_m(point, world), 1.0);
        // Whichever way the plan is turned, the heightmap's edge is open sea.
        let edge = smoothstep(0.36, 0.5, world.length() / (PLAN_WIDTH * self.unit_m));
        Uncut { height_m: mix(rounded_max(coast.height_m, -OPEN_DEPTH_M, 80.0), -OPEN_DEPTH_M, edge * edge), ..coast }
    }

    fn islands(&self, point: DVec2, world: DVec2) -> Uncut {
        let outline = ISLANDS.iter().fold(-9.0, |outline, island| rounded_max(outline, into(*island, point), 0.06));
        let (bay, strait) = (into(BAY, point), into(STRAIT, point));
        let beach = smoothstep(-0.2, -0.07, bay) * smoothstep(0.42, 0.24, point.y);
        let coves = smoothstep(0.15, 0.5, noise(self.stream(2), point * 3.1))
            * smoothstep(0.15, 0.0, point.y)
            * smoothstep(-0.03, -0.12, strait)
            * smoothstep(-0.16, -0.03, outline);
        let rocky = (1.0 - beach) * (1.0 - coves);
        let near = smoothstep(0.4, 0.1, outline.abs());
        let ragged = if near > 0.0 { near * fractal(self.stream(3), point * 6.0, 3, 0.5) } else { 0.0 };
        let inland = rounded_min(
            rounded_min(outline + 0.1 * beach + 0.035 * ragged * (1.0 - beach), -bay, 0.05),
            -strait + 0.01 * ragged,
            0.04,
        );
        let inland_m = inland * self.unit_m;

        let skerry = |index: u64| {
            let [x, z] = (dvec2([-0.9, 0.04, 1.02][index as usize % 3], [0.56, 0.5, -0.05][index as usize % 3])
                + 0.07 * scattered(self.stream(4), index))
            .to_array();
            into([x, z, x, z, 0.004 + 0.0016 * index as f64, 0.0], point)
        };
        let rock_m = (0..SKERRIES).map(skerry).fold(inland, f64::max) * self.unit_m;
        let craggy = smoothstep(150.0, 30.0, rock_m.abs()) * rocky;
        let crags = if craggy > 0.0 { craggy * ridges(self.stream(5), world / 55.0, 4, 0.55) } else { 0.0 };
        let shore_m = mix(self.sand_m(inland_m, world), cliff_m(rock_m + 11.0 * crags, ragged) + 1.3 * crags, rocky);
        if inland <= 0.0 {
            return Uncut { height_m: shore_m, soft: 0.0 };
        }

        let (basin, valley) =
            (into(BASIN, point) + 0.025 * fractal(self.stream(6), point * 8.0, 3, 0.45), -into(VALLEY, point));
        let behind = (inland_m - 60.0 * (1.0 - rocky)).max(0.0) / self.unit_m;
        let rise = 1.7 * behind * smoothstep(0.0, 0.07, behind) / (0.26 + behind);
        let peaks =
            0.7 + 0.24 * ridges(self.stream(7), point * 3.0, 4, 0.4) + 0.25 * noise(self.stream(8), point * 2.2);
        let lake_m = BASIN_LEVEL * self.hills_m;
        let floor_m = (1.5 * lake_m + 1.0) * smoothstep(0.06, -0.3, point.y) * smoothstep(0.0, 0.05, behind);
        let (above_valley, above_basin) = (smoothstep(-0.01, 0.3, valley), smoothstep(0.02, -0.24, basin));
        let hills_m = mix(floor_m, self.hills_m * rise * peaks, above_valley);
        let bowl_m = lake_m - 0.55 * self.hills_m * basin / (1.0 + 6.0 * basin.abs());
        let height_m = mix(bowl_m, shore_m + hills_m, above_basin);
        let soft = smoothstep(0.0, 0.06, behind) * smoothstep(-0.005, -0.07, basin) * smoothstep(0.01, 0.09, valley);
        Uncut { height_m, soft }
    }

    /// A beach with a bar off it, and dunes behind.
    fn sand_m(&self, inland_m: f64, world: DVec2) -> f64 {
        let banks = noise(self.stream(9), world / 130.0);
        if inland_m < 0.0 {
            let bar = smoothstep(60.0, 0.0, (inland_m + 105.0 + 30.0 * banks).abs());
            return inland_m / 36.0 - 0.5 * smoothstep(0.0, -40.0, inland_m)
                + bar * (0.6 + 0.5 * banks)
                + shelf_m(-inland_m);
        }
        let dunes = smoothstep(38.0, 70.0, inland_m) * (1.3 + 0.8 * fractal(self.stream(10), world / 32.0, 2, 0.4));
        rounded_min(inland_m / 36.0 + inland_m * inland_m / 1400.0, 2.8, 1.5) + dunes
    }

    fn atoll_m(&self, point: DVec2, world: DVec2) -> f64 {
        let plain = into(ATOLL, point);
        if plain < -0.7 {
            return -2.0 * OPEN_DEPTH_M;
        }
        let within_m = (plain + 0.02 * noise(self.stream(11), point * 7.0)) * self.unit_m;
        let islets = smoothstep(-0.35, 0.35, noise(self.stream(12), point * 9.0));
        let crest_m = mix(0.5, 4.6, islets) - 6.0 * smoothstep(0.13, 0.0, point.distance(ATOLL_PASS));
        let off_crest_m = (within_m * within_m + 400.0).sqrt() - 20.0;
        let heads = fractal(self.stream(13), world / 45.0, 3, 0.5) * smoothstep(25.0, 90.0, off_crest_m);
        // The islets are steep, and the sand about them is not.
        let apron_m = rounded_max(0.0, off_crest_m / 9.0 - crest_m + 1.5, 1.5) * 0.55 * smoothstep(-3.0, 0.0, crest_m);
        if within_m > 0.0 {
            rounded_max(crest_m - off_crest_m / 9.0 + apron_m, -2.6 - within_m / 110.0, 2.5) + 0.6 * heads
        } else {
            crest_m - off_crest_m / 9.0 + apron_m + 1.2 * heads + shelf_m(2.6 * off_crest_m)
        }
    }

    /// Rain cuts gullies down each slope, and lesser ones down their sides.
    fn cut(&self, uncut: &Grid<Uncut>, node: IVec2) -> f64 {
        let (here, world) = (uncut[node], uncut.lattice.point_of(node));
        if here.soft == 0.0 {
            return here.height_m;
        }
        let rise = |step: IVec2| uncut.clamped(node + 3 * step).height_m - uncut.clamped(node - 3 * step).height_m;
        let mut slope = dvec2(rise(IVec2::X), rise(IVec2::Y)) / (6.0 * uncut.lattice.spacing_m());
        let strength = here.soft * smoothstep(0.02, 0.35, slope.length());
        let (mut apart_m, mut depth_m, mut cut_m) = (0.15 * self.unit_m, 0.06 * self.hills_m * strength, 0.0);
        for octave in 0..4 {
            let downhill = slope.normalize_or(DVec2::X);
            let groove = grooves(self.stream(14 + octave), world / apart_m, downhill);
            cut_m += depth_m * groove.x;
            slope += downhill.perp() * (groove.y * depth_m * 4.0 / apart_m);
            (apart_m, depth_m) = (apart_m * 0.48, depth_m * 0.45);
        }
        here.height_m + cut_m
    }
}

/// How much further the seabed falls past the edge of the shelf.
fn shelf_m(offshore_m: f64) -> f64 {
    let past = (offshore_m - 330.0).max(0.0) / 55.0;
    -past * past
}

fn cliff_m(inland_m: f64, ragged: f64) -> f64 {
    if inland_m < 0.0 {
        return 9.0 * inland_m / (45.0 - inland_m) + inland_m / 28.0 + shelf_m(-1.3 * inland_m);
    }
    (14.0 + 8.0 * ragged).max(4.0) * smoothstep(3.0, 30.0, inland_m) + 5.0 * inland_m / (14.0 + inland_m)
}

pub(super) fn raise(seed: u64, size_m: f64, hills_m: f64) -> Heightmap {
    let seed = random_bits(seed, u64::MAX - 3);
    let plan = Plan { seed, turn: toward(180.0 * scattered(seed, u64::MAX).x), unit_m: size_m / PLAN_WIDTH, hills_m };
    let lattice = Lattice::covering(DVec2::splat(size_m / 2.0), NODES, 0.0);
    let uncut = Grid::from_fn(lattice, |node| plan.uncut(lattice.point_of(node)));
    let heights_m = Grid::from_fn(lattice, |node| plan.cut(&uncut, node) as f32).values;
    Heightmap { size: lattice.size(), cell_m: DVec2::splat(lattice.spacing_m()), heights_m: Arc::new(heights_m) }
}
