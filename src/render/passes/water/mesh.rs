//! The water's mesh: its vertices, placed once by a compute pass, and each draw of it.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec4, uvec3};
use wgpu::BufferUsages;
use wgpu::CompareFunction::{Equal, Greater};

use crate::patch::tiles::{self, RING_GROWTH_BITS, TILE_CELLS, grid_indices};
use crate::patch::{MAX_LEVELS, Patch};
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::view::{MOTION_FORMAT, SCENE_FORMAT};
use crate::sea::spectral::cascade::MOVING_CASCADES;

wgsl_struct! {
    Level {
        weights: [Vec4; MOVING_CASCADES.div_ceil(4)],
        /// From the anchor.
        centre_m: Vec2,
        spacing_m: f32,
    }
}

wgsl_struct! {
    uniform Mesh {
        levels: [Level; MAX_LEVELS],
        morph_cells: Vec2,
        spectral_fade_m: Vec2,
        noise_fade_m: Vec2,
        level_count: u32,
        half_cells: i32,
        clearance_m: f32,
        noise_weight: f32,
        /// How many times as wide as the picture its viewport is.
        guard_band: f32,
    }
}

wgsl_struct! {
    /// The twin of the patch's own.
    element Tile {
        first: IVec2,
        low: IVec2,
        high: IVec2,
        level: u32,
    }
}

wgsl_struct! {
    element Vertex {
        /// How far it is from where it would rest on the sea.
        moved_m: Vec3,
        /// Of the spectral waves and the surf that it carries.
        slope: Vec2,
        current_mps: Vec2,
    }
}

bindings! {
    Meshing in "mesh" {
        tiles: Read<Array<Tile>>,
        vertices: Read<Array<Vertex>>,
        previous_vertices: Read<Array<Vertex>>,
        vertices_out: ReadWrite<Array<Vertex>>,
    }
}

const PLACE: Compute<Meshing> = Compute::new("sea::vertex", "place_tiles");
const TRIANGLES: Raster =
    Raster::opaque(("water::mesh", "water_vertex"), ("water::mesh", "write_geometry"), wgpu::TextureFormat::Rgba32Uint);
const GEOMETRY: Render<Meshing> = Render::new(TRIANGLES);
const DEPTH: Render<Meshing> = Render::new(TRIANGLES.depth_only());
const MOTION: Render<Meshing> = Render::new(
    Raster::opaque(("water::mesh", "water_motion_vertex"), ("motion", "draw_motion"), MOTION_FORMAT).testing(Equal),
);
const WIREFRAME: Render<Meshing> = Render::new(Raster {
    topology: wgpu::PrimitiveTopology::LineList,
    blend: Blend::Over,
    ..Raster::opaque(("water::mesh", "wire_vertex"), ("water::mesh", "draw_wire"), SCENE_FORMAT).testing(Greater)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![TILE_CELLS, RING_GROWTH_BITS]);
    library.add_struct::<Level>();
    library.add_struct::<Mesh>();
    library.add_struct::<Tile>();
    library.add_struct::<Vertex>();
    library.add_bindings::<Meshing>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![PLACE.erased(), GEOMETRY.erased(), MOTION.erased()]
}

/// Those that no played frame uses.
#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn other_pipelines() -> Vec<Pipeline> {
    vec![DEPTH.erased(), WIREFRAME.erased()]
}

/// Some rasterisers clip at the viewport, and round the new vertices. An edge-on triangle then covers pixels that
/// are far off its plane, or none. Hardware has a guard band against that, and a wider viewport gives one to all.
fn guard_band(size: Vec2) -> f32 {
    if 3.0 * size.max_element() <= wgpu::Limits::defaults().max_texture_dimension_2d as f32 { 3.0 } else { 1.0 }
}

impl Mesh {
    fn new(patch: &Patch, anchor: IVec2, size: Vec2) -> Self {
        let mut levels = [Level::default(); MAX_LEVELS];
        for (uniform, level) in levels.iter_mut().zip(patch.levels()) {
            bytemuck::cast_slice_mut(&mut uniform.weights)[..MOVING_CASCADES].copy_from_slice(&level.weights);
            uniform.centre_m = (level.centre.as_dvec2() * level.spacing_m - anchor.as_dvec2()).as_vec2();
            uniform.spacing_m = level.spacing_m as f32;
        }
        let narrow = |pair: [f64; 2]| DVec2::from(pair).as_vec2();
        Self {
            levels,
            morph_cells: narrow(patch.morph_cells()),
            spectral_fade_m: narrow(patch.spectral_fade_m),
            noise_fade_m: narrow(patch.noise_fade_m),
            level_count: patch.levels().len() as u32,
            half_cells: patch.half_cells,
            clearance_m: patch.clearance_m as f32,
            noise_weight: f32::from(patch.draws_noise),
            guard_band: guard_band(size),
        }
    }
}

pub(crate) struct WaterMesh {
    pub uniform: Uniform<Mesh>,
    /// The tile's triangles, and then their edges.
    indices: Buffer<u16>,
    triangle_indices: u32,
    /// Of the picture, in pixels.
    size: Vec2,
    visible: Vec<tiles::Tile>,
    tiles: Buffer<Tile>,
    /// Now, and at the time that motion is measured from.
    vertices: [Buffer<Vertex>; 2],
}

impl WaterMesh {
    pub fn new(gpu: &Context) -> Self {
        let triangles = grid_indices(TILE_CELLS);
        let edges = triangles.as_chunks().0.iter().flat_map(|[a, b, c]| [*a, *b, *b, *c, *c, *a]);
        let both: Vec<u16> = triangles.iter().copied().chain(edges).collect();
        Self {
            uniform: Uniform::new(gpu),
            indices: Buffer::holding(gpu, "tile indices", BufferUsages::INDEX, &both),
            triangle_indices: triangles.len() as u32,
            size: Vec2::ONE,
            visible: Vec::new(),
            tiles: Buffer::new(gpu, "tiles", BufferUsages::STORAGE),
            vertices: ["vertices", "previous vertices"].map(|label| Buffer::new(gpu, label, BufferUsages::STORAGE)),
        }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, patch: &Patch, has_motion: bool) {
        self.size = cx.size.as_vec2();
        self.uniform.write(gpu, &Mesh::new(patch, cx.anchor, self.size));
        patch.visible_tiles(&cx.sea, cx.sees(1.0), &mut self.visible);
        self.tiles.write_twins(gpu, &self.visible);
        let count = self.visible.len() * (TILE_CELLS as usize + 1).pow(2);
        self.vertices.iter_mut().take(1 + usize::from(has_motion)).for_each(|vertices| vertices.reserve(gpu, count));
    }

    fn bindings(&self, written: usize) -> Meshing {
        Meshing {
            tiles: self.tiles.read(),
            vertices: self.vertices[0].read(),
            previous_vertices: self.vertices[1].read(),
            vertices_out: self.vertices[written].written(),
        }
    }

    /// Once the waves are there.
    pub fn place(&self, pass: &mut ComputePass<'_>) {
        pass.dispatch(&PLACE, &self.bindings(0), uvec3(self.visible.len() as u32, 1, 1));
    }

    /// In a pass that has the earlier waves bound.
    pub fn place_previous(&self, pass: &mut ComputePass<'_>) {
        pass.dispatch(&PLACE, &self.bindings(1), uvec3(self.visible.len() as u32, 1, 1));
    }

    /// Into the geometry buffer.
    pub fn draw(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &GEOMETRY, 0..self.triangle_indices);
    }

    pub fn draw_depth(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &DEPTH, 0..self.triangle_indices);
    }

    pub fn draw_motion(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &MOTION, 0..self.triangle_indices);
    }

    pub fn draw_wireframe(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &WIREFRAME, self.triangle_indices..3 * self.triangle_indices);
    }

    fn draw_with(&self, pass: &mut RenderPass<'_>, pipeline: &Render<Meshing>, indices: std::ops::Range<u32>) {
        pass.select(pipeline, &self.bindings(0));
        pass.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint16);
        let (size, wide) = (self.size, self.size * guard_band(self.size));
        pass.set_viewport(0.5 * (size.x - wide.x), 0.5 * (size.y - wide.y), wide.x, wide.y, 0.0, 1.0);
        pass.draw_indexed(indices, 0, 0..self.visible.len() as u32);
        pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, 1.0);
    }
}
