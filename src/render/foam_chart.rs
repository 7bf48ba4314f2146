//! Foam as a map of the water at rest, for export.

use glam::{DVec2, UVec2, dvec3, uvec2};

use super::frame::Frame;
use super::gpu::device::Gpu;
use super::offscreen::{Offscreen, target};
use super::schedule::Product;
use crate::{Camera, Result, Sea, Time};

const TILE: UVec2 = UVec2::splat(256);
/// Each tile is drawn from this many of its own widths above it.
const HEIGHT_WIDTHS: f64 = 8.0;

pub(crate) struct FoamChart {
    offscreen: Offscreen,
    tile: wgpu::TextureView,
}

impl FoamChart {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { offscreen: Offscreen::new(gpu, TILE)?, tile: target(gpu, TILE, wgpu::TextureFormat::R32Float) })
    }

    /// The share of each texel that is foam, row by row from `corner`.
    pub async fn over(
        &mut self,
        sea: &Sea,
        time: Time,
        corner: DVec2,
        texel_m: DVec2,
        size: UVec2,
    ) -> Result<Vec<f32>> {
        let mut cover = vec![0.0; size.element_product() as usize];
        for first in (0..size.y)
            .step_by(TILE.y as usize)
            .flat_map(|y| (0..size.x).step_by(TILE.x as usize).map(move |x| uvec2(x, y)))
        {
            let (middle, width_m) =
                (corner + (first + TILE / 2).as_dvec2() * texel_m, texel_m.abs().max_element() * f64::from(TILE.x));
            let eye = dvec3(middle.x, sea.rest_level_at(time) + HEIGHT_WIDTHS * width_m, middle.y);
            let frame = Frame::new(
                sea,
                time,
                Camera { fov_deg: 2.0 * libm::atan(0.5 / HEIGHT_WIDTHS).to_degrees(), ..Camera::new(eye, 0.0, -90.0) },
            );
            self.offscreen.renderer.schedule.check_can_shade()?;
            self.offscreen.run(&frame, &frame.patch()?, Product::FoamChart(&self.tile, texel_m.as_vec2())).await?;
            let across = TILE.x.min(size.x - first.x) as usize;
            for (row, texels) in
                (first.y..size.y).zip(self.offscreen.read::<f32>(&self.tile).await?.chunks(TILE.x as usize))
            {
                cover[(row * size.x + first.x) as usize..][..across].copy_from_slice(&texels[..across]);
            }
        }
        Ok(cover)
    }
}
