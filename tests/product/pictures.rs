//! `render`: its files, and each built-in against a reference picture.

use std::path::Path;

use image::{Rgb32FImage, imageops};
use waterline::glam::{DVec3, Mat3, Vec3, Vec3Swizzles, vec3};
use waterline::{Camera, Preset, Quality, Sea, Time};

use crate::{ROOT, printed, waterline};

/// Bounds on the colour difference, where 1 is about the least that can be seen. The second is
/// there because a crack or a stray row hardly moves a mean.
const MEAN_BOUND: f32 = 0.8;
const WORST_PERCENT_BOUND: f32 = 4.0;

/// CIELAB, after a blur that stands for the eye's and hides where a driver puts single sparks.
fn perceived(path: &Path) -> Vec<Vec3> {
    let mut picture: Rgb32FImage =
        image::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).into_rgb32f();
    picture.iter_mut().for_each(|coded| {
        *coded = if *coded < 0.04045 { *coded / 12.92 } else { ((*coded + 0.055) / 1.055).powf(2.4) }
    });
    let to_white_xyz =
        Mat3::from_cols(vec3(0.4339, 0.2126, 0.0177), vec3(0.3762, 0.7152, 0.1095), vec3(0.1899, 0.0722, 0.8728));
    let lab = |pixel: &image::Rgb<f32>| {
        let [x, y, z] = (to_white_xyz * Vec3::from(pixel.0))
            .to_array()
            .map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
        vec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
    };
    imageops::blur(&picture, 1.0).pixels().map(lab).collect()
}

/// The mean difference, and its 99th percentile.
fn difference(a: &Path, b: &Path) -> (f32, f32) {
    let (a, b) = (perceived(a), perceived(b));
    assert_eq!(a.len(), b.len());
    let mut apart: Vec<f32> = a.iter().zip(b).map(|(a, b)| a.distance(b)).collect();
    apart.sort_by(f32::total_cmp);
    (apart.iter().sum::<f32>() / apart.len() as f32, apart[apart.len() * 99 / 100])
}

fn render_small(arguments: &str, to: &Path) {
    printed(waterline(ROOT, &format!("render {arguments} --size 256x144 -o")).arg(to));
}

#[test]
fn every_built_in_looks_like_its_reference() {
    let (references, scratch) = (Path::new(ROOT).join("tests/references"), Path::new(env!("CARGO_TARGET_TMPDIR")));
    for name in Preset::built_in_names() {
        let (reference, actual) = (references.join(format!("{name}.png")), scratch.join(format!("{name}.png")));
        render_small(name, &actual);
        if std::env::var_os("WATERLINE_WRITE_REFERENCES").is_some() {
            std::fs::copy(&actual, &reference).unwrap();
        }
        let (mean, worst) = difference(&actual, &reference);
        println!("{name}: mean {mean:.2}, 99th percentile {worst:.2}");
        assert!(mean < MEAN_BOUND && worst < WORST_PERCENT_BOUND, "{} differs from its reference", actual.display());
    }
    for change in
        ["--time 0.2", "--set camera.brighten_stops=0.15", "--set water.kind=ocean", "--set camera.roll_deg=0.5"]
    {
        render_small(&format!("trade-winds {change}"), &scratch.join("changed.png"));
        let (mean, worst) = difference(&scratch.join("changed.png"), &references.join("trade-winds.png"));
        assert!(mean > MEAN_BOUND || worst > WORST_PERCENT_BOUND, "the bounds cannot see {change}: {mean}, {worst}");
    }
}

#[test]
fn frame_k_of_a_sequence_is_the_still_at_its_time() {
    let folder = tempfile::tempdir().unwrap();
    printed(&mut waterline(&folder, "render gale --size 96x54 --time 1 --frames -1..4 --fps 2 -o f###.png"));
    printed(&mut waterline(&folder, "render gale --size 96x54 --time 2.5 -o still.png"));
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert!(read("f003.png") == read("still.png") && read("f002.png") != read("still.png"));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 6);
}

#[test]
fn data_passes_hold_metres_and_unit_normals() {
    let folder = tempfile::tempdir().unwrap();
    let [depth, position, normal] = ["depth", "position", "normal"].map(|pass| {
        printed(&mut waterline(&folder, &format!("render breeze --size 65x33 --time 7 --camera -20,6,30,90,-15 --fov 60 --roll -10 --pass {pass} -o a.exr")));
        image::open(folder.path().join("a.exr")).unwrap().into_rgba32f()
    });
    let (camera, surface) = (
        Camera::new(DVec3::new(-20.0, 6.0, 30.0), 90.0, -15.0),
        Sea::new(&Preset::built_in("breeze").unwrap()).unwrap().at(Time::from_secs(7)),
    );
    assert_eq!((depth[(32, 0)].0[0], position[(32, 0)].0[3]), (f32::INFINITY, 0.0));
    for pixel in [(32, 16), (0, 32), (64, 25)] {
        let point = Vec3::from_slice(&position[pixel].0).as_dvec3();
        assert!((point.y - surface.drawn_height_at(point.xz(), &camera, Quality::High)).abs() < 0.003);
        assert!(
            ((camera.position - point).dot(camera.orientation().z_axis) - f64::from(depth[pixel].0[0])).abs() < 1e-3
        );
        assert!(Vec3::from_slice(&normal[pixel].0).is_normalized() && normal[pixel].0[1] > 0.8);
    }
}

#[test]
fn one_more_stop_of_exposure_value_halves_linear_output() {
    let folder = tempfile::tempdir().unwrap();
    let [brighter, darker] = [13, 14].map(|ev| {
        printed(&mut waterline(&folder, &format!("render calm --size 32x18 --samples 3 --exposure {ev} -o a.exr")));
        image::open(folder.path().join("a.exr")).unwrap().into_rgb32f().iter().sum::<f32>()
    });
    assert!((brighter / darker - 2.0).abs() < 0.005);
}
