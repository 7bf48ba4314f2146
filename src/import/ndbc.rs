//! Reads one of NOAA NDBC's spectral files: a value for each frequency band, hour by hour.

use std::collections::BTreeMap;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;
use jiff::tz::Offset;

use crate::{Error, Result, files};

/// After unzipping. A year of half-hourly records is about 6 MB.
const MAX_FILE_MB: u64 = 256;
/// NDBC's mark for no measurement is 999, or 9999 in wider columns.
const MISSING: [f64; 2] = [999.0, 9999.0];

/// One hour's values.
#[derive(Debug, Clone)]
pub(super) struct Record {
    pub line: usize,
    pub frequency_hz: Vec<f64>,
    pub values: Vec<Option<f64>>,
}

#[derive(Debug)]
pub(super) struct Records {
    /// False for the realtime format, which gives each value with its frequency.
    pub historical: bool,
    /// What a realtime header calls the values, such as `spec` or `alpha1`.
    pub quantity: Option<String>,
    pub by_time: BTreeMap<Timestamp, Record>,
}

struct Header {
    date_columns: usize,
    /// Empty in the realtime format.
    frequency_hz: Vec<f64>,
    quantity: Option<String>,
}

pub(super) fn read(path: &Path) -> Result<Records> {
    let file = files::open(path)?;
    let text = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
        files::read_text(MultiGzDecoder::new(file), path, MAX_FILE_MB)?
    } else {
        files::read_text(file, path, MAX_FILE_MB)?
    };
    let at_line = |line: usize, cause: String| Error::input(format!("{}:{line}", path.display()), cause);
    let (mut header, mut by_time) = (None, BTreeMap::new());
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let words: Vec<&str> =
            text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty()).collect();
        if let Some(found) = Header::read(&words) {
            header = Some(found.map_err(|cause| at_line(line, cause))?);
        } else if let Some(header) = &header
            && words.first().is_some_and(|word| !word.starts_with('#'))
        {
            let (time, record) = header.record(&words, line).map_err(|cause| at_line(line, cause))?;
            by_time.insert(time, record);
        }
    }
    let header = header.ok_or_else(|| {
        Error::input(path.display(), "is not an NDBC spectral file: no line starts with `YY MM DD hh`")
    })?;
    Ok(Records { historical: !header.frequency_hz.is_empty(), quantity: header.quantity, by_time })
}

impl Header {
    /// None for a line that is not a header.
    fn read(words: &[&str]) -> Option<std::result::Result<Self, String>> {
        let words: Vec<String> = words
            .iter()
            .map(|word| word.trim_start_matches('#').to_lowercase())
            .filter(|word| !word.is_empty())
            .collect();
        let [year, month, day, hour, rest @ ..] = words.as_slice() else { return None };
        if !(year == "yy" || year == "yyyy") || [month, day, hour] != ["mm", "dd", "hh"] {
            return None;
        }
        let minutes = usize::from(rest.first().is_some_and(|word| word == "mm"));
        let (date_columns, rest) = (4 + minutes, &rest[minutes..]);
        if rest.iter().any(|word| word.starts_with("(freq")) {
            let quantity = rest.iter().find_map(|word| word.strip_suffix("_1")).map(str::to_owned);
            return Some(Ok(Self { date_columns, frequency_hz: Vec::new(), quantity }));
        }
        let frequencies: std::result::Result<Vec<f64>, _> = rest.iter().map(|word| word.parse()).collect();
        Some(match frequencies {
            Ok(frequency_hz) if frequency_hz.len() >= 2 => Ok(Self { date_columns, frequency_hz, quantity: None }),
            _ => Err("the header lists no frequencies, so this is not a spectrum; use the station's `.data_spec` file or its historical `w` file".to_owned()),
        })
    }

    fn record(&self, words: &[&str], line: usize) -> std::result::Result<(Timestamp, Record), String> {
        let (date, rest) = words.split_at_checked(self.date_columns).ok_or("the row ends inside its date")?;
        let time = date_of(date).ok_or_else(|| format!("`{}` is not a date and time", date.join(" ")))?;
        if !self.frequency_hz.is_empty() {
            if rest.len() != self.frequency_hz.len() {
                return Err(format!(
                    "the row has {} values, but the header has {} frequencies",
                    rest.len(),
                    self.frequency_hz.len()
                ));
            }
            let values = rest.iter().map(|word| value_of(word)).collect::<std::result::Result<_, _>>()?;
            return Ok((time, Record { line, frequency_hz: self.frequency_hz.clone(), values }));
        }
        // The density file has one more column first: the frequency that parts swell from wind sea.
        let (pairs, left_over) =
            rest.get(usize::from(self.quantity.as_deref() == Some("spec"))..).unwrap_or_default().as_chunks();
        if pairs.len() < 2 || !left_over.is_empty() {
            return Err("the row is cut short: each band is a value and then its frequency in brackets".to_owned());
        }
        let mut record = Record { line, frequency_hz: Vec::new(), values: Vec::new() };
        for [value, frequency] in pairs {
            let number = frequency.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')?.parse().ok());
            record.frequency_hz.push(number.ok_or_else(|| format!("`{frequency}` is not a frequency in brackets"))?);
            record.values.push(value_of(value)?);
        }
        Ok((time, record))
    }
}

fn value_of(word: &str) -> std::result::Result<Option<f64>, String> {
    match word.parse::<f64>() {
        _ if word.eq_ignore_ascii_case("mm") => Ok(None),
        Ok(number) if MISSING.contains(&number) => Ok(None),
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(Some(number)),
        _ => Err(format!("`{word:.40}` is not a number of zero or more")),
    }
}

fn date_of(words: &[&str]) -> Option<Timestamp> {
    let year: i16 = words[0].parse().ok()?;
    // NDBC's records begin in 1970.
    let year = match year {
        0..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    };
    let part = |column: usize| words.get(column).map_or(Some(0), |word| word.parse().ok());
    let civil = jiff::civil::DateTime::new(year, part(1)?, part(2)?, part(3)?, part(4)?, 0, 0).ok()?;
    Offset::UTC.to_timestamp(civil).ok()
}
