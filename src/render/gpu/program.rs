//! A pipeline's linked shaders, the bindings and overrides that they use, and its variants.

use std::collections::BTreeMap;

use glam::UVec3;
use wgpu::ShaderStages;

use super::bindings::{BINDING_STEP, Slot};
use super::pipeline::{Raster, Stages};

/// One entry point, linked with all that it uses.
pub(crate) struct Shader {
    pub entry: &'static str,
    pub wgsl: String,
    pub module: naga::Module,
}

impl Shader {
    pub fn parse(entry: &'static str, wgsl: String) -> Result<Self, String> {
        let module = naga::front::wgsl::parse_str(&wgsl).map_err(|error| error.emit_to_string(&wgsl))?;
        Ok(Self { entry, wgsl, module })
    }

    /// Each binding's group, number and name. The linker has left only those that are used.
    pub fn bindings(&self) -> impl Iterator<Item = (u32, u32, &str)> {
        let globals = self.module.global_variables.iter().map(|(_, global)| global);
        globals.filter_map(|global| Some((global.binding?.group, global.binding?.binding, global.name.as_deref()?)))
    }

    /// The bindings in the uniform address space, in the layout's order.
    pub fn uniforms(&self) -> Vec<&str> {
        let globals = self.module.global_variables.iter().map(|(_, global)| global);
        let uniforms = globals.filter(|global| global.space == naga::AddressSpace::Uniform);
        let placed =
            BTreeMap::from_iter(uniforms.filter_map(|global| Some((global.binding?, global.name.as_deref()?))));
        placed.into_values().collect()
    }

    /// Mesa 22's lavapipe writes past its pipeline if a compute shader branches on its eighth uniform buffer. With the
    /// spare that [`skip_fourth_uniform`] adds, that is the seventh here, so it is read as storage.
    pub fn sparing_eighth_uniform(self) -> Result<Self, String> {
        let Some(name) = self.uniforms().get(6).copied() else { return Ok(self) };
        let [old, new] = ["uniform", "storage, read"].map(|space| format!("var<{space}> {name}:"));
        Self::parse(self.entry, self.wgsl.replace(&old, &new))
    }

    fn has_override(&self, name: &str) -> bool {
        self.module.overrides.iter().any(|(_, declared)| declared.name.as_deref() == Some(name))
    }
}

pub(super) struct Program {
    stages: Stages,
    shaders: Vec<(Shader, wgpu::ShaderModule)>,
    /// For each group, the numbers of the bindings that are used, and their layout.
    pub groups: Vec<(Vec<u32>, wgpu::BindGroupLayout)>,
    layout: wgpu::PipelineLayout,
}

#[derive(Clone)]
pub(super) enum Variant {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

impl Program {
    /// `slots` has each group's. A layout holds only what the shaders use, so limits count only that.
    pub fn new(device: &wgpu::Device, stages: Stages, shaders: Vec<Shader>, slots: [&[Slot]; 4]) -> Self {
        let visibilities: &[ShaderStages] = match stages {
            Stages::Compute(..) => &[ShaderStages::COMPUTE],
            Stages::Render(_) => &[ShaderStages::VERTEX, ShaderStages::FRAGMENT],
        };
        let mut used = [(); 4].map(|()| BTreeMap::new());
        for (shader, visibility) in shaders.iter().zip(visibilities) {
            for (group, binding, name) in shader.bindings() {
                let slot = slots[group as usize].get(binding as usize / BINDING_STEP).filter(|slot| slot.name == name);
                let mut ty = slot
                    .unwrap_or_else(|| panic!("`{}` imports `{name}`, which its pass does not bind", shader.entry))
                    .ty;
                if let wgpu::BindingType::Buffer { ty: kind @ wgpu::BufferBindingType::Uniform, .. } = &mut ty
                    && !shader.uniforms().contains(&name)
                {
                    *kind = wgpu::BufferBindingType::Storage { read_only: true };
                }
                let entry = wgpu::BindGroupLayoutEntry { binding, visibility: *visibility, ty, count: None };
                used[group as usize].entry(binding).or_insert(entry).visibility |= *visibility;
            }
            skip_fourth_uniform(&mut used, *visibility);
        }
        let groups = Vec::from_iter(used.iter().map(|used| {
            let entries = &Vec::from_iter(used.values().copied());
            (
                used.keys().copied().collect(),
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            )
        }));
        let bind_group_layouts = &Vec::from_iter(groups.iter().map(|(_, layout)| Some(layout)));
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let with_module = |shader: Shader| {
            let source = wgpu::ShaderSource::Wgsl(shader.wgsl.as_str().into());
            let descriptor = wgpu::ShaderModuleDescriptor { label: Some(shader.entry), source };
            // The counter that wgpu puts in each loop stops drivers from unrolling it.
            let checks =
                wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
            // SAFETY: these shaders are built in, and each of their loops ends. All other checks stay on.
            let module = unsafe { device.create_shader_module_trusted(descriptor, checks) };
            (shader, module)
        };
        Self { stages, shaders: shaders.into_iter().map(with_module).collect(), groups, layout }
    }

    pub fn workgroup_size(&self) -> UVec3 {
        self.shaders[0].0.module.entry_points[0].workgroup_size.into()
    }

    /// A variant is told apart only by the overrides that its own shaders have.
    pub fn key_of(&self, overrides: &[(&str, f64)]) -> Vec<u64> {
        let is_used = |(name, _): &&(&str, f64)| self.shaders.iter().any(|(shader, _)| shader.has_override(name));
        overrides.iter().filter(is_used).map(|(_, value)| value.to_bits()).collect()
    }

    pub fn build(&self, device: &wgpu::Device, overrides: &[(&str, f64)]) -> Variant {
        let of_stage = |(shader, _): &(Shader, _)| {
            Vec::from_iter(overrides.iter().copied().filter(|(name, _)| shader.has_override(name)))
        };
        let constants = Vec::from_iter(self.shaders.iter().map(of_stage));
        let stage = |index: usize| {
            let options = wgpu::PipelineCompilationOptions {
                constants: &constants[index],
                zero_initialize_workgroup_memory: false,
            };
            (&self.shaders[index].1, Some(self.shaders[index].0.entry), options)
        };
        let (label, layout) = (self.shaders.last().map(|(shader, _)| shader.entry), Some(&self.layout));
        let (module, entry_point, compilation_options) = stage(0);
        let Stages::Render(raster) = self.stages else {
            let descriptor = wgpu::ComputePipelineDescriptor {
                label,
                layout,
                module,
                entry_point,
                compilation_options,
                cache: None,
            };
            return Variant::Compute(device.create_compute_pipeline(&descriptor));
        };
        let (blend, write_mask) = (raster.blend.state(), wgpu::ColorWrites::ALL);
        let targets =
            &Vec::from_iter(raster.color.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask })));
        Variant::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout,
            vertex: wgpu::VertexState { module, entry_point, compilation_options, buffers: &vertex_buffers(&raster) },
            primitive: wgpu::PrimitiveState { topology: raster.topology, ..Default::default() },
            depth_stencil: raster.depth_test.map(|test| wgpu::DepthStencilState {
                format: wgpu::TextureFormat::Depth32Float,
                depth_write_enabled: Some(raster.writes_depth),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: raster.fragment.map(|_| stage(1)).map(|(module, entry_point, compilation_options)| {
                wgpu::FragmentState { module, entry_point, compilation_options, targets }
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}

/// Mesa 22's lavapipe overwrites its own counters, and crashes, if a shader branches on its stage's fourth uniform
/// buffer. So the third is bound again in that place.
fn skip_fourth_uniform(groups: &mut [BTreeMap<u32, wgpu::BindGroupLayoutEntry>; 4], visibility: ShaderStages) {
    let entries = groups.iter().enumerate().flat_map(|(group, used)| used.values().map(move |entry| (group, *entry)));
    let uniforms = Vec::from_iter(entries.filter(|(_, entry)| {
        let is_uniform = matches!(entry.ty, wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, .. });
        is_uniform && entry.visibility.contains(visibility)
    }));
    if let [_, _, (group, third), _, ..] = uniforms[..] {
        let spare = wgpu::BindGroupLayoutEntry { binding: third.binding + 1, visibility, ..third };
        groups[group].entry(spare.binding).or_insert(spare).visibility |= visibility;
    }
}

fn vertex_buffers(raster: &Raster) -> Vec<Option<wgpu::VertexBufferLayout<'static>>> {
    let layout = |(attributes, step_mode): (&'static [wgpu::VertexAttribute], _)| {
        let last = attributes.last()?;
        Some(wgpu::VertexBufferLayout { array_stride: last.offset + last.format.size(), step_mode, attributes })
    };
    let buffers = [(raster.instances, wgpu::VertexStepMode::Instance), (raster.vertices, wgpu::VertexStepMode::Vertex)];
    buffers.into_iter().filter_map(layout).map(Some).collect()
}
