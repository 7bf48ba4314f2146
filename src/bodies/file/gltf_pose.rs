//! Where a glTF primitive's vertices are at rest: morphed by the default weights, then skinned or placed by their node.

use glam::{DMat3, DMat4, Mat4, Vec3};
use gltf::{Node, Primitive};

use super::parts::Fault;

pub(super) const CUT_SHORT: &str = "has data that runs past the end of its buffer";
/// A real model has a few dozen morph targets, nearly all at rest.
const MOST_ACTIVE_TARGETS: usize = 256;

pub(super) struct Posed {
    pub positions: Vec<Vec3>,
    /// Empty where the file has none.
    pub normals: Vec<Vec3>,
    pub is_mirrored: bool,
}

/// `placings` has each node's, in the scene.
pub(super) fn posed(
    node: &Node<'_>,
    primitive: &Primitive<'_>,
    placings: &[DMat4],
    buffers: &[Vec<u8>],
) -> Fault<Posed> {
    let data = |buffer: gltf::Buffer<'_>| buffers.get(buffer.index()).map(Vec::as_slice);
    let reader = primitive.reader(data);
    let mut positions = Vec::from_iter(reader.read_positions().ok_or(CUT_SHORT)?.map(Vec3::from));
    let mut normals = Vec::from_iter(reader.read_normals().into_iter().flatten().map(Vec3::from));

    let weights = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
    let targets = reader.read_morph_targets().zip(weights).filter(|(_, weight)| **weight != 0.0);
    for ((moves, turns, _), weight) in targets.take(MOST_ACTIVE_TARGETS) {
        let add = |(value, by): (&mut Vec3, [f32; 3])| *value += Vec3::from(by) * *weight;
        positions.iter_mut().zip(moves.into_iter().flatten()).for_each(add);
        normals.iter_mut().zip(turns.into_iter().flatten()).for_each(add);
    }

    let count = positions.len();
    let mut place = |index: usize, placing: DMat4| {
        positions[index] = placing.transform_point3(positions[index].as_dvec3()).as_vec3();
        if let Some(normal) = normals.get_mut(index) {
            let for_normals = DMat3::from_mat4(placing).try_inverse().unwrap_or(DMat3::ZERO).transpose();
            *normal = (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3();
        }
    };
    let Some(skin) = node.skin().filter(|_| primitive.get(&gltf::Semantic::Joints(0)).is_some()) else {
        let placing = placings[node.index()];
        (0..count).for_each(|index| place(index, placing));
        return Ok(Posed { positions, normals, is_mirrored: placing.determinant() < 0.0 });
    };

    // The specification has a skinned node's own transform ignored.
    let mut joints = Vec::from_iter(skin.joints().map(|joint| placings[joint.index()]));
    if skin.inverse_bind_matrices().is_some() {
        let unbinding = skin.reader(data).read_inverse_bind_matrices().ok_or(CUT_SHORT)?;
        joints
            .iter_mut()
            .zip(unbinding)
            .for_each(|(joint, matrix)| *joint *= Mat4::from_cols_array_2d(&matrix).as_dmat4());
    }
    let mut blends = vec![DMat4::ZERO; count];
    for set in (0..).take_while(|set| primitive.get(&gltf::Semantic::Joints(*set)).is_some()) {
        let (numbers, shares) = reader.read_joints(set).zip(reader.read_weights(set)).ok_or(CUT_SHORT)?;
        for (blend, (numbers, shares)) in blends.iter_mut().zip(numbers.into_u16().zip(shares.into_f32())) {
            for (number, share) in numbers.into_iter().zip(shares).filter(|(_, share)| *share != 0.0) {
                let unknown = || format!("names joint {number}, but its skin has only {}", joints.len());
                *blend += *joints.get(usize::from(number)).ok_or_else(unknown)? * f64::from(share);
            }
        }
    }
    for (index, blend) in blends.into_iter().enumerate().filter(|(_, blend)| blend.w_axis.w > 0.0) {
        place(index, blend / blend.w_axis.w);
    }
    Ok(Posed { positions, normals, is_mirrored: false })
}
