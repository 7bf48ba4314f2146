//! A two-dimensional inverse FFT of each layer, with one workgroup to a row and then to a column.

use glam::{UVec2, Vec2, uvec3};

use crate::render::gpu::bindings::Bindings;
use crate::render::gpu::prelude::*;
use crate::sea::spectral::cascade::{BINS_ACROSS, TEXELS};

wgsl_struct! {
    /// The twin of the model's own.
    element Bin {
        forward: Vec2,
        backward: Vec2,
        sway: Vec2,
        rate: UVec2,
    }
}

bindings! {
    Rows in "fft_rows" {
        bins: Read<Array<Bin>>,
        rows_out: Written<Float4, Layers>,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_struct::<Bin>();
    library.add_bindings::<Rows>();
}

/// Holds the transform between its two halves.
pub(crate) struct Fft(Texture<Float4, Layers>);

impl Fft {
    pub fn new(gpu: &Context) -> Self {
        Self(Texture::computed(gpu, "half-transformed rows"))
    }

    pub fn rows(&self) -> Sampled<Float4, Layers> {
        self.0.sampled()
    }

    /// `with_rows` gives the second half's bindings, from the first half's result.
    pub fn transform<Columns: Bindings>(
        &mut self,
        pass: &mut ComputePass<'_>,
        (rows, columns): (&Compute<Rows>, &Compute<Columns>),
        (bins, layers): (Read<Array<Bin>>, usize),
        with_rows: impl FnOnce(Sampled<Float4, Layers>) -> Columns,
    ) {
        let [texels, bins_across, layers] = [TEXELS, BINS_ACROSS, layers].map(|count| count as u32);
        self.0.reshape(pass.gpu(), uvec3(texels, bins_across, layers), 1);
        pass.dispatch(rows, &Rows { bins, rows_out: self.0.written() }, uvec3(bins_across, layers, 1));
        pass.dispatch(columns, &with_rows(self.rows()), uvec3(texels, layers, 1));
    }
}
