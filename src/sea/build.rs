//! From a preset to a sea, keeping whatever an older sea has already worked out.

use std::sync::Arc;

use glam::DVec2;

use super::coast::{Coast, Progress};
use super::current::{Currents, Forcing};
use super::events::Log;
use super::ground::{Heightmap, Source};
use super::noise::NoiseSea;
use super::spectral::modes::Modes;
use super::spectral::{Causes, SpectralSea, Spectrum};
use super::timeline::Timeline;
use super::{Sea, math};
use crate::preset::tables::{Noise, Root, Water};
use crate::{Preset, Result};

/// The share of a bake that comes before the currents.
const COAST_SHARE: f32 = 0.65;

impl Sea {
    pub(crate) fn build(
        preset: &Preset,
        given: Option<&Heightmap>,
        old: Option<&Self>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        Self::open(preset, old).baked(given, old, progress)
    }

    /// [`retuned`](Self::retuned), or None if that would bake a coast and so belongs on another thread.
    pub fn retuned_at_once(&self, preset: &Preset) -> Option<Result<Self>> {
        let (sea, given) = (Self::open(preset, Some(self)), self.given_heights());
        let has_currents = |forcing: Forcing| self.currents_for(&forcing, self.coast.as_deref()).is_some();
        let is_ready = !Coast::is_wanted(preset, given)
            || (self.coast.as_ref().is_some_and(|coast| coast.suits(preset, given, &sea.spectral.spectrum.systems))
                && sea.forcing().is_none_or(has_currents));
        is_ready.then(|| sea.baked(given, Some(self), &|_| ()))
    }

    /// `preset` differs from this sea's in its keyframes alone.
    pub(super) fn with_keyframes_of(&self, preset: Preset) -> Self {
        let timeline = Timeline::new(&preset.values, &self.spectral.modes, Some(&self.timeline));
        Self { preset: Arc::new(preset), timeline: Arc::new(timeline), ..self.clone() }
    }

    pub(super) fn given_heights(&self) -> Option<&Heightmap> {
        match &self.coast.as_ref()?.land.recipe.source {
            Source::Memory(heights) => Some(heights),
            _ => None,
        }
    }

    /// The open sea: everything but the coast and the currents, which are baked.
    pub(super) fn open(preset: &Preset, old: Option<&Self>) -> Self {
        let values = &preset.values;
        let (seed, depth_m, causes) =
            (values.one::<Root>().seed as u64, values.one::<Water>().depth_m, Causes::of(values));
        let events = Log::listed_in(values, old.map(|old| &old.events));
        let made = old.map(|old| old.made.clone()).unwrap_or_default();
        let old = old.filter(|old| (old.spectral.modes.seed, old.spectral.modes.depth_m) == (seed, depth_m));
        let spectral = match old {
            Some(old) if old.blend_hash == 0 && Causes::of(&old.preset.values) == causes => old.spectral.clone(),
            _ => {
                let modes = old.map_or_else(|| Arc::new(Modes::new(seed, depth_m)), |old| old.spectral.modes.clone());
                let spectrum = Spectrum::new(&causes, &modes);
                Arc::new(SpectralSea::new(modes, spectrum))
            }
        };
        let timeline = Timeline::new(values, &spectral.modes, old.map(|old| &*old.timeline));
        Self {
            preset: Arc::new(preset.clone()),
            timeline: Arc::new(timeline),
            noise: values.all::<Noise>().next().map(|table| NoiseSea::new(&table, seed)),
            warnings: spectral.spectrum.warnings.as_slice().into(),
            spectral,
            wind_mps: causes.wind.map_or(DVec2::ZERO, |wind| math::toward(wind.from_deg) * -wind.speed_mps),
            coast: None,
            currents: None,
            blend_hash: 0,
            events,
            made,
            latest_micros: Arc::new(i64::MIN.into()),
        }
    }

    fn baked(self, given: Option<&Heightmap>, old: Option<&Self>, progress: Progress<'_>) -> Result<Self> {
        let (waves, forcing) = ((self.spectral.spectrum.systems.as_slice(), self.spectral.modes.seed), self.forcing());
        let share = if forcing.is_some() { COAST_SHARE } else { 1.0 };
        let coast = Coast::new(&self.preset, given, waves, old.and_then(|old| old.coast.as_deref()), &|done| {
            progress(share * done)
        })?;
        let currents = forcing.map(|forcing| {
            let kept = old.and_then(|old| old.currents_for(&forcing, coast.as_ref()));
            kept.cloned().unwrap_or_else(|| Arc::new(Currents::new(forcing, coast.as_ref().map(|coast| &coast.land))))
        });
        let slowed = currents.iter().zip(&self.timeline.current).flat_map(|(currents, table)| currents.warnings(table));
        let warnings =
            self.warnings.iter().cloned().chain(coast.iter().flat_map(Coast::warnings)).chain(slowed).collect();
        Ok(Self { coast: coast.map(Arc::new), currents, warnings, ..self })
    }

    pub(super) fn forcing(&self) -> Option<Forcing> {
        Forcing::of(&self.preset.values, self.timeline.tide.as_ref())
    }

    fn currents_for(&self, forcing: &Forcing, coast: Option<&Coast>) -> Option<&Arc<Currents>> {
        self.currents.as_ref().filter(|currents| currents.is_made_from(forcing, coast.map(|coast| &coast.land)))
    }
}
