//! The sea is the same in every process, build and release.

use std::process::Command;

use crate::{ROOT, printed, waterline};

const FAR_TRANSECT: &str = "--transect 9999000,-10000000,10001000,-9999000,400 --times 0,315576000.5,2";
const COAST: &str = "tests/fixtures/version_1_coast.toml";
const COAST_TRANSECT: &str = "--transect -150,-3,190,12,400 --times 40,315576000.5,2";

#[test]
fn a_debug_build_with_no_graphics_prints_the_applications_bytes() {
    let cargo = |arguments: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(ROOT).env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR")).args(arguments.split(' '));
        command
    };
    let dependencies = printed(&mut cargo("tree --locked --no-default-features --features cli --edges normal"));
    assert!(["wgpu", "winit", "egui", "image"].iter().all(|name| !dependencies.contains(&format!(" {name} v"))));
    let presets = ["classic", "hurricane", "tests/fixtures/version_1.toml"].map(|preset| (preset, FAR_TRANSECT));
    for (preset, transect) in presets.into_iter().chain([(COAST, COAST_TRANSECT)]) {
        let sample = format!("sample {preset} {transect}");
        let application = printed(&mut waterline(ROOT, &sample));
        assert_eq!(application.lines().count(), 801);
        assert!(application == printed(&mut waterline(ROOT, &sample)), "{preset}: two processes differ");
        assert!(
            application
                == printed(&mut cargo(&format!(
                    "run --quiet --locked --no-default-features --features cli -- {sample}"
                ))),
            "{preset}: the builds differ"
        );
    }
}

/// Between them the fixtures use every table that moves water. Their bytes change only with `MODEL_REVISION`.
#[test]
fn version_1_presets_still_give_the_seas_that_they_gave() {
    let (far, near) = ("-7,3,10000000,-10000000,6 --times -1,315576000,2", "-70,2,150,5,12 --times 40,315576000,2");
    for (name, transect) in [
        ("version_1", far),
        ("version_1_measured", far),
        ("version_1_coast", near),
        ("version_1_islands", "-1500,-600,1500,700,12"),
    ] {
        let sample = format!("sample tests/fixtures/{name}.toml --transect {transect}");
        let (now, then) = (
            printed(&mut waterline(ROOT, &sample)),
            std::fs::read_to_string(format!("{ROOT}/tests/fixtures/{name}.csv")).unwrap(),
        );
        assert_eq!(now.lines().count(), then.lines().count());
        // Later releases may add columns.
        assert!(now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)), "{now}");
    }
}
