//! Buffers that know what they hold.

use std::marker::PhantomData;

use wgpu::BufferUsages;

use super::bindings::{Array, Binding, Read, ReadWrite, Resource, Slot, buffer_slot};
use super::context::Context;
use super::memory::Allocation;
use super::wgsl::Wgsl;

fn create(gpu: &Context, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

/// One struct. A clone is the same buffer, and is its binding.
#[derive(Clone)]
pub(crate) struct Uniform<T>(wgpu::Buffer, PhantomData<T>);

impl<T: Wgsl + Default> Uniform<T> {
    pub fn new(gpu: &Context) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE;
        Self(create(gpu, &T::type_name(), T::default().bytes().len() as u64, usage), PhantomData)
    }

    pub fn write(&self, gpu: &Context, value: &T) {
        gpu.queue.write_buffer(&self.0, 0, &value.bytes());
    }

    pub fn as_storage(&self) -> Read<T> {
        Read(self.0.clone(), PhantomData)
    }

    pub fn written(&self) -> ReadWrite<T> {
        ReadWrite(self.0.clone(), PhantomData)
    }

    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0
    }
}

impl<T: Wgsl> Binding for Uniform<T> {
    fn slot(name: &'static str) -> Slot {
        buffer_slot::<T>(name, "<uniform>", wgpu::BufferBindingType::Uniform)
    }

    fn resource(&self) -> Resource {
        Resource::Buffer(self.0.clone())
    }
}

/// An array that grows as it needs to. A shader sees its whole length.
pub(crate) struct Buffer<T> {
    label: &'static str,
    buffer: wgpu::Buffer,
    _allocation: Allocation,
    elements: PhantomData<T>,
}

impl<T> Buffer<T> {
    const LEAST_BYTES: u64 = 256;

    pub fn new(gpu: &Context, label: &'static str, usage: BufferUsages) -> Self {
        Self::of_size(gpu, label, usage, Self::LEAST_BYTES)
    }

    fn of_size(gpu: &Context, label: &'static str, usage: BufferUsages, size: u64) -> Self {
        Self {
            label,
            buffer: create(gpu, label, size, usage),
            _allocation: gpu.memory.allocate(size),
            elements: PhantomData,
        }
    }

    fn grow(&mut self, gpu: &Context, size: u64) {
        if self.buffer.size() < size {
            // With up to an eighth to spare, so that it seldom grows.
            let size = size.next_multiple_of(size.next_power_of_two() / 16);
            *self = Self::of_size(gpu, self.label, self.buffer.usage(), size);
        }
    }

    fn write_bytes(&mut self, gpu: &Context, bytes: &[u8]) {
        self.grow(gpu, bytes.len() as u64);
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    pub fn raw(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

impl<T: bytemuck::Pod> Buffer<T> {
    pub fn holding(gpu: &Context, label: &'static str, usage: BufferUsages, elements: &[T]) -> Self {
        let mut buffer = Self::new(gpu, label, usage);
        buffer.write(gpu, elements);
        buffer
    }

    pub fn write(&mut self, gpu: &Context, elements: &[T]) {
        self.write_bytes(gpu, bytemuck::cast_slice(elements));
    }
}

impl<T: Wgsl + Default> Buffer<T> {
    /// Makes room, and may lose what it held.
    pub fn reserve(&mut self, gpu: &Context, count: usize) {
        self.grow(gpu, (T::default().bytes().len() * count) as u64);
    }

    pub fn write_all(&mut self, gpu: &Context, elements: impl Iterator<Item = T>) {
        let mut bytes = Vec::new();
        elements.for_each(|element| element.write(&mut bytes));
        self.write_bytes(gpu, &bytes);
    }

    /// From a type outside the renderer that is laid out as `T` is.
    pub fn write_twins<Twin: bytemuck::Pod>(&mut self, gpu: &Context, elements: &[Twin]) {
        assert_eq!(size_of::<Twin>(), T::default().bytes().len(), "{} and its twin differ", T::type_name());
        self.write_bytes(gpu, bytemuck::cast_slice(elements));
    }

    pub fn read(&self) -> Read<Array<T>> {
        Read(self.buffer.clone(), PhantomData)
    }

    pub fn written(&self) -> ReadWrite<Array<T>> {
        ReadWrite(self.buffer.clone(), PhantomData)
    }
}
