//! `waterline import`

use std::path::PathBuf;

use super::output::{Outcome, tell};
use crate::preset::tables::Measured;
use crate::{Preset, Sea, import};

/// Turns an agency's file into a preset
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Reads a NOAA NDBC wave spectrum, and the directional files that lie beside it
    Buoy {
        /// The density file: a realtime `.data_spec`, or a historical `w` file, zipped or not
        file: PathBuf,
        /// The hour to take, such as 2020-06-01T08:50Z [default: the newest]
        #[arg(long, value_name = "DATE")]
        at: Option<String>,
        /// The preset to write [default: the one given to --into]
        #[arg(short, long, value_name = "OUT.toml", required_unless_present = "into")]
        output: Option<PathBuf>,
        /// Replaces just the spectrum table of this preset
        #[arg(long, value_name = "PRESET")]
        into: Option<String>,
    },
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Source::Buoy { file, at, output, into } = &arguments.source;
    let base = into.as_deref().map(Preset::find).transpose()?;
    let output = output.clone().or(into.as_ref().map(PathBuf::from).filter(|path| path.is_file()));
    let output = output.ok_or_else(|| {
        crate::Error::input("--into", "a built-in preset cannot be changed, so say where to write with -o")
    })?;
    let preset = import::buoy(file, at.as_deref(), base.as_ref())?;
    let sea = Sea::new(&preset)?;
    preset.save(&output)?;

    let state = sea.state();
    let waves = state
        .peak_period_s
        .zip(state.from_deg)
        .map_or(String::new(), |(period_s, from_deg)| format!(", peak period {period_s:.1} s, from {from_deg:.0}°"));
    tell(format_args!("wrote {}: significant height {:.2} m{waves}", output.display(), state.significant_height_m));
    if let Some(spectrum) = preset.values.all::<Measured>().find(|spectrum| spectrum.alpha1_deg.is_empty()) {
        tell(format_args!(
            "note: no directions were found for this record, so a bearing of {}° and a spread of {}° are assumed; edit `spectrum.from_deg` and `spectrum.spread_deg`",
            spectrum.from_deg, spectrum.spread_deg
        ));
    }
    sea.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}
