//! The lips of plunging breakers: sheets of their own, since a height cannot overhang.

use glam::{Vec2, Vec3};

use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_FORMAT;

/// Each piece of lip is so many strips, each with so many points over its top and back along its underside.
const LIP_STRIPS: u32 = 5;
const LIP_POINTS: u32 = 29;

wgsl_struct! {
    /// A section through a lip.
    element Rib {
        /// From the camera.
        crest_m: Vec3,
        height_m: f32,
        travel: Vec2,
        /// Where this part of the crest let go, from the anchor. Its streaks keep to that.
        let_go_m: Vec2,
        /// 0 as it lets go, and 1 as it lands.
        progress: f32,
        /// How much of a lip it has.
        share: f32,
        /// How far ahead of the crest the middle of the face is, in wave heights.
        face: f32,
    }
}

bindings! {
    Ribs in "lips" {
        ribs: Read<Array<Rib>>,
    }
}

pub(super) const DRAW: Render<Ribs> = Render::new(Raster {
    blend: Blend::Over,
    topology: wgpu::PrimitiveTopology::TriangleStrip,
    ..Raster::opaque(("water::lip_shape", "lip_vertex"), ("water::lip", "draw_lip"), SCENE_FORMAT)
});

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![LIP_STRIPS, LIP_POINTS]);
    library.add_struct::<Rib>();
    library.add_bindings::<Ribs>();
}

pub(super) struct Lips {
    ribs: Buffer<Rib>,
    pieces: u32,
}

impl Lips {
    pub fn new(gpu: &Context) -> Self {
        Self { ribs: Buffer::new(gpu, "lips", wgpu::BufferUsages::STORAGE), pieces: 0 }
    }

    /// Two ribs for each piece.
    pub fn prepare(&mut self, gpu: &Context, ribs: Vec<Rib>) {
        self.pieces = ribs.len() as u32 / 2;
        self.ribs.write_all(gpu, ribs.into_iter());
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>) {
        if self.pieces > 0 {
            pass.select(&DRAW, &Ribs { ribs: self.ribs.read() });
            pass.draw(0..2 * LIP_POINTS, 0..self.pieces * LIP_STRIPS);
        }
    }
}
