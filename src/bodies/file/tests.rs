use std::path::Path;

use base64::Engine;
use glam::{DVec3, Vec2, Vec3, dvec3, vec2};
use serde_json::{Value, json};

use super::super::Bodies;
use super::super::tests::after;
use crate::afloat::material::Wrap;
use crate::afloat::model::Model;
use crate::testing::{assert_near, survives_damage};
use crate::{Preset, Result, Sea, Time};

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

fn afloat(path: &Path, keys: &str) -> Result<Bodies> {
    let preset = Preset::from_toml(&format!("[release]\n[water]\nsea_drop_m = 0\n[[body]]\nfile = {path:?}\n{keys}"))?;
    Bodies::new(&Sea::new(&preset)?, Time::ZERO)
}

fn saved(name: &str, bytes: impl AsRef<[u8]>, keys: &str) -> Result<Bodies> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::write(folder.path().join("a skin.png"), "is decoded only to be drawn").unwrap();
    std::fs::write(folder.path().join("boat.mtl"), "newmtl red\nKd 0.8 0.1 0.0\n").unwrap();
    afloat(&folder.path().join(name), keys)
}

fn size_m(bodies: &Bodies) -> DVec3 {
    bodies.all[0].design.hull.mesh.size_m()
}

fn drawn(bodies: &Bodies) -> &Model {
    &bodies.all[0].design.looks.models[0]
}

fn barge() -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    write_barge(file.path(), 24, "");
    serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap()
}

/// Adds an accessor that repeats one element, and gives its number.
fn add_accessor(file: &mut Value, element: &[u8], component: u32, shape: &str) -> usize {
    let (bytes, number) = (element.repeat(72), file["accessors"].as_array().unwrap().len());
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&bytes));
    for (list, item) in [
        ("buffers", json!({"byteLength": bytes.len(), "uri": uri})),
        ("bufferViews", json!({"buffer": number, "byteLength": bytes.len()})),
        ("accessors", json!({"bufferView": number, "componentType": component, "count": 72, "type": shape})),
    ] {
        file[list].as_array_mut().unwrap().push(item);
    }
    number
}

/// Half a metre forward by a morph target, and then three times the size by a joint that was bound at half of it.
fn rigged_barge() -> Value {
    let mut file = barge();
    let unbinding = glam::Mat4::from_scale(Vec3::splat(2.0)).to_cols_array();
    let joints = add_accessor(&mut file, &[0; 4], 5121, "VEC4");
    let weights = add_accessor(&mut file, &[255, 0, 0, 0], 5121, "VEC4");
    let moves = add_accessor(&mut file, bytemuck::cast_slice(&[0.0_f32, 0.0, 1.0]), 5126, "VEC3");
    let matrices = add_accessor(&mut file, bytemuck::cast_slice(&unbinding), 5126, "MAT4");
    let attributes = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    file["meshes"][0] =
        json!({"primitives": [{"attributes": attributes, "targets": [{"POSITION": moves}]}], "weights": [0.5]});
    file["nodes"] = json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"scale": [3, 3, 3]}]);
    file["skins"] = json!([{"joints": [1], "inverseBindMatrices": matrices}]);
    file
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
        ("[4, 2, -8]", "[4, 0, -8]", "barge.gltf: the hull is flat"),
        ("[4, 2, -8]", "[4e4, 2e4, -8e4]", "if it is in centimetres"),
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

#[test]
fn a_skin_and_default_morph_weights_place_the_vertices() {
    let bodies = saved("a.gltf", rigged_barge().to_string(), "").unwrap();
    let [low, high] = bodies.all[0].design.hull.mesh.bounds;
    assert_eq!((low, high), (dvec3(-1.5, -1.5, -4.5), dvec3(1.5, 1.5, -1.5)));
}

#[test]
fn a_texture_is_placed_by_its_transform_and_wraps_by_its_sampler() {
    let mut file = barge();
    let places = add_accessor(&mut file, bytemuck::cast_slice(&[1.0_f32, 0.0]), 5126, "VEC2");
    file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] = places.into();
    // The extension's own example, which takes the lower left quarter and turns it a right angle.
    let transform =
        json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    file["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": texture}});
    file["extensionsRequired"] = json!(["KHR_texture_transform"]);
    file["textures"][0]["sampler"] = 0.into();
    file["samplers"] = json!([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}]);
    let bodies = saved("a.gltf", file.to_string(), "").unwrap();
    let map = drawn(&bodies).materials[0].maps[0].unwrap();
    let place = map.mapping.transform_point2(drawn(&bodies).vertices[0].second_place);
    assert!(place.abs_diff_eq(vec2(0.0, 0.5), 1e-6) && map.uses_second_place && map.is_blocky, "{place}");
    assert_eq!(map.wrap, [Wrap::Clamp, Wrap::Mirror]);
}

#[test]
fn a_part_named_hull_is_hidden_only_where_it_stands_in_for_another() {
    let (cabin, planking) = ([1, 1, 1], [4, 2, 8]);
    for (name, is_painted, other, parts_drawn) in [
        ("hull", false, planking, 1),
        ("Hull", false, planking, 1),
        ("Hull", false, cabin, 2),
        ("hull", true, cabin, 2),
        ("Hull", true, planking, 2),
    ] {
        let mut file = barge();
        let unpainted = json!({"primitives": [{"attributes": {"POSITION": 0}}]});
        file["meshes"].as_array_mut().unwrap().push(unpainted);
        file["nodes"] =
            json!([{"name": name, "mesh": usize::from(!is_painted), "scale": planking}, {"mesh": 0, "scale": other}]);
        file["scenes"][0]["nodes"] = json!([0, 1]);
        let bodies = saved("a.gltf", file.to_string(), "").unwrap();
        assert_eq!(
            (drawn(&bodies).indices.len(), size_m(&bodies)),
            (72 * parts_drawn, dvec3(2.0, 1.0, 4.0)),
            "{name} {other:?}"
        );
    }
}

/// A box with no lid, 4 m along x, 2 m along y and 1 m along z, which is up.
const CORNERS: [[u8; 3]; 8] = [[0, 0, 0], [4, 0, 0], [4, 2, 0], [0, 2, 0], [0, 0, 1], [4, 0, 1], [4, 2, 1], [0, 2, 1]];
const QUADS: [[usize; 4]; 5] = [[3, 2, 1, 0], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];

fn open_box_as(format: &str) -> Vec<u8> {
    let triangles =
        QUADS.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(|at| CORNERS[at]));
    let line = |word: &str, [x, y, z]: [u8; 3]| format!("{word} {x} {y} {z}\n");
    match format {
        "obj" => {
            let faces = QUADS.map(|quad| format!("f {}\n", quad.map(|at| (at + 1).to_string()).join(" "))).concat();
            format!("mtllib boat.mtl\n{}usemtl red\n{faces}", CORNERS.map(|corner| line("v", corner)).concat()).into()
        }
        "text" => {
            let facet = |face: [[u8; 3]; 3]| {
                format!(
                    "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n",
                    face.map(|at| line("vertex", at)).concat()
                )
            };
            format!("solid a\n{}endsolid a\n", triangles.map(facet).collect::<String>()).into()
        }
        _ => {
            let mut bytes = [format!("{:80}", "solid, but binary").as_bytes(), &10_u32.to_le_bytes()].concat();
            for face in triangles {
                let numbers =
                    [0; 3].iter().chain(face.as_flattened()).flat_map(|number| f32::from(*number).to_le_bytes());
                bytes.extend(numbers.chain([0, 0]));
            }
            bytes
        }
    }
}

#[test]
fn an_open_box_floats_from_stl_and_obj_and_its_rotation_is_the_file_s() {
    let windows =
        |bytes: Vec<u8>| format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n")).into_bytes();
    let files = [
        ("a.stl", open_box_as("binary")),
        ("a.STL", open_box_as("text").to_ascii_uppercase()),
        ("a.stl", windows(open_box_as("text"))),
        ("a.obj", windows(open_box_as("obj"))),
    ];
    for (name, bytes) in files {
        let mut bodies = saved(name, bytes, "mass_kg = 2050\nheading_deg = 180").unwrap();
        bodies.advance_to(Time::from_secs(1)).unwrap();
        let (motion, notes) = (bodies.motions().next().unwrap(), bodies.notes().join("\n"));
        assert_near(motion.position.y, -0.25, 1e-4);
        assert!(
            (motion.rotation * DVec3::X).z > 0.9999 && (motion.rotation * DVec3::Z).y > 0.9999,
            "{name}: {motion:?}"
        );
        assert!(notes.contains("z up and its bow toward x") && notes.contains("not closed (4 open edges)"), "{notes}");
        assert_eq!(drawn(&bodies).vertices[0].albedo == Vec3::new(0.8, 0.1, 0.0), name == "a.obj");
        assert_eq!(drawn(&bodies).vertices[0].place, Vec2::ZERO);
    }
    assert_eq!(size_m(&saved("a.stl", open_box_as("text"), "up = 'y'\nbow = '-z'").unwrap()), dvec3(4.0, 2.0, 1.0));
    let large = String::from_utf8(open_box_as("text")).unwrap().replace(" 4", " 400");
    assert!(
        saved("a.stl", large, "").unwrap().notes().last().unwrap().contains("400 m across; if it is in centimetres")
    );
}

#[test]
fn a_bad_model_names_its_place_and_cause() {
    let text = |format: &str| String::from_utf8(open_box_as(format)).unwrap();
    for (name, bytes, keys, expected) in [
        ("a.stl", open_box_as("binary")[..300].to_vec(), "", "a.stl: is cut short"),
        ("a.stl", text("text").replacen("4 2 0", "4 2", 1).into(), "", "a.stl:5: a vertex needs three numbers"),
        ("a.stl", text("text").into(), "up = 'x'\nbow = '-x'", "both `up` and `bow` along x"),
        ("a.obj", text("obj").replace("v 4 2 0", "v 4 two 0").into(), "", "a.obj:4: is not valid OBJ"),
        ("a.obj", text("obj").replace("f 4", "f 40").into(), "", "a.obj: is not valid OBJ"),
        ("a.obj", "# nothing\n".into(), "", "a.obj: has no triangles"),
    ] {
        let error = saved(name, bytes, keys).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn damaged_models_are_read_or_refused() {
    let table = crate::testing::preset("", &["body.0.x_m=0"]).values.all().next().unwrap();
    let files = [("a.stl", open_box_as("binary")), ("a.stl", open_box_as("text")), ("a.obj", open_box_as("obj"))];
    for (name, good) in files.into_iter().chain([("a.gltf", rigged_barge().to_string().into())]) {
        survives_damage(name, &good, 600, |path| super::read(path, &table));
    }
}
