//! How a frequency's energy is shared among directions.

use std::f64::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::DVec2;

use crate::sea::math::toward;

const SECTORS: usize = 180;
const BELL_STEPS_PER_UNIT: f32 = 64.0;

/// sech², out to where it is a ten-millionth.
static BELL: LazyLock<[f32; 600]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let cosh = libm::cosh(step as f64 / f64::from(BELL_STEPS_PER_UNIT));
        (1.0 / (cosh * cosh)) as f32
    })
});

/// A density over the direction of travel. Angles are in turns from +x toward +z.
#[derive(Debug, Clone)]
pub(crate) enum Spreading {
    /// sech² about a heading.
    Bell {
        heading: f32,
        steps_per_turn: f32,
        peak: f32,
        moment: DVec2,
    },
    Tabulated(Arc<[f32; SECTORS]>, DVec2),
}

/// The direction of travel, in turns, of waves that come from a bearing.
fn heading_of(from_deg: f64) -> f64 {
    (from_deg + 90.0) / 360.0
}

impl Spreading {
    fn bell(from_deg: f64, beta: f64) -> Self {
        Self::Bell {
            heading: heading_of(from_deg).rem_euclid(1.0) as f32,
            steps_per_turn: (beta * TAU) as f32 * BELL_STEPS_PER_UNIT,
            peak: (0.5 * beta / libm::tanh(beta * PI)) as f32,
            moment: -toward(from_deg) * (0.5 * PI / beta / libm::sinh(0.5 * PI / beta)),
        }
    }

    /// The mean of the direction of travel, along x and z.
    pub fn first_moment(&self) -> DVec2 {
        let (Self::Bell { moment, .. } | Self::Tabulated(_, moment)) = self;
        *moment
    }

    /// A bell whose standard deviation is `spread_deg`.
    pub fn with_deviation(from_deg: f64, spread_deg: f64) -> Self {
        Self::bell(from_deg, PI / (12.0_f64.sqrt() * spread_deg.to_radians()))
    }

    /// Donelan and Banner's wind sea: narrowest at the peak, and widening toward short waves.
    pub fn of_wind_sea(from_deg: f64, frequency_over_peak: f64) -> Self {
        let ratio = frequency_over_peak.max(0.56);
        let beta = if ratio < 0.95 {
            2.61 * libm::pow(ratio, 1.3)
        } else if ratio < 1.6 {
            2.28 * libm::pow(ratio, -1.3)
        } else {
            libm::exp10(-0.4 + 0.8393 * libm::pow(ratio, -1.134))
        };
        // Wider than this, short waves would have no direction left for the eye to find.
        Self::bell(from_deg, beta.max(0.8))
    }

    /// The maximum-entropy density with a buoy's moments, each a bearing and a length.
    pub fn from_moments(first: (f64, f64), second: Option<(f64, f64)>) -> Self {
        let unit = |turns: f64| toward(turns * 360.0 + 90.0);
        // At a length of 1 the density is a spike that no sector could hold.
        let c1 = unit(heading_of(first.0)) * first.1.min(0.97);
        let c2 = second.map_or(c1.rotate(c1), |(alpha2_deg, r2)| unit(2.0 * heading_of(alpha2_deg)) * r2);
        // Rounded moments can describe no density at all; the first one is kept.
        let phi2 = ((c2 - c1.rotate(c1)) / (1.0 - c1.length_squared())).clamp_length_max(0.9);
        let phi1 = c1 - phi2.rotate(DVec2::new(c1.x, -c1.y));
        let step = unit(-1.0 / (8 * SECTORS) as f64);
        let mut turned = unit(3.5 / (8 * SECTORS) as f64);
        let mut sectors = [0.0; SECTORS];
        for sector in &mut sectors {
            for _ in 0..8 {
                *sector += 1.0 / (DVec2::X - phi1.rotate(turned) - phi2.rotate(turned.rotate(turned))).length_squared();
                turned = turned.rotate(step);
            }
        }
        let total = sectors.iter().sum::<f64>() * TAU / SECTORS as f64;
        Self::Tabulated(Arc::new(sectors.map(|sector| (sector / total) as f32)), c1)
    }

    /// Per radian, at a direction between 0 and 2 turns.
    #[inline]
    pub fn density(&self, direction: f32) -> f32 {
        match self {
            Self::Bell { heading, steps_per_turn, peak, .. } => {
                let apart = direction - heading + 1.5;
                let step = (apart - apart as i32 as f32 - 0.5).abs() * steps_per_turn;
                BELL.get(step as usize..step as usize + 2).map_or(0.0, |pair| peak * between(pair[0], pair[1], step))
            }
            Self::Tabulated(sectors, _) => {
                let sector = direction * SECTORS as f32;
                between(sectors[sector as usize % SECTORS], sectors[(sector as usize + 1) % SECTORS], sector)
            }
        }
    }
}

fn between(a: f32, b: f32, position: f32) -> f32 {
    a + (b - a) * (position - position as i32 as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The density's integral against cos and sin of `order` times the bearing that waves come from.
    fn moment(spreading: &Spreading, order: f64) -> DVec2 {
        let terms = (0..3600).map(|step| {
            let from_deg = f64::from(step) / 10.0;
            DVec2::from_angle(order * from_deg.to_radians()) * f64::from(spreading.density(heading_of(from_deg) as f32))
        });
        terms.sum::<DVec2>() * TAU / 3600.0
    }

    #[test]
    fn every_density_holds_all_of_the_energy() {
        for spreading in [
            Spreading::with_deviation(10.0, 2.0),
            Spreading::with_deviation(-200.0, 80.0),
            Spreading::of_wind_sea(270.0, 1.0),
            Spreading::of_wind_sea(270.0, 9.0),
            Spreading::from_moments((30.0, 1.0), Some((120.0, 1.0))),
        ] {
            assert!((moment(&spreading, 0.0).x - 1.0).abs() < 0.002, "{spreading:?}");
        }
    }

    #[test]
    fn maximum_entropy_gives_back_a_buoys_moments() {
        let spreading = Spreading::from_moments((136.0, 0.59), Some((146.0, 0.5)));
        assert!(moment(&spreading, 1.0).distance(DVec2::from_angle(136_f64.to_radians()) * 0.59) < 0.005);
        assert!(moment(&spreading, 2.0).distance(DVec2::from_angle(292_f64.to_radians()) * 0.5) < 0.005);
    }
}
