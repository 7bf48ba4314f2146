//! Records passes with typed pipelines and bindings, and times them where that is wanted.

use std::ops::{Deref, DerefMut};

use glam::UVec3;
use wgpu_profiler::GpuProfiler;

use super::bindings::{Bindings, Resource};
use super::context::Context;
use super::pipeline::{Compute, Pipeline, Render};
use super::program::{Program, Variant};

/// What every pass of one frame has in common.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub gpu: &'a Context,
    /// The resources of the first three bind groups.
    pub groups: &'a [Vec<Resource>; 3],
    pub overrides: &'a [(&'static str, f64)],
    pub profiler: Option<&'a GpuProfiler>,
}

pub(crate) struct Recorder<'a> {
    pub shared: Shared<'a>,
    pub encoder: &'a mut wgpu::CommandEncoder,
}

/// Each target, and whether it is cleared to zero first. For depth, zero is infinitely far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attachments<'a> {
    pub color: Option<(&'a wgpu::TextureView, bool)>,
    pub depth: Option<(&'a wgpu::TextureView, bool)>,
}

pub(crate) struct ComputePass<'a>(Shared<'a>, wgpu::ComputePass<'a>);
pub(crate) struct RenderPass<'a>(Shared<'a>, wgpu::RenderPass<'a>);

impl<'a> Attachments<'a> {
    pub fn cleared(color: &'a wgpu::TextureView) -> Self {
        Self { color: Some((color, true)), depth: None }
    }

    pub fn kept(color: &'a wgpu::TextureView) -> Self {
        Self { color: Some((color, false)), depth: None }
    }
}

impl Recorder<'_> {
    pub fn compute(&mut self, label: &'static str) -> ComputePass<'_> {
        let query = self.shared.profiler.map(|profiler| profiler.begin_pass_query(label, self.encoder));
        let timestamp_writes = query.as_ref().and_then(|query| query.compute_pass_timestamp_writes());
        let mut pass =
            self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
        self.shared.profiler.zip(query).into_iter().for_each(|(profiler, query)| profiler.end_query(&mut pass, query));
        ComputePass(self.shared, pass)
    }

    pub fn render(&mut self, label: &'static str, Attachments { color, depth }: Attachments<'_>) -> RenderPass<'_> {
        fn operations<T: Default>(clears: bool) -> wgpu::Operations<T> {
            let load = if clears { wgpu::LoadOp::Clear(T::default()) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let colors = Vec::from_iter(color.map(|(view, clears)| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(clears),
            })
        }));
        let query = self.shared.profiler.map(|profiler| profiler.begin_pass_query(label, self.encoder));
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors,
            depth_stencil_attachment: depth.map(|(view, clears)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clears)),
                stencil_ops: None,
            }),
            timestamp_writes: query.as_ref().and_then(|query| query.render_pass_timestamp_writes()),
            ..Default::default()
        });
        self.shared.profiler.zip(query).into_iter().for_each(|(profiler, query)| profiler.end_query(&mut pass, query));
        RenderPass(self.shared, pass)
    }
}

impl Shared<'_> {
    fn bind_groups(&self, program: &Program, own: &[Resource]) -> impl Iterator<Item = (u32, wgpu::BindGroup)> + use<> {
        let resources = self.groups.iter().map(Vec::as_slice).chain([own]);
        (0..)
            .zip(Vec::from_iter(program.groups.iter().zip(resources).map(|(used, all)| self.gpu.bind_group(used, all))))
    }
}

impl<'a> ComputePass<'a> {
    pub fn gpu(&self) -> &'a Context {
        self.0.gpu
    }

    /// Runs one thread for each cell of a grid of this size, in as many workgroups as that takes.
    pub fn cover<B: Bindings>(&mut self, pipeline: &Compute<B>, bindings: &B, size: UVec3) {
        let threads = self.select(pipeline.erased(), &bindings.resources());
        let groups = (size + threads - 1) / threads;
        self.1.dispatch_workgroups(groups.x, groups.y, groups.z);
    }

    pub fn dispatch<B: Bindings>(&mut self, pipeline: &Compute<B>, bindings: &B, groups: UVec3) {
        self.select(pipeline.erased(), &bindings.resources());
        self.1.dispatch_workgroups(groups.x, groups.y, groups.z);
    }

    /// Gives the size of its workgroups.
    fn select(&mut self, pipeline: Pipeline, own: &[Resource]) -> UVec3 {
        let (program, Variant::Compute(variant)) = self.0.gpu.variant(pipeline, self.0.overrides) else {
            unreachable!("a compute pipeline has compute variants")
        };
        self.1.set_pipeline(&variant);
        self.0.bind_groups(&program, own).for_each(|(index, group)| self.1.set_bind_group(index, &group, &[]));
        #[cfg(test)]
        if let super::pipeline::Stages::Compute(_, entry) = pipeline.stages {
            crate::files::ledger::locked(&self.0.gpu.dispatched).push(entry);
        }
        program.workgroup_size()
    }
}

impl RenderPass<'_> {
    pub fn select<B: Bindings>(&mut self, pipeline: &Render<B>, bindings: &B) {
        let (program, Variant::Render(variant)) = self.0.gpu.variant(pipeline.erased(), self.0.overrides) else {
            unreachable!("a render pipeline has render variants")
        };
        self.1.set_pipeline(&variant);
        self.0
            .bind_groups(&program, &bindings.resources())
            .for_each(|(index, group)| self.1.set_bind_group(index, &group, &[]));
    }

    /// Draws a full-screen pipeline.
    pub fn fill<B: Bindings>(&mut self, pipeline: &Render<B>, bindings: &B) {
        self.select(pipeline, bindings);
        self.1.draw(0..3, 0..1);
    }
}

impl<'a> Deref for RenderPass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.1
    }
}

impl DerefMut for RenderPass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.1
    }
}
