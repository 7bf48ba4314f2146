use glam::{Vec3Swizzles, dvec2};

use super::*;
use crate::testing::{FAR, TEN_YEARS, assert_near, over, sea};

const DRIFTING: [&str; 4] = ["flotsam.per_km2=2000", "current.season=autumn", "wind.speed_mps=8", "tide.period_s=600"];

#[test]
fn a_late_joiner_sees_the_pieces_of_one_who_watched() {
    let (sea, mut watcher) = (sea("", &DRIFTING), Flotsam::default());
    for seconds in (-40..=100).step_by(7).chain([20, 65, 71]) {
        let now = sea.at(TEN_YEARS + Time::from_secs(seconds));
        let centre = FAR + dvec2(2.0, -1.0) * f64::from(seconds);
        let pieces = watcher.near(&now, centre, 80.0);
        assert!(pieces.len() > 15 && pieces == Flotsam::default().near(&now, centre, 80.0), "{seconds} s");
        assert!(pieces.iter().all(|piece| (piece.position.y - now.height_at(piece.position.xz())).abs() < 0.2));
    }
}

#[test]
fn pieces_are_as_thick_as_asked_and_drift_with_current_and_leeway() {
    let sets = ["flotsam.per_km2=1500", "current.season=spring", "current.speed_mps=0", "current.steady_mps=0.3"];
    let sea = sea("", &[&sets[..], &["wind.speed_mps=10", "wind.from_deg=0", "wind.fetch_km=0.01"]].concat());
    let [before, after] =
        [0, 30].map(|seconds| Flotsam::default().near(&sea.at(Time::from_secs(seconds)), DVec2::ZERO, 400.0));
    assert_near(before.len() as f64, 1500.0 * std::f64::consts::PI * 0.16, 70.0);
    let pairs: Vec<_> =
        before.iter().filter_map(|old| Some((old, after.iter().find(|new| new.id == old.id)?))).collect();
    assert!(pairs.len() > before.len() * 8 / 10);
    for (old, new) in pairs {
        let expected = dvec2(0.3, if old.kind == PieceKind::Weed { 0.08 } else { 0.2 });
        assert!(((new.position - old.position).xz() / 30.0).distance(expected) < 0.005);
    }
}

#[test]
fn the_surf_leaves_a_line_of_pieces_on_the_beach() {
    let beach = over(&["flotsam.per_km2=3000", "swell.0.height_m=1"], dvec2(600.0, 400.0), 8.0, |point| point.x / 25.0);
    let pieces = Flotsam::default().near(&beach.at(Time::from_secs(50)), DVec2::ZERO, 200.0);
    let between =
        |from_m: f64, to_m: f64| pieces.iter().filter(|piece| (from_m..to_m).contains(&piece.position.x)).count();
    assert!(between(0.0, 12.0) > 3 * between(-162.0, -150.0).max(5) && between(14.0, 200.0) == 0);
    assert!(pieces.iter().any(|piece| piece.is_ashore));
}
