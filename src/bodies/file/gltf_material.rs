//! glTF's materials.

use glam::{Affine2, Vec2, Vec3};
use gltf::json::extensions::texture::TextureTransform;
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, WrappingMode};

use super::parts::Fault;
use crate::afloat::material::{Map, Material, Wrap};

const TRANSFORM: &str = "KHR_texture_transform";

/// The material, and the set of texture coordinates that is its second. `image_of` numbers each picture that it uses.
pub(super) fn read(
    material: &gltf::Material<'_>,
    mut image_of: impl FnMut(usize) -> Fault<usize>,
) -> Fault<(Material, u32)> {
    let (surface, normals, mut second_set) = (material.pbr_metallic_roughness(), material.normal_texture(), 1);
    let of_info = |info: gltf::texture::Info<'_>| {
        let by = info.texture_transform();
        let set = by.as_ref().and_then(|by| by.tex_coord()).unwrap_or(info.tex_coord());
        (set, by.map(|by| (by.scale(), by.rotation(), by.offset())))
    };
    // The crate reads the transform of every map but this one.
    let of_normals = |info: &gltf::material::NormalTexture<'_>| {
        let by = info.extension_value(TRANSFORM).and_then(|by| serde_json::from_value(by.clone()).ok());
        let set = by.as_ref().and_then(|by: &TextureTransform| by.tex_coord).unwrap_or(info.tex_coord());
        (set, by.map(|by| (by.scale.0, by.rotation.0, by.offset.0)))
    };
    let [color, metal, emission] =
        [surface.base_color_texture(), surface.metallic_roughness_texture(), material.emissive_texture()]
            .map(|info| info.map(|info| (info.texture(), of_info(info))));
    let mut maps = [None; 4];
    let used = [color, metal, normals.as_ref().map(|info| (info.texture(), of_normals(info))), emission];
    for (map, used) in maps.iter_mut().zip(used) {
        let Some((texture, (set, transform))) = used else { continue };
        let sampler = texture.sampler();
        second_set = second_set.max(set);
        *map = Some(Map {
            image: image_of(texture.source().index())?,
            uses_second_place: set > 0,
            // The rotation is anticlockwise in a picture whose second axis points down.
            mapping: transform.map_or(Affine2::IDENTITY, |(scale, rotation, offset)| {
                Affine2::from_scale_angle_translation(Vec2::from(scale), -rotation, offset.into())
            }),
            wrap: [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
                WrappingMode::Repeat => Wrap::Repeat,
                WrappingMode::ClampToEdge => Wrap::Clamp,
                WrappingMode::MirroredRepeat => Wrap::Mirror,
            }),
            is_blocky: sampler.mag_filter() == Some(MagFilter::Nearest),
        });
    }
    let cutoff = match material.alpha_mode() {
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask => material.alpha_cutoff().unwrap_or(0.5) / surface.base_color_factor()[3].max(1e-6),
        // Nothing is blended, so only what is nearly clear goes. Tinted glass stays.
        AlphaMode::Blend => 0.2,
    };
    let own = Material {
        maps,
        metal: surface.metallic_factor(),
        roughness: surface.roughness_factor(),
        normal_scale: normals.map_or(1.0, |info| info.scale()),
        emission: Vec3::from(material.emissive_factor()) * material.emissive_strength().unwrap_or(1.0),
        cutoff,
    };
    Ok((own, second_set))
}
