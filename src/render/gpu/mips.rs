//! Fills each mip level of a texture from the one above it, with a box filter.

use super::bindings::{Sampled, Written, bindings};
use super::library::Library;
use super::pipeline::{Compute, Pipeline};
use super::recorder::ComputePass;
use super::texel::{D2, Half4, Layers};
use super::texture::Texture;

bindings! {
    /// For any filter from one plain texture to another.
    Filter in "filter2d" {
        source: Sampled<Half4, D2>,
        result: Written<Half4, D2>,
    }
}

bindings! {
    LayersFilter in "filter_layers" {
        source_layers: Sampled<Half4, Layers>,
        result_layers: Written<Half4, Layers>,
    }
}

const HALVE: Compute<Filter> = Compute::new("mips", "halve");
const HALVE_LAYERS: Compute<LayersFilter> = Compute::new("mips", "halve_layers");

pub(crate) fn declare(library: &mut Library) {
    library.add_bindings::<Filter>();
    library.add_bindings::<LayersFilter>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![HALVE.erased(), HALVE_LAYERS.erased()]
}

impl Texture<Half4, D2> {
    pub fn fill_mips(&self, pass: &mut ComputePass<'_>) {
        self.fill_mips_with(pass, &HALVE);
    }

    pub fn fill_mips_with(&self, pass: &mut ComputePass<'_>, filter: &Compute<Filter>) {
        for mip in 1..self.mips() {
            pass.cover(
                filter,
                &Filter { source: self.sampled_at(mip - 1), result: self.written_at(mip) },
                self.size_at(mip),
            );
        }
    }
}

impl Texture<Half4, Layers> {
    pub fn fill_mips(&self, pass: &mut ComputePass<'_>) {
        for mip in 1..self.mips() {
            let levels = LayersFilter { source_layers: self.sampled_at(mip - 1), result_layers: self.written_at(mip) };
            pass.cover(&HALVE_LAYERS, &levels, self.size_at(mip));
        }
    }
}
