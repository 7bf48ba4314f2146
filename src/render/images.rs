//! Every texture that the renderer owns, and its shape.

use glam::{UVec2, UVec3, uvec3};
use wgpu::TextureFormat::{R32Float, Rg32Float, Rgba16Float, Rgba32Float, Rgba32Uint};
use wgpu::TextureViewDimension::{D2, D2Array, D3};

use super::DEPTH_FORMAT;
use super::foam::{FOAM_LEVELS, FOAM_TEXELS, PAST_LAYERS};
use super::layout::wgsl_constants;
use super::waves::CAUSTIC_TEXELS;
use crate::sea::coast::front::MAX_FRONTS;
use crate::sea::gusts::GUST_TEXELS;
use crate::sea::spectral::cascade::{BINS_ACROSS, CASCADES, TEXELS};

pub(super) const SCENE_FORMAT: wgpu::TextureFormat = Rgba16Float;
const PATTERN_TEXELS: u32 = 512;
const PANORAMA_ROWS: u32 = 128;

/// Asking a texture for its size costs a software driver as much as reading it.
pub(super) fn wgsl() -> String {
    wgsl_constants![PATTERN_TEXELS, PANORAMA_ROWS, GUST_TEXELS, FOAM_TEXELS]
}

macro_rules! images {
    ($($variant:ident $name:literal),* $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(super) enum Image { $($variant),* }

        impl Image {
            /// The image that a WGSL binding of this name stands for.
            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

images! {
    HalfTransformed "half_transformed", Displacement "displacement", Slopes "slopes",
    PastSteepness "past_steepness", FoamMap "foam_map", Patterns "patterns",
    Transmittance "transmittance", MultipleScattering "multiple_scattering", ClearSky "clear_sky",
    Billows "billows", CloudShapes "cloud_shapes", CloudVolume "cloud_volume", Panorama "panorama",
    Picture "picture", SunlessPicture "sunless_picture", CloudsInView "clouds_in_view",
    Heightmap "heightmap", Surround "surround", Bed "bed", Fronts "fronts", RiverFlow "river_flow",
    Steering "steering", Gusts "gusts",
    Relief "relief", Shade "shade", Stone "stone", Crowns "crowns", Caustics "caustics",
    Mirror "mirror", MirrorDepth "mirror_depth", Solids "solids", WakeMap "wake_map", Skins "skins",
    Scene "scene", EvenMean "even_mean", OddMean "odd_mean", GlowChain "glow_chain", Glow "glow",
}

/// The sizes that the images' shapes follow. An image that is not in use has one texel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sizes {
    pub target: UVec2,
    pub clouds: UVec2,
    pub picture: UVec2,
    pub sunless_picture: UVec2,
    pub heightmap: UVec2,
    pub surround: UVec2,
    pub bed: UVec2,
    pub fronts: UVec2,
    pub river_flow: UVec2,
    pub steering: UVec2,
    pub relief: UVec2,
    /// The target's size where something lies under or beside the water.
    pub solids: UVec2,
    pub mirror: UVec2,
    pub wake_map: UVec2,
    /// Texels across, and pictures.
    pub skins: UVec2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub size: UVec3,
    pub dimension: wgpu::TextureViewDimension,
    pub format: wgpu::TextureFormat,
    pub mips: u32,
}

impl Image {
    pub fn shape(self, sizes: &Sizes) -> Shape {
        let cascades = |layers: usize| uvec3(TEXELS as u32, TEXELS as u32, layers as u32);
        let (mirror, quarter) = (sizes.mirror.extend(1), ((sizes.target + 3) / 4).extend(1));
        let (size, dimension, format, mips) = match self {
            Self::HalfTransformed => {
                (cascades(PAST_LAYERS.max(CASCADES.len())).with_y(BINS_ACROSS as u32), D2Array, Rgba32Float, 1)
            }
            Self::Displacement => (cascades(CASCADES.len()), D2Array, Rgba32Float, 1),
            Self::Slopes => (cascades(CASCADES.len()), D2Array, Rgba16Float, 6),
            Self::PastSteepness => (cascades(PAST_LAYERS), D2Array, Rgba16Float, 1),
            Self::FoamMap => (uvec3(FOAM_TEXELS, FOAM_TEXELS, FOAM_LEVELS as u32), D2Array, Rgba16Float, 1),
            Self::Patterns => (uvec3(PATTERN_TEXELS, PATTERN_TEXELS, 1), D2, Rgba16Float, 10),
            Self::Transmittance => (uvec3(256, 64, 1), D2, Rgba16Float, 1),
            Self::MultipleScattering => (uvec3(48, 24, 1), D2, Rgba16Float, 1),
            Self::ClearSky => (uvec3(96, 160, 2), D2Array, Rgba16Float, 1),
            Self::Billows => (UVec3::splat(64), D3, Rgba16Float, 1),
            Self::CloudShapes | Self::CloudVolume => (uvec3(256, 256, 32), D3, Rgba16Float, 1),
            Self::Panorama => (uvec3(4 * PANORAMA_ROWS, PANORAMA_ROWS, 1), D2, Rgba16Float, 6),
            Self::Picture => (sizes.picture.extend(1), D2, Rgba16Float, 1),
            Self::SunlessPicture => (sizes.sunless_picture.extend(1), D2, Rgba16Float, 1),
            Self::CloudsInView => (sizes.clouds.extend(1), D2, Rgba16Float, 1),
            Self::Heightmap => (sizes.heightmap.extend(1), D2, R32Float, 1),
            Self::Surround => (sizes.surround.extend(1), D2, R32Float, 1),
            Self::Bed => (sizes.bed.extend(1), D2, Rgba32Float, 1),
            Self::Fronts => (sizes.fronts.extend(MAX_FRONTS as u32), D2Array, Rgba32Uint, 1),
            Self::RiverFlow => (sizes.river_flow.extend(1), D2, Rg32Float, 1),
            Self::Steering => (sizes.steering.extend(1), D2, Rgba32Float, 1),
            Self::Gusts => (UVec2::splat(GUST_TEXELS as u32).extend(1), D2, Rgba16Float, 9),
            Self::Relief => (sizes.relief.extend(2), D2Array, Rgba16Float, sizes.relief.x.max(8).ilog2() - 2),
            Self::Shade => ((sizes.relief * 3 / 4).extend(2), D2Array, Rgba16Float, 1),
            Self::Stone | Self::Crowns => (uvec3(512, 512, 1), D2, Rgba16Float, 9),
            Self::Caustics => (uvec3(CAUSTIC_TEXELS, CAUSTIC_TEXELS, 1), D2, Rgba16Float, 8),
            Self::Mirror => (mirror, D2, SCENE_FORMAT, (mirror.x.min(mirror.y).max(1).ilog2() + 1).min(6)),
            Self::MirrorDepth => (mirror, D2, DEPTH_FORMAT, 1),
            Self::Solids => (sizes.solids.extend(1), D2, SCENE_FORMAT, 1),
            Self::WakeMap => (sizes.wake_map.extend(1), D2, Rgba16Float, 1),
            Self::Skins => (
                uvec3(sizes.skins.x, sizes.skins.x, sizes.skins.y),
                D2Array,
                Rgba16Float,
                sizes.skins.x.max(1).ilog2() + 1,
            ),
            Self::Scene => (sizes.target.extend(1), D2, SCENE_FORMAT, 1),
            Self::EvenMean | Self::OddMean => (sizes.target.extend(1), D2, Rgba32Float, 1),
            // Down to about eight rows, so that the glow is the same share of any picture.
            Self::GlowChain => (quarter, D2, Rgba16Float, quarter.y.max(1).ilog2().saturating_sub(2).max(1)),
            Self::Glow => (quarter, D2, Rgba16Float, 1),
        };
        Shape { size: size.max(UVec3::ONE), dimension, format, mips }
    }

    pub fn create(self, device: &wgpu::Device, shape: Shape) -> wgpu::Texture {
        use wgpu::TextureUsages as Usages;
        let written_by = match self {
            Self::Picture | Self::SunlessPicture | Self::Solids => Usages::COPY_DST,
            Self::Heightmap | Self::Surround | Self::Bed | Self::Fronts | Self::RiverFlow | Self::Steering => {
                Usages::COPY_DST
            }
            Self::Gusts | Self::Skins => Usages::COPY_DST | Usages::STORAGE_BINDING,
            Self::Mirror => Usages::RENDER_ATTACHMENT | Usages::STORAGE_BINDING,
            Self::MirrorDepth | Self::WakeMap => Usages::RENDER_ATTACHMENT,
            Self::Scene => Usages::RENDER_ATTACHMENT | Usages::STORAGE_BINDING | Usages::COPY_SRC,
            _ => Usages::STORAGE_BINDING,
        };
        device.create_texture(&wgpu::TextureDescriptor {
            label: Some(self.name()),
            size: wgpu::Extent3d { width: shape.size.x, height: shape.size.y, depth_or_array_layers: shape.size.z },
            mip_level_count: shape.mips,
            sample_count: 1,
            dimension: shape.dimension.compatible_texture_dimension(),
            format: shape.format,
            usage: Usages::TEXTURE_BINDING | written_by,
            view_formats: &[],
        })
    }
}
