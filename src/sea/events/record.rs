//! What an event is at one instant, as plain words that the GPU reads too.

use glam::{DVec2, IVec2, Vec2};

use crate::sea::spectral::cascade::Place;

/// A struct of 32-bit numbers with no gaps. The renderer makes its WGSL from these names.
#[cfg(feature = "render")]
pub(crate) trait Record: bytemuck::Pod {
    const NAME: &str;
    /// Each with its Rust type.
    const FIELDS: &[(&str, &str)];
}

macro_rules! record {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub(crate) struct $name { $($(#[$doc])* pub $field: $type,)* }

        #[cfg(feature = "render")]
        impl $crate::sea::events::record::Record for $name {
            const NAME: &str = stringify!($name);
            const FIELDS: &[(&str, &str)] = &[$((stringify!($field), stringify!($type))),*];
        }
    };
}
pub(crate) use record;

pub(crate) type Lanes = [f32; 4];

record! {
    /// A world position as whole metres and the rest.
    Origin {
        metres: IVec2,
        offset_m: Vec2,
    }
}

impl Origin {
    pub fn of(point: DVec2) -> Self {
        let place = Place::of(point);
        Self { metres: place.metres.into(), offset_m: place.offset_m.into() }
    }

    pub fn point(&self) -> DVec2 {
        self.metres.as_dvec2() + self.offset_m.as_dvec2()
    }

    /// The way from here to a place.
    #[inline(always)]
    pub fn way_to(&self, place: Place) -> Vec2 {
        IVec2::from(place.metres).wrapping_sub(self.metres).as_vec2() + (Vec2::from(place.offset_m) - self.offset_m)
    }
}
