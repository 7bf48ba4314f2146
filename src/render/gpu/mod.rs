//! Typed resources, shader modules, pipelines and timers over wgpu. Nothing here knows of any pass.

pub(crate) mod bindings;
pub(crate) mod buffer;
pub(crate) mod cache;
pub(crate) mod context;
pub(crate) mod device;
pub(crate) mod library;
mod memory;
pub(crate) mod mips;
pub(crate) mod pipeline;
pub(crate) mod program;
pub(crate) mod recorder;
pub(crate) mod texel;
pub(crate) mod texture;
pub(crate) mod wgsl;

/// What nearly every pass needs.
pub(crate) mod prelude {
    pub(crate) use super::bindings::{Array, Read, ReadWrite, Sampled, Written, bindings};
    pub(crate) use super::buffer::{Buffer, Uniform};
    pub(crate) use super::cache::{Baked, Same};
    pub(crate) use super::context::Context;
    pub(crate) use super::library::Library;
    pub(crate) use super::pipeline::{Blend, Compute, Pipeline, Raster, Render};
    pub(crate) use super::recorder::{Attachments, ComputePass, Recorder, RenderPass};
    pub(crate) use super::texel::{D2, D3, Depth, Float1, Float2, Float4, Half4, Layers, Uint4};
    pub(crate) use super::texture::Texture;
    pub(crate) use super::wgsl::{wgsl_constants, wgsl_struct};
}
