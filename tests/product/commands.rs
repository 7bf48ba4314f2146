use std::io::{BufRead, BufReader};
use std::process::Stdio;

use waterline::glam::dvec2;
use waterline::{Preset, Sea, Time};

use crate::{ROOT, assert_fails, json, printed, waterline};

/// The named columns of a CSV, row by row.
fn columns<const N: usize>(csv: &str, names: [&str; N]) -> Vec<[f64; N]> {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let places = names.map(|name| rows[0].iter().position(|column| *column == name).unwrap());
    rows[1..].iter().map(|row| places.map(|place| row[place].parse().unwrap())).collect()
}

#[test]
fn the_contract_holds_for_every_built_in_and_quality_near_and_far() {
    let report = json(&mut waterline(ROOT, "parity --json"));
    assert_eq!(report["passed"], true);
    assert_eq!(report["presets"].as_array().unwrap().len(), Preset::built_in_names().count());
    assert!(
        report["adapter"].is_string()
            && report["points"].as_u64() > Some(100_000)
            && report["pixels"].as_u64() > Some(1_000_000)
    );
    assert!(
        (1e-6..0.1).contains(&report["compute_max_mm"].as_f64().unwrap())
            && report["drawn_max_mm"].as_f64() > Some(0.0)
    );
}

#[test]
fn the_mesh_carries_a_short_noise_sea_and_a_steep_coast() {
    printed(&mut waterline(ROOT, "parity classic --set noise.wavelength_m=9 --quality high --origin -50,-9 --time -3"));
    let steep = "--set terrain.hills_m=900 --set terrain.size_km=2 --set camera.y_m=30";
    printed(&mut waterline(ROOT, &format!("parity breeze {steep} --quality low --origin -600,-500")));
}

#[test]
fn sample_prints_the_librarys_numbers_exactly_time_by_time() {
    let csv = printed(&mut waterline(ROOT, "sample gale --grid -1,-2,0.3,2,2,3 --times -1,2000-01-01T00:00:01Z,3"));
    assert!(csv.starts_with("x,z,t,height,rest,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,current_x,current_z,wind_x,wind_z,ground,water,shore_push_x,shore_push_z,breaking\n"));
    assert!(csv.ends_with(",,sea,0,0,0\n"));
    let sea = Sea::new(&Preset::built_in("gale").unwrap()).unwrap();
    let row = |t: f64, z: f64, x: f64| {
        let sample = sea.at(Time::from_secs(t)).sample_at(dvec2(x, z));
        [x, z, t, sample.height, sample.normal.z, sample.velocity.x, sample.wind.x]
    };
    let expected = [-1.0, 0.0, 1.0].map(|t| [-2.0, 0.0, 2.0].map(|z| [-1.0, 0.3].map(|x| row(t, z, x))));
    assert_eq!(
        columns(&csv, ["x", "z", "t", "height", "normal_z", "velocity_x", "wind_x"]),
        expected.as_flattened().as_flattened()
    );
}

#[test]
fn sample_reads_points_in_their_order_and_gives_nan_for_nan() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("points.csv"), "Z;X\r\n2;1,5\r\nNaN;0\r\n-4;3\r\n").unwrap();
    let rows = columns(
        &printed(&mut waterline(&folder, "sample classic --points points.csv --times 0,1,2")),
        ["x", "t", "height"],
    );
    assert_eq!(
        rows.iter().map(|[x, t, height]| (*x, *t, height.is_nan())).collect::<Vec<_>>(),
        [0.0, 1.0].map(|t| [(1.5, t, false), (0.0, t, true), (3.0, t, false)]).concat()
    );
}

#[test]
fn sample_streams_and_ends_quietly_when_its_reader_leaves() {
    let mut child = waterline(ROOT, "sample gale --grid 0,0,1,1,1000000000,1000000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn stats_and_bench_report_their_figures() {
    let stats = json(&mut waterline(ROOT, "stats calm --set wind.speed_mps=0 --set swell.0.height_m=3 --json"));
    for (key, expected, tolerance) in
        [("significant_height_m", 3.0, 0.09), ("peak_period_s", 7.0, 0.35), ("from_deg", 340.0, 3.0)]
    {
        assert!(
            [&stats[key], &stats["expected"][key]]
                .iter()
                .all(|figure| (figure.as_f64().unwrap() - expected).abs() < tolerance),
            "{stats}"
        );
    }
    printed(&mut waterline(
        ROOT,
        "sample lake --transect 0,0,1,1,2 --set spectrum.frequency_hz=[0.1,0.2] --set spectrum.density_m2_per_hz=[1,0]",
    ));
    let bench = json(&mut waterline(
        ROOT,
        "bench lake --json --size 64x36 --frames 2 --quality low --camera 0,6,0,0,-8 --fov 50",
    ));
    assert!(
        ["snapshot_ms", "query_ns", "batch_query_ns", "frame_ms"].iter().all(|key| bench[key].as_f64() > Some(0.0)),
        "{bench}"
    );
    let model = json(&mut waterline(ROOT, "bench calm --json --frames 0"));
    assert!(["tick_ms", "reopen_ms"].iter().all(|key| model[key].as_f64() > Some(0.0)), "{model}");
}

#[test]
fn presets_lists_names_and_prints_files_that_open() {
    let list = printed(&mut waterline(ROOT, "presets"));
    assert!(list.lines().map(|line| line.split(' ').next().unwrap()).eq(Preset::built_in_names()));
    assert_eq!(
        Preset::from_toml(&printed(&mut waterline(ROOT, "presets lake"))).unwrap(),
        Preset::built_in("lake").unwrap()
    );
}

#[test]
fn bad_input_exits_with_2_says_why_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("typo.toml"), "[noise]\namplitde_m = 1\n").unwrap();
    std::fs::write(folder.path().join("points.csv"), "x,z\n1,2\n3,oops\n").unwrap();
    for (arguments, expected) in [
        ("stats typo.toml", "typo.toml:2: unknown key `noise.amplitde_m`; did you mean `noise.amplitude_m`?"),
        ("stats gael", "the nearest built-in is `gale`"),
        ("stats missing.toml", "missing.toml: "),
        ("stats gale --set wind.speed_mps=-4", "from 0 to 60 m/s"),
        ("stats gale --set wind", "KEY=VALUE"),
        ("sample gale --points points.csv", "points.csv:3: z is `oops`"),
        ("sample gale --transect 0,0,1,1,0", "from 1 to"),
        ("sample gale --transect 0,0,1,1,2 --time nan", "seconds must be"),
        ("render gale -o a.bmp", "must end in"),
        ("render gale -o nowhere/a.png", "does not exist"),
        ("render gale -o a.png --frames 0..3", "needs ####"),
        ("render gale -o a.png --pass depth", "only an .exr"),
        ("render gale -o a.png --fov 200", "from 1 to 150"),
        ("render gale -o a.png --size 999999x10", "this adapter draws"),
        ("render gale -o a.png --size 8x8 --set sky.file=points.csv", "points.csv: is not a Radiance"),
        ("render gale -o a.gif --size 8x8 --frames 0..2 --set sky.file=gone.hdr", "gone.hdr: "),
    ] {
        assert_fails(&mut waterline(&folder, arguments), 2, expected);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    assert_fails(waterline(ROOT, "parity calm").env("WGPU_BACKEND", "noop"), 1, "mesa-vulkan-drivers");
}
