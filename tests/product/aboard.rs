//! A camera on a body, and the labels of what it sees.

use crate::{assert_fails, printed, waterline};

const SCENE: &str = "[[body]]\nkind = 'trawler'\nname = '=ship'\nz_m = -60\nheading_deg = 90\n\
    [[body]]\nkind = 'trawler'\nz_m = -90\nx_m = 12\nheading_deg = 90\n\
    [[body]]\nkind = 'speedboat'\nname = 'eye'\n[[body]]\nz_m = 50\n\
    [flotsam]\nper_km2 = 10000\n[wind]\nspeed_mps = 2\n\
    [camera]\nbody = 'eye'\nmount = 'bolted'\nx_m = 0\ny_m = 6\nz_m = -5\nheading_deg = 0\npitch_deg = -15\n";

fn with_scene() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.toml"), SCENE).unwrap();
    folder
}

#[test]
fn each_bodys_pixels_have_its_number_and_the_metadata_agrees() {
    let folder = with_scene();
    printed(&mut waterline(
        &folder,
        "render scene.toml --size 480x270 --pass instance --pass class --metadata -o a.png",
    ));
    let instance = image::open(folder.path().join("a.instance.png")).unwrap().into_luma16();
    let class = image::open(folder.path().join("a.class.png")).unwrap().into_luma8();
    let about: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    assert!(
        instance.iter().zip(class.iter()).all(|(number, class)| (*number > 0) == (*class == 3)) && class.contains(&4)
    );
    let bodies = about["bodies"].as_array().unwrap();
    for (number, body) in (1..).zip(&bodies[..2]) {
        let (xs, ys): (Vec<u32>, Vec<u32>) =
            instance.enumerate_pixels().filter(|pixel| pixel.2.0 == [number]).map(|(x, y, _)| (x, y)).unzip();
        assert_eq!(
            body["box"],
            serde_json::json!([xs.iter().min(), ys.iter().min(), xs.iter().max(), ys.iter().max()])
        );
    }
    let shares = Vec::from_iter(bodies.iter().map(|body| body["visible_share"].as_f64().unwrap()));
    assert!(shares[0] > 0.95 && (0.3..0.9).contains(&shares[1]) && shares[3] == 0.0, "{shares:?}");
    assert!(bodies[0]["name"] == "=ship" && bodies[3]["box"].is_null());
    assert!((bodies[1]["pose"]["position"][2].as_f64().unwrap() + 90.0).abs() < 1.0);
    assert_fails(&mut waterline(&folder, "render scene.toml --set camera.body=nobody -o b.png"), 2, "nobody");
}

#[test]
fn a_body_at_rest_reads_gravity_and_its_name_stays_text() {
    let folder = with_scene();
    let table = printed(&mut waterline(&folder, "simulate scene.toml --seconds 1 --every 1"));
    let mut lines = table.lines().map(|line| Vec::from_iter(line.split(',')));
    let (columns, row) = (lines.next().unwrap(), lines.next().unwrap());
    let cell = |name: &str| row[columns.iter().position(|column| *column == name).unwrap()];
    assert!((cell("acceleration_y").parse::<f64>().unwrap() - 9.81).abs() < 0.2 && cell("name") == "'=ship");
}
