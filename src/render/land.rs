//! Draws the ground and its trees, and their image in the water.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, dvec2, dvec3, ivec2};
use wgpu::BufferUsages;

use super::Frame;
use super::baked::{Baked, Same};
use super::draw::Draw;
use super::ground_roughness::bound_rad;
use super::ground_tiles::{Bounds, Detail, GROUND_CELLS};
use super::images::{Image, SCENE_FORMAT};
use super::kit::{Kit, Step};
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::view::{Projection, anchor_of};
use crate::patch::tiles::grid_indices;
use crate::preset::tables::{Terrain, Typed};
use crate::sea::coast;

/// Ground that is deeper than this cannot be seen from above the water, and is not drawn.
const BOTTOM_SEEN_M: f64 = 60.0;
/// The ground's triangles grow as the square of this.
const MOST_SPLIT_WIDTHS: f64 = 32.0;
/// How much more than the camera the mirror's picture takes in.
pub(super) const MIRROR_WIDENING: f64 = 1.25;
const TREE_CELL_M: i32 = 5;
/// Trees are drawn in plots of this many cells along a side.
const PLOT_CELLS: i32 = 12;
const TALLEST_TREE_M: f64 = 18.0;

wgsl_struct! {
    uniform Land {
        /// From the broadest to the finest.
        patterns: [Projection; 4],
        /// The heightmap's cell that is nearest to the anchor, and where it is from the anchor.
        near_cell: IVec2,
        near_cell_m: Vec2,
        last_cell: IVec2,
        cells_per_metre: Vec2,
        reach_m: Vec2,
        /// How far each layer of the shading's maps reaches.
        map_reach_m: Vec2,
        morph_cells: Vec2,
        seam_m: f32,
        clearance_m: f32,
        /// Above the sea's mean level.
        highest_m: f32,
        woods: f32,
        tree_range_m: f32,
        has_inland_water: u32,
    }
}

pub(super) fn wgsl() -> String {
    wgsl_constants![GROUND_CELLS, BOTTOM_SEEN_M, MIRROR_WIDENING, TREE_CELL_M, PLOT_CELLS] + &Land::declaration()
}

impl Land {
    /// All that the ground's height needs.
    pub fn placed(land: &coast::Land, anchor: DVec2) -> Self {
        let heightmap = &land.ground.heightmap;
        let near_cell = heightmap.cells_to(anchor).round().as_ivec2();
        Self {
            near_cell,
            near_cell_m: (heightmap.point_of(near_cell) - anchor).as_vec2(),
            last_cell: heightmap.size - 1,
            cells_per_metre: heightmap.cell_m.recip().as_vec2(),
            reach_m: heightmap.reach_m().as_vec2(),
            seam_m: land.ground.seam_m() as f32,
            map_reach_m: dvec2(land.bed.lattice.reach_m().max_element(), land.ground.surround.lattice.reach_m().x)
                .as_vec2(),
            has_inland_water: land.has_inland_water().into(),
            ..Self::default()
        }
    }
}

/// Which picture of the land is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Picture {
    Light,
    Mirrored,
    Data(wgpu::TextureFormat),
    /// The ground alone, with no trees.
    Depth,
}

pub(super) struct LandPasses {
    /// The ground tile's triangles, and then a plot's.
    indices: wgpu::Buffer,
    tile_indices: u32,
    bounds: Option<(Same<coast::Land>, Bounds)>,
    /// Those in the picture, and then those in the mirror.
    tiles: Vec<Vec3>,
    plots: Vec<IVec2>,
    seen: [u32; 2],
    instances: [wgpu::Buffer; 2],
    textures: Baked<()>,
    relief: Baked<Same<coast::Land>>,
    shade: Baked<(Same<coast::Land>, Vec3, f32)>,
    woods: f32,
}

impl LandPasses {
    pub fn new(kit: &mut Kit) -> Self {
        let mut indices = grid_indices(GROUND_CELLS);
        let tile_indices = indices.len() as u32;
        indices.extend(super::spray::quad_indices(PLOT_CELLS * PLOT_CELLS));
        Self {
            indices: kit.fill("land indices", BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            tile_indices,
            bounds: None,
            tiles: Vec::new(),
            plots: Vec::new(),
            seen: [0; 2],
            instances: ["ground tiles", "plots"].map(|name| kit.fill(name, BufferUsages::VERTEX, &[])),
            textures: Baked::default(),
            relief: Baked::default(),
            shade: Baked::default(),
            woods: 0.0,
        }
    }

    /// Chooses what is in view.
    pub fn prepare(&mut self, kit: &mut Kit, frame: &Frame<'_>, size: UVec2) {
        let Frame { sea, camera, quality, .. } = frame;
        let Some(land) = sea.coast.as_ref().map(|coast| &coast.land) else { return self.bounds = None };
        self.bounds.take_if(|(baked, _)| *baked != Same(land.clone()));
        let (_, bounds) = self.bounds.get_or_insert_with(|| (Same(land.clone()), Bounds::new(land)));
        let (eye, anchor) = (camera.position, anchor_of(camera).as_dvec2());
        let (mirror_m, over_water_m) = (sea.rest_at(eye.xz()), (eye.y - sea.rest_at(eye.xz())).max(0.0));
        let (usual_widths, angle_rad) = (quality.pick([2.0, 3.0, 4.5, 7.0]), bound_rad(*quality));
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
        let tree_range_m = quality.pick([500.0, 1200.0, 2200.0, 3500.0]);
        self.woods = sea.preset.values.all::<Terrain>().next().unwrap_or_else(Terrain::defaults).woods as f32;
        let pattern = |(size_m, direction): (f64, DVec2)| Projection::square(size_m, direction, anchor);
        let uniform = Land {
            patterns: [(610.0, dvec2(0.8, -0.6)), (67.0, dvec2(0.28, 0.96)), (7.3, dvec2(0.6, 0.8)), (0.81, DVec2::X)]
                .map(pattern),
            morph_cells: detail.morph_cells(),
            clearance_m: detail.clearance_m as f32,
            highest_m: bounds.within(DVec2::splat(-1e9), DVec2::splat(1e9)).y - land.recipe.mean_rest_m as f32,
            woods: self.woods,
            tree_range_m: tree_range_m as f32,
            ..Land::placed(land, anchor)
        };
        kit.set_uniform("land", &uniform);

        if !frame.draws_land {
            (self.seen, self.tiles, self.plots) = Default::default();
            return;
        }
        let (sees, sees_wide) = (camera.sees(size, 1.0), camera.sees(size, MIRROR_WIDENING));
        let deepest_m = sea.rest_range_m()[0].min(eye.y) - BOTTOM_SEEN_M;
        let in_picture = |centre: DVec3, reach: DVec3| centre.y + reach.y > deepest_m && sees(centre, reach);
        let in_mirror = |centre: DVec3, reach: DVec3| {
            centre.y + reach.y > mirror_m && sees_wide(centre.with_y(2.0 * mirror_m - centre.y), reach)
        };
        let (tiles, plots) = (&mut self.tiles, &mut self.plots);
        tiles.clear();
        plots.clear();
        let tile = |corner: DVec2, width_m: f64| (corner - anchor).extend(width_m / f64::from(GROUND_CELLS)).as_vec3();
        let wooded = (&*bounds, sea.rest_level_m, if self.woods > 0.0 { tree_range_m } else { 0.0 });
        detail.tiles(bounds, &in_picture, &mut |corner, width_m| tiles.push(tile(corner, width_m)));
        add_plots(plots, eye.xz(), wooded, &in_picture);
        self.seen = [tiles.len() as u32, plots.len() as u32];
        // A reflection is blurred, so it stops splitting sooner. Its seams are too fine to show.
        let coarse =
            Detail { finest_m: detail.finest_m.max(land.ground.heightmap.cell_m.min_element().min(8.0)), ..detail };
        coarse.tiles(bounds, &in_mirror, &mut |corner, width_m| tiles.push(tile(corner, width_m)));
        add_plots(plots, eye.xz(), wooded, &in_mirror);
        self.instances = [
            kit.fill("ground tiles", BufferUsages::VERTEX, bytemuck::cast_slice(tiles)),
            kit.fill("plots", BufferUsages::VERTEX, bytemuck::cast_slice(plots)),
        ];
    }

    /// The maps that shading reads, once the patterns are baked and the sky's uniform is set.
    pub fn bake(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, sun: Vec3) {
        let Some((Same(land), _)) = &self.bounds else { return };
        if self.textures.is_stale(()) {
            for (entry, image) in [("bake_stone", Image::Stone), ("bake_crowns", Image::Crowns)] {
                kit.bake(pass, Step::new(entry).writing(image));
                kit.bake_mips(pass, "halve", image);
            }
        }
        if self.relief.is_stale(Same(land.clone())) {
            let fine = land.ground.heightmap.size.max_element() > 1024;
            kit.resize(|sizes| sizes.relief = UVec2::splat(if fine { 2048 } else { 1024 }));
            kit.bake(pass, Step::new("bake_relief").writing(Image::Relief));
            kit.bake_mips(pass, "halve_layers", Image::Relief);
        }
        if self.shade.is_stale((Same(land.clone()), sun, self.woods)) {
            kit.bake(pass, Step::new("bake_shade").writing(Image::Shade));
        }
    }

    pub fn draw(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>, picture: Picture) {
        const TILE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32];
        const PLOT: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint32x2];
        let (vertices, fragments, format) = match picture {
            Picture::Light | Picture::Depth => {
                (["ground_vertex", "tree_vertex"], ["draw_ground", "draw_tree"], SCENE_FORMAT)
            }
            Picture::Data(format) => (["ground_vertex", "tree_vertex"], ["draw_ground_data", "draw_tree_data"], format),
            Picture::Mirrored => (
                ["mirrored_ground_vertex", "mirrored_tree_vertex"],
                ["draw_mirrored_ground", "draw_mirrored_tree"],
                SCENE_FORMAT,
            ),
        };
        let tree_indices = self.tile_indices + 6 * (PLOT_CELLS * PLOT_CELLS) as u32;
        let parts: [(_, Range<u32>, _); 2] =
            [(TILE, 0..self.tile_indices, self.tiles.len()), (PLOT, self.tile_indices..tree_indices, self.plots.len())];
        // Trees first, since they hide ground that is dearer to shade.
        for (part, (instances, indices, all)) in
            parts.into_iter().enumerate().take(if picture == Picture::Depth { 1 } else { 2 }).rev()
        {
            let range = if picture == Picture::Mirrored { self.seen[part]..all as u32 } else { 0..self.seen[part] };
            if self.bounds.is_some() && !range.is_empty() {
                let fragment = (picture != Picture::Depth).then_some((fragments[part], format));
                kit.select(pass, Draw { vertex: vertices[part], instances, ..super::water::mesh_with(fragment) });
                pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
                pass.set_vertex_buffer(0, self.instances[part].slice(..));
                pass.draw_indexed(indices, 0, range);
            }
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
        if range_m > 0.0 && centre.distance(eye) < range_m + width_m {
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
