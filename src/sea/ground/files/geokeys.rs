//! GeoTIFF's directory of keys (OGC 19-008).

use super::crs;
use super::declared::Declared;
use super::horizontal::{Cylinder, Horizontal, Projection};
use crate::files::units::{FOOT_M, SURVEY_FOOT_M};

const MODEL_TYPE: u16 = 1024;
const GEODETIC_CRS: u16 = 2048;
const ANGULAR_UNITS: u16 = 2054;
const PROJECTED_CRS: u16 = 3072;
const METHOD: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
/// The tag that holds keys' numbers.
const DOUBLES_TAG: u16 = 34736;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// The three tags that hold the keys.
pub(super) struct GeoKeys {
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl GeoKeys {
    /// After a header, each key is its number, the tag that holds its value, a count, and the value or its index.
    fn entry(&self, wanted: u16, tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks().0.iter().skip(1);
        entries.find(|[key, place, _, _]| (*key, *place) == (wanted, tag)).map(|entry| entry[3])
    }

    /// Zero stands for a code that is not defined.
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).filter(|code| *code != 0)
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.entry(key, DOUBLES_TAG)?)).copied()
    }

    pub fn has_vertical_system(&self) -> bool {
        self.code(VERTICAL_CRS).or(self.code(VERTICAL_UNITS)).is_some()
    }

    pub fn declared(&self) -> Declared {
        let system = |key: u16| self.code(key).map(crs::of_epsg).unwrap_or_default();
        // ArcGIS and GDAL write here what the keys cannot hold.
        let cited = self.text.split('|').find_map(|text| crs::of_wkt(text.split_once("ESRI PE String =")?.1));
        let projected = cited.unwrap_or_default().or(system(PROJECTED_CRS));
        let is_projected = [PROJECTED_CRS, LINEAR_UNITS].iter().any(|key| self.code(*key).is_some());
        let horizontal = match self.code(MODEL_TYPE) {
            Some(GEOGRAPHIC) => Some(self.geographic(system(GEODETIC_CRS).horizontal)),
            model if model == Some(PROJECTED) || is_projected => Some(self.projected(projected.horizontal.clone())),
            _ => projected.horizontal.clone().or(system(GEODETIC_CRS).horizontal),
        };
        // Version 1.0 puts codes of datums here too, and some of those are now other systems' codes.
        let vertical = Some(system(VERTICAL_CRS)).filter(|system| system.vertical_unit.is_some()).unwrap_or_default();
        let unit = self.code(VERTICAL_UNITS).filter(|code| *code != USER_DEFINED);
        let vertical_unit = unit.map(|code| length_unit_m(code).ok_or_else(|| format!("EPSG:{code}")));
        let own = Declared { horizontal, vertical_unit, ..Declared::default() };
        own.or(Declared { horizontal: None, ..vertical }).or(Declared { horizontal: None, ..projected })
    }

    fn geographic(&self, by_code: Option<Horizontal>) -> Horizontal {
        let unit_deg = match self.code(ANGULAR_UNITS) {
            Some(9101) => 1.0_f64.to_degrees(),
            Some(9103) => 1.0 / 60.0,
            Some(9104) => 1.0 / 3600.0,
            Some(9105 | 9106) => 0.9,
            Some(_) => 1.0,
            None => return by_code.unwrap_or(Horizontal::DEGREES),
        };
        Horizontal::Geographic { unit_deg }
    }

    fn projected(&self, by_code: Option<Horizontal>) -> Horizontal {
        let (system_unit_m, cylinder) = match by_code {
            Some(Horizontal::Projected { unit_m, cylinder }) => (Some(unit_m), cylinder),
            _ => (None, self.cylinder()),
        };
        let unit = self.code(LINEAR_UNITS);
        let unit_m = unit.and_then(length_unit_m).or(self.number(LINEAR_UNIT_SIZE)).or(system_unit_m);
        let unknown = unit.or(self.code(PROJECTED_CRS)).filter(|code| *code != USER_DEFINED);
        match (unit_m, unknown) {
            (None, Some(code)) => Horizontal::Unknown(format!("EPSG:{code}")),
            _ => Horizontal::Projected { unit_m: unit_m.unwrap_or(1.0), cylinder },
        }
    }

    fn cylinder(&self) -> Option<Cylinder> {
        let kind = match self.code(METHOD)? {
            7 => Projection::Mercator,
            17 => Projection::Equirectangular,
            28 => Projection::EqualArea,
            _ => return None,
        };
        let standard_parallel_deg = self.number(STANDARD_PARALLEL).unwrap_or(0.0);
        let scale_factor = self.number(SCALE_AT_ORIGIN).filter(|_| standard_parallel_deg == 0.0).unwrap_or(1.0);
        let false_northing = self.number(FALSE_NORTHING).unwrap_or(0.0);
        Some(Cylinder { kind, standard_parallel_deg, scale_factor, false_northing })
    }
}

/// By EPSG code. A rarer unit comes from the system that uses it.
fn length_unit_m(code: u16) -> Option<f64> {
    Some(match code {
        1025 => 0.001,
        1033 => 0.01,
        9001 => 1.0,
        9002 => FOOT_M,
        9003 => SURVEY_FOOT_M,
        9014 => 6.0 * FOOT_M,
        9030 => 1852.0,
        9036 => 1000.0,
        9096 => 3.0 * FOOT_M,
        _ => return None,
    })
}
