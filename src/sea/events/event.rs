//! What holds for every kind of event: when it lasts, what it may hold, and its bytes.

use std::ops::Range;

use glam::{DVec2, dvec2};

use super::kinds::{Calm, Event, HullSize, Rogue, Splash, Stride, Wake, Whirlpool};
use super::{focus, ring_table};
use crate::preset::Values;
use crate::preset::key::{Kind, MAX_LIST_LENGTH};
use crate::preset::tables::{self, FASTEST_WAKE_MPS, MOST_CORNERS, Table, Typed, WIDEST_CALM_M};
use crate::{Error, Result, Time, saved};

/// The maker of wakes that are only shaded.
pub(crate) const PICTURED: u32 = u32::MAX;

/// By the range of a preset's key of that name.
fn within(table: &Table, name: &str, value: f64) -> Result<()> {
    let key = table.keys.iter().find(|key| key.name == name).expect("the table has that key");
    match key.kind {
        Kind::Number { min, max, .. } | Kind::List { min, max } if !(min..=max).contains(&value) => {
            Err(Error::input(table.name, format!("`{name}` must be from {min} to {max}, not {value}")))
        }
        _ => Ok(()),
    }
}

impl Event {
    /// It changes nothing outside this time.
    pub fn span(&self) -> Range<Time> {
        match self {
            Self::Splash(splash) => splash.time..splash.time + Time::from_secs(ring_table::life_s(splash.radius_m)),
            Self::Wake(Wake { track, size, .. }) => {
                let [first, last] = [track.first(), track.last()].map(|end| end.map_or(Time::ZERO, |end| end.0));
                first..last + size.life()
            }
            Self::Stride(Stride { time, size, .. }) => *time..*time + size.stride() + size.stride() + size.life(),
            Self::Calm(Calm { during, .. }) | Self::Whirlpool(Whirlpool { during, .. }) => during.clone(),
            Self::Rogue(rogue) => {
                let half = Time::from_secs(focus::GATHERING_PERIODS * rogue.period_s);
                rogue.time - half..rogue.time + half
            }
        }
    }

    /// A few dozen bytes, for another peer of the same release. It works with any `serde` format too.
    pub fn to_bytes(&self) -> Vec<u8> {
        saved::bytes_of("event", self)
    }

    /// # Errors
    /// If the bytes are damaged or from another release, or a value is out of its range.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        saved::state_in("event", bytes).and_then(|event: Self| event.check().map(|()| event))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let sized =
            |size: &HullSize| vec![("length_m", size.length_m), ("beam_m", size.beam_m), ("draft_m", size.draft_m)];
        let (table, places, times, numbers) = match self {
            Self::Splash(Splash { time, at, radius_m, depth_m, .. }) => {
                (&tables::Splash::TABLE, vec![*at], vec![*time], vec![("radius_m", *radius_m), ("depth_m", *depth_m)])
            }
            Self::Wake(Wake { track, size, .. }) => {
                let (times, places) = track.iter().copied().unzip();
                (&tables::Wake::TABLE, places, times, sized(size))
            }
            Self::Stride(Stride { time, at, size, .. }) => (&tables::Wake::TABLE, vec![*at], vec![*time], sized(size)),
            Self::Calm(Calm { outline, radius_m, edge_m, keeps, .. }) => (
                &tables::Calm::TABLE,
                outline.clone(),
                vec![],
                vec![("radius_m", *radius_m), ("edge_m", *edge_m), ("keeps", *keeps)],
            ),
            Self::Whirlpool(Whirlpool { at, radius_m, speed_mps, .. }) => {
                (&tables::Whirlpool::TABLE, vec![*at], vec![], vec![("radius_m", *radius_m), ("speed_mps", *speed_mps)])
            }
            Self::Rogue(Rogue { time, at, crest_m, period_s, from_deg }) => (
                &tables::Rogue::TABLE,
                vec![*at],
                vec![*time],
                vec![("crest_m", *crest_m), ("period_s", *period_s), ("from_deg", *from_deg)],
            ),
        };
        let located = places.iter().flat_map(|at| [("x_m", at.x), ("z_m", at.y)]);
        let timed = times.iter().map(|time| ("time_s", time.as_secs()));
        located.chain(timed).chain(numbers).try_for_each(|(name, value)| within(table, name, value))?;
        self.fault().map_or(Ok(()), |cause| Err(Error::input(table.name, cause)))
    }

    /// Of those that span its values.
    fn fault(&self) -> Option<String> {
        let is_leg = |pair: &[(Time, DVec2)]| {
            pair[0].0 < pair[1].0
                && pair[0].1.distance(pair[1].1) <= FASTEST_WAKE_MPS * (pair[1].0 - pair[0].0).as_secs()
        };
        match self {
            Self::Splash(Splash { maker: PICTURED, .. })
            | Self::Wake(Wake { maker: PICTURED, .. })
            | Self::Stride(Stride { maker: PICTURED, .. }) => Some(format!("`maker` must be under {PICTURED}")),
            Self::Wake(Wake { track, .. })
                if !(2..=MAX_LIST_LENGTH).contains(&track.len()) || !track.windows(2).all(is_leg) =>
            {
                Some(format!(
                    "its track needs from 2 to {MAX_LIST_LENGTH} points at rising times, and at most {FASTEST_WAKE_MPS} m/s"
                ))
            }
            Self::Stride(stride)
                if ![stride.velocity_mps, stride.current_mps].iter().all(|flow| flow.length() <= FASTEST_WAKE_MPS) =>
            {
                Some(format!("its speed must be at most {FASTEST_WAKE_MPS} m/s"))
            }
            Self::Calm(Calm { outline, .. })
                if !(1..=MOST_CORNERS).contains(&outline.len())
                    || outline.iter().any(|corner| corner.distance(outline[0]) > WIDEST_CALM_M) =>
            {
                Some(format!(
                    "its outline needs from 1 to {MOST_CORNERS} points, within {WIDEST_CALM_M} m of the first"
                ))
            }
            _ => self.span().is_empty().then(|| "it must end later than it starts".to_owned()),
        }
    }

    /// The same, somewhere else and later.
    #[cfg(any(all(feature = "cli", feature = "render"), test))]
    pub(crate) fn moved(mut self, by_m: DVec2, later: Time) -> Self {
        match &mut self {
            Self::Splash(Splash { time, at, .. })
            | Self::Stride(Stride { time, at, .. })
            | Self::Rogue(Rogue { time, at, .. }) => {
                (*time, *at) = (*time + later, *at + by_m);
            }
            Self::Wake(wake) => wake.track.iter_mut().for_each(|(time, at)| (*time, *at) = (*time + later, *at + by_m)),
            Self::Calm(Calm { outline, during, .. }) => {
                outline.iter_mut().for_each(|corner| *corner += by_m);
                *during = during.start + later..during.end + later;
            }
            Self::Whirlpool(Whirlpool { at, during, .. }) => {
                (*at, *during) = (*at + by_m, during.start + later..during.end + later)
            }
        }
        self
    }

    /// Those of a preset's tables.
    pub(super) fn listed_in(values: &Values) -> impl Iterator<Item = Self> {
        let points = |xs: &[f64], zs: &[f64]| Vec::from_iter(xs.iter().zip(zs).map(|(x, z)| dvec2(*x, *z)));
        let during = |from_s: f64, until_s: f64| Time::from_secs(from_s)..Time::from_secs(until_s);
        let splashes = values.all().map(|tables::Splash { time_s, x_m, z_m, radius_m, depth_m }| {
            Splash { time: Time::from_secs(time_s), at: dvec2(x_m, z_m), radius_m, depth_m, maker: 0 }.into()
        });
        let wakes = values.all().map(move |tables::Wake { time_s, x_m, z_m, length_m, beam_m, draft_m }| {
            let track = time_s.into_iter().map(Time::from_secs).zip(points(&x_m, &z_m)).collect();
            Wake { track, size: HullSize { length_m, beam_m, draft_m }, maker: 0 }.into()
        });
        let calms = values.all().map(move |table: tables::Calm| {
            let (outline, radius_m) = match points(&table.polygon_x_m, &table.polygon_z_m) {
                corners if corners.is_empty() => (vec![dvec2(table.x_m, table.z_m)], table.radius_m),
                corners => (corners, 0.0),
            };
            Calm {
                outline,
                radius_m,
                edge_m: table.edge_m,
                keeps: table.keeps,
                during: during(table.time_s, table.until_s),
            }
            .into()
        });
        let whirlpools =
            values.all().map(move |tables::Whirlpool { x_m, z_m, radius_m, speed_mps, time_s, until_s }| {
                Whirlpool { at: dvec2(x_m, z_m), radius_m, speed_mps, during: during(time_s, until_s) }.into()
            });
        let rogues = values.all().map(|tables::Rogue { time_s, x_m, z_m, crest_m, period_s, from_deg }| {
            Rogue { time: Time::from_secs(time_s), at: dvec2(x_m, z_m), crest_m, period_s, from_deg }.into()
        });
        splashes.chain(wakes).chain(calms).chain(whirlpools).chain(rogues)
    }
}
