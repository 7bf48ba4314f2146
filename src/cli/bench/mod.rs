//! `waterline bench`

mod tick;

use std::hint::black_box;
use std::time::Instant;

use glam::{DVec2, Vec3Swizzles};
use serde_json::json;

use crate::cli::arguments::Overrides;
use crate::cli::output::{Outcome, print, progress, tell};
use crate::events::{Event, HullSize, Splash, Wake};
use crate::sea::math::scattered;
use crate::{Result, Sea, Time};

const POINTS: usize = 100_000;
const SQUARE_M: f64 = 1000.0;
const ROUNDS: usize = 21;

/// Times the snapshot, the queries, a step of bodies, and a frame with its passes. Each figure is a median
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    #[arg(default_value = "gale")]
    preset: String,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// The frame's size in pixels
    #[cfg(feature = "render")]
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = crate::cli::arguments::size)]
    size: glam::UVec2,
    /// How many frames to time, a sixtieth of a second apart; 0 needs no GPU
    #[cfg(feature = "render")]
    #[arg(long, value_name = "N", default_value_t = 20)]
    frames: u16,
    #[cfg(feature = "render")]
    #[command(flatten)]
    shot: crate::cli::arguments::Shot,
    /// When: seconds from the preset's epoch, or an RFC 3339 date
    #[arg(long, value_name = "T", default_value = "3", allow_hyphen_values = true)]
    time: crate::cli::arguments::When,
    /// Leaves out the times of the queries and the bodies
    #[cfg(feature = "render")]
    #[arg(long)]
    only_frames: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// How long each of `rounds` takes, in seconds.
fn durations(what: &'static str, rounds: usize, mut work: impl FnMut(usize) -> Result<()>) -> Result<Vec<f64>> {
    let bar = progress(what, rounds as u64);
    let time = |round: usize| {
        let start = Instant::now();
        work(round)?;
        let seconds = start.elapsed().as_secs_f64();
        bar.inc(1);
        Ok(seconds)
    };
    (0..rounds).map(time).collect()
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// A JSON key, a label, a unit and a value.
type Figure = (&'static str, &'static str, &'static str, f64);

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (start, preset) = (Instant::now(), arguments.overrides.preset(&arguments.preset)?);
    let sea = Sea::new(&preset).map_err(|error| error.within(&arguments.preset))?;
    let mut figures = vec![("open_ms", "Sea::new", "ms", 1e3 * start.elapsed().as_secs_f64())];
    sea.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    let mut report = json!({ "preset": arguments.preset, "frame_ms": null });
    let (mut heading, mut passes, mut times_model) = (arguments.preset.clone(), Vec::<(String, f64)>::new(), true);
    #[cfg(feature = "render")]
    if arguments.frames > 0 {
        let adapter = time_frames(arguments, &sea, &mut figures, &mut passes)?;
        let (size, quality) =
            (format!("{}x{}", arguments.size.x, arguments.size.y), arguments.shot.quality.unwrap_or_default().name());
        heading += &format!(", {size} on {quality}, {adapter}");
        (report["adapter"], report["size"], report["quality"]) = (adapter.into(), size.into(), quality.into());
        times_model = !arguments.only_frames;
    }
    if std::mem::take(&mut times_model) {
        let time = arguments.time.on(sea.preset());
        figures.extend(time_model(&sea, time)?);
        figures.extend(tick::time_tick(&sea, time)?.map(|ms| ("tick_ms", "a server's tick", "ms", ms)));
        figures.extend(time_events(&sea, time)?);
        #[cfg(feature = "bodies")]
        figures.extend(time_crates(&sea)?);
    }
    if arguments.json {
        figures.drain(..).for_each(|(key, _, _, figure)| report[key] = figure.into());
        report["pass_ms"] = passes.drain(..).collect();
        return print(report);
    }
    figures.into_iter().for_each(|(_, label, unit, figure)| heading += &format!("\n{label:24}{figure:>10.2} {unit}"));
    passes.into_iter().for_each(|(name, ms)| heading += &format!("\n{:24}{ms:>10.3} ms", format!("pass: {name}")));
    print(heading)
}

/// About the camera.
fn time_model(sea: &Sea, time: Time) -> Result<Vec<Figure>> {
    let points: Vec<DVec2> = (0..POINTS as u64)
        .map(|index| sea.preset().camera().position.xz() + scattered(0, index) * SQUARE_M / 2.0)
        .collect();
    let mut heights = vec![0.0; POINTS];
    let surface = sea.at(time);
    let mut edited = sea.preset().clone();
    edited.set("water.choppiness", 0.987)?;

    let snapshot = durations("snapshots", 10 * ROUNDS, |round| {
        black_box(sea.at(time + Time::from_secs(round as f64 / 60.0)));
        Ok(())
    })?;
    let retune = durations("retuning", ROUNDS, |_| black_box(sea.retuned(&edited)).map(drop))?;
    let bake = sea.bake()?;
    let reopen = durations("opening", 5, |_| black_box(Sea::with_bake(sea.preset(), &bake)).map(drop))?;
    let single = durations("queries", ROUNDS, |_| {
        heights.iter_mut().zip(&points).for_each(|(height, point)| *height = surface.height_at(*point));
        black_box(&heights);
        Ok(())
    })?;
    let batch = durations("batches", ROUNDS, |_| {
        surface.heights_at(&points, black_box(&mut heights));
        Ok(())
    })?;
    let shared = durations("batches on two cores", ROUNDS, |_| {
        let ((first, second), (low, high)) =
            (points.split_at(POINTS / 2), black_box(&mut heights).split_at_mut(POINTS / 2));
        rayon::join(|| surface.heights_at(first, low), || surface.heights_at(second, high));
        Ok(())
    })?;
    let (single_ns, batch_ns) = (1e9 * median(single) / POINTS as f64, 1e9 * median(batch) / POINTS as f64);
    Ok(vec![
        ("reopen_ms", "Sea::with_bake", "ms", 1e3 * median(reopen)),
        ("snapshot_ms", "snapshot", "ms", 1e3 * median(snapshot)),
        ("retune_ms", "retune", "ms", 1e3 * median(retune)),
        ("query_ns", "height_at", "ns a point", single_ns),
        ("batch_query_ns", "heights_at", "ns a point", batch_ns),
        ("batch_speedup", "heights_at's speed-up", "times", single_ns / batch_ns),
        ("two_core_speedup", "and on two cores", "times", batch_ns / (1e9 * median(shared) / POINTS as f64)),
    ])
}

/// Among 100 wakes and 1,000 live splashes in the square kilometre about the camera, and far from them.
fn time_events(sea: &Sea, time: Time) -> Result<Vec<Figure>> {
    let (centre, size) = (sea.preset().camera().position.xz(), HullSize { length_m: 20.0, beam_m: 5.0, draft_m: 1.5 });
    let at = |index: u64| centre + scattered(1, index) * 500.0;
    let ago = |seconds: f64| time - Time::from_secs(seconds);
    let splashes = (0..1000).map(|index| {
        Splash { time: ago(index as f64 * 0.03), at: at(index), radius_m: 3.0, depth_m: 1.5, maker: 0 }.into()
    });
    let wake = |index: u64| {
        let velocity_mps = crate::sea::math::toward(137.5 * index as f64) * 5.0;
        Wake {
            track: [60.0, -60.0].map(|ago_s| (ago(ago_s), at(index) + velocity_mps * (20.0 - ago_s))).into(),
            size,
            maker: 0,
        }
        .into()
    };
    let (events, start, mut busy): (Vec<Event>, _, _) =
        (splashes.chain((1000..1100).map(wake)).collect(), Instant::now(), sea.clone());
    for event in events {
        busy = busy.with_event(event)?;
    }
    let adding_us = 1e6 * start.elapsed().as_secs_f64() / 1100.0;
    let snapshot = durations("snapshots", ROUNDS, |_| {
        black_box(busy.at(time));
        Ok(())
    })?;
    let (surfaces, mut heights) = ([sea.at(time), busy.at(time)], vec![0.0; POINTS]);
    let mut cost = |away_m: f64| -> Result<f64> {
        let points = Vec::from_iter((0..POINTS as u64).map(|index| centre + away_m + scattered(0, index) * 500.0));
        let turns = durations("events", 2 * ROUNDS, |round| {
            surfaces[round % 2].heights_at(&points, black_box(&mut heights));
            Ok(())
        })?;
        Ok(median(turns.chunks(2).map(|pair| pair[1] / pair[0]).collect()))
    };
    Ok(vec![
        ("add_event_us", "with_event", "µs", adding_us),
        ("busy_snapshot_ms", "snapshot, 1,100 events", "ms", 1e3 * median(snapshot)),
        ("busy_query_cost", "heights_at among them", "times", cost(0.0)?),
        ("quiet_query_cost", "and far from them", "times", cost(3000.0)?),
    ])
}

/// A step of crates that float 4 m apart in the sea's open water, on every core.
#[cfg(feature = "bodies")]
fn time_crates(sea: &Sea) -> Result<Vec<Figure>> {
    let step_ms = |count: u32| -> Result<f64> {
        let mut preset = sea.preset().clone();
        ["terrain", "release"].into_iter().try_for_each(|table| preset.remove(table))?;
        for table in ["lake.0", "river.0", "body.0"] {
            while preset.remove(table).is_ok() {}
        }
        let side = count.isqrt();
        let crates: String = (0..count)
            .map(|index| format!("\n[[body]]\nx_m = {}\nz_m = {}", 4 * (index % side), 4 * (index / side)))
            .collect();
        let sea = sea.retuned(&crate::Preset::from_toml(&format!("{}{crates}\n[release]", preset.to_toml()))?)?;
        let mut bodies = crate::bodies::Bodies::new(&sea, Time::ZERO)?;
        Ok(1e3
            * median(durations("crates", ROUNDS, |step| {
                bodies.advance_to(Time::from_secs((step as f64 + 0.5) / 60.0))
            })?))
    };
    Ok(vec![
        ("step_1000_crates_ms", "step of 1,000 crates", "ms", step_ms(1000)?),
        ("step_10000_crates_ms", "step of 10,000 crates", "ms", step_ms(10_000)?),
    ])
}

/// Gives the adapter's name. A frame lasts until the GPU has finished it.
#[cfg(feature = "render")]
fn time_frames(
    arguments: &Arguments,
    sea: &Sea,
    figures: &mut Vec<Figure>,
    passes: &mut Vec<(String, f64)>,
) -> Result<String> {
    use crate::render::{Gpu, Offscreen};

    let (start, camera, first) =
        (Instant::now(), arguments.shot.camera(sea.preset())?, arguments.time.on(sea.preset()));
    let (gpu, mut scene) = (Gpu::headless()?, crate::cli::scene::Scene::new(sea, first, first)?);
    let (mut offscreen, mut laps) = (Offscreen::new(&gpu, arguments.size)?, Vec::new());
    let mut draw = |index: usize, is_timed: bool| {
        let mut frame = scene.frame([(first + Time::from_secs(index as f64 / 60.0), camera); 2])?;
        frame.quality = arguments.shot.quality.unwrap_or_default();
        offscreen.renderer.set_timing(is_timed);
        offscreen.draw(&frame, 1)?;
        laps.extend(offscreen.renderer.pass_times());
        Ok(())
    };
    // The first frame compiles shaders and bakes the sky.
    draw(0, false)?;
    figures.push(("first_frame_ms", "first frame", "ms", 1e3 * start.elapsed().as_secs_f64()));
    let count = usize::from(arguments.frames);
    let seconds = durations("frames", count, |index| draw(index + 1, false))?;
    (1..=count.div_ceil(4)).try_for_each(|index| draw(count + index, true))?;
    figures.push(("frame_mean_ms", "frame, mean", "ms", 1e3 * seconds.iter().sum::<f64>() / count as f64));
    figures.push(("frame_ms", "frame", "ms", 1e3 * median(seconds)));
    figures.push(("gpu_memory_mb", "textures and buffers", "MB", offscreen.renderer.memory_bytes() as f64 / 1e6));
    let times_of = |name: &str| laps.iter().flatten().filter(|(own, _)| own == name).map(|(_, ms)| *ms).collect();
    passes.extend(laps.iter().take(1).flatten().map(|(name, _)| (name.clone(), median(times_of(name)))));
    Ok(gpu.name())
}
