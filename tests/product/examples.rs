//! The examples, which `cargo test` builds beside the binary.

use std::path::Path;
use std::process::Command;

use crate::{WATERLINE, printed};

fn run(name: &str, folder: &Path) -> String {
    printed(Command::new(Path::new(WATERLINE).with_file_name("examples").join(name)).current_dir(folder))
}

#[test]
fn the_server_floats_its_hull_and_the_hosts_draw_their_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let report = run("server", folder.path());
    let last: Vec<f64> = report.lines().last().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(last[0] == 20.0 && (last[1] - last[2] - 0.5).abs() < 0.5, "{report}");

    assert!(run("offscreen", folder.path()).contains("Wrote offscreen.png"));
    run("embed", folder.path());
    let picture = image::open(folder.path().join("embed.png")).unwrap().into_rgb8();
    // The host's own sky, the dry floor of its punt, and the sea.
    let [sky, floor, sea] = [(20, 5), (480, 306), (900, 500)].map(|pixel| picture[pixel].0);
    assert!(
        sky == picture[(900, 40)].0 && floor[0] > floor[2] + 40 && sea[2] > sea[0] + 20,
        "{sky:?} {floor:?} {sea:?}"
    );
}
