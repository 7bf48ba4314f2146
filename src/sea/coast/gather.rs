//! Weighs the cascades and sums the trains, for each lane. Its twin is `shaders/sea/surf.wesl`.
//!
//! A lane that a train does not reach adds zeros, so no lane's bits depend on the others.

use glam::{Vec2, vec2, vec3};

use super::Coast;
use super::breaking::{SWASH_DEPTH, Unbroken, at_least};
use super::front::Passage;
use super::inshore::Inshores;
use super::surf::{HANDED_DEPTH, KEPT_DEPTH, Route, SILL_SLACK_M, SLOWNESS_PER_HZ, Surf};
use super::train::{Train, Wave, shoaling};
use crate::sea::lanes::{Columns, above, any_positive, below};
use crate::sea::lattice::Spot;
use crate::sea::math::ease;
use crate::sea::spectral::cascade::MOVING_CASCADES;
use crate::sea::spectral::spline::Places;

/// What every train over one place is scaled by.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Setting {
    depth_m: f32,
    mapped: f32,
    /// What inland water and calms leave of the sea's waves.
    left: f32,
    flow_mps: Vec2,
    /// The share of each cascade's variance that is handed over.
    handed: [f32; MOVING_CASCADES],
}

/// What every train along one front is scaled by.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Reach {
    share: f32,
    felt_m: f32,
    crossed_m: f32,
    saturation: f32,
    /// The current along their travel.
    following_mps: f32,
}

impl Surf {
    /// `all` comes as the open sea. Each train that reaches any lane goes to `visit`, with its waves.
    #[inline(always)]
    pub(super) fn gather<const LANES: usize>(
        &self,
        (places, count): (&Places<LANES>, usize),
        all: &mut Inshores<LANES>,
        mut visit: impl FnMut(usize, &Columns<Wave, LANES>),
    ) {
        let settings = self.settings((places, count), all);
        if self.has_lines {
            self.add_open_lines(places, &settings, &mut all.sums, &mut visit);
        }
        let mut sheltered = [[0.0; LANES]; MOVING_CASCADES];
        let is_mapped = all.sites.iter().any(|site| site.mapped > 0.0 && site.inland < 1.0);
        if let Some(coast) = self.coast.as_ref().filter(|_| is_mapped) {
            let (lattice, mut spots) = (coast.land.bed.lattice.halved(), [Spot::default(); LANES]);
            for (lane, spot) in spots.iter_mut().enumerate().take(count) {
                *spot = lattice.locate(places.get(lane));
            }
            let mut passages = Columns::zeroed();
            for route in &self.routes {
                coast.fronts[route.front].passages_at(&spots[..count], &mut passages);
                for (sheltered, share) in sheltered.iter_mut().zip(route.shares) {
                    for (lane, sheltered) in sheltered.iter_mut().enumerate() {
                        *sheltered += share * (1.0 - passages.get(lane).exposure);
                    }
                }
                self.add_route(coast, route, (&passages, &settings), &mut all.sums, &mut visit);
            }
        }
        let mut gains = [[1.0; LANES]; MOVING_CASCADES];
        if let Some(race) = &self.race {
            for (gains, slowness) in gains.iter_mut().zip(race.slownesses) {
                for (lane, gain) in gains.iter_mut().enumerate() {
                    *gain = race.gain(settings.get(lane).flow_mps.dot(slowness));
                    all.gains[lane] = above(*gain, all.gains[lane]);
                }
            }
        }
        for (index, cascade) in self.cascades.iter().enumerate() {
            for lane in 0..LANES {
                let exposed = above(1.0 - sheltered[index][lane] * (1.0 - cascade.z) * settings.get(lane).mapped, 0.0);
                all.weights[index][lane] *= exposed * (gains[index][lane] / all.gains[lane]);
            }
        }
        for lane in 0..LANES {
            let Setting { depth_m, mapped, .. } = settings.get(lane);
            all.broken.set(lane, all.sums.get(lane).broken(depth_m, vec2(1.0, mapped) * self.nonlinearity));
        }
    }

    /// Finds each site, and weighs the cascades by its depth.
    #[inline(always)]
    fn settings<const LANES: usize>(
        &self,
        (places, count): (&Places<LANES>, usize),
        all: &mut Inshores<LANES>,
    ) -> Columns<Setting, LANES> {
        if let Some(coast) = &self.coast {
            for (lane, site) in all.sites.iter_mut().enumerate().take(count) {
                *site = coast.land.site_at(places.get(lane), self.sea_m);
            }
        }
        let mut settings = Columns::zeroed();
        for (lane, site) in all.sites.iter().enumerate() {
            let race = self.race.as_ref().filter(|_| lane < count);
            let flow_mps = race.map_or(Vec2::ZERO, |race| race.flow_at(places.get(lane), site.mapped));
            let (depth_m, left) = (site.sea_depth_m, (1.0 - site.inland) * all.kept[lane]);
            settings
                .set(lane, Setting { depth_m, mapped: site.mapped, left, flow_mps, handed: [0.0; MOVING_CASCADES] });
        }
        for lane in 0..LANES {
            let mut setting: Setting = settings.get(lane);
            let Setting { depth_m, mapped, left, .. } = setting;
            all.noise_weights[lane] = left * ease(depth_m / self.noise_depth_m);
            for (index, cascade) in self.cascades.iter().enumerate() {
                // A point on a quarter circle, so that what is kept and what is handed over hold all the energy.
                let shallowness = ease((KEPT_DEPTH - depth_m / cascade.x) * (1.0 / (KEPT_DEPTH - HANDED_DEPTH)));
                let deep = 1.0 - shallowness * mapped * self.hands_over;
                let (given, kept) = ((1.0 - deep * deep) / (1.0 + deep * deep), 2.0 * deep / (1.0 + deep * deep));
                setting.handed[index] = given * given;
                all.weights[index][lane] = kept * ease(depth_m / cascade.y) * left;
            }
            settings.set(lane, setting);
        }
        settings
    }

    /// What a current multiplies a train by. A group is the slower for being short, and the faster for shoaling.
    #[inline(always)]
    fn raced(&self, train: &Train, following_mps: f32, shoaled: f32) -> f32 {
        let following = following_mps * SLOWNESS_PER_HZ * train.frequency_hz * shoaled * shoaled;
        if let Some(race) = &self.race { race.gain(following) } else { 1.0 }
    }

    /// Lines where no front bends them.
    #[inline(always)]
    fn add_open_lines<const LANES: usize>(
        &self,
        places: &Places<LANES>,
        settings: &Columns<Setting, LANES>,
        sums: &mut Columns<Unbroken, LANES>,
        visit: &mut impl FnMut(usize, &Columns<Wave, LANES>),
    ) {
        let (mut shares, mut waves) = ([0.0; LANES], Columns::zeroed());
        for (lane, share) in shares.iter_mut().enumerate() {
            let Setting { depth_m, mapped, left, .. } = settings.get(lane);
            *share = (1.0 - mapped * self.hands_over) * ease(depth_m / self.lines_depth_m) * left;
        }
        for (index, train) in self.trains.iter().enumerate().filter(|(_, it)| it.line_m > 0.0 && any_positive(&shares))
        {
            let travel = train.turns_per_metre.normalize();
            for (lane, share) in shares.into_iter().enumerate() {
                let Setting { depth_m, flow_mps, .. } = settings.get(lane);
                let amplitude_m = train.line_m * share * self.raced(train, flow_mps.dot(travel), 1.0);
                let wave = train.plane_wave(places.get(lane), amplitude_m);
                waves.set(lane, wave);
                sums.add(lane, Unbroken::of(train, wave, [amplitude_m; 2], depth_m));
            }
            visit(index, &waves);
        }
    }

    #[inline(always)]
    fn add_route<const LANES: usize>(
        &self,
        coast: &Coast,
        route: &Route,
        (passages, settings): (&Columns<Passage, LANES>, &Columns<Setting, LANES>),
        sums: &mut Columns<Unbroken, LANES>,
        visit: &mut impl FnMut(usize, &Columns<Wave, LANES>),
    ) {
        let (tide_m, mut reaches) =
            ((self.sea_m - coast.land.recipe.mean_rest_m) as f32, Columns::<_, LANES>::zeroed());
        for lane in 0..LANES {
            let (passage, Setting { depth_m, left, flow_mps, .. }) = (passages.get(lane), settings.get(lane));
            let (offered_m, crossed_m) =
                (self.rms_height_m * passage.gain, below(passage.sill_m + tide_m + SILL_SLACK_M, depth_m));
            let (felt_m, way) =
                (at_least(depth_m, SWASH_DEPTH * offered_m + 0.01), passage.gradient(vec3(1.0, 1.0, 0.0)));
            let reach = Reach {
                share: above(passage.gain * left * ease(2.0 + 2.0 * crossed_m / (offered_m + 0.01)), 0.0),
                felt_m,
                crossed_m,
                saturation: ease(1.6 * offered_m / felt_m - 0.4),
                following_mps: flow_mps.dot(way) / (way.length() + 1e-6),
            };
            reaches.set(lane, reach);
        }
        let (mut deep_m, mut amplitudes_m, mut waves) = ([0.0; LANES], [0.0; LANES], Columns::zeroed());
        for (index, train) in route.trains.clone().zip(&self.trains[route.trains.clone()]) {
            for (lane, deep_m) in deep_m.iter_mut().enumerate() {
                let (Setting { mapped, handed, .. }, reach) = (settings.get(lane), reaches.get(lane));
                let square_m2 = (0..MOVING_CASCADES).fold(0.0, |sum, at| sum + train.squares_m2[at] * handed[at]);
                *deep_m = (square_m2.sqrt() + train.line_m * mapped * self.hands_over) * reach.share
                    / (1.0 + reach.saturation * train.frailty);
            }
            if !any_positive(&deep_m) {
                continue;
            }
            for lane in 0..LANES {
                let reach = reaches.get(lane);
                let shoaled = shoaling(train.deep_wavenumber * reach.felt_m);
                amplitudes_m[lane] =
                    deep_m[lane] * shoaled * train.unshoaling * self.raced(train, reach.following_mps, shoaled);
                waves.set(lane, train.refracted_wave(&passages.get(lane), amplitudes_m[lane]));
            }
            if train.line_m == 0.0 {
                for lane in 0..LANES {
                    waves.set(lane, train.enveloped(&passages.get(lane), waves.get(lane)));
                }
            }
            for lane in 0..LANES {
                let amplitudes_m = [deep_m[lane], amplitudes_m[lane]];
                sums.add(lane, Unbroken::of(train, waves.get(lane), amplitudes_m, reaches.get(lane).crossed_m));
            }
            visit(index, &waves);
        }
    }
}
