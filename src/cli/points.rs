//! Reads a table of x and z as spreadsheets save it, a row at a time.

use std::io::{BufRead, BufReader, Cursor, Read};

use glam::DVec2;

use crate::{Error, Result, files};

/// In order of preference: a comma may also be a decimal mark.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
/// The header must start within this much of the file.
const PREAMBLE_BYTES: u64 = 1 << 16;
/// No line may be longer.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Where the table starts and how it is laid out.
struct Layout {
    /// Lines above the first row of data.
    skipped: usize,
    separator: u8,
    columns: [usize; 2],
    /// How many cells the header or the first row has.
    width: usize,
}

/// The points of one file. An error names the file and the line.
pub(super) struct Points {
    name: String,
    layout: Layout,
    rows: csv::Reader<Box<dyn Read>>,
    row: csv::StringRecord,
}

impl Points {
    pub fn new(bytes: impl Read + 'static, name: String) -> Result<Self> {
        let mut text = BufReader::new(Lines { text: files::decoded(bytes), length: 0, after_return: false });
        let mut preamble = Vec::new();
        let read = text
            .by_ref()
            .take(PREAMBLE_BYTES)
            .read_to_end(&mut preamble)
            .and_then(|_| text.read_until(b'\n', &mut preamble));
        read.map_err(|cause| Error::input(&name, cause))?;
        let lines: Vec<&[u8]> = preamble.split_inclusive(|byte| *byte == b'\n').collect();
        let layout = Layout::find(&lines).map_err(|cause| Error::input(&name, cause))?;
        let data: Box<dyn Read> = Box::new(Cursor::new(lines[layout.skipped..].concat()).chain(text));
        Ok(Self { name, rows: reader(layout.separator, data), layout, row: csv::StringRecord::new() })
    }

    fn read(&mut self) -> Result<Option<DVec2>> {
        while self.rows.read_record(&mut self.row).map_err(|cause| Error::input(&self.name, cause))? {
            let cells = cells_of(&self.row, self.layout.separator);
            // A spreadsheet's #N/A is not a remark.
            if cells.first().is_none_or(|cell| *cell == "#" || cell.starts_with("# ")) {
                continue;
            }
            return self.layout.point(&cells).map(Some).map_err(|cause| {
                // The reader has just passed the row's line end, which every line is given.
                let line = self.layout.skipped as u64 + self.rows.position().line() - 1;
                Error::input(format!("{}:{line}", self.name), cause)
            });
        }
        Ok(None)
    }
}

impl Iterator for Points {
    type Item = Result<DVec2>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl Layout {
    fn find(lines: &[&[u8]]) -> std::result::Result<Self, String> {
        let mut first_numbers = None;
        for (index, line) in lines.iter().enumerate() {
            for separator in SEPARATORS {
                let Some(Ok(row)) = reader(separator, line.strip_prefix(b"#").unwrap_or(line)).into_records().next()
                else {
                    continue;
                };
                let cells = cells_of(&row, separator);
                let named = |axis: &str| {
                    (0..cells.len())
                        .filter(|column| axis_of(cells[*column]).eq_ignore_ascii_case(axis))
                        .collect::<Vec<_>>()
                };
                match (named("x").as_slice(), named("z").as_slice()) {
                    ([x], [z]) => {
                        return Ok(Self { skipped: index + 1, separator, columns: [*x, *z], width: cells.len() });
                    }
                    ([_, ..], [_, ..]) => {
                        return Err(format!("line {} has more than one column named x or z", index + 1));
                    }
                    ([_], []) if cells.len() > 1 && !named("y").is_empty() => {
                        return Err(format!(
                            "line {} has columns x and y, but y is up: name the southward column z",
                            index + 1
                        ));
                    }
                    _ => {}
                }
                if first_numbers.is_none()
                    && !line.starts_with(b"#")
                    && cells.len() > 1
                    && cells.iter().all(|cell| number_in(cell, separator).is_ok())
                {
                    first_numbers = Some(Self { skipped: index, separator, columns: [0, 1], width: cells.len() });
                }
            }
        }
        let is_remark = |line: &&[u8]| line.trim_ascii().first().is_none_or(|byte| *byte == b'#');
        first_numbers
            .filter(|layout| layout.width == 2 && lines[..layout.skipped].iter().all(is_remark))
            .ok_or_else(|| "needs a header with columns named x and z, or just two columns of numbers".to_owned())
    }

    fn point(&self, cells: &[&str]) -> std::result::Result<DVec2, String> {
        if cells.len() > self.width {
            return Err(format!(
                "the row has {} cells where {} were expected; is a comma also the decimal mark?",
                cells.len(),
                self.width
            ));
        }
        let [x, z] = [("x", self.columns[0]), ("z", self.columns[1])].map(|(axis, column)| match cells.get(column) {
            None | Some(&"") => Err(format!("{axis} is empty")),
            Some(cell) => number_in(cell, self.separator).map_err(|cause| format!("{axis} is `{cell:.40}`, {cause}")),
        });
        Ok(DVec2::new(x?, z?))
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

/// A column's name without its unit.
fn axis_of(cell: &str) -> &str {
    ["_m", "_M", "(m)", "[m]"].iter().find_map(|unit| cell.strip_suffix(unit)).unwrap_or(cell).trim_end()
}

fn number_in(cell: &str, separator: u8) -> std::result::Result<f64, &'static str> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    let number = cell.replace('\u{2212}', "-").replace(',', ".").parse().map_err(|_| "which is not a number")?;
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    let could_be_thousands = cell.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3
            && matches!(whole.trim_start_matches('-').as_bytes(), [b'1'..=b'9', tail @ ..] if tail.len() < 3)
    });
    if separator != b';' && could_be_thousands {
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
mod tests {
    use super::*;

    fn read(text: impl Into<Vec<u8>>) -> Result<Vec<DVec2>> {
        Points::new(Cursor::new(text.into()), "points.csv".to_owned())?.collect()
    }

    #[test]
    fn files_as_spreadsheets_save_them_give_the_same_points() {
        let utf16: Vec<u8> =
            "\u{feff}x\tz\r\n1.5\t-2\r\n3\t4000\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            "x,z\n1.5,-2\n3,4000\n",
            "1.5,-2\n3,4e3",
            "\u{feff}X,Z\r\n1.5,-2\r\n\r\n,\r\n3,4000\r\n",
            "x,z\r1.5,-2\r3,4000\r",
            "Survey 12, north basin\n\nname;z (m);x (m);\n\"a;\nb\";-2;1,5;\nc;4000;3;\n",
            "sep=;\nx;z\n1,500;\u{2212}2\n3;4000\n",
            "# x   z\n  1.5   -2\n  3   4000\n",
            "\"x\", \"z\"\n\"1.5\", \"-2\"\n3, 4000\n",
        ];
        for text in texts.map(Vec::from).into_iter().chain([utf16, b"x,z,note\n1.5,-2,caf\xe9\n3,4000,\n".to_vec()]) {
            assert_eq!(
                read(text.clone()).unwrap(),
                [DVec2::new(1.5, -2.0), DVec2::new(3.0, 4000.0)],
                "{:?}",
                String::from_utf8_lossy(&text)
            );
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        for (text, expected) in [
            ("title\r\nx,z\r\n1,2\r\n\r\n3,east", "points.csv:5: z is `east`, which is not a number"),
            ("x,z\n1,\n", "points.csv:2: z is empty"),
            ("x,z\n1,5,2,5\n", "points.csv:2: the row has 4 cells"),
            ("x\tz\n1,234\t2\n", "points.csv:2: x is `1,234`, in which the comma could mark thousands"),
            ("x,z\n#N/A,2\n", "points.csv:2: x is `#N/A`"),
            ("x,y\n1,2\n", "y is up"),
            ("lat,lon\n1,2\n", "needs a header"),
            ("1,2,3\n", "needs a header"),
            ("", "needs a header"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Points::new(std::io::repeat(b'1'), "endless".to_owned()).err().unwrap();
        assert!(error.to_string().contains("limit of 1 MB"));
    }
}
