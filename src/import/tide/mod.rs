//! A station's harmonic constituents as a preset.

mod json;
mod notes;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::files::table::Text;
use crate::files::units::FOOT_M;
use crate::preset::comments::comments_in;
use crate::preset::constituents::{self, Constituent};
use crate::preset::key::Value;
use crate::preset::tables::Water;
use crate::{Error, Preset, Result, files};

const MAX_FILE_MB: u64 = 1;
/// Tables round a speed, but two constituents of one name are never this close.
const SPEED_TOLERANCE_DEG_PER_HOUR: f64 = 0.01;
/// Twice the largest on Earth, in the Bay of Fundy.
const MAX_AMPLITUDE_M: f64 = 12.0;

pub(super) const NEW_PRESET: &str = "\
version = 1

# The tide rises and falls about this level. Set it to mean sea level's height above your datum.
[water]
level_m = 0.0
sea_drop_m = 0.0
";
pub(super) const DESCRIPTION: &str = "The tide of ";
const READ_AS: &str = "Its amplitudes were read as";
const MEAN_LEVEL: &str = "# The table's mean level (Z0), in metres above its datum: ";

/// What a table's amplitudes are measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LengthUnit {
    /// Metres.
    Metres,
    /// International feet.
    Feet,
    /// Centimetres.
    Centimetres,
    /// Millimetres.
    Millimetres,
}

const UNITS: [(LengthUnit, f64, &str); 4] = [
    (LengthUnit::Metres, 1.0, "metres"),
    (LengthUnit::Feet, FOOT_M, "feet"),
    (LengthUnit::Centimetres, 0.01, "centimetres"),
    (LengthUnit::Millimetres, 0.001, "millimetres"),
];

struct Harmonics {
    parts: Vec<Part>,
    /// Metres in the unit that the file states, or why that is in doubt.
    unit_m: std::result::Result<Option<f64>, String>,
}

struct Part {
    /// To follow the file's name in an error.
    place: String,
    /// None for the mean level.
    constituent: Option<&'static Constituent>,
    amplitude: f64,
    phase_deg: f64,
    /// Where the row has its own unit.
    unit_m: Option<f64>,
}

impl Part {
    fn is_mean_level(name: &str) -> bool {
        name.eq_ignore_ascii_case("Z0")
    }

    fn is_name(name: &str) -> bool {
        Self::is_mean_level(name) || constituents::named(name).is_some()
    }

    fn new(
        place: String,
        name: &str,
        amplitude: f64,
        phase_deg: f64,
        speed: Option<f64>,
    ) -> std::result::Result<Self, String> {
        let constituent = constituents::named(name);
        let own_speed = constituent.map_or(0.0, Constituent::speed_deg_per_hour);
        if !Self::is_name(name) {
            Err(format!("`{name:.40}` is not one of NOAA's 120 constituents"))
        } else if !amplitude.is_finite() || (amplitude < 0.0 && constituent.is_some()) {
            Err(format!("the amplitude must be a number of zero or more, not {amplitude}"))
        } else if !(-360.0..=360.0).contains(&phase_deg) {
            Err(format!("the phase must be a number from -360 to 360, not {phase_deg}"))
        } else if let Some(speed) = speed.filter(|speed| (speed - own_speed).abs() > SPEED_TOLERANCE_DEG_PER_HOUR) {
            Err(format!("the speed of {name} is {own_speed:.4}° an hour, not {speed}"))
        } else {
            Ok(Self { place, constituent, amplitude, phase_deg, unit_m: None })
        }
    }
}

/// Reads a station's harmonic constituents, with phases at Greenwich, and makes a preset of them.
///
/// The file is NOAA's JSON, or a table whose header has `Name`, `Amplitude` and `Phase`. Amplitudes
/// are in `unit`; without that, in what the header or the notes say, and otherwise in metres. With
/// `into`, the result is that preset with its `[tide]` table replaced. The tide stands on its datum:
/// there is no drop unless the preset states one, and a `Z0` row is the water level unless the
/// preset has its own.
pub fn tide(file: impl AsRef<Path>, unit: Option<LengthUnit>, into: Option<&Preset>) -> Result<Preset> {
    let (file, name) = (file.as_ref(), file.as_ref().display().to_string());
    let text = files::read_text(files::open(file)?, file, MAX_FILE_MB)?;
    let Harmonics { parts, unit_m } = match text.trim_start().starts_with('{') || files::ending_of(file) == "json" {
        true => json::read(&text, &name)?,
        false => table::read(Text::new(text.as_bytes(), name.clone(), MAX_FILE_MB)?)?,
    };
    let given_m = UNITS.iter().find(|(known, ..)| Some(*known) == unit).map(|(_, metres, _)| *metres);
    let unit_of = |part: &Part| match given_m.or(part.unit_m) {
        Some(metres) => Ok(metres),
        None => (unit_m.clone().map(|metres| metres.unwrap_or(1.0)))
            .map_err(|doubt| Error::input(&name, format!("{doubt}; say which the amplitudes are in with --unit"))),
    };

    let (mut waves, mut mean_level_m) = (Vec::new(), None);
    for (index, part) in parts.iter().enumerate() {
        let fault = |cause: String| Err(Error::input(format!("{name}{}", part.place), cause));
        let amplitude_m = (part.amplitude * unit_of(part)? * 1e7).round() / 1e7;
        let title = part.constituent.map_or("Z0", |constituent| constituent.name);
        if parts[..index].iter().any(|earlier| earlier.constituent == part.constituent) {
            return fault(format!("{title} is listed twice"));
        } else if part.constituent.is_none() {
            mean_level_m = Some(amplitude_m);
        } else if amplitude_m > MAX_AMPLITUDE_M {
            return fault(format!("{title} would be {amplitude_m} m, which no tide is; give its unit with --unit"));
        } else if amplitude_m > 0.0 {
            waves.push((title, amplitude_m, part.phase_deg));
        }
    }
    if waves.is_empty() {
        return Err(Error::input(name, "lists no constituent with an amplitude"));
    }

    let unit_m = unit_of(&parts[0])?;
    let read_as =
        UNITS.iter().find(|unit| unit.1 == unit_m).map_or(format!("units of {unit_m} m"), |unit| unit.2.into());
    let table = format!(
        "# {READ_AS} {read_as}, and its phases as Greenwich ones.\n{}[tide]\nconstituents = \"{}\"\namplitude_m = {}\nphase_deg = {}\n",
        mean_level_m.map_or(String::new(), |level_m| format!("{MEAN_LEVEL}{level_m}\n")),
        Vec::from_iter(waves.iter().map(|wave| wave.0)).join(" "),
        Value::List(waves.iter().map(|wave| wave.1).collect()),
        Value::List(waves.iter().map(|wave| wave.2).collect()),
    );
    let mut preset = into.map_or_else(|| Preset::from_toml(NEW_PRESET), |preset| Ok(preset.clone()))?;
    stand_on_datum(&mut preset, mean_level_m.unwrap_or(0.0))?;
    preset.replace_table("tide", &table, is_note, &name)?;
    if into.is_none() {
        preset.set("description", toml_edit::Value::from(format!("{DESCRIPTION}{}", files::name_of(file))))?;
    }
    Ok(preset)
}

/// True for a comment that an import wrote about its file.
pub(super) fn is_note(comment: &str) -> bool {
    comment.contains(READ_AS) || comment.starts_with(MEAN_LEVEL)
}

/// The level that an earlier import left.
pub(super) fn imported_level_m(preset: &Preset) -> f64 {
    let noted = |comment: &str| comment.strip_prefix(MEAN_LEVEL)?.parse().ok();
    comments_in(preset.to_toml()).into_iter().find_map(noted).unwrap_or(0.0)
}

fn stand_on_datum(preset: &mut Preset, mean_level_m: f64) -> Result<()> {
    let level_m = preset.values.one::<Water>().level_m;
    if level_m != mean_level_m && [0.0, imported_level_m(preset)].contains(&level_m) {
        preset.set("water.level_m", mean_level_m)?;
    }
    if !preset.stated_in("water").iter().any(|key| key == "sea_drop_m") {
        preset.set("water.sea_drop_m", 0)?;
    }
    Ok(())
}
