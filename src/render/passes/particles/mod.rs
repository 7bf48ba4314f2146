//! Spray, with no memory: each puff is a function of its seed and the time. Whitecaps and surf give one for each cell
//! of a grid, and each burst gives a block of them.

mod bursts;
mod lips;
mod motes;
mod surf;

use std::ops::Range;

use glam::{DVec3, IVec2, Vec2, Vec3, dvec3, ivec2, uvec3};
use wgpu::BufferUsages;

use super::water::foam::Foam;
use crate::render::context::{ANCHOR_STEP_M, FrameContext};
use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_FORMAT;
use crate::sea::coast::breaker::{FLIGHT, LEAST_PLUNGING, MOST_PLUNGING, ONSET};
use bursts::{BUBBLES, Burst, DROPS, MIST, PLUME_LIFE_S, RAINDROPS, SHEET};
use lips::Lips;
use motes::MoteLayers;
use surf::{Breaking, LIP_LIFE};

/// Cells along a block's side.
const SPRAY_BLOCK: i32 = 8;
const BLOCK_PUFFS: i32 = SPRAY_BLOCK * SPRAY_BLOCK;
const LEAST_SPRAYING_SURF_M: f64 = 0.3;
/// A puff gets no further from its cell than the wind does in this time.
const FLIGHT_S: f64 = 1.2;

wgsl_struct! {
    /// A billboard. One with no opacity is not drawn.
    element Puff {
        /// From the camera.
        centre_m: Vec3,
        radius_m: f32,
        /// From its centre to its right edge.
        across_m: Vec3,
        /// Of its centre above the water, in radii.
        clearance: f32,
        /// From its centre to its top edge.
        up_m: Vec3,
        /// How far its sheet has torn into lace.
        torn: f32,
        top: Vec3,
        opacity: f32,
        foot: Vec3,
        /// How much of it is a sheet, drops and mist.
        mixture: Vec3,
        /// Its middle in the patterns, and how far it reaches from there.
        place: Vec2,
        reach: Vec2,
    }
}

wgsl_struct! {
    /// The puffs that may be drawn.
    uniform Listed {
        first: u32,
        end: u32,
    }
}

bindings! {
    Puffs in "spray" {
        spray_blocks: Read<Array<IVec2>>,
        bursts: Read<Array<Burst>>,
        puffs: Read<Array<Puff>>,
        puffs_out: ReadWrite<Array<Puff>>,
        listed: Uniform<Listed>,
        corners_out: ReadWrite<Array<u32>>,
        draw_out: ReadWrite<Array<u32>>,
    }
}

const PLACE: Compute<Puffs> = Compute::new("particles::emit", "place_puffs");
const THROW: Compute<Puffs> = Compute::new("particles::burst", "throw_puffs");
const SIEVE: Compute<Puffs> = Compute::new("particles::sieve", "sieve_puffs");
const DRAW: Render<Puffs> = Render::new(Raster {
    blend: Blend::Over,
    ..Raster::opaque(("particles::draw", "puff_vertex"), ("particles::draw", "draw_spray"), SCENE_FORMAT)
        .testing(wgpu::CompareFunction::Greater)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![SPRAY_BLOCK, BLOCK_PUFFS = BLOCK_PUFFS as u32]);
    library.add_constants(wgsl_constants![SHEET, DROPS, MIST, RAINDROPS, BUBBLES, PLUME_LIFE_S]);
    library.add_constants(wgsl_constants![FLIGHT, ONSET, LIP_LIFE, LEAST_PLUNGING, MOST_PLUNGING]);
    lips::declare(library);
    motes::declare(library);
    library.add_struct::<Burst>();
    library.add_struct::<Puff>();
    library.add_struct::<Listed>();
    library.add_bindings::<Puffs>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![PLACE.erased(), THROW.erased(), SIEVE.erased(), DRAW.erased(), lips::DRAW.erased(), motes::DRAW.erased()]
}

pub(crate) struct Spray {
    listed: Uniform<Listed>,
    /// Of the puffs that are there, and the arguments that draw them.
    corners: Buffer<u32>,
    draw: Buffer<u32>,
    /// The first cell of each, counted from the anchor's.
    blocks: Buffer<IVec2>,
    block_count: u32,
    bursts: Buffer<Burst>,
    puffs: Buffer<Puff>,
    /// The blocks of puffs to draw. The whitecaps' spray comes first, and then as many for their rollers, and for surf.
    drawn: Range<u32>,
    /// The bursts' blocks, which follow those.
    thrown: Range<u32>,
    lips: Lips,
    motes: MoteLayers,
}

impl Spray {
    pub fn new(gpu: &Context) -> Self {
        Self {
            listed: Uniform::new(gpu),
            corners: Buffer::new(gpu, "puffs' corners", BufferUsages::INDEX | BufferUsages::STORAGE),
            draw: Buffer::new(gpu, "puffs' draw", BufferUsages::INDIRECT | BufferUsages::STORAGE),
            blocks: Buffer::new(gpu, "spray blocks", BufferUsages::STORAGE),
            block_count: 0,
            puffs: Buffer::new(gpu, "puffs", BufferUsages::STORAGE),
            drawn: 0..0,
            bursts: Buffer::new(gpu, "bursts", BufferUsages::STORAGE),
            thrown: 0..0,
            lips: Lips::new(gpu),
            motes: MoteLayers::new(gpu),
        }
    }

    /// Finds the blocks in view.
    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, foam: &Foam) {
        let (sea, sees, anchor, cells) = (&cx.sea, cx.sees(1.0), cx.anchor, foam.spray_cells);
        let (half, height_m) = (cells as i32 / SPRAY_BLOCK / 2, sea.spectral.significant_height_m());
        let (half_m, blown_m) = (f64::from(SPRAY_BLOCK * ANCHOR_STEP_M / 2), sea.wind_mps * FLIGHT_S / 2.0);
        let reach_m =
            dvec3(half_m + blown_m.x.abs(), 0.0, half_m + blown_m.y.abs()) + DVec3::splat(sea.reach_m() + 3.0);
        let is_in_view = |block: &IVec2| {
            let middle = (anchor + block * ANCHOR_STEP_M).as_dvec2() + half_m;
            sees(dvec3(middle.x + blown_m.x, sea.rest_level_m, middle.y + blown_m.y), reach_m)
        };
        let all = (-half..half).flat_map(|z| (-half..half).map(move |x| ivec2(x, z)));
        let in_range = all.filter(|block| (2 * block + 1).length_squared() < 4 * (half + 1) * (half + 1));
        let blocks = Vec::from_iter(in_range.map(|block| block * SPRAY_BLOCK).filter(is_in_view));
        let (count, has_surf) = (blocks.len() as u32, sea.coast.is_some() && height_m > LEAST_SPRAYING_SURF_M);
        (self.block_count, self.drawn) =
            (count, 2 * count * u32::from(foam.spray == 0.0)..count * (2 + u32::from(has_surf)));
        self.blocks.write(gpu, &blocks);
        let breaking = if has_surf { Breaking::in_view(cx) } else { Breaking::default() };
        self.lips.prepare(gpu, breaking.ribs);
        self.motes.prepare(gpu, cx);
        let bursts = bursts::in_view(cx, breaking.bursts);
        self.thrown = self.drawn.end..self.drawn.end + bursts.len() as u32;
        self.bursts
            .write_all(gpu, bursts.into_iter().zip(self.thrown.clone()).map(|(burst, block)| Burst { block, ..burst }));
        let [first, end] = [self.drawn.start, self.thrown.end].map(|block| block * BLOCK_PUFFS as u32);
        self.listed.write(gpu, &Listed { first, end });
        self.puffs.reserve(gpu, end as usize);
        self.corners.reserve(gpu, 6 * (end - first) as usize);
    }

    fn bindings(&self) -> Puffs {
        Puffs {
            spray_blocks: self.blocks.read(),
            bursts: self.bursts.read(),
            puffs: self.puffs.read(),
            puffs_out: self.puffs.written(),
            listed: self.listed.clone(),
            corners_out: self.corners.written(),
            draw_out: self.draw.written(),
        }
    }

    /// The puffs are lit here, so this follows the sky.
    pub fn place(&self, pass: &mut ComputePass<'_>) {
        if !self.drawn.is_empty() {
            pass.dispatch(&PLACE, &self.bindings(), uvec3(self.block_count, self.drawn.end / self.block_count, 1));
        }
        if !self.thrown.is_empty() {
            pass.dispatch(&THROW, &self.bindings(), uvec3(self.thrown.len() as u32, 1, 1));
        }
        if self.has_puffs() {
            pass.dispatch(&SIEVE, &self.bindings(), uvec3(1, 1, 1));
        }
    }

    fn has_puffs(&self) -> bool {
        self.drawn.start < self.thrown.end
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>) {
        self.lips.draw(pass);
        if self.has_puffs() {
            pass.select(&DRAW, &self.bindings());
            pass.set_index_buffer(self.corners.slice(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed_indirect(self.draw.raw(), 0);
        }
        self.motes.draw(pass);
    }
}
