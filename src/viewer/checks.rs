//! The contract, live: a probe that compares the CPU's height with the GPU's, and the parity check.

use glam::{DVec2, IVec2, UVec2};

use super::State;
use super::job::Job;
use crate::parity::{Checker, Report};
use crate::render::{Gpu, Offscreen};
use crate::{Result, Time};

/// The probe's readings are this far apart, and it keeps this many.
const READING_US: i64 = 100_000;
const READINGS: i64 = 150;
/// It catches up by so many in one go.
const READINGS_AT_ONCE: usize = 30;

#[derive(Default)]
pub(super) struct Checks {
    pub probe: Option<Gauge>,
    pub parity: Option<Job<Report>>,
    pub report: Option<Result<Report>>,
    /// The adapter, the sea and the time that it is of.
    pub subject: String,
    pub passes: Vec<(String, f64)>,
    pub wants_passes: bool,
}

pub(super) struct Gauge {
    pub point: DVec2,
    /// Each one's number on the clock, and the CPU's and the GPU's heights.
    pub readings: Vec<(i64, [f64; 2])>,
    /// Of the sea that they are of.
    revision: u64,
    job: Option<Job<Batch>>,
    /// Between jobs.
    offscreen: Option<Offscreen>,
}

struct Batch(Offscreen, u64, Vec<(i64, [f64; 2])>);

pub(super) fn time_of(reading: i64) -> Time {
    Time::from_micros(reading.saturating_mul(READING_US))
}

impl Checks {
    /// Its first line is the verdict.
    pub fn report_text(&self) -> Option<String> {
        let (verdict, found) = match self.report.as_ref()? {
            Ok(report) => (if report.passed() { "Passed" } else { "Failed" }, signatures(report)),
            Err(error) => ("The check could not be run", error.to_string()),
        };
        Some(format!("{verdict}\n{}\n{found}", self.subject))
    }
}

fn signatures(report: &Report) -> String {
    let Report { height_error_percent, compute_max_mm, normal_max_deg, points, drawn_max_mm, pixels, holes, .. } =
        report;
    let lines = [
        format!("CPU: the significant height is within {height_error_percent:.2}% of the preset's"),
        format!("Compute: within {compute_max_mm:.4} mm and {normal_max_deg:.4}° at {points} points"),
        format!("Drawn: within {drawn_max_mm:.2} mm out to 150 m, over {pixels} pixels, with {holes} holes"),
    ];
    [&lines[..], &report.failures].concat().join("\n")
}

impl State {
    pub(super) fn gpu_for_job(&self) -> impl FnOnce() -> Result<Gpu> + Send + use<> {
        let windows = self.gpu.clone();
        move || super::host::gpu_for_job(windows)
    }

    pub(super) fn plant_probe(&mut self, point: DVec2) {
        let offscreen = self.checks.probe.take().and_then(|probe| probe.offscreen);
        self.checks.probe = Some(Gauge { point, readings: Vec::new(), revision: self.revision, job: None, offscreen });
    }

    pub(super) fn check_parity(&mut self) {
        let (open_gpu, sea, camera, time, quality) =
            (self.gpu_for_job(), self.bodies.sea().clone(), self.camera, self.clock.time, self.quality);
        let (name, fingerprint) = (&self.document.name, sea.fingerprint());
        self.checks.subject = format!(
            "{}\n{name} ({fingerprint:016x}) at {} s, on {}",
            self.adapter_name,
            time.as_secs(),
            quality.name()
        );
        self.checks.report = None;
        self.checks.parity = Some(Job::start(&self.context, move |_| async move {
            super::host::make_way().await;
            Checker::new(&open_gpu()?)?.report_on(&sea, camera, time, &[quality]).await
        }));
    }

    pub(super) fn tend_checks(&mut self) {
        self.checks.report = Job::collect(&mut self.checks.parity).or(self.checks.report.take());
        let (open_gpu, now) = (self.gpu_for_job(), self.clock.time.as_micros().div_euclid(READING_US));
        let Some(probe) = &mut self.checks.probe else { return };
        match Job::collect(&mut probe.job) {
            Some(Ok(Batch(offscreen, revision, readings))) => {
                if std::mem::replace(&mut probe.revision, revision) != revision {
                    probe.readings.clear();
                }
                probe.offscreen = Some(offscreen);
                probe.readings.extend(readings);
            }
            Some(Err(error)) => return (self.notice, self.checks.probe) = (Some(Err(error)), None),
            None => {}
        }
        probe.readings.retain(|(reading, _)| (now - READINGS..=now).contains(reading));
        probe.readings.sort_by_key(|(reading, _)| *reading);
        let is_known = |wanted: &i64| {
            probe.revision == self.revision && probe.readings.iter().any(|(reading, _)| reading == wanted)
        };
        let wanted: Vec<i64> =
            (now - READINGS..=now).rev().filter(|reading| !is_known(reading)).take(READINGS_AT_ONCE).collect();
        if probe.job.is_some() || wanted.is_empty() {
            return;
        }
        let (sea, point, revision, offscreen) = (self.sea.clone(), probe.point, self.revision, probe.offscreen.take());
        probe.job = Some(Job::start(&self.context, move |_| async move {
            let mut offscreen = offscreen.map_or_else(|| Offscreen::new(&open_gpu()?, UVec2::ONE), Ok)?;
            let anchor: IVec2 = point.as_ivec2();
            let (asked, mut readings) = ([(point - anchor.as_dvec2()).as_vec2()], Vec::new());
            for reading in wanted {
                let answer = offscreen.probe(&sea, time_of(reading), anchor, &asked).await?[0];
                let gpu_m = f64::from(answer.base_m) + f64::from(answer.height_m);
                readings.push((reading, [sea.at(time_of(reading)).height_at(point), gpu_m]));
            }
            Ok(Batch(offscreen, revision, readings))
        }));
    }
}
