//! The camera as shaders see it. Every position on the GPU is counted from an anchor near it.

use glam::{DVec2, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, dvec2, dvec3};

use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::{Frame, NEAR_M};
use crate::Camera;
use crate::preset::tables;

/// The anchor moves in steps of this, which is also the spacing of spray.
pub(super) const ANCHOR_STEP_M: i32 = 2;

wgsl_struct! {
    uniform View {
        right: Vec3,
        up: Vec3,
        forward: Vec3,
        /// From the anchor, and above the sea's rest level.
        eye_m: Vec3,
        /// Above the rest level of the water that is there.
        eye_rise_m: f32,
        /// That level, above the sea's. Reflections are drawn in it.
        mirror_m: f32,
        half_extent: Vec2,
        /// In clip space.
        jitter: Vec2,
        size: Vec2,
        pixel_angle: f32,
        /// Within this of the surface, part of the near plane may be on its other side.
        lens_reach_m: f32,
        /// Which sample of a supersampled picture this is.
        sample: u32,
        /// The share of a pixel's width that one sample shades.
        sharpness: f32,
        shaft_steps: f32,
        cloud_coarseness: f32,
        /// 1 where there are too few samples to smooth edges by themselves.
        few_samples: u32,
        target_is_linear: u32,
        brightening: f32,
        /// Zero to meter it.
        fixed_exposure: f32,
        draws_sky: u32,
        inspection: u32,
    }
}

wgsl_struct! {
    /// A linear map from positions, counted from the anchor, to a repeating texture or a lattice.
    Projection {
        axes: Vec4,
        origin: Vec2,
    }
}

pub(super) fn wgsl() -> String {
    wgsl_constants![NEAR_M, ANCHOR_STEP_M] + &View::declaration() + &Projection::declaration()
}

/// One of the samples that make a picture.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sampling {
    pub index: u32,
    pub count: u32,
}

impl Sampling {
    pub const SINGLE: Self = Self { index: 0, count: 1 };

    /// From the pixel's centre, in pixels: a Fibonacci lattice, which is even for any count.
    fn offset(self) -> DVec2 {
        let (index, middle) = (f64::from(self.index), f64::from(self.count - 1) / 2.0);
        let turned = (index - middle) * 0.618_033_988_749_895;
        dvec2((index - middle) / f64::from(self.count), turned - turned.round())
    }
}

/// A point in whole metres near the camera.
pub(crate) fn anchor_of(camera: &Camera) -> IVec2 {
    (camera.position.xz() / f64::from(ANCHOR_STEP_M)).round().as_ivec2() * ANCHOR_STEP_M
}

impl View {
    pub fn new(frame: &Frame<'_>, size: UVec2, sampling: Sampling, format: wgpu::TextureFormat) -> Self {
        let Frame { camera, quality, sea, .. } = frame;
        let (axes, half_extent, anchor) =
            (camera.orientation(), camera.half_extent(size), anchor_of(camera).as_dvec2());
        let is_float = matches!(
            format,
            wgpu::TextureFormat::Rgba16Float | wgpu::TextureFormat::Rgba32Float | wgpu::TextureFormat::Rg11b10Ufloat
        );
        Self {
            right: axes.x_axis.as_vec3(),
            up: axes.y_axis.as_vec3(),
            forward: -axes.z_axis.as_vec3(),
            eye_m: (camera.position - dvec3(anchor.x, sea.rest_level_m, anchor.y)).as_vec3(),
            eye_rise_m: (camera.position.y - sea.rest_at(camera.position.xz())) as f32,
            mirror_m: (sea.rest_at(camera.position.xz()) - sea.rest_level_m) as f32,
            draws_sky: frame.draws_sky.into(),
            inspection: frame.inspection.map_or(0, |inspection| inspection as u32),
            half_extent: half_extent.as_vec2(),
            jitter: (2.0 * sampling.offset() / size.as_dvec2()).as_vec2(),
            size: size.as_vec2(),
            pixel_angle: (2.0 * half_extent.y / f64::from(size.y)) as f32,
            // Twice the near plane's corner, for slope, and then what the mesh may miss the sea by.
            lens_reach_m: (2.0 * NEAR_M * half_extent.extend(1.0).length()
                + 0.1
                + sea.noise.as_ref().map_or(0.0, |noise| noise.reach_m())) as f32,
            sample: sampling.index,
            sharpness: (sampling.count.min(9) as f32).sqrt().recip(),
            shaft_steps: quality.pick([0.0, 12.0, 28.0, 48.0]),
            cloud_coarseness: quality.pick([3.0, 1.7, 1.1, 0.7]),
            few_samples: u32::from(sampling.count < 4),
            target_is_linear: u32::from(format.is_srgb() || is_float),
            brightening: sea.preset.values.one::<tables::View>().brighten_stops.exp2() as f32,
            fixed_exposure: frame.exposure_ev100.map_or(0.0, |ev100| (1.0 / (1.2 * ev100.exp2())) as f32),
        }
    }
}

impl Projection {
    /// A texture that repeats along `first` and `second`, each in repeats per metre, and whose
    /// origin lies `-anchor` from the anchor. Whole repeats are dropped here, in f64.
    pub fn repeating(first: DVec2, second: DVec2, anchor: DVec2) -> Self {
        let origin = dvec2(first.dot(anchor), second.dot(anchor));
        Self {
            axes: Vec4::new(first.x as f32, first.y as f32, second.x as f32, second.y as f32),
            origin: (origin - origin.floor()).as_vec2(),
        }
    }

    /// A square pattern, turned so that its first axis is `direction`.
    pub fn square(size_m: f64, direction: DVec2, anchor: DVec2) -> Self {
        Self::repeating(direction / size_m, direction.perp() / size_m, anchor)
    }
}
