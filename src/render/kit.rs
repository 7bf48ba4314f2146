//! Makes pipelines, textures, buffers and bind groups when a pass first needs them, and keeps them.

use std::collections::HashMap;

use glam::{UVec2, UVec3};
use wgpu::{BindingResource, BufferUsages};

use super::draw::{Draw, Variant, render_pipeline};
use super::images::{Image, Shape, Sizes};
use super::layout::Wgsl;
use super::library::Library;
use super::pass::Passes;

/// An image, or one mip level of it.
pub(super) type Part = (Image, Option<u32>);

/// A compute entry point, with what its `source` and `result` bindings stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    entry: &'static str,
    source: Option<Part>,
    result: Option<Part>,
}

impl Step {
    pub const fn new(entry: &'static str) -> Self {
        Self { entry, source: None, result: None }
    }

    pub const fn reading(self, image: Image) -> Self {
        Self { source: Some((image, None)), ..self }
    }

    pub const fn writing(self, image: Image) -> Self {
        Self { result: Some((image, Some(0))), ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum User {
    /// With whether there is a coast.
    Step(Step, bool),
    Draw(Draw, Variant),
}

pub(super) struct Kit {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub passes: Passes,
    pub library: Library,
    pub sizes: Sizes,
    /// Which variant of each render pipeline this frame gets.
    pub variant: Variant,
    textures: HashMap<Image, (Shape, wgpu::Texture)>,
    /// The host's textures, by the names of their bindings.
    lent: Vec<(&'static str, wgpu::TextureView)>,
    buffers: HashMap<String, wgpu::Buffer>,
    samplers: [(&'static str, wgpu::Sampler); 3],
    compute_pipelines: HashMap<(&'static str, bool), wgpu::ComputePipeline>,
    render_pipelines: HashMap<(Draw, Variant), wgpu::RenderPipeline>,
    bind_groups: HashMap<User, wgpu::BindGroup>,
    scratch: Vec<u8>,
    /// Every compute entry point that has been run, in order.
    #[cfg(test)]
    pub dispatched: Vec<&'static str>,
}

impl Kit {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, wgsl: &str) -> Self {
        use wgpu::AddressMode::{ClampToEdge, Repeat};
        let sampler = |(label, across, down)| {
            let (mag_filter, min_filter, mipmap_filter) =
                (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear);
            let modes = wgpu::SamplerDescriptor {
                address_mode_u: across,
                address_mode_v: down,
                address_mode_w: down,
                ..Default::default()
            };
            (
                label,
                device.create_sampler(&wgpu::SamplerDescriptor {
                    label: Some(label),
                    mag_filter,
                    min_filter,
                    mipmap_filter,
                    ..modes
                }),
            )
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            passes: Passes::default(),
            lent: Vec::new(),
            library: Library::new(device, wgsl),
            sizes: Sizes::default(),
            variant: Variant::default(),
            textures: HashMap::new(),
            buffers: HashMap::new(),
            samplers: [
                ("repeating", Repeat, Repeat),
                ("clamped", ClampToEdge, ClampToEdge),
                ("panoramic", Repeat, ClampToEdge),
            ]
            .map(sampler),
            compute_pipelines: HashMap::new(),
            render_pipelines: HashMap::new(),
            bind_groups: HashMap::new(),
            scratch: Vec::new(),
            #[cfg(test)]
            dispatched: Vec::new(),
        }
    }

    /// Selects a draw that reads the host's textures, and keeps no hold on them.
    pub fn select_with(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        draw: Draw,
        lent: &[(&'static str, &wgpu::TextureView)],
    ) {
        self.lent.extend(lent.iter().map(|(name, view)| (*name, (*view).clone())));
        self.select(pass, draw);
        self.bind_groups.remove(&User::Draw(draw, self.variant));
        self.lent.clear();
    }

    /// The bytes of all its textures and buffers.
    #[cfg(any(feature = "cli", test))]
    pub fn bytes(&self) -> u64 {
        let texture = |(shape, _): &(Shape, _)| {
            let texels = (0..shape.mips).map(|mip| {
                (shape.size.truncate() >> mip).max(UVec2::ONE).extend(shape.size.z).as_u64vec3().element_product()
            });
            texels.sum::<u64>() * u64::from(shape.format.block_copy_size(None).unwrap_or(4))
        };
        self.textures.values().map(texture).chain(self.buffers.values().map(wgpu::Buffer::size)).sum()
    }

    /// Drops the images whose shape the change alters.
    pub fn resize(&mut self, change: impl FnOnce(&mut Sizes)) {
        let before = self.sizes;
        change(&mut self.sizes);
        if self.sizes != before {
            self.textures.retain(|image, (shape, _)| *shape == image.shape(&self.sizes));
            self.bind_groups.clear();
        }
    }

    pub fn set_uniform(&mut self, name: &str, value: &impl Wgsl) {
        self.scratch.clear();
        value.write(&mut self.scratch);
        let buffer = self.buffer(name);
        self.queue.write_buffer(&buffer, 0, &self.scratch);
    }

    /// Writes to a buffer that grows as it needs to. A shader sees its whole length.
    pub fn fill(&mut self, name: &str, usage: BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
        self.grow(name, usage, bytes.len() as u64);
        self.queue.write_buffer(&self.buffers[name], 0, bytes);
        self.buffers[name].clone()
    }

    /// Makes room for `count` elements in a binding's array.
    pub fn reserve(&mut self, name: &str, usage: BufferUsages, count: usize) {
        self.grow(name, usage, self.library.size_of(name) * count as u64);
    }

    /// Fills one layer of an image, in bands, since the largest would not fit in one staging buffer.
    pub fn upload<Texel: bytemuck::Pod>(&mut self, image: Image, layer: u32, texels: &[Texel]) {
        const BAND_ROWS: u32 = 1024;
        let texture = self.texture(image).1.clone();
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size_of::<Texel>() as u32 * texture.width()),
            ..Default::default()
        };
        for (band, texels) in (0..).zip(texels.chunks((BAND_ROWS * texture.width()) as usize)) {
            let place = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: band * BAND_ROWS, z: layer },
                ..texture.as_image_copy()
            };
            let size = wgpu::Extent3d {
                width: texture.width(),
                height: texels.len() as u32 / texture.width(),
                depth_or_array_layers: 1,
            };
            self.queue.write_texture(place, bytemuck::cast_slice(texels), layout, size);
        }
    }

    pub fn copy(&mut self, encoder: &mut wgpu::CommandEncoder, from: Image, to: Image) {
        let [from, to] = [from, to].map(|image| self.texture(image).1.clone());
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }

    pub fn view(&mut self, (image, mip): Part) -> wgpu::TextureView {
        let (shape, texture) = self.texture(image);
        let (base_mip_level, mip_level_count) = (mip.unwrap_or(0), mip.map(|_| 1));
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(shape.dimension),
            base_mip_level,
            mip_level_count,
            ..Default::default()
        })
    }

    /// Runs a step once for each texel of its result.
    pub fn bake(&mut self, pass: &mut wgpu::ComputePass<'_>, step: Step) {
        self.dispatch(pass, step, self.groups_over(step));
    }

    /// Runs a step once for each column of its result, all layers deep.
    pub fn bake_columns(&mut self, pass: &mut wgpu::ComputePass<'_>, step: Step) {
        self.dispatch(pass, step, self.groups_over(step).with_z(1));
    }

    /// Fills each further mip level of an image from the one above it.
    pub fn bake_mips(&mut self, pass: &mut wgpu::ComputePass<'_>, entry: &'static str, image: Image) {
        for mip in 1..image.shape(&self.sizes).mips {
            self.bake(pass, Step { entry, source: Some((image, Some(mip - 1))), result: Some((image, Some(mip))) });
        }
    }

    pub fn dispatch(&mut self, pass: &mut wgpu::ComputePass<'_>, step: Step, groups: UVec3) {
        let coastal = self.variant.coastal;
        let pipeline = self.compute_pipelines.entry((step.entry, coastal)).or_insert_with(|| {
            let (label, module) = (Some(step.entry), &self.library.shader);
            let compilation_options = wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                constants: &[("COASTAL", f64::from(coastal))],
            };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module,
                entry_point: label,
                compilation_options,
                cache: None,
            })
        });
        let pipeline = pipeline.clone();
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, self.bind_group(User::Step(step, coastal), || pipeline.get_bind_group_layout(0)), &[]);
        pass.dispatch_workgroups(groups.x, groups.y, groups.z);
        #[cfg(test)]
        self.dispatched.push(step.entry);
    }

    /// Sets a pipeline and its bindings.
    pub fn select(&mut self, pass: &mut wgpu::RenderPass<'_>, draw: Draw) {
        let pipeline = self
            .render_pipelines
            .entry((draw, self.variant))
            .or_insert_with(|| render_pipeline(&self.device, &self.library.shader, draw, self.variant))
            .clone();
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            self.bind_group(User::Draw(draw, self.variant), || pipeline.get_bind_group_layout(0)),
            &[],
        );
    }

    fn groups_over(&self, step: Step) -> UVec3 {
        let (image, mip) = step.result.expect("a bake writes an image");
        let size = image.shape(&self.sizes).size;
        let texels = (size.truncate() >> mip.unwrap_or(0)).max(UVec2::ONE).extend(size.z);
        let group = UVec3::from(self.library.workgroup_size(step.entry));
        (texels + group - 1) / group
    }

    fn texture(&mut self, image: Image) -> &(Shape, wgpu::Texture) {
        let shape = image.shape(&self.sizes);
        self.textures.entry(image).or_insert_with(|| (shape, image.create(&self.device, shape)))
    }

    /// A binding named `x_out` writes the buffer that `x` reads.
    fn buffer(&mut self, binding: &str) -> wgpu::Buffer {
        let name = binding.trim_end_matches("_out");
        if !self.buffers.contains_key(name) {
            self.create_buffer(name, self.library.size_of(name), BufferUsages::UNIFORM | BufferUsages::STORAGE);
        }
        self.buffers[name].clone()
    }

    fn grow(&mut self, name: &str, usage: BufferUsages, size: u64) {
        if self.buffers.get(name).is_none_or(|buffer| buffer.size() < size) {
            self.create_buffer(name, size.next_power_of_two().max(256), usage);
            self.bind_groups.clear();
        }
    }

    fn create_buffer(&mut self, name: &str, size: u64, usage: BufferUsages) {
        let descriptor = wgpu::BufferDescriptor {
            label: Some(name),
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        self.buffers.insert(name.to_owned(), self.device.create_buffer(&descriptor));
    }

    fn bind_group(&mut self, user: User, layout: impl FnOnce() -> wgpu::BindGroupLayout) -> &wgpu::BindGroup {
        if !self.bind_groups.contains_key(&user) {
            let (entries, source, result) = match user {
                User::Step(step, _) => (vec![step.entry], step.source, step.result),
                User::Draw(draw, _) => {
                    (draw.fragment.iter().map(|(entry, _)| *entry).chain([draw.vertex]).collect(), None, None)
                }
            };
            let group = self.bind(&entries, &layout(), [source, result]);
            self.bind_groups.insert(user, group);
        }
        &self.bind_groups[&user]
    }

    /// All that some entry points use.
    pub fn bind(
        &mut self,
        entries: &[&str],
        layout: &wgpu::BindGroupLayout,
        [source, result]: [Option<Part>; 2],
    ) -> wgpu::BindGroup {
        let names: Vec<(u32, String)> =
            self.library.bindings(entries).into_iter().map(|(binding, name)| (binding, name.to_owned())).collect();
        let resources: Vec<Resource> = names.iter().map(|(_, name)| self.resource(name, source, result)).collect();
        let entry = |((binding, _), resource): (&(u32, String), _)| wgpu::BindGroupEntry {
            binding: *binding,
            resource: Resource::binding(resource),
        };
        let bound: Vec<_> = names.iter().zip(&resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(entries[0]), layout, entries: &bound })
    }

    fn resource(&mut self, name: &str, source: Option<Part>, result: Option<Part>) -> Resource {
        if let Some((_, view)) = self.lent.iter().find(|(lent, _)| *lent == name) {
            return Resource::View(view.clone());
        }
        let part = match name {
            _ if name.starts_with("source") => source,
            _ if name.contains("result") => result,
            _ => Image::named(name).map(|image| (image, None)),
        };
        match (part, self.samplers.iter().find(|(label, _)| *label == name)) {
            (Some(part), _) => Resource::View(self.view(part)),
            (None, Some((_, sampler))) => Resource::Sampler(sampler.clone()),
            (None, None) => Resource::Buffer(self.buffer(name)),
        }
    }
}

enum Resource {
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    Buffer(wgpu::Buffer),
}

impl Resource {
    fn binding(&self) -> BindingResource<'_> {
        match self {
            Self::View(view) => BindingResource::TextureView(view),
            Self::Sampler(sampler) => BindingResource::Sampler(sampler),
            Self::Buffer(buffer) => buffer.as_entire_binding(),
        }
    }
}
