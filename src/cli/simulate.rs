//! `waterline simulate`

use std::io::{self, BufWriter, Write};

use glam::{DVec3, Vec3Swizzles};

use super::arguments::{Overrides, When, number_within};
use super::output::{Outcome, progress_beside_rows, tell};
use crate::afloat::Motion;
use crate::bodies::Bodies;
use crate::sea::math::bearing_of;
use crate::{Error, Result, Sea, Time};

const COLUMNS: &str = "t,body,x,y,z,heading,pitch,roll,velocity_x,velocity_y,velocity_z,rotation_x,rotation_y,rotation_z,rotation_w,water_height,angular_velocity_x,angular_velocity_y,angular_velocity_z,acceleration_x,acceleration_y,acceleration_z,name";
const MAX_SECONDS: f64 = 604_800.0;

/// Prints the tracks of a preset's bodies as CSV. Needs no GPU
#[derive(clap::Args)]
#[command(after_help = format!("Columns: {COLUMNS}\nRows go time by time. `body` counts the [[body]] tables from 0. The rotation takes a model's own coordinates to the world."))]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// How long to follow them
    #[arg(long, value_name = "S", value_parser = |text: &str| number_within(text, 0.0, MAX_SECONDS))]
    seconds: f64,
    /// The first row's time: seconds from the preset's epoch, or an RFC 3339 date [default: the preset's release, or 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    time: Option<When>,
    /// Seconds from one row of a body to its next
    #[arg(long, value_name = "S", default_value = "0.1", value_parser = |text: &str| number_within(text, 0.001, 3600.0))]
    every: f64,
    #[command(flatten)]
    overrides: Overrides,
}

/// Says what was done to float them.
pub(super) fn launch(sea: &Sea, first: Time) -> Result<Bodies> {
    let bodies = Bodies::new(sea, first)?;
    bodies.notes().iter().for_each(|note| tell(format_args!("note: {note}")));
    Ok(bodies)
}

/// The heading, the pitch and the roll of a pose that has its bow toward -z.
pub(super) fn angles_deg(pose: &Motion) -> [f64; 3] {
    let [starboard, up, ahead] = [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|axis| pose.rotation * axis);
    let (pitch, roll) = (libm::atan2(ahead.y, ahead.xz().length()), libm::atan2(-starboard.y, up.y));
    [bearing_of(ahead.xz()), pitch.to_degrees(), roll.to_degrees()]
}

/// A user's text as a CSV's cell, which a spreadsheet will not take for a formula.
pub(super) fn text_cell(text: &str) -> String {
    let guard =
        if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) { "'" } else { "" };
    let is_plain = !text.contains([',', ';', '"', '\t', '\r', '\n']);
    if is_plain { format!("{guard}{text}") } else { format!("\"{guard}{}\"", text.replace('"', "\"\"")) }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let first = arguments.time.map(|when| when.on(sea.preset())).or(Bodies::release_in(&sea)).unwrap_or_default();
    let mut bodies = launch(&sea, first)?;
    if bodies.motions().len() == 0 {
        return Err(Error::input(&arguments.preset, "has no [[body]] table; `--set body.0.kind=buoy` adds one").into());
    }
    bodies.advance_to(first)?;
    let last = (arguments.seconds / arguments.every + 1e-9) as u64;
    let (bar, mut out) = (progress_beside_rows("simulating", last + 1), BufWriter::new(io::stdout().lock()));
    writeln!(out, "{COLUMNS}")?;
    for row in 0..=last {
        let time = first + Time::from_secs(row as f64 * arguments.every);
        bodies.advance_to(time)?;
        let surface = bodies.sea().at(time);
        let each = bodies.motions().zip(bodies.poses()).zip(bodies.readings()).enumerate();
        for (index, ((Motion { position, rotation, velocity, .. }, pose), reading)) in each {
            let groups: [&[f64]; 7] = [
                position.as_ref(),
                &angles_deg(&pose),
                velocity.as_ref(),
                rotation.as_ref(),
                &[surface.height_for(position.xz(), bodies.all[index].state.maker())],
                reading.angular_velocity.as_ref(),
                reading.acceleration.as_ref(),
            ];
            write!(out, "{},{index}", time.as_secs())?;
            groups.into_iter().flatten().try_for_each(|number| write!(out, ",{}", number + 0.0))?;
            writeln!(out, ",{}", text_cell(bodies.all[index].state.name()))?;
        }
        bar.inc(1);
    }
    Ok(out.flush()?)
}
