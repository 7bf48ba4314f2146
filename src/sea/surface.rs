//! The sea at one instant, and the questions that it answers.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::coast::breaker::Breaker;
use super::coast::site::Site;
use super::coast::surf::{Inshore, Surf};
use super::conditions::Conditions;
use super::noise::NoiseField;
use super::spectral::cascade::{MOVING_CASCADES, Place};
use super::spectral::field::{Field, FieldStorage, Quantity};
use super::spectral::spline::{Local, Places};
use super::spectral::warp::{Carried, unwarped};
use crate::Time;
use crate::preset::tables::WORLD_RADIUS_M;

/// Points that the batch query works on at once.
const BATCH: usize = 16;

/// The whole sea at one instant. Queries take `&self`, do not allocate, and give the same bytes on
/// every machine. Points are x and z in metres; one that is not finite, or is more than a million
/// kilometres out, gives NaN.
pub struct Surface {
    pub(crate) sea: Conditions,
    pub(super) simd: Level,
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
    point.x.abs() <= WORLD_RADIUS_M && point.y.abs() <= WORLD_RADIUS_M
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
        dispatch!(self.simd, simd => self.heights(simd, &[point]))[0]
    }

    /// [`height_at`](Self::height_at) for many points: faster, and the same bytes.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights_at(&self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        let ((batches, last_points), (results, last_heights)) = (points.as_chunks::<BATCH>(), heights.as_chunks_mut());
        for (batch, result) in batches.iter().zip(results) {
            *result = self.batch(batch);
        }
        if last_points.len() < BATCH / 4 {
            for (point, height) in last_points.iter().zip(last_heights) {
                *height = self.height_at(*point);
            }
        } else {
            let padded = std::array::from_fn(|lane| last_points[lane.min(last_points.len() - 1)]);
            last_heights.copy_from_slice(&self.batch(&padded)[..last_points.len()]);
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
        self.surf
            .as_ref()
            .map_or_else(|| Inshore::open_sea(self.sea.rest_level_m).calmed(kept), |surf| surf.inshore_at(place, kept))
    }

    pub(crate) fn breaker_at(&self, point: DVec2, inshore: &Inshore) -> Option<Breaker> {
        self.surf.as_ref()?.breaker_at(Place::of(point), inshore.kept, inshore.site.sea_depth_m)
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
        let (target, weights) = (self.carried.on_tiles(place), inshore.weights.map(|weight| [weight]));
        let start = sway_m.map(|sway_m| Places::of(|_| target.moved(-sway_m)));
        let (source, [height_m]) = dispatch!(self.simd, simd => self.displacement.invert(simd, &Places::of(|_| target), Some(&weights), start.as_ref()));
        let source = source.get(0);
        let sway_m = Vec2::from(target.offset_m) - Vec2::from(source.offset_m);
        let waves_m = self.sea.spectral.second_order.raised([sway_m.x, height_m, sway_m.y]) * inshore.gain;
        Over { inshore, source, sway_m, waves_m }
    }

    /// The noises that count somewhere, each with its weight there.
    pub(super) fn noises(&self, inshore: &Inshore) -> impl Iterator<Item = (&NoiseField, f32)> {
        inshore.with_noises(self.noises.each_ref().map(Option::as_ref))
    }

    pub(crate) fn noise_m(&self, point: DVec2, inshore: &Inshore) -> f32 {
        self.noises(inshore).fold(0.0, |sum, (noise, weight)| sum + noise.noise_height(&[point])[0] * weight)
    }

    fn batch(&self, points: &[DVec2; BATCH]) -> [f64; BATCH] {
        dispatch!(self.simd, simd => self.heights(simd, points))
    }

    #[inline(always)]
    fn heights<S: Simd, const LANES: usize>(&self, simd: S, asked: &[DVec2; LANES]) -> [f64; LANES] {
        let mut points = *asked;
        for point in &mut points {
            *point = if in_world(*point) { *point } else { DVec2::ZERO };
        }
        let (mut rests_m, mut surf_m, mut noise_m) = ([self.sea.rest_level_m; LANES], [0.0; LANES], [0.0; LANES]);
        let (mut weights, mut gains) = (None, [1.0; LANES]);
        let (mut events_m, asked_places) = ([0.0; LANES], Places::<LANES>::of(|lane| Place::of(points[lane])));
        let (places, passing) = (|| (0..LANES).map(|lane| asked_places.get(lane)), self.sea.passing());
        let is_stirred = |place: Place| {
            self.sea.stirred.standing.as_ref().is_some_and(|standing| standing.may_sink(place))
                || passing.is_some_and(|passing| passing.may_reach(place))
        };
        let is_calmed = self
            .sea
            .stirred
            .standing
            .as_ref()
            .is_some_and(|standing| places().any(|place| standing.kept_at(place) < 1.0));
        if self.surf.is_some() || is_calmed {
            let weights = weights.insert([[0.0; LANES]; MOVING_CASCADES]);
            for lane in 0..LANES {
                let inshore = self.inshore(Place::of(points[lane]));
                (rests_m[lane], surf_m[lane], gains[lane]) = (inshore.site.rest_m, inshore.surf_m, inshore.gain);
                noise_m[lane] = self.noise_m(points[lane], &inshore);
                weights.iter_mut().zip(inshore.weights).for_each(|(lanes, weight)| lanes[lane] = weight);
                if is_stirred(asked_places.get(lane)) {
                    events_m[lane] = self.sea.events_m(asked_places.get(lane), &inshore.site, 0.0, 0);
                }
            }
        } else {
            if let Some(noise) = &self.noises[0] {
                noise_m = noise.noise_height(&points);
            }
            for (lane, events_m) in events_m.iter_mut().enumerate() {
                if self.has_events && is_stirred(asked_places.get(lane)) {
                    let site = Site::open_sea(self.sea.rest_level_m);
                    *events_m = self.sea.events_m(asked_places.get(lane), &site, 0.0, 0);
                }
            }
        }
        let mut waves_m = [0.0; LANES];
        if !self.displacement.is_empty() {
            let targets = self.carried.all_on_tiles(asked_places);
            let (sources, heights_m) = self.displacement.invert(simd, &targets, weights.as_ref(), None);
            for lane in 0..LANES {
                let sway_m = |axis: usize| targets.offset_m[axis][lane] - sources.offset_m[axis][lane];
                waves_m[lane] =
                    self.sea.spectral.second_order.raised([sway_m(0), heights_m[lane], sway_m(1)]) * gains[lane];
            }
        }
        let mut heights = [0.0; LANES];
        for lane in 0..LANES {
            let (rest_m, cascades_m) = (rests_m[lane], waves_m[lane]);
            let terms = HeightTerms {
                rest_m,
                cascades_m,
                surf_m: surf_m[lane],
                noise_m: noise_m[lane],
                events_m: events_m[lane],
            };
            heights[lane] = if in_world(asked[lane]) { terms.height_m() } else { f64::NAN };
        }
        heights
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surface").field("sea", &self.sea).finish_non_exhaustive()
    }
}
