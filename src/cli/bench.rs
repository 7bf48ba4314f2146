//! `waterline bench`

use std::hint::black_box;
use std::time::Instant;

use glam::DVec2;
use serde_json::json;

use super::arguments::Overrides;
use super::output::{Outcome, print, progress};
use crate::sea::math::scattered;
use crate::{Result, Sea, Time};

const POINTS: usize = 100_000;
const SQUARE_M: f64 = 1000.0;
const ROUNDS: usize = 21;

/// Times the snapshot, the queries and a frame. Each figure is a median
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
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::arguments::size)]
    size: glam::UVec2,
    /// How many frames to time, a sixtieth of a second apart; 0 needs no GPU
    #[cfg(feature = "render")]
    #[arg(long, value_name = "N", default_value_t = 20)]
    frames: u16,
    #[cfg(feature = "render")]
    #[command(flatten)]
    viewpoint: super::arguments::Viewpoint,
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

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sea = arguments.overrides.sea(&arguments.preset)?;
    let mut figures = time_model(&sea)?;
    let mut report = json!({ "preset": arguments.preset, "frame_ms": null });
    let mut heading = arguments.preset.clone();
    #[cfg(feature = "render")]
    if arguments.frames > 0 {
        let (adapter, seconds) = time_frames(arguments, &sea)?;
        let (size, quality) = (
            format!("{}x{}", arguments.size.x, arguments.size.y),
            arguments.viewpoint.quality.unwrap_or_default().name(),
        );
        figures.push(("frame_mean_ms", "frame, mean", "ms", 1e3 * seconds.iter().sum::<f64>() / seconds.len() as f64));
        figures.push(("frame_ms", "frame", "ms", 1e3 * median(seconds)));
        heading += &format!(", {size} on {quality}, {adapter}");
        (report["adapter"], report["size"], report["quality"]) = (adapter.into(), size.into(), quality.into());
    }
    if arguments.json {
        figures.drain(..).for_each(|(key, _, _, figure)| report[key] = figure.into());
        return print(report);
    }
    figures.into_iter().for_each(|(_, label, unit, figure)| heading += &format!("\n{label:24}{figure:>10.2} {unit}"));
    print(heading)
}

/// Each figure's JSON key, label, unit and value.
fn time_model(sea: &Sea) -> Result<Vec<(&'static str, &'static str, &'static str, f64)>> {
    let points: Vec<DVec2> = (0..POINTS as u64).map(|index| scattered(0, index) * SQUARE_M / 2.0).collect();
    let mut heights = vec![0.0; POINTS];
    let surface = sea.at(Time::from_secs(3));
    let mut edited = sea.preset().clone();
    edited.set("water.choppiness", 0.987)?;

    let snapshot = durations("snapshots", 10 * ROUNDS, |round| {
        black_box(sea.at(Time::from_secs(round as f64 / 60.0)));
        Ok(())
    })?;
    let retune = durations("retuning", ROUNDS, |_| black_box(sea.retuned(&edited)).map(drop))?;
    let single = durations("queries", ROUNDS, |_| {
        heights.iter_mut().zip(&points).for_each(|(height, point)| *height = surface.height_at(*point));
        black_box(&heights);
        Ok(())
    })?;
    let batch = durations("batches", ROUNDS, |_| {
        surface.heights_at(&points, black_box(&mut heights));
        Ok(())
    })?;
    let (single_ns, batch_ns) = (1e9 * median(single) / POINTS as f64, 1e9 * median(batch) / POINTS as f64);
    Ok(vec![
        ("snapshot_ms", "snapshot", "ms", 1e3 * median(snapshot)),
        ("retune_ms", "retune", "ms", 1e3 * median(retune)),
        ("query_ns", "height_at", "ns a point", single_ns),
        ("batch_query_ns", "heights_at", "ns a point", batch_ns),
        ("batch_speedup", "heights_at's speed-up", "times", single_ns / batch_ns),
    ])
}

/// The adapter's name, and each frame's seconds up to the GPU's having finished it.
#[cfg(feature = "render")]
fn time_frames(arguments: &Arguments, sea: &Sea) -> Result<(String, Vec<f64>)> {
    use crate::render::{Frame, Gpu, Offscreen};

    let camera = arguments.viewpoint.camera(sea.preset())?;
    let gpu = Gpu::headless()?;
    let mut offscreen = Offscreen::new(&gpu, arguments.size)?;
    let mut draw = |index: usize| {
        let mut frame = Frame::new(sea, Time::from_secs(3.0 + index as f64 / 60.0), camera);
        frame.quality = arguments.viewpoint.quality.unwrap_or_default();
        offscreen.draw(&frame, 1)
    };
    // The first frame compiles shaders and bakes the sky.
    draw(0)?;
    Ok((gpu.name(), durations("frames", arguments.frames.into(), |index| draw(index + 1))?))
}
