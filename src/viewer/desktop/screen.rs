//! The window's surface, through resizing, minimising and loss.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::CurrentSurfaceTexture as Current;
use winit::window::Window;

use crate::render::Gpu;
use crate::{Error, Result};

pub(super) struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    instance: wgpu::Instance,
    /// None once it has been lost. The old one must be gone before a window can have another.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is configured for.
    configured: Option<UVec2>,
}

/// What the surface needs before it can be drawn to again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::viewer) enum Repair {
    None,
    Configure,
    Rebuild,
}

/// The texture to draw to now, if there is one, and the repair to make before the next frame.
pub(in crate::viewer) fn triage(current: Current) -> (Option<wgpu::SurfaceTexture>, Repair) {
    match current {
        Current::Success(texture) => (Some(texture), Repair::None),
        Current::Suboptimal(texture) => (Some(texture), Repair::Configure),
        Current::Timeout | Current::Occluded => (None, Repair::None),
        Current::Outdated | Current::Validation => (None, Repair::Configure),
        Current::Lost => (None, Repair::Rebuild),
    }
}

impl Screen {
    pub fn new(window: Arc<Window>, display: winit::event_loop::OwnedDisplayHandle) -> Result<Self> {
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display)));
        // With no driver at all, making the surface fails first, and says less than the search for an adapter.
        let surface = surface_of(&instance, &window);
        let gpu = pollster::block_on(Gpu::open(&instance, surface.as_ref().ok()))?;
        let surface = surface?;
        // egui blends in gamma space, so it wants a format that does not encode sRGB itself.
        let format = egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)
            .map_err(Error::machine)?;
        Ok(Self { window, gpu, format, instance, surface: Some(surface), configured: None })
    }

    /// None while the window is minimised.
    pub fn size(&self) -> Option<UVec2> {
        let (size, most) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        Some(uvec2(size.width, size.height).min(UVec2::splat(most)))
            .filter(|size| size.min_element() > 0 && self.window.is_minimized() != Some(true))
    }

    /// The next frame's texture, or None if this frame must be skipped.
    pub fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(surface_of(&self.instance, &self.window)?),
        };
        if self.configured != Some(size) {
            let mut config = surface
                .get_default_config(&self.gpu.adapter, size.x, size.y)
                .ok_or_else(|| Error::machine("the adapter cannot draw to this window"))?;
            (config.format, config.present_mode) = (self.format, wgpu::PresentMode::AutoVsync);
            // A window that is being resized can refuse a size. The next frame tries again.
            let refusals = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &config);
            if pollster::block_on(refusals.pop()).is_some() {
                self.repair(Repair::Rebuild);
                return Ok(None);
            }
            self.configured = Some(size);
        }
        let (texture, repair) = triage(surface.get_current_texture());
        self.repair(repair);
        Ok(texture)
    }

    pub fn repair(&mut self, repair: Repair) {
        if repair != Repair::None {
            self.configured = None;
        }
        if repair == Repair::Rebuild {
            self.surface = None;
        }
    }
}

fn surface_of(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
    instance
        .create_surface(window.clone())
        .map_err(|cause| Error::machine(format!("cannot draw to the window: {cause}")))
}
