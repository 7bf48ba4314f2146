//! A spectrum in brief: the bands that a coast takes over from the tiles, and the lines that no tile can hold.

use std::f64::consts::TAU;

use glam::DVec2;

use super::cascade::MOVING_CASCADES;
use super::modes::{Modes, Ring};
use super::partition::Partition;
use crate::preset::tables::Regular;
use crate::sea::math::{bearing_of, hash_of, random_bits, scattered};

/// The ladder of frequencies is fixed, so that sliders and weather change only amplitudes.
const RUNGS: usize = 15;
const RUNGS_PER_OCTAVE: f64 = 4.0;
const MIDDLE_HZ: f64 = 0.125;
/// Unsharp masking, which undoes the widening by the ladder's steps and by each band's envelope.
const SHARPENING: f64 = 0.11;
/// A band or a line with less of its partition's variance joins a neighbour.
const LEAST_BAND: f64 = 0.015;
const LEAST_LINE: f64 = 0.002;
const BEARING_STEP_DEG: f64 = 2.0;
const WIDEST_DEG: f64 = 32.0;
/// A band from further round than this, or this many times longer or shorter, is another system of waves.
const OTHER_BEARING_DEG: f64 = 25.0;
const OTHER_PERIOD: [f64; 2] = [1.35, 3.0];
const RINGS_PER_LINE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Random waves about a frequency, with this standard deviation of direction in degrees.
    Band(f64),
    /// One sine wave of a random sea, with its phase in 2⁻³² turns.
    Line(u32),
    /// One sine wave that stays a sine wave in open water.
    Regular,
}

#[derive(Debug, Clone)]
pub(crate) struct Component {
    pub frequency_hz: f64,
    pub from_deg: f64,
    pub form: Form,
    /// A band's variance in each cascade.
    pub variances_m2: [f64; MOVING_CASCADES],
    /// A line's.
    pub line_m2: f64,
}

/// Waves that are worth a bake of their own on a coast.
#[derive(Debug, Clone, Copy)]
pub(crate) struct System {
    pub variance_m2: f64,
    pub period_s: f64,
    pub from_deg: f64,
    pub spread_deg: f64,
}

impl Component {
    pub fn regular(table: &Regular) -> Self {
        Self::line(1.0 / table.period_s, table.from_deg, Form::Regular, table.height_m * table.height_m / 8.0)
    }

    fn line(frequency_hz: f64, from_deg: f64, form: Form, line_m2: f64) -> Self {
        Self { frequency_hz, from_deg: from_deg.rem_euclid(360.0), form, variances_m2: [0.0; MOVING_CASCADES], line_m2 }
    }

    pub fn variance_m2(&self) -> f64 {
        self.variances_m2.iter().sum::<f64>() + self.line_m2
    }

    pub fn spread_deg(&self) -> f64 {
        if let Form::Band(spread_deg) = self.form { spread_deg } else { 0.0 }
    }

    /// The same for the same waves at any height.
    pub fn identity(&self) -> u64 {
        let form = match self.form {
            Form::Band(spread_deg) => spread_deg.to_bits(),
            Form::Line(start) => start.into(),
            Form::Regular => u64::MAX,
        };
        hash_of([self.frequency_hz.to_bits(), (self.from_deg + 0.0).to_bits(), form])
    }

    pub fn system(&self, variance_m2: f64) -> System {
        System {
            variance_m2,
            period_s: 1.0 / self.frequency_hz,
            from_deg: self.from_deg,
            spread_deg: self.spread_deg(),
        }
    }

    pub fn is_same_waves(&self, other: &Self) -> bool {
        (self.frequency_hz, self.from_deg, self.form) == (other.frequency_hz, other.from_deg, other.form)
    }
}

/// Adds a share of each of `more`. The same waves stay one component.
pub(super) fn add_to(components: &mut Vec<Component>, more: &[Component], share: f64) {
    for added in more.iter().filter(|added| added.variance_m2() * share > 0.0) {
        let index = components.iter().position(|own| own.is_same_waves(added)).unwrap_or_else(|| {
            components.push(Component { variances_m2: [0.0; MOVING_CASCADES], line_m2: 0.0, ..*added });
            components.len() - 1
        });
        let own = &mut components[index];
        own.variances_m2.iter_mut().zip(added.variances_m2).for_each(|(own, added)| *own += added * share);
        own.line_m2 += added.line_m2 * share;
    }
}

fn rung_hz(rung: usize) -> f64 {
    MIDDLE_HZ * libm::exp2((rung as f64 - (RUNGS / 2) as f64) / RUNGS_PER_OCTAVE)
}

/// The partition on the ladder. Each ring's share is multiplied by `scale_m2`.
pub(super) fn bands_of(partition: &Partition, rings: &[Ring], scale_m2: f64) -> Vec<Component> {
    let (mut shares, mut moments, mut rung) = ([[0.0; MOVING_CASCADES]; RUNGS], [DVec2::ZERO; RUNGS], 0);
    let edges_hz: [f64; RUNGS] = std::array::from_fn(|rung| (rung_hz(rung) * rung_hz(rung + 1)).sqrt());
    for (ring, (share, spreading)) in rings.iter().zip(&partition.rings).filter(|(_, (share, _))| *share > 0.0) {
        rung += edges_hz[rung..RUNGS - 1].partition_point(|edge_hz| *edge_hz < ring.frequency_hz);
        shares[rung].iter_mut().zip(ring.shares).for_each(|(sum, in_cascade)| *sum += share * in_cascade);
        moments[rung] += spreading.first_moment() * (share * ring.shares[..MOVING_CASCADES].iter().sum::<f64>());
    }
    let totals = shares.map(|shares| shares.iter().sum::<f64>());
    let sharpened: [f64; RUNGS] = std::array::from_fn(|rung| {
        let beside = totals[rung.saturating_sub(1)] + totals[(rung + 1).min(RUNGS - 1)];
        (totals[rung] + SHARPENING * (2.0 * totals[rung] - beside)).max(0.0)
    });
    let whole: f64 = totals.iter().sum();
    let kept = Vec::from_iter((0..RUNGS).filter(|rung| sharpened[*rung] > LEAST_BAND * whole));
    let band = |rung: &usize| {
        let moment = moments[*rung] / totals[*rung];
        // Kuik's spread, in steps of half an octave.
        let spread_deg = (2.0 * (1.0 - moment.length())).max(1e-4).sqrt().to_degrees().min(WIDEST_DEG);
        Component {
            frequency_hz: rung_hz(*rung),
            from_deg: ((bearing_of(-moment) / BEARING_STEP_DEG).round() * BEARING_STEP_DEG).rem_euclid(360.0),
            form: Form::Band(libm::exp2((2.0 * libm::log2(spread_deg)).round() / 2.0)),
            variances_m2: [0.0; MOVING_CASCADES],
            line_m2: 0.0,
        }
    };
    let mut bands = Vec::from_iter(kept.iter().map(band));
    for rung in (0..RUNGS).filter(|rung| totals[*rung] > 0.0) {
        let Some(nearest) = (0..kept.len()).min_by_key(|index| kept[*index].abs_diff(rung)) else { break };
        // No rung gives up everything, or a cascade that only it has would be handed to nobody.
        let scale_m2 = scale_m2 * (sharpened[rung] / totals[rung]).max(0.01);
        bands[nearest].variances_m2.iter_mut().zip(shares[rung]).for_each(|(sum, share)| *sum += share * scale_m2);
    }
    bands
}

/// The strongest band's system, and the strongest of those that are unlike it.
pub(super) fn systems_of(bands: &[Component]) -> impl Iterator<Item = System> {
    let strongest = |is_candidate: &dyn Fn(&Component) -> bool| {
        let candidates = || bands.iter().filter(|band| is_candidate(band));
        let found = candidates().max_by(|a, b| a.variance_m2().total_cmp(&b.variance_m2()));
        found.map(|band| band.system(candidates().map(Component::variance_m2).sum()))
    };
    let first = strongest(&|_| true);
    let second = first.and_then(|first| {
        let is_unlike = |band: &Component| {
            let (turn_deg, ratio) = (band.from_deg - first.from_deg, band.frequency_hz * first.period_s);
            ((turn_deg + 180.0).rem_euclid(360.0) - 180.0).abs() > OTHER_BEARING_DEG
                || !(1.0 / OTHER_PERIOD[0]..OTHER_PERIOD[1]).contains(&ratio)
        };
        strongest(&is_unlike).filter(|second| second.variance_m2 > 0.1 * first.variance_m2)
    });
    first.into_iter().chain(second)
}

/// A long-crested partition as sine waves. Their frequencies are jittered, so that their sum never repeats.
pub(super) fn lines_of(partition: &Partition, spread_deg: f64, modes: &Modes) -> Vec<Component> {
    let stream = random_bits(modes.seed, u64::MAX - 7);
    let moving = modes.rings.iter().take_while(|ring| ring.shares[..MOVING_CASCADES].iter().any(|share| *share > 0.0));
    let shares = Vec::from_iter(partition.rings.iter().zip(moving).map(|((share, _), _)| *share));
    let (mut lines, mut gathered, whole) = (Vec::<Component>::new(), 0.0, shares.iter().sum::<f64>());
    for (index, (shares, rings)) in (0..).zip(shares.chunks(RINGS_PER_LINE).zip(modes.rings.chunks(RINGS_PER_LINE))) {
        gathered += shares.iter().sum::<f64>() / whole.max(f64::MIN_POSITIVE);
        if gathered > LEAST_LINE {
            let ([jitter, turns], middle) = (scattered(stream, index).to_array(), &rings[rings.len() / 2]);
            lines.push(Component::line(
                middle.frequency_hz + jitter * middle.width_hz,
                partition.peak_from_deg + spread_deg * 2.0_f64.sqrt() * libm::sin(TAU * turns),
                Form::Line(random_bits(!stream, index) as u32),
                std::mem::take(&mut gathered) * partition.variance_m2(),
            ));
        }
    }
    lines.last_mut().into_iter().for_each(|last| last.line_m2 += gathered * partition.variance_m2());
    lines
}
