//! Draws a picture with no window, and asks what each pixel sees.
//!
//! `cargo run --release --example offscreen`

use waterline::glam::{Vec3Swizzles, uvec2};
use waterline::render::{Frame, Gpu, Offscreen};
use waterline::{Preset, Sea, Time};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (preset, size, time) = (Preset::built_in("sunset")?, uvec2(960, 540), Time::from_secs(5));
    let sea = Sea::new(&preset)?;
    let mut offscreen = Offscreen::new(&Gpu::headless()?, size)?;
    let frame = Frame::new(&sea, time, preset.camera());

    let pixels = offscreen.picture(&frame, 1)?;
    image::save_buffer("offscreen.png", pixels.as_flattened(), size.x, size.y, image::ColorType::Rgba8)?;

    let nearest = offscreen.hits(&frame)?.pop().flatten().ok_or("the last pixel is sky")?;
    let asked_m = sea.at(time).height_at(nearest.position.xz());
    println!(
        "Wrote offscreen.png. Its last pixel is water at {:.3} m, where the CPU says {asked_m:.3} m",
        nearest.position.y
    );
    Ok(())
}
