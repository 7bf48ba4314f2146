//! Bind groups as Rust structs. Each field's type gives its WGSL declaration and its layout entry.

use std::marker::PhantomData;

use wgpu::{BindingType, BufferBindingType, TextureSampleType};

use super::texel::{Dimension, Format};
use super::wgsl::Wgsl;

/// The first three groups are shared by every pass, and the last is its own.
pub(crate) const PASS_GROUP: u32 = 3;
/// Bindings are numbered in steps of this, which leaves a spare number after each.
pub(crate) const BINDING_STEP: usize = 2;

/// The numbers of a group's bindings, in order.
pub(crate) fn binding_numbers() -> impl Iterator<Item = u32> {
    (0..).step_by(BINDING_STEP)
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Resource {
    View(wgpu::TextureView),
    Buffer(wgpu::Buffer),
    Sampler(wgpu::Sampler),
}

impl Resource {
    pub fn as_binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::View(view) => wgpu::BindingResource::TextureView(view),
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}

/// One binding, as WGSL and wgpu each need to know it.
pub(crate) struct Slot {
    pub name: &'static str,
    /// What follows `var`: an address space in angle brackets, or nothing.
    pub space: &'static str,
    pub wgsl_type: String,
    pub ty: BindingType,
}

pub(crate) trait Binding {
    fn slot(name: &'static str) -> Slot;
    fn resource(&self) -> Resource;
}

/// A struct that [`bindings`] made. Its fields are numbered in order.
pub(crate) trait Bindings {
    /// Shaders import it from `package::bindings::` and this.
    const MODULE: &'static str;
    const GROUP: u32;

    fn slots() -> Vec<Slot>;
    fn resources(&self) -> Vec<Resource>;
}

/// For a pass that needs only the shared groups.
impl Bindings for () {
    const MODULE: &'static str = "";
    const GROUP: u32 = PASS_GROUP;

    fn slots() -> Vec<Slot> {
        Vec::new()
    }

    fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }
}

/// Declares a bind group for both languages: a pass's own, unless a group's number is given.
macro_rules! bindings {
    ($(#[$about:meta])* $name:ident in $module:literal $fields:tt) => {
        bindings!($(#[$about])* $name in $module, group $crate::render::gpu::bindings::PASS_GROUP, $fields);
    };
    ($(#[$about:meta])* $name:ident in $module:literal, group $group:expr, { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        pub(crate) struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::render::gpu::bindings::Bindings for $name {
            const MODULE: &'static str = $module;
            const GROUP: u32 = $group;

            fn slots() -> Vec<$crate::render::gpu::bindings::Slot> {
                vec![$(<$type as $crate::render::gpu::bindings::Binding>::slot(stringify!($field))),*]
            }

            fn resources(&self) -> Vec<$crate::render::gpu::bindings::Resource> {
                vec![$($crate::render::gpu::bindings::Binding::resource(&self.$field)),*]
            }
        }
    };
}
pub(crate) use bindings;

/// A texture that a shader samples or loads.
pub(crate) struct Sampled<F, D>(wgpu::TextureView, PhantomData<(F, D)>);

/// One mip level that a compute shader writes.
pub(crate) struct Written<F, D>(pub(super) wgpu::TextureView, pub(super) PhantomData<(F, D)>);

/// A storage buffer that a shader reads.
pub(crate) struct Read<T>(pub(super) wgpu::Buffer, pub(super) PhantomData<T>);

/// A storage buffer that a compute shader may write.
pub(crate) struct ReadWrite<T>(pub(super) wgpu::Buffer, pub(super) PhantomData<T>);

/// As many as fit in the buffer.
pub(crate) struct Array<T>(PhantomData<T>);

/// What a buffer holds.
pub(crate) trait Contents {
    fn wgsl_type() -> String;
}

impl<T: Wgsl> Contents for T {
    fn wgsl_type() -> String {
        T::path()
    }
}

impl<T: Wgsl> Contents for Array<T> {
    fn wgsl_type() -> String {
        format!("array<{}>", T::path())
    }
}

impl<F, D> Sampled<F, D> {
    /// For a host's view, whose kind wgpu checks when it is bound.
    pub fn of(view: &wgpu::TextureView) -> Self {
        Self(view.clone(), PhantomData)
    }
}

impl<F: Format, D: Dimension> Binding for Sampled<F, D> {
    fn slot(name: &'static str) -> Slot {
        let wgsl_type = match F::SAMPLE {
            TextureSampleType::Depth => format!("texture_depth_{}", D::NAME),
            TextureSampleType::Uint => format!("texture_{}<u32>", D::NAME),
            _ => format!("texture_{}<f32>", D::NAME),
        };
        let ty = BindingType::Texture { sample_type: F::SAMPLE, view_dimension: D::VIEW, multisampled: false };
        Slot { name, space: "", wgsl_type, ty }
    }

    fn resource(&self) -> Resource {
        Resource::View(self.0.clone())
    }
}

impl<F: Format, D: Dimension> Binding for Written<F, D> {
    fn slot(name: &'static str) -> Slot {
        let access = wgpu::StorageTextureAccess::WriteOnly;
        let ty = BindingType::StorageTexture { access, format: F::FORMAT, view_dimension: D::VIEW };
        Slot { name, space: "", wgsl_type: format!("texture_storage_{}<{}, write>", D::NAME, F::NAME), ty }
    }

    fn resource(&self) -> Resource {
        Resource::View(self.0.clone())
    }
}

pub(super) fn buffer_slot<T: Contents>(name: &'static str, space: &'static str, ty: BufferBindingType) -> Slot {
    let ty = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    Slot { name, space, wgsl_type: T::wgsl_type(), ty }
}

impl<T: Contents> Binding for Read<T> {
    fn slot(name: &'static str) -> Slot {
        buffer_slot::<T>(name, "<storage, read>", BufferBindingType::Storage { read_only: true })
    }

    fn resource(&self) -> Resource {
        Resource::Buffer(self.0.clone())
    }
}

impl<T: Contents> Binding for ReadWrite<T> {
    fn slot(name: &'static str) -> Slot {
        buffer_slot::<T>(name, "<storage, read_write>", BufferBindingType::Storage { read_only: false })
    }

    fn resource(&self) -> Resource {
        Resource::Buffer(self.0.clone())
    }
}

impl Binding for wgpu::Sampler {
    fn slot(name: &'static str) -> Slot {
        let ty = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Slot { name, space: "", wgsl_type: "sampler".to_owned(), ty }
    }

    fn resource(&self) -> Resource {
        Resource::Sampler(self.clone())
    }
}
