use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::*;
use crate::testing::{FAR, TEN_YEARS, assert_near, over, points, rms, sea};
use crate::{Preset, Sea, Surface, Time};

fn after(text: &str) -> Sea {
    Sea::new(&Preset::from_toml(&format!("[water]\nsea_drop_m = 0\n{text}")).unwrap()).unwrap()
}

fn at(sea: &Sea, seconds: f64) -> Surface {
    sea.at(Time::from_secs(seconds))
}

/// One of each kind about the origin, all alive at 12 s.
pub(crate) const EVERY_KIND: [&str; 14] = [
    "splash.0.time_s=9",
    "splash.0.radius_m=2",
    "splash.0.z_m=-25",
    "wake.0.time_s=[-30,0,30]",
    "wake.0.x_m=[-160,-30,90]",
    "wake.0.z_m=[-90,-50,-110]",
    "calm.0.polygon_x_m=[60,140,100,70]",
    "calm.0.polygon_z_m=[0,0,40,90]",
    "whirlpool.0.x_m=-50",
    "whirlpool.0.z_m=20",
    "rogue.0.time_s=15",
    "rogue.0.z_m=-200",
    "rogue.0.crest_m=2",
    "rogue.0.period_s=7",
];

pub(crate) fn with_every_kind(name: &str) -> Sea {
    let mut preset = crate::testing::preset(name, &[]);
    preset.set_all(&EVERY_KIND.map(|set| set.split_once('=').unwrap())).unwrap();
    Sea::new(&preset).unwrap()
}

/// Where heights along a line cross zero.
fn crossings(surface: &Surface, from: DVec2, step: DVec2, count: u32) -> Vec<f64> {
    let heights = Vec::from_iter((0..count).map(|index| surface.height_at(from + step * f64::from(index))));
    let crossing = |(index, pair): (u32, &[f64])| {
        (pair[0] * pair[1] < 0.0).then(|| (f64::from(index) + pair[0] / (pair[0] - pair[1])) * step.length())
    };
    (0..).zip(heights.windows(2)).filter_map(crossing).collect()
}

#[test]
fn a_splash_spreads_as_cauchy_and_poisson_say_and_keeps_its_volume() {
    let sea = after("[[splash]]\nradius_m = 3\ndepth_m = 1.5");
    assert_near(at(&sea, 0.0).height_at(DVec2::ZERO), -1.5, 0.001);
    for seconds in [8.0, 14.0, 24.0] {
        let (near_m, far_m) = (1.0 * seconds, 2.2 * seconds);
        let zeros =
            crossings(&at(&sea, seconds), DVec2::X * near_m, DVec2::X * 0.01, (100.0 * (far_m - near_m)) as u32);
        assert!(zeros.len() > 2);
        for pair in zeros.windows(2) {
            let expected = 9.81 * seconds * seconds / (4.0 * (near_m + pair[0]) * (near_m + pair[1]));
            assert_near(0.5 * TAU / (pair[1] - pair[0]) / expected, 1.0, 0.1);
        }
    }
    // The sum of the squares is the potential energy, which is all of it at first, and half of it once the rings run.
    let sums = |seconds: f64| {
        let (surface, radii_m) = (at(&sea, seconds), (0..4000).map(|step| (f64::from(step) + 0.5) * 0.025));
        radii_m
            .map(|radius_m| (radius_m, surface.height_at(DVec2::Y * radius_m)))
            .map(|(radius_m, height)| dvec2(height, height * height) * TAU * radius_m * 0.025)
            .sum::<DVec2>()
    };
    let (all, cavity_m3) =
        (Vec::from_iter((0..72).map(|half| sums(f64::from(half) / 2.0))), 1.5 * 9.0 * 0.5 * TAU / std::f64::consts::E);
    assert!(all.iter().all(|sums| sums.x.abs() < 0.002 * cavity_m3 && sums.y <= all[0].y), "{all:?}");
    assert_near(all[9].y / all[0].y, 0.5, 0.04);
    assert!(
        all[10..].windows(2).all(|pair| pair[1].y <= pair[0].y + 1e-3 * all[0].y) && all[71] == DVec2::ZERO,
        "{all:?}"
    );
}

/// The angle from the track at which waves are highest, and that past which they are under a tenth of that.
fn arms_deg(surface: &Surface, bow: DVec2, ranges_m: [f64; 2]) -> [f64; 2] {
    let height_at = |tenth: u32| {
        let slope = (f64::from(tenth) / 10.0).to_radians().tan();
        rms((0..400)
            .map(|step| ranges_m[0] + (ranges_m[1] - ranges_m[0]) * f64::from(step) / 400.0)
            .map(|astern_m| surface.height_at(bow + dvec2(-1.0, slope) * astern_m)))
    };
    let heights = Vec::from_iter((0..300).map(height_at));
    let highest = (0..300).max_by(|a, b| heights[*a].total_cmp(&heights[*b])).unwrap();
    [highest, heights.iter().rposition(|height| *height > 0.1 * heights[highest]).unwrap()]
        .map(|tenth| tenth as f64 / 10.0)
}

fn passing_the_origin(speed_mps: f64, more: &str) -> Surface {
    at(
        &after(&format!(
            "[[wake]]\ntime_s = [-100, 100]\nx_m = [{0}, {1}]\nz_m = [0, 0]\n{more}",
            -100.0 * speed_mps,
            100.0 * speed_mps
        )),
        0.0,
    )
}

#[test]
fn a_wake_has_kelvins_angle_and_wavelength_through_the_water() {
    let stream = "[current]\nseason = 'spring'\nspeed_mps = 0\nsteady_mps = 1.5";
    for (surface, speed_mps) in
        [(passing_the_origin(4.0, ""), 4.0), (passing_the_origin(5.5, ""), 5.5), (passing_the_origin(6.5, stream), 5.0)]
    {
        // The bow's waves are the outermost, and the stern's add to them in the arms.
        assert_near(arms_deg(&surface, DVec2::ZERO, [90.0, 150.0])[0], 19.5, 2.0);
        assert_near(arms_deg(&surface, DVec2::X * 9.0, [90.0, 150.0])[1], 19.5, 2.0);
        let zeros = crossings(&surface, DVec2::X * -30.0, DVec2::X * -0.05, 1600);
        assert_near(2.0 * (zeros[6] - zeros[0]) / 6.0 / (TAU * speed_mps * speed_mps / 9.81), 1.0, 0.03);
    }
    // Rabaud and Moisy's 1 / (5 Fr), for a Froude number of 1.8.
    let fast = passing_the_origin(15.0, "length_m = 7\nbeam_m = 2.2\ndraft_m = 0.4");
    assert_near(arms_deg(&fast, DVec2::ZERO, [80.0, 160.0])[0], (0.2_f64 / 1.8).to_degrees(), 2.0);
}

#[test]
fn a_planing_boats_waves_are_as_high_as_maynord_measured() {
    // The cube root of the displaced volume, for a block coefficient of 0.4.
    let size_m = (0.4_f64 * 7.0 * 2.2 * 0.4).cbrt();
    for (speed_mps, aside_m) in [(6.5, 10.0), (9.0, 10.0), (9.0, 25.0), (14.0, 10.0), (14.0, 25.0)] {
        let surface = passing_the_origin(speed_mps, "length_m = 7\nbeam_m = 2.2\ndraft_m = 0.4");
        let heights_m = (0..4000).map(|step| surface.height_at(dvec2(-0.1 * f64::from(step), aside_m)));
        let (trough_m, crest_m) = heights_m.fold((0.0, 0.0), |(low, high), next| (next.min(low), next.max(high)));
        let froude = speed_mps / (9.81 * size_m).sqrt();
        let measured_m = 0.82 * size_m * froude.powf(-0.58) * (aside_m / size_m).powf(-0.42);
        assert_near((crest_m - trough_m) / measured_m, 1.0, 0.2);
    }
}

#[test]
fn a_hull_has_a_bow_wave_a_trough_and_a_stern_wave_that_grow_with_it_and_with_its_speed() {
    let beside = |speed_mps: f64, more: &str| {
        [9.0, 2.0, -7.0].map(|x_m| passing_the_origin(speed_mps, more).height_at(dvec2(x_m, 1.0)))
    };
    let [usual, slow, slim] = [beside(5.0, ""), beside(2.5, ""), beside(5.0, "beam_m = 2.5")];
    assert!(usual[0] > 0.25 && usual[1] < -0.15 && usual[2] > 0.1, "{usual:?}");
    assert!(slow[0] < 0.5 * usual[0] && slim[0] < 0.7 * usual[0], "{slow:?} {slim:?}");
    assert_eq!(passing_the_origin(5.0, "").height_at(DVec2::X * 16.0), 0.0);
}

#[test]
fn a_track_in_pieces_gives_the_same_wake_and_a_turning_one_follows_its_turn() {
    let (still, size) = (after(""), HullSize { length_m: 20.0, beam_m: 5.0, draft_m: 1.5 });
    let along = |place: fn(f64) -> DVec2| {
        let track = (-1000..100)
            .map(|tenth| f64::from(tenth) / 10.0)
            .map(|seconds| (Time::from_secs(seconds), place(seconds)))
            .collect();
        at(&still.with_event(Wake { track, size, maker: 0 }).unwrap(), 0.0)
    };
    let (whole, pieces) = (passing_the_origin(5.0, ""), along(|seconds| DVec2::X * 5.0 * seconds));
    assert!(
        points(20_000, DVec2::X * -120.0, 150.0)
            .into_iter()
            .all(|point| (whole.height_at(point) - pieces.height_at(point)).abs() < 1e-4)
    );
    // On a circle of 200 m, whose middle is to the south.
    let (turning, round) = (
        along(|seconds| DVec2::from_angle(seconds / 40.0).rotate(DVec2::NEG_Y * 200.0) + DVec2::Y * 200.0),
        DVec2::from_angle(-0.6),
    );
    let about = |wake: &Surface, centre| rms(points(300, centre, 12.0).into_iter().map(|point| wake.height_at(point)));
    let on_the_circle = about(&turning, round.rotate(DVec2::NEG_Y * 200.0) + DVec2::Y * 200.0);
    assert_near(on_the_circle / about(&whole, DVec2::X * -120.0), 1.0, 0.4);
    assert!(about(&whole, dvec2(-120.0, -35.0)) > 0.03 && about(&turning, dvec2(-120.0, -35.0)) < 1e-3);
}

#[test]
fn a_calm_damps_waves_and_wind_inside_and_changes_nothing_outside() {
    let (open, inside) = (sea("gale", &[]), points(2000, DVec2::ZERO, 140.0));
    for shape in ["radius_m = 200", "polygon_x_m = [-150, 150, 150, -150]\npolygon_z_m = [-150, -150, 150, 150]"] {
        let preset =
            Preset::from_toml(&format!("{}\n[[calm]]\nkeeps = 0.2\n{shape}", open.preset().to_toml())).unwrap();
        let [before, calmed] = [&open, &open.retuned(&preset).unwrap()].map(|sea| at(sea, 7.0));
        let height_of = |surface: &Surface| rms(inside.iter().map(|point| surface.height_at(*point) + 0.05));
        assert_near(height_of(&calmed) / height_of(&before), 0.2, 0.01);
        assert_near(calmed.wind_at(DVec2::ZERO).length() / before.wind_at(DVec2::ZERO).length(), 0.2, 1e-6);
        assert!(
            points(500, DVec2::X * 400.0, 140.0)
                .into_iter()
                .all(|point| before.height_at(point) == calmed.height_at(point))
        );
    }
}

#[test]
fn a_whirlpool_has_its_speed_no_divergence_and_a_slope_that_holds_its_water() {
    let surface = at(&after("[[whirlpool]]\nradius_m = 10\nspeed_mps = 3"), 0.0);
    assert!(surface.current_at(DVec2::NEG_Y * 10.0).distance(DVec2::X * 3.0) < 1e-5);
    for point in points(300, DVec2::ZERO, 65.0) {
        let change = |way: DVec2| {
            (surface.current_at(point + way * 0.05) - surface.current_at(point - way * 0.05)).dot(way) / 0.1
        };
        assert_near(change(DVec2::X) + change(DVec2::Y), 0.0, 1e-4);
    }
    for radius_m in [4.0, 10.0, 22.0] {
        let sample = surface.sample_at(DVec2::X * radius_m);
        assert_near(-9.81 * sample.normal.x / sample.normal.y, sample.current.length_squared() / radius_m, 0.005);
    }
}

#[test]
fn a_rogue_reaches_its_crest_comes_from_its_bearing_and_disperses() {
    let (open, rogue) =
        (sea("gale", &[]), Rogue { time: TEN_YEARS, at: FAR, crest_m: 9.0, period_s: 11.0, from_deg: 270.0 });
    let stirred = open.with_event(rogue).unwrap();
    let highest = |later_s: f64| {
        let [without, with] = [&open, &stirred].map(|sea| sea.at(TEN_YEARS + Time::from_secs(later_s)));
        let added = (-1500..1500)
            .map(f64::from)
            .map(|x_m| (x_m, with.height_at(FAR + DVec2::X * x_m) - without.height_at(FAR + DVec2::X * x_m)));
        added.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    };
    let [earlier, focused, later] = [-44.0, 0.0, 44.0].map(highest);
    assert!(focused.0 == 0.0 && (focused.1 - 9.0).abs() < 0.01, "{focused:?}");
    // Its group goes at g T / 4π.
    assert!(
        (earlier.0 + 378.0).abs() < 100.0 && (later.0 - 378.0).abs() < 100.0 && earlier.1.max(later.1) < 6.0,
        "{earlier:?} {later:?}"
    );
    assert_eq!(highest(-111.0).1, 0.0);
}

#[test]
fn normals_and_velocities_are_the_heights_own_derivatives_and_rays_meet_them() {
    let sea = with_every_kind("");
    let [before, now, later] = [11.995, 12.0, 12.005].map(|seconds| at(&sea, seconds));
    for (centre, reach_m) in [(dvec2(0.0, -25.0), 9.0), (dvec2(-30.0, -55.0), 25.0), (dvec2(-20.0, -200.0), 60.0)] {
        let (mut misses, mut rises) = (Vec::new(), Vec::new());
        for point in points(400, centre, reach_m) {
            let (sample, rise_mps) = (now.sample_at(point), (later.height_at(point) - before.height_at(point)) / 0.01);
            let slope = (now.height_at(point + DVec2::X * 0.01) - now.height_at(point - DVec2::X * 0.01)) / 0.02;
            assert_near(-sample.normal.x / sample.normal.y, slope, 0.01);
            assert_near(
                now.raycast(DVec3::Y.with_xz(point) * DVec3::new(1.0, 30.0, 1.0), DVec3::NEG_Y, 99.0).unwrap().y,
                sample.height,
                1e-4,
            );
            misses.push(sample.velocity.y - rise_mps);
            rises.push(rise_mps);
        }
        assert!(rms(misses.clone()) < 0.2 * rms(rises.clone()), "{centre}: {} of {}", rms(misses), rms(rises));
    }
}

#[test]
fn events_give_the_same_bytes_in_any_order_and_none_outside_their_time_or_reach() {
    let (open, mut random) = (sea("breeze", &[]), fastrand::Rng::with_seed(3));
    let mut events = Vec::from_iter(with_every_kind("").events().cloned());
    for at in points(60, DVec2::ZERO, 80.0) {
        events.push(
            Splash {
                time: Time::from_secs(20.0 * random.f64()),
                at,
                radius_m: 0.3 + 3.0 * random.f64(),
                depth_m: 0.3,
                maker: 0,
            }
            .into(),
        );
    }
    let (asked, ours) = (points(600, DVec2::ZERO, 150.0), open.with_events(events.clone()).unwrap());
    let heights = |sea: &Sea, seconds: f64| {
        let (surface, mut heights) = (at(sea, seconds), vec![0.0; asked.len()]);
        surface.heights_at(&asked, &mut heights);
        assert!(asked.iter().zip(&heights).all(|(point, height)| surface.height_at(*point) == *height));
        heights
    };
    random.shuffle(&mut events);
    let received = events.iter().chain(&events[..9]).map(|event| Event::from_bytes(&event.to_bytes()).unwrap());
    let theirs = open.with_events(received).unwrap().retuned(open.preset()).unwrap();
    assert!(heights(&theirs, 12.0) == heights(&ours, 12.0) && theirs.fingerprint() == ours.fingerprint());
    assert!(heights(&ours, 12.0) != heights(&open, 12.0) && ours.fingerprint() != open.fingerprint());

    let [rolled_back, lean] =
        [ours.without_events_from(Time::from_secs(12)), ours.without_events_before(Time::from_secs(35))];
    assert!(
        heights(&rolled_back, 11.999) == heights(&ours, 11.999) && heights(&rolled_back, 13.0) != heights(&ours, 13.0)
    );
    assert!(heights(&lean, 35.0) == heights(&ours, 35.0) && lean.events().count() < 50);
    let [without, with] = [&open, &ours].map(|sea| at(sea, 12.0));
    assert!(
        points(500, DVec2::splat(900.0), 300.0)
            .into_iter()
            .all(|point| with.height_at(point) == without.height_at(point))
    );
    let far = ours.with_events_moved(FAR.round(), TEN_YEARS).at(TEN_YEARS + Time::from_secs(12));
    let added = |surface: &Surface, point: DVec2| {
        surface.sea.events_m(crate::sea::spectral::cascade::Place::of(point), &surface.over(point).inshore.site, 0.0, 0)
    };
    assert!(asked.iter().all(|point| (added(&far, point + FAR.round()) - added(&with, *point)).abs() < 1e-4));
}

#[test]
fn events_stop_at_a_wall() {
    let walled = over(&["water.sea_drop_m=0"], DVec2::splat(300.0), 2.0, |point| {
        if (point.y + 0.3 * point.x + 20.0).abs() < 2.0 { 3.0 } else { -15.0 }
    });
    let (size, always) =
        (HullSize { length_m: 20.0, beam_m: 5.0, draft_m: 1.5 }, Time::from_secs(-99)..Time::from_secs(99));
    let events: [Event; 4] = [
        Splash { time: Time::ZERO, at: DVec2::ZERO, radius_m: 3.0, depth_m: 1.5, maker: 0 }.into(),
        Wake {
            track: [-1.0, 1.0].map(|way| (Time::from_secs(40.0 * way), dvec2(200.0, -60.0) * way)).into(),
            size,
            maker: 0,
        }
        .into(),
        Whirlpool { at: DVec2::ZERO, radius_m: 8.0, speed_mps: 3.0, during: always }.into(),
        Rogue { time: Time::from_secs(14), at: DVec2::ZERO, crest_m: 2.0, period_s: 6.0, from_deg: 180.0 }.into(),
    ];
    for event in events {
        let surface = at(&walled.with_event(event.clone()).unwrap(), 16.0);
        let (beyond, this_side): (Vec<_>, Vec<_>) =
            points(6000, DVec2::ZERO, 90.0).into_iter().partition(|point| point.y + 0.3 * point.x < -22.0);
        let most = |side: &[DVec2]| {
            side.iter()
                .map(|point| surface.height_at(*point).abs() + surface.current_at(*point).length())
                .fold(0.0, f64::max)
        };
        assert!(
            most(&beyond) < 1e-3 && most(&this_side) > 0.03,
            "{event:?}: {} and {}",
            most(&beyond),
            most(&this_side)
        );
    }
}

#[test]
fn bad_events_are_refused_by_name_and_odd_ones_stay_finite() {
    let (still, splash) =
        (after(""), Splash { time: Time::ZERO, at: DVec2::ZERO, radius_m: f64::NAN, depth_m: 1.0, maker: 0 });
    assert!(still.with_event(splash).unwrap_err().to_string().contains("`radius_m` must be from"));
    assert!(Event::from_bytes(&Event::from(splash).to_bytes()).is_err() && Event::from_bytes(b"splash").is_err());
    for (text, cause) in [
        ("[[wake]]", "two or more rising times"),
        ("[[wake]]\ntime_s = [0, 1]\nx_m = [0, 500]\nz_m = [0, 0]", "needs 500 m/s"),
        ("[[calm]]\npolygon_x_m = [0, 1]\npolygon_z_m = [0, 1]", "from 3 to 256 corners"),
        ("[[whirlpool]]\ntime_s = 5\nuntil_s = 4", "must be later"),
    ] {
        assert!(Preset::from_toml(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    let mut random = fastrand::Rng::with_seed(9);
    let mut between = |low: f64, high: f64| low * (high / low).powf(random.f64());
    for _ in 0..150 {
        let (size, gone_m) = (
            HullSize { length_m: between(0.1, 500.0), beam_m: between(0.02, 100.0), draft_m: between(0.001, 30.0) },
            between(0.01, 5000.0),
        );
        let events: [Event; 3] = [
            Splash { radius_m: between(0.02, 100.0), depth_m: between(1e-3, 50.0), ..splash }.into(),
            Wake {
                track: vec![
                    (Time::from_secs(-30), DVec2::X * -0.5 * gone_m),
                    (Time::from_secs(30), DVec2::X * 0.5 * gone_m),
                ],
                size,
                maker: 0,
            }
            .into(),
            Rogue {
                time: Time::ZERO,
                at: DVec2::ZERO,
                crest_m: between(1e-3, 30.0),
                period_s: between(1.5, 25.0),
                from_deg: 0.0,
            }
            .into(),
        ];
        let surface = at(&still.with_events(events.clone()).unwrap(), between(1e-3, 60.0));
        for sample in points(60, DVec2::ZERO, between(1.0, 3000.0))
            .into_iter()
            .chain([DVec2::ZERO])
            .map(|point| surface.sample_at(point))
        {
            assert!(
                sample.height.abs() <= surface.sea.reach_m() + 1e-6 && (sample.normal + sample.velocity).is_finite(),
                "{events:?} {sample:?}"
            );
        }
    }
}
