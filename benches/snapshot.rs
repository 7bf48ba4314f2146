//! A snapshot beside rustfft, which is given only the transforms: two complex ones of 128 × 128 for
//! each of the five cascades, with no phases to work out.
//!
//! `cargo bench --bench snapshot`

use std::hint::black_box;
use std::time::Instant;

use rustfft::num_complex::Complex32;
use waterline::{Preset, Sea, Time};

const SIDE: usize = 128;
const GRIDS: usize = 10;

fn median_ms(mut work: impl FnMut(u32)) -> f64 {
    let mut time = |round: u32| {
        let start = Instant::now();
        work(round);
        1e3 * start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..1001).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> waterline::Result<()> {
    let sea = Sea::new(&Preset::built_in("gale")?)?;
    let fft = rustfft::FftPlanner::new().plan_fft_inverse(SIDE);
    let (mut grids, mut turned) = (vec![Complex32::ZERO; GRIDS * SIDE * SIDE], vec![Complex32::ZERO; SIDE * SIDE]);
    let mut scratch = vec![Complex32::ZERO; fft.get_inplace_scratch_len()];
    let mut transform = |is_whole: bool| {
        median_ms(|_| {
            for grid in black_box(&mut grids).chunks_mut(SIDE * SIDE) {
                fft.process_with_scratch(grid, &mut scratch);
                if is_whole {
                    transpose::transpose(grid, &mut turned, SIDE, SIDE);
                }
                fft.process_with_scratch(if is_whole { &mut turned } else { grid }, &mut scratch);
            }
        })
    };
    println!("rustfft, rows and columns   {:.3} ms", transform(true));
    println!("rustfft, with no transpose  {:.3} ms", transform(false));
    println!(
        "snapshot                    {:.3} ms",
        median_ms(|round| drop(black_box(sea.at(Time::from_secs(round)))))
    );
    Ok(())
}
