//! What a file says that its numbers mean, and what a preset says in its place.

use glam::{DMat2, DVec2, UVec2, dvec2};

use super::fault::Fault;
use super::horizontal::Horizontal;
use super::placing::Placing;
use crate::Preset;
use crate::files::cell::words_of;
use crate::files::units::metres_in;
use crate::preset::tables::Terrain;

/// With no word on its unit, a grid on the globe with cells finer than this is in degrees.
const FINEST_IN_METRES: f64 = 0.05;

/// Each part is None where the file is silent.
#[derive(Debug, Clone, Default)]
pub(super) struct Declared {
    pub placing: Option<Placing>,
    pub horizontal: Option<Horizontal>,
    /// A value times `scale`, plus `offset`, is in the vertical unit.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// Metres in the vertical unit, or the name of one that is not known.
    pub vertical_unit: Option<Result<f64, String>>,
    pub is_down: Option<bool>,
    pub no_data: Option<f64>,
}

/// The keys that a preset states. Each wins over the file, so that no correction is applied twice.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stated {
    cell_m: Option<f64>,
    cell_unit: Option<Horizontal>,
    scale: Option<f64>,
    is_down: Option<bool>,
    offset_m: Option<f64>,
}

impl Stated {
    pub fn in_preset(preset: &Preset) -> Self {
        let (table, keys) = (preset.values.one::<Terrain>(), preset.stated_in("terrain"));
        let is_stated = |key: &str| keys.iter().any(|stated| stated == key);
        Self {
            cell_m: (table.cell_m > 0.0).then_some(table.cell_m),
            cell_unit: match table.cell_unit.as_str() {
                "metres" => Some(Horizontal::METRES),
                "degrees" => Some(Horizontal::DEGREES),
                _ => None,
            },
            scale: is_stated("scale").then_some(table.scale),
            is_down: is_stated("positive").then(|| table.positive == "down"),
            offset_m: is_stated("offset_m").then_some(table.offset_m),
        }
    }
}

/// The unit in a free text such as "metres above chart datum". None where the text says nothing.
pub(super) fn unit_named(text: &str) -> Option<Result<f64, String>> {
    let metres = metres_in(text).or_else(|| words_of(text).iter().find_map(|word| metres_in(word)));
    let is_silent = ["", "1", "unknown", "unspecified", "none", "elevation", "height"]
        .contains(&text.trim().to_lowercase().as_str());
    (!is_silent).then(|| metres.ok_or_else(|| text.trim().to_owned()))
}

impl Declared {
    /// With `other`'s word on whatever this is silent about.
    pub fn or(self, other: Self) -> Self {
        Self {
            placing: self.placing.or(other.placing),
            horizontal: match self.horizontal {
                Some(Horizontal::Unknown(_)) | None => other.horizontal.or(self.horizontal),
                known => known,
            },
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            vertical_unit: self.vertical_unit.or(other.vertical_unit),
            is_down: self.is_down.or(other.is_down),
            no_data: self.no_data.or(other.no_data),
        }
    }

    /// A height is a value times the first, plus the second.
    pub fn scale_and_offset_m(&self, stated: &Stated, warnings: &mut Vec<String>) -> Result<(f64, f64), Fault> {
        let unit_m = match (&self.vertical_unit, &self.horizontal) {
            (Some(Ok(metres)), _) => *metres,
            _ if stated.scale.is_some() => 1.0,
            (Some(Err(name)), _) => {
                return Err(format!("gives its heights in `{name:.40}`, an unknown unit; set `terrain.scale`").into());
            }
            (None, Some(Horizontal::Projected { unit_m, .. })) if (0.3..0.31).contains(unit_m) => {
                let doubt = "has cells in feet but gives no unit for its heights, which are taken as metres";
                warnings.push(format!("{doubt}; if they are feet, set `terrain.scale` to 0.3048"));
                1.0
            }
            (None, _) => 1.0,
        };
        let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
        if !(scale.is_normal() && offset.is_finite() && unit_m.is_normal()) {
            return Err(format!("declares a scale of {} and an offset of {offset}", scale * unit_m).into());
        }
        // A negative scale is another way to say that values grow downward.
        let grows_down = stated.is_down.unwrap_or(self.is_down.unwrap_or(false) != (scale < 0.0));
        let sign = if grows_down { -1.0 } else { 1.0 };
        let (own_scale, own_offset_m) = (scale.abs() * unit_m, sign * scale.signum() * offset * unit_m + 0.0);
        for (key, given, own, usual) in
            [("scale", stated.scale, own_scale, 1.0), ("offset_m", stated.offset_m, own_offset_m, 0.0)]
        {
            if let Some(given) = given.filter(|given| own != usual && (given / own - 1.0).abs() > 1e-3) {
                warnings.push(format!("`terrain.{key}` is {given}, which takes the place of the file's own {own}"));
            }
        }
        Ok((sign * stated.scale.unwrap_or(own_scale), stated.offset_m.unwrap_or(own_offset_m)))
    }

    /// Metres east and north from one column to the next, and from one row to the next.
    pub fn steps_m(&self, size: UVec2, stated: &Stated) -> Result<DMat2, Fault> {
        if let Some(cell_m) = stated.cell_m {
            let ways = self.placing.map(|placing| placing.steps).filter(|steps| steps.determinant().is_normal());
            let ways = ways.unwrap_or(DMat2::from_diagonal(dvec2(1.0, -1.0)));
            let step_m = |way: DVec2| way / way.length() * cell_m;
            return Ok(DMat2::from_cols(step_m(ways.x_axis), step_m(ways.y_axis)));
        }
        let placing = self
            .placing
            .ok_or("does not say how wide its cells are; set `terrain.cell_m`, and its heights with `terrain.scale`")?;
        let horizontal = match stated.cell_unit.as_ref().or(self.horizontal.as_ref()) {
            Some(horizontal) => horizontal,
            None => &guess_unit(&placing, size)?,
        };
        let in_metres = horizontal.on_the_ground(placing.centre(size).y)?;
        Ok(DMat2::from_cols(in_metres(placing.steps.x_axis), in_metres(placing.steps.y_axis)))
    }
}

/// From where the grid lies. One that starts at 0, 0 is almost always a local one.
fn guess_unit(placing: &Placing, size: UVec2) -> Result<Horizontal, Fault> {
    let (cell, centre) = (placing.steps.abs() * DVec2::ONE, placing.centre(size));
    let reach = placing.steps.abs() * size.as_dvec2() / 2.0;
    let is_on_globe = (centre.abs() + reach - cell).cmple(dvec2(360.0, 90.0)).all();
    let starts_at_zero = (centre.abs() - reach).abs().cmple(cell).all();
    match (cell.max_element() < FINEST_IN_METRES, starts_at_zero) {
        _ if !is_on_globe || cell.max_element() > 1.0 || cell.min_element() == 0.0 => Ok(Horizontal::METRES),
        (true, false) => Ok(Horizontal::DEGREES),
        (false, true) => Ok(Horizontal::METRES),
        _ => Err(format!(
            "has cells of {}, which could be metres or degrees; set `terrain.cell_unit` to \"metres\" or \"degrees\"",
            cell.x
        )
        .into()),
    }
}
