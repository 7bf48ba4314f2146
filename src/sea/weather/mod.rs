//! Weather that changes: keyframes, and the sea between them.

mod keyframe;
mod of_sea;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec2;

use super::math::{mix, smoothstep};
use super::spectral::modes::Modes;
use super::spectral::{Causes, SpectralSea, Spectrum};
use crate::Time;
use crate::preset::Values;
use crate::preset::tables::{Keyframe, Swell, Typed, Water};
pub use keyframe::Weather;

const STANDARD_PRESSURE_HPA: f64 = 1013.25;
/// The inverse barometer.
const RISE_M_PER_HPA: f64 = 0.009_95;
/// The wind at which the set-up is the preset's `wind_setup_m`.
const SETUP_WIND_MPS: f64 = 20.0;
/// The spectra that are kept: the two about the present, and two more for a second clock.
const KEPT_SPECTRA: usize = 4;

#[derive(Debug)]
pub(crate) struct Forecast {
    /// In order of time. There is at least one.
    keyframes: Vec<Weather>,
    /// How far the wind has run at each.
    runs_m: Vec<DVec2>,
    /// The waves that the preset has in any weather.
    causes: Causes,
    modes: Arc<Modes>,
    setup_m: f64,
    recent: Mutex<Recent>,
}

/// Saves work, and changes no answer.
#[derive(Debug, Default, Clone)]
struct Recent {
    spectra: Vec<(Weather, Arc<SpectralSea>)>,
    blend: Option<(Span, Arc<SpectralSea>)>,
}

/// The two keyframes about an instant, and how far the weather has gone from the first to the second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub from: Weather,
    pub to: Weather,
    pub weight: f64,
}

impl Forecast {
    /// None if there are no keyframes. Whatever `old` has worked out for the same waves is kept.
    pub fn new(values: &Values, modes: &Arc<Modes>, old: Option<&Self>) -> Option<Self> {
        let keyframes: Vec<Weather> = values.all::<Keyframe>().map(Weather::from).collect();
        let mut runs_m = vec![keyframes.first()?.wind() * keyframes[0].time.as_secs()];
        for (index, pair) in keyframes.windows(2).enumerate() {
            runs_m.push(
                runs_m[index] + pair[0].wind().midpoint(pair[1].wind()) * (pair[1].time - pair[0].time).as_secs(),
            );
        }
        let causes = Causes::of(values);
        let old = old.filter(|old| old.causes == causes && Arc::ptr_eq(&old.modes, modes));
        let recent =
            old.map(|old| old.recent.lock().unwrap_or_else(PoisonError::into_inner).clone()).unwrap_or_default();
        Some(Self {
            keyframes,
            runs_m,
            causes,
            modes: modes.clone(),
            setup_m: values.one::<Water>().wind_setup_m,
            recent: recent.into(),
        })
    }

    #[cfg(feature = "cli")]
    #[cfg(all(feature = "cli", feature = "render"))]
    pub fn keyframes(&self) -> &[Weather] {
        &self.keyframes
    }

    /// Before the first keyframe and after the last, the weather holds. Nothing looks past the next
    /// keyframe, so adding one changes nothing before the last.
    pub fn span_at(&self, time: Time) -> Span {
        let (index, next) = self.around(time);
        let (from, to) = (self.keyframes[index], self.keyframes[next]);
        let weight = if index == next {
            0.0
        } else {
            smoothstep(0.0, (to.time - from.time).as_secs(), (time - from.time).as_secs())
        };
        Span { from, to: if weight == 0.0 { from } else { to }, weight }
    }

    fn around(&self, time: Time) -> (usize, usize) {
        let passed = self.keyframes.partition_point(|keyframe| keyframe.time <= time);
        (passed.saturating_sub(1), passed.min(self.keyframes.len() - 1))
    }

    /// The integral of the wind, as a blend of the keyframes' two vectors.
    pub fn wind_run_m(&self, time: Time) -> DVec2 {
        let (index, next) = self.around(time);
        let (from, to) = (self.keyframes[index], self.keyframes[next]);
        let (since_s, span_s) = ((time - from.time).as_secs(), (to.time - from.time).as_secs());
        let share = if index == next { 0.0 } else { since_s / span_s };
        self.runs_m[index]
            + from.wind() * since_s
            + (to.wind() - from.wind()) * (span_s * share * share * share * (1.0 - 0.5 * share))
    }

    /// How far the weather lifts the sea.
    pub fn surge_m(&self, weather: &Weather) -> f64 {
        let wind = weather.wind_mps / SETUP_WIND_MPS;
        RISE_M_PER_HPA * (STANDARD_PRESSURE_HPA - weather.pressure_hpa) + self.setup_m * wind * wind
    }

    pub fn waves(&self, span: Span) -> Arc<SpectralSea> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, waves)) = recent.blend.as_ref().filter(|(known, _)| *known == span) {
            return waves.clone();
        }
        let [from, to] =
            [span.from, span.to].map(|keyframe| self.waves_of(keyframe.waves_alone(), &mut recent.spectra));
        if Arc::ptr_eq(&from, &to) {
            return from;
        }
        // Other threads need not wait for this.
        drop(recent);
        let waves = Arc::new(SpectralSea::new(self.modes.clone(), from.spectrum.blended(&to.spectrum, span.weight)));
        self.recent.lock().unwrap_or_else(PoisonError::into_inner).blend = Some((span, waves.clone()));
        waves
    }

    fn waves_of(&self, weather: Weather, kept: &mut Vec<(Weather, Arc<SpectralSea>)>) -> Arc<SpectralSea> {
        let waves =
            kept.iter().position(|(known, _)| *known == weather).map(|index| kept.remove(index).1).unwrap_or_else(
                || {
                    let mut causes = self.causes.clone();
                    let wind = causes.wind.get_or_insert_with(Typed::defaults);
                    (wind.speed_mps, wind.from_deg) = (weather.wind_mps, weather.wind_from_deg);
                    let swell = Swell {
                        height_m: weather.swell_m,
                        period_s: weather.swell_period_s,
                        from_deg: weather.swell_from_deg,
                        ..Typed::defaults()
                    };
                    causes.swells.extend((swell.height_m > 0.0).then_some(swell));
                    Arc::new(SpectralSea::new(self.modes.clone(), Spectrum::new(&causes, &self.modes)))
                },
            );
        kept.insert(0, (weather, waves.clone()));
        kept.truncate(KEPT_SPECTRA);
        waves
    }
}

impl Span {
    pub fn weather_at(&self, time: Time) -> Weather {
        let Self { from, to, weight } = *self;
        let between = |a: f64, b: f64| if a == b { a } else { mix(a, b, weight) };
        // The shorter way round.
        let turned = |a: f64, b: f64| {
            if a == b { a } else { (a + ((b - a + 180.0).rem_euclid(360.0) - 180.0) * weight).rem_euclid(360.0) }
        };
        Weather {
            time,
            wind_mps: between(from.wind_mps, to.wind_mps),
            wind_from_deg: turned(from.wind_from_deg, to.wind_from_deg),
            swell_m: between(from.swell_m, to.swell_m),
            swell_period_s: between(from.swell_period_s, to.swell_period_s),
            swell_from_deg: turned(from.swell_from_deg, to.swell_from_deg),
            cloud_cover: between(from.cloud_cover, to.cloud_cover),
            pressure_hpa: between(from.pressure_hpa, to.pressure_hpa),
        }
    }
}
