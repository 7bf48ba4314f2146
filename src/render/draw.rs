//! Render pipelines and passes, described by what differs between them.

use super::DEPTH_FORMAT;

/// A render pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Draw {
    pub vertex: &'static str,
    pub instances: &'static [wgpu::VertexAttribute],
    pub topology: wgpu::PrimitiveTopology,
    /// The entry point, and the format that it writes.
    pub fragment: Option<(&'static str, wgpu::TextureFormat)>,
    /// Lays premultiplied colour over the target, and keeps the target's alpha and depth.
    pub blends: bool,
    pub depth_test: Option<wgpu::CompareFunction>,
}

impl Draw {
    pub const fn whole_picture(fragment: &'static str, format: wgpu::TextureFormat) -> Self {
        Self {
            vertex: "whole_picture",
            instances: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            fragment: Some((fragment, format)),
            blends: false,
            depth_test: None,
        }
    }
}

/// The `override`s of `shaders/common.wgsl`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// Above low quality.
    pub fine: bool,
    /// A wave could reach the lens.
    pub may_be_wet: bool,
    /// The wind makes whitecaps.
    pub foamy: bool,
    /// There is a terrain.
    pub coastal: bool,
    /// Some of the water flows.
    pub flowing: bool,
}

pub(super) fn render_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    draw: Draw,
    variant: Variant,
) -> wgpu::RenderPipeline {
    let constants = &[
        ("FINE", f64::from(variant.fine)),
        ("MAY_BE_WET", f64::from(variant.may_be_wet)),
        ("FOAMY", f64::from(variant.foamy)),
        ("COASTAL", f64::from(variant.coastal)),
        ("FLOWING", f64::from(variant.flowing)),
    ];
    let instances = draw.instances.last().map(|last| wgpu::VertexBufferLayout {
        array_stride: last.offset + last.format.size(),
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: draw.instances,
    });
    let buffers: Vec<_> = instances.into_iter().map(Some).collect();
    let targets = [draw.fragment.map(|(_, format)| wgpu::ColorTargetState {
        format,
        blend: draw.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: if draw.blends { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL },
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
            depth_write_enabled: Some(!draw.blends),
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

/// A pass that clears its targets to zero, which for depth is infinitely far.
pub(super) fn clearing_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    pass_over(encoder, color, depth, true)
}

pub(super) fn pass_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
    clears: bool,
) -> wgpu::RenderPass<'a> {
    fn operations<T: Default>(clears: bool) -> wgpu::Operations<T> {
        if clears {
            Default::default()
        } else {
            wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }
        }
    }
    let color = color.map(|view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: operations(clears),
    });
    let depth_stencil_attachment = depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(operations(clears)),
        stencil_ops: None,
    });
    let colors = [color];
    let color_attachments = if colors[0].is_some() { colors.as_slice() } else { &[] };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("waterline"),
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}
