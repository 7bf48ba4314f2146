use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, uvec2};

use super::*;
use crate::bodies::Bodies;
use crate::testing::sea;

fn bodies_at(sea: &Sea, time: Time) -> Bodies {
    let mut bodies = Bodies::new(sea, time).unwrap();
    bodies.advance_to(time).unwrap();
    bodies
}

#[test]
fn the_drawn_waterline_on_a_buoy_in_a_gale_is_where_the_physics_put_it() {
    let (gale, size) = (sea("gale", &["body.0.kind=buoy"]), uvec2(400, 300));
    let mut offscreen = offscreen(size);
    for seconds in [3, 7, 12] {
        let time = Time::from_secs(seconds);
        let bodies = bodies_at(&gale, time);
        let surface = bodies.sea().at(time);
        let buoy = bodies.motions().next().unwrap();
        let camera = Camera::new(buoy.position + dvec3(0.0, 2.5, 4.0), 0.0, -32.0);
        let hits = offscreen.hits(&Frame { bodies: Some(&bodies), ..Frame::new(&gale, time, camera) }).unwrap();
        // Where water lies just under the buoy in the picture, and as near.
        let pairs = hits.iter().zip(&hits[size.x as usize..]).filter_map(|(upper, lower)| upper.zip(*lower));
        let meet = |(upper, lower): &(Hit, Hit)| {
            (upper.class, lower.class) == (Class::Body, Class::Water) && (upper.depth_m - lower.depth_m).abs() < 0.02
        };
        let line: Vec<DVec3> = pairs.filter(meet).map(|(upper, _)| upper.position).collect();
        assert!(line.len() > 80, "{} pixels at {seconds} s", line.len());
        for point in line {
            let on_buoy = buoy.rotation.inverse() * (point - buoy.position);
            // The mesh leaves out the shortest waves of the buoy's own splashes.
            let miss_m = point.y - surface.drawn_height_at(point.xz(), &camera, crate::Quality::High);
            assert!(miss_m.abs() < 0.03, "{point} is {miss_m} m off the CPU's water");
            assert!(
                (0.85..1.22).contains(&on_buoy.xz().length()) && on_buoy.y.abs() < 0.65,
                "{on_buoy} is off the float's side"
            );
        }
    }
}

#[test]
fn an_open_boat_is_dry_with_its_floor_under_the_waterline() {
    let still = sea("", &["body.0.kind=karve"]);
    let bodies = bodies_at(&still, Time::from_secs(10));
    let hits = offscreen(uvec2(200, 400))
        .hits(&Frame { bodies: Some(&bodies), ..frame_from(&still, 20.0, -90.0, 35.0) })
        .unwrap();
    let within = |half_m: DVec2| hits.iter().flatten().filter(move |hit| hit.position.xz().abs().cmplt(half_m).all());
    assert!(within(dvec2(1.0, 3.0)).all(|hit| hit.class == Class::Body));
    assert!(within(dvec2(1.0, 3.0)).filter(|hit| hit.position.y < -0.15).count() > 2000);
    assert!(hits.iter().all(Option::is_some), "the mask cut a hole outside the hull");
}

#[test]
fn a_body_shades_the_water_shows_in_it_and_wears_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_pixel(2, 2, [255, 0, 0].into()).save(folder.path().join("a skin.png")).unwrap();
    crate::bodies::file::tests::write_barge(
        &folder.path().join("barge.gltf"),
        24,
        r#""pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}"#,
    );
    let file = format!("body.0.file={}", folder.path().join("barge.gltf").display());
    let still =
        sea("", &[&file, "body.0.scale=2", "sky.cloud_cover=0", "sky.sun_bearing_deg=90", "sky.sun_elevation_deg=25"]);
    let (bodies, size) = (bodies_at(&still, Time::ZERO), uvec2(101, 101));
    let mut offscreen = offscreen(size);
    // At the middle of a picture that is aimed at a point, with the barge and without.
    let mut seen = |eye: DVec3, at: DVec3| {
        let (way, bearing_deg) = (at - eye, crate::sea::math::bearing_of((at - eye).xz()));
        let frame =
            Frame::new(&still, Time::ZERO, Camera::new(eye, bearing_deg, way.y.atan2(way.xz().length()).to_degrees()));
        [Some(&bodies), None]
            .map(|bodies| radiance(&mut offscreen, Frame { bodies, ..frame }, 1)[size.element_product() as usize / 2])
    };
    let [deck, _] = seen(dvec3(1.0, 12.0, 5.0), dvec3(0.0, 1.35, 0.0));
    assert!(deck.x > 10.0 * deck.y, "{deck}");
    let [shaded, sunlit] = seen(dvec3(-9.0, 14.0, 0.0), dvec3(-3.9, 0.0, 0.0));
    assert!(shaded.z < 0.8 * sunlit.z, "{shaded} {sunlit}");
    let [mirrored, sky] = seen(dvec3(16.0, 2.5, 0.0), dvec3(5.0, 0.0, 0.0));
    assert!(mirrored.x > 1.5 * mirrored.z && sky.x < sky.z, "{mirrored} {sky}");
}
