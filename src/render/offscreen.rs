//! A host with no window, which reads pictures and data back.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, Vec3, dvec3, uvec2, vec3};
use pollster::FutureExt;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba32Float};

use super::catalogue;
use super::context::{FrameContext, Sampling};
use super::frame::Frame;
use super::gpu::device::Gpu;
use super::gpu::library::Library;
use super::passes::probe::Probe;
use super::renderer::Renderer;
use super::schedule::Product;
use crate::patch::Patch;
use crate::{Camera, Error, Result, Sea, Time};

/// Renders frames of one size to memory. Pixels come row by row from the top left. It waits for the GPU,
/// which a browser does not allow.
#[derive(Debug)]
pub struct Offscreen {
    gpu: Gpu,
    pub(crate) renderer: Renderer,
    size: UVec2,
    color: wgpu::TextureView,
}

/// What is at the centre of one pixel, never anti-aliased.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The distance along the view axis, in metres.
    pub depth_m: f64,
    /// In the world, in metres.
    pub position: DVec3,
    /// The shading's unit normal, with every ripple that the pixel resolves.
    pub normal: Vec3,
    /// The mean square slope of the waves that it does not resolve.
    pub unresolved_slope_variance: f32,
    /// The share of the pixel that is foam.
    pub foam: f32,
    /// What it is.
    pub class: Class,
    /// The number of the body that it is part of.
    pub body: Option<usize>,
}

/// What a pixel sees, where that is not the sky.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The sea, a lake or a river.
    Water = 1,
    /// The ground, or a tree.
    Land,
    /// A body.
    Body,
    /// A piece of driftwood or weed.
    Flotsam,
}

impl Offscreen {
    /// # Errors
    /// If the size is zero, or more than the adapter can draw.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        Self::with_library(gpu, size, catalogue::library())
    }

    /// The finished picture as 8-bit sRGB with opaque alpha. More than one sample supersamples it,
    /// in memory that does not grow with their number.
    pub fn picture(&mut self, frame: &Frame<'_>, samples: u32) -> Result<Vec<[u8; 4]>> {
        self.read_picture(frame, samples).block_on()
    }

    pub(crate) async fn read_picture(&mut self, frame: &Frame<'_>, samples: u32) -> Result<Vec<[u8; 4]>> {
        self.draw_to(frame, samples, &self.color.clone()).await?;
        self.read(&self.color).await
    }

    /// The picture as exposed linear light, before glow and tone mapping.
    pub fn linear(&mut self, frame: &Frame<'_>, samples: u32) -> Result<Vec<[f32; 4]>> {
        let target = target(&self.gpu, self.size, Rgba32Float);
        self.draw_to(&Frame { tone_maps: false, ..*frame }, samples, &target).block_on()?;
        self.read(&target).block_on()
    }

    /// Where each pixel is, less where it was in [`Frame::previous`], in pixels right and down.
    pub fn motion(&mut self, frame: &Frame<'_>) -> Result<Vec<Vec2>> {
        self.read_motion(frame).block_on()
    }

    pub(crate) async fn read_motion(&mut self, frame: &Frame<'_>) -> Result<Vec<Vec2>> {
        self.draw_data(&Frame { previous: frame.previous.or(Some(frame.viewpoint())), ..*frame }).await?;
        let shares: Vec<Vec2> = self.read(self.renderer.schedule.textures.motion.attachment()).await?;
        Ok(shares.into_iter().map(|share| share * self.size.as_vec2()).collect())
    }

    async fn draw_data(&mut self, frame: &Frame<'_>) -> Result<wgpu::TextureView> {
        let (data, patch) = (target(&self.gpu, self.size, Rgba32Float), frame.patch()?);
        self.renderer.schedule.load_assets(frame)?;
        self.run(frame, &patch, Product::Data(&data)).await?;
        Ok(data)
    }

    /// What each pixel sees, or None for the sky.
    pub fn hits(&mut self, frame: &Frame<'_>) -> Result<Vec<Option<Hit>>> {
        self.read_hits(frame).block_on()
    }

    pub(crate) async fn read_hits(&mut self, frame: &Frame<'_>) -> Result<Vec<Option<Hit>>> {
        let data = self.draw_data(&Frame { previous: None, jitter_px: Vec2::ZERO, ..*frame }).await?;
        // Water and land give a slope, with a variance of -1 for land. Flotsam gives -2 and a body
        // -3 less its number, with the normal's x, z and y.
        let hit = |((ray, depth_m), [x, z, variance, last]): ((DVec3, Option<f64>), [f32; 4])| {
            let (class, normal, foam) = match variance {
                ..-2.5 => (Class::Body, vec3(x, last, z), 0.0),
                ..-1.5 => (Class::Flotsam, vec3(x, last, z), 0.0),
                ..0.0 => (Class::Land, vec3(-x, 1.0, -z), 0.0),
                _ => (Class::Water, vec3(-x, 1.0, -z), last),
            };
            let (depth_m, normal, unresolved_slope_variance) = (depth_m?, normal.normalize(), variance.max(0.0));
            Some(Hit {
                depth_m,
                position: frame.camera.position + ray * depth_m,
                normal,
                unresolved_slope_variance,
                foam,
                class,
                body: (class == Class::Body).then(|| (-3.0 - variance).round() as usize),
            })
        };
        Ok(self.last_depths(frame).await?.into_iter().zip(self.read(&data).await?).map(hit).collect())
    }

    pub(crate) fn with_library(gpu: &Gpu, size: UVec2, library: Library) -> Result<Self> {
        let limits = gpu.device.limits();
        let (most_across, most_pixels) = (limits.max_texture_dimension_2d, limits.max_buffer_size / 16);
        if size.min_element() == 0
            || size.max_element() > most_across
            || u64::from(size.x.next_multiple_of(16)) * u64::from(size.y) > most_pixels
        {
            let cause = format!(
                "this adapter draws from 1 to {most_across} pixels along a side, and {} million in all",
                most_pixels / 1_000_000
            );
            return Err(Error::input(format!("{}x{}", size.x, size.y), cause));
        }
        let renderer = Renderer::with_library(&gpu.device, &gpu.queue, Rgba8Unorm, library);
        Ok(Self { gpu: gpu.clone(), renderer, size, color: target(gpu, size, Rgba8Unorm) })
    }

    /// Draws the finished picture, and waits for the GPU.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn draw(&mut self, frame: &Frame<'_>, samples: u32) -> Result<()> {
        self.draw_to(frame, samples, &self.color.clone()).block_on()
    }

    async fn draw_to(&mut self, frame: &Frame<'_>, samples: u32, color: &wgpu::TextureView) -> Result<()> {
        let count = samples.max(1);
        for index in 0..count {
            self.add_sample(frame, Sampling { index, count }, color).await?;
        }
        Ok(())
    }

    /// Each sample may be of a frame of its own. The last one writes the picture to `color`.
    pub(crate) async fn add_sample(
        &mut self,
        frame: &Frame<'_>,
        sampling: Sampling,
        color: &wgpu::TextureView,
    ) -> Result<()> {
        let (mut encoder, is_last) = (self.gpu.encoder(), sampling.index + 1 == sampling.count);
        self.renderer.draw_sample(&mut encoder, frame, (self.size, sampling), is_last.then_some(color))?;
        self.gpu.finish(encoder).await
    }

    /// Runs the schedule once, and waits for the GPU.
    pub(crate) async fn run(&mut self, frame: &Frame<'_>, patch: &Patch, product: Product<'_>) -> Result<()> {
        let mut encoder = self.gpu.encoder();
        self.renderer.run(&mut encoder, &FrameContext::new(frame, self.size, Sampling::SINGLE), patch, product);
        self.gpu.finish(encoder).await
    }

    /// Each pixel's ray, and how far along the view axis the last draw found something on it.
    pub(crate) async fn last_depths(&self, frame: &Frame<'_>) -> Result<Vec<(DVec3, Option<f64>)>> {
        let lens = frame.lens_for(self.size);
        let rays = lens.rays(&frame.camera, self.size);
        let centre = |index: u32| -> DVec2 { uvec2(index % self.size.x, index / self.size.x).as_dvec2() + 0.5 };
        let depths: Vec<f32> = self.read(self.renderer.schedule.textures.depth.attachment()).await?;
        let found =
            |(index, depth): (u32, f32)| (rays(centre(index)), (depth > 0.0).then(|| lens.near_m / f64::from(depth)));
        Ok((0..).zip(depths).map(found).collect())
    }

    pub(crate) async fn probe(
        &mut self,
        sea: &Sea,
        time: Time,
        anchor: IVec2,
        positions_m: &[Vec2],
    ) -> Result<Vec<Probe>> {
        let frame = Frame::new(sea, time, Camera::new(dvec3(anchor.x.into(), 0.0, anchor.y.into()), 0.0, 0.0));
        let mut cx = FrameContext::new(&frame, self.size, Sampling::SINGLE);
        cx.anchor = anchor;
        let (probes, size) =
            (self.renderer.schedule.probe(&cx, positions_m), (positions_m.len() * size_of::<Probe>()) as u64);
        let copy = |encoder: &mut wgpu::CommandEncoder, answers: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(probes.raw(), 0, answers, 0, size)
        };
        self.gpu.read_back(size, copy, |bytes| bytemuck::cast_slice(bytes).to_vec()).await
    }

    pub(crate) async fn read<Texel: bytemuck::Pod>(&self, view: &wgpu::TextureView) -> Result<Vec<Texel>> {
        let row_bytes = self.size.x * size_of::<Texel>() as u32;
        let padded_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_bytes), ..Default::default() };
            encoder.copy_texture_to_buffer(
                view.texture().as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                view.texture().size(),
            );
        };
        self.gpu
            .read_back(u64::from(padded_bytes) * u64::from(self.size.y), copy, |bytes| {
                bytes
                    .chunks(padded_bytes as usize)
                    .flat_map(|row| bytemuck::cast_slice(&row[..row_bytes as usize]))
                    .copied()
                    .collect()
            })
            .await
    }
}

/// A texture that can be drawn to, read and copied from.
pub(crate) fn target(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("target"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}
