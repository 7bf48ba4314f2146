//! Begins passes, and times them where that is wanted.

use std::sync::mpsc::{Receiver, Sender, channel};

/// More than any one sample of a frame has.
const MOST_PASSES: u32 = 32;

/// Each pass's name and its milliseconds on the GPU.
pub(crate) type PassTimes = Vec<(&'static str, f64)>;

/// A pass's colour and depth targets.
pub(super) type Attachments<'a> = (Option<&'a wgpu::TextureView>, Option<&'a wgpu::TextureView>);

#[derive(Default)]
pub(super) struct Passes {
    stopwatch: Option<Stopwatch>,
}

struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    names: Vec<&'static str>,
    results: (Sender<PassTimes>, Receiver<PassTimes>),
}

impl Passes {
    /// Times the passes from now until [`stop`](Self::stop), if the device can.
    pub fn start(&mut self, device: &wgpu::Device) {
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return;
        }
        let (label, count) = (Some("stopwatch"), 2 * MOST_PASSES);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        self.stopwatch = Some(Stopwatch {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count,
            }),
            resolved: device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: 8 * u64::from(count),
                usage,
                mapped_at_creation: false,
            }),
            names: Vec::new(),
            results: channel(),
        });
    }

    /// Call it once the passes have been submitted. Their times arrive when the GPU has finished them.
    pub fn stop(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Receiver<PassTimes>> {
        let Stopwatch { queries, resolved, names, results: (sender, receiver) } = self.stopwatch.take()?;
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let readable = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: resolved.size(),
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&queries, 0..2 * names.len() as u32, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, resolved.size());
        queue.submit([encoder.finish()]);
        let (mapped, tick_ms) = (readable.clone(), f64::from(queue.get_timestamp_period()) / 1e6);
        readable.map_async(wgpu::MapMode::Read, .., move |_| {
            let Ok(bytes) = mapped.get_mapped_range(..) else { return };
            let ticks: &[[u64; 2]] = bytemuck::cast_slice(&bytes);
            let times = names
                .iter()
                .zip(ticks)
                .map(|(name, [start, end])| (*name, end.saturating_sub(*start) as f64 * tick_ms));
            // Whoever asked may have gone.
            let _ = sender.send(times.collect());
        });
        Some(receiver)
    }

    pub fn compute<'a>(&mut self, encoder: &'a mut wgpu::CommandEncoder, name: &'static str) -> wgpu::ComputePass<'a> {
        let timestamp_writes = self.lap(name).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes })
    }

    /// A pass that clears its targets to zero, which for depth is infinitely far.
    pub fn clearing<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        name: &'static str,
        targets: Attachments<'_>,
    ) -> wgpu::RenderPass<'a> {
        self.render(encoder, name, targets, true)
    }

    pub fn render<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        name: &'static str,
        (color, depth): Attachments<'_>,
        clears: bool,
    ) -> wgpu::RenderPass<'a> {
        fn operations<T: Default>(clears: bool) -> wgpu::Operations<T> {
            if clears {
                Default::default()
            } else {
                wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }
            }
        }
        let colors = [color.map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(clears),
        })];
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: if color.is_some() { &colors } else { &[] },
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clears)),
                stencil_ops: None,
            }),
            timestamp_writes: self.lap(name).map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        })
    }

    fn lap(&mut self, name: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let Stopwatch { queries, names, .. } =
            self.stopwatch.as_mut().filter(|watch| watch.names.len() < MOST_PASSES as usize)?;
        names.push(name);
        Some((queries, 2 * (names.len() as u32 - 1)))
    }
}
