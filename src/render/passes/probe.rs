//! Asks the GPU's own wave functions about points.

use glam::{Vec2, Vec3, uvec3};

use crate::render::gpu::prelude::*;

wgsl_struct! {
    #[derive(bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    element Probe {
        /// Given, from the anchor.
        position_m: Vec2,
        /// Of the surface where the water that rests at the position has gone.
        slope: Vec2,
        /// How far that water has gone, with its height counted from `landed_base_m`.
        moved_m: Vec3,
        landed_base_m: f32,
        /// Of the water that is over the position now, counted from `base_m`.
        height_m: f32,
        /// The sea's rest level as an f32, or an inland level.
        base_m: f32,
        current_mps: Vec2,
        ground_m: f32,
        spare: f32,
        spares: Vec2,
    }
}

bindings! {
    Probing in "probe" {
        probes: ReadWrite<Array<Probe>>,
    }
}

const PROBE: Compute<Probing> = Compute::new("sea::probe", "probe");

pub(crate) fn declare(library: &mut Library) {
    library.add_struct::<Probe>();
    library.add_bindings::<Probing>();
}

#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![PROBE.erased()]
}

/// The buffer that will hold the answers.
pub(crate) fn ask(pass: &mut ComputePass<'_>, positions_m: &[Vec2]) -> Buffer<Probe> {
    let asked =
        Vec::from_iter(positions_m.iter().map(|position_m| Probe { position_m: *position_m, ..Probe::default() }));
    let probes = Buffer::holding(pass.gpu(), "probes", wgpu::BufferUsages::STORAGE, &asked);
    pass.cover(&PROBE, &Probing { probes: probes.written() }, uvec3(asked.len() as u32, 1, 1));
    probes
}
