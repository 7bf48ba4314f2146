//! Adding events to a sea, and taking them away.

use super::Sea;
use super::events::Event;
use crate::preset::tables::{Calm, Typed};
use crate::{Error, Result, Time};

impl Sea {
    /// This sea with one more event. That takes microseconds, and changes nothing outside the event's
    /// [`span`](Event::span) or its reach. Peers get the same bytes in whatever order they add events, and one that is
    /// added twice counts once. A retuned sea keeps it, but the preset does not gain it.
    ///
    /// ```
    /// use waterline::{Preset, Sea, Time, events::Splash, glam::DVec2};
    ///
    /// let still = Sea::new(&Preset::from_toml("[water]\nsea_drop_m = 0")?)?;
    /// let splash = Splash { time: Time::from_secs(2), at: DVec2::ZERO, radius_m: 3.0, depth_m: 1.5, maker: 0 };
    /// let height_m = still.with_event(splash)?.at(splash.time).height_at(splash.at);
    /// assert!((height_m + 1.5).abs() < 1e-3);
    /// # Ok::<(), waterline::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is out of the range of its preset key, or there are 512 calms and whirlpools already.
    pub fn with_event(&self, event: impl Into<Event>) -> Result<Self> {
        self.with_events([event.into()])
    }

    /// As [`with_event`](Self::with_event), for each.
    pub fn with_events(&self, events: impl IntoIterator<Item = Event>) -> Result<Self> {
        let (mut sea, most) = (self.clone(), 2 * Calm::TABLE.most_repeats());
        for event in events {
            event.check()?;
            sea.events.insert(event, false);
        }
        if sea.events.standing_hash() != self.events.standing_hash() && sea.events.standing().count() > most {
            return Err(Error::input("events", format!("the limit is {most} calms and whirlpools")));
        }
        Ok(sea)
    }

    /// Every event that it holds: the preset's, those that were added, and any that its bodies have made.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.events().chain(self.made.events())
    }

    /// This sea without one event.
    #[must_use]
    pub fn without_event(&self, event: &Event) -> Self {
        let mut sea = self.clone();
        [&mut sea.events, &mut sea.made].into_iter().for_each(|log| log.remove(event));
        sea
    }

    /// This sea without the events that are spent by `time`. From then on it gives the same bytes.
    #[must_use]
    pub fn without_events_before(&self, time: Time) -> Self {
        let mut sea = self.clone();
        [&mut sea.events, &mut sea.made].into_iter().for_each(|log| log.drop_spent(time));
        sea
    }

    /// Rolls back: this sea without the events that start at `time` or later. Keeping an older sea does that too.
    #[must_use]
    pub fn without_events_from(&self, time: Time) -> Self {
        self.events()
            .filter(|event| event.span().start >= time)
            .fold(self.clone(), |sea, event| sea.without_event(event))
    }

    /// With these in place of whatever bodies had made in it.
    #[cfg(feature = "bodies")]
    pub(crate) fn with_made(&self, made: super::events::Log) -> Self {
        let mut sea = self.clone();
        sea.made = made;
        sea
    }

    /// With all its events somewhere else, and later.
    #[cfg(any(all(feature = "cli", feature = "render"), test))]
    pub(crate) fn with_events_moved(&self, by_m: glam::DVec2, later: Time) -> Self {
        let mut sea = Self { events: Default::default(), made: Default::default(), ..self.clone() };
        self.events().for_each(|event| sea.events.insert(event.clone().moved(by_m, later), false));
        sea
    }
}
