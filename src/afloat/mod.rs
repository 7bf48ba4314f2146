//! Things that the water carries. None of them needs a GPU.

mod swimmer;

pub use swimmer::{FLOATING_EYE_M, Swimmer};
