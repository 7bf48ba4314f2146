//! One map of the longest cascades' slopes, for the water before the camera.

use glam::{UVec2, Vec2, Vec3Swizzles};

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::inputs::waves::anchor_on_tiles;

const LONG_CASCADES: u32 = 4;
/// Under half a texel of the shortest of those.
const LONG_TEXEL_M: f64 = 0.5;
const LONG_TEXELS: u32 = 256;

bindings! {
    Summing in "long_slopes" {
        long_slopes_out: Written<Half4, D2>,
    }
}

pub(super) const SUM: Compute<Summing> = Compute::new("water::long_slopes", "sum_long_slopes");

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![LONG_CASCADES, LONG_TEXEL_M, LONG_TEXELS]);
    library.add_bindings::<Summing>();
}

/// Its texels stay where they are on the tiles, so that nothing swims as the camera moves.
pub(super) fn corner_m(cx: &FrameContext<'_>) -> Vec2 {
    let (width_m, anchor_m) = (LONG_TEXEL_M * f64::from(LONG_TEXELS), anchor_on_tiles(&cx.sea, cx.anchor));
    let corner_m = anchor_m - (0.45 * cx.frame.camera.orientation().z_axis.xz() + 0.5) * width_m;
    ((corner_m / LONG_TEXEL_M).round() * LONG_TEXEL_M - anchor_m).as_vec2()
}

pub(super) struct LongSlopes(pub Texture<Half4, D2>);

impl LongSlopes {
    pub fn new(gpu: &Context) -> Self {
        let mut texture = Texture::computed(gpu, "long slopes");
        texture.resize(gpu, UVec2::splat(LONG_TEXELS));
        Self(texture)
    }

    pub fn bake(&self, pass: &mut ComputePass<'_>) {
        pass.cover(&SUM, &Summing { long_slopes_out: self.0.written() }, self.0.size());
    }
}
