//! A game server's tick: a snapshot, hulls under way with their wakes, and swimmers.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};

use super::{SQUARE_M, durations, median};
use crate::afloat::{Hull, Motion, Swimmer, Wash};
use crate::sea::math::{scattered, toward};
use crate::{Result, Sea, Surface, Time};

const HULLS: usize = 50;
const SWIMMERS: usize = 50;
const HULL_M: DVec3 = dvec3(3.0, 1.5, 10.0);
const MASS_KG: f64 = 9000.0;
const SPEED_MPS: f64 = 4.0;
/// Long ticks first, until the wakes have grown to their full length.
const WARMING: (usize, f64) = (450, 0.1);
const TIMED: (usize, f64) = (150, 1.0 / 30.0);
/// No hull goes further.
const RUN_M: f64 = 220.0;

struct Boat {
    hull: Hull,
    motion: Motion,
    wash: Wash,
    course_mps: DVec2,
}

/// Places in the square about the camera, each with a way that stays in deep water for `run_m`.
fn starts(now: &Surface, seed: u64, run_m: f64) -> impl Iterator<Item = (DVec3, DVec2)> {
    let centre = now.sea.preset.camera().position.xz();
    let is_deep = move |at: DVec2| now.ground_at(at).is_none_or(|ground_m| ground_m < now.sea.rest_at(at) - 3.0);
    let all =
        (0..100_000).map(move |index| (centre + scattered(seed, index) * SQUARE_M / 2.0, toward(137.5 * index as f64)));
    all.filter(move |(at, way)| (0..=20).all(|step| is_deep(at + way * (run_m * f64::from(step) / 20.0))))
        .map(|(at, way)| (dvec3(at.x, now.height_at(at), at.y), way))
}

/// On one core, in milliseconds. None where there is no room for the hulls.
pub(super) fn time_tick(sea: &Sea, mut time: Time) -> Result<Option<f64>> {
    let (mut sea, first, hull) = (sea.clone(), sea.at(time), Hull::cuboid(HULL_M)?);
    let launch = |(maker, (at, way)): (u32, (DVec3, DVec2))| Boat {
        hull: hull.clone().with_maker(maker),
        motion: Motion::at_rest(at, DQuat::from_rotation_arc(DVec3::NEG_Z, dvec3(way.x, 0.0, way.y))),
        wash: Wash::default(),
        course_mps: way * SPEED_MPS,
    };
    let mut boats = Vec::from_iter((1..).zip(starts(&first, 2, RUN_M).take(HULLS)).map(launch));
    let mut swimmers = Vec::from_iter(starts(&first, 3, 50.0).take(SWIMMERS).map(|(at, way)| (Swimmer::new(at), way)));
    if boats.len() < HULLS {
        return Ok(None);
    }
    let inertia = hull.inertia(MASS_KG);
    let mut ticks = |(count, seconds): (usize, f64)| {
        durations("ticks", count, |_| {
            let (now, mut events) = (sea.at(time), Vec::new());
            for Boat { hull, motion, wash, course_mps } in &mut boats {
                let impulse = hull.impulse(&now, motion, MASS_KG, inertia, seconds);
                events.extend(wash.step(&now, hull, motion, MASS_KG, &impulse));
                *motion = motion.after(&impulse, MASS_KG, hull.centre_of_mass(), inertia, seconds);
                // A perfect helmsman.
                motion.velocity = dvec3(course_mps.x, motion.velocity.y, course_mps.y);
                motion.angular_velocity.y = 0.0;
            }
            swimmers.iter_mut().for_each(|(swimmer, way)| swimmer.step(&now, *way, seconds));
            (sea, time) = (sea.with_events(events)?.without_events_before(time), time + Time::from_secs(seconds));
            Ok(())
        })
    };
    ticks(WARMING)?;
    Ok(Some(1e3 * median(ticks(TIMED)?)))
}
