//! The renderer as a host sees it.

use std::sync::{Arc, Mutex};

use glam::UVec2;
use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::context::{FrameContext, Sampling};
use super::features::Features;
use super::frame::Frame;
use super::gpu::prelude::*;
use super::host_height::{self, HostHeight};
use super::inputs::SeaFields;
use super::passes::host::Host;
use super::passes::post::Destination;
use super::passes::sky::daylight::LightReading;
use super::schedule::{Product, Schedule};
use super::targets::Targets;
use super::{catalogue, groups};
use crate::Result;
use crate::files::ledger::locked;

/// Draws seas into a host's targets. It keeps only caches: a frame is the same whatever came before.
pub struct Renderer {
    pub(crate) schedule: Schedule,
    color_format: wgpu::TextureFormat,
    host_height: HostHeight,
    /// A timed frame has been recorded, and its times not yet asked for.
    has_timed_frame: bool,
}

impl Renderer {
    /// A renderer for colour targets of `color_format`. sRGB is applied exactly once: by the
    /// renderer for a plain 8-bit format, by the target for an sRGB one, and not at all for a float
    /// one. The device needs wgpu's default limits and no features.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, color_format: wgpu::TextureFormat) -> Self {
        Self::with_library(device, queue, color_format, catalogue::library())
    }

    pub(super) fn with_library(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        color_format: wgpu::TextureFormat,
        library: Library,
    ) -> Self {
        let gpu = Arc::new(Context::new(device, queue, library, groups::slots()));
        let fields = Arc::new(Mutex::new(SeaFields::new(&gpu)));
        Self::of_schedule(Schedule::new(gpu, fields), color_format)
    }

    fn of_schedule(schedule: Schedule, color_format: wgpu::TextureFormat) -> Self {
        Self { host_height: HostHeight::new(&schedule.gpu), schedule, color_format, has_timed_frame: false }
    }

    /// A renderer for a second view, as for stereo or a split screen. The two share their pipelines, and for one sea at
    /// one time its wave passes. Both may then be drawn in one encoder.
    pub fn another_view(&self) -> Self {
        Self::of_schedule(Schedule::new(self.schedule.gpu.clone(), self.schedule.fields.clone()), self.color_format)
    }

    /// Builds every pipeline that this sea can need at this quality, whatever its weather, boats and camera come to be.
    /// Without it, each is built when it is first used. It may run on another thread, through
    /// [`another_view`](Self::another_view), while frames are drawn.
    pub fn warm_up(&self, frame: &Frame<'_>) {
        let lasting = Features::lasting(&frame.sea.conditions_at(frame.time), frame);
        for pipeline in catalogue::pipelines(self.color_format, lasting.coastal) {
            lasting.reachable().for_each(|features| self.schedule.gpu.warm_up(pipeline, &features.overrides()));
        }
    }

    /// Fills the targets, or their viewport, with a frame. It submits the frame's compute work, and records its
    /// drawing in `encoder`. Submit or drop that before this renderer draws again, since frames share their uniforms.
    ///
    /// # Errors
    /// If a picture that the preset names cannot be read, the camera is not finite or not in the world,
    /// the targets do not suit, or the device is an OpenGL one. Nothing is recorded then. A view of
    /// another format or of a lower mip level is an error that wgpu reports.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame<'_>, targets: &Targets<'_>) -> Result<()> {
        self.draw_to(encoder, frame, targets, false)
    }

    /// As [`draw`](Self::draw), but adds the sea to the scene that the targets already hold. Its objects hide the water,
    /// show through it, reflect in it, shade it, and fade when the camera is under it.
    ///
    /// The colour is exposed linear light, and the depth is that of [`Frame::view_projection`].
    /// Both textures need [`TEXTURE_BINDING`](wgpu::TextureUsages::TEXTURE_BINDING).
    pub fn draw_over(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        targets: &Targets<'_>,
    ) -> Result<()> {
        self.draw_to(encoder, frame, targets, true)
    }

    fn draw_to(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        targets: &Targets<'_>,
        is_drawn_over: bool,
    ) -> Result<()> {
        let ((corner, size), patch) = (targets.checked_viewport(is_drawn_over)?, frame.patch()?);
        self.schedule.load_assets(frame)?;
        let destination = Destination {
            color: targets.color,
            format: self.color_format,
            depth: Some(targets.depth),
            motion: targets.motion,
            corner,
        };
        let product = Product::Picture(Some(Host { targets, corner, is_drawn_over }), Some(destination));
        self.run(encoder, &FrameContext::new(frame, size, Sampling::SINGLE), &patch, product);
        Ok(())
    }

    /// Adds one sample to a picture, and writes the mean of those so far to any `color`.
    pub(crate) fn draw_sample(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
        (size, sampling): (UVec2, Sampling),
        color: Option<&wgpu::TextureView>,
    ) -> Result<()> {
        let (frame, patch) = (&Frame { previous: None, ..*frame }, frame.patch()?);
        self.schedule.load_assets(frame)?;
        let destination = color.map(|color| Destination {
            color,
            format: color.texture().format(),
            depth: None,
            motion: None,
            corner: UVec2::ZERO,
        });
        self.run(encoder, &FrameContext::new(frame, size, sampling), &patch, Product::Picture(None, destination));
        Ok(())
    }

    pub(super) fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        cx: &FrameContext<'_>,
        patch: &crate::patch::Patch,
        product: Product<'_>,
    ) {
        self.end_timed_frame();
        self.schedule.run(encoder, cx, patch, product);
        self.has_timed_frame = self.schedule.profiler.is_some();
    }

    /// Starts to read a frame's sun, sky and exposure back from the GPU. Call it before that frame is drawn, or after its
    /// encoder is submitted.
    ///
    /// # Errors
    /// As [`draw`](Self::draw).
    pub fn read_light(&mut self, frame: &Frame<'_>) -> Result<LightReading> {
        frame.check()?;
        self.schedule.load_assets(frame)?;
        self.schedule.compute_daylight(&FrameContext::new(frame, UVec2::ONE, Sampling::SINGLE));
        Ok(self.schedule.sky.read_light(&self.schedule.gpu))
    }

    /// WGSL for a host to put before its own, with its bindings in `group`. It defines
    /// `fn waterline_height(from_camera_m: vec2<f32>) -> f32`, which is [`Surface::height_at`](crate::Surface::height_at)
    /// with the point and the height both counted from the frame's camera. Any stage may call it.
    /// Every other name in it starts with `waterline_` too, and may change.
    pub fn height_wgsl(group: u32) -> String {
        host_height::wgsl(catalogue::library(), group)
    }

    /// The layout of the group that [`height_wgsl`](Self::height_wgsl) binds.
    pub fn height_layout(&self) -> wgpu::BindGroupLayout {
        self.host_height.layout.clone()
    }

    /// Computes a frame's waves, and gives the group that `waterline_height` reads them through. It
    /// holds until this renderer is given another sea, time or camera.
    ///
    /// # Errors
    /// If the camera is not finite or not in the world.
    pub fn height_bindings(&mut self, frame: &Frame<'_>) -> Result<wgpu::BindGroup> {
        frame.check()?;
        let cx = FrameContext::new(frame, UVec2::ONE, Sampling::SINGLE);
        let sea = self.schedule.compute_heights(&cx);
        Ok(self.host_height.bind(&self.schedule.gpu, &cx, &sea))
    }

    /// The bytes of the textures and buffers of all its views.
    pub fn memory_bytes(&self) -> u64 {
        self.schedule.gpu.memory_bytes()
    }

    /// Whether passes are timed, which needs [`TIMESTAMP_QUERY`](wgpu::Features::TIMESTAMP_QUERY).
    pub fn set_timing(&mut self, is_on: bool) {
        let device = &self.schedule.gpu.device;
        if !is_on || !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            (self.schedule.profiler, self.has_timed_frame) = (None, false);
        } else if self.schedule.profiler.is_none() {
            let settings = GpuProfilerSettings { enable_debug_groups: false, ..Default::default() };
            self.schedule.profiler = GpuProfiler::new(device, settings).ok().map(Mutex::new);
        }
    }

    /// Each pass's name and its milliseconds on the GPU, for the oldest timed frame that has finished. Call it once the
    /// last frame's encoder has been submitted.
    pub fn pass_times(&mut self) -> Option<Vec<(String, f64)>> {
        self.end_timed_frame();
        let (gpu, mut profiler) = (&self.schedule.gpu, locked(self.schedule.profiler.as_ref()?));
        let _ = gpu.device.poll(wgpu::PollType::Poll);
        let passes = profiler.process_finished_frame(gpu.queue.get_timestamp_period())?.into_iter();
        Some(
            passes
                .filter_map(|pass| Some((pass.label, pass.time.map(|time| 1e3 * (time.end - time.start).max(0.0))?)))
                .collect(),
        )
    }

    fn end_timed_frame(&mut self) {
        if let Some(profiler) = self.schedule.profiler.as_ref().filter(|_| std::mem::take(&mut self.has_timed_frame)) {
            // It fails only for a query that is still open, and every pass closes its own.
            let _ = locked(profiler).end_frame();
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("color_format", &self.color_format).finish_non_exhaustive()
    }
}
