//! What the water's shading needs to know of the sea: its optics, its gusts and its clocks.

use glam::{DVec2, Vec2, Vec3, Vec4, vec3};

use super::long_slopes;
use crate::preset::tables;
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::look::{linear_color, reflectance_for};
use crate::render::passes::patterns::GUST_REPEATS;
use crate::render::projection::Projection;
use crate::sea::gusts::{GUST_DRIFT, GUST_LAYERS};
use crate::sea::math::smoothstep;

const WATER_INDEX: f64 = 1.34;
const GLINT_LIFE_S: f64 = 0.18;
/// Glints repeat after this many lives, which keeps their count small enough for an f32.
const GLINT_LIVES: i32 = 1024;
const DRIFT_TURN_S: f64 = 3.0;
const RING_LIFE_S: f64 = 0.7;
/// A Secchi disc is lost at this over the sum of the beam's and the daylight's attenuation (Tyler, 1968).
const SECCHI: f32 = 8.69;
/// Daylight goes this far for each metre of depth.
const SLANT: f32 = 1.15;

wgsl_struct! {
    uniform Water {
        gusts: [Projection; 2],
        /// Far whitecaps.
        flecks: Projection,
        drift_patches: Projection,
        /// Cat's-paws, which run with the wind, and slicks, which stay.
        paws: Projection,
        slicks: Projection,
        /// Of the map of long slopes, on the tiles and from the anchor's place there.
        long_corner_m: Vec2,
        /// Per metre.
        absorption: Vec3,
        scattering: Vec3,
        /// How fast daylight fades with depth, per metre.
        fading: Vec3,
        /// Radiance leaving deep water over the irradiance on it, per steradian.
        reflectance: Vec3,
        /// The same for a crest, and in its last part 1 if a colour was chosen for that.
        crest: Vec4,
        foam_color: Vec3,
        foam_amount: f32,
        glitter: f32,
        reflections: f32,
        /// How hard it rains, from 0 to 1, and the count of its rings' lives, round and round.
        rain: f32,
        rain_turn: f32,
        gust_weights: Vec2,
        downwind: Vec2,
        gustiness: f32,
        /// Films of oil last only in a light wind.
        slickness: f32,
        finest_slope_variance: f32,
        rms_slope: f32,
        /// Counts the lives of the sun's glints, round and round.
        twinkle: f32,
        /// How far through its turn a pattern that drifts with the flow is.
        drift_turn: f32,
    }
}

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![WATER_INDEX, GLINT_LIVES, DRIFT_TURN_S]);
    library.add_struct::<Water>();
}

/// Absorption, scattering and backscattering per metre, in red, green and blue.
fn optics_of(kind: &str) -> [Vec3; 3] {
    match kind {
        "ocean" => [vec3(0.3, 0.06, 0.022), vec3(0.04, 0.05, 0.07), vec3(0.0016, 0.0028, 0.0036)],
        "tropical" => [vec3(0.29, 0.054, 0.024), vec3(0.05, 0.06, 0.08), vec3(0.002, 0.0042, 0.005)],
        "temperate" => [vec3(0.31, 0.075, 0.068), vec3(0.18, 0.2, 0.22), vec3(0.005, 0.0062, 0.0072)],
        "coastal" => [vec3(0.34, 0.11, 0.14), vec3(0.42, 0.45, 0.48), vec3(0.011, 0.013, 0.014)],
        "murky" => [vec3(0.55, 0.5, 0.95), Vec3::splat(2.0), vec3(0.04, 0.04, 0.038)],
        other => unreachable!("`water.kind` has no option {other}"),
    }
}

/// The kind's absorption and scattering, as the look changes them.
fn directed([absorption, scattering, backscattering]: [Vec3; 3], look: &tables::Look) -> [Vec3; 3] {
    // Light goes down through two metres and up again.
    let chosen = linear_color(&look.shallow_color).map(|color| color.max(Vec3::splat(1e-3)).map(f32::ln) / -4.0);
    let absorption = chosen.map_or(absorption, |chosen| chosen.max(Vec3::splat(absorption.min_element())));
    if look.clarity_m == 0.0 {
        return [absorption, scattering, backscattering];
    }
    // What all colours lose is scaled, and what tints the water is kept.
    let least = absorption.min_element();
    let loss = (absorption + scattering + SLANT * (absorption + backscattering)).to_array();
    let scale = SECCHI / (look.clarity_m.max(0.1) as f32 * loss[absorption.min_position()]);
    [absorption + least * (scale - 1.0), scattering * scale, backscattering * scale]
}

impl Water {
    pub fn new(cx: &FrameContext<'_>) -> Self {
        let FrameContext { frame, sea, anchor, .. } = cx;
        let (natural, look) = (optics_of(&sea.preset.values.one::<tables::Water>().kind), sea.preset.values.one());
        let [absorption, scattering, backscattering] = directed(natural, &look);
        // Gordon's quadratic, times the share of radiance that leaves the surface.
        let albedo = natural[2] / (natural[0] + natural[2]);
        let blown = anchor.as_dvec2() - GUST_DRIFT * frame.wind_run_m();
        let finest = sea.spectral.spectrum.finest_slope_variance;
        Self {
            gusts: GUST_LAYERS
                .map(|(size_m, axis, _)| Projection::square(size_m * f64::from(GUST_REPEATS), axis, blown)),
            flecks: Projection::square(GUST_LAYERS[1].0, GUST_LAYERS[1].1, blown),
            drift_patches: Projection::square(900.0, DVec2::X, anchor.as_dvec2()),
            paws: Projection::square(290.0, DVec2::new(0.8, 0.6), blown),
            slicks: Projection::square(1730.0, DVec2::new(0.28, -0.96), anchor.as_dvec2() - 0.03 * frame.wind_run_m()),
            long_corner_m: long_slopes::corner_m(cx),
            slickness: (smoothstep(0.0, 1.0, sea.wind_mps.length()) * smoothstep(10.0, 4.0, sea.wind_mps.length()))
                as f32,
            gust_weights: DVec2::from(GUST_LAYERS.map(|(.., weight)| weight)).as_vec2(),
            absorption,
            scattering,
            fading: SLANT * (absorption + backscattering),
            reflectance: linear_color(&look.deep_color)
                .map_or(0.53 * albedo * (0.0949 + 0.0794 * albedo), reflectance_for),
            crest: linear_color(&look.crest_color).map_or(Vec4::ZERO, |color| reflectance_for(color).extend(1.0)),
            foam_color: linear_color(&look.foam_color).unwrap_or(Vec3::ONE),
            foam_amount: look.foam as f32,
            glitter: look.glitter as f32,
            reflections: look.reflections as f32,
            rain: (1.0 - libm::exp(-libm::pow(cx.weather.rain_mm_per_h / 15.0, 0.7))) as f32,
            rain_turn: (frame.time.as_secs() / RING_LIFE_S).rem_euclid(GLINT_LIVES.into()) as f32,
            downwind: sea.wind_mps.normalize_or(sea.timeline.breeze_mps.normalize_or(DVec2::X)).as_vec2(),
            gustiness: sea.timeline.gustiness as f32,
            finest_slope_variance: finest as f32,
            twinkle: (frame.time.as_secs() / GLINT_LIFE_S).rem_euclid(GLINT_LIVES.into()) as f32,
            drift_turn: (frame.time.as_secs() / DRIFT_TURN_S).rem_euclid(1.0) as f32,
            rms_slope: (sea
                .spectral
                .bands
                .iter()
                .chain([&sea.spectral.lines])
                .map(|band| band.slope_variance)
                .sum::<f64>()
                + finest
                + 1e-8)
                .sqrt() as f32,
        }
    }
}
