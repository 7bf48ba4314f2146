//! Snapshots, and the questions that they answer.

use std::mem::MaybeUninit;

use model::glam::DVec2;
use model::{Time, WaterKind};

use crate::arguments::{give, given, items, room};
use crate::sea::Sea;
use crate::status::{Status, guarded};
use crate::vectors::{Point, Vector};

/// The whole sea at one instant.
pub struct Surface(pub model::Surface);

/// A kind of water.
#[repr(C)]
pub enum Water {
    /// The point is not finite, or is more than a million kilometres out.
    None = 0,
    Sea = 1,
    Lake = 2,
    River = 3,
    /// The ground is above the water at this instant.
    Land = 4,
}

/// Everything about the water over one point.
#[repr(C)]
pub struct Sample {
    pub height_m: f64,
    /// Where still water would stand.
    pub rest_m: f64,
    /// The surface's upward unit normal.
    pub normal: Vector,
    /// What the waves give the water at the surface.
    pub velocity_mps: Vector,
    /// The flow to add to that.
    pub current_mps: Point,
    /// The drift that takes floating things toward a shore.
    pub shore_push_mps: Point,
    /// At 10 m, with its gusts.
    pub wind_mps: Point,
    /// The ground's height, or NaN where there is no terrain.
    pub ground_m: f64,
    /// How hard surf is breaking here, from 0 to 1.
    pub breaking: f64,
    pub water: Water,
}

/// Where a ray first meets the water or the land.
#[repr(C)]
pub struct RayHit {
    /// NaN if it meets neither.
    pub position: Vector,
    pub is_hit: bool,
    pub is_land: bool,
}

/// Takes a snapshot. Take one for each tick, and ask it many questions.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_at(
    sea: Option<&Sea>,
    time_us: i64,
    surface: Option<&mut MaybeUninit<Box<Surface>>>,
) -> Status {
    guarded(|| {
        given!(sea, surface);
        give(surface, Box::new(Surface(sea.0.at(Time::from_micros(time_us)))))
    })
}

/// A new snapshot without the sea's shorter waves, which a ship does not feel. It costs less to ask.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_surface_without_waves_shorter_than(
    surface: Option<&Surface>,
    length_m: f64,
    longer: Option<&mut MaybeUninit<Box<Surface>>>,
) -> Status {
    guarded(|| {
        given!(surface, longer);
        give(longer, Box::new(Surface(surface.0.without_waves_shorter_than(length_m)?)))
    })
}

/// The height of the water over each point. The two counts must be equal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_surface_heights(
    surface: Option<&Surface>,
    points: *const Point,
    point_count: usize,
    heights_m: *mut f64,
    height_count: usize,
) -> Status {
    guarded(|| {
        given!(surface);
        // Both are `repr(C)`, with two doubles.
        let points = unsafe { items("points", points.cast::<DVec2>(), point_count) }?;
        let heights_m = unsafe { room("heights_m", heights_m, height_count, point_count) }?;
        heights_m.fill(MaybeUninit::new(0.0));
        // SAFETY: they have just been filled.
        surface.0.heights_at(points, unsafe { heights_m.assume_init_mut() });
        Ok(())
    })
}

/// Height, normal, velocity, ground and more over each point. The two counts must be equal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_surface_samples(
    surface: Option<&Surface>,
    points: *const Point,
    point_count: usize,
    samples: *mut Sample,
    sample_count: usize,
) -> Status {
    guarded(|| {
        given!(surface);
        let points = unsafe { items("points", points, point_count) }?;
        for (place, &point) in unsafe { room("samples", samples, sample_count, point_count) }?.iter_mut().zip(points) {
            place.write(surface.0.sample_at(point.into()).into());
        }
        Ok(())
    })
}

/// Casts a ray at the water and the land, from above or below.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_surface_raycast(
    surface: Option<&Surface>,
    origin: Vector,
    direction: Vector,
    max_distance_m: f64,
    hit: Option<&mut MaybeUninit<RayHit>>,
) -> Status {
    guarded(|| {
        given!(surface, hit);
        let found = surface.0.raycast_with_land(origin.into(), direction.into(), max_distance_m);
        let position = found.map_or(model::glam::DVec3::NAN, |found| found.position).into();
        give(hit, RayHit { position, is_hit: found.is_some(), is_land: found.is_some_and(|found| found.is_land) })
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_surface_free(surface: Option<Box<Surface>>) {
    drop(surface);
}

impl From<model::Sample> for Sample {
    fn from(sample: model::Sample) -> Self {
        Self {
            height_m: sample.height,
            rest_m: sample.rest,
            normal: sample.normal.into(),
            velocity_mps: sample.velocity.into(),
            current_mps: sample.current.into(),
            shore_push_mps: sample.shore_push.into(),
            wind_mps: sample.wind.into(),
            ground_m: sample.ground.unwrap_or(f64::NAN),
            breaking: sample.breaking,
            water: match sample.water {
                Some(WaterKind::Sea) => Water::Sea,
                Some(WaterKind::Lake) => Water::Lake,
                Some(WaterKind::River) => Water::River,
                Some(WaterKind::Land) => Water::Land,
                _ => Water::None,
            },
        }
    }
}
