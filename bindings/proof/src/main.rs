//! `waterline-proof PRESET` writes the transect that `test_same_bytes.py` describes.

use std::io::Write;

use waterline::events::Splash;
use waterline::glam::dvec2;
use waterline::{Preset, Sea, Time};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let preset = Preset::load(std::env::args_os().nth(1).ok_or("give a preset")?)?;
    let splash = Splash { time: Time::from_secs(8), at: dvec2(-400.0, -395.0), radius_m: 3.0, depth_m: 1.5, maker: 0 };
    let (sea, mut out) = (Sea::new(&preset)?.with_event(splash)?, std::io::stdout().lock());
    out.write_all(&sea.fingerprint().to_le_bytes())?;
    let points = Vec::from_iter((0..2000).map(|index| dvec2(1.0, 1.0) * (0.5 * f64::from(index) - 700.0)));
    for time_s in [12.5, 315_576_000.0] {
        let (now, mut values) = (sea.at(Time::from_secs(time_s)), vec![0.0; points.len()]);
        now.heights_at(&points, &mut values);
        for sample in points.iter().map(|point| now.sample_at(*point)) {
            values.extend([sample.normal.x, sample.velocity.y, sample.current.x, sample.breaking]);
        }
        values.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
    }
    Ok(out.flush()?)
}
