use super::under_way::launched;
use super::*;
use crate::Camera;

const FLEET: &str = "[wind]\nspeed_mps = 9\n[[body]]\nkind = 'speedboat'\nname = 'pilot'\nspeed_mps = 4\n[[body]]\nkind = 'raft'\nz_m = -14\n";

fn go(bodies: &mut Bodies, seconds: f64) -> Vec<Motion> {
    bodies.advance_to(Time::from_secs(seconds)).unwrap();
    bodies.motions().collect()
}

#[test]
fn saved_bodies_go_on_to_the_bit_through_a_collision_and_damaged_bytes_change_nothing() {
    let mut bodies = launched(FLEET).unwrap();
    assert_eq!(bodies.add("kind = 'crate'\nx_m = 9\ndrop_m = 3").unwrap(), 2);
    bodies.steer(0, Some(Helm { throttle: 0.3, rudder: 0.05, sailing: false })).unwrap();
    go(&mut bodies, 2.31);
    let (bytes, mut other) = (bodies.save(), launched(FLEET).unwrap());
    let mut damaged = bytes.clone();
    damaged[bytes.len() / 2] ^= 4;
    assert!(other.restore(&damaged).is_err() && other.restore(&bytes[..99]).is_err() && other.numbers().len() == 2);
    other.restore(&bytes).unwrap();
    assert_eq!(go(&mut other, 6.0), go(&mut bodies, 6.0));
    assert!(bodies.motion(1).unwrap().position.z < -15.0, "the raft was not hit");
    assert!(bodies.advance_to(Time::from_secs(1)).unwrap_err().to_string().contains("keep a clone"));
}

#[test]
fn bodies_keep_their_numbers_and_answer_the_helm_and_a_push() {
    let mut bodies = launched(FLEET).unwrap();
    bodies.remove(1).unwrap();
    let number = bodies.add("name = 'box'\nx_m = -50\ndrop_m = 100\nmass_kg = 200").unwrap();
    assert_eq!((Vec::from_iter(bodies.numbers()), bodies.named("box")), (vec![0, 2], Some(number)));
    assert!(bodies.remove(1).is_err() && bodies.add("name = 'box'").is_err() && bodies.add("kind = 'ark'").is_err());
    let before = bodies.motion(number).unwrap();
    bodies.push(number, DVec3::Z * 1000.0, before.position).unwrap();
    bodies.steer(0, Some(Helm { throttle: 0.5, rudder: 1.0, sailing: false })).unwrap();
    assert_near(go(&mut bodies, 0.05)[1].velocity.z - before.velocity.z, 5.0, 0.05);
    // In free fall it feels only the wind.
    assert!(bodies.readings().nth(1).unwrap().acceleration.length() < 0.5);
    assert!((go(&mut bodies, 1.5)[0].rotation * DVec3::NEG_Z).x > 0.3);
    assert!(bodies.readings().next().unwrap().angular_velocity.y < -0.2);
}

#[test]
fn a_bolted_camera_moves_with_its_body_and_a_following_one_stays_level() {
    let mut bodies =
        launched("[wind]\nspeed_mps = 14\n[[body]]\nkind = 'trawler'\nheading_deg = 90\nspeed_mps = 4").unwrap();
    let (motion, own) = (go(&mut bodies, 9.0)[0], Camera::new(dvec3(1.0, 6.0, 12.0), 0.0, -5.0));
    let [bolted, following] = [Mount::Bolted, Mount::Follow].map(|mount| bodies.camera_on(0, mount, own).unwrap());
    assert!(bolted.position.distance(motion.position + motion.rotation * own.position) < 1e-6);
    assert!(bolted.orientation().abs_diff_eq(glam::DMat3::from_quat(motion.rotation) * own.orientation(), 1e-6));
    assert!(following.roll_deg == 0.0 && following.pitch_deg == -5.0 && (following.heading_deg - 90.0).abs() < 5.0);
    assert_near(following.position.x, motion.position.x - 12.0, 0.3);
}
