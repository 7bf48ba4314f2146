//! Where each vertex of the patch goes. Its twin is `shaders/sea/vertex.wgsl`.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles, dvec3};

use super::Patch;
use crate::Surface;
use crate::sea::math::smoothstep;
use crate::sea::spectral::cascade::Place;

/// A cell's two triangles, by corner. They wind anticlockwise seen from above.
pub(crate) const CELL_TRIANGLES: [[[u8; 2]; 3]; 2] = [[[0, 0], [1, 1], [1, 0]], [[0, 0], [0, 1], [1, 1]]];

#[derive(Debug, Clone, Copy)]
pub(super) struct Vertex {
    /// Where it lies before the waves move it.
    pub source: DVec2,
    /// Where it is drawn, with heights above the rest level.
    pub position: DVec3,
}

impl Patch {
    /// The vertex at `cell`, counted from the world's origin.
    pub(super) fn place_vertex(&self, surface: &Surface, level: usize, cell: I64Vec2) -> Vertex {
        let (here, next) = (&self.levels()[level], self.levels().get(level + 1));
        let range_cells = (cell.as_dvec2() * here.spacing_m - self.eye).abs().max_element().max(self.clearance_m) / here.spacing_m;
        let [start, end] = self.morph_cells();
        let morph = if next.is_some() { ((range_cells - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        // Odd vertices slide onto their even neighbours, which leaves the next level's triangles.
        let source = (cell.as_dvec2() - (cell & 1).as_dvec2() * morph) * here.spacing_m;

        let left_after = |[start, end]: [f64; 2]| 1.0 - smoothstep(start, end, source.distance(self.eye));
        let (coarser, spectral_left) = (next.unwrap_or(here), left_after(self.spectral_fade_m) as f32);
        let weights = std::array::from_fn(|cascade| (here.weights[cascade] * (1.0 - morph as f32) + coarser.weights[cascade] * morph as f32) * spectral_left);
        let mut position = dvec3(source.x, 0.0, source.y) + surface.displacement.weighted(Place::of(source), &weights).as_dvec3();
        let noise_left = left_after(self.noise_fade_m);
        if self.draws_noise && noise_left > 0.0 {
            position.y += f64::from(surface.noise_m(position.xz())) * noise_left;
        }
        Vertex { source, position }
    }
}
