//! Asks the GPU's own wave functions about points, and reads the answers back.

use glam::{IVec2, Vec2, Vec3, uvec3};

use super::kit::Step;
use super::land::Land;
use super::{Gpu, Renderer};
use crate::{Result, Sea, Time};

/// As `Probe` in `shaders/sea/probe.wgsl`.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Probe {
    /// From the anchor.
    pub position_m: Vec2,
    /// Of the surface where the water that rests at the position has gone.
    pub slope: Vec2,
    /// How far that water has gone, with its height counted from `landed_base_m`.
    pub moved_m: Vec3,
    pub landed_base_m: f32,
    /// Of the water that is over the position now, counted from `base_m`.
    pub height_m: f32,
    /// The sea's rest level as an f32, or an inland level.
    pub base_m: f32,
    pub current_mps: Vec2,
    pub ground_m: f32,
    padding: [f32; 3],
}

impl Renderer {
    pub(super) fn probe(
        &mut self,
        gpu: &Gpu,
        sea: &Sea,
        time: Time,
        anchor: IVec2,
        positions_m: &[Vec2],
    ) -> Result<Vec<Probe>> {
        let asked: Vec<Probe> =
            positions_m.iter().map(|position_m| Probe { position_m: *position_m, ..Probe::default() }).collect();
        let size = size_of_val(asked.as_slice()) as u64;
        let probes = self.kit.fill(
            "probes",
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            bytemuck::cast_slice(&asked),
        );
        let sea = &sea.as_at(time);
        self.currents.upload(&mut self.kit, sea);
        self.kit.variant.coastal = sea.coast.is_some();
        self.coast.upload(&mut self.kit, sea, time);
        if let Some(coast) = &sea.coast {
            self.kit.set_uniform("land", &Land::placed(&coast.land, anchor.as_dvec2()));
        }
        let record = |encoder: &mut wgpu::CommandEncoder, answers: &wgpu::Buffer| {
            {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                self.waves.displace(&mut self.kit, &mut pass, sea, time, anchor);
                self.kit.dispatch(&mut pass, Step::new("probe"), uvec3(asked.len().div_ceil(64) as u32, 1, 1));
            }
            encoder.copy_buffer_to_buffer(&probes, 0, answers, 0, size);
        };
        gpu.read_back(size, record, |bytes| bytemuck::cast_slice(bytes).to_vec())
    }
}
