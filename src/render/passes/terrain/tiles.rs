//! Chooses the squares of ground to draw: a quadtree that is finest at the camera.

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3Swizzles, dvec2, dvec3, ivec2, vec2};

use super::roughness::Roughness;
use crate::sea::coast::Land;
use crate::sea::lattice::{Grid, Lattice};

/// Cells along a tile's side.
pub(super) const GROUND_CELLS: i32 = 16;
/// Nine tiles of this size about the camera reach past any haze.
const ROOT_M: f64 = 262_144.0;

/// The lowest and highest ground in any rectangle, a little generously.
pub(super) struct Bounds {
    /// For the fields' lattice and for the surround: grids that each have half the nodes of the last.
    pyramids: [Vec<Grid<Vec2>>; 2],
    mapped_m: DVec2,
    pub roughness: Roughness,
}

fn widest(a: Vec2, b: Vec2) -> Vec2 {
    vec2(a.x.min(b.x), a.y.max(b.y))
}

impl Bounds {
    pub fn new(land: &Land) -> Self {
        let level_m = land.recipe.mean_rest_m as f32;
        let pyramid = |finest: Grid<Vec2>| {
            let coarser = |grid: &Grid<Vec2>| {
                let (fine, lattice) = (
                    grid.lattice,
                    Lattice { steps: grid.lattice.steps.checked_mul(2)?, middle: (grid.lattice.middle + 1) / 2 },
                );
                let covered = |node: IVec2| {
                    (0..9).map(move |index| {
                        (node - lattice.middle) * 2 + fine.middle + ivec2(index % 3 - 1, index / 3 - 1)
                    })
                };
                (fine.middle != lattice.middle).then(|| {
                    Grid::from_fn(lattice, |node| {
                        covered(node).map(|node| grid.clamped(node)).fold(vec2(f32::MAX, f32::MIN), widest)
                    })
                })
            };
            std::iter::successors(Some(finest), coarser).collect()
        };
        let mapped = Grid::from_fn(land.bed.lattice, |node| vec2(land.bed[node].x, land.crests_m[node]) + level_m);
        Self {
            pyramids: [pyramid(mapped), pyramid(land.ground.surround.map(Vec2::splat))],
            mapped_m: land.bed.lattice.reach_m(),
            roughness: Roughness::of(land),
        }
    }

    pub fn within(&self, low: DVec2, high: DVec2) -> Vec2 {
        let (is_inside, is_outside) = (
            low.abs().max(high.abs()).cmple(self.mapped_m).all(),
            (low.cmpgt(self.mapped_m) | high.cmplt(-self.mapped_m)).any(),
        );
        let bounds = |pyramid: &[Grid<Vec2>]| {
            let grid = pyramid
                .iter()
                .find(|grid| 3.0 * grid.lattice.spacing_m() >= (high - low).max_element())
                .or(pyramid.last())
                .expect("it has a base");
            let [first, last] = [(low, -1), (high, 1)].map(|(corner, more)| {
                grid.lattice
                    .node_near(corner)
                    .saturating_add(IVec2::splat(more))
                    .clamp(IVec2::ZERO, grid.lattice.size() - 1)
            });
            (first.y..=last.y)
                .flat_map(|z| (first.x..=last.x).map(move |x| grid[ivec2(x, z)]))
                .fold(vec2(f32::MAX, f32::MIN), widest)
        };
        let counted = self.pyramids.iter().zip([!is_outside, !is_inside]).filter(|(_, counts)| *counts);
        counted.map(|(pyramid, _)| bounds(pyramid)).fold(vec2(f32::MAX, f32::MIN), widest)
    }
}

/// How finely the ground is drawn from one place.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub eye: DVec3,
    /// The camera's height over the ground, which coarsens it as range does.
    pub clearance_m: f64,
    /// A tile is split while it is nearer than this many of its own widths. At least 2.
    pub split_widths: f64,
    pub finest_m: f64,
}

impl Detail {
    /// The distances, in a tile's cells, over which it morphs into its parent. It starts beyond any
    /// corner that a finer tile can touch.
    pub fn morph_cells(&self) -> Vec2 {
        (dvec2(self.split_widths + 1.45, 2.0 * self.split_widths - 0.01) * f64::from(GROUND_CELLS)).as_vec2()
    }

    /// Calls `draw` with the corner and the width of each tile whose box `is_wanted`.
    pub fn tiles(&self, bounds: &Bounds, is_wanted: &impl Fn(DVec3, DVec3) -> bool, draw: &mut impl FnMut(DVec2, f64)) {
        let middle = (self.eye.xz() / ROOT_M).floor();
        for index in 0..9 {
            self.visit(
                (middle + ivec2(index % 3 - 1, index / 3 - 1).as_dvec2()) * ROOT_M,
                ROOT_M,
                bounds,
                is_wanted,
                draw,
            );
        }
    }

    fn visit(
        &self,
        corner: DVec2,
        width_m: f64,
        bounds: &Bounds,
        is_wanted: &impl Fn(DVec3, DVec3) -> bool,
        draw: &mut impl FnMut(DVec2, f64),
    ) {
        let (heights_m, half_m) = (bounds.within(corner, corner + width_m).as_dvec2(), width_m / 2.0);
        let centre = corner + half_m;
        if !is_wanted(
            dvec3(centre.x, heights_m.x.midpoint(heights_m.y), centre.y),
            dvec3(half_m, 0.5 * (heights_m.y - heights_m.x) + 1.0, half_m),
        ) {
            return;
        }
        let range_m = (self.eye.xz() - self.eye.xz().clamp(corner, corner + width_m)).extend(self.clearance_m).length();
        if range_m >= self.split_widths * width_m || half_m < self.finest_m * f64::from(GROUND_CELLS) {
            return draw(corner, width_m);
        }
        // Nearest first, so that hidden ground is not shaded.
        let nearest = IVec2::from(self.eye.xz().cmpgt(centre));
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            self.visit(corner + (quarter ^ nearest).as_dvec2() * half_m, half_m, bounds, is_wanted, draw);
        }
    }
}
