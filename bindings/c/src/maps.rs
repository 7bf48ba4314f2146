//! Displacement maps, for another engine to draw.

use std::mem::MaybeUninit;

use model::WaveMaps;

use crate::arguments::{give, given, room};
use crate::status::{Status, guarded};
use crate::surface::Surface;
use crate::vectors::Point;

/// What goes with a snapshot's displacement maps, laid out as a uniform buffer. `waterline_maps.h` shows how to use it.
#[repr(C)]
pub struct Maps {
    /// A slow warp of the plane. Each mode has its turns per metre of x and of z, its phase in turns, and its height.
    pub warp: [[f32; 4]; 16],
    /// For each map, its texels per metre along x and z for the column, and then for the row.
    pub axes: [[f32; 4]; 5],
    /// For each map, the column and the row at the centre, and two zeros.
    pub origins: [[f32; 4]; 5],
    /// What the squares of the displacement's x, y and z add to the height; and the rest level.
    pub rise: [f32; 4],
}

/// The open sea's waves as 5 maps of 128 rows of 128 texels. Each texel is 4 floats, so `float_count` is 327,680.
/// Positions count from `centre`: keep it near the camera. `is_whole` is false where a coast, a current, an event, a
/// noise sea or long-crested waves also move the water. The maps leave those out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_surface_maps(
    surface: Option<&Surface>,
    centre: Point,
    maps: Option<&mut MaybeUninit<Maps>>,
    texels: *mut f32,
    float_count: usize,
    is_whole: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guarded(|| {
        given!(surface, maps, is_whole);
        let found = surface.0.wave_maps(centre.into())?;
        let floats = found.texels.as_flattened();
        unsafe { room("texels", texels, float_count, floats.len()) }?.write_copy_of_slice(floats);
        let WaveMaps { warp, axes, origins, rise, .. } = found;
        maps.write(Maps { warp, axes, origins, rise });
        give(is_whole, found.is_whole)
    })
}
