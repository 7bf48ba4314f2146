//! The built-in buoy, crate and raft.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{Affine3A, DVec3, Quat, Vec3, dvec3, vec3};

use super::plan::{Ballast, Looks, Origin, Plan};
use crate::afloat::Hull;
use crate::afloat::model::finish::{BARK, CORD, PAINT, PLANKS};
use crate::afloat::model::{Model, Paint};
use crate::sea::math::{scattered, toward};

/// The radii and heights of the buoy's float.
const FLOAT: [[f64; 2]; 5] = [[0.0, -0.95], [0.9, -0.62], [1.15, -0.35], [1.15, 0.62], [0.0, 0.74]];
pub(super) const ROPE: Paint = Paint(CORD, vec3(0.07, 0.05, 0.03));
pub(super) const IRON: Paint = Paint(PAINT, vec3(0.016, 0.015, 0.015));

fn boxed(size_m: DVec3, middle_m: f64, centre_of_mass_m: f64, model: Model) -> Plan {
    let hull = Hull::cuboid(size_m).expect("a box is closed");
    Plan {
        vertices: hull.mesh.vertices.iter().map(|vertex| vertex + DVec3::Y * middle_m).collect(),
        triangles: hull.mesh.triangles.clone(),
        origin: Origin::BuiltIn(Box::new(Ballast::at(centre_of_mass_m))),
        looks: Looks::of(model, false),
    }
}

/// A port-hand pillar buoy, ballasted by its chain.
pub(super) fn buoy() -> Plan {
    let (mut model, here) = (Model::default(), Affine3A::IDENTITY);
    let (red, white) = (Paint(PAINT, vec3(0.3, 0.02, 0.011)), Paint(PAINT, vec3(0.52, 0.5, 0.46)));
    let float = FLOAT.map(|point| point.map(|length_m| length_m as f32));
    model.turned(Paint(PAINT, vec3(0.06, 0.05, 0.03)), here, &[float[0], float[1], float[2], [1.15, 0.02]]);
    model.turned(red, here, &[[1.15, 0.02], float[3], float[4]]);
    model.turned(IRON, here, &[[1.15, 0.44], [1.21, 0.46], [1.21, 0.56], [1.15, 0.58]]);
    model.turned(IRON, here, &[[0.2, -0.8], [0.2, -2.0], [0.42, -2.0], [0.42, -2.25], [0.0, -2.25]]);
    model.spar(IRON, [vec3(0.0, -2.2, 0.0), vec3(0.6, -12.0, 0.4)], 0.035);
    let leg = |corner: u32, height_m: f32| {
        Quat::from_rotation_y(FRAC_PI_4 + FRAC_PI_2 * corner as f32) * vec3(0.98 - 0.19 * height_m, height_m, 0.0)
    };
    for corner in 0..4 {
        model.spar(red, [leg(corner, 0.6), leg(corner, 3.3)], 0.045);
        for [low_m, high_m] in [[0.7, 1.55], [1.55, 2.35]] {
            model.spar(red, [leg(corner, high_m), leg(corner + 1, high_m)], 0.03);
            model.spar(red, [leg(corner, low_m), leg(corner + 1, high_m)], 0.02);
            model.spar(red, [leg(corner + 1, low_m), leg(corner, high_m)], 0.02);
        }
        let facing = Affine3A::from_rotation_y(FRAC_PI_2 * corner as f32)
            * Affine3A::from_translation(vec3(0.0, 2.78, 0.345))
            * Affine3A::from_rotation_x(-0.13);
        model.block(red, facing, vec3(0.66, 0.8, 0.02), 1.0);
        model.block(white, facing, vec3(0.67, 0.2, 0.03), 1.0);
    }
    model.turned(white, here, &[[0.3, 0.7], [0.3, 1.15], [0.0, 1.2]]);
    model.turned(red, here, &[[0.0, 3.27], [0.46, 3.27], [0.46, 3.33], [0.07, 3.33], [0.05, 3.75]]);
    model.turned(red, here, &[[0.0, 3.72], [0.24, 3.72], [0.24, 4.25], [0.0, 4.25]]);
    model.turned(white, here, &[[0.1, 4.25], [0.1, 4.34]]);
    model.turned(Paint(PAINT, vec3(0.7, 0.12, 0.05)), here, &[[0.09, 4.34], [0.09, 4.5], [0.0, 4.58]]);
    model.rod([20, 5], red, Vec3::Y, |along| (Quat::from_rotation_y(TAU * along) * vec3(0.5, 3.62, 0.0), 0.018));
    (0..4).for_each(|corner| model.spar(red, [leg(corner, 3.3), leg(corner, 2.53).with_y(3.62)], 0.015));

    let at = |ring: u32, side: u32| {
        let ([radius_m, height_m], way) = (FLOAT[ring as usize], toward(f64::from(side) * 22.5));
        dvec3(way.x * radius_m, height_m, way.y * radius_m)
    };
    Plan::lofted([FLOAT.len() as u32, 16], at, Ballast::at(-0.55), Looks::of(model, false))
}

pub(super) fn crate_of_goods() -> Plan {
    let (size_m, middle, mut model) = (vec3(1.2, 0.8, 1.0), Vec3::Y * 0.14, Model::default());
    let (boards, battens) = (Paint(PLANKS, vec3(0.17, 0.11, 0.052)), Paint(PLANKS, vec3(0.1, 0.06, 0.028)));
    model.block(boards, Affine3A::from_translation(middle), size_m - 0.06, 0.15);
    let mut batten = |from: Vec3, to: Vec3, up: Vec3, size: [f32; 2]| {
        let along = (to - from).normalize();
        let placing =
            Affine3A::from_cols(along.into(), up.into(), along.cross(up).into(), (middle + from.midpoint(to)).into());
        model.block(battens, placing, vec3(from.distance(to), size[0], size[1]), 1.0);
    };
    for axis in 0..3 {
        let [along, second, third] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        // No two battens' faces lie in one plane.
        let inner = size_m / 2.0 - 0.05 - 0.002 * axis as f32;
        for (a, b) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            let edge = (second * a + third * b) * inner;
            batten(edge - along * (inner + 0.045), edge + along * (inner + 0.045), second, [0.1, 0.1]);
        }
        for side in [-1.0, 1.0] {
            let (face, diagonal) = (along * side * (inner + 0.025), (second * side + third) * (inner - 0.02));
            batten(face - diagonal, face + diagonal, along, [0.03, 0.1]);
        }
    }
    boxed(dvec3(1.2, 0.8, 1.0), 0.14, 0.0, model)
}

pub(super) fn raft() -> Plan {
    let mut model = Model::default();
    for log in 0..8 {
        let ([a, b], [c, d]) = (scattered(5, log).as_vec2().into(), scattered(6, log).as_vec2().into());
        let (x_m, bark) = ((log as f32 - 3.5) * 0.345, Paint(BARK, vec3(0.1, 0.06, 0.033) * (1.0 + 0.25 * a)));
        model.rod([10, 12], bark, Vec3::X, |along| {
            let centre =
                vec3(x_m + 0.012 * (7.0 * along + 5.0 * c).sin(), 0.03, (along - 0.5) * (4.2 + 0.2 * b) + 0.15 * d);
            (centre, 0.178 + 0.02 * c * (along - 0.5) + 0.005 * (23.0 * along + 9.0 * a).sin())
        });
        for z_m in [-1.45, 1.45] {
            model.rod([24, 5], ROPE, Vec3::Z, |along| {
                let (sine, cosine) = (2.0 * TAU * along).sin_cos();
                (vec3(x_m + 0.17 * cosine, 0.095 + 0.26 * sine, z_m + 0.16 * cosine * (along - 0.5).signum()), 0.016)
            });
        }
    }
    let pole = Paint(BARK, vec3(0.14, 0.1, 0.06));
    [-1.45, 1.45]
        .into_iter()
        .for_each(|z_m| model.spar(pole, [vec3(-1.5, 0.27, z_m), vec3(1.5, 0.27, z_m + 0.03)], 0.07));
    model.spar(pole, [vec3(-0.9, 0.37, -1.9), vec3(-0.5, 0.37, 2.0)], 0.03);
    barrel(&mut model, vec3(0.55, 0.2, 0.6));
    boxed(dvec3(2.76, 0.34, 4.2), 0.03, 0.04, model)
}

pub(super) fn barrel(model: &mut Model, foot: Vec3) {
    let placing = Affine3A::from_translation(foot);
    let staves = [[0.24, 0.0], [0.29, 0.18], [0.305, 0.38], [0.29, 0.58], [0.24, 0.76], [0.22, 0.73], [0.0, 0.73]];
    model.turned(Paint(PLANKS, vec3(0.13, 0.075, 0.033)), placing, &staves);
    for hoop in [[[0.275, 0.1], [0.292, 0.16]], [[0.292, 0.6], [0.275, 0.66]]] {
        model.turned(IRON, placing, &hoop);
    }
}
