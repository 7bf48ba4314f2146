//! What a table is, and the macro that defines one.

use super::key::{Key, Value};

/// How often a table may appear, and what its absence means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Absent, its keys have their defaults.
    Always,
    /// Absent, the feature is absent.
    Optional,
    /// An array of tables.
    Repeated,
}

/// One table's definition.
#[derive(Debug)]
pub(crate) struct Table {
    /// Empty for the keys above the first table.
    pub name: &'static str,
    pub presence: Presence,
    #[cfg_attr(
        not(any(feature = "cli", test)),
        expect(dead_code, reason = "only the panel, the schema and the manual show help")
    )]
    pub help: &'static str,
    pub keys: &'static [Key],
}

impl Table {
    /// How often it may appear.
    pub fn most_repeats(&self) -> usize {
        if ["weather", "body", "splash", "wake", "camera_key"].contains(&self.name) { 10_000 } else { 256 }
    }

    /// How `--set` names one occurrence of it.
    pub fn path_of(&self, index: usize) -> String {
        if self.presence == Presence::Repeated { format!("{}.{index}", self.name) } else { self.name.to_owned() }
    }
}

/// A table as plain typed data.
pub(crate) trait Typed {
    const TABLE: Table;

    /// From one value for each key, in the keys' order.
    fn from_values(values: &[Value]) -> Self;

    fn values(&self) -> Vec<Value>;

    fn defaults() -> Self
    where
        Self: Sized,
    {
        Self::from_values(&Self::TABLE.keys.iter().map(Key::default_value).collect::<Vec<_>>())
    }
}

macro_rules! table {
    (#[doc = $about:literal] $(+ $derive:path,)* $struct:ident, $name:literal, $presence:ident {
        $(#[doc = $help:literal] $field:ident: $type:ty = $kind:expr, $unit:literal;)*
    }) => {
        #[doc = $about]
        #[derive(Debug, Clone, PartialEq $(, $derive)*)]
        pub(crate) struct $struct { $(#[doc = $help] pub $field: $type,)* }

        impl Typed for $struct {
            const TABLE: Table = Table {
                name: $name,
                presence: Presence::$presence,
                help: $about.trim_ascii(),
                keys: &[$(Key { name: stringify!($field), kind: $kind, unit: $unit, help: $help.trim_ascii() },)*],
            };

            fn from_values(values: &[Value]) -> Self {
                let mut values = values.iter().cloned();
                Self { $($field: values.next().expect("one value for each key").into(),)* }
            }

            fn values(&self) -> Vec<Value> {
                vec![$(self.$field.clone().into(),)*]
            }
        }
    };
}

pub(super) use table;
