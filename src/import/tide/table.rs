//! Harmonic constituents as rows of text.

use super::notes::{self, Zone};
use super::{Harmonics, Part};
use crate::files::cell::{Title, number_in, words_of};
use crate::files::table::{Cells, Layout, Table, Text};
use crate::files::units::metres_in;
use crate::{Error, Result};

/// Which cell of a row holds what.
#[derive(Default)]
struct Columns {
    name: usize,
    amplitude: usize,
    phase: usize,
    speed: Option<usize>,
    unit: Option<usize>,
    titles: Vec<String>,
}

enum Row {
    Part(Part),
    Note(String),
}

impl Layout for Columns {
    fn needs(&self) -> String {
        "has no header with the columns Name, Amplitude and Phase, so it is not a table of harmonic constituents".into()
    }

    fn under(&self, titles: &[&str]) -> Option<std::result::Result<Self, String>> {
        let words = Vec::from_iter(titles.iter().map(|title| words_of(title)));
        let has = |column: usize, wanted: &[&str]| words[column].iter().any(|word| wanted.contains(&word.as_str()));
        let titled = |wanted: &'static [&'static str], unwanted: &'static [&'static str]| {
            (0..titles.len()).filter(move |column| has(*column, wanted) && !has(*column, unwanted))
        };
        let name = titled(&["name"], &["station", "site"])
            .chain(titled(&["constituent"], &["number", "no", "id"]).filter(|column| !titles[*column].contains('#')))
            .next()?;
        let amplitude = titled(&["amplitude", "amp"], &["error", "err", "ci"]).next()?;
        let phases = titled(&["phase"], &["error", "err", "ci"]);
        let phase = phases.min_by_key(|column| match notes::zone_in(titles[*column]) {
            Some(Zone::Greenwich) => 0,
            None => 1,
            Some(Zone::Other) => 2,
        })?;
        let (speed, unit) =
            (titled(&["speed"], &[]).next(), titled(&["unit", "units"], &["amplitude", "phase"]).next());
        let titles = titles.iter().map(|title| (*title).to_owned()).collect();
        (name != amplitude && amplitude != phase).then_some(Ok(Self { name, amplitude, phase, speed, unit, titles }))
    }

    fn bare(&self, _: usize) -> Option<Self> {
        None
    }

    fn numeric(&self) -> Vec<usize> {
        vec![self.amplitude, self.phase]
    }
}

impl Columns {
    fn row(&self, cells: &Cells<'_>) -> std::result::Result<Row, String> {
        let is_number = |column: &usize| cells.all.get(*column).and_then(|cell| number_in(cell)).is_some();
        if !self.numeric().iter().any(is_number) && !cells.all.get(self.name).is_some_and(|name| Part::is_name(name)) {
            return Ok(Row::Note(cells.all.join(" ")));
        }
        // Only a description, which comes last, could hold the separator.
        if is_number(&(self.titles.len() - 1)) {
            cells.check_width()?;
        }
        let name = cells.text(self.name, "the name")?;
        let number = |column: usize, what: &str| match Part::is_mean_level(name) {
            true if column != self.amplitude => Ok(0.0),
            _ => cells.small_number(column, what),
        };
        let mut part = Part::new(
            format!(":{}", cells.line),
            name,
            number(self.amplitude, "the amplitude")?,
            number(self.phase, "the phase")?,
            self.speed.map(|column| number(column, "the speed")).transpose()?,
        )?;
        if let Some(unit) = self.unit.map(|column| cells.text(column, "the unit")).transpose()? {
            part.unit_m = Some(metres_in(unit).ok_or_else(|| format!("`{unit:.40}` is not a unit of length"))?);
        }
        Ok(Row::Part(part))
    }

    fn titled_unit(&self) -> std::result::Result<Option<f64>, String> {
        let title = &self.titles[self.amplitude];
        match words_of(title).iter().find_map(|word| metres_in(word)) {
            None if !Title::of(title).unit.is_empty() => Err(format!("the unit of `{title:.40}` is not known")),
            unit_m => Ok(unit_m),
        }
    }
}

pub(super) fn read(text: Text<'_>) -> Result<Harmonics> {
    let mut notes = Vec::from_iter(text.preamble.lines().filter(|line| line.starts_with("# ")).map(str::to_owned));
    let (mut table, mut parts) = (Table::new(text, &Columns::default())?, Vec::new());
    // Notes may stand above the rows or below them. One between rows is a damaged row.
    let mut below = None;
    while let Some((line, row)) = table.next(|columns, cells| Ok((cells.line, columns.row(cells)?)))? {
        match (row, below) {
            (Row::Part(_), Some(line)) => {
                return Err(Error::input(format!("{}:{line}", table.name), "has no constituent, amplitude or phase"));
            }
            (Row::Part(part), None) => parts.push(part),
            (Row::Note(note), _) => {
                below = below.or((!parts.is_empty()).then_some(line));
                notes.push(note);
            }
        }
    }
    notes.append(&mut table.notes);
    let (columns, refusal) = (&table.layout, |cause: String| Err(Error::input(&table.name, cause)));
    let phase = &columns.titles[columns.phase];
    let local = match notes::zone_in(phase) {
        Some(zone) => (zone == Zone::Other).then_some(phase),
        None => notes::local_note(&notes),
    };
    if let Some(words) = local {
        return refusal(format!(
            "the phases are for local time (`{:.100}`); export the table again in GMT",
            words.trim()
        ));
    }
    if notes.iter().chain([phase]).flat_map(|text| words_of(text)).any(|word| ["rad", "radians"].contains(&&*word)) {
        return refusal("the phases are in radians; give them in degrees".to_owned());
    }
    let unit_m = columns.titled_unit().transpose().map_or_else(|| notes::unit_in(&notes), |titled| titled.map(Some));
    Ok(Harmonics { parts, unit_m })
}
