//! A host's own matrices, viewports, pixels, reflections and shadows.

use glam::{DMat4, DVec3, Mat4, Vec2, Vec3Swizzles, Vec4, camera, dcamera, uvec2, vec4};
use half::f16;
use wgpu::TextureFormat::Rgba16Float;

use pollster::FutureExt;

use super::*;
use crate::ErrorKind;
use crate::render::offscreen::target;
use crate::testing::{assert_near, sea};

const SIZE: UVec2 = uvec2(96, 64);
const PAINT: Vec4 = vec4(3.0, 0.125, 0.0, 0.5);
const HOST_WGSL: &str = "
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return CORNERS[index]; }
@fragment fn fragment() -> @location(0) vec4f { return PAINT; }";

struct Host {
    gpu: Gpu,
    renderer: Renderer,
    reader: Offscreen,
}

impl Host {
    fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        let (renderer, reader) =
            (Renderer::new(&gpu.device, &gpu.queue, Rgba16Float), Offscreen::new(&gpu, SIZE).unwrap());
        Self { gpu, renderer, reader }
    }

    fn blank(&self) -> [wgpu::TextureView; 2] {
        [Rgba16Float, DEPTH_FORMAT].map(|format| target(&self.gpu, SIZE, format))
    }

    /// An upright wall 4 m wide and 3 m high, 12 m north of the origin, with reversed depth.
    fn wall(&self, eye: DVec3, view_projection: Mat4, paint: Vec4) -> [wgpu::TextureView; 2] {
        let corners = [[-2.0, 0.0], [2.0, 0.0], [-2.0, 3.0], [2.0, 3.0]].map(|[x, y]| {
            format!(
                "vec4f{:?}",
                <(f32, f32, f32, f32)>::from(view_projection * (dvec3(x, y, -12.0) - eye).as_vec3().extend(1.0))
            )
        });
        let wgsl = format!(
            "const CORNERS = array({}); const PAINT = vec4f{:?};{HOST_WGSL}",
            corners.join(","),
            <(f32, f32, f32, f32)>::from(paint)
        );
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module = &self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let (entry_point, options, targets) = (None, Default::default, &[Some(Rgba16Float.into())]);
        let pipeline = self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState { module, entry_point, compilation_options: options(), buffers: &[] },
            fragment: Some(wgpu::FragmentState { module, entry_point, compilation_options: options(), targets }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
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
        let ([color, depth], mut encoder) = (self.blank(), self.gpu.encoder());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let (depth_ops, stencil_ops) = (Some(Default::default()), None);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.draw(0..4, 0..1);
        drop(pass);
        self.gpu.finish(encoder).block_on().unwrap();
        [color, depth]
    }

    fn draw(&mut self, frame: &Frame<'_>, targets: &Targets<'_>, is_over: bool) -> Vec<Vec4> {
        let (mut encoder, draw) = (self.gpu.encoder(), if is_over { Renderer::draw_over } else { Renderer::draw });
        draw(&mut self.renderer, &mut encoder, frame, targets).unwrap();
        self.gpu.finish(encoder).block_on().unwrap();
        self.colors(targets.color)
    }

    fn colors(&self, view: &wgpu::TextureView) -> Vec<Vec4> {
        self.reader
            .read::<[f16; 4]>(view)
            .block_on()
            .unwrap()
            .into_iter()
            .map(|texel| texel.map(f16::to_f32).into())
            .collect()
    }
}

fn linear(frame: Frame<'_>) -> Frame<'_> {
    Frame { tone_maps: false, draws_sky: false, exposure_ev100: Some(14.0), ..frame }
}

#[test]
fn depth_follows_any_projection_that_a_host_gives() {
    let (sea, mut host) = (sea("", &["swell.0.height_m=1", "swell.0.period_s=9"]), Host::new());
    let view = dcamera::rh::view::look_at_mat4(
        dvec3(500.0, 6.0, 40.0),
        dvec3(505.0, 0.0, 36.0),
        dvec3(0.2, 1.0, 0.0).normalize(),
    );
    let off_axis = DMat4::from_translation(dvec3(0.4, -0.2, 0.0))
        * dcamera::rh::proj::directx::perspective_infinite_reverse(0.6, 1.5, 0.7);
    for projection in [
        dcamera::rh::proj::directx::perspective(0.7, 1.5, 0.3, 900.0),
        dcamera::rh::proj::directx::perspective(0.7, 1.2, 900.0, 2.0),
        off_axis,
    ] {
        let frame = frame_from(&sea, 0.0, 0.0, 50.0).with_matrices(view, projection).unwrap();
        let (frame, [color, depth]) = (Frame { jitter_px: Vec2::new(0.3, -0.45), ..linear(frame) }, host.blank());
        host.draw(&frame, &Targets::new(&color, &depth), false);
        let (surface, to_world) = (sea.at(frame.time), (projection * view).inverse());
        for (index, depth) in (0..).zip(host.reader.read::<f32>(&depth).block_on().unwrap()).step_by(53) {
            let place = (uvec2(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5 - frame.jitter_px) / SIZE.as_vec2();
            let at = to_world.project_point3(((2.0 * place - 1.0) * Vec2::new(1.0, -1.0)).extend(depth).as_dvec3());
            assert_near(at.y, surface.drawn_height_at(at.xz(), &frame.camera, frame.quality), 0.002);
        }
    }
    let flat = frame_from(&sea, 0.0, 0.0, 50.0)
        .with_matrices(view, dcamera::rh::proj::directx::orthographic(-1.0, 1.0, -1.0, 1.0, 1.0, 9.0));
    assert_eq!(flat.unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn two_viewports_in_one_encoder_share_their_wave_passes_and_each_equals_its_own_picture() {
    fn is_send_and_sync(_: &(impl Send + Sync)) {}
    let (sea, mut host, half) = (sea("breeze", &[]), Host::new(), uvec2(SIZE.x / 2, SIZE.y));
    is_send_and_sync(&host.renderer);
    let (frames, [color, depth]) =
        ([3.0, 20.0].map(|height_m| linear(frame_from(&sea, height_m, -40.0, 50.0))), host.blank());
    let (mut second, mut encoder) = (host.renderer.another_view(), host.gpu.encoder());
    for ((renderer, frame), left) in [&mut host.renderer, &mut second].into_iter().zip(&frames).zip([0, half.x]) {
        let targets = Targets { viewport: Some((uvec2(left, 0), half)), ..Targets::new(&color, &depth) };
        renderer.draw(&mut encoder, frame, &targets).unwrap();
    }
    host.gpu.finish(encoder).block_on().unwrap();
    assert_eq!(dispatched(&second).iter().filter(|entry| **entry == "transform_rows").count(), 1);
    let (both, mut alone) = (host.colors(&color), Offscreen::new(&host.gpu, half).unwrap());
    for (side, frame) in frames.iter().enumerate() {
        let drawn = both.chunks(half.x as usize).skip(side).step_by(2).flatten();
        for (drawn, own) in drawn.zip(alone.linear(frame, 1).unwrap()) {
            assert!(drawn.abs_diff_eq(own.into(), 2e-3 * drawn.max_element()), "{drawn} against {own:?}");
        }
    }
}

#[test]
fn a_hosts_wall_keeps_its_pixels_and_reflects_and_shades_with_or_without_lent_pictures() {
    let sets = [
        "water.sea_drop_m=0",
        "water.kind=murky",
        "sky.cloud_cover=0",
        "sky.sun_bearing_deg=300",
        "sky.sun_elevation_deg=30",
    ];
    let (sea, mut host) = (sea("", &sets), Host::new());
    let frame = linear(frame_from(&sea, 3.0, -12.0, 45.0));
    let (eye, sun) = (frame.camera.position, host.renderer.read_light(&frame).unwrap().wait().unwrap().sun_direction);
    let index_of = |point: DVec3| {
        let clip = frame.view_projection(SIZE).project_point3((point - eye).as_vec3());
        let pixel = ((clip.xy() * Vec2::new(0.5, -0.5) + 0.5) * SIZE.as_vec2()).as_uvec2();
        (pixel.y * SIZE.x + pixel.x) as usize
    };
    let [color, depth] = host.blank();
    let open = host.draw(&frame, &Targets::new(&color, &depth), true);
    let [mirror, _] = host.wall(eye, frame.mirror_view_projection(SIZE), PAINT.with_w(1.0));
    let middle = (dvec3(0.0, 0.0, -12.0) - eye).as_vec3();
    let view_projection = camera::rh::proj::directx::orthographic(-6.0, 6.0, -6.0, 6.0, 40.0, 0.0)
        * camera::rh::view::look_at_mat4(middle + 20.0 * sun, middle, Vec3::Y);
    let [_, shadows] = host.wall(eye, view_projection, PAINT);
    for is_lent in [false, true] {
        let [color, depth] = host.wall(eye, frame.view_projection(SIZE), PAINT);
        let mut targets = Targets::new(&color, &depth);
        (targets.mirror, targets.shadow_map) =
            (is_lent.then_some(&mirror), is_lent.then_some(ShadowMap { depth: &shadows, view_projection }));
        let drawn = host.draw(&frame, &targets, true);
        assert_eq!([drawn[index_of(dvec3(0.0, 1.5, -12.0))], drawn[0]], [PAINT, Vec4::ZERO]);
        // The wall's image is met 20.6° above the level, where Fresnel's equations give water 12.9%.
        let image = index_of(dvec3(-1.0, -1.5, -12.0));
        assert_near(f64::from(drawn[image].x - open[image].x) / f64::from(PAINT.x), 0.129, 0.025);
        let shaded = index_of(dvec3(1.0, 0.0, -12.0) - (sun * 1.7 / sun.y).with_y(0.0).as_dvec3());
        // A shadow leaves the sky's reflection, which is most of the light at this angle.
        assert!(drawn[shaded].y < 0.95 * open[shaded].y, "{} against {}", drawn[shaded], open[shaded]);
        let clear = index_of(dvec3(-4.5, 0.0, -10.0));
        assert!(drawn[clear].abs_diff_eq(open[clear], 1e-3));
    }
}

#[test]
fn the_light_that_a_host_reads_is_the_pictures_and_its_snapshot_must_be_the_frames() {
    let (sea, mut host) = (sea("", &["sky.cloud_cover=0", "sky.sun_elevation_deg=60"]), Host::new());
    let frame = frame_from(&sea, 5.0, 0.0, 50.0);
    let light = host.renderer.read_light(&frame).unwrap().wait().unwrap();
    // A clear sky's direct sunlight is 80 to 110 thousand lux.
    assert!((8e4..1.1e5).contains(&light.sun_lux.y) && (light.sun_direction.y - 0.866).abs() < 1e-3, "{light:?}");
    let metered = host.reader.linear(&frame, 1).unwrap()[0][1];
    assert_near((metered / light.exposure / radiance(&mut host.reader, frame, 1)[0].y).into(), 1.0, 0.005);
    let outcomes = [frame.time, Time::ZERO]
        .map(|time| host.reader.draw(&Frame { surface: Some(&sea.at(time)), ..frame }, 1).is_ok());
    assert_eq!(outcomes, [true, false]);
}
