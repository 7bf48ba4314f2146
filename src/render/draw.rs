//! Render pipelines, described by what differs between them.

use super::DEPTH_FORMAT;

/// A render pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Draw {
    pub vertex: &'static str,
    pub instances: &'static [wgpu::VertexAttribute],
    /// A second buffer's, which steps with each vertex.
    pub vertices: &'static [wgpu::VertexAttribute],
    pub topology: wgpu::PrimitiveTopology,
    /// The entry point, and the format that it writes.
    pub fragment: Option<(&'static str, wgpu::TextureFormat)>,
    pub blend: Blend,
    pub depth_test: Option<wgpu::CompareFunction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Blend {
    Replace,
    /// Lays premultiplied colour over the target, and keeps the target's alpha and depth.
    Over,
    /// Adds the colour, and keeps the greater alpha.
    Gather,
}

impl Blend {
    fn state(self) -> Option<wgpu::BlendState> {
        let both = |operation| wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation,
        };
        match self {
            Self::Replace => None,
            Self::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Gather => Some(wgpu::BlendState {
                color: both(wgpu::BlendOperation::Add),
                alpha: both(wgpu::BlendOperation::Max),
            }),
        }
    }
}

impl Draw {
    pub const fn whole_picture(fragment: &'static str, format: wgpu::TextureFormat) -> Self {
        Self {
            vertex: "whole_picture",
            instances: &[],
            vertices: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            fragment: Some((fragment, format)),
            blend: Blend::Replace,
            depth_test: None,
        }
    }
}

/// The `override`s of `shaders/common.wgsl`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub quality: crate::Quality,
    /// A wave could reach the lens.
    pub may_be_wet: bool,
    /// The wind makes whitecaps.
    pub foamy: bool,
    /// There is a terrain.
    pub coastal: bool,
    /// Some of the water flows.
    pub flowing: bool,
    /// There are hulls in the water.
    pub afloat: bool,
    /// Something is drawn before the water, and shows through it.
    pub solid: bool,
}

pub(super) fn render_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    draw: Draw,
    variant: Variant,
) -> wgpu::RenderPipeline {
    let constants = &[
        ("FINE", f64::from(variant.quality > crate::Quality::Low)),
        ("SLOPE_TAPS", variant.quality.pick([1.0, 2.0, 4.0, 8.0])),
        ("REFLECTION_TAPS", variant.quality.pick([1.0, 2.0, 3.0, 5.0])),
        ("MAY_BE_WET", f64::from(variant.may_be_wet)),
        ("FOAMY", f64::from(variant.foamy)),
        ("COASTAL", f64::from(variant.coastal)),
        ("FLOWING", f64::from(variant.flowing)),
        ("AFLOAT", f64::from(variant.afloat)),
        ("SOLID", f64::from(variant.solid)),
    ];
    let layouts = [(draw.instances, wgpu::VertexStepMode::Instance), (draw.vertices, wgpu::VertexStepMode::Vertex)];
    let layout = |(attributes, step_mode): (&'static [wgpu::VertexAttribute], _)| {
        let last = attributes.last()?;
        Some(wgpu::VertexBufferLayout { array_stride: last.offset + last.format.size(), step_mode, attributes })
    };
    let buffers: Vec<_> = layouts.into_iter().filter_map(layout).map(Some).collect();
    let targets = [draw.fragment.map(|(_, format)| wgpu::ColorTargetState {
        format,
        blend: draw.blend.state(),
        write_mask: if draw.blend == Blend::Over { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL },
    })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(draw.fragment.map_or(draw.vertex, |(entry, _)| entry)),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(draw.vertex),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            buffers: &buffers,
        },
        primitive: wgpu::PrimitiveState { topology: draw.topology, ..Default::default() },
        depth_stencil: draw.depth_test.map(|test| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(draw.blend == Blend::Replace),
            depth_compare: Some(test),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: draw.fragment.map(|(entry, _)| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
