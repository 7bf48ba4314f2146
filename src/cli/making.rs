//! Runs `render` or `export` from its words, so that what the viewer makes is what that command makes.

use clap::Parser;

pub(crate) use super::arguments::Overrides;
pub(crate) use super::runner::{Pause, Runner};
use super::{export, render};
use crate::{Error, Result};

#[derive(Parser)]
#[command(no_binary_name = true)]
enum Making {
    Render(Box<render::Arguments>),
    Export(Box<export::Arguments>),
}

pub(crate) async fn make(words: &[String], runner: &dyn Runner) -> Result<()> {
    let refusal = |error: clap::Error| {
        Error::input(&words[0], error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
    };
    match Making::try_parse_from(words).map_err(refusal)? {
        Making::Render(arguments) => render::run(&arguments, runner).await,
        Making::Export(arguments) => export::run(&arguments, runner).await,
    }
}
