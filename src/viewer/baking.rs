//! Builds a sea on another thread, so that a coast's bake never holds up a frame.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use crate::{Error, Preset, Result, Sea};

#[derive(Clone)]
pub(super) struct Baking {
    pub preset: Preset,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The bits of the share that is done. They rise as it does.
    done: AtomicU32,
    outcome: OnceLock<Result<Sea>>,
}

impl Baking {
    /// Whatever `old` has baked from the same inputs is kept.
    pub fn start(preset: &Preset, old: &Sea) -> Self {
        let baking = Self { preset: preset.clone(), shared: Arc::default() };
        let (Self { preset, shared }, old) = (baking.clone(), old.clone());
        let work = move || {
            let progress = |done: f32| _ = shared.done.fetch_max(done.to_bits(), Ordering::Relaxed);
            shared.outcome.get_or_init(|| Sea::build(&preset, None, Some(&old), &progress));
        };
        if let Err(cause) = std::thread::Builder::new().spawn(work) {
            baking.shared.outcome.get_or_init(|| Err(Error::machine(format!("cannot start the bake: {cause}"))));
        }
        baking
    }

    pub fn done(&self) -> f32 {
        f32::from_bits(self.shared.done.load(Ordering::Relaxed))
    }

    pub fn outcome(&self) -> Option<Result<Sea>> {
        self.shared.outcome.get().cloned()
    }
}
