//! Presets.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::arguments::{copy_out, give, given, text};
use crate::status::{Status, guarded};

/// The description of a sea. It is always valid.
pub struct Preset(pub model::Preset);

/// One of the built-in presets, such as "gale".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_built_in(
    name: *const c_char,
    preset: Option<&mut MaybeUninit<Box<Preset>>>,
) -> Status {
    guarded(|| {
        given!(preset);
        give(preset, Box::new(Preset(model::Preset::built_in(unsafe { text("name", name) }?)?)))
    })
}

/// Reads a preset's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_load(
    path: *const c_char,
    preset: Option<&mut MaybeUninit<Box<Preset>>>,
) -> Status {
    guarded(|| {
        given!(preset);
        give(preset, Box::new(Preset(model::Preset::load(unsafe { text("path", path) }?)?)))
    })
}

/// Reads a preset from text. Paths in it are relative to the working folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_from_toml(
    toml: *const c_char,
    preset: Option<&mut MaybeUninit<Box<Preset>>>,
) -> Status {
    guarded(|| {
        given!(preset);
        give(preset, Box::new(Preset(model::Preset::from_toml(unsafe { text("toml", toml) }?)?)))
    })
}

/// Changes one key, such as "wind.speed_mps", to a value such as "22.5".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_set(
    preset: Option<&mut Preset>,
    key: *const c_char,
    value: *const c_char,
) -> Status {
    guarded(|| {
        given!(preset);
        Ok(preset.0.set(unsafe { text("key", key) }?, unsafe { text("value", value) }?)?)
    })
}

/// The preset's text. `size` counts its final zero. With a capacity of 0, only the size is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_to_toml(
    preset: Option<&Preset>,
    buffer: *mut c_char,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| {
        given!(preset, size);
        unsafe { copy_out(format!("{}\0", preset.0.to_toml()).as_bytes(), buffer.cast(), capacity, size) }
    })
}

/// Writes the preset to a file, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_preset_save(preset: Option<&Preset>, path: *const c_char) -> Status {
    guarded(|| {
        given!(preset);
        Ok(preset.0.save(unsafe { text("path", path) }?)?)
    })
}

/// Frees a preset.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_preset_free(preset: Option<Box<Preset>>) {
    drop(preset);
}
