//! Driftwood and weed. Each piece is born on a fixed clock, drifts for a few minutes and sinks, so
//! where it is follows from the time alone.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, dvec3, ivec2};

use crate::preset::tables;
use crate::sea::Conditions;
use crate::sea::in_world;
use crate::sea::math::{random_bits, scattered, smoothstep, toward};
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Preset, Surface, Time};

const CELL_M: f64 = 64.0;
const STEP_US: i64 = 10_000_000;
const LIFE_STEPS: i64 = 48;
/// A piece sinks before it is this far from where it was born, which bounds the search for it.
const RANGE_M: f64 = 320.0;
const MAX_RADIUS_M: f64 = 2000.0;
/// Of the wind's speed, for driftwood and for weed.
const LEEWAYS: [f64; 2] = [0.02, 0.008];
/// Broken waves drive things ashore at this share of their own speed.
const SURF_DRIFT: f64 = 0.12;

/// Finds the preset's `[flotsam]`. It keeps only a cache: a new one gives the same pieces.
///
/// ```
/// use waterline::{Preset, Sea, Time, afloat::Flotsam, glam::DVec2};
///
/// let now = Sea::new(&Preset::from_toml("[wind]\n[flotsam]")?)?.at(Time::from_secs(90));
/// assert!(!Flotsam::default().near(&now, DVec2::ZERO, 100.0).is_empty());
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Flotsam {
    /// What the cache is of: the sea's preset and fingerprint, and the step.
    preset: Option<(Arc<Preset>, [u64; 2])>,
    step: i64,
    /// Each piece's place at the start of that step, and at its end but for whirlpools, unless it is gone.
    legs: HashMap<u64, Option<[DVec2; 2]>>,
    flows: HashMap<i64, Flow>,
}

/// All that moves a piece during one step.
#[derive(Debug)]
struct Flow {
    sea: Conditions,
    wave_height_m: f64,
}

/// One piece of flotsam at one instant.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The same for as long as the piece lasts, on every machine.
    pub id: u64,
    /// What it is.
    pub kind: PieceKind,
    /// Its middle, on the water or the ground, in metres.
    pub position: DVec3,
    /// From its middle to one end, in metres. It shrinks to nothing as the piece comes and goes.
    pub reach: DVec3,
    /// True once it has washed up.
    pub is_ashore: bool,
}

/// A kind of flotsam.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A log or a branch.
    Driftwood,
    /// A mat of weed.
    Weed,
}

struct Birth {
    id: u64,
    step: i64,
    point: DVec2,
    kind: PieceKind,
}

fn hashes_of(sea: &Conditions) -> [u64; 2] {
    [sea.blend_hash, sea.stirred.logs[0].standing_hash()]
}

fn share(id: u64, draw: u64) -> f64 {
    scattered(id, draw).x * 0.5 + 0.5
}

impl Flotsam {
    /// The pieces within `radius_m` of a point, up to 2 km, in an order that is the same everywhere.
    pub fn near(&mut self, surface: &Surface, centre: DVec2, radius_m: f64) -> Vec<Piece> {
        let (sea, radius_m) = (&surface.sea, radius_m.min(MAX_RADIUS_M));
        let Some(table) = sea.preset.values.all::<tables::Flotsam>().next().filter(|_| in_world(centre)) else {
            return Vec::new();
        };
        let (step, into_us) =
            (surface.time().as_micros().div_euclid(STEP_US), surface.time().as_micros().rem_euclid(STEP_US));
        let before = self.turn_to(sea, step);
        let (slots, reach_m) = (table.per_km2 * CELL_M * CELL_M / 1e6, radius_m + RANGE_M);
        let [low, high] = [-reach_m, reach_m].map(|reach_m| ((centre + reach_m) / CELL_M).floor().as_ivec2());
        let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| ivec2(x, z)));
        let births = cells.flat_map(|cell| (0..slots.ceil() as u64).map(move |slot| (cell, slot)));
        let births = births.filter_map(|(cell, slot)| Birth::of(sea, cell, (slot, slots), step, table.weed_share));
        let mut pieces = Vec::new();
        for birth in births.filter(|birth| birth.point.distance(centre) < reach_m) {
            let Some([from, to]) = self.leg(sea, &birth, before.get(&birth.id)) else { continue };
            let part = into_us as f64 / STEP_US as f64;
            let point = self.flows[&step].swirled(from.lerp(to, part), part);
            if point.distance(centre) <= radius_m {
                pieces.push(birth.piece(surface, point, (step - birth.step) as f64 + part));
            }
        }
        pieces
    }

    /// Gives the legs of the step before, where those are what was kept.
    fn turn_to(&mut self, sea: &Conditions, step: i64) -> HashMap<u64, Option<[DVec2; 2]>> {
        if !self
            .preset
            .as_ref()
            .is_some_and(|(preset, hashes)| Arc::ptr_eq(preset, &sea.preset) && *hashes == hashes_of(sea))
        {
            *self = Self { preset: Some((sea.preset.clone(), hashes_of(sea))), step, ..Self::default() };
        }
        let steps = step - std::mem::replace(&mut self.step, step);
        self.flows.retain(|kept, _| (step - LIFE_STEPS..=step).contains(kept));
        let old = if steps == 0 { HashMap::new() } else { std::mem::take(&mut self.legs) };
        if steps == 1 { old } else { HashMap::new() }
    }

    fn leg(&mut self, sea: &Conditions, birth: &Birth, before: Option<&Option<[DVec2; 2]>>) -> Option<[DVec2; 2]> {
        let (now, flows) = (self.step, &mut self.flows);
        *self.legs.entry(birth.id).or_insert_with(|| {
            let (first, mut leg) = before.map_or((birth.step, Some([birth.point; 2])), |leg| (now, *leg));
            for step in first..=now {
                let from =
                    if step == birth.step { birth.point } else { Flow::of(flows, sea, step - 1).swirled(leg?[1], 1.0) };
                let flow = Flow::of(flows, sea, step);
                let is_inland = step == birth.step && dryness_m(&flow.sea, flow.wave_height_m, from) > 0.3;
                leg = Some([from, flow.drifted(from, birth.kind)])
                    .filter(|[_, to]| !is_inland && to.distance(birth.point) < RANGE_M);
            }
            leg
        })
    }
}

impl Birth {
    /// Of the piece that one of a cell's slots holds at a step.
    fn of(sea: &Conditions, cell: IVec2, (slot, slots): (u64, f64), step: i64, weed_share: f64) -> Option<Self> {
        let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        let line = random_bits(random_bits(sea.spectral.modes.seed ^ 0xf107, place), slot);
        let born = step - (step + (line % LIFE_STEPS as u64) as i64).rem_euclid(LIFE_STEPS);
        let id = random_bits(line, born as u64);
        (slot as f64 + share(id, 0) < slots).then(|| Self {
            id,
            step: born,
            point: (cell.as_dvec2() + 0.5 + 0.5 * scattered(id, 1)) * CELL_M,
            kind: if share(id, 2) < weed_share { PieceKind::Weed } else { PieceKind::Driftwood },
        })
    }

    fn piece(&self, surface: &Surface, point: DVec2, age_steps: f64) -> Piece {
        let grown = smoothstep(0.0, 1.0, age_steps.min(LIFE_STEPS as f64 - age_steps))
            * smoothstep(RANGE_M, 0.8 * RANGE_M, point.distance(self.point));
        // It turns as it goes, and so lies still once it has stopped.
        let bearing_deg = 360.0 * share(self.id, 3) + 4.0 * (point - self.point).dot(scattered(self.id, 4));
        let size = share(self.id, 5);
        let half = toward(bearing_deg) * (0.35 + 1.1 * size * size) * grown;
        let afloat = smoothstep(0.0, -0.3, dryness_m(&surface.sea, surface.sea.spectral.significant_height_m(), point));
        let middle = point + surface.sway_at(point) * afloat;
        let [a, b] = [middle - half, middle + half]
            .map(|end| dvec3(end.x, surface.height_at(end).max(surface.ground_at(end).unwrap_or(f64::MIN)), end.y));
        let is_ashore = surface.ground_at(middle).is_some_and(|ground_m| ground_m >= surface.height_at(middle));
        Piece { id: self.id, kind: self.kind, position: a.midpoint(b), reach: (b - a) / 2.0, is_ashore }
    }
}

/// How far the ground is above the reach of the swash.
fn dryness_m(sea: &Conditions, wave_height_m: f64, point: DVec2) -> f64 {
    let reach_m = sea.rest_at(point) + 0.02 + 0.2 * wave_height_m;
    sea.coast.as_ref().map_or(f64::MIN, |coast| f64::from(coast.land.ground.ground_at(point)) - reach_m)
}

impl Flow {
    fn of<'a>(known: &'a mut HashMap<i64, Self>, sea: &Conditions, step: i64) -> &'a Self {
        known.entry(step).or_insert_with(|| Self::at(sea, Time::from_micros(step.saturating_mul(STEP_US))))
    }

    /// Where whirlpools take a point in this share of a step. They turn too fast for the steps to follow.
    fn swirled(&self, point: DVec2, share: f64) -> DVec2 {
        self.sea
            .stirred
            .standing
            .as_ref()
            .map_or(point, |standing| standing.swirled(point, share * STEP_US as f64 / 1e6))
    }

    fn at(sea: &Conditions, time: Time) -> Self {
        let mut then = sea.at(time);
        // Each instant of changing weather has its own spectrum, which is too large to keep.
        let wave_height_m = std::mem::replace(&mut then.spectral, sea.spectral.clone()).significant_height_m();
        Self { sea: then, wave_height_m }
    }

    /// Where one step takes a piece. It stops where it meets dry ground.
    fn drifted(&self, from: DVec2, kind: PieceKind) -> DVec2 {
        let (sea, height_m, seconds) = (&self.sea, self.wave_height_m, STEP_US as f64 / 1e6);
        let dry_m = |point: DVec2| dryness_m(sea, height_m, point);
        if dry_m(from) >= 0.0 {
            return from;
        }
        let surf_mps =
            SURF_DRIFT * (GRAVITY_MPS2 * height_m).sqrt() * smoothstep(-3.0 * height_m - 0.5, -height_m, dry_m(from));
        let uphill = if surf_mps > 0.0 { sea.bed_about(from).0.normalize_or_zero() } else { DVec2::ZERO };
        let pushed = sea.wind_mps * (LEEWAYS[kind as usize] * f64::from(sea.kept_at(Place::of(from))))
            + sea.shore_push_at(from)
            + uphill * surf_mps;
        let halfway = from + (sea.unswirled_current_at(from) + pushed) * seconds / 2.0;
        let (mut wet, mut to) = (from, from + (sea.unswirled_current_at(halfway) + pushed) * seconds);
        if dry_m(to) >= 0.0 {
            for _ in 0..8 {
                let between = wet.midpoint(to);
                *(if dry_m(between) < 0.0 { &mut wet } else { &mut to }) = between;
            }
        }
        to
    }
}

#[cfg(test)]
mod tests;
