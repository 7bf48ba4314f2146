//! Seas.

use std::mem::MaybeUninit;

use model::glam::uvec2;
use model::{Heightmap, Time};

use crate::arguments::{copy_out, give, given, items};
use crate::preset::Preset;
use crate::status::{Status, guarded};
use crate::vectors::Point;

/// A sea, for all places and all times.
pub struct Sea(pub model::Sea);

/// What the open sea is expected to be like.
#[repr(C)]
pub struct SeaState {
    /// Four standard deviations of the height.
    pub significant_height_m: f64,
    /// The period with the most energy, or NaN where there are no spectral waves.
    pub peak_period_s: f64,
    /// The mean bearing that they come from, or NaN.
    pub from_deg: f64,
    /// Where still water stands, with any tide and surge.
    pub rest_level_m: f64,
    /// The wind's Beaufort number.
    pub beaufort: u32,
}

/// Builds the sea that a preset describes. With a terrain that takes a second or more, on every core.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_new(preset: Option<&Preset>, sea: Option<&mut MaybeUninit<Box<Sea>>>) -> Status {
    guarded(|| {
        given!(preset, sea);
        give(sea, Box::new(Sea(model::Sea::new(&preset.0)?)))
    })
}

/// The same, over your own ground: a height for each cell, row by row from the north-west, centred on the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_with_ground(
    preset: Option<&Preset>,
    columns: u32,
    rows: u32,
    cell_m: Point,
    heights_m: *const f32,
    height_count: usize,
    sea: Option<&mut MaybeUninit<Box<Sea>>>,
) -> Status {
    guarded(|| {
        given!(preset, sea);
        let heights_m = unsafe { items("heights_m", heights_m, height_count) }?.to_vec();
        let ground = Heightmap::new(uvec2(columns, rows), cell_m.into(), heights_m)?;
        give(sea, Box::new(Sea(model::Sea::with_ground(&preset.0, &ground)?)))
    })
}

/// As `waterline_sea_new`, but quick where the bytes are this coast's bake. What is stale or damaged is baked again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_with_bake(
    preset: Option<&Preset>,
    bake: *const u8,
    size: usize,
    sea: Option<&mut MaybeUninit<Box<Sea>>>,
) -> Status {
    guarded(|| {
        given!(preset, sea);
        give(sea, Box::new(Sea(model::Sea::with_bake(&preset.0, unsafe { items("bake", bake, size) }?)?)))
    })
}

/// All that was baked from the ground, which is nothing for the open sea. With a capacity of 0, only the size is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_bake(
    sea: Option<&Sea>,
    buffer: *mut u8,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| {
        given!(sea, size);
        unsafe { copy_out(&sea.0.bake()?, buffer, capacity, size) }
    })
}

/// A copy, which costs next to nothing. Keep one to roll back to, or to change while other threads ask the first.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_clone(sea: Option<&Sea>, copy: Option<&mut MaybeUninit<Box<Sea>>>) -> Status {
    guarded(|| {
        given!(sea, copy);
        give(copy, Box::new(Sea(sea.0.clone())))
    })
}

/// Makes it the sea of an edited preset, and rebuilds only what the edit touched.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_retune(sea: Option<&mut Sea>, preset: Option<&Preset>) -> Status {
    guarded(|| {
        given!(sea, preset);
        sea.0 = sea.0.retuned(&preset.0)?;
        Ok(())
    })
}

/// A number that peers compare: where it is the same, so is the water.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_fingerprint(sea: Option<&Sea>, fingerprint: Option<&mut MaybeUninit<u64>>) -> Status {
    guarded(|| {
        given!(sea, fingerprint);
        give(fingerprint, sea.0.fingerprint())
    })
}

/// The open sea's state in the weather of an instant.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_state(
    sea: Option<&Sea>,
    time_us: i64,
    state: Option<&mut MaybeUninit<SeaState>>,
) -> Status {
    guarded(|| {
        given!(sea, state);
        let time = Time::from_micros(time_us);
        let model::SeaState { significant_height_m, peak_period_s, from_deg, beaufort, .. } = sea.0.state_at(time);
        let [peak_period_s, from_deg] = [peak_period_s, from_deg].map(|known| known.unwrap_or(f64::NAN));
        let (rest_level_m, beaufort) = (sea.0.rest_level_at(time), beaufort.into());
        give(state, SeaState { significant_height_m, peak_period_s, from_deg, rest_level_m, beaufort })
    })
}

/// Frees a sea.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_free(sea: Option<Box<Sea>>) {
    drop(sea);
}
