//! Opens a device for hosts that have none of their own.

use std::sync::{Arc, OnceLock};

use futures_channel::oneshot;
use pollster::FutureExt;

use crate::{Error, ErrorKind, Result};

const NO_ADAPTER: &str = "\
Install a graphics driver with Vulkan, Metal or Direct3D 12. With no GPU, a software driver is enough: \
on Debian and Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers`. `sample` and `stats` need neither";

/// A device and its queue. wgpu's environment variables, such as `WGPU_BACKEND`, are obeyed.
#[derive(Debug, Clone)]
pub struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The best adapter there is, with no display.
    pub fn headless() -> Result<Self> {
        Self::open(&Self::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None).block_on()
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// OpenGL cannot shade the sea, so it is used only when it is asked for.
    pub(crate) fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends: wgpu::Backends::PRIMARY, ..descriptor }.with_env())
    }

    /// The adapter's name, driver and backend.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{}, {}, {:?}", info.name, info.driver_info, info.backend)
    }

    pub(crate) async fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|_| Error::new(ErrorKind::NoAdapter, format!("no graphics adapter was found. {NO_ADAPTER}")))?;
        Self::on(adapter).await
    }

    /// A device of its own, with its own queue.
    pub(crate) async fn on(adapter: wgpu::Adapter) -> Result<Self> {
        // Only the sizes of pictures and buffers go past the defaults, so whatever draws here draws in any host.
        let most = adapter.limits();
        let limits = wgpu::Limits {
            max_buffer_size: most.max_buffer_size,
            max_texture_dimension_2d: most.max_texture_dimension_2d,
            ..wgpu::Limits::default().or_worse_values_from(&most)
        };
        let keeps_defaults = cfg!(any(test, target_family = "wasm"));
        Self::with_limits(adapter, if keeps_defaults { wgpu::Limits::default() } else { limits }).await
    }

    async fn with_limits(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> Result<Self> {
        let name = adapter.get_info().name;
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err(Error::new(ErrorKind::NoAdapter, format!("{name} has no compute shaders. {NO_ADAPTER}")));
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("waterline"),
            required_limits,
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|cause| Error::new(ErrorKind::NoAdapter, format!("cannot open {name}: {cause}")))?;

        // Left alone, wgpu would panic. The first failure is kept, since the rest follow from it.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("the device was lost: {message}"))));
        Ok(Self { adapter, device, queue, failure })
    }

    /// Fails if anything has gone wrong on the device.
    pub(crate) fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(gpu_failed(cause)))
    }

    /// Submits the encoder, and returns when the GPU has finished it.
    pub(crate) async fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<()> {
        let (sender, done) = oneshot::channel();
        self.queue.submit([encoder.finish()]);
        self.queue.on_submitted_work_done(move || drop(sender));
        self.wait_for(done).await
    }

    pub(crate) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// The contents of a buffer of `size` bytes that `copy` fills.
    pub(crate) async fn read_back<T>(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = self.encoder();
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        let (sender, mapped) = oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| drop(sender));
        self.wait_for(mapped).await?;
        Ok(read(&buffer.get_mapped_range(..).map_err(gpu_failed)?))
    }

    /// Until a callback drops the sender. A desktop blocks in `poll`. A browser cannot, which is why all this is async.
    async fn wait_for(&self, callback: oneshot::Receiver<()>) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(gpu_failed)?;
        let _ = callback.await;
        self.check()
    }
}

pub(crate) fn gpu_failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Device, format!("the GPU failed: {cause}"))
}
