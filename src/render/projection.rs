//! How repeating patterns lie on the world.

use glam::{DVec2, Vec2, Vec4, dvec2};

use super::gpu::prelude::*;

wgsl_struct! {
    /// A linear map from positions, counted from the anchor, to a repeating texture or a lattice.
    Projection {
        axes: Vec4,
        origin: Vec2,
    }
}

impl Projection {
    /// A texture that repeats along `first` and `second`, each in repeats per metre, and whose
    /// origin lies `-anchor` from the anchor. Whole repeats are dropped here, in f64.
    pub fn repeating(first: DVec2, second: DVec2, anchor: DVec2) -> Self {
        let origin = dvec2(first.dot(anchor), second.dot(anchor));
        Self {
            axes: Vec4::new(first.x as f32, first.y as f32, second.x as f32, second.y as f32),
            origin: (origin - origin.floor()).as_vec2(),
        }
    }

    /// A square pattern, turned so that its first axis is `direction`.
    pub fn square(size_m: f64, direction: DVec2, anchor: DVec2) -> Self {
        Self::repeating(direction / size_m, direction.perp() / size_m, anchor)
    }
}
