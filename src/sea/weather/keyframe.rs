//! One keyframe, as a program sees it.

use glam::DVec2;

use crate::preset::tables::{Keyframe, Sky, Typed, Wind};
use crate::sea::math::{mix, toward};
use crate::{Preset, Time};

/// The weather at one instant: a `[[weather]]` keyframe.
///
/// ```
/// use waterline::{Preset, Sea, Time, glam::DVec2};
///
/// let sea = Sea::new(&Preset::from_toml("[[weather]]\nwind_mps = 6")?)?;
/// let now = Time::from_secs(60);
/// let mut storm = sea.weather_at(Time::from_secs(600));
/// (storm.wind_mps, storm.pressure_hpa) = (24.0, 975.0);
/// let later = sea.heading_for(now, storm)?;
/// assert_eq!(later.at(now).height_at(DVec2::ZERO), sea.at(now).height_at(DVec2::ZERO));
/// assert!(later.rest_level_at(storm.time) > sea.rest_level_at(now) + 0.7);
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Weather {
    /// When the weather is so.
    pub time: Time,
    /// The mean wind at 10 m.
    pub wind_mps: f64,
    /// The bearing that it comes from.
    pub wind_from_deg: f64,
    /// The significant height of a swell that adds to the preset's own.
    pub swell_m: f64,
    /// That swell's peak period.
    pub swell_period_s: f64,
    /// The bearing that it comes from.
    pub swell_from_deg: f64,
    /// From clear at 0 to overcast at 1.
    pub cloud_cover: f64,
    /// The rate of rain.
    pub rain_mm_per_h: f64,
    /// How far one can see through haze and fog.
    pub visibility_km: f64,
    /// The air's pressure at sea level.
    pub pressure_hpa: f64,
}

/// Nobody sees less far.
const LEAST_VISIBILITY_KM: f64 = 0.02;

impl Weather {
    /// `sky` gives the visibility where the keyframe has none.
    pub(super) fn of(keyframe: &Keyframe, sky: &Sky) -> Self {
        let is_stated = keyframe.visibility_km > 0.0;
        Self {
            time: Time::from_secs(keyframe.time_s),
            wind_mps: keyframe.wind_mps,
            wind_from_deg: keyframe.wind_from_deg,
            swell_m: keyframe.swell_m,
            swell_period_s: keyframe.swell_period_s,
            swell_from_deg: keyframe.swell_from_deg,
            cloud_cover: keyframe.cloud_cover,
            rain_mm_per_h: keyframe.rain_mm_per_h,
            visibility_km: if is_stated { keyframe.visibility_km.max(LEAST_VISIBILITY_KM) } else { sky.visibility_km },
            pressure_hpa: keyframe.pressure_hpa,
        }
    }

    /// A preset's own wind and sky.
    pub(crate) fn steady(preset: &Preset, time: Time) -> Self {
        let (wind, sky) = (preset.values.all::<Wind>().next(), preset.values.one::<Sky>());
        let (wind_mps, wind_from_deg) = wind.map_or((0.0, 270.0), |wind| (wind.speed_mps, wind.from_deg));
        let Sky { cloud_cover, rain_mm_per_h, .. } = sky;
        Self { time, wind_mps, wind_from_deg, cloud_cover, rain_mm_per_h, ..Self::of(&Keyframe::defaults(), &sky) }
    }

    /// Along x and z, in m/s.
    pub(crate) fn wind(&self) -> DVec2 {
        toward(self.wind_from_deg) * -self.wind_mps
    }

    pub(crate) fn keyframe(self) -> Keyframe {
        Keyframe {
            time_s: self.time.as_secs(),
            wind_mps: self.wind_mps,
            wind_from_deg: self.wind_from_deg,
            swell_m: self.swell_m,
            swell_period_s: self.swell_period_s,
            swell_from_deg: self.swell_from_deg,
            cloud_cover: self.cloud_cover,
            rain_mm_per_h: self.rain_mm_per_h,
            visibility_km: self.visibility_km,
            pressure_hpa: self.pressure_hpa,
            ..Keyframe::defaults()
        }
    }

    /// Part of the way to `to`, with the time of that.
    pub(super) fn toward(self, to: Self, weight: f64) -> Self {
        // The shorter way round.
        let turned = |a: f64, b: f64| {
            if a == b { a } else { (a + ((b - a + 180.0).rem_euclid(360.0) - 180.0) * weight).rem_euclid(360.0) }
        };
        Self {
            time: to.time,
            wind_mps: between(self.wind_mps, to.wind_mps, weight),
            wind_from_deg: turned(self.wind_from_deg, to.wind_from_deg),
            swell_m: between(self.swell_m, to.swell_m, weight),
            swell_period_s: between(self.swell_period_s, to.swell_period_s, weight),
            swell_from_deg: turned(self.swell_from_deg, to.swell_from_deg),
            cloud_cover: between(self.cloud_cover, to.cloud_cover, weight),
            rain_mm_per_h: between(self.rain_mm_per_h, to.rain_mm_per_h, weight),
            // By ratios, or fog would all come at the last moment.
            visibility_km: self.visibility_km * libm::pow(to.visibility_km / self.visibility_km, weight),
            pressure_hpa: between(self.pressure_hpa, to.pressure_hpa, weight),
        }
    }
}

/// What does not change keeps its bits.
pub(super) fn between(a: f64, b: f64, weight: f64) -> f64 {
    if a == b { a } else { mix(a, b, weight) }
}
