//! Calms and whirlpools at one instant. Its twin is `shaders/events/standing.wesl`.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::horizon::{Horizon, clearance_m};
use super::kinds::{Calm, Event, Whirlpool};
use super::log::Log;
use super::record::{Origin, record};
use crate::Time;
use crate::sea::math::{ease, smoothstep};
use crate::sea::spectral::cascade::Place;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// Each comes on, and goes off, in this time.
const RAMP_S: f64 = 8.0;
/// In radii.
const SWIRL_REACH: f64 = 6.0;
/// A swirl fades out over this share of its reach.
pub(crate) const SWIRL_FADE: f32 = 0.55;

record! {
    Lee {
        /// Its first corner, and how far from that it reaches.
        origin: Origin,
        reach_m: f32,
        /// Its run of the corners.
        start: u32,
        end: u32,
        radius_m: f32,
        edge_m: f32,
        /// The share of the waves that it takes.
        loss: f32,
    }
}

record! {
    /// Kaufmann's vortex. Any swirl that depends on the radius alone has a stream function, and so no divergence.
    Swirl {
        origin: Origin,
        reach_m: f32,
        radius_m: f32,
        speed_mps: f32,
        depth_m: f32,
        /// How far the picture's spiral has turned.
        turns: f32,
    }
}

#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub lees: Vec<Lee>,
    pub corners_m: Vec<Vec2>,
    pub swirls: Vec<Swirl>,
}

fn strength_of(during: &Range<Time>, now: Time) -> f64 {
    smoothstep(0.0, RAMP_S, (now - during.start).as_secs()) * smoothstep(0.0, RAMP_S, (during.end - now).as_secs())
}

impl Swirl {
    /// Its funnel's depth as a share of the middle's. Its angular speed has the same shape.
    #[inline(always)]
    fn share(&self, from_m: Vec2) -> f32 {
        let squared_m2 = from_m.length_squared();
        ease((1.0 - squared_m2.sqrt() / self.reach_m) / SWIRL_FADE)
            / (1.0 + squared_m2 / (self.radius_m * self.radius_m))
    }

    /// Clockwise from above.
    fn radians_per_s(&self, from_m: Vec2) -> f32 {
        2.0 * self.speed_mps / self.radius_m * self.share(from_m)
    }
}

impl Standing {
    /// None if there are none now. `horizon_of` looks for land about a point, within a reach.
    pub fn new(log: &Log, now: Time, depth_m: f64, horizon_of: impl Fn(DVec2, f64) -> Option<Horizon>) -> Option<Self> {
        let mut all = Self::default();
        for event in log.standing().filter(|event| event.span().contains(&now)) {
            match event {
                Event::Calm(Calm { outline, radius_m, edge_m, keeps, during }) => {
                    let (start, corners_m) =
                        (all.corners_m.len() as u32, outline.iter().map(|corner| corner - outline[0]));
                    let across_m = corners_m.clone().map(DVec2::length).fold(0.0, f64::max) + radius_m;
                    // A sharper edge would need more digits than the GPU has.
                    let edge_m =
                        if *edge_m > 0.0 { *edge_m } else { (across_m + radius_m) / 8.0 }.max(across_m / 64.0).max(2.0);
                    all.corners_m.extend(corners_m.map(|corner_m| corner_m.as_vec2()));
                    all.lees.push(Lee {
                        origin: Origin::of(outline[0]),
                        reach_m: (across_m + edge_m) as f32,
                        start,
                        end: all.corners_m.len() as u32,
                        radius_m: *radius_m as f32,
                        edge_m: edge_m as f32,
                        loss: ((1.0 - keeps) * strength_of(during, now)) as f32,
                    });
                }
                Event::Whirlpool(Whirlpool { at, radius_m, speed_mps: full_mps, during }) => {
                    let (speed_mps, open_m) = (full_mps * strength_of(during, now), SWIRL_REACH * radius_m);
                    // It stays round, and so stops short of the nearest land.
                    let reach_m = horizon_of(*at, open_m).map_or(open_m, |horizon| clearance_m(&horizon).min(open_m));
                    // The slope holds the water on its circle, up to what a surface can stand.
                    let balanced_m = 2.0 * speed_mps * speed_mps / GRAVITY_MPS2;
                    all.swirls.push(Swirl {
                        origin: Origin::of(*at),
                        reach_m: reach_m as f32,
                        radius_m: *radius_m as f32,
                        speed_mps: speed_mps as f32,
                        turns: (now.as_secs() * full_mps / (2.0 * std::f64::consts::TAU * radius_m)).fract() as f32,
                        depth_m: balanced_m.min(1.5 * radius_m).min(0.5 * reach_m).min(0.78 * depth_m) as f32,
                    });
                }
                _ => {}
            }
        }
        (!all.lees.is_empty() || !all.swirls.is_empty()).then_some(all)
    }

    /// The share of the waves and the wind that the calms leave.
    #[inline]
    pub fn kept_at(&self, place: Place) -> f32 {
        let mut kept = 1.0;
        for lee in &self.lees {
            let from_m = lee.origin.way_to(place);
            if from_m.length_squared() < lee.reach_m * lee.reach_m {
                let outside_m = outside_m(&self.corners_m[lee.start as usize..lee.end as usize], from_m);
                kept *= 1.0 - lee.loss * ease(1.0 - (outside_m - lee.radius_m) / lee.edge_m);
            }
        }
        kept
    }

    #[inline(always)]
    fn swirls_about(&self, place: Place) -> impl Iterator<Item = (&Swirl, Vec2)> {
        let placed = self.swirls.iter().map(move |swirl| (swirl, swirl.origin.way_to(place)));
        placed.filter(|(swirl, from_m)| from_m.length_squared() < swirl.reach_m * swirl.reach_m)
    }

    #[inline(always)]
    pub fn may_sink(&self, place: Place) -> bool {
        self.swirls_about(place).next().is_some()
    }

    /// Of the funnels.
    #[inline]
    pub fn height_m(&self, place: Place) -> f32 {
        self.swirls_about(place).fold(0.0, |sum, (swirl, from_m)| sum - swirl.depth_m * swirl.share(from_m))
    }

    pub fn current_at(&self, place: Place) -> Vec2 {
        self.swirls_about(place)
            .fold(Vec2::ZERO, |sum, (swirl, from_m)| sum + from_m.perp() * swirl.radians_per_s(from_m))
    }

    /// Where the swirls alone carry a point in this time.
    pub fn swirled(&self, point: DVec2, seconds: f64) -> DVec2 {
        self.swirls.iter().fold(point, |point, swirl| {
            let from_m = point - swirl.origin.point();
            let (sine, cosine) = libm::sincos(f64::from(swirl.radians_per_s(from_m.as_vec2())) * seconds);
            point + (DVec2::new(cosine - 1.0, sine)).rotate(from_m)
        })
    }
}

/// How far a point is from a polygon, or 0 inside it by the even-odd rule.
fn outside_m(corners_m: &[Vec2], point_m: Vec2) -> f32 {
    let (mut before, mut least_m2, mut is_inside) = (corners_m[corners_m.len() - 1], f32::MAX, false);
    for corner in corners_m {
        let (side, way) = (*corner - before, point_m - before);
        let along = (way.dot(side) / side.length_squared().max(1e-12)).clamp(0.0, 1.0);
        least_m2 = least_m2.min((way - side * along).length_squared());
        is_inside ^= (corner.y > point_m.y) != (before.y > point_m.y) && (side.perp_dot(way) > 0.0) == (side.y > 0.0);
        before = *corner;
    }
    if is_inside { 0.0 } else { least_m2.sqrt() }
}
