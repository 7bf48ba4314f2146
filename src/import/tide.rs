//! A NOAA table of harmonic constituents as a preset.

use std::path::Path;

use crate::preset::constituents::{self, Constituent};
use crate::preset::key::Value;
use crate::{Error, Preset, Result, files};

const MAX_FILE_MB: u64 = 1;
const METRES_PER_FOOT: f64 = 0.3048;
/// Tables round a speed, but no two constituents' are this close.
const SPEED_TOLERANCE_DEG_PER_HOUR: f64 = 0.01;

const NEW_PRESET: &str = "\
version = 1

# The tide rises and falls about this level. Set it to mean sea level's height above your datum.
[water]
level_m = 0.0
sea_drop_m = 0.0
";

/// What a table's amplitudes are measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LengthUnit {
    /// Metres.
    Metres,
    /// International feet.
    Feet,
}

/// Which cell of a row holds what.
struct Columns {
    separator: char,
    name: usize,
    amplitude: usize,
    phase: usize,
    speed: Option<usize>,
}

/// Reads a NOAA table of harmonic constituents, with phases at Greenwich, and makes a preset of it.
///
/// The table needs a header with `Name`, `Amplitude` and `Phase`. Amplitudes are in `unit`; without
/// that, in feet if the header or a title above it says so, and otherwise in metres. With `into`,
/// the result is that preset with only its `[tide]` table replaced.
pub fn tide(file: impl AsRef<Path>, unit: Option<LengthUnit>, into: Option<&Preset>) -> Result<Preset> {
    let file = file.as_ref();
    let text = files::read_text(files::open(file)?, file, MAX_FILE_MB)?.replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let fault = |index: usize, cause: String| Error::input(format!("{}:{}", file.display(), index + 1), cause);
    let (header, columns) = (lines.iter().enumerate())
        .find_map(|(index, line)| Some((index, Columns::of(line)?)))
        .ok_or_else(|| Error::input(file.display(), "has no header with the columns Name, Amplitude and Phase, so it is not a table of harmonic constituents"))?;
    let says = |words: &[&str]| {
        lines[..=header].iter().flat_map(|line| words_of(line)).any(|word| words.contains(&word.as_str()))
    };
    if says(&["local", "lst"]) && !says(&["gmt", "utc", "greenwich"]) {
        return Err(fault(header, "the phases are for local time; export the table again in GMT".to_owned()));
    }
    let unit = match (unit, says(&["feet", "foot", "ft"]), says(&["metres", "meters", "metre", "meter", "m"])) {
        (Some(unit), ..) => unit,
        (None, true, true) => {
            return Err(fault(header, "it speaks of both feet and metres; say which the amplitudes are in".to_owned()));
        }
        (None, true, false) => LengthUnit::Feet,
        (None, false, _) => LengthUnit::Metres,
    };

    let mut parts: Vec<(&Constituent, f64, f64)> = Vec::new();
    for (index, line) in
        lines.iter().enumerate().skip(header + 1).filter(|(_, line)| line.contains(char::is_alphanumeric))
    {
        let part = columns.read(line).map_err(|cause| fault(index, cause))?;
        if parts.iter().any(|(known, ..)| *known == part.0) {
            return Err(fault(index, format!("{} is listed twice", part.0.name)));
        }
        parts.push(part);
    }
    parts.retain(|(_, amplitude, _)| *amplitude > 0.0);
    if parts.is_empty() {
        return Err(Error::input(file.display(), "lists no constituent with an amplitude"));
    }

    let (scale, read_as) = if unit == LengthUnit::Feet { (METRES_PER_FOOT, "feet") } else { (1.0, "metres") };
    let table = format!(
        "\n# Data: NOAA CO-OPS. Its amplitudes were read as {read_as}, and its phases as Greenwich ones.\n[tide]\nconstituents = \"{}\"\namplitude_m = {}\nphase_deg = {}\n",
        parts.iter().map(|part| part.0.name).collect::<Vec<_>>().join(" "),
        Value::List(parts.iter().map(|part| (part.1 * scale * 1e7).round() / 1e7).collect()),
        Value::List(parts.iter().map(|part| part.2).collect()),
    );
    let mut preset = into.map_or_else(|| Preset::from_toml(NEW_PRESET), |preset| Ok(preset.clone()))?;
    preset.replace_table("tide", &table, &file.display().to_string())?;
    if into.is_none() {
        preset.set("description", format!("The tide of {}", file.file_name().unwrap_or_default().display()))?;
    }
    Ok(preset)
}

fn words_of(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Only a description, which comes last, could hold the separator.
fn cells_of(line: &str, separator: char) -> Vec<&str> {
    line.split(separator)
        .map(|cell| cell.trim().trim_matches('"').trim())
        .filter(|cell| separator != ' ' || !cell.is_empty())
        .collect()
}

impl Columns {
    fn of(header: &str) -> Option<Self> {
        ['\t', ';', ',', '|', ' '].into_iter().find_map(|separator| {
            // Between spaces, `#` and a unit in brackets belong to the word before.
            let is_own = |cell: &&str| separator != ' ' || cell.starts_with(char::is_alphabetic);
            let titles: Vec<Vec<String>> =
                cells_of(header, separator).into_iter().filter(is_own).map(words_of).collect();
            let titled = |wanted: &[&str]| {
                titles.iter().position(|words| wanted.iter().all(|wanted| words.iter().any(|word| word == wanted)))
            };
            let (name, amplitude) = (titled(&["name"]).or(titled(&["constituent"]))?, titled(&["amplitude"])?);
            let phase = titled(&["phase", "gmt"]).or(titled(&["phase"]))?;
            (name != amplitude && amplitude != phase).then(|| Self {
                separator,
                name,
                amplitude,
                phase,
                speed: titled(&["speed"]),
            })
        })
    }

    fn read(&self, line: &str) -> std::result::Result<(&'static Constituent, f64, f64), String> {
        let cells = cells_of(line, self.separator);
        let cell = |column: usize, what: &str| {
            cells.get(column).filter(|cell| !cell.is_empty()).ok_or_else(|| format!("it has no {what}"))
        };
        let number = |column: usize, what: &str, min: f64, max: f64| {
            let text = cell(column, what)?;
            let number = text.replace(',', ".").parse().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| format!("the {what} must be a number from {min} to {max}, not `{text:.40}`"))
        };
        let name = cell(self.name, "name")?;
        let constituent =
            constituents::named(name).ok_or_else(|| format!("`{name:.40}` is not one of NOAA's 37 constituents"))?;
        if let Some(speed) = self.speed.map(|column| number(column, "speed", 0.0, 360.0)).transpose()?
            && (speed - constituent.speed_deg_per_hour()).abs() > SPEED_TOLERANCE_DEG_PER_HOUR
        {
            return Err(format!(
                "the speed of {name} is {:.4}° an hour, not {speed}",
                constituent.speed_deg_per_hour()
            ));
        }
        Ok((constituent, number(self.amplitude, "amplitude", 0.0, 60.0)?, number(self.phase, "phase", -360.0, 360.0)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preset::tables::Tide;

    const TABLE: &str = "Constituent #\tName\tAmplitude\tPhase\tSpeed\tDescription\n1\tM2\t1.25\t10.5\t28.984104\tMoon, twice a day\n2\tLAM2\t0.5\t350\t29.455626\t\n3\tM8\t0\t0\t115.93642\tNone\n";

    fn read(text: &str, unit: Option<LengthUnit>, into: Option<&Preset>) -> Result<Preset> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.tsv"), text).unwrap();
        tide(folder.path().join("a.tsv"), unit, into)
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved_in_metres_or_feet() {
        let tide_of = |text: &str, unit| read(text, unit, None).unwrap().values.one::<Tide>();
        let clean = tide_of(TABLE, None);
        assert_eq!(
            (clean.constituents.as_str(), &clean.amplitude_m[..], &clean.phase_deg[..]),
            ("M2 LAM2", &[1.25, 0.5][..], &[10.5, 350.0][..])
        );
        let saved = [
            format!("\u{feff}Station 1\r\n\r\n{}", TABLE.replace('\n', "\r\n")),
            TABLE.replace('\t', ";").replace('.', ",").to_lowercase(),
            TABLE.replace('\t', "\",\"").replace('\n', "\r"),
            TABLE.replace('\t', "   ").replace("Amplitude", "Amplitude (m)"),
        ];
        saved.iter().for_each(|text| assert_eq!(tide_of(text, None), clean, "{text}"));
        for feet in
            [tide_of(TABLE, Some(LengthUnit::Feet)), tide_of(&TABLE.replace("Amplitude", "Amplitude (ft)"), None)]
        {
            assert_eq!(feet.amplitude_m, [0.381, 0.1524]);
        }
        let base = Preset::built_in("tidal-strait").unwrap();
        let mut merged = read(TABLE, None, Some(&base)).unwrap();
        assert_eq!(merged.values.one::<Tide>(), clean);
        let mut rest = base.clone();
        [&mut merged, &mut rest].into_iter().for_each(|preset| preset.remove("tide").unwrap());
        assert_eq!(merged.values, rest.values);
    }

    #[test]
    fn a_bad_table_names_its_line_and_cause() {
        let refusals = [
            (TABLE.replace("LAM2", "X9"), "a.tsv:3: `X9` is not one of"),
            (TABLE.replace("1.25", "NaN"), "a.tsv:2: the amplitude must be a number"),
            (TABLE.replace("28.984104", "30"), "the speed of M2 is 28.9841"),
            (format!("{TABLE}4\tm2\t1\t1\t28.984"), "a.tsv:5: M2 is listed twice"),
            (format!("Phases in degrees, referenced to local time\n{TABLE}"), "export the table again in GMT"),
            ("Date Time, Prediction\n2023-08-29 00:00,0.761".to_owned(), "has no header"),
        ];
        for (text, expected) in refusals {
            let error = read(&text, None, None).unwrap_err();
            assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
        }
    }
}
