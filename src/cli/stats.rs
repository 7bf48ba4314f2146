//! `waterline stats`

use glam::DVec2;
use serde_json::json;

use super::arguments::{Overrides, When};
use super::output::{Outcome, print, progress};
use super::stats_at::{self, Place};
use crate::Time;
use crate::afloat::FLOATING_EYE_M;
use crate::files::ledger;
use crate::sea::buoy_array::{self, READINGS};
use crate::sea::math::scattered;
use crate::sea::measure::Heights;

const INSTANTS: usize = 200;
const CURRENT_POINTS: u64 = 20_000;
const CURRENT_REACH_M: f64 = 200_000.0;

/// Measures the open sea by sampling it, beside what its preset asks for. Needs no GPU
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// Takes the weather and the tide of this time: seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true)]
    time: When,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    overrides: Overrides,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    ledger::protect_inputs();
    let whole = arguments.overrides.sea(&arguments.preset)?;
    let time = arguments.time.on(whole.preset());
    if let Some(point) = arguments.place.at {
        return stats_at::run(&arguments.place, point, &whole, time, arguments.json);
    }
    let (sea, season, fingerprint) = (
        whole.offshore(time),
        whole.timeline.current.as_ref().map(|table| &table.season),
        format!("{:016x}", whole.fingerprint()),
    );
    let flowing = whole.conditions_at(time);
    let speeds_mps =
        (0..CURRENT_POINTS).map(|index| flowing.current_at(scattered(4, index) * CURRENT_REACH_M).length());
    let current_mps = season.map(|_| speeds_mps.sum::<f64>() / CURRENT_POINTS as f64);
    let expected = sea.state();
    let bar = progress("measuring", (INSTANTS + expected.peak_period_s.map_or(0, |_| READINGS)) as u64);
    let heights = Heights::sample(&sea, DVec2::ZERO, Time::ZERO, INSTANTS, || bar.inc(1));
    let record = buoy_array::record(&sea, || bar.inc(1));
    drop(bar);

    // The JSON key, the label, the unit, what was measured and what was expected.
    let figures = [
        (
            "significant_height_m",
            "significant height",
            "m",
            Some(heights.significant_height_m()),
            Some(expected.significant_height_m),
        ),
        ("peak_period_s", "peak period", "s", record.map(|record| record.peak_period_s), expected.peak_period_s),
        ("from_deg", "mean direction, from", "°", record.map(|record| record.from_deg), expected.from_deg),
        (
            "mean_displacement_m",
            "mean displacement",
            "m",
            Some(heights.mean_displacement_m()),
            Some(expected.mean_displacement_m()),
        ),
        ("rest_level_m", "rest level", "m", Some(sea.timeline.mean_rest_m), None),
        ("mean_current_mps", "mean current", "m/s", current_mps, None),
        ("mean_height_m", "mean height above rest", "m", Some(heights.mean_m()), None),
        ("crest_p99_m", "99th-percentile crest", "m", Some(heights.quantile_m(0.99)), None),
        ("tallest_crest_m", "tallest crest", "m", Some(heights.quantile_m(1.0)), None),
        ("deepest_trough_m", "deepest trough", "m", Some(heights.quantile_m(0.0)), None),
        (
            "above_25cm_per_100000",
            "samples above 25 cm",
            "in 100,000",
            Some(1e5 * heights.share_above(FLOATING_EYE_M)),
            None,
        ),
    ];
    if arguments.json {
        let mut report = json!({ "samples": heights.count(), "beaufort": expected.beaufort, "season": season, "fingerprint": fingerprint });
        for (key, _, _, measured, _) in figures {
            report[key] = json!(measured);
        }
        for (key, _, _, _, expected) in &figures[..4] {
            report["expected"][key] = json!(expected);
        }
        report["warnings"] = json!(sea.warnings());
        return print(report);
    }
    print(format_args!(
        "{}: {} samples, Beaufort {}{}, fingerprint {fingerprint}\n{:24}{:>10}{:>10}",
        arguments.preset,
        heights.count(),
        expected.beaufort,
        season.map_or(String::new(), |season| format!(", season {season}")),
        "",
        "measured",
        "expected"
    ))?;
    for (_, label, unit, measured, expected) in figures.into_iter().filter(|figure| figure.3.is_some()) {
        let decimals = match unit {
            "m" => 3,
            "s" | "m/s" => 2,
            _ => 1,
        };
        let cell = |figure: Option<f64>| figure.map_or(String::new(), |figure| format!("{figure:.decimals$}"));
        print(format_args!("{label:24}{:>10}{:>10}  {unit}", cell(measured), cell(expected)))?;
    }
    Ok(())
}
