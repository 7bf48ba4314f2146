//! A very small engine: a sky, some boxes, and a tone map.

use waterline::glam::{DVec3, Mat4, UVec2, Vec3, camera, dvec3};
use waterline::render::{DEPTH_FORMAT, Light};
use waterline::wgpu;
use waterline::wgpu::util::DeviceExt;

pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const PUNT_M: DVec3 = dvec3(2.0, 0.9, 5.0);
const SKY: wgpu::Color = wgpu::Color { r: 0.3, g: 0.42, b: 0.62, a: 1.0 };
const BOXES: u32 = 16;

pub struct Host<'a> {
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    size: UVec2,
    pipeline: wgpu::RenderPipeline,
    own_layout: wgpu::BindGroupLayout,
}

/// A colour and a depth texture.
pub struct Canvas {
    pub color: wgpu::TextureView,
    pub depth: wgpu::TextureView,
}

/// What is the same in each of a frame's pictures.
pub struct Scene {
    pub eye: DVec3,
    pub punt: DVec3,
    pub light: Light,
    pub group_1: wgpu::BindGroup,
}

/// Looks along the sun's beam at a point, counted from the camera, with reversed depth.
pub fn sun_view_projection(light: &Light, middle: Vec3) -> Mat4 {
    let view = camera::rh::view::look_at_mat4(middle + 30.0 * light.sun_direction, middle, Vec3::Y);
    camera::rh::proj::directx::orthographic(-14.0, 14.0, -14.0, 14.0, 60.0, 0.0) * view
}

impl<'a> Host<'a> {
    /// `prelude` goes before the host's own shader, and binds `its_layout` as group 1.
    pub fn new(
        device: &'a wgpu::Device,
        queue: &'a wgpu::Queue,
        size: UVec2,
        prelude: &str,
        its_layout: &wgpu::BindGroupLayout,
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl(format!("{prelude}{}", include_str!("host.wgsl")).into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        }];
        let own_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&own_layout), Some(its_layout)],
            ..Default::default()
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layouts)),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR_FORMAT.into())],
            }),
            primitive: Default::default(),
            // Depth is reversed: nearer is greater, and it is cleared to 0.
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { device, queue, size, pipeline, own_layout }
    }

    pub fn canvas(&self) -> Canvas {
        let (device, size) = (self.device, self.size);
        let [color, depth] = [COLOR_FORMAT, DEPTH_FORMAT].map(|format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING
                    | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        });
        Canvas { color, depth }
    }

    /// A mirror picture has no sky, and nothing that is under the water.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        canvas: &Canvas,
        view_projection: Mat4,
        is_mirror: bool,
    ) {
        let Light { sun_direction, sun_lux, sky_lux, exposure, .. } = scene.light;
        let places = [scene.eye, scene.punt, PUNT_M].map(|vector| vector.as_vec3());
        let lights = [sun_direction, sun_lux * exposure, sky_lux * exposure];
        let rows = [places, lights].map(|three| three.map(|vector| vector.extend(f32::from(is_mirror)).to_array()));
        let uniform = [view_projection.to_cols_array().as_slice(), rows.as_flattened().as_flattened()].concat();
        let contents = bytemuck::cast_slice(&uniform);
        let uniform = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }];
        let group_0 = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.own_layout,
            entries,
        });
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(if is_mirror { wgpu::Color::TRANSPARENT } else { SKY }),
            store: wgpu::StoreOp::Store,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.color,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &canvas.depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group_0, &[]);
        pass.set_bind_group(1, &scene.group_1, &[]);
        pass.draw(0..36, 0..BOXES);
    }

    /// The width must be a multiple of 32, so that rows need no padding.
    pub fn tone_map_and_save(
        &self,
        mut encoder: wgpu::CommandEncoder,
        canvas: &Canvas,
        path: &str,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (usage, size) =
            (wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST, 8 * u64::from(self.size.element_product()));
        let buffer =
            &self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let (layout, texture) = (
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * self.size.x), ..Default::default() },
            canvas.color.texture(),
        );
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let toned = |light: &half::f16| (255.0 * (1.0 - (-1.6 * light.to_f32()).exp()).powf(1.0 / 2.2)) as u8;
        let light = buffer.get_mapped_range(..)?;
        let pixels: Vec<u8> = bytemuck::cast_slice::<_, [half::f16; 4]>(&light)
            .iter()
            .flat_map(|pixel| pixel[..3].iter().map(toned))
            .collect();
        Ok(image::save_buffer(path, &pixels, self.size.x, self.size.y, image::ColorType::Rgb8)?)
    }
}
