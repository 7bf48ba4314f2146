//! The water under a batch of places, quickly enough for a hull: its height, and its pressure and motion a little way down.
//!
//! Each cascade's e^(-kd) is taken to first order about its own mean wavenumber.

use std::f32::consts::TAU;

use fearless_simd::dispatch;
use glam::{DVec2, Vec2, Vec3, vec3};

use super::coast::breaker::ONSET;
use super::coast::inshore::{Inshore, Inshores, TrainWaves};
use super::coast::site::Site;
use super::coast::surf::{SLOWNESS_PER_HZ, Surf};
use super::events::wave::{Felt, Ripple};
use super::lanes::{BATCH, Columns, widely};
use super::math::fading;
use super::spectral::cascade::{MOVING_CASCADES, Place};
use super::spectral::dispersion::GRAVITY_MPS2;
use super::spectral::spline::Places;
use super::surface::{Surface, in_world};

const GRAVITY: f32 = GRAVITY_MPS2 as f32;

#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Underwater {
    /// The share by which pressure there falls short of the weight of the water above.
    pub relief: f32,
    /// Its sideways part is that of half the depth, which is what a hull's side feels.
    pub velocity_mps: Vec3,
    pub rising_mps2: f32,
}

/// The water over some places that lie close together, without the events that one hull has made.
pub(crate) struct Waters<'a> {
    surface: &'a Surface,
    places: Places<BATCH>,
    count: usize,
    inshores: Option<Box<Inshores>>,
    /// Where it rests on the tiles.
    sources: Places<BATCH>,
    trains: TrainWaves,
    ripples: Vec<Columns<Ripple>>,
    /// What the shallows leave of those.
    shoaled: [f32; BATCH],
    pub heights_m: [f64; BATCH],
}

impl Surface {
    /// `asked` are from one point to a batch of them.
    pub(crate) fn waters(&self, asked: &[DVec2], hull: u32) -> Waters<'_> {
        let (count, points) = (asked.len(), std::array::from_fn(|lane| asked[lane.min(asked.len() - 1)]));
        let points = points.map(|point| if in_world(point) { point } else { DVec2::ZERO });
        let (places, mut trains) = (Places::of(|lane| Place::of(points[lane])), Vec::new());
        let inshores = self.inshores((&places, count), Some(&mut trains)).map(Box::new);
        let (mut terms, sources) = self.unstirred((&points, &places, count), inshores.as_deref());
        let ripples =
            self.sea.passing().map_or(Vec::new(), |passing| passing.ripples(self.simd, (&places, count), hull));
        let (mut events_m, mut shoaled) = ([0.0; BATCH], [1.0; BATCH]);
        ripples.iter().for_each(|waves| (0..BATCH).for_each(|lane| events_m[lane] += waves.get(lane).height_m));
        for (lane, terms) in terms.iter_mut().enumerate().take(if self.has_events { count } else { 0 }) {
            let funnels_m =
                self.sea.stirred.standing.as_ref().map_or(0.0, |standing| standing.height_m(places.get(lane)));
            let site = inshores.as_ref().map_or(Site::open_sea(self.sea.rest_level_m), |all| all.sites[lane]);
            shoaled[lane] = self.sea.shoaled_share(funnels_m + events_m[lane], &site);
            terms.events_m = (funnels_m + events_m[lane]) * shoaled[lane];
        }
        let heights_m = terms.map(|terms| terms.height_m());
        Waters { surface: self, places, count, inshores, sources, trains, ripples, shoaled, heights_m }
    }
}

impl Waters<'_> {
    pub fn inshore(&self, lane: usize) -> Inshore {
        let open_sea = || Inshores::open_sea(self.surface.sea.rest_level_m, [1.0]).get(0);
        self.inshores.as_ref().map_or_else(open_sea, |all| all.get(lane))
    }

    /// `depth_m` under each.
    pub fn underwater(&self, depth_m: f32) -> impl Iterator<Item = Underwater> {
        let (surface, mut sums) = (self.surface, Columns::zeroed());
        if !surface.displacement.is_empty() {
            self.add_cascades(depth_m, &mut sums);
        }
        widely(
            surface.simd,
            #[inline(always)]
            || {
                if let Some((surf, inshores)) = surface.surf.as_ref().zip(self.inshores.as_deref()) {
                    self.add_trains(surf, inshores, depth_m, &mut sums);
                }
                let mut felt = Columns::<Felt>::zeroed();
                for waves in &self.ripples {
                    for lane in 0..BATCH {
                        felt.add(lane, waves.get(lane).felt(depth_m));
                    }
                }
                for (lane, share) in self.shoaled.into_iter().enumerate() {
                    let Felt { relief, velocity_mps, steepness, .. } = felt.get(lane);
                    let rising_mps2 = -GRAVITY * steepness * share;
                    sums.add(
                        lane,
                        Underwater { relief: relief * share, velocity_mps: velocity_mps * share, rising_mps2 },
                    );
                }
            },
        );
        (0..self.count).map(move |lane| sums.get(lane))
    }

    fn add_cascades(&self, depth_m: f32, sums: &mut Columns<Underwater>) {
        let surface = self.surface;
        // A texel holds x, the height, z, and the height times its wavenumber.
        let factors = surface.wavenumbers.map(|wavenumber| {
            let (x, [left, lost], [level, _]) =
                (wavenumber * depth_m, fading(wavenumber * depth_m), fading(0.5 * wavenumber * depth_m));
            [
                [0.0, lost * wavenumber, 0.0, left],
                [0.0, -GRAVITY * left * wavenumber * x, 0.0, -GRAVITY * left * (1.0 - x)],
                [level, left * (1.0 + x), level, -left * depth_m],
            ]
        });
        let weights = self.inshores.as_ref().map_or([[1.0; BATCH]; MOVING_CASCADES], |all| {
            all.weights.map(|weights| std::array::from_fn(|lane| weights[lane] * all.gains[lane]))
        });
        let (velocities, sources) = (surface.velocities(), (&self.sources, self.count));
        dispatch!(surface.simd, simd => {
            let [relief, rising, moving] = surface.displacement.weighed(simd, velocities, sources, &weights, &factors);
            let (relief, rising, up) = (relief[1] + relief[3], rising[1] + rising[3], moving[1] + moving[3]);
            for lane in 0..BATCH {
                let velocity_mps = vec3(moving[0][lane], up[lane], moving[2][lane]);
                sums.add(lane, Underwater { relief: relief[lane], velocity_mps, rising_mps2: rising[lane] });
            }
        });
    }

    #[inline(always)]
    fn add_trains(&self, surf: &Surf, inshores: &Inshores, depth_m: f32, sums: &mut Columns<Underwater>) {
        for (train, waves) in &self.trains {
            let (wavenumber, frequency_hz) = (surf.trains[*train].deep_wavenumber, surf.trains[*train].frequency_hz);
            let [left, lost] = fading(wavenumber * depth_m);
            let speed = fading(0.5 * wavenumber * depth_m)[0] / (SLOWNESS_PER_HZ * frequency_hz);
            for lane in 0..BATCH {
                let (wave, factor) = (waves.get(lane), inshores.broken.get(lane).factor);
                let Vec2 { x: height_m, y: turned_m } = factor.rotate(wave.value);
                let [east, south] = [factor.rotate(wave.changes[0]).y, factor.rotate(wave.changes[1]).y];
                let own = Underwater {
                    relief: height_m * (wavenumber * (left + lost)),
                    velocity_mps: vec3(east * speed, turned_m * (TAU * frequency_hz * left), south * speed),
                    rising_mps2: height_m * (-GRAVITY * wavenumber * left),
                };
                sums.add(lane, own);
            }
        }
        for (lane, site) in inshores.sites.iter().enumerate().take(self.count) {
            if inshores.broken.get(lane).overload > ONSET && surf.may_break_in(site.sea_depth_m) {
                let trains = (inshores.sums.get(lane).wave, inshores.broken.get(lane));
                let breaker = surf.breaker_of(self.places.get(lane), trains, site.sea_depth_m);
                let Vec2 { x, y: z } = breaker.map_or(Vec2::ZERO, |breaker| breaker.rolling_mps(0.5 * depth_m));
                sums.add(lane, Underwater { relief: 0.0, velocity_mps: vec3(x, 0.0, z), rising_mps2: 0.0 });
            }
        }
    }
}
