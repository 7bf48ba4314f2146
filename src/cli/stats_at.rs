//! `waterline stats --at`

use std::io::Write;
use std::path::PathBuf;

use glam::DVec2;
use serde_json::json;

use super::arguments::{number_within, parts, point};
use super::output::{Outcome, print, progress};
use crate::files::output;
use crate::sea::gauge::{Estimate, Gauge, READINGS_PER_SECOND, SEGMENT_S};
use crate::sea::math::bearing_of;
use crate::{Error, Sea, Time};

const USUAL_S: f64 = 3600.0;
const LONGEST_S: f64 = 86_400.0;
const SPECTRUM_COLUMNS: &str = "frequency_hz,density_m2_per_hz,alpha1_deg,r1";

#[derive(clap::Args)]
pub(super) struct Place {
    /// Measures this one place instead, from --time on, as a buoy would. It may be inshore
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = |text: &str| parts(text).and_then(|[x, z]| point(x, z)))]
    pub at: Option<DVec2>,
    /// How long to record there [default: 3600]
    #[arg(long, requires = "at", alias = "duration", value_parser = |text: &str| number_within(text, SEGMENT_S as f64, LONGEST_S))]
    seconds: Option<f64>,
    /// Writes that place's spectrum as CSV, which `import buoy` reads; or - for standard output, in place of the figures
    #[arg(long, requires = "at", value_name = "FILE")]
    spectrum: Option<PathBuf>,
}

pub(super) fn run(place: &Place, point: DVec2, sea: &Sea, start: Time, as_json: bool) -> Outcome {
    place.spectrum.iter().try_for_each(|path| output::check(path))?;
    let first = sea.at(start).sample_at(point);
    let depth_m = first.ground.map(|ground_m| first.rest - ground_m);
    if let Some(depth_m) = depth_m.filter(|depth_m| *depth_m <= 0.0) {
        let cause = format!("{},{} is on land, {:.1} m above the water", point.x, point.y, -depth_m);
        return Err(Error::input("--at", cause).into());
    }
    let seconds = place.seconds.unwrap_or(USUAL_S);
    let readings = seconds as usize * READINGS_PER_SECOND;
    let bar = progress("measuring", readings as u64);
    let gauge = Gauge::record(sea, point, start, readings, || bar.inc(1));
    drop(bar);
    let (spectrum, waves_m, skewness) = (gauge.spectrum(), gauge.waves_m(), gauge.skewness());
    if let Some(path) = &place.spectrum {
        output::write(path, |file| write_spectrum(file, &spectrum))?;
        if path.as_os_str() == "-" {
            return Ok(());
        }
    }

    let total = |of: fn(&Estimate) -> f64| spectrum.iter().map(|band| band.density_m2_per_hz * of(band)).sum::<f64>();
    let peak = spectrum.iter().max_by(|a, b| a.density_m2_per_hz.total_cmp(&b.density_m2_per_hz));
    let mean_period_s = (total(|_| 1.0) / total(|band| band.frequency_hz * band.frequency_hz)).sqrt();
    let from_deg = bearing_of(-DVec2::new(total(|band| band.moment.x), total(|band| band.moment.y)));
    let highest = |of: fn(&[f64; 2]) -> f64| waves_m.iter().map(of).reduce(f64::max);
    let offshore = sea.state_at(start + Time::from_secs(0.5 * seconds));
    // The JSON key, the label, the unit, what was measured, and what the preset asks for in the open sea.
    let figures = [
        (
            "significant_height_m",
            "significant height",
            "m",
            Some(4.0 * gauge.deviation_m()),
            Some(offshore.significant_height_m),
        ),
        (
            "peak_period_s",
            "peak period",
            "s",
            skewness.and(peak).map(|peak| 1.0 / peak.frequency_hz),
            offshore.peak_period_s,
        ),
        ("from_deg", "mean direction, from", "°", skewness.and(Some(from_deg)), offshore.from_deg),
        ("mean_period_s", "mean period, Tm02", "s", skewness.and(Some(mean_period_s)), None),
        ("skewness", "skewness", "", skewness, None),
        ("highest_wave_m", "highest wave", "m", highest(|[crest, trough]| crest - trough), None),
        ("tallest_crest_m", "tallest crest", "m", highest(|[crest, _]| *crest), None),
        ("mean_height_m", "mean height above rest", "m", Some(gauge.mean_m()), None),
        ("depth_m", "depth", "m", depth_m, None),
    ];
    if as_json {
        let mut report = json!({ "x_m": point.x, "z_m": point.y, "seconds": seconds, "waves": waves_m.len() });
        figures.iter().for_each(|(key, _, _, measured, _)| report[key] = json!(measured));
        figures[..3].iter().for_each(|(key, .., offshore)| report["offshore"][key] = json!(offshore));
        report["warnings"] = json!(sea.warnings());
        return print(report);
    }
    let waves = waves_m.len();
    print(format_args!(
        "at {},{}: {waves} waves in {seconds} s\n{:24}{:>10}{:>10}",
        point.x, point.y, "", "measured", "offshore"
    ))?;
    for (_, label, unit, measured, offshore) in figures.into_iter().filter(|figure| figure.3.is_some()) {
        let cell = |figure: Option<f64>| figure.map_or(String::new(), |figure| format!("{figure:.2}"));
        print(format_args!("{label:24}{:>10}{:>10}  {unit}", cell(measured), cell(offshore)))?;
    }
    Ok(())
}

fn write_spectrum(file: &mut impl Write, spectrum: &[Estimate]) -> std::io::Result<()> {
    writeln!(file, "{SPECTRUM_COLUMNS}")?;
    spectrum.iter().try_for_each(|band| {
        let (density, r1) = (band.density_m2_per_hz, band.moment.length());
        writeln!(file, "{},{density:.5e},{:.1},{r1:.3}", band.frequency_hz, band.bearing_deg())
    })
}
