//! Spray from whitecaps and from surf: a puff for each cell of a grid, in the blocks that are in view.

use std::ops::Range;

use glam::{DVec3, IVec2, UVec2, dvec3, ivec2, uvec3};
use wgpu::BufferUsages;

use super::Frame;
use super::draw::{Blend, Draw};
use super::images::SCENE_FORMAT;
use super::kit::{Kit, Step};
use super::layout::wgsl_constants;
use super::view::{ANCHOR_STEP_M, anchor_of};

/// Cells along a block's side.
const SPRAY_BLOCK: i32 = 8;
const BLOCK_PUFFS: i32 = SPRAY_BLOCK * SPRAY_BLOCK;
const LEAST_SPRAYING_SURF_M: f64 = 0.3;
/// A puff gets no further from its cell than the wind does in this time.
const FLIGHT_S: f64 = 1.2;

pub(super) fn wgsl() -> String {
    wgsl_constants![SPRAY_BLOCK]
}

#[derive(Default)]
pub(super) struct Spray {
    indices: Option<wgpu::Buffer>,
    /// The first cell of each, counted from the anchor's.
    blocks: Vec<IVec2>,
    /// The blocks of puffs to draw. The whitecaps' come first, and then as many for the surf.
    drawn: Range<u32>,
}

/// Two triangles for each four vertices.
pub(super) fn quad_indices(count: i32) -> impl Iterator<Item = u16> {
    (0..count as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))
}

impl Spray {
    /// Finds the blocks in view.
    pub fn prepare(&mut self, frame: &Frame<'_>, size: UVec2, (cells, is_windy): (u32, bool)) {
        let (sea, sees, anchor) = (frame.sea, frame.camera.sees(size, 1.0), anchor_of(&frame.camera));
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
        self.blocks.clear();
        self.blocks.extend(in_range.map(|block| block * SPRAY_BLOCK).filter(is_in_view));
        let (count, has_surf) = (self.blocks.len() as u32, sea.coast.is_some() && height_m > LEAST_SPRAYING_SURF_M);
        self.drawn = count * u32::from(!is_windy)..count * (1 + u32::from(has_surf));
    }

    /// The puffs are lit here, so this follows the sky.
    pub fn place(&self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>) {
        if self.drawn.is_empty() {
            return;
        }
        let count = self.blocks.len() as u32;
        kit.fill("spray_blocks", BufferUsages::STORAGE, bytemuck::cast_slice(&self.blocks));
        kit.reserve("puffs", BufferUsages::STORAGE, self.drawn.end as usize * BLOCK_PUFFS as usize);
        kit.dispatch(pass, Step::new("place_puffs"), uvec3(count, self.drawn.end / count, 1));
    }

    pub fn draw(&mut self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        if self.drawn.is_empty() {
            return;
        }
        let indices = self.indices.get_or_insert_with(|| {
            let indices: Vec<_> = quad_indices(BLOCK_PUFFS).collect();
            kit.fill("spray indices", BufferUsages::INDEX, bytemuck::cast_slice(&indices))
        });
        let (depth_test, picture) =
            (Some(wgpu::CompareFunction::Greater), Draw::whole_picture("draw_spray", SCENE_FORMAT));
        kit.select(pass, Draw { vertex: "puff_vertex", blend: Blend::Over, depth_test, ..picture });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..6 * BLOCK_PUFFS as u32, 0, self.drawn.clone());
    }
}
