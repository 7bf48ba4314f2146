//! Cuts a track into straight legs at steady speeds. Each fades in as the one before fades out.

use glam::DVec2;

use super::kinds::{HullSize, Stride, Wake};
use crate::Time;

/// Its waves are those that leave between `start` and `end`, blurred over one stride.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub start: Time,
    pub end: Time,
    /// Where the hull is at `start`.
    pub from: DVec2,
    pub velocity_mps: DVec2,
    pub size: HullSize,
    pub maker: u32,
}

fn half_of(time: Time) -> Time {
    Time::from_micros(time.as_micros() / 2)
}

impl Leg {
    pub fn of(stride: &Stride) -> Self {
        let (Stride { time, at, velocity_mps, size, maker, .. }, half) = (*stride, half_of(stride.size.stride()));
        Self {
            start: time + half,
            end: time + half + size.stride(),
            from: at - velocity_mps * half.as_secs(),
            velocity_mps,
            size,
            maker,
        }
    }

    pub fn point_at(&self, time: Time) -> DVec2 {
        self.from + self.velocity_mps * (time - self.start).as_secs()
    }

    pub fn middle(&self) -> DVec2 {
        self.point_at(self.start + half_of(self.end - self.start))
    }

    /// Those of a wake that have waves now. Where the land or the current differs from place to place, `is_cut` makes
    /// them all one stride long.
    pub fn all_of(wake: &Wake, now: Time, is_cut: bool) -> Vec<Self> {
        let (Wake { track, size, maker }, stride) = (wake, wake.size.stride());
        let (half, slot) = (half_of(stride), |time: Time| time.as_micros().div_euclid(stride.as_micros()));
        let (first, last, oldest) = (track[0].0 + half, track[track.len() - 1].0 - half, now - size.life() - half);
        // Of the points in each stride's time, only the first counts.
        let is_kept = |index: &usize| {
            *index == 0 || *index + 1 == track.len() || slot(track[*index].0) != slot(track[index - 1].0)
        };
        let before = (0..track.partition_point(|(time, _)| *time <= oldest)).rfind(is_kept).unwrap_or(0);
        let (mut legs, mut last_kept) = (Vec::new(), track[before]);
        for (to_time, to) in (before + 1..track.len()).filter(is_kept).map(|index| track[index]) {
            let (from_time, from) = std::mem::replace(&mut last_kept, (to_time, to));
            if from_time > now + half {
                break;
            }
            let (velocity_mps, end) = ((to - from) / (to_time - from_time).as_secs(), to_time.min(last));
            let begin_at = |slot: i64| Time::from_micros(slot * stride.as_micros());
            let mut start = from_time.max(first).max(if is_cut { begin_at(slot(oldest)) } else { from_time });
            while start < end.min(now + half) {
                let end = if is_cut { end.min(begin_at(slot(start) + 1)) } else { end };
                let from = from + velocity_mps * (start - from_time).as_secs();
                legs.push(Self {
                    start: std::mem::replace(&mut start, end),
                    end,
                    from,
                    velocity_mps,
                    size: *size,
                    maker: *maker,
                });
            }
        }
        legs
    }
}
