//! The one draw of the water's mesh, and what its shading needs to know.

use glam::{DVec2, IVec2, UVec2, Vec2, Vec3, Vec4, vec3};
use wgpu::BufferUsages;

use super::Frame;
use super::draw::{Blend, Draw};
use super::kit::{Kit, Step};
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::view::{Projection, anchor_of};
use crate::patch::tiles::{RING_GROWTH_BITS, TILE_CELLS, Tile, grid_indices};
use crate::patch::{MAX_LEVELS, Patch};
use crate::preset::tables;
use crate::sea::gusts::{GUST_DRIFT, GUST_LAYERS};
use crate::sea::spectral::cascade::MOVING_CASCADES;

const WATER_INDEX: f64 = 1.34;
const GLINT_LIFE_S: f64 = 0.18;
/// Glints repeat after this many lives, which keeps their count small enough for an f32.
const GLINT_LIVES: i32 = 1024;
const DRIFT_TURN_S: f64 = 3.0;
const TILE_USAGE: BufferUsages = BufferUsages::VERTEX.union(BufferUsages::STORAGE);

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
    }
}

wgsl_struct! {
    uniform Water {
        gusts: [Projection; 2],
        drift_patches: Projection,
        /// Per metre.
        absorption: Vec3,
        scattering: Vec3,
        /// How fast daylight fades with depth, per metre.
        fading: Vec3,
        /// Radiance leaving deep water over the irradiance on it, per steradian.
        reflectance: Vec3,
        gust_weights: Vec2,
        downwind: Vec2,
        gustiness: f32,
        finest_slope_variance: f32,
        rms_slope: f32,
        /// Counts the lives of the sun's glints, round and round.
        twinkle: f32,
        /// How far through its turn a pattern that drifts with the flow is.
        drift_turn: f32,
    }
}

pub(super) fn wgsl() -> String {
    [
        wgsl_constants![TILE_CELLS, RING_GROWTH_BITS, WATER_INDEX, GLINT_LIVES, DRIFT_TURN_S],
        Level::declaration(),
        Mesh::declaration(),
        Water::declaration(),
    ]
    .concat()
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

impl Water {
    pub fn new(frame: &Frame<'_>) -> Self {
        let sea = frame.sea;
        let [absorption, scattering, backscattering] = optics_of(&sea.preset.values.one::<tables::Water>().kind);
        // Gordon's quadratic, times the share of radiance that leaves the surface.
        let albedo = backscattering / (absorption + backscattering);
        let blown = anchor_of(&frame.camera).as_dvec2() - GUST_DRIFT * frame.wind_run_m();
        let finest = sea.spectral.spectrum.finest_slope_variance;
        Self {
            gusts: GUST_LAYERS.map(|(size_m, axis, _)| Projection::square(size_m, axis, blown)),
            drift_patches: Projection::square(900.0, DVec2::X, anchor_of(&frame.camera).as_dvec2()),
            gust_weights: DVec2::from(GUST_LAYERS.map(|(.., weight)| weight)).as_vec2(),
            absorption,
            scattering,
            fading: 1.15 * (absorption + backscattering),
            reflectance: 0.53 * albedo * (0.0949 + 0.0794 * albedo),
            downwind: sea.wind_mps.normalize_or(sea.course.breeze_mps.normalize_or(DVec2::X)).as_vec2(),
            gustiness: sea.course.gustiness as f32,
            finest_slope_variance: finest as f32,
            twinkle: (frame.time.as_secs() / GLINT_LIFE_S).rem_euclid(GLINT_LIVES.into()) as f32,
            drift_turn: (frame.time.as_secs() / DRIFT_TURN_S).rem_euclid(1.0) as f32,
            rms_slope: (sea.spectral.bands.iter().map(|band| band.slope_variance).sum::<f64>() + finest + 1e-8).sqrt()
                as f32,
        }
    }
}

impl Mesh {
    fn new(patch: &Patch, anchor: IVec2) -> Self {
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
        }
    }
}

/// The mesh, with `fragment` or with depth alone. Both sides of it are drawn.
pub(super) const fn mesh_with(fragment: Option<(&'static str, wgpu::TextureFormat)>) -> Draw {
    const TILE: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Sint32x2, 2 => Sint32x2, 3 => Uint32, 4 => Uint32];
    Draw {
        vertex: "water_vertex",
        instances: TILE,
        topology: wgpu::PrimitiveTopology::TriangleList,
        fragment,
        vertices: &[],
        blend: Blend::Replace,
        depth_test: Some(wgpu::CompareFunction::Greater),
    }
}

pub(super) struct WaterMesh {
    /// The tile's triangles, and then their edges.
    indices: wgpu::Buffer,
    triangle_indices: u32,
    tiles: Vec<Tile>,
    instances: wgpu::Buffer,
}

impl WaterMesh {
    pub fn new(kit: &mut Kit) -> Self {
        let triangles = grid_indices(TILE_CELLS);
        let edges = triangles.as_chunks().0.iter().flat_map(|[a, b, c]| [*a, *b, *b, *c, *c, *a]);
        let both: Vec<u16> = triangles.iter().copied().chain(edges).collect();
        Self {
            indices: kit.fill("tile indices", BufferUsages::INDEX, bytemuck::cast_slice(&both)),
            triangle_indices: triangles.len() as u32,
            tiles: Vec::new(),
            instances: kit.fill("tiles", TILE_USAGE, &[]),
        }
    }

    /// Places the visible vertices, once the waves are there.
    pub fn prepare(
        &mut self,
        kit: &mut Kit,
        pass: &mut wgpu::ComputePass<'_>,
        frame: &Frame<'_>,
        patch: &Patch,
        size: UVec2,
    ) {
        kit.set_uniform("mesh", &Mesh::new(patch, anchor_of(&frame.camera)));
        patch.visible_tiles(frame.sea, &frame.camera, size, &mut self.tiles);
        self.instances = kit.fill("tiles", TILE_USAGE, bytemuck::cast_slice(&self.tiles));
        kit.reserve("vertices", BufferUsages::STORAGE, self.tiles.len() * (TILE_CELLS as usize + 1).pow(2));
        kit.dispatch(pass, Step::new("place_tiles"), glam::uvec3(self.tiles.len() as u32, 1, 1));
    }

    pub fn draw(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>, draw: Draw) {
        let count = self.triangle_indices;
        kit.select(pass, draw);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw_indexed(
            if draw.topology == wgpu::PrimitiveTopology::LineList { count..3 * count } else { 0..count },
            0,
            0..self.tiles.len() as u32,
        );
    }
}
