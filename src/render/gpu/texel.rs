//! Texture formats and dimensions as types, so that binding the wrong kind of texture does not compile.

use wgpu::{TextureFormat, TextureSampleType, TextureViewDimension};

pub(crate) trait Format {
    const FORMAT: TextureFormat;
    const SAMPLE: TextureSampleType;
    /// As WGSL spells it for a storage texture.
    const NAME: &'static str;
}

pub(crate) trait Dimension {
    const VIEW: TextureViewDimension;
    /// The end of its WGSL type's name.
    const NAME: &'static str;
}

macro_rules! formats {
    ($($name:ident: $format:ident $wgsl:literal $sample:expr;)*) => {$(
        pub(crate) enum $name {}

        impl Format for $name {
            const FORMAT: TextureFormat = TextureFormat::$format;
            const SAMPLE: TextureSampleType = $sample;
            const NAME: &'static str = $wgsl;
        }
    )*};
}

macro_rules! dimensions {
    ($($name:ident: $view:ident $wgsl:literal;)*) => {$(
        pub(crate) enum $name {}

        impl Dimension for $name {
            const VIEW: TextureViewDimension = TextureViewDimension::$view;
            const NAME: &'static str = $wgsl;
        }
    )*};
}

formats! {
    Half4: Rgba16Float "rgba16float" TextureSampleType::Float { filterable: true };
    Byte4: Rgba8Unorm "rgba8unorm" TextureSampleType::Float { filterable: true };
    Srgb4: Rgba8UnormSrgb "" TextureSampleType::Float { filterable: true };
    Float4: Rgba32Float "rgba32float" TextureSampleType::Float { filterable: false };
    Float2: Rg32Float "rg32float" TextureSampleType::Float { filterable: false };
    Float1: R32Float "r32float" TextureSampleType::Float { filterable: false };
    Uint4: Rgba32Uint "rgba32uint" TextureSampleType::Uint;
    Depth: Depth32Float "" TextureSampleType::Depth;
}

dimensions! {
    D2: D2 "2d";
    Layers: D2Array "2d_array";
    D3: D3 "3d";
}
