use std::f64::consts::{PI, TAU};

use super::page::{Curves, Section};
use crate::{ROOT, waterline};

/// An OBJ of rings of points, each closed, with fans over both ends.
fn lofted(rings: &[Vec<[f64; 3]>]) -> String {
    let (sides, last) = (rings[0].len(), rings.len() - 1);
    let vertices = rings.iter().flatten().map(|[x, y, z]| format!("v {x:.6} {y:.6} {z:.6}\n"));
    let at = |ring: usize, side: usize| 1 + ring * sides + side % sides;
    let quads = (0..last * sides).map(|index| (index / sides, index % sides)).map(|(ring, side)| {
        format!("f {} {} {} {}\n", at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side))
    });
    let ends =
        [0, last].map(|ring| (0..sides).fold("f".to_owned(), |face, side| format!("{face} {}", at(ring, side))) + "\n");
    vertices.chain(quads).chain(ends).collect()
}

fn barge() -> String {
    lofted(&[-10.0, 10.0].map(|z| [[-4.0, -1.5, z], [4.0, -1.5, z], [4.0, 1.5, z], [-4.0, 1.5, z]].to_vec()))
}

fn ellipsoid() -> String {
    let point =
        |along: f64, round: f64| [3.5 * along.sin() * round.sin(), 2.6 * along.sin() * round.cos(), 13.0 * along.cos()];
    let ring = |ring: u32| {
        (0..32).map(|side| point(PI * (f64::from(ring) + 0.3) / 24.6, TAU * f64::from(side) / 32.0)).collect()
    };
    lofted(&Vec::from_iter((0..=24).map(ring)))
}

/// By period: heave in beam and head seas, pitch and roll. Then the natural period of heave.
fn responses(model: &str, keys: &str, periods_s: &[f64]) -> (Vec<[f64; 4]>, f64) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hull.obj"), model).unwrap();
    std::fs::write(folder.path().join("hull.toml"), format!("[[body]]\nfile = 'hull.obj'\nup = 'y'\n{keys}")).unwrap();
    let periods = Vec::from_iter(periods_s.iter().map(f64::to_string)).join(",");
    let output = waterline(&folder, &format!("rao hull.toml --headings 0,90 --periods {periods}")).output().unwrap();
    let [table, notes] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{notes}");
    let rows = Vec::from_iter(table.lines().skip(1).map(numbers_in));
    let (head, beam) = rows.split_at(periods_s.len());
    let natural_s = notes.split("heave ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap().parse().unwrap();
    (head.iter().zip(beam).map(|(head, beam)| [beam[4], head[4], head[6], beam[5]]).collect(), natural_s)
}

fn numbers_in(line: &str) -> Vec<f64> {
    line.split(',').filter_map(|cell| cell.parse().ok()).collect()
}

pub fn hulls() -> Section {
    let fixture = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/panel_code.csv")).unwrap();
    let rounded = "mass_kg = 253961\ncentre_of_mass_m = [0, -0.5, 0]\ngyration_m = [2.2, 6.2, 6.2]";
    let mut section = Section::default();
    for (hull, model, keys, natural_s) in
        [("barge", barge(), "mass_kg = 246000", 4.04), ("rounded hull", ellipsoid(), rounded, 3.63)]
    {
        let panel = Vec::from_iter(fixture.lines().filter(|line| line.starts_with(hull)).map(numbers_in));
        let (ours, our_natural_s) = responses(&model, keys, &Vec::from_iter(panel.iter().map(|row| row[0])));
        let pairs =
            |column: usize| panel.iter().zip(&ours).map(move |(row, ours)| (row[0], ours[column], row[column + 1]));
        section.within_percent(format!("The {hull}: natural period of heave, s"), our_natural_s, natural_s, 8.0);
        let motions = [
            ("heave in a beam sea", "m", 4.5, 15.0),
            ("heave in a head sea", "m", 4.5, 15.0),
            ("pitch", "°", 5.0, 25.0),
            ("roll", "°", 5.0, 25.0),
        ];
        for (column, (motion, unit, from_s, percent)) in motions.into_iter().enumerate() {
            let worst = |is_long: bool| {
                let miss =
                    |(_, ours, theirs): &(f64, f64, f64)| (ours - theirs).abs() / if is_long { *theirs } else { 1.0 };
                pairs(column)
                    .filter(|pair| (pair.0 >= from_s) == is_long)
                    .max_by(|a, b| miss(a).total_cmp(&miss(b)))
                    .unwrap()
            };
            let (_, ours, theirs) = worst(true);
            section.within_percent(
                format!("Its {motion}, at the worst from {from_s} to 12 s, {unit}/m"),
                ours,
                theirs,
                percent,
            );
            if column < 2 {
                let (_, ours, theirs) = worst(false);
                section.within("The same from 3 to 4 s", ours, theirs, 0.6);
                let (measured, reference) =
                    pairs(column).map(|(period_s, ours, theirs)| ((period_s, ours), (period_s, theirs))).unzip();
                section.plot(
                    ["wave period, s", "heave over the wave"],
                    Curves { name: format!("{hull}{}", &motion[5..]), measured, reference },
                );
            }
        }
    }
    section
}
