//! Caustics, by forward ray counting through the ripples of the instant.

use glam::uvec3;

use crate::Time;
use crate::render::gpu::prelude::*;
use crate::render::gpu::wgsl::Counter;
use crate::sea::Conditions;
use crate::sea::spectral::SpectralSea;

const CAUSTIC_TEXELS: u32 = 256;

bindings! {
    Counting in "caustics" {
        ray_counts: ReadWrite<Array<Counter>>,
        caustics_out: Written<Half4, Layers>,
    }
}

const CAST: Compute<Counting> = Compute::new("water::caustics_bake", "cast_rays");
const RESOLVE: Compute<Counting> = Compute::new("water::caustics_bake", "bake_caustics");

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![CAUSTIC_TEXELS]);
    library.add_bindings::<Counting>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![CAST.erased(), RESOLVE.erased()]
}

pub(crate) struct Caustics {
    pub texture: Texture<Half4, Layers>,
    ray_counts: Buffer<Counter>,
    baked: Baked<(Same<SpectralSea>, Time, u32)>,
}

impl Caustics {
    pub fn new(gpu: &Context) -> Self {
        let (mut texture, mut ray_counts) =
            (Texture::computed(gpu, "caustics"), Buffer::new(gpu, "ray counts", wgpu::BufferUsages::STORAGE));
        texture.reshape(gpu, uvec3(CAUSTIC_TEXELS, CAUSTIC_TEXELS, 2), 8);
        ray_counts.reserve(gpu, 4 * CAUSTIC_TEXELS.pow(2) as usize);
        Self { texture, ray_counts, baked: Baked::default() }
    }

    /// Once the slopes are there. Each texel gets so many rays along a side.
    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions, rays: u32) {
        if self.baked.is_stale((Same(sea.spectral.clone()), sea.time, rays)) {
            let bindings = Counting { ray_counts: self.ray_counts.written(), caustics_out: self.texture.written() };
            pass.cover(&CAST, &bindings, (self.texture.size() * rays).with_z(2));
            pass.cover(&RESOLVE, &bindings, self.texture.size().with_z(1));
            self.texture.fill_mips(pass);
        }
    }
}
