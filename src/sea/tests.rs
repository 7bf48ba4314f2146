use fearless_simd::Level;
use glam::{DVec3, Vec3Swizzles, dvec2, dvec3};

use super::measure::Heights;
use super::*;
use crate::events::{Event, HullSize, Splash, Wake};
use crate::testing::{FAR, TEN_YEARS, assert_near, points, preset, rms, sea};

/// Both kinds of wave at once.
fn mixed() -> Sea {
    sea("gale", &["noise.amplitude_m=0.12"])
}

/// With splashes and wakes about the origin, ten years on.
fn stirred(sea: &Sea) -> Sea {
    let then = TEN_YEARS - Time::from_secs(8);
    let events = points(40, DVec2::ZERO, 500.0).into_iter().flat_map(|at| {
        let track = vec![(then - Time::from_secs(30), at), (TEN_YEARS, at + 100.0)];
        let wake = Wake { track, size: HullSize { length_m: 20.0, beam_m: 5.0, draft_m: 1.5 }, maker: 0 };
        [Splash { time: then, at, radius_m: 4.0, depth_m: 1.0, maker: 0 }.into(), wake.into()]
    });
    sea.with_events(events.collect::<Vec<Event>>()).unwrap()
}

#[test]
fn an_empty_preset_is_still_water_five_centimetres_below_its_level() {
    let sample = sea("", &["water.level_m=2"]).at(TEN_YEARS).sample_at(FAR);
    assert_eq!((sample.height, sample.rest, sample.normal, sample.velocity), (1.95, 1.95, DVec3::Y, DVec3::ZERO));
}

#[test]
fn the_noise_sea_has_its_published_statistics() {
    let ocean = Heights::sample(&sea("classic", &[]), DVec2::ZERO, Time::ZERO, 200, || ());
    assert_eq!(ocean.count(), 2_000_000);
    assert!((0.02..0.09).contains(&ocean.mean_displacement_m()));
    assert_near(ocean.mean_displacement_m(), 0.053, 0.003);
    assert_near(ocean.quantile_m(0.99), 0.15, 0.01);
    assert_near(ocean.quantile_m(1.0), 0.31, 0.02);
    assert_near(1e5 * ocean.share_above(0.25), 3.0, 1.5);
    assert_near(
        Heights::sample(&sea("classic", &["noise.amplitude_m=0.015"]), DVec2::ZERO, Time::ZERO, 200, || ())
            .quantile_m(1.0),
        0.04,
        0.005,
    );
}

#[test]
fn no_sea_comes_round_again() {
    for name in ["classic", "breeze"] {
        let (sea, points) = (sea(name, &[]), points(500, DVec2::ZERO, 2000.0));
        let heights = |seconds: f64| {
            let surface = sea.at(Time::from_secs(seconds));
            points.iter().map(|point| surface.height_at(*point)).collect::<Vec<_>>()
        };
        let (start, deviation) = (heights(0.0), sea.state().significant_height_m / 4.0);
        for seconds in
            (6..30).map(|power| f64::from(1 << power)).chain([100.0, 200.0, 1000.0, 3600.0, 4_294.967_296, 86_400.0])
        {
            assert!(
                rms(heights(seconds).iter().zip(&start).map(|(a, b)| a - b)) > deviation,
                "{name} after {seconds} s"
            );
        }
    }
}

#[test]
fn every_simd_width_batch_size_and_thread_gives_the_same_bytes() {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels
        .extend(Level::new().as_sse4_2().map(Level::Sse4_2).into_iter().chain(Level::new().as_avx2().map(Level::Avx2)));
    let open = [sea("classic", &[]), sea("hurricane", &[]), mixed()].map(|sea| (sea, points(2000, FAR, 3000.0)));
    let coasts = ["beach", "tidal-strait"].map(|name| (stirred(&sea(name, &[])), points(2000, DVec2::ZERO, 600.0)));
    for (sea, points) in open.into_iter().chain(coasts) {
        let reference = Surface::new(sea.conditions_at(TEN_YEARS), Level::baseline());
        let expected: Vec<u64> = points.iter().map(|point| reference.height_at(*point).to_bits()).collect();
        for level in &levels {
            let surface = Surface::new(sea.conditions_at(TEN_YEARS), *level);
            for batch in [1, 7, 45, 1000] {
                let mut heights = vec![0.0; points.len()];
                std::thread::scope(|scope| {
                    for (points, heights) in points.chunks(1000).zip(heights.chunks_mut(1000)) {
                        scope.spawn(|| {
                            points
                                .chunks(batch)
                                .zip(heights.chunks_mut(batch))
                                .for_each(|(points, heights)| surface.heights_at(points, heights))
                        });
                    }
                });
                assert!(
                    heights.iter().map(|height| height.to_bits()).eq(expected.iter().copied()),
                    "{level:?}, batches of {batch}"
                );
            }
            assert_eq!(surface.sample_at(points[0]), reference.sample_at(points[0]));
            assert_eq!(surface.sample_at(points[0]).height.to_bits(), expected[0]);
        }
    }
}

#[test]
fn a_point_that_is_nowhere_gives_nan_and_spares_its_neighbours() {
    let surface = mixed().at(Time::from_micros(i64::MAX));
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let (point, mut batch, mut heights) = (dvec2(1.0, bad), points(40, DVec2::ZERO, 50.0), [0.0; 40]);
        batch[5] = point;
        surface.heights_at(&batch, &mut heights);
        assert!(heights[5].is_nan() && heights.iter().filter(|height| height.is_finite()).count() == 39);
        assert!(
            surface.height_at(point).is_nan()
                && surface.sample_at(point).normal.is_nan()
                && surface.orbital_velocity_at(point, 1.0).is_nan()
        );
        assert!(surface.drawn_height_at(point, &surface.sea.preset.camera(), crate::Quality::High).is_nan());
        assert_eq!(surface.raycast(dvec3(bad, 30.0, 0.0), DVec3::NEG_Y, f64::INFINITY), None);
    }
}

#[test]
fn the_noise_seas_slope_comes_from_samples_35_cm_away() {
    let surface = sea("classic", &[]).at(Time::from_secs(4));
    for point in points(100, FAR, 100.0) {
        let slope = |axis: DVec2| (surface.height_at(point + axis * 0.35) - surface.height_at(point)) / 0.35;
        assert!(
            surface.sample_at(point).normal.distance(dvec3(-slope(DVec2::X), 1.0, -slope(DVec2::Y)).normalize()) < 1e-6
        );
    }
}

#[test]
fn normals_and_velocities_agree_with_differences_in_space_and_time() {
    // A smooth noise sea, since its normal is a difference over 35 cm by design.
    for sea in [
        sea("gale", &["water.choppiness=1"]),
        sea("breeze", &["water.depth_m=3", "water.choppiness=1"]),
        sea("", &["noise.wavelength_m=400", "noise.amplitude_m=1", "noise.speed_mps=20"]),
    ] {
        let step = Time::from_micros(2000);
        let [before, now, after] = [TEN_YEARS - step, TEN_YEARS, TEN_YEARS + step].map(|time| sea.at(time));
        for point in points(300, FAR, 500.0) {
            let sample = now.sample_at(point);
            let slope = |axis: DVec2| (now.height_at(point + axis * 0.01) - now.height_at(point - axis * 0.01)) / 0.02;
            assert!(sample.normal.distance(dvec3(-slope(DVec2::X), 1.0, -slope(DVec2::Y)).normalize()) < 0.003);
            // Water at the surface stays at the surface.
            let carried = sample.velocity.xz() * step.as_secs();
            assert_near(
                (after.height_at(point + carried) - before.height_at(point - carried)) / (2.0 * step.as_secs()),
                sample.velocity.y,
                0.01,
            );
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_water_that_a_fine_march_finds() {
    let (surface, mut random) = (mixed().at(Time::from_secs(9)), fastrand::Rng::with_seed(3));
    let clearance = |point: DVec3| point.y - surface.height_at(point.xz());
    let mut hits = 0;
    for start in points(60, FAR, 500.0) {
        let origin = dvec3(start.x, random.f64() * 16.0 - 8.0, start.y);
        let direction = dvec3(random.f64() - 0.5, (random.f64() - 0.5) * 0.3, random.f64() - 0.5).normalize();
        let marched = (0..15_000)
            .map(|step| origin + direction * f64::from(step) * 0.01)
            .find(|point| clearance(*point) * clearance(origin) < 0.0);
        let hit = surface.raycast(origin, direction * 3.0, 150.0);
        assert_eq!(hit.is_some(), marched.is_some());
        if let Some((hit, marched)) = hit.zip(marched) {
            assert!(hit.distance(marched) < 0.011 && clearance(hit).abs() < 1e-4);
            hits += 1;
        }
    }
    assert!((15..50).contains(&hits), "{hits}");
    assert_eq!(surface.raycast(dvec3(0.0, 50.0, 0.0), DVec3::X, f64::INFINITY), None);
    let on_still_water =
        sea("", &[]).at(Time::ZERO).raycast(dvec3(0.0, 999.95, 0.0), dvec3(1.0, -1.0, 0.0), f64::INFINITY).unwrap();
    assert!(on_still_water.distance(dvec3(1000.0, -0.05, 0.0)) < 1e-4);
}

#[test]
fn a_retuned_sea_is_the_sea_that_its_preset_builds() {
    let gale = sea("gale", &[]);
    for set in [
        "wind.speed_mps=12",
        "seed=1",
        "water.depth_m=20",
        "water.choppiness=0.2",
        "water.level_m=3",
        "swell.0.height_m=2",
        "sky.cloud_cover=0",
    ] {
        let sample = |sea: Sea| sea.at(TEN_YEARS).sample_at(FAR);
        assert_eq!(sample(gale.retuned(&preset("gale", &[set])).unwrap()), sample(sea("gale", &[set])), "{set}");
    }
    assert!(Arc::ptr_eq(&gale.retuned(&preset("gale", &["sky.cloud_cover=0"])).unwrap().spectral, &gale.spectral));
}

#[test]
fn a_blend_runs_from_one_sea_to_the_other() {
    let sets = ["water.choppiness=0", "wind.speed_mps=6", "wind.from_deg=10"];
    let (calm, storm) = (sea("gale", &sets), sea("gale", &sets[..1]));
    let height = |sea: &Sea| sea.at(TEN_YEARS).height_at(FAR);
    let blend = |weight: f64| calm.blended(&storm, weight).unwrap();
    assert_eq!([height(&blend(0.0)), height(&blend(1.0))], [height(&calm), height(&storm)]);
    let energy = |sea: &Sea| Heights::sample(sea, FAR, TEN_YEARS, 6, || ()).significant_height_m().powi(2);
    assert_near(energy(&blend(0.25)) / (0.75 * energy(&calm) + 0.25 * energy(&storm)), 1.0, 0.04);
    assert_eq!(height(&blend(0.5).retuned(calm.preset()).unwrap()), height(&calm));
    assert!(calm.blended(&storm, f64::NAN).is_err() && calm.blended(&sea("breeze", &[]), 0.5).is_err());
}

#[test]
fn beaufort_numbers_follow_the_scale() {
    for (speed, number) in [("0", 0), ("1", 1), ("5.4", 3), ("5.5", 4), ("10", 5), ("19", 8), ("40", 12)] {
        assert_eq!(sea("", &[&format!("wind.speed_mps={speed}"), "wind.from_deg=33"]).state().beaufort, number);
    }
}
