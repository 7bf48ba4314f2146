//! The process's memory over 10,000 small frames and 1,000 changes of preset. With a software driver,
//! that holds the GPU's memory too. Linux only.
//!
//! `cargo bench --bench endurance`

use waterline::glam::uvec2;
use waterline::render::{Frame, Gpu, Offscreen};
use waterline::{Preset, Quality, Sea, Time};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut preset = Preset::from_toml("[wind]\n[sky]\ncloud_cover = 0")?;
    let (mut sea, mut offscreen) = (Sea::new(&preset)?, Offscreen::new(&Gpu::headless()?, uvec2(16, 9))?);
    for change in 1..=1000 {
        preset.set("wind.speed_mps", if change % 10 == 0 { 15.0 } else { 2.0 } + f64::from(change) / 1000.0)?;
        sea = sea.retuned(&preset)?;
        for index in 0..10 {
            let mut frame = Frame::new(&sea, Time::from_secs(f64::from(10 * change + index) / 60.0), preset.camera());
            frame.quality = Quality::Low;
            offscreen.picture(&frame, 1)?;
        }
        if change % 100 == 0 {
            let status = std::fs::read_to_string("/proc/self/status")?;
            println!(
                "{:5} frames: {}",
                10 * change,
                status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or_default()
            );
        }
    }
    Ok(())
}
