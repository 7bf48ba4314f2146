//! A sea with its bodies, where this build has them.

#[cfg(feature = "bodies")]
use crate::bodies::Bodies;
use crate::render::Frame;
use crate::{Camera, Result, Sea, Time};

pub(super) struct Scene<'a> {
    sea: &'a Sea,
    #[cfg(feature = "bodies")]
    bodies: Bodies,
}

#[cfg(feature = "bodies")]
impl<'a> Scene<'a> {
    /// Refuses at once a `last` time that a shard could not replay up to.
    pub fn new(sea: &'a Sea, first: Time, last: Time) -> Result<Self> {
        let bodies = super::simulate::launch(sea, first)?;
        bodies.check_replay(bodies.reached(), last)?;
        Ok(Self { sea, bodies })
    }

    pub fn frame(&mut self, time: Time, camera: Camera) -> Result<Frame<'_>> {
        self.bodies.advance_to(time)?;
        Ok(Frame { bodies: Some(&self.bodies), ..Frame::new(self.sea, time, camera) })
    }
}

#[cfg(not(feature = "bodies"))]
impl<'a> Scene<'a> {
    pub fn new(sea: &'a Sea, _: Time, _: Time) -> Result<Self> {
        if sea.preset().values.all::<crate::preset::tables::Body>().next().is_some() {
            super::output::tell("warning: this build lacks the feature `bodies`, so it draws none");
        }
        Ok(Self { sea })
    }

    pub fn frame(&mut self, time: Time, camera: Camera) -> Result<Frame<'_>> {
        Ok(Frame::new(self.sea, time, camera))
    }
}
