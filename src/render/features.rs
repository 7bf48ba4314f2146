//! What a frame has, as shaders' overrides. Code that a frame cannot reach then costs it nothing, and a pipeline has
//! variants only for the overrides that it imports.

use super::frame::Frame;
use super::passes::sky::mist::is_misty;
use crate::Quality;
use crate::preset::tables::{Lamp, Typed};
use crate::sea::Conditions;
use crate::sea::events::Event;

/// Its twin is `shaders/features.wesl`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Features {
    pub quality: Quality,
    /// There is a terrain.
    pub coastal: bool,
    /// Some of the water flows.
    pub flowing: bool,
    /// Some of the waves are lines, which no tile holds.
    pub lined: bool,
    /// Some event is alive.
    pub stirred: bool,
    /// There is fog or rain at some time.
    pub misty: bool,
    /// There are lamps.
    pub lamplit: bool,
    /// The wind makes whitecaps.
    pub foamy: bool,
    /// There is a map of wakes and shadows, and a mirror picture.
    pub afloat: bool,
    /// Something is drawn before the water, and shows through it.
    pub solid: bool,
    /// That includes a host's scene.
    pub hosted: bool,
}

impl Features {
    /// With only those that the sea and the lamps decide.
    pub fn lasting(sea: &Conditions, frame: &Frame<'_>) -> Self {
        let swirls = sea.stirred.logs[0].standing().any(|event| matches!(event, Event::Whirlpool(_)));
        let (coastal, flowing) = (sea.coast.is_some(), sea.currents.is_some() || sea.has_rivers() || swirls);
        Self {
            quality: frame.quality,
            misty: is_misty(&sea.preset),
            lamplit: !frame.lamps.is_empty() || !sea.preset.values.of(&Lamp::TABLE).is_empty(),
            coastal,
            flowing,
            lined: sea.spectral.has_lines(),
            stirred: sea.passing().is_some() || sea.stirred.standing.is_some(),
            foamy: false,
            afloat: false,
            solid: coastal,
            hosted: false,
        }
    }

    /// Every set that play can lead to from this one.
    pub fn reachable(self) -> impl Iterator<Item = Self> {
        let with = move |bits: u8| {
            let [foamy, afloat, solid, hosted, stirred] = [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
            Self { foamy, afloat, solid: solid || afloat || hosted || self.coastal, hosted, stirred, ..self }
        };
        (0..32).map(with)
    }

    pub fn overrides(self) -> [(&'static str, f64); 14] {
        [
            ("FINE", f64::from(self.quality > Quality::Low)),
            ("FINER", f64::from(self.quality > Quality::Medium)),
            ("SLOPE_TAPS", self.quality.pick([1.0, 2.0, 4.0, 8.0])),
            ("REFLECTION_TAPS", self.quality.pick([1.0, 2.0, 2.0, 5.0])),
            ("COASTAL", self.coastal.into()),
            ("FLOWING", self.flowing.into()),
            ("LINED", self.lined.into()),
            ("STIRRED", self.stirred.into()),
            ("MISTY", self.misty.into()),
            ("LAMPLIT", self.lamplit.into()),
            ("FOAMY", self.foamy.into()),
            ("AFLOAT", self.afloat.into()),
            ("SOLID", self.solid.into()),
            ("HOSTED", self.hosted.into()),
        ]
    }
}
