//! A repeating slab of cloud: its shapes, and the light inside it.

use glam::{UVec2, UVec3, Vec3, uvec2, uvec3};

use super::uniform::Sky;
use crate::render::gpu::prelude::*;

/// No pass may write a texture that it filters, so the slab is lit through a spare strip of it. There are so many.
const STRIPS: u32 = 4;
const SLAB: UVec3 = uvec3(256, 256, 32);

wgsl_struct! {
    uniform Strip {
        corner: UVec2,
    }
}

bindings! {
    Baking in "cloud_bake" {
        source_volume: Sampled<Half4, D3>,
        result_volume: Written<Half4, D3>,
        strip: Uniform<Strip>,
    }
}

const BILLOWS: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_billows");
const SHAPES: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_cloud_shapes");
const LIGHT: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_cloud_light");
const KEEP: Compute<Baking> = Compute::new("sky::cloud_volume", "keep_strip");

pub(super) fn declare(library: &mut Library) {
    library.add_struct::<Strip>();
    library.add_bindings::<Baking>();
}

pub(super) fn pipelines() -> Vec<Pipeline> {
    [BILLOWS, SHAPES, LIGHT, KEEP].iter().map(Compute::erased).collect()
}

pub(crate) struct Clouds {
    pub billows: Texture<Half4, D3>,
    spare: Texture<Half4, D3>,
    strips: [Uniform<Strip>; STRIPS as usize],
    pub volume: Texture<Half4, D3>,
    billowed: Baked<()>,
    shaped: Baked<f32>,
    lit: Baked<(Vec3, f32)>,
}

impl Clouds {
    pub fn new(gpu: &Context) -> Self {
        let [billows, spare, volume] =
            ["billows", "spare clouds", "cloud volume"].map(|label| Texture::computed(gpu, label));
        let strips = std::array::from_fn(|index| {
            let strip = Uniform::new(gpu);
            strip.write(gpu, &Strip { corner: uvec2(0, index as u32 * SLAB.y / STRIPS) });
            strip
        });
        Self {
            billows,
            spare,
            strips,
            volume,
            billowed: Baked::default(),
            shaped: Baked::default(),
            lit: Baked::default(),
        }
    }

    /// A sky that is always clear never pays for these.
    pub fn reserve(&mut self, gpu: &Context) {
        self.billows.reshape(gpu, UVec3::splat(64), 1);
        self.volume.reshape(gpu, SLAB, 1);
        self.spare.reshape(gpu, SLAB / uvec3(1, STRIPS, 1), 1);
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sky: &Sky) {
        let between = |from: &Texture<Half4, D3>, to: &Texture<Half4, D3>, strip: usize| Baking {
            source_volume: from.sampled(),
            result_volume: to.written(),
            strip: self.strips[strip].clone(),
        };
        if self.billowed.is_stale(()) {
            pass.cover(&BILLOWS, &between(&self.spare, &self.billows, 0), self.billows.size());
        }
        // One thread works down each column.
        if self.shaped.is_stale(sky.cloud_cover) {
            pass.cover(&SHAPES, &between(&self.billows, &self.volume, 0), SLAB.with_z(1));
        }
        if self.lit.is_stale((sky.key, sky.cloud_cover)) {
            for strip in 0..self.strips.len() {
                pass.cover(&LIGHT, &between(&self.volume, &self.spare, strip), self.spare.size().with_z(1));
                pass.cover(&KEEP, &between(&self.spare, &self.volume, strip), self.spare.size());
            }
        }
    }
}
