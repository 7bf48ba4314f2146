//! The waves over a place by a coast or in a current, and over a batch of places.

use std::f32::consts::TAU;

use fearless_simd::Level;
use glam::{Vec2, vec3};

use super::breaking::{Broken, Unbroken};
use super::site::Site;
use super::surf::{SLOWNESS_PER_HZ, Surf};
use super::train::{Train, Wave};
use crate::sea::lanes::{BATCH, Columns, widely};
use crate::sea::spectral::cascade::{MOVING_CASCADES, Place};
use crate::sea::spectral::orbital::{Orbit, profile};
use crate::sea::spectral::spline::Places;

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

/// An [`Inshore`] for each lane, with the trains' sum before it breaks and after.
pub(crate) struct Inshores<const LANES: usize = BATCH> {
    pub sites: [Site; LANES],
    pub weights: [[f32; LANES]; MOVING_CASCADES],
    pub noise_weights: [f32; LANES],
    pub gains: [f32; LANES],
    pub kept: [f32; LANES],
    pub sums: Columns<Unbroken, LANES>,
    pub broken: Columns<Broken, LANES>,
}

/// Each train's number, and its unbroken wave over a batch of places.
pub(crate) type TrainWaves = Vec<(usize, Columns<Wave>)>;

impl Inshore {
    /// Of the sea's own noise and the inland waves, those that count here, each with its weight.
    pub fn with_noises<T>(&self, noises: [Option<T>; 2]) -> impl Iterator<Item = (T, f32)> + use<T> {
        let weighted = noises.into_iter().zip([self.noise_weight, self.site.inland]);
        weighted.filter_map(|(noise, weight)| Some((noise?, weight)).filter(|_| weight > 0.0))
    }
}

impl<const LANES: usize> Inshores<LANES> {
    /// Calms have left the share `kept` of its waves.
    #[inline(always)]
    pub fn open_sea(rest_m: f64, kept: [f32; LANES]) -> Self {
        Self {
            sites: [Site::open_sea(rest_m); LANES],
            weights: [kept; MOVING_CASCADES],
            noise_weights: kept,
            gains: [1.0; LANES],
            kept,
            sums: Columns::zeroed(),
            broken: Columns::zeroed(),
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Inshore {
        Inshore {
            site: self.sites[lane],
            weights: std::array::from_fn(|cascade| self.weights[cascade][lane]),
            noise_weight: self.noise_weights[lane],
            gain: self.gains[lane],
            surf_m: self.broken.get(lane).height_m,
            kept: self.kept[lane],
        }
    }
}

impl Surf {
    pub fn inshore_at(&self, place: Place, kept: f32) -> Inshore {
        self.gather_one(place, kept, |_, _| ()).get(0)
    }

    /// Turns the open sea into the water over the first `count` places. Each train's wave may be kept as well.
    pub fn come_inshore(
        &self,
        level: Level,
        places: (&Places<BATCH>, usize),
        inshores: &mut Inshores,
        mut waves: Option<&mut TrainWaves>,
    ) {
        widely(
            level,
            #[inline(always)]
            || self.gather(places, inshores, |train, own| waves.iter_mut().for_each(|all| all.push((train, *own)))),
        );
    }

    #[inline(always)]
    fn gather_one(&self, place: Place, kept: f32, mut visit: impl FnMut(&Train, &Wave)) -> Inshores<1> {
        let mut one = Inshores::open_sea(self.sea_m, [kept]);
        self.gather((&Places::of(|_| place), 1), &mut one, |train, waves| visit(&self.trains[train], &waves.get(0)));
        one
    }

    /// What the trains do `below_m` under the surface, by linear theory.
    pub fn orbit_at(&self, place: Place, kept: f32, below_m: f64) -> Orbit {
        let depth_m =
            if self.coast.is_some() { self.site_at(place).sea_depth_m.max(0.1).into() } else { self.open_depth_m };
        let (mut flow, mut rise, mut head) = ([Vec2::ZERO; 2], Vec2::ZERO, Vec2::ZERO);
        let one = self.gather_one(place, kept, |train, wave| {
            let wavenumber = f64::from(TAU * wave.turns_per_metre.length()).max(1e-6);
            let [level, upright] = if below_m > 0.0 { profile(wavenumber, below_m, depth_m) } else { [1.0; 2] };
            // The gradient of the potential, which is the height times g over iω.
            let speed = level / (SLOWNESS_PER_HZ * train.frequency_hz);
            flow = [flow[0] + wave.changes[0] * speed, flow[1] + wave.changes[1] * speed];
            // The stream carries the pattern past, and lifts no water by that.
            rise += (wave.changes[2] + wave.value.perp() * (TAU * (train.clock_hz - train.frequency_hz))) * upright;
            head += wave.value * level;
        });
        let (sum, broken) = (one.sums.get(0), one.broken.get(0));
        let [x, z] = flow.map(|flow| broken.factor.rotate(flow).y);
        let velocity_mps = vec3(x, sum.broken_change(&broken, rise), z).as_dvec3();
        Orbit { velocity_mps, head_m: (broken.height_m + broken.factor.rotate(head - sum.wave.value).x).into() }
    }

    /// The trains' sum, and what breaking makes of it.
    pub(super) fn broken_at(&self, place: Place, kept: f32) -> (Wave, Broken) {
        let one = self.gather_one(place, kept, |_, _| ());
        (one.sums.get(0).wave, one.broken.get(0))
    }
}
