//! Puts the passes in order.

use glam::{UVec2, Vec3Swizzles, uvec2};

use super::coast::CoastFields;
use super::currents::{CurrentFields, has_rivers};
use super::draw::{Variant, clearing_pass, pass_over};
use super::foam::{FoamPasses, whitecap_cover};
use super::images::{Image, SCENE_FORMAT};
use super::kit::Kit;
use super::land::{LandPasses, Picture};
use super::sky::SkyPasses;
use super::view::{Sampling, View, anchor_of};
use super::water::{Water, WaterMesh, mesh_with};
use super::waves::WavePasses;
use super::{DEPTH_FORMAT, Frame, Targets, develop, library, overlays};
use crate::patch::Patch;
use crate::sea::in_world;
use crate::{Camera, Error, Quality, Result};

/// Draws seas into a host's targets. It keeps only caches: a frame is the same whatever came before.
pub struct Renderer {
    pub(super) kit: Kit,
    color_format: wgpu::TextureFormat,
    pub(super) waves: WavePasses,
    pub(super) coast: CoastFields,
    pub(super) currents: CurrentFields,
    mesh: WaterMesh,
    land: LandPasses,
    foam: FoamPasses,
    sky: SkyPasses,
}

impl Renderer {
    /// A renderer for colour targets of `color_format`. sRGB is applied exactly once: by the
    /// renderer for a plain 8-bit format, by the target for an sRGB one, and not at all for a float
    /// one. The device needs wgpu's default limits and no features.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, color_format: wgpu::TextureFormat) -> Self {
        Self::with_wgsl(device, queue, color_format, &library::source())
    }

    /// Submits a frame's compute work, and records its drawing in `encoder`. Submit or drop that
    /// before drawing again, since frames share their uniforms.
    ///
    /// # Errors
    /// If the preset's sky file cannot be read, the camera is not finite or not in the world, or the
    /// targets differ in size, or the device is an OpenGL one. Nothing is recorded then. A view of
    /// another format or of a lower mip level is an error that wgpu reports.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame<'_>, targets: &Targets<'_>) -> Result<()> {
        let (color, depth) = (targets.color.texture(), targets.depth.texture());
        if color.size() != depth.size()
            || depth.format() != DEPTH_FORMAT
            || color.sample_count() * depth.sample_count() != 1
        {
            return Err(Error::input(
                "targets",
                format!("must have the same size and one sample, with depth in {DEPTH_FORMAT:?}"),
            ));
        }
        self.draw_scene(encoder, frame, targets.depth, Sampling::SINGLE)?;
        self.develop(encoder, targets.color);
        Ok(())
    }

    pub(super) fn with_wgsl(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        color_format: wgpu::TextureFormat,
        wgsl: &str,
    ) -> Self {
        let mut kit = Kit::new(device, queue, wgsl);
        Self {
            mesh: WaterMesh::new(&mut kit),
            land: LandPasses::new(&mut kit),
            coast: CoastFields::default(),
            currents: CurrentFields::default(),
            kit,
            color_format,
            waves: WavePasses::default(),
            foam: FoamPasses::default(),
            sky: SkyPasses::default(),
        }
    }

    /// One sample of the picture, as linear light.
    pub(super) fn draw_scene(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        depth: &wgpu::TextureView,
        sampling: Sampling,
    ) -> Result<()> {
        let (patch, size) = (patch_of(frame)?, size_of(depth));
        self.kit.check_can_shade()?;
        self.sky.load_picture(&mut self.kit, frame)?;
        self.prepare(frame, &patch, size, sampling, Stage::Light);
        {
            let kit = &mut self.kit;
            let (scene, coastal) = (kit.view((Image::Scene, None)), kit.variant.coastal);
            // The water reflects the land and looks through to it, so the land comes first.
            if coastal {
                self.land.draw_mirror(kit, encoder);
                self.land.draw(kit, &mut clearing_pass(encoder, Some(&scene), Some(depth)), Picture::Light);
                kit.copy(encoder, Image::Scene, Image::Solids);
            }
            let mut pass = pass_over(encoder, Some(&scene), Some(depth), !coastal);
            self.mesh.draw(kit, &mut pass, mesh_with(Some(("draw_water", SCENE_FORMAT))));
            overlays::draw_markers(kit, &mut pass, frame);
            self.sky.draw_background(kit, &mut pass);
            self.foam.draw_spray(kit, &mut pass);
            self.sky.draw_clouds_below(kit, &mut pass);
            if frame.wireframe {
                self.mesh.draw(kit, &mut pass, overlays::WIREFRAME);
            }
        }
        if sampling.count > 1 {
            develop::accumulate(&mut self.kit, encoder, sampling);
        }
        Ok(())
    }

    pub(super) fn develop(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        if self.kit.variant.fine {
            develop::bake_glow(&mut self.kit, encoder);
        }
        develop::finish(&mut self.kit, encoder, "develop", target, self.color_format);
    }

    /// The picture's own mesh, vertex entry and uniforms, with data or nothing in place of light.
    pub(super) fn draw_data(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        patch: &Patch,
        layer: Layer<'_>,
        depth: &wgpu::TextureView,
    ) {
        let data = if let Layer::Data(data) = layer { Some(data) } else { None };
        self.prepare(
            frame,
            patch,
            size_of(depth),
            Sampling::SINGLE,
            if data.is_some() { Stage::Surface } else { Stage::Mesh },
        );
        let (kit, pass) = (&mut self.kit, &mut clearing_pass(encoder, data, Some(depth)));
        match layer {
            Layer::Water => self.mesh.draw(kit, pass, mesh_with(None)),
            Layer::Ground => self.land.draw(kit, pass, Picture::Depth),
            Layer::Data(data) => {
                self.land.draw(kit, pass, Picture::Data(data.texture().format()));
                self.mesh.draw(kit, pass, mesh_with(Some(("draw_water_data", data.texture().format()))));
            }
        }
    }

    /// The compute passes, as far as `last`.
    fn prepare(&mut self, frame: &Frame<'_>, patch: &Patch, size: UVec2, sampling: Sampling, last: Stage) {
        let frame = &Frame { sea: &frame.sea.as_at(frame.time), ..*frame };
        let coast = frame.sea.coast.as_ref();
        self.kit.resize(|sizes| (sizes.target, sizes.solids) = (size, coast.map_or(UVec2::ONE, |_| size)));
        self.coast.upload(&mut self.kit, frame.sea, frame.time);
        self.currents.upload(&mut self.kit, frame.sea);
        self.land.prepare(&mut self.kit, frame, size);
        let sun = self.sky.prepare(&mut self.kit, frame);
        let view = View::new(frame, size, sampling, self.color_format);
        self.kit.set_uniform("view", &view);
        self.kit.variant = Variant {
            fine: frame.quality > Quality::Low,
            may_be_wet: view.eye_rise_m < frame.sea.reach_m() as f32 + view.lens_reach_m,
            foamy: whitecap_cover(frame.sea.wind_mps.length()) > 0.0,
            coastal: coast.is_some(),
            flowing: frame.sea.currents.is_some() || has_rivers(frame.sea),
        };
        self.kit.compute(|kit, pass| {
            self.waves.displace(kit, pass, frame.sea, frame.time, anchor_of(&frame.camera));
            self.mesh.prepare(kit, pass, frame, patch, size);
            if last >= Stage::Surface {
                kit.set_uniform("water", &Water::new(frame));
                self.waves.bake_slopes(kit, pass, frame.sea, frame.time);
                self.foam.bake(kit, pass, frame);
                self.land.bake(kit, pass, sun);
            }
            if last >= Stage::Light {
                self.sky.bake(kit, pass, frame, size);
                if kit.variant.coastal && kit.variant.fine {
                    self.waves.bake_caustics(kit, pass, frame.sea, frame.time);
                }
            }
        });
    }
}

/// What is drawn without light.
#[derive(Clone, Copy)]
pub(crate) enum Layer<'a> {
    /// The depth of the water alone, under the land too.
    Water,
    /// The depth of the ground alone.
    Ground,
    /// Everything, with its slope and foam in this target.
    Data(&'a wgpu::TextureView),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Mesh,
    Surface,
    Light,
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("color_format", &self.color_format).finish_non_exhaustive()
    }
}

/// The mesh for a frame whose camera makes sense.
pub(crate) fn patch_of(frame: &Frame<'_>) -> Result<Patch> {
    let Camera { position, heading_deg, pitch_deg, roll_deg, fov_deg } = frame.camera;
    if !(in_world(position.xz())
        && (position.y + heading_deg + pitch_deg + roll_deg).is_finite()
        && fov_deg > 0.0
        && fov_deg < 180.0)
    {
        return Err(Error::input(
            "camera",
            "must be finite and within a million kilometres of the origin, with a field of view between 0° and 180°",
        ));
    }
    Ok(Patch::new(&frame.sea.as_at(frame.time), position, frame.quality))
}

fn size_of(target: &wgpu::TextureView) -> UVec2 {
    uvec2(target.texture().width(), target.texture().height())
}
