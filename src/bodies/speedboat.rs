//! The built-in speedboat: a deep-V runabout of 7 m with an outboard.

use std::f32::consts::PI;

use glam::{Affine3A, DVec2, DVec3, Quat, Vec3, dvec2, dvec3, vec2, vec3};

use super::figure::{Pose, person};
use super::outfit::Outfit;
use super::plan::{Ballast, Looks, Plan};
use crate::afloat::Foil;
use crate::afloat::model::finish::{PLANKS, plain};
use crate::afloat::model::{Model, Paint};

const LENGTH_M: f64 = 7.0;
const TRANSOM_M: f64 = 2.7;
/// The cockpit runs between these shares of the length, from the bow.
const COCKPIT: [f32; 2] = [0.47, 0.95];
const SIDE_DECK_M: f32 = 0.2;
const FLOOR_M: f32 = 0.1;

const GELCOAT: Paint = Paint(plain(0.95), vec3(0.52, 0.51, 0.48));
const NAVY: Paint = Paint(plain(1.0), vec3(0.008, 0.022, 0.075));
const RED: Paint = Paint(plain(0.9), vec3(0.42, 0.02, 0.015));
const BLACK: Paint = Paint(plain(0.8), vec3(0.012, 0.012, 0.014));
const GLASS: Paint = Paint(plain(1.0), vec3(0.012, 0.028, 0.034));
const STEEL: Paint = Paint(plain(1.0), vec3(0.42, 0.43, 0.45));
const VINYL: Paint = Paint(plain(0.35), vec3(0.5, 0.42, 0.3));
const TEAK: Paint = Paint(PLANKS, vec3(0.24, 0.13, 0.055));

/// The keel, the chine and the sheer, as half-widths and heights. `along` runs from the bow at 0 to the transom at 1.
fn section(along: f64) -> [DVec2; 3] {
    let forward = |of: f64, power: f64| libm::pow((1.0 - along / of).max(0.0), power);
    let sheer = dvec2(
        1.22 * (1.0 - forward(0.55, 2.6)) * (1.0 - 0.15 * (along - 0.6).max(0.0)),
        0.64 + 0.33 * forward(1.0, 1.6),
    );
    let keel = dvec2(0.0, -0.4 + 1.37 * forward(0.4, 3.2));
    [
        keel,
        dvec2(
            1.02 * (1.0 - forward(0.62, 2.2)) * (1.0 - forward(0.12, 2.0)),
            (-0.05 + 0.7 * forward(0.62, 2.0)).max(keel.y),
        ),
        sheer,
    ]
}

/// `up` runs from the keel at 0, through the chine at 1, to the sheer at 2.
fn point(along: f64, up: f64, side: f64) -> DVec3 {
    let [keel, chine, sheer] = section(along);
    // The topsides flare forward, to throw spray down.
    let flare = dvec2(-0.4 * (up - 1.0) * (2.0 - up) * (sheer.x - chine.x), 0.0);
    let across = if up < 1.0 { keel.lerp(chine, up) } else { chine.lerp(sheer, up - 1.0) + flare };
    dvec3(side * across.x, across.y, TRANSOM_M - (1.0 - along) * LENGTH_M)
}

fn drawn(along: f32, up: f32, side: f32) -> Vec3 {
    point(along.into(), up.into(), side.into()).as_vec3()
}

pub(super) fn plan() -> Plan {
    const ALONG: [f64; 12] = [0.0, 0.06, 0.13, 0.21, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
    let at = |ring: u32, side: u32| match (
        ALONG.get(ring as usize),
        [-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0][side as usize],
    ) {
        (Some(along), round) => point(*along, f64::abs(round), f64::signum(round)),
        (None, _) => dvec3(0.0, 0.2, TRANSOM_M),
    };
    // The flats of the chines lift, which steadies its roll at speed.
    let chine = |side: f64| Foil { span: DVec3::X, ..Foil::blade(dvec3(0.95 * side, -0.12, 0.9), 0.7, 0.4) };
    let outfit = Outfit {
        fins: vec![Foil::blade(dvec3(0.0, -0.25, 1.9), 0.32, 1.0), chine(-1.0), chine(1.0)],
        rudder: Some(Foil::blade(dvec3(0.0, -0.45, TRANSOM_M + 0.35), 0.06, 1.6)),
        sail: None,
        thrust: 0.6,
        full_thrust_mps: Some(13.0),
        propeller: Some(dvec3(0.0, -0.55, TRANSOM_M + 0.4)),
        vectoring: 1.0,
    };
    let ballast = Ballast { centre_of_mass_m: 0.05, gyration_m: Some(dvec3(0.85, 1.7, 1.75)), outfit: Some(outfit) };
    let mut model = Model::default();
    [hull, deck, cockpit, outboard, people].into_iter().for_each(|part| part(&mut model));
    Plan::lofted([ALONG.len() as u32 + 1, 7], at, ballast, Looks::of(model, true))
}

fn hull(model: &mut Model) {
    for side in [-1.0, 1.0] {
        for (paint, low, high) in
            [(GELCOAT, 0.0, 1.0), (GELCOAT, 1.0, 1.2), (RED, 1.2, 1.26), (NAVY, 1.26, 1.9), (GELCOAT, 1.9, 2.0)]
        {
            let up = |v: f32| low + (high - low) * v;
            model.sheet([40, 3], paint, |u, v| (drawn(u * u.sqrt(), up(v), side), vec2(u, v)));
            model.sheet([1, 3], paint, |u, v| (drawn(1.0, up(v), side * u), vec2(u, v)));
        }
        model.rod([40, 6], BLACK, Vec3::Y, |u| (drawn(u * u.sqrt(), 2.0, side), 0.028));
        for up in [0.4, 0.7, 1.0] {
            model.rod([24, 4], GELCOAT, Vec3::X, |u| (drawn(0.12 + 0.88 * u, up, side), 0.022 * (6.0 * u).min(1.0)));
        }
    }
}

/// On the cambered deck. `across` runs from -1 to 1.
fn on_deck(along: f32, across: f32) -> Vec3 {
    let edge = drawn(along, 2.0, across);
    edge + Vec3::Y * 0.17 * drawn(along, 2.0, 1.0).x * (1.0 - across.abs().powf(2.4))
}

fn deck(model: &mut Model) {
    let [fore, aft] = COCKPIT;
    model.sheet([24, 16], GELCOAT, |u, v| (on_deck(fore * u * u.sqrt(), 2.0 * v - 1.0), vec2(u, v)));
    model.sheet([1, 16], GELCOAT, |u, v| (on_deck(aft + (1.0 - aft) * u, 2.0 * v - 1.0), vec2(u, v)));
    model.sheet([1, 16], GELCOAT, |u, v| {
        (on_deck(1.0, 2.0 * v - 1.0).lerp(drawn(1.0, 2.0, 2.0 * v - 1.0), u), vec2(u, v))
    });
    model.sheet([12, 4], TEAK, |u, v| {
        let at = on_deck(0.1 + 0.3 * u, 0.5 * (2.0 * v - 1.0)) + Vec3::Y * 0.012;
        (at, vec2(at.z, at.x / 0.07))
    });
    for side in [-1.0, 1.0] {
        model.sheet([12, 2], GELCOAT, |u, v| {
            (on_deck(fore + (aft - fore) * u, side * (1.0 - v * SIDE_DECK_M / 1.2)), vec2(u, v))
        });
        model.railing(STEEL, [4, 1], [0.16, 0.011], |u| on_deck(0.03 + 0.33 * u, 0.88 * side));
        for along in [0.42, 0.9] {
            let foot = on_deck(along, 0.93 * side) + Vec3::Y * 0.04;
            model.spar(STEEL, [foot - Vec3::Z * 0.09, foot + Vec3::Z * 0.09], 0.013);
        }
    }
    // The windscreen wraps round, and sinks toward its ends.
    let screen = |round: f32, up: f32| {
        let (sine, cosine) = (PI * (round - 0.5)).sin_cos();
        let foot = on_deck(fore + 0.16 - 0.22 * cosine.max(0.0).powf(0.7), 0.86 * sine.abs().powf(0.7).copysign(sine));
        foot + vec3(-0.14 * sine, 0.44, 0.5 * cosine) * up * (0.12 + 0.88 * cosine.max(0.0).powf(0.4))
    };
    model.sheet([32, 2], GLASS, |u, v| (screen(u, v), vec2(u, v)));
    [0.0, 1.0].into_iter().for_each(|up| model.rod([32, 5], STEEL, Vec3::Y, |u| (screen(u, up), 0.016)));
    [0.25, 0.42, 0.58, 0.75]
        .into_iter()
        .for_each(|round| model.spar(STEEL, [screen(round, 0.0), screen(round, 1.0)], 0.014));
}

fn cockpit(model: &mut Model) {
    let ([fore, aft], first) = (COCKPIT, model.vertices.len());
    let rim = |u: f32, across: f32| on_deck(fore + (aft - fore) * u, across * (1.0 - SIDE_DECK_M / 1.2));
    let sole = |u: f32, across: f32| (rim(u, across) * vec3(0.9, 1.0, 1.0)).with_y(FLOOR_M);
    model.sheet([4, 2], TEAK, |u, v| (sole(u, 2.0 * v - 1.0), vec2(sole(u, 0.0).z, sole(u, 2.0 * v - 1.0).x / 0.07)));
    for (side, end) in [(-1.0, 0.0), (1.0, 1.0)] {
        model.sheet([12, 1], VINYL, |u, v| (rim(u, side).lerp(sole(u, side), v), vec2(u, v)));
        model.sheet([12, 1], GELCOAT, |u, v| (rim(end, 2.0 * u - 1.0).lerp(sole(end, 2.0 * u - 1.0), v), vec2(u, v)));
        seat(model, vec3(0.48 * side, 0.42, 0.1), 0.56);
    }
    seat(model, vec3(0.0, 0.38, 1.75), 1.76);
    model.pillow(BLACK, Affine3A::from_translation(vec3(0.0, 0.86, -1.0)), vec3(1.7, 0.26, 0.4), 0.5);
    let wheel = |u: f32| {
        vec3(0.48, 0.88, -0.62) + Quat::from_rotation_x(-0.5) * (Quat::from_rotation_z(2.0 * PI * u) * Vec3::X * 0.17)
    };
    model.rod([16, 5], BLACK, Vec3::Z, |u| (wheel(u), 0.018));
    model.shade_from(first, |position| 0.6 + 0.4 * (position.y / 0.7).clamp(0.0, 1.0));
}

fn seat(model: &mut Model, middle: Vec3, width_m: f32) {
    model.upright_block(GELCOAT, middle - Vec3::Y * 0.18, vec3(width_m - 0.15, 0.28, 0.4));
    model.pillow(VINYL, Affine3A::from_translation(middle), vec3(width_m, 0.18, 0.58), 0.4);
    let leaning = Affine3A::from_rotation_translation(Quat::from_rotation_x(0.22), middle + vec3(0.0, 0.3, 0.33));
    model.pillow(VINYL, leaning, vec3(width_m, 0.6, 0.17), 0.4);
}

fn outboard(model: &mut Model) {
    let at = |y_m: f32, astern_m: f32| Affine3A::from_translation(vec3(0.0, y_m, TRANSOM_M as f32 + astern_m));
    model.pillow(BLACK, at(0.88, 0.42) * Affine3A::from_rotation_x(0.1), vec3(0.54, 0.66, 0.86), 0.55);
    model.pillow(STEEL, at(0.76, 0.42) * Affine3A::from_rotation_x(0.1), vec3(0.55, 0.06, 0.87), 0.55);
    model.pillow(BLACK, at(0.05, 0.36), vec3(0.17, 1.3, 0.4), 0.6);
    model.pillow(BLACK, at(0.42, 0.12), vec3(0.34, 0.34, 0.3), 0.3);
    model.pillow(STEEL, at(-0.55, 0.42), vec3(0.15, 0.15, 0.62), 1.0);
    for side in [-1.0, 1.0] {
        model.block(
            TEAK,
            at(0.24, 0.24) * Affine3A::from_translation(Vec3::X * 0.68 * side),
            vec3(0.66, 0.05, 0.48),
            0.08,
        );
    }
}

fn people(model: &mut Model) {
    person(model, vec3(0.48, 0.6, 0.1), 0.0, Pose::Seated, (vec3(0.3, 0.05, 0.02), 1));
    person(model, vec3(-0.48, 0.6, 0.12), -0.3, Pose::Seated, (vec3(0.03, 0.05, 0.09), 2));
    person(model, vec3(-0.4, 0.56, 1.75), -0.4, Pose::Seated, (vec3(0.35, 0.34, 0.3), 3));
}
