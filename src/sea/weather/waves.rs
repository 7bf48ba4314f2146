//! The waves that keyframes raise, with the latest of them kept. Keeping saves work, and changes no answer.

use std::sync::{Arc, Mutex, PoisonError};

use crate::preset::tables::{Keyframe, Measured, Swell, Typed};
use crate::sea::math::hash_of;
use crate::sea::spectral::modes::Modes;
use crate::sea::spectral::{Causes, SpectralSea, Spectrum};

/// The two about the present and what they last came to, and as many for a second clock.
const KEPT_SPECTRA: usize = 6;

/// A keyframe's waves, and how far the sea gets toward them.
#[derive(Debug)]
pub(super) struct Step {
    pub weight: f64,
    wind: [f64; 2],
    swell: Swell,
    spectrum: Option<Measured>,
    /// Equal for any two keyframes that have the same waves.
    identity: u64,
}

impl Step {
    pub fn new(keyframe: &Keyframe, weight: f64) -> Self {
        let (wind, spectrum) = ([keyframe.wind_mps, keyframe.wind_from_deg], keyframe.spectrum());
        let [height_m, period_s, from_deg] = [keyframe.swell_m, keyframe.swell_period_s, keyframe.swell_from_deg];
        let Keyframe { frequency_hz, density_m2_per_hz, alpha1_deg, r1, alpha2_deg, r2, .. } = keyframe;
        let lists = [frequency_hz, density_m2_per_hz, alpha1_deg, r1, alpha2_deg, r2].into_iter().flatten().copied();
        let numbers =
            [wind[0], wind[1], height_m, period_s, from_deg, frequency_hz.len() as f64].into_iter().chain(lists);
        let swell = Swell { height_m, period_s, from_deg, ..Swell::defaults() };
        Self { weight, wind, swell, spectrum, identity: hash_of(numbers.map(f64::to_bits)) }
    }
}

fn identity_of_blend(from: u64, to: &Step, weight: f64) -> u64 {
    if from == to.identity { from } else { hash_of([from, to.identity, weight.to_bits()]) }
}

#[derive(Debug)]
pub(super) struct KeptWaves {
    /// The waves that the preset has in any weather.
    causes: Causes,
    modes: Arc<Modes>,
    /// The latest first: those at keyframes, and one between two.
    at_keyframes: Mutex<Vec<(u64, Arc<SpectralSea>)>>,
    between: Mutex<Option<(u64, Arc<SpectralSea>)>>,
}

impl KeptWaves {
    pub fn for_sea(causes: Causes, modes: &Arc<Modes>, old: Option<&Arc<Self>>) -> Arc<Self> {
        let old = old.filter(|old| old.causes == causes && Arc::ptr_eq(&old.modes, modes)).cloned();
        old.unwrap_or_else(|| {
            Arc::new(Self { causes, modes: modes.clone(), at_keyframes: Mutex::default(), between: Mutex::default() })
        })
    }

    /// The sea that starts as the first of `steps` and takes the others in turn, and is now part of the way to `next`.
    pub fn after(&self, steps: &[Step], next: Option<(&Step, f64)>) -> Arc<SpectralSea> {
        let mut identities = vec![steps[0].identity];
        for step in &steps[1..] {
            identities.push(identity_of_blend(identities[identities.len() - 1], step, step.weight));
        }
        let reached = identities[steps.len() - 1];
        let mut kept = self.at_keyframes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = identities.iter().rposition(|identity| kept.iter().any(|(own, _)| own == identity)).unwrap_or(0);
        let mut from = keeping(&mut kept, identities[known], || self.raised_by(&steps[0]));
        for index in (known + 1..steps.len()).filter(|index| identities[*index] != identities[index - 1]) {
            let to = keeping(&mut kept, steps[index].identity, || self.raised_by(&steps[index]));
            from = keeping(&mut kept, identities[index], || self.blend(&from, &to, steps[index].weight));
        }
        let Some((next, weight)) = next.filter(|(next, _)| next.identity != reached) else { return from };
        let to = keeping(&mut kept, next.identity, || self.raised_by(next));
        // Other threads need not wait for the rest.
        drop(kept);
        let (identity, between) =
            (identity_of_blend(reached, next, weight), || self.between.lock().unwrap_or_else(PoisonError::into_inner));
        let known = between().clone().filter(|(own, _)| *own == identity);
        known.map(|(_, waves)| waves).unwrap_or_else(|| {
            let waves = Arc::new(self.blend(&from, &to, weight));
            *between() = Some((identity, waves.clone()));
            waves
        })
    }

    fn blend(&self, from: &SpectralSea, to: &SpectralSea, weight: f64) -> SpectralSea {
        SpectralSea::new(self.modes.clone(), from.spectrum.blended(&to.spectrum, weight))
    }

    fn raised_by(&self, step: &Step) -> SpectralSea {
        let mut causes = self.causes.clone();
        let wind = causes.wind.get_or_insert_with(Typed::defaults);
        [wind.speed_mps, wind.from_deg] = step.wind;
        causes.swells.extend((step.swell.height_m > 0.0).then(|| step.swell.clone()));
        causes.measured = step.spectrum.clone().or(causes.measured);
        SpectralSea::new(self.modes.clone(), Spectrum::new(&causes, &self.modes))
    }
}

fn keeping(
    kept: &mut Vec<(u64, Arc<SpectralSea>)>,
    identity: u64,
    make: impl FnOnce() -> SpectralSea,
) -> Arc<SpectralSea> {
    let known = kept.iter().position(|(own, _)| *own == identity);
    let waves = known.map_or_else(|| Arc::new(make()), |index| kept.remove(index).1);
    kept.insert(0, (identity, waves.clone()));
    kept.truncate(KEPT_SPECTRA);
    waves
}
