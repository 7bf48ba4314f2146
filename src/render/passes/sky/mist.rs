//! Fog and rain, as what they do to the light that passes through them.

use glam::{DVec2, Vec2, dvec2};

use crate::preset::tables::{Keyframe, Sky, Typed};
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::projection::Projection;
use crate::{Preset, Weather};

/// Koschmieder's law: this over the visibility is the extinction.
const KOSCHMIEDER: f64 = 3.912;
/// Dry haze is never thicker than this. Whatever hides more is fog.
const THICKEST_HAZE_KM: f64 = 5.0;
/// The haze is baked, so changing weather takes it in steps of a hundredth.
const HAZE_STEPS: f64 = 100.0;

wgsl_struct! {
    Mist {
        banks: Projection,
        curtains: Projection,
        /// How far rain drifts for each metre that it falls.
        lean: Vec2,
        /// The extinction at the sea, and the height in which that falls by a factor of e.
        fog_per_m: f32,
        fog_depth_m: f32,
        /// The deviation of its logarithm.
        patchiness: f32,
        rain_per_m: f32,
        rain_top_m: f32,
    }
}

/// Whether it has fog or rain at any time.
pub(crate) fn is_misty(preset: &Preset) -> bool {
    let (sky, is_foggy) = (preset.values.one::<Sky>(), |km: f64| km > 0.0 && km < THICKEST_HAZE_KM);
    // A long timeline is not typed anew for each frame.
    let column = |name: &str| Keyframe::TABLE.keys.iter().position(|key| key.name == name).expect("it has that key");
    let (rain, visibility) = (column("rain_mm_per_h"), column("visibility_km"));
    sky.rain_mm_per_h > 0.0
        || is_foggy(sky.visibility_km)
        || (preset.values.of(&Keyframe::TABLE).iter())
            .any(|values| f64::from(values[rain].clone()) > 0.0 || is_foggy(values[visibility].clone().into()))
}

/// How far one would see with no fog, and the haze's extinction per kilometre, less what the molecules do.
pub(super) fn haze_of(weather: &Weather) -> [f64; 2] {
    let steps = (libm::log(weather.visibility_km / THICKEST_HAZE_KM).max(0.0) * HAZE_STEPS).round();
    let visibility_km = THICKEST_HAZE_KM * libm::exp(steps / HAZE_STEPS);
    [visibility_km, KOSCHMIEDER / visibility_km - 0.0123]
}

/// The speed at which the drops that carry most of the rain fall.
pub(crate) fn fall_mps(rain_mm_per_h: f64) -> f64 {
    4.5 * libm::pow(rain_mm_per_h.max(0.1), 0.13)
}

impl Mist {
    pub fn new(cx: &FrameContext<'_>) -> Self {
        let (sky, weather, anchor) = (cx.sea.preset.values.one::<Sky>(), cx.weather, cx.anchor.as_dvec2());
        let run_m = cx.frame.wind_run_m();
        Self {
            banks: Projection::square(1100.0, dvec2(0.6, 0.8), anchor - 0.7 * run_m),
            curtains: Projection::square(14_000.0, DVec2::X, anchor - run_m),
            lean: (0.5 * cx.sea.wind_mps / fall_mps(weather.rain_mm_per_h)).clamp_length_max(0.6).as_vec2(),
            fog_per_m: (KOSCHMIEDER * 1e-3 * (weather.visibility_km.recip() - THICKEST_HAZE_KM.recip()).max(0.0))
                as f32,
            fog_depth_m: sky.fog_depth_m as f32,
            patchiness: (1.3 * sky.fog_banks) as f32,
            // Atlas's law (1953). Half of what it gives is diffraction, which hides nothing.
            rain_per_m: (0.5 * 0.25e-3 * libm::pow(weather.rain_mm_per_h, 0.63)) as f32,
            rain_top_m: sky.cloud_base_m as f32,
        }
    }
}
