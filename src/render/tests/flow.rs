use glam::{DVec2, Vec3Swizzles, uvec2};

use super::*;
use crate::testing::{over, sea};

fn correlation(a: &[f32], b: &[f32]) -> f64 {
    let [a_mean, b_mean] = [a, b].map(|values| mean(values.iter().copied()) as f32);
    let moment = |a: &[f32], a_mean: f32, b: &[f32], b_mean: f32| {
        mean(a.iter().zip(b).map(|(a, b)| (a - a_mean) * (b - b_mean)))
    };
    moment(a, a_mean, b, b_mean) / (moment(a, a_mean, a, a_mean) * moment(b, b_mean, b, b_mean)).sqrt()
}

#[test]
fn the_water_is_ruffled_where_wind_at_has_a_gust() {
    let sea = sea(
        "",
        &["weather.0.wind_mps=3", "weather.1.time_s=20", "weather.1.wind_mps=5", "weather.1.wind_from_deg=180"],
    );
    let (frame, surface) = (frame_from(&sea, 500.0, -90.0, 60.0), sea.at(Time::from_secs(10)));
    let hits = offscreen(uvec2(128, 128)).hits(&frame).unwrap().into_iter().flatten();
    let (drawn, asked): (Vec<f32>, Vec<f32>) =
        hits.map(|hit| (hit.unresolved_slope_variance, surface.wind_at(hit.position.xz()).length() as f32)).unzip();
    // Single waves roughen a pixel too, so it is patches that are compared.
    let [drawn, asked] = [drawn, asked].map(|pixels| {
        (0..256)
            .map(|patch| {
                (0..64).map(|pixel| pixels[(patch / 16 * 8 + pixel / 8) * 128 + patch % 16 * 8 + pixel % 8]).sum()
            })
            .collect::<Vec<f32>>()
    });
    assert!(correlation(&drawn, &asked) > 0.9, "{}", correlation(&drawn, &asked));
}

#[test]
fn a_race_is_rough_and_its_surface_travels_with_it() {
    // An even stream leaves no mark on the water, so this one is the tide's.
    let stream = |speed: &str| {
        let sets = [
            "current.season=spring",
            "current.speed_mps=0",
            "current.flood_toward_deg=90",
            "tide.high_at_s=11178",
            speed,
        ];
        over(&sets, DVec2::splat(50.0), 10.0, |_| -30.0)
    };
    let (race, slack, mut offscreen) =
        (stream("current.tidal_mps=2"), stream("current.tidal_mps=0.2"), offscreen(uvec2(96, 96)));
    let mut look = |sea: &Sea, seconds: f64, x_m: f64| -> (Vec<f32>, Vec<f32>) {
        let frame = Frame::new(sea, Time::from_secs(seconds), Camera::new(dvec3(x_m, 8.0, 0.0), 0.0, -90.0));
        offscreen.hits(&frame).unwrap().into_iter().flatten().map(|hit| (hit.normal.x, hit.foam)).unzip()
    };
    let [before, following, staying] =
        [(0.0, 0.0), (0.25, 0.5), (0.25, 0.0)].map(|(seconds, x_m)| look(&race, seconds, x_m));
    for [before, following, staying] in [[&before.0, &following.0, &staying.0], [&before.1, &following.1, &staying.1]] {
        let [along, still] = [following, staying].map(|later| correlation(before, later));
        assert!(along > 0.8 && still < along - 0.25, "{along} {still}");
    }
    let roughness = |slopes: &[f32]| mean(slopes.iter().map(|slope| slope.abs()));
    assert!(roughness(&before.0) > 0.03 && roughness(&look(&slack, 0.0, 0.0).0) < 0.003);
}
