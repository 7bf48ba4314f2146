//! Seas, their weather and their events.

use model::events::{Event, Splash};
use model::glam::{dvec2, uvec2};
use model::{Heightmap, Time};
use wasm_bindgen::prelude::*;

use crate::preset::Preset;
use crate::surface::Surface;

/// A sea, for all places and all times. Times are seconds from the preset's epoch.
#[wasm_bindgen]
pub struct Sea(model::Sea);

macro_rules! weather {
    ($($field:ident as $name:ident),+) => {
        /// The weather at one instant. Take it from `Sea.weatherAt`, and change what you need.
        #[wasm_bindgen]
        pub struct Weather {
            #[wasm_bindgen(js_name = timeS)]
            pub time_s: f64,
            $(#[wasm_bindgen(js_name = $name)] pub $field: f64),+
        }

        impl Weather {
            fn of(weather: model::Weather) -> Self {
                Self { time_s: weather.time.as_secs(), $($field: weather.$field),+ }
            }

            fn over(&self, sea: &model::Sea) -> model::Result<model::Weather> {
                let mut weather = sea.weather_at(Time::try_from_secs(self.time_s)?);
                $(weather.$field = self.$field;)+
                Ok(weather)
            }
        }
    };
}
weather! {
    wind_mps as windMps, wind_from_deg as windFromDeg, swell_m as swellM, swell_period_s as swellPeriodS,
    swell_from_deg as swellFromDeg, cloud_cover as cloudCover, rain_mm_per_h as rainMmPerH,
    visibility_km as visibilityKm, pressure_hpa as pressureHpa
}

#[wasm_bindgen]
impl Sea {
    /// Builds the sea that a preset describes. With a terrain that takes seconds, so do it in a worker.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &Preset) -> Result<Self, JsError> {
        Ok(Self(model::Sea::new(&preset.0)?))
    }

    /// A sea over your own ground: a height for each cell, row by row from the north-west, centred on the origin.
    #[wasm_bindgen(js_name = withGround)]
    pub fn with_ground(
        preset: &Preset,
        columns: u32,
        rows: u32,
        cell_m: f64,
        heights_m: Vec<f32>,
    ) -> Result<Self, JsError> {
        let ground = Heightmap::new(uvec2(columns, rows), dvec2(cell_m, cell_m), heights_m)?;
        Ok(Self(model::Sea::with_ground(&preset.0, &ground)?))
    }

    /// The same sea as a new one, but quick to build where `bake` came from this coast. What is stale is baked again.
    #[wasm_bindgen(js_name = withBake)]
    pub fn with_bake(preset: &Preset, bake: &[u8]) -> Result<Self, JsError> {
        Ok(Self(model::Sea::with_bake(&preset.0, bake)?))
    }

    /// All that was baked from the ground, for `withBake`. It is empty for the open sea.
    pub fn bake(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.bake()?)
    }

    /// A copy, which costs next to nothing, to roll back to.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Makes it the sea of an edited preset, and rebuilds only what the edit touched.
    pub fn retune(&mut self, preset: &Preset) -> Result<(), JsError> {
        self.replace(self.0.retuned(&preset.0))
    }

    /// The whole sea at one instant. It holds about 3 MB, so `free` it when its tick is over.
    pub fn at(&self, time_s: f64) -> Result<Surface, JsError> {
        Ok(Surface(self.0.at(Time::try_from_secs(time_s)?)))
    }

    /// Sixteen hexadecimal digits that peers compare: where they are the same, so is the water.
    #[wasm_bindgen(getter)]
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.0.fingerprint())
    }

    /// Ways in which the sea falls short of what its preset asks for.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Four standard deviations of the open sea's height, in metres, in the weather of an instant.
    #[wasm_bindgen(js_name = significantHeightAt)]
    pub fn significant_height_at(&self, time_s: f64) -> Result<f64, JsError> {
        Ok(self.0.state_at(Time::try_from_secs(time_s)?).significant_height_m)
    }

    /// The weather at an instant. With no keyframes, it is the preset's own wind and sky.
    #[wasm_bindgen(js_name = weatherAt)]
    pub fn weather_at(&self, time_s: f64) -> Result<Weather, JsError> {
        Ok(Weather::of(self.0.weather_at(Time::try_from_secs(time_s)?)))
    }

    /// From `now_s` on, the weather heads for `weather`, and reaches it at that one's time. Nothing jumps.
    #[wasm_bindgen(js_name = headFor)]
    pub fn head_for(&mut self, now_s: f64, weather: &Weather) -> Result<(), JsError> {
        self.replace(self.0.heading_for(Time::try_from_secs(now_s)?, weather.over(&self.0)?))
    }

    /// Adds a cavity that collapses into rings, and gives it as bytes to send.
    #[wasm_bindgen(js_name = addSplash)]
    pub fn add_splash(
        &mut self,
        time_s: f64,
        x_m: f64,
        z_m: f64,
        radius_m: f64,
        depth_m: f64,
    ) -> Result<Vec<u8>, JsError> {
        let splash = Splash { time: Time::try_from_secs(time_s)?, at: dvec2(x_m, z_m), radius_m, depth_m, maker: 0 };
        self.replace(self.0.with_event(splash)).map(|()| Event::from(splash).to_bytes())
    }

    /// Adds an event of any kind that a peer of the same release has sent, from any language.
    #[wasm_bindgen(js_name = addEvent)]
    pub fn add_event(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.replace(self.0.with_event(Event::from_bytes(bytes)?))
    }

    /// Drops the weather and the events that are over by an instant. From then on the water is the same to the bit.
    #[wasm_bindgen(js_name = forgetBefore)]
    pub fn forget_before(&mut self, time_s: f64) -> Result<(), JsError> {
        self.replace(
            Time::try_from_secs(time_s).map(|time| self.0.without_weather_before(time).without_events_before(time)),
        )
    }

    fn replace(&mut self, sea: model::Result<model::Sea>) -> Result<(), JsError> {
        self.0 = sea?;
        Ok(())
    }
}
