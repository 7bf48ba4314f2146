//! The trains that a coast makes of the open sea's waves at one instant.
//!
//! As the water shoals, each cascade hands its energy to trains that follow the baked fronts. Lines are trains
//! everywhere.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, vec3};

use super::Coast;
use super::approach::Approach;
use super::site::Site;
use super::train::Train;
use crate::sea::conditions::Conditions;
use crate::sea::current::race::Race;
use crate::sea::math::smoothstep;
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::components::Component;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::spectral::second_order::nonlinearity;

/// A cascade hands over between these depths, in its own wavelengths.
pub(crate) const HANDED_DEPTH: f32 = 0.2;
pub(crate) const KEPT_DEPTH: f32 = 0.42;
/// A sill's depth is that of the shallowest spot in its cell, so most of it is about this much deeper.
pub(crate) const SILL_SLACK_M: f32 = 0.5;
/// A deep-water wave of 1 Hz has this many seconds of phase delay in a metre.
pub(crate) const SLOWNESS_PER_HZ: f32 = TAU / GRAVITY_MPS2 as f32;
/// The noise sea dies away in water shallower than this many times its reach.
const NOISE_DEPTH: f64 = 2.0;
/// A band fades out between these shares of the sea's variance, and its neighbours take its place.
const FAINT_BAND: [f64; 2] = [2e-4, 1e-3];

/// The trains that follow one front.
#[derive(Debug, Clone, Default)]
pub(crate) struct Route {
    pub front: usize,
    pub trains: Range<usize>,
    /// Their share of each cascade.
    pub shares: [f32; MOVING_CASCADES],
}

/// What a coast needs to know of the sea at one instant.
#[derive(Debug, Clone)]
pub(crate) struct Surf {
    pub(super) coast: Option<Arc<Coast>>,
    pub race: Option<Race>,
    pub trains: Vec<Train>,
    pub routes: Vec<Route>,
    /// For each cascade: its wavelength; the depth in which it starts to be too high; and the share
    /// of it that the wind raises again in a lee.
    pub cascades: [Vec3; MOVING_CASCADES],
    /// 0 where the terrain is too wide for surf.
    pub hands_over: f32,
    pub noise_depth_m: f32,
    /// The open sea's RMS wave height, and the depth in which its lines start to be too high.
    pub rms_height_m: f32,
    pub lines_depth_m: f32,
    pub nonlinearity: f32,
    pub has_lines: bool,
    pub(super) sea_m: f64,
    pub(super) open_depth_m: f64,
}

/// Each component that counts, with the front that it follows and its share of each cascade.
fn routed<'a>(
    components: &'a [Component],
    coast: Option<&Coast>,
) -> Vec<(usize, &'a Component, [f64; MOVING_CASCADES])> {
    let whole_m2: f64 = components.iter().flat_map(|waves| waves.variances_m2).sum();
    let counted = |waves: &Component| {
        smoothstep(
            FAINT_BAND[0],
            FAINT_BAND[1],
            waves.variances_m2.iter().sum::<f64>() / whole_m2.max(f64::MIN_POSITIVE),
        )
    };
    let totals_m2: [f64; MOVING_CASCADES] = std::array::from_fn(|cascade| {
        components.iter().map(|waves| waves.variances_m2[cascade] * counted(waves)).sum::<f64>()
            + FAINT_BAND[0] * whole_m2
            + f64::MIN_POSITIVE
    });
    let route = |waves: &'a Component| {
        let front = coast.map_or(0, |coast| Approach::best_for(waves, coast.fronts.iter().map(|front| front.approach)));
        (front, waves, std::array::from_fn(|cascade| waves.variances_m2[cascade] * counted(waves) / totals_m2[cascade]))
    };
    let counts = |waves: &&Component| waves.line_m2 > 0.0 || (coast.is_some() && counted(waves) > 0.0);
    let mut routed = Vec::from_iter(components.iter().filter(counts).map(route));
    routed.sort_by_key(|(front, ..)| *front);
    routed
}

impl Surf {
    /// None where the waves are the same everywhere and all on the tiles.
    pub fn new(sea: &Conditions) -> Option<Self> {
        let (spectral, race) = (&sea.spectral, Race::new(sea));
        (sea.coast.is_some() || race.is_some() || spectral.has_lines()).then_some(())?;
        let (breeze, open_depth_m) = (smoothstep(0.0, 3.0, sea.wind_mps.length()), spectral.modes.depth_m);
        let too_high_m = |variance_m2: f64| (10.0 * variance_m2.sqrt()).clamp(0.1, 0.8 * open_depth_m) as f32;
        let cascade = |index: usize| {
            let band = &spectral.bands[index];
            let regrown = 0.55 * breeze * smoothstep(14.0, 2.0, band.wavelength_m());
            vec3(band.wavelength_m().max(0.1) as f32, too_high_m(band.variance_m2), regrown as f32)
        };
        let mut surf = Self {
            coast: sea.coast.clone(),
            race,
            trains: Vec::new(),
            routes: Vec::new(),
            cascades: std::array::from_fn(cascade),
            hands_over: sea.coast.as_ref().is_some_and(|coast| coast.has_surf()).into(),
            noise_depth_m: sea.noise.as_ref().map_or(0.0, |noise| NOISE_DEPTH * noise.reach_m()).max(0.1) as f32,
            rms_height_m: (spectral.significant_height_m() * std::f64::consts::FRAC_1_SQRT_2) as f32,
            lines_depth_m: too_high_m(spectral.lines.variance_m2),
            nonlinearity: nonlinearity(spectral.spectrum.choppiness) as f32,
            has_lines: spectral.has_lines(),
            sea_m: sea.rest_level_m,
            open_depth_m,
        };
        let components = &spectral.spectrum.components;
        let total =
            |of: fn(&Component) -> f64| components.iter().map(|waves| waves.variance_m2() * of(waves)).sum::<f64>();
        let mean_hz = total(|waves| waves.frequency_hz) / total(|_| 1.0);
        for along in routed(components, sea.coast.as_deref()).chunk_by(|a, b| a.0 == b.0) {
            let mut route = Route {
                front: along[0].0,
                trains: surf.trains.len()..surf.trains.len() + along.len(),
                ..Route::default()
            };
            for (front, waves, shares) in along {
                let own = Approach { period_s: 1.0 / waves.frequency_hz, from_deg: waves.from_deg, spread_deg: 0.0 };
                let shortness = (waves.frequency_hz / mean_hz - 1.0).max(0.0);
                route.shares.iter_mut().zip(shares).for_each(|(sum, share)| *sum += *share as f32);
                surf.trains.push(Train {
                    // The cascades say how much energy there is, and the bands only how it is shared.
                    squares_m2: std::array::from_fn(|index| {
                        (2.0 * shares[index] * spectral.bands[index].variance_m2) as f32
                    }),
                    line_m: (2.0 * waves.line_m2).sqrt() as f32,
                    frailty: (3.0 * shortness * shortness) as f32,
                    ..Train::new(waves, sea.coast.as_ref().map_or(own, |coast| coast.fronts[*front].approach), sea)
                });
            }
            surf.routes.push(route);
        }
        // What is too faint for a train of its own is sheltered as the strongest route is.
        let counted = surf
            .routes
            .iter()
            .fold([0.0; MOVING_CASCADES], |sums, route| std::array::from_fn(|index| sums[index] + route.shares[index]));
        let strongest =
            surf.routes.iter_mut().max_by(|a, b| a.shares.iter().sum::<f32>().total_cmp(&b.shares.iter().sum()));
        strongest
            .into_iter()
            .flat_map(|route| route.shares.iter_mut().zip(counted))
            .for_each(|(share, sum)| *share += 1.0 - sum);
        Some(surf)
    }

    /// False for water so deep that not even a high wave over a focus breaks in it.
    pub fn may_break_in(&self, depth_m: f32) -> bool {
        self.coast.is_some() && depth_m < 6.0 * self.rms_height_m + 0.5
    }

    pub fn site_at(&self, place: Place) -> Site {
        self.coast.as_ref().map_or(Site::open_sea(self.sea_m), |coast| coast.land.site_at(place, self.sea_m))
    }
}
