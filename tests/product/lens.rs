//! The shutter and the aperture, on a lamp in the dark.

use crate::{printed, waterline};

const LAMP: &str = "[sky]\nsun_elevation_deg = -60\nmoon_elevation_deg = -40\n\
    [camera]\ny_m = 500\nheading_deg = 0\npitch_deg = 0\nfov_deg = 10\n\
    [[lamp]]\ny_m = 500\nz_m = -10\nradius_m = 0.01\nintensity_cd = 1\n";
/// Pixels for each metre at the lamp, in a picture 128 high.
const PIXELS_PER_M: f64 = 128.0 / (2.0 * 10.0 * 0.087_488_7);

/// The variance of the lamp's light along the picture's two axes, in square metres at the lamp.
fn spread_m2(more: &str, options: &str) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lamp.toml"), [LAMP, more].concat()).unwrap();
    printed(&mut waterline(
        &folder,
        &format!("render lamp.toml --size 128x128 --quality low --time 0 --samples 64 {options} -o a.exr"),
    ));
    let picture = image::open(folder.path().join("a.exr")).unwrap().into_rgb32f();
    let floor = 0.01 * picture.iter().copied().fold(0.0, f32::max);
    let lit = Vec::from_iter(picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > floor));
    [0, 1].map(|axis| {
        let moment = |power| -> f64 {
            lit.iter()
                .map(|(x, y, pixel)| f64::from(pixel[0]) * (f64::from([*x, *y][axis]) / PIXELS_PER_M).powi(power))
                .sum()
        };
        moment(2) / moment(0) - (moment(1) / moment(0)).powi(2)
    })
}

#[test]
fn an_open_shutter_streaks_a_lamp_as_far_as_the_camera_moves() {
    let key = |time_s: i32| {
        format!(
            "[[camera_key]]\ntime_s = {time_s}\nx_m = {time_s}\ny_m = 500\nheading_deg = 0\npitch_deg = 0\nfov_deg = 10\n"
        )
    };
    let keys = [-2, -1, 0, 1, 2].map(key).concat();
    let ([sharp, _], [across, down]) = (spread_m2(&keys, "--shutter 0"), spread_m2(&keys, "--shutter 0.5"));
    // An even streak's variance is a twelfth of its length squared.
    assert!(((12.0 * (across - sharp)).sqrt() / 0.5 - 1.0).abs() < 0.05 && down < 0.1 * across, "{across}, {down}");
}

#[test]
fn an_aperture_blurs_a_lamp_by_the_thin_lens_law_except_in_focus() {
    let [sharp, focused, near] = ["--aperture 0", "--aperture 1 --focus 10", "--aperture 1 --focus 2.5"]
        .map(|options| spread_m2("", options)[0]);
    // At 10° on 24 mm the lens is 137 mm long, and at f/1 as wide. Its cone is three times that at four times the focus.
    let diameter_m = 4.0 * (near - sharp).sqrt();
    assert!(
        (diameter_m / (3.0 * 0.137) - 1.0).abs() < 0.08 && focused < 1.5 * sharp,
        "{diameter_m}, {focused}, {sharp}"
    );
}
