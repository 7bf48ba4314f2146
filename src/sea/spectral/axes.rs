//! The cascades' axes, laid out for SIMD.

use super::cascade::CASCADES;

/// A single point's reads are aimed at every grid at once, in a vector this wide.
pub(super) const SLOTS: usize = 8;

/// For each slot, a tile's first axis: in 2⁻³² tiles per metre, and in texels per metre.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Axes {
    pub exact: [[u32; SLOTS]; 2],
    pub texels: [[f32; SLOTS]; 2],
    /// Its z over its x.
    pub tangents: [f32; SLOTS],
}

impl Axes {
    pub fn of(cascades: &[usize]) -> Self {
        let mut axes = Self::default();
        for (slot, cascade) in cascades.iter().map(|index| &CASCADES[*index]).enumerate() {
            [axes.exact[0][slot], axes.exact[1][slot]] = cascade.axis.map(|part| part as u32);
            [axes.texels[0][slot], axes.texels[1][slot]] = cascade.texels_per_metre();
            axes.tangents[slot] = axes.texels[1][slot] / axes.texels[0][slot];
        }
        axes
    }
}
