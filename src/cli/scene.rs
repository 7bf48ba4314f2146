//! A sea with its bodies, where this build has them.

#[cfg(feature = "bodies")]
use crate::bodies::Bodies;
use crate::render::{Frame, Hit};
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

    /// `views` are the time and the camera of this frame and of the one before. The preset may put them on a body.
    pub fn frame(&mut self, views: [(Time, Camera); 2]) -> Result<Frame<'_>> {
        self.bodies.advance_to(views[0].0)?;
        let [now, before] =
            views.map(|(time, camera)| Frame::new(self.sea, time, self.bodies.mounted(camera, views[0].0 - time)));
        Ok(Frame { bodies: Some(&self.bodies), previous: Some(before.viewpoint()), ..now })
    }

    pub fn labels(frame: &Frame<'_>, size: glam::UVec2, hits: &[Option<Hit>]) -> serde_json::Value {
        frame.bodies.map(|bodies| super::labels::of_bodies(bodies, &frame.camera, size, hits)).unwrap_or_default()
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

    pub fn frame(&mut self, views: [(Time, Camera); 2]) -> Result<Frame<'_>> {
        let [now, before] = views.map(|(time, camera)| Frame::new(self.sea, time, camera));
        Ok(Frame { previous: Some(before.viewpoint()), ..now })
    }

    pub fn labels(_: &Frame<'_>, _: glam::UVec2, _: &[Option<Hit>]) -> serde_json::Value {
        serde_json::json!([])
    }
}
