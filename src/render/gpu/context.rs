//! A device with the caches that every view of a sea shares: programs, their variants and bind groups.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::bindings::{BINDING_STEP, Resource, Slot};
use super::library::Library;
use super::memory::Memory;
use super::pipeline::{Pipeline, Stages};
use super::program::{Program, Shader, Variant};
use crate::files::ledger::locked;

/// A bind group that this many draws have not used is dropped, and its resources with it.
const KEPT_FOR_DRAWS: u64 = 4;

/// Each with the draw that last used it.
type BindGroups = HashMap<(wgpu::BindGroupLayout, Vec<Resource>), (wgpu::BindGroup, u64)>;

pub(crate) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub library: Library,
    pub(super) memory: Memory,
    /// Of the three groups that every pass may use.
    shared_slots: [Vec<Slot>; 3],
    programs: Mutex<HashMap<Stages, Arc<Program>>>,
    variants: Mutex<HashMap<(Stages, Vec<u64>), Variant>>,
    /// How many draws there have been, and the groups.
    bind_groups: Mutex<(u64, BindGroups)>,
    /// Every compute entry point that has been run, in order.
    #[cfg(test)]
    pub dispatched: Mutex<Vec<&'static str>>,
}

/// A pipeline's entry points, the vertex stage first.
pub(crate) fn shaders_of(library: &Library, stages: Stages) -> Result<Vec<Shader>, String> {
    let link = |(module, entry)| Shader::parse(entry, library.link(module, &[entry], "", &[])?);
    match stages {
        Stages::Compute(module, entry) => Ok(vec![link((module, entry))?.sparing_eighth_uniform()?]),
        Stages::Render(raster) => [raster.vertex].into_iter().chain(raster.fragment).map(link).collect(),
    }
}

impl Context {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, library: Library, shared_slots: [Vec<Slot>; 3]) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            library,
            memory: Memory::default(),
            shared_slots,
            programs: Mutex::default(),
            variants: Mutex::default(),
            bind_groups: Mutex::default(),
            #[cfg(test)]
            dispatched: Mutex::default(),
        }
    }

    pub fn memory_bytes(&self) -> u64 {
        self.memory.bytes()
    }

    pub fn warm_up(&self, pipeline: Pipeline, overrides: &[(&str, f64)]) {
        self.variant(pipeline, overrides);
    }

    /// No lock is held while anything compiles, so one thread can warm up while another draws.
    pub(super) fn variant(
        &self,
        Pipeline { stages, slots }: Pipeline,
        overrides: &[(&str, f64)],
    ) -> (Arc<Program>, Variant) {
        let known = locked(&self.programs).get(&stages).cloned();
        let program = known.unwrap_or_else(|| {
            let shaders = shaders_of(&self.library, stages)
                .unwrap_or_else(|error| panic!("a built-in shader is invalid:\n{error}"));
            let [frame, sea, lighting] = &self.shared_slots;
            let program = Arc::new(Program::new(&self.device, stages, shaders, [frame, sea, lighting, &slots()]));
            locked(&self.programs).entry(stages).or_insert(program).clone()
        });
        let key = (stages, program.key_of(overrides));
        let known = locked(&self.variants).get(&key).cloned();
        let variant = known.unwrap_or_else(|| {
            let variant = program.build(&self.device, overrides);
            locked(&self.variants).entry(key).or_insert(variant).clone()
        });
        (program, variant)
    }

    #[cfg(test)]
    pub fn variant_count(&self) -> usize {
        locked(&self.variants).len()
    }

    /// Of `resources`, those whose numbers are `used`.
    pub(super) fn bind_group(
        &self,
        (used, layout): &(Vec<u32>, wgpu::BindGroupLayout),
        resources: &[Resource],
    ) -> wgpu::BindGroup {
        let (draws, groups) = &mut *locked(&self.bind_groups);
        let key =
            (layout.clone(), used.iter().map(|binding| resources[*binding as usize / BINDING_STEP].clone()).collect());
        let (group, last_used) = groups.entry(key).or_insert_with(|| {
            let entry = |binding: &u32| wgpu::BindGroupEntry {
                binding: *binding,
                resource: resources[*binding as usize / BINDING_STEP].as_binding(),
            };
            let entries = &Vec::from_iter(used.iter().map(entry));
            (self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }), 0)
        });
        *last_used = *draws;
        group.clone()
    }

    pub fn end_draw(&self) {
        let (draws, groups) = &mut *locked(&self.bind_groups);
        *draws += 1;
        groups.retain(|_, (_, last_used)| *last_used + KEPT_FOR_DRAWS >= *draws);
    }
}
