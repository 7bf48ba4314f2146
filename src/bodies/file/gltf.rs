//! glTF 2.0, text or binary.

use std::path::Path;

use base64::Engine;
use glam::{DMat4, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Node, Primitive, Semantic};

use super::gltf_material;
use super::gltf_pose::{CUT_SHORT, Posed, posed};
use super::parts::{Fault, MAX_CORNERS, MAX_FILE_MB, Parts, UNPAINTED, bytes_of};
use crate::afloat::model::{Vertex, finish};
use crate::{Error, Result, files};

const MAX_NODES: usize = 100_000;

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Parts> {
    let text = (!bytes.starts_with(b"glTF")).then(|| files::read_text(bytes, path, MAX_FILE_MB)).transpose()?;
    let bytes = text.as_ref().map_or(bytes, String::as_bytes);
    parse(bytes, path).map_err(|cause| Error::input(path.display(), cause))
}

fn fetch(uri: &str, folder: &Path) -> Fault<Vec<u8>> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, data)) => base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|cause| format!("its embedded data is damaged: {cause}")),
        None => bytes_of(&files::named_in(folder, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy()))
            .map_err(|error| format!("needs {error}")),
    }
}

fn parse(bytes: &[u8], path: &Path) -> Fault<Parts> {
    let invalid = |cause: gltf::Error| format!("is not valid glTF 2.0: {cause}");
    let Gltf { document, mut blob } = Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    let mut root = document.into_json();
    // The extensions for materials refine a base colour that is drawn without them, but for the one that replaces it.
    let is_refinement = |name: &str| name.starts_with("KHR_materials_") && !name.ends_with("pbrSpecularGlossiness");
    root.extensions_required.retain(|name| name != "KHR_texture_transform" && !is_refinement(name));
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
        gltf::buffer::Source::Uri(uri) => fetch(uri, files::folder_of(path)),
    });
    let mut reader = Reader {
        buffers: buffers.collect::<Fault<_>>()?,
        path,
        document: &document,
        placings: placings_of(&document)?,
        parts: Parts::default(),
    };
    let scene = document.default_scene().or(document.scenes().next()).ok_or("has no scene")?;
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, false)).collect();
    for _ in 0..MAX_NODES {
        let Some((node, in_hull)) = waiting.pop() else { return Ok(reader.parts) };
        let in_hull = reader.parts.is_hull(node.name().unwrap_or_default()) || in_hull;
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let place = |cause: String| format!("node `{}` {cause}", node.name().unwrap_or(&node.index().to_string()));
            reader.add(&node, &primitive, in_hull).map_err(place)?;
        }
        waiting.extend(node.children().map(|child| (child, in_hull && node.mesh().is_none())));
    }
    Err(format!("has more than the limit of {MAX_NODES} nodes"))
}

/// From each node's coordinates to the file's.
fn placings_of(document: &Document) -> Fault<Vec<DMat4>> {
    let mut has_parent = vec![false; document.nodes().len()];
    for child in document.nodes().flat_map(|node| node.children()) {
        if std::mem::replace(&mut has_parent[child.index()], true) {
            return Err(format!("has node {} inside two others", child.index()));
        }
    }
    let mut placings = vec![None; has_parent.len()];
    let mut waiting =
        Vec::from_iter(document.nodes().filter(|node| !has_parent[node.index()]).map(|node| (node, DMat4::IDENTITY)));
    while let Some((node, parent)) = waiting.pop() {
        let placing = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        placings[node.index()] = Some(placing);
        waiting.extend(node.children().map(|child| (child, placing)));
    }
    placings.into_iter().collect::<Option<_>>().ok_or_else(|| "has a node inside itself".to_owned())
}

struct Reader<'a> {
    buffers: Vec<Vec<u8>>,
    path: &'a Path,
    document: &'a Document,
    placings: Vec<DMat4>,
    parts: Parts,
}

impl Reader<'_> {
    fn add(&mut self, node: &Node<'_>, primitive: &Primitive<'_>, in_hull: bool) -> Fault<()> {
        let material = primitive.material();
        let is_painted = material.index().is_some() || primitive.get(&Semantic::Colors(0)).is_some();
        let tint = Vec3::from_slice(&material.pbr_metallic_roughness().base_color_factor());
        let tint = if is_painted { tint } else { UNPAINTED };
        check_types(node, primitive)?;
        // glTF's default is bare metal, which nobody who left out a material meant.
        let (finish, second_set) = if material.index().is_some() {
            let (own, second_set) = gltf_material::read(&material, |image| self.picture(image))?;
            (self.parts.finish_of(own)?, second_set)
        } else {
            (finish::PLAIN, 1)
        };

        let Posed { positions, normals, is_mirrored } = posed(node, primitive, &self.placings, &self.buffers)?;
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let order: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or(CUT_SHORT)?.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let colors =
            Vec::from_iter(reader.read_colors(0).into_iter().flat_map(|all| all.into_rgb_f32()).map(Vec3::from));
        let [places, second_places] = [0, second_set].map(|set| {
            Vec::from_iter(reader.read_tex_coords(set).into_iter().flat_map(|all| all.into_f32()).map(Vec2::from))
        });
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
        let model = self.parts.model_for(in_hull, is_painted, 3 * triangles.len(), positions.len())?;
        let first = model.vertices.len() as u32;
        let corners = triangles.into_iter().flat_map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        model.indices.extend(corners.map(|index| first + index));
        model.vertices.extend(positions.into_iter().enumerate().map(|(index, position)| Vertex {
            position,
            // With none, each triangle is shaded flat.
            normal: normals.get(index).copied().unwrap_or_default(),
            albedo: tint * colors.get(index).unwrap_or(&Vec3::ONE),
            place: places.get(index).copied().unwrap_or_default(),
            second_place: second_places.get(index).copied().unwrap_or_default(),
            finish,
            ..Vertex::default()
        }));
        Ok(())
    }

    /// The model's number for one of the file's images.
    fn picture(&mut self, image: usize) -> Fault<usize> {
        let load = || {
            let about = &self.document.as_json().images[image];
            let view = about.buffer_view.and_then(|view| self.document.views().nth(view.value()));
            let stored =
                view.and_then(|view| self.buffers[view.buffer().index()].get(view.offset()..)?.get(..view.length()));
            match (stored, &about.uri) {
                (Some(bytes), _) => Ok(bytes.to_vec()),
                (_, Some(uri)) => fetch(uri, files::folder_of(self.path)),
                _ => Err(format!("uses image {image}, which has no data")),
            }
        };
        self.parts.image_of(format!("{}: image {image}", self.path.display()), load)
    }
}

/// The crate's readers panic on a type that the specification does not allow.
fn check_types(node: &Node<'_>, primitive: &Primitive<'_>) -> Fault<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Mat4, Scalar, Vec2, Vec3, Vec4};
    let check = |name: &str, accessor: Option<gltf::Accessor<'_>>, types: &[DataType], shapes: &[Dimensions]| {
        let is_wrong = accessor.is_some_and(|accessor| {
            !types.contains(&accessor.data_type())
                || !shapes.contains(&accessor.dimensions())
                || accessor.view().and_then(|view| view.stride()).is_some_and(|stride| stride < accessor.size())
        });
        if is_wrong { Err(format!("has {name} of a type that glTF does not allow")) } else { Ok(()) }
    };
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions => check("positions", Some(accessor), &[F32], &[Vec3]),
            Semantic::Normals => check("normals", Some(accessor), &[F32], &[Vec3]),
            Semantic::Colors(_) => check("colours", Some(accessor), &[F32, U8, U16], &[Vec3, Vec4]),
            Semantic::TexCoords(_) => check("texture coordinates", Some(accessor), &[F32, U8, U16], &[Vec2]),
            Semantic::Joints(_) => check("joints", Some(accessor), &[U8, U16], &[Vec4]),
            Semantic::Weights(_) => check("weights", Some(accessor), &[F32, U8, U16], &[Vec4]),
            Semantic::Tangents => Ok(()),
        }?;
    }
    let mut moves =
        primitive.morph_targets().flat_map(|target| [target.positions(), target.normals(), target.tangents()]);
    moves.try_for_each(|accessor| check("morph targets", accessor, &[F32], &[Vec3]))?;
    check("bind matrices", node.skin().and_then(|skin| skin.inverse_bind_matrices()), &[F32], &[Mat4])?;
    check("indices", primitive.indices(), &[U8, U16, U32], &[Scalar])
}
