//! One hour of a wave buoy's record as a preset.

use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::ndbc::{self, Record, Records};
use crate::preset::key::Value;
use crate::{Error, Preset, Result, Sea, files};

/// The directional terms: the preset's key, the realtime file's ending and the historical file's letter.
const TERMS: [(&str, &str, char); 4] =
    [("alpha1_deg", "swdir", 'd'), ("r1", "swr1", 'j'), ("alpha2_deg", "swdir2", 'i'), ("r2", "swr2", 'k')];
/// A historical file's name is the station's five characters and then a letter for its quantity.
const LETTER_AT: usize = 5;
const MAX_SPANS_LISTED: usize = 8;

const NEW_PRESET: &str = "\
version = 1

[water]
sea_drop_m = 0.0

# Not measured. Beside a spectrum, the wind adds only ripples and foam.
[wind]
speed_mps = 7.0
";

const NO_DIRECTIONS: &str = "\
# The record has no directions, so these two are assumed. Edit them if you know better.
from_deg = 270.0
spread_deg = 30.0
";

/// Reads a NOAA NDBC spectral density file, realtime or historical, with the directional files
/// that lie beside it, and makes a self-contained preset of one record.
///
/// `at` is an RFC 3339 date. It picks the record stamped with it or, failing that, the nearest
/// in the same hour; without it the newest is taken. With `into`, the result is that preset with
/// only its `[spectrum]` table replaced.
pub fn buoy(file: impl AsRef<Path>, at: Option<&str>, into: Option<&Preset>) -> Result<Preset> {
    let file = file.as_ref();
    let wanted = at
        .map(|text| {
            text.parse::<Timestamp>()
                .map_err(|_| Error::input(text, "is not a date and time with its zone, such as 2020-06-01T08:50Z"))
        })
        .transpose()?;
    let densities = ndbc::read(file)?;
    refuse_directional(file, &densities)?;
    let (time, record) = choose(&densities, wanted).map_err(|cause| Error::input(file.display(), cause))?;

    let mut table = format!("\n# Measured at {time}. Data: NOAA National Data Buoy Center.\n[spectrum]\n");
    let directions = read_directions(file, densities.historical, time, record)?;
    if directions.is_empty() {
        table += NO_DIRECTIONS;
    }
    let missing = record.values.iter().filter(|value| value.is_none()).count();
    if missing > 0 {
        table += &format!(
            "# {missing} of the densities were missing. They are filled in from their neighbours, or are zero at the ends.\n"
        );
    }
    let density = filled(record);
    for (key, list) in
        [("frequency_hz", record.frequency_hz.clone()), ("density_m2_per_hz", density)].into_iter().chain(directions)
    {
        table += &format!("{key} = {}\n", Value::List(list));
    }

    let mut preset = into.map_or_else(|| Preset::from_toml(NEW_PRESET), |preset| Ok(preset.clone()))?;
    preset.replace_table("spectrum", &table, &format!("{}:{}", file.display(), record.line))?;
    if into.is_none() {
        let state = Sea::new(&preset)?.state();
        let from_deg = state.from_deg.unwrap_or(0.0).round();
        preset.set("description", format!("{} at {time}", name_of(file)))?;
        preset.set("epoch", time)?;
        preset.set("wind.from_deg", from_deg)?;
        preset.set("camera.y_m", (3.0 + 1.5 * state.significant_height_m).round())?;
        preset.set("camera.heading_deg", from_deg)?;
    }
    Ok(preset)
}

/// A record's values, linear across any that are missing.
fn filled(record: &Record) -> Vec<f64> {
    let known = |band: usize| Some((record.frequency_hz[band], record.values[band]?));
    let value = |band: usize| {
        let ((low_hz, low), (high_hz, high)) =
            ((0..=band).rev().find_map(known)?, (band..record.values.len()).find_map(known)?);
        Some(low + (high - low) * (record.frequency_hz[band] - low_hz) / (high_hz - low_hz).max(f64::MIN_POSITIVE))
    };
    (0..record.values.len()).map(|band| value(band).unwrap_or(0.0)).collect()
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Directions look just like densities, and would make an enormous sea.
fn refuse_directional(file: &Path, records: &Records) -> Result<()> {
    let name = name_of(file).to_lowercase();
    let named_for_a_term = name.get(LETTER_AT..).is_some_and(|rest| {
        TERMS.iter().any(|(.., letter)| {
            rest.strip_prefix(*letter).is_some_and(|year| year.starts_with(|c: char| c.is_ascii_digit()))
        })
    });
    if records.quantity.as_ref().map_or(named_for_a_term, |quantity| quantity != "spec") {
        return Err(Error::input(
            file.display(),
            "holds directions, not energy; give the `.data_spec` or `w` file, and this one is read from beside it",
        ));
    }
    Ok(())
}

fn choose(records: &Records, wanted: Option<Timestamp>) -> std::result::Result<(Timestamp, &Record), String> {
    let measured = || {
        records
            .by_time
            .iter()
            .filter(|(_, record)| record.values.iter().any(Option::is_some))
            .map(|(time, record)| (*time, record))
    };
    let newest = measured().next_back().ok_or("holds no measured record")?;
    let Some(wanted) = wanted else { return Ok(newest) };
    let same_hour = |time: &Timestamp| time.as_second().div_euclid(3600) == wanted.as_second().div_euclid(3600);
    let apart = |(time, _): &(Timestamp, &Record)| time.duration_until(wanted).abs();
    measured().filter(|(time, _)| same_hour(time)).min_by_key(apart).ok_or_else(|| {
        let trouble = if records.by_time.keys().any(same_hour) {
            "has only missing values for"
        } else {
            "has no record in the hour of"
        };
        let nearest = measured().min_by_key(apart).unwrap_or(newest).0;
        format!(
            "{trouble} {}; the nearest is {}. It has {}",
            stamp(wanted),
            stamp(nearest),
            spans(measured().map(|(time, _)| time), wanted)
        )
    })
}

fn stamp(time: Timestamp) -> String {
    time.strftime("%Y-%m-%dT%H:%MZ").to_string()
}

/// The runs of unbroken hours, or those around `wanted` where there are many.
fn spans(times: impl Iterator<Item = Timestamp>, wanted: Timestamp) -> String {
    let times: Vec<Timestamp> = times.collect();
    let runs: Vec<&[Timestamp]> =
        times.chunk_by(|a, b| a.duration_until(*b) <= SignedDuration::from_mins(75)).collect();
    let around = runs.partition_point(|run| run[0] < wanted).saturating_sub(MAX_SPANS_LISTED / 2);
    let listed =
        runs.iter().skip(around.min(runs.len().saturating_sub(MAX_SPANS_LISTED))).take(MAX_SPANS_LISTED).map(|run| {
            match run {
                [first, .., last] => format!("\n  {} to {}", stamp(*first), stamp(*last)),
                _ => format!("\n  {}", stamp(run[0])),
            }
        });
    let which = if runs.len() > MAX_SPANS_LISTED { "the nearest unbroken runs are" } else { "in these unbroken runs" };
    format!(
        "{} records from {} to {}; {which}:{}",
        times.len(),
        stamp(times[0]),
        stamp(times[times.len() - 1]),
        listed.collect::<String>()
    )
}

/// Each pair of terms counts only if both are there, and the second pair only with the first.
fn read_directions(
    file: &Path,
    historical: bool,
    time: Timestamp,
    density: &Record,
) -> Result<Vec<(&'static str, Vec<f64>)>> {
    let mut found = Vec::new();
    for [bearing, length] in TERMS.as_chunks().0 {
        let read = |(_, ending, letter): &(&str, &str, char)| {
            sibling(file, historical, ending, *letter).map_or(Ok(None), |path| term_at(&path, time, density))
        };
        let (Some(bearings), Some(lengths)) = (read(bearing)?, read(length)?) else { break };
        // Historical files count in hundredths. A band with no direction is spread all round.
        let scale = if historical { 100.0 } else { 1.0 };
        let lengths = bearings
            .iter()
            .zip(lengths)
            .map(|(bearing, length)| bearing.and(length).map_or(0.0, |length| length / scale))
            .collect();
        found.extend([(bearing.0, bearings.into_iter().map(Option::unwrap_or_default).collect()), (length.0, lengths)]);
    }
    Ok(found)
}

fn term_at(path: &Path, time: Timestamp, density: &Record) -> Result<Option<Vec<Option<f64>>>> {
    let Some(record) =
        ndbc::read(path)?.by_time.remove(&time).filter(|record| record.values.iter().any(Option::is_some))
    else {
        return Ok(None);
    };
    if record.frequency_hz != density.frequency_hz {
        return Err(Error::input(
            format!("{}:{}", path.display(), record.line),
            "its frequencies differ from the density file's",
        ));
    }
    Ok(Some(record.values))
}

/// The file beside `file` that holds one term, zipped or not, in either letter case.
fn sibling(file: &Path, historical: bool, ending: &str, letter: char) -> Option<PathBuf> {
    let plain = |path: &Path| name_of(path).to_lowercase().trim_end_matches(".gz").to_owned();
    let name = plain(file);
    let wanted = if historical {
        format!("{}{letter}{}", name.get(..LETTER_AT)?, name[LETTER_AT..].strip_prefix('w')?)
    } else {
        name.contains("data_spec").then(|| name.replace("data_spec", ending))?
    };
    files::folder_of(file)
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| plain(path) == wanted)
        .min()
}
