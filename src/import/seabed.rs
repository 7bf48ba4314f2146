//! A file of heights as a preset.

use std::path::Path;

use crate::files::disk::identity;
use crate::{Preset, Result};

pub(super) const NEW_PRESET: &str = "[wind]\nspeed_mps = 6.0\n";
/// The keys that say how to read one file, and would misread another.
const CALIBRATION: [&str; 5] = ["cell_m", "cell_unit", "scale", "positive", "offset_m"];

/// Makes a preset that names a file of land and seabed heights. The file is read when a sea is built.
///
/// With `into`, the result is that preset with this file in place of its own, and without the keys
/// that calibrated the other file.
pub fn seabed(file: impl AsRef<Path>, into: Option<&Preset>) -> Result<Preset> {
    let mut preset = into.map_or_else(|| Preset::from_toml(NEW_PRESET), |preset| Ok(preset.clone()))?;
    if preset.terrain_file().is_some_and(|old| identity(&old) != identity(file.as_ref())) {
        preset.unset("terrain", &CALIBRATION)?;
    }
    preset.name_file("terrain.file", file.as_ref())?;
    Ok(preset)
}
