//! The height of the triangles over a point.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles, i64vec2};

use super::vertex::{CELL_TRIANGLES, Vertex};
use super::{Camera, Patch, Quality};
use crate::Surface;
use crate::sea::in_world;

/// Blocks of cells that are tried before the best triangle so far is taken. Only a fold needs many.
const MAX_BLOCKS: usize = 16;
/// A point on an edge may lie outside both of its triangles by this much, through rounding.
const ON_EDGE: f64 = -1e-7;

impl Surface {
    /// The height, in metres, of the triangles that are drawn over a point for this camera and
    /// quality. Physics should use [`height_at`](Self::height_at), which no camera affects.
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
}

impl Patch {
    /// Newton's method on the mesh: the triangle nearest to holding the point says where to look next.
    pub fn height_at(&self, surface: &Surface, point: DVec2) -> f64 {
        if !in_world(point) {
            return f64::NAN;
        }
        let mut source = surface.source_of(point).0.point();
        let (mut best_fit, mut height_m) = (f64::NEG_INFINITY, 0.0);
        for _ in 0..MAX_BLOCKS {
            // Past the last level lies the flat ring.
            let Some(Candidate { corners: [a, b, c], weights }) = self.best_near(surface, source, point) else { break };
            if weights.min_element() > best_fit {
                (best_fit, height_m) = (weights.min_element(), weights.dot(DVec3::new(a.position.y, b.position.y, c.position.y)));
            }
            if best_fit >= ON_EDGE {
                break;
            }
            source = a.source + (b.source - a.source) * weights.y + (c.source - a.source) * weights.z;
        }
        surface.sea.rest_level_m + height_m
    }

    /// Looks in the block of 2 × 2 cells around `source`. Morphing never moves a block's outline.
    fn best_near(&self, surface: &Surface, source: DVec2, point: DVec2) -> Option<Candidate> {
        let half = i64::from(self.half_cells);
        let (level, cell) = self.levels().iter().enumerate().find_map(|(index, level)| {
            let cell = (source / level.spacing_m).floor().as_i64vec2();
            contains([level.centre - half, level.centre + half], cell).then_some((index, cell))
        })?;
        let first = cell & !1;
        let vertices = [0, 1, 2].map(|x| [0, 1, 2].map(|z| self.place_vertex(surface, level, first + i64vec2(x, z))));
        let hole = self.hole(level);
        [[0, 0], [0, 1], [1, 0], [1, 1]]
            .into_iter()
            .filter(|[x, z]: &[u8; 2]| !hole.is_some_and(|hole| contains(hole, first + i64vec2((*x).into(), (*z).into()))))
            .flat_map(|[x, z]| CELL_TRIANGLES.map(|corners| corners.map(|[dx, dz]| vertices[usize::from(x + dx)][usize::from(z + dz)])))
            .filter_map(|corners| Some(Candidate { weights: barycentric(&corners, point)?, corners }))
            .max_by(|a, b| a.weights.min_element().total_cmp(&b.weights.min_element()))
    }
}

fn contains([first, past_last]: [I64Vec2; 2], cell: I64Vec2) -> bool {
    cell.cmpge(first).all() && cell.cmplt(past_last).all()
}

/// None for a triangle that has morphed to nothing.
fn barycentric(corners: &[Vertex; 3], point: DVec2) -> Option<DVec3> {
    let [a, b, c] = corners.map(|corner| corner.position.xz() - point);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let whole = (b - a).perp_dot(c - a);
    (whole != 0.0).then(|| areas / whole)
}
