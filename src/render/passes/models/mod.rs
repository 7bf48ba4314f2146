//! Draws bodies and flotsam: as they are, mirrored, and as shadows.

mod flotsam;
mod skins;

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, Vec4, dvec2};
use wgpu::BufferUsages;

use crate::afloat::model::finish::*;
use crate::afloat::model::{Model, Vertex};
use crate::afloat::{Flotsam, Motion};
use crate::preset::tables::{self, Typed};
use crate::render::context::FrameContext;
use crate::render::frame::Frame;
use crate::render::gpu::prelude::*;
use crate::render::view::{DATA_FORMAT, MOTION_FORMAT, Phase, SCENE_FORMAT};
use crate::{Error, Result};
use skins::{Skin, Skins, Substance};

/// Stands for the skin of thin rods.
const WIRES: usize = usize::MAX;

/// A luffing sail goes through its motions in this time.
#[cfg(feature = "bodies")]
const FLAPPING_S: f64 = 6.0;

const fn drawn(vertex: &'static str, fragment: (&'static str, &'static str), format: wgpu::TextureFormat) -> Raster {
    const INSTANCE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 11 => Float32x4];
    const VERTEX: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x2, 9 => Uint32, 10 => Float32x2, 12 => Float32x2, 13 => Float32];
    Raster { instances: INSTANCE, vertices: VERTEX, ..Raster::opaque((MODULE, vertex), fragment, format) }
}

const MODULE: &str = "models::draw";
const COLOR: Render<Skin> = Render::new(drawn("model_vertex", (MODULE, "draw_model"), SCENE_FORMAT));
const MIRRORED: Render<Skin> =
    Render::new(drawn("mirrored_model_vertex", (MODULE, "draw_mirrored_model"), SCENE_FORMAT));
const DATA: Render<Skin> = Render::new(drawn("model_vertex", (MODULE, "draw_model_data"), DATA_FORMAT));
const MOTION: Render<Skin> = Render::new(
    drawn("model_motion_vertex", ("motion", "draw_motion"), MOTION_FORMAT).testing(wgpu::CompareFunction::Equal),
);
const WIRE: Render<Skin> = Render::new(Raster {
    blend: Blend::Over,
    ..drawn("wire_model_vertex", (MODULE, "draw_wire_model"), SCENE_FORMAT).testing(wgpu::CompareFunction::Greater)
});
const SHADOWS: Render<Skin> = Render::new(Raster {
    blend: Blend::AddAndMax,
    depth_test: None,
    ..drawn("shadow_vertex", (MODULE, "draw_shadow"), SCENE_FORMAT)
});

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![PLANKS, CLOTH, BARK, CORD, PLAIN, MATERIAL, KIND_MASK, GLOSS_BIT]);
    library.add_struct::<Substance>();
    library.add_bindings::<Skin>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    [COLOR, MIRRORED, MOTION, WIRE, SHADOWS].iter().map(Render::erased).collect()
}

/// Those that no played frame uses.
#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn other_pipelines() -> Vec<Pipeline> {
    vec![DATA.erased()]
}

/// Its twin is in `shaders/models/draw.wesl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    /// From the camera, and the scale.
    placing: Vec4,
    rotation: Vec4,
    /// The water about it: its slope, and its height above the origin; and the body's number plus 1, or 0 for flotsam.
    water: Vec4,
    /// The first two, at the time that motion is measured from.
    previous_placing: Vec4,
    previous_rotation: Vec4,
    /// Its yard's turn, how full its sail is, the phase of the cloth's flapping, and how hard that is.
    sail: Vec4,
}

struct Loaded {
    model: Arc<Model>,
    /// The skin of each run of indices.
    runs: Vec<(usize, Range<u32>)>,
    skins: Arc<Skins>,
    radius_m: f64,
    /// This frame's.
    instances: Range<u32>,
}

pub(crate) struct Models {
    loaded: Vec<Loaded>,
    indices: Buffer<u32>,
    vertices: Buffer<Vertex>,
    placed: Buffer<Instance>,
    flotsam: Flotsam,
    instances: Vec<(usize, Instance)>,
}

impl Models {
    pub fn new(gpu: &Context) -> Self {
        Self {
            loaded: Vec::new(),
            indices: Buffer::new(gpu, "model indices", BufferUsages::INDEX),
            vertices: Buffer::new(gpu, "model vertices", BufferUsages::VERTEX),
            placed: Buffer::new(gpu, "model instances", BufferUsages::VERTEX),
            flotsam: Flotsam::default(),
            instances: Vec::new(),
        }
    }

    /// Uploads the frame's models, if they have changed. On an error nothing changes.
    pub fn load(&mut self, gpu: &Context, frame: &Frame<'_>) -> Result<()> {
        let mut wanted: Vec<&Arc<Model>> = Vec::new();
        if !frame.sea.preset.values.of(&tables::Flotsam::TABLE).is_empty() {
            wanted.extend(flotsam::MODELS.iter());
        }
        #[cfg(feature = "bodies")]
        for model in frame.bodies.iter().flat_map(|bodies| &bodies.all).flat_map(|body| &body.design.looks.models) {
            if !wanted.iter().any(|known| Arc::ptr_eq(known, model)) {
                wanted.push(model);
            }
        }
        if wanted.iter().all(|model| self.slot_of(model).is_some()) {
            return Ok(());
        }
        let bytes: usize =
            wanted.iter().map(|model| size_of_val(&*model.vertices).max(size_of_val(&*model.indices))).sum();
        if bytes.next_power_of_two() as u64 > gpu.device.limits().max_buffer_size {
            return Err(Error::input(
                "bodies",
                format!("their models take {} MB, which is more than this device allows", bytes >> 20),
            ));
        }
        let load = |model: &&Arc<Model>| match self.slot_of(model) {
            Some(slot) => Ok(self.loaded[slot].skins.clone()),
            None => Skins::new(gpu, model).map(Arc::new),
        };
        let skins = wanted.iter().map(load).collect::<Result<Vec<_>>>()?;
        let (mut vertices, mut indices) = (Vec::<Vertex>::new(), Vec::new());
        self.loaded.clear();
        for (model, skins) in wanted.into_iter().zip(skins) {
            let (first_vertex, first, (own, runs)) =
                (vertices.len() as u32, indices.len() as u32, sorted_by_skin(model));
            vertices.extend(&model.vertices);
            indices.extend(own.iter().map(|index| first_vertex + index));
            let runs = runs.into_iter().map(|(skin, run)| (skin, first + run.start..first + run.end)).collect();
            let radius_m = model.radius_m().into();
            self.loaded.push(Loaded { model: model.clone(), runs, skins, radius_m, instances: 0..0 });
        }
        self.indices.write(gpu, &indices);
        self.vertices.write(gpu, &vertices);
        Ok(())
    }

    /// Places what may be seen. True if the sea has flotsam.
    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) -> bool {
        let (frame, eye, sees) = (cx.frame, cx.eye(), cx.mirror_sees());
        let since_s = frame.previous.map_or(0.0, |previous| (frame.time - previous.time).as_secs());
        let has_flotsam = !frame.sea.preset.values.of(&tables::Flotsam::TABLE).is_empty();
        let range_m = frame.quality.pick([80.0, 130.0, 200.0, 300.0]);
        let pieces = if has_flotsam { self.flotsam.near(cx.surface(), eye.xz(), range_m) } else { Vec::new() };
        self.instances.clear();
        let mut place = |model: &Arc<Model>, motion: &Motion, scale: f64, (instance, sail): (f64, Vec4)| {
            let Motion { position, rotation, velocity, angular_velocity } = *motion;
            let Some(slot) = self.slot_of(model) else { return };
            // Its shadow and its reflection reach further than it does.
            let radius_m = self.loaded[slot].radius_m * scale;
            if sees(position, DVec3::splat(3.0 * radius_m)) {
                let step_m = 0.25 * radius_m.min(12.0);
                let mut heights = [0.0; 4];
                cx.surface().heights_at(
                    &[DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| position.xz() + way * step_m),
                    &mut heights,
                );
                let slope = dvec2(heights[0] - heights[1], heights[2] - heights[3]) / (2.0 * step_m);
                let water = slope.extend(heights.iter().sum::<f64>() / 4.0 - position.y).extend(instance).as_vec4();
                self.instances.push((
                    slot,
                    Instance {
                        placing: (position - eye).extend(scale).as_vec4(),
                        rotation: rotation.as_quat().into(),
                        water,
                        sail,
                        previous_placing: (position - velocity * since_s - eye).extend(scale).as_vec4(),
                        previous_rotation: (DQuat::from_scaled_axis(-angular_velocity * since_s) * rotation)
                            .as_quat()
                            .into(),
                    },
                ));
            }
        };
        for piece in pieces {
            let (along, length_m) = piece.reach.normalize_and_length();
            let left = (5.0 - 5.0 * piece.position.xz().distance(eye.xz()) / range_m).min(1.0);
            if length_m * left > 0.01 {
                let rotation = DQuat::from_rotation_y(libm::atan2(along.x, along.z))
                    * DQuat::from_rotation_x(-libm::asin(along.y));
                let mut motion =
                    Motion::at_rest(piece.position + DVec3::Y * 0.03 * f64::from(piece.is_ashore), rotation);
                if since_s != 0.0 && !piece.is_ashore {
                    let water = cx.surface().sample_at(piece.position.xz());
                    motion.velocity = water.velocity + water.current.extend(0.0).xzy();
                }
                place(flotsam::model_of(&piece), &motion, length_m * left, (0.0, Vec4::ZERO));
            }
        }
        #[cfg(feature = "bodies")]
        for (body, motion) in frame.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())) {
            let ((model, trim), state) = (body.looks(), &body.state);
            let passing_mps = cx.sea.wind_mps.distance(motion.velocity.xz());
            let flapping = [
                (frame.time.as_secs() / FLAPPING_S + 0.37 * state.number as f64).rem_euclid(1.0),
                (passing_mps / 6.0).min(1.0),
            ];
            let sail = Vec4::new(trim.brace, trim.filling, flapping[0] as f32, flapping[1] as f32);
            place(model, &motion, state.table.scale, (state.number as f64 + 1.0, sail));
        }
        self.instances.sort_by_key(|(slot, _)| *slot);
        for (slot, loaded) in self.loaded.iter_mut().enumerate() {
            let [first, end] =
                [slot, slot + 1].map(|slot| self.instances.partition_point(|(own, _)| *own < slot) as u32);
            loaded.instances = first..end;
        }
        self.placed.write(gpu, &Vec::from_iter(self.instances.iter().map(|(_, instance)| *instance)));
        has_flotsam
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>, phase: Phase) {
        let pipeline = match phase {
            Phase::Color => COLOR,
            Phase::Mirrored => MIRRORED,
            Phase::Data => DATA,
        };
        self.draw_with(pass, &pipeline);
    }

    /// Into the wake map.
    pub fn draw_shadows(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &SHADOWS);
    }

    pub fn draw_motion(&self, pass: &mut RenderPass<'_>) {
        self.draw_with(pass, &MOTION);
    }

    /// Over the water and the sky: the rods that were too thin to draw before.
    pub fn draw_wires(&self, pass: &mut RenderPass<'_>) {
        self.draw_runs(pass, &WIRE, |skin| skin == WIRES);
    }

    fn draw_with(&self, pass: &mut RenderPass<'_>, pipeline: &Render<Skin>) {
        self.draw_runs(pass, pipeline, |_| true);
    }

    fn draw_runs(&self, pass: &mut RenderPass<'_>, pipeline: &Render<Skin>, is_drawn: fn(usize) -> bool) {
        for loaded in self.loaded.iter().filter(|loaded| !loaded.instances.is_empty()) {
            pass.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint32);
            pass.set_vertex_buffer(0, self.placed.slice());
            pass.set_vertex_buffer(1, self.vertices.slice());
            for (skin, run) in loaded.runs.iter().filter(|(skin, _)| is_drawn(*skin)) {
                pass.select(pipeline, loaded.skins.all.get(*skin).unwrap_or(&loaded.skins.all[0]));
                pass.draw_indexed(run.clone(), 0, loaded.instances.clone());
            }
        }
    }

    fn slot_of(&self, model: &Arc<Model>) -> Option<usize> {
        self.loaded.iter().position(|loaded| Arc::ptr_eq(&loaded.model, model))
    }
}

/// The corners of its triangles, in order of their skins with the wires last, and the skin and the corners of each run.
fn sorted_by_skin(model: &Model) -> (Vec<u32>, Vec<(usize, Range<u32>)>) {
    let skin_of = |triangle: &[u32; 3]| {
        let vertex = &model.vertices[triangle[0] as usize];
        if vertex.wire_m > 0.0 { WIRES } else { ((vertex.finish & KIND_MASK) + 1).saturating_sub(MATERIAL) as usize }
    };
    let (mut triangles, mut end) = (model.indices.as_chunks().0.to_vec(), 0);
    triangles.sort_by_key(skin_of);
    let runs = Vec::from_iter(triangles.chunk_by(|a, b| skin_of(a) == skin_of(b)).map(|run| {
        end += 3 * run.len() as u32;
        (skin_of(&run[0]), end - 3 * run.len() as u32..end)
    }));
    (triangles.into_flattened(), runs)
}
