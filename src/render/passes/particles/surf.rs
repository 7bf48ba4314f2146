//! Finds the breakers in view, on a fixed grid: their crests, for the lips, and what they throw into the air.

use glam::{DVec2, IVec2, Vec2, Vec3Swizzles, dvec3, ivec2, vec3};

use super::bursts::Burst;
use super::lips::Rib;
use crate::render::context::{ANCHOR_STEP_M, FrameContext};
use crate::sea::coast::breaker::{Breaker, FLIGHT, ONSET};
use crate::sea::math::{ease, random_bits};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

const GRAVITY: f32 = GRAVITY_MPS2 as f32;
/// Cells along a block's side.
const BLOCK: i32 = 8;
/// A lip has gone into the white water by this many of its flights.
pub(super) const LIP_LIFE: f32 = 2.6;
/// Lower waves have no lip, and throw nothing.
const LEAST_M: f32 = 0.35;
/// Waves burst on a bed that is steeper than this.
const WALL_SLOPE: f32 = 0.35;

#[derive(Default)]
pub(super) struct Breaking {
    /// Both ends of each piece of lip.
    pub ribs: Vec<Rib>,
    pub bursts: Vec<Burst>,
}

/// Of a block, both its edges included.
fn nodes_of(corner: IVec2, stride: i32) -> impl Iterator<Item = IVec2> {
    (0..=BLOCK / stride).flat_map(move |z| (0..=BLOCK / stride).map(move |x| corner + ivec2(x, z) * stride))
}

impl Breaking {
    pub fn in_view(cx: &FrameContext<'_>) -> Self {
        let (mut all, sees, step_m) = (Self::default(), cx.sees(1.0), f64::from(ANCHOR_STEP_M));
        let (reach, height_m) = (cx.frame.quality.pick([4, 7, 10, 16]), cx.sea.spectral.significant_height_m());
        let (half_m, point_of) = (0.5 * f64::from(BLOCK) * step_m, |node: IVec2| node.as_dvec2() * step_m);
        let is_seen = |corner: &IVec2| {
            let middle = point_of(*corner) + half_m;
            sees(dvec3(middle.x, cx.sea.rest_level_m, middle.y), dvec3(half_m, 0.0, half_m) + 3.0 * height_m)
        };
        let first = (cx.anchor / ANCHOR_STEP_M).div_euclid(IVec2::splat(BLOCK));
        let blocks = (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| (first + ivec2(x, z)) * BLOCK));
        let blocks = Vec::from_iter(blocks.filter(is_seen));
        let is_lively = |breaker: &Breaker| {
            (breaker.plunging > 0.0 && breaker.progress.abs() < 2.0 * LIP_LIFE)
                || breaker.slope > 0.5 * WALL_SLOPE
                || (breaker.progress > 0.0 && breaker.offered_m > 2.0 * LEAST_M)
        };
        let tried =
            cx.surface().breakers_at(blocks.iter().flat_map(|corner| nodes_of(*corner, BLOCK / 2)).map(point_of));
        let reach_m = f64::from(reach * BLOCK) * step_m;
        for (corner, _) in
            blocks.into_iter().zip(tried.chunks(9)).filter(|(_, nine)| nine.iter().flatten().any(is_lively))
        {
            let breakers = cx.surface().breakers_at(nodes_of(corner, 1).map(point_of));
            for node in nodes_of(corner, 1).filter(|node| (node - corner).max_element() < BLOCK) {
                let at = |step: IVec2| {
                    let within = node + step - corner;
                    (point_of(node + step), breakers[(within.y * (BLOCK + 1) + within.x) as usize])
                };
                all.add_lip(cx, [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(at), reach_m);
                if let (point, Some(breaker)) = at(IVec2::ZERO) {
                    let seed = random_bits(node.x as u64, node.y as u64) as u32;
                    let from_m = (point - cx.anchor.as_dvec2()).as_vec2();
                    let here = Burst { from_m, seed, opacity: in_reach(cx, point, reach_m), ..Burst::default() };
                    all.add_bursts(&breaker, here);
                }
            }
        }
        all
    }

    /// Marching squares, on the line along the middle of the face.
    fn add_lip(&mut self, cx: &FrameContext<'_>, corners: [(DVec2, Option<Breaker>); 4], reach_m: f64) {
        if corners.iter().flat_map(|(_, breaker)| breaker).all(|breaker| breaker.plunging == 0.0) {
            return;
        }
        let rib_on = |edge: usize| {
            let ((from, one), (to, other)) = (corners[edge], corners[(edge + 1) % 4]);
            let [one, other] = [one?.turns, other?.turns];
            ((one < 0.0) != (other < 0.0) && (one - other).abs() < 0.3).then_some(())?;
            let point = from.lerp(to, (one / (one - other)).into());
            let breaker = cx.surface().breakers_at([point])[0]?;
            let crest = point - (breaker.travel * breaker.lag_m).as_dvec2();
            let let_go = point - (breaker.travel * breaker.run_m).as_dvec2();
            Some(Rib {
                crest_m: (dvec3(crest.x, cx.surface().height_at(crest), crest.y) - cx.eye()).as_vec3(),
                height_m: breaker.height_m,
                travel: breaker.travel,
                let_go_m: (let_go - cx.anchor.as_dvec2()).as_vec2(),
                progress: breaker.progress,
                face: breaker.lag_m / (breaker.height_m + 0.01),
                share: breaker.plunging * ease(breaker.height_m / LEAST_M - 1.0) * in_reach(cx, point, reach_m),
            })
        };
        let ribs = Vec::from_iter((0..4).filter_map(rib_on));
        let is_thrown = |rib: &Rib| rib.share > 0.0 && (0.0..LIP_LIFE).contains(&rib.progress);
        if ribs.len() == 2 && ribs.iter().any(is_thrown) {
            self.ribs.extend(ribs);
        }
    }

    /// Each place throws once for each wave, at a time that the wave's phase gives.
    fn add_bursts(&mut self, breaker: &Breaker, here: Burst) {
        let Breaker { height_m, travel, speed_mps, progress, .. } = *breaker;
        let (fall_mps, flight_s) = ((2.0 * GRAVITY * height_m).sqrt(), FLIGHT * (2.0 * height_m / GRAVITY).sqrt());
        let thrown = |ahead_m: f32, [onward_mps, up_mps]: [f32; 2], size_m: f32, share: f32| Burst {
            launch_mps: vec3(travel.x * onward_mps, up_mps, travel.y * onward_mps),
            scatter: 0.25,
            from_m: here.from_m - travel.perp(),
            line_m: 2.0 * travel.perp(),
            travel_mps: travel * speed_mps,
            age_s: (ahead_m / speed_mps - breaker.turns * breaker.period_s).rem_euclid(breaker.period_s),
            span_s: 2.0 / speed_mps,
            size_m,
            opacity: here.opacity * share,
            ..here
        };
        let plunging = breaker.plunging * ease(height_m / LEAST_M - 1.0);
        // The crest feathers as it lets go.
        let feathering = plunging * ease(2.0 * progress + 1.2) * ease(1.3 - progress);
        let feather =
            thrown(-breaker.lag_m, [0.55 * speed_mps, 0.36 * fall_mps], 0.07 * height_m + 0.04, 0.7 * feathering);
        self.bursts.extend(Burst { rise_m: 0.55 * height_m, ..feather }.mixed([1, 2, 2]));
        // The lip's edge frays into a curtain, which falls with it.
        let fraying = plunging * ease(3.0 * progress + 1.0) * ease(2.0 - 3.0 * progress);
        let launch_mps = [speed_mps + 2.4 * height_m / flight_s, 0.5 * height_m / flight_s];
        let curtain = thrown(-breaker.lag_m, launch_mps, 0.045 * height_m + 0.02, fraying);
        let curtain = Burst { rise_m: 0.62 * height_m, scatter: 0.06, seed: here.seed ^ 1, ..curtain };
        self.bursts.extend(curtain.mixed([4, 3, 0]));
        // The lip lands ahead of the face, and bounces.
        let landing = plunging * ease(3.0 * (progress - 1.1)) * ease(LIP_LIFE + 1.6 - progress);
        let bounce = thrown(1.1 * height_m, [0.8 * speed_mps, 0.9 * fall_mps], 0.2 * height_m, landing);
        self.bursts.extend(Burst { span_s: 0.5 * flight_s, seed: !here.seed, ..bounce }.mixed([3, 1, 2]));
        // A bore leaps here and there as it goes.
        let leaping =
            ease(breaker.height_m / LEAST_M - 1.5) * ease(4.0 * (breaker.overload - ONSET) - 1.0) * (1.0 - landing);
        let leap = thrown(0.0, [0.75 * speed_mps, 0.7 * fall_mps], 0.17 * height_m, leaping);
        if here.seed % 5 < 2 && (plunging == 0.0 || progress > 2.0) {
            self.bursts.extend(Burst { span_s: 0.4, seed: here.seed ^ 2, ..leap }.mixed([1, 0, 1]));
        }
        // A wall turns the wave upward.
        let stopped = ease(breaker.slope / WALL_SLOPE - 1.0) * ease(1.5 - 2.0 * breaker.depth_m / breaker.offered_m);
        let (up_mps, is_gully) = ((2.0 * GRAVITY * breaker.offered_m).sqrt(), here.seed.is_multiple_of(3));
        let share = stopped * ease(breaker.offered_m / LEAST_M - 1.0);
        let burst =
            thrown(0.0, [0.1 * up_mps, if is_gully { 1.3 } else { 0.7 } * up_mps], 0.14 * breaker.offered_m, share);
        self.bursts.extend(Burst { travel_mps: Vec2::ZERO, span_s: 0.5, scatter: 0.16, ..burst }.mixed([1, 1, 1]));
    }
}

fn in_reach(cx: &FrameContext<'_>, point: DVec2, reach_m: f64) -> f32 {
    ease(4.0 - 4.0 * (point.distance(cx.eye().xz()) / reach_m) as f32)
}
