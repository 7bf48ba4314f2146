//! Arguments that several commands share.

use std::str::FromStr;
use std::sync::OnceLock;

use glam::DVec2;
use jiff::Timestamp;

use super::output::{progress, tell};
use crate::files::ledger;
use crate::preset::tables::WORLD_RADIUS_M;
use crate::time::MAX_SECONDS;
use crate::{Error, Preset, Result, Sea, Time};

#[derive(clap::Args)]
pub(crate) struct Overrides {
    /// Changes one key of the preset, such as `wind.speed_mps=12` or `swell.0.height_m=3`. Repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
}

impl Overrides {
    /// The file or built-in called `name`, with the overrides.
    pub fn preset(&self, name: &str) -> Result<Preset> {
        self.applied_to(Preset::find(name)?)
    }

    pub fn applied_to(&self, mut preset: Preset) -> Result<Preset> {
        preset.set_all(&self.pairs()?)?;
        // A command that does not read one of these must not write over it either.
        preset.files().iter().for_each(|(_, file, _)| ledger::note_input(file));
        Ok(preset)
    }

    /// Each key, and its value.
    pub fn pairs(&self) -> Result<Vec<(&str, &str)>> {
        let sets = self.sets.iter().map(|set| {
            set.split_once('=')
                .map(|(key, value)| (key.trim(), value))
                .ok_or_else(|| Error::input(format!("--set {set}"), "must be KEY=VALUE"))
        });
        sets.collect()
    }

    /// As [`preset`](Self::preset), built, and with its warnings shown.
    pub fn sea(&self, name: &str) -> Result<Sea> {
        let (preset, bar) = (self.preset(name)?, OnceLock::new());
        let report =
            |done: f32| bar.get_or_init(|| progress("baking the coast", 100)).set_position((100.0 * done) as u64);
        #[cfg(not(target_family = "wasm"))]
        let sea = super::bakes::Bakes::of_user().sea(&preset, None, &report);
        #[cfg(target_family = "wasm")]
        let sea = Sea::build(&preset, None, None, &report);
        let sea = sea.map_err(|error| error.within(name))?;
        drop(bar);
        sea.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        Ok(sea)
    }
}

/// A time as it was typed. A date becomes a [`Time`] only once the preset's epoch is known.
#[derive(Debug, Clone, Copy)]
pub(super) enum When {
    Seconds(f64),
    Date(Timestamp),
}

impl When {
    pub fn on(self, preset: &Preset) -> Time {
        match self {
            Self::Seconds(seconds) => Time::from_secs(seconds),
            Self::Date(date) => preset.time_after_1970(date.as_nanosecond()),
        }
    }
}

impl FromStr for When {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        match text.trim().parse::<f64>() {
            Ok(seconds) if seconds.abs() <= MAX_SECONDS => Ok(Self::Seconds(seconds)),
            Ok(_) => Err(format!("seconds must be from -{MAX_SECONDS:e} to {MAX_SECONDS:e}")),
            Err(_) => text
                .trim()
                .parse()
                .map(Self::Date)
                .map_err(|_| "must be seconds, or a date with its zone such as 2026-03-01T12:00:00Z".to_owned()),
        }
    }
}

/// Exactly `N` parts between commas.
pub(super) fn parts<const N: usize>(text: &str) -> std::result::Result<[&str; N], String> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    parts.try_into().map_err(|parts: Vec<_>| format!("needs {N} values between commas, not {}", parts.len()))
}

pub(super) fn number_within(text: &str, min: f64, max: f64) -> std::result::Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (min..=max).contains(number))
        .ok_or_else(|| format!("`{text}` is not a number from {min} to {max}"))
}

pub(super) fn point(x: &str, z: &str) -> std::result::Result<DVec2, String> {
    Ok(DVec2::new(
        number_within(x, -WORLD_RADIUS_M, WORLD_RADIUS_M)?,
        number_within(z, -WORLD_RADIUS_M, WORLD_RADIUS_M)?,
    ))
}

/// The camera and quality, where they differ from the preset's.
#[cfg(feature = "render")]
#[derive(clap::Args)]
pub(super) struct Shot {
    /// Where the camera is, the bearing that it points toward, and its pitch (up is positive) [default: the preset's]
    #[arg(long, value_name = "X,Y,Z,HEADING,PITCH", allow_hyphen_values = true)]
    camera: Option<String>,
    /// Vertical field of view in degrees [default: the preset's]
    #[arg(long, value_name = "DEGREES")]
    fov: Option<String>,
    /// Roll in degrees, clockwise from behind [default: the preset's]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    roll: Option<String>,
    /// How fine the mesh and shading are: low, medium, high or ultra [default: high]
    #[arg(long, value_parser = quality)]
    pub quality: Option<crate::Quality>,
}

#[cfg(feature = "render")]
impl Shot {
    pub fn has_camera(&self) -> bool {
        self.camera.is_some()
    }

    /// The options are the `[camera]` table's keys, and are checked as such.
    pub fn camera(&self, preset: &Preset) -> Result<crate::Camera> {
        let mut preset = preset.clone();
        if let Some(camera) = &self.camera {
            let values = parts::<5>(camera).map_err(|cause| Error::input("--camera", cause))?;
            for (key, value) in ["x_m", "y_m", "z_m", "heading_deg", "pitch_deg"].into_iter().zip(values) {
                preset.set(&format!("camera.{key}"), value)?;
            }
        }
        for (key, value) in [("camera.fov_deg", &self.fov), ("camera.roll_deg", &self.roll)] {
            value.iter().try_for_each(|value| preset.set(key, value))?;
        }
        Ok(preset.camera())
    }
}

#[cfg(feature = "render")]
pub(super) fn quality(text: &str) -> std::result::Result<crate::Quality, String> {
    let found = crate::Quality::ALL.iter().find(|quality| quality.name().eq_ignore_ascii_case(text));
    found.copied().ok_or_else(|| "must be low, medium, high or ultra".to_owned())
}

#[cfg(feature = "render")]
pub(super) fn size(text: &str) -> std::result::Result<glam::UVec2, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(glam::uvec2(width.trim().parse().ok()?, height.trim().parse().ok()?)));
    sides
        .filter(|size| size.min_element() > 0)
        .ok_or_else(|| "must be a width and a height above zero, such as 1920x1080".to_owned())
}
