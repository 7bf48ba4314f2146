//! Who runs a command that makes pictures: a terminal, or the viewer's Render button.

use std::cell::OnceCell;
use std::pin::Pin;

use indicatif::ProgressBar;

use super::arguments::Overrides;
use super::output::{progress, tell};
use crate::files::ledger;
use crate::render::Gpu;
use crate::{Result, Sea};

const BAR_STEPS: u64 = 10_000;

/// A browser draws its page while this is awaited.
pub(crate) type Pause<'a> = Pin<Box<dyn Future<Output = Result<()>> + 'a>>;

pub(crate) trait Runner {
    /// The file or built-in called `name`, with the overrides.
    fn sea(&self, name: &str, overrides: &Overrides) -> Result<Sea>;
    fn gpu(&self) -> Result<Gpu>;
    /// Takes the share that is done. An error stops the command, and leaves no file half written.
    fn advance(&self, done: f64) -> Pause<'_>;
    fn tell(&self, message: String);
}

pub(super) struct Terminal(&'static str, OnceCell<ProgressBar>);

impl Terminal {
    pub fn new(doing: &'static str) -> Self {
        ledger::protect_inputs();
        Self(doing, OnceCell::new())
    }
}

impl Runner for Terminal {
    fn sea(&self, name: &str, overrides: &Overrides) -> Result<Sea> {
        overrides.sea(name)
    }

    fn gpu(&self) -> Result<Gpu> {
        Gpu::headless()
    }

    fn advance(&self, done: f64) -> Pause<'_> {
        self.1.get_or_init(|| progress(self.0, BAR_STEPS)).set_position((done * BAR_STEPS as f64) as u64);
        Box::pin(async { Ok(()) })
    }

    fn tell(&self, message: String) {
        self.1.get().into_iter().for_each(ProgressBar::finish_and_clear);
        tell(message);
    }
}
