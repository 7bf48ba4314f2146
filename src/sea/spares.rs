//! Storage that snapshots have finished with. Fresh pages would double the cost of a snapshot.

use std::sync::Mutex;

use crate::files::ledger::locked;

const MOST_SPARES: usize = 4;
/// Storage for an unusual crowd of events is given back.
const LARGEST_BYTES: usize = 2 << 20;

#[derive(Debug)]
pub(crate) struct Spares<T>(Mutex<Vec<Vec<T>>>);

/// A vector that goes back to its spares when it is dropped. It may come with what it held before.
#[derive(Debug)]
pub(crate) struct Borrowed<T: 'static>(Vec<T>, Option<&'static Spares<T>>);

impl<T> Spares<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn take(&'static self, capacity: usize) -> Borrowed<T> {
        let mut spare = locked(&self.0).pop().unwrap_or_default();
        spare.reserve_exact(capacity.saturating_sub(spare.len()));
        Borrowed(spare, Some(self))
    }

    pub fn take_empty(&'static self) -> Borrowed<T> {
        let mut spare = self.take(0);
        spare.clear();
        spare
    }
}

impl<T> Default for Borrowed<T> {
    fn default() -> Self {
        Self(Vec::new(), None)
    }
}

impl<T> Drop for Borrowed<T> {
    fn drop(&mut self) {
        let is_worth_keeping = (1..=LARGEST_BYTES).contains(&(self.0.capacity() * size_of::<T>()));
        if let Some(mut spares) = self.1.filter(|_| is_worth_keeping).map(|spares| locked(&spares.0))
            && spares.len() < MOST_SPARES
        {
            spares.push(std::mem::take(&mut self.0));
        }
    }
}

impl<T> std::ops::Deref for Borrowed<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> std::ops::DerefMut for Borrowed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
