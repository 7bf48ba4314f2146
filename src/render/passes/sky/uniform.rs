//! The sky of one instant, from one place.

use glam::{DMat3, DQuat, DVec2, Vec2, Vec3, Vec3Swizzles, Vec4, dvec3, vec3};

use super::almanac::{Almanac, direction_of};
use super::mist::haze_of;
use crate::preset::tables;
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::sky_picture::PictureLight;
use crate::render::view::Pinhole;
use crate::sea::math::{scattered, smoothstep};

/// Above the air.
const SUN_LUX: f32 = 128_000.0;
/// Balanced so that the sun is white at sea level with the sun well up. The moon's dust reddens that.
const SUN_COLOR: Vec3 = vec3(0.93, 1.0, 1.15);
const MOON_COLOR: Vec3 = vec3(1.04, 0.99, 0.96);
/// The moon takes over as the key light between these elevations of the sun.
const NIGHTFALL_DEG: [f64; 2] = [-4.0, -7.0];
/// In radians.
const SUN_RADIUS: f64 = 0.004_65;
/// The slab of cloud repeats at this distance.
const CLOUD_TILE_M: f64 = 20_000.0;
const CLOUD_THICKNESS_M: f64 = 1600.0;
/// The slab starts this far under the clouds' base, which is not quite flat.
const CLOUD_UNDERHANG_M: f64 = 110.0;
/// The wind at the clouds, over the wind at 10 m.
const WIND_ALOFT: f64 = 1.4;
/// Reflections are baked again when the clouds have drifted this far: about a tenth of a degree. Water
/// that a wind above each of these speeds has roughened hides a step twice as long.
const PANORAMA_STEP_M: f64 = 2.0;
const ROUGHENING_MPS: [f64; 3] = [4.0, 7.0, 12.0];
/// The clouds in view are marched from the nearest point of a grid, and shifted to suit the camera. The grid is this
/// fine from so far below them, and twice as fine at each halving of that. Nearer than the last, no shift would do.
const MARCH_STEP_M: f64 = 8.0;
const SHIFTED_FROM_M: [f64; 3] = [100.0, 200.0, 400.0];
/// A lens's shift is taken in such steps, so that jitter in a host's matrix does not march the clouds again.
const SHIFT_STEP_PX: f64 = 4.0;
/// A played frame's clouds are marched in a direction that is rounded by up to this share of its half height, with a
/// margin that allows for that. A lens that would need the second times its area is marched as it is.
const TURN_STEP: f64 = 0.09;
const MOST_WIDENING: f64 = 1.5;
const COVER_STEPS: f64 = 500.0;

wgsl_struct! {
    uniform Sky {
        /// Toward the key light, which is the sun or at night the moon, and its illuminance above the air.
        key: Vec3,
        key_lux: Vec3,
        sun: Vec3,
        moon: Vec3,
        /// The way that its lit side faces, and its illuminance above the air.
        moon_faces: Vec3,
        moon_lux: Vec3,
        /// From the world's axes to the stars'.
        to_stars: Vec4,
        /// The illuminance of a picture's own sun.
        picture_sun: Vec3,
        /// From where the clouds in view were marched to the camera.
        past_march_m: Vec3,
        /// Where the camera is on the slab: exactly, as the march takes it, and as the panorama does.
        cloud_origin: Vec2,
        march_origin: Vec2,
        panorama_origin: Vec2,
        /// The luminance that 1 stands for in the sky's textures, so that an f16 holds noon and dusk.
        unit_nits: f32,
        altitude_km: f32,
        march_altitude_m: f32,
        haze_per_km: f32,
        haze_height_km: f32,
        cloud_cover: f32,
        /// Cloud forms where a unit Gaussian of weather passes this.
        cloud_threshold: f32,
        cloud_bottom_m: f32,
        /// The share of the air below the clouds that the sun does not reach.
        shaded_share: f32,
        /// 1 with the camera below the clouds, and 0 above them.
        under_clouds: f32,
        /// Zero where there is no picture.
        picture_nits: f32,
        picture_turns: f32,
        /// The camera that the march looks through, and how long its steps are.
        march_lens: Pinhole,
        march_coarseness: f32,
        /// Picks where the thin clouds lie, from 0 to 1.
        veil_slice: f32,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![SUN_LUX, SUN_COLOR, SUN_RADIUS, CLOUD_TILE_M, CLOUD_THICKNESS_M]);
    library.add_struct::<Sky>();
}

/// It leaves out a host's jitter and the camera's small turns, so that those do not march the clouds again.
fn march_lens(FrameContext { frame, size, lens, sampling, .. }: &FrameContext<'_>) -> Pinhole {
    let shift_px = (lens.shift * size.as_dvec2() / (2.0 * SHIFT_STEP_PX)).round() * SHIFT_STEP_PX + sampling.offset();
    let (shift, axes) = (2.0 * shift_px / size.as_dvec2(), frame.camera.orientation());
    // A turn moves a corner of the picture by up to this much along each axis.
    let (turn, corner) = (TURN_STEP * lens.half_extent.min_element(), lens.half_extent * (1.0 + shift.abs()));
    let margin = turn * ((1.0 + corner * corner) * (1.0 + corner.length_squared())).map(f64::sqrt);
    let widening = 1.0 + margin / lens.half_extent;
    if sampling.count > 1 || widening.element_product() > MOST_WIDENING {
        return Pinhole::new(axes, lens.half_extent, shift);
    }
    // Each of a quaternion's four parts moves by half a step, which turns it by two steps at the most.
    let rounded = (glam::DVec4::from(DQuat::from_mat3(&axes)) / (0.5 * turn)).round();
    Pinhole::new(DMat3::from_quat(DQuat::from_vec4(rounded).normalize()), lens.half_extent * widening, shift / widening)
}

impl Sky {
    pub(super) fn new(cx: &FrameContext<'_>, picture: Option<&PictureLight>) -> Self {
        let FrameContext { frame, sea, .. } = cx;
        let table: tables::Sky = sea.preset.values.one();
        let altitude_m = (frame.camera.position.y - sea.rest_level_m).max(0.0);
        let mut almanac = match frame.sun_direction {
            Some(way) => Almanac::lit_from(&sea.preset, way),
            None => Almanac::new(&sea.preset, frame.time),
        };
        if let Some(picture) = picture {
            almanac.sun = direction_of(picture.sun_elevation_deg, picture.sun_bearing_deg + table.file_bearing_deg);
        }
        let (elevation_deg, moon_lux) = (libm::asin(almanac.sun.y).to_degrees(), MOON_COLOR * almanac.moon_lux as f32);
        let (key, key_lux) = match smoothstep(NIGHTFALL_DEG[0], NIGHTFALL_DEG[1], elevation_deg) {
            night if night > 0.0 && picture.is_none() => (almanac.moon, moon_lux * night as f32),
            _ => (almanac.sun, SUN_COLOR * SUN_LUX),
        };
        let [visibility_km, haze_per_km] = haze_of(&cx.weather);
        // The clouds' shapes are baked, so changing weather takes them in steps too small to see.
        let cloud_cover = match sea.timeline.forecast {
            Some(_) => (cx.weather.cloud_cover * COVER_STEPS).round() / COVER_STEPS,
            None => table.cloud_cover,
        };
        let cover = if picture.is_some() { 0.0 } else { cloud_cover };
        let start_m = scattered(sea.spectral.modes.seed, 0) * CLOUD_TILE_M;
        let over_slab_m = start_m + frame.camera.position.xz() - WIND_ALOFT * frame.wind_run_m();
        let on_slab = |position_m: DVec2| (position_m / CLOUD_TILE_M).rem_euclid(DVec2::ONE).as_vec2();
        let exact_m = dvec3(over_slab_m.x, frame.camera.position.y - sea.rest_level_m, over_slab_m.y);
        let doublings = SHIFTED_FROM_M.partition_point(|below_m| *below_m < table.cloud_base_m - altitude_m);
        let step_m = MARCH_STEP_M / f64::from(1 << (SHIFTED_FROM_M.len() - doublings));
        let marched_m = if doublings > 0 { (exact_m / step_m).round() * step_m } else { exact_m };
        let panorama_step_m = PANORAMA_STEP_M
            * f64::from(1 << ROUGHENING_MPS.partition_point(|speed_mps| *speed_mps < sea.wind_mps.length()));
        let picture_nits = picture.map_or(0.0, |picture| (table.file_luminance_nits * picture.scale) as f32);
        Self {
            key: key.as_vec3(),
            key_lux,
            sun: almanac.sun.as_vec3(),
            moon: almanac.moon.as_vec3(),
            moon_faces: almanac.moon_faces.as_vec3(),
            moon_lux,
            to_stars: almanac.to_stars.as_quat().into(),
            picture_sun: picture.map_or(Vec3::ZERO, |picture| picture.sun_illuminance * picture_nits),
            cloud_origin: on_slab(over_slab_m),
            past_march_m: (exact_m - marched_m).as_vec3(),
            march_origin: on_slab(marched_m.xz()),
            march_altitude_m: marched_m.y as f32,
            panorama_origin: if cover > 0.0 {
                on_slab((over_slab_m / panorama_step_m).round() * panorama_step_m)
            } else {
                Vec2::ZERO
            },
            unit_nits: if picture.is_some() {
                picture_nits
            } else {
                1000.0 * libm::exp10(0.3 * elevation_deg.clamp(-16.0, 0.0)) as f32
            },
            altitude_km: (altitude_m / 10.0).round() as f32 / 100.0,
            haze_per_km: haze_per_km as f32,
            haze_height_km: (1.2 * (visibility_km / 60.0).sqrt().min(1.0)) as f32,
            cloud_cover: cover as f32,
            cloud_threshold: (libm::log((1.001 - cover) / (cover + 0.001)) / 1.7) as f32,
            cloud_bottom_m: (table.cloud_base_m - CLOUD_UNDERHANG_M) as f32,
            shaded_share: (cover * smoothstep(0.2, 0.95, cover)) as f32,
            under_clouds: (1.0 - smoothstep(0.0, 700.0, altitude_m - table.cloud_base_m)) as f32,
            picture_nits,
            march_lens: march_lens(cx),
            veil_slice: scattered(sea.spectral.modes.seed, 1).x.fract().abs() as f32,
            march_coarseness: frame.quality.pick([3.0, 1.7, 1.1, 0.7]),
            picture_turns: (table.file_bearing_deg / 360.0) as f32,
        }
    }
}
