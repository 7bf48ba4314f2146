//! A repeating slab of cloud: its shapes, and the light inside it.

use glam::{UVec3, Vec3, uvec3};

use super::uniform::Sky;
use crate::render::gpu::prelude::*;

bindings! {
    Baking in "cloud_bake" {
        source_volume: Sampled<Half4, D3>,
        result_volume: Written<Half4, D3>,
    }
}

const BILLOWS: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_billows");
const SHAPES: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_cloud_shapes");
const LIGHT: Compute<Baking> = Compute::new("sky::cloud_volume", "bake_cloud_light");

pub(super) fn declare(library: &mut Library) {
    library.add_bindings::<Baking>();
}

pub(super) fn pipelines() -> Vec<Pipeline> {
    [BILLOWS, SHAPES, LIGHT].iter().map(Compute::erased).collect()
}

pub(crate) struct Clouds {
    pub billows: Texture<Half4, D3>,
    shapes: Texture<Half4, D3>,
    pub volume: Texture<Half4, D3>,
    billowed: Baked<()>,
    shaped: Baked<f32>,
    lit: Baked<(Vec3, f32)>,
}

impl Clouds {
    pub fn new(gpu: &Context) -> Self {
        let [billows, shapes, volume] =
            ["billows", "cloud shapes", "cloud volume"].map(|label| Texture::computed(gpu, label));
        Self { billows, shapes, volume, billowed: Baked::default(), shaped: Baked::default(), lit: Baked::default() }
    }

    /// A sky that is always clear never pays for these.
    pub fn reserve(&mut self, gpu: &Context) {
        self.billows.reshape(gpu, UVec3::splat(64), 1);
        [&mut self.shapes, &mut self.volume].into_iter().for_each(|slab| slab.reshape(gpu, uvec3(256, 256, 32), 1));
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sky: &Sky) {
        let between = |from: &Texture<Half4, D3>, to: &Texture<Half4, D3>| Baking {
            source_volume: from.sampled(),
            result_volume: to.written(),
        };
        if self.billowed.is_stale(()) {
            pass.cover(&BILLOWS, &between(&self.shapes, &self.billows), self.billows.size());
        }
        // One thread works down each column.
        if self.shaped.is_stale(sky.cloud_cover) {
            pass.cover(&SHAPES, &between(&self.billows, &self.shapes), self.shapes.size().with_z(1));
        }
        if self.lit.is_stale((sky.key, sky.cloud_cover)) {
            pass.cover(&LIGHT, &between(&self.shapes, &self.volume), self.volume.size().with_z(1));
        }
    }
}
