//! `waterline presets`

use super::output::{Outcome, print};
use crate::Preset;

/// Lists the built-in presets, or prints one to start your own from
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The preset to print
    name: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    match &arguments.name {
        Some(name) => print(Preset::built_in(name)?.to_toml().trim_end()),
        None => Preset::built_in_names()
            .try_for_each(|name| print(format_args!("{name:14}{}", Preset::built_in(name)?.description()))),
    }
}
