//! A snapshot without its short waves.

use super::{Conditions, Surface};
use crate::{Error, Result};

impl Surface {
    /// This snapshot without the sea's waves that are shorter than `length_m` in open water. A ship does not feel them, and
    /// queries cost less without them. Events stay whole. It is not the surface that is drawn.
    ///
    /// ```
    /// use waterline::{Preset, Sea, Time, glam::DVec2};
    ///
    /// let now = Sea::new(&Preset::built_in("gale")?)?.at(Time::ZERO);
    /// let for_ships = now.without_waves_shorter_than(40.0)?;
    /// assert!((for_ships.height_at(DVec2::ZERO) - now.height_at(DVec2::ZERO)).abs() < 2.0);
    /// # Ok::<(), waterline::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the length is negative or not finite.
    pub fn without_waves_shorter_than(&self, length_m: f64) -> Result<Self> {
        if !(0.0..f64::INFINITY).contains(&length_m) {
            return Err(Error::input("length_m", format!("must be finite and not negative, but is {length_m}")));
        }
        let noise = self.sea.noise.as_ref().map(|noise| noise.without_waves_shorter_than(length_m));
        let spectral = self.sea.spectral.without_waves_shorter_than(length_m);
        Ok(Self::new(Conditions { spectral, noise, ..self.sea.clone() }, self.simd))
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use rustfft::num_complex::Complex64;

    use crate::testing::{points, sea};
    use crate::{Surface, Time};

    /// Along the wind, of waves shorter than 30 m and of those longer than 120 m.
    fn variances_m2(surface: &Surface) -> [f64; 2] {
        let (count, step_m) = (4096, 1.0);
        let windowed = |index: usize| {
            let window = (std::f64::consts::PI * index as f64 / count as f64).sin();
            Complex64::from(surface.height_at(DVec2::X * step_m * index as f64) * window)
        };
        let mut line = Vec::from_iter((0..count).map(windowed));
        rustfft::FftPlanner::new().plan_fft_forward(count).process(&mut line);
        [&line[count / 30..count / 2], &line[1..count / 120]].map(|band| band.iter().map(Complex64::norm_sqr).sum())
    }

    #[test]
    fn short_waves_go_and_long_ones_stay() {
        let now = sea("gale", &["water.choppiness=0"]).at(Time::from_secs(5));
        let ([short, long], [left, kept]) =
            (variances_m2(&now), variances_m2(&now.without_waves_shorter_than(40.0).unwrap()));
        assert!(left < 1e-3 * short && (kept / long - 1.0).abs() < 0.03, "{short} {left} {long} {kept}");
    }

    #[test]
    fn no_length_leaves_all_waves_and_a_great_one_leaves_none() {
        for name in ["gale", "classic", "beach"] {
            let now = sea(name, &[]).at(Time::from_secs(5));
            let [all, none] = [0.0, 1e5].map(|length_m| now.without_waves_shorter_than(length_m).unwrap());
            for point in points(200, DVec2::ZERO, 400.0) {
                assert_eq!(all.height_at(point), now.height_at(point), "{name}");
                assert!((none.height_at(point) - now.sample_at(point).rest).abs() < 0.05, "{name}");
            }
            assert!([-1.0, f64::NAN].iter().all(|length_m| now.without_waves_shorter_than(*length_m).is_err()));
        }
    }
}
