//! Users' materials on the GPU, each map at its own size.

use std::collections::HashMap;

use glam::{Affine2, UVec3, Vec3, Vec4, uvec3};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::afloat::material::{Image, Map, Material, Wrap};
use crate::afloat::model::Model;
use crate::render::gpu::prelude::*;
use crate::render::gpu::texel::{Byte4, Format, Srgb4};
use crate::{Error, Result};

/// Of one model, at four bytes each. That is 128 pictures of 2048 × 2048.
const MOST_TEXELS: u64 = 1 << 29;

wgsl_struct! {
    element Substance {
        /// Two rows for each map. Each has what multiplies the place's two parts, what is added, and 1 for the second place.
        mappings: [Vec4; 8],
        emission: Vec3,
        metal: f32,
        roughness: f32,
        /// Zero where there is no map of normals.
        normal_scale: f32,
        cutoff: f32,
    }
}

bindings! {
    Skin in "models" {
        substance: Read<Substance>,
        color_map: Sampled<Srgb4, D2>,
        metal_map: Sampled<Byte4, D2>,
        normal_map: Sampled<Byte4, D2>,
        emission_map: Sampled<Srgb4, D2>,
        color_sampler: wgpu::Sampler,
        metal_sampler: wgpu::Sampler,
        normal_sampler: wgpu::Sampler,
        emission_sampler: wgpu::Sampler,
    }
}

/// One model's.
pub(super) struct Skins {
    /// The first is for built-in finishes, and the rest are its materials'.
    pub all: Vec<Skin>,
    /// By picture. None is white.
    colors: HashMap<Option<usize>, Texture<Srgb4, D2>>,
    data: HashMap<Option<usize>, Texture<Byte4, D2>>,
}

impl Skins {
    pub fn new(gpu: &Context, model: &Model) -> Result<Self> {
        let mut skins = Self { all: Vec::new(), colors: HashMap::new(), data: HashMap::new() };
        let mut texels = 0;
        for material in [&Material::default()].into_iter().chain(&model.materials) {
            let [color, metal, normal, emission] = material.maps;
            let [color_sampler, metal_sampler, normal_sampler, emission_sampler] =
                material.maps.map(|map| sampler_for(gpu, map.unwrap_or_default()));
            let substance = Uniform::new(gpu);
            substance.write(gpu, &Substance::of(material));
            skins.all.push(Skin {
                substance: substance.as_storage(),
                color_map: texture_for(gpu, &mut skins.colors, (model, color), &mut texels)?,
                metal_map: texture_for(gpu, &mut skins.data, (model, metal), &mut texels)?,
                normal_map: texture_for(gpu, &mut skins.data, (model, normal), &mut texels)?,
                emission_map: texture_for(gpu, &mut skins.colors, (model, emission), &mut texels)?,
                color_sampler,
                metal_sampler,
                normal_sampler,
                emission_sampler,
            });
        }
        Ok(skins)
    }
}

impl Substance {
    fn of(material: &Material) -> Self {
        let row = |index: usize| {
            let (map, axis) = (material.maps[index / 2].unwrap_or_default(), index % 2);
            let Affine2 { matrix2, translation } = map.mapping;
            matrix2.row(axis).extend(translation[axis]).extend(map.uses_second_place.into())
        };
        Self {
            mappings: std::array::from_fn(row),
            emission: material.emission,
            metal: material.metal,
            roughness: material.roughness,
            normal_scale: if material.maps[2].is_some() { material.normal_scale } else { 0.0 },
            cutoff: material.cutoff,
        }
    }
}

fn sampler_for(gpu: &Context, map: Map) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = map.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if map.is_blocky { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

/// Decodes and uploads a map's picture if it is new, and adds its size to `texels`.
fn texture_for<F: Format>(
    gpu: &Context,
    known: &mut HashMap<Option<usize>, Texture<F, D2>>,
    (model, map): (&Model, Option<Map>),
    texels: &mut u64,
) -> Result<Sampled<F, D2>> {
    let number = map.map(|map| map.image);
    if let Some(texture) = known.get(&number) {
        return Ok(texture.sampled());
    }
    let mut level = match number {
        Some(number) => decoded(gpu, &model.pictures[number], texels)?,
        None => RgbaImage::from_pixel(1, 1, [255; 4].into()),
    };
    let mut texture = Texture::uploaded(gpu, "model map");
    texture.reshape(gpu, uvec3(level.width(), level.height(), 1), u32::MAX);
    for mip in 0..texture.mips() {
        if mip > 0 {
            level = halved(&level, F::FORMAT.is_srgb());
        }
        texture.upload_mip(gpu, (mip, UVec3::ZERO), level.width(), level.as_chunks::<4>().0);
    }
    Ok(known.entry(number).or_insert(texture).sampled())
}

/// No larger than the device allows.
fn decoded(gpu: &Context, Image { name, bytes }: &Image, texels: &mut u64) -> Result<RgbaImage> {
    let picture = image::load_from_memory(bytes).map_err(|cause| Error::input(name, cause))?.into_rgba8();
    let most = gpu.device.limits().max_texture_dimension_2d;
    let [width, height] = [picture.width(), picture.height()].map(|side| side.min(most));
    *texels += u64::from(width) * u64::from(height);
    if *texels > MOST_TEXELS {
        return Err(Error::input(
            name,
            format!("takes the model past the limit of {} million texels", MOST_TEXELS >> 20),
        ));
    }
    let fits = picture.dimensions() == (width, height);
    Ok(if fits { picture } else { imageops::resize(&picture, width, height, FilterType::Triangle) })
}

/// A box filter. Colours are averaged as their squares, which is near enough to light.
fn halved(picture: &RgbaImage, is_color: bool) -> RgbaImage {
    RgbaImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let four = [0, 1, 2, 3].map(|tap| Vec4::from(picture[(2 * x + tap % 2, 2 * y + tap / 2)].0.map(f32::from)));
        let mean = four.iter().sum::<Vec4>() / 4.0;
        let light = (four.map(|texel| texel * texel).iter().sum::<Vec4>() / 4.0).sqrt().with_w(mean.w);
        (if is_color { light } else { mean } + 0.5).as_u8vec4().to_array().into()
    })
}
