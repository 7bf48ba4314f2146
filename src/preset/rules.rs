//! The rules that span keys.

use super::constituents;
use super::key::Value;
use super::tables::{Body, CameraKey, Current, Keyframe, Lamp, Measured, River, SEASONS, Table, Tide, Typed, View};
use super::tables::{Calm, FASTEST_WAKE_MPS, MOST_CORNERS, WIDEST_CALM_M, Wake, Whirlpool};

/// The key at fault, and why.
type Verdict = Option<(&'static str, String)>;

pub(super) struct Broken {
    pub table: &'static Table,
    /// Which occurrence of the table.
    pub index: usize,
    pub key: &'static str,
    pub cause: String,
}

pub(super) fn first_broken<'a>(values: &impl Fn(&Table) -> &'a [Vec<Value>]) -> Option<Broken> {
    let mut names = std::collections::HashSet::new();
    let named_once = |body: &Body| {
        let is_taken = !body.name.is_empty() && !names.insert(body.name.clone());
        is_taken.then(|| ("name", format!("is `{:.60}`, which an earlier body has too", body.name)))
    };
    let is_carried = |name: &str| {
        let is_known = || values(&Body::TABLE).iter().any(|body| Body::from_values(body).name == name);
        (!name.is_empty() && !is_known()).then(|| ("body", format!("is `{name:.60}`, but no body has that name")))
    };
    (check(values, spectrum).or_else(|| check(values, river)))
        .or_else(|| check(values, current))
        .or_else(|| check(values, tide))
        .or_else(|| check(values, body))
        .or_else(|| check(values, wake))
        .or_else(|| check(values, calm))
        .or_else(|| check(values, |table: &Whirlpool| lasting(table.time_s, table.until_s)))
        .or_else(|| check(values, named_once))
        .or_else(|| check(values, |view: &View| is_carried(&view.body)))
        .or_else(|| check(values, |lamp: &Lamp| is_carried(&lamp.body)))
        .or_else(|| check(values, keyframe))
        .or_else(|| check(values, in_order(|keyframe: &Keyframe| keyframe.time_s)))
        .or_else(|| check(values, in_order(|key: &CameraKey| key.time_s)))
}

fn in_order<T>(time_of: fn(&T) -> f64) -> impl FnMut(&T) -> Verdict {
    let mut last_s = f64::NEG_INFINITY;
    move |table| {
        let before_s = std::mem::replace(&mut last_s, time_of(table));
        (last_s < before_s + 1e-3)
            .then(|| ("time_s", format!("must be later than the keyframe before it, at {before_s} s")))
    }
}

fn check<'a, T: Typed>(
    values: &impl Fn(&Table) -> &'a [Vec<Value>],
    mut rule: impl FnMut(&T) -> Verdict,
) -> Option<Broken> {
    let table = const { &T::TABLE };
    values(table)
        .iter()
        .enumerate()
        .find_map(|(index, one)| rule(&T::from_values(one)).map(|(key, cause)| Broken { table, index, key, cause }))
}

fn spectrum(table: &Measured) -> Verdict {
    let bands = table.frequency_hz.len();
    if bands < 2 || !table.frequency_hz.is_sorted_by(|a, b| a < b) {
        return Some(("frequency_hz", "must list two or more rising frequencies".to_owned()));
    }
    let first = !(table.alpha1_deg.is_empty() && table.r1.is_empty());
    let second = !(table.alpha2_deg.is_empty() && table.r2.is_empty());
    let lists = [
        ("density_m2_per_hz", &table.density_m2_per_hz, true),
        ("alpha1_deg", &table.alpha1_deg, first || second),
        ("r1", &table.r1, first || second),
        ("alpha2_deg", &table.alpha2_deg, second),
        ("r2", &table.r2, second),
    ];
    let (name, list, _) = lists.into_iter().find(|(_, list, needed)| *needed && list.len() != bands)?;
    Some((name, format!("has {} values, but there are {bands} frequencies", list.len())))
}

fn body(table: &Body) -> Verdict {
    let (points, found) = (table.route_x_m.len(), table.route_z_m.len());
    let triples = [("centre_of_mass_m", &table.centre_of_mass_m), ("gyration_m", &table.gyration_m)];
    if let Some((key, list)) = triples.into_iter().find(|(_, list)| ![0, 3].contains(&list.len())) {
        Some((key, format!("has {} values, and needs 3", list.len())))
    } else if found != points {
        Some(("route_z_m", format!("has {found} values, but `route_x_m` has {points}")))
    } else if points > 0 && table.speed_mps == 0.0 && !table.sailing {
        Some(("route_x_m", "needs a `speed_mps`, or `sailing = true`".to_owned()))
    } else {
        let has_sail = table.file.is_empty() && ["karve", "longship"].contains(&table.kind.as_str());
        (table.sailing && !has_sail)
            .then(|| ("sailing", "needs a sail, which the karve and the longship have".to_owned()))
    }
}

fn wake(table: &Wake) -> Verdict {
    let (times, lists) = (&table.time_s, [("x_m", &table.x_m), ("z_m", &table.z_m)]);
    if times.len() < 2 || !times.is_sorted_by(|a, b| a + 1e-5 < *b) {
        return Some(("time_s", "must list two or more rising times".to_owned()));
    }
    if let Some((key, list)) = lists.into_iter().find(|(_, list)| list.len() != times.len()) {
        return Some((key, format!("has {} values, but there are {} times", list.len(), times.len())));
    }
    let speed_mps = |to: usize| {
        libm::hypot(table.x_m[to] - table.x_m[to - 1], table.z_m[to] - table.z_m[to - 1]) / (times[to] - times[to - 1])
    };
    let to = (1..times.len()).find(|to| speed_mps(*to) > FASTEST_WAKE_MPS)?;
    Some((
        "time_s",
        format!(
            "needs {:.0} m/s to reach its point at {} s; the limit is {FASTEST_WAKE_MPS} m/s",
            speed_mps(to),
            times[to]
        ),
    ))
}

fn calm(table: &Calm) -> Verdict {
    let (xs, zs) = (&table.polygon_x_m, &table.polygon_z_m);
    if xs.len() != zs.len() {
        Some(("polygon_z_m", format!("has {} values, but `polygon_x_m` has {}", zs.len(), xs.len())))
    } else if !xs.is_empty() && !(3..=MOST_CORNERS).contains(&xs.len()) {
        Some(("polygon_x_m", format!("must list from 3 to {MOST_CORNERS} corners")))
    } else if xs.iter().zip(zs).any(|(x, z)| libm::hypot(x - xs[0], z - zs[0]) > WIDEST_CALM_M) {
        Some(("polygon_x_m", format!("must have every corner within {WIDEST_CALM_M} m of the first")))
    } else {
        lasting(table.time_s, table.until_s)
    }
}

fn lasting(from_s: f64, until_s: f64) -> Verdict {
    (until_s < from_s + 1e-3).then(|| ("until_s", format!("must be later than `time_s`, which is {from_s} s")))
}

fn keyframe(table: &Keyframe) -> Verdict {
    let run = (![0, 2].contains(&table.wind_run_m.len())).then(|| ("wind_run_m", "must list two distances".to_owned()));
    run.or_else(|| spectrum(&table.spectrum()?))
}

fn river(table: &River) -> Verdict {
    let (points, found) = (table.x_m.len(), table.z_m.len());
    if points < 2 {
        return Some(("x_m", "must list two or more points, from the source to the mouth".to_owned()));
    }
    (found != points).then(|| ("z_m", format!("has {found} values, but `x_m` has {points}")))
}

fn current(table: &Current) -> Verdict {
    let why = "It has no default, since peers that all fell back to one would agree with each other and all be wrong";
    table.season.is_empty().then(|| ("season", format!("must be given: one of {}. {why}", SEASONS.join(", "))))
}

fn tide(table: &Tide) -> Verdict {
    let names = table.constituents.split_whitespace();
    if let Some(unknown) = names.clone().find(|name| constituents::named(name).is_none()) {
        return Some(("constituents", format!("has `{unknown:.20}`, which is not one of NOAA's 120")));
    }
    let count = names.count();
    let (key, list) = [("amplitude_m", &table.amplitude_m), ("phase_deg", &table.phase_deg)]
        .into_iter()
        .find(|(_, list)| list.len() != count)?;
    Some((key, format!("has {} values, but there are {count} constituents", list.len())))
}
