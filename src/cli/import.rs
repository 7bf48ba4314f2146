//! `waterline import`

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::arguments::Overrides;
use super::output::{Outcome, tell};
use crate::import::{self, LengthUnit};
use crate::preset::tables::{Measured, Root, Tide};
use crate::{Error, Preset, Result, Sea, Time};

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
        #[command(flatten)]
        destination: Destination,
    },
    /// Names a file of land and seabed heights in a preset
    Seabed {
        /// A 16-bit PNG, an ESRI ASCII grid or a single-band GeoTIFF
        file: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
    /// Reads a NOAA table of a station's harmonic constituents, with phases in GMT
    Tide {
        /// The table, with columns for Name, Amplitude and Phase
        file: PathBuf,
        /// What the amplitudes are in [default: what the header or its title says, or else metres]
        #[arg(long, value_enum, alias = "units", ignore_case = true)]
        unit: Option<Unit>,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    #[value(alias = "meters", alias = "m")]
    Metres,
    #[value(alias = "ft")]
    Feet,
}

#[derive(clap::Args)]
struct Destination {
    /// The preset to write [default: the one given to --into]
    #[arg(short, long, value_name = "OUT.toml", required_unless_present = "into")]
    output: Option<PathBuf>,
    /// Replaces just the imported table of this preset
    #[arg(long, value_name = "PRESET")]
    into: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Destination {
    /// Writes the preset that `import` makes, once its sea is known to build.
    fn write(&self, import: impl FnOnce(Option<&Preset>) -> Result<Preset>) -> Result<(Sea, PathBuf)> {
        let base = self.into.as_deref().map(Preset::find).transpose()?;
        let output = self.output.clone().or(self.into.as_ref().map(PathBuf::from).filter(|path| path.is_file()));
        let output = output.ok_or_else(|| {
            Error::input("--into", "a built-in preset cannot be changed, so say where to write with -o")
        })?;
        let sea = Sea::new(&self.overrides.applied_to(import(base.as_ref())?)?)?;
        sea.preset().save(&output)?;
        Ok((sea, output))
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = match &arguments.source {
        Source::Buoy { file, at, destination } => {
            let (sea, output) = destination.write(|base| import::buoy(file, at.as_deref(), base))?;
            tell_of_waves(&sea, &output);
            if destination.into.is_some() {
                let epoch = sea.preset().values.one::<Root>().epoch;
                tell(format_args!(
                    "note: only [spectrum] was replaced, so time zero is still {epoch}; `--set epoch=DATE` moves it, and the tide with it"
                ));
            }
            sea
        }
        Source::Seabed { file, destination } => {
            let (sea, output) = destination.write(|base| {
                let mut preset = base.cloned().map_or_else(|| Preset::from_toml("[wind]\nspeed_mps = 6.0\n"), Ok)?;
                preset.name_file("terrain.file", file)?;
                Ok(preset)
            })?;
            let size_m =
                sea.coast.as_ref().map(|coast| 2.0 * coast.land.ground.heightmap.reach_m()).unwrap_or_default();
            let ground_m = sea.at(Time::ZERO).ground_at(DVec2::ZERO).unwrap_or_default();
            tell(format_args!(
                "wrote {}: {:.0} m by {:.0} m, with the ground at {ground_m:.1} m at its centre, which is the origin",
                output.display(),
                size_m.x,
                size_m.y
            ));
            sea
        }
        Source::Tide { file, unit, destination } => {
            let unit = unit.map(|unit| if matches!(unit, Unit::Feet) { LengthUnit::Feet } else { LengthUnit::Metres });
            let (sea, output) = destination.write(|base| import::tide(file, unit, base))?;
            let amplitudes_m = sea.preset().values.one::<Tide>().amplitude_m;
            let (count, sum_m) = (amplitudes_m.len(), amplitudes_m.iter().sum::<f64>());
            tell(format_args!(
                "wrote {}: {count} constituents, whose amplitudes sum to {sum_m:.3} m. Their mean level is `water.level_m`",
                output.display()
            ));
            if unit.is_none() {
                tell("note: amplitudes are taken as metres unless the table says feet; --unit feet overrides that");
            }
            sea
        }
    };
    sea.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

fn tell_of_waves(sea: &Sea, output: &Path) {
    let state = sea.state();
    let waves = state
        .peak_period_s
        .zip(state.from_deg)
        .map_or(String::new(), |(period_s, from_deg)| format!(", peak period {period_s:.1} s, from {from_deg:.0}°"));
    tell(format_args!("wrote {}: significant height {:.2} m{waves}", output.display(), state.significant_height_m));
    if let Some(spectrum) = sea.preset().values.all::<Measured>().find(|spectrum| spectrum.alpha1_deg.is_empty()) {
        tell(format_args!(
            "note: no directions were found for this record, so a bearing of {}° and a spread of {}° are assumed; edit `spectrum.from_deg` and `spectrum.spread_deg`",
            spectrum.from_deg, spectrum.spread_deg
        ));
    }
}
