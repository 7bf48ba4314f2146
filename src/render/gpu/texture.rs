//! Textures that know their format and dimension.

use std::marker::PhantomData;

use glam::{UVec2, UVec3, uvec3};
use wgpu::TextureUsages;

use super::bindings::{Sampled, Written};
use super::context::Context;
use super::memory::Allocation;
use super::texel::{Dimension, Format};

/// The largest texture would not fit in one staging buffer.
const UPLOAD_ROWS: u32 = 1024;

/// It has one texel until it is given a size, so it can always be bound.
pub(crate) struct Texture<F, D> {
    label: &'static str,
    whole: wgpu::TextureView,
    levels: Vec<wgpu::TextureView>,
    _allocation: Allocation,
    kind: PhantomData<(F, D)>,
}

impl<F: Format, D: Dimension> Texture<F, D> {
    /// One that the CPU fills.
    pub fn uploaded(gpu: &Context, label: &'static str) -> Self {
        Self::new(gpu, label, TextureUsages::empty())
    }

    /// One that compute shaders write.
    pub fn computed(gpu: &Context, label: &'static str) -> Self {
        Self::new(gpu, label, TextureUsages::STORAGE_BINDING)
    }

    /// One that is drawn to.
    pub fn target(gpu: &Context, label: &'static str) -> Self {
        Self::new(gpu, label, TextureUsages::RENDER_ATTACHMENT)
    }

    pub fn new(gpu: &Context, label: &'static str, usage: TextureUsages) -> Self {
        let usage = usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        Self::create(gpu, label, usage, Self::at_least(UVec3::ONE), 1)
    }

    /// OpenGL takes an array of one layer for a plain texture.
    fn at_least(size: UVec3) -> UVec3 {
        size.max(uvec3(1, 1, 1 + u32::from(D::VIEW == wgpu::TextureViewDimension::D2Array)))
    }

    fn create(gpu: &Context, label: &'static str, usage: TextureUsages, size: UVec3, mips: u32) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: mips,
            sample_count: 1,
            dimension: D::VIEW.compatible_texture_dimension(),
            format: F::FORMAT,
            usage,
            view_formats: &[],
        });
        let view = |base_mip_level: u32, count: u32| {
            let (dimension, mip_level_count) = (Some(D::VIEW), Some(count));
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_mip_level,
                mip_level_count,
                ..Default::default()
            })
        };
        let texels =
            (0..mips).map(|mip| (size.truncate() >> mip).max(UVec2::ONE).extend(size.z).as_u64vec3().element_product());
        let bytes = texels.sum::<u64>() * u64::from(F::FORMAT.block_copy_size(None).unwrap_or(4));
        Self {
            label,
            whole: view(0, mips),
            levels: (0..mips).map(|mip| view(mip, 1)).collect(),
            _allocation: gpu.memory.allocate(bytes),
            kind: PhantomData,
        }
    }

    /// Keeps what it holds if it has that shape already. It gets no more mip levels than its size allows.
    pub fn reshape(&mut self, gpu: &Context, size: UVec3, mips: u32) {
        let size = Self::at_least(size);
        let mips = mips.clamp(1, size.truncate().min_element().ilog2() + 1);
        if (size, mips) != (self.size(), self.mips()) {
            *self = Self::create(gpu, self.label, self.raw().usage(), size, mips);
        }
    }

    /// With one layer and one mip level.
    pub fn resize(&mut self, gpu: &Context, size: UVec2) {
        self.reshape(gpu, size.extend(1), 1);
    }

    pub fn raw(&self) -> &wgpu::Texture {
        self.whole.texture()
    }

    pub fn size(&self) -> UVec3 {
        uvec3(self.raw().width(), self.raw().height(), self.raw().depth_or_array_layers())
    }

    pub fn size_at(&self, mip: u32) -> UVec3 {
        (self.size().truncate() >> mip).max(UVec2::ONE).extend(self.size().z)
    }

    pub fn mips(&self) -> u32 {
        self.levels.len() as u32
    }

    pub fn sampled(&self) -> Sampled<F, D> {
        Sampled::of(&self.whole)
    }

    pub fn sampled_at(&self, mip: u32) -> Sampled<F, D> {
        Sampled::of(&self.levels[mip as usize])
    }

    pub fn written(&self) -> Written<F, D> {
        self.written_at(0)
    }

    pub fn written_at(&self, mip: u32) -> Written<F, D> {
        Written(self.levels[mip as usize].clone(), PhantomData)
    }

    pub fn attachment(&self) -> &wgpu::TextureView {
        &self.levels[0]
    }

    /// Fills one layer.
    pub fn upload<Texel: bytemuck::Pod>(&self, gpu: &Context, layer: u32, texels: &[Texel]) {
        self.upload_at(gpu, uvec3(0, 0, layer), self.size().x, texels);
    }

    /// Fills a rectangle that is `width` wide.
    pub fn upload_at<Texel: bytemuck::Pod>(&self, gpu: &Context, corner: UVec3, width: u32, texels: &[Texel]) {
        self.upload_mip(gpu, (0, corner), width, texels);
    }

    /// The same, in any mip level.
    pub fn upload_mip<Texel: bytemuck::Pod>(
        &self,
        gpu: &Context,
        (mip_level, corner): (u32, UVec3),
        width: u32,
        texels: &[Texel],
    ) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size_of::<Texel>() as u32 * width),
            ..Default::default()
        };
        for (band, texels) in (0..).zip(texels.chunks((UPLOAD_ROWS * width) as usize)) {
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y + band * UPLOAD_ROWS, z: corner.z };
            let size = wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 };
            let place = wgpu::TexelCopyTextureInfo { origin, mip_level, ..self.raw().as_image_copy() };
            gpu.queue.write_texture(place, bytemuck::cast_slice(texels), layout, size);
        }
    }

    pub fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, other: &Self) {
        encoder.copy_texture_to_texture(self.raw().as_image_copy(), other.raw().as_image_copy(), self.raw().size());
    }
}
