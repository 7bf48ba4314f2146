//! Adds the sea to a host that has its own device, camera, targets, sky and tone mapping. All that
//! is about the sea is in this file.
//!
//! `cargo run --release --example embed`

mod host;

use waterline::afloat::Hull;
use waterline::glam::{DQuat, dvec2, dvec3, uvec2};
use waterline::render::{Boat, Frame, Gpu, Renderer, ShadowMap, Targets};
use waterline::{Camera, Preset, Sea, Time};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Any device with wgpu's default limits will do.
    let gpu = Gpu::headless()?;
    let (device, queue, size) = (gpu.device(), gpu.queue(), uvec2(960, 540));

    // Once. The host's shader floats a row of cubes by calling `waterline_height`.
    let sea = Sea::new(&Preset::from_toml(
        "[water]\nkind = 'tropical'\n[wind]\nspeed_mps = 3\nfetch_km = 2\n[sky]\ncloud_cover = 0\nsun_bearing_deg = 235\nsun_elevation_deg = 35",
    )?)?;
    let mut water = Renderer::new(device, queue, host::COLOR_FORMAT);
    let host = host::Host::new(device, queue, size, &Renderer::height_wgsl(1), &water.height_layout());
    let hull = Hull::cuboid(host::PUNT_M)?;

    // Each frame.
    let (time, camera) = (Time::from_secs(30), Camera::new(dvec3(7.0, 5.0, 9.0), 322.0, -19.0));
    let track: Vec<_> =
        (0..30).map(|second| (Time::from_secs(second), dvec2(0.0, -3.0 * f64::from(30 - second)))).collect();
    let mut punt = Boat::new(&hull, dvec3(0.0, sea.at(time).height_at(dvec2(0.0, 0.0)) + 0.1, 0.0), DQuat::IDENTITY);
    punt.track = &track;
    let boats = [punt];
    let mut frame = Frame::new(&sea, time, camera);
    (frame.boats, frame.draws_sky, frame.tone_maps, frame.exposure_ev100) = (&boats, false, false, Some(14.0));

    let light = water.read_light(&frame)?.wait()?;
    let scene =
        host::Scene { eye: camera.position, punt: punt.position, light, group_1: water.height_bindings(&frame)? };

    // With no more than its colour and depth, the host's things reflect and cast shadows as far as they are in view.
    let (canvas, mut encoder) = (host.canvas(), device.create_command_encoder(&Default::default()));
    let mut targets = Targets::new(&canvas.color, &canvas.depth);
    host.draw(&mut encoder, &scene, &canvas, frame.view_projection(size), false);
    water.draw_over(&mut encoder, &frame, &targets)?;
    host.tone_map_and_save(encoder, &canvas, "embed.png")?;

    // A mirror picture and a shadow map add what is hidden or out of view.
    let (mirror, from_sun, mut encoder) =
        (host.canvas(), host.canvas(), device.create_command_encoder(&Default::default()));
    let view_projection = host::sun_view_projection(&light, -camera.position.as_vec3());
    host.draw(&mut encoder, &scene, &mirror, frame.mirror_view_projection(size), true);
    host.draw(&mut encoder, &scene, &from_sun, view_projection, false);
    host.draw(&mut encoder, &scene, &canvas, frame.view_projection(size), false);
    targets.mirror = Some(&mirror.color);
    targets.shadow_map = Some(ShadowMap { depth: &from_sun.depth, view_projection });
    water.draw_over(&mut encoder, &frame, &targets)?;
    host.tone_map_and_save(encoder, &canvas, "embed-lent.png")?;
    println!("Wrote embed.png and embed-lent.png");
    Ok(())
}
