//! A model's own materials, from its file to the picture.

use glam::uvec2;
use serde_json::json;

use super::*;
use crate::bodies::Bodies;
use crate::testing::sea;

/// The top of a box, straight down, with this material. Its one picture is 2,048 pixels of stripes, two to a period.
fn top_of(material: serde_json::Value, stripes: [[u8; 4]; 2], sets: &[&str]) -> Vec<Vec3> {
    use base64::Engine;
    let folder = tempfile::tempdir().unwrap();
    let (path, picture) = (folder.path().join("box.gltf"), folder.path().join("a skin.png"));
    image::RgbaImage::from_fn(2048, 4, |x, _| image::Rgba(stripes[x as usize / 2 % 2])).save(picture).unwrap();
    crate::bodies::file::tests::write_barge(&path, 24, "");
    let mut file: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let corners = file["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1;
    let corners: Vec<[f32; 3]> =
        bytemuck::pod_collect_to_vec(&base64::prelude::BASE64_STANDARD.decode(corners).unwrap());
    let places = Vec::from_iter(corners.iter().map(|[x, _, z]| [2.0 * x, *z]));
    let data = base64::prelude::BASE64_STANDARD.encode(bytemuck::cast_slice(&places));
    for (list, item) in [
        (
            "buffers",
            json!({"byteLength": 8 * places.len(), "uri": format!("data:application/octet-stream;base64,{data}")}),
        ),
        ("bufferViews", json!({"buffer": 1, "byteLength": 8 * places.len()})),
        ("accessors", json!({"bufferView": 1, "componentType": 5126, "count": places.len(), "type": "VEC2"})),
    ] {
        file[list].as_array_mut().unwrap().push(item);
    }
    (file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"], file["materials"][0]) = (json!(1), material);
    std::fs::write(&path, file.to_string()).unwrap();

    let body = format!("body.0.file={}", path.display());
    let sea = sea("", &[&[body.as_str(), "body.0.heading_deg=0", "sky.cloud_cover=0"], sets].concat());
    let bodies = Bodies::new(&sea, Time::from_secs(10)).unwrap();
    // A pixel is a quarter of a texel.
    let mut frame = frame_from(&sea, 14.5, -90.0, 0.064);
    frame.bodies = Some(&bodies);
    radiance(&mut offscreen(uvec2(64, 64)), frame, 1)
}

fn range_of(pixels: &[Vec3]) -> [f32; 2] {
    let greens = || pixels.iter().map(|pixel| pixel.y);
    [greens().fold(f32::MAX, f32::min), greens().fold(0.0, f32::max)]
}

#[test]
fn each_map_shows_at_its_full_size() {
    let (map, white) = (json!({"index": 0}), [255; 4]);
    let matte = json!({"metallicFactor": 0});
    let [least, most] = range_of(&top_of(json!({"pbrMetallicRoughness": matte}), [white; 2], &[]));
    assert!(most < 1.02 * least);
    let coloured = json!({"metallicFactor": 0, "baseColorTexture": map});
    let dusk = ["sky.sun_elevation_deg=-8"];
    for (material, stripes, sets) in [
        (json!({"pbrMetallicRoughness": coloured}), [white, [0, 0, 0, 255]], &[][..]),
        (json!({"pbrMetallicRoughness": coloured, "alphaMode": "MASK"}), [white, [255, 255, 255, 0]], &[]),
        (
            json!({"pbrMetallicRoughness": {"metallicRoughnessTexture": map}}),
            [[0, 20, 255, 255], [0, 255, 0, 255]],
            &[],
        ),
        (
            json!({"pbrMetallicRoughness": matte, "normalTexture": map}),
            [[218, 128, 218, 255], [38, 128, 218, 255]],
            &["sky.sun_bearing_deg=90"],
        ),
        (json!({"emissiveTexture": map, "emissiveFactor": [1, 1, 1]}), [white, [0, 0, 0, 255]], &dusk),
    ] {
        let [least, most] = range_of(&top_of(material.clone(), stripes, sets));
        assert!(most > 2.0 * least, "{material}: from {least} to {most}");
    }
}
