//! Art direction: from the `[look]` table's colours and amounts to what shaders multiply by.

use glam::{Mat3, Vec3, vec3};

use super::gpu::prelude::*;
use crate::afloat::model::linear_of;
use crate::preset::key::color_of;
use crate::preset::tables::Look;

pub(super) const LUMINANCE: Vec3 = vec3(0.2126, 0.7152, 0.0722);
/// In sunshine, a metered picture shows a radiance of this many times the irradiance as 1.
const USUAL_EXPOSURE: f32 = 7.0;

wgsl_struct! {
    /// What is done to the picture just before the tone curve.
    Grade {
        gains: Vec3,
        contrast: f32,
        saturation: f32,
        vignette_stops: f32,
    }
}

impl Grade {
    pub fn new(look: &Look) -> Self {
        let tinted = Vec3::ONE.with_y((-0.5 * look.tint as f32).exp2());
        let gains = tinted * black_body(6500.0) / black_body(look.white_balance_k as f32);
        Self {
            gains: gains / gains.dot(LUMINANCE),
            contrast: look.contrast as f32,
            saturation: look.saturation as f32,
            vignette_stops: look.vignette_stops as f32,
        }
    }
}

/// Its linear colour, with a luminance of 1, by Krystek's fit to the Planckian locus.
pub(super) fn black_body(kelvin: f32) -> Vec3 {
    let quadratic = |[a, b, c]: [f32; 3]| a + kelvin * (b + kelvin * c);
    let u = quadratic([0.860_117_7, 1.541_182_5e-4, 1.286_412e-7]) / quadratic([1.0, 8.424_202e-4, 7.081_452e-7]);
    let v = quadratic([0.317_398_7, 4.228_062_5e-5, 4.204_817e-8]) / quadratic([1.0, -2.897_418e-5, 1.614_560_5e-7]);
    let to_srgb = Mat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.204, -0.4986, 0.0415, 1.057]);
    (to_srgb * vec3(1.5 * u / v, 1.0, (4.0 - u - 10.0 * v) / (2.0 * v))).max(Vec3::splat(0.05))
}

/// A key's colour in linear light, if it has one.
pub(super) fn linear_color(text: &str) -> Option<Vec3> {
    color_of(text).map(|coded| coded.map(|byte| linear_of(f32::from(byte) / 255.0)).into())
}

/// The radiance over the irradiance that shows as `shown` in sunshine. It undoes `tone` in `shaders/post/tone.wesl`.
pub(super) fn reflectance_for(shown: Vec3) -> Vec3 {
    let raised = shown.min(Vec3::splat(0.9)).powf(1.5);
    let mixed = 0.18 * (13.0 * raised / (1.0 - raised)).powf(1.0 / 2.25);
    ((mixed - 0.1 * mixed.element_sum() / 3.0) / 0.9).max(Vec3::ZERO) / USUAL_EXPOSURE
}

#[cfg(test)]
#[test]
fn black_bodies_have_the_colours_of_the_standard_illuminants() {
    // Illuminant A is a filament at 2,856 K, with x = 0.4476 and y = 0.4074.
    assert!(black_body(2856.0).abs_diff_eq(vec3(1.845, 0.826, 0.233), 0.01), "{}", black_body(2856.0));
    assert!(black_body(6504.0).abs_diff_eq(Vec3::ONE, 0.05));
}
