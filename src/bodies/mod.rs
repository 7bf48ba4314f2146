//! A preset's `[[body]]` tables as rigid bodies, on rapier.
//!
//! ```
//! use waterline::{Preset, Sea, Time, bodies::Bodies};
//!
//! let sea = Sea::new(&Preset::from_toml("[wind]\n[[body]]\nkind = 'karve'\nspeed_mps = 3")?)?;
//! let mut bodies = Bodies::new(&sea, Time::ZERO)?;
//! bodies.advance_to(Time::from_secs(2))?;
//! assert!(bodies.motions().all(|motion| motion.position.z < -20.0));
//! # Ok::<(), waterline::Error>(())
//! ```

pub(crate) mod body;
mod design;
mod engine;
pub(crate) mod file;
mod handling;
mod limits;
mod plan;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod ship;
#[allow(clippy::disallowed_methods, reason = "for fittings that are only drawn")]
mod small_craft;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DQuat, DVec2, Vec3Swizzles, dvec2, dvec3};
use rayon::prelude::*;

use crate::afloat::Motion;
use crate::preset::tables::{self, Release};
use crate::sea::math::toward;
use crate::{Error, Result, Sea, Surface, Time};
pub(crate) use body::Body;
pub(crate) use design::Design;
use design::DesignCache;
use engine::{Engine, RATE_HZ, STEP_S};

/// With no `[release]`, bodies have this long to settle.
const SETTLING: Time = Time::from_micros(8_000_000);
const LONGEST_REPLAY_S: f64 = 3600.0;
/// A track, which a wake is drawn from, has this many points, this many steps apart.
const TRACK_POINTS: usize = 60;
const TRACK_STEPS: i64 = 30;
/// Fewer bodies than this are not worth another thread.
const BODIES_PER_THREAD: usize = 16;

/// Bodies that float, collide and run aground. They step 60 times a second from their release, so
/// where they are at a time is the same to the bit however it was reached.
#[derive(Clone)]
pub struct Bodies {
    sea: Sea,
    release: Time,
    /// The time asked for. It lies between the last two steps.
    time: Time,
    steps: i64,
    engine: Engine,
    designs: DesignCache,
    pub(crate) all: Vec<Body>,
}

impl Bodies {
    /// The bodies of a sea's preset, at their release. Where the preset gives no time for that, it
    /// is 8 s before `first`.
    ///
    /// # Errors
    /// If a body's file cannot be read or encloses nothing, or if hundreds start inside each other.
    pub fn new(sea: &Sea, first: Time) -> Result<Self> {
        Self::with_models(sea, first, [])
    }

    /// As [`new`](Self::new), but a body whose `file` is one of these names is read from the bytes beside it, and not
    /// from the disk. A name's ending gives its format, and a `.glb` or an `.stl` needs no other file.
    pub fn with_models<'a>(
        sea: &Sea,
        first: Time,
        models: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self> {
        Self::released(sea, Self::release_in(sea).unwrap_or(first - SETTLING), DesignCache::with_models(models))
    }

    /// Steps on to `time`. An earlier time is replayed from the release, and before the release
    /// the bodies wait where they start.
    ///
    /// # Errors
    /// If that would take more than an hour of steps, when nothing moves, or if a body reaches the world's edge.
    pub fn advance_to(&mut self, time: Time) -> Result<()> {
        self.advance_while(time, || true)
    }

    /// Where each body is and how it moves, in the order of their tables. A rotation takes the coordinates of the
    /// body's file to the world's. A built-in has y up and its bow toward -z.
    pub fn motions(&self) -> impl ExactSizeIterator<Item = Motion> {
        self.poses().zip(&self.all).map(|(pose, body)| Motion { rotation: pose.rotation * body.design.axes, ..pose })
    }

    /// What was assumed or repaired to float the bodies' files, a line each.
    pub fn notes(&self) -> Vec<&str> {
        let mut told = std::collections::HashSet::new();
        let notes = self.all.iter().flat_map(|body| &body.design.notes);
        notes.map(String::as_str).filter(|note| told.insert(*note)).collect()
    }

    /// As [`motions`](Self::motions), but of each body's own axes, with y up and the bow toward -z.
    pub(crate) fn poses(&self) -> impl ExactSizeIterator<Item = Motion> {
        let (from, to) = (self.time_of(self.steps - 1), self.time_of(self.steps));
        let share = ((self.time - from).as_secs() / (to - from).as_secs()).clamp(0.0, 1.0);
        self.all.iter().map(move |Body { motions: [old, new], .. }| Motion {
            position: old.position.lerp(new.position, share),
            rotation: old.rotation.lerp(new.rotation, share),
            velocity: old.velocity.lerp(new.velocity, share),
            angular_velocity: old.angular_velocity.lerp(new.angular_velocity, share),
        })
    }

    pub(crate) fn release_in(sea: &Sea) -> Option<Time> {
        sea.preset.values.all::<Release>().next().map(|table| Time::from_secs(table.time_s))
    }

    /// How far the steps have got.
    pub(crate) fn reached(&self) -> Time {
        self.time_of(self.steps)
    }

    /// Refuses a time that is too long after `from`.
    pub(crate) fn check_replay(&self, from: Time, time: Time) -> Result<()> {
        let seconds = (time - from).as_secs();
        if seconds <= LONGEST_REPLAY_S || self.all.is_empty() {
            return Ok(());
        }
        let cause = format!("{seconds:.0} s would have to be replayed, and the limit is {LONGEST_REPLAY_S} s");
        Err(Error::input("bodies", format!("{cause}. Move `release.time_s` nearer, or leave it out and use `--time`")))
    }

    /// As [`advance_to`](Self::advance_to), but stops short once `may_go_on` says no.
    pub(crate) fn advance_while(&mut self, time: Time, mut may_go_on: impl FnMut() -> bool) -> Result<()> {
        let goes_back = self.steps > 0 && time <= self.time_of(self.steps - 1);
        self.check_replay(if goes_back { self.release } else { self.reached() }, time)?;
        if goes_back {
            *self = Self::released(&self.sea, self.release, self.designs.cleared())?;
        }
        while !self.all.is_empty() && self.reached() < time && may_go_on() {
            limits::check_within_world(&self.all, self.reached())?;
            self.step();
        }
        self.time = time;
        Ok(())
    }

    fn released(sea: &Sea, release: Time, designs: DesignCache) -> Result<Self> {
        let mut bodies = Self {
            sea: sea.clone(),
            release,
            time: release,
            steps: 0,
            engine: Engine::new(),
            designs,
            all: Vec::new(),
        };
        bodies.launch_the_rest()?;
        Ok(bodies)
    }

    /// Lets go each body of the preset that is not yet afloat.
    fn launch_the_rest(&mut self) -> Result<()> {
        let (sea, mut now) = (self.sea.clone(), None);
        for table in sea.preset.values.all::<tables::Body>().skip(self.all.len()) {
            let (design, surface) =
                (self.designs.design_of(&table, &sea)?, now.get_or_insert_with(|| sea.at(self.reached())));
            let (motion, track) = start_of(&table, &design, surface);
            let handle = self.engine.insert((&design.hull, &design.shape), (design.mass_kg, design.inertia), &motion);
            self.all.push(Body { table, design, handle, motions: [motion; 2], track, helm: None });
        }
        limits::check_within_world(&self.all, self.reached())?;
        if self.steps == 0 { limits::check_spread(&self.all) } else { Ok(()) }
    }

    fn time_of(&self, step: i64) -> Time {
        self.release + Time::from_micros((step * 1_000_000).div_euclid(RATE_HZ))
    }

    fn step(&mut self) {
        let surface = self.sea.at(self.reached());
        let pushes: Vec<_> =
            self.all.par_iter().with_min_len(BODIES_PER_THREAD).map(|body| body.push(&surface)).collect();
        for (body, push) in self.all.iter().zip(pushes) {
            self.engine.push(body.handle, push);
            self.engine.lay_ground(&surface, body.motions[1].position, body.design.radius_m);
        }
        self.engine.step();
        self.steps += 1;
        let time = self.reached();
        for body in &mut self.all {
            body.motions = [body.motions[1], self.engine.motion(body.handle)];
            if self.steps % TRACK_STEPS == 0 {
                body.track.push((time, body.motions[1].position.xz()));
                body.track.drain(..body.track.len().saturating_sub(TRACK_POINTS));
            }
        }
    }
}

impl Bodies {
    /// Puts every body back where it starts, to be let go at `time`.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn release_at(&mut self, time: Time) -> Result<()> {
        *self = Self::released(&self.sea, time, self.designs.cleared())?;
        Ok(())
    }

    /// Goes on in an edited sea. Bodies that were added join in; any other edit of them, or of the
    /// ground, lets them all go again.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn follow(&mut self, sea: &Sea, now: Time) -> Result<()> {
        let land = |sea: &Sea| sea.coast.as_ref().map(|coast| Arc::as_ptr(&coast.land));
        let kept =
            sea.preset.values.all::<tables::Body>().zip(&self.all).filter(|(table, body)| *table == body.table).count();
        if kept == 0
            || kept < self.all.len()
            || land(sea) != land(&self.sea)
            || Self::release_in(sea) != Self::release_in(&self.sea)
        {
            *self = Self::released(sea, Self::release_in(sea).unwrap_or(now), self.designs.cleared())?;
        }
        self.sea = sea.clone();
        self.launch_the_rest()
    }
}

/// Upright and moving with the water. One that is under way has come in a straight line.
fn start_of(table: &tables::Body, design: &Design, surface: &Surface) -> (Motion, Vec<(Time, DVec2)>) {
    let (point, (sine, cosine)) = (dvec2(table.x_m, table.z_m), libm::sincos(-table.heading_deg.to_radians() / 2.0));
    let water = surface.sample_at(point);
    let height_m =
        (water.height - design.waterline_m).max(water.ground.unwrap_or(f64::MIN) - design.hull.mesh.bounds[0].y);
    let is_carried = table.drop_m == 0.0 && !handling::is_moored(table);
    let course_mps = toward(table.heading_deg) * table.speed_mps + water.current * f64::from(is_carried);
    let motion = Motion {
        velocity: dvec3(course_mps.x, 0.0, course_mps.y) + water.velocity * f64::from(is_carried),
        ..Motion::at_rest(dvec3(point.x, height_m + table.drop_m, point.y), DQuat::from_xyzw(0.0, sine, 0.0, cosine))
    };
    let before = |count: usize| {
        let ago_s = (count as i64 * TRACK_STEPS) as f64 * STEP_S;
        (surface.time() - Time::from_secs(ago_s), point - course_mps * ago_s)
    };
    (motion, (0..if table.speed_mps > 0.0 { TRACK_POINTS } else { 1 }).rev().map(before).collect())
}

impl std::fmt::Debug for Bodies {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bodies").field("count", &self.all.len()).field("time", &self.time).finish_non_exhaustive()
    }
}
