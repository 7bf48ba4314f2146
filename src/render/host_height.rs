//! The height function for a host's own shaders: its WGSL, and the one group that it binds.

use glam::{Vec3, Vec3Swizzles, dvec3};

use super::context::FrameContext;
use super::gpu::bindings::{Bindings, Slot, binding_numbers};
use super::gpu::prelude::*;
use super::groups::HeightGroup;

const PREFIX: &str = "waterline_";

wgsl_struct! {
    uniform HostCamera {
        /// From the anchor, and above the sea's rest level.
        eye_m: Vec3,
        coastal: u32,
    }
}

bindings! {
    CameraBinding in "host_camera" {
        host_camera: Uniform<HostCamera>,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_struct::<HostCamera>();
}

pub(super) fn wgsl(mut library: Library, group: u32) -> String {
    library.add_bindings_at::<HeightGroup>(group, 0);
    library.add_bindings_at::<CameraBinding>(group, HeightGroup::slots().len());
    library.link("host::height", &["height"], PREFIX, &["in_host"]).expect("the built-in shaders link")
}

pub(super) struct HostHeight {
    pub layout: wgpu::BindGroupLayout,
    camera: Uniform<HostCamera>,
}

impl HostHeight {
    pub fn new(gpu: &Context) -> Self {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let entry = |(binding, Slot { ty, .. })| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries = &Vec::from_iter(
            binding_numbers().zip(HeightGroup::slots().into_iter().chain(CameraBinding::slots())).map(entry),
        );
        let layout =
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("height"), entries });
        Self { layout, camera: Uniform::new(gpu) }
    }

    pub fn bind(&self, gpu: &Context, cx: &FrameContext<'_>, sea: &HeightGroup) -> wgpu::BindGroup {
        let across_m = cx.eye().xz() - cx.anchor.as_dvec2();
        let eye_m = dvec3(across_m.x, cx.eye().y - cx.sea.rest_level_m, across_m.y).as_vec3();
        self.camera.write(gpu, &HostCamera { eye_m, coastal: cx.sea.coast.is_some().into() });
        let resources = [sea.resources(), CameraBinding { host_camera: self.camera.clone() }.resources()].concat();
        let entries = binding_numbers()
            .zip(&resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.as_binding() });
        let (layout, entries) = (&self.layout, &Vec::from_iter(entries));
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("height"), layout, entries })
    }
}
