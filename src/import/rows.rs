//! Tables of positions and times: points to sample, and camera paths.

use std::io::Read;

use super::clock::TimeColumn;
use crate::files::cell::Title;
use crate::files::table::{Cells, Layout, Table, Text};
use crate::{Error, Preset, Result, Time};

/// The column of times, which are seconds or dates.
const TIME: &str = "t";
/// Other names for columns.
const ALIASES: [(&str, &[&str]); 3] = [
    (TIME, &["time", "timestamp", "date", "datetime", "date time", "seconds"]),
    ("fov", &["field of view"]),
    ("heading", &["yaw", "bearing"]),
];
/// The units that a column's title may give.
const UNITS: [&str; 12] = ["", "m", "metres", "meters", "s", "sec", "seconds", "utc", "gmt", "deg", "degrees", "°"];

/// The columns that a table must have, in the order that a table with no header has them, and those that it may have.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub needed: &'static [&'static str],
    pub optional: &'static [&'static str],
}

struct Placed {
    wanted: Columns,
    /// Each column that is there, and where.
    columns: Vec<(&'static str, usize)>,
    titles: Vec<String>,
}

/// The rows of one file. An error names the file and the line.
pub(crate) struct Rows<'a> {
    /// Whose epoch dates count from.
    preset: &'a Preset,
    table: Table<'a, Placed>,
    /// The caller has a time for rows that have none, so a column that only may be the time is passed over.
    has_usual_time: bool,
    /// Chosen at the first row, whose cells may show a time that no title does.
    clock: Option<Option<TimeColumn>>,
    notes: Vec<String>,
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
    pub fn new(bytes: impl Read + 'a, name: String, wanted: Columns, preset: &'a Preset) -> Result<Self> {
        let kind = Placed { wanted, columns: Vec::new(), titles: Vec::new() };
        let table = Table::new(Text::new(bytes, name, u64::MAX)?, &kind)?;
        Ok(Self { preset, table, has_usual_time: false, clock: None, notes: Vec::new() })
    }

    pub fn with_usual_time(self, has_usual_time: bool) -> Self {
        Self { has_usual_time, ..self }
    }

    /// What has been passed over or assumed so far.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let remarks = self.table.remarks.map(|(count, first)| match count {
            1 => format!("line {first} starts with `#`, and is taken as a remark"),
            _ => format!("{count} lines start with `#`, and are taken as remarks; the first is line {first}"),
        });
        self.notes.iter().cloned().chain(remarks).map(|note| format!("{}: {note}", self.table.name))
    }
}

impl Iterator for Rows<'_> {
    type Item = std::result::Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { preset, table, has_usual_time, clock, notes } = self;
        let read = |placed: &Placed, cells: &Cells<'_>| {
            cells.check_width()?;
            if clock.is_none() {
                let named = placed.columns.iter().find(|(name, _)| *name == TIME).map(|(_, column)| *column);
                let is_free = |column: &usize| placed.columns.iter().all(|(_, used)| used != column);
                let free = Vec::from_iter((0..placed.titles.len()).filter(is_free));
                *clock = Some(TimeColumn::choose(&placed.titles, cells, named, &free, *has_usual_time, notes)?);
            }
            let time = clock.iter().flatten().next().map(|clock| clock.read(cells, preset)).transpose()?;
            let numbers = placed.columns.iter().filter(|(name, _)| *name != TIME);
            let numbers = numbers.map(|&(name, column)| Ok((name, cells.number(column, name)?)));
            Ok(Row { line: cells.line, time, numbers: numbers.collect::<std::result::Result<_, String>>()? })
        };
        table.next(read).transpose()
    }
}

/// Where the columns called `name` are.
fn places_of(name: &str, titles: &[&str]) -> Vec<usize> {
    let aliases = ALIASES.iter().find(|(own, _)| *own == name).map_or(&[][..], |(_, aliases)| aliases);
    let is_it = |title: Title| title.name == name || aliases.contains(&title.name.as_str());
    (0..titles.len()).filter(|column| is_it(Title::of(titles[*column]))).collect()
}

impl Placed {
    fn missing_from(&self, titles: &[&str]) -> Vec<&'static str> {
        self.wanted.needed.iter().copied().filter(|name| places_of(name, titles).is_empty()).collect()
    }
}

impl Layout for Placed {
    fn needs(&self) -> String {
        format!("needs a header with columns named {}, or just those columns of numbers", self.wanted.needed.join(", "))
    }

    fn under(&self, titles: &[&str]) -> Option<std::result::Result<Self, String>> {
        if !self.missing_from(titles).is_empty() {
            return None;
        }
        let mut columns = Vec::new();
        for name in self.wanted.needed.iter().chain(self.wanted.optional) {
            match places_of(name, titles)[..] {
                [] => {}
                [column] if UNITS.contains(&Title::of(titles[column]).unit.as_str()) => columns.push((*name, column)),
                [column] => {
                    let title = titles[column];
                    return Some(Err(format!(
                        "it has the column `{title:.40}`, but units must be metres, seconds and degrees"
                    )));
                }
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|column| titles[column]);
                    return Some(Err(format!("both `{first:.40}` and `{second:.40}` could be {name}; keep one")));
                }
            }
        }
        Some(Ok(Self { wanted: self.wanted, columns, titles: titles.iter().map(|title| (*title).into()).collect() }))
    }

    fn bare(&self, width: usize) -> Option<Self> {
        let Columns { needed, optional } = self.wanted;
        // A third number beside x and z could as well be y as a time.
        let most = needed.len() + optional.iter().take_while(|name| **name != TIME).count();
        let names = needed.iter().chain(optional).copied().take(width);
        let (titles, columns) = (names.clone().map(str::to_owned).collect(), names.zip(0..).collect());
        (needed.len()..=most).contains(&width).then_some(Self { wanted: self.wanted, columns, titles })
    }

    fn numeric(&self) -> Vec<usize> {
        self.columns.iter().filter(|(name, _)| *name != TIME).map(|(_, column)| *column).collect()
    }

    fn lacks(&self, titles: &[&str]) -> Option<String> {
        let missing = self.missing_from(titles);
        if missing == ["z"] && !self.wanted.needed.contains(&"y") && !places_of("y", titles).is_empty() {
            return Some("has columns x and y, but y is up: name the southward column z".to_owned());
        }
        (2 * missing.len() < self.wanted.needed.len()).then(|| format!("has no column named {}", missing.join(" or ")))
    }
}

#[cfg(test)]
mod tests;
