//! The weather at any time, from its keyframes.

use std::sync::Arc;

use glam::DVec2;

use super::keyframe::{Weather, between};
use super::waves::{KeptWaves, Step};
use crate::Time;
use crate::preset::Values;
use crate::preset::tables::{Keyframe, Water};
use crate::sea::math::smoothstep;
use crate::sea::spectral::modes::Modes;
use crate::sea::spectral::{Causes, SpectralSea};

const STANDARD_PRESSURE_HPA: f64 = 1013.25;
/// The inverse barometer.
const RISE_M_PER_HPA: f64 = 0.009_95;
/// The wind at which the set-up is the preset's `wind_setup_m`.
const SETUP_WIND_MPS: f64 = 20.0;
/// After keyframes that were cut short, weather that has less than this share left is forgotten.
const FORGOTTEN: f64 = 1e-10;

/// The weather, and how much it raises the level and quickens the current.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stirring {
    pub weather: Weather,
    pub surge: f64,
}

impl Stirring {
    fn toward(self, to: Self, weight: f64) -> Self {
        Self { weather: self.weather.toward(to.weather, weight), surge: between(self.surge, to.surge, weight) }
    }
}

/// One keyframe, worked out.
#[derive(Debug, Clone)]
struct Stop {
    stated: Stirring,
    /// How long the way from the keyframe before would have taken in full.
    span: Time,
    /// The first keyframe that still has a part in the weather here.
    root: usize,
    reached: Stirring,
    wind_run_m: DVec2,
}

#[derive(Debug)]
pub(crate) struct Forecast {
    /// In order of time. There is at least one.
    stops: Vec<Stop>,
    steps: Vec<Step>,
    waves: Arc<KeptWaves>,
    setup_m: f64,
}

/// The two keyframes about an instant, and how far the weather has gone from the first to the second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub index: usize,
    pub from: Stirring,
    pub to: Stirring,
    pub weight: f64,
}

impl Span {
    pub fn at(&self, time: Time) -> Stirring {
        let now = self.from.toward(self.to, self.weight);
        Stirring { weather: Weather { time, ..now.weather }, ..now }
    }
}

impl Stop {
    fn weight_at(&self, time: Time, before: &Self) -> f64 {
        smoothstep(0.0, self.span.as_secs(), (time - before.stated.weather.time).as_secs())
    }

    /// The integral of the wind, as a blend of two vectors.
    fn wind_run_m(&self, time: Time, next: Option<&Self>) -> DVec2 {
        let (wind, since_s) = (self.reached.weather.wind(), (time - self.stated.weather.time).as_secs());
        let changed = next.map_or(DVec2::ZERO, |next| {
            let share = since_s / next.span.as_secs();
            (next.stated.weather.wind() - wind) * (since_s * share * share * (1.0 - 0.5 * share))
        });
        self.wind_run_m + wind * since_s + changed
    }
}

impl Forecast {
    /// None if there are no keyframes. Whatever `old` has worked out for the same waves is kept.
    pub fn new(values: &Values, modes: &Arc<Modes>, old: Option<&Self>) -> Option<Self> {
        let (mut stops, mut steps) = (Vec::<Stop>::new(), Vec::<Step>::new());
        let sky = values.one();
        for keyframe in values.all::<Keyframe>() {
            let stated = Stirring { weather: Weather::of(&keyframe, &sky), surge: keyframe.surge };
            let (time, index) = (stated.weather.time, stops.len());
            let wind_run_m = stated.weather.wind() * time.as_secs();
            let (mut stop, mut weight) =
                (Stop { stated, span: Time::ZERO, root: index, reached: stated, wind_run_m }, 1.0);
            if let Some(before) = stops.last() {
                stop.span = time - before.stated.weather.time + Time::from_secs(keyframe.short_by_s);
                (weight, stop.wind_run_m) = (stop.weight_at(time, before), before.wind_run_m(time, Some(&stop)));
            }
            if let [x, z] = keyframe.wind_run_m[..] {
                stop.wind_run_m = DVec2::new(x, z);
            }
            steps.push(Step::new(&keyframe, weight));
            let mut left = 1.0 - weight;
            while left > FORGOTTEN {
                stop.root -= 1;
                left *= 1.0 - steps[stop.root].weight;
            }
            if stop.root < index {
                let replayed = || {
                    (stop.root + 1..index)
                        .fold(stops[stop.root].stated, |now, next| now.toward(stops[next].stated, steps[next].weight))
                };
                let before = if stops[index - 1].root == stop.root { stops[index - 1].reached } else { replayed() };
                stop.reached = before.toward(stated, weight);
            }
            stops.push(stop);
        }
        (!stops.is_empty()).then(|| {
            let waves = KeptWaves::for_sea(Causes::of(values), modes, old.map(|old| &old.waves));
            Self { stops, steps, waves, setup_m: values.one::<Water>().wind_setup_m }
        })
    }

    pub fn keyframes(&self) -> impl DoubleEndedIterator<Item = Weather> + ExactSizeIterator {
        self.stops.iter().map(|stop| stop.stated.weather)
    }

    /// How many keyframes are at or before an instant.
    pub fn passed(&self, time: Time) -> usize {
        self.stops.partition_point(|stop| stop.stated.weather.time <= time)
    }

    /// The last keyframe that an instant has passed, or else the first; and the one that it is heading for.
    fn around(&self, time: Time) -> (usize, Option<&Stop>) {
        let mut passed = self.passed(time);
        // The instant at which the weather was cut short belongs to the way there, so it keeps its bits.
        passed -= usize::from(
            passed > 1
                && self.stops[passed - 1].stated.weather.time == time
                && self.stops[passed - 1].root + 1 < passed,
        );
        (passed.saturating_sub(1), self.stops.get(passed).filter(|_| passed > 0))
    }

    /// Before the first keyframe and after the last, the weather holds. Nothing looks past the next
    /// keyframe, so adding one changes nothing before the last.
    pub fn span_at(&self, time: Time) -> Span {
        let (index, next) = self.around(time);
        let (from, weight) = (&self.stops[index], next.map_or(0.0, |next| next.weight_at(time, &self.stops[index])));
        Span {
            index,
            from: from.reached,
            to: next.filter(|_| weight > 0.0).map_or(from.reached, |next| next.stated),
            weight,
        }
    }

    pub fn wind_run_m(&self, time: Time) -> DVec2 {
        let (index, next) = self.around(time);
        self.stops[index].wind_run_m(time, next)
    }

    /// The first keyframe that the weather needs, from keyframe `index` on; and the wind's run at `index`.
    pub fn needed_from(&self, index: usize) -> (usize, DVec2) {
        (self.stops[index].root, self.stops[index].wind_run_m)
    }

    /// How far the weather lifts the sea.
    pub fn surge_m(&self, Stirring { weather, surge }: Stirring) -> f64 {
        let wind = weather.wind_mps / SETUP_WIND_MPS;
        surge * (RISE_M_PER_HPA * (STANDARD_PRESSURE_HPA - weather.pressure_hpa) + self.setup_m * wind * wind)
    }

    pub fn waves(&self, span: Span) -> Arc<SpectralSea> {
        let next = self.steps.get(span.index + 1).filter(|_| span.weight > 0.0);
        self.waves.after(&self.steps[self.stops[span.index].root..=span.index], next.map(|next| (next, span.weight)))
    }
}
