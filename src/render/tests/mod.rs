//! These need an adapter, and fail without one.

#[cfg(feature = "bodies")]
mod bodies;
mod caching;
mod coast;
mod flow;
mod guest;
mod host;
mod laws;
mod looks;
#[cfg(feature = "bodies")]
mod materials;
mod motion;
mod night;
mod shaders;
mod surface;
mod wake;

use glam::{UVec2, Vec3, dvec3};

use super::*;
use crate::{Camera, Sea, Time};

fn offscreen(size: UVec2) -> Offscreen {
    Offscreen::new(&Gpu::headless().unwrap(), size).unwrap()
}

/// From above the origin, looking north.
fn frame_from(sea: &Sea, height_m: f64, pitch_deg: f64, fov_deg: f64) -> Frame<'_> {
    Frame::new(sea, Time::from_secs(10), Camera { fov_deg, ..Camera::new(dvec3(0.0, height_m, 0.0), 0.0, pitch_deg) })
}

/// Each pixel's radiance in cd/m².
fn radiance(offscreen: &mut Offscreen, mut frame: Frame<'_>, samples: u32) -> Vec<Vec3> {
    frame.exposure_ev100 = Some(12.0);
    offscreen
        .linear(&frame, samples)
        .unwrap()
        .into_iter()
        .map(|[r, g, b, _]| Vec3::new(r, g, b) * 1.2 * 4096.0)
        .collect()
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + f64::from(value)));
    sum / count
}

/// The compute entry points that have run since this was last asked.
fn dispatched(renderer: &Renderer) -> Vec<&'static str> {
    std::mem::take(&mut renderer.schedule.gpu.dispatched.lock().unwrap())
}
