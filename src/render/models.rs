//! Draws bodies and flotsam: as they are, mirrored, and as shadows.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3Swizzles, Vec4, dvec2, uvec2};
use half::f16;
use image::imageops::FilterType;
use wgpu::BufferUsages;

use super::draw::{Blend, Draw};
use super::images::{Image, SCENE_FORMAT};
use super::kit::Kit;
use super::land::{MIRROR_WIDENING, Picture};
use super::layout::wgsl_constants;
use super::{Frame, flotsam};
use crate::afloat::Flotsam;
use crate::afloat::model::finish::{
    BARK, CLAMPED, CLOTH, CORD, GLOSS_BIT, KIND_MASK, MIRRORED, PICTURE, PLAIN, PLANKS, WRAP_ACROSS_BIT, WRAP_DOWN_BIT,
};
use crate::afloat::model::{self, Model, Vertex};
use crate::preset::tables::{self, Typed};
use crate::{Error, Result, Surface};

const SKIN_TEXELS: u32 = 512;
const MOST_SKINS: usize = model::Picture::MOST;

pub(super) fn wgsl() -> String {
    wgsl_constants![
        PLANKS,
        CLOTH,
        BARK,
        CORD,
        PLAIN,
        PICTURE,
        KIND_MASK,
        WRAP_ACROSS_BIT,
        WRAP_DOWN_BIT,
        CLAMPED,
        MIRRORED,
        GLOSS_BIT
    ]
}

/// Its twin is in `shaders/afloat/models.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    /// From the camera, and the scale.
    placing: Vec4,
    rotation: Vec4,
    /// The water about it: its slope, its height above the origin, and padding.
    water: Vec4,
}

struct Loaded {
    model: Arc<Model>,
    indices: Range<u32>,
    radius_m: f64,
    /// This frame's.
    instances: Range<u32>,
}

#[derive(Default)]
pub(super) struct ModelPasses {
    loaded: Vec<Loaded>,
    /// Of indices, vertices and instances.
    buffers: Vec<wgpu::Buffer>,
    flotsam: Flotsam,
    instances: Vec<(usize, Instance)>,
}

impl ModelPasses {
    /// Uploads the frame's models, if they have changed. On an error nothing changes.
    pub fn load(&mut self, kit: &mut Kit, frame: &Frame<'_>) -> Result<()> {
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
        if bytes.next_power_of_two() as u64 > kit.device.limits().max_buffer_size {
            return Err(Error::input(
                "bodies",
                format!("their models take {} MB, which is more than this device allows", bytes >> 20),
            ));
        }
        upload_skins(kit, &wanted)?;
        let (mut vertices, mut indices, mut skins) = (Vec::<Vertex>::new(), Vec::new(), 0);
        self.loaded.clear();
        for model in wanted {
            let (first_vertex, first) = (vertices.len() as u32, indices.len() as u32);
            let skinned = |vertex: &Vertex| Vertex {
                finish: vertex.finish + skins * u32::from(vertex.finish & KIND_MASK >= PICTURE),
                ..*vertex
            };
            vertices.extend(model.vertices.iter().map(skinned));
            indices.extend(model.indices.iter().map(|index| first_vertex + index));
            skins += model.pictures.len() as u32;
            let (indices, radius_m) = (first..indices.len() as u32, model.radius_m().into());
            self.loaded.push(Loaded { model: model.clone(), indices, radius_m, instances: 0..0 });
        }
        self.buffers = vec![
            kit.fill("model indices", BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            kit.fill("model vertices", BufferUsages::VERTEX, bytemuck::cast_slice(&vertices)),
        ];
        Ok(())
    }

    /// Places what may be seen. True if the sea has flotsam.
    pub fn prepare(
        &mut self,
        kit: &mut Kit,
        frame: &Frame<'_>,
        size: UVec2,
        surface: &LazyCell<Surface, impl FnOnce() -> Surface>,
    ) -> bool {
        let (eye, sees) = (frame.camera.position, frame.camera.sees(size, MIRROR_WIDENING));
        let has_flotsam = !frame.sea.preset.values.of(&tables::Flotsam::TABLE).is_empty();
        let range_m = frame.quality.pick([80.0, 130.0, 200.0, 300.0]);
        let pieces = if has_flotsam { self.flotsam.near(surface, eye.xz(), range_m) } else { Vec::new() };
        self.instances.clear();
        let mut place = |model: &Arc<Model>, position: DVec3, rotation: DQuat, scale: f64| {
            let Some(slot) = self.slot_of(model) else { return };
            // Its shadow and its reflection reach further than it does.
            let radius_m = self.loaded[slot].radius_m * scale;
            if sees(position, DVec3::splat(3.0 * radius_m)) {
                let step_m = 0.25 * radius_m.min(12.0);
                let mut heights = [0.0; 4];
                surface.heights_at(
                    &[DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| position.xz() + way * step_m),
                    &mut heights,
                );
                let slope = dvec2(heights[0] - heights[1], heights[2] - heights[3]) / (2.0 * step_m);
                let water = slope.extend(heights.iter().sum::<f64>() / 4.0 - position.y).extend(0.0).as_vec4();
                self.instances.push((
                    slot,
                    Instance {
                        placing: (position - eye).extend(scale).as_vec4(),
                        rotation: rotation.as_quat().into(),
                        water,
                    },
                ));
            }
        };
        for piece in pieces {
            let (along, length_m) = piece.reach.normalize_and_length();
            let left = (5.0 - 5.0 * piece.position.xz().distance(eye.xz()) / range_m).min(1.0);
            if length_m * left > 0.01 {
                let rotation = DQuat::from_rotation_y(along.x.atan2(along.z)) * DQuat::from_rotation_x(-along.y.asin());
                place(
                    flotsam::model_of(&piece),
                    piece.position + DVec3::Y * 0.03 * f64::from(piece.is_ashore),
                    rotation,
                    length_m * left,
                );
            }
        }
        #[cfg(feature = "bodies")]
        for (body, motion) in frame.bodies.iter().flat_map(|bodies| bodies.all.iter().zip(bodies.poses())) {
            let is_under_way = body.helm.map_or(body.table.speed_mps, |helm| helm.speed_mps) > 0.0;
            place(
                &body.design.looks.models[usize::from(is_under_way)],
                motion.position,
                motion.rotation,
                body.table.scale,
            );
        }
        self.instances.sort_by_key(|(slot, _)| *slot);
        for (slot, loaded) in self.loaded.iter_mut().enumerate() {
            let [first, end] =
                [slot, slot + 1].map(|slot| self.instances.partition_point(|(own, _)| *own < slot) as u32);
            loaded.instances = first..end;
        }
        if !self.instances.is_empty() {
            let instances: Vec<Instance> = self.instances.iter().map(|(_, instance)| *instance).collect();
            self.buffers.truncate(2);
            self.buffers.push(kit.fill("model instances", BufferUsages::VERTEX, bytemuck::cast_slice(&instances)));
        }
        has_flotsam
    }

    pub fn draw(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>, picture: Picture) {
        let (vertex, fragment) = match picture {
            Picture::Mirrored => ("mirrored_model_vertex", ("draw_mirrored_model", SCENE_FORMAT)),
            Picture::Data(format) => ("model_vertex", ("draw_model_data", format)),
            Picture::Light | Picture::Depth => ("model_vertex", ("draw_model", SCENE_FORMAT)),
        };
        self.draw_as(kit, pass, Draw { vertex, ..super::water::mesh_with(Some(fragment)) });
    }

    /// Into the wake map.
    pub fn draw_shadows(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_as(
            kit,
            pass,
            Draw { vertex: "shadow_vertex", blend: Blend::Gather, ..Draw::whole_picture("draw_shadow", SCENE_FORMAT) },
        );
    }

    fn draw_as(&self, kit: &mut Kit, pass: &mut wgpu::RenderPass<'_>, draw: Draw) {
        const INSTANCE: &[wgpu::VertexAttribute] =
            &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
        const VERTEX: &[wgpu::VertexAttribute] =
            &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x2, 7 => Uint32];
        let ([indices, vertices, instances], false) = (self.buffers.as_slice(), self.instances.is_empty()) else {
            return;
        };
        kit.select(pass, Draw { instances: INSTANCE, vertices: VERTEX, ..draw });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.set_vertex_buffer(1, vertices.slice(..));
        for loaded in self.loaded.iter().filter(|loaded| !loaded.instances.is_empty()) {
            pass.draw_indexed(loaded.indices.clone(), 0, loaded.instances.clone());
        }
    }

    fn slot_of(&self, model: &Arc<Model>) -> Option<usize> {
        self.loaded.iter().position(|loaded| Arc::ptr_eq(&loaded.model, model))
    }
}

/// The models' own pictures, as layers of one size.
fn upload_skins(kit: &mut Kit, models: &[&Arc<Model>]) -> Result<()> {
    let pictures: Vec<_> = models.iter().flat_map(|model| &model.pictures).collect();
    if pictures.len() > MOST_SKINS {
        return Err(Error::input(
            "bodies",
            format!("their files have {} pictures, and the limit is {MOST_SKINS}", pictures.len()),
        ));
    }
    let decode = |model::Picture { name, bytes, is_blocky }: &model::Picture| {
        let picture = image::load_from_memory(bytes).map_err(|cause| Error::input(name, cause))?;
        let is_magnified = picture.width().max(picture.height()) <= SKIN_TEXELS;
        let filter = if *is_blocky && is_magnified { FilterType::Nearest } else { FilterType::Triangle };
        let texels = picture.resize_exact(SKIN_TEXELS, SKIN_TEXELS, filter).into_rgba32f();
        Ok(texels.pixels().map(|texel| texel.0.map(|coded| f16::from_f32(model::linear_of(coded)))).collect())
    };
    let skins = pictures.into_iter().map(decode).collect::<Result<Vec<Vec<[f16; 4]>>>>()?;
    kit.resize(|sizes| sizes.skins = uvec2(SKIN_TEXELS * u32::from(!skins.is_empty()), skins.len() as u32));
    (0..).zip(&skins).for_each(|(layer, texels)| kit.upload(Image::Skins, layer, texels));
    let mut encoder = kit.device.create_command_encoder(&Default::default());
    kit.bake_mips(&mut encoder.begin_compute_pass(&Default::default()), "halve_layers", Image::Skins);
    kit.queue.submit([encoder.finish()]);
    Ok(())
}
