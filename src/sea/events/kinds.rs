//! Each kind of event, as plain data.

use std::ops::Range;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Time;

/// Something that disturbs the water, for a time and within a reach.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its type")]
pub enum Event {
    Splash(Splash),
    Wake(Wake),
    Stride(Stride),
    Calm(Calm),
    Whirlpool(Whirlpool),
    Rogue(Rogue),
}

/// A cavity that collapses into rings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Splash {
    /// When it opens.
    pub time: Time,
    /// As x and z, in metres.
    pub at: DVec2,
    /// Of the cavity.
    pub radius_m: f64,
    /// Of the cavity, at its middle.
    pub depth_m: f64,
    /// The number of the hull that made it, and so does not feel it; or 0.
    pub maker: u32,
}

/// A hull as its wake knows it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HullSize {
    /// At its waterline.
    pub length_m: f64,
    /// At its waterline.
    pub beam_m: f64,
    /// Under its waterline.
    pub draft_m: f64,
}

/// The waves of a hull whose whole track is known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wake {
    /// Where its middle is, as x and z, at two or more rising times.
    pub track: Vec<(Time, DVec2)>,
    /// Of the hull.
    pub size: HullSize,
    /// The number of the hull that makes it, and so does not feel it; or 0.
    pub maker: u32,
}

/// A second or so of the wake of a hull whose future is not known. A [`Wash`](crate::afloat::Wash) makes them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    pub(crate) time: Time,
    /// Where the hull is expected one stride later, and how it and the water then move.
    pub(crate) at: DVec2,
    pub(crate) velocity_mps: DVec2,
    pub(crate) current_mps: DVec2,
    pub(crate) size: HullSize,
    pub(crate) maker: u32,
}

/// A place in which waves, ripples and wind are damped.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calm {
    /// A circle's middle, or a polygon's corners, as x and z.
    pub outline: Vec<DVec2>,
    /// How far past that it reaches in full.
    pub radius_m: f64,
    /// The width of the soft edge outside that. 0 gives an eighth of its own width.
    pub edge_m: f64,
    /// The share of the waves' height, and of the wind, that is left inside.
    pub keeps: f64,
    /// It comes on, and goes off, in the first and the last 8 s of this.
    pub during: Range<Time>,
}

/// A funnel, and the swirl round it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Whirlpool {
    /// As x and z, in metres.
    pub at: DVec2,
    /// Where the swirl is fastest.
    pub radius_m: f64,
    /// Of the swirl there: clockwise from above, or anticlockwise if it is negative.
    pub speed_mps: f64,
    /// It comes on, and goes off, in the first and the last 8 s of this.
    pub during: Range<Time>,
}

/// A group of waves that focuses into one high crest, and disperses.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rogue {
    /// When it is highest. It gathers for ten periods before that.
    pub time: Time,
    /// As x and z, in metres.
    pub at: DVec2,
    /// How far its crest then stands above the sea there.
    pub crest_m: f64,
    /// At the peak of its spectrum.
    pub period_s: f64,
    /// The bearing that it comes from.
    pub from_deg: f64,
}

macro_rules! into_events {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Event {
            fn from(event: $kind) -> Self {
                Self::$kind(event)
            }
        }
    )*};
}
into_events!(Splash, Wake, Stride, Calm, Whirlpool, Rogue);

impl HullSize {
    /// How long its waves last.
    pub(crate) fn life(&self) -> Time {
        Time::from_secs((14.0 * self.length_m.sqrt()).clamp(8.0, 180.0))
    }

    /// A hull's course and speed count as steady for this long.
    pub(crate) fn stride(&self) -> Time {
        Time::from_micros(500_000 << [9.0, 16.0, 50.0].partition_point(|length_m| *length_m < self.length_m))
    }
}
