//! The sea's own texture: drawn only when something in it changes, smaller on a slow adapter, and with more
//! and more samples while it is still.

use std::time::Duration;

use glam::{DVec2, UVec2, vec2};
use web_time::Instant;

use super::State;
use super::state::Shows;
use crate::render::context::Sampling;
use crate::render::features::Features;
use crate::render::offscreen::target;
use crate::render::{DEPTH_FORMAT, Frame, Gpu, Renderer, Targets};
use crate::{Camera, Quality, Result, Time};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SCALES: [f32; 6] = [1.0, 0.75, 0.56, 0.42, 0.32, 0.24];
/// The scale drops after three frames slower than the first, and rises after three quicker than the second.
const PACE_MS: [f64; 2] = [110.0, 45.0];
/// A picture that has been still for this long is drawn again in full.
const SETTLING: Duration = Duration::from_millis(700);

/// Fewer samples look worse than the plain picture.
const LEAST_SHOWN_SAMPLES: u32 = 4;

pub(super) struct SeaTexture {
    renderer: Renderer,
    pub texture: egui::TextureId,
    targets: [wgpu::TextureView; 2],
    /// What they hold, and since when.
    drawn: Option<(Subject, Instant)>,
    /// Into `SCALES`, and how many frames in a row have asked for a smaller or a larger one.
    step: usize,
    votes: i32,
    was_moving: bool,
    /// How many samples a still picture gets, and has got once it has settled.
    samples: u32,
    refined: Option<u32>,
    /// What its pipelines have been warmed up for.
    warmed: Option<Features>,
    /// How many more times to look for the last frame's pass times.
    polls_left: u8,
    /// Counts the pictures and the samples that the GPU has been given.
    pub submitted: u64,
}

#[derive(PartialEq)]
struct Subject {
    revision: u64,
    times: [Time; 2],
    camera: Camera,
    quality: Quality,
    shows: Shows,
    probe: Option<DVec2>,
    size: UVec2,
    is_timed: bool,
}

impl SeaTexture {
    pub fn new(gpu: &Gpu, painter: &mut egui_wgpu::Renderer, is_slow: bool) -> Self {
        let targets = [FORMAT, DEPTH_FORMAT].map(|format| target(gpu, UVec2::ONE, format));
        Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue, FORMAT),
            texture: painter.register_native_texture(&gpu.device, &targets[0], wgpu::FilterMode::Linear),
            targets,
            drawn: None,
            step: if is_slow { 3 } else { 0 },
            votes: 0,
            was_moving: false,
            samples: if is_slow { 12 } else { 64 },
            refined: None,
            warmed: None,
            polls_left: 0,
            submitted: 0,
        }
    }

    /// `elapsed_s` is how long the last frame lasted.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        painter: &mut egui_wgpu::Renderer,
        state: &mut State,
        elapsed_s: f64,
    ) -> Result<()> {
        self.collect_times(state);
        let points = state.viewport.rect.size() * state.context.pixels_per_point();
        let subject = Subject {
            revision: state.revision,
            times: [state.clock.time, state.bodies.reached()],
            camera: state.camera,
            quality: state.quality,
            shows: state.shows,
            probe: state.checks.probe.as_ref().map(|probe| probe.point),
            size: vec2(points.x, points.y)
                .round()
                .as_uvec2()
                .clamp(UVec2::ONE, UVec2::splat(gpu.device.limits().max_texture_dimension_2d)),
            is_timed: state.checks.wants_passes,
        };
        let still_for = self.drawn.as_ref().filter(|(drawn, _)| *drawn == subject).map(|(_, since)| since.elapsed());
        if std::mem::replace(&mut self.was_moving, still_for.is_none()) && still_for.is_none() {
            self.keep_pace(state, 1000.0 * elapsed_s);
        }
        state.viewport.scale = match still_for {
            None => SCALES[self.step],
            Some(still_for) if still_for < SETTLING && self.refined.is_none() => {
                state.context.request_repaint_after(SETTLING - still_for);
                return Ok(());
            }
            Some(_) if state.viewport.scale == 1.0 => return self.refine(gpu, state, subject.size),
            Some(_) => 1.0,
        };
        (self.refined, state.viewport.samples) = (still_for.map(|_| 0), [1; 2]);
        state.context.request_repaint();
        let size = (subject.size.as_vec2() * state.viewport.scale).ceil().as_uvec2();
        if [self.targets[0].texture().width(), self.targets[0].texture().height()] != size.to_array() {
            self.targets = [FORMAT, DEPTH_FORMAT].map(|format| target(gpu, size, format));
            painter.update_egui_texture_from_wgpu_texture(
                &gpu.device,
                &self.targets[0],
                wgpu::FilterMode::Linear,
                self.texture,
            );
        }
        self.drawn = Some((subject, Instant::now()));
        self.draw(gpu, state)
    }

    /// Adds one more sample to a picture that is still.
    fn refine(&mut self, gpu: &Gpu, state: &mut State, size: UVec2) -> Result<()> {
        let sampling = Sampling { index: self.refined.unwrap_or(0), count: self.samples };
        if sampling.index == sampling.count || state.checks.wants_passes || state.rendering.job.is_some() {
            return Ok(());
        }
        let (mut encoder, markers) = (gpu.encoder(), state.markers());
        let frame = state.frame(&markers).through_aperture(&state.sea.preset().values.one(), size, sampling);
        let shown = (sampling.index + 1 >= LEAST_SHOWN_SAMPLES).then_some(&self.targets[0]);
        // The first drawing has told of any error.
        let is_drawn = self.renderer.draw_sample(&mut encoder, &frame, (size, sampling), shown).is_ok();
        gpu.queue.submit([encoder.finish()]);
        self.submitted += 1;
        let done = if is_drawn { sampling.index + 1 } else { sampling.count };
        (self.refined, state.viewport.samples) = (Some(done), [done, sampling.count]);
        state.context.request_repaint();
        gpu.check()
    }

    fn draw(&mut self, gpu: &Gpu, state: &mut State) -> Result<()> {
        self.renderer.set_timing(state.checks.wants_passes);
        let (mut encoder, targets, markers) =
            (gpu.encoder(), Targets::new(&self.targets[0], &self.targets[1]), state.markers());
        let frame = state.frame(&markers);
        // A body's picture may be unreadable, and then the sea goes on without them.
        let outcome = self.renderer.draw(&mut encoder, &frame, &targets);
        if let Err(error) = outcome {
            let _ = self.renderer.draw(&mut encoder, &Frame { bodies: None, ..frame }, &targets);
            state.notice = Some(Err(error));
        }
        gpu.queue.submit([encoder.finish()]);
        self.submitted += 1;
        self.polls_left = 40 * u8::from(state.checks.wants_passes);
        self.collect_times(state);
        self.warm_up(state);
        gpu.check()
    }

    fn warm_up(&mut self, state: &State) {
        let (now, camera, quality) = (state.sea.mean_conditions(), state.camera, state.quality);
        let kind = Some(Features { stirred: false, ..Features::lasting(&now, &state.frame(&[])) });
        if std::mem::replace(&mut self.warmed, kind) != kind {
            super::host::warm_up(&self.renderer, &state.sea, camera, quality);
        }
    }

    fn collect_times(&mut self, state: &mut State) {
        if let Some(passes) = std::iter::from_fn(|| self.renderer.pass_times()).last() {
            (state.checks.passes, self.polls_left) = (passes, 0);
        } else if self.polls_left > 0 {
            self.polls_left -= 1;
            state.context.request_repaint_after(SETTLING / 4);
        }
    }

    fn keep_pace(&mut self, state: &mut State, frame_ms: f64) {
        state.viewport.frame_ms += (frame_ms - state.viewport.frame_ms) * (frame_ms / 200.0).min(1.0);
        let vote = i32::from(frame_ms > PACE_MS[0]) - i32::from(frame_ms < PACE_MS[1]);
        self.votes = if vote == self.votes.signum() { self.votes + vote } else { vote };
        if self.votes.abs() == 3 {
            (self.step, self.votes) = (self.step.saturating_add_signed(vote as isize).min(SCALES.len() - 1), 0);
        }
    }
}
