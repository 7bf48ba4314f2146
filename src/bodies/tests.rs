use std::path::Path;

use base64::Engine;
use glam::DVec3;

use super::*;
use crate::Preset;
use crate::testing::{assert_near, over, sea};

const STREAM: [&str; 3] = ["current.season=spring", "current.speed_mps=0", "current.steady_mps=1"];

fn after(sea: &Sea, seconds: f64) -> Vec<Motion> {
    let mut bodies = Bodies::new(sea, SETTLING).unwrap();
    bodies.advance_to(Time::from_secs(seconds)).unwrap();
    bodies.motions().collect()
}

/// A box 2 m wide, 1 m high and 4 m long, whose corners are repeated for each triangle as exporters do.
pub(crate) fn write_barge(path: &Path, triangles: usize, more: &str) {
    let hull = crate::afloat::Hull::cuboid(DVec3::splat(0.5)).unwrap();
    let corners = hull.mesh.triangles[..triangles].as_flattened().iter();
    let corners: Vec<[f32; 3]> = corners.map(|index| hull.mesh.vertices[*index as usize].as_vec3().into()).collect();
    let (data, count) = (base64::prelude::BASE64_STANDARD.encode(bytemuck::cast_slice(&corners)), corners.len());
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0, "scale": [4, 2, -8]}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}], "materials": [{{{more}}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {count}, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
        "textures": [{{"source": 0}}], "images": [{{"uri": "a%20skin.png"}}],
        "buffers": [{{"byteLength": {0}, "uri": "data:application/octet-stream;base64,{data}"}}]}}"#,
        12 * count
    );
    std::fs::write(path, text).unwrap();
}

#[test]
fn every_built_in_floats_upright_on_its_waterline() {
    for kind in ["crate", "buoy", "raft", "karve", "longship"] {
        let still = sea("", &[&format!("body.0.kind={kind}"), "body.0.drop_m=0.3", "body.0.heading_deg=90"]);
        let motion = after(&still, 25.0)[0];
        assert_near(motion.position.y, -0.05, 0.002);
        assert!(
            (motion.rotation * DVec3::Y).y > 0.9999 && (motion.rotation * DVec3::NEG_Z).x > 0.99,
            "{kind}: {motion:?}"
        );
    }
}

#[test]
fn tracks_are_the_same_to_the_bit_however_a_time_is_reached() {
    let sets = [
        "body.0.kind=karve",
        "body.0.speed_mps=3",
        "body.1.z_m=-9",
        "body.2.z_m=-9.5",
        "body.2.drop_m=3",
        "release.time_s=1",
    ];
    let (gale, end) = (sea("gale", &sets), 5.005);
    let expected = after(&gale, end);
    for times in
        [vec![-3.0, 1.234, 4.0, 5.001], (0..120).map(|frame| f64::from(frame) / 24.0).collect(), vec![6.0, 2.0]]
    {
        let mut bodies = Bodies::new(&gale, Time::from_secs(77)).unwrap();
        times.into_iter().chain([end]).for_each(|seconds| bodies.advance_to(Time::from_secs(seconds)).unwrap());
        assert_eq!(bodies.motions().collect::<Vec<_>>(), expected);
    }
    let error = Bodies::new(&gale, Time::ZERO).unwrap().advance_to(Time::from_secs(4000)).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("release.time_s"));
}

#[test]
fn a_boat_holds_its_course_and_shoves_a_raft_aside() {
    let sets = [
        "body.0.kind=longship",
        "body.0.speed_mps=4",
        "body.0.heading_deg=90",
        "body.1.kind=raft",
        "body.1.x_m=25",
        "body.1.z_m=1",
    ];
    let [ship, raft] = after(&sea("", &sets), 20.0)[..] else { panic!() };
    assert_near(ship.velocity.x, 4.0, 0.12);
    assert!(ship.position.z.abs() < 3.0 && raft.position.distance(dvec3(25.0, 0.0, 1.0)) > 2.0, "{ship:?} {raft:?}");
}

#[test]
fn a_boat_runs_aground_and_a_heavy_crate_rests_on_the_bottom() {
    let sets = ["body.0.kind=karve", "body.0.x_m=-40", "body.0.speed_mps=4", "body.0.heading_deg=90"];
    let sets = [&sets[..], &["body.1.x_m=-50", "body.1.z_m=20", "body.1.mass_kg=2000"]].concat();
    let [boat, load] = after(&over(&sets, dvec2(200.0, 100.0), 4.0, |point| point.x / 10.0), 25.0)[..] else {
        panic!()
    };
    assert!((-9.0..0.0).contains(&boat.position.x) && boat.velocity.length() < 0.05, "{boat:?}");
    assert_near(load.position.y - load.position.x / 10.0, 0.26, 0.02);
}

#[test]
fn a_buoy_keeps_to_its_mooring_while_crates_go_with_the_stream() {
    let sets = ["body.0.kind=buoy", "body.1.z_m=10", "body.2.z_m=20", "body.2.coupling=entrainment"];
    let [buoy, dragged, entrained] = after(&sea("", &[&STREAM[..], &sets].concat()), 40.0)[..] else { panic!() };
    assert!((2.0..3.0).contains(&buoy.position.x) && buoy.velocity.length() < 0.02, "{buoy:?}");
    // Still air holds a crate back a little.
    assert_near(dragged.velocity.x, 0.97, 0.03);
    assert_near(entrained.velocity.x, 0.86, 0.01);
}

#[test]
fn a_gltf_floats_and_a_bad_one_is_told_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("barge.gltf");
    let sea = Sea::new(&Preset::from_toml(&format!("[[body]]\nfile = {path:?}\nmass_kg = 2050")).unwrap()).unwrap();
    write_barge(&path, 24, "");
    assert_near(after(&sea, 5.0)[0].position.y, -0.05 + 0.5 - 0.25, 0.001);
    let whole = std::fs::read_to_string(&path).unwrap();
    let error_in = |text: String| {
        std::fs::write(&path, text).unwrap();
        Bodies::new(&sea, Time::ZERO).err().map(|error| error.to_string())
    };
    assert_eq!(error_in(format!("\u{feff}{}", whole.replace('\n', "\r\n"))), None);
    for (old, new, expected) in [
        ("\"count\": 72", "\"count\": 69", "barge.gltf: the hull is not closed: 3 edges"),
        ("\"count\": 72", "\"count\": 75", "past the end of its buffer"),
        ("\"count\": 72", "\"count\": 0", "empty"),
        ("\"POSITION\": 0", "\"POSITION\": 5", "missing"),
        ("5126", "5123", "positions of a type"),
        ("\"mesh\": 0", "\"children\": [0]", "inside itself"),
        (
            "\"asset\"",
            "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"], \"asset\"",
            "needs the extension KHR_draco",
        ),
        ("data:application/octet-stream;base64,", "gone.bin\", \"name\": \"", "gone.bin: No such file"),
        ("{\"asset", "asset", "not valid glTF"),
    ] {
        let error = error_in(whole.replace(old, new)).unwrap();
        assert!(error.contains(expected), "{error}");
    }
}
