//! Pipelines, described by what differs between them, and typed by the bindings that their pass must give.

use std::marker::PhantomData;

use super::bindings::{Bindings, Slot};

/// Any pipeline, with its bindings' type forgotten.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pipeline {
    pub stages: Stages,
    pub slots: fn() -> Vec<Slot>,
}

/// A shader module's path, and what is used of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stages {
    Compute(&'static str, &'static str),
    Render(Raster),
}

pub(crate) struct Compute<B>(Stages, PhantomData<B>);
pub(crate) struct Render<B>(Raster, PhantomData<B>);

/// A render pipeline's state. Each entry point is a module's path and a name in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Raster {
    pub vertex: (&'static str, &'static str),
    pub fragment: Option<(&'static str, &'static str)>,
    pub instances: &'static [wgpu::VertexAttribute],
    /// A second buffer's, which steps with each vertex.
    pub vertices: &'static [wgpu::VertexAttribute],
    pub topology: wgpu::PrimitiveTopology,
    pub color: Option<wgpu::TextureFormat>,
    pub blend: Blend,
    pub depth_test: Option<wgpu::CompareFunction>,
    pub writes_depth: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    Replace,
    /// Lays premultiplied colour over the target.
    Over,
    /// Adds the colour, and keeps the greater alpha.
    AddAndMax,
}

impl Blend {
    pub(super) fn state(self) -> Option<wgpu::BlendState> {
        let (src_factor, dst_factor) = (wgpu::BlendFactor::One, wgpu::BlendFactor::One);
        let both = |operation| wgpu::BlendComponent { src_factor, dst_factor, operation };
        match self {
            Self::Replace => None,
            Self::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::AddAndMax => Some(wgpu::BlendState {
                color: both(wgpu::BlendOperation::Add),
                alpha: both(wgpu::BlendOperation::Max),
            }),
        }
    }
}

impl Raster {
    /// One triangle over the whole target, infinitely far away.
    pub const fn full_screen(module: &'static str, fragment: &'static str, color: wgpu::TextureFormat) -> Self {
        Self {
            depth_test: None,
            writes_depth: false,
            ..Self::opaque(("full_screen", "full_screen"), (module, fragment), color)
        }
    }

    /// Triangles that test and write reversed depth. Both sides are drawn.
    pub const fn opaque(
        vertex: (&'static str, &'static str),
        fragment: (&'static str, &'static str),
        color: wgpu::TextureFormat,
    ) -> Self {
        Self {
            vertex,
            fragment: Some(fragment),
            instances: &[],
            vertices: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            color: Some(color),
            blend: Blend::Replace,
            depth_test: Some(wgpu::CompareFunction::Greater),
            writes_depth: true,
        }
    }

    pub const fn depth_only(self) -> Self {
        Self { fragment: None, color: None, ..self }
    }

    /// Tests depth, and leaves it as it is.
    pub const fn testing(self, test: wgpu::CompareFunction) -> Self {
        Self { depth_test: Some(test), writes_depth: false, ..self }
    }
}

impl<B: Bindings> Compute<B> {
    pub const fn new(module: &'static str, entry: &'static str) -> Self {
        Self(Stages::Compute(module, entry), PhantomData)
    }

    pub fn erased(&self) -> Pipeline {
        Pipeline { stages: self.0, slots: B::slots }
    }
}

impl<B: Bindings> Render<B> {
    pub const fn new(raster: Raster) -> Self {
        Self(raster, PhantomData)
    }

    pub fn erased(&self) -> Pipeline {
        Pipeline { stages: Stages::Render(self.0), slots: B::slots }
    }
}
