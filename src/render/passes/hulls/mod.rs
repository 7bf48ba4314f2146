//! What hulls do to the picture of the water: dry insides, foam and wakes.

mod mask;
mod wake;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use wgpu::BufferUsages;

use crate::afloat::hull::mesh::Mesh;
use crate::render::context::FrameContext;
use crate::render::frame::Boat;
use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_FORMAT;
use crate::sea::math::{smoothstep, toward};
use mask::{INSET_M, STATIONS, WATERLINES, offsets_of};
use wake::{Edge, WakeSegment, add_wake, add_waterline};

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

const WAKES: Render<()> = strips(
    ("wake_vertex", "draw_wake"),
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4],
);
const COLLARS: Render<()> =
    strips(("collar_vertex", "draw_collar"), &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32]);

const fn strips(
    (vertex, fragment): (&'static str, &'static str),
    instances: &'static [wgpu::VertexAttribute],
) -> Render<()> {
    Render::new(Raster {
        vertex: ("hulls::wake", vertex),
        instances,
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        blend: Blend::AddAndMax,
        ..Raster::full_screen("hulls::wake", fragment, SCENE_FORMAT)
    })
}

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![INSET_M, STATIONS, WATERLINES]);
    library.add_struct::<Mask>();
    library.add_struct::<Afloat>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![WAKES.erased(), COLLARS.erased()]
}

pub(crate) struct Hulls {
    pub uniform: Uniform<Afloat>,
    pub offsets: Buffer<Vec4>,
    /// Foam, the slope of wakes along x and z, and the height of whatever shades the sun.
    pub map: Texture<Half4, D2>,
    tables: Vec<(Same<Mesh>, Vec<Vec4>)>,
    /// Each with how many there are.
    segments: (Buffer<WakeSegment>, usize),
    edges: (Buffer<Edge>, usize),
}

impl Hulls {
    pub fn new(gpu: &Context) -> Self {
        Self {
            uniform: Uniform::new(gpu),
            offsets: Buffer::new(gpu, "hull offsets", BufferUsages::STORAGE),
            map: Texture::target(gpu, "wake map"),
            tables: Vec::new(),
            segments: (Buffer::new(gpu, "wake segments", BufferUsages::VERTEX), 0),
            edges: (Buffer::new(gpu, "waterlines", BufferUsages::VERTEX), 0),
        }
    }

    /// False if there are no hulls, and the map is not wanted for a host's shadows either.
    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, is_wanted: bool) -> bool {
        let (frame, camera, eye) = (cx.frame, &cx.frame.camera, cx.eye());
        let mut boats = frame.boats.to_vec();
        #[cfg(feature = "bodies")]
        boats.extend(frame.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())).map(
            |(body, motion)| Boat {
                track: &body.state.track,
                is_dry: body.design.looks.is_open,
                ..Boat::new(&body.design.hull, motion.position, motion.rotation)
            },
        ));
        let distance_m =
            |boat: &Boat<'_>| (boat.position.distance(eye) - boat.hull.mesh.size_m().length() / 2.0).max(0.0);
        boats.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        let nearest_m = boats.first().map(distance_m).or(is_wanted.then_some(0.0));
        let texels = frame.quality.pick([512, 1024, 1536, 2048]);
        self.map.resize(gpu, UVec2::splat(texels * u32::from(nearest_m.is_some())));
        let Some(nearest_m) = nearest_m else { return false };

        // The map is finest where the nearest hull is, and reaches back only as far as the camera looks.
        let height_m = (eye.y - cx.sea.rest_at(eye.xz())).abs();
        let behind_m = 6.0 + 1.5 * height_m * smoothstep(-50.0, -110.0, camera.pitch_deg - camera.fov_deg / 2.0);
        let near_m = behind_m + height_m + nearest_m.clamp(6.0, 150.0);
        let mut afloat = Afloat {
            ahead: toward(camera.heading_deg).as_vec2(),
            apex_m: (near_m + behind_m) as f32,
            near_m: near_m as f32,
            spread: (cx.lens.reach().length() * 1.1).max(0.4) as f32,
            texels: texels as f32,
            ..Afloat::default()
        };
        let (dry, others) = (boats.iter().filter(|boat| boat.is_dry), boats.iter().filter(|boat| !boat.is_dry));
        let masked: &Vec<_> = &dry.chain(others).take(MOST_MASKS).copied().collect();
        self.keep_tables(gpu, masked);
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
        self.uniform.write(gpu, &afloat);

        let (mut segments, mut edges) = (Vec::new(), Vec::new());
        for boat in boats.iter().take(MOST_WAKES) {
            add_wake(&mut segments, boat, cx.surface(), eye.xz());
            add_waterline(&mut edges, boat, cx.surface(), eye.xz());
        }
        self.segments.0.write(gpu, &segments);
        self.edges.0.write(gpu, &edges);
        (self.segments.1, self.edges.1) = (segments.len(), edges.len());
        true
    }

    /// Draws the map, with `shadows` in it too.
    pub fn draw(&self, recorder: &mut Recorder<'_>, shadows: impl FnOnce(&mut RenderPass<'_>)) {
        let mut pass = recorder.render("wakes", Attachments::cleared(self.map.attachment()));
        let strips = [(WAKES, self.segments.0.slice(), self.segments.1), (COLLARS, self.edges.0.slice(), self.edges.1)];
        for (pipeline, instances, count) in strips.into_iter().filter(|(.., count)| *count > 0) {
            pass.select(&pipeline, &());
            pass.set_vertex_buffer(0, instances);
            pass.draw(0..4, 0..count as u32);
        }
        shadows(&mut pass);
    }

    fn table_of(&self, boat: &Boat<'_>) -> Option<usize> {
        self.tables.iter().position(|(mesh, _)| *mesh == Same(boat.hull.mesh.clone()))
    }

    fn keep_tables(&mut self, gpu: &Context, boats: &[Boat<'_>]) {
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
        self.offsets.write(gpu, &all);
    }
}
