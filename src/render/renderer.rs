//! Puts the passes in order.

use glam::{UVec2, Vec3Swizzles, uvec2};

use super::boats::BoatPasses;
use super::coast::CoastFields;
use super::currents::CurrentFields;
use super::draw::Draw;
use super::foam::FoamPasses;
use super::images::{Image, SCENE_FORMAT};
use super::kit::Kit;
use super::land::{LandPasses, Picture};
use super::models::ModelPasses;
use super::prepare::Stage;
use super::sky::SkyPasses;
use super::view::Sampling;
use super::water::{WaterMesh, mesh_with};
use super::waves::WavePasses;
use super::{DEPTH_FORMAT, Frame, Targets, develop, library, overlays};
use crate::patch::Patch;
use crate::sea::in_world;
use crate::{Camera, Error, Quality, Result};

/// Draws seas into a host's targets. It keeps only caches: a frame is the same whatever came before.
pub struct Renderer {
    pub(super) kit: Kit,
    pub(super) color_format: wgpu::TextureFormat,
    pub(super) waves: WavePasses,
    pub(super) coast: CoastFields,
    pub(super) currents: CurrentFields,
    pub(super) mesh: WaterMesh,
    pub(super) land: LandPasses,
    pub(super) boats: BoatPasses,
    pub(super) models: ModelPasses,
    pub(super) foam: FoamPasses,
    pub(super) sky: SkyPasses,
}

impl Renderer {
    /// A renderer for colour targets of `color_format`. sRGB is applied exactly once: by the
    /// renderer for a plain 8-bit format, by the target for an sRGB one, and not at all for a float
    /// one. The device needs wgpu's default limits and no features.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, color_format: wgpu::TextureFormat) -> Self {
        Self::with_wgsl(device, queue, color_format, &library::source())
    }

    /// Clears the targets and draws a frame. It submits the frame's compute work, and records its
    /// drawing in `encoder`. Submit or drop that before drawing again, since frames share their uniforms.
    ///
    /// # Errors
    /// If a picture that the preset names cannot be read, the camera is not finite or not in the world,
    /// the targets differ in size, or the device is an OpenGL one. Nothing is recorded then. A view of
    /// another format or of a lower mip level is an error that wgpu reports.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame<'_>, targets: &Targets<'_>) -> Result<()> {
        self.draw_to(encoder, frame, targets, None)
    }

    /// As [`draw`](Self::draw), but adds the sea to the scene that the targets already hold. Its
    /// objects hide the water, show through it, and fade when the camera is under it.
    ///
    /// The colour is exposed linear light, and the depth is that of [`Camera::view_projection`].
    /// Both textures need [`TEXTURE_BINDING`](wgpu::TextureUsages::TEXTURE_BINDING).
    pub fn draw_over(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        targets: &Targets<'_>,
    ) -> Result<()> {
        if ![targets.color, targets.depth]
            .iter()
            .all(|view| view.texture().usage().contains(wgpu::TextureUsages::TEXTURE_BINDING))
        {
            return Err(Error::input("targets", "must both have the usage TEXTURE_BINDING, to be drawn over"));
        }
        self.draw_to(encoder, frame, targets, Some(targets.color))
    }

    fn draw_to(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        targets: &Targets<'_>,
        host: Option<&wgpu::TextureView>,
    ) -> Result<()> {
        let (color, depth) = (targets.color.texture(), targets.depth.texture());
        if color.size() != depth.size()
            || depth.format() != DEPTH_FORMAT
            || color.sample_count() * depth.sample_count() != 1
        {
            let cause = format!("must have the same size and one sample, with depth in {DEPTH_FORMAT:?}");
            return Err(Error::input("targets", cause));
        }
        self.draw_scene(encoder, frame, host, targets.depth, Sampling::SINGLE)?;
        self.develop(encoder, frame, targets.color);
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
            boats: BoatPasses::default(),
            models: ModelPasses::default(),
            coast: CoastFields::default(),
            currents: CurrentFields::default(),
            kit,
            color_format,
            waves: WavePasses::default(),
            foam: FoamPasses::default(),
            sky: SkyPasses::default(),
        }
    }

    /// wgpu's OpenGL backend cannot write to volumes, or read one mip level while it writes another.
    pub(crate) fn check_can_shade(&self) -> Result<()> {
        match self.kit.device.adapter_info().backend {
            wgpu::Backend::Gl => Err(Error::new(
                crate::ErrorKind::NoAdapter,
                "OpenGL cannot draw the sea; use Vulkan, Metal or Direct3D 12",
            )),
            _ => Ok(()),
        }
    }

    /// Takes a sky file that has been read already, so that no frame has to.
    #[cfg(feature = "app")]
    pub(crate) fn take_sky(&mut self, version: crate::files::Version, picture: &super::SkyPicture) {
        self.sky.take_picture(&mut self.kit, version, picture);
        self.sky.is_given_pictures = true;
    }

    /// All that can fail.
    pub(super) fn load(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.check_can_shade()?;
        self.sky.load_picture(&mut self.kit, frame)?;
        self.models.load(&mut self.kit, frame)
    }

    /// One sample of the picture, as linear light, over any colour that the host has drawn.
    pub(super) fn draw_scene(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        host: Option<&wgpu::TextureView>,
        depth: &wgpu::TextureView,
        sampling: Sampling,
    ) -> Result<()> {
        let patch = patch_of(frame)?;
        self.load(frame)?;
        self.prepare(frame, &patch, size_of(depth), sampling, if host.is_some() { Stage::Host } else { Stage::Light });
        let scene = self.kit.view((Image::Scene, None));
        // The water reflects solid things and looks through to them, so they come first.
        self.draw_maps(encoder);
        let (kit, targets) = (&mut self.kit, (Some(&scene), Some(depth)));
        if let Some(color) = host {
            let mut pass = kit.passes.clearing(encoder, "host", (Some(&scene), None));
            kit.select_with(
                &mut pass,
                Draw::whole_picture("take_host", SCENE_FORMAT),
                &[("host_color", color), ("host_depth", depth)],
            );
            pass.draw(0..3, 0..1);
        }
        if kit.variant.solid {
            let mut pass = kit.passes.render(encoder, "solids", targets, host.is_none());
            self.models.draw(kit, &mut pass, Picture::Light);
            self.land.draw(kit, &mut pass, Picture::Light);
            drop(pass);
            kit.copy(encoder, Image::Scene, Image::Solids);
        }
        let mut pass = kit.passes.render(encoder, "water", targets, !kit.variant.solid);
        let water = if frame.inspection.is_some() { "inspect_water" } else { "draw_water" };
        self.mesh.draw(kit, &mut pass, mesh_with(Some((water, SCENE_FORMAT))));
        overlays::draw_markers(kit, &mut pass, frame);
        self.sky.draw_background(kit, &mut pass);
        self.foam.spray.draw(kit, &mut pass);
        if frame.draws_sky {
            self.sky.draw_clouds_below(kit, &mut pass);
        }
        if frame.wireframe {
            self.mesh.draw(kit, &mut pass, overlays::WIREFRAME);
        }
        drop(pass);
        if sampling.count > 1 {
            develop::accumulate(kit, encoder, sampling);
        }
        Ok(())
    }

    /// Wakes, shadows and reflections.
    fn draw_maps(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.draw_wakes(encoder);
        let kit = &mut self.kit;
        if kit.variant.coastal || kit.variant.afloat {
            let (color, depth) = (kit.view((Image::Mirror, Some(0))), kit.view((Image::MirrorDepth, None)));
            let mut pass = kit.passes.clearing(encoder, "mirror", (Some(&color), Some(&depth)));
            self.models.draw(kit, &mut pass, Picture::Mirrored);
            self.land.draw(kit, &mut pass, Picture::Mirrored);
            drop(pass);
            let mut pass = kit.passes.compute(encoder, "mirror blur");
            kit.bake_mips(&mut pass, "halve", Image::Mirror);
        }
    }

    fn draw_wakes(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let kit = &mut self.kit;
        if kit.variant.afloat {
            let map = kit.view((Image::WakeMap, None));
            let mut pass = kit.passes.clearing(encoder, "wakes", (Some(&map), None));
            self.boats.draw(kit, &mut pass);
            self.models.draw_shadows(kit, &mut pass);
        }
    }

    pub(super) fn develop(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        target: &wgpu::TextureView,
    ) {
        if frame.quality > Quality::Low && frame.tone_maps {
            develop::bake_glow(&mut self.kit, encoder);
        }
        let entry = if frame.tone_maps { "develop" } else { "develop_linear" };
        develop::finish(&mut self.kit, encoder, entry, target, self.color_format);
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
        let data = match layer {
            Layer::Water | Layer::Ground => None,
            Layer::Data(data) | Layer::Foam(data) => Some(data),
        };
        self.prepare(
            frame,
            patch,
            size_of(depth),
            Sampling::SINGLE,
            if data.is_some() { Stage::Surface } else { Stage::Mesh },
        );
        self.draw_wakes(encoder);
        let kit = &mut self.kit;
        let pass = &mut kit.passes.clearing(encoder, "data", (data, Some(depth)));
        match layer {
            Layer::Water => self.mesh.draw(kit, pass, mesh_with(None)),
            Layer::Ground => self.land.draw(kit, pass, Picture::Depth),
            Layer::Foam(data) => {
                let depth_test = Some(wgpu::CompareFunction::Always);
                kit.select(pass, Draw { depth_test, ..Draw::whole_picture("chart_foam", data.texture().format()) });
                pass.draw(0..3, 0..1);
            }
            Layer::Data(data) => {
                self.models.draw(kit, pass, Picture::Data(data.texture().format()));
                self.land.draw(kit, pass, Picture::Data(data.texture().format()));
                self.mesh.draw(kit, pass, mesh_with(Some(("draw_water_data", data.texture().format()))));
            }
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn bytes(&self) -> u64 {
        self.kit.bytes()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn start_timing(&mut self) {
        self.kit.passes.start(&self.kit.device);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn stop_timing(&mut self) -> Option<std::sync::mpsc::Receiver<super::pass::PassTimes>> {
        self.kit.passes.stop(&self.kit.device, &self.kit.queue)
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
    /// A map of the foam under the camera, in this target.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `export` makes maps"))]
    Foam(&'a wgpu::TextureView),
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
