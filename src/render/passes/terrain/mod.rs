//! Draws the ground and its trees, and their image in the water.

pub(crate) mod roughness;
mod tiles;

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles, dvec2, dvec3, ivec2, uvec3};
use wgpu::BufferUsages;

use crate::patch::tiles::{grid_indices, quad_indices};
use crate::preset::tables::{self, Typed};
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::projection::Projection;
use crate::render::view::{DATA_FORMAT, Phase, SCENE_FORMAT, ViewTextures};
use crate::sea::{Conditions, coast};
use roughness::bound_rad;
use tiles::{Bounds, Detail, GROUND_CELLS};

/// Ground that is deeper than this cannot be seen from above the water, and is not drawn.
const BOTTOM_SEEN_M: f64 = 60.0;
/// The ground's triangles grow as the square of this.
const MOST_SPLIT_WIDTHS: f64 = 32.0;
const TREE_CELL_M: i32 = 5;
/// Trees are drawn in plots of this many cells along a side.
const PLOT_CELLS: i32 = 12;
const TALLEST_TREE_M: f64 = 18.0;

wgsl_struct! {
    uniform Land {
        /// From the broadest to the finest.
        patterns: [Projection; 4],
        /// How far each layer of the shading's maps reaches.
        map_reach_m: Vec2,
        morph_cells: Vec2,
        mirror_morph_cells: Vec2,
        clearance_m: f32,
        /// Above the sea's mean level.
        highest_m: f32,
        woods: f32,
        tree_range_m: f32,
        has_inland_water: u32,
    }
}

bindings! {
    Maps in "terrain" {
        relief: Sampled<Half4, Layers>,
        map_out: Written<Half4, Layers>,
    }
}

bindings! {
    /// It starts as `Maps` does, since materials import that one's relief.
    Marked in "marked_terrain" {
        relief: Sampled<Half4, Layers>,
        marked_scene: Sampled<Half4, D2>,
    }
}

const RELIEF: Compute<Maps> = Compute::new("terrain::maps_bake", "bake_relief");
const SHADE: Compute<Maps> = Compute::new("terrain::maps_bake", "bake_shade");
const SHADE_GROUND: Render<Marked> = Render::new(Raster::full_screen("terrain::ground", "shade_ground", SCENE_FORMAT));
const GROUND_DEPTH: Render<Maps> = Render::new(ground(Phase::Color).depth_only());

const fn ground(phase: Phase) -> Raster {
    let (vertex, fragment, format) = match phase {
        Phase::Color => ("ground_vertex", "mark_ground", SCENE_FORMAT),
        Phase::Mirrored => ("mirrored_ground_vertex", "draw_mirrored_ground", SCENE_FORMAT),
        Phase::Data => ("ground_vertex", "draw_ground_data", DATA_FORMAT),
    };
    const TILE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32];
    Raster { instances: TILE, ..Raster::opaque(("terrain::ground", vertex), ("terrain::ground", fragment), format) }
}

const fn trees(phase: Phase) -> Raster {
    let (vertex, fragment, format) = match phase {
        Phase::Color => ("tree_vertex", "draw_tree", SCENE_FORMAT),
        Phase::Mirrored => ("mirrored_tree_vertex", "draw_mirrored_tree", SCENE_FORMAT),
        Phase::Data => ("tree_vertex", "draw_tree_data", DATA_FORMAT),
    };
    const PLOT: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint32x2];
    Raster { instances: PLOT, ..Raster::opaque(("terrain::trees", vertex), ("terrain::trees", fragment), format) }
}

fn both(phase: Phase) -> [Render<Maps>; 2] {
    [ground(phase), trees(phase)].map(Render::new)
}

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![GROUND_CELLS, BOTTOM_SEEN_M, TREE_CELL_M, PLOT_CELLS]);
    library.add_struct::<Land>();
    library.add_bindings::<Maps>();
    library.add_bindings::<Marked>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    let drawn = [Phase::Color, Phase::Mirrored].into_iter().flat_map(both).map(|pipeline| pipeline.erased());
    drawn.chain([RELIEF.erased(), SHADE.erased(), SHADE_GROUND.erased()]).collect()
}

/// Those that no played frame uses.
#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn other_pipelines() -> Vec<Pipeline> {
    both(Phase::Data).iter().chain([&GROUND_DEPTH]).map(Render::erased).collect()
}

pub(crate) struct Terrain {
    pub uniform: Uniform<Land>,
    relief: Texture<Half4, Layers>,
    pub shade: Texture<Half4, Layers>,
    indices: Buffer<u16>,
    tile_indices: u32,
    bounds: Option<(Same<coast::Land>, Bounds)>,
    /// Those in the picture, and then those in the mirror.
    tiles: Vec<Vec3>,
    plots: Vec<IVec2>,
    /// How many tiles and plots are in the picture.
    seen: [u32; 2],
    instances: (Buffer<Vec3>, Buffer<IVec2>),
    relieved: Baked<Same<coast::Land>>,
    /// The land, the sun, the woods and the tide's reach.
    shaded: Baked<(Same<coast::Land>, Vec3, f32, Option<f64>)>,
    woods: f32,
}

impl Terrain {
    pub fn new(gpu: &Context) -> Self {
        let mut indices = grid_indices(GROUND_CELLS);
        let tile_indices = indices.len() as u32;
        indices.extend(quad_indices(PLOT_CELLS * PLOT_CELLS));
        Self {
            uniform: Uniform::new(gpu),
            relief: Texture::computed(gpu, "relief"),
            shade: Texture::computed(gpu, "shade"),
            indices: Buffer::holding(gpu, "land indices", BufferUsages::INDEX, &indices),
            tile_indices,
            bounds: None,
            tiles: Vec::new(),
            plots: Vec::new(),
            seen: [0; 2],
            instances: (
                Buffer::new(gpu, "ground tiles", BufferUsages::VERTEX),
                Buffer::new(gpu, "plots", BufferUsages::VERTEX),
            ),
            relieved: Baked::default(),
            shaded: Baked::default(),
            woods: 0.0,
        }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) {
        let (sea, quality) = (&cx.sea, cx.frame.quality);
        let Some(land) = sea.coast.as_ref().map(|coast| &coast.land) else {
            return self.bounds.take().into_iter().for_each(|_| *self = Self::new(gpu));
        };
        if self.bounds.take_if(|(baked, _)| *baked != Same(land.clone())).is_some() {
            (self.relieved, self.shaded) = Default::default();
        }
        let (_, bounds) = self.bounds.get_or_insert_with(|| (Same(land.clone()), Bounds::new(land)));
        let (eye, anchor) = (cx.eye(), cx.anchor.as_dvec2());
        let (mirror_m, over_water_m) = (sea.rest_at(eye.xz()), (eye.y - sea.rest_at(eye.xz())).max(0.0));
        let (usual_widths, angle_rad) = (quality.pick([2.0, 3.0, 4.5, 7.0]), bound_rad(quality));
        let needed_widths = bounds.roughness.range_cells(angle_rad) / f64::from(GROUND_CELLS);
        let detail = Detail {
            eye,
            clearance_m: (eye.y - f64::from(bounds.within(eye.xz() - over_water_m, eye.xz() + over_water_m).y))
                .max(0.0),
            split_widths: needed_widths.clamp(usual_widths, MOST_SPLIT_WIDTHS),
            finest_m: (land.ground.heightmap.cell_m.min_element() / quality.pick([4.0, 8.0, 16.0, 16.0]))
                .clamp(0.06, 4.0)
                .min(bounds.roughness.finest_m(angle_rad)),
        };
        // A reflection is small and blurred, so it stops splitting sooner. Its seams are too fine to show.
        let coarse = Detail {
            finest_m: detail.finest_m.max(land.ground.heightmap.cell_m.min_element().min(8.0)),
            split_widths: (detail.split_widths * quality.pick([0.5, 0.5, 0.5, 1.0])).max(2.0),
            ..detail
        };
        let tree_range_m = quality.pick([500.0, 1200.0, 2200.0, 3500.0]);
        self.woods = sea.preset.values.all::<tables::Terrain>().next().unwrap_or_else(Typed::defaults).woods as f32;
        let pattern = |(size_m, direction): (f64, DVec2)| Projection::square(size_m, direction, anchor);
        let uniform = Land {
            patterns: [(610.0, dvec2(0.8, -0.6)), (67.0, dvec2(0.28, 0.96)), (7.3, dvec2(0.6, 0.8)), (0.81, DVec2::X)]
                .map(pattern),
            morph_cells: detail.morph_cells(),
            mirror_morph_cells: coarse.morph_cells(),
            clearance_m: detail.clearance_m as f32,
            highest_m: bounds.within(DVec2::splat(-1e9), DVec2::splat(1e9)).y - land.recipe.mean_rest_m as f32,
            woods: self.woods,
            tree_range_m: tree_range_m as f32,
            map_reach_m: dvec2(land.bed.lattice.reach_m().max_element(), land.ground.surround.lattice.reach_m().x)
                .as_vec2(),
            has_inland_water: land.has_inland_water().into(),
        };
        self.uniform.write(gpu, &uniform);
        let texels = if land.ground.heightmap.size.max_element() > 1024 { 2048_u32 } else { 1024 };
        self.relief.reshape(gpu, uvec3(texels, texels, 2), texels.ilog2() - 2);
        self.shade.reshape(gpu, uvec3(texels * 3 / 4, texels * 3 / 4, 2), 1);

        if !cx.frame.draws_land {
            (self.seen, self.tiles, self.plots) = Default::default();
            return;
        }
        let (sees, sees_wide) = (cx.sees(1.0), cx.mirror_sees());
        let deepest_m = sea.rest_range_m()[0].min(eye.y) - BOTTOM_SEEN_M;
        let in_picture = |centre: DVec3, reach: DVec3| centre.y + reach.y > deepest_m && sees(centre, reach);
        let in_mirror = |centre: DVec3, reach: DVec3| {
            centre.y + reach.y > mirror_m && sees_wide(centre.with_y(2.0 * mirror_m - centre.y), reach)
        };
        let (tiles, plots) = (&mut self.tiles, &mut self.plots);
        tiles.clear();
        plots.clear();
        let tile = |corner: DVec2, width_m: f64| (corner - anchor).extend(width_m / f64::from(GROUND_CELLS)).as_vec3();
        let wooded = (&*bounds, sea.rest_level_m, tree_range_m);
        detail.tiles(bounds, &in_picture, &mut |corner, width_m| tiles.push(tile(corner, width_m)));
        add_plots(plots, eye.xz(), wooded, &in_picture);
        self.seen = [tiles.len() as u32, plots.len() as u32];
        coarse.tiles(bounds, &in_mirror, &mut |corner, width_m| tiles.push(tile(corner, width_m)));
        add_plots(plots, eye.xz(), wooded, &in_mirror);
        self.instances.0.write(gpu, tiles);
        self.instances.1.write(gpu, plots);
    }

    fn writing(&self, map: &Texture<Half4, Layers>) -> Maps {
        Maps { relief: self.relief.sampled(), map_out: map.written() }
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions, sun: Vec3) {
        let Some((Same(land), _)) = &self.bounds else { return };
        if self.relieved.is_stale(Same(land.clone())) {
            pass.cover(&RELIEF, &self.writing(&self.relief), self.relief.size());
            self.relief.fill_mips(pass);
        }
        let high_water_m = sea.timeline.tide.as_ref().map(|tide| tide.reach_m());
        if self.shaded.is_stale((Same(land.clone()), sun, self.woods, high_water_m)) {
            pass.cover(&SHADE, &self.writing(&self.shade), self.shade.size());
        }
    }

    /// In colour, the ground is only marked.
    pub fn draw(&self, pass: &mut RenderPass<'_>, phase: Phase) {
        for (part, pipeline) in both(phase).iter().enumerate() {
            self.draw_part(pass, pipeline, part, phase == Phase::Mirrored);
        }
    }

    /// From the scene, where the ground is only marked, into the solids.
    pub fn shade(&self, recorder: &mut Recorder<'_>, textures: &ViewTextures) {
        let mut pass = recorder.render("ground", Attachments::kept(textures.solids.attachment()));
        pass.fill(&SHADE_GROUND, &Marked { relief: self.relief.sampled(), marked_scene: textures.scene.sampled() });
    }

    /// The ground alone, with no trees.
    pub fn draw_depth(&self, pass: &mut RenderPass<'_>) {
        self.draw_part(pass, &GROUND_DEPTH, 0, false);
    }

    fn draw_part(&self, pass: &mut RenderPass<'_>, pipeline: &Render<Maps>, part: usize, is_mirrored: bool) {
        let (indices, instances, all) = match part {
            0 => (0..self.tile_indices, self.instances.0.slice(), self.tiles.len()),
            _ => (
                self.tile_indices..self.tile_indices + 6 * PLOT_CELLS.pow(2) as u32,
                self.instances.1.slice(),
                self.plots.len(),
            ),
        };
        let range = if is_mirrored { self.seen[part]..all as u32 } else { 0..self.seen[part] };
        if !range.is_empty() {
            pass.select(pipeline, &self.writing(&self.shade));
            pass.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(0, instances);
            pass.draw_indexed(indices, 0, range);
        }
    }
}

/// Adds each plot in range that has dry land and `is_wanted`, nearest first.
fn add_plots(
    plots: &mut Vec<IVec2>,
    eye: DVec2,
    (bounds, sea_m, range_m): (&Bounds, f64, f64),
    is_wanted: &impl Fn(DVec3, DVec3) -> bool,
) {
    let width_m = f64::from(PLOT_CELLS * TREE_CELL_M);
    let (middle, reach, first) = ((eye / width_m).floor().as_ivec2(), (range_m / width_m).ceil() as i32, plots.len());
    for plot in (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| middle + ivec2(x, z))) {
        let centre = (plot.as_dvec2() + 0.5) * width_m;
        if centre.distance(eye) < range_m + width_m {
            let heights_m = bounds.within(centre - width_m / 2.0, centre + width_m / 2.0).as_dvec2();
            let reach = dvec3(width_m, heights_m.y - heights_m.x, width_m) / 2.0 + TALLEST_TREE_M;
            if heights_m.y > sea_m + 1.0
                && is_wanted(dvec3(centre.x, heights_m.x.midpoint(heights_m.y), centre.y), reach)
            {
                plots.push(plot * PLOT_CELLS);
            }
        }
    }
    plots[first..].sort_unstable_by_key(|plot| ((plot / PLOT_CELLS - middle).length_squared(), plot.to_array()));
}
