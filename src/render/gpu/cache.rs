//! Lets a pass run only when its inputs have changed.

/// Remembers what a bake was last made from.
#[derive(Debug)]
pub(crate) struct Baked<K>(Option<K>);

impl<K> Default for Baked<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> Baked<K> {
    /// True, once, when the inputs have changed.
    pub fn is_stale(&mut self, inputs: K) -> bool {
        let stale = self.0.as_ref() != Some(&inputs);
        self.0 = Some(inputs);
        stale
    }
}

/// A shared value that equals only itself.
#[derive(Debug)]
pub(crate) struct Same<T>(pub std::sync::Arc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0, &other.0)
    }
}
