//! `waterline sample`

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::arguments::{Overrides, When, number_within, parts, point};
use super::output::{Outcome, progress_beside_rows, tell};
use crate::import::rows::{Columns, Rows};
use crate::sea::sample::PASCALS_PER_METRE;
use crate::{Error, Preset, Result, Sample, Surface, Time, files};

const COLUMNS: &str = "x,z,t,height,rest,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,current_x,current_z,wind_x,wind_z,ground,water,shore_push_x,shore_push_z,breaking";
const DEPTH_COLUMNS: &str = ",depth,pressure,wave_pressure";
const POINTS: Columns = Columns { needed: &["x", "z"], optional: &["t"] };
const MAX_COUNT: u64 = 1_000_000_000;

/// Prints the water's height, normal, velocity, current, wind and ground as CSV. Needs no GPU
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("where").required(true), after_help = format!("Columns: {COLUMNS}\nRows go time by time, with the points in their given order."))]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// A table with columns x and z, and t if each point has its own time; or - for standard input
    #[arg(long, group = "where", value_name = "FILE")]
    points: Option<PathBuf>,
    /// N points along a line, ends included
    #[arg(long, group = "where", value_name = "X0,Z0,X1,Z1,N", allow_hyphen_values = true, value_parser = transect)]
    transect: Option<Pattern>,
    /// A grid of points, ends included, with x changing fastest
    #[arg(long, group = "where", value_name = "X0,Z0,X1,Z1,NX,NZ", allow_hyphen_values = true, value_parser = grid)]
    grid: Option<Pattern>,
    /// Seconds from the preset's epoch, or an RFC 3339 date [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    time: Option<When>,
    /// N evenly spaced times, ends included
    #[arg(long, value_name = "T0,T1,N", conflicts_with = "time", allow_hyphen_values = true, value_parser = times)]
    times: Option<(When, When, u64)>,
    /// Gives the velocity this many metres below the rest level, and adds the columns depth, pressure and wave_pressure (Pa)
    #[arg(long, value_name = "D", value_parser = |text: &str| number_within(text, 0.0, 11_000.0))]
    depth: Option<f64>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone)]
struct Pattern {
    from: DVec2,
    to: DVec2,
    columns: u64,
    /// None for a line.
    rows: Option<u64>,
}

impl Pattern {
    fn count(&self) -> u64 {
        self.columns * self.rows.unwrap_or(1)
    }

    fn point(&self, index: u64) -> DVec2 {
        let (row, rows) = self.rows.map_or((index, self.columns), |rows| (index / self.columns, rows));
        DVec2::new(
            spaced(self.from.x, self.to.x, index % self.columns, self.columns),
            spaced(self.from.y, self.to.y, row, rows),
        )
    }
}

/// Multiplying before dividing keeps round numbers round.
fn spaced(from: f64, to: f64, index: u64, count: u64) -> f64 {
    match index {
        0 => from,
        _ if index == count - 1 => to,
        _ => from + (to - from) * index as f64 / (count - 1) as f64,
    }
}

fn count(text: &str) -> std::result::Result<u64, String> {
    text.parse()
        .ok()
        .filter(|count| (1..=MAX_COUNT).contains(count))
        .ok_or_else(|| format!("`{text}` is not a whole number from 1 to {MAX_COUNT}"))
}

fn transect(text: &str) -> std::result::Result<Pattern, String> {
    let [x0, z0, x1, z1, n] = parts(text)?;
    Ok(Pattern { from: point(x0, z0)?, to: point(x1, z1)?, columns: count(n)?, rows: None })
}

fn grid(text: &str) -> std::result::Result<Pattern, String> {
    let [x0, z0, x1, z1, nx, nz] = parts(text)?;
    Ok(Pattern { from: point(x0, z0)?, to: point(x1, z1)?, columns: count(nx)?, rows: Some(count(nz)?) })
}

fn times(text: &str) -> std::result::Result<(When, When, u64), String> {
    let [first, last, n] = parts(text)?;
    Ok((first.parse()?, last.parse()?, count(n)?))
}

/// A file's points, checked and set aside on disk: a bad row then stops the command before it
/// has printed anything, a pipe can be read for many times, and memory stays constant.
struct Spool {
    file: File,
    count: u64,
    is_timed: bool,
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Spooled([f64; 2], i64);

impl Spool {
    fn of(path: &Path, preset: &Preset, has_usual_time: bool) -> Result<Self> {
        let rows = if path == Path::new("-") {
            Rows::new(io::stdin(), "standard input".to_owned(), POINTS, preset)?
        } else {
            Rows::new(files::open(path)?, path.display().to_string(), POINTS, preset)?
        };
        let mut rows = rows.with_usual_time(has_usual_time);
        let file = tempfile::tempfile().map_err(spool_failed)?;
        let (mut writer, mut count, mut is_timed) = (BufWriter::new(&file), 0, false);
        for row in &mut rows {
            let row = row?;
            let spooled = Spooled(
                ["x", "z"].map(|name| row.get(name).unwrap_or_default()),
                row.time.unwrap_or_default().as_micros(),
            );
            writer.write_all(bytemuck::bytes_of(&spooled)).map_err(spool_failed)?;
            (count, is_timed) = (count + 1, row.time.is_some());
        }
        writer.flush().map_err(spool_failed)?;
        drop(writer);
        rows.notes().for_each(|note| tell(format_args!("note: {note}")));
        if count == 0 {
            return Err(Error::input(path.display(), "has a header but no points"));
        }
        Ok(Self { file, count, is_timed })
    }

    /// Each point, at its own time if it has one.
    fn each(&self, usual: Time, visit: &mut impl FnMut(DVec2, Time) -> Outcome) -> Outcome {
        let mut reader = BufReader::new(&self.file);
        reader.rewind().map_err(spool_failed)?;
        (0..self.count).try_for_each(|_| {
            let mut spooled = Spooled::default();
            reader.read_exact(bytemuck::bytes_of_mut(&mut spooled)).map_err(spool_failed)?;
            visit(spooled.0.into(), if self.is_timed { Time::from_micros(spooled.1) } else { usual })
        })
    }
}

fn spool_failed(cause: io::Error) -> Error {
    Error::machine(format!("cannot keep the points in a temporary file: {cause}"))
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let has_time = arguments.time.is_some() || arguments.times.is_some();
    let (pattern, spool) = (
        arguments.transect.as_ref().or(arguments.grid.as_ref()),
        arguments.points.as_deref().map(|path| Spool::of(path, sea.preset(), has_time)).transpose()?,
    );
    if spool.as_ref().is_some_and(|spool| spool.is_timed) && has_time {
        return Err(
            Error::input("--points", "the file has its own column of times, so leave out --time and --times").into()
        );
    }
    let only = arguments.time.unwrap_or(When::Seconds(0.0));
    let (first, last, instants) = arguments.times.unwrap_or((only, only, 1));
    let (first, last) = (first.on(sea.preset()), last.on(sea.preset()));

    let points = pattern.map_or(0, Pattern::count) + spool.as_ref().map_or(0, |spool| spool.count);
    let bar = progress_beside_rows("sampling", points.saturating_mul(instants));
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{COLUMNS}{}", if arguments.depth.is_some() { DEPTH_COLUMNS } else { "" })?;
    for instant in 0..instants {
        let (span, steps) = (i128::from((last - first).as_micros()), i128::from(instants.max(2) - 1));
        let time = first + Time::from_micros((2 * span * i128::from(instant) + steps).div_euclid(2 * steps) as i64);
        let mut surface = sea.at(time);
        let mut visit = |point: DVec2, time: Time| -> Outcome {
            if time != surface.time() {
                surface = sea.at(time);
            }
            bar.inc(1);
            Ok(write_row(&mut out, &surface, point, arguments.depth)?)
        };
        pattern
            .into_iter()
            .flat_map(|pattern| (0..pattern.count()).map(|index| pattern.point(index)))
            .try_for_each(|point| visit(point, time))?;
        spool.iter().try_for_each(|spool| spool.each(time, &mut visit))?;
    }
    Ok(out.flush()?)
}

fn write_row(out: &mut impl Write, surface: &Surface, point: DVec2, depth_m: Option<f64>) -> io::Result<()> {
    let Sample { height, rest, normal, velocity, current, shore_push, wind, ground, breaking, water } =
        surface.sample_at(point);
    let (time, below) = (surface.time(), depth_m.map(|depth_m| (depth_m, surface.orbit_at(point, depth_m))));
    let velocity = below.map_or(velocity, |(_, orbit)| orbit.velocity_mps);
    let groups: [&[f64]; 5] = [
        &[point.x, point.y, time.as_secs(), height, rest],
        normal.as_ref(),
        velocity.as_ref(),
        current.as_ref(),
        wind.as_ref(),
    ];
    // Adding zero turns -0 into 0.
    groups.into_iter().flatten().try_for_each(|number| write!(out, "{},", number + 0.0))?;
    ground.iter().try_for_each(|ground| write!(out, "{ground}"))?;
    write!(out, ",")?;
    water.iter().try_for_each(|water| write!(out, "{water}"))?;
    write!(out, ",{},{},{breaking}", shore_push.x + 0.0, shore_push.y + 0.0)?;
    if let Some((depth_m, orbit)) = below {
        // A trough can leave the point in the air.
        let pressure = (depth_m + orbit.head_m).max(0.0) * PASCALS_PER_METRE;
        write!(out, ",{depth_m},{pressure},{}", orbit.head_m * PASCALS_PER_METRE + 0.0)?;
    }
    writeln!(out)
}
