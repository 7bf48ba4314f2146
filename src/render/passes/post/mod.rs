//! After the scene: the mean of its samples, bloom, and tone mapping into a host's targets.

mod output;

use crate::render::context::Sampling;
use crate::render::gpu::mips::Filter;
use crate::render::gpu::prelude::*;
pub(crate) use output::{Destination, Output};

bindings! {
    Averaging in "accumulate" {
        fresh_sample: Sampled<Half4, D2>,
        old_mean: Sampled<Float4, D2>,
        new_mean: Written<Float4, D2>,
        scene_out: Written<Half4, D2>,
    }
}

const ACCUMULATE: Compute<Averaging> = Compute::new("post::accumulate", "accumulate");
const KEEP_MEAN: Compute<Averaging> = Compute::new("post::accumulate", "keep_mean");
const START_BLOOM: Compute<Filter> = Compute::new("post::bloom", "start_bloom");
const WIDEN_BLOOM: Compute<Filter> = Compute::new("post::bloom", "widen_bloom");
const SUM_BLOOM: Compute<Filter> = Compute::new("post::bloom", "sum_bloom");

pub(crate) fn declare(library: &mut Library) {
    library.add_bindings::<Averaging>();
    output::declare(library);
}

pub(crate) fn pipelines(color_format: wgpu::TextureFormat) -> Vec<Pipeline> {
    let bloom = [START_BLOOM, WIDEN_BLOOM, SUM_BLOOM].map(|pipeline| pipeline.erased());
    [&[ACCUMULATE.erased(), KEEP_MEAN.erased()], &bloom[..], &output::pipelines(color_format)].concat()
}

pub(crate) struct Post {
    means: [Texture<Float4, D2>; 2],
    bloom_chain: Texture<Half4, D2>,
    pub bloom: Texture<Half4, D2>,
}

impl Post {
    pub fn new(gpu: &Context) -> Self {
        Self {
            means: ["even mean", "odd mean"].map(|label| Texture::computed(gpu, label)),
            bloom_chain: Texture::computed(gpu, "bloom chain"),
            bloom: Texture::computed(gpu, "bloom"),
        }
    }

    /// Adds the scene to the mean of the samples so far. If it `is_shown`, the scene then becomes that mean.
    pub fn accumulate(
        &mut self,
        pass: &mut ComputePass<'_>,
        scene: &Texture<Half4, D2>,
        sampling: Sampling,
        is_shown: bool,
    ) {
        self.means.iter_mut().for_each(|mean| mean.reshape(pass.gpu(), scene.size(), 1));
        let after = |samples: u32| Averaging {
            fresh_sample: scene.sampled(),
            old_mean: self.means[samples as usize % 2].sampled(),
            new_mean: self.means[(samples as usize + 1) % 2].written(),
            scene_out: scene.written(),
        };
        pass.cover(&ACCUMULATE, &after(sampling.index), scene.size());
        if is_shown {
            pass.cover(&KEEP_MEAN, &after(sampling.index + 1), scene.size());
        }
    }

    pub fn bake_bloom(&mut self, pass: &mut ComputePass<'_>, scene: &Texture<Half4, D2>) {
        let (chain, quarter) = (&mut self.bloom_chain, (scene.size() + 3) / 4);
        // Down to about eight rows, so that the bloom is the same share of any picture.
        chain.reshape(pass.gpu(), quarter, quarter.y.ilog2().saturating_sub(2));
        self.bloom.reshape(pass.gpu(), quarter, 1);
        pass.cover(&START_BLOOM, &Filter { source: scene.sampled(), result: chain.written() }, quarter);
        chain.fill_mips_with(pass, &WIDEN_BLOOM);
        pass.cover(&SUM_BLOOM, &Filter { source: chain.sampled(), result: self.bloom.written() }, quarter);
    }
}
