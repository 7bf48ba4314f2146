//! What `render --metadata` says of each body.

use glam::{DVec2, DVec3, IVec2, UVec2, ivec2};
use serde_json::{Value, json};

use crate::Camera;
use crate::afloat::Motion;
use crate::afloat::hull::cut::{Corner, cut};
use crate::bodies::Bodies;
use crate::bodies::body::Body;
use crate::render::{Hit, NEAR_M};

/// The pixels whose centres a body would cover above its own waterline, with nothing in its way.
fn silhouette(body: &Body, pose: &Motion, camera: &Camera, size: UVec2) -> Vec<usize> {
    let ((model, trim), to_camera) = (body.looks(), camera.orientation().transpose());
    let focal_px = f64::from(size.y) / 2.0 / camera.half_extent(size).y;
    let corner = |index: u32| {
        let own_m = model.vertices[index as usize].rigged(trim).as_dvec3() * body.state.table.scale;
        Corner {
            arm_m: to_camera * (pose.position + pose.rotation * own_m - camera.position),
            depth_m: own_m.y - body.design.waterline_m,
        }
    };
    let mut pixels = Vec::new();
    let mut fill = |corners: [DVec3; 3]| {
        let [a, b, c] = corners.map(|at| size.as_dvec2() / 2.0 + DVec2::new(at.x, -at.y) * (focal_px / -at.z) - 0.5);
        let (low, high) = (
            a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO),
            a.max(b).max(c).floor().as_ivec2().min(size.as_ivec2() - 1),
        );
        for pixel in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y))) {
            let sides =
                DVec3::from([[a, b], [b, c], [c, a]].map(|[from, to]| (to - from).perp_dot(pixel.as_dvec2() - from)));
            if sides.min_element() > 0.0 || sides.max_element() < 0.0 {
                pixels.push((pixel.y * size.x as i32 + pixel.x) as usize);
            }
        }
    };
    for triangle in model.indices.as_chunks::<3>().0 {
        cut(triangle.map(corner), |part, is_above| {
            let ahead = part.map(|Corner { arm_m, .. }| Corner { arm_m, depth_m: -arm_m.z - NEAR_M });
            cut(ahead, |part, is_ahead| {
                if is_above && is_ahead {
                    fill(part.map(|corner| corner.arm_m));
                }
            });
        });
    }
    pixels.sort_unstable();
    pixels.dedup();
    pixels
}

/// A body's count of pixels, and the corners of their box.
type Seen = (u32, UVec2, UVec2);

pub(super) fn of_bodies(bodies: &Bodies, camera: &Camera, size: UVec2, hits: &[Option<Hit>]) -> Value {
    let mut seen: Vec<Seen> = vec![(0, UVec2::MAX, UVec2::ZERO); bodies.all.len()];
    for (index, number) in (0..).zip(hits).filter_map(|(index, hit)| Some((index, hit.as_ref()?.body?))) {
        let (pixel, (count, low, high)) = (UVec2::new(index % size.x, index / size.x), &mut seen[number]);
        (*count, *low, *high) = (*count + 1, low.min(pixel), high.max(pixel));
    }
    let label = |(((body, pose), motion), (count, low, high)): (((&Body, Motion), Motion), Seen)| {
        let outline = if count > 0 { silhouette(body, &pose, camera, size) } else { Vec::new() };
        let shown =
            outline.iter().filter(|pixel| hits[**pixel].is_some_and(|hit| hit.body == Some(body.state.number))).count();
        let [heading_deg, pitch_deg, roll_deg] = super::simulate::angles_deg(&pose);
        json!({
            "body": body.state.number,
            "instance": body.state.number + 1,
            "name": body.state.name(),
            "pose": {
                "position": motion.position.to_array(),
                "heading_deg": heading_deg,
                "pitch_deg": pitch_deg,
                "roll_deg": roll_deg,
                "rotation": motion.rotation.to_array(),
            },
            "box": (count > 0).then_some([low.x, low.y, high.x, high.y]),
            "pixels": count,
            "visible_share": if outline.is_empty() { f64::from(count > 0) } else { shown as f64 / outline.len() as f64 },
        })
    };
    bodies.all.iter().zip(bodies.poses()).zip(bodies.motions()).zip(seen).map(label).collect()
}
