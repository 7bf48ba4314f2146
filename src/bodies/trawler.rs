//! The built-in trawler: a steel stern trawler of 20 m.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, DVec3, Quat, Vec2, Vec3, dvec3, vec2, vec3};

use super::outfit::Outfit;
use super::plan::{Ballast, Looks, Plan};
use super::small_craft::{IRON, ROPE};
use crate::afloat::Foil;
use crate::afloat::model::finish::{BARK, CORD, PAINT, PLANKS, plain};
use crate::afloat::model::{Model, Paint};
use crate::sea::math::smoothstep;

const LENGTH_M: f64 = 20.0;
const HALF_BEAM_M: f64 = 3.2;
const DRAFT_M: f64 = 2.2;
const DECK_M: f32 = 0.95;
/// The forecastle covers this share of the length, and its deck is this high.
const FORECASTLE: f32 = 0.5;
const UPPER_DECK_M: f32 = 3.0;

const BLUE: Paint = Paint(PAINT, vec3(0.012, 0.065, 0.2));
const WHITE: Paint = Paint(PAINT, vec3(0.56, 0.56, 0.53));
const OXIDE: Paint = Paint(PAINT, vec3(0.15, 0.025, 0.016));
const ORANGE: Paint = Paint(PAINT, vec3(0.6, 0.14, 0.012));
const GREEN: Paint = Paint(PAINT, vec3(0.035, 0.085, 0.055));
const GLASS: Paint = Paint(plain(1.0), vec3(0.008, 0.014, 0.018));
const NET: Paint = Paint(BARK, vec3(0.015, 0.11, 0.085));
const WIRE: Paint = Paint(CORD, vec3(0.03, 0.03, 0.03));

/// The top of the bulwark. `along` runs from the bow at 0 to the stern at 1.
fn sheer_m(along: f64) -> f64 {
    1.95 + 1.2 * smoothstep(0.64, 0.48, along) + 1.25 * libm::pow((1.0 - along / 0.5).max(0.0), 2.0)
}

fn keel_m(along: f64) -> f64 {
    -DRAFT_M + 1.95 * smoothstep(0.6, 1.1, along) + 1.1 * libm::pow((1.0 - along / 0.12).max(0.0), 3.0)
}

/// On the starboard side, at a height.
fn side_at(along: f64, height_m: f64) -> DVec3 {
    let (keel_m, aloft) = (keel_m(along), (height_m + DRAFT_M) / 6.6);
    let height_m = height_m.max(keel_m);
    // Sections are full amidships, and a flared V toward the bow.
    let entrance = 1.0 - libm::pow((1.0 - along / (0.5 - 0.17 * aloft)).max(0.0), 1.9 + 0.8 * aloft);
    let bilge = ((height_m - keel_m) / (1.9 + 2.0 * smoothstep(0.4, 0.0, along))).min(1.0);
    let width_m =
        HALF_BEAM_M * entrance * (1.0 - 0.13 * smoothstep(0.65, 1.1, along)) * libm::pow(bilge * (2.0 - bilge), 0.6);
    let rake_m = 2.0 * (1.0 - aloft) * (1.0 - along) * (1.0 - along);
    dvec3(width_m, height_m, (along - 0.54) * LENGTH_M + rake_m)
}

fn drawn(along: f32, height_m: f32, side: f32) -> Vec3 {
    side_at(along.into(), height_m.into()).as_vec3() * vec3(side, 1.0, 1.0)
}

fn sheer(along: f32) -> f32 {
    sheer_m(along.into()) as f32
}

pub(super) fn plan() -> Plan {
    const UP: [f64; 6] = [0.0, 0.04, 0.16, 0.36, 0.62, 1.0];
    let at = |ring: u32, side: u32| {
        let along = f64::from(ring.min(14)) / 14.0;
        let height_m = keel_m(along) + (sheer_m(along) - keel_m(along)) * UP[side.abs_diff(5) as usize];
        if ring > 14 {
            dvec3(0.0, 0.8, side_at(1.0, 0.8).z)
        } else {
            side_at(along, height_m) * dvec3(if side < 5 { -1.0 } else { 1.0 }, 1.0, 1.0)
        }
    };
    let bilge_keel = |side: f64| Foil {
        span: dvec3(side, -1.0, 0.0).normalize(),
        ..Foil::blade(dvec3(2.75 * side, -1.55, 0.5), 3.2, 0.15)
    };
    let outfit = Outfit {
        fins: vec![
            Foil::blade(dvec3(0.0, -1.6, 4.5), 7.0, 0.9),
            Foil::blade(dvec3(0.0, -1.3, -5.0), 6.0, 0.9),
            bilge_keel(-1.0),
            bilge_keel(1.0),
        ],
        rudder: Some(Foil::blade(dvec3(0.0, -1.4, 8.5), 2.2, 1.8)),
        sail: None,
        thrust: 0.07,
        full_thrust_mps: None,
        propeller: Some(dvec3(0.0, -1.4, 7.6)),
        vectoring: 0.8,
    };
    let ballast = Ballast { centre_of_mass_m: 0.4, gyration_m: Some(dvec3(2.35, 5.0, 5.1)), outfit: Some(outfit) };
    let mut model = Model::default();
    [hull, decks, wheelhouse, mast, gear].into_iter().for_each(|part| part(&mut model));
    Plan::lofted([16, 11], at, ballast, Looks::of(model, true))
}

fn hull(model: &mut Model) {
    type Edges = fn(f32) -> [f32; 2];
    let strakes: [(Paint, Edges); 4] = [
        (OXIDE, |along| [keel_m(along.into()) as f32, 0.2]),
        (WHITE, |_| [0.2, 0.32]),
        (BLUE, |along| [0.32, sheer(along) - 0.2 - 0.75 * smoothstep(0.64, 0.48, along.into()) as f32]),
        (WHITE, |along| [sheer(along) - 0.2 - 0.75 * smoothstep(0.64, 0.48, along.into()) as f32, sheer(along)]),
    ];
    for side in [-1.0, 1.0] {
        for (paint, heights) in strakes {
            let height_m =
                |along: f32, v: f32| heights(along)[0] + (heights(along)[1] - heights(along)[0]) * v * v.sqrt();
            model.sheet([56, 8], paint, |u, v| (drawn(u, height_m(u, v), side), vec2(u, v)));
            model.sheet([1, 8], paint, |u, v| (drawn(1.0, height_m(1.0, v), side * u), vec2(u, v)));
        }
        model.rod([56, 6], WHITE, Vec3::X, |u| (drawn(u, sheer(u), side), 0.07));
        for (height_m, from) in [(DECK_M, 0.1), (0.55, 0.45)] {
            model.rod([32, 6], IRON, Vec3::Y, |u| {
                (drawn(from + (1.0 - from) * u, height_m + 0.9 * (1.0 - from - u).max(0.0).powi(3), side), 0.075)
            });
        }
        for along in [0.66, 0.74, 0.82, 0.9] {
            model.upright_block(IRON, drawn(along, DECK_M + 0.22, side), vec3(0.05, 0.18, 0.8));
        }
        for along in [0.24, 0.31, 0.38, 0.45] {
            let at = drawn(along, 2.0, side);
            model.pillow(GLASS, Affine3A::from_translation(at), vec3(0.14, 0.3, 0.3), 1.0);
        }
        for along in [0.58, 0.7] {
            let middle = drawn(along, 1.35, side) + Vec3::X * 0.13 * side;
            model.rod([14, 6], IRON, Vec3::X, |u| (middle + Quat::from_rotation_x(TAU * u) * Vec3::Y * 0.28, 0.12));
            model.spar(ROPE, [middle + Vec3::Y * 0.3, drawn(along, sheer(along), side)], 0.02);
        }
    }
    model.spar(WHITE, [drawn(1.0, sheer(1.0), -1.0), drawn(1.0, sheer(1.0), 1.0)], 0.09);
    model.upright_block(OXIDE, vec3(0.0, -1.55, 4.4), vec3(0.25, 1.3, 5.6));
    model.upright_block(OXIDE, vec3(0.0, -1.35, 8.5), vec3(0.12, 1.7, 1.1));
}

fn decks(model: &mut Model) {
    let on = |along: f32, height_m: f32, v: f32| drawn(along, height_m, 0.99 * (2.0 * v - 1.0));
    model.sheet([20, 2], GREEN, |u, v| (on(FORECASTLE * u, UPPER_DECK_M + 0.6 * (1.0 - u).powi(2), v), vec2(u, v)));
    let first = model.vertices.len();
    model.sheet([1, 2], WHITE, |u, v| (on(FORECASTLE, DECK_M + (UPPER_DECK_M - DECK_M) * u, v), vec2(u, v)));
    model.sheet([12, 2], Paint(PLANKS, vec3(0.085, 0.065, 0.045)), |u, v| {
        let at = on(FORECASTLE + (1.0 - FORECASTLE) * u, DECK_M, v);
        (at, vec2(at.z, at.x / 0.16))
    });
    model.upright_block(OXIDE, vec3(1.3, DECK_M + 0.95, drawn(FORECASTLE, 2.0, 0.0).z), vec3(0.75, 1.75, 0.1));
    model.upright_block(WHITE, vec3(-0.6, DECK_M + 0.25, 2.0), vec3(1.5, 0.5, 1.4));
    for (index, color) in [vec3(0.5, 0.35, 0.02), vec3(0.02, 0.12, 0.35), vec3(0.5, 0.35, 0.02), vec3(0.4, 0.04, 0.02)]
        .into_iter()
        .enumerate()
    {
        let middle = vec3(2.2, DECK_M + 0.16 + 0.31 * (index % 2) as f32, 1.2 + 0.9 * (index / 2) as f32);
        model.upright_block(Paint(plain(0.4), color), middle, vec3(0.55, 0.3, 0.82));
    }
    model.shade_from(first, |position| 0.65 + 0.35 * ((position.y - DECK_M) / 1.5).clamp(0.0, 1.0));
    for side in [-1.0, 1.0] {
        model.railing(WHITE, [9, 2], [0.75, 0.022], |u| drawn(0.02 + 0.46 * u, sheer(0.02 + 0.46 * u), 0.98 * side));
        model.turned(
            IRON,
            Affine3A::from_translation(vec3(0.9 * side, 3.3, -7.9)),
            &[[0.1, 0.0], [0.1, 0.45], [0.16, 0.5], [0.0, 0.52]],
        );
    }
    model.pillow(IRON, Affine3A::from_translation(vec3(0.0, 3.55, -7.0)), vec3(1.2, 0.65, 0.7), 0.6);
}

fn wheelhouse(model: &mut Model) {
    // Its front leans forward, and its corners are cut.
    const PLAN: [[f32; 2]; 7] =
        [[-1.9, -1.0], [-1.9, -4.2], [-1.1, -5.1], [1.1, -5.1], [1.9, -4.2], [1.9, -1.0], [-1.9, -1.0]];
    let corner = |[x, z]: [f32; 2], height_m: f32| {
        vec3(x, UPPER_DECK_M + height_m, z - 0.25 * (height_m - 1.2).max(0.0) * f32::from(z < -2.0))
    };
    for pair in PLAN.windows(2) {
        let wall = |u: f32, height_m: f32| corner(pair[0], height_m).lerp(corner(pair[1], height_m), u);
        [[0.0, 1.2], [1.2, 2.45]]
            .into_iter()
            .for_each(|[low, high]| model.sheet([1, 1], WHITE, |u, v| (wall(u, low + (high - low) * v), vec2(u, v))));
        let (along, length_m) = (wall(1.0, 0.0) - wall(0.0, 0.0)).normalize_and_length();
        let (panes, outward) = ((length_m / 0.78).round(), vec3(along.z, 0.0, -along.x) * 0.02);
        for pane in 0..panes as u32 {
            model.sheet([1, 1], GLASS, |u, v| {
                (wall((pane as f32 + 0.1 + 0.8 * u) / panes, 1.38 + 0.78 * v) + outward, vec2(u, v))
            });
        }
        let eave = |u: f32, out: f32| vec3(0.0, UPPER_DECK_M + 2.6, -3.0).lerp(wall(u, 2.45), 1.12 * out);
        model.sheet([1, 1], WHITE, |u, v| (eave(u, v), vec2(u, v)));
        model.spar(BLUE, [eave(0.0, 1.0), eave(1.0, 1.0)], 0.07);
    }
    for side in [-1.0, 1.0] {
        let ring =
            |u: f32| vec3(1.97 * side, UPPER_DECK_M + 0.75, -2.2) + Quat::from_rotation_x(TAU * u) * Vec3::Y * 0.3;
        model.rod([14, 6], ORANGE, Vec3::X, |u| (ring(u), 0.06));
        model.pillow(
            WHITE,
            Affine3A::from_translation(vec3(1.35 * side, UPPER_DECK_M + 2.85, -1.7)),
            vec3(0.6, 0.6, 1.1),
            0.7,
        );
        model.spar(WIRE, [vec3(1.6 * side, 5.5, -4.0), vec3(1.7 * side, 9.6, -3.8)], 0.012);
    }
    model.pillow(BLUE, Affine3A::from_translation(vec3(-2.35, UPPER_DECK_M + 1.2, -0.9)), vec3(0.7, 3.0, 0.95), 0.35);
    model.spar(IRON, [vec3(-2.35, 5.6, -0.9), vec3(-2.35, 6.3, -0.7)], 0.13);
}

fn mast(model: &mut Model) {
    let (foot, head) = (vec3(0.0, 5.5, -2.9), vec3(0.0, 10.4, -2.5));
    model.rod([2, 8], WHITE, Vec3::X, |u| (foot.lerp(head, u), 0.12 - 0.07 * u));
    for side in [-1.0, 1.0] {
        model.spar(WHITE, [vec3(1.0 * side, 5.5, -1.3), foot.lerp(head, 0.6)], 0.05);
        model.spar(WHITE, [foot.lerp(head, 0.65), foot.lerp(head, 0.65) + Vec3::X * 1.2 * side], 0.035);
    }
    model.upright_block(WHITE, vec3(0.0, 6.9, -3.25), vec3(0.6, 0.06, 1.0));
    model.pillow(WHITE, Affine3A::from_translation(vec3(0.0, 7.08, -3.45)), vec3(0.35, 0.3, 0.35), 0.5);
    model.block(
        WHITE,
        Affine3A::from_rotation_translation(Quat::from_rotation_y(0.6), vec3(0.0, 7.3, -3.45)),
        vec3(1.7, 0.1, 0.12),
        9.0,
    );
    model.pillow(WHITE, Affine3A::from_translation(vec3(0.9, 6.05, -3.9)), vec3(0.55, 0.7, 0.55), 1.0);
    [8.0, 9.3, 10.4]
        .into_iter()
        .for_each(|y_m| model.upright_block(IRON, vec3(0.0, y_m, -2.8 + 0.08 * (y_m - 8.0)), Vec3::splat(0.18)));
    [drawn(0.0, sheer(0.0), 0.0), vec3(0.0, 6.7, 7.9)].into_iter().for_each(|end| model.spar(WIRE, [head, end], 0.012));
}

fn gear(model: &mut Model) {
    // The gantry over the stern, with a trawl door hung on each leg.
    let top = |side: f32| vec3(2.1 * side, 6.5, 7.9);
    model.upright_block(ORANGE, top(0.0), vec3(5.6, 0.42, 0.42));
    for side in [-1.0, 1.0] {
        [8.3, 6.2].into_iter().for_each(|z_m| {
            model.spar(ORANGE, [vec3(2.6 * side, DECK_M, z_m), top(side)], if z_m > 8.0 { 0.2 } else { 0.11 })
        });
        model.spar(ORANGE, [vec3(2.32 * side, 4.2, 8.05), vec3(1.0 * side, 6.4, 7.9)], 0.07);
        let door = vec3(2.0 * side, 2.3, 9.35);
        model.pillow(
            Paint(BARK, vec3(0.1, 0.045, 0.022)),
            Affine3A::from_rotation_translation(Quat::from_rotation_z(0.08 * side), door),
            vec3(1.25, 1.9, 0.16),
            0.45,
        );
        let block = top(1.2 * side) - Vec3::Y * 0.55;
        model.pillow(IRON, Affine3A::from_translation(block), vec3(0.16, 0.55, 0.45), 0.9);
        [door + Vec3::Y * 0.9, vec3(1.9 * side, 1.9, 3.6)]
            .into_iter()
            .for_each(|end| model.spar(WIRE, [block, end], 0.016));
        drum(model, IRON, vec3(1.9 * side, 1.55, 3.6), [0.35, 0.55, 0.8]);
    }
    drum(model, NET, vec3(0.0, 2.35, 6.3), [0.85, 1.15, 2.7]);
    model.sheet([8, 8], NET, |u, v| {
        let slack = Vec2::from_angle(0.5 * PI * u);
        let at =
            vec3((v - 0.5) * (2.3 - 0.9 * u), 3.2 - 1.25 * (1.0 - slack.x) + 0.06 * (17.0 * v).sin(), 6.4 + 2.7 * u);
        (at, vec2(9.0 * at.z, 14.0 * v))
    });
    for float in 0..9 {
        let at = vec3(-2.75 + 0.05 * (float % 2) as f32, 1.85 - 0.25 * (float % 3) as f32, 3.9 + 0.28 * float as f32);
        model.pillow(Paint(plain(0.5), vec3(0.7, 0.16, 0.02)), Affine3A::from_translation(at), Vec3::splat(0.34), 1.0);
    }
    let (heel, elbow) = (vec3(1.9, UPPER_DECK_M, -0.4), vec3(1.9, 5.3, -0.3));
    model.spar(ORANGE, [heel, elbow], 0.17);
    model.spar(ORANGE, [elbow, vec3(0.9, 5.9, 3.2)], 0.11);
    model.spar(WIRE, [vec3(0.9, 5.9, 3.2), vec3(0.9, 3.4, 3.2)], 0.016);
}

/// A winch that lies across the ship: the radius of what is wound on it, that of its cheeks, and its width.
fn drum(model: &mut Model, wound: Paint, middle: Vec3, [radius_m, cheek_m, width_m]: [f32; 3]) {
    model.rod([14, 14], wound, Vec3::Y, |u| {
        (middle + Vec3::X * width_m * (u - 0.5), radius_m * (1.0 + 0.07 * (23.0 * u).sin()))
    });
    for side in [-0.5, 0.5] {
        let cheek = middle + Vec3::X * width_m * side;
        let placing = Affine3A::from_rotation_translation(Quat::from_rotation_z(FRAC_PI_2), cheek);
        model.turned(BLUE, placing, &[[0.0, -0.04], [cheek_m, -0.04], [cheek_m, 0.04], [0.0, 0.04]]);
        model.upright_block(
            BLUE,
            (cheek + Vec3::X * 0.25 * side).with_y(middle.y.midpoint(DECK_M)),
            vec3(0.14, middle.y - DECK_M, 0.6 * cheek_m),
        );
    }
}
