//! Who runs a command that makes pictures: a terminal, or the viewer's Render button.

use std::cell::OnceCell;

use indicatif::ProgressBar;

use super::arguments::Overrides;
use super::output::{progress, tell};
use crate::files::ledger;
use crate::render::Gpu;
use crate::{Result, Sea};

const BAR_STEPS: u64 = 10_000;

pub(crate) trait Runner {
    /// The file or built-in called `name`, with the overrides.
    fn sea(&self, name: &str, overrides: &Overrides) -> Result<Sea>;
    fn gpu(&self) -> Result<Gpu>;
    /// Takes the share that is done. An error stops the command, and leaves no file half written.
    fn advance(&self, done: f64) -> Result<()>;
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

    fn advance(&self, done: f64) -> Result<()> {
        self.1.get_or_init(|| progress(self.0, BAR_STEPS)).set_position((done * BAR_STEPS as f64) as u64);
        Ok(())
    }

    fn tell(&self, message: String) {
        self.1.get().into_iter().for_each(ProgressBar::finish_and_clear);
        tell(message);
    }
}
