//! Asking a sea for its weather, and adding keyframes to it.

use super::keyframe::Weather;
use crate::preset::tables::{Keyframe, Sky, Typed, Wind};
use crate::{Result, Sea, Time};

impl Sea {
    /// The weather at an instant. With no keyframes, it is the preset's own wind and cloud.
    pub fn weather_at(&self, time: Time) -> Weather {
        match &self.timeline.forecast {
            Some(forecast) => forecast.span_at(time).weather_at(time),
            None => {
                let wind = self.preset.values.all::<Wind>().next();
                let (wind_mps, wind_from_deg) = wind.map_or((0.0, 270.0), |wind| (wind.speed_mps, wind.from_deg));
                Weather {
                    time,
                    wind_mps,
                    wind_from_deg,
                    cloud_cover: self.preset.values.one::<Sky>().cloud_cover,
                    ..Keyframe::defaults().into()
                }
            }
        }
    }

    /// This sea with one more keyframe, which its preset has too. That takes no bake, and changes
    /// nothing up to the time of the last keyframe that it had, so keyframes are all that peers
    /// need to exchange. After that keyframe the weather held, and now it moves toward the new one.
    ///
    /// The very first keyframe holds for all earlier times too, so give it before the sea is in use.
    ///
    /// # Errors
    /// If the keyframe is not later than the last, a value is out of its key's range, or there are
    /// 10,000 keyframes already.
    pub fn with_weather(&self, weather: Weather) -> Result<Self> {
        let mut preset = self.preset().clone();
        preset.append(&Keyframe::TABLE, &weather.numbers())?;
        Ok(self.with_keyframes_of(preset))
    }
}
