use glam::{DVec2, Vec3Swizzles, uvec2};
use half::f16;

use pollster::FutureExt;

use super::*;
use crate::render::offscreen::target;
use crate::testing::{FAR, TEN_YEARS, over, points, sea};

const SIZE: UVec2 = uvec2(33, 33);

/// The middle of the picture, where a host has filled it with red at one distance, or with its sky at infinity.
fn over_red(frame: &Frame<'_>, distance_m: f64) -> Vec3 {
    let (gpu, format) = (Gpu::headless().unwrap(), wgpu::TextureFormat::Rgba16Float);
    let [color, depth] = [format, DEPTH_FORMAT].map(|format| target(&gpu, SIZE, format));
    let (mut encoder, store) = (gpu.encoder(), wgpu::StoreOp::Store);
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::RED), store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear((NEAR_M / distance_m) as f32), store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    });
    let frame = Frame { tone_maps: false, draws_sky: false, exposure_ev100: Some(14.0), ..*frame };
    Renderer::new(&gpu.device, &gpu.queue, format)
        .draw_over(&mut encoder, &frame, &Targets::new(&color, &depth))
        .unwrap();
    gpu.finish(encoder).block_on().unwrap();
    let pixels: Vec<[f16; 4]> = Offscreen::new(&gpu, SIZE).unwrap().read(&color).block_on().unwrap();
    Vec3::from_slice(&pixels[pixels.len() / 2].map(f16::to_f32))
}

#[test]
fn a_hosts_scene_hides_the_water_shows_through_it_and_fades_under_it() {
    let still = sea("", &["water.sea_drop_m=0", "sky.cloud_cover=0"]);
    let (down, up, dived) = (
        frame_from(&still, 5.0, -90.0, 20.0),
        frame_from(&still, 5.0, 40.0, 20.0),
        frame_from(&still, -0.5, -3.0, 5.0),
    );
    assert_eq!([over_red(&down, 4.0), over_red(&up, f64::INFINITY)], [Vec3::X; 2]);
    // Red light goes down through a metre and comes back, and pure water absorbs about 0.3 of it in each.
    crate::testing::assert_near(over_red(&down, 6.0).x.into(), (-2.0 * 0.34_f64).exp(), 0.04);
    let [near, far] = [1.0, 30.0].map(|distance_m| over_red(&dived, distance_m));
    assert!(near.x > 0.5 && far.x < far.z, "{near} {far}");
}

#[test]
fn a_host_may_draw_its_own_land() {
    let island = over(&["terrain.woods=0"], DVec2::splat(100.0), 5.0, |point| 8.0 - point.length() / 5.0);
    let mut offscreen = offscreen(SIZE);
    let classes = [true, false].map(|draws_land| {
        offscreen.hits(&Frame { draws_land, ..frame_from(&island, 30.0, -90.0, 20.0) }).unwrap()[544]
            .map(|hit| hit.class)
    });
    assert_eq!(classes, [Some(Class::Land), Some(Class::Water)]);
}

#[test]
fn a_hosts_shader_gets_the_cpus_heights_from_two_seas_on_one_device() {
    let (gpu, offsets) = (Gpu::headless().unwrap(), points(256, DVec2::ZERO, 150.0));
    let wgsl = Renderer::height_wgsl(1)
        + "@group(0) @binding(0) var<storage, read_write> view: array<vec2f>;
        @compute @workgroup_size(256) fn height(@builtin(local_invocation_index) at: u32) { view[at].x = waterline_height(view[at]); }";
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only: false },
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let entries =
        &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }];
    let own = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });

    let beach = over(&["swell.0.height_m=1"], DVec2::splat(300.0), 6.0, |point| point.x / 30.0 - 4.0);
    let seas = [(sea("gale", &["noise.amplitude_m=0.1"]), FAR), (beach, DVec2::ZERO)];
    let prepared = seas.each_ref().map(|(sea, centre)| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm);
        let frame = Frame::new(sea, TEN_YEARS, Camera::new(centre.extend(7.0).xzy(), 0.0, 0.0));
        (renderer.height_bindings(&frame).unwrap(), renderer.height_layout())
    });
    for ((sea, centre), (heights, layout)) in seas.iter().zip(&prepared) {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&own), Some(layout)],
            ..Default::default()
        });
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        };
        let asked: Vec<glam::Vec2> = offsets.iter().map(|offset| offset.as_vec2()).collect();
        let (contents, usage) =
            (bytemuck::cast_slice(&asked), wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
        let buffer = wgpu::util::DeviceExt::create_buffer_init(
            &gpu.device,
            &wgpu::util::BufferInitDescriptor { label: None, contents, usage },
        );
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
        let ask = |encoder: &mut wgpu::CommandEncoder, answers: &wgpu::Buffer| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&gpu.device.create_compute_pipeline(&descriptor));
            pass.set_bind_group(
                0,
                &gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &own, entries }),
                &[],
            );
            pass.set_bind_group(1, heights, &[]);
            pass.dispatch_workgroups(1, 1, 1);
            drop(pass);
            encoder.copy_buffer_to_buffer(&buffer, 0, answers, 0, buffer.size());
        };
        let (answers, surface) = (
            gpu.read_back(buffer.size(), ask, |bytes| bytemuck::cast_slice::<_, [f32; 2]>(bytes).to_vec())
                .block_on()
                .unwrap(),
            sea.at(TEN_YEARS),
        );
        for (offset, [height_m, _]) in asked.iter().zip(answers) {
            crate::testing::assert_near(f64::from(height_m) + 7.0, surface.height_at(centre + offset.as_dvec2()), 1e-4);
        }
    }
}
