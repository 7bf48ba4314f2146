//! The cascades' axes, laid out for SIMD.

use super::cascade::CASCADES;

/// Reads are aimed this many at a time: at one grid for several points, or at every grid for one.
pub(super) const SLOTS: usize = 8;

/// For each slot, a tile's first axis: in 2⁻³² tiles per metre, and in texels per metre.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Axes {
    pub exact: [[u32; SLOTS]; 2],
    pub texels: [[f32; SLOTS]; 2],
}

impl Axes {
    pub fn of(cascades: &[usize]) -> Self {
        let mut axes = Self::default();
        for (slot, cascade) in cascades.iter().map(|index| &CASCADES[*index]).enumerate() {
            [axes.exact[0][slot], axes.exact[1][slot]] = cascade.axis.map(|part| part as u32);
            [axes.texels[0][slot], axes.texels[1][slot]] = cascade.texels_per_metre();
        }
        axes
    }
}
