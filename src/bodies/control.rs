//! What a program can do with bodies: find, add, remove, steer, push, save and restore them.

use glam::DVec3;

use super::body::{Body, BodyState};
use super::crew::Helm;
use super::engine::{Engine, STEP_S};
use super::fleet::{Bodies, Clock};
use crate::afloat::Motion;
use crate::preset::tables;
use crate::sea::events::Event;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Error, Preset, Result, saved};

/// What an inertial measurement unit at a body's origin reads, in the axes of the body's file.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// In radians a second.
    pub angular_velocity: DVec3,
    /// In m/s². At rest it is 9.81 upward.
    pub acceleration: DVec3,
}

impl Bodies {
    /// Each body's number. Those of the preset count its tables from 0, one that is added gets the next, and none is
    /// ever given twice.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = usize> {
        self.all.iter().map(|body| body.state.number)
    }

    /// The number of the body that has this `name`.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.all.iter().find(|body| !name.is_empty() && body.state.table.name == name).map(|body| body.state.number)
    }

    /// One body's part of [`motions`](Self::motions).
    pub fn motion(&self, number: usize) -> Option<Motion> {
        self.motions().nth(self.index_of(number).ok()?)
    }

    /// In the order of their [`numbers`](Self::numbers).
    pub fn readings(&self) -> impl ExactSizeIterator<Item = Reading> {
        self.motions().zip(&self.all).map(|(motion, Body { design, state })| {
            let [before, after] = state
                .motions
                .map(|then| then.velocity - then.angular_velocity.cross(then.rotation * design.hull.centre_of_mass()));
            let (felt, to_own) = ((after - before) / STEP_S + DVec3::Y * GRAVITY_MPS2, motion.rotation.conjugate());
            Reading { angular_velocity: to_own * motion.angular_velocity, acceleration: to_own * felt }
        })
    }

    /// Lets one more body go, at the next step, and gives its number. `keys` are those of a `[[body]]` table.
    ///
    /// # Errors
    /// If they are not valid, the name is taken, or as [`new`](Self::new). Nothing then changes.
    pub fn add(&mut self, keys: &str) -> Result<usize> {
        let preset = Preset::from_toml(&format!("[[body]]\n{keys}"))?;
        let table: tables::Body = preset.values.one();
        if self.named(&table.name).is_some() {
            return Err(Error::input("body", format!("another is called `{:.60}` already", table.name)));
        }
        let number = self.launch(table, &self.sea.at(self.reached()))?;
        self.clock.is_edited = true;
        Ok(number)
    }

    /// # Errors
    /// If no body has that number.
    pub fn remove(&mut self, number: usize) -> Result<()> {
        let handle = self.edited(number)?.handle;
        self.engine.remove(handle);
        self.all.retain(|body| body.state.number != number);
        Ok(())
    }

    /// Takes a body's helm from the next step on, which casts off any mooring. None gives it back to its table.
    ///
    /// # Errors
    /// If no body has that number, or the throttle or the rudder is not a number.
    pub fn steer(&mut self, number: usize, helm: Option<Helm>) -> Result<()> {
        if helm.is_some_and(|helm| helm.throttle.is_nan() || helm.rudder.is_nan()) {
            return Err(Error::input("helm", "the throttle and the rudder must be numbers from -1 to 1"));
        }
        self.edited(number)?.crew.taken = helm;
        Ok(())
    }

    /// Gives a body an impulse in newton seconds during the next step, at a point in the world.
    ///
    /// # Errors
    /// If no body has that number, or either vector is not finite.
    pub fn push(&mut self, number: usize, impulse: DVec3, at: DVec3) -> Result<()> {
        if !(impulse.is_finite() && at.is_finite()) {
            return Err(Error::input("push", "the impulse and its place must be finite"));
        }
        let centre = self.all[self.index_of(number)?].design.hull.centre_of_mass();
        let BodyState { motions: [_, motion], pushed, .. } = self.edited(number)?;
        *pushed = [pushed[0] + impulse, pushed[1] + (at - motion.position - motion.rotation * centre).cross(impulse)];
        Ok(())
    }

    /// Their whole state, with contacts and wakes, but not their sea or their files. Within one process, `clone` is quicker.
    pub fn save(&self) -> Vec<u8> {
        let (states, made) =
            (Vec::from_iter(self.all.iter().map(|body| &body.state)), Vec::from_iter(self.sea.made.events()));
        saved::bytes_of("bodies", &(&self.clock, &self.engine, states, made))
    }

    /// Takes up what [`save`](Self::save) gave, here or in another process. In the same sea they go on to the bit as
    /// the saved ones would.
    ///
    /// # Errors
    /// If the bytes are damaged or from another release, or a body's file cannot be read. Nothing then changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let (clock, engine, states, made): (Clock, Engine, Vec<BodyState>, Vec<Event>) =
            saved::state_in("bodies", bytes)?;
        let body = |state: BodyState| Ok(Body { design: self.designs.design_of(&state.table, &self.sea)?, state });
        self.all = states.into_iter().map(body).collect::<Result<_>>()?;
        (self.clock, self.engine, self.sea.made) = (clock, engine, Default::default());
        made.into_iter().for_each(|event| self.sea.made.insert(event, false));
        Ok(())
    }

    pub(crate) fn index_of(&self, number: usize) -> Result<usize> {
        let found = self.all.binary_search_by_key(&number, |body| body.state.number);
        found.map_err(|_| Error::input(format!("body.{number}"), "there is no body with that number"))
    }

    fn edited(&mut self, number: usize) -> Result<&mut BodyState> {
        let index = self.index_of(number)?;
        self.clock.is_edited = true;
        Ok(&mut self.all[index].state)
    }
}
