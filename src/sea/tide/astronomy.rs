//! Where the moon and the sun are, for the tide. The formulas are Schureman's (1958), by his numbers.

use libm::{acos, atan2, cos, pow, sin};

use crate::preset::constituents::{Constituent, Nodal, SPEEDS_DEG_PER_HOUR};

/// Noon at Greenwich on the last day of 1899, and the five angles and the moon's node then.
const ORIGIN_UNIX_S: f64 = -2_209_032_000.0;
const ORIGINS_DEG: [f64; 5] = [0.0, 270.437_422, 279.696_678, 334.328_019, 281.220_833];
const NODE_ORIGIN_DEG: f64 = 259.182_533;
const NODE_DEG_PER_HOUR: f64 = -0.002_206_413_9;
/// What each angle gains with the square of the centuries.
const QUADRATICS_DEG: [f64; 5] = [0.0, 0.002_525, 0.000_303, -0.010_344, 0.000_453];
const OBLIQUITY_DEG: f64 = 23.452;
const MOON_INCLINATION_DEG: f64 = 5.145;
/// NOAA's phase for M1 counts the perigee's motion over half a year twice.
const M1_LEAD_DEG: f64 = 20.33;

pub(super) struct Heavens {
    angles_deg: [f64; 5],
    /// In radians: the moon's orbit's inclination to the equator, and the right ascension and the
    /// longitude of where they cross.
    inclination: f64,
    nu: f64,
    xi: f64,
}

impl Heavens {
    pub fn at(unix_s: f64) -> Self {
        let hours = (unix_s - ORIGIN_UNIX_S) / 3600.0;
        let centuries = hours / 876_600.0;
        let angle_deg = |index: usize| {
            ORIGINS_DEG[index] + SPEEDS_DEG_PER_HOUR[index] * hours + QUADRATICS_DEG[index] * centuries * centuries
        };
        let node = (NODE_ORIGIN_DEG + NODE_DEG_PER_HOUR * hours).to_radians();
        let (obliquity, tilt) = (OBLIQUITY_DEG.to_radians(), MOON_INCLINATION_DEG.to_radians());
        let inclination = acos(cos(tilt) * cos(obliquity) - sin(tilt) * sin(obliquity) * cos(node));
        let nu = libm::asin(sin(tilt) * sin(node) / sin(inclination));
        let along = atan2(
            sin(obliquity) * sin(node) / sin(inclination),
            cos(node) * cos(nu) + sin(node) * sin(nu) * cos(obliquity),
        );
        Self {
            angles_deg: std::array::from_fn(angle_deg),
            inclination,
            nu,
            xi: atan2(sin(node - along), cos(node - along)),
        }
    }

    /// A constituent's node factor, and its equilibrium argument at Greenwich in degrees.
    pub fn of(&self, constituent: &Constituent) -> (f64, f64) {
        let angles_deg = self.angles_deg.iter().chain(&[90.0]);
        let mean_deg: f64 =
            angles_deg.zip(constituent.multiples).map(|(angle, multiple)| angle * f64::from(multiple)).sum();
        constituent.nodal.iter().fold((1.0, mean_deg), |(factor, argument_deg), (nodal, power)| {
            let (own, lead) = self.correction(*nodal);
            (factor * pow(own, power.abs()), argument_deg + power * lead.to_degrees())
        })
    }

    /// The factor f, and the angle u in radians.
    fn correction(&self, nodal: Nodal) -> (f64, f64) {
        let Self { inclination, nu, xi, .. } = *self;
        let square = |x: f64| x * x;
        let (sine, double, half) = (sin(inclination), sin(2.0 * inclination), square(cos(inclination / 2.0)));
        let perigee = self.angles_deg[3].to_radians() - xi;
        match nodal {
            Nodal::M2 => (square(half) / 0.9154, 2.0 * (xi - nu)),
            Nodal::O1 => (sine * half / 0.38, 2.0 * xi - nu),
            Nodal::J1 => (double / 0.7214, -nu),
            Nodal::Oo1 => (sine * (1.0 - half) / 0.0164, -2.0 * xi - nu),
            Nodal::Mm => ((2.0 / 3.0 - square(sine)) / 0.5021, 0.0),
            Nodal::Mf => (square(sine) / 0.1578, -2.0 * xi),
            Nodal::Kj2 => (square(sine) / 0.1565, -2.0 * nu),
            // 224 and 227.
            Nodal::K1 => (
                (0.8965 * square(double) + 0.6001 * double * cos(nu) + 0.1006).sqrt(),
                -atan2(double * sin(nu), double * cos(nu) + 0.3347),
            ),
            // 232 and 235.
            Nodal::K2 => (
                (19.0444 * square(square(sine)) + 2.7702 * square(sine) * cos(2.0 * nu) + 0.0981).sqrt(),
                -atan2(square(sine) * sin(2.0 * nu), square(sine) * cos(2.0 * nu) + 0.0727),
            ),
            // 197, 203 and 207, with the perigee's own motion left in the mean argument.
            Nodal::M1 => (
                self.correction(Nodal::O1).0 * (2.31 + 1.435 * cos(2.0 * perigee)).sqrt(),
                atan2(0.483 * sin(perigee), cos(perigee)) - perigee - nu + M1_LEAD_DEG.to_radians(),
            ),
            // 213 to 215.
            Nodal::L2 => {
                let ((factor, lead), swing) = (self.correction(Nodal::M2), 6.0 * (1.0 - half) / half);
                let (along, across) = (1.0 - swing * cos(2.0 * perigee), swing * sin(2.0 * perigee));
                (factor * libm::hypot(along, across), lead - atan2(across, along))
            }
        }
    }
}
