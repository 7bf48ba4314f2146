//! How a floating thing looks: triangles, and a few ways to make them. Physics never reads these.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::material::{Image, Material};

/// Rods up to this radius are drawn as soft lines once they are thinner than a pixel.
const THICKEST_WIRE_M: f32 = 0.06;

/// What a surface is made of. Its twin is in `shaders/models/materials.wesl`.
pub(crate) mod finish {
    pub const PAINT: u32 = 0;
    /// The grain runs along `place.x`, in metres, and each whole number of `place.y` is a seam.
    pub const PLANKS: u32 = 1;
    pub const CLOTH: u32 = 2;
    pub const BARK: u32 = 3;
    /// Too thin to cast a shadow.
    pub const CORD: u32 = 4;
    /// A user's colour, with nothing added.
    pub const PLAIN: u32 = 5;
    /// From this on, the number of a user's material.
    pub const MATERIAL: u32 = 6;

    /// Those are a finish's low bits. Above them, a plain one has its gloss.
    pub const KIND_MASK: u32 = 0xffff;
    pub const GLOSS_BIT: u32 = 16;

    /// `gloss` is from 0 to 1.
    pub const fn plain(gloss: f32) -> u32 {
        PLAIN | ((gloss * 255.0) as u8 as u32) << GLOSS_BIT
    }
}

#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub albedo: Vec3,
    pub place: Vec2,
    pub finish: u32,
    /// How far it swings with the yard, from 0 to 1, and how far the full sail bellies forward there, in metres.
    pub rig: Vec2,
    /// For maps that are laid on another way.
    pub second_place: Vec2,
    /// The radius of the thin rod that it is on, or 0.
    pub wire_m: f32,
}

/// How a square sail stands.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SailTrim {
    /// From square, anticlockwise, in radians.
    pub brace: f32,
    /// From 0 where it luffs to 1.
    pub filling: f32,
}

impl Vertex {
    /// But for the cloth's flapping. Its twin is `rigged` in `shaders/models/draw.wesl`.
    #[cfg(all(feature = "cli", feature = "bodies", feature = "render"))]
    pub fn rigged(&self, trim: SailTrim) -> Vec3 {
        let slack = self.position + Vec3::Z * self.rig.y * (1.0 - trim.filling);
        slack.lerp(glam::Quat::from_rotation_y(trim.brace) * slack, self.rig.x)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint(pub u32, pub Vec3);

/// Both sides of each triangle are drawn.
#[derive(Debug, Default)]
pub(crate) struct Model {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub pictures: Vec<Image>,
    pub materials: Vec<Material>,
}

/// Undoes sRGB's curve.
pub(crate) fn linear_of(coded: f32) -> f32 {
    if coded <= 0.04045 { coded / 12.92 } else { ((coded + 0.055) / 1.055).powf(2.4) }
}

impl Model {
    /// A smooth sheet over a grid of `cells`. `at` takes two numbers from 0 to 1, and gives the
    /// position there and its place in the finish.
    pub fn sheet(
        &mut self,
        [along, across]: [u32; 2],
        Paint(finish, albedo): Paint,
        at: impl Fn(f32, f32) -> (Vec3, Vec2),
    ) {
        let first = self.vertices.len() as u32;
        for (row, column) in (0..=along).flat_map(|row| (0..=across).map(move |column| (row, column))) {
            let (u, v) = (row as f32 / along as f32, column as f32 / across as f32);
            // Taken just inside the edge, where a sheet may close to a point.
            let (near_u, near_v) = (u.clamp(0.004, 0.996), v.clamp(0.004, 0.996));
            let step = |by: Vec2| at(near_u + by.x, near_v + by.y).0 - at(near_u - by.x, near_v - by.y).0;
            let (normal, (position, place)) =
                (step(Vec2::X * 0.003).cross(step(Vec2::Y * 0.003)).normalize_or(Vec3::Y), at(u, v));
            self.vertices.push(Vertex { position, normal, albedo, place, finish, ..Vertex::default() });
            if row < along && column < across {
                let corner = first + row * (across + 1) + column;
                self.indices.extend([0, across + 1, 1, 1, across + 1, across + 2].map(|step| corner + step));
            }
        }
    }

    /// A round rod along a curve. `at` gives its centre and radius. It never runs along `aside`.
    pub fn rod(&mut self, cells: [u32; 2], paint: Paint, aside: Vec3, at: impl Fn(f32) -> (Vec3, f32)) {
        let length_m: f32 = (0..8).map(|step| at(step as f32 / 8.0).0.distance(at((step + 1) as f32 / 8.0).0)).sum();
        let ring = |along: f32, round: f32, share: f32| {
            let ((centre, radius_m), ahead) =
                (at(along), at((along + 0.002).min(1.0)).0 - at((along - 0.002).max(0.0)).0);
            let up = ahead.cross(aside).normalize();
            let way = up * (TAU * round).cos() + up.cross(ahead).normalize() * (TAU * round).sin();
            (centre + way * radius_m * share, vec2(along * length_m + centre.x, 0.2 + 0.6 * round))
        };
        let (first, (middle, radius_m)) = (self.vertices.len(), at(0.5));
        self.sheet(cells, paint, |along, round| ring(along, round, 1.0));
        if radius_m < THICKEST_WIRE_M && middle.y > 0.2 {
            self.vertices[first..].iter_mut().for_each(|vertex| vertex.wire_m = radius_m);
        }
        for end in [0.0, 1.0] {
            self.sheet([1, cells[1]], Paint(paint.0, paint.1 * 1.25), |share, round| ring(end, round, share));
        }
    }

    /// A straight rod.
    pub fn spar(&mut self, paint: Paint, [from, to]: [Vec3; 2], radius_m: f32) {
        let sides = if radius_m > 0.05 { 10 } else { 5 };
        self.rod([1, sides], paint, (to - from).any_orthogonal_vector(), |along| (from.lerp(to, along), radius_m));
    }

    /// Turns an outline of radii and heights about the y axis, with a crease at each of its points.
    pub fn turned(&mut self, paint: Paint, placing: Affine3A, outline: &[[f32; 2]]) {
        for pair in outline.windows(2) {
            self.sheet([1, 28], paint, |along, round| {
                let [radius_m, height_m] = Vec2::from(pair[0]).lerp(pair[1].into(), along).to_array();
                let position = vec3(radius_m * (TAU * round).cos(), height_m, radius_m * (TAU * round).sin());
                (placing.transform_point3(position), vec2(height_m + radius_m, 14.0 * round))
            });
        }
    }

    /// A box whose grain runs along its x, in boards about this wide.
    pub fn block(&mut self, paint: Paint, placing: Affine3A, size_m: Vec3, board_m: f32) {
        let seed = (placing.translation.element_sum() * 37.0).round();
        for (along, across, out) in
            [(Vec3::X, Vec3::Y, Vec3::Z), (Vec3::X, Vec3::Z, Vec3::Y), (Vec3::Z, Vec3::Y, Vec3::X)]
        {
            let boards = (size_m.dot(across) / board_m).round().max(1.0);
            for side in [-0.5, 0.5] {
                self.sheet([1, 1], paint, |u, v| {
                    let position = (along * (u - 0.5) + across * (v - 0.5) + out * side) * size_m;
                    (placing.transform_point3(position), vec2(position.dot(along), v * boards + seed + 20.0 * side))
                });
            }
        }
    }

    /// A box that is square to the axes.
    pub fn upright_block(&mut self, paint: Paint, middle: Vec3, size_m: Vec3) {
        self.block(paint, Affine3A::from_translation(middle), size_m, 100.0);
    }

    /// A box with rounded edges: a superellipsoid, which is an ellipsoid at a `roundness` of 1.
    pub fn pillow(&mut self, paint: Paint, placing: Affine3A, size_m: Vec3, roundness: f32) {
        let squared = |angle: f32| Vec2::from_angle(angle).map(|x| x.abs().powf(roundness).copysign(x));
        self.sheet([12, 24], paint, |down, round| {
            let (section, plan) = (squared(0.5 * TAU * (down - 0.5)), squared(TAU * round));
            (
                placing.transform_point3(vec3(section.x * plan.x, section.y, section.x * plan.y) * size_m / 2.0),
                vec2(down, round),
            )
        });
    }

    /// Posts under a rail that follows a curve, with `rails` of them one above another.
    pub fn railing(
        &mut self,
        paint: Paint,
        [posts, rails]: [u32; 2],
        [height_m, radius_m]: [f32; 2],
        foot: impl Fn(f32) -> Vec3,
    ) {
        for post in (0..=posts).map(|post| foot(post as f32 / posts as f32)) {
            self.spar(paint, [post, post + Vec3::Y * height_m], radius_m);
        }
        for rail in 1..=rails {
            self.rod([3 * posts, 5], paint, Vec3::Y, |along| {
                (foot(along) + Vec3::Y * height_m * rail as f32 / rails as f32, radius_m)
            });
        }
    }

    /// Darkens what has been made since vertex `first`, by how much of the sky each position sees.
    pub fn shade_from(&mut self, first: usize, open: impl Fn(Vec3) -> f32) {
        self.vertices[first..].iter_mut().for_each(|vertex| vertex.albedo *= open(vertex.position));
    }

    pub fn radius_m(&self) -> f32 {
        self.vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max)
    }
}
