//! Checks the waterline contract: that the CPU and the GPU agree on where the water is.
//!
//! ```no_run
//! use waterline::{Preset, Quality, Sea, Time, parity::Checker, render::Gpu};
//!
//! let preset = Preset::built_in("gale")?;
//! let mut checker = Checker::new(&Gpu::headless()?)?;
//! let report = checker.check(&Sea::new(&preset)?, preset.camera(), Time::from_secs(90), Quality::ALL)?;
//! assert!(report.passed(), "{:?}", report.failures);
//! # Ok::<(), waterline::Error>(())
//! ```

mod compute;
mod drawn;
mod ground;
mod laws;
mod report;
#[cfg(test)]
mod tests;

use glam::{UVec2, uvec2};

use crate::render::context::anchor_of;
use crate::render::schedule::Product;
use crate::render::{Frame, Gpu, Offscreen};
use crate::{Camera, Quality, Result, Sea, Time};
#[cfg(feature = "cli")]
pub(crate) use compute::discs_of_events;
pub use report::Report;

/// Not a multiple of 64 across, so that padded rows are read back too.
const SIZE: UVec2 = uvec2(928, 522);

/// Runs the contract's three signatures.
#[derive(Debug)]
pub struct Checker {
    offscreen: Offscreen,
}

impl Checker {
    /// A checker on this adapter.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { offscreen: Offscreen::new(gpu, SIZE)? })
    }

    /// Checks a sea around one camera at one time, on each of some qualities. With none, it runs no
    /// drawn signature, and so works on OpenGL too. A broken contract is a
    /// [`Report`] with failures; an error means that the check could not be run.
    pub fn check(&mut self, sea: &Sea, camera: Camera, time: Time, qualities: &[Quality]) -> Result<Report> {
        pollster::block_on(self.report_on(sea, camera, time, qualities))
    }

    pub(crate) async fn report_on(
        &mut self,
        sea: &Sea,
        camera: Camera,
        time: Time,
        qualities: &[Quality],
    ) -> Result<Report> {
        qualities.iter().try_for_each(|_| self.offscreen.renderer.schedule.check_can_shade())?;
        let asked = Frame::new(sea, time, camera);
        let (surface, anchor) = (sea.at(time), anchor_of(&camera));
        let positions = compute::positions(&surface, &asked.patch()?, anchor);
        let mut report = laws::judge(sea, anchor.as_dvec2(), time);
        report.add(compute::judge(&surface, anchor, &self.offscreen.probe(sea, time, anchor, &positions).await?));
        report.is_compute_only = qualities.is_empty();
        for &quality in qualities {
            for camera in drawn::views(&surface, camera) {
                let frame = Frame { camera, quality, ..asked };
                let patch = frame.patch()?;
                self.offscreen.run(&frame, &patch, Product::WaterDepth).await?;
                report.add(drawn::judge(&surface, &patch, &frame, SIZE, &self.offscreen.last_depths(&frame).await?));
                if sea.coast.is_some() {
                    self.offscreen.run(&frame, &patch, Product::GroundDepth).await?;
                    report.add(ground::judge(
                        &surface,
                        camera.position,
                        quality,
                        &self.offscreen.last_depths(&frame).await?,
                    ));
                }
            }
            report.add(drawn::judge_gaps(&surface, &Frame { quality, ..asked }.patch()?, quality));
        }
        Ok(report)
    }
}
