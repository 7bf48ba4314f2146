//! Reads one of NOAA NDBC's spectral files: a value for each frequency band, hour by hour.

use std::io::BufRead;

use jiff::Timestamp;
use jiff::tz::Offset;

use super::{MAX_BANDS, MISSING};
use crate::files::table::Text;
use crate::{Error, Result};

/// So few densities could all be whole numbers.
const FEW_BANDS: usize = 20;

/// One hour's values.
#[derive(Debug, Clone)]
pub(super) struct Record {
    pub line: usize,
    pub time: Timestamp,
    pub frequency_hz: Vec<f64>,
    pub values: Vec<Option<f64>>,
    /// No value has a decimal point, as in historical files of directions.
    pub is_whole_numbers: bool,
}

impl Record {
    pub fn is_measured(&self) -> bool {
        self.values.iter().any(Option::is_some)
    }
}

struct Header {
    date_columns: usize,
    /// Empty in the realtime format.
    frequency_hz: Vec<f64>,
    quantity: Option<String>,
}

fn words_in(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).filter(|word| !word.is_empty()).collect()
}

pub(super) fn is_its_format(preamble: &str) -> bool {
    preamble.lines().any(|line| Header::read(&words_in(line)).is_some())
}

/// Hands over each record in turn. Returns what a realtime header calls the values, such as `spec` or `alpha1`.
pub(super) fn read(
    text: Text<'_>,
    mut take: impl FnMut(Record) -> std::result::Result<(), String>,
) -> Result<Option<String>> {
    let (name, mut header) = (text.name.clone(), None);
    for (line, text) in (1..).zip(text.after(0).lines()) {
        let at_line = |cause: String| Error::input(format!("{name}:{line}"), cause);
        let text = text.map_err(|cause| Error::input(&name, cause))?;
        let words = words_in(&text);
        if words.len() > 2 * MAX_BANDS {
            return Err(at_line(format!("has more than the limit of {MAX_BANDS} bands")));
        } else if let Some(found) = Header::read(&words) {
            header = Some(found.map_err(at_line)?);
        } else if let Some(header) = &header
            && words.first().is_some_and(|word| !word.starts_with('#'))
        {
            header.record(&words, line).and_then(&mut take).map_err(at_line)?;
        }
    }
    let header =
        header.ok_or_else(|| Error::input(name, "is not an NDBC spectral file: no line starts with `YY MM DD hh`"))?;
    Ok(header.quantity)
}

impl Header {
    /// None for a line that is not a header.
    fn read(words: &[&str]) -> Option<std::result::Result<Self, String>> {
        words.first().filter(|first| !first.starts_with(|c: char| c.is_ascii_digit()))?;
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

    fn record(&self, words: &[&str], line: usize) -> std::result::Result<Record, String> {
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
            let is_whole_numbers = rest.len() > FEW_BANDS && !rest.iter().any(|word| word.contains('.'));
            return Ok(Record { line, time, frequency_hz: self.frequency_hz.clone(), values, is_whole_numbers });
        }
        // The density file has one more column first: the frequency that parts swell from wind sea.
        let (pairs, left_over) =
            rest.get(usize::from(self.quantity.as_deref() == Some("spec"))..).unwrap_or_default().as_chunks();
        if pairs.len() < 2 || !left_over.is_empty() {
            return Err("the row is cut short: each band is a value and then its frequency in brackets".to_owned());
        }
        let mut record = Record { line, time, frequency_hz: Vec::new(), values: Vec::new(), is_whole_numbers: false };
        for [value, frequency] in pairs {
            let number = frequency.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')?.parse().ok());
            record.frequency_hz.push(number.ok_or_else(|| format!("`{frequency}` is not a frequency in brackets"))?);
            record.values.push(value_of(value)?);
        }
        Ok(record)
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
