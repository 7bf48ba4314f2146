//! Writing never loses anything.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use super::*;

const GRID: &str = "ncols 2\nnrows 2\ncellsize 300\n-9 -9\n-9 -8\n";
const TIDE: &str = "Name,Amplitude,Phase\nM2,0.5,10\n";
const SMALL: &str = "render classic --size 16x9 --quality low";

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn text_of(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

#[test]
fn no_command_writes_over_its_own_input_by_any_name() {
    let folder = folder_with(&[("a.asc", GRID), ("a.prj", "EPSG:32610")]);
    symlink("a.asc", folder.path().join("soft.toml")).unwrap();
    fs::hard_link(folder.path().join("a.asc"), folder.path().join("hard.toml")).unwrap();
    for output in ["a.asc", "./a.asc", "soft.toml", "hard.toml", "a.prj"] {
        assert_fails(&mut waterline(&folder, &format!("import seabed a.asc --force -o {output}")), 2, "is an input");
    }
    printed(&mut waterline(&folder, "render classic --size 16x8 --quality low -o sky.exr"));
    assert_fails(&mut waterline(&folder, &format!("{SMALL} --set sky.file=sky.exr -o sky.exr")), 2, "is an input");
    assert_eq!(text_of(&folder, "a.asc"), GRID);
}

#[test]
fn an_import_replaces_only_an_earlier_import_and_into_keeps_every_comment() {
    let mine = "# Mine.\n[wind] # Fresh.\nspeed_mps = 9.0\n\n# Springs.\n[tide]\nrange_m = 2.0 # A guess.\n";
    let folder = folder_with(&[("tide.csv", TIDE), ("mine.toml", mine)]);
    (0..2).for_each(|_| drop(printed(&mut waterline(&folder, "import tide tide.csv -o new.toml"))));
    assert_fails(
        &mut waterline(&folder, "import tide tide.csv -o mine.toml"),
        2,
        "--into to add the import to it, or --force",
    );
    assert_eq!(text_of(&folder, "mine.toml"), mine);
    printed(&mut waterline(&folder, "import tide tide.csv --into mine.toml"));
    let merged = text_of(&folder, "mine.toml");
    assert!(
        ["# Mine.", "# Fresh.", "# Springs.", "# A guess.", "M2"].iter().all(|part| merged.contains(part)),
        "{merged}"
    );
    printed(&mut waterline(&folder, "import tide tide.csv -o mine.toml --force"));
    assert_eq!(text_of(&folder, "mine.toml"), text_of(&folder, "new.toml"));
}

#[test]
fn a_new_seabed_drops_the_calibration_of_the_old_one() {
    let old = "[terrain]\nfile = 'old.png'\ncell_m = 5.0\nscale = 0.01\noffset_m = -800.0\nwoods = 0.1\n";
    let folder = folder_with(&[("a.asc", GRID), ("old.toml", old)]);
    printed(&mut waterline(&folder, "import seabed a.asc --into old.toml"));
    assert_eq!(
        text_of(&folder, "old.toml").replace('\'', "\""),
        "version = 1\n[terrain]\nfile = \"a.asc\"\nwoods = 0.1\n"
    );
}

#[test]
fn a_read_only_file_and_a_stranger_s_side_file_stay() {
    let folder = folder_with(&[("kept.png", "mine"), ("shot.json", "{}")]);
    fs::set_permissions(folder.path().join("kept.png"), fs::Permissions::from_mode(0o444)).unwrap();
    assert_fails(&mut waterline(&folder, &format!("{SMALL} -o kept.png")), 2, "read-only");
    assert_fails(&mut waterline(&folder, &format!("{SMALL} --metadata -o shot.png")), 2, "shot.json");
    assert_eq!([text_of(&folder, "kept.png"), text_of(&folder, "shot.json")], ["mine", "{}"]);
    (0..2).for_each(|_| {
        drop(printed(&mut waterline(&folder, &format!("{SMALL} --metadata --pass color --pass depth -o ours.png"))))
    });
}

#[test]
fn a_pipe_and_standard_output_are_written_to() {
    let folder = folder_with(&[("tide.csv", TIDE)]);
    let text = printed(&mut waterline(&folder, "import tide tide.csv -o -"));
    printed(Command::new("mkfifo").arg(folder.path().join("pipe")));
    let mut writer = waterline(&folder, "import tide tide.csv -o pipe").spawn().unwrap();
    assert!(text.contains("[tide]") && text_of(&folder, "pipe") == text && writer.wait().unwrap().success());
    assert!(folder.path().join("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn the_first_signal_ends_a_film_and_leaves_no_draft() {
    for (signal, film) in [(1, "film.gif"), (2, "film.gif"), (15, "film.mp4")] {
        let folder = folder_with(&[]);
        let count = || fs::read_dir(&folder).unwrap().count();
        let arguments = format!("render classic --size 16x16 --quality low --frames 0..9999999 -o {film}");
        let mut command = Command::new("env");
        // A test runner may have been started with a signal ignored.
        command.args(["--default-signal", WATERLINE]).args(arguments.split(' ')).current_dir(&folder);
        let mut child = command.stdin(Stdio::null()).spawn().unwrap();
        while count() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        printed(Command::new("bash").args(["-c", &format!("kill -{signal} {}", child.id())]));
        assert_eq!((child.wait().unwrap().signal(), count()), (Some(signal), 0));
    }
}

#[test]
fn a_gif_plays_at_its_rate_and_a_film_names_its_colours() {
    let folder = folder_with(&[]);
    let probed = |name: &str, entries: &str| {
        printed(
            Command::new("ffprobe")
                .args(["-v", "error", "-of", "csv=p=0", "-show_entries", entries, name])
                .current_dir(&folder),
        )
    };
    printed(&mut waterline(&folder, &format!("{SMALL} --frames 0..15 --fps 30 -o a.gif")));
    assert_eq!(probed("a.gif", "format=duration").trim(), "0.500000");
    assert_fails(&mut waterline(&folder, &format!("{SMALL} --frames 0..15 --fps 60 -o b.gif")), 2, "50");
    printed(&mut waterline(&folder, "render classic --size 16x16 --quality low --frames 0..2 -o a.mp4"));
    assert_eq!(probed("a.mp4", "stream=color_space,color_transfer,color_primaries").trim(), "bt709,iec61966-2-1,bt709");
}
