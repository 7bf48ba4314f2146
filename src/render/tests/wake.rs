use glam::{DQuat, Vec3Swizzles, dvec2, uvec2};

use super::*;
use crate::afloat::Hull;
use crate::testing::sea;

#[test]
fn a_wake_fills_kelvins_wedge_with_waves_that_keep_pace_and_moves_no_vertex() {
    let (still, hull, speed_mps) = (sea("", &["water.sea_drop_m=0"]), Hull::cuboid(dvec3(1.2, 0.6, 5.0)).unwrap(), 3.0);
    let track: Vec<_> = (-40..20)
        .map(|half| {
            (Time::from_secs(f64::from(half) / 2.0), dvec2(0.0, -20.0 + speed_mps * (10.0 - f64::from(half) / 2.0)))
        })
        .collect();
    let boats = [Boat { track: &track, is_dry: false, ..Boat::new(&hull, dvec3(0.0, 0.0, -20.0), DQuat::IDENTITY) }];
    let hits =
        offscreen(uvec2(500, 500)).hits(&Frame { boats: &boats, ..frame_from(&still, 60.0, -90.0, 50.0) }).unwrap();
    let hits: Vec<Hit> = hits.into_iter().flatten().collect();
    assert!(hits.iter().all(|hit| hit.position.y.abs() < 1e-3));
    let astern = |hit: &Hit| hit.position.xz() - dvec2(0.0, -22.0);
    let slope_at = |degrees: f64| {
        let there = hits.iter().filter(|hit| {
            (30.0..42.0).contains(&astern(hit).y)
                && (astern(hit).x.abs().atan2(astern(hit).y).to_degrees() - degrees).abs() < 0.5
        });
        crate::testing::rms(there.map(|hit| f64::from(hit.normal.xz().length())))
    };
    assert!(slope_at(19.0) > 0.01 && slope_at(24.0) < 0.15 * slope_at(19.0), "{:?}", [10.0, 19.0, 24.0].map(slope_at));
    let keel_line: Vec<&Hit> =
        hits.iter().skip(250).step_by(500).filter(|hit| (12.0..42.0).contains(&astern(hit).y)).collect();
    // Just clear of the trail's eddies.
    let beside = Vec::from_iter(hits.iter().skip(272).step_by(500).filter(|hit| (12.0..42.0).contains(&astern(hit).y)));
    let strength = |wavelength_m: &f64| {
        let turn = |hit: &Hit| glam::DVec2::from_angle(std::f64::consts::TAU * hit.position.z / wavelength_m);
        beside.iter().map(|hit| turn(hit) * f64::from(hit.normal.z)).sum::<glam::DVec2>().length()
    };
    let strongest = (40..240).map(|step| f64::from(step) / 20.0).max_by(|a, b| strength(a).total_cmp(&strength(b)));
    crate::testing::assert_near(strongest.unwrap(), std::f64::consts::TAU * speed_mps * speed_mps / 9.81, 0.2);
    assert!(mean(keel_line.iter().map(|hit| hit.foam)) > 0.01 && hits[250 * 500].foam == 0.0);
}
