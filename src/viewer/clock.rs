//! The viewer's time. The sea has no clock of its own.

use web_time::SystemTime;

use crate::{Preset, Time};

#[derive(Debug, Clone)]
pub(crate) struct Clock {
    pub time: Time,
    pub paused: bool,
    pub speed: f64,
    /// Follows the system's clock instead, so that viewers agree with no message between them.
    pub wall: bool,
}

impl Clock {
    pub fn new(time: Time, wall: bool) -> Self {
        Self { time, paused: false, speed: 1.0, wall }
    }

    pub fn advance(&mut self, elapsed_s: f64, now: SystemTime, preset: &Preset) {
        match (self.paused, self.wall) {
            (true, _) => {}
            (false, true) => {
                self.time = preset
                    .time_after_1970(now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos() as i128)
            }
            (false, false) => self.time = self.time + Time::from_secs(elapsed_s * self.speed),
        }
    }
}
