//! Sequences, ground truth, maps and tracks.

use std::path::Path;
use std::process::{Command, Stdio};

use waterline::glam::{DMat4, Vec3, Vec3Swizzles, dvec2, dvec3};
use waterline::{Preset, Sea, Time};

use crate::{ROOT, WATERLINE, assert_fails, json, printed, waterline};

const SHOT: &str = "regatta --size 96x54 --quality medium --time 1 --fps 24000/1001 --camera-path path.csv";

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn shards_under_gnu_parallel_give_the_bytes_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("path.csv"), "t,x,y,z,heading,pitch\n0,11,7,13,339,-4\n2,17,9,13,345,-9\n")
        .unwrap();
    printed(&mut waterline(&folder, &format!("render {SHOT} --frames 0..6 -o whole-#.png")));
    let shards =
        format!("--will-cite -j 2 {WATERLINE} render {SHOT} --frames {{}} -o 'shard-#.png' ::: 5..6 0..2 2..5");
    printed(Command::new("parallel").current_dir(&folder).env("HOME", folder.path()).args(shards.split(' ')));
    let read = |name: &str, number: u32| std::fs::read(folder.path().join(format!("{name}-{number}.png"))).unwrap();
    assert!(
        (0..6).all(|number| read("whole", number) == read("shard", number)) && read("whole", 0) != read("whole", 1)
    );
    let late = "render regatta --set release.time_s=0 --frames 0..200000 -o late-#.png";
    assert_fails(&mut waterline(&folder, late), 2, "the limit is 3600 s");
}

#[test]
fn a_film_has_its_frames_and_rate_and_without_ffmpeg_leaves_nothing() {
    let (folder, film) = (
        tempfile::tempdir().unwrap(),
        "render classic --size 64x36 --quality low --frames 0..5 --fps 24000/1001 -o film.mp4",
    );
    assert_fails(waterline(&folder, film).env("PATH", ""), 1, "ffmpeg could not be run");
    assert_eq!(names_in(folder.path()), [""; 0]);
    printed(&mut waterline(&folder, film));
    let probed =
        json(Command::new("ffprobe").current_dir(&folder).args("-v error -show_streams -of json film.mp4".split(' ')));
    let stream = &probed["streams"][0];
    assert!(stream["nb_frames"] == "5" && stream["r_frame_rate"] == "24000/1001" && stream["width"] == 64, "{stream}");
}

#[test]
fn the_metadata_turns_each_pixels_depth_into_its_position() {
    let folder = tempfile::tempdir().unwrap();
    let passes = "--pass color --pass depth --pass position --pass class --metadata";
    printed(&mut waterline(&folder, &format!("render regatta --size 128x72 --roll 8 --time 0.5 {passes} -o a.png")));
    assert_eq!(names_in(folder.path()), ["a.class.png", "a.depth.exr", "a.json", "a.png", "a.position.exr"]);
    let open = |name: &str| image::open(folder.path().join(name)).unwrap();
    let (class, depth, position) =
        (open("a.class.png").into_luma8(), open("a.depth.exr").into_rgb32f(), open("a.position.exr").into_rgb32f());
    let about: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    let sea = Sea::new(&Preset::built_in("regatta").unwrap()).unwrap();
    assert!(about["time_s"] == 0.5 && about["fingerprint"] == format!("{:016x}", sea.fingerprint()));

    let [fx, fy, cx, cy] = ["fx", "fy", "cx", "cy"].map(|name| about["intrinsics"][name].as_f64().unwrap());
    let to_world =
        DMat4::from_cols_array_2d(&serde_json::from_value(about["pose"]["camera_to_world"].clone()).unwrap())
            .transpose();
    for (x, y, class) in class.enumerate_pixels() {
        let depth_m = f64::from(depth[(x, y)].0[0]);
        assert_eq!(class.0 == [0], depth_m.is_infinite());
        let unprojected =
            to_world.transform_point3(dvec3((f64::from(x) - cx) / fx, (f64::from(y) - cy) / fy, 1.0) * depth_m);
        assert!(depth_m > 200.0 || unprojected.distance(Vec3::from(position[(x, y)].0).as_dvec3()) < 1e-3);
    }
    assert_eq!([0, 1, 2, 3].map(|wanted| class.contains(&wanted)), [true, true, false, true]);
}

#[test]
fn a_plane_displaced_by_an_export_lies_on_the_sea() {
    let folder = tempfile::tempdir().unwrap();
    printed(&mut waterline(
        &folder,
        "export gale --area -100,50,200,250 --size 300x200 --frames 3..4 --fps 2 -o m##.exr",
    ));
    let [moved, normals, foam] = ["displacement", "normal", "foam"]
        .map(|name| image::open(folder.path().join(format!("m03.{name}.exr"))).unwrap().into_rgb32f());
    let surface = Sea::new(&Preset::built_in("gale").unwrap()).unwrap().at(Time::from_secs(1.5));
    for (x, y, pixel) in moved.enumerate_pixels().step_by(37) {
        let moved = Vec3::from(pixel.0).as_dvec3();
        let sample = surface.sample_at(dvec2(f64::from(x) - 99.5, f64::from(y) + 50.5) + moved.xz());
        assert!(
            (sample.height - moved.y).abs() < 1e-4 && sample.normal.as_vec3().distance(normals[(x, y)].0.into()) < 1e-3
        );
    }
    assert!(moved.pixels().any(|pixel| pixel.0[0] > 1.0));
    // Monahan's law gives 10.5%.
    let cover = foam.iter().sum::<f32>() / foam.len() as f32;
    assert!((0.05..0.2).contains(&cover), "{cover}");
}

#[test]
fn a_vessels_points_are_sampled_at_their_own_times() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("track.csv"), "t,x,z\n9,1,2\n2000-01-01T00:00:03Z,5,6\n").unwrap();
    let row = |arguments: &str, index: usize| {
        printed(&mut waterline(&folder, &format!("sample gale {arguments}"))).lines().nth(index).unwrap().to_owned()
    };
    assert_eq!(
        [1, 2].map(|index| row("--points track.csv", index)),
        [row("--transect 1,2,1,2,1 --time 9", 1), row("--transect 5,6,5,6,1 --time 3", 1)]
    );
    assert_fails(&mut waterline(&folder, "sample gale --points track.csv --time 4"), 2, "its own column of times");
}

#[test]
fn tracks_are_the_same_bytes_at_any_interval_and_on_any_number_of_threads() {
    let crates: String =
        (6..50).map(|index| format!(" --set body.{}.x_m={}", index - 1, f64::from(index) * 1.1)).collect();
    let tracks = |every: &str, threads: &str| {
        printed(
            waterline(ROOT, &format!("simulate regatta --seconds 2 --every {every}{crates}"))
                .env("RAYON_NUM_THREADS", threads),
        )
    };
    let (fine, coarse) = (tracks("0.25", "3"), tracks("1", "1"));
    assert!(fine.starts_with("t,body,x,y,z,") && coarse.lines().count() == 1 + 3 * 49);
    assert!(coarse.lines().all(|row| fine.lines().any(|other| other == row)));
    assert_fails(&mut waterline(ROOT, "simulate gale --seconds 1"), 2, "has no [[body]]");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_closed_pipe_end_cleanly() {
    for command in
        ["simulate regatta --seconds 1", "sample gale --transect 0,0,1,1,9", "schema", "completions bash", "presets"]
    {
        assert_fails(waterline(ROOT, command).stdout(std::fs::File::create("/dev/full").unwrap()), 1, "No space left");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = waterline(ROOT, command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_compute_signature_holds_on_opengl() {
    let report = json(
        waterline(ROOT, "parity gale classic tests/fixtures/version_1_coast.toml --json").env("WGPU_BACKEND", "gl"),
    );
    assert!(report["adapter"].as_str().unwrap().ends_with("Gl") && report["passed"] == true, "{report}");
    assert!(report["points"].as_u64() > Some(100_000) && report["pixels"] == 0);
}

#[test]
fn the_reference_schema_is_current_and_the_shell_can_read_its_completions() {
    let (path, schema) = (format!("{ROOT}/presets/schema.json"), printed(&mut waterline(ROOT, "schema")));
    if std::env::var_os("WATERLINE_WRITE_REFERENCES").is_some() {
        std::fs::write(&path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(schema.lines()), "run `./dev references`");
    let script = printed(&mut waterline(ROOT, "completions bash"));
    let asking = "COMP_WORDS=(waterline sim); COMP_CWORD=1; _waterline waterline sim waterline; echo $COMPREPLY";
    assert_eq!(printed(Command::new("bash").args(["-c", &format!("{script}\n{asking}")])), "simulate\n");
}
