//! What a coast and a current make of the open sea's waves. Its twin is `shaders/sea/surf.wesl`.
//!
//! As the water shoals, each cascade hands its energy to trains that follow the baked fronts. Lines are trains
//! everywhere.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Coast;
use super::approach::Approach;
use super::breaking::{Broken, SWASH_DEPTH, Unbroken, at_least};
use super::site::Site;
use super::train::{Train, Wave, shoaling};
use crate::sea::conditions::Conditions;
use crate::sea::current::race::Race;
use crate::sea::math::{ease, smoothstep};
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::components::Component;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::spectral::orbital::{Orbit, profile};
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
    coast: Option<Arc<Coast>>,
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
    sea_m: f64,
    open_depth_m: f64,
}

/// The waves over one place.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Inshore {
    pub site: Site,
    /// How much is left of each cascade, and of the noise sea.
    pub weights: [f32; MOVING_CASCADES],
    pub noise_weight: f32,
    /// What a current multiplies the cascades' height by. Their sway stays as it is, so that no crest folds.
    pub gain: f32,
    /// The trains' height.
    pub surf_m: f32,
    /// The share of all that which calms have left.
    pub kept: f32,
}

impl Inshore {
    pub fn open_sea(rest_m: f64) -> Self {
        Self {
            site: Site::open_sea(rest_m),
            weights: [1.0; MOVING_CASCADES],
            noise_weight: 1.0,
            gain: 1.0,
            surf_m: 0.0,
            kept: 1.0,
        }
    }

    /// With its cascades and its noise damped.
    #[inline(always)]
    pub fn calmed(self, kept: f32) -> Self {
        Self { weights: self.weights.map(|weight| weight * kept), noise_weight: self.noise_weight * kept, kept, ..self }
    }

    /// Of the sea's own noise and the inland waves, those that count here, each with its weight.
    pub fn with_noises<T>(&self, noises: [Option<T>; 2]) -> impl Iterator<Item = (T, f32)> + use<T> {
        let weighted = noises.into_iter().zip([self.noise_weight, self.site.inland]);
        weighted.filter_map(|(noise, weight)| Some((noise?, weight)).filter(|_| weight > 0.0))
    }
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

    pub fn inshore_at(&self, place: Place, kept: f32) -> Inshore {
        let (inshore, sum) = self.gather(place, kept, |_, _| ());
        Inshore { surf_m: sum.broken(inshore.site.sea_depth_m, self.sharpening(&inshore.site)).height_m, ..inshore }
    }

    /// What the trains do `below_m` under the surface, by linear theory.
    pub fn orbit_at(&self, place: Place, kept: f32, below_m: f64) -> Orbit {
        let depth_m =
            if self.coast.is_some() { self.site_at(place).sea_depth_m.max(0.1).into() } else { self.open_depth_m };
        let (mut flow, mut rise, mut head) = ([Vec2::ZERO; 2], Vec2::ZERO, Vec2::ZERO);
        let (inshore, sum) = self.gather(place, kept, |train, wave| {
            let wavenumber = f64::from(TAU * wave.turns_per_metre.length()).max(1e-6);
            let [level, upright] = if below_m > 0.0 { profile(wavenumber, below_m, depth_m) } else { [1.0; 2] };
            // The gradient of the potential, which is the height times g over iω.
            let speed = level / (SLOWNESS_PER_HZ * train.frequency_hz);
            flow = [flow[0] + wave.changes[0] * speed, flow[1] + wave.changes[1] * speed];
            // The stream carries the pattern past, and lifts no water by that.
            rise += (wave.changes[2] + wave.value.perp() * (TAU * (train.clock_hz - train.frequency_hz))) * upright;
            head += wave.value * level;
        });
        let broken = sum.broken(inshore.site.sea_depth_m, self.sharpening(&inshore.site));
        let [x, z] = flow.map(|flow| broken.factor.rotate(flow).y);
        let velocity_mps = vec3(x, sum.broken_change(&broken, rise), z).as_dvec3();
        Orbit { velocity_mps, head_m: (broken.height_m + broken.factor.rotate(head - sum.wave.value).x).into() }
    }

    /// Hands on each train's unbroken wave, and gives what breaking multiplies them all by.
    pub fn each_wave(&self, place: Place, kept: f32, visit: impl FnMut(&Train, &Wave)) -> Vec2 {
        let (inshore, sum) = self.gather(place, kept, visit);
        sum.broken(inshore.site.sea_depth_m, self.sharpening(&inshore.site)).factor
    }

    /// The trains' sum, and what breaking makes of it.
    pub(super) fn broken_at(&self, place: Place, kept: f32) -> (Wave, Broken) {
        let (inshore, sum) = self.gather(place, kept, |_, _| ());
        (sum.wave, sum.broken(inshore.site.sea_depth_m, self.sharpening(&inshore.site)))
    }

    /// False for water so deep that not even a high wave over a focus breaks in it.
    pub fn may_break_in(&self, depth_m: f32) -> bool {
        self.coast.is_some() && depth_m < 6.0 * self.rms_height_m + 0.5
    }

    fn sharpening(&self, site: &Site) -> Vec2 {
        vec2(1.0, site.mapped) * self.nonlinearity
    }

    #[inline(always)]
    pub fn site_at(&self, place: Place) -> Site {
        self.coast.as_ref().map_or(Site::open_sea(self.sea_m), |coast| coast.land.site_at(place, self.sea_m))
    }

    /// The cascades' weights and the trains' sum. Each train's wave goes to `visit` too.
    #[inline(always)]
    fn gather(&self, place: Place, calm: f32, mut visit: impl FnMut(&Train, &Wave)) -> (Inshore, Unbroken) {
        let site = self.site_at(place);
        let (depth_m, at_sea, refracted) = (site.sea_depth_m, 1.0 - site.inland, site.mapped * self.hands_over);
        let mut inshore =
            Inshore { site, noise_weight: at_sea * ease(depth_m / self.noise_depth_m), ..Inshore::open_sea(0.0) };
        let (mut handed, mut sheltered) = ([0.0; MOVING_CASCADES], [0.0; MOVING_CASCADES]);
        for (index, cascade) in self.cascades.iter().enumerate() {
            // A point on a quarter circle, so that what is kept and what is handed over hold all the energy.
            let deep = 1.0 - ease((KEPT_DEPTH - depth_m / cascade.x) / (KEPT_DEPTH - HANDED_DEPTH)) * refracted;
            let (given, kept) = ((1.0 - deep * deep) / (1.0 + deep * deep), 2.0 * deep / (1.0 + deep * deep));
            (handed[index], inshore.weights[index]) = (given * given, kept * ease(depth_m / cascade.y) * at_sea);
        }
        let flow = self.race.as_ref().map(|race| (race, race.flow_at(place, site.mapped)));
        // A group is the slower for being short, and the faster for shoaling.
        let raced = |train: &Train, travel: Vec2, shoaled: f32| {
            flow.map_or(1.0, |(race, flow)| {
                race.gain(flow.dot(travel) * SLOWNESS_PER_HZ * train.frequency_hz * shoaled * shoaled)
            })
        };
        let mut sum = Unbroken::default();
        if self.has_lines && refracted < 1.0 {
            let left = (1.0 - refracted) * ease(depth_m / self.lines_depth_m) * (at_sea * calm);
            for train in self.trains.iter().filter(|train| train.line_m > 0.0) {
                let amplitude_m = train.line_m * left * raced(train, train.turns_per_metre.normalize(), 1.0);
                let wave = train.plane_wave(place, amplitude_m);
                visit(train, &wave);
                sum.add(train, &wave, [amplitude_m; 2], depth_m);
            }
        }
        if let Some(coast) = self.coast.as_ref().filter(|_| site.mapped > 0.0 && at_sea > 0.0) {
            let spot = coast.land.bed.lattice.halved().locate(place);
            let tide_m = (self.sea_m - coast.land.recipe.mean_rest_m) as f32;
            let has_trains = self.has_lines || handed != [0.0; MOVING_CASCADES];
            for route in &self.routes {
                let passage = coast.fronts[route.front].passage_at(spot);
                sheltered
                    .iter_mut()
                    .zip(route.shares)
                    .for_each(|(sum, share)| *sum += share * (1.0 - passage.exposure));
                if !has_trains {
                    continue;
                }
                let (offered_m, crossed_m) =
                    (self.rms_height_m * passage.gain, depth_m.min(passage.sill_m + tide_m + SILL_SLACK_M));
                let reaching = passage.gain * (at_sea * calm) * ease(2.0 + 2.0 * crossed_m / (offered_m + 0.01));
                let felt_m = at_least(depth_m, SWASH_DEPTH * offered_m + 0.01);
                let (saturation, way) = (ease(1.6 * offered_m / felt_m - 0.4), passage.gradient(vec3(1.0, 1.0, 0.0)));
                let travel = way / (way.length() + 1e-6);
                for train in &self.trains[route.trains.clone()] {
                    let square_m2 =
                        train.squares_m2.iter().zip(handed).fold(0.0, |sum, (square, share)| sum + square * share);
                    let deep_m =
                        (square_m2.sqrt() + train.line_m * refracted) * reaching / (1.0 + saturation * train.frailty);
                    if deep_m > 0.0 {
                        let shoaled = shoaling(train.deep_wavenumber * felt_m);
                        let amplitude_m = deep_m * shoaled * train.unshoaling * raced(train, travel, shoaled);
                        let wave = train.refracted_wave(&passage, amplitude_m);
                        visit(train, &wave);
                        sum.add(train, &wave, [deep_m, amplitude_m], crossed_m);
                    }
                }
            }
        }
        let gains =
            flow.map_or([1.0; MOVING_CASCADES], |(race, flow)| race.slownesses.map(|way| race.gain(flow.dot(way))));
        inshore.gain = gains.into_iter().fold(1.0, f32::max);
        for (index, cascade) in self.cascades.iter().enumerate() {
            let exposed = (1.0 - sheltered[index] * (1.0 - cascade.z) * site.mapped).max(0.0);
            inshore.weights[index] *= exposed * (gains[index] / inshore.gain);
        }
        (inshore.calmed(calm), sum)
    }
}
