//! Foam on a looping tile. It remembers so little of the past that it loops with the waves.

use super::tile::Tile;

/// A crest's steepness, in standard deviations, counts up to the first, and is forgotten at the second each second.
const STEEPEST: f32 = 4.0;
const FADING_PER_S: f32 = 0.5;
const LONGEST_STEP_S: f64 = 0.1;
const LACING: f32 = 0.7;
/// Steps of the tally, for each standard deviation.
const TALLY_STEPS: f32 = 128.0;

/// The steepest that each place has been lately, less what has faded since.
pub(super) struct Memory<'a> {
    tile: &'a Tile,
    lace: Vec<f32>,
    loop_s: f64,
    time_s: f64,
    steepest: Vec<f32>,
}

impl<'a> Memory<'a> {
    /// Ready for frames that are `frame_s` apart, from `first_s` on.
    pub fn new(tile: &'a Tile, loop_s: f64, [first_s, frame_s]: [f64; 2]) -> Self {
        let (lace, step_s) = (tile.lace(), frame_s / (frame_s / LONGEST_STEP_S).ceil());
        let time_s = first_s - step_s * (f64::from(STEEPEST / FADING_PER_S) / step_s).ceil();
        let mut memory = Self { tile, steepest: vec![0.0; lace.len()], lace, loop_s, time_s };
        while memory.time_s < first_s - 1.5 * step_s {
            memory.step_to(memory.time_s + step_s);
        }
        memory
    }

    fn step_to(&mut self, time_s: f64) {
        let faded = FADING_PER_S * (time_s - std::mem::replace(&mut self.time_s, time_s)) as f32;
        for (steepest, now) in self.steepest.iter_mut().zip(self.tile.steepness(time_s / self.loop_s)) {
            *steepest = (*steepest - faded).max(now).clamp(0.0, STEEPEST);
        }
    }

    /// Each place's claim to foam at a later time.
    pub fn claims_at(&mut self, time_s: f64) -> impl Iterator<Item = f32> {
        let (start_s, steps) = (self.time_s, ((time_s - self.time_s) / LONGEST_STEP_S - 1e-6).ceil().max(1.0));
        (1..=steps as u32).for_each(|step| self.step_to(start_s + (time_s - start_s) * f64::from(step) / steps));
        self.steepest.iter().zip(&self.lace).map(|(steepest, lace)| (steepest + LACING * lace).max(0.0))
    }
}

/// How many places have had each claim.
pub(super) struct Tally(Vec<u64>);

impl Tally {
    pub fn new() -> Self {
        Self(vec![0; (STEEPEST * TALLY_STEPS) as usize + 1])
    }

    pub fn add(&mut self, claims: impl Iterator<Item = f32>) {
        claims.for_each(|claim| self.0[(claim * TALLY_STEPS) as usize] += 1);
    }

    /// The threshold at which this share of them is foam.
    pub fn threshold_for(&self, share: f64) -> f32 {
        let claims = || (0_u16..).map(|step| f32::from(step) / TALLY_STEPS).zip(&self.0);
        let covered = |threshold: f32| {
            claims().map(|(claim, count)| f64::from(cover(claim, threshold)) * *count as f64).sum::<f64>()
        };
        let wanted = share * self.0.iter().sum::<u64>() as f64;
        claims()
            .map(|(claim, _)| claim)
            .find(|threshold| share > 0.0 && covered(*threshold) <= wanted)
            .unwrap_or(STEEPEST)
    }
}

pub(super) fn cover(claim: f32, threshold: f32) -> f32 {
    crate::sea::math::ease(claim - threshold)
}
