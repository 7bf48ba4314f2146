//! Splashes, wakes, calms, whirlpools and rogue waves.

use std::mem::MaybeUninit;

use model::Time;
use model::events::{Calm, Event, HullSize, Rogue, Splash, Wake, Whirlpool};

use crate::arguments::{copy_out, give, given, items};
use crate::sea::Sea;
use crate::status::{Fault, Outcome, Status, guarded};
use crate::vectors::Point;

/// Where a hull's middle is at one time.
#[repr(C)]
pub struct Fix {
    pub time_us: i64,
    pub at: Point,
}

fn add<E: Into<Event>>(sea: Option<&mut Sea>, event: impl FnOnce() -> Outcome<E>) -> Status {
    guarded(|| {
        given!(sea);
        sea.0 = sea.0.with_event(event()?)?;
        Ok(())
    })
}

/// Adds a cavity that collapses into rings. Peers get the same water in whatever order they add events.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_add_splash(
    sea: Option<&mut Sea>,
    time_us: i64,
    at: Point,
    radius_m: f64,
    depth_m: f64,
) -> Status {
    add(sea, || Ok(Splash { time: Time::from_micros(time_us), at: at.into(), radius_m, depth_m, maker: 0 }))
}

/// Adds the waves of a hull whose whole track is known, at two or more rising times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_add_wake(
    sea: Option<&mut Sea>,
    track: *const Fix,
    fix_count: usize,
    length_m: f64,
    beam_m: f64,
    draft_m: f64,
) -> Status {
    add(sea, || {
        let fixes = unsafe { items("track", track, fix_count) }?;
        let track = fixes.iter().map(|fix| (Time::from_micros(fix.time_us), fix.at.into())).collect();
        Ok(Wake { track, size: HullSize { length_m, beam_m, draft_m }, maker: 0 })
    })
}

/// Adds a place that `keeps` only a share of the waves and the wind: within `radius_m` of one point, or of a polygon.
/// An `edge_m` of 0 gives a soft edge an eighth as wide as the calm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_add_calm(
    sea: Option<&mut Sea>,
    start_us: i64,
    end_us: i64,
    outline: *const Point,
    point_count: usize,
    radius_m: f64,
    edge_m: f64,
    keeps: f64,
) -> Status {
    add(sea, || {
        let outline = unsafe { items("outline", outline, point_count) }?.iter().map(|&point| point.into()).collect();
        Ok(Calm { outline, radius_m, edge_m, keeps, during: Time::from_micros(start_us)..Time::from_micros(end_us) })
    })
}

/// Adds a funnel, whose swirl is fastest at `radius_m`. It turns clockwise, unless `speed_mps` is negative.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_add_whirlpool(
    sea: Option<&mut Sea>,
    start_us: i64,
    end_us: i64,
    at: Point,
    radius_m: f64,
    speed_mps: f64,
) -> Status {
    let during = Time::from_micros(start_us)..Time::from_micros(end_us);
    add(sea, || Ok(Whirlpool { at: at.into(), radius_m, speed_mps, during }))
}

/// Adds a group of waves that focuses into one crest, `crest_m` above the sea at that time and place.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_add_rogue(
    sea: Option<&mut Sea>,
    time_us: i64,
    at: Point,
    crest_m: f64,
    period_s: f64,
    from_deg: f64,
) -> Status {
    add(sea, || Ok(Rogue { time: Time::from_micros(time_us), at: at.into(), crest_m, period_s, from_deg }))
}

/// Adds an event that a peer of the same release has sent, from any language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_add_event(sea: Option<&mut Sea>, bytes: *const u8, size: usize) -> Status {
    add(sea, || Ok(Event::from_bytes(unsafe { items("bytes", bytes, size) }?)?))
}

/// How many events a sea holds.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_sea_event_count(sea: Option<&Sea>, count: Option<&mut MaybeUninit<usize>>) -> Status {
    guarded(|| {
        given!(sea, count);
        give(count, sea.0.events().count())
    })
}

/// One of them as bytes, to send. With a capacity of 0, only the size is given. One that is added twice counts once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waterline_sea_event(
    sea: Option<&Sea>,
    index: usize,
    buffer: *mut u8,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| {
        given!(sea, size);
        let event = sea.0.events().nth(index).ok_or_else(|| Fault::argument("index", "is past the last event"))?;
        unsafe { copy_out(&event.to_bytes(), buffer, capacity, size) }
    })
}
