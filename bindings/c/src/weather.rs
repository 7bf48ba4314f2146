//! Weather that changes in play.

use std::mem::MaybeUninit;

use model::Time;

use crate::arguments::{give, given};
use crate::sea::Sea;
use crate::status::{Status, guarded};

/// The weather at one instant.
#[repr(C)]
pub struct Weather {
    pub time_us: i64,
    /// The mean wind at 10 m, and the bearing that it comes from.
    pub wind_mps: f64,
    pub wind_from_deg: f64,
    /// A swell that adds to the preset's own.
    pub swell_m: f64,
    pub swell_period_s: f64,
    pub swell_from_deg: f64,
    /// From clear at 0 to overcast at 1.
    pub cloud_cover: f64,
    pub rain_mm_per_h: f64,
    pub visibility_km: f64,
    pub pressure_hpa: f64,
}

macro_rules! conversions {
    ($($field:ident),+) => {
        impl Weather {
            fn of(weather: model::Weather) -> Self {
                Self { time_us: weather.time.as_micros(), $($field: weather.$field),+ }
            }

            fn over(&self, sea: &model::Sea) -> model::Weather {
                let mut weather = sea.weather_at(Time::from_micros(self.time_us));
                $(weather.$field = self.$field;)+
                weather
            }
        }
    };
}
conversions! {
    wind_mps, wind_from_deg, swell_m, swell_period_s, swell_from_deg, cloud_cover, rain_mm_per_h, visibility_km,
    pressure_hpa
}

/// The weather at an instant. With no keyframes, it is the preset's own wind and sky.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_weather(
    sea: Option<&Sea>,
    time_us: i64,
    weather: Option<&mut MaybeUninit<Weather>>,
) -> Status {
    guarded(|| {
        given!(sea, weather);
        give(weather, Weather::of(sea.0.weather_at(Time::from_micros(time_us))))
    })
}

/// From `now_us` on, the weather heads for `weather`, and reaches it at that one's time. Nothing before changes, and
/// nothing jumps. These two arguments are all that peers need to exchange.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_head_for(sea: Option<&mut Sea>, now_us: i64, weather: Option<&Weather>) -> Status {
    guarded(|| {
        given!(sea, weather);
        sea.0 = sea.0.heading_for(Time::from_micros(now_us), weather.over(&sea.0))?;
        Ok(())
    })
}

/// Drops the weather and the events that are over by an instant. From then on the water is the same to the bit.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_forget_before(sea: Option<&mut Sea>, time_us: i64) -> Status {
    guarded(|| {
        given!(sea);
        let time = Time::from_micros(time_us);
        sea.0 = sea.0.without_weather_before(time).without_events_before(time);
        Ok(())
    })
}
