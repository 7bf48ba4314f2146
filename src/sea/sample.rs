//! Everything about the water over a point, beyond its height.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, dvec3};

use super::coast::inshore::Inshore;
use super::gusts;
use super::noise::NoiseSea;
use super::spectral::cascade::Place;
use super::spectral::dispersion::GRAVITY_MPS2;
use super::spectral::orbital::Orbit;
use super::spectral::spline::Local;
use super::spectral::warp::stretch_at;
use super::surface::{Over, Surface, in_world};
use crate::Time;

pub(crate) const SEA_WATER_KGPM3: f64 = 1025.0;
pub(crate) const PASCALS_PER_METRE: f64 = SEA_WATER_KGPM3 * GRAVITY_MPS2;
/// Half the interval over which the noise sea's rise is measured.
const NOISE_RISE_STEP: Time = Time::from_micros(10_000);
/// What a coast adds to the slope is measured this far to each side.
pub(crate) const COAST_SLOPE_STEP_M: f32 = 0.0625;

/// Everything about the water over one point.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// As [`Surface::height_at`] gives it, in metres.
    pub height: f64,
    /// Where still water would stand, in metres.
    pub rest: f64,
    /// The surface's upward unit normal.
    pub normal: DVec3,
    /// The velocity that the waves give the water at the surface, in m/s.
    pub velocity: DVec3,
    /// The flow to add to `velocity`, along x and z in m/s.
    pub current: DVec2,
    /// The drift that takes floating things toward a shore, in m/s. It is no part of `current`.
    pub shore_push: DVec2,
    /// The wind at 10 m with its gusts, along x and z in m/s.
    pub wind: DVec2,
    /// The height of the ground in metres, where there is a terrain.
    pub ground: Option<f64>,
    /// How hard surf is breaking here: 0 where it is not, and 1 on the face of a breaker or a bore.
    pub breaking: f64,
    /// What kind of water this is, where the point is in the world.
    pub water: Option<WaterKind>,
}

/// A kind of water.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WaterKind {
    /// The sea.
    Sea,
    /// A lake.
    Lake,
    /// A river, down to the middle of its estuary.
    River,
    /// None: the ground is above the water at this instant.
    Land,
}

impl std::fmt::Display for WaterKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Sea => "sea",
            Self::Lake => "lake",
            Self::River => "river",
            Self::Land => "land",
        })
    }
}

impl Surface {
    /// Height, normal, velocity, ground and more over a point. The first call on a snapshot
    /// computes its velocities, which takes about as long as the snapshot did.
    pub fn sample_at(&self, point: DVec2) -> Sample {
        if !in_world(point) {
            let (normal, velocity, current, wind) = (DVec3::NAN, DVec3::NAN, DVec2::NAN, DVec2::NAN);
            return Sample {
                height: f64::NAN,
                rest: f64::NAN,
                normal,
                velocity,
                current,
                shore_push: DVec2::NAN,
                wind,
                ground: None,
                breaking: f64::NAN,
                water: None,
            };
        }
        let over = self.over(point);
        let (site, ground) = (over.inshore.site, self.ground_at(point));
        let height = self.terms_of(point, &over, 0).height_m();
        let water = match ground {
            Some(ground) if ground >= height => WaterKind::Land,
            _ if site.inland < 0.5 => WaterKind::Sea,
            _ if site.is_lake => WaterKind::Lake,
            _ => WaterKind::River,
        };
        Sample {
            height,
            rest: site.rest_m,
            normal: self.normal_of(point, &over),
            velocity: self.velocity_of(point, &over, 0),
            current: self.current_at(point),
            shore_push: self.shore_push_at(point),
            wind: self.wind_at(point),
            ground,
            breaking: self
                .breaker_at(point, &over.inshore)
                .filter(|_| water != WaterKind::Land)
                .map_or(0.0, |breaker| breaker.hardness().into()),
            water: Some(water),
        }
    }

    /// The height of the ground at a point, in metres, where there is a terrain.
    pub fn ground_at(&self, point: DVec2) -> Option<f64> {
        Some(self.sea.coast.as_ref().filter(|_| in_world(point))?.land.ground.ground_at(point).into())
    }

    /// The velocity, in m/s, that the waves give the water that rests `depth_m` below the rest level at a point.
    /// A negative depth counts as zero. This sums every wave, so it costs hundreds of height queries.
    pub fn orbital_velocity_at(&self, point: DVec2, depth_m: f64) -> DVec3 {
        self.orbit_at(point, depth_m).velocity_mps
    }

    /// The pressure, in pascals, that the waves add `depth_m` below the rest level at a point, by linear theory. Still
    /// water's own is 10,055 Pa for each metre of depth. It costs as much as
    /// [`orbital_velocity_at`](Self::orbital_velocity_at).
    pub fn wave_pressure_at(&self, point: DVec2, depth_m: f64) -> f64 {
        self.orbit_at(point, depth_m).head_m * PASCALS_PER_METRE
    }

    pub(crate) fn orbit_at(&self, point: DVec2, depth_m: f64) -> Orbit {
        if !in_world(point) || depth_m.is_nan() {
            return Orbit { velocity_mps: DVec3::NAN, head_m: f64::NAN };
        }
        let (depth_m, Over { inshore, source, .. }) = (depth_m.max(0.0), self.over(point));
        let tiles =
            self.sea.spectral.orbit(source, depth_m, self.time(), &inshore.weights.map(|weight| weight * inshore.gain));
        let trains =
            self.surf.as_ref().map(|surf| surf.orbit_at(Place::of(point), inshore.kept, depth_m)).unwrap_or_default();
        let level = stretch_at(Place::of(point)).inverse().as_dmat2() * tiles.velocity_mps.xz();
        let [noise_m, noise_mps] = self.noise_below(point, &inshore, depth_m);
        let events = self.sea.events_felt(Place::of(point), &inshore.site, depth_m as f32, 0);
        Orbit {
            velocity_mps: tiles.velocity_mps.with_xz(level)
                + trains.velocity_mps
                + DVec3::Y * noise_mps
                + (events.velocity_mps + self.rolling_mps(point, &inshore, depth_m as f32)).as_dvec3(),
            head_m: tiles.head_m + trains.head_m + noise_m + f64::from(events.head_m),
        }
    }

    /// At the surface, without the events that `hull` has made.
    pub(crate) fn velocity_for(&self, point: DVec2, hull: u32) -> DVec3 {
        if in_world(point) { self.velocity_of(point, &self.over(point), hull) } else { DVec3::NAN }
    }

    fn velocity_of(&self, point: DVec2, over: &Over, hull: u32) -> DVec3 {
        let (spectral, place, inshore) = (&self.sea.spectral, Place::of(point), &over.inshore);
        let [moved_m, linear] =
            [&self.displacement, self.velocities()].map(|field| self.read(field, over.source, &inshore.weights).value);
        let swaying = Vec3::new(spectral.choppiness as f32, 1.0, spectral.choppiness as f32);
        let level = stretch_at(place).inverse() * linear.xz();
        let tiles =
            Vec3::new(level.x, spectral.second_order.raised_change(moved_m, linear * swaying), level.y) * inshore.gain;
        let trains =
            self.surf.as_ref().map_or(DVec3::ZERO, |surf| surf.orbit_at(place, inshore.kept, 0.0).velocity_mps);
        let events = self.sea.events_felt(place, &inshore.site, 0.0, hull).velocity_mps.as_dvec3();
        let rolling = self.rolling_mps(point, inshore, 0.0).as_dvec3();
        tiles.as_dvec3() + trains + DVec3::Y * self.noise_below(point, inshore, 0.0)[1] + events + rolling
    }

    /// What a breaker's roller adds to the water's velocity, `below_m` under the surface.
    pub(crate) fn rolling_mps(&self, point: DVec2, inshore: &Inshore, below_m: f32) -> Vec3 {
        let level_mps = self.breaker_at(point, inshore).map_or(Vec2::ZERO, |breaker| breaker.rolling_mps(below_m));
        Vec3::new(level_mps.x, 0.0, level_mps.y)
    }

    /// How the cascades' displacement changes about the water that is over a point, on the tiles.
    pub(crate) fn local(&self, over: &Over) -> Local {
        self.local_with(over.source, &over.inshore)
    }

    fn local_with(&self, source: Place, inshore: &Inshore) -> Local {
        let Local { value, along_x, along_z } = self.read(&self.displacement, source, &inshore.weights);
        let (order, gain) = (self.sea.spectral.second_order, inshore.gain);
        let [along_x, along_z] = [along_x, along_z].map(|way| way.with_y(gain * order.raised_change(value, way)));
        Local { value: value.with_y(gain * order.raised(value.to_array())), along_x, along_z }
    }

    pub(crate) fn normal_of(&self, point: DVec2, over: &Over) -> DVec3 {
        let on_tiles = self.local(over).slope();
        let mut slope = stretch_at(Place::of(point)).transpose().as_dmat2() * on_tiles;
        if self.surf.is_some() || self.has_events {
            slope += self.surf_slope(point, over, on_tiles);
        }
        for (noise, weight) in self.noises(&over.inshore) {
            slope += noise.noise_slope(point) * f64::from(weight);
        }
        // Adding zero turns flat water's -0 into 0.
        dvec3(-slope.x, 1.0, -slope.y).normalize() + 0.0
    }

    /// The slope of the level, the trains and the events, and of the cascades' weights. Its twin is in `shaders/sea/probe.wesl`.
    fn surf_slope(&self, point: DVec2, over: &Over, waves_slope: DVec2) -> DVec2 {
        let height_m = |step_m: Vec2| {
            let inshore = self.inshore(Place::of(point).moved(step_m));
            let moved = self.local_with(over.source, &inshore).value.as_dvec3();
            let events_m = self.sea.events_m(Place::of(point).moved(step_m), &inshore.site, 0.0, 0);
            inshore.site.rest_m + f64::from(inshore.surf_m + events_m) + moved.y - waves_slope.dot(moved.xz())
        };
        let along = |axis: Vec2| height_m(axis * COAST_SLOPE_STEP_M) - height_m(axis * -COAST_SLOPE_STEP_M);
        DVec2::new(along(Vec2::X), along(Vec2::Y)) / f64::from(2.0 * COAST_SLOPE_STEP_M)
    }

    /// The noise seas' height and its rate of rise, as far as they are felt at a depth.
    pub(crate) fn noise_below(&self, point: DVec2, inshore: &Inshore, depth_m: f64) -> [f64; 2] {
        let felt = |(noise, weight): (&NoiseSea, f32)| {
            let height_m = |time: Time| f64::from(noise.at(time).noise_height(&[point])[0] * weight);
            let (before_m, after_m) =
                (height_m(self.time() - NOISE_RISE_STEP), height_m(self.time() + NOISE_RISE_STEP));
            let left = libm::exp(-std::f64::consts::TAU * depth_m / noise.wavelength_m);
            DVec2::new(
                left * before_m.midpoint(after_m),
                left * (after_m - before_m) / (2.0 * NOISE_RISE_STEP.as_secs()),
            )
        };
        inshore.with_noises(self.sea.noise_seas()).map(felt).sum::<DVec2>().to_array()
    }
}

impl Surface {
    /// The flow at a point, along x and z in m/s: the sea's current, the tidal stream, whirlpools and any river's.
    /// At sea it has no sources or sinks.
    pub fn current_at(&self, point: DVec2) -> DVec2 {
        if in_world(point) { self.sea.current_at(point) } else { DVec2::NAN }
    }

    /// The slight drift, in m/s, that takes floating things toward a shore. It is no flow of water
    /// and no part of [`current_at`](Self::current_at): add it where things should wash up.
    pub fn shore_push_at(&self, point: DVec2) -> DVec2 {
        if in_world(point) { self.sea.shore_push_at(point) } else { DVec2::NAN }
    }

    /// The wind at 10 m over a point, along x and z in m/s, with the gusts that ruffle the drawn water.
    /// It is zero where the preset has neither a wind nor weather.
    pub fn wind_at(&self, point: DVec2) -> DVec2 {
        let timeline = &self.sea.timeline;
        if in_world(point) {
            self.sea.wind_mps
                * gusts::gust_at(point, timeline.wind_run_m(self.time()), timeline.gustiness)
                * f64::from(self.sea.kept_at(Place::of(point)))
        } else {
            DVec2::NAN
        }
    }
}
