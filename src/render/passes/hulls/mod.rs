//! What hulls and splashes do to the picture of the water: dry insides, foam and ripples.

mod mask;
mod waterline;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use wgpu::BufferUsages;

use crate::afloat::hull::mesh::Mesh;
use crate::render::context::FrameContext;
use crate::render::frame::Boat;
use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_FORMAT;
use crate::sea::events::kelvin::Stroke;
use crate::sea::math::{smoothstep, toward};
use mask::{INSET_M, STATIONS, WATERLINES, offsets_of};
use waterline::{Edge, add_waterline};

/// So many of the nearest open hulls are dry inside, and so many have foam and ripples round them.
const MOST_MASKS: usize = 16;
const MOST_WATERLINES: usize = 96;

const RIPPLE_CYCLE_US: i64 = 8_000_000;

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
        /// Of the ripples round hulls, from 0 to 1.
        ripple_phase: f32,
    }
}

const TRAILS: Render<()> = strips("hulls::trail", ("trail_vertex", "draw_trail"), &[]);
const PATCHES: Render<()> = strips("hulls::trail", ("patch_vertex", "draw_patch"), &[]);
const COLLARS: Render<()> = strips(
    "hulls::collar",
    ("collar_vertex", "draw_collar"),
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2],
);

const fn strips(
    module: &'static str,
    (vertex, fragment): (&'static str, &'static str),
    instances: &'static [wgpu::VertexAttribute],
) -> Render<()> {
    Render::new(Raster {
        vertex: (module, vertex),
        instances,
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        blend: Blend::AddAndMax,
        ..Raster::full_screen(module, fragment, SCENE_FORMAT)
    })
}

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![INSET_M, STATIONS, WATERLINES]);
    library.add_struct::<Mask>();
    library.add_struct::<Afloat>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![TRAILS.erased(), PATCHES.erased(), COLLARS.erased()]
}

pub(crate) struct Hulls {
    pub uniform: Uniform<Afloat>,
    pub offsets: Buffer<Vec4>,
    /// Foam, the slope of ripples along x and z, and the height of whatever shades the sun.
    pub map: Texture<Half4, D2>,
    tables: Vec<(Same<Mesh>, Vec<Vec4>)>,
    edges: Buffer<Edge>,
    /// Of strokes, rings and edges.
    counts: [usize; 3],
}

impl Hulls {
    pub fn new(gpu: &Context) -> Self {
        Self {
            uniform: Uniform::new(gpu),
            offsets: Buffer::new(gpu, "hull offsets", BufferUsages::STORAGE),
            map: Texture::target(gpu, "wake map"),
            tables: Vec::new(),
            edges: Buffer::new(gpu, "waterlines", BufferUsages::VERTEX),
            counts: [0; 3],
        }
    }

    /// False if there are no hulls or events, and the map is not wanted for a host's shadows either.
    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>, is_wanted: bool) -> bool {
        let (frame, camera, eye) = (cx.frame, &cx.frame.camera, cx.eye());
        let mut boats = frame.boats.to_vec();
        #[cfg(feature = "bodies")]
        boats.extend(frame.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())).map(
            |(body, motion)| Boat {
                is_dry: body.design.looks.is_open,
                ..Boat::new(&body.design.hull, motion.position, motion.rotation)
            },
        ));
        let distance_m =
            |boat: &Boat<'_>| (boat.position.distance(eye) - boat.hull.mesh.size_m().length() / 2.0).max(0.0);
        boats.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        let passing = cx.sea.passing();
        let trails = passing.iter().flat_map(|passing| passing.strokes.iter()).map(|stroke| {
            stroke.origin.point() - (stroke.ahead * stroke.speed_mps * stroke.last_s.max(0.0)).as_dvec2()
        });
        let foam = trails.chain(passing.iter().flat_map(|passing| &passing.rings).map(|ring| ring.origin.point()));
        let ranges_m = foam.map(|point| point.distance(eye.xz())).chain(boats.first().map(distance_m));
        let nearest_m = ranges_m.reduce(f64::min).or(is_wanted.then_some(0.0));
        let texels = frame.quality.pick([512, 896, 1280, 2048]);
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
            ripple_phase: frame.time.as_micros().rem_euclid(RIPPLE_CYCLE_US) as f32 / RIPPLE_CYCLE_US as f32,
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

        let (mut edges, strokes) = (Vec::new(), passing.map_or(&[][..], |passing| &passing.strokes));
        let present = Vec::from_iter(strokes.iter().filter(|stroke| stroke.mounds_m[0] > 0.0));
        for boat in boats.iter().take(MOST_WATERLINES) {
            let is_own = |stroke: &&&Stroke| {
                stroke.origin.point().distance(boat.position.xz()) < 0.4 * f64::from(stroke.length_m)
            };
            let speed_mps = present.iter().filter(is_own).map(|stroke| stroke.speed_mps).fold(0.0, f32::max);
            add_waterline(&mut edges, boat, cx.surface(), eye.xz(), smoothstep(0.5, 2.0, speed_mps.into()));
        }
        self.edges.write(gpu, &edges);
        self.counts = [strokes.len(), passing.map_or(0, |passing| passing.rings.len()), edges.len()];
        true
    }

    /// Draws the map, with `shadows` in it too.
    pub fn draw(&self, recorder: &mut Recorder<'_>, shadows: impl FnOnce(&mut RenderPass<'_>)) {
        let mut pass = recorder.render("wakes", Attachments::cleared(self.map.attachment()));
        pass.set_vertex_buffer(0, self.edges.slice());
        for (pipeline, count) in [TRAILS, PATCHES, COLLARS].into_iter().zip(self.counts).filter(|(_, count)| *count > 0)
        {
            pass.select(&pipeline, &());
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
