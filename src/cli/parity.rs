//! `waterline parity`

use glam::{DVec2, dvec2, dvec3};
use serde_json::json;

use super::arguments::{Overrides, When, parts, point, quality};
use super::output::{Outcome, print, progress, tell};
use crate::events::Event;
use crate::parity::{Checker, Report};
use crate::patch::Patch;
use crate::preset::tables::Noise;
use crate::render::Gpu;
use crate::{Camera, Error, Preset, Quality, Result, Sea, Time};

/// 10,000 km out along each axis, and off every grid.
const FAR: DVec2 = dvec2(10_000_000.37, -10_000_000.81);
const TEN_YEARS_S: f64 = 315_576_000.123;

/// Checks that the CPU and the GPU agree on where the water is. Needs no display
#[derive(clap::Args)]
#[command(
    after_help = "With neither --origin nor --time, each preset is checked at the origin at time zero, and again 10,000 km out and ten years on. A coast is also checked ten years on, a tide at high water, low water and full flood, and a storm on its way up and at its worst. Events go along to the far place, and each kind is checked while it is strong."
)]
pub(super) struct Arguments {
    /// Presets' files or built-ins' names [default: every built-in]
    presets: Vec<String>,
    /// Moves each preset's camera by this much
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = origin)]
    origin: Option<DVec2>,
    /// Seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    time: Option<When>,
    /// Checks just this quality: low, medium, high or ultra [default: all]
    #[arg(long, value_parser = quality)]
    quality: Option<Quality>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

fn origin(text: &str) -> std::result::Result<DVec2, String> {
    parts(text).and_then(|[x, z]| point(x, z))
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let names: Vec<&str> = if arguments.presets.is_empty() {
        Preset::built_in_names().collect()
    } else {
        arguments.presets.iter().map(String::as_str).collect()
    };
    let seas = names.iter().map(|name| arguments.overrides.sea(name)).collect::<Result<Vec<_>>>()?;
    let places = match (arguments.origin, arguments.time) {
        (None, None) => vec![(DVec2::ZERO, When::Seconds(0.0)), (FAR, When::Seconds(TEN_YEARS_S))],
        (origin, time) => vec![(origin.unwrap_or_default(), time.unwrap_or(When::Seconds(0.0)))],
    };
    let (gpu, mut qualities) =
        (Gpu::headless()?, arguments.quality.as_ref().map_or(Quality::ALL, std::slice::from_ref));
    if gpu.adapter.get_info().backend == wgpu::Backend::Gl {
        tell("note: OpenGL cannot draw the sea, so only the CPU and compute signatures are checked");
        qualities = &[];
    }
    let (mut checker, bar) = (Checker::new(&gpu)?, progress("checking", (seas.len() * places.len()) as u64));
    let is_tour = arguments.origin.is_none() && arguments.time.is_none();
    let (mut reports, mut total) = (Vec::new(), Report::default());
    for (name, sea) in names.into_iter().zip(&seas) {
        let mut report = Report::default();
        for (origin, when) in &places {
            let time = when.on(sea.preset());
            let (ref sea, mut camera) = with_bodies(sea, if is_tour { Time::ZERO } else { time })?;
            // A coast stays where it is, so it is checked there at the later time as well.
            if sea.coast.is_some() && *origin == FAR {
                report.add(checker.check(sea, camera, time, qualities)?);
            }
            camera.position += dvec3(origin.x, 0.0, origin.y);
            let sea = &if is_tour { sea.with_events_moved(*origin, time) } else { sea.clone() };
            report.add(checker.check(sea, camera, time, qualities)?);
            if let Some(waved) = with_waves_on_low(sea)?.filter(|_| qualities.contains(&Quality::Low)) {
                report.add(checker.check(&waved, camera, time, &[Quality::Low])?);
            }
            bar.inc(1);
        }
        if is_tour {
            for time in extremes(sea) {
                report.add(checker.check(sea, sea.preset().camera(), time, qualities)?);
            }
            for (camera, time) in visits(sea) {
                for (origin, when) in &places {
                    let (later, position) = (when.on(sea.preset()), camera.position + dvec3(origin.x, 0.0, origin.y));
                    report.add(checker.check(
                        &sea.with_events_moved(*origin, later),
                        Camera { position, ..camera },
                        time + later,
                        qualities,
                    )?);
                }
            }
        }
        report.failures.iter_mut().for_each(|failure| *failure = format!("{name}: {failure}"));
        total.add(report.clone());
        reports.push((name, report));
    }
    drop(bar);

    let printed = if arguments.json {
        let mut all = to_json(&total);
        all["adapter"] = gpu.name().into();
        all["presets"] = reports.iter().map(|(name, report)| with_gaps(name, report)).collect();
        print(all)
    } else {
        print_tables(&gpu.name(), &reports, &total, qualities)
    };
    // A reader that left early must not hide a failure.
    if total.passed() {
        printed
    } else {
        Err(Error::machine(format!("the contract does not hold:\n  {}", total.failures.join("\n  "))).into())
    }
}

/// The sea with what its bodies have made by then, and the preset's camera.
fn with_bodies(sea: &Sea, time: Time) -> Result<(Sea, Camera)> {
    #[cfg(feature = "bodies")]
    if let Some(mut bodies) =
        Some(super::simulate::launch(sea, time)?).filter(|bodies| bodies.check_replay(bodies.reached(), time).is_ok())
    {
        bodies.advance_to(time)?;
        return Ok((bodies.sea().clone(), bodies.camera()));
    }
    _ = time;
    Ok((sea.clone(), sea.preset().camera()))
}

/// For the first event of each kind, a time at which it is strong and a camera within reach of it. Those that the
/// preset's own view has at time zero need none.
fn visits(sea: &Sea) -> Vec<(Camera, Time)> {
    let (mut kinds, own) = (Vec::new(), sea.preset().camera());
    let visit = |event: &Event| {
        let span = event.span();
        let share = if let Event::Rogue(_) = event {
            0.5
        } else if let Event::Splash(_) = event {
            0.1
        } else {
            0.3
        };
        let time = if span.contains(&Time::ZERO) && (span.end - span.start).as_secs() > 1e6 {
            Time::ZERO
        } else {
            span.start + Time::from_secs(share * (span.end - span.start).as_secs())
        };
        let alone = sea.without_events_before(Time::from_micros(i64::MAX)).with_event(event.clone()).ok()?;
        let (centre, _) = *crate::parity::discs_of_events(&alone.at(time)).last()?;
        let is_in_reach = centre.distance(dvec2(own.position.x, own.position.z)) < 2000.0;
        let position = if is_in_reach { own.position } else { dvec3(centre.x, own.position.y, centre.y + 100.0) };
        (!is_in_reach || time != Time::ZERO).then_some((Camera { position, ..own }, time))
    };
    let is_first = |event: &&Event| {
        let kind = std::mem::discriminant(*event);
        !kinds.contains(&kind) && {
            kinds.push(kind);
            true
        }
    };
    sea.events().filter(is_first).filter_map(visit).collect()
}

/// The first high water, low water and full flood; and the worst of a storm, and half way up to it.
fn extremes(sea: &Sea) -> Vec<Time> {
    let mut times = Vec::new();
    if let Some(tide) = &sea.timeline.tide {
        let day = || (0..200).map(|step| Time::from_secs(tide.period_s() * f64::from(step) / 100.0));
        let most = |score: &dyn Fn(Time) -> f64| day().max_by(|a, b| score(*a).total_cmp(&score(*b)));
        times.extend(
            [
                most(&|time| tide.at(time).height_m),
                most(&|time| -tide.at(time).height_m),
                most(&|time| tide.at(time).flood),
            ]
            .into_iter()
            .flatten(),
        );
    }
    let keyframes = Vec::from_iter(sea.timeline.forecast.iter().flat_map(|forecast| forecast.keyframes()));
    if let Some([before, worst]) = keyframes.windows(2).max_by(|a, b| a[1].wind_mps.total_cmp(&b[1].wind_mps)) {
        times.extend([worst.time, Time::from_secs(before.time.as_secs().midpoint(worst.time.as_secs()))]);
    }
    times
}

/// Where low is a flat sheet, the mesh that its key turns on is checked as well.
fn with_waves_on_low(sea: &Sea) -> Result<Option<Sea>> {
    let mut preset = sea.preset().clone();
    if Patch::is_nested(&sea.conditions_at(Time::ZERO)) || preset.values.all::<Noise>().all(|noise| noise.waves_on_low)
    {
        return Ok(None);
    }
    preset.set("noise.waves_on_low", true)?;
    sea.retuned(&preset).map(Some)
}

fn to_json(report: &Report) -> serde_json::Value {
    json!({
        "passed": report.passed(),
        "points": report.points,
        "pixels": report.pixels,
        "compute_max_mm": report.compute_max_mm,
        "normal_max_deg": report.normal_max_deg,
        "ground_max_mm": report.ground_max_mm,
        "current_max_mmps": report.current_max_mmps,
        "drawn_max_mm": report.drawn_max_mm,
        "drawn_max_pixels": report.drawn_max_pixels,
        "height_error_percent": report.height_error_percent,
        "folding": report.folding,
        "holes": report.holes,
        "failures": report.failures,
    })
}

fn with_gaps(name: &str, report: &Report) -> serde_json::Value {
    let mut one = to_json(report);
    one["preset"] = name.into();
    let gaps = report.gaps.iter().map(|(quality, gap)| json!({ "quality": quality.name(), "within_m": gap.within_m, "measured": gap.measured, "bound": gap.bound, "unit": gap.unit }));
    one["gaps"] = gaps.collect();
    one
}

fn print_tables(adapter: &str, reports: &[(&str, Report)], total: &Report, qualities: &[Quality]) -> Outcome {
    let width = reports.iter().map(|(name, _)| name.chars().count()).fold(6, usize::max);
    print(format_args!("adapter: {adapter}\n"))?;
    print(format_args!(
        "{:width$}  CPU: Hs     compute    normal      current   drawn, 150 m   drawn, all  folding  holes",
        ""
    ))?;
    for (name, report) in reports {
        let Report {
            height_error_percent,
            compute_max_mm,
            normal_max_deg,
            current_max_mmps,
            drawn_max_mm,
            drawn_max_pixels,
            folding,
            holes,
            ..
        } = report;
        print(format_args!(
            "{name:width$} {height_error_percent:>6.2} % {compute_max_mm:>8.4} mm {normal_max_deg:>8.4}° {current_max_mmps:>7.4} mm/s {drawn_max_mm:>11.2} mm {drawn_max_pixels:>9.3} px {folding:>8} {holes:>6}"
        ))?;
    }
    // One preset gets every quality's gaps; several get those of the default.
    let shown = if reports.len() == 1 || qualities.len() <= 1 { qualities } else { &[Quality::High] };
    print("\ndrawn against true height, out to each distance:")?;
    for ((name, report), quality) in
        reports.iter().flat_map(|report| shown.iter().map(move |quality| (report, quality)))
    {
        let mut gaps: Vec<_> = report.gaps.iter().filter(|(of, _)| of == quality).map(|(_, gap)| gap).collect();
        gaps.sort_by(|a, b| a.within_m.total_cmp(&b.within_m));
        let gaps = gaps.iter().map(|gap| format!("{} m: {:.2} {}", gap.within_m, gap.measured, gap.unit));
        print(format_args!("{name:width$} {:7}{}", quality.name(), gaps.collect::<Vec<_>>().join(", ")))?;
    }
    let verdict = if total.passed() { "passed" } else { "FAILED" };
    print(format_args!(
        "\n{verdict}: {} points against 0.1 mm, {} pixels against 1 mm + 0.1 pixel",
        total.points, total.pixels
    ))
}
