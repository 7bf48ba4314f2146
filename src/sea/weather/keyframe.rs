//! One keyframe, as a program sees it.

use glam::DVec2;

use crate::Time;
use crate::preset::tables::Keyframe;
use crate::sea::math::toward;

/// The weather at one instant: a `[[weather]]` keyframe.
///
/// ```
/// use waterline::{Preset, Sea, Time, glam::DVec2};
///
/// let sea = Sea::new(&Preset::from_toml("[[weather]]\nwind_mps = 6")?)?;
/// let now = Time::from_secs(60);
/// // Pin the weather as it is, and then let it blow up.
/// let sea = sea.with_weather(sea.weather_at(now))?;
/// let mut storm = sea.weather_at(Time::from_secs(600));
/// (storm.wind_mps, storm.pressure_hpa) = (24.0, 975.0);
/// let later = sea.with_weather(storm)?;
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
    /// The air's pressure at sea level.
    pub pressure_hpa: f64,
}

impl From<Keyframe> for Weather {
    fn from(keyframe: Keyframe) -> Self {
        let Keyframe {
            time_s,
            wind_mps,
            wind_from_deg,
            swell_m,
            swell_period_s,
            swell_from_deg,
            cloud_cover,
            pressure_hpa,
        } = keyframe;
        Self {
            time: Time::from_secs(time_s),
            wind_mps,
            wind_from_deg,
            swell_m,
            swell_period_s,
            swell_from_deg,
            cloud_cover,
            pressure_hpa,
        }
    }
}

impl Weather {
    /// Along x and z, in m/s.
    pub(crate) fn wind(&self) -> DVec2 {
        toward(self.wind_from_deg) * -self.wind_mps
    }

    /// In the order of its table's keys.
    pub(crate) fn numbers(self) -> [f64; 8] {
        let Self { time, wind_mps, wind_from_deg, swell_m, swell_period_s, swell_from_deg, cloud_cover, pressure_hpa } =
            self;
        [time.as_secs(), wind_mps, wind_from_deg, swell_m, swell_period_s, swell_from_deg, cloud_cover, pressure_hpa]
    }

    /// Equal for any two keyframes that have the same waves.
    pub(super) fn waves_alone(self) -> Self {
        Self { time: Time::ZERO, cloud_cover: 0.0, pressure_hpa: 0.0, ..self }
    }
}
