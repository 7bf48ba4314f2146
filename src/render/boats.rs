//! What hulls do to the picture of the water: dry insides, foam and wakes.

use std::cell::LazyCell;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use wgpu::BufferUsages;

use super::baked::Same;
use super::draw::{Blend, Draw};
use super::hull_mask::{INSET_M, STATIONS, WATERLINES, offsets_of};
use super::images::SCENE_FORMAT;
use super::kit::Kit;
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::wake::{Edge, Stretch, WAKE_LIFE_S, add_wake, add_waterline};
use super::{Boat, Frame};
use crate::afloat::hull::mesh::Mesh;
use crate::sea::math::{smoothstep, toward};
use crate::{Quality, Surface};

/// So many of the nearest open hulls are dry inside, and so many have foam and a wake.
const MOST_MASKS: usize = 16;
const MOST_WAKES: usize = 96;

wgsl_struct! {
    Mask {
        /// From the world's axes to the hull's.
        rotation: Vec4,
        /// The middle of its bounds, from the camera.
        middle_m: Vec3,
        /// Which table of offsets it has, or -1.
        table: i32,
        half_size_m: Vec3,
        /// What the offsets count from.
        middle_x_m: f32,
    }
}

wgsl_struct! {
    /// The wake map is the level sea in perspective, from an apex behind the camera.
    uniform Afloat {
        masks: [Mask; MOST_MASKS],
        ahead: Vec2,
        count: u32,
        apex_m: f32,
        /// From the apex to the map's near edge.
        near_m: f32,
        /// Its half-width over its distance from the apex.
        spread: f32,
        texels: f32,
    }
}

pub(super) fn wgsl() -> String {
    wgsl_constants![INSET_M, STATIONS, WATERLINES, WAKE_LIFE_S] + &Mask::declaration() + &Afloat::declaration()
}

/// Along a side of the wake map.
pub(super) fn wake_texels(quality: Quality) -> u32 {
    quality.pick([512, 1024, 1536, 2048])
}

#[derive(Default)]
pub(super) struct BoatPasses {
    tables: Vec<(Same<Mesh>, Vec<Vec4>)>,
    stretches: Vec<Stretch>,
    edges: Vec<Edge>,
}

impl BoatPasses {
    /// False if there are no hulls.
    pub fn prepare(
        &mut self,
        kit: &mut Kit,
        frame: &Frame<'_>,
        size: UVec2,
        surface: &LazyCell<Surface, impl FnOnce() -> Surface>,
    ) -> bool {
        let (camera, eye) = (&frame.camera, frame.camera.position);
        let mut boats = frame.boats.to_vec();
        #[cfg(feature = "bodies")]
        boats.extend(frame.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())).map(
            |(body, motion)| Boat {
                track: &body.track,
                is_dry: body.design.looks.is_open,
                ..Boat::new(&body.design.hull, motion.position, motion.rotation)
            },
        ));
        let distance_m =
            |boat: &Boat<'_>| (boat.position.distance(eye) - boat.hull.mesh.size_m().length() / 2.0).max(0.0);
        boats.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        let Some(nearest_m) = boats.first().map(distance_m) else { return false };

        // The map is finest where the nearest hull is, and reaches back only as far as the camera looks.
        let height_m = (eye.y - frame.sea.rest_at(eye.xz())).abs();
        let behind_m = 6.0 + 1.5 * height_m * smoothstep(-50.0, -110.0, camera.pitch_deg - camera.fov_deg / 2.0);
        let near_m = behind_m + height_m + nearest_m.clamp(6.0, 150.0);
        let mut afloat = Afloat {
            ahead: toward(camera.heading_deg).as_vec2(),
            apex_m: (near_m + behind_m) as f32,
            near_m: near_m as f32,
            spread: (camera.half_extent(size).length() * 1.1).max(0.4) as f32,
            texels: wake_texels(frame.quality) as f32,
            ..Afloat::default()
        };
        let (dry, others) = (boats.iter().filter(|boat| boat.is_dry), boats.iter().filter(|boat| !boat.is_dry));
        let masked: &Vec<_> = &dry.chain(others).take(MOST_MASKS).copied().collect();
        self.keep_tables(kit, masked);
        for (mask, boat) in afloat.masks.iter_mut().zip(masked) {
            let (mesh, middle) = (&boat.hull.mesh, boat.hull.mesh.bounds[0].midpoint(boat.hull.mesh.bounds[1]));
            *mask = Mask {
                rotation: boat.rotation.conjugate().as_quat().into(),
                middle_m: (boat.position + boat.rotation * middle - eye).as_vec3(),
                table: self.table_of(boat).filter(|_| boat.is_dry).map_or(-1, |table| table as i32),
                half_size_m: (mesh.size_m() / 2.0).as_vec3(),
                middle_x_m: middle.x as f32,
            };
            afloat.count += 1;
        }
        kit.set_uniform("afloat", &afloat);

        self.stretches.clear();
        self.edges.clear();
        for boat in boats.iter().take(MOST_WAKES) {
            add_wake(&mut self.stretches, boat, surface, eye.xz());
            add_waterline(&mut self.edges, boat, surface, eye.xz());
        }
        true
    }

    /// Into the wake map.
    pub fn draw(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        const STRETCH: &[wgpu::VertexAttribute] =
            &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
        const EDGE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32];
        let strips: [(_, _, _, &[u8], _); 2] = [
            ("wake_vertex", "draw_wake", STRETCH, bytemuck::cast_slice(&self.stretches), self.stretches.len()),
            ("collar_vertex", "draw_collar", EDGE, bytemuck::cast_slice(&self.edges), self.edges.len()),
        ];
        for (vertex, fragment, instances, bytes, count) in strips.into_iter().filter(|(.., count)| *count > 0) {
            let (buffer, topology) =
                (kit.fill(vertex, BufferUsages::VERTEX, bytes), wgpu::PrimitiveTopology::TriangleStrip);
            kit.select(
                pass,
                Draw {
                    vertex,
                    instances,
                    topology,
                    blend: Blend::Gather,
                    ..Draw::whole_picture(fragment, SCENE_FORMAT)
                },
            );
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, 0..count as u32);
        }
    }

    fn table_of(&self, boat: &Boat<'_>) -> Option<usize> {
        self.tables.iter().position(|(mesh, _)| *mesh == Same(boat.hull.mesh.clone()))
    }

    fn keep_tables(&mut self, kit: &mut Kit, boats: &[Boat<'_>]) {
        let dry = || boats.iter().filter(|boat| boat.is_dry);
        if dry().all(|boat| self.table_of(boat).is_some()) {
            return;
        }
        self.tables.retain(|(mesh, _)| dry().any(|boat| *mesh == Same(boat.hull.mesh.clone())));
        for boat in dry() {
            if self.table_of(boat).is_none() {
                self.tables.push((Same(boat.hull.mesh.clone()), offsets_of(&boat.hull.mesh)));
            }
        }
        let all: Vec<Vec4> = self.tables.iter().flat_map(|(_, offsets)| offsets).copied().collect();
        kit.fill("offsets", BufferUsages::STORAGE, bytemuck::cast_slice(&all));
    }
}
