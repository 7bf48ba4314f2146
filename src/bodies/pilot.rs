//! The autopilot: it keeps a table's speed, on its heading or along its route, and tacks to windward.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use serde::{Deserialize, Serialize};

use super::design::Design;
use crate::Surface;
use crate::afloat::Motion;
use crate::preset::tables;
use crate::sea::math::toward;

/// A shortfall of speed is made up at this rate.
const URGENCY_PER_S: f64 = 1.2;
/// Rudder for each radian off course, and for each radian turned in a hull's length.
const STEERING: [f64; 2] = [4.0, 2.4];
/// It steers for the point on its leg that is this many lengths ahead, and this many seconds more.
const LOOKING: [f64; 2] = [1.8, 1.6];
/// It starts a right-angled turn this many lengths early, and more for a speed that needs this acceleration.
const TURNING_LENGTHS: f64 = 2.7;
const TURNING_MPS2: f64 = 6.0;
/// A square sail does best to windward this far off the wind, and tacks when it is this many lengths off its leg.
const CLOSE_HAULED_DEG: f64 = 64.0;
const BOARD_LENGTHS: f64 = 8.0;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Pilot {
    /// The point of the route that it is making for.
    mark: usize,
    /// Where that leg starts.
    from: DVec2,
    /// The throttle and the rudder that hold it steady, and how far it sets sideways for each metre ahead.
    pub steady_throttle: f64,
    steady_rudder: f64,
    leeway: f64,
    /// 1 or -1 while it beats, and else 0.
    tack: f64,
}

impl tables::Body {
    pub(super) fn mark(&self, index: usize) -> Option<DVec2> {
        Some(dvec2(*self.route_x_m.get(index)?, self.route_z_m[index]))
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.speed_mps > 0.0 || self.sailing
    }

    /// Where it starts, and its heading. With neither given, those are its route's.
    pub(super) fn start(&self) -> (DVec2, f64) {
        let point = dvec2(self.x_m, self.z_m);
        match self.mark(0).zip(self.mark(1)).filter(|(first, _)| point == DVec2::ZERO || point == *first) {
            Some((first, second)) if self.heading_deg == 0.0 && first != second => {
                (first, crate::sea::math::bearing_of(second - first))
            }
            Some((first, _)) => (first, self.heading_deg),
            None => (point, self.heading_deg),
        }
    }
}

impl Pilot {
    pub fn new(table: &tables::Body, steady_throttle: f64) -> Self {
        Self { from: table.start().0, steady_throttle, ..Self::default() }
    }

    /// The throttle and the rudder. None once a route has ended, or for a body that drifts.
    pub fn steer(
        &mut self,
        table: &tables::Body,
        design: &Design,
        surface: &Surface,
        motion: &Motion,
        seconds: f64,
    ) -> Option<[f64; 2]> {
        let point = Some(motion.position.xz()).filter(|_| table.is_under_way())?;
        let (ahead, current) =
            ((motion.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::X), surface.current_at(point));
        let (through_mps, length_m) = (motion.velocity.xz() - current, design.length_m());
        let way_mps = through_mps.length() * through_mps.dot(ahead).signum();
        let pace_mps = way_mps.max(0.12 * (9.81 * length_m).sqrt());
        // The time in which it goes its own length, but for a fast boat no less than it takes to answer.
        let length_s = (length_m / pace_mps).max(0.5 * length_m.sqrt().min(2.0));
        // A turn's drift and helm are not the steady ones, so it learns little during one.
        let turning = 12.0 * length_s * motion.angular_velocity.y;
        let learning = seconds / (length_s * (1.0 + turning * turning));
        let mut wanted = toward(table.heading_deg);
        if !table.route_x_m.is_empty() {
            let (along, aside_m) =
                self.leg(table, point, TURNING_LENGTHS * length_m + pace_mps * pace_mps / TURNING_MPS2)?;
            let looking_m = LOOKING[0] * length_m + LOOKING[1] * pace_mps;
            let course = (along * looking_m - along.perp() * aside_m).normalize();
            // A hull goes on its old way for a length or so after its bow has come round.
            let course = (course + 0.6 * (course - motion.velocity.xz().normalize_or(course))).normalize_or(course);
            let setting = ahead.perp_dot(through_mps) / pace_mps;
            self.leeway += (setting - self.leeway) * (learning / 4.0).min(1.0);
            // It heads up into whatever sets it off its course.
            let crab = (course.perp_dot(current) / pace_mps + self.leeway).clamp(-0.9, 0.9);
            wanted = course * (1.0 - crab * crab).sqrt() - course.perp() * crab;
            if table.speed_mps == 0.0 {
                wanted = self.beating(
                    wanted,
                    ahead,
                    -surface.sea.wind_mps.normalize_or_zero(),
                    along.perp() * (aside_m / length_m),
                );
            }
        }
        let off = libm::atan2(ahead.perp_dot(wanted), ahead.dot(wanted));
        let rudder = STEERING[0] * off.clamp(-0.7, 0.7)
            + STEERING[1] * length_s * motion.angular_velocity.y
            + self.steady_rudder;
        self.steady_rudder = (self.steady_rudder + off.clamp(-0.2, 0.2) * 0.3 * learning).clamp(-1.0, 1.0);
        let lacking = URGENCY_PER_S * (table.speed_mps - way_mps) * design.mass_kg / design.thrust_n
            * f64::from(table.speed_mps > 0.0);
        self.steady_throttle =
            (self.steady_throttle + lacking.clamp(-1.0, 1.0) * 0.5 * URGENCY_PER_S * seconds).clamp(-1.0, 1.0);
        Some([self.steady_throttle + lacking, rudder])
    }

    /// The way of the present leg, and how far to starboard of it the boat is. It leaves a leg in time to turn.
    fn leg(&mut self, table: &tables::Body, point: DVec2, radius_m: f64) -> Option<(DVec2, f64)> {
        let count = table.route_x_m.len();
        let is_closed = count > 2 && table.mark(0) == table.mark(count - 1);
        for _ in 0..=count {
            let (to, next) =
                (table.mark(self.mark)?, if is_closed && self.mark + 1 == count { 1 } else { self.mark + 1 });
            let along = (to - self.from).normalize_or_zero();
            let cosine = table.mark(next).map_or(1.0, |next| along.dot((next - to).normalize_or(along)));
            // A boat under sail goes up to its mark before it rounds it.
            let early_m = radius_m
                * ((1.0 - cosine) / (1.0 + cosine).max(0.4)).max(0.0).sqrt()
                * f64::from(table.speed_mps > 0.0);
            if (to - point).dot(along) > early_m.min(0.6 * to.distance(self.from)) {
                return Some((along, along.perp_dot(point - to)));
            }
            (self.from, self.mark) = (to, next);
        }
        None
    }

    /// The nearest heading to `wanted` that can be sailed. `off_leg` is the way from the leg, in lengths.
    fn beating(&mut self, wanted: DVec2, ahead: DVec2, upwind: DVec2, off_leg: DVec2) -> DVec2 {
        let (sine, cosine) = libm::sincos(CLOSE_HAULED_DEG.to_radians());
        let close_hauled = |tack: f64| upwind * cosine + upwind.perp() * (tack * sine);
        if self.tack == 0.0 && wanted.dot(upwind) > cosine {
            self.tack = upwind.perp_dot(ahead).signum();
        } else if wanted.dot(upwind) <= cosine && upwind.perp_dot(wanted) * self.tack >= 0.0 {
            self.tack = 0.0;
        } else if off_leg.length() > BOARD_LENGTHS
            && off_leg.dot(close_hauled(self.tack)) > off_leg.dot(close_hauled(-self.tack))
        {
            self.tack = -self.tack;
        }
        if self.tack == 0.0 { wanted } else { close_hauled(self.tack) }
    }
}
