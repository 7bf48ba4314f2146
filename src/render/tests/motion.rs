//! Motion vectors, judged by warping one frame onto the next.

use glam::{Vec2, Vec3Swizzles, uvec2};

use super::*;
use crate::testing::{FAR, TEN_YEARS, sea};

const SIZE: UVec2 = uvec2(192, 108);

fn bilinear(values: &[f32], at: Vec2) -> Option<f32> {
    let (first, share) = (at.floor(), at.fract_gl());
    let row = |y: f32| {
        let index = y as usize * SIZE.x as usize + first.x as usize;
        values[index] + (values[index + 1] - values[index]) * share.x
    };
    let is_inside = at.min_element() >= 0.0 && at.cmplt(SIZE.as_vec2() - 1.0).all();
    is_inside.then(|| row(first.y) + (row(first.y + 1.0) - row(first.y)) * share.y)
}

/// The mean difference between the second picture and the first, fetched from where `motion` says each pixel was.
fn mismatch([before, after]: &[Vec<f32>; 2], motion: &[Vec2]) -> f64 {
    let was = |index: usize| uvec2(index as u32 % SIZE.x, index as u32 / SIZE.x).as_vec2() - motion[index];
    mean((0..after.len()).filter_map(|index| Some((bilinear(before, was(index))? - after[index]).abs())))
}

#[test]
fn motion_warps_one_frame_onto_the_next_as_the_camera_and_the_waves_move() {
    let (sea, mut offscreen) = (
        sea("", &["swell.0.height_m=3", "swell.0.period_s=7", "wind.speed_mps=6", "sky.cloud_cover=0"]),
        offscreen(SIZE),
    );
    // The sky is clear, since the reflections of clouds do not move with the water.
    for (step_s, step_m, turn_deg) in [(0.0, 0.4, 2.0), (0.04, 0.0, 0.0), (0.04, 0.2, -1.0)] {
        let frames = [0.0, 1.0].map(|step| {
            let camera = Camera::new((FAR + step * step_m).extend(4.0).xzy(), 20.0 + step * turn_deg, -40.0);
            Frame::new(&sea, TEN_YEARS + Time::from_secs(step * step_s), Camera { fov_deg: 30.0, ..camera })
        });
        let mut green = |frame| radiance(&mut offscreen, frame, 4).iter().map(|light| light.y.ln()).collect();
        let pictures: [Vec<f32>; 2] = frames.map(&mut green);
        let motion = offscreen.motion(&Frame { previous: Some(frames[0].viewpoint()), ..frames[1] }).unwrap();
        let [warped, unwarped] =
            [motion, vec![Vec2::ZERO; pictures[0].len()]].map(|motion| mismatch(&pictures, &motion));
        // Ripples run over the water that carries them, so no warp can follow all of the picture as time passes.
        let most = if step_s == 0.0 { 0.4 } else { 0.85 };
        assert!(warped < most * unwarped, "{warped} against {unwarped} at {step_s} s and {step_m} m");
    }
}

#[test]
fn the_waters_motion_is_the_cpus_velocity_and_jitter_is_no_part_of_it() {
    let (sea, mut offscreen) = (sea("", &["swell.0.height_m=2", "swell.0.period_s=7"]), offscreen(SIZE));
    let (frame, step_s) = (frame_from(&sea, 6.0, -35.0, 40.0), 0.02);
    let previous = Some(Frame { time: frame.time - Time::from_secs(step_s), ..frame }.viewpoint());
    let (hits, surface) = (offscreen.hits(&frame).unwrap(), sea.at(frame.time));
    let motion = offscreen.motion(&Frame { previous, ..frame }).unwrap();
    let pixel_of = |position: glam::DVec3| {
        let clip = frame.view_projection(SIZE).project_point3((position - frame.camera.position).as_vec3());
        clip.xy() * Vec2::new(0.5, -0.5) * SIZE.as_vec2()
    };
    let mut longest_px = 0.0_f32;
    for (hit, moved_px) in hits.iter().zip(motion).step_by(97) {
        let position = hit.unwrap().position;
        let expected_px = pixel_of(position) - pixel_of(position - surface.sample_at(position.xz()).velocity * step_s);
        assert!(moved_px.distance(expected_px) < 0.02, "{moved_px} against {expected_px}");
        longest_px = longest_px.max(moved_px.length());
    }
    assert!(longest_px > 0.1);
    let jittered = offscreen.motion(&Frame { jitter_px: Vec2::new(0.4, -0.3), ..frame }).unwrap();
    assert!(jittered.iter().all(|moved_px| moved_px.length() < 1e-3));
}
