use glam::{DVec2, dvec2, ivec2, uvec2};

use super::*;
use crate::sea::math::toward;
use crate::testing::{assert_near, points, shaped};

#[test]
fn the_surface_passes_through_each_cell_and_never_overshoots() {
    let mut random = fastrand::Rng::with_seed(5);
    let heights_m: Vec<f32> = (0..120).map(|_| random.i32(-30..30) as f32).collect();
    let heightmap = Heightmap::new(uvec2(12, 10), dvec2(29.1, 31.2), heights_m.clone()).unwrap();
    for (index, height_m) in (0..).zip(heights_m) {
        assert_near(
            heightmap.heightmap_height(heightmap.point_of(ivec2(index % 12, index / 12))).into(),
            height_m.into(),
            1e-4,
        );
    }
    for point in points(5000, DVec2::ZERO, 140.0) {
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(x, z)| heightmap.cell(heightmap.cells_to(point).as_ivec2() + ivec2(x, z)));
        let height_m = heightmap.heightmap_height(point);
        assert!(
            corners.iter().any(|corner| *corner <= height_m + 1e-4)
                && corners.iter().any(|corner| *corner >= height_m - 1e-4)
        );
    }
}

#[test]
fn past_the_edge_land_goes_on_and_sea_deepens_with_no_step() {
    let ground = Ground::new(shaped(DVec2::splat(500.0), 20.0, |point| point.x / 40.0), 0.0, 300.0);
    for away_m in [600.0, 2000.0, 1e5, 1e9] {
        assert!(
            [dvec2(away_m, 0.0), dvec2(400.0, away_m), dvec2(away_m, -away_m)]
                .iter()
                .all(|point| ground.ground_at(*point) > 1.0)
        );
        assert!([dvec2(-away_m, 0.0), dvec2(-400.0, away_m)].iter().all(|point| ground.ground_at(*point) < -10.0));
    }
    assert_near(ground.ground_at(dvec2(-1e6, 0.0)).into(), -300.0, 1.0);
    for bearing_deg in (0..360).step_by(15) {
        let height_at = |away_m: i32| ground.ground_at(toward(bearing_deg.into()) * f64::from(away_m));
        assert!((400..900).all(|away_m| (height_at(away_m + 1) - height_at(away_m)).abs() < 0.3));
    }
}

#[test]
fn every_seed_has_separate_islands_a_beach_cliffs_and_a_lagoon() {
    for seed in 0..3 {
        let heights = archipelago::raise(seed, 3000.0, 150.0);
        let (mut gentle, mut steep, mut in_strait, mut in_lagoon) = (0, 0, 0, 0);
        for point in points(60_000, DVec2::ZERO, 1400.0) {
            let height_m = heights.heightmap_height(point);
            let slope =
                glam::Vec2::from([DVec2::X, DVec2::Y].map(|axis| heights.heightmap_height(point + axis) - height_m))
                    .length();
            gentle += i32::from(height_m.abs() < 1.0 && slope < 0.06);
            steep += i32::from((0.0..10.0).contains(&height_m) && slope > 0.7);
            let highest = |bearing_deg: i32, steps: i32| {
                (1..steps)
                    .map(|step| heights.heightmap_height(point + toward(bearing_deg.into()) * f64::from(20 * step)))
                    .fold(-9.0, f32::max)
            };
            if (-20.0..-3.0).contains(&height_m) {
                in_strait +=
                    i32::from((0..6).any(|turn| highest(30 * turn, 8).min(highest(30 * turn + 180, 8)) > 20.0));
                in_lagoon += i32::from((0..8).filter(|turn| (0.0..7.0).contains(&highest(45 * turn, 18))).count() >= 7);
            }
        }
        assert!(
            [gentle, steep, in_strait, in_lagoon].iter().all(|count| *count > 50),
            "seed {seed}: {gentle} {steep} {in_strait} {in_lagoon}"
        );
    }
}

#[test]
fn a_ray_stops_at_land_or_water_whichever_comes_first() {
    use glam::dvec3;
    let shore = crate::testing::over(&["water.sea_drop_m=0"], DVec2::splat(200.0), 5.0, |point| point.x / 4.0);
    let surface = shore.at(crate::Time::ZERO);
    for (origin, direction, position, is_land) in [
        (dvec3(-50.0, 10.0, 3.0), dvec3(2.0, 0.0, 0.0), dvec3(40.0, 10.0, 3.0), true),
        (dvec3(-50.0, 10.0, 3.0), dvec3(1.0, -1.0, 0.0), dvec3(-40.0, 0.0, 3.0), false),
        (dvec3(-50.0, -1.0, 3.0), dvec3(0.0, -1.0, 0.0), dvec3(-50.0, -12.5, 3.0), true),
    ] {
        let hit = surface.raycast_with_land(origin, direction, f64::INFINITY).unwrap();
        assert!(hit.position.distance(position) < 1e-3 && hit.is_land == is_land, "{hit:?}");
        assert_eq!(surface.raycast_with_land(origin, direction, 0.9 * origin.distance(position)), None);
    }
    assert_eq!(surface.raycast_with_land(dvec3(0.0, 5.0, 0.0), dvec3(-1.0, 0.1, 0.0), f64::INFINITY), None);
}
