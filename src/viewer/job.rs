//! Work on the side, so that nothing slow holds up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::{Error, Result};

pub(super) struct Job<T> {
    outcome: Receiver<Result<T>>,
    pub progress: Progress,
}

/// The bits of the share that is done, which rise as it does.
#[derive(Default)]
pub(super) struct Progress(Arc<AtomicU32>);

impl Progress {
    pub fn set(&self, done: f32) {
        self.0.fetch_max(done.to_bits(), Ordering::Relaxed);
    }

    #[cfg(target_family = "wasm")]
    pub fn setter(&self) -> impl Fn(f32) + 'static {
        let shared = Self(self.0.clone());
        move |done| shared.set(done)
    }

    pub fn done(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    /// False once the job has been dropped.
    pub fn is_wanted(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl<T: Send + 'static> Job<T> {
    /// Its end wakes an idle viewer.
    pub fn start<Work: Future<Output = Result<T>>>(
        context: &egui::Context,
        work: impl FnOnce(Progress) -> Work + Send + 'static,
    ) -> Self {
        let ((sender, outcome), progress, context) = (channel(), Progress::default(), context.clone());
        let shared = Progress(progress.0.clone());
        super::host::spawn(move || async move {
            if sender.send(work(shared).await).is_ok() {
                context.request_repaint();
            }
        });
        Self { outcome, progress }
    }

    /// Takes the job out of its slot, if it has ended.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T>> {
        let outcome = match slot.as_ref()?.outcome.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.unwrap_or_else(|_| Err(Error::machine("work on another thread failed"))),
        };
        *slot = None;
        Some(outcome)
    }
}
