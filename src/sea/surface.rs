//! The sea at one instant, and the questions that it answers.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use glam::{DVec2, DVec3, dvec3};

use super::Sea;
use super::noise::NoiseField;
use super::spectral::cascade::{MOVING_CASCADES, Place};
use super::spectral::field::{Field, FieldStorage, Quantity};
use super::spectral::spline::{Local, Places};
use crate::Time;
use crate::preset::tables::WORLD_RADIUS_M;

/// Points that the batch query works on at once.
const BATCH: usize = 32;
/// Half the interval over which the noise sea's rise is measured.
const NOISE_RISE_STEP: Time = Time::from_micros(10_000);

/// The whole sea at one instant. Queries take `&self`, do not allocate, and give the same bytes on
/// every machine. Points are x and z in metres; one that is not finite, or is more than a million
/// kilometres out, gives NaN.
pub struct Surface {
    pub(crate) sea: Sea,
    time: Time,
    simd: Level,
    pub(crate) noise: Option<NoiseField>,
    pub(crate) displacement: Field,
    velocity: OnceLock<Field>,
    velocity_storage: Mutex<FieldStorage>,
}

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
    /// The flow to add to `velocity`, along x and z in m/s. The open sea has none.
    pub current: DVec2,
    /// The wind at 10 m, along x and z in m/s.
    pub wind: DVec2,
    /// The height of the ground in metres, where it is known.
    pub ground: Option<f64>,
    /// What kind of water this is, where the point is in the world.
    pub water: Option<WaterKind>,
}

/// A kind of water.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WaterKind {
    /// The open sea.
    Sea,
}

impl std::fmt::Display for WaterKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Sea => "sea",
        })
    }
}

#[inline(always)]
pub(crate) fn in_world(point: DVec2) -> bool {
    point.x.abs() <= WORLD_RADIUS_M && point.y.abs() <= WORLD_RADIUS_M
}

impl Surface {
    pub(crate) fn new(sea: &Sea, time: Time, simd: Level) -> Self {
        Self {
            sea: sea.clone(),
            time,
            simd,
            noise: sea.noise.as_ref().map(|noise| noise.at(time)),
            displacement: Field::new(
                simd,
                &sea.spectral,
                time,
                Quantity::Displacement,
                FieldStorage::for_sea(&sea.spectral),
            ),
            velocity: OnceLock::new(),
            velocity_storage: Mutex::new(FieldStorage::for_sea(&sea.spectral)),
        }
    }

    /// The instant that this is a snapshot of.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The height of the water over a point, in metres: the rest level plus the waves.
    #[doc(alias = "getHeightAt")]
    pub fn height_at(&self, point: DVec2) -> f64 {
        dispatch!(self.simd, simd => self.heights(simd, &[point]))[0]
    }

    /// [`height_at`](Self::height_at) for many points: faster, and the same bytes.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights_at(&self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        let ((batches, last_points), (results, last_heights)) = (points.as_chunks::<BATCH>(), heights.as_chunks_mut());
        for (batch, result) in batches.iter().zip(results) {
            *result = self.batch(batch);
        }
        if last_points.len() < BATCH / 4 {
            for (point, height) in last_points.iter().zip(last_heights) {
                *height = self.height_at(*point);
            }
        } else {
            let padded = std::array::from_fn(|lane| last_points[lane.min(last_points.len() - 1)]);
            last_heights.copy_from_slice(&self.batch(&padded)[..last_points.len()]);
        }
    }

    /// Height, normal and velocity over a point. The first call on a snapshot computes its
    /// velocities, which takes about as long as the snapshot did.
    pub fn sample_at(&self, point: DVec2) -> Sample {
        let rest = self.sea.rest_level_m;
        if !in_world(point) {
            let (normal, velocity, current, wind) = (DVec3::NAN, DVec3::NAN, DVec2::NAN, DVec2::NAN);
            return Sample {
                height: f64::NAN,
                rest: f64::NAN,
                normal,
                velocity,
                current,
                wind,
                ground: None,
                water: None,
            };
        }
        let (source, waves_m) = self.source_of(point);
        let velocities = self.velocity.get_or_init(|| {
            let storage = std::mem::take(&mut *self.velocity_storage.lock().unwrap_or_else(PoisonError::into_inner));
            Field::new(self.simd, &self.sea.spectral, self.time, Quantity::Velocity, storage)
        });
        Sample {
            height: rest + f64::from(waves_m + self.noise_m(point)),
            rest,
            normal: self.normal_of(point, &self.local(source)),
            velocity: velocities.weighted(source, &[1.0; MOVING_CASCADES]).as_dvec3()
                + DVec3::Y * self.noise_rise_mps(point),
            current: DVec2::ZERO,
            wind: self.sea.wind_mps,
            ground: None,
            water: Some(WaterKind::Sea),
        }
    }

    /// The velocity, in m/s, that the waves give the water `depth_m` below the surface at a point.
    /// A negative depth counts as zero. This sums every wave, so it costs hundreds of height queries.
    pub fn orbital_velocity_at(&self, point: DVec2, depth_m: f64) -> DVec3 {
        if !in_world(point) || depth_m.is_nan() {
            return DVec3::NAN;
        }
        let depth_m = depth_m.max(0.0);
        let noise_left = self
            .sea
            .noise
            .as_ref()
            .map_or(0.0, |noise| libm::exp(-std::f64::consts::TAU * depth_m / noise.wavelength_m));
        self.sea.spectral.orbital_velocity(self.source_of(point).0, depth_m, self.time)
            + DVec3::Y * self.noise_rise_mps(point) * noise_left
    }

    /// Where the water now over `point` rests, and the height that spectral waves give it.
    pub(crate) fn source_of(&self, point: DVec2) -> (Place, f32) {
        let (source, [height]) =
            dispatch!(self.simd, simd => self.displacement.invert(simd, &Places::of(|_| Place::of(point))));
        (source.get(0), height)
    }

    /// The displacement of the water that rests at `source`.
    pub(crate) fn local(&self, source: Place) -> Local {
        dispatch!(self.simd, simd => self.displacement.local(simd, source))
    }

    /// The normal over `point`, whose water has the displacement `local`.
    pub(crate) fn normal_of(&self, point: DVec2, local: &Local) -> DVec3 {
        let slope = local.slope() + self.noise.as_ref().map_or(DVec2::ZERO, |noise| noise.noise_slope(point));
        // Adding zero turns flat water's -0 into 0.
        dvec3(-slope.x, 1.0, -slope.y).normalize() + 0.0
    }

    pub(crate) fn noise_m(&self, point: DVec2) -> f32 {
        self.noise.as_ref().map_or(0.0, |noise| noise.noise_height(&[point])[0])
    }

    fn noise_rise_mps(&self, point: DVec2) -> f64 {
        self.sea.noise.as_ref().map_or(0.0, |noise| {
            let height_m = |time: Time| f64::from(noise.at(time).noise_height(&[point])[0]);
            (height_m(self.time + NOISE_RISE_STEP) - height_m(self.time - NOISE_RISE_STEP))
                / (2.0 * NOISE_RISE_STEP.as_secs())
        })
    }

    fn batch(&self, points: &[DVec2; BATCH]) -> [f64; BATCH] {
        dispatch!(self.simd, simd => self.heights(simd, points))
    }

    #[inline(always)]
    fn heights<S: Simd, const LANES: usize>(&self, simd: S, asked: &[DVec2; LANES]) -> [f64; LANES] {
        let mut points = *asked;
        for point in &mut points {
            *point = if in_world(*point) { *point } else { DVec2::ZERO };
        }
        let mut waves_m = [0.0; LANES];
        if !self.displacement.is_empty() {
            waves_m = self.displacement.invert(simd, &Places::of(|lane| Place::of(points[lane]))).1;
        }
        let mut noise_m = [0.0; LANES];
        if let Some(noise) = &self.noise {
            noise_m = noise.noise_height(&points);
        }
        let mut heights = [0.0; LANES];
        for lane in 0..LANES {
            heights[lane] = if in_world(asked[lane]) {
                self.sea.rest_level_m + f64::from(waves_m[lane] + noise_m[lane])
            } else {
                f64::NAN
            };
        }
        heights
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surface").field("sea", &self.sea).field("time", &self.time).finish_non_exhaustive()
    }
}
