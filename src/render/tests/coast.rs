use glam::{DVec2, DVec3, dvec2, uvec2};

use super::*;
use crate::afloat::Swimmer;
use crate::testing::{assert_near, over};

/// A sea to the north of z = -100 m and, behind a rim, a lake at 9 m around z = 100 m.
fn lakeside(sets: &[&str]) -> Sea {
    let height_m =
        |point: DVec2| ((point.y + 100.0) / 5.0).min(12.0).min(point.distance(dvec2(0.0, 100.0)) / 5.0 + 2.0);
    over(
        &[&["lake.0.level_m=9", "lake.0.z_m=100", "sky.cloud_cover=0", "terrain.woods=0"], sets].concat(),
        DVec2::splat(250.0),
        4.0,
        height_m,
    )
}

fn looking(sea: &Sea, eye: DVec3, heading_deg: f64, pitch_deg: f64) -> Frame<'_> {
    Frame::new(sea, Time::from_secs(10), Camera::new(eye, heading_deg, pitch_deg))
}

#[test]
fn the_eye_is_25_cm_above_the_drawn_sea_and_22_cm_above_a_drawn_lake() {
    let (mut sea, mut offscreen) = (lakeside(&[]), offscreen(uvec2(33, 33)));
    let coast = std::sync::Arc::get_mut(sea.coast.as_mut().unwrap()).unwrap();
    coast.inland_waves = None;
    for (z_m, expected_m, is_land) in [(-200.0, 0.25, false), (100.0, 0.22, false), (0.0, 1.7, true)] {
        let mut swimmer = Swimmer::new(dvec3(0.0, 50.0, z_m));
        swimmer.step(&sea.at(Time::ZERO), DVec2::ZERO, 100.0);
        let below = offscreen.hits(&looking(&sea, swimmer.eye(), 0.0, -90.0)).unwrap()[33 * 33 / 2].unwrap();
        assert_near(below.depth_m, expected_m, 1e-4);
        assert_eq!(below.class == Class::Land, is_land);
    }
}

#[test]
fn shallows_fade_from_sand_through_turquoise_to_blue() {
    let sea = over(
        &["water.kind=tropical", "sky.cloud_cover=0", "sky.sun_elevation_deg=50"],
        DVec2::splat(1500.0),
        30.0,
        |point| point.y / 15.0,
    );
    let mut offscreen = offscreen(uvec2(16, 16));
    let [dry, edge, shallow, deep] = [-1.0, 0.1, 2.0, 70.0].map(|depth_m| {
        let frame = Frame::new(
            &sea,
            Time::ZERO,
            Camera { fov_deg: 3.0, ..Camera::new(dvec3(0.0, 10.0, -15.0 * (depth_m + 0.05)), 0.0, -90.0) },
        );
        radiance(&mut offscreen, frame, 1).iter().sum::<Vec3>()
    });
    assert!(
        dry.x > dry.y && edge.x > edge.z && (0.45..0.8).contains(&(edge.y / dry.y)),
        "wet sand is darker: {dry} {edge}"
    );
    assert!(
        shallow.y > 1.8 * shallow.x && shallow.y > shallow.z && deep.z > 1.5 * deep.y && shallow.y > 4.0 * deep.y,
        "{shallow} {deep}"
    );
}

#[test]
fn a_hill_shades_the_ground_behind_it_and_shows_in_the_water_but_not_through_it() {
    let sets = |more: &'static str| {
        [
            "sky.cloud_cover=0",
            "terrain.woods=0",
            "sky.sun_elevation_deg=20",
            "noise.amplitude_m=0.01",
            "noise.ripple_wind_mps=2",
            more,
        ]
    };
    let wall =
        |sun: &'static str, height_m: f64| {
            over(&sets(sun), DVec2::splat(300.0), 4.0, move |point| {
                if (-100.0..-60.0).contains(&point.y) { height_m } else { -150.0 }
            })
        };
    let mut offscreen = offscreen(uvec2(48, 48));
    let mut light = |sea: &Sea, eye: DVec3, pitch_deg: f64| {
        let frame = Frame::new(sea, Time::ZERO, Camera { fov_deg: 10.0, ..Camera::new(eye, 0.0, pitch_deg) });
        radiance(&mut offscreen, frame, 1).iter().sum::<Vec3>() / 2304.0
    };
    let (eye, sunny) = (dvec3(0.0, 3.0, 0.0), wall("sky.sun_bearing_deg=180", 40.0));
    assert!(
        light(&sunny, eye, -10.0).z < 0.6 * light(&wall("sky.sun_bearing_deg=180", -150.0), eye, -10.0).z,
        "the wall hides the sky's image"
    );
    let near_wall = dvec3(0.0, 30.0, -45.0);
    let (lit, shaded) =
        (light(&sunny, near_wall, -89.0), light(&wall("sky.sun_bearing_deg=0", 40.0), near_wall, -89.0));
    assert!(shaded.y < 0.75 * lit.y, "{shaded} {lit}");
    assert!(lit.x < 0.5 * lit.z, "deep water beside sunlit rock stays blue: {lit}");
}

#[test]
fn caustics_move_with_the_ripples_and_keep_the_mean_light() {
    let pool = |wind: &str| {
        over(
            &[wind, "wind.fetch_km=0.05", "water.kind=tropical", "sky.cloud_cover=0"],
            DVec2::splat(100.0),
            10.0,
            |_| -1.2,
        )
    };
    let (ruffled, still, mut offscreen) =
        (pool("wind.speed_mps=4"), pool("wind.speed_mps=0"), offscreen(uvec2(64, 64)));
    // From under the water, so that only the light on the bottom changes.
    let [now, later, even] = [(&ruffled, 0.0), (&ruffled, 0.5), (&still, 0.0)].map(|(sea, seconds)| {
        let frame = Frame::new(
            sea,
            Time::from_secs(seconds),
            Camera { fov_deg: 120.0, ..Camera::new(dvec3(0.0, -0.4, 0.0), 0.0, -90.0) },
        );
        radiance(&mut offscreen, frame, 1).iter().map(|light| light.y).collect::<Vec<_>>()
    });
    assert_near(mean(now.clone()) / mean(even.clone()), 1.0, 0.05);
    assert!(mean(now.iter().zip(&later).map(|(a, b)| (a - b).abs())) > 0.15 * mean(even));
}

#[test]
fn a_plunging_wave_has_a_lip_over_its_face_and_a_spilling_one_has_none() {
    let mut offscreen = offscreen(glam::uvec2(120, 90));
    // The most of the sky that green water hides, straight above a camera that the face comes up to.
    let mut roofed = |slope: f64| {
        let sea = crate::sea::coast::breaker::tests::on_slope(slope);
        let points = Vec::from_iter((0..6).map(|step| glam::DVec2::X * -(2.2 + 0.3 * f64::from(step)) / slope));
        let hidden = |point: &glam::DVec2| {
            let steps = (0..260).map(|step| sea.at(Time::from_secs(f64::from(step) / 20.0)));
            let rising = |surface: &crate::Surface| surface.sample_at(*point - glam::DVec2::X).normal.x;
            let surface = steps.max_by(|a, b| rising(a).total_cmp(&rising(b))).unwrap();
            let eye = dvec3(point.x, surface.height_at(*point) + 0.4, 0.0);
            let frame = Frame::new(&sea, surface.time(), Camera { fov_deg: 10.0, ..Camera::new(eye, 0.0, 89.0) });
            mean(
                radiance(&mut offscreen, frame, 1)
                    .iter()
                    .map(|light| f32::from(light.y > 1.3 * light.x && light.y > 0.66 * light.z)),
            )
        };
        points.iter().map(hidden).fold(0.0, f64::max)
    };
    let [plunging, spilling] = [0.1, 0.012].map(&mut roofed);
    assert!(plunging > 0.3 && spilling == 0.0, "{plunging} {spilling}");
}
