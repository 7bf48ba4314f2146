//! The shaded surface against measurements of real seas, and against itself at more samples.

use glam::{Vec3Swizzles, uvec2};

use super::*;
use crate::testing::{assert_near, sea};

/// The water from straight above, at a few places and times.
fn from_above(offscreen: &mut Offscreen, sea: &Sea, height_m: f64, views: u32) -> Vec<Hit> {
    let view = |index: u32| {
        let mut frame = frame_from(sea, height_m, -90.0, 70.0);
        (frame.camera.position.x, frame.time) = (f64::from(index) * 917.0, Time::from_secs(index / 4 * 37));
        offscreen.hits(&frame).unwrap()
    };
    (0..views).flat_map(view).map(Option::unwrap).collect()
}

#[test]
fn slope_variance_follows_cox_and_munk_at_every_distance() {
    let mut offscreen = offscreen(uvec2(160, 160));
    for wind_mps in [3.0, 5.0, 8.0, 11.0, 15.0] {
        let (sea, law) = (sea("", &[&format!("wind.speed_mps={wind_mps}")]), 0.003 + 0.00512 * wind_mps);
        let mut resolved_shares = Vec::new();
        for (height_m, views) in [(12.0, 40), (150.0, 8), (3000.0, 1)] {
            let hits = from_above(&mut offscreen, &sea, height_m, views);
            let resolved = mean(hits.iter().map(|hit| (hit.normal.xz() / hit.normal.y).length_squared()));
            assert_near(resolved + mean(hits.iter().map(|hit| hit.unresolved_slope_variance)), law, 0.15 * law);
            resolved_shares.push(resolved / law);
        }
        assert!(resolved_shares[0] > 0.4 && resolved_shares[2] < 0.15, "{resolved_shares:?}");
    }
}

#[test]
fn whitecap_cover_is_within_a_factor_of_two_of_monahans() {
    let mut offscreen = offscreen(uvec2(256, 256));
    for (wind_mps, fetch_km) in [(7.0, 20), (7.0, 500), (10.0, 100), (14.0, 50), (20.0, 20), (20.0, 500)] {
        let sea = sea("", &[&format!("wind.speed_mps={wind_mps}"), &format!("wind.fetch_km={fetch_km}")]);
        for (height_m, views) in [(100.0, 4), (4000.0, 1)] {
            let ratio = mean(from_above(&mut offscreen, &sea, height_m, views).iter().map(|hit| hit.foam))
                / (3.84e-6 * f64::powf(wind_mps, 3.41));
            assert!((0.5..2.0).contains(&ratio), "{wind_mps} m/s, {fetch_km} km, from {height_m} m: {ratio}");
        }
    }
    assert!(
        from_above(&mut offscreen, &sea("", &["wind.speed_mps=3", "swell.0.height_m=4"]), 100.0, 1)
            .iter()
            .all(|hit| hit.foam == 0.0)
    );
}

#[test]
fn foam_starts_on_crests_and_thins_over_seconds_with_no_jump() {
    let (sea, mut offscreen) = (sea("", &["wind.speed_mps=11", "water.choppiness=0"]), offscreen(uvec2(500, 500)));
    let mut foam_at = |seconds: f64| -> Vec<Hit> {
        let frame = Frame { time: Time::from_secs(seconds), ..frame_from(&sea, 300.0, -90.0, 40.0) };
        offscreen.hits(&frame).unwrap().into_iter().flatten().collect()
    };
    let (before, now) = (foam_at(19.0), foam_at(20.0));
    let fresh: Vec<usize> =
        (0..now.len()).filter(|pixel| now[*pixel].foam > 0.6 && before[*pixel].foam < 0.1).collect();
    let height_m = mean(fresh.iter().map(|pixel| now[*pixel].position.y as f32));
    assert!(fresh.len() > 10 && height_m > 0.2, "{} pixels at {height_m} m", fresh.len());
    let left = [21.5, 23.0, 27.0].map(|seconds| {
        let later = foam_at(seconds);
        mean(fresh.iter().map(|pixel| later[*pixel].foam))
    });
    assert!(left[0] > left[1] && left[1] > 0.08 && left[2] < 0.05, "{left:?}");
    // The foam clock starts a new bar between these two.
    assert!(foam_at(19.9999).iter().zip(&now).all(|(a, b)| (a.foam - b.foam).abs() < 0.05));
}

#[test]
fn the_horizon_has_no_stray_row_from_any_height() {
    let (size, mut offscreen) = (uvec2(96, 240), offscreen(uvec2(96, 240)));
    for (name, even) in [("classic", "noise.ripple_wind_mps=0"), ("", "wind.gustiness=0")] {
        let light_air = if name.is_empty() { "wind.speed_mps=1.5" } else { "noise.amplitude_m=0.015" };
        let sea = sea(name, &["sky.cloud_cover=0", "sky.sun_bearing_deg=180", even, light_air]);
        for height_m in [0.1, 3.0, 300.0, 10_000.0] {
            let frame = frame_from(&sea, height_m, 0.0, 20.0);
            let hits = offscreen.hits(&frame).unwrap();
            assert!(
                hits[120 * 96..].iter().all(Option::is_some) && hits[..119 * 96].iter().all(Option::is_none),
                "{name} from {height_m} m"
            );
            let rows: Vec<f64> = radiance(&mut offscreen, frame, 1)
                .chunks(size.x as usize)
                .map(|row| mean(row.iter().map(|pixel| pixel.y)))
                .collect();
            for [above, row, below] in rows[110..125].array_windows() {
                assert!(
                    *row < 1.05 * above.max(*below) && *row > 0.95 * above.min(*below),
                    "{name} from {height_m} m: {:?}",
                    &rows[110..125]
                );
            }
        }
    }
}

#[test]
fn far_water_is_as_bright_with_one_sample_as_with_sixteen() {
    let (size, mut offscreen) = (uvec2(384, 216), offscreen(uvec2(384, 216)));
    // A small picture's few sparks are a noisy sample, so the seas with a glitter path get several instants.
    for (name, instants) in [("breeze", 4), ("sunset", 4), ("classic", 2), ("trade-winds", 1)] {
        let (sea, mut sums) = (sea(name, &[]), [0.0; 2]);
        for instant in 0..instants {
            let frame = Frame::new(&sea, Time::from_secs(10 + 20 * instant), sea.preset().camera());
            let is_far: Vec<bool> =
                offscreen.hits(&frame).unwrap().iter().map(|hit| hit.is_some_and(|hit| hit.depth_m > 40.0)).collect();
            // The first row of water shares its pixels with the sky.
            let far: Vec<usize> = (size.x as usize..is_far.len())
                .filter(|index| is_far[*index] && is_far[index - size.x as usize])
                .collect();
            assert!(far.len() > 1000);
            for (sum, samples) in sums.iter_mut().zip([1, 16]) {
                let pixels = radiance(&mut offscreen, frame, samples);
                *sum += mean(far.iter().map(|index| pixels[*index].y));
            }
        }
        assert!((sums[0] / sums[1] - 1.0).abs() < 0.05, "{name}: {sums:?}");
    }
}
