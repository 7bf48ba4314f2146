//! A plain table of frequency and density, with optional directions.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{MAX_BANDS, Spectrum};
use crate::files::cell::words_of;
use crate::files::table::{Cells, Layout, Table, Text};
use crate::files::units::FOOT_M;
use crate::{Error, Result};

/// Where a table gives bearings and no spread.
const ASSUMED_SPREAD_DEG: f64 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Quantity {
    Frequency,
    Period,
    Density,
    Alpha1,
    Alpha2,
    R1,
    R2,
    Spread,
    A1,
    B1,
    A2,
    B2,
}
use Quantity::*;

/// The words that name each. The rest of a title is its unit.
const NAMES: [(Quantity, &[&str]); 12] = [
    (Frequency, &["f", "freq", "frequency", "frequencies", "omega", "ω"]),
    (Period, &["period"]),
    (Density, &["density", "energy", "variance", "variancedensity", "spec", "spectrum", "psd", "s", "e", "ef", "c11"]),
    (Spread, &["spread", "spreading", "directionalspread", "dspr"]),
    (Alpha1, &["alpha1", "direction", "dir", "dmean", "theta", "from"]),
    (Alpha2, &["alpha2"]),
    (R1, &["r1"]),
    (R2, &["r2"]),
    (A1, &["a1"]),
    (B1, &["b1"]),
    (A2, &["a2"]),
    (B2, &["b2"]),
];
const FILLERS: [&str; 10] =
    ["wave", "band", "centre", "center", "mean", "spectral", "directional", "angular", "per", "true"];

#[derive(Clone, Copy)]
struct Column {
    quantity: Quantity,
    index: usize,
    /// A value in the preset's unit is the cell times the first, plus the second.
    conversion: (f64, f64),
}

#[derive(Default)]
struct Columns(Vec<Column>);

/// A title's quantity, and its unit with no punctuation.
fn parse(title: &str) -> Option<(Quantity, String)> {
    let mut words = words_of(&title.replace('²', "2"));
    words.retain(|word| !FILLERS.contains(&&**word));
    let (quantity, names) =
        NAMES.into_iter().find(|(_, names)| words.first().is_some_and(|word| names.contains(&&**word)))?;
    // `s` is also the second, and S(f) names its variable.
    let is_unit =
        |word: &&String| *word == "s" || !(names.contains(&word.as_str()) || NAMES[0].1.contains(&word.as_str()));
    let unit: String = words[1..].iter().filter(is_unit).map(String::as_str).collect();
    let is_angular = ["omega", "ω"].contains(&&*words[0]) && unit.is_empty();
    (!unit.contains("width")).then(|| (quantity, if is_angular { "rads".to_owned() } else { unit }))
}

fn conversion(quantity: Quantity, unit: &str, is_angular: bool) -> Option<(f64, f64)> {
    let toward = ["towards", "toward", "to"].into_iter().find_map(|word| unit.split_once(word));
    let turn_deg = if toward.is_some() { 180.0 } else { 0.0 };
    let unit = toward.map_or(unit.to_owned(), |(before, after)| format!("{before}{after}"));
    let scale = match (quantity, unit.trim_end_matches('1')) {
        (Frequency, "" | "hz" | "1s" | "s") | (Period, "" | "s" | "sec" | "seconds") => 1.0,
        (Frequency, "rads") => 1.0 / TAU,
        (Density, "") => 1.0 + f64::from(is_angular) * (TAU - 1.0),
        (Density, unit) => {
            let areas = [("m2", 1.0), ("mm", 1.0), ("cm2", 1e-4), ("ft2", FOOT_M * FOOT_M)];
            match areas.into_iter().find_map(|(name, area)| Some((unit.strip_prefix(name)?, area)))? {
                ("s", area) if is_angular => area * TAU,
                ("hz" | "s", area) => area,
                ("srad" | "rads", area) => area * TAU,
                _ => return None,
            }
        }
        (Alpha1 | Alpha2 | Spread, "" | "deg" | "degt" | "degrees") | (R1 | R2 | A1 | B1 | A2 | B2, "") => 1.0,
        (Alpha1 | Alpha2 | Spread, "rad" | "radians") => 360.0 / TAU,
        _ => return None,
    };
    Some((scale, turn_deg))
}

impl Layout for Columns {
    fn needs(&self) -> String {
        "is neither an NDBC spectral file, in which a line starts with `YY MM DD hh`, nor a table with columns named frequency and density".to_owned()
    }

    fn under(&self, titles: &[&str]) -> Option<std::result::Result<Self, String>> {
        let named = Vec::from_iter(titles.iter().enumerate().filter_map(|(index, title)| Some((index, parse(title)?))));
        let has = |wanted: Quantity| named.iter().any(|(_, (quantity, _))| *quantity == wanted);
        let is_angular = named.iter().any(|(_, (quantity, unit))| *quantity == Frequency && unit.starts_with("rads"));
        let column = |(index, (quantity, unit)): &(usize, (Quantity, String))| {
            let title = titles[*index];
            if let Some((other, _)) = named.iter().find(|(other, (same, _))| other < index && same == quantity) {
                return Err(format!("`{:.40}` and `{title:.40}` could be the same; keep one", titles[*other]));
            }
            let conversion = conversion(*quantity, unit, is_angular)
                .ok_or_else(|| format!("the unit of `{title:.40}` is not known; use Hz, m²/Hz and degrees"))?;
            Ok(Column { quantity: *quantity, index: *index, conversion })
        };
        (has(Density) && (has(Frequency) || has(Period)))
            .then(|| named.iter().map(column).collect::<std::result::Result<_, _>>().map(Self))
    }

    fn bare(&self, width: usize) -> Option<Self> {
        self.under(&["frequency", "density"]).filter(|_| width == 2)?.ok()
    }

    fn numeric(&self) -> Vec<usize> {
        self.0
            .iter()
            .filter(|column| matches!(column.quantity, Frequency | Period | Density))
            .map(|column| column.index)
            .collect()
    }
}

/// One row, by quantity.
struct Band([Option<f64>; NAMES.len()]);

impl Band {
    fn read(columns: &Columns, cells: &Cells<'_>) -> std::result::Result<Self, String> {
        cells.check_width()?;
        let mut values = [None; NAMES.len()];
        for &Column { quantity, index, conversion: (scale, offset) } in &columns.0 {
            let (cell, what) =
                (cells.all.get(index).copied().unwrap_or_default(), format!("{quantity:?}").to_lowercase());
            if ["", "nan", "na", "mm"].contains(&&*cell.to_lowercase()) {
                continue;
            }
            let value = cells.small_number(index, &what)?;
            let (least, most) = match quantity {
                Frequency | Period | Density | Spread => (0.0, 1e9),
                Alpha1 | Alpha2 => (-360.0, 360.0),
                R1 | R2 => (0.0, 1.0),
                A1 | B1 | A2 | B2 => (-1.0, 1.0),
            };
            if (least..=most).contains(&value) && !super::MISSING.contains(&value) {
                values[quantity as usize] = Some(value * scale + offset);
            } else if !super::MISSING.contains(&value) {
                return Err(format!("{what} must be from {least} to {most}, not {value}"));
            }
        }
        let frequency_hz = values[Frequency as usize].or(values[Period as usize].map(f64::recip));
        values[Frequency as usize] = Some(frequency_hz.ok_or("the frequency is empty")?);
        Ok(Self(values))
    }

    fn get(&self, quantity: Quantity) -> Option<f64> {
        self.0[quantity as usize]
    }

    fn frequency_hz(&self) -> f64 {
        self.get(Frequency).unwrap_or_default()
    }

    /// The bearing and length of one harmonic, from its Fourier coefficients.
    fn moment(&self, [a, b]: [Quantity; 2], order: f64, is_cartesian: bool) -> Option<(f64, f64)> {
        let moment: DVec2 = dvec2(self.get(a)?, self.get(b)?);
        let angle_deg = libm::atan2(moment.y, moment.x).to_degrees() / order;
        Some((if is_cartesian { 270.0 - angle_deg } else { angle_deg }, moment.length().min(1.0)))
    }
}

/// Makers differ on the axes of a1 and b1. A note says, or else a column of bearings shows.
fn is_cartesian(bands: &[Band], notes: &[String]) -> std::result::Result<bool, String> {
    let says = |wanted: &str| notes.iter().flat_map(|note| words_of(note)).any(|word| word == wanted);
    let agrees = |is_cartesian: bool| {
        let gap = |band: &Band| Some(band.moment([A1, B1], 1.0, is_cartesian)?.0 - band.get(Alpha1)?);
        let mut gaps = bands.iter().filter_map(gap).peekable();
        gaps.peek().is_some() && gaps.all(|gap_deg| libm::cos(gap_deg.to_radians()) > 0.99)
    };
    match [(says("cartesian"), says("compass")), (agrees(true), agrees(false))] {
        [(cartesian, compass), _] if cartesian != compass => Ok(cartesian),
        [_, (cartesian, compass)] if cartesian || compass => Ok(cartesian),
        _ => Err("the axes of a1 and b1 are not known. Above the header, write `# moments: cartesian` if they are of the way that the waves go, anticlockwise from east, or `# moments: compass` if of the bearing that they come from".to_owned()),
    }
}

pub(super) fn read(text: Text<'_>) -> Result<Spectrum> {
    let (mut table, mut bands) = (Table::new(text, &Columns::default())?, Vec::new());
    while let Some(band) = table.next(Band::read)? {
        // A transform's first bin is the mean level.
        bands.extend(Some(band).filter(|band| band.frequency_hz() > 0.0));
        if bands.len() > MAX_BANDS {
            return Err(Error::input(table.name, format!("has more than the limit of {MAX_BANDS} bands")));
        }
    }
    let fault = |cause: String| Error::input(&table.name, cause);
    bands.sort_by(|a, b| a.frequency_hz().total_cmp(&b.frequency_hz()));
    if let Some(pair) = bands.windows(2).find(|pair| pair[0].frequency_hz() == pair[1].frequency_hz()) {
        return Err(fault(format!(
            "lists {} Hz twice; give one record, with one row for each band",
            pair[0].frequency_hz()
        )));
    }
    let has = |quantity: Quantity| table.layout.0.iter().any(|column| column.quantity == quantity);
    let needs =
        [(A1, B1), (B1, A1), (A2, B2), (B2, A2), (A2, A1), (R1, Alpha1), (Alpha2, R2), (R2, Alpha2), (Alpha2, Alpha1)];
    if let Some((one, other)) = needs.into_iter().find(|(one, other)| has(*one) && !has(*other)) {
        return Err(fault(format!("has {one:?} but no {other:?}").to_lowercase()));
    }
    if has(Spread) && !has(Alpha1) && !has(A1) {
        return Err(fault("has a spread but no direction".to_owned()));
    }
    let is_cartesian = has(A1) && is_cartesian(&bands, &table.notes).map_err(fault)?;
    let first = |band: &Band| {
        // Kuik's circular spread.
        let spread = band.get(Spread).or((!has(R1) && !has(Spread)).then_some(ASSUMED_SPREAD_DEG)).map(f64::to_radians);
        let r1 = band.get(R1).or(spread.map(|spread| (1.0 - spread * spread / 2.0).max(0.0)));
        band.moment([A1, B1], 1.0, is_cartesian).or(band.get(Alpha1).zip(r1))
    };
    let second = |band: &Band| band.moment([A2, B2], 2.0, is_cartesian).or(band.get(Alpha2).zip(band.get(R2)));
    let moments = [bands.iter().map(first).collect(), bands.iter().map(second).collect()];
    let is_assumed = has(Alpha1) && !(has(R1) || has(Spread) || has(A1));
    Ok(Spectrum {
        time: None,
        frequency_hz: bands.iter().map(Band::frequency_hz).collect(),
        density: bands.iter().map(|band| band.get(Density)).collect(),
        moments: moments.into_iter().take_while(|all: &Vec<_>| all.iter().any(Option::is_some)).collect(),
        assumed_spread_deg: is_assumed.then_some(ASSUMED_SPREAD_DEG),
        place: table.name.clone(),
    })
}
