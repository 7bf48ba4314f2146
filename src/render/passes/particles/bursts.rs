//! What splashes and hulls throw into the air: crowns, jets, bow sheets and rooster tails; and raindrops and bubbles.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, dvec3, ivec2, vec3};

use crate::render::context::{ANCHOR_STEP_M, FrameContext};
use crate::render::gpu::prelude::*;
use crate::sea::events::kelvin::Stroke;
use crate::sea::events::ring::Ring;
use crate::sea::events::ring_table::time_unit_s;
use crate::sea::math::{ease, random_bits};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

pub(super) const SHEET: u32 = 0;
pub(super) const DROPS: u32 = 1;
pub(super) const MIST: u32 = 2;
/// Where raindrops land, and what a propeller leaves in the water.
pub(super) const RAINDROPS: u32 = 3;
pub(super) const BUBBLES: u32 = 4;
pub(super) const PLUME_LIFE_S: f32 = 6.0;
const GRAVITY: f32 = GRAVITY_MPS2 as f32;
/// A hull throws a burst this often, on a fixed clock.
const BEAT_US: i64 = 80_000;
const MIST_LIFE_S: f32 = 1.6;
/// Spray whose puffs would be smaller than this angle is left out.
const UNSEEN_RAD: f64 = 0.0004;

wgsl_struct! {
    /// A block of puffs that are thrown together.
    element Burst {
        /// Their mean velocity, and how far each one's differs as a share of that.
        launch_mps: Vec3,
        scatter: f32,
        /// Where the first leaves from, counted from the anchor, and how fast that place moves.
        from_m: Vec2,
        travel_mps: Vec2,
        /// They leave from along this line, or from a circle of this radius, and then go outward this fast.
        line_m: Vec2,
        ring_m: f32,
        outward_mps: f32,
        /// Since the first left, and from then until the last does.
        age_s: f32,
        span_s: f32,
        size_m: f32,
        /// They leave from this far above the rest level, or if it is 0 from the water.
        rise_m: f32,
        opacity: f32,
        kind: u32,
        seed: u32,
        block: u32,
    }
}

impl Burst {
    fn is_aloft(&self) -> bool {
        let fall_s = (2.6 * self.launch_mps.y + (6.0 * GRAVITY * self.rise_m).sqrt()) / GRAVITY + 0.2;
        let flight_s = match self.kind {
            MIST => MIST_LIFE_S,
            BUBBLES => PLUME_LIFE_S,
            _ => fall_s,
        };
        self.opacity > 0.01 && (0.0..self.span_s + flight_s).contains(&self.age_s)
    }

    /// So many of it as sheets, and as drops, which fly further, and as mist.
    pub fn mixed(self, counts: [u32; 3]) -> impl Iterator<Item = Self> {
        let kinds =
            [SHEET, DROPS, MIST].into_iter().zip(counts).flat_map(|(kind, count)| (0..count).map(move |_| kind));
        (0..).zip(kinds).map(move |(index, kind)| {
            let faster = if kind == DROPS { 1.2 } else { 1.0 };
            let seed = random_bits(self.seed.into(), index) as u32;
            Self {
                kind,
                seed,
                launch_mps: self.launch_mps * vec3(1.0, faster, 1.0),
                outward_mps: self.outward_mps * faster,
                ..self
            }
        })
    }
}

/// The crown that the impact throws up, and the jet as its cavity closes (Worthington).
fn of_ring(ring: &Ring, anchor: DVec2) -> impl Iterator<Item = Burst> {
    let (unit_s, hollow) = (time_unit_s(ring.radius_m.into()) as f32, (ring.depth_m / ring.radius_m).min(1.0));
    let rise_mps = |depths: f32| (2.0 * GRAVITY * depths * hollow * ring.radius_m).sqrt();
    let crown = Burst {
        launch_mps: Vec3::Y * rise_mps(2.0),
        scatter: 0.1,
        from_m: (ring.origin.point() - anchor).as_vec2(),
        ring_m: 0.55 * ring.radius_m,
        outward_mps: 0.3 * rise_mps(2.0) + 0.25 * (GRAVITY * ring.radius_m).sqrt(),
        age_s: ring.age * unit_s,
        span_s: 0.35 * unit_s,
        size_m: 0.17 * ring.radius_m,
        opacity: ease(8.0 * hollow - 0.3),
        seed: ring.seed,
        ..Burst::default()
    };
    let jet = Burst {
        launch_mps: Vec3::Y * rise_mps(2.6),
        scatter: 0.05,
        ring_m: 0.1 * ring.radius_m,
        outward_mps: 0.02 * rise_mps(2.6),
        age_s: (ring.age - 1.3) * unit_s,
        span_s: 0.7 * unit_s,
        size_m: 0.12 * ring.radius_m,
        opacity: ease(5.0 * hollow - 1.2),
        seed: !ring.seed,
        ..crown
    };
    crown.mixed([7, 5, 1]).chain(jet.mixed([2, 2, 0]))
}

/// The sheets from each side of the bow, and what a fast boat's propeller throws up astern.
fn of_stroke(stroke: &Stroke, cx: &FrameContext<'_>, bursts: &mut Vec<Burst>) {
    let (Stroke { ahead, speed_mps, length_m, half_beam_m, .. }, micros) = (*stroke, cx.frame.time.as_micros());
    let (beat_s, middle_m) = (BEAT_US as f32 * 1e-6, (stroke.origin.point() - cx.anchor.as_dvec2()).as_vec2());
    let (vigour, planing) = (ease((speed_mps - 2.0) / 4.0), ease(2.0 * speed_mps / (GRAVITY * length_m).sqrt() - 1.3));
    let size_m = 0.07 + 0.1 * half_beam_m.sqrt() * (0.5 + 0.7 * planing);
    for back in 0..(MIST_LIFE_S / beat_s) as i64 {
        let age_s = micros.rem_euclid(BEAT_US) as f32 * 1e-6 + back as f32 * beat_s;
        let during = |end_s: f32| ease((end_s - age_s) * stroke.per_stride_s);
        // Of two legs that overlap, the stronger throws this beat's.
        if during(stroke.first_s) - during(stroke.last_s) <= 0.5 {
            continue;
        }
        let bits = random_bits(stroke.maker.into(), (micros.div_euclid(BEAT_US) - back) as u64);
        let thrown = |part: u32, from_m: Vec2, [carried, aside, up]: [f32; 3]| {
            // Each side spurts by itself.
            let bits = random_bits(bits, part.into());
            let spurt = 0.75 + 0.5 * (bits >> 40) as f32 / (1 << 24) as f32;
            let level = ahead * (carried * speed_mps) + ahead.perp() * (aside * spurt);
            Burst {
                launch_mps: vec3(level.x, up * spurt, level.y),
                scatter: 0.22,
                from_m: middle_m + ahead * (from_m.x - speed_mps * age_s) + ahead.perp() * from_m.y,
                travel_mps: ahead * speed_mps,
                age_s,
                span_s: beat_s,
                size_m,
                opacity: vigour,
                seed: bits as u32,
                ..Burst::default()
            }
        };
        for (part, side) in [(0, -1.0), (1, 1.0)] {
            let (from_m, launch) = (
                Vec2::new(stroke.bow_m + 0.03 * length_m, side * half_beam_m * (0.2 + 0.55 * planing)),
                [0.6, side * (1.3 + 0.17 * speed_mps), (0.5 * speed_mps).min(2.9)],
            );
            let line_m =
                ahead * -length_m * (0.16 + 0.25 * planing) + ahead.perp() * side * half_beam_m * (0.8 - 0.5 * planing);
            bursts.extend(Burst { line_m, ..thrown(part, from_m, launch) }.mixed([1, 1, u32::from(planing > 0.0)]));
        }
        let tail = thrown(2, Vec2::X * -(stroke.stern_m + 0.1 * length_m), [0.4, 0.0, (0.2 * speed_mps).min(3.6)]);
        bursts.extend(Burst { line_m: ahead * -0.2 * length_m, opacity: planing, ..tail }.mixed([1, 1, 1]));
    }
}

/// The air that a propeller draws down, in blocks on a fixed clock.
fn plume_of(stroke: &Stroke, cx: &FrameContext<'_>) -> impl Iterator<Item = Burst> {
    let (Stroke { ahead, speed_mps, .. }, micros) = (*stroke, cx.frame.time.as_micros());
    let (beat_us, middle_m) = (5 * BEAT_US, (stroke.origin.point() - cx.anchor.as_dvec2()).as_vec2());
    let beat_s = beat_us as f32 * 1e-6;
    (0..(PLUME_LIFE_S / beat_s) as i64).filter_map(move |back| {
        let age_s = micros.rem_euclid(beat_us) as f32 * 1e-6 + back as f32 * beat_s;
        let during = |end_s: f32| ease((end_s - age_s) * stroke.per_stride_s);
        (during(stroke.first_s) - during(stroke.last_s) > 0.5).then(|| Burst {
            from_m: middle_m - ahead * (stroke.stern_m + speed_mps * age_s),
            travel_mps: ahead * speed_mps,
            age_s,
            span_s: beat_s,
            size_m: 0.3 * stroke.half_beam_m.sqrt(),
            rise_m: -0.7 * stroke.draft_m - 0.25,
            opacity: ease((speed_mps - 1.0) / 5.0),
            kind: BUBBLES,
            seed: random_bits(stroke.maker.into(), (micros.div_euclid(beat_us) - back) as u64) as u32,
            ..Burst::default()
        })
    })
}

/// The splashes of raindrops near the camera: a block for each cell of a fixed grid, on each beat.
fn of_rain(cx: &FrameContext<'_>, bursts: &mut Vec<Burst>) {
    let (sees, micros, beat_us) = (cx.sees(1.0), cx.frame.time.as_micros(), 3 * BEAT_US);
    let (reach, step_m) = (cx.frame.quality.pick([0, 5, 8, 10]), f64::from(ANCHOR_STEP_M));
    for step in (-reach..reach).flat_map(|z| (-reach..reach).map(move |x| ivec2(x, z))) {
        let (from_m, cell) = (step.as_dvec2() * step_m, cx.anchor / ANCHOR_STEP_M + step);
        let point = cx.anchor.as_dvec2() + from_m;
        let middle = dvec3(point.x, cx.sea.rest_at(point), point.y);
        let nearness = ease((3.0 - 3.0 * middle.distance(cx.eye()) / (f64::from(reach) * step_m)) as f32);
        if sees(middle, dvec3(step_m, cx.sea.reach_m(), step_m)) {
            bursts.extend((0..2).map(|back| Burst {
                from_m: from_m.as_vec2(),
                age_s: (micros.rem_euclid(beat_us) + back * beat_us) as f32 * 1e-6,
                span_s: beat_us as f32 * 1e-6,
                launch_mps: Vec3::Y,
                opacity: nearness,
                kind: RAINDROPS,
                seed: random_bits(random_bits(cell.x as u64, cell.y as u64), (micros.div_euclid(beat_us) - back) as u64)
                    as u32,
                ..Burst::default()
            }));
        }
    }
}

/// The nearest of these and of the events', as many as the quality allows.
pub(super) fn in_view(cx: &FrameContext<'_>, mut bursts: Vec<Burst>) -> Vec<Burst> {
    let (anchor, sees, passing) = (cx.anchor.as_dvec2(), cx.sees(1.0), cx.sea.passing());
    let is_seen = |point: DVec2, size_m: f32, reach_m: f32| {
        let middle = dvec3(point.x, cx.sea.rest_at(point), point.y);
        f64::from(size_m) > UNSEEN_RAD * middle.distance(cx.eye())
            && sees(middle, DVec3::splat(f64::from(reach_m) + cx.sea.reach_m()))
    };
    for ring in passing
        .iter()
        .flat_map(|passing| &passing.rings)
        .filter(|ring| ring.age < 20.0 && is_seen(ring.origin.point(), 0.2 * ring.radius_m, 6.0 * ring.radius_m))
    {
        bursts.extend(of_ring(ring, anchor));
    }
    let is_young = |stroke: &&Stroke| stroke.last_s - stroke.per_stride_s.recip() < MIST_LIFE_S;
    for stroke in passing.iter().flat_map(|passing| passing.strokes.iter()).filter(is_young) {
        if is_seen(stroke.origin.point(), 0.2, stroke.length_m + stroke.speed_mps * MIST_LIFE_S) {
            of_stroke(stroke, cx, &mut bursts);
        }
    }
    if cx.may_be_wet() {
        let strokes = passing.iter().flat_map(|passing| passing.strokes.iter());
        let is_near = |burst: &Burst| burst.from_m.length() < 60.0;
        bursts.extend(strokes.flat_map(|stroke| plume_of(stroke, cx)).filter(is_near));
    }
    if cx.weather.rain_mm_per_h > 0.0 {
        of_rain(cx, &mut bursts);
    }
    bursts.retain(Burst::is_aloft);
    let range_m = |burst: &Burst| burst.from_m.distance((cx.eye().xz() - anchor).as_vec2());
    bursts.sort_by(|a, b| range_m(a).total_cmp(&range_m(b)));
    bursts.truncate(cx.frame.quality.pick([100, 300, 800, 1600]));
    bursts.reverse();
    bursts
}
