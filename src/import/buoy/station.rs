//! An NDBC station's records, from its density file and the directional files that go with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::ndbc::{self, Record};
use super::{Moments, Spectrum};
use crate::files::table::Text;
use crate::files::{folder_of, name_of};
use crate::{Error, Result};

/// The directional terms: the realtime file's ending, which is also its folder, and the historical file's letter.
const TERMS: [(&str, char); 4] = [("swdir", 'd'), ("swr1", 'j'), ("swdir2", 'i'), ("swr2", 'k')];
const DENSITY_FOLDER: &str = "swden";
/// A historical file's name is the station's five characters and then a letter for its quantity.
const LETTER_AT: usize = 5;
const MAX_SPANS_LISTED: usize = 8;
/// More than a century of half-hourly records.
const MAX_RECORDS: usize = 2_000_000;

type Chosen = BTreeMap<Timestamp, Record>;

/// The record of one hour, or else the newest.
pub(super) fn read(file: &Path, text: Text<'_>, wanted: Option<Timestamp>) -> Result<Spectrum> {
    let rank = |time: Timestamp| time.duration_until(wanted.unwrap_or(Timestamp::MAX)).abs();
    let choose = |chosen: &mut Chosen, record: Record| {
        let is_eligible = wanted.is_none_or(|wanted| is_same_hour(record.time, wanted));
        if is_eligible && chosen.keys().all(|best| rank(record.time) <= rank(*best)) {
            *chosen = Chosen::from([(record.time, record)]);
        }
        Ok(())
    };
    Ok(read_chosen(file, text, wanted, choose)?.remove(0))
}

/// The records from the hour of `from` to the hour of `to`, in order of time. There is at least one.
pub(super) fn read_span(
    file: &Path,
    text: Text<'_>,
    [from, to]: [Option<Timestamp>; 2],
    most: usize,
) -> Result<Vec<Spectrum>> {
    let choose = |chosen: &mut Chosen, record: Record| {
        let time = record.time;
        let is_after = from.is_none_or(|from| from <= time || is_same_hour(from, time));
        if is_after && to.is_none_or(|to| time <= to || is_same_hour(to, time)) {
            chosen.insert(time, record);
        }
        (chosen.len() <= most).then_some(()).ok_or(format!("a timeline may have {most} records; take a shorter span"))
    };
    read_chosen(file, text, from.or(to), choose)
}

fn read_chosen(
    file: &Path,
    text: Text<'_>,
    wanted: Option<Timestamp>,
    choose: impl Fn(&mut Chosen, Record) -> std::result::Result<(), String>,
) -> Result<Vec<Spectrum>> {
    let (mut is_measured, mut chosen) = (BTreeMap::new(), Chosen::new());
    let quantity = ndbc::read(text, |record| {
        is_measured.insert(record.time, record.is_measured());
        if record.is_measured() {
            choose(&mut chosen, record)?;
        }
        (is_measured.len() <= MAX_RECORDS).then_some(()).ok_or(format!("the limit is {MAX_RECORDS} records"))
    })?;
    let looks_directional = chosen.values().any(|record| record.is_whole_numbers);
    if quantity.map_or(looks_directional || is_named_for_a_term(file), |quantity| quantity != "spec") {
        return Err(Error::input(
            file.display(),
            "holds directions, so it is not a density file; give the `.data_spec`, `w` or `swden` file, and this one is read from beside it",
        ));
    }
    if chosen.is_empty() {
        return Err(Error::input(file.display(), why_none(&is_measured, wanted)));
    }
    let terms = TERMS.iter().map(|term| sibling(file, term).map_or(Ok(Chosen::new()), |path| term_at(&path, &chosen)));
    let terms = terms.collect::<Result<Vec<Chosen>>>()?;
    let spectrum = |record: Record| Spectrum {
        place: format!("{}:{}", file.display(), record.line),
        moments: moments_at(record.time, &terms),
        time: Some(record.time),
        frequency_hz: record.frequency_hz,
        density: record.values,
        assumed_spread_deg: None,
    };
    Ok(chosen.into_values().map(spectrum).collect())
}

fn is_same_hour(a: Timestamp, b: Timestamp) -> bool {
    a.as_second().div_euclid(3600) == b.as_second().div_euclid(3600)
}

/// The name in lower case, with no `.gz`.
fn plain(path: &Path) -> String {
    name_of(path).to_lowercase().trim_end_matches(".gz").to_owned()
}

/// The letter in a historical file's name.
fn letter_of(file: &Path) -> Option<char> {
    let name = plain(file);
    let mut rest = name.get(LETTER_AT..)?.chars();
    rest.next().filter(|_| rest.take(4).filter(char::is_ascii_digit).count() == 4)
}

/// The folder that names the file's quantity, and the month's folder within that, where there is one.
fn quantity_folder(file: &Path) -> Option<(PathBuf, Option<String>)> {
    let own = folder_of(file).canonicalize().ok()?;
    let is_named = |folder: &Path| plain(folder) == DENSITY_FOLDER || TERMS.iter().any(|term| plain(folder) == term.0);
    match own.parent() {
        _ if is_named(&own) => Some((own, None)),
        above => above.filter(|above| is_named(above)).map(|above| (above.to_owned(), Some(plain(&own)))),
    }
}

fn is_named_for_a_term(file: &Path) -> bool {
    let (letter, folder) = (letter_of(file), quantity_folder(file).map(|(folder, _)| plain(&folder)));
    letter != Some('w') && TERMS.iter().any(|term| letter == Some(term.1) || folder.as_deref() == Some(term.0))
}

fn why_none(is_measured: &BTreeMap<Timestamp, bool>, wanted: Option<Timestamp>) -> String {
    let measured = || is_measured.iter().filter(|(_, is_measured)| **is_measured).map(|(time, _)| *time);
    let nearest = wanted.and_then(|wanted| measured().min_by_key(|time| time.duration_until(wanted).abs()));
    let Some((wanted, nearest)) = wanted.zip(nearest) else { return "holds no measured record".to_owned() };
    let trouble = match is_measured.keys().any(|time| is_same_hour(*time, wanted)) {
        true => "has only missing values for",
        false => "has no record in the hour of",
    };
    format!("{trouble} {}; the nearest is {}. It has {}", stamp(wanted), stamp(nearest), spans(measured(), wanted))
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
fn moments_at(time: Timestamp, terms: &[Chosen]) -> Vec<Moments> {
    let harmonic = |[bearings, lengths]: &[Chosen; 2]| {
        let (bearings, lengths) = (bearings.get(&time)?, lengths.get(&time)?);
        // Historical files count in hundredths, but for some that have been converted.
        let in_hundredths = lengths.is_whole_numbers || lengths.values.iter().flatten().any(|length| *length > 1.0);
        let (scale, pairs) = (if in_hundredths { 100.0 } else { 1.0 }, bearings.values.iter().zip(&lengths.values));
        Some(pairs.map(|(bearing, length)| Some(((*bearing)?, (*length)? / scale))).collect())
    };
    terms.as_chunks().0.iter().map_while(harmonic).collect()
}

fn term_at(path: &Path, densities: &Chosen) -> Result<Chosen> {
    let mut found = Chosen::new();
    ndbc::read(super::open(path)?, |record| {
        let Some(density) = densities.get(&record.time).filter(|_| record.is_measured()) else { return Ok(()) };
        let is_alike = record.frequency_hz == density.frequency_hz;
        found.insert(record.time, record);
        is_alike.then_some(()).ok_or("its frequencies differ from the density file's".to_owned())
    })?;
    Ok(found)
}

/// What `folder` holds by that name, zipped or not, in either letter case.
fn entry_in(folder: &Path, name: &str) -> Option<PathBuf> {
    crate::files::disk::paths_in(folder).into_iter().filter(|path| plain(path) == name).min()
}

/// The file that holds one term: beside `file`, or in the term's own folder, as NDBC lays out its years and months.
fn sibling(file: &Path, &(ending, letter): &(&str, char)) -> Option<PathBuf> {
    let own = plain(file);
    let name = match own.get(..LETTER_AT).zip(own.get(LETTER_AT..).and_then(|rest| rest.strip_prefix('w'))) {
        _ if own.contains("data_spec") => own.replace("data_spec", ending),
        Some((station, year)) => format!("{station}{letter}{year}"),
        None => own.replace(DENSITY_FOLDER, ending),
    };
    let beside = entry_in(folder_of(file), &name).filter(|_| name != own);
    beside.or_else(|| {
        let (densities, month) = quantity_folder(file)?;
        let folder = entry_in(densities.parent()?, ending)?;
        entry_in(&month.map_or(Some(folder.clone()), |month| entry_in(&folder, &month))?, &name)
    })
}
