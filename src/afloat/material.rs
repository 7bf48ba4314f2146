//! What a user's model is made of, in glTF's terms.

use glam::{Affine2, Vec3};

#[derive(Debug)]
pub(crate) struct Image {
    pub name: String,
    /// A PNG or a JPEG.
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// One of a model's pictures, and how it is laid on.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Map {
    pub image: usize,
    pub uses_second_place: bool,
    pub mapping: Affine2,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Its texels are squares when they are magnified.
    pub is_blocky: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Material {
    /// Of colour and alpha; of roughness in green and metal in blue; of normals; and of emission.
    pub maps: [Option<Map>; 4],
    pub metal: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub emission: Vec3,
    /// It is cut out wherever the colour map's alpha is less.
    pub cutoff: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self { maps: [None; 4], metal: 0.0, roughness: 1.0, normal_scale: 1.0, emission: Vec3::ZERO, cutoff: 0.0 }
    }
}
