//! How fast waves of each length go.

pub(crate) const GRAVITY_MPS2: f64 = 9.81;
/// Sea water's surface tension over its density. It matters only to ripples.
const TENSION_M3_PER_S2: f64 = 7.2e-5;

/// Linear dispersion over a flat bottom.
pub(crate) fn frequency_hz(wavenumber: f64, depth_m: f64) -> f64 {
    let restoring = GRAVITY_MPS2 + TENSION_M3_PER_S2 * wavenumber * wavenumber;
    (restoring * wavenumber * libm::tanh(wavenumber * depth_m)).sqrt() / std::f64::consts::TAU
}

/// The wavenumber, in radians per metre, of a gravity wave: Eckart's estimate, and two Newton steps.
pub(crate) fn wavenumber_of(period_s: f64, depth_m: f64) -> f64 {
    let deep = (std::f64::consts::TAU / period_s) * (std::f64::consts::TAU / period_s) / GRAVITY_MPS2 * depth_m;
    if deep > 10.0 {
        return deep / depth_m;
    }
    let mut x = deep / libm::tanh(deep).sqrt();
    for _ in 0..2 {
        let tanh = libm::tanh(x);
        x -= (x * tanh - deep) / (tanh + x * (1.0 - tanh * tanh));
    }
    x / depth_m
}

/// The same to 0.2%, from the deep-water wavenumber and with no transcendental function (Hunt, 1979).
pub(crate) fn rough_wavenumber(deep_wavenumber: f64, depth_m: f64) -> f64 {
    let y = deep_wavenumber * depth_m;
    let series = [0.006_540_8, 0.021_754_0, 0.063_209_9, 0.160_846_6, 0.355_555_6, 0.666_666_7, 1.0];
    (y * y + y / series.into_iter().fold(0.0, |sum, term| sum * y + term)).sqrt() / depth_m
}

pub(crate) fn deep_wavenumber(frequency_hz: f64) -> f64 {
    (std::f64::consts::TAU * frequency_hz) * (std::f64::consts::TAU * frequency_hz) / GRAVITY_MPS2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_eight_second_wave_has_its_published_lengths() {
        for (length_m, depth_m) in [(99.92, 4000.0), (53.08, 5.0)] {
            let period_s = 1.0 / frequency_hz(std::f64::consts::TAU / length_m, depth_m);
            assert!((period_s - 8.0).abs() < 0.001, "{period_s}");
            let rough_m = std::f64::consts::TAU / rough_wavenumber(deep_wavenumber(0.125), depth_m);
            assert!((rough_m / length_m - 1.0).abs() < 0.002, "{rough_m}");
        }
    }
}
