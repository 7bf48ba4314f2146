//! Reads a table of named columns as spreadsheets save it, a row at a time.

use std::io::{BufRead, BufReader, Cursor, Read};

use crate::time::MAX_SECONDS;
use crate::{Error, Preset, Result, Time, files};

/// The column of times, which are seconds or dates.
const TIME: &str = "t";
/// Other names for columns.
const ALIASES: [(&str, &[&str]); 3] = [
    (TIME, &["time", "timestamp", "date", "datetime", "date time", "seconds"]),
    ("fov", &["field of view"]),
    ("heading", &["yaw", "bearing"]),
];
/// The units that a column's name may give, and the other units that it may end in with no brackets.
const UNITS: [&str; 12] = ["", "m", "metres", "meters", "s", "sec", "seconds", "utc", "gmt", "deg", "degrees", "°"];
const OTHER_UNITS: [&str; 8] = ["ft", "km", "cm", "mm", "ms", "min", "h", "rad"];
/// In order of preference: a comma may also be a decimal mark.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
/// The header must start within this much of the file.
const PREAMBLE_BYTES: u64 = 1 << 16;
/// No line may be longer.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The columns that a table must have, in the order that a table with no header has them, and those that it may have.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub needed: &'static [&'static str],
    pub optional: &'static [&'static str],
}

/// Where the table starts and how it is laid out.
struct Layout {
    /// Lines above the first row of data.
    skipped: usize,
    separator: u8,
    /// Each column that is there, and where.
    columns: Vec<(&'static str, usize)>,
    /// How many cells the header or the first row has.
    width: usize,
}

/// The rows of one file. An error names the file and the line.
pub(crate) struct Rows<'a> {
    name: String,
    /// Whose epoch dates count from.
    preset: &'a Preset,
    layout: Layout,
    rows: csv::Reader<Box<dyn Read>>,
    row: csv::StringRecord,
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only a camera path has rules across rows"))]
    pub line: u64,
    pub time: Option<Time>,
    numbers: Vec<(&'static str, f64)>,
}

impl Row {
    pub fn get(&self, column: &str) -> Option<f64> {
        self.numbers.iter().find(|(name, _)| *name == column).map(|(_, number)| *number)
    }
}

impl<'a> Rows<'a> {
    pub fn new(bytes: impl Read + 'static, name: String, columns: Columns, preset: &'a Preset) -> Result<Self> {
        let mut text = BufReader::new(Lines { text: files::decoded(bytes), length: 0, after_return: false });
        let mut preamble = Vec::new();
        let read = text
            .by_ref()
            .take(PREAMBLE_BYTES)
            .read_to_end(&mut preamble)
            .and_then(|_| text.read_until(b'\n', &mut preamble));
        read.map_err(|cause| Error::input(&name, cause))?;
        let lines: Vec<&[u8]> = preamble.split_inclusive(|byte| *byte == b'\n').collect();
        let layout = Layout::find(&lines, columns).map_err(|cause| Error::input(&name, cause))?;
        let data: Box<dyn Read> = Box::new(Cursor::new(lines[layout.skipped..].concat()).chain(text));
        Ok(Self { name, preset, rows: reader(layout.separator, data), layout, row: csv::StringRecord::new() })
    }

    fn read(&mut self) -> Result<Option<Row>> {
        while self.rows.read_record(&mut self.row).map_err(|cause| Error::input(&self.name, cause))? {
            let cells = cells_of(&self.row, self.layout.separator);
            // A spreadsheet's #N/A is not a remark.
            if cells.first().is_none_or(|cell| *cell == "#" || cell.starts_with("# ")) {
                continue;
            }
            // The reader has just passed the row's line end, which every line is given.
            let line = self.layout.skipped as u64 + self.rows.position().line() - 1;
            let row = self
                .layout
                .row(&cells, self.preset)
                .map_err(|cause| Error::input(format!("{}:{line}", self.name), cause))?;
            return Ok(Some(Row { line, ..row }));
        }
        Ok(None)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl Layout {
    fn find(lines: &[&[u8]], Columns { needed, optional }: Columns) -> std::result::Result<Self, String> {
        let (mut first_numbers, mut nearest) = (None, None);
        for (index, line) in lines.iter().enumerate() {
            for separator in SEPARATORS {
                let Some(Ok(row)) = reader(separator, line.strip_prefix(b"#").unwrap_or(line)).into_records().next()
                else {
                    continue;
                };
                let cells = cells_of(&row, separator);
                let named = |name: &'static str| {
                    let is_it = |cell: &str| name_in(cell).0 == name;
                    (name, (0..cells.len()).filter(|column| is_it(cells[*column])).collect::<Vec<_>>())
                };
                let found: Vec<_> = needed
                    .iter()
                    .chain(optional)
                    .map(|name| named(name))
                    .filter(|(_, places)| !places.is_empty())
                    .collect();
                let missing: Vec<&str> =
                    needed.iter().copied().filter(|name| found.iter().all(|(known, _)| known != name)).collect();
                if missing.is_empty() {
                    if let Some((name, _)) = found.iter().find(|(_, places)| places.len() > 1) {
                        return Err(format!("line {} has more than one column named {name}", index + 1));
                    }
                    let has_other_unit = |cell: &&str| !UNITS.contains(&name_in(cell).1.as_str());
                    if let Some(cell) = found.iter().map(|(_, places)| cells[places[0]]).find(has_other_unit) {
                        return Err(format!(
                            "line {} has the column `{cell:.40}`, but units must be metres, seconds and degrees",
                            index + 1
                        ));
                    }
                    let columns = found.into_iter().map(|(name, places)| (name, places[0])).collect();
                    return Ok(Self { skipped: index + 1, separator, columns, width: cells.len() });
                }
                if missing == ["z"] && !needed.contains(&"y") && !named("y").1.is_empty() {
                    return Err(format!(
                        "line {} has columns x and y, but y is up: name the southward column z",
                        index + 1
                    ));
                }
                if 2 * missing.len() < needed.len() {
                    nearest =
                        nearest.or(Some(format!("line {} has no column named {}", index + 1, missing.join(" or "))));
                }
                if first_numbers.is_none()
                    && !line.starts_with(b"#")
                    && cells.len() > 1
                    && cells.iter().all(|cell| number_in(cell, separator).is_ok())
                {
                    let columns = needed.iter().chain(optional).copied().zip(0..cells.len()).collect();
                    first_numbers = Some(Self { skipped: index, separator, columns, width: cells.len() });
                }
            }
        }
        // A third number beside x and z could as well be y as a time.
        let most = needed.len() + optional.iter().take_while(|name| **name != TIME).count();
        let is_remark = |line: &&[u8]| line.trim_ascii().first().is_none_or(|byte| *byte == b'#');
        first_numbers
            .filter(|layout| {
                (needed.len()..=most).contains(&layout.width) && lines[..layout.skipped].iter().all(is_remark)
            })
            .ok_or_else(|| {
                nearest.unwrap_or(format!(
                    "needs a header with columns named {}, or just those columns of numbers",
                    needed.join(", ")
                ))
            })
    }

    fn row(&self, cells: &[&str], preset: &Preset) -> std::result::Result<Row, String> {
        if cells.len() > self.width {
            return Err(format!(
                "the row has {} cells where {} were expected; is a comma also the decimal mark?",
                cells.len(),
                self.width
            ));
        }
        let mut row = Row::default();
        for &(name, column) in &self.columns {
            let cell = cells.get(column).filter(|cell| !cell.is_empty()).ok_or_else(|| format!("{name} is empty"))?;
            let has_decimal_commas =
                || cells.iter().any(|cell| cell.contains(',') && number_in(cell, self.separator).is_ok());
            if self.separator == b';' && could_be_thousands(cell, '.') && has_decimal_commas() {
                return Err(format!(
                    "{name} is `{cell}`, in which the point could mark thousands, since the row has decimal commas"
                ));
            }
            match (name, number_in(cell, self.separator)) {
                (TIME, Ok(seconds)) if seconds.abs() <= MAX_SECONDS => row.time = Some(Time::from_secs(seconds)),
                (TIME, _) => {
                    let date = cell
                        .parse::<jiff::Timestamp>()
                        .map_err(|_| format!("t is `{cell:.40}`, which is neither seconds nor a date with its zone, such as 2020-06-02T02:50:00Z"))?;
                    row.time = Some(preset.time_after_1970(date.as_nanosecond()));
                }
                (_, number) => {
                    row.numbers.push((name, number.map_err(|cause| format!("{name} is `{cell:.40}`, {cause}"))?))
                }
            }
        }
        Ok(row)
    }
}

fn reader<R: Read>(separator: u8, text: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

/// Trimmed, with no empty cells at the end, nor between aligning spaces.
fn cells_of(row: &csv::StringRecord, separator: u8) -> Vec<&str> {
    let mut cells: Vec<&str> = row
        .iter()
        .map(|cell| cell.trim().trim_matches('"'))
        .filter(|cell| separator != b' ' || !cell.is_empty())
        .collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// A column's name and its unit, in lower case.
fn name_in(cell: &str) -> (String, String) {
    let cell = cell.to_lowercase().replace('_', " ");
    let bracketed = cell.split_once(['(', '[']).map(|(name, unit)| (name, unit.trim_end_matches([')', ']'])));
    let ending = cell.rsplit_once(' ').filter(|(_, unit)| UNITS.contains(unit) || OTHER_UNITS.contains(unit));
    let (name, unit) = bracketed.or(ending).unwrap_or((cell.trim_end_matches('°'), ""));
    let known = ALIASES.iter().find(|(_, aliases)| aliases.contains(&name.trim()));
    (known.map_or(name.trim(), |(name, _)| name).to_owned(), unit.trim().to_owned())
}

fn could_be_thousands(cell: &str, mark: char) -> bool {
    cell.split_once(mark).is_some_and(|(whole, rest)| {
        rest.len() == 3
            && matches!(whole.trim_start_matches('-').as_bytes(), [b'1'..=b'9', tail @ ..] if tail.len() < 3)
    })
}

fn number_in(cell: &str, separator: u8) -> std::result::Result<f64, &'static str> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    let number = cell.replace('\u{2212}', "-").replace(',', ".").parse().map_err(|_| "which is not a number")?;
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    if separator != b';' && could_be_thousands(cell, ',') {
        Err("in which the comma could mark thousands or decimals; write it with a point or with neither")
    } else {
        Ok(number)
    }
}

/// Ends every line with one line feed, whatever it ended with, and refuses endless lines.
struct Lines<R> {
    text: R,
    length: usize,
    after_return: bool,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count == 0 {
                let unfinished = !buffer.is_empty() && std::mem::take(&mut self.length) > 0;
                buffer[..usize::from(unfinished)].fill(b'\n');
                return Ok(usize::from(unfinished));
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    self.length = if buffer[kept] == b'\n' { 0 } else { self.length + 1 };
                    kept += 1;
                }
            }
            if self.length > MAX_LINE_BYTES {
                return Err(std::io::Error::other("a line is longer than the limit of 1 MB"));
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests;
