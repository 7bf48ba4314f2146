//! Runs a river down its path, and carves its bed.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2, ivec2};
use rayon::prelude::*;

use super::basins::{Basins, INLAND_LEVEL_DROP, Reach};
use super::lake::place;
use crate::preset::tables::River;
use crate::sea::ground::Ground;
use crate::sea::ground::relief::noise;
use crate::sea::lattice::Grid;
use crate::sea::math::{mix, rounded_min, smoothstep};

/// A narrower river would fall between the nodes that hold its level.
const LEAST_WIDTH_NODES: f64 = 2.5;
const MAX_STATIONS: f64 = 20_000.0;
const BANK_WANDER: f64 = 0.4;
const BANK_SLOPE: f64 = 0.45;
/// The valley is cut this many half-widths to each side.
const VALLEY_REACH: f64 = 7.0;
/// A path may dip this far under water that lies downstream of it. Banks make up the difference.
const MOST_DIP_M: f64 = 3.0;

/// A cross-section. They are evenly spaced, about a quarter of the width apart.
#[derive(Clone, Copy)]
struct Station {
    point: DVec2,
    fill_m: f64,
    inland: f64,
    /// The share of the flow that is left, once it has run out into still water.
    running: f64,
}

struct Course {
    stations: Vec<Station>,
    half_width_m: f64,
}

/// Gives a warning if the river had to be widened.
pub(super) fn carve(basins: &mut Basins, ground: &mut Ground, river: &River) -> Result<Option<String>, String> {
    let lattice = basins.claimed.lattice;
    let width_m = river.width_m.max(LEAST_WIDTH_NODES * lattice.spacing_m());
    let path: Vec<DVec2> = river.x_m.iter().zip(&river.z_m).map(|(x, z)| dvec2(*x, *z)).collect();
    if let Some(outside) = path.iter().find(|point| point.abs().cmpgt(ground.heightmap.reach_m()).any()) {
        return Err(format!("{} is outside the terrain", place(*outside)));
    }
    let course = Course::new(basins, ground, &smoothed(&path, width_m / 4.0)?, width_m / 2.0, river.estuary_m)?;
    let (nearest, shoulder_m) = (course.nearest_stations(basins), 2.0 * lattice.spacing_m());

    let shape = ground.heightmap.clone();
    let cut = |(index, height_m): (usize, &mut f32)| {
        let point = shape.point_of(ivec2(index as i32 % shape.size.x, index as i32 / shape.size.x));
        let node = lattice.node_near(point);
        if let Some(index) = nearest[node] {
            let (station, apart_m, _) = course.abreast(index, point);
            // The banks wander inward, so that the river is no canal and its water still reaches them.
            let apart_m =
                [apart_m, apart_m * (1.0 + BANK_WANDER * smoothstep(-0.7, 0.7, noise(0, point / (1.3 * width_m))))];
            let may_raise = basins.claimed[node].is_none() && !basins.is_sea[node];
            *height_m = course.carved(
                f64::from(*height_m),
                &station,
                apart_m,
                river,
                basins.sea_m,
                may_raise.then_some(shoulder_m),
            ) as f32;
        }
    };
    Arc::make_mut(&mut ground.heightmap.heights_m).par_iter_mut().enumerate().for_each(cut);

    for (node, index) in lattice.nodes().filter_map(|node| Some((node, nearest[node]?))) {
        let (station, apart_m, downstream) = course.abreast(index, lattice.point_of(node));
        let across = apart_m / course.half_width_m;
        let flow_mps =
            (downstream * river.speed_mps * station.running * (1.0 - across * across * across * across).max(0.0))
                .as_vec2();
        match &mut basins.claimed[node] {
            Some(other) => other.flow_mps += flow_mps,
            free if across <= 1.0 || (apart_m < course.half_width_m + shoulder_m && !basins.is_sea[node]) => {
                *free = Some(Reach { fill_m: station.fill_m, inland: station.inland, is_lake: false, flow_mps });
            }
            None => {}
        }
    }
    Ok((width_m > river.width_m)
        .then(|| format!("is widened to {width_m:.1} m, the least that a terrain of this size holds")))
}

/// A Catmull–Rom curve through the path, at even steps.
fn smoothed(path: &[DVec2], step_m: f64) -> Result<Vec<DVec2>, String> {
    let length_m: f64 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    if !(4.0..=MAX_STATIONS).contains(&(length_m / step_m)) {
        return Err(format!("is {length_m:.0} m long; it must be from 1 to {} times its width", MAX_STATIONS / 4.0));
    }
    let mut points = vec![path[0]];
    for (index, pair) in path.windows(2).enumerate() {
        let (chord_m, [from, to]) = (pair[0].distance(pair[1]), [pair[0], pair[1]]);
        let heading =
            |at: usize| (path[(at + 1).min(path.len() - 1)] - path[at.saturating_sub(1)]).normalize_or_zero() * chord_m;
        let (leaving, arriving, parts) = (heading(index), heading(index + 1), (16.0 * chord_m / step_m).ceil());
        for t in (1..=parts as u32).map(|part| f64::from(part) / parts) {
            let point =
                from + (to - from) * (t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t));
            if points.last().is_some_and(|last| last.distance(point) >= step_m) {
                points.push(point);
            }
        }
    }
    if points.len() < 2 {
        return Err("goes nowhere".to_owned());
    }
    // A half turn of a tight bend takes about eight steps.
    let meets_itself = |index: &usize| {
        points[..index.saturating_sub(12)].iter().any(|earlier| earlier.distance(points[*index]) < 4.0 * step_m)
    };
    match (0..points.len()).find(meets_itself) {
        Some(index) => Err(format!("runs into itself at {}", place(points[index]))),
        None => Ok(points),
    }
}

impl Course {
    fn new(
        basins: &Basins,
        ground: &Ground,
        points: &[DVec2],
        half_width_m: f64,
        estuary_m: f64,
    ) -> Result<Self, String> {
        let (lattice, last) = (basins.claimed.lattice, points.len() - 1);
        let node_of = |index: usize| lattice.node_near(points[index]).clamp(IVec2::ZERO, lattice.size() - 1);
        let bed_m = |index: usize| f64::from(ground.ground_at(points[index]));
        let mouth = (0..=last).find(|index| basins.is_sea[node_of(*index)]);
        if mouth == Some(0) {
            return Err("starts in the sea; list its points from the source to the mouth".to_owned());
        }
        // The water that it meets fixes its level, a little way before they touch.
        let margin = (half_width_m / lattice.spacing_m()) as i32 + 3;
        let met = |index: usize| {
            let near = lattice
                .block(node_of(index), margin)
                .filter_map(|node| Some(((node - node_of(index)).length_squared(), basins.claimed[node]?)));
            near.min_by_key(|(apart, _)| *apart).map(|(_, reach)| reach)
        };
        let sea = Reach::sea(basins.sea_m);
        let fixed: Vec<Option<Reach>> = (0..=last)
            .map(|index| if mouth.is_some_and(|mouth| index >= mouth) { Some(sea) } else { met(index) })
            .collect();
        let level_m = |index: usize| fixed[index].map_or(bed_m(index), |reach| reach.fill_m);
        if level_m(0) < level_m(last) - INLAND_LEVEL_DROP {
            return Err(format!(
                "would run uphill, from {:.1} m to {:.1} m; list its points from the source to the mouth",
                level_m(0),
                level_m(last)
            ));
        }

        let mut fills_m: Vec<f64> = (0..=last).map(level_m).collect();
        for index in 1..=last {
            fills_m[index] = fills_m[index].min(fills_m[index - 1]);
        }
        let mut floor_m = f64::MIN;
        for index in (0..=last).rev() {
            if level_m(index) < floor_m - if fixed[index].is_some() { INLAND_LEVEL_DROP } else { MOST_DIP_M } {
                return Err(format!("would run uphill from {}, to water at {floor_m:.1} m", place(points[index])));
            }
            floor_m = fixed[index].map_or(floor_m, |reach| floor_m.max(reach.fill_m));
            fills_m[index] = if fixed[index].is_some() { floor_m } else { fills_m[index].max(floor_m) };
        }
        // Averaging keeps a falling level falling.
        for _ in 0..12 {
            let old = fills_m.clone();
            for index in (1..last).filter(|index| fixed[*index].is_none()) {
                fills_m[index] = 0.25 * (old[index - 1] + old[index + 1]) + 0.5 * old[index];
            }
        }

        // The estuary runs up from the sea, or from another river's estuary, and stops short of any lake.
        let step_m = half_width_m / 2.0;
        let outlet =
            (0..=last).find_map(|index| Some((index, fixed[index].filter(|reach| reach.inland < 1.0)?.inland)));
        let inland_at = |index: usize| {
            let Some((outlet, inland)) = outlet else { return 1.0 };
            let room = (0..outlet).rev().take_while(|index| fixed[*index].is_none()).count().max(1);
            let upstream =
                smoothstep(0.0, estuary_m.min(room as f64 * step_m), outlet.saturating_sub(index) as f64 * step_m);
            // Wherever high water stands above the river, the river is the sea's.
            let tidal_m = basins.sea_m + basins.flood_m + INLAND_LEVEL_DROP;
            let above_tide =
                if basins.flood_m > 0.0 { smoothstep(tidal_m, tidal_m + 1.0, fills_m[index]) } else { 1.0 };
            fixed[index].map_or(mix(inland, 1.0, upstream.min(above_tide)), |reach| reach.inland)
        };
        let in_open_water = |index: usize| basins.is_sea[node_of(index)] || basins.claimed[node_of(index)].is_some();
        let running_at = |index: usize| {
            let out = (0..12).find(|apart| {
                !in_open_water(index.saturating_sub(*apart)) || !in_open_water((index + apart).min(last))
            });
            smoothstep(12.0, 0.0, out.unwrap_or(12) as f64)
        };
        let station = |index: usize| Station {
            point: points[index],
            fill_m: fills_m[index],
            inland: inland_at(index),
            running: running_at(index),
        };
        Ok(Self { stations: (0..=last).map(station).collect(), half_width_m })
    }

    fn nearest_stations(&self, basins: &Basins) -> Grid<Option<usize>> {
        let lattice = basins.claimed.lattice;
        let mut nearest: Grid<Option<usize>> = Grid::filled(lattice, None);
        for (index, station) in self.stations.iter().enumerate() {
            for node in lattice.block(
                lattice.node_near(station.point),
                (VALLEY_REACH * self.half_width_m / lattice.spacing_m()) as i32 + 2,
            ) {
                let apart = |index: usize| self.stations[index].point.distance_squared(lattice.point_of(node));
                if nearest[node].is_none_or(|old| apart(index) < apart(old)) {
                    nearest[node] = Some(index);
                }
            }
        }
        nearest
    }

    /// The section abreast of a point near station `near`, the distance to it, and the way downstream.
    fn abreast(&self, near: usize, point: DVec2) -> (Station, f64, DVec2) {
        let onto = |pair: &[Station]| {
            let (from, to, along) = (pair[0], pair[1], pair[1].point - pair[0].point);
            let share = ((point - from.point).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let between = |of: fn(&Station) -> f64| of(&from) + (of(&to) - of(&from)) * share;
            let station = Station {
                point: from.point + along * share,
                fill_m: between(|station| station.fill_m),
                inland: between(|station| station.inland),
                running: between(|station| station.running),
            };
            (station, station.point.distance(point), along.normalize())
        };
        let stretch = &self.stations[near.saturating_sub(3)..(near + 4).min(self.stations.len())];
        stretch.windows(2).map(onto).min_by(|a, b| a.1.total_cmp(&b.1)).expect("a course has two stations or more")
    }

    /// A round bed in a valley. Where the land is too low to hold it, banks `shoulder_m` wide are raised.
    fn carved(
        &self,
        old_m: f64,
        station: &Station,
        [true_apart_m, apart_m]: [f64; 2],
        river: &River,
        sea_m: f64,
        shoulder_m: Option<f64>,
    ) -> f64 {
        let rest_m = mix(sea_m, station.fill_m - INLAND_LEVEL_DROP, station.inland);
        let (brim_m, across, ashore_m) =
            (rest_m + INLAND_LEVEL_DROP * station.inland, apart_m / self.half_width_m, apart_m - self.half_width_m);
        let banked_m = shoulder_m.map_or(old_m, |shoulder_m| {
            old_m.max(brim_m - BANK_SLOPE * (true_apart_m - self.half_width_m - shoulder_m).max(0.0))
        });
        let cut_m = if across < 1.0 {
            banked_m.min(mix(rest_m - river.depth_m, brim_m, across * across))
        } else {
            let wall_m = BANK_SLOPE * ashore_m * mix(0.15, 1.0, station.inland);
            rounded_min(banked_m, brim_m + wall_m, (0.5 * wall_m).min(banked_m - brim_m).max(1e-6))
        };
        mix(cut_m, old_m, smoothstep(0.4 * VALLEY_REACH, VALLEY_REACH, across))
    }
}
