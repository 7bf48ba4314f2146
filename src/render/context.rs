//! One sample of a frame as the passes see it. Every position on the GPU is counted from an anchor near the camera.

use std::cell::OnceCell;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3Swizzles, dvec2};

use super::frame::{Frame, MIRROR_WIDENING};
use super::lamp::Lamp;
use super::lens::Lens;
use crate::sea::Conditions;
use crate::{Camera, Surface, Weather};

/// The anchor moves in steps of this, which is also the spacing of spray.
pub(super) const ANCHOR_STEP_M: i32 = 2;

pub(crate) struct FrameContext<'a> {
    pub frame: &'a Frame<'a>,
    pub sea: Conditions,
    pub weather: Weather,
    pub lamps: Vec<Lamp>,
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

    /// Its place in an order that leaps about, so that the first few samples are spread evenly too.
    fn rank(self) -> u32 {
        let count = u64::from(self.count);
        let shares_no_factor =
            |step: &u64| (2..=*step).all(|factor| !(step.is_multiple_of(factor) && count.is_multiple_of(factor)));
        let step = (count * 382 / 1000..).find(|step| *step > 0 && shares_no_factor(step)).unwrap_or(1);
        ((u64::from(self.index) * step + count / 2) % count) as u32
    }

    /// From the pixel's centre, in pixels: a Fibonacci lattice, which is even for any count.
    pub fn offset(self) -> DVec2 {
        let (index, middle) = (f64::from(self.rank()), f64::from(self.count - 1) / 2.0);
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
        let (weather, lamps) = (frame.sea.weather_at(frame.time), frame.all_lamps());
        Self { frame, sea, weather, lamps, size, lens, anchor, sampling, surface: OnceCell::new() }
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

    /// The same for the mirror's picture. From under water that holds Snell's window, which may show anything.
    pub fn mirror_sees(&self) -> impl Fn(DVec3, DVec3) -> bool + use<> {
        let (sees, is_under) = (self.sees(MIRROR_WIDENING), self.eye().y < self.sea.rest_at(self.eye().xz()));
        move |centre, reach| is_under || sees(centre, reach)
    }

    /// Whether a wave could reach the camera.
    pub fn may_be_wet(&self) -> bool {
        self.eye().y - self.sea.rest_at(self.eye().xz()) < self.sea.reach_m() + self.lens_reach_m()
    }

    /// Twice the near plane's corner, for slope, and then what the mesh may miss the sea by.
    pub fn lens_reach_m(&self) -> f64 {
        let noise_m = self.sea.noise.as_ref().map_or(0.0, |noise| noise.reach_m());
        2.0 * self.lens.near_m * self.lens.reach().extend(1.0).length() + 0.1 + noise_m
    }
}
