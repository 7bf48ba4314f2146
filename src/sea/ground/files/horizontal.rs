//! What a file's x and y are measured in, and how long that is on the ground.

use glam::{DVec2, dvec2};

use super::fault::Fault;

/// On a sphere of the Earth's mean radius.
pub(super) const METRES_PER_DEGREE: f64 = 111_195.08;

/// WGS 84's. Other ellipsoids change a cell by under a thousandth.
pub(super) const EQUATOR_RADIUS_M: f64 = 6_378_137.0;

pub(super) const ECCENTRICITY: f64 = 0.081_819_190_842_622;

/// What eastings and northings are measured in.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Horizontal {
    Geographic {
        unit_deg: f64,
    },
    /// Projections but the cylindrical ones are made to be true to scale where they are used.
    Projected {
        unit_m: f64,
        cylinder: Option<Cylinder>,
    },
    /// A system or a unit that is not in the tables, by name.
    Unknown(String),
}

/// A projection of the whole world, whose metres are true only at one latitude.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cylinder {
    pub kind: Projection,
    pub standard_parallel_deg: f64,
    pub scale_factor: f64,
    /// In the system's own unit.
    pub false_northing: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Projection {
    WebMercator,
    Mercator,
    Equirectangular,
    EqualArea,
}

impl Horizontal {
    pub const METRES: Self = Self::Projected { unit_m: 1.0, cylinder: None };
    pub const DEGREES: Self = Self::Geographic { unit_deg: 1.0 };

    /// Turns a short step at this northing into metres east and north.
    pub fn on_the_ground(&self, northing: f64) -> Result<impl Fn(DVec2) -> DVec2, Fault> {
        let (unit_m, stretch) = match self {
            Self::Geographic { unit_deg } if (northing * unit_deg).abs() < 90.0 => {
                (METRES_PER_DEGREE * unit_deg, dvec2(libm::cos((northing * unit_deg).to_radians()), 1.0))
            }
            Self::Geographic { .. } => {
                return Err(format!("is not in degrees: its middle would be at latitude {northing}").into());
            }
            Self::Projected { unit_m, cylinder } => {
                let stretch = |cylinder: Cylinder| cylinder.stretch((northing - cylinder.false_northing) * unit_m);
                (*unit_m, cylinder.map_or(DVec2::ONE, stretch))
            }
            Self::Unknown(name) => {
                let cure = "set `terrain.cell_m`, or `terrain.cell_unit` if they are metres or degrees";
                return Err(format!("gives its cells in {name}, which is not known here; {cure}").into());
            }
        };
        Ok(move |step: DVec2| step * unit_m * stretch)
    }
}

impl Cylinder {
    /// Metres on the ground for one on the map, east and north (Snyder, Map Projections: A Working Manual).
    pub fn stretch(self, northing_m: f64) -> DVec2 {
        let parallel = |sine: f64| ((1.0 - sine * sine) / (1.0 - ECCENTRICITY * ECCENTRICITY * sine * sine)).sqrt();
        let equator = self.scale_factor * parallel(libm::sin(self.standard_parallel_deg.to_radians()));
        let radii = northing_m / EQUATOR_RADIUS_M;
        match self.kind {
            Projection::WebMercator => DVec2::splat(1.0 / libm::cosh(radii)),
            Projection::Mercator => {
                let nearer =
                    |sine: f64, _| libm::tanh(radii / equator + ECCENTRICITY * libm::atanh(ECCENTRICITY * sine));
                DVec2::splat(parallel((0..6).fold(0.0, nearer)) / equator)
            }
            Projection::Equirectangular => dvec2(parallel(libm::sin(radii)) / equator, 1.0),
            Projection::EqualArea => {
                let east = parallel(radii * equator) / equator;
                dvec2(east, 1.0 / east)
            }
        }
    }
}
