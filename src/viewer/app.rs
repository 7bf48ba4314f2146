//! The event loop, and one frame of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::screen::{Repair, Screen};
use super::{State, keys, panel};
use crate::render::{Offscreen, Renderer, Targets, picture_file};
use crate::{Error, Quality, Result};

/// After a long stall the camera moves no further than it would in this time.
const LONGEST_FLIGHT_S: f64 = 0.25;
/// How long to wait before trying again for a surface that gave no texture.
const RETRY: Duration = Duration::from_millis(30);

/// Opens the window, and returns when it is closed. With no `quality`, the adapter decides.
pub(crate) fn run(state: State, quality: Option<Quality>, size: UVec2) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|_| {
        Error::machine(
            "there is no display to open a window on. Run this from a desktop, or with DISPLAY or WAYLAND_DISPLAY set and the X11 or Wayland \
             libraries installed. `waterline render PRESET -o sea.png` draws a picture with no display",
        )
    })?;
    let mut app = App { state, quality, size, session: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(|cause| Error::machine(format!("the window failed: {cause}")))?;
    app.outcome
}

struct App {
    state: State,
    quality: Option<Quality>,
    size: UVec2,
    session: Option<Session>,
    outcome: Result<()>,
}

/// What exists only while there is a window.
struct Session {
    renderer: Renderer,
    egui: egui_winit::State,
    painter: egui_wgpu::Renderer,
    unused_textures: Vec<egui::TextureId>,
    screen: Screen,
    last_frame: Instant,
    /// When the next frame is due, if one is.
    due: Option<Instant>,
}

impl App {
    fn settle(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() || self.state.wants_to_quit {
            self.outcome = self.outcome.clone().and(outcome);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.session.is_none() {
            let opened = Session::open(event_loop, self.size).map(|session| {
                let is_software = session.screen.gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
                self.state.quality = self.quality.unwrap_or(if is_software { Quality::Medium } else { Quality::High });
                self.session = Some(session);
            });
            self.settle(event_loop, opened);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.session.iter_mut().for_each(|session| session.screen.repair(Repair::Rebuild));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.state.wants_to_quit = true,
            WindowEvent::RedrawRequested => outcome = session.frame(&mut self.state),
            _ if session.egui.on_window_event(&session.screen.window, &event).repaint => {
                session.screen.window.request_redraw()
            }
            _ => {}
        }
        self.settle(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(session) = &mut self.session else { return };
        if session.due.take_if(|due| *due <= Instant::now()).is_some() {
            session.screen.window.request_redraw();
        }
        event_loop.set_control_flow(session.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still there.
        self.session = None;
    }
}

impl Session {
    fn open(event_loop: &ActiveEventLoop, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("waterline")
            .with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|cause| Error::machine(format!("cannot open a window: {cause}")))?,
        );
        let screen = Screen::new(window.clone(), event_loop.owned_display_handle())?;
        let device = &screen.gpu.device;
        let (context, largest_texture) = (egui::Context::default(), device.limits().max_texture_dimension_2d as usize);
        context.set_theme(egui::Theme::Dark);
        Ok(Self {
            renderer: Renderer::new(device, &screen.gpu.queue, screen.format),
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                Some(largest_texture),
            ),
            painter: egui_wgpu::Renderer::new(device, screen.format, Default::default()),
            unused_textures: Vec::new(),
            screen,
            last_frame: Instant::now(),
            due: Some(Instant::now()),
        })
    }

    fn frame(&mut self, state: &mut State) -> Result<()> {
        let acquired = self.screen.size().map(|size| self.screen.acquire(size)).transpose()?.flatten();
        let Some((color, depth)) = acquired else {
            self.due = Some(Instant::now() + RETRY);
            return Ok(());
        };
        let elapsed_s = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        state.clock.advance(elapsed_s, SystemTime::now(), state.sea.preset());
        let (was_running, last_good) = (!state.clock.paused, state.clone());
        let input = self.egui.take_egui_input(&self.screen.window);
        let mut output = self.egui.egui_ctx().run_ui(input, |ui| {
            panel::show(ui, state);
            keys::steer(ui, state, elapsed_s.min(LONGEST_FLIGHT_S));
        });
        self.egui.handle_platform_output(&self.screen.window, std::mem::take(&mut output.platform_output));
        let wait = if state.clock.paused {
            output.viewport_output.get(&egui::ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay)
        } else {
            Duration::ZERO
        };
        self.due = Instant::now().checked_add(wait);

        let (mut encoder, view) = (self.screen.gpu.encoder(), color.texture.create_view(&Default::default()));
        let targets = Targets::new(&view, &depth);
        if let Err(error) = self.renderer.draw(&mut encoder, &state.frame(&state.markers()), &targets) {
            // An edit or a load named a sky that cannot be read. A preset that starts out that way ends the viewer.
            *state = last_good;
            state.notice = Some(Err(error));
            self.renderer.draw(&mut encoder, &state.frame(&[]), &targets)?;
        }
        let uploads = self.paint(&mut encoder, &view, output);
        self.screen.gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.screen.window.pre_present_notify();
        self.screen.gpu.queue.present(color);

        // Between paused frames the viewer is idle, which is not the cost of a frame.
        if was_running {
            state.frame_ms += (1000.0 * elapsed_s - state.frame_ms) * (5.0 * elapsed_s).min(1.0);
        }
        if std::mem::take(&mut state.wants_screenshot) {
            state.notice = Some(self.screenshot(state, UVec2::new(depth.texture().width(), depth.texture().height())));
            self.due = Some(Instant::now());
        }
        self.screen.gpu.check()
    }

    /// Draws the panel over the picture. Gives the uploads that must be submitted first.
    fn paint(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        mut output: egui::FullOutput,
    ) -> Vec<wgpu::CommandBuffer> {
        let (device, queue, texture) = (&self.screen.gpu.device, &self.screen.gpu.queue, view.texture());
        let shapes = self.egui.egui_ctx().tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [texture.width(), texture.height()],
            pixels_per_point: output.pixels_per_point,
        };
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.painter.update_texture(device, queue, id, change));
        }
        let uploads = self.painter.update_buffers(device, queue, encoder, &shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panel"),
            color_attachments,
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &shapes, &screen);
        // Freed a frame late, because this frame may still draw with them.
        std::mem::replace(&mut self.unused_textures, output.textures_delta.free.drain().collect())
            .iter()
            .for_each(|id| self.painter.free_texture(id));
        uploads
    }

    /// The picture without the panel, in the first free `waterline-N.png` of the working folder.
    fn screenshot(&self, state: &State, size: UVec2) -> Result<String> {
        let pixels = Offscreen::new(&self.screen.gpu, size)?.picture(&state.frame(&state.markers()), 1)?;
        let path = (1..)
            .map(|number| PathBuf::from(format!("waterline-{number}.png")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        picture_file::save(&picture_file::from_srgb(size, pixels), &path)?;
        Ok(format!("Saved {}", path.display()))
    }
}
