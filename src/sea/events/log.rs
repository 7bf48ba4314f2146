//! A set of events that is cheap to clone and to add to, in an order that depends only on what they hold.

use rpds::RedBlackTreeMapSync;
use xxhash_rust::xxh3::xxh3_128;

use super::kinds::Event;
use crate::Time;

/// When an event ends, and a hash of it.
pub(super) type Rank = (Time, u128);

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub event: Event,
    pub start: Time,
    /// It is one of the preset's tables.
    pub is_listed: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Log {
    /// Splashes, wakes and rogues; and calms and whirlpools, which currents and winds must find quickly.
    parts: [RedBlackTreeMapSync<Rank, Entry>; 2],
    /// The sum of each part's hashes.
    sums: [u64; 2],
}

fn place_of(event: &Event) -> (usize, Rank) {
    let is_standing = matches!(event, Event::Calm(_) | Event::Whirlpool(_));
    (is_standing.into(), (event.span().end, xxh3_128(&postcard::to_stdvec(event).expect("it is plain data"))))
}

impl Log {
    /// One that it holds already counts once.
    pub fn insert(&mut self, event: Event, is_listed: bool) {
        let (part, rank) = place_of(&event);
        if !self.parts[part].contains_key(&rank) {
            self.parts[part].insert_mut(rank, Entry { start: event.span().start, event, is_listed });
            self.sums[part] = self.sums[part].wrapping_add(rank.1 as u64);
        }
    }

    pub fn remove(&mut self, event: &Event) {
        self.take(place_of(event));
    }

    fn take(&mut self, (part, rank): (usize, Rank)) {
        if self.parts[part].remove_mut(&rank) {
            self.sums[part] = self.sums[part].wrapping_sub(rank.1 as u64);
        }
    }

    /// Drops those that have ended by `time`.
    pub fn drop_spent(&mut self, time: Time) {
        for part in 0..2 {
            while let Some(rank) = self.parts[part].first().map(|(rank, _)| *rank).filter(|rank| rank.0 <= time) {
                self.take((part, rank));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.iter().all(RedBlackTreeMapSync::is_empty)
    }

    pub fn hash(&self) -> u64 {
        self.sums[0].wrapping_add(self.sums[1])
    }

    pub fn standing_hash(&self) -> u64 {
        self.sums[1]
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.entries().map(|entry| &entry.event)
    }

    pub fn standing(&self) -> impl Iterator<Item = &Event> {
        self.parts[1].values().map(|entry| &entry.event)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.parts.iter().flat_map(RedBlackTreeMapSync::values)
    }

    /// The splashes, wakes and rogues that are alive at `time`.
    pub(super) fn passing_at(&self, time: Time) -> impl Iterator<Item = (&Rank, &Event)> {
        let unspent = self.parts[0].range((time, u128::MAX)..);
        unspent.filter(move |(_, entry)| entry.start <= time).map(|(rank, entry)| (rank, &entry.event))
    }
}
