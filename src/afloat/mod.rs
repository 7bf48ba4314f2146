//! Things that the water carries. None of them needs a GPU, or any one physics engine.

mod entrainment;
mod flotsam;
mod foil;
pub(crate) mod hull;
#[cfg(any(feature = "bodies", feature = "render"))]
#[cfg_attr(
    not(all(feature = "bodies", feature = "render")),
    allow(dead_code, reason = "bodies make these, and the renderer reads them")
)]
pub(crate) mod material;
#[cfg(any(feature = "bodies", feature = "render"))]
#[cfg_attr(
    not(all(feature = "bodies", feature = "render")),
    allow(dead_code, reason = "bodies make these, and the renderer reads them")
)]
#[allow(clippy::disallowed_methods, reason = "for shapes that are only drawn")]
pub(crate) mod model;
mod swimmer;
mod wash;

pub use entrainment::entrain;
pub use flotsam::{Flotsam, Piece, PieceKind};
pub use foil::Foil;
pub use hull::{Drag, Fittings, Hull, Impulse, Load, Motion};
pub use swimmer::{FLOATING_EYE_M, Swimmer};
pub use wash::Wash;
