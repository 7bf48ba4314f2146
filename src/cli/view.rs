//! `waterline [PRESET]`

use super::arguments::{Overrides, Shot, When};
use super::output::Outcome;
use crate::Preset;
use crate::viewer::{self, Clock, State};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Viewer")]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name [default: gale]
    preset: Option<String>,
    /// Where time comes from
    #[arg(long, value_enum, default_value_t = Source::Own)]
    clock: Source,
    /// The time to start at: seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true)]
    time: When,
    /// The window's size in points
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::arguments::size)]
    size: glam::UVec2,
    #[command(flatten)]
    shot: Shot,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Source {
    /// The viewer's own clock, which can pause, scrub and change speed
    Own,
    /// The system's clock, so that two viewers show the same crest
    Wall,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let name = arguments.preset.as_deref().or(Preset::built_in_names().next()).unwrap_or_default();
    let sea = arguments.overrides.sea(name)?;
    let camera = arguments.shot.camera(sea.preset())?;
    let clock = Clock::new(arguments.time.on(sea.preset()), arguments.clock == Source::Wall);
    Ok(viewer::host::run(State::new(name, sea, camera, clock)?, arguments.shot.quality, arguments.size)?)
}
