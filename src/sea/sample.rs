//! Everything about the water over a point, beyond its height.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, dvec3};

use super::coast::surf::Inshore;
use super::gusts;
use super::noise::NoiseSea;
use super::spectral::cascade::Place;
use super::spectral::spline::Local;
use super::surface::{Over, Surface, in_world};
use crate::Time;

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
                water: None,
            };
        }
        let over = self.over(point);
        let (inshore, site, ground) = (&over.inshore, over.inshore.site, self.ground_at(point));
        let height = self.terms_of(point, &over).height_m();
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
            velocity: (self.read(self.velocities(), over.source, &inshore.weights).value + inshore.velocity_mps)
                .as_dvec3()
                + DVec3::Y * self.noise_rise_mps(point, inshore, 0.0),
            current: self.current_at(point),
            shore_push: self.shore_push_at(point),
            wind: self.wind_at(point),
            ground,
            water: Some(water),
        }
    }

    /// The height of the ground at a point, in metres, where there is a terrain.
    pub fn ground_at(&self, point: DVec2) -> Option<f64> {
        Some(self.sea.coast.as_ref().filter(|_| in_world(point))?.land.ground.ground_at(point).into())
    }

    /// The velocity, in m/s, that the waves give the water `depth_m` below the surface at a point.
    /// A negative depth counts as zero. This sums every wave, so it costs hundreds of height queries.
    pub fn orbital_velocity_at(&self, point: DVec2, depth_m: f64) -> DVec3 {
        if !in_world(point) || depth_m.is_nan() {
            return DVec3::NAN;
        }
        let (depth_m, Over { inshore, source, .. }) = (depth_m.max(0.0), self.over(point));
        self.sea.spectral.orbital_velocity(source, depth_m, self.time(), &inshore.weights)
            + inshore.velocity_below(depth_m).as_dvec3()
            + DVec3::Y * self.noise_rise_mps(point, &inshore, depth_m)
    }

    /// How the cascades' displacement changes about the water that is over a point.
    pub(crate) fn local(&self, over: &Over) -> Local {
        self.read(&self.displacement, over.source, &over.inshore.weights)
    }

    pub(crate) fn normal_of(&self, point: DVec2, over: &Over) -> DVec3 {
        let mut slope = self.local(over).slope();
        if self.surf.is_some() {
            slope += self.coast_slope(point, over, slope);
        }
        for (noise, weight) in self.noises(&over.inshore) {
            slope += noise.noise_slope(point) * f64::from(weight);
        }
        // Adding zero turns flat water's -0 into 0.
        dvec3(-slope.x, 1.0, -slope.y).normalize() + 0.0
    }

    /// The slope of the level and the surf, and of the cascades' weights. Its twin is in `shaders/sea/probe.wesl`.
    fn coast_slope(&self, point: DVec2, over: &Over, waves_slope: DVec2) -> DVec2 {
        let along = |axis: Vec2| {
            let [before, after] =
                [-1.0, 1.0].map(|side| self.inshore(Place::of(point).moved(axis * side * COAST_SLOPE_STEP_M)));
            let gained = std::array::from_fn(|cascade| after.weights[cascade] - before.weights[cascade]);
            let moved = self.read(&self.displacement, over.source, &gained).value.as_dvec3();
            after.site.rest_m - before.site.rest_m + f64::from(after.surf_m - before.surf_m) + moved.y
                - waves_slope.dot(moved.xz())
        };
        DVec2::new(along(Vec2::X), along(Vec2::Y)) / f64::from(2.0 * COAST_SLOPE_STEP_M)
    }

    fn noise_rise_mps(&self, point: DVec2, inshore: &Inshore, depth_m: f64) -> f64 {
        let rise_mps = |(noise, weight): (&NoiseSea, f32)| {
            let height_m = |time: Time| f64::from(noise.at(time).noise_height(&[point])[0] * weight);
            let left = libm::exp(-std::f64::consts::TAU * depth_m / noise.wavelength_m);
            left * (height_m(self.time() + NOISE_RISE_STEP) - height_m(self.time() - NOISE_RISE_STEP))
                / (2.0 * NOISE_RISE_STEP.as_secs())
        };
        inshore.with_noises(self.sea.noise_seas()).map(rise_mps).fold(0.0, |sum, rise| sum + rise)
    }
}

impl Surface {
    /// The flow at a point, along x and z in m/s: the sea's current, the tidal stream and any river's.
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
            self.sea.wind_mps * gusts::gust_at(point, timeline.wind_run_m(self.time()), timeline.gustiness)
        } else {
            DVec2::NAN
        }
    }
}
