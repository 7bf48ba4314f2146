//! ESRI ASCII grids, and GeoClaw's relative of them, which puts each number before its key.

use std::collections::{HashMap, VecDeque};
use std::io::BufRead;

use glam::{DVec2, dvec2};

use super::declared::Declared;
use super::fault::{Fault, size_of_grid};
use super::placing::Placing;
use super::raster::Raster;

/// Thirty-two bytes for each cell of the largest grid.
const MAX_BYTES: u64 = 2 << 30;
const MAX_WORD_BYTES: usize = 256;
/// A title and a header together have no more words than this.
const MAX_HEADER_WORDS: usize = 2000;
const KEYS: [&str; 12] = [
    "ncols",
    "nrows",
    "cellsize",
    "dx",
    "dy",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "xlower",
    "ylower",
    "nodata_value",
];

/// Streams a file's words, since one line may hold the whole grid.
struct Words<R> {
    file: R,
    bytes: u64,
    /// The last word, and the line that it is on.
    word: Vec<u8>,
    line: u64,
    after_return: bool,
}

impl<R: BufRead> Words<R> {
    /// False at the end of the file.
    fn advance(&mut self) -> Result<bool, Fault> {
        self.word.clear();
        loop {
            let chunk = self.file.fill_buf()?;
            let (available, mut used) = (chunk.len(), 0);
            for &byte in chunk {
                if !(byte.is_ascii_whitespace() || b",;\"".contains(&byte)) {
                    self.word.push(byte);
                } else if self.word.is_empty() {
                    self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
                } else {
                    break;
                }
                self.after_return = byte == b'\r';
                used += 1;
            }
            self.file.consume(used);
            self.bytes += used as u64;
            if self.word.len() > MAX_WORD_BYTES {
                return Err(Fault::at(self.line, format!("has a word longer than {MAX_WORD_BYTES} bytes")));
            }
            if self.bytes > MAX_BYTES {
                return Err(format!("is larger than the limit of {} GB", MAX_BYTES >> 30).into());
            }
            if used < available || available == 0 {
                return Ok(!self.word.is_empty());
            }
        }
    }
}

fn number_in<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn key_in(word: &[u8]) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

/// The header's values by key, and the first words after it with their lines.
type Header = (HashMap<&'static str, f64>, VecDeque<(u64, Vec<u8>)>);

fn read_header(words: &mut Words<impl BufRead>) -> Result<Header, Fault> {
    let (mut values, mut ahead) = Header::default();
    for _ in 0..MAX_HEADER_WORDS {
        while ahead.len() < 3 && words.advance()? {
            ahead.push_back((words.line, words.word.clone()));
        }
        let Some((line, first)) = ahead.front().cloned() else { break };
        let on_line = |index: usize| ahead.get(index).filter(|(own, _)| *own == line).map(|(_, word)| word.as_slice());
        let second = on_line(1).unwrap_or_default();
        match key_in(&first).map(|key| (key, second)).or(key_in(second).zip(Some(first.as_slice()))) {
            Some((key, value)) => {
                let fault = |cause: &str| Fault::at(line, format!("`{key}` {cause}"));
                match number_in(value) {
                    // A title may use a key's name.
                    None if values.is_empty() => drop(ahead.pop_front()),
                    None => return Err(fault("must have a number")),
                    Some(_) if on_line(2).and_then(number_in::<f64>).is_some() => {
                        return Err(fault("has two numbers; a decimal mark must be a point, not a comma"));
                    }
                    Some(number) if values.insert(key, number).is_some() => return Err(fault("is given twice")),
                    Some(_) => drop(ahead.drain(..2)),
                }
            }
            None if !values.is_empty() && number_in::<f64>(&first).is_some() => break,
            // A line that is no part of the format, such as a title.
            None => {
                while ahead.front().is_some_and(|(own, _)| *own == line) {
                    ahead.pop_front();
                    if ahead.is_empty() && words.advance()? {
                        ahead.push_back((words.line, words.word.clone()));
                    }
                }
            }
        }
    }
    Ok((values, ahead))
}

pub(super) fn read(file: impl BufRead) -> Result<Raster, Fault> {
    let mut words = Words { file, bytes: 0, word: Vec::new(), line: 1, after_return: false };
    let (header, ahead) = read_header(&mut words)?;
    let count = |key: &str| match header.get(key) {
        Some(count) if count.fract() == 0.0 && *count >= 0.0 => Ok(*count as u64),
        Some(count) => Err(format!("`{key}` must be a whole number, not {count}")),
        None => Err(format!("is not an ESRI ASCII grid: it has no `{key}`")),
    };
    let (columns, rows) = (count("ncols")?, count("nrows")?);
    let (size, expected) = (size_of_grid(columns, rows)?, (columns * rows) as usize);
    let pair = |x: &str, y: &str| Some(dvec2(*header.get(x)?, *header.get(y)?));
    let cell = pair("cellsize", "cellsize").or(pair("dx", "dy"));
    let step = cell.unwrap_or_default();
    let first_centre = pair("xllcenter", "yllcenter").or(pair("xlower", "ylower"));
    let corner =
        pair("xllcorner", "yllcorner").or(first_centre.map(|centre| centre - step / 2.0)).unwrap_or(DVec2::ZERO);
    if cell.is_some_and(|cell| cell.min_element() < 0.0) {
        return Err("has cells of a negative size".into());
    }
    let no_data = Some(header.get("nodata_value").copied().unwrap_or(-9999.0));

    let mut values = Vec::with_capacity(expected);
    let mut take = |line: u64, word: &[u8]| {
        let fault = |cause: String| Fault::at(line, cause);
        let value: f32 =
            number_in(word).ok_or_else(|| fault(format!("`{:.40}` is not a number", String::from_utf8_lossy(word))))?;
        if values.len() == expected {
            return Err(fault(format!(
                "there are more than {columns} × {rows} values; a decimal mark must be a point, not a comma"
            )));
        }
        values.push(value);
        Ok(())
    };
    ahead.iter().try_for_each(|(line, word)| take(*line, word))?;
    while words.advance()? {
        take(words.line, &words.word)?;
    }
    if values.len() < expected {
        return Err(Fault::at(words.line, format!("ends after {} of its {columns} × {rows} values", values.len())));
    }
    let placing = cell.map(|cell| Placing::upright(corner, cell, size));
    Ok(Raster { size, values, declared: Declared { placing, no_data, ..Declared::default() } })
}
