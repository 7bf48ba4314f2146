//! How much finer the mesh must be for the events about the camera.

use glam::{DVec3, Vec2, Vec3Swizzles};

use crate::sea::Conditions;
use crate::sea::events::record::Origin;
use crate::sea::events::wave::FINEST_M;

/// The usual mesh misses by its bound at this curvature, times the range; within 16 m, as if it were this much further.
const USUAL_BENDING: f64 = 4.0;
const NEAR_M: f64 = 16.0;
/// Waves lower than this angle, or this height, may be left out altogether.
const UNSEEN_RAD: f64 = 0.002;
const UNSEEN_M: f64 = 0.01;
const MOST_REFINEMENT: f64 = 2.0;

/// It goes in steps of a half, so that the mesh seldom changes.
pub(super) fn refinement_for(sea: &Conditions, camera: DVec3) -> f64 {
    let clearance_m = (camera.y - sea.rest_at(camera.xz())).abs();
    // Of waves this high and this short, within a circle.
    let needed = |origin: &Origin, (centre_m, radius_m): (Vec2, f32), height_m: f32, wavenumber: f32| {
        let range_m =
            ((origin.point() + centre_m.as_dvec2()).distance(camera.xz()) - f64::from(radius_m)).max(clearance_m);
        let (height_m, is_near) = (f64::from(height_m), range_m < NEAR_M);
        let bending = height_m * f64::from(wavenumber * wavenumber) * if is_near { 3.0 * NEAR_M } else { range_m };
        if height_m > if is_near { UNSEEN_M } else { UNSEEN_RAD * range_m } {
            (bending / USUAL_BENDING).sqrt()
        } else {
            1.0
        }
    };
    let mut most = 1.0_f64;
    for swirl in sea.stirred.standing.iter().flat_map(|standing| &standing.swirls) {
        most = most.max(needed(&swirl.origin, (Vec2::ZERO, swirl.radius_m), swirl.depth_m, 1.4 / swirl.radius_m));
    }
    if let Some(passing) = sea.passing() {
        for ring in &passing.rings {
            most = most.max(needed(
                &ring.origin,
                (Vec2::ZERO, 0.4 * ring.reach_m),
                0.4 * ring.highest_m(),
                4.0 / ring.radius_m,
            ));
        }
        for stroke in passing.strokes.iter().filter(|stroke| stroke.maker != crate::sea::events::event::PICTURED) {
            let young = (1.0 + 0.5 * stroke.last_s.max(0.0)).sqrt().recip();
            let circle = (stroke.ahead * -stroke.centre_m, stroke.outer_m - stroke.margin_m + 0.5 * stroke.length_m);
            most = most.max(needed(
                &stroke.origin,
                circle,
                0.3 * young * stroke.highest_m(),
                (1.5 * stroke.cut_off).min(1.0 / FINEST_M),
            ));
        }
    }
    ((2.0 * most).round() / 2.0).min(MOST_REFINEMENT)
}
