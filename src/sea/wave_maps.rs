//! A snapshot's cascades as plain maps, for a renderer that is not ours.

use glam::DVec2;

use super::spectral::cascade::{CASCADES, MOVING_CASCADES, Place, TEXEL_BITS, TEXELS};
use super::spectral::warp::{WARP, WARP_MODES, half_turns};
use super::surface::{Surface, in_world};
use crate::{Error, Result};

/// The open sea's waves at one instant, as tiling displacement maps and the uniforms that place them. The function
/// `waterline_displace` in `bindings/c/include/waterline_maps.h` shows how a vertex shader reads them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WaveMaps {
    /// Five maps of 128 rows of 128 texels: a cubic B-spline's coefficients for x, y and z in metres, and a zero.
    pub texels: Vec<[f32; 4]>,
    /// A slow warp of the plane. Each mode has its turns per metre of x and of z, its phase in turns, and its height.
    pub warp: [[f32; 4]; WARP_MODES],
    /// For each map, its texels per metre along x and z for the column, and then for the row.
    pub axes: [[f32; 4]; MOVING_CASCADES],
    /// For each map, the column and the row at the centre, and two zeros.
    pub origins: [[f32; 4]; MOVING_CASCADES],
    /// What the squares of the displacement's x, y and z add to the height; and the rest level.
    pub rise: [f32; 4],
    /// False where a coast, a current, an event, a noise sea or long-crested waves also move the water.
    pub is_whole: bool,
}

impl Surface {
    /// Maps for a vertex shader whose positions count from `centre`. Keep that near the camera, since they are f32.
    ///
    /// # Errors
    /// If the centre is not in the world.
    pub fn wave_maps(&self, centre: DVec2) -> Result<WaveMaps> {
        if !in_world(centre) {
            return Err(Error::input("centre", format!("{centre} is not in the world")));
        }
        let (place, mut texels) = (Place::of(centre), vec![[0.0; 4]; MOVING_CASCADES * TEXELS * TEXELS]);
        for (cascade, rows) in self.displacement.rows() {
            for (texel, [x, y, z, _]) in texels[cascade * TEXELS * TEXELS..].iter_mut().zip(rows.flatten()) {
                *texel = [*x, *y, *z, 0.0];
            }
        }
        let mode = |mode: usize| {
            let [x, z] = WARP.waves.map(|axis| axis[mode] as f32 / 4_294_967_296.0);
            [x, z, 0.5 * half_turns(mode, place), WARP.heights_m[mode]]
        };
        let axes = std::array::from_fn(|index| {
            let [a, b] = CASCADES[index].texels_per_metre();
            [-b, a, a, b]
        });
        let carried = self.carried.0;
        let metres = [0, 1].map(|axis| place.metres[axis].wrapping_sub(carried.metres[axis]));
        let [x_m, z_m] = [0, 1].map(|axis| place.offset_m[axis] - carried.offset_m[axis]);
        let origin = |index: usize| {
            let [row, column] = CASCADES[index].tile_position(metres).map(|at| at as f32 / (1 << TEXEL_BITS) as f32);
            let [a, b, c, d] = axes[index];
            [column + a * x_m + b * z_m, row + c * x_m + d * z_m, 0.0, 0.0]
        };
        let second = self.sea.spectral.second_order.0;
        Ok(WaveMaps {
            texels,
            warp: std::array::from_fn(mode),
            origins: std::array::from_fn(origin),
            axes,
            rise: [second.y, second.x, second.y, self.sea.rest_level_m as f32],
            is_whole: self.surf.is_none() && !self.has_events && self.sea.noise.is_none(),
        })
    }
}
