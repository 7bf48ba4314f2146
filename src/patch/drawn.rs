//! The height of the triangles over a point.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles, dvec2, i64vec2};

use super::vertex::{CELL_TRIANGLES, Vertex};
use super::{Camera, Patch, Quality};
use crate::Surface;
use crate::sea::in_world;

/// A point on an edge may lie outside both of its triangles by this much, through rounding.
const ON_EDGE: f64 = -1e-7;

impl Surface {
    /// The height, in metres, of the triangles that are drawn over a point for this camera and
    /// quality. Inland that includes a lift of 3 cm. Physics should use [`height_at`](Self::height_at), which no camera affects.
    pub fn drawn_height_at(&self, point: DVec2, camera: &Camera, quality: Quality) -> f64 {
        if !in_world(camera.position.xz()) || !camera.position.y.is_finite() {
            return f64::NAN;
        }
        Patch::new(&self.sea, camera.position, quality).height_at(self, point)
    }
}

/// A triangle, and a point's weights on its corners.
struct Candidate {
    corners: [Vertex; 3],
    weights: DVec3,
    /// The width of the block of cells that it is in.
    block_m: f64,
}

impl Candidate {
    /// Negative where the point is outside the triangle.
    fn fit(&self) -> f64 {
        self.weights.min_element()
    }

    fn blend<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>>(&self, of: fn(Vertex) -> T) -> T {
        let [a, b, c] = self.corners.map(of);
        a + (b - a) * self.weights.y + (c - a) * self.weights.z
    }
}

impl Patch {
    pub fn height_at(&self, surface: &Surface, point: DVec2) -> f64 {
        if !in_world(point) {
            return f64::NAN;
        }
        // Past the last level lies the flat ring.
        let waves_m = self.triangle_over(surface, point).map_or(0.0, |found| found.blend(|corner| corner.position).y);
        surface.sea.rest_level_m + waves_m
    }

    /// Newton's method on the mesh: the triangle nearest to holding the point says where to look next.
    fn triangle_over(&self, surface: &Surface, point: DVec2) -> Option<Candidate> {
        let mut best = self.best_near(surface, point - surface.over(point).sway_m.as_dvec2(), point)?;
        while best.fit() < ON_EDGE {
            let source = best.blend(|corner| corner.source);
            // Across a sharp crest it can overshoot, so the blocks all round are tried before giving up.
            let block_m = best.block_m;
            let around =
                [0.0, -0.5, 0.5].into_iter().flat_map(|x| [0.0, -0.5, 0.5].map(|z| source + dvec2(x, z) * block_m));
            // Each step is a strict improvement, so this ends. Only in a fold does it end short.
            match around
                .filter_map(|source| self.best_near(surface, source, point))
                .find(|next| next.fit() > best.fit())
            {
                Some(next) => best = next,
                None => break,
            }
        }
        Some(best)
    }

    /// Looks in the block of 2 × 2 cells around `source`.
    fn best_near(&self, surface: &Surface, source: DVec2, point: DVec2) -> Option<Candidate> {
        let half = i64::from(self.half_cells);
        let (level, cell) = self.levels().iter().enumerate().find_map(|(index, level)| {
            let cell = (source / level.spacing_m).floor().as_i64vec2();
            contains([level.centre - half, level.centre + half], cell).then_some((index, cell))
        })?;
        let first = cell & !1;
        let vertices = self.place_block(surface, level, first);
        let (hole, block_m) = (self.hole(level), 2.0 * self.levels()[level].spacing_m);
        [[0, 0], [0, 1], [1, 0], [1, 1]]
            .into_iter()
            .filter(|[x, z]: &[u8; 2]| {
                !hole.is_some_and(|hole| contains(hole, first + i64vec2((*x).into(), (*z).into())))
            })
            .flat_map(|[x, z]| {
                CELL_TRIANGLES.map(|corners| corners.map(|[dx, dz]| vertices[usize::from(x + dx)][usize::from(z + dz)]))
            })
            .filter_map(|corners| Some(Candidate { weights: barycentric(&corners, point)?, corners, block_m }))
            .max_by(|a, b| a.fit().total_cmp(&b.fit()))
    }
}

fn contains([first, past_last]: [I64Vec2; 2], cell: I64Vec2) -> bool {
    cell.cmpge(first).all() && cell.cmplt(past_last).all()
}

/// None for a triangle that stands on edge.
fn barycentric(corners: &[Vertex; 3], point: DVec2) -> Option<DVec3> {
    let [a, b, c] = corners.map(|corner| corner.position.xz() - point);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let whole = (b - a).perp_dot(c - a);
    (whole != 0.0).then(|| areas / whole)
}
