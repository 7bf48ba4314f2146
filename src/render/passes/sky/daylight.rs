//! The sky summed into a few lights, and the exposure. A compute shader writes them.

use std::sync::mpsc::{Receiver, channel};

use glam::{Vec2, Vec3};

use crate::Result;
use crate::render::gpu::device::gpu_failed;
use crate::render::gpu::prelude::*;
use crate::render::view::SCENE_SCALE;

wgsl_struct! {
    uniform Daylight {
        /// The key light's illuminance across its beam, at the sea under a clear sky.
        key: Vec3,
        /// From cd/m² to the scene texture's values.
        exposure: f32,
        /// On level ground, without the sun, from this sky with its clouds.
        sky_irradiance: Vec3,
        /// How far the camera is below the water; negative above it.
        eye_depth_m: f32,
        /// The same two lights at the clouds, and from a clear sky.
        key_aloft: Vec3,
        clear_irradiance: Vec3,
        /// The radiance of air that only clouds light.
        shaded_haze: Vec3,
        /// The radiance of level fog, and the key light above it.
        fog: Vec3,
        key_over_fog: Vec3,
        /// Of the surface at the camera.
        eye_slope: Vec2,
    }
}

/// The light of a frame, for a host to light its own things by.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The unit vector toward the sun, or at night toward the moon.
    pub sun_direction: Vec3,
    /// Across its beam where no cloud shades it, in lux of linear red, green and blue.
    pub sun_lux: Vec3,
    /// On level ground from the rest of the sky, in lux.
    pub sky_lux: Vec3,
    /// What a radiance in cd/m² is multiplied by to give a pixel's linear value.
    pub exposure: f32,
}

/// A [`Light`] on its way back from the GPU.
#[derive(Debug)]
pub struct LightReading {
    device: wgpu::Device,
    arrival: Receiver<Light>,
}

impl LightReading {
    pub(super) fn start(gpu: &Context, daylight: &Uniform<Daylight>, sun_direction: Vec3) -> Self {
        let (usage, size) = (wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST, daylight.raw().size());
        let copy = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("light"),
            size,
            usage,
            mapped_at_creation: false,
        });
        let (mut encoder, (sender, arrival)) = (gpu.device.create_command_encoder(&Default::default()), channel());
        encoder.copy_buffer_to_buffer(daylight.raw(), 0, &copy, 0, size);
        gpu.queue.submit([encoder.finish()]);
        copy.clone().map_async(wgpu::MapMode::Read, .., move |_| {
            let Ok(bytes) = copy.get_mapped_range(..) else { return };
            let [_, sun, sky]: [[f32; 4]; 3] = bytemuck::pod_read_unaligned(&bytes[..48]);
            let [sun_lux, sky_lux] = [sun, sky].map(|light| Vec3::from_slice(&light));
            // Whoever asked may have gone.
            let _ = sender.send(Light { sun_direction, sun_lux, sky_lux, exposure: sun[3] / SCENE_SCALE as f32 });
        });
        Self { device: gpu.device.clone(), arrival }
    }

    /// The light, once, if it has arrived. That takes a frame or two.
    pub fn try_take(&self) -> Option<Light> {
        let _ = self.device.poll(wgpu::PollType::Poll);
        self.arrival.try_recv().ok()
    }

    /// Waits for the GPU to finish all that has been submitted.
    ///
    /// # Errors
    /// If the device is lost, or the light was already taken.
    pub fn wait(self) -> Result<Light> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(gpu_failed)?;
        self.arrival.try_recv().map_err(gpu_failed)
    }
}
