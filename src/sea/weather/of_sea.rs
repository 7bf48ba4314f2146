//! Asking a sea for its weather, and changing its keyframes.

use std::sync::atomic::Ordering;

use super::keyframe::Weather;
use crate::preset::key::Value;
use crate::preset::tables::{Keyframe, Typed};
use crate::{Error, Result, Sea, Time};

/// No two keyframes are closer.
const CLOSEST: Time = Time::from_micros(2000);

impl Sea {
    /// The weather at an instant. With no keyframes, it is the preset's own wind and sky.
    pub fn weather_at(&self, time: Time) -> Weather {
        match &self.timeline.forecast {
            Some(forecast) => forecast.span_at(time).at(time).weather,
            None => Weather::steady(&self.preset, time),
        }
    }

    /// This sea, but from `now` on its weather heads for `weather`, which it reaches at that one's time. Keyframes
    /// after `now` are dropped. Nothing before `now` changes and nothing jumps, even halfway between two keyframes.
    /// It takes no bake, so `now` and `weather` are all that peers need to exchange.
    ///
    /// # Errors
    /// If `weather` is not later than `now`, a value is out of its key's range, the sea is a blend, or there are
    /// 10,000 keyframes already.
    pub fn heading_for(&self, now: Time, weather: Weather) -> Result<Self> {
        if weather.time <= now {
            return Err(Error::input(
                "weather",
                format!("its time must be later than now, which is {} s", now.as_secs()),
            ));
        }
        if self.blend_hash != 0 {
            return Err(Error::input("weather", "a blended sea follows its weight, and cannot have keyframes"));
        }
        let (mut preset, mut added) = (self.preset().clone(), Vec::new());
        let stated = |index: usize| {
            self.preset.values.of(&Keyframe::TABLE).get(index).map(|values| Keyframe::from_values(values))
        };
        let at =
            |time: Time, keyframe: Keyframe| Keyframe { time_s: time.as_secs(), wind_run_m: Vec::new(), ..keyframe };
        match &self.timeline.forecast {
            // A wind table makes no surge, and its run counts from time 0.
            None => {
                let steady = Keyframe { surge: 0.0, ..self.weather_at(now).keyframe() };
                added.extend((now > CLOSEST).then(|| at(Time::ZERO, steady.clone())));
                added.push(at(now, steady));
            }
            Some(forecast) => {
                let passed = forecast.passed(now);
                preset.remove_all(&Keyframe::TABLE, passed..forecast.keyframes().len())?;
                let last = passed.checked_sub(1).and_then(stated);
                let last_time = last.as_ref().map(|last| Time::from_secs(last.time_s));
                let stop = last_time.map_or(now, |last_time| now.max(last_time + CLOSEST));
                match (last, stated(passed)) {
                    _ if last_time == Some(now) => {}
                    (Some(_), Some(next)) => {
                        let short_by = Time::from_secs(next.time_s) + Time::from_secs(next.short_by_s) - stop;
                        added.push(Keyframe { short_by_s: short_by.as_secs().max(0.0), ..at(stop, next) });
                    }
                    // Heading for itself, for ever, is how one that was cut short holds.
                    (Some(last), None) if last.short_by_s > 0.0 => {
                        added.push(Keyframe { short_by_s: 1.8e10, ..at(stop, last) })
                    }
                    (Some(last), None) => added.push(at(stop, last)),
                    (None, first) => {
                        let wind_run_m = forecast.wind_run_m(now).to_array().into();
                        added.extend(first.map(|first| Keyframe { wind_run_m, short_by_s: 0.0, ..at(now, first) }));
                    }
                }
            }
        }
        added.push(weather.keyframe());
        preset.append(&added)?;
        Ok(self.with_keyframes_of(preset))
    }

    /// This sea with one more keyframe, which its preset has too. That takes no bake, and changes nothing up to the
    /// time of the last keyframe that it had. After that keyframe the weather held, and now it moves toward the new
    /// one. The very first keyframe holds for all earlier times too.
    ///
    /// So it suits keyframes that are queued ahead of time. If it changes an instant that a snapshot has been taken
    /// of, the water has jumped, and [`warnings`](Self::warnings) says so. [`heading_for`](Self::heading_for) never
    /// does that.
    ///
    /// # Errors
    /// If the keyframe is not later than the last, a value is out of its key's range, or there are
    /// 10,000 keyframes already.
    pub fn with_weather(&self, weather: Weather) -> Result<Self> {
        let mut preset = self.preset().clone();
        preset.append(&[weather.keyframe()])?;
        let (mut sea, latest) = (self.with_keyframes_of(preset), self.latest_micros.load(Ordering::Relaxed));
        let state = |sea: &Self, time: Time| (sea.weather_at(time), sea.rest_level_at(time), sea.state_at(time));
        let latest = (latest > i64::MIN).then(|| Time::from_micros(latest));
        if let Some(latest) = latest.filter(|latest| state(self, *latest) != state(&sea, *latest)) {
            let warning = format!(
                "the keyframe at {} s has moved the water at {} s, which was already in use; `heading_for` makes no jump",
                weather.time.as_secs(),
                latest.as_secs()
            );
            sea.warnings =
                sea.warnings.iter().filter(|old| !old.contains("`heading_for`")).cloned().chain([warning]).collect();
        }
        Ok(sea)
    }

    /// This sea without the keyframes that it no longer needs, so that a server can run for years. From `time` on it
    /// gives the same bytes. Its [`fingerprint`](Self::fingerprint) differs, since its past does.
    #[must_use]
    pub fn without_weather_before(&self, time: Time) -> Self {
        let Some(forecast) = &self.timeline.forecast else { return self.clone() };
        let (index, mut preset) = (forecast.span_at(time).index, self.preset().clone());
        let (first, wind_run_m) = forecast.needed_from(index);
        if first == 0 {
            return self.clone();
        }
        let (key, run) = (format!("weather.{}.wind_run_m", index - first), Value::List(wind_run_m.to_array().into()));
        let dropped = preset.remove_all(&Keyframe::TABLE, 0..first).and_then(|()| preset.set(&key, run));
        dropped.expect("fewer keyframes are still in order, and the wind's run is in range");
        self.with_keyframes_of(preset)
    }
}
