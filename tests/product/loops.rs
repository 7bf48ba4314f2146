//! Maps that tile and loop.

use std::path::Path;

use crate::{assert_fails, printed, waterline};

fn heights_in(path: &Path) -> Vec<f64> {
    image::open(path).unwrap().into_rgb32f().pixels().map(|texel| f64::from(texel[1])).collect()
}

fn rms(values: impl Iterator<Item = f64>) -> f64 {
    let squares = Vec::from_iter(values.map(|value| value * value));
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

fn note_in(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_loop_has_no_seam_in_space_or_time_and_the_height_of_the_waves_that_fit() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("swell.toml"), "[[swell]]\nheight_m = 2\nperiod_s = 6\n").unwrap();
    printed(&mut waterline(&folder, "export swell.toml --loop 12 --tile 400 --size 128x128 --fps 4 -o sea-##.exr"));
    let frames = Vec::from_iter(
        (0..48).map(|number| heights_in(&folder.path().join(format!("sea-{number:02}.displacement.exr")))),
    );
    assert!((4.0 * rms(frames.iter().flatten().copied()) / 2.0 - 1.0).abs() < 0.05);

    let between = |a: usize, b: usize| rms(frames[a].iter().zip(&frames[b]).map(|(a, b)| a - b));
    assert!((between(47, 0) / between(20, 21) - 1.0).abs() < 0.1 && between(0, 1) < 0.4 * between(0, 12));
    for (along, across) in [(1, 128), (128, 1)] {
        let step = |a: usize, b: usize| {
            let gaps = |frame: &Vec<f64>| {
                Vec::from_iter((0..128).map(|i| frame[i * along + a * across] - frame[i * along + b * across]))
            };
            rms(frames.iter().flat_map(gaps))
        };
        assert!(step(127, 0) < 1.5 * rms((0..127).map(|line| step(line, line + 1))));
    }

    // Waves of 6 s are 56 m long.
    printed(&mut waterline(&folder, "export swell.toml --loop 12 --tile 25 --size 32x32 --fps 1 --atlas -o small.exr"));
    let long_share = |name: &str| note_in(&folder.path().join(name))["share_too_long"].as_f64().unwrap();
    assert!(long_share("sea.json") < 0.01 && long_share("small.json") > 0.8);
}

#[test]
fn an_atlas_in_16_bits_holds_the_same_frames_within_its_stated_range() {
    let (folder, export) = (tempfile::tempdir().unwrap(), "export gale --loop 10 --tile 300 --size 32x32 --fps 1");
    printed(&mut waterline(&folder, &format!("{export} -o one-#.exr")));
    printed(&mut waterline(&folder, &format!("{export} --atlas -o all.png")));
    let (note, open) =
        (note_in(&folder.path().join("all.json")), |name: &str| image::open(folder.path().join(name)).unwrap());
    let (range_m, atlas) = (note["displacement_range_m"][1].as_f64().unwrap(), open("all.displacement.png"));
    assert!(note["atlas"]["columns"] == 4 && atlas.as_rgb16().is_some() | atlas.as_rgba16().is_some());
    let sixth = atlas.crop_imm(64, 32, 32, 32).into_rgb16();
    let stored = sixth.pixels().map(|texel| range_m * (2.0 * f64::from(texel[1]) / 65535.0 - 1.0));
    let exact = heights_in(&folder.path().join("one-6.displacement.exr"));
    assert!(stored.zip(exact).all(|(stored, exact)| (stored - exact).abs() < range_m / 30_000.0));

    let (normals, foam) = (open("one-6.normal.exr").into_rgb32f(), open("one-6.foam.exr").into_rgb32f());
    assert!(normals.pixels().all(|way| (way.0.map(|part| part * part).iter().sum::<f32>() - 1.0).abs() < 1e-3));
    assert!(foam.iter().all(|cover| (0.0..=1.0).contains(cover)) && foam.iter().any(|cover| *cover > 0.2));
    assert_fails(&mut waterline(&folder, "export gale --loop 1.5 --tile 9 --fps 1 -o odd.png"), 2, "whole number");
}
