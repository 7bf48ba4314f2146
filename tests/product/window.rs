//! The viewer in a real window, under Xvfb and driven by xdotool.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::{ROOT, assert_fails, printed, waterline};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A display of the test's own, and its name.
fn display() -> (Running, String) {
    let mut server = Command::new("Xvfb");
    server
        .args("-displayfd 1 -nolisten tcp -screen 0 1400x900x24".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = Running(server.spawn().expect("Xvfb must be installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// The limit only stops a hang; nothing here is timed.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let found = (0..1800).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        attempt()
    });
    found.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn screenshot(folder: &Path, number: u32) -> image::RgbImage {
    eventually("a screenshot", || image::open(folder.join(format!("waterline-{number}.png"))).ok()).into_rgb8()
}

#[test]
fn the_viewer_starts_takes_clicks_resizes_hides_and_quits() {
    let (folder, (_server, display)) = (tempfile::tempdir().unwrap(), display());
    let mut viewer = waterline(&folder, "classic --quality low --size 500x300");
    let mut viewer = Running(
        viewer
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "2")
            .spawn()
            .unwrap(),
    );
    let xdotool = |script: &str| {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &display).args(script.split(' '));
        command
    };
    let window = eventually("the window", || {
        let found =
            xdotool("search --onlyvisible --name waterline").output().expect("xdotool must be installed").stdout;
        String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
    });
    let act = |script: &str| drop(printed(&mut xdotool(&script.replace("WINDOW", &window))));

    act("windowfocus --sync WINDOW key F12");
    let first = screenshot(folder.path(), 1);
    assert_eq!(first.dimensions(), (1000, 600));
    let (sky, water) = (first[(20, 5)], first[(20, 590)]);
    assert!(sky[2] > 120 && water[2] > water[0] && water[1] < sky[1], "sky {sky:?}, water {water:?}");

    // The bar's Save button, at twice the scale.
    act("mousemove --window WINDOW 312 36 click 1");
    eventually("the saved preset", || waterline::Preset::load(folder.path().join("classic.toml")).ok());

    act(
        "windowsize --sync WINDOW 1 1 windowunmap --sync WINDOW windowmap --sync WINDOW windowsize --sync WINDOW 801 333 windowfocus --sync WINDOW key F12",
    );
    assert_eq!(screenshot(folder.path(), 2).dimensions(), (801, 333));

    act("key ctrl+q");
    assert!(eventually("the viewer to end", || viewer.0.try_wait().unwrap()).success());
}

#[test]
fn with_no_display_or_no_adapter_the_viewer_says_what_to_do() {
    assert_fails(waterline(ROOT, "").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), 1, "waterline render");
    let (_server, display) = display();
    assert_fails(
        waterline(ROOT, "").env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env("WGPU_BACKEND", "noop"),
        1,
        "mesa-vulkan-drivers",
    );
}
