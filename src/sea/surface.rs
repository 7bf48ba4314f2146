//! The sea at one instant, and the questions that it answers.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch};
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::coast::breaker::Breaker;
use super::coast::inshore::{Inshore, Inshores, TrainWaves};
use super::coast::site::Site;
use super::coast::surf::Surf;
use super::conditions::Conditions;
use super::lanes::{BATCH, any_positive, widely};
use super::noise::NoiseField;
use super::spectral::cascade::{MOVING_CASCADES, Place};
use super::spectral::field::{Field, FieldStorage, Quantity};
use super::spectral::spline::{Local, Places};
use super::spectral::warp::{Carried, unwarped};
use crate::Time;
use crate::preset::tables::WORLD_RADIUS_M;

/// The whole sea at one instant. Queries take `&self`, do not allocate, and give the same bytes on
/// every machine. Points are x and z in metres; one that is not finite, or is more than a million
/// kilometres out, gives NaN.
pub struct Surface {
    pub(crate) sea: Conditions,
    pub(crate) simd: Level,
    /// The sea's own noise, and the inland waves.
    noises: [Option<NoiseField>; 2],
    pub(crate) surf: Option<Surf>,
    /// Some event is alive.
    pub(crate) has_events: bool,
    pub(crate) carried: Carried,
    pub(crate) displacement: Field,
    /// Each cascade's RMS wavenumber.
    pub(super) wavenumbers: [f32; MOVING_CASCADES],
    velocity: OnceLock<Field>,
    velocity_storage: Mutex<FieldStorage>,
}

/// The water that is over a point.
pub(crate) struct Over {
    pub inshore: Inshore,
    /// Where it rests on the tiles, how far it has swayed from there, and the height that the cascades give it.
    pub source: Place,
    pub sway_m: Vec2,
    pub waves_m: f32,
}

/// Everything that a height is made of.
#[derive(Clone, Copy)]
pub(crate) struct HeightTerms {
    pub rest_m: f64,
    pub cascades_m: f32,
    pub surf_m: f32,
    pub noise_m: f32,
    pub events_m: f32,
}

impl HeightTerms {
    /// The only place where the CPU sums them. Its twin is `above_rest` in `shaders/sea/invert.wesl`.
    #[inline(always)]
    pub fn height_m(self) -> f64 {
        self.rest_m + f64::from(self.cascades_m + self.surf_m + self.noise_m + self.events_m)
    }
}

#[inline(always)]
pub(crate) fn in_world(point: DVec2) -> bool {
    (point.x.abs() <= WORLD_RADIUS_M) & (point.y.abs() <= WORLD_RADIUS_M)
}

impl Surface {
    pub(crate) fn new(sea: Conditions, simd: Level) -> Self {
        let time = sea.time;
        Self {
            simd,
            noises: sea.noise_seas().map(|noise| Some(noise?.at(time))),
            surf: Surf::new(&sea),
            has_events: sea.passing().is_some() || sea.stirred.standing.is_some(),
            carried: sea.carried(),
            displacement: Field::new(
                simd,
                &sea.spectral,
                time,
                Quantity::Displacement,
                FieldStorage::for_sea(&sea.spectral),
            ),
            wavenumbers: std::array::from_fn(|index| {
                (std::f64::consts::TAU / sea.spectral.bands[index].wavelength_m().max(0.1)) as f32
            }),
            velocity: OnceLock::new(),
            velocity_storage: Mutex::new(FieldStorage::for_sea(&sea.spectral)),
            sea,
        }
    }

    /// The instant that this is a snapshot of.
    pub fn time(&self) -> Time {
        self.sea.time
    }

    /// The height of the water over a point, in metres: the rest level plus the waves. Over land,
    /// it is where the water would be.
    #[doc(alias = "getHeightAt")]
    pub fn height_at(&self, point: DVec2) -> f64 {
        if !in_world(point) {
            return f64::NAN;
        }
        if self.surf.is_some() || self.has_events {
            return self.terms_of(point, &self.over(point), 0).height_m();
        }
        let (_, [cascades_m]) = self.cascades_over((&Places::of(|_| Place::of(point)), 1), None, None);
        let [noise_m] = self.noises[0].as_ref().map_or([0.0], |noise| noise.noise_height(&[point]));
        HeightTerms { rest_m: self.sea.rest_level_m, cascades_m, surf_m: 0.0, noise_m, events_m: 0.0 }.height_m()
    }

    /// [`height_at`](Self::height_at) for many points: faster, and the same bytes.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights_at(&self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        let ((batches, last_points), (results, last_heights)) = (points.as_chunks::<BATCH>(), heights.as_chunks_mut());
        for (batch, result) in batches.iter().zip(results) {
            *result = self.heights(batch, BATCH);
        }
        if last_points.len() < BATCH / 4 {
            for (point, height) in last_points.iter().zip(last_heights) {
                *height = self.height_at(*point);
            }
        } else {
            let padded = std::array::from_fn(|lane| last_points[lane.min(last_points.len() - 1)]);
            last_heights.copy_from_slice(&self.heights(&padded, last_points.len())[..last_points.len()]);
        }
    }

    pub(super) fn velocities(&self) -> &Field {
        self.velocity.get_or_init(|| {
            let storage = std::mem::take(&mut *self.velocity_storage.lock().unwrap_or_else(PoisonError::into_inner));
            Field::new(self.simd, &self.sea.spectral, self.time(), Quantity::Velocity, storage)
        })
    }

    pub(crate) fn inshore(&self, place: Place) -> Inshore {
        let kept = self.sea.kept_at(place);
        let open_sea = || Inshores::open_sea(self.sea.rest_level_m, [kept]).get(0);
        self.surf.as_ref().map_or_else(open_sea, |surf| surf.inshore_at(place, kept))
    }

    /// Over the first `count` places, or None where that is the plain open sea. The trains' waves may be kept as well.
    #[inline(always)]
    pub(super) fn inshores(
        &self,
        (places, count): (&Places<BATCH>, usize),
        waves: Option<&mut TrainWaves>,
    ) -> Option<Inshores> {
        let calmed =
            self.sea.stirred.standing.as_ref().map(|all| std::array::from_fn(|lane| all.kept_at(places.get(lane))));
        (self.surf.is_some() || calmed.is_some_and(|kept| kept != [1.0; BATCH])).then_some(())?;
        let mut inshores = Inshores::open_sea(self.sea.rest_level_m, calmed.unwrap_or([1.0; BATCH]));
        if let Some(surf) = &self.surf {
            surf.come_inshore(self.simd, (places, count), &mut inshores, waves);
        }
        Some(inshores)
    }

    pub(crate) fn breaker_at(&self, point: DVec2, inshore: &Inshore) -> Option<Breaker> {
        self.surf.as_ref()?.breaker_at(Place::of(point), inshore.kept, inshore.site.sea_depth_m)
    }

    /// At each point, but for those that are well up on the land.
    #[cfg(feature = "render")]
    pub(crate) fn breakers_at(&self, points: impl IntoIterator<Item = DVec2>) -> Vec<Option<Breaker>> {
        let places = Vec::from_iter(points.into_iter().map(Place::of));
        let mut breakers = vec![None; places.len()];
        let Some(surf) = &self.surf else { return breakers };
        let may_break = |depth_m: f32| depth_m > -1.0 && surf.may_break_in(depth_m);
        let wanted =
            Vec::from_iter((0..places.len()).filter(|index| may_break(surf.site_at(places[*index]).sea_depth_m)));
        for some in wanted.chunks(BATCH) {
            let all = self.inshores((&Places::of(|lane| places[some[lane.min(some.len() - 1)]]), some.len()), None);
            for ((lane, index), all) in some.iter().enumerate().zip(all.iter().cycle()) {
                let trains = (all.sums.get(lane).wave, all.broken.get(lane));
                breakers[*index] = surf.breaker_of(places[*index], trains, all.sites[lane].sea_depth_m);
            }
        }
        breakers
    }

    pub(crate) fn over(&self, point: DVec2) -> Over {
        self.water_over(Place::of(point), self.inshore(Place::of(point)), None)
    }

    /// As [`height_at`](Self::height_at), without the events that `hull` has made.
    pub(crate) fn height_for(&self, point: DVec2, hull: u32) -> f64 {
        if self.has_events && in_world(point) {
            self.terms_of(point, &self.over(point), hull).height_m()
        } else {
            self.height_at(point)
        }
    }

    /// Without the events that `hull` has made.
    pub(crate) fn terms_of(&self, point: DVec2, Over { inshore, waves_m, .. }: &Over, hull: u32) -> HeightTerms {
        let (noise_m, events_m) =
            (self.noise_m(point, inshore), self.sea.events_m(Place::of(point), &inshore.site, 0.0, hull));
        HeightTerms { rest_m: inshore.site.rest_m, cascades_m: *waves_m, surf_m: inshore.surf_m, noise_m, events_m }
    }

    pub(crate) fn read(&self, field: &Field, place: Place, weights: &[f32; MOVING_CASCADES]) -> Local {
        dispatch!(self.simd, simd => field.local(simd, place, weights))
    }

    /// How far the waves have moved the water that rests at a point, along x and z.
    pub(crate) fn sway_at(&self, point: DVec2) -> DVec2 {
        let place = Place::of(point);
        let moved = self.read(&self.displacement, self.carried.on_tiles(place), &self.inshore(place).weights).value;
        unwarped(place, moved.xz()).as_dvec2()
    }

    /// The water over `place`, with the weights of `inshore`. The search may start from a guess at its sway.
    pub(crate) fn water_over(&self, place: Place, inshore: Inshore, sway_m: Option<Vec2>) -> Over {
        let weights = (&inshore.weights.map(|weight| [weight]), &[inshore.gain]);
        let ((source, sway_m), [waves_m]) = self.cascades_over((&Places::of(|_| place), 1), Some(weights), sway_m);
        Over { inshore, source: source.get(0), sway_m: Vec2::new(sway_m[0][0], sway_m[1][0]), waves_m }
    }

    /// For the water over each of the first `count` places: where it rests on the tiles and how far it has swayed; and the
    /// height that the cascades give it. They may be weighed, and raised by a gain.
    pub(super) fn cascades_over<const LANES: usize>(
        &self,
        (places, count): (&Places<LANES>, usize),
        weights: Option<(&[[f32; LANES]; MOVING_CASCADES], &[f32; LANES])>,
        guess_m: Option<Vec2>,
    ) -> ((Places<LANES>, [[f32; LANES]; 2]), [f32; LANES]) {
        dispatch!(self.simd, simd => {
            let (targets, gains) = (self.carried.all_on_tiles(*places), weights.map_or(&[1.0; LANES], |(_, gains)| gains));
            let start = guess_m.map(|sway_m| Places::of(|lane| targets.get(lane).moved(-sway_m)));
            let (sources, mut heights_m) =
                self.displacement.invert(simd, (&targets, count), weights.map(|(weights, _)| weights), start.as_ref());
            let mut sways_m = targets.offset_m;
            for lane in 0..LANES {
                let [x, z] = [0, 1].map(|axis| targets.offset_m[axis][lane] - sources.offset_m[axis][lane]);
                [sways_m[0][lane], sways_m[1][lane]] = [x, z];
                heights_m[lane] = self.sea.spectral.second_order.raised([x, heights_m[lane], z]) * gains[lane];
            }
            ((sources, sways_m), heights_m)
        })
    }

    /// The noises that count somewhere, each with its weight there.
    pub(super) fn noises(&self, inshore: &Inshore) -> impl Iterator<Item = (&NoiseField, f32)> {
        inshore.with_noises(self.noises.each_ref().map(Option::as_ref))
    }

    pub(crate) fn noise_m(&self, point: DVec2, inshore: &Inshore) -> f32 {
        self.noises(inshore).fold(0.0, |sum, (noise, weight)| sum + noise.noise_height(&[point])[0] * weight)
    }

    /// Every term but the events', over the first `count` points; and where their water rests on the tiles.
    #[inline(always)]
    pub(super) fn unstirred(
        &self,
        (points, places, count): (&[DVec2; BATCH], &Places<BATCH>, usize),
        inshores: Option<&Inshores>,
    ) -> ([HeightTerms; BATCH], Places<BATCH>) {
        let ((sources, _), waves_m) =
            self.cascades_over((places, count), inshores.map(|all| (&all.weights, &all.gains)), None);
        let mut noise_m = [0.0; BATCH];
        let inland = inshores.map_or([0.0; BATCH], |all| all.sites.map(|site| site.inland));
        for (noise, weights) in self.noises.iter().zip([inshores.map_or([1.0; BATCH], |all| all.noise_weights), inland])
        {
            if let Some(noise) = noise.as_ref().filter(|_| any_positive(&weights)) {
                let heights_m = self.noise_heights(noise, points);
                (0..BATCH).for_each(|lane| noise_m[lane] += heights_m[lane] * weights[lane]);
            }
        }
        let terms = |lane: usize| HeightTerms {
            rest_m: inshores.map_or(self.sea.rest_level_m, |all| all.sites[lane].rest_m),
            cascades_m: waves_m[lane],
            surf_m: inshores.map_or(0.0, |all| all.broken.get(lane).height_m),
            noise_m: noise_m[lane],
            events_m: 0.0,
        };
        (std::array::from_fn(terms), sources)
    }

    fn noise_heights(&self, noise: &NoiseField, points: &[DVec2; BATCH]) -> [f32; BATCH] {
        widely(
            self.simd,
            #[inline(always)]
            || noise.noise_height(points),
        )
    }

    /// Only the first `count` are wanted.
    fn heights(&self, asked: &[DVec2; BATCH], count: usize) -> [f64; BATCH] {
        widely(
            self.simd,
            #[inline(always)]
            || {
                let (mut points, mut heights) = (*asked, [0.0; BATCH]);
                for point in &mut points {
                    *point = if in_world(*point) { *point } else { DVec2::ZERO };
                }
                let places = Places::of(|lane| Place::of(points[lane]));
                let inshores = self.inshores((&places, count), None);
                let (mut terms, _) = self.unstirred((&points, &places, count), inshores.as_ref());
                if self.has_events {
                    self.stir(&places, inshores.as_ref(), &mut terms[..count]);
                }
                for lane in 0..BATCH {
                    heights[lane] = if in_world(asked[lane]) { terms[lane].height_m() } else { f64::NAN };
                }
                heights
            },
        )
    }

    fn stir(&self, places: &Places<BATCH>, inshores: Option<&Inshores>, terms: &mut [HeightTerms]) {
        let (standing, passing) = (self.sea.stirred.standing.as_ref(), self.sea.passing());
        for (lane, terms) in terms.iter_mut().enumerate() {
            let place = places.get(lane);
            if standing.is_some_and(|all| all.may_sink(place)) || passing.is_some_and(|all| all.may_reach(place)) {
                let site = inshores.map_or(Site::open_sea(self.sea.rest_level_m), |all| all.sites[lane]);
                terms.events_m = self.sea.events_m(place, &site, 0.0, 0);
            }
        }
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surface").field("sea", &self.sea).finish_non_exhaustive()
    }
}
