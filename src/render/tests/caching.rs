//! A frame depends on its inputs alone, and caches only save time.

use glam::uvec2;

use pollster::FutureExt;

use super::*;
use crate::Quality;
use crate::render::offscreen::target;
use crate::render::schedule::Product;
use crate::testing::{FAR, TEN_YEARS, over, preset, sea};

const SIZE: UVec2 = uvec2(160, 90);

#[test]
fn a_frame_alone_equals_that_frame_of_any_sequence() {
    let (gale, other) = (sea("gale", &[]), sea("sunset", &[]));
    let frame_at = |seconds: f64| {
        let camera = Camera::new(dvec3(FAR.x + 40.0 * seconds, 9.0, FAR.y), 285.0, -10.0);
        Frame::new(&gale, TEN_YEARS + Time::from_secs(seconds), camera)
    };
    let alone = offscreen(SIZE).picture(&frame_at(2.0), 1).unwrap();
    let mut offscreen = offscreen(SIZE);
    offscreen.draw(&Frame { quality: Quality::Low, ..frame_from(&other, 3000.0, -5.0, 60.0) }, 3).unwrap();
    let mut above_the_clouds = frame_at(2.0);
    above_the_clouds.camera.position.y = 3000.0;
    offscreen.draw(&above_the_clouds, 1).unwrap();
    assert!(offscreen.picture(&frame_at(2.0), 1).unwrap() == alone);
    for fps in [2, 7] {
        (0..2 * fps).for_each(|index| offscreen.draw(&frame_at(f64::from(index) / f64::from(fps)), 1).unwrap());
        assert!(offscreen.picture(&frame_at(2.0), 1).unwrap() == alone, "at {fps} frames a second");
    }
    assert!(offscreen.picture(&frame_at(2.1), 1).unwrap() != alone);
}

#[test]
fn the_sky_is_baked_again_only_where_its_inputs_change() {
    let (calm, mut offscreen) = (sea("calm", &[]), offscreen(SIZE));
    let mut bakes_for = |sets: &[&str], seconds: f64| {
        let sea = calm.retuned(&preset("calm", sets)).unwrap();
        offscreen.draw(&Frame::new(&sea, Time::from_secs(seconds), sea.preset().camera()), 1).unwrap();
        let bakes = dispatched(&offscreen.renderer).into_iter().filter_map(|entry| entry.strip_prefix("bake_"));
        let mut bakes = Vec::from_iter(bakes.filter(|name| *name != "slopes"));
        // A bake may run in strips.
        bakes.dedup();
        bakes
    };
    assert!(bakes_for(&[], 0.0).contains(&"transmittance"));
    assert_eq!(bakes_for(&["camera.heading_deg=90", "water.kind=murky"], 0.0), [""; 0]);
    assert_eq!(bakes_for(&[], 9.0), ["panorama"]);
    assert_eq!(bakes_for(&["sky.sun_elevation_deg=50"], 9.0), ["clear_sky", "cloud_light", "panorama"]);
}

#[test]
fn exposure_does_not_flicker_as_waves_and_glitter_move() {
    let (sea, mut offscreen) = (sea("breeze", &["sky.cloud_cover=0"]), offscreen(SIZE));
    let sky = [0.0, 0.4, 31.0].map(|seconds| {
        offscreen.linear(&Frame::new(&sea, Time::from_secs(seconds), sea.preset().camera()), 1).unwrap()[0]
    });
    assert!(sky[0][1] > 0.05 && sky[0] == sky[1] && sky[1] == sky[2]);
}

#[test]
fn a_host_with_default_limits_gets_srgb_exactly_once_and_the_depth_that_parity_checks() {
    let (mut gpu, sea) = (Gpu::headless().unwrap(), sea("gale", &[]));
    (gpu.device, gpu.queue) = pollster::block_on(gpu.adapter.request_device(&Default::default())).unwrap();
    let markers = [dvec3(-10.0, 3.0, -3.0)];
    let (frame, mut offscreen) =
        (Frame::new(&sea, Time::ZERO, sea.preset().camera()), Offscreen::new(&gpu, SIZE).unwrap());
    let (color, depth) = (target(&gpu, SIZE, wgpu::TextureFormat::Rgba8UnormSrgb), target(&gpu, SIZE, DEPTH_FORMAT));
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8UnormSrgb);
    // A host may abandon an encoder.
    renderer.draw(&mut gpu.encoder(), &frame, &Targets::new(&color, &depth)).unwrap();
    let mut draw = |frame: &Frame<'_>, offscreen: &Offscreen| {
        let mut encoder = gpu.encoder();
        renderer.draw(&mut encoder, frame, &Targets::new(&color, &depth)).unwrap();
        gpu.finish(encoder).block_on().unwrap();
        offscreen.read::<[u8; 4]>(&color).block_on().unwrap()
    };
    let (overlaid, encoded_by_target) =
        (draw(&Frame { wireframe: true, markers: &markers, ..frame }, &offscreen), draw(&frame, &offscreen));
    assert!(overlaid != encoded_by_target);
    let encoded_by_shader = offscreen.picture(&frame, 1).unwrap();
    assert!(
        encoded_by_target.as_flattened().iter().zip(encoded_by_shader.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    );

    offscreen.run(&frame, &frame.patch().unwrap(), Product::WaterDepth).block_on().unwrap();
    let checked = offscreen.last_depths(&frame).block_on().unwrap().into_iter().map(|(_, depth_m)| depth_m);
    assert!(
        checked.eq(offscreen
            .read::<f32>(&depth)
            .block_on()
            .unwrap()
            .into_iter()
            .map(|depth| (depth > 0.0).then(|| NEAR_M / f64::from(depth))))
    );
}

#[test]
fn memory_does_not_grow_with_frames_or_with_changes_of_preset() {
    let (mut offscreen, first) = (offscreen(uvec2(48, 27)), sea("gale", &["flotsam.per_km2=500"]));
    let mut bytes_after = |round: u32| {
        for speed_mps in [3, 12, 25] {
            let mut preset = first.preset().clone();
            preset.set("wind.speed_mps", speed_mps).unwrap();
            let sea = first.retuned(&preset).unwrap();
            let frame = Frame {
                quality: crate::Quality::Low,
                time: Time::from_secs(round),
                ..frame_from(&sea, 6.0, -8.0, 50.0)
            };
            offscreen.draw(&frame, 1).unwrap();
        }
        offscreen.renderer.memory_bytes()
    };
    let bytes: Vec<u64> = (0..12).map(&mut bytes_after).collect();
    assert!(bytes[11] < bytes[1] + 10_000 && bytes[11] < 256_000_000, "{bytes:?}");
}

#[test]
fn a_coast_that_was_retuned_is_drawn_as_a_fresh_one() {
    // Woods stop above high water, so the tide's range reaches into the land's maps.
    let slope = |point: glam::DVec2| -point.y / 25.0 - 2.0;
    let first =
        over(&["terrain.woods=1", "tide.range_m=0.4", "wind.speed_mps=9"], glam::DVec2::splat(400.0), 8.0, slope);
    let mut played = offscreen(SIZE);
    let mut last = played.picture(&frame_from(&first, 40.0, -20.0, 60.0), 1).unwrap();
    let (mut preset, mut sea) = (first.preset().clone(), first);
    for (key, value) in [("tide.range_m", 6.0), ("sky.sun_elevation_deg", 9.0), ("terrain.woods", 0.2)] {
        preset.set(key, value).unwrap();
        sea = sea.retuned(&preset).unwrap();
        let frame = frame_from(&sea, 40.0, -20.0, 60.0);
        let picture = played.picture(&frame, 1).unwrap();
        assert!(picture == offscreen(SIZE).picture(&frame, 1).unwrap() && picture != last, "{key}");
        last = picture;
    }
}

#[test]
fn a_sky_from_bytes_equals_its_file_and_deleting_the_file_fails_no_frame() {
    let (folder, mut offscreen) = (tempfile::tempdir().unwrap(), offscreen(SIZE));
    let path = folder.path().join("sky.hdr");
    image::Rgb32FImage::from_fn(64, 32, |x, _| image::Rgb([x as f32 / 20.0, 1.0, 2.0])).save(&path).unwrap();
    let (plain, mut preset) = (sea("calm", &[]), preset("calm", &[]));
    preset.name_file("sky.file", &path).unwrap();
    let (named, sky) =
        (plain.retuned(&preset).unwrap(), SkyPicture::from_bytes(&std::fs::read(&path).unwrap()).unwrap());
    let from_file = offscreen.picture(&frame_from(&named, 5.0, 0.0, 60.0), 1).unwrap();
    std::fs::remove_file(&path).unwrap();
    let frame = frame_from(&plain, 5.0, 0.0, 60.0);
    assert!(offscreen.picture(&frame_from(&named, 5.0, 0.0, 60.0), 1).unwrap() == from_file);
    assert!(offscreen.picture(&frame, 1).unwrap() != from_file);
    assert!(offscreen.picture(&Frame { sky: Some(&sky), ..frame }, 1).unwrap() == from_file);
}

#[test]
fn after_warming_up_no_pipeline_is_built_as_wind_boats_and_a_dive_arrive() {
    let (calm, mut offscreen) = (sea("", &["sky.cloud_cover=0"]), offscreen(uvec2(32, 18)));
    let gale = calm.retuned(&preset("gale", &["flotsam.per_km2=500"])).unwrap();
    let hull = crate::afloat::Hull::cuboid(dvec3(2.0, 1.0, 5.0)).unwrap();
    let boats = [Boat::new(&hull, dvec3(0.0, 0.0, -9.0), glam::DQuat::IDENTITY)];
    let low = |sea, height_m| Frame { quality: Quality::Low, ..frame_from(sea, height_m, -5.0, 60.0) };
    let helper = offscreen.renderer.another_view();
    std::thread::scope(|scope| scope.spawn(|| helper.warm_up(&low(&calm, 30.0))).join().unwrap());
    let warmed = offscreen.renderer.schedule.gpu.variant_count();
    for frame in [low(&calm, 30.0), low(&gale, 3000.0), Frame { boats: &boats, ..low(&gale, 1.0) }, low(&gale, -9.0)] {
        offscreen.draw(&frame, 1).unwrap();
        assert_eq!(offscreen.renderer.schedule.gpu.variant_count(), warmed);
    }
}
