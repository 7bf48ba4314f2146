//! Plain vectors.

use model::glam::{DQuat, DVec2, DVec3};

/// A place or a vector in the level plane.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub z: f64,
}

/// A place or a vector in the world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A unit quaternion. No rotation is {0, 0, 0, 1}.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Rotation {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// Conversions both ways between two structs whose fields pair off.
macro_rules! twins {
    ($ours:ty, $theirs:ty, $($own:ident = $their:ident),+) => {
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                Self { $($their: value.$own.into()),+ }
            }
        }

        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                Self { $($own: value.$their.into()),+ }
            }
        }
    };
}
pub(crate) use twins;

twins!(Point, DVec2, x = x, z = y);
twins!(Vector, DVec3, x = x, y = y, z = z);
twins!(Rotation, DQuat, x = x, y = y, z = z, w = w);
