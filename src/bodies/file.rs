//! Reads a body from a glTF 2.0 file, text or binary.

use std::io::Read;
use std::path::Path;

use base64::Engine;
use glam::{DMat3, DMat4, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Semantic};

use super::design::{Looks, Plan};
use crate::afloat::model::{Model, Vertex, finish};
use crate::{Error, Result, files};

const MAX_FILE_MB: u64 = 256;
const MAX_CORNERS: usize = 6_000_000;
const MAX_NODES: usize = 100_000;

type Fault<T> = std::result::Result<T, String>;

pub(super) fn read(path: &Path) -> Result<Plan> {
    let bytes = bytes_of(path)?;
    let is_binary = bytes.starts_with(b"glTF");
    let bytes = if is_binary { bytes } else { files::read_text(bytes.as_slice(), path, MAX_FILE_MB)?.into_bytes() };
    parse(&bytes, files::folder_of(path)).map_err(|cause| Error::input(path.display(), cause))
}

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (files::open(path)?, Vec::new());
    let is_too_long = file.metadata().is_ok_and(|about| about.len() > MAX_FILE_MB << 20);
    if is_too_long
        || file
            .take((MAX_FILE_MB << 20) + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::input(path.display(), cause))? as u64
            > MAX_FILE_MB << 20
    {
        return Err(Error::input(path.display(), format!("is larger than the limit of {MAX_FILE_MB} MB")));
    }
    Ok(bytes)
}

fn fetch(uri: &str, folder: &Path) -> Fault<Vec<u8>> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, data)) => base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|cause| format!("its embedded data is damaged: {cause}")),
        None => bytes_of(&folder.join(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy()))
            .map_err(|error| format!("needs {error}")),
    }
}

fn parse(bytes: &[u8], folder: &Path) -> Fault<Plan> {
    let invalid = |cause: gltf::Error| format!("is not valid glTF 2.0: {cause}");
    let Gltf { document, mut blob } = Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    let root = document.into_json();
    if let Some(extension) = root.extensions_required.first() {
        return Err(format!("needs the extension {extension}; export it without that"));
    }
    // The crate's own checks index with the first, and its readers count on the second.
    let used = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    if used.into_iter().any(|accessor| accessor.value() >= root.accessors.len())
        || root.accessors.iter().any(|accessor| {
            !(1..=MAX_CORNERS as u64).contains(&accessor.count.0)
                || accessor.sparse.as_ref().is_some_and(|sparse| sparse.count.0 == 0)
        })
    {
        return Err(format!("has an accessor that is missing, empty, or longer than the limit of {MAX_CORNERS}"));
    }
    let document = Document::from_json(root).map_err(invalid)?;
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().ok_or_else(|| "has no binary chunk".to_owned()),
        gltf::buffer::Source::Uri(uri) => fetch(uri, folder),
    });
    let mut reader =
        Reader { buffers: buffers.collect::<Fault<_>>()?, folder, document: &document, pictures: Vec::new() };

    // A glTF model faces +z, and a body's bow is toward -z.
    let about_face = DMat4::from_scale(glam::dvec3(-1.0, 1.0, -1.0));
    let scene = document.default_scene().or(document.scenes().next()).ok_or("has no scene")?;
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, about_face, false)).collect();
    let (mut seen, mut hull, mut visits) = (Model::default(), Model::default(), 0);
    while let Some((node, parent, in_hull)) = waiting.pop() {
        visits += 1;
        if visits > MAX_NODES {
            return Err(format!("has a node inside itself, or more than {MAX_NODES} nodes"));
        }
        let placing = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let in_hull = in_hull
            || node
                .name()
                .is_some_and(|name| name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("hull")));
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let place = |cause: String| format!("node `{}` {cause}", node.name().unwrap_or(&node.index().to_string()));
            reader.add(&primitive, placing, if in_hull { &mut hull } else { &mut seen }).map_err(place)?;
        }
        waiting.extend(node.children().map(|child| (child, placing, in_hull && node.mesh().is_none())));
    }
    let closed = if hull.indices.is_empty() { &seen } else { &hull };
    let vertices = closed.vertices.iter().map(|vertex| vertex.position.as_dvec3()).collect();
    let triangles = closed.indices.as_chunks().0.to_vec();
    let pictures = reader.pictures.into_iter().map(|(_, picture)| picture).collect();
    let model = Model { pictures, ..if seen.indices.is_empty() { hull } else { seen } };
    Ok(Plan { vertices, triangles, centre_of_mass_m: None, looks: Looks::of(model, true) })
}

struct Reader<'a> {
    buffers: Vec<Vec<u8>>,
    folder: &'a Path,
    document: &'a Document,
    /// Those in use, each with its number in the file.
    pictures: Vec<(usize, (String, Vec<u8>))>,
}

impl Reader<'_> {
    fn add(&mut self, primitive: &gltf::Primitive<'_>, placing: DMat4, model: &mut Model) -> Fault<()> {
        let material = primitive.material().pbr_metallic_roughness();
        let (texture, tint) = (material.base_color_texture(), Vec3::from_slice(&material.base_color_factor()));
        let set = texture.as_ref().map_or(0, gltf::texture::Info::tex_coord);
        check_types(primitive, set)?;
        let finish = texture.map_or(Ok(finish::PAINT), |info| self.picture(info.texture().source().index()))?;
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let cut_short = || "has data that runs past the end of its buffer".to_owned();
        let positions: Vec<Vec3> = reader.read_positions().ok_or_else(cut_short)?.map(Vec3::from).collect();
        let order: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or_else(cut_short)?.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let normals: Vec<Vec3> = reader.read_normals().into_iter().flatten().map(Vec3::from).collect();
        let colors: Vec<Vec3> =
            reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgb_f32()).map(Vec3::from).collect();
        let places: Vec<Vec2> =
            reader.read_tex_coords(set).into_iter().flat_map(|places| places.into_f32()).map(Vec2::from).collect();
        if let Some(index) = order.iter().find(|index| **index as usize >= positions.len()) {
            return Err(format!("names vertex {index}, but has only {}", positions.len()));
        }
        let triangles: Vec<[u32; 3]> = match primitive.mode() {
            Mode::Triangles => order.as_chunks().0.to_vec(),
            Mode::TriangleStrip => {
                order.windows(3).enumerate().map(|(n, three)| [three[n % 2], three[1 - n % 2], three[2]]).collect()
            }
            Mode::TriangleFan => order.windows(2).skip(1).map(|pair| [order[0], pair[0], pair[1]]).collect(),
            _ => return Ok(()),
        };
        if model.indices.len() + 3 * triangles.len() > MAX_CORNERS
            || model.vertices.len() + positions.len() > MAX_CORNERS / 3
        {
            return Err(format!("takes the model past the limit of {} triangles or vertices", MAX_CORNERS / 3));
        }
        let (first, turning) = (model.vertices.len() as u32, DMat3::from_mat4(placing));
        let is_mirrored = turning.determinant() < 0.0;
        model.indices.extend(
            triangles
                .into_iter()
                .flat_map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
                .map(|index| first + index),
        );
        let for_normals = turning.try_inverse().unwrap_or(DMat3::ZERO).transpose();
        model.vertices.extend(positions.iter().enumerate().map(|(index, position)| {
            Vertex {
                position: placing.transform_point3(position.as_dvec3()).as_vec3(),
                // With none, each triangle is shaded flat.
                normal: normals
                    .get(index)
                    .map_or(Vec3::ZERO, |normal| (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3()),
                albedo: tint * colors.get(index).unwrap_or(&Vec3::ONE),
                place: places.get(index).copied().unwrap_or_default(),
                finish,
            }
        }));
        Ok(())
    }

    /// The finish that stands for an image.
    fn picture(&mut self, image: usize) -> Fault<u32> {
        let known = self.pictures.iter().position(|(known, _)| *known == image);
        if known.is_none() {
            let about = &self.document.as_json().images[image];
            let view = about.buffer_view.and_then(|view| self.document.views().nth(view.value()));
            let stored =
                view.and_then(|view| self.buffers[view.buffer().index()].get(view.offset()..)?.get(..view.length()));
            let bytes = match (stored, &about.uri) {
                (Some(bytes), _) => bytes.to_vec(),
                (_, Some(uri)) => fetch(uri, self.folder)?,
                _ => return Err(format!("uses image {image}, which has no data")),
            };
            self.pictures.push((image, (format!("image {image} of a body's file"), bytes)));
        }
        Ok(finish::PICTURE + known.unwrap_or(self.pictures.len() - 1) as u32)
    }
}

/// The crate's readers panic on a type that the specification does not allow.
fn check_types(primitive: &gltf::Primitive<'_>, set: u32) -> Fault<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let allowed: [(_, _, &[DataType], &[Dimensions]); 5] = [
        ("positions", primitive.get(&Semantic::Positions), &[F32], &[Vec3]),
        ("normals", primitive.get(&Semantic::Normals), &[F32], &[Vec3]),
        ("colours", primitive.get(&Semantic::Colors(0)), &[F32, U8, U16], &[Vec3, Vec4]),
        ("texture coordinates", primitive.get(&Semantic::TexCoords(set)), &[F32, U8, U16], &[Vec2]),
        ("indices", primitive.indices(), &[U8, U16, U32], &[Scalar]),
    ];
    let is_wrong = |accessor: &gltf::Accessor<'_>, types: &[DataType], shapes: &[Dimensions]| {
        !types.contains(&accessor.data_type())
            || !shapes.contains(&accessor.dimensions())
            || accessor.view().and_then(|view| view.stride()).is_some_and(|stride| stride < accessor.size())
    };
    let wrong = allowed.iter().find(|(_, accessor, types, shapes)| {
        accessor.as_ref().is_some_and(|accessor| is_wrong(accessor, types, shapes))
    });
    wrong.map_or(Ok(()), |(name, ..)| Err(format!("has {name} of a type that glTF does not allow")))
}
