//! The built-in karve and longship: open, clinker-built and double-ended, with one square sail.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Affine3A, DVec3, Quat, Vec3, dvec3, vec2, vec3};

use super::figure::{Pose, person, shares_of};
use super::outfit::Outfit;
use super::plan::{Ballast, Looks, Plan};
use super::small_craft::{IRON, ROPE, barrel};
use crate::afloat::Foil;
use crate::afloat::model::finish::{CLOTH, PAINT, PLANKS};
use crate::afloat::model::{Model, Paint, Vertex};

const OAK: Paint = Paint(PLANKS, vec3(0.085, 0.043, 0.019));
const TARRED: Paint = Paint(PLANKS, vec3(0.04, 0.022, 0.012));
const PINE: Paint = Paint(PLANKS, vec3(0.17, 0.105, 0.05));
const WOOL: Vec3 = vec3(0.5, 0.42, 0.3);
const MADDER: Vec3 = vec3(0.19, 0.04, 0.025);
const OCHRE: Vec3 = vec3(0.24, 0.15, 0.045);
const PLANKING_M: f32 = 0.07;
const FLOOR_M: f32 = -0.12;

pub(super) struct Lines {
    length_m: f64,
    beam_m: f64,
    draft_m: f64,
    freeboard_m: f64,
    /// How much higher the sheer is at the stems.
    rise_m: f64,
    strakes: u32,
    benches: u32,
    is_warship: bool,
}

pub(super) const KARVE: Lines = Lines {
    length_m: 11.0,
    beam_m: 3.3,
    draft_m: 0.5,
    freeboard_m: 0.72,
    rise_m: 0.85,
    strakes: 8,
    benches: 6,
    is_warship: false,
};
pub(super) const LONGSHIP: Lines = Lines {
    length_m: 22.0,
    beam_m: 4.9,
    draft_m: 0.75,
    freeboard_m: 1.05,
    rise_m: 1.6,
    strakes: 11,
    benches: 14,
    is_warship: true,
};

impl Lines {
    pub fn plan(&self) -> Plan {
        let at = |ring: u32, side: u32| {
            self.point(libm::sin((f64::from(ring) / 9.0 - 1.0) * 1.2) / libm::sin(1.2), f64::from(side) / 6.0 - 1.0)
        };
        let looks = Looks { models: [false, true].map(|is_sailing| Arc::new(self.model(is_sailing))), is_open: true };
        // The last side of each ring runs from gunwale to gunwale, and closes the hull with a lid.
        let gyration_m = Some(dvec3(0.38 * self.beam_m, 0.24 * self.length_m, 0.24 * self.length_m));
        Plan::lofted([19, 13], at, Ballast { centre_of_mass_m: 0.12, gyration_m, outfit: Some(self.outfit()) }, looks)
    }

    /// The mast's height, the yard's span, and the heights of the yard and of the sail's foot.
    fn rig_m(&self) -> [f64; 4] {
        let mast_m = 0.44 * self.length_m + 3.0;
        [mast_m, 0.36 * self.length_m + 2.2, 0.88 * mast_m, self.freeboard_m + 0.09 * mast_m + 0.4]
    }

    fn outfit(&self) -> Outfit {
        let (&Self { length_m, draft_m, .. }, [_, span_m, yard_m, foot_m]) = (self, self.rig_m());
        // The keel and the deep garboards, as two halves, so that they resist turning too.
        let keel =
            |astern: f64| Foil::blade(dvec3(0.0, -0.9 * draft_m, astern * length_m), 0.3 * length_m * draft_m, 0.75);
        let sail = Foil::sail(dvec3(0.0, yard_m.midpoint(foot_m), -0.3), span_m * (yard_m - foot_m), 1.5);
        Outfit {
            fins: vec![keel(-0.2), keel(0.12)],
            rudder: Some(Foil::blade(dvec3(0.0, -0.8 * draft_m, 0.43 * length_m), 0.11 * length_m * draft_m, 2.4)),
            sail: Some(sail.turned(-90.0)),
            thrust: 0.1,
            full_thrust_mps: None,
            propeller: None,
            vectoring: 0.5,
        }
    }

    /// On the outside. `along` runs from the bow at -1 to the stern at 1, and `round` from the port
    /// gunwale at -1, through the keel, to the starboard one.
    fn point(&self, along: f64, round: f64) -> DVec3 {
        let (end, (sine, cosine)) = (along.abs().min(1.0), libm::sincos(round * std::f64::consts::FRAC_PI_2));
        let (keel_m, sheer_m) =
            (self.draft_m * (0.8 * libm::pow(end, 6.0) - 1.0), self.freeboard_m + self.rise_m * libm::pow(end, 3.5));
        let rise = 0.75 * (1.0 - cosine) + 0.25 * round.abs();
        let half_m = self.beam_m / 2.0 * (1.0 - libm::pow(end, 2.3));
        dvec3(
            half_m * (0.85 * sine + 0.15 * round),
            keel_m + (sheer_m - keel_m) * rise,
            along * self.length_m / 2.0 * (1.0 - 0.14 * (1.0 - rise) * (1.0 - rise)),
        )
    }

    fn outside(&self, along: f32, round: f32) -> Vec3 {
        self.point(along.into(), round.into()).as_vec3()
    }

    fn inside(&self, along: f32, round: f32) -> Vec3 {
        let point = self.outside(along, round);
        vec3(
            point.x.signum() * (point.x.abs() - PLANKING_M).max(0.0),
            point.y + PLANKING_M * (1.0 - round.abs()),
            point.z,
        )
    }

    /// Half the width inside, at a height.
    fn width_at(&self, along: f32, height_m: f32) -> f32 {
        (0..=40)
            .map(|step| self.inside(along, step as f32 / 40.0))
            .find(|point| point.y >= height_m)
            .map_or(0.0, |point| point.x)
    }

    fn model(&self, is_sailing: bool) -> Model {
        let mut model = Model::default();
        self.plank(&mut model);
        self.fit_out(&mut model);
        self.rig(&mut model, is_sailing);
        self.man(&mut model);
        model
    }

    /// A helmsman, a lookout, and some of the crew on the benches.
    fn man(&self, model: &mut Model) {
        let coats = [WOOL * 0.3, MADDER * 0.45, vec3(0.03, 0.045, 0.07), vec3(0.05, 0.055, 0.03), OAK.1];
        let dressed = |seed: u32| (coats[seed as usize * 3 % coats.len()], seed);
        for (seed, (x_m, along)) in (0..).zip([(0.1, 0.74), (0.0, -0.76), (-0.4, 0.1)]) {
            person(model, vec3(x_m, FLOOR_M + 0.95, self.outside(along, 0.8).z), x_m, Pose::Standing, dressed(seed));
        }
        let bench_m = 0.42 * self.freeboard_m as f32;
        for seat in 0..2 * self.benches {
            let [taken, turn, aside, _] = shares_of(!seat);
            let (along, side) = (self.bench_along(seat / 2), if seat % 2 == 0 { 1.0 } else { -1.0 });
            let x_m = side * (self.width_at(along, bench_m) - 0.35 - 0.5 * aside).max(0.2);
            let hips = vec3(x_m, bench_m + 0.1, self.outside(along, 0.8).z);
            if taken < 0.55 {
                person(model, hips, side * (0.3 + 2.8 * turn), Pose::Seated, dressed(seat));
            }
        }
    }

    fn bench_along(&self, bench: u32) -> f32 {
        1.4 * ((bench as f32 + 0.5) / self.benches as f32 - 0.5)
    }

    fn plank(&self, model: &mut Model) {
        let size = self.beam_m as f32 / 4.9;
        for (side, strake) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0..self.strakes).map(move |strake| (side, strake)))
        {
            let top = if self.is_warship { OAK } else { Paint(PLANKS, MADDER * 0.7) };
            let paint = if strake + 1 == self.strakes {
                top
            } else if strake + 3 < self.strakes {
                TARRED
            } else {
                OAK
            };
            let first = model.vertices.len();
            model.sheet([48, 2], paint, |u, v| {
                // Each strake's lower edge laps over the one below.
                let point = self.outside(2.0 * u - 1.0, side * (strake as f32 + v) / self.strakes as f32);
                (point + vec3(side, -0.5, 0.0) * 0.03 * (1.0 - v), vec2(point.z, strake as f32 + v))
            });
            // The lap above shades each strake's top.
            model.vertices[first..].iter_mut().skip(2).step_by(3).for_each(|vertex| vertex.albedo *= 0.45);
        }
        for side in [-1.0, 1.0] {
            model.rod([48, 6], OAK, Vec3::X, |u| {
                (self.outside(2.0 * u - 1.0, side) * vec3(0.99, 1.0, 1.0), 0.075 * size + 0.01)
            });
        }
        model.rod([32, 6], TARRED, Vec3::X, |u| (self.outside(2.0 * u - 1.0, 0.0), 0.11 * size));
        for end in [-1.0, 1.0] {
            model.rod([12, 8], OAK, Vec3::X, |u| (self.outside(end, u), 0.15 * size));
            let (foot, height_m) = (self.outside(end, 1.0), if self.is_warship { 2.0 } else { 0.75 });
            // The post sweeps up and out, and winds into a scroll.
            let curl = |u: f32| {
                let way = |step: u32| {
                    let gone = u * (step as f32 + 0.5) / 48.0;
                    let angle = 0.25 * (5.0 * gone).sin() - 9.5 * gone.powi(4) * end;
                    vec3(0.0, angle.cos(), end * angle.sin()) * u / 48.0
                };
                foot + (0..48).map(way).sum::<Vec3>() * 1.75 * height_m
            };
            model.rod([44, 8], OAK, Vec3::X, |u| (curl(u), 0.15 * size * (1.0 - 0.55 * u)));
        }
    }

    fn fit_out(&self, model: &mut Model) {
        let (first, half_m, bench_m) =
            (model.vertices.len(), self.length_m as f32 / 2.0, 0.42 * self.freeboard_m as f32);
        let strakes = self.strakes as f32;
        model.sheet([40, 2 * self.strakes], OAK, |u, v| {
            let point = self.inside(2.0 * u - 1.0, 2.0 * v - 1.0);
            (point, vec2(point.z, 2.0 * strakes * v))
        });
        model.sheet([24, 2], PINE, |u, v| {
            let along = 1.7 * (u - 0.5);
            let across_m = (2.0 * v - 1.0) * (self.width_at(along, FLOOR_M) - 0.03).max(0.0);
            (vec3(across_m, FLOOR_M, self.outside(along, 0.4).z), vec2(along * half_m, across_m / 0.24))
        });
        for bench in 0..self.benches {
            let along = self.bench_along(bench);
            model.rod([16, 4], OAK, Vec3::Z, |v| (self.inside(along, 1.96 * v - 0.98) * vec3(0.98, 1.0, 1.0), 0.05));
            let middle = vec3(0.0, bench_m, self.outside(along, 0.8).z);
            model.block(
                PINE,
                Affine3A::from_translation(middle),
                vec3(2.0 * self.width_at(along, bench_m) - 0.06, 0.06, 0.24),
                1.0,
            );
        }
        for (x_m, along) in [(0.45, -0.24), (-0.4, -0.27), (-0.35, 0.46)] {
            barrel(model, vec3(x_m, FLOOR_M, along * half_m));
        }
        for oar in 0..6 {
            let x_m = (0.2 + 0.02 * (oar / 2) as f32) * self.beam_m as f32 * if oar % 2 == 0 { 1.0 } else { -1.0 };
            let shift_m = 0.3 * oar as f32;
            model.spar(
                PINE,
                [
                    vec3(x_m, bench_m + 0.07, shift_m - 0.55 * half_m),
                    vec3(x_m + 0.03, bench_m + 0.07, shift_m + 0.15 * half_m),
                ],
                0.035,
            );
        }
        model.shade_from(first, |position| 0.55 + 0.45 * (position.y / self.freeboard_m as f32).clamp(0.0, 1.0));

        let pivot = self.outside(0.8, 1.0) + Vec3::X * 0.16;
        let tip = vec3(pivot.x + 0.05, -1.1 * self.draft_m as f32, pivot.z + 0.1 * half_m);
        let (head, down) = (pivot.lerp(tip, -0.25), (tip - pivot).normalize());
        model.spar(OAK, [head, pivot.lerp(tip, 0.6)], 0.06);
        model.spar(PINE, [head, head - Vec3::X * 0.25 * self.beam_m as f32], 0.03);
        let blade = Affine3A::from_rotation_translation(
            Quat::from_rotation_arc(Vec3::NEG_Y, down) * Quat::from_rotation_z(FRAC_PI_2),
            pivot.lerp(tip, 0.7),
        );
        model.block(OAK, blade, vec3(0.62 * pivot.distance(tip), 0.06, 0.04 * half_m + 0.1), 1.0);

        for (side, shield) in [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| (0..17).map(move |shield| (side, shield)))
            .filter(|_| self.is_warship)
        {
            let along = 1.2 * (shield as f32 / 16.0 - 0.5);
            let (middle, ahead) =
                (self.outside(along, side), self.outside(along + 0.01, side) - self.outside(along, side));
            let outward = (vec3(ahead.z, 0.0, -ahead.x).normalize() * side + vec3(0.0, -0.12, 0.06)).normalize();
            let placing = Affine3A::from_rotation_translation(
                Quat::from_rotation_arc(Vec3::Y, outward),
                middle + outward * 0.12 - Vec3::Y * 0.08,
            );
            let color =
                [OCHRE, vec3(0.014, 0.014, 0.017), MADDER, WOOL * 0.85][shield % 2 + 2 * usize::from(shield % 6 > 3)];
            model.turned(Paint(PAINT, color), placing, &[[0.09, 0.025], [0.39, 0.005]]);
            model.turned(TARRED, placing, &[[0.39, 0.005], [0.4, 0.02], [0.42, 0.0], [0.0, -0.02]]);
            model.turned(IRON, placing, &[[0.0, 0.09], [0.06, 0.07], [0.09, 0.025]]);
        }
    }

    fn rig(&self, model: &mut Model, is_sailing: bool) {
        let length_m = self.length_m as f32;
        let [mast_m, span_m, hoisted_m, foot_m] = self.rig_m().map(|metres| metres as f32);
        model.rod([4, 10], PINE, Vec3::X, |u| {
            (Vec3::Y * (FLOOR_M + u * mast_m), 0.006 * length_m * (1.3 - 0.7 * u) + 0.02)
        });
        let (head, yard_m, first) =
            (Vec3::Y * 0.95 * mast_m, if is_sailing { hoisted_m } else { 0.8 * mast_m }, model.vertices.len());
        let belly_m = |across: f32, down: f32| {
            0.2 * span_m * (PI * (0.06 + 0.88 * across)).sin() * (0.78 * PI * down).sin().max(0.0).powf(0.8)
        };
        let sail = |across: f32, down: f32| {
            let creases = 0.035 * (40.0 * across + 3.0 * down).sin() * (1.0 - down).powi(3) * down.sqrt()
                + 0.02 * (17.0 * (across - 0.5).abs() + 9.0 * down).sin() * down;
            let lifted_m = 0.06 * mast_m * down.powi(3) * (PI * across).sin();
            let width_m = span_m * (1.0 - 0.07 * (PI * down).sin() + 0.03 * down);
            let drop_m = (foot_m - yard_m) * down + lifted_m;
            vec3((across - 0.5) * width_m, yard_m + drop_m, -0.2 - belly_m(across, down) + creases * span_m * 0.3)
        };
        let yard = |u: f32| sail(1.08 * u - 0.04, 0.0);
        model.rod([8, 8], PINE, Vec3::Y, |u| (yard(u), 0.04 + 0.004 * length_m * (PI * u).sin()));
        let cloths = if self.is_warship { 11 } else { 7 };
        for cloth in 0..cloths {
            let across = |share: f32| (cloth as f32 + share) / cloths as f32;
            let color = match (self.is_warship, cloth % 2) {
                (true, 0) => MADDER,
                (false, 0) => WOOL * vec3(0.93, 0.88, 0.8),
                _ => WOOL,
            };
            if is_sailing {
                let first = model.vertices.len();
                model.sheet([6, 24], Paint(CLOTH, color), |u, v| {
                    (sail(across(u), v), vec2(v * (yard_m - foot_m), cloth as f32 + u))
                });
                for vertex in &mut model.vertices[first..] {
                    vertex.rig.y = belly_m(vertex.place.y / cloths as f32, vertex.place.x / (yard_m - foot_m));
                }
            } else {
                model.rod([6, 8], Paint(CLOTH, color), Vec3::Y, |u| {
                    let slack = 0.6 + 0.4 * (PI * u).sin().max(0.0).sqrt();
                    (sail(across(u), 0.0) - Vec3::Y * 0.016 * mast_m * slack, 0.017 * mast_m * slack)
                });
            }
        }
        model.vertices[first..].iter_mut().for_each(|vertex| vertex.rig.x = 1.0);
        for (side, corner) in [(-1.0, 0.0), (1.0, 1.0)] {
            // Each line's two ends, and whether the first of them swings with the yard.
            let mut lines =
                vec![([head, self.outside(0.97 * side, 1.0)], false), ([yard(corner), self.outside(0.72, side)], true)];
            lines.extend([0.08, 0.16, 0.24].map(|along| ([head, self.outside(along, side)], false)));
            lines.extend(is_sailing.then(|| ([sail(corner, 1.0), self.outside(0.3, side)], true)));
            for (ends, swings) in lines {
                let first = model.vertices.len();
                model.spar(ROPE, ends, 0.009 + 0.0004 * length_m);
                let is_aloft = |vertex: &&mut Vertex| swings && vertex.position.distance(ends[0]) < 0.1;
                model.vertices[first..].iter_mut().filter(is_aloft).for_each(|vertex| vertex.rig.x = 1.0);
            }
        }
    }
}
