//! `waterline import`

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::arguments::Overrides;
use super::output::{Outcome, tell};
use crate::files::{ledger, output};
use crate::import::earlier::Import;
use crate::import::{self, LengthUnit};
use crate::preset::tables::{Keyframe, Measured, Root, Tide, Water};
use crate::{Error, Preset, Result, Sea, Time};

/// Turns an agency's file into a preset
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Reads a wave spectrum: NOAA NDBC's, with its directional files, or a plain table
    Buoy {
        /// NDBC's `.data_spec`, `w` or `swden` file, or a table of frequency and density, zipped or not
        file: PathBuf,
        /// The hour to take, such as 2020-06-01T08:50Z [default: the newest]
        #[arg(long, value_name = "DATE")]
        at: Option<String>,
        /// Makes a timeline of every record from this hour on
        #[arg(long, value_name = "DATE", conflicts_with = "at")]
        from: Option<String>,
        /// Makes a timeline of every record up to this hour
        #[arg(long, value_name = "DATE", conflicts_with = "at")]
        to: Option<String>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Names a file of land and seabed heights in a preset
    Seabed {
        /// A GeoTIFF, an ESRI ASCII grid, a gridded .xyz or a 16-bit PNG
        file: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
    /// Reads a NOAA table of a station's harmonic constituents, with phases in GMT
    Tide {
        /// NOAA's JSON, or a table with columns for Name, Amplitude and Phase
        file: PathBuf,
        /// What the amplitudes are in [default: what the header or the notes say, or else metres]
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
    #[value(alias = "centimeters", alias = "cm")]
    Centimetres,
    #[value(alias = "millimeters", alias = "mm")]
    Millimetres,
}

#[derive(clap::Args)]
struct Destination {
    /// The preset to write, or - for standard output [default: the one given to --into]
    #[arg(short, long, value_name = "OUT.toml", required_unless_present = "into")]
    output: Option<PathBuf>,
    /// Replaces just the imported table of this preset
    #[arg(long, value_name = "PRESET")]
    into: Option<String>,
    /// Lets -o replace a file that is not an earlier import of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Destination {
    /// Writes the preset that `import` makes, once its sea is known to build.
    fn write(&self, kind: Import, import: impl FnOnce(Option<&Preset>) -> Result<Preset>) -> Result<(Sea, PathBuf)> {
        let base = self.into.as_deref().map(Preset::find).transpose()?;
        let output = self.output.clone().or(self.into.as_ref().map(PathBuf::from).filter(|path| path.is_file()));
        let output = output.ok_or_else(|| {
            Error::input("--into", "a built-in preset cannot be changed, so say where to write with -o")
        })?;
        // The preset given to --into is the one input that may be written.
        ledger::protect_inputs();
        let sea = Sea::new(&self.overrides.applied_to(import(base.as_ref())?)?)?;
        output::check(&output)?;
        let is_base =
            self.into.as_ref().is_some_and(|into| Path::new(into).canonicalize().ok() == output.canonicalize().ok());
        if !(self.force || is_base || output::is_stream(&output)) {
            self.refuse_loss(kind, &output, sea.preset())?;
        }
        sea.preset().save(&output)?;
        Ok((sea, output))
    }

    fn refuse_loss(&self, kind: Import, output: &Path, new: &Preset) -> Result<()> {
        if !output.metadata().is_ok_and(|about| about.len() > 0) {
            return Ok(());
        }
        let given = Vec::from_iter(self.overrides.pairs()?.into_iter().map(|(key, _)| key));
        let loss = match ledger::unnoted(|| Preset::load(output)) {
            Ok(old) => kind.first_loss(&old, new, &given),
            Err(_) => Some("something that is not a preset".to_owned()),
        };
        loss.map_or(Ok(()), |loss| {
            let cause = format!(
                "holds {loss}, which would be lost. Use --into to add the import to it, or --force to replace it"
            );
            Err(Error::input(output.display(), cause))
        })
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = match &arguments.source {
        Source::Buoy { file, from, to, destination, .. } if from.is_some() || to.is_some() => {
            let timeline = |base: Option<&Preset>| import::buoy_timeline(file, from.as_deref(), to.as_deref(), base);
            let (sea, output) = destination.write(Import::Buoy, timeline)?;
            tell_of_timeline(&sea, &output);
            sea
        }
        Source::Buoy { file, at, destination, .. } => {
            let (sea, output) = destination.write(Import::Buoy, |base| import::buoy(file, at.as_deref(), base))?;
            tell_of_waves(&sea, &output);
            tell_notes(Import::Buoy, &sea);
            if destination.into.is_some() {
                let epoch = sea.preset().values.one::<Root>().epoch;
                tell(format_args!(
                    "note: only [spectrum] was replaced, so time zero is still {epoch}; `--set epoch=DATE` moves it, and the tide with it"
                ));
            }
            sea
        }
        Source::Seabed { file, destination } => {
            let (sea, output) = destination.write(Import::Seabed, |base| import::seabed(file, base))?;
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
            let unit = unit.map(|unit| match unit {
                Unit::Metres => LengthUnit::Metres,
                Unit::Feet => LengthUnit::Feet,
                Unit::Centimetres => LengthUnit::Centimetres,
                Unit::Millimetres => LengthUnit::Millimetres,
            });
            let (sea, output) = destination.write(Import::Tide, |base| import::tide(file, unit, base))?;
            let amplitudes_m = sea.preset().values.one::<Tide>().amplitude_m;
            let level_m = sea.preset().values.one::<Water>().level_m;
            let (count, sum_m) = (amplitudes_m.len(), amplitudes_m.iter().sum::<f64>());
            tell(format_args!(
                "wrote {}: {count} constituents, whose amplitudes sum to {sum_m:.3} m. Their mean level is `water.level_m`, {level_m} m",
                output.display()
            ));
            tell_notes(Import::Tide, &sea);
            sea
        }
    };
    sea.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

fn tell_notes(kind: Import, sea: &Sea) {
    let notes = kind.notes_in(sea.preset()).into_iter().filter(|note| !note.contains("no directions"));
    notes.for_each(|note| tell(format_args!("note:{}", &note[1..])));
}

fn tell_of_timeline(sea: &Sea, output: &Path) {
    let values = &sea.preset().values;
    let times_s = Vec::from_iter(values.all::<Keyframe>().map(|keyframe| keyframe.time_s));
    let (count, epoch) = (times_s.len(), values.one::<Root>().epoch);
    tell(format_args!(
        "wrote {}: {count} records, from {} s to {} s after {epoch}",
        output.display(),
        times_s[0],
        times_s[count - 1]
    ));
    let gap_h = times_s.windows(2).map(|pair| (pair[1] - pair[0]) / 3600.0).fold(0.0, f64::max);
    if gap_h > 3.0 {
        tell(format_args!("note: the longest gap between records is {gap_h:.0} hours, and the waves blend across it"));
    }
    if let Some(keyframe) = values.all::<Keyframe>().find(|keyframe| keyframe.r1.is_empty()) {
        let from_deg = keyframe.wind_from_deg;
        tell(format_args!(
            "note: no directions were found, so the waves come from the wind's {from_deg}° with a spread of 30°"
        ));
    }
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
