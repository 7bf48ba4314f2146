//! `waterline rao`

use rayon::prelude::*;

use super::arguments::{Overrides, number_within};
use super::output::{Outcome, print, progress, tell};
use super::simulate::{launch, text_cell};
use crate::preset::tables::Water;
use crate::{Error, Result, Time};

const COLUMNS: &str = "period_s,from_deg,surge,sway,heave,roll_deg,pitch_deg,yaw_deg,name";

/// Prints a body's motion for each metre of wave amplitude, by period and heading, as CSV. Needs no GPU
#[derive(clap::Args)]
#[command(after_help = format!("Columns: {COLUMNS}\nThe body lies still in small regular waves. Its natural periods are printed as a note."))]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// Its name, or its number from 0
    #[arg(long, default_value = "0")]
    body: String,
    /// Of the waves, in seconds
    #[arg(long, value_name = "S,...", value_delimiter = ',', default_value = "3,3.5,4,4.5,5,5.5,6,7,8,10,12", value_parser = |text: &str| number_within(text, 1.0, 30.0))]
    periods: Vec<f64>,
    /// Where they come from, in degrees clockwise from its bow: 0 is a head sea, and 90 a beam sea
    #[arg(long, value_name = "DEG,...", value_delimiter = ',', default_value = "0,45,90,135,180", allow_hyphen_values = true, value_parser = |text: &str| number_within(text, -360.0, 360.0))]
    headings: Vec<f64>,
    #[command(flatten)]
    overrides: Overrides,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let bodies = launch(&sea, Time::ZERO)?;
    let body = bodies.named(&arguments.body).or(arguments.body.parse().ok()).and_then(|number| bodies.all.get(number));
    let body = body.ok_or_else(|| {
        Error::input(
            &arguments.preset,
            format!("has no body `{}`; `--set body.0.kind=trawler` adds one", arguments.body),
        )
    })?;
    let (design, depth_m) = (&body.design, sea.preset().values.one::<Water>().depth_m);
    let periods = design
        .natural_periods_s()?
        .map(|period_s| period_s.map_or("none".to_owned(), |period_s| format!("{period_s:.2} s")));
    tell(format_args!(
        "note: it weighs {:.0} kg, and its natural periods are: heave {}, roll {}, pitch {}",
        design.mass_kg, periods[0], periods[1], periods[2]
    ));
    let cases = Vec::from_iter(
        arguments
            .headings
            .iter()
            .flat_map(|from_deg| arguments.periods.iter().map(move |period_s| (*period_s, *from_deg))),
    );
    let bar = progress("measuring", cases.len() as u64);
    let measure =
        |(period_s, from_deg): &(f64, f64)| design.response(*period_s, *from_deg, depth_m).inspect(|_| bar.inc(1));
    let responses = cases.par_iter().map(measure).collect::<Result<Vec<_>>>()?;
    drop(bar);
    print(COLUMNS)?;
    cases.iter().zip(responses).try_for_each(|((period_s, from_deg), response)| {
        let cells = response.map(|amplitude| format!("{amplitude:.4}")).join(",");
        print(format_args!("{period_s},{from_deg},{cells},{}", text_cell(body.state.name())))
    })
}
