//! Every pass of one view, and the order that they run in.

use std::sync::{Arc, Mutex};

use glam::Vec2;
use wgpu_profiler::GpuProfiler;

use super::context::FrameContext;
use super::features::Features;
use super::frame::Frame;
use super::gpu::bindings::{Bindings, Resource};
use super::gpu::prelude::*;
use super::gpu::recorder::Shared;
use super::groups::{self, FrameGroup, HeightGroup, LightingGroup, SeaDetail};
use super::inputs::waves::WaveFields;
use super::inputs::{SeaFields, SeaUniforms};
use super::passes::host::{Host, Import};
use super::passes::hulls::Hulls;
use super::passes::lamps::Lamps;
use super::passes::models::Models;
use super::passes::motion;
use super::passes::overlays::Markers;
use super::passes::particles::Spray;
use super::passes::patterns::Patterns;
use super::passes::post::{Destination, Output, Post};
use super::passes::probe::{self, Probe};
use super::passes::reflection::Reflection;
use super::passes::sky::SkyPasses;
use super::passes::terrain::Terrain;
use super::passes::water::foam::{FoamMap, drawn_cover};
use super::passes::water::mesh::WaterMesh;
use super::passes::water::optics::Water;
use super::passes::water::shading::WaterShading;
use super::view::{Phase, View, ViewTextures};
use crate::files::ledger::locked;
use crate::patch::Patch;
use crate::{Error, ErrorKind, Quality, Result};

/// What one run of the schedule is for.
#[derive(Clone, Copy)]
pub(crate) enum Product<'a> {
    /// The depth of the water alone, under the land too.
    WaterDepth,
    /// The depth of the ground alone.
    GroundDepth,
    /// A map of the foam under the camera, with texels of this size.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `export` makes maps"))]
    FoamChart(&'a wgpu::TextureView, Vec2),
    /// Everything, with its slope and foam in this target.
    Data(&'a wgpu::TextureView),
    /// One sample of the picture, which is finished if it has a destination.
    Picture(Option<Host<'a>>, Option<Destination<'a>>),
}

pub(crate) struct Schedule {
    pub gpu: Arc<Context>,
    pub fields: Arc<Mutex<SeaFields>>,
    pub profiler: Option<Mutex<GpuProfiler>>,
    pub textures: ViewTextures,
    samplers: [wgpu::Sampler; 3],
    view: Uniform<View>,
    water: Uniform<Water>,
    /// Now, and at the time that motion is measured from.
    sea: [SeaUniforms; 2],
    patterns: Patterns,
    mesh: WaterMesh,
    foam: FoamMap,
    shading: WaterShading,
    pub sky: SkyPasses,
    terrain: Terrain,
    hulls: Hulls,
    lamps: Lamps,
    models: Models,
    reflection: Reflection,
    spray: Spray,
    markers: Markers,
    import: Import,
    post: Post,
    output: Output,
}

impl Schedule {
    /// The whole frame. The compute passes are submitted at once, so that no cache counts on an encoder that a host may
    /// drop, and the rest is recorded in `encoder`.
    pub fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        cx: &FrameContext<'_>,
        patch: &Patch,
        product: Product<'_>,
    ) {
        let (gpu, fields, profiler) = (self.gpu.clone(), self.fields.clone(), self.profiler.take());
        let (fields, timing) = (&mut *locked(&fields), profiler.as_ref().map(locked));
        let (host, destination) = if let Product::Picture(host, to) = product { (host, to) } else { (None, None) };
        let is_shaded = !matches!(product, Product::WaterDepth | Product::GroundDepth);
        let is_lit = matches!(product, Product::Picture(..));
        let has_motion =
            cx.frame.previous.is_some() && is_shaded || host.is_some_and(|host| host.targets.motion.is_some());
        let (features, view) = self.prepare(fields, cx, patch, host.as_ref(), [is_shaded, is_lit, has_motion]);

        let groups = [self.groups(fields, &fields.waves, 0), self.groups(fields, &fields.previous_waves, 1)];
        let shared =
            Shared { gpu: &gpu, groups: &groups[0], overrides: &features.overrides(), profiler: timing.as_deref() };
        let mut baking = gpu.device.create_command_encoder(&Default::default());
        if has_motion {
            let mut earlier = Recorder { shared: Shared { groups: &groups[1], ..shared }, encoder: &mut baking };
            let mut pass = earlier.compute("previous waves");
            fields.previous_waves.displace(&mut pass, &cx.frame.previous_conditions());
            self.mesh.place_previous(&mut pass);
        }
        let mut compute = Recorder { shared, encoder: &mut baking };
        fields.waves.displace(&mut compute.compute("waves"), &cx.sea);
        self.mesh.place(&mut compute.compute("vertices"));
        if is_shaded {
            let mut pass = compute.compute("slopes");
            fields.waves.bake_slopes(&mut pass, &cx.sea);
            self.shading.bake(&mut pass);
            drop(pass);
            let mut pass = compute.compute("foam and land maps");
            self.patterns.bake(&mut pass, features.coastal);
            self.foam.bake(&mut pass, &cx.sea, &fields.waves);
            self.terrain.bake(&mut pass, &cx.sea, self.sky.key());
        }
        if is_lit {
            self.sky.bake(&mut compute.compute("sky"), cx, &view);
            self.spray.place(&mut compute.compute("spray"));
        }
        if is_lit && features.coastal && features.quality > Quality::Low {
            let rays = features.quality.pick([1, 1, 1, 2]);
            fields.caustics.bake(&mut compute.compute("caustics"), &cx.sea, rays);
        }
        gpu.queue.submit([baking.finish()]);

        let (recorder, textures, host) = (&mut Recorder { shared, encoder }, &self.textures, host.as_ref());
        let from_scratch = |color| Attachments { color, depth: Some((textures.depth.attachment(), true)) };
        if features.afloat {
            self.hulls.draw(recorder, |pass| {
                self.models.draw_shadows(pass);
                self.import.draw_shadows(pass, host);
            });
        }
        if is_lit && (features.afloat || features.coastal) {
            self.reflection.draw(recorder, |pass| {
                self.models.draw(pass, Phase::Mirrored);
                self.terrain.draw(pass, Phase::Mirrored);
                self.import.draw_mirror(pass, host);
            });
        }
        let target = match product {
            Product::WaterDepth => {
                self.mesh.draw_depth(&mut recorder.render("water depth", from_scratch(None)));
                None
            }
            Product::GroundDepth => {
                self.terrain.draw_depth(&mut recorder.render("ground depth", from_scratch(None)));
                None
            }
            Product::FoamChart(target, texel_m) => {
                self.shading.chart_foam(recorder, textures, texel_m, target);
                None
            }
            Product::Data(target) => Some((target, Phase::Data)),
            Product::Picture(..) => Some((textures.scene.attachment(), Phase::Color)),
        };
        if let Some((target, phase)) = target {
            // The water reflects solid things and looks through to them, so they come first.
            let mut pass = recorder.render("solids", from_scratch(Some((target, true))));
            self.import.draw_scene(&mut pass, host);
            self.models.draw(&mut pass, phase);
            self.terrain.draw(&mut pass, phase);
            drop(pass);
            if features.coastal && is_lit {
                self.terrain.shade(recorder, textures);
            } else if features.solid {
                textures.scene.copy_to(recorder.encoder, &textures.solids);
            }
            if features.solid {
                textures.depth.copy_to(recorder.encoder, &textures.solid_depth);
            }
            self.mesh.draw(
                &mut recorder.render("water mesh", textures.with_depth(self.shading.geometry.attachment(), true)),
            );
            self.shading.write_gbuffer(recorder, textures);
            if has_motion {
                motion::draw(recorder, textures, |pass| {
                    self.mesh.draw_motion(pass);
                    self.models.draw_motion(pass);
                });
            }
        }
        if let Product::Data(target) = product {
            self.shading.draw_data(&mut recorder.render("data", textures.with_depth(target, false)), textures);
        }
        if is_lit {
            let onto_scene = textures.with_depth(textures.scene.attachment(), false);
            self.shading.light_topside(&mut recorder.render("water light", onto_scene), textures);
            let pass = &mut recorder.render("sky and spray", onto_scene);
            if cx.frame.draws_sky {
                self.sky.draw_background(pass);
            }
            if view.may_be_wet == 1 {
                self.shading.light_underwater(pass, textures);
            }
            if cx.frame.debug_view.is_some() {
                self.shading.draw_debug_view(pass, textures);
            }
            self.models.draw_wires(pass);
            self.markers.draw(pass);
            self.lamps.draw_glass(pass);
            self.spray.draw(pass);
            if cx.frame.draws_sky {
                self.sky.draw_clouds_below(pass);
            }
            if cx.frame.wireframe {
                self.mesh.draw_wireframe(pass);
            }
        }
        if is_lit {
            self.lamps.draw_beams(recorder, textures);
        }
        if is_lit && cx.sampling.count > 1 {
            self.post.accumulate(&mut recorder.compute("samples"), &textures.scene, cx.sampling, destination.is_some());
        }
        if let Some(destination) = destination {
            if features.quality > Quality::Low && cx.frame.tone_maps {
                self.post.bake_bloom(&mut recorder.compute("bloom"), &textures.scene);
            }
            self.output.draw(recorder, cx, (textures, &self.post.bloom), &destination);
        }

        timing.into_iter().for_each(|mut profiler| profiler.resolve_queries(encoder));
        self.profiler = profiler;
        gpu.end_draw();
    }

    /// The CPU's part: finds what is in view, sizes the textures and writes the uniforms.
    fn prepare(
        &mut self,
        fields: &mut SeaFields,
        cx: &FrameContext<'_>,
        patch: &Patch,
        host: Option<&Host<'_>>,
        [is_shaded, is_lit, has_motion]: [bool; 3],
    ) -> (Features, View) {
        let (gpu, hosted) = (&*self.gpu, host.is_some_and(|host| host.is_drawn_over));
        let [lends_mirror, lends_shadows] =
            host.map_or([false; 2], |Host { targets, .. }| [targets.mirror.is_some(), targets.shadow_map.is_some()]);
        let afloat = is_shaded && self.hulls.prepare(gpu, cx, lends_mirror || lends_shadows);
        let has_models = is_shaded && self.models.prepare(gpu, cx);
        let lasting = Features::lasting(&cx.sea, cx.frame);
        let (solid, foamy) = (lasting.solid || afloat || has_models || hosted, drawn_cover(&cx.sea) > 0.0);
        let view = View {
            traces_reflections: (!lends_mirror).into(),
            traces_shadows: (!lends_shadows).into(),
            // Low filters ripples by a pixel's length, which blurs them across several.
            pairs_pixels: (is_lit && cx.frame.quality == Quality::Low && cx.sampling.count == 1).into(),
            ..View::new(cx)
        };
        self.view.write(gpu, &view);
        self.water.write(gpu, &Water::new(cx));
        self.sea[0].upload(gpu, fields, &cx.sea, cx.anchor);
        if has_motion {
            self.sea[1].upload(gpu, fields, &cx.frame.previous_conditions(), cx.anchor);
            fields.previous_waves.reserve(gpu);
        }
        fields.waves.reserve(gpu);
        self.textures.resize(gpu, cx.size, solid);
        self.textures.size_motion(gpu, cx.size * u32::from(has_motion));
        self.shading.prepare(gpu, cx, &view);
        self.mesh.prepare(gpu, cx, patch, has_motion);
        self.terrain.prepare(gpu, cx);
        self.reflection.prepare(gpu, cx, afloat || lasting.coastal);
        self.sky.prepare(gpu, cx);
        self.lamps.prepare(gpu, cx, &view);
        self.spray.prepare(gpu, cx, &self.foam.prepare(gpu, cx));
        self.markers.prepare(gpu, cx);
        host.into_iter().for_each(|host| self.import.prepare(gpu, cx, host));
        (Features { foamy, afloat, solid, hosted, ..lasting }, view)
    }

    pub fn new(gpu: Arc<Context>, fields: Arc<Mutex<SeaFields>>) -> Self {
        Self {
            fields,
            profiler: None,
            textures: ViewTextures::new(&gpu),
            samplers: groups::samplers(&gpu.device),
            view: Uniform::new(&gpu),
            water: Uniform::new(&gpu),
            sea: [SeaUniforms::new(&gpu), SeaUniforms::new(&gpu)],
            patterns: Patterns::new(&gpu),
            mesh: WaterMesh::new(&gpu),
            foam: FoamMap::new(&gpu),
            shading: WaterShading::new(&gpu),
            sky: SkyPasses::new(&gpu),
            terrain: Terrain::new(&gpu),
            hulls: Hulls::new(&gpu),
            lamps: Lamps::new(&gpu),
            models: Models::new(&gpu),
            reflection: Reflection::new(&gpu),
            spray: Spray::new(&gpu),
            markers: Markers::new(&gpu),
            import: Import::new(&gpu),
            post: Post::new(&gpu),
            output: Output::new(&gpu),
            gpu,
        }
    }

    /// wgpu's OpenGL backend cannot write to volumes, or read one mip level while it writes another.
    pub fn check_can_shade(&self) -> Result<()> {
        match self.gpu.device.adapter_info().backend {
            wgpu::Backend::Gl => {
                Err(Error::new(ErrorKind::NoAdapter, "OpenGL cannot draw the sea; use Vulkan, Metal or Direct3D 12"))
            }
            _ => Ok(()),
        }
    }

    /// Reads and uploads a frame's pictures and models. After this, drawing it cannot fail.
    pub fn load_assets(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.check_can_shade()?;
        self.sky.load_picture(&self.gpu, frame)?;
        self.models.load(&self.gpu, frame)
    }

    /// Submits a frame's waves and then `more`, with nothing drawn.
    fn compute_alone<T>(
        &mut self,
        cx: &FrameContext<'_>,
        more: impl FnOnce(&mut Self, &mut ComputePass<'_>) -> T,
    ) -> T {
        let (gpu, fields) = (self.gpu.clone(), self.fields.clone());
        let (fields, mut encoder) = (&mut *locked(&fields), gpu.device.create_command_encoder(&Default::default()));
        self.sea[0].upload(&gpu, fields, &cx.sea, cx.anchor);
        fields.waves.reserve(&gpu);
        let (groups, overrides) =
            (self.groups(fields, &fields.waves, 0), Features::lasting(&cx.sea, cx.frame).overrides());
        let shared = Shared { gpu: &gpu, groups: &groups, overrides: &overrides, profiler: None };
        let mut recorder = Recorder { shared, encoder: &mut encoder };
        let mut pass = recorder.compute("waves");
        fields.waves.displace(&mut pass, &cx.sea);
        let outcome = more(self, &mut pass);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.end_draw();
        outcome
    }

    pub fn probe(&mut self, cx: &FrameContext<'_>, positions_m: &[Vec2]) -> Buffer<Probe> {
        self.compute_alone(cx, |_, pass| probe::ask(pass, positions_m))
    }

    pub fn compute_heights(&mut self, cx: &FrameContext<'_>) -> HeightGroup {
        self.compute_alone(cx, |_, _| ());
        let fields = locked(&self.fields);
        self.height_group(&fields, &fields.waves, 0)
    }

    pub fn compute_daylight(&mut self, cx: &FrameContext<'_>) {
        let view = View { draws_sky: 0, ..View::new(cx) };
        self.view.write(&self.gpu, &view);
        self.water.write(&self.gpu, &Water::new(cx));
        self.sky.prepare(&self.gpu, cx);
        self.compute_alone(cx, |schedule, pass| schedule.sky.bake(pass, cx, &view));
    }

    fn height_group(&self, fields: &SeaFields, waves: &WaveFields, instant: usize) -> HeightGroup {
        HeightGroup {
            waves: self.sea[instant].waves.clone(),
            coast: self.sea[instant].coast.as_storage(),
            currents: self.sea[instant].currents.clone(),
            trains: self.sea[instant].trains.read(),
            displacement: waves.displacement.sampled(),
            fields: fields.coast.fields.sampled(),
            fronts: fields.coast.fronts.sampled(),
            event_words: self.sea[instant].event_words.read(),
            ring_table: fields.ring_table.heights.read(),
        }
    }

    fn groups(&self, fields: &SeaFields, waves: &WaveFields, instant: usize) -> [Vec<Resource>; 3] {
        let [repeating, clamped, panoramic] = self.samplers.clone();
        let frame = FrameGroup {
            view: self.view.clone(),
            repeating,
            clamped,
            panoramic,
            patterns: self.patterns.texture.sampled(),
        };
        let detail = SeaDetail {
            ground: self.sea[instant].ground.clone(),
            mesh: self.mesh.uniform.clone(),
            water: self.water.clone(),
            foam: self.foam.uniform.clone(),
            heightmap: fields.coast.heightmap.sampled(),
            steering: fields.currents.steering.sampled(),
            slopes: waves.slopes.sampled(),
            foam_map: self.foam.texture.sampled(),
        };
        let lighting = LightingGroup {
            sky: self.sky.uniform.clone(),
            daylight: self.sky.daylight.clone(),
            land: self.terrain.uniform.clone(),
            afloat: self.hulls.uniform.clone(),
            offsets: self.hulls.offsets.read(),
            lamps: self.lamps.placed.read(),
            transmittance: self.sky.transmittance.sampled(),
            clear_sky: self.sky.clear_sky.sampled(),
            panorama: self.sky.panorama.sampled(),
            cloud_volume: self.sky.clouds.volume.sampled(),
            shade: self.terrain.shade.sampled(),
            wake_map: self.hulls.map.sampled(),
            mirror: self.reflection.color.sampled(),
            caustics: fields.caustics.texture.sampled(),
        };
        [
            frame.resources(),
            [self.height_group(fields, waves, instant).resources(), detail.resources()].concat(),
            lighting.resources(),
        ]
    }
}
