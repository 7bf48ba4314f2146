//! What the ground does to the water.

pub(crate) mod approach;
pub(crate) mod breaker;
pub(crate) mod breaking;
pub(crate) mod envelope;
pub(crate) mod front;
mod gather;
pub(crate) mod inshore;
mod land;
mod march;
mod rays;
mod shelter;
pub(crate) mod site;
mod soundings;
pub(crate) mod surf;
#[cfg(test)]
mod tests;
pub(crate) mod train;

use std::sync::Arc;

use rayon::prelude::*;

use super::ground::Heightmap;
use super::noise::NoiseSea;
use super::spectral::System;
use crate::preset::tables::Noise;
use crate::{Preset, Result};
use approach::Approach;
pub(crate) use front::Front;
pub(crate) use land::{Land, Progress, Recipe};

/// Nodes further apart than this cannot hold a line of surf.
const COARSEST_SURF_M: f64 = 250.0;
const INLAND_WAVES: Noise = Noise {
    amplitude_m: 0.015,
    wavelength_m: 26.0,
    speed_mps: 0.6,
    from_deg: 250.0,
    ripple_wind_mps: 0.0,
    waves_on_low: true,
};

/// Everything that is baked from the ground.
#[derive(Debug)]
pub(crate) struct Coast {
    pub land: Arc<Land>,
    pub fronts: Vec<Arc<Front>>,
    pub inland_waves: Option<NoiseSea>,
}

impl Coast {
    /// None for the open sea. Whatever `old` has baked from the same inputs is kept.
    pub fn new(
        preset: &Preset,
        given: Option<&Heightmap>,
        (systems, seed): (&[System], u64),
        old: Option<&Self>,
        progress: Progress<'_>,
    ) -> Result<Option<Self>> {
        let Some(recipe) = Recipe::of(preset, given)? else { return Ok(None) };
        let land = Land::new(recipe, old.map(|old| &old.land), &|done| progress(0.6 * done))?;
        let (approaches, finished) = (Approach::all_for(systems), std::sync::atomic::AtomicU32::new(0));
        let front = |approach: &Approach| {
            let kept = old.filter(|old| Arc::ptr_eq(&old.land, &land)).and_then(|old| old.front_on(approach));
            let front = kept.cloned().unwrap_or_else(|| Arc::new(Front::bake(&land, *approach)));
            progress(
                0.6 + 0.4 * (finished.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1) as f32
                    / approaches.len() as f32,
            );
            front
        };
        let fronts = approaches.par_iter().map(front).collect();
        Ok(Some(Self {
            fronts,
            inland_waves: land.has_inland_water().then(|| NoiseSea::new(&INLAND_WAVES, !seed)),
            land,
        }))
    }

    pub fn is_wanted(preset: &Preset, given: Option<&Heightmap>) -> bool {
        matches!(Recipe::of(preset, given), Ok(Some(_)))
    }

    /// True if [`new`](Self::new) would keep all of this one, and bake nothing.
    pub fn suits(&self, preset: &Preset, given: Option<&Heightmap>, systems: &[System]) -> bool {
        Recipe::of(preset, given).is_ok_and(|recipe| recipe.as_ref() == Some(&self.land.recipe))
            && Approach::all_for(systems).iter().all(|approach| self.front_on(approach).is_some())
    }

    pub fn has_surf(&self) -> bool {
        self.land.bed.lattice.halved().spacing_m() <= COARSEST_SURF_M
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let too_wide = "the terrain is too wide to hold surf: waves only die away in its shallows and its lees";
        self.land.warnings.iter().cloned().chain((!self.has_surf()).then(|| too_wide.to_owned()))
    }

    fn front_on(&self, approach: &Approach) -> Option<&Arc<Front>> {
        self.fronts.iter().find(|front| front.approach == *approach)
    }
}
