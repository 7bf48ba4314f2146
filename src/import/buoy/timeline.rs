//! A span of a station's records as weather keyframes.

use std::path::Path;

use jiff::Timestamp;

use super::{NDBC, NEW_PRESET, date_in, framing, ndbc, open, station};
use crate::preset::tables::{Keyframe, Measured, Typed};
use crate::{Error, Preset, Result, Time, Weather, files};

/// Reads the records of a NOAA NDBC station from one hour to another, and makes a `[[weather]]` keyframe of each.
///
/// The file is as for [`buoy`](super::buoy). `from` and `to` are RFC 3339 dates; left out, they are the file's first
/// and last records. The waves blend across hours that are missing. With `into`, the result is that preset with the
/// timeline in place of any that it had, on the preset's own clock.
pub fn buoy_timeline(
    file: impl AsRef<Path>,
    from: Option<&str>,
    to: Option<&str>,
    into: Option<&Preset>,
) -> Result<Preset> {
    let (file, span) = (file.as_ref(), [from.map(date_in).transpose()?, to.map(date_in).transpose()?]);
    if let [Some(from), Some(to)] = span
        && to < from
    {
        return Err(Error::input(to, format!("is earlier than the timeline's start, {from}")));
    }
    let text = open(file)?;
    if !ndbc::is_its_format(&text.preamble) {
        return Err(Error::input(
            file.display(),
            "is not an NDBC spectral file, and only those hold more than one time",
        ));
    }
    let spectra = station::read_span(file, text, span, Keyframe::TABLE.most_repeats())?;
    let times = Vec::from_iter(spectra.iter().filter_map(|spectrum| spectrum.time));
    let mut tables = spectra.iter().map(super::Spectrum::table).collect::<Result<Vec<Measured>>>()?;
    lend_directions(&mut tables);
    let base = match into {
        Some(preset) => without_timeline(preset)?,
        None => framed(&format!("{} at {}", files::name_of(file), times[0]), times[0], &tables[0])?,
    };
    let times = times.iter().map(|time| base.time_after_1970(time.as_nanosecond()).as_secs());
    with_timeline(&base, times.zip(tables)).map_err(|error| error.within(&file.display().to_string()))
}

/// A new preset with no keyframes yet, that faces the first record's waves.
fn framed(description: &str, epoch: Timestamp, first: &Measured) -> Result<Preset> {
    let mut preset = Preset::from_toml(&format!("# {NDBC}\n\n{NEW_PRESET}"))?;
    preset.set("description", toml_edit::Value::from(description))?;
    preset.set("epoch", epoch)?;
    let facing = framing(&with_timeline(&preset, [(0.0, first.clone())])?)?;
    facing.into_iter().try_for_each(|(key, value)| preset.set(key, value))?;
    Ok(preset)
}

/// What an import of `old`'s own records would have written. None if a keyframe has no spectrum.
#[cfg(feature = "cli")]
pub(in crate::import) fn timeline_afresh(old: &Preset) -> Option<Preset> {
    let records = old.values.all::<Keyframe>().map(|keyframe| Some((keyframe.time_s, keyframe.spectrum()?)));
    let (records, root) = (records.collect::<Option<Vec<_>>>()?, old.values.one::<crate::preset::tables::Root>());
    let description = if root.description.ends_with(&format!(" at {}", root.epoch)) { &root.description } else { "" };
    with_timeline(&framed(description, root.epoch, &records.first()?.1).ok()?, records).ok()
}

/// An hour whose directions are missing takes those of the nearest that has them, or its waves would swing round.
fn lend_directions(tables: &mut [Measured]) {
    let lenders = Vec::from_iter((0..tables.len()).filter(|index| !tables[*index].r1.is_empty()));
    for index in 0..tables.len() {
        let alike = lenders.iter().filter(|lender| {
            tables[index].r1.is_empty() && tables[**lender].frequency_hz == tables[index].frequency_hz
        });
        if let Some(lender) = alike.min_by_key(|lender| lender.abs_diff(index)) {
            tables[index] =
                Measured { density_m2_per_hz: tables[index].density_m2_per_hz.clone(), ..tables[*lender].clone() };
        }
    }
}

fn without_timeline(preset: &Preset) -> Result<Preset> {
    if let Some(index) = preset.values.all::<Keyframe>().position(|keyframe| keyframe.frequency_hz.is_empty()) {
        return Err(Error::input(
            format!("weather.{index}"),
            "is a keyframe with no spectrum, which the timeline would replace; take it out first",
        ));
    }
    let mut cleared = preset.clone();
    cleared.remove_all(&Keyframe::TABLE, 0..preset.values.of(&Keyframe::TABLE).len())?;
    Ok(cleared)
}

/// Each keyframe has the preset's own wind and cloud, since a wave buoy's files hold neither.
fn with_timeline(preset: &Preset, records: impl IntoIterator<Item = (f64, Measured)>) -> Result<Preset> {
    let (steady, mut preset) = (Weather::steady(preset, Time::ZERO).keyframe(), preset.clone());
    let keyframe = |(time_s, table): (f64, Measured)| {
        let Measured { frequency_hz, density_m2_per_hz, alpha1_deg, r1, alpha2_deg, r2, .. } = table;
        Keyframe {
            time_s,
            surge: 0.0,
            frequency_hz,
            density_m2_per_hz,
            alpha1_deg,
            r1,
            alpha2_deg,
            r2,
            ..steady.clone()
        }
    };
    preset.append(&Vec::from_iter(records.into_iter().map(keyframe)))?;
    Ok(preset)
}
