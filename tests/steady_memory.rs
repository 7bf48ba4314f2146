//! The process's own size from frame to frame, which shows a leak in the driver too. So it has a binary to itself.
#![cfg(all(feature = "render", target_os = "linux"))]

use waterline::glam::uvec2;
use waterline::render::{Frame, Gpu, Offscreen};
use waterline::{Preset, Sea, Time};

fn resident_kb() -> i64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_typical_frame_leaves_the_process_no_larger() {
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), uvec2(16, 9)).unwrap();
    for name in ["gale", "tidal-strait"] {
        let sea = Sea::new(&Preset::built_in(name).unwrap()).unwrap();
        let growth_of = |index: i32| {
            let before_kb = resident_kb();
            let time = Time::from_secs(f64::from(index) / 60.0);
            offscreen.picture(&Frame::new(&sea, time, sea.preset().camera()), 1).unwrap();
            resident_kb() - before_kb
        };
        // The first frames fill memory that was freed before them.
        let mut growths_kb: Vec<i64> = (0..40).map(growth_of).collect::<Vec<_>>().split_off(20);
        growths_kb.sort();
        assert!(growths_kb[10] < 100, "{name}: {growths_kb:?} kB");
    }
}
