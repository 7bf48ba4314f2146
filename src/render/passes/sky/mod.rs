//! The sky: its tables, its clouds, and the lights that they sum to.

mod almanac;
mod clouds;
pub(crate) mod daylight;
pub(crate) mod mist;
pub(crate) mod uniform;

use glam::{UVec2, UVec3, Vec2, Vec3, uvec2, uvec3};
use wgpu::CompareFunction::{Equal, Less};

use crate::files::Version;
use crate::render::context::FrameContext;
use crate::render::frame::Frame;
use crate::render::gpu::prelude::*;
use crate::render::sky_picture::SkyPicture;
use crate::render::view::{Pinhole, SCENE_FORMAT, View};
use crate::{Preset, Result};
use clouds::Clouds;
use daylight::{Daylight, LightReading};
use uniform::Sky;

const PANORAMA_ROWS: u32 = 128;

const LEAST_CLOUD_ROWS: f32 = 120.0;

bindings! {
    Own in "sky" {
        multiple_scattering: Sampled<Half4, D2>,
        billows: Sampled<Half4, D3>,
        picture: Sampled<Half4, D2>,
        sunless_picture: Sampled<Half4, D2>,
        clouds_in_view: Sampled<Half4, D2>,
        sky_out: Written<Half4, D2>,
        clear_sky_out: Written<Half4, Layers>,
        daylight_out: ReadWrite<Daylight>,
    }
}

const TRANSMITTANCE: Compute<Own> = Compute::new("sky::atmosphere_bake", "bake_transmittance");
const MULTIPLE_SCATTERING: Compute<Own> = Compute::new("sky::atmosphere_bake", "bake_multiple_scattering");
const CLEAR_SKY: Compute<Own> = Compute::new("sky::atmosphere_bake", "bake_clear_sky");
const DAYLIGHT: Compute<Own> = Compute::new("sky::daylight", "gather_light");
const CLOUD_LIGHT: Compute<Own> = Compute::new("sky::daylight", "gather_cloud_light");
const PANORAMA: Compute<Own> = Compute::new("sky::panorama", "bake_panorama");
const MARCH: Compute<Own> = Compute::new("sky::clouds", "draw_clouds");
const BACKGROUND: Render<Own> =
    Render::new(Raster::full_screen("sky::background", "draw_background", SCENE_FORMAT).testing(Equal));
const CLOUDS_BELOW: Render<Own> = Render::new(Raster {
    blend: Blend::Over,
    ..Raster::full_screen("sky::background", "draw_clouds_below", SCENE_FORMAT).testing(Less)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![PANORAMA_ROWS]);
    library.add_struct::<Daylight>();
    library.add_bindings::<Own>();
    uniform::declare(library);
    clouds::declare(library);
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    let bakes = [TRANSMITTANCE, MULTIPLE_SCATTERING, CLEAR_SKY, DAYLIGHT, CLOUD_LIGHT, PANORAMA, MARCH];
    bakes
        .iter()
        .map(Compute::erased)
        .chain([BACKGROUND.erased(), CLOUDS_BELOW.erased()])
        .chain(clouds::pipelines())
        .collect()
}

/// Each bake's key is the fields of [`Sky`] that it reads.
#[derive(Default)]
struct Keys {
    atmosphere: Baked<[f32; 2]>,
    clear_sky: Baked<([Vec3; 3], [f32; 3])>,
    panorama: Baked<Sky>,
    clouds_in_view: Baked<(Sky, Vec2, u32)>,
}

pub(crate) struct SkyPasses {
    pub uniform: Uniform<Sky>,
    pub daylight: Uniform<Daylight>,
    pub transmittance: Texture<Half4, D2>,
    multiple_scattering: Texture<Half4, D2>,
    pub clear_sky: Texture<Half4, Layers>,
    pub panorama: Texture<Half4, D2>,
    pub clouds: Clouds,
    clouds_in_view: Texture<Half4, D2>,
    /// As it is, and without its sun.
    picture_textures: [Texture<Half4, D2>; 2],
    picture: Option<SkyPicture>,
    /// The last sky file that was read, and the last preset that it was looked up for.
    file: Option<(Version, SkyPicture, Same<Preset>)>,
    keys: Keys,
    sky: Sky,
}

impl SkyPasses {
    pub fn new(gpu: &Context) -> Self {
        let table = |label, size: UVec2, mips| {
            let mut texture = Texture::computed(gpu, label);
            texture.reshape(gpu, size.extend(1), mips);
            texture
        };
        let mut clear_sky = Texture::computed(gpu, "clear sky");
        clear_sky.reshape(gpu, uvec3(160, 160, 2), 1);
        Self {
            uniform: Uniform::new(gpu),
            daylight: Uniform::new(gpu),
            transmittance: table("transmittance", uvec2(256, 64), 1),
            multiple_scattering: table("multiple scattering", uvec2(48, 24), 1),
            clear_sky,
            panorama: table("panorama", uvec2(4 * PANORAMA_ROWS, PANORAMA_ROWS), 6),
            clouds: Clouds::new(gpu),
            clouds_in_view: Texture::computed(gpu, "clouds in view"),
            picture_textures: ["sky picture", "sunless picture"].map(|label| Texture::uploaded(gpu, label)),
            picture: None,
            file: None,
            keys: Keys::default(),
            sky: Sky::default(),
        }
    }

    /// On an error nothing changes.
    pub fn load_picture(&mut self, gpu: &Context, frame: &Frame<'_>) -> Result<()> {
        let wanted = if frame.sky.is_some() { frame.sky.cloned() } else { self.picture_named_in(frame)? };
        let same = |picture: &Option<SkyPicture>| picture.as_ref().map(|picture| Same(picture.0.clone()));
        if same(&wanted) != same(&self.picture) {
            let pixels = wanted.iter().flat_map(|picture| [&picture.0.sharp, &picture.0.sunless]);
            for (texture, pixels) in self.picture_textures.iter_mut().zip(pixels) {
                texture.resize(gpu, pixels.size);
                texture.upload(gpu, 0, &pixels.texels());
            }
            (self.picture, self.keys.panorama) = (wanted, Baked::default());
        }
        Ok(())
    }

    /// The disk is looked at once for each preset, and a file that has since gone keeps its picture.
    fn picture_named_in(&mut self, frame: &Frame<'_>) -> Result<Option<SkyPicture>> {
        let preset = Same(frame.sea.preset.clone());
        if self.file.as_ref().is_none_or(|(.., known)| *known != preset) {
            let Some(version) = preset.0.sky_file().map(Version::of) else { return Ok(None) };
            let holds = |known: &Version| *known == version || (known.path == version.path && !version.path.exists());
            self.file = Some(match self.file.as_ref().filter(|(known, ..)| holds(known)) {
                Some((known, picture, _)) => (known.clone(), picture.clone(), preset),
                None => (version.clone(), SkyPicture::load(&version.path)?, preset),
            });
        }
        Ok(self.file.as_ref().map(|(_, picture, _)| picture.clone()))
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) {
        self.sky = Sky::new(cx, self.picture.as_ref().map(|picture| &picture.0.light));
        self.uniform.write(gpu, &self.sky);
        if self.is_cloudy() {
            self.clouds.reserve(gpu);
        }
    }

    /// The direction toward the key light.
    pub fn key(&self) -> Vec3 {
        self.sky.key
    }

    fn is_cloudy(&self) -> bool {
        self.sky.cloud_cover > 0.0
    }

    fn writing(&self, target: &Texture<Half4, D2>) -> Own {
        Own {
            multiple_scattering: self.multiple_scattering.sampled(),
            billows: self.clouds.billows.sampled(),
            picture: self.picture_textures[0].sampled(),
            sunless_picture: self.picture_textures[1].sampled(),
            clouds_in_view: self.clouds_in_view.sampled(),
            sky_out: target.written(),
            clear_sky_out: self.clear_sky.written(),
            daylight_out: self.daylight.written(),
        }
    }

    fn fill(&self, pass: &mut ComputePass<'_>, pipeline: &Compute<Own>, target: &Texture<Half4, D2>) {
        pass.cover(pipeline, &self.writing(target), target.size());
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, cx: &FrameContext<'_>, view: &View) {
        let (sky, own) = (self.sky, self.writing(&self.panorama));
        if self.keys.atmosphere.is_stale([sky.haze_per_km, sky.haze_height_km]) {
            self.fill(pass, &TRANSMITTANCE, &self.transmittance);
            self.fill(pass, &MULTIPLE_SCATTERING, &self.multiple_scattering);
        }
        if self
            .keys
            .clear_sky
            .is_stale(([sky.sun, sky.key, sky.key_lux], [sky.haze_per_km, sky.altitude_km, sky.unit_nits]))
        {
            pass.cover(&CLEAR_SKY, &own, self.clear_sky.size());
        }
        pass.dispatch(&DAYLIGHT, &own, UVec3::ONE);
        if self.is_cloudy() {
            self.clouds.bake(pass, &sky);
        }
        let as_marched = Sky { cloud_origin: Vec2::ZERO, past_march_m: Vec3::ZERO, ..sky };
        let from_the_sea = Sky {
            march_origin: Vec2::ZERO,
            march_lens: Pinhole::default(),
            march_coarseness: 0.0,
            march_altitude_m: 0.0,
            altitude_km: 0.0,
            under_clouds: 0.0,
            ..as_marched
        };
        if self.keys.panorama.is_stale(from_the_sea) {
            self.fill(pass, &PANORAMA, &self.panorama);
            self.panorama.fill_mips(pass);
        }
        if self.is_cloudy() || view.mist.fog_per_m + view.mist.rain_per_m > 0.0 {
            pass.dispatch(&CLOUD_LIGHT, &own, UVec3::ONE);
        }
        let marched = (Sky { panorama_origin: Vec2::ZERO, ..as_marched }, view.size, view.sample);
        if self.is_cloudy() && view.draws_sky == 1 && self.keys.clouds_in_view.is_stale(marched) {
            // A small picture gets more than its share, or its clouds would be blocks.
            let share = cx.frame.quality.pick([0.25_f32, 0.4, 0.62, 1.0]).max(LEAST_CLOUD_ROWS / view.size.y).min(1.0);
            let size = view.size * share * sky.march_lens.half_extent / view.camera.half_extent;
            self.clouds_in_view
                .resize(pass.gpu(), size.ceil().as_uvec2().min(UVec2::splat(view.size.max_element() as u32)));
            self.fill(pass, &MARCH, &self.clouds_in_view);
        }
    }

    pub fn read_light(&self, gpu: &Context) -> LightReading {
        LightReading::start(gpu, &self.daylight, self.sky.key)
    }

    /// After the water, so that only the pixels it left are shaded.
    pub fn draw_background(&self, pass: &mut RenderPass<'_>) {
        pass.fill(&BACKGROUND, &self.writing(&self.panorama));
    }

    pub fn draw_clouds_below(&self, pass: &mut RenderPass<'_>) {
        if self.is_cloudy() && 1000.0 * self.sky.altitude_km + 10.0 > self.sky.cloud_bottom_m {
            pass.fill(&CLOUDS_BELOW, &self.writing(&self.panorama));
        }
    }
}
