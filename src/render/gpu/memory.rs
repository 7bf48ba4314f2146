//! Counts the bytes of the textures and buffers that are alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug, Default)]
pub(super) struct Memory(Arc<AtomicU64>);

/// Counts until it is dropped.
#[derive(Debug)]
pub(super) struct Allocation(Arc<AtomicU64>, u64);

impl Memory {
    pub fn allocate(&self, bytes: u64) -> Allocation {
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Allocation(self.0.clone(), bytes)
    }

    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Ordering::Relaxed);
    }
}
