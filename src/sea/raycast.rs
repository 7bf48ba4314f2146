//! Where a ray meets the waves.

use glam::{DVec3, Vec3Swizzles};

use super::Surface;
use super::surface::in_world;

/// The longest stretch of a ray that is followed between the lowest trough and the highest crest.
const MAX_MARCH_M: f64 = 100_000.0;
/// A ray may pass through a sliver of crest thinner than this.
const MIN_STEP_M: f64 = 0.02;
const PRECISION_M: f64 = 1e-5;

/// Where a ray has met the water or the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// In metres.
    pub position: DVec3,
    /// False for the water's surface. The seabed is land too.
    pub is_land: bool,
}

/// The first distance up to `end_m` at which `clearance_m` changes its sign. It closes no faster than `closing_rate`.
fn first_crossing(clearance_m: impl Fn(f64) -> f64, closing_rate: f64, least_step_m: f64, end_m: f64) -> Option<f64> {
    let (mut near_m, mut near_clearance_m) = (0.0, clearance_m(0.0));
    let above = near_clearance_m > 0.0;
    while near_clearance_m != 0.0 {
        let mut far_m = (near_m + (near_clearance_m.abs() / closing_rate).max(least_step_m)).min(end_m);
        let far_clearance_m = clearance_m(far_m);
        if far_m <= near_m || far_clearance_m.is_nan() {
            return None;
        }
        if (far_clearance_m > 0.0) != above {
            while far_m - near_m > PRECISION_M {
                let middle_m = 0.5 * (near_m + far_m);
                *(if (clearance_m(middle_m) > 0.0) == above { &mut near_m } else { &mut far_m }) = middle_m;
            }
            break;
        }
        (near_m, near_clearance_m) = (far_m, far_clearance_m);
    }
    Some(near_m)
}

impl Surface {
    /// The first point at which a ray crosses the surface, from above or from below, within
    /// `max_distance_m`. The direction need not be of unit length. A ray that skims the waves is
    /// followed for 100 km at most. The ground does not stop it.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, max_distance_m: f64) -> Option<DVec3> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && !max_distance_m.is_nan())?;
        let (enters_m, leaves_m) = self.within_waves(origin.y, direction.y)?;
        let end_m = leaves_m.min(max_distance_m).min(enters_m + MAX_MARCH_M);
        let start = Some(origin + direction * enters_m).filter(|start| enters_m <= end_m && in_world(start.xz()))?;
        let clearance_m = |distance_m: f64| {
            let point = start + direction * distance_m;
            point.y - self.height_at(point.xz())
        };
        let closing_rate = self.steepest_slope() * direction.xz().length() + direction.y.abs();
        Some(start + direction * first_crossing(clearance_m, closing_rate, MIN_STEP_M, end_m - enters_m)?)
    }

    /// As [`raycast`](Self::raycast), but it stops at the ground too, within 100 km.
    pub fn raycast_with_land(&self, origin: DVec3, direction: DVec3, max_distance_m: f64) -> Option<RayHit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && max_distance_m >= 0.0)?;
        let land_m = self.sea.coast.as_ref().and_then(|coast| {
            let (ground, level) = (&coast.land.ground, direction.xz().length());
            let clearance_m = |distance_m: f64| {
                let point = origin + direction * distance_m;
                point.y - self.ground_at(point.xz()).unwrap_or(f64::NAN)
            };
            let (closing_rate, step_m) =
                (ground.steepest_slope * level + direction.y.abs(), ground.heightmap.cell_m.min_element() / 8.0);
            first_crossing(clearance_m, closing_rate, step_m, max_distance_m.min(MAX_MARCH_M))
        });
        let water = self.raycast(origin, direction, land_m.unwrap_or(max_distance_m));
        let land = land_m.map(|distance_m| RayHit { position: origin + direction * distance_m, is_land: true });
        water.map(|position| RayHit { position, is_land: false }).or(land)
    }

    /// The distances along a ray between which it is at a height that waves can reach.
    fn within_waves(&self, origin_y: f64, rise: f64) -> Option<(f64, f64)> {
        let [low_m, high_m] = self.sea.rest_range_m();
        let (above_m, reach_m) =
            (origin_y - low_m.midpoint(high_m), 0.5 * (high_m - low_m) + self.sea.reach_m() + MIN_STEP_M);
        if rise == 0.0 {
            return (above_m.abs() < reach_m).then_some((0.0, f64::INFINITY));
        }
        let (a, b) = ((-reach_m - above_m) / rise, (reach_m - above_m) / rise);
        Some((a.min(b).max(0.0), a.max(b)))
    }

    /// Sharp crests make slopes far steeper than a Gaussian's five standard deviations, and so does surf.
    fn steepest_slope(&self) -> f64 {
        10.0 * self.sea.most_gain() * self.sea.spectral.rms_slope()
            + f64::from(self.sea.coast.is_some())
            + 2.0 * f64::from(self.has_events)
            + self.sea.noise.as_ref().map_or(0.0, |noise| 8.0 * noise.reach_m() / noise.wavelength_m)
    }
}
