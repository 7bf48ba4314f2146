//! Where each vertex of the patch goes. Its twin is `shaders/sea/vertex.wesl`.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles, dvec3};

use super::Patch;
use crate::Surface;
use crate::sea::HeightTerms;
use crate::sea::coast::inshore::Inshore;
use crate::sea::inland::INLAND_LIFT_M;
use crate::sea::math::{mix, smoothstep};
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::warp::unwarped;

/// A cell's two triangles, by corner. They wind anticlockwise seen from above.
pub(crate) const CELL_TRIANGLES: [[[u8; 2]; 3]; 2] = [[[0, 0], [1, 1], [1, 0]], [[0, 0], [0, 1], [1, 1]]];

#[derive(Debug, Clone, Copy)]
pub(super) struct Vertex {
    /// Where it lies before the waves move it.
    pub source: DVec2,
    /// Where it is drawn, with heights above the sea's rest level.
    pub position: DVec3,
}

impl Patch {
    /// The 3 × 3 vertices from the even cell `first`, which is counted from the world's origin.
    pub(super) fn place_block(&self, surface: &Surface, level: usize, first: I64Vec2) -> [[Vertex; 3]; 3] {
        let placed =
            [0, 1, 2].map(|x| [0, 1, 2].map(|z| self.place_vertex(surface, level, first + I64Vec2::new(x, z))));
        // An odd vertex sinks onto the edge between its even neighbours, which is the next level's.
        [0, 1, 2].map(|x: usize| {
            [0, 1, 2].map(|z: usize| {
                let (own, before, after) = (placed[x][z], placed[x - x % 2][z - z % 2], placed[x + x % 2][z + z % 2]);
                Vertex {
                    position: own
                        .position
                        .lerp(before.position.midpoint(after.position), self.morph_at(level, own.source)),
                    ..own
                }
            })
        })
    }

    /// How far a level has turned into the next: 0 by its hole and 1 by its edge.
    fn morph_at(&self, level: usize, source: DVec2) -> f64 {
        let range_cells =
            (source - self.eye).abs().max_element().max(self.clearance_m) / self.levels()[level].spacing_m;
        let [start, end] = self.morph_cells();
        if level + 1 < self.levels().len() { ((range_cells - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 }
    }

    fn place_vertex(&self, surface: &Surface, level: usize, cell: I64Vec2) -> Vertex {
        let here = &self.levels()[level];
        let (coarser, source) = (self.levels().get(level + 1).unwrap_or(here), cell.as_dvec2() * here.spacing_m);
        let left_after = |[start, end]: [f64; 2]| 1.0 - smoothstep(start, end, source.distance(self.eye));
        let (morph, spectral_left) = (self.morph_at(level, source), left_after(self.spectral_fade_m));
        let carried: [f32; MOVING_CASCADES] = std::array::from_fn(|cascade| {
            (mix(here.weights[cascade].into(), coarser.weights[cascade].into(), morph) * spectral_left) as f32
        });
        let inshore_at = |place: Place| {
            let inshore = surface.inshore(place);
            Inshore { weights: std::array::from_fn(|cascade| carried[cascade] * inshore.weights[cascade]), ..inshore }
        };
        let place = Place::of(source);
        let first = inshore_at(place).weights;
        let moved = surface.read(&surface.displacement, surface.carried.on_tiles(place), &first).value;
        let sway_m = unwarped(place, moved.xz());
        // A coast weighs the waves where they land, so the height there is found as a query finds it.
        let inshore = inshore_at(place.moved(sway_m));
        let cascades_m = if inshore.weights == first {
            surface.sea.spectral.second_order.raised(moved.to_array()) * inshore.gain
        } else {
            surface.water_over(place.moved(sway_m), inshore, Some(moved.xz())).waves_m
        };
        let (across, noise_left) = (source + sway_m.as_dvec2(), left_after(self.noise_fade_m));
        let has_noise = self.draws_noise && noise_left > 0.0;
        let terms = HeightTerms {
            rest_m: inshore.site.rest_m - surface.sea.rest_level_m + INLAND_LIFT_M * f64::from(inshore.site.inland),
            cascades_m,
            surf_m: inshore.surf_m * spectral_left as f32,
            noise_m: if has_noise { surface.noise_m(across, &inshore) * noise_left as f32 } else { 0.0 },
            events_m: surface.sea.events_m(
                place.moved(sway_m),
                &inshore.site,
                (here.spacing_m * (1.0 + morph)) as f32,
                0,
            ) * spectral_left as f32,
        };
        let position = dvec3(across.x, terms.height_m(), across.y);
        Vertex { source, position }
    }
}
