//! The viewer on a canvas, through eframe.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::prelude::*;
use web_time::{Duration, Instant, SystemTime};

use super::page::{self, Page};
use crate::files::ledger::locked;
use crate::files::output::WRITTEN;
use crate::render::Gpu;
use crate::viewer::files::Intent;
use crate::viewer::sea_texture::SeaTexture;
use crate::viewer::visit::Visit;
use crate::viewer::{Clock, State, panel, theme};
use crate::{Error, Preset, Quality, Result, Sea, Time};

/// The view and the time change on every frame, and storage is slow.
const KEEPING_EVERY: Duration = Duration::from_millis(500);

/// The viewer, once it is running.
#[wasm_bindgen]
pub struct Viewer(eframe::WebRunner);

#[wasm_bindgen]
impl Viewer {
    /// `kept` is the last visit that `page` was asked to keep.
    pub async fn start(
        canvas: web_sys::HtmlCanvasElement,
        page: Page,
        kept: Option<String>,
    ) -> std::result::Result<Viewer, JsValue> {
        std::panic::set_hook(Box::new(|panic| {
            page::current().fail(&format!("There is a fault in waterline: {panic}"))
        }));
        page::CURRENT.set(Some(page));
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::open(&instance, None).await.map_err(JsError::from)?;
        let Gpu { adapter, device, queue, .. } = gpu.clone();
        let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
        options.wgpu_options.wgpu_setup = egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }.into();
        let runner = eframe::WebRunner::new();
        runner.start(canvas, options, Box::new(|host| Ok(Box::new(App::new(host, gpu, kept)?)))).await?;
        Ok(Self(runner))
    }

    /// Opens what was picked or dropped, once `putFile` has had each.
    #[wasm_bindgen(js_name = takeFiles)]
    pub fn take_files(&self, names: Vec<String>) {
        self.change(|state| state.take_files(&Vec::from_iter(names.into_iter().map(PathBuf::from))));
    }

    /// Opens a link, from what follows its `#`.
    pub fn follow(&self, fragment: &str) {
        self.change(|state| match Visit::from_link(fragment) {
            Ok(visit) => state.intend(Intent::Follow(Box::new(visit))),
            Err(error) => state.notice = Some(Err(error)),
        });
    }

    /// Shows a failure of the page's own.
    pub fn warn(&self, message: &str) {
        self.change(|state| state.notice = Some(Err(Error::machine(message))));
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        if let Some(mut app) = self.0.app_mut::<App>() {
            change(&mut app.state);
            app.state.context.request_repaint();
        }
    }
}

struct App {
    state: State,
    gpu: Gpu,
    picture: SeaTexture,
    /// A browser would queue frames without end, and so fall ever further behind the pointer.
    is_drawing: Arc<AtomicBool>,
    /// When the panel and the picture were last drawn.
    last_frames: [Instant; 2],
    kept: Option<(Visit, Instant)>,
}

impl App {
    fn new(host: &eframe::CreationContext<'_>, gpu: Gpu, kept: Option<String>) -> Result<Self> {
        let (name, is_slow) = (Preset::built_in_names().next().unwrap_or_default(), page::current().is_software());
        let sea = Sea::new(&Preset::built_in(name)?)?;
        let mut state = State::new(name, sea.clone(), sea.preset().camera(), Clock::new(Time::ZERO, false))?;
        let painter = &host.wgpu_render_state.as_ref().expect("wgpu is its only renderer").renderer;
        let picture = SeaTexture::new(&gpu, &mut painter.write(), is_slow);
        theme::apply(&host.egui_ctx);
        (state.context, state.gpu, state.viewport.texture) =
            (host.egui_ctx.clone(), Some(gpu.clone()), picture.texture);
        (state.adapter_name, state.rendering.files[1]) = (page::current().adapter(), "film.gif".to_owned());
        match kept.map(|text| Visit::from_json(text.as_bytes())) {
            Some(Ok(visit)) => state.resume(&visit),
            Some(Err(error)) => state.notice = Some(Err(error)),
            None => {}
        }
        let (is_drawing, last_frames) = (Arc::default(), [Instant::now(); 2]);
        Ok(Self { state, gpu, picture, is_drawing, last_frames, kept: None })
    }

    fn seconds_since(&mut self, which: usize) -> f64 {
        std::mem::replace(&mut self.last_frames[which], Instant::now()).elapsed().as_secs_f64()
    }

    fn draw_sea(&mut self, painter: &mut egui_wgpu::Renderer) -> Result<()> {
        if self.picture.submitted == 1 {
            page::current().show();
        }
        let (elapsed_s, before) = (self.seconds_since(1), self.picture.submitted);
        self.picture.update(&self.gpu, painter, &mut self.state, elapsed_s)?;
        if self.picture.submitted != before {
            let (is_drawing, context) = (self.is_drawing.clone(), self.state.context.clone());
            is_drawing.store(true, Ordering::Relaxed);
            self.gpu.queue.on_submitted_work_done(move || {
                is_drawing.store(false, Ordering::Relaxed);
                context.request_repaint();
            });
        }
        Ok(())
    }

    fn tell_page(&mut self) {
        let (page, visit) = (page::current(), self.state.visit());
        std::mem::take(&mut *locked(&WRITTEN)).iter().for_each(|(name, bytes)| page.download(name, bytes));
        let notice = self.state.notice.clone().map(|notice| notice.unwrap_or_else(|error| error.to_string()));
        page.announce(&Vec::from_iter(notice.into_iter().chain(self.state.checks.report_text())).join("\n"));
        match &self.kept {
            Some((kept, _)) if *kept == visit => {}
            Some((kept, when)) if !visit.has_other_work_than(kept) && when.elapsed() < KEEPING_EVERY => {
                self.state.context.request_repaint_after(KEEPING_EVERY);
            }
            last => {
                let is_news = last.as_ref().is_none_or(|(kept, _)| visit.has_other_work_than(kept));
                if !page.keep(&visit.to_json(), self.state.document.is_unsaved())
                    && is_news
                    && self.state.document.is_unsaved()
                {
                    self.state.notice =
                        Some(Err(Error::machine("this browser will not keep the work through a reload, so save it")));
                }
                self.kept = Some((visit, Instant::now()));
            }
        }
    }
}

impl eframe::App for App {
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if self.picture.submitted == 0 {
            let usual = if panel::is_narrow(ui) { Quality::Medium } else { Quality::High };
            self.state.quality = if page::current().is_software() { Quality::Low } else { usual };
        }
        let elapsed_s = self.seconds_since(0);
        self.state.clock.advance(elapsed_s, SystemTime::now(), self.state.sea.preset());
        crate::viewer::show(ui, &mut self.state, elapsed_s);
        self.tell_page();
        let painter = &frame.wgpu_render_state().expect("wgpu is its only renderer").renderer;
        let is_free = !self.is_drawing.load(Ordering::Relaxed);
        if let Err(error) = if is_free { self.draw_sea(&mut painter.write()) } else { self.gpu.check() } {
            page::current().fail(&error.to_string());
        }
    }
}
