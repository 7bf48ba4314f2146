//! A measured or modelled wave spectrum as a preset.

mod ndbc;
mod station;
mod table;
#[cfg(test)]
mod tests;
mod timeline;

use std::f64::consts::TAU;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;

use crate::files::table::Text;
use crate::preset::key::{MAX_LIST_LENGTH as MAX_BANDS, Value};
use crate::preset::tables::{Measured, Typed};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Error, Preset, Result, Sea, files};
pub use timeline::buoy_timeline;
#[cfg(feature = "cli")]
pub(super) use timeline::timeline_afresh;

/// After unzipping. A year of half-hourly records is about 6 MB.
const MAX_FILE_MB: u64 = 256;
/// NDBC's mark for no measurement is 999, or 9999 in wider columns.
const MISSING: [f64; 2] = [999.0, 9999.0];
/// A hurricane's mean square slope is under a third of this.
const STEEPEST: f64 = 0.3;

pub(super) const NEW_PRESET: &str = "\
version = 1

[water]
sea_drop_m = 0.0

# Not measured. Beside a spectrum, the wind adds only ripples and foam.
[wind]
speed_mps = 7.0
";

pub(super) const DESCRIPTION: &str = "The spectrum of ";
const NDBC: &str = "Data: NOAA National Data Buoy Center.";
const NO_DIRECTIONS: &str = "The record has no directions, so these two are assumed. Edit them if you know better.";
const NO_SPREAD: &str = "The table has bearings alone, so each band is assumed to have a spread of";
const GAPS: &str = "of the densities were missing. They are filled in from their neighbours, or are zero at the ends.";

/// Each band's bearing and length, for one harmonic of the directions.
type Moments = Vec<Option<(f64, f64)>>;

struct Spectrum {
    /// The file, and the line where that means anything.
    place: String,
    time: Option<Timestamp>,
    frequency_hz: Vec<f64>,
    density: Vec<Option<f64>>,
    /// None, the first, or the first two.
    moments: Vec<Moments>,
    assumed_spread_deg: Option<f64>,
}

/// Reads a wave spectrum, and makes a self-contained preset of it.
///
/// The file is a NOAA NDBC spectral density file, realtime, monthly or historical, whose directional
/// files are found too, or else a plain table of frequency and density.
///
/// `at` is an RFC 3339 date. It picks the record stamped with it or, failing that, the nearest
/// in the same hour; without it the newest is taken. A plain table has one record, and `at` dates it.
/// With `into`, the result is that preset with only its `[spectrum]` table replaced.
pub fn buoy(file: impl AsRef<Path>, at: Option<&str>, into: Option<&Preset>) -> Result<Preset> {
    let file = file.as_ref();
    let wanted = at.map(date_in).transpose()?;
    let text = open(file)?;
    let spectrum = match ndbc::is_its_format(&text.preamble) {
        true => station::read(file, text, wanted)?,
        false => table::read(text)?,
    };
    let mut preset = into.map_or_else(|| Preset::from_toml(NEW_PRESET), |preset| Ok(preset.clone()))?;
    preset.replace_table("spectrum", &spectrum.to_toml()?, is_note, &spectrum.place)?;
    if into.is_none() {
        let time = spectrum.time.or(wanted);
        let name = files::name_of(file);
        let description = time.map_or(format!("{DESCRIPTION}{name}"), |time| format!("{name} at {time}"));
        preset.set("description", toml_edit::Value::from(description))?;
        time.iter().try_for_each(|time| preset.set("epoch", time))?;
        framing(&preset)?.into_iter().try_for_each(|(key, value)| preset.set(key, value))?;
    }
    Ok(preset)
}

fn date_in(text: &str) -> Result<Timestamp> {
    text.parse().map_err(|_| Error::input(text, "is not a date and time with its zone, such as 2020-06-01T08:50Z"))
}

/// The keys that turn a new preset's wind and camera to its waves.
pub(super) fn framing(preset: &Preset) -> Result<[(&'static str, f64); 3]> {
    let state = Sea::new(preset)?.state_at(crate::Time::ZERO);
    let (from_deg, height_m) = (state.from_deg.unwrap_or(0.0).round(), state.significant_height_m);
    Ok([("wind.from_deg", from_deg), ("camera.y_m", (3.0 + 1.5 * height_m).round()), ("camera.heading_deg", from_deg)])
}

/// True for a comment that an import wrote about its file.
pub(super) fn is_note(comment: &str) -> bool {
    [NDBC, NO_DIRECTIONS, NO_SPREAD, GAPS].iter().any(|note| comment.contains(note))
}

fn open(path: &Path) -> Result<Text<'static>> {
    let (file, name) = (files::open(path)?, path.display().to_string());
    match files::ending_of(path) == "gz" {
        true => Text::new(MultiGzDecoder::new(file), name, MAX_FILE_MB),
        false => Text::new(file, name, MAX_FILE_MB),
    }
}

impl Spectrum {
    fn table(&self) -> Result<Measured> {
        let density = self.filled();
        let slope_of = |(hz, density): (&[f64], &[f64])| {
            let wavenumber = (TAU * hz[0]).powi(2) / GRAVITY_MPS2;
            density[0] * wavenumber * wavenumber * (hz[1] - hz[0])
        };
        if self.frequency_hz.windows(2).zip(density.windows(2)).map(slope_of).sum::<f64>() > STEEPEST {
            let cause = "is not a density in m²/Hz: its waves would be steeper than water can stand. Are they directions, or in another unit?";
            return Err(Error::input(&self.place, cause));
        }
        if self.density.iter().all(Option::is_none) {
            return Err(Error::input(&self.place, "has no densities"));
        }
        // A band with no direction is spread all round.
        let turned = |(bearing, length): (f64, f64)| {
            (if bearing == 360.0 { bearing } else { bearing.rem_euclid(360.0) }, length)
        };
        let [(alpha1_deg, r1), (alpha2_deg, r2)] = [0, 1].map(|harmonic| {
            self.moments.get(harmonic).into_iter().flatten().map(|moment| turned(moment.unwrap_or_default())).unzip()
        });
        let frequency_hz = self.frequency_hz.clone();
        Ok(Measured {
            frequency_hz,
            density_m2_per_hz: density,
            alpha1_deg,
            r1,
            alpha2_deg,
            r2,
            ..Measured::defaults()
        })
    }

    fn to_toml(&self) -> Result<String> {
        let mut text =
            self.time.map_or(String::new(), |time| format!("# Measured at {time}. {NDBC}\n")) + "[spectrum]\n";
        if self.moments.is_empty() {
            text += &format!("# {NO_DIRECTIONS}\nfrom_deg = 270.0\nspread_deg = 30.0\n");
        }
        text.extend(self.assumed_spread_deg.map(|spread_deg| format!("# {NO_SPREAD} {spread_deg}°.\n")));
        let missing = self.density.iter().filter(|value| value.is_none()).count();
        text.extend((missing > 0).then(|| format!("# {missing} {GAPS}\n")));
        for (key, value) in Measured::TABLE.keys.iter().zip(self.table()?.values()) {
            text.extend(
                matches!(&value, Value::List(list) if !list.is_empty()).then(|| format!("{} = {value}\n", key.name)),
            );
        }
        Ok(text)
    }

    /// The densities, linear across any that are missing.
    fn filled(&self) -> Vec<f64> {
        let known = |band: usize| Some((self.frequency_hz[band], self.density[band]?));
        let value = |band: usize| {
            let ((low_hz, low), (high_hz, high)) =
                ((0..=band).rev().find_map(known)?, (band..self.density.len()).find_map(known)?);
            Some(low + (high - low) * (self.frequency_hz[band] - low_hz) / (high_hz - low_hz).max(f64::MIN_POSITIVE))
        };
        (0..self.density.len()).map(|band| value(band).unwrap_or(0.0)).collect()
    }
}
