//! Spray from whitecaps and from surf: a puff for each cell of a grid, in the blocks that are in view.

use glam::{DVec3, IVec2, dvec3, ivec2};
use wgpu::BufferUsages;

use super::Frame;
use super::draw::{Blend, Draw};
use super::images::SCENE_FORMAT;
use super::kit::Kit;
use super::layout::wgsl_constants;
use super::view::{ANCHOR_STEP_M, anchor_of};

/// Cells along a block's side.
const SPRAY_BLOCK: i32 = 8;
const LEAST_SPRAYING_SURF_M: f64 = 0.3;
/// A puff gets no further from its cell than the wind does in this time.
const FLIGHT_S: f64 = 1.2;

pub(super) fn wgsl() -> String {
    wgsl_constants![SPRAY_BLOCK]
}

#[derive(Default)]
pub(super) struct Spray {
    indices: Option<wgpu::Buffer>,
    /// The first cell of each, counted from the anchor's: for whitecaps, and for surf.
    blocks: [Vec<IVec2>; 2],
}

/// Two triangles for each four vertices.
pub(super) fn quad_indices(count: i32) -> impl Iterator<Item = u16> {
    (0..count as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))
}

impl Spray {
    pub fn prepare(&mut self, kit: &mut Kit, frame: &Frame<'_>, (cells, is_windy): (u32, bool)) {
        let (sea, sees, anchor) = (frame.sea, frame.camera.sees(kit.sizes.target, 1.0), anchor_of(&frame.camera));
        let (half, height_m) = (cells as i32 / SPRAY_BLOCK / 2, sea.spectral.significant_height_m());
        let (half_m, blown_m) = (f64::from(SPRAY_BLOCK * ANCHOR_STEP_M / 2), sea.wind_mps * FLIGHT_S / 2.0);
        let reach_m =
            dvec3(half_m + blown_m.x.abs(), 0.0, half_m + blown_m.y.abs()) + DVec3::splat(sea.reach_m() + 3.0);
        self.blocks.iter_mut().for_each(Vec::clear);
        for block in (-half..half)
            .flat_map(|z| (-half..half).map(move |x| ivec2(x, z)))
            .filter(|block| (2 * block + 1).length_squared() < 4 * (half + 1) * (half + 1))
        {
            let middle = (anchor + block * SPRAY_BLOCK * ANCHOR_STEP_M).as_dvec2() + half_m;
            if sees(dvec3(middle.x + blown_m.x, sea.rest_level_m, middle.y + blown_m.y), reach_m) {
                let has_surf = sea.coast.is_some() && height_m > LEAST_SPRAYING_SURF_M;
                for (blocks, _) in self.blocks.iter_mut().zip([is_windy, has_surf]).filter(|(_, sprays)| *sprays) {
                    blocks.push(block * SPRAY_BLOCK);
                }
            }
        }
        self.indices.get_or_insert_with(|| {
            kit.fill(
                "spray indices",
                BufferUsages::INDEX,
                bytemuck::cast_slice(&quad_indices(SPRAY_BLOCK * SPRAY_BLOCK).collect::<Vec<_>>()),
            )
        });
    }

    pub fn draw(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        const BLOCK: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint32x2];
        let Some(indices) = &self.indices else { return };
        for (vertex, blocks) in
            ["spray_vertex", "surf_vertex"].into_iter().zip(&self.blocks).filter(|(_, blocks)| !blocks.is_empty())
        {
            let (instances, depth_test) = (
                kit.fill(vertex, BufferUsages::VERTEX, bytemuck::cast_slice(blocks)),
                Some(wgpu::CompareFunction::Greater),
            );
            kit.select(
                pass,
                Draw {
                    vertex,
                    instances: BLOCK,
                    blend: Blend::Over,
                    depth_test,
                    ..Draw::whole_picture("draw_spray", SCENE_FORMAT)
                },
            );
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw_indexed(0..6 * (SPRAY_BLOCK * SPRAY_BLOCK) as u32, 0, 0..blocks.len() as u32);
        }
    }
}
