//! Lamps as shaders see them, their glass, and their beams in fog, rain and water.

use glam::{Vec3, Vec3Swizzles};

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::view::{SCENE_FORMAT, View, ViewTextures};

wgsl_struct! {
    element PlacedLamp {
        /// From the camera.
        position_m: Vec3,
        radius_m: f32,
        intensity_cd: Vec3,
        /// Under the rest level, or 0.
        depth_m: f32,
        aim: Vec3,
        /// The cosine of half its beam's width. For one that shines all round it is far under -1.
        edge: f32,
    }
}

bindings! {
    Beams in "beams" {
        beams_depth: Sampled<Depth, D2>,
        beams_out: Written<Half4, D2>,
        beams: Sampled<Half4, D2>,
    }
}

const MARCH: Compute<Beams> = Compute::new("lamps::beams", "march_beams");
const ADD: Render<Beams> =
    Render::new(Raster { blend: Blend::AddAndMax, ..Raster::full_screen("lamps::beams", "add_beams", SCENE_FORMAT) });
const GLASS: Render<()> = Render::new(Raster {
    blend: Blend::AddAndMax,
    topology: wgpu::PrimitiveTopology::TriangleStrip,
    ..Raster::opaque(("lamps::glass", "glass_vertex"), ("lamps::glass", "draw_glass"), SCENE_FORMAT)
        .testing(wgpu::CompareFunction::Greater)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_struct::<PlacedLamp>();
    library.add_bindings::<Beams>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![MARCH.erased(), ADD.erased(), GLASS.erased()]
}

pub(crate) struct Lamps {
    pub placed: Buffer<PlacedLamp>,
    count: u32,
    /// The light that the medium scatters toward the eye, and the distance that it was summed to. It varies slowly, so
    /// it is much smaller than the picture.
    beams: Texture<Half4, D2>,
    has_beams: bool,
}

impl Lamps {
    pub fn new(gpu: &Context) -> Self {
        let placed = Buffer::new(gpu, "lamps", wgpu::BufferUsages::STORAGE);
        Self { placed, count: 0, beams: Texture::computed(gpu, "beams"), has_beams: false }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, view: &View) {
        let placed = cx.lamps.iter().map(|lamp| PlacedLamp {
            position_m: (lamp.position - cx.eye()).as_vec3(),
            radius_m: lamp.radius_m,
            intensity_cd: lamp.intensity_cd,
            depth_m: (cx.sea.rest_at(lamp.position.xz()) - lamp.position.y).max(0.0) as f32,
            aim: lamp.direction.normalize(),
            edge: if lamp.beam_deg < 360.0 { (0.5 * lamp.beam_deg).to_radians().cos() } else { -1e3 },
        });
        self.placed.write_all(gpu, placed);
        self.count = cx.lamps.len() as u32;
        self.has_beams = self.count > 0 && (view.may_be_wet == 1 || view.mist.fog_per_m + view.mist.rain_per_m > 0.0);
        let step = cx.frame.quality.pick([8, 5, 3, 2]);
        self.beams.resize(gpu, (cx.size + step - 1) / step * u32::from(self.has_beams));
    }

    pub fn draw_glass(&self, pass: &mut RenderPass<'_>) {
        if self.count > 0 {
            pass.select(&GLASS, &());
            pass.draw(0..4, 0..self.count);
        }
    }

    /// Once the scene's depth is complete.
    pub fn draw_beams(&self, recorder: &mut Recorder<'_>, textures: &ViewTextures) {
        if self.has_beams {
            let own = Beams {
                beams_depth: textures.depth.sampled(),
                beams_out: self.beams.written(),
                beams: self.beams.sampled(),
            };
            recorder.compute("beams").cover(&MARCH, &own, self.beams.size());
            let onto = Attachments { color: Some((textures.scene.attachment(), false)), depth: None };
            recorder.render("beams", onto).fill(&ADD, &own);
        }
    }
}
