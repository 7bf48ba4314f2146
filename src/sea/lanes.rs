//! Work on several points at once.
//!
//! A loop over lanes with no branch in it becomes SIMD. Lanes do not interact, so every width gives the same bits.

use bytemuck::Pod;
use fearless_simd::Level;

/// Points, or facets, that are worked on at once.
pub(crate) const BATCH: usize = 16;

/// A value for each lane, stored word by word so that a loop over the lanes reads whole vectors.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Columns<T, const LANES: usize = BATCH, Word = f32>([T; LANES], [Word; 0]);

impl<T: Pod, const LANES: usize, Word: Pod> Columns<T, LANES, Word> {
    #[inline(always)]
    pub fn zeroed() -> Self {
        Self([T::zeroed(); LANES], [])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> T {
        let (mut value, words) = ([T::zeroed()], bytemuck::must_cast_slice::<T, Word>(&self.0));
        for (index, word) in bytemuck::must_cast_slice_mut(&mut value).iter_mut().enumerate() {
            *word = words[index * LANES + lane];
        }
        value[0]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: T) {
        let words = bytemuck::must_cast_slice_mut::<T, Word>(&mut self.0);
        for (index, word) in bytemuck::must_cast_slice(&[value]).iter().enumerate() {
            words[index * LANES + lane] = *word;
        }
    }
}

impl<T: Pod, const LANES: usize, Word: Pod + std::ops::AddAssign> Columns<T, LANES, Word> {
    /// Word by word.
    #[inline(always)]
    pub fn add(&mut self, lane: usize, value: T) {
        let words = bytemuck::must_cast_slice_mut::<T, Word>(&mut self.0);
        for (index, word) in bytemuck::must_cast_slice(&[value]).iter().enumerate() {
            words[index * LANES + lane] += *word;
        }
    }

    /// Of all lanes, pairwise.
    #[inline(always)]
    pub fn total(&self) -> T {
        let (mut value, words) = ([T::zeroed()], bytemuck::must_cast_slice::<T, Word>(&self.0));
        for (word, mut lanes) in
            bytemuck::must_cast_slice_mut(&mut value).iter_mut().zip(words.as_chunks::<LANES>().0.iter().copied())
        {
            for half in (0..LANES.ilog2()).rev().map(|power| 1 << power) {
                for lane in 0..half {
                    let other = lanes[lane + half];
                    lanes[lane] += other;
                }
            }
            *word = lanes[0];
        }
        value[0]
    }
}

/// Runs loops over lanes at the widest that the machine has. `work` and all that it calls must be inlined.
#[inline(always)]
pub(crate) fn widely<T>(level: Level, work: impl FnOnce() -> T) -> T {
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(simd) => fearless_simd::Simd::vectorize(simd, work),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(simd) => fearless_simd::Simd::vectorize(simd, work),
        _ => work(),
    }
}

/// The lanes whose bits are set.
#[inline(always)]
pub(crate) fn lanes_in(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// The greater, in one instruction. It is `floor` where `x` is NaN.
#[inline(always)]
pub(crate) fn above<T: PartialOrd>(x: T, floor: T) -> T {
    if x > floor { x } else { floor }
}

/// The lesser, in one instruction.
#[inline(always)]
pub(crate) fn below<T: PartialOrd>(x: T, ceiling: T) -> T {
    if x < ceiling { x } else { ceiling }
}

/// The nearest whole number to one below 2²², as a float and as an integer. Adding 1.5 × 2²³ rounds, and leaves the
/// integer in the low bits. A cast would saturate, which no vector does.
#[inline(always)]
pub(crate) fn rounded(x: f32) -> (f32, i32) {
    let shifted = x + 12_582_912.0;
    (shifted - 12_582_912.0, (shifted.to_bits() as i32).wrapping_sub(0x4b40_0000))
}

/// Whether any lane is above zero.
#[inline(always)]
pub(crate) fn any_positive<const LANES: usize>(lanes: &[f32; LANES]) -> bool {
    lanes.iter().fold(false, |any, lane| any | (*lane > 0.0))
}
