//! The sea model: a pure function of preset, position and time, with no GPU.

mod bake;
mod build;
#[cfg(any(feature = "cli", test))]
pub(crate) mod buoy_array;
pub(crate) mod coast;
mod conditions;
pub(crate) mod current;
pub(crate) mod events;
mod fingerprint;
#[cfg(feature = "cli")]
pub(crate) mod gauge;
pub(crate) mod ground;
pub(crate) mod gusts;
pub(crate) mod inland;
pub(crate) mod lanes;
pub(crate) mod lattice;
mod long_waves;
pub(crate) mod math;
#[cfg(any(feature = "cli", feature = "render", test))]
pub(crate) mod measure;
pub(crate) mod noise;
mod raycast;
pub(crate) mod sample;
pub(crate) mod spares;
pub(crate) mod spectral;
pub(crate) mod state;
pub(crate) mod stirred;
mod stirring;
mod surface;
#[cfg(test)]
mod tests;
mod tide;
mod timeline;
pub(crate) mod underwater;
mod wave_maps;
pub(crate) mod weather;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use glam::DVec2;

use crate::{Error, Preset, Result, Time};
use coast::Coast;
pub(crate) use conditions::Conditions;
use current::{Currents, Strengths};
use events::Log;
use events::present::Stirred;
use ground::Heightmap;
use noise::NoiseSea;
pub use raycast::RayHit;
#[cfg(feature = "render")]
pub(crate) use sample::COAST_SLOPE_STEP_M;
pub use sample::{Sample, WaterKind};
use spectral::SpectralSea;
pub use state::SeaState;
pub use surface::Surface;
pub(crate) use surface::{HeightTerms, in_world};
use timeline::Timeline;
pub use wave_maps::WaveMaps;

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
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) noise: Option<NoiseSea>,
    pub(crate) coast: Option<Arc<Coast>>,
    pub(crate) currents: Option<Arc<Currents>>,
    /// The waves and the mean wind at 10 m, leaving out any weather keyframes.
    pub(crate) spectral: Arc<SpectralSea>,
    pub(crate) wind_mps: DVec2,
    /// What it was blended from, or 0 where it is its preset's own.
    pub(crate) blend_hash: u64,
    /// Its own events, and those that its bodies have made.
    pub(crate) events: Log,
    pub(crate) made: Log,
    warnings: Arc<[String]>,
    /// The latest instant that a snapshot was taken of. Only a warning depends on it.
    latest_micros: Arc<AtomicI64>,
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
    /// `weight` of 0, and all the other's at 1. Their energies blend, so the height never dips. No spectrum is integrated again, so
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
        if self.timeline.forecast.is_some() || other.timeline.forecast.is_some() {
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
            blend_hash: math::hash_of([self.blend_hash, other.fingerprint(), weight.to_bits()]) | 1,
            spectral: Arc::new(spectral),
            wind_mps: self.wind_mps * (1.0 - weight) + other.wind_mps * weight,
            ..self.clone()
        })
    }

    /// The whole sea at one instant. Take one snapshot a tick and ask it many questions.
    pub fn at(&self, time: Time) -> Surface {
        self.latest_micros.fetch_max(time.as_micros(), Ordering::Relaxed);
        Surface::new(self.conditions_at(time), fearless_simd::Level::new())
    }

    /// Where the still sea stands at an instant, in metres: its mean level, tide and surge, less its
    /// drop. It takes no snapshot.
    pub fn rest_level_at(&self, time: Time) -> f64 {
        self.timeline.rest_level_at(time)
    }

    /// The open sea's expected height, period and direction, leaving out any weather keyframes.
    pub fn state(&self) -> SeaState {
        self.mean_conditions().state()
    }

    /// The open sea's expected height, period and direction, in the weather of an instant.
    pub fn state_at(&self, time: Time) -> SeaState {
        self.conditions_at(time).state()
    }

    /// With no tide, no keyframes and no flow.
    pub(crate) fn mean_conditions(&self) -> Conditions {
        let Self { preset, timeline, noise, coast, currents, spectral, wind_mps, blend_hash, events, made, .. } =
            self.clone();
        let (time, rest_level_m, strengths) = (Time::ZERO, timeline.mean_rest_m, Strengths::default());
        Conditions {
            time,
            preset,
            timeline,
            noise,
            coast,
            currents,
            rest_level_m,
            spectral,
            wind_mps,
            strengths,
            blend_hash,
            stirred: Stirred::of([events, made]),
        }
    }

    pub(crate) fn conditions_at(&self, time: Time) -> Conditions {
        self.mean_conditions().at(time)
    }

    /// The waves of one instant, for all times, with no land, tide, current or event.
    #[cfg(any(feature = "cli", feature = "render", test))]
    pub(crate) fn offshore(&self, time: Time) -> Self {
        let Conditions { rest_level_m, spectral, wind_mps, .. } = self.conditions_at(time);
        let timeline =
            Timeline { mean_rest_m: rest_level_m, tide: None, forecast: None, current: None, ..*self.timeline };
        let [events, made] = Default::default();
        Self {
            coast: None,
            currents: None,
            events,
            made,
            timeline: Arc::new(timeline),
            spectral,
            wind_mps,
            ..self.clone()
        }
    }

    /// The preset that the sea was built from.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// Ways in which the sea falls short of what its preset asks for.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl std::fmt::Debug for Sea {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sea")
            .field("rest_level_m", &self.timeline.mean_rest_m)
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
