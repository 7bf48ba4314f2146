//! What the viewer takes from a browser: a canvas, a worker and the page round it. `desktop/` has the same names.

mod app;
mod page;
mod worker;

use super::State;
use crate::render::gpu::context::shaders_of;
use crate::render::{Gpu, Renderer, catalogue};
use crate::{Camera, Quality, Result, Sea};
pub use app::Viewer;
pub(super) use worker::built;

/// It runs between frames, on the page's one thread.
pub(super) fn spawn<Work: Future<Output = ()>>(work: impl FnOnce() -> Work + 'static) {
    wasm_bindgen_futures::spawn_local(async { work().await });
}

/// Lets the page draw, and hear its events.
pub(super) async fn make_way() {
    let _ = wasm_bindgen_futures::JsFuture::from(page::current().pause()).await;
}

/// A browser's adapter gives only one device.
pub(super) fn gpu_for_job(pages: Option<Gpu>) -> Result<Gpu> {
    pages.ok_or_else(|| crate::Error::machine("the page has no device"))
}

/// With one thread, compiling ahead would only hold up the picture.
pub(super) fn warm_up(_: &Renderer, _: &Sea, _: Camera, _: Quality) {}

impl State {
    /// The browser itself asks where a download goes, if its user wants that.
    pub(super) fn show_dialog(&mut self, saves: bool) {
        if saves { self.save(None) } else { page::current().pick() }
    }

    /// A page's files change only when it is given others.
    pub(super) fn watch_files(&mut self) {}

    pub(super) fn copy_link(&mut self) {
        self.notice = Some(self.visit().to_link().map(|fragment| {
            self.context.copy_text(format!("{}#{fragment}", page::current().address()));
            let files = Vec::from_iter(self.document.preset.files().into_iter().map(|(.., name)| name));
            match files.is_empty() {
                true => "The link is copied. It opens on this view, at this time".to_owned(),
                false => format!("The link is copied. It cannot hold {}, so send that too", files.join(" or ")),
            }
        }));
    }
}

/// Every entry point's WGSL, so that a test can give all of them to the browser's compiler.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn shaders() -> std::result::Result<Vec<String>, String> {
    let (library, mut sources) = (catalogue::library(), Vec::new());
    for pipeline in catalogue::all_pipelines() {
        sources.extend(shaders_of(&library, pipeline.stages)?.into_iter().map(|shader| shader.wgsl));
    }
    Ok(sources)
}
