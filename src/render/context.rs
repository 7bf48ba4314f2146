//! One sample of a frame as the passes see it. Every position on the GPU is counted from an anchor near the camera.

use std::cell::OnceCell;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3Swizzles, dvec2};

use super::frame::Frame;
use super::lens::Lens;
use crate::sea::Conditions;
use crate::{Camera, Surface};

/// The anchor moves in steps of this, which is also the spacing of spray.
pub(super) const ANCHOR_STEP_M: i32 = 2;

pub(crate) struct FrameContext<'a> {
    pub frame: &'a Frame<'a>,
    pub sea: Conditions,
    pub size: UVec2,
    pub lens: Lens,
    pub anchor: IVec2,
    pub sampling: Sampling,
    surface: OnceCell<Surface>,
}

/// One of the samples that make a picture.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sampling {
    pub index: u32,
    pub count: u32,
}

impl Sampling {
    pub const SINGLE: Self = Self { index: 0, count: 1 };

    /// From the pixel's centre, in pixels: a Fibonacci lattice, which is even for any count.
    pub fn offset(self) -> DVec2 {
        let (index, middle) = (f64::from(self.index), f64::from(self.count - 1) / 2.0);
        let turned = (index - middle) * 0.618_033_988_749_895;
        dvec2((index - middle) / f64::from(self.count), turned - turned.round())
    }
}

/// A point in whole metres near the camera.
pub(crate) fn anchor_of(camera: &Camera) -> IVec2 {
    (camera.position.xz() / f64::from(ANCHOR_STEP_M)).round().as_ivec2() * ANCHOR_STEP_M
}

impl<'a> FrameContext<'a> {
    pub fn new(frame: &'a Frame<'a>, size: UVec2, sampling: Sampling) -> Self {
        let (sea, lens, anchor) = (frame.conditions_at(frame.time), frame.lens_for(size), anchor_of(&frame.camera));
        Self { frame, sea, size, lens, anchor, sampling, surface: OnceCell::new() }
    }

    pub fn eye(&self) -> DVec3 {
        self.frame.camera.position
    }

    /// The host's snapshot, or else one that is taken only where something floats.
    pub fn surface(&self) -> &Surface {
        self.frame
            .surface
            .unwrap_or_else(|| self.surface.get_or_init(|| Surface::new(self.sea.clone(), fearless_simd::Level::new())))
    }

    /// As [`Lens::sees`], and a little wider for jitter.
    pub fn sees(&self, widening: f64) -> impl Fn(DVec3, DVec3) -> bool + use<> {
        let jitter = 2.0 * (1.0 + self.frame.jitter_px.abs().as_dvec2()) / self.size.as_dvec2();
        self.lens.sees(&self.frame.camera, widening + jitter)
    }
}
