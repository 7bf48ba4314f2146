//! What the viewer takes from a desktop: a window, threads, dialogs and files. `browser/` has the same names.

mod app;
mod dialogs;
pub(super) mod screen;

use pollster::FutureExt;

use super::job::Progress;
use crate::cli::bakes::Bakes;
use crate::render::{Frame, Gpu, Renderer};
use crate::{Camera, Preset, Quality, Result, Sea, Time};
pub(crate) use app::run;

/// A thread that cannot start drops its work, which a job then reports.
pub(super) fn spawn<Work: Future<Output = ()>>(work: impl FnOnce() -> Work + Send + 'static) {
    let _ = std::thread::Builder::new().spawn(|| work().block_on());
}

/// A job has a thread of its own, so it need not make way.
pub(super) async fn make_way() {}

pub(super) async fn built(preset: &Preset, old: &Sea, progress: &Progress) -> Result<Sea> {
    Bakes::of_user().sea(preset, Some(old), &|done| progress.set(done))
}

/// A second device on the window's adapter, so that a job never waits in its queue.
pub(super) fn gpu_for_job(windows: Option<Gpu>) -> Result<Gpu> {
    windows.map_or_else(Gpu::headless, |gpu| Gpu::on(gpu.adapter).block_on())
}

/// On another thread, so that the first picture does not wait for pipelines that it does not use.
pub(super) fn warm_up(renderer: &Renderer, sea: &Sea, camera: Camera, quality: Quality) {
    let (renderer, sea) = (renderer.another_view(), sea.clone());
    std::thread::spawn(move || renderer.warm_up(&Frame { quality, ..Frame::new(&sea, Time::ZERO, camera) }));
}
