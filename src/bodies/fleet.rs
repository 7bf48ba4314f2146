//! All the bodies of one sea, and their clock.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, dvec3};
use rayon::prelude::*;

use super::body::{Body, BodyState};
use super::cache::DesignCache;
use super::crew::Crew;
use super::design::Design;
use super::engine::{Engine, RATE_HZ, STEP_S};
use super::handling::{self, Handling};
use super::limits;
use super::pilot::Pilot;
use super::trial::Running;
use crate::afloat::{Motion, Wash};
use crate::preset::tables::{self, Release, Typed};
use crate::sea::math::toward;
use crate::{Error, Result, Sea, Surface, Time};

/// With no `[release]`, bodies have this long to settle.
pub(crate) const SETTLING: Time = Time::from_micros(8_000_000);
const LONGEST_REPLAY_S: f64 = 3600.0;
/// Spent events are kept this long, for pictures that are drawn between steps.
const GRACE: Time = Time::from_micros(1_000_000);
/// Fewer bodies than this are not worth another thread.
const BODIES_PER_THREAD: usize = 16;

/// Bodies that float, collide and run aground. They step 60 times a second from their release, so
/// where they are at a time is the same to the bit however it was reached.
#[derive(Clone)]
pub struct Bodies {
    pub(super) sea: Sea,
    pub(super) clock: Clock,
    pub(super) engine: Engine,
    pub(super) designs: DesignCache,
    /// In the order of their numbers.
    pub(crate) all: Vec<Body>,
}

/// How far the bodies have got.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Clock {
    release: Time,
    /// The time asked for. It lies between the last two steps.
    time: Time,
    steps: i64,
    /// How many of the preset's tables have been let go, and how many bodies in all.
    listed: usize,
    launched: usize,
    /// A program has added, removed, steered or pushed one, which no replay would do again.
    pub is_edited: bool,
}

impl Bodies {
    /// The bodies of a sea's preset, at their release. Where the preset gives no time for that, it
    /// is 8 s before `first`.
    ///
    /// # Errors
    /// If a body's file cannot be read or encloses nothing, or if hundreds start inside each other, or if one cannot
    /// keep its `speed_mps`.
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
    /// If that would take more than an hour of steps, when nothing moves, if a body reaches the world's edge,
    /// or if the time is earlier and a program has changed the bodies. To roll those back, keep a clone.
    pub fn advance_to(&mut self, time: Time) -> Result<()> {
        if self.clock.is_edited && self.goes_back_to(time) {
            let cause = "cannot go back in time once a program has changed them; keep a clone from that time instead";
            return Err(Error::input("bodies", cause));
        }
        self.advance_while(time, || true)
    }

    /// The time that they have been advanced to.
    pub fn time(&self) -> Time {
        self.clock.time
    }

    /// Where each body is and how it moves, in the order of their [`numbers`](Self::numbers). A rotation takes the coordinates of the
    /// body's file to the world's. A built-in has y up and its bow toward -z.
    pub fn motions(&self) -> impl ExactSizeIterator<Item = Motion> {
        self.poses().zip(&self.all).map(|(pose, body)| Motion { rotation: pose.rotation * body.design.axes, ..pose })
    }

    /// Their sea, with the wakes and splashes that they have made up to now. It is the one that is drawn with them, so
    /// ask it where the water is. Its [`events`](Sea::events) are what a server sends to its clients.
    pub fn sea(&self) -> &Sea {
        &self.sea
    }

    /// What was assumed or repaired to float the bodies' files, a line each.
    pub fn notes(&self) -> Vec<&str> {
        let mut told = std::collections::HashSet::new();
        let notes = self.all.iter().flat_map(|body| &body.design.notes);
        notes.map(String::as_str).filter(|note| told.insert(*note)).collect()
    }

    /// As [`motions`](Self::motions), but of each body's own axes, with y up and the bow toward -z.
    pub(crate) fn poses(&self) -> impl ExactSizeIterator<Item = Motion> {
        let share = self.share_of_step();
        self.all.iter().map(|body| &body.state.motions).map(move |[old, new]| Motion {
            position: old.position.lerp(new.position, share),
            rotation: old.rotation.lerp(new.rotation, share),
            velocity: old.velocity.lerp(new.velocity, share),
            angular_velocity: old.angular_velocity.lerp(new.angular_velocity, share),
        })
    }

    /// How far the time asked for is from the last step but one to the last.
    pub(super) fn share_of_step(&self) -> f64 {
        let (from, to) = (self.time_of(self.clock.steps - 1), self.time_of(self.clock.steps));
        ((self.clock.time - from).as_secs() / (to - from).as_secs()).clamp(0.0, 1.0)
    }

    fn goes_back_to(&self, time: Time) -> bool {
        self.clock.steps > 0 && time <= self.time_of(self.clock.steps - 1)
    }

    pub(crate) fn release_in(sea: &Sea) -> Option<Time> {
        sea.preset.values.all::<Release>().next().map(|table| Time::from_secs(table.time_s))
    }

    #[cfg(feature = "app")]
    pub(crate) fn release(&self) -> Time {
        self.clock.release
    }

    /// How far the steps have got.
    pub(crate) fn reached(&self) -> Time {
        self.time_of(self.clock.steps)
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
        let goes_back = self.goes_back_to(time);
        self.check_replay(if goes_back { self.clock.release } else { self.reached() }, time)?;
        if goes_back {
            *self = Self::released(&self.sea, self.clock.release, self.designs.cleared())?;
        }
        while !self.all.is_empty() && self.reached() < time && may_go_on() {
            limits::check_within_world(&self.all, self.reached())?;
            self.step();
        }
        if self.all.is_empty() {
            // One that is added later starts from here.
            let micros = i128::from((time - self.clock.release).as_micros().max(0)) * i128::from(RATE_HZ);
            self.clock.steps = (micros as u128).div_ceil(1_000_000) as i64;
        }
        self.clock.time = time;
        Ok(())
    }

    fn released(sea: &Sea, release: Time, designs: DesignCache) -> Result<Self> {
        let mut bodies = Self {
            sea: sea.with_made(Default::default()),
            clock: Clock { release, time: release, steps: 0, listed: 0, launched: 0, is_edited: false },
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
        for table in sea.preset.values.all::<tables::Body>().skip(self.clock.listed) {
            self.launch(table, now.get_or_insert_with(|| sea.at(self.reached())))?;
            self.clock.listed += 1;
        }
        limits::check_within_world(&self.all, self.reached())?;
        if self.clock.steps == 0 { limits::check_spread(&self.all) } else { Ok(()) }
    }

    /// Gives its number. On an error nothing changes.
    pub(super) fn launch(&mut self, table: tables::Body, surface: &Surface) -> Result<usize> {
        let (design, number) = (self.designs.design_of(&table, &self.sea)?, self.clock.launched);
        let running = self.designs.running(&design, &table).map_err(|most_mps| {
            let (asked_mps, most_mps) = (table.speed_mps, (10.0 * most_mps).floor() / 10.0);
            let cause = format!(
                "cannot keep {asked_mps} m/s: the most that it can do is {most_mps} m/s, with a `thrust_n` of {:.0}",
                design.thrust_n
            );
            Error::input(format!("body.{number}"), cause)
        })?;
        let ((motion, course_mps), mut crew) = (start_of(&table, &design, running, surface), Crew::default());
        (crew.pilot, crew.set.throttle) = (Pilot::new(&table, running.throttle), running.throttle);
        let handle = self.engine.insert((&design.hull, &design.shape), (design.mass_kg, design.inertia), &motion);
        let (followed, pushed) = ([(toward(table.start().1), motion.position.y); 2], [DVec3::ZERO; 2]);
        let state =
            BodyState { number, table, handle, motions: [motion; 2], followed, wash: Wash::default(), crew, pushed };
        // One that is under way from the start has come in a straight line.
        if state.table.speed_mps > 0.0 && state.table.drop_m == 0.0 && self.clock.steps == 0 {
            let hull = design.hull.clone().with_maker(state.maker());
            self.sea.made.insert(Wash::earlier(surface.time(), &hull, &motion, design.mass_kg, course_mps), false);
        }
        self.all.push(Body { design, state });
        self.clock.launched += 1;
        Ok(number)
    }

    fn time_of(&self, step: i64) -> Time {
        self.clock.release + Time::from_micros((step * 1_000_000).div_euclid(RATE_HZ))
    }

    fn step(&mut self) {
        let surface = self.sea.at(self.reached());
        let push = |Body { design, state }: &mut Body| {
            let (hull, motion) = (&design.hull.clone().with_maker(state.maker()), &state.motions[1]);
            let handling = Handling { table: &state.table, design, hull, surface: &surface, motion, seconds: STEP_S };
            let impulse = handling.impulse(&mut state.crew, std::mem::take(&mut state.pushed));
            (state.wash.step(&surface, hull, motion, design.mass_kg, &impulse), impulse)
        };
        let outcomes: Vec<_> = self.all.par_iter_mut().with_min_len(BODIES_PER_THREAD).map(push).collect();
        for (Body { design, state }, (events, impulse)) in self.all.iter().zip(outcomes) {
            self.engine.push(state.handle, [impulse.linear, impulse.angular]);
            self.engine.lay_ground(&surface, state.motions[1].position, design.radius_m);
            events.into_iter().for_each(|event| self.sea.made.insert(event, false));
        }
        self.sea.made.drop_spent(surface.time() - GRACE);
        self.engine.step();
        self.clock.steps += 1;
        self.all.iter_mut().for_each(|Body { state, .. }| state.move_to(self.engine.motion(state.handle)));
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

    /// Goes on in a retuned sea, or in one with other weather or events. Bodies that its preset has gained join in;
    /// any other edit of them, or of the ground, lets them all go again.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn follow(&mut self, sea: &Sea, now: Time) -> Result<()> {
        let land = |sea: &Sea| sea.coast.as_ref().map(|coast| Arc::as_ptr(&coast.land));
        let [old, new] = [&self.sea, sea].map(|sea| sea.preset.values.of(&tables::Body::TABLE));
        if self.clock.launched == 0
            || !new.starts_with(old)
            || land(sea) != land(&self.sea)
            || Self::release_in(sea) != Self::release_in(&self.sea)
        {
            *self = Self::released(sea, Self::release_in(sea).unwrap_or(now), self.designs.cleared())?;
        }
        self.sea = sea.with_made(self.sea.made.clone());
        self.launch_the_rest()
    }
}

/// Upright and moving with the water. With its course, which the waves have no part in.
fn start_of(table: &tables::Body, design: &Design, running: Running, surface: &Surface) -> (Motion, DVec2) {
    let (point, heading_deg) = table.start();
    let (sine, cosine) = libm::sincos(-heading_deg.to_radians() / 2.0);
    let water = surface.sample_at(point);
    let height_m =
        (water.height + running.height_m).max(water.ground.unwrap_or(f64::MIN) - design.hull.mesh.bounds[0].y);
    let is_carried = table.drop_m == 0.0 && !handling::is_moored(table);
    let course_mps = toward(heading_deg) * table.speed_mps + water.current * f64::from(is_carried);
    let motion = Motion {
        velocity: dvec3(course_mps.x, 0.0, course_mps.y) + water.velocity * f64::from(is_carried),
        ..Motion::at_rest(
            dvec3(point.x, height_m + table.drop_m, point.y),
            DQuat::from_xyzw(0.0, sine, 0.0, cosine) * running.trim,
        )
    };
    (motion, course_mps)
}

impl std::fmt::Debug for Bodies {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bodies").field("count", &self.all.len()).field("time", &self.clock.time).finish_non_exhaustive()
    }
}
