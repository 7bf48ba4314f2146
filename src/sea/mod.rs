//! The sea model: a pure function of preset, position and time, with no GPU.

mod build;
#[cfg(any(feature = "cli", test))]
pub(crate) mod buoy_array;
pub(crate) mod coast;
mod course;
pub(crate) mod current;
mod fingerprint;
pub(crate) mod ground;
pub(crate) mod gusts;
pub(crate) mod inland;
pub(crate) mod lattice;
pub(crate) mod math;
#[cfg(any(feature = "cli", feature = "render", test))]
pub(crate) mod measure;
pub(crate) mod noise;
mod raycast;
mod sample;
pub(crate) mod spectral;
pub(crate) mod state;
mod surface;
#[cfg(test)]
mod tests;
mod tide;
pub(crate) mod weather;

use std::sync::Arc;

use glam::DVec2;

use crate::{Error, Preset, Result, Time};
use coast::Coast;
use course::Course;
use current::{Currents, Strengths};
use ground::Heightmap;
use noise::NoiseSea;
#[cfg(feature = "render")]
pub(crate) use sample::COAST_SLOPE_STEP_M;
pub use sample::{Sample, WaterKind};
use spectral::SpectralSea;
pub use state::SeaState;
pub use surface::Surface;
pub(crate) use surface::in_world;

/// A sea, for all places and all times. It is immutable and cheap to clone.
///
/// ```
/// use waterline::{Preset, Sea, Time, glam::dvec2};
///
/// let sea = Sea::new(&Preset::built_in("gale")?)?;
/// let now = sea.at(Time::from_secs(90));
/// let height_m = now.height_at(dvec2(120.0, -40.0));
/// assert!(height_m.abs() < 2.0 * sea.state().significant_height_m);
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Clone)]
pub struct Sea {
    pub(crate) preset: Arc<Preset>,
    pub(crate) course: Arc<Course>,
    pub(crate) noise: Option<NoiseSea>,
    pub(crate) coast: Option<Arc<Coast>>,
    pub(crate) currents: Option<Arc<Currents>>,
    /// These four are the preset's own until [`as_at`](Self::as_at) makes them those of an instant.
    pub(crate) rest_level_m: f64,
    pub(crate) spectral: Arc<SpectralSea>,
    /// The mean wind at 10 m, along x and z.
    pub(crate) wind_mps: DVec2,
    pub(crate) strengths: Strengths,
    /// What it was blended from, or 0 where it is its preset's own.
    pub(crate) blend_hash: u64,
    warnings: Arc<[String]>,
}

impl Sea {
    /// Builds the sea that a preset describes. With a terrain that takes a second or more, on every core.
    ///
    /// # Errors
    /// If the terrain's file cannot be read, or a lake or a river does not fit the ground.
    pub fn new(preset: &Preset) -> Result<Self> {
        Self::build(preset, None, None, &|_| ())
    }

    /// As [`new`](Self::new), but over these heights, whether or not the preset has a terrain.
    pub fn with_ground(preset: &Preset, heights: &Heightmap) -> Result<Self> {
        Self::build(preset, Some(heights), None, &|_| ())
    }

    /// The sea of an edited preset, over any heights that this one was given. It equals a new one,
    /// but shares whatever the edit did not touch. That is quick enough for every frame of a drag,
    /// unless a coast must be baked again: for its ground, its level, its currents, or a period or
    /// bearing of its waves. Make such an edit on another thread, and go on drawing this sea meanwhile.
    pub fn retuned(&self, preset: &Preset) -> Result<Self> {
        Self::build(preset, self.given_heights(), Some(self), &|_| ())
    }

    /// This sea with its spectral waves and wind moved toward `other`'s: all this sea's at a
    /// `weight` of 0, and all the other's at 1. No spectrum is integrated again, so
    /// `calm.blended(&storm, weight)?.at(time)` suits weather that changes on every tick.
    ///
    /// # Errors
    /// If the weight is outside 0 to 1, the two seas do not have the same waves to blend, or
    /// either has weather keyframes.
    pub fn blended(&self, other: &Self, weight: f64) -> Result<Self> {
        let (ours, theirs) = (&self.spectral, &other.spectral);
        if !(0.0..=1.0).contains(&weight) {
            return Err(Error::input("blend", format!("the weight must be from 0 to 1, not {weight}")));
        }
        if self.course.forecast.is_some() || other.course.forecast.is_some() {
            return Err(Error::input("blend", "a sea with weather keyframes follows them, and cannot be blended"));
        }
        if (ours.modes.seed, ours.modes.depth_m, ours.spectrum.moving)
            != (theirs.modes.seed, theirs.modes.depth_m, theirs.spectrum.moving)
        {
            return Err(Error::input(
                "blend",
                "both seas need the same `seed` and `water.depth_m`, and a wind, swell or spectrum table",
            ));
        }
        let spectral = SpectralSea::new(ours.modes.clone(), ours.spectrum.blended(&theirs.spectrum, weight));
        Ok(Self {
            warnings: self
                .warnings
                .iter()
                .chain(other.warnings.iter().filter(|theirs| !self.warnings.contains(theirs)))
                .cloned()
                .collect(),
            blend_hash: fingerprint::hash_of([self.blend_hash, other.fingerprint(), weight.to_bits()]) | 1,
            spectral: Arc::new(spectral),
            wind_mps: self.wind_mps * (1.0 - weight) + other.wind_mps * weight,
            ..self.clone()
        })
    }

    /// The whole sea at one instant. Take one snapshot a tick and ask it many questions.
    pub fn at(&self, time: Time) -> Surface {
        Surface::new(self, time, fearless_simd::Level::new())
    }

    /// The preset that the sea was built from.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// Ways in which the sea falls short of what its preset asks for.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// No crest or trough goes further than this from the rest level.
    pub(crate) fn reach_m(&self) -> f64 {
        // Seven standard deviations: one point in 10¹¹ of a Gaussian sea. Surf may stand higher.
        let (heights, inland_m) = self
            .coast
            .as_ref()
            .map_or((1.75, 0.0), |coast| (2.5, coast.inland_waves.as_ref().map_or(0.0, NoiseSea::reach_m)));
        heights * self.spectral.significant_height_m() + self.noise.as_ref().map_or(0.0, NoiseSea::reach_m) + inland_m
    }

    /// The sea's own noise, and the inland waves.
    pub(crate) fn noise_seas(&self) -> [Option<&NoiseSea>; 2] {
        [self.noise.as_ref(), self.coast.as_ref().and_then(|coast| coast.inland_waves.as_ref())]
    }

    /// Where still water stands over a point.
    pub(crate) fn rest_at(&self, point: DVec2) -> f64 {
        let rest_m = self.rest_level_m;
        self.coast
            .as_ref()
            .map_or(rest_m, |coast| coast.land.site_at(spectral::cascade::Place::of(point), rest_m).rest_m)
    }

    /// The lowest and the highest that still water stands anywhere.
    pub(crate) fn rest_range_m(&self) -> [f64; 2] {
        let [low_m, high_m] =
            self.coast.as_ref().and_then(|coast| coast.land.inland_range_m).unwrap_or([self.rest_level_m; 2]);
        [low_m.min(self.rest_level_m), high_m.max(self.rest_level_m)]
    }
}

impl std::fmt::Debug for Sea {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sea")
            .field("rest_level_m", &self.rest_level_m)
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
