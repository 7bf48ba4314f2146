//! A measured spectrum as a partition.

use super::modes::Ring;
use super::partition::Partition;
use super::spreading::Spreading;
use crate::preset::tables::Measured;
use crate::sea::math::mix;

/// A line narrower than the tiles' bins would fall between them, so it is smoothed by about 1% of its frequency.
const SMOOTHING: [f64; 13] = [1.0, 12.0, 66.0, 220.0, 495.0, 792.0, 924.0, 792.0, 495.0, 220.0, 66.0, 12.0, 1.0];

impl Measured {
    fn width_hz(&self, band: usize) -> f64 {
        let (below, above) = (band.saturating_sub(1), (band + 1).min(self.frequency_hz.len() - 1));
        (self.frequency_hz[above] - self.frequency_hz[below]) / (above - below) as f64
    }

    /// The variance below each of these rising frequencies. The density is linear between bands. Past the last one,
    /// which a buoy is too large to follow, it falls as f⁻⁵.
    fn variances_below(&self, edges_hz: impl Iterator<Item = f64>) -> Vec<f64> {
        let (bands, density) = (&self.frequency_hz, &self.density_m2_per_hz);
        let (mut band, mut passed_m2) = (0, 0.5 * density[0] * self.width_hz(0));
        let below = |edge_hz: f64| {
            while band + 1 < bands.len() && bands[band + 1] <= edge_hz {
                passed_m2 += density[band].midpoint(density[band + 1]) * (bands[band + 1] - bands[band]);
                band += 1;
            }
            let past_hz = edge_hz - bands[band];
            match bands.get(band + 1) {
                _ if past_hz < 0.0 => (passed_m2 + density[0] * past_hz).max(0.0),
                Some(next_hz) => {
                    passed_m2 + past_hz * mix(density[band], density[band + 1], 0.5 * past_hz / (next_hz - bands[band]))
                }
                None => passed_m2 + 0.25 * density[band] * bands[band] * (1.0 - libm::pow(edge_hz / bands[band], -4.0)),
            }
        };
        edges_hz.map(below).collect()
    }

    /// An empty band has no direction, so the strongest one near a frequency lends its own.
    fn leading_band(&self, frequency_hz: f64) -> usize {
        let bands = &self.frequency_hz;
        let [low, high] = [0.95, 1.05].map(|share| bands.partition_point(|band| *band < share * frequency_hz));
        let pull = |band: &usize| {
            let apart = (bands[*band] - frequency_hz) / self.width_hz(*band);
            self.density_m2_per_hz[*band] / (0.1 + apart * apart)
        };
        (low.saturating_sub(1)..=high.min(bands.len() - 1)).max_by(|a, b| pull(a).total_cmp(&pull(b))).unwrap_or(0)
    }

    fn spreading(&self, band: usize) -> Spreading {
        match self.alpha1_deg.get(band) {
            Some(&alpha1_deg) => Spreading::from_moments(
                (alpha1_deg, self.r1[band]),
                self.alpha2_deg.get(band).map(|&alpha2_deg| (alpha2_deg, self.r2[band])),
            ),
            None => Spreading::with_deviation(self.from_deg, self.spread_deg),
        }
    }

    /// The densest band. A tie goes to the lower frequency.
    pub(super) fn peak(&self) -> usize {
        let density = &self.density_m2_per_hz;
        (0..density.len()).fold(0, |peak, band| if density[band] > density[peak] { band } else { peak })
    }

    pub(super) fn partition(&self, rings: &[Ring]) -> Partition {
        let bands = 0..self.frequency_hz.len();
        let variance_m2: f64 = bands.clone().map(|band| self.density_m2_per_hz[band] * self.width_hz(band)).sum();
        let below = self.variances_below(rings.iter().map(|ring| ring.frequency_hz - 0.5 * ring.width_hz));
        let on_ring = |ring: usize| below.get(ring..).and_then(|rest| Some((rest.get(1)? - rest[0]).max(0.0)));
        let (spreadings, peak) = (Vec::from_iter(bands.map(|band| self.spreading(band))), self.peak());
        let smoothed = |(index, ring): (usize, &Ring)| {
            let near =
                |(tap, weight): (usize, &f64)| Some(weight * on_ring((index + tap).checked_sub(SMOOTHING.len() / 2)?)?);
            let ring_m2 = SMOOTHING.iter().enumerate().filter_map(near).sum::<f64>() / SMOOTHING.iter().sum::<f64>();
            (ring_m2 / variance_m2.max(f64::MIN_POSITIVE), spreadings[self.leading_band(ring.frequency_hz)].clone())
        };
        Partition {
            name: "the measured spectrum".to_owned(),
            significant_height_m: 4.0 * variance_m2.sqrt(),
            peak_period_s: 1.0 / self.frequency_hz[peak],
            peak_from_deg: self.alpha1_deg.get(peak).copied().unwrap_or(self.from_deg),
            rings: rings.iter().enumerate().map(smoothed).collect(),
        }
    }
}
