use glam::{DVec2, Vec3Swizzles};

use super::*;
use crate::sea::math::bearing_of;

/// A north wind on flat water.
const BREEZE: &str = "[wind]\nspeed_mps = 8\nfrom_deg = 0\nfetch_km = 0.05\ngustiness = 0\n";

pub(super) fn launched(text: &str) -> crate::Result<Bodies> {
    Bodies::new(&Sea::new(&Preset::from_toml(&format!("[release]\ntime_s = 0\n{text}"))?)?, Time::ZERO)
}

/// The first body, twice a second.
fn track(text: &str, seconds: u32) -> Vec<Motion> {
    let mut bodies = launched(text).unwrap();
    let at = |half: u32| bodies.advance_to(Time::from_secs(f64::from(half) / 2.0)).map(|()| bodies.motion(0).unwrap());
    (0..=2 * seconds).map(at).collect::<crate::Result<_>>().unwrap()
}

fn heading_deg(motion: &Motion) -> f64 {
    bearing_of((motion.rotation * DVec3::NEG_Z).xz())
}

fn tilt_deg(motion: &Motion, axis: DVec3) -> f64 {
    (motion.rotation * axis).y.asin().to_degrees()
}

#[test]
fn a_speed_is_kept_or_refused_with_the_most_that_can_be() {
    let block = "v -1 -0.5 -2.5\nv 1 -0.5 -2.5\nv 1 0.5 -2.5\nv -1 0.5 -2.5\nv -1 -0.5 2.5\nv 1 -0.5 2.5\nv 1 0.5 2.5\nv -1 0.5 2.5\n\
                 f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("block.obj"), block).unwrap();
    let own = format!("file = '{}'", folder.path().join("block.obj").display());
    for (body, speed_mps) in
        [(&*own, 10.0), ("kind = 'speedboat'", 18.0), ("kind = 'trawler'", 5.0), ("kind = 'buoy'", 1.0)]
    {
        let end = track(&format!("{BREEZE}[[body]]\n{body}\nheading_deg = 90\nspeed_mps = {speed_mps}"), 20)[40];
        assert_near(end.position.x / 20.0, speed_mps, 0.03 * speed_mps);
    }
    let error = launched("[[body]]\nkind = 'trawler'\nspeed_mps = 12").unwrap_err().to_string();
    let most_mps: f64 = error.split("it can do is ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(launched(&format!("[[body]]\nkind = 'trawler'\nspeed_mps = {most_mps}")).is_ok());
    // Against the wall a quarter of the thrust keeps most of the speed, where friction alone would leave half.
    assert_near(most_mps / (9.81_f64 * 18.0).sqrt(), 0.43, 0.05);
    assert!(launched(&format!("[[body]]\nkind = 'trawler'\nthrust_n = 22600\nspeed_mps = {}", 0.7 * most_mps)).is_ok());
}

#[test]
fn a_speedboat_climbs_its_hump_rises_and_flattens_out() {
    let [slow, hump, fast] =
        [2, 8, 20].map(|speed_mps| track(&format!("[[body]]\nkind = 'speedboat'\nspeed_mps = {speed_mps}"), 10)[20]);
    let trims_deg = [slow, hump, fast].map(|motion| tilt_deg(&motion, DVec3::NEG_Z));
    // Savitsky's hulls run at 2 to 7°.
    assert!(trims_deg[0].abs() < 0.5 && trims_deg[1] > trims_deg[2] + 0.7, "{trims_deg:?}");
    assert!(trims_deg[1..].iter().all(|trim_deg| (2.0..7.0).contains(trim_deg)), "{trims_deg:?}");
    assert!(fast.position.y > slow.position.y + 0.15);
}

#[test]
fn a_speedboat_takes_hard_turns_in_a_chop_upright() {
    let route = "route_x_m = [0, 150, 150, 0, 0]\nroute_z_m = [0, 0, 150, 150, 0]";
    let lap = track(
        &format!("[wind]\nspeed_mps = 12\nfetch_km = 10\n[[body]]\nkind = 'speedboat'\nspeed_mps = 16\n{route}"),
        70,
    );
    assert!(lap.iter().all(|motion| tilt_deg(motion, DVec3::X).abs() < 45.0));
}

#[test]
fn a_ship_reaches_with_little_leeway_heels_to_the_wind_and_cannot_sail_into_it() {
    for kind in ["karve", "longship"] {
        let sailed = |wind: &str, heading_deg: f64| {
            track(&format!("{wind}[[body]]\nkind = '{kind}'\nsailing = true\nheading_deg = {heading_deg}"), 50)[100]
        };
        let (reach, gust) = (sailed(BREEZE, 90.0), sailed(&BREEZE.replace("= 8", "= 12"), 90.0));
        let leeway_deg = bearing_of(reach.velocity.xz()) - heading_deg(&reach);
        assert!(
            (0.5..8.0).contains(&leeway_deg) && reach.velocity.x > 2.5,
            "{kind}: {leeway_deg}° at {}",
            reach.velocity
        );
        let [heel_deg, more_deg] = [reach, gust].map(|motion| tilt_deg(&motion, DVec3::NEG_X));
        assert!(heel_deg > 3.0 && more_deg > 1.5 * heel_deg, "{kind}: {heel_deg}° and {more_deg}°");
        assert!(sailed(BREEZE, 15.0).position.z > 0.0, "{kind}");
    }
}

#[test]
fn a_karve_tacks_up_to_a_mark() {
    let beat = track(
        &format!(
            "{BREEZE}[[body]]\nkind = 'karve'\nsailing = true\nheading_deg = 65\nroute_x_m = [0, 0]\nroute_z_m = [0, -170]"
        ),
        260,
    );
    let boards = |range: std::ops::Range<f64>| {
        beat.iter().filter(|motion| range.contains(&heading_deg(motion)) && motion.velocity.length() > 2.0).count()
    };
    assert!(boards(50.0..80.0) > 40 && boards(280.0..310.0) > 40);
    assert!(beat.iter().any(|motion| motion.position.z < -168.0));
}

#[test]
fn a_route_is_held_within_a_length_in_wind_and_current() {
    let weather = "[wind]\nspeed_mps = 12\nfrom_deg = 0\nfetch_km = 10\n[current]\nseason = 'spring'\nspeed_mps = 0\nsteady_mps = 1\n";
    for (kind, length_m, speed_mps) in [("speedboat", 7.0, 6.0), ("trawler", 20.0, 4.0), ("karve", 10.0, 3.0)] {
        let body = format!(
            "[[body]]\nkind = '{kind}'\nspeed_mps = {speed_mps}\nroute_x_m = [0, 200, 200]\nroute_z_m = [0, 0, 250]"
        );
        let points = Vec::from_iter(
            track(&format!("{weather}{body}"), (430.0 / speed_mps) as u32).iter().map(|motion| motion.position.xz()),
        );
        let off_m = |point: &DVec2| if point.y < 50.0 { point.y } else { point.x - 200.0 };
        let straights = Vec::from_iter(
            points.iter().filter(|point| point.x < 130.0 || (70.0..250.0).contains(&point.y)).map(off_m),
        );
        assert!(straights.iter().all(|off_m| off_m.abs() < length_m), "{kind}: {straights:.1?}");
        assert!(points.last().unwrap().y > 200.0, "{kind}");
    }
}

#[test]
fn a_trawler_rolls_as_slowly_as_fishing_boats_do() {
    let mut bodies = launched("[[body]]\nkind = 'trawler'").unwrap();
    [(1.0, 5.0), (-1.0, -5.0)]
        .into_iter()
        .for_each(|(way, y_m)| bodies.push(0, DVec3::X * 1e4 * way, DVec3::Y * y_m).unwrap());
    let heel = |tenth: u32| {
        bodies
            .advance_to(Time::from_secs(f64::from(tenth) / 10.0))
            .map(|()| tilt_deg(&bodies.motion(0).unwrap(), DVec3::NEG_X))
    };
    let heels_deg = (1..200).map(heel).collect::<crate::Result<Vec<_>>>().unwrap();
    let peaks = Vec::from_iter((1..198).filter(|at| heels_deg[*at] > heels_deg[at - 1].max(heels_deg[at + 1])));
    // The FAO's rule for a safe boat: a period in seconds of at most its beam in metres, or a little over.
    assert!((50..72).contains(&(peaks[1] - peaks[0])), "{peaks:?}");
    // With bilge keels, damping is 3 to 15% of critical.
    assert!((0.39..0.83).contains(&(heels_deg[peaks[1]] / heels_deg[peaks[0]])));
}
