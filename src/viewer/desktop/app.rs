//! The event loop, and one frame of it.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::screen::{Repair, Screen};
use crate::viewer::State;
use crate::viewer::files::Intent;
use crate::viewer::sea_texture::SeaTexture;
use crate::{Error, Quality, Result};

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
    let mut app = App { state, quality, size, waker: event_loop.create_proxy(), session: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(|cause| Error::machine(format!("the window failed: {cause}")))?;
    app.outcome
}

struct App {
    state: State,
    quality: Option<Quality>,
    size: UVec2,
    waker: EventLoopProxy<()>,
    session: Option<Session>,
    outcome: Result<()>,
}

/// What exists only while there is a window.
struct Session {
    picture: SeaTexture,
    title: String,
    egui: egui_winit::State,
    /// egui-winit's own would build an image library, and a second Wayland.
    clipboard: Option<arboard::Clipboard>,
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
            let opened = Session::open(event_loop, self.size, self.waker.clone()).map(|session| {
                let gpu = &session.screen.gpu;
                self.state.quality =
                    self.quality.unwrap_or(if is_software(&gpu.adapter) { Quality::Low } else { Quality::High });
                (self.state.gpu, self.state.adapter_name) = (Some(gpu.clone()), gpu.name());
                self.state.viewport.texture = session.picture.texture;
                self.session = Some(session);
            });
            self.settle(event_loop, opened);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.session.iter().for_each(|session| session.screen.window.request_redraw());
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.session.iter_mut().for_each(|session| session.screen.repair(Repair::Rebuild));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let mut outcome = Ok(());
        if matches!(&event, WindowEvent::ModifiersChanged(held) if held.state().control_key() || held.state().super_key())
        {
            session.ready_paste();
        }
        match event {
            WindowEvent::CloseRequested => {
                self.state.intend(Intent::Quit);
                session.screen.window.request_redraw();
            }
            WindowEvent::Destroyed => self.state.wants_to_quit = true,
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

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

impl Session {
    fn open(event_loop: &ActiveEventLoop, size: UVec2, waker: EventLoopProxy<()>) -> Result<Self> {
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
        crate::viewer::theme::apply(&context);
        // A job that ends on another thread, or a picture that has more to do, asks for a frame.
        context.set_request_repaint_callback(move |request| {
            if request.delay.is_zero() {
                let _ = waker.send_event(());
            }
        });
        let mut painter = egui_wgpu::Renderer::new(device, screen.format, Default::default());
        Ok(Self {
            picture: SeaTexture::new(&screen.gpu, &mut painter, is_software(&screen.gpu.adapter)),
            title: String::new(),
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                Some(largest_texture),
            ),
            clipboard: arboard::Clipboard::new().ok(),
            painter,
            unused_textures: Vec::new(),
            screen,
            last_frame: Instant::now(),
            due: Some(Instant::now()),
        })
    }

    /// Hands egui the desktop's clipboard, before a key that may paste it.
    fn ready_paste(&mut self) {
        let may_paste = self.egui.egui_ctx().text_edit_focused();
        if let Some(text) =
            self.clipboard.as_mut().filter(|_| may_paste).and_then(|clipboard| clipboard.get_text().ok())
        {
            self.egui.set_clipboard_text(text);
        }
    }

    fn frame(&mut self, state: &mut State) -> Result<()> {
        let acquired = self.screen.size().map(|size| self.screen.acquire(size)).transpose()?.flatten();
        let Some(color) = acquired else {
            self.due = Some(Instant::now() + RETRY);
            return Ok(());
        };
        let elapsed_s = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        state.clock.advance(elapsed_s, SystemTime::now(), state.sea.preset());
        let (input, mut drawn) = (self.egui.take_egui_input(&self.screen.window), Ok(()));
        let mut output = self.egui.egui_ctx().run_ui(input, |ui| {
            crate::viewer::show(ui, state, elapsed_s);
            drawn = self.picture.update(&self.screen.gpu, &mut self.painter, state, elapsed_s);
        });
        drawn?;
        for (clipboard, command) in self.clipboard.iter_mut().zip(output.platform_output.commands.last()) {
            if let egui::OutputCommand::CopyText(text) = command
                && let Err(cause) = clipboard.set_text(text)
            {
                state.notice = Some(Err(Error::machine(format!("the clipboard failed: {cause}"))));
            }
        }
        self.egui.handle_platform_output(&self.screen.window, std::mem::take(&mut output.platform_output));
        let wait = output.viewport_output.get(&egui::ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay);
        self.due = Instant::now().checked_add(if state.clock.paused { wait } else { Duration::ZERO });
        let title =
            format!("{}{} - waterline", state.document.name, if state.document.is_unsaved() { " *" } else { "" });
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }

        let (mut encoder, view) = (self.screen.gpu.encoder(), color.texture.create_view(&Default::default()));
        let uploads = self.paint(&mut encoder, &view, output);
        self.screen.gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.screen.window.pre_present_notify();
        self.screen.gpu.queue.present(color);
        self.screen.gpu.check()
    }

    /// Draws the panel and the picture. Gives the uploads that must be submitted first.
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
        let ops = wgpu::Operations::default();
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
}
