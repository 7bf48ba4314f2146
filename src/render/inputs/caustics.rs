//! Caustics, by forward ray counting through the ripples of the instant.

use glam::uvec3;

use crate::Time;
use crate::render::gpu::prelude::*;
use crate::render::gpu::wgsl::Counter;
use crate::sea::Conditions;
use crate::sea::spectral::SpectralSea;

const CAUSTIC_TEXELS: u32 = 256;
const RAYS_PER_TEXEL: u32 = 2;

bindings! {
    Counting in "caustics" {
        ray_counts: ReadWrite<Array<Counter>>,
        caustics_out: Written<Half4, D2>,
    }
}

const CAST: Compute<Counting> = Compute::new("water::caustics_bake", "cast_rays");
const RESOLVE: Compute<Counting> = Compute::new("water::caustics_bake", "bake_caustics");

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![CAUSTIC_TEXELS, RAYS_PER_TEXEL]);
    library.add_bindings::<Counting>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![CAST.erased(), RESOLVE.erased()]
}

pub(crate) struct Caustics {
    pub texture: Texture<Half4, D2>,
    ray_counts: Buffer<Counter>,
    baked: Baked<(Same<SpectralSea>, Time)>,
}

impl Caustics {
    pub fn new(gpu: &Context) -> Self {
        let (mut texture, mut ray_counts) =
            (Texture::computed(gpu, "caustics"), Buffer::new(gpu, "ray counts", wgpu::BufferUsages::STORAGE));
        texture.reshape(gpu, uvec3(CAUSTIC_TEXELS, CAUSTIC_TEXELS, 1), 8);
        ray_counts.reserve(gpu, 4 * CAUSTIC_TEXELS.pow(2) as usize);
        Self { texture, ray_counts, baked: Baked::default() }
    }

    /// Once the slopes are there.
    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions) {
        if self.baked.is_stale((Same(sea.spectral.clone()), sea.time)) {
            let bindings = Counting { ray_counts: self.ray_counts.written(), caustics_out: self.texture.written() };
            pass.cover(&CAST, &bindings, (self.texture.size() * RAYS_PER_TEXEL).with_z(2));
            pass.cover(&RESOLVE, &bindings, self.texture.size());
            self.texture.fill_mips(pass);
        }
    }
}
