//! The sky: its tables, its clouds, and the lights that they sum to.

use glam::{DVec2, UVec3, Vec2, Vec3, Vec3Swizzles, dvec3};

use super::Frame;
use super::baked::Baked;
use super::draw::{Blend, Draw};
use super::images::{Image, SCENE_FORMAT};
use super::kit::{Kit, Step};
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::sky_picture::{PictureLight, SkyPicture};
use super::view::View;
use crate::Result;
use crate::files::Version;
use crate::preset::tables;
use crate::sea::math::{scattered, smoothstep, toward};

/// Above the air.
const SUN_LUX: f64 = 128_000.0;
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
/// The clouds in view are marched from the nearest point of a grid this fine, and shifted to suit the camera.
const MARCH_STEP_M: f64 = 8.0;
/// Nearer to them than this, no shift would do.
const LEAST_SHIFTED_M: f64 = 450.0;
const COVER_STEPS: f64 = 500.0;

wgsl_struct! {
    uniform Sky {
        /// Toward the sun.
        sun: Vec3,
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
    }
}

pub(super) fn wgsl() -> String {
    wgsl_constants![SUN_LUX, SUN_RADIUS, CLOUD_TILE_M, CLOUD_THICKNESS_M] + &Sky::declaration()
}

impl Sky {
    fn new(frame: &Frame<'_>, picture: Option<&PictureLight>) -> Self {
        let table: tables::Sky = frame.sea.preset.values.one();
        let altitude_m = (frame.camera.position.y - frame.sea.rest_level_m).max(0.0);
        let (elevation_deg, bearing_deg) = picture
            .map_or((table.sun_elevation_deg, table.sun_bearing_deg), |picture| {
                (picture.sun_elevation_deg, picture.sun_bearing_deg + table.file_bearing_deg)
            });
        // The clouds' shapes are baked, so changing weather takes them in steps too small to see.
        let cloud_cover = match frame.sea.course.forecast {
            Some(_) => (frame.sea.weather_at(frame.time).cloud_cover * COVER_STEPS).round() / COVER_STEPS,
            None => table.cloud_cover,
        };
        // Just short of overhead, so that the sun always has a bearing.
        let (rise, level) = elevation_deg.min(89.99).to_radians().sin_cos();
        let (ahead, cover) = (toward(bearing_deg) * level, if picture.is_some() { 0.0 } else { cloud_cover });
        let start_m = scattered(frame.sea.spectral.modes.seed, 0) * CLOUD_TILE_M;
        let over_slab_m = start_m + frame.camera.position.xz() - WIND_ALOFT * frame.wind_run_m();
        let on_slab = |position_m: DVec2| (position_m / CLOUD_TILE_M).rem_euclid(DVec2::ONE).as_vec2();
        let exact_m = dvec3(over_slab_m.x, frame.camera.position.y - frame.sea.rest_level_m, over_slab_m.y);
        let is_far_below = table.cloud_base_m - altitude_m > LEAST_SHIFTED_M;
        let marched_m = if is_far_below { (exact_m / MARCH_STEP_M).round() * MARCH_STEP_M } else { exact_m };
        let panorama_step_m = PANORAMA_STEP_M
            * f64::from(1 << ROUGHENING_MPS.partition_point(|speed_mps| *speed_mps < frame.sea.wind_mps.length()));
        let picture_nits = picture.map_or(0.0, |picture| (table.file_luminance_nits * picture.scale) as f32);
        Self {
            sun: dvec3(ahead.x, rise, ahead.y).as_vec3(),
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
                1000.0 * 10_f32.powf(0.3 * elevation_deg.min(0.0) as f32)
            },
            altitude_km: (altitude_m / 10.0).round() as f32 / 100.0,
            // Koschmieder's law, less what the molecules do.
            haze_per_km: (3.912 / table.visibility_km - 0.0123) as f32,
            haze_height_km: (1.2 * (table.visibility_km / 60.0).sqrt().min(1.0)) as f32,
            cloud_cover: cover as f32,
            cloud_threshold: (((1.001 - cover) / (cover + 0.001)).ln() / 1.7) as f32,
            cloud_bottom_m: (table.cloud_base_m - CLOUD_UNDERHANG_M) as f32,
            shaded_share: (cover * smoothstep(0.2, 0.95, cover)) as f32,
            under_clouds: (1.0 - smoothstep(0.0, 700.0, altitude_m - table.cloud_base_m)) as f32,
            picture_nits,
            picture_turns: (table.file_bearing_deg / 360.0) as f32,
        }
    }
}

/// Each bake's inputs are the fields of [`Sky`] that it reads.
#[derive(Default)]
pub(super) struct SkyPasses {
    picture: Option<(Version, PictureLight)>,
    /// The host reads the file again when it changes.
    pub is_given_pictures: bool,
    atmosphere: Baked<[f32; 2]>,
    clear_sky: Baked<(Vec3, [f32; 3])>,
    billows: Baked<()>,
    cloud_shapes: Baked<f32>,
    cloud_light: Baked<(Vec3, f32)>,
    panorama: Baked<Sky>,
    clouds_in_view: Baked<(Sky, View)>,
    sky: Sky,
}

impl SkyPasses {
    /// Reads the preset's sky file, if it is new or has changed. On an error nothing changes.
    pub fn load_picture(&mut self, kit: &mut Kit, frame: &Frame<'_>) -> Result<()> {
        let wanted = frame.sea.preset.sky_file().map(Version::of);
        let kept = self.picture.as_ref().map(|(version, _)| version);
        match wanted {
            _ if wanted.as_ref() == kept => {}
            Some(version) if self.is_given_pictures && kept.is_some_and(|kept| kept.path == version.path) => {}
            Some(version) => self.take_picture(kit, version.clone(), &SkyPicture::load(&version.path)?),
            None => (self.picture, self.panorama) = (None, Baked::default()),
        }
        Ok(())
    }

    pub fn take_picture(&mut self, kit: &mut Kit, version: Version, picture: &SkyPicture) {
        (self.picture, self.panorama) = (Some((version, picture.upload(kit))), Baked::default());
    }

    /// Sets the uniform, and gives the direction toward the sun.
    pub fn prepare(&mut self, kit: &mut Kit, frame: &Frame<'_>) -> Vec3 {
        self.sky = Sky::new(frame, self.picture.as_ref().map(|(_, light)| light));
        kit.set_uniform("sky", &self.sky);
        self.sky.sun
    }

    pub fn bake(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, frame: &Frame<'_>, view: &View) {
        let (sky, cloudy) = (self.sky, self.sky.cloud_cover > 0.0);
        if self.atmosphere.is_stale([sky.haze_per_km, sky.haze_height_km]) {
            kit.bake(pass, Step::new("bake_transmittance").writing(Image::Transmittance));
            kit.bake(pass, Step::new("bake_multiple_scattering").writing(Image::MultipleScattering));
        }
        if self.clear_sky.is_stale((sky.sun, [sky.haze_per_km, sky.altitude_km, sky.unit_nits])) {
            kit.bake(pass, Step::new("bake_clear_sky").writing(Image::ClearSky));
        }
        kit.dispatch(pass, Step::new("gather_light"), UVec3::ONE);
        if cloudy && self.billows.is_stale(()) {
            kit.bake(pass, Step::new("bake_billows").writing(Image::Billows));
        }
        if cloudy && self.cloud_shapes.is_stale(sky.cloud_cover) {
            kit.bake_columns(pass, Step::new("bake_cloud_shapes").writing(Image::CloudShapes));
        }
        if cloudy && self.cloud_light.is_stale((sky.sun, sky.cloud_cover)) {
            kit.bake_columns(
                pass,
                Step::new("bake_cloud_light").reading(Image::CloudShapes).writing(Image::CloudVolume),
            );
        }
        let as_marched = Sky { cloud_origin: Vec2::ZERO, past_march_m: Vec3::ZERO, ..sky };
        let from_the_sea =
            Sky { march_origin: Vec2::ZERO, march_altitude_m: 0.0, altitude_km: 0.0, under_clouds: 0.0, ..as_marched };
        if self.panorama.is_stale(from_the_sea) {
            kit.bake(pass, Step::new("bake_panorama").writing(Image::Panorama));
            kit.bake_mips(pass, "halve", Image::Panorama);
        }
        if cloudy {
            kit.dispatch(pass, Step::new("gather_cloud_light"), UVec3::ONE);
        }
        let (as_marched, aim) = (
            Sky { panorama_origin: Vec2::ZERO, ..as_marched },
            View { eye_m: Vec3::ZERO, eye_rise_m: 0.0, mirror_m: 0.0, ..*view },
        );
        if cloudy && frame.draws_sky && self.clouds_in_view.is_stale((as_marched, aim)) {
            kit.resize(|sizes| sizes.clouds = (view.size * frame.quality.pick([0.2, 0.4, 0.7, 1.0])).ceil().as_uvec2());
            kit.bake(pass, Step::new("draw_clouds").writing(Image::CloudsInView));
        }
    }

    /// After the water, so that only the pixels it left are shaded.
    pub fn draw_background(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        kit.select(
            pass,
            Draw {
                depth_test: Some(wgpu::CompareFunction::Equal),
                ..Draw::whole_picture("draw_background", SCENE_FORMAT)
            },
        );
        pass.draw(0..3, 0..1);
    }

    pub fn draw_clouds_below(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        if self.sky.cloud_cover > 0.0 && 1000.0 * self.sky.altitude_km + 10.0 > self.sky.cloud_bottom_m {
            kit.select(
                pass,
                Draw {
                    depth_test: Some(wgpu::CompareFunction::Less),
                    blend: Blend::Over,
                    ..Draw::whole_picture("draw_clouds_below", SCENE_FORMAT)
                },
            );
            pass.draw(0..3, 0..1);
        }
    }
}
