//! Turns a hull's motion into the events that it makes: its wake, and the splashes of its impacts.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::hull::{Hull, Impulse, Motion};
use crate::preset::tables::FASTEST_WAKE_MPS;
#[cfg(any(feature = "bodies", feature = "render"))]
use crate::sea::events::Wake;
use crate::sea::events::{Event, HullSize, Splash, Stride};
use crate::sea::sample::SEA_WATER_KGPM3;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Surface, Time};

/// Slower than this through the water, a hull leaves no wake.
const UNDER_WAY_MPS: f64 = 0.7;
/// A hull that lands, or a bow that plunges, makes a splash above these speeds.
const LANDING_MPS: f64 = 1.2;
const SLAMMING_MPS: f64 = 1.7;
/// The share of an impact's energy that goes into rings. It is far below 1, so no two hulls can pump each other up.
const RINGING: f64 = 0.15;
/// A cavity's energy, over ρ g times the squares of its depth and its radius.
const CAVITY_ENERGY: f64 = 0.3;
/// How long its usual displacement is remembered.
const MEMORY_S: f64 = 2.0;

/// What a hull does to the water. Keep one with each hull, and roll it back with the hull.
///
/// ```
/// use waterline::afloat::{Hull, Motion, Wash};
/// use waterline::glam::{DQuat, dvec3};
/// use waterline::{Preset, Sea, Time};
///
/// let mut sea = Sea::new(&Preset::built_in("calm")?)?;
/// let (hull, mut wash) = (Hull::cuboid(dvec3(1.0, 1.0, 1.0))?.with_maker(1), Wash::default());
/// let mut motion = Motion::at_rest(dvec3(0.0, 5.0, 0.0), DQuat::IDENTITY);
/// for tick in 0..40 {
///     let (now, inertia) = (sea.at(Time::from_secs(tick as f64 / 30.0)), hull.inertia(300.0));
///     let impulse = hull.impulse(&now, &motion, 300.0, inertia, 1.0 / 30.0);
///     sea = sea.with_events(wash.step(&now, &hull, &motion, 300.0, &impulse))?;
///     motion = motion.after(&impulse, 300.0, hull.centre_of_mass(), inertia, 1.0 / 30.0);
/// }
/// assert_eq!(sea.events().count(), 1);
/// # Ok::<(), waterline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Wash {
    /// Of the last step, and of the next stride.
    times: Option<[Time; 2]>,
    /// At the last stride, if it was under way.
    course_mps: Option<DVec2>,
    usual_m3: f64,
    is_aloft: bool,
    /// How deep its bow was, and whether that has risen since it last slammed.
    bow: Option<(f64, bool)>,
}

fn size_of(hull: &Hull, mass_kg: f64) -> HullSize {
    let size_m = hull.mesh.size_m();
    let (length_m, beam_m) =
        ((0.88 * size_m.z.max(size_m.x)).clamp(0.1, 500.0), (0.85 * size_m.z.min(size_m.x)).clamp(0.02, 100.0));
    let draft_m = (mass_kg / (0.5 * SEA_WATER_KGPM3 * length_m * beam_m)).min(size_m.y).clamp(0.001, 30.0);
    HullSize { length_m, beam_m, draft_m }
}

fn middle_of(hull: &Hull, motion: &Motion) -> DVec3 {
    motion.position + motion.rotation * hull.mesh.bounds[0].midpoint(hull.mesh.bounds[1])
}

impl Wash {
    /// The events of one tick, to add to the sea. Give it what [`Hull::impulse`] was given, and what that gave.
    pub fn step(
        &mut self,
        surface: &Surface,
        hull: &Hull,
        motion: &Motion,
        mass_kg: f64,
        impulse: &Impulse,
    ) -> Vec<Event> {
        let (now, size, middle, wet_m3) =
            (surface.time(), size_of(hull, mass_kg), middle_of(hull, motion), impulse.submerged_m3);
        let [before, mut next] = self.times.filter(|[before, _]| *before <= now).unwrap_or([now; 2]);
        let (seconds, mut events) = ((now - before).as_secs(), Vec::new());
        let splash = |at: DVec2, radius_m: f64, moving_kg: f64, speed_mps: f64| {
            let radius_m =
                (radius_m * (1.0 + 0.3 * (speed_mps / (GRAVITY_MPS2 * radius_m).sqrt()).sqrt())).clamp(0.02, 100.0);
            let energy_j = RINGING * 0.5 * moving_kg * speed_mps * speed_mps;
            let depth_m = (energy_j / (CAVITY_ENERGY * SEA_WATER_KGPM3 * GRAVITY_MPS2)).sqrt() / radius_m;
            Event::from(Splash {
                time: now,
                at,
                radius_m,
                depth_m: depth_m.min(0.7 * radius_m).min(50.0),
                maker: hull.maker,
            })
        };

        let is_landing = self.is_aloft && wet_m3 > 0.6 * self.usual_m3;
        if is_landing && -motion.velocity.y > LANDING_MPS {
            let radius_m = 0.6 * (size.beam_m * size.length_m.min(2.0 * size.beam_m)).sqrt();
            events.push(splash(middle.xz(), radius_m, mass_kg, -motion.velocity.y));
            self.bow = None;
        }
        self.is_aloft = wet_m3 <= 0.35 * self.usual_m3 || (self.is_aloft && !is_landing);
        self.usual_m3 += (wet_m3 - self.usual_m3) * (seconds / MEMORY_S).min(1.0);

        if let Some(ahead) = self
            .course_mps
            .and_then(DVec2::try_normalize)
            .filter(|_| seconds > 0.0 && size.length_m > 2.0 * size.beam_m)
        {
            let keel = motion.rotation * if hull.mesh.size_m().z >= hull.mesh.size_m().x { DVec3::Z } else { DVec3::X };
            let bow = middle + keel * (0.36 * size.length_m * keel.xz().dot(ahead).signum());
            let depth_m = surface.height_for(bow.xz(), hull.maker) - bow.y;
            let (before_m, has_risen) = self.bow.unwrap_or((depth_m, false));
            let plunge_mps = (depth_m - before_m) / seconds;
            let slams =
                has_risen && plunge_mps > SLAMMING_MPS && !self.is_aloft && depth_m > -0.5 * hull.mesh.size_m().y;
            events.extend(slams.then(|| splash(bow.xz(), 0.35 * size.beam_m, 0.25 * mass_kg, plunge_mps)));
            self.bow = Some((depth_m, (has_risen && !slams) || plunge_mps < 0.0));
        }

        if now >= next {
            let time = if now - next < size.stride() { next } else { now };
            let is_afloat = self.usual_m3.max(wet_m3) > 0.0 && wet_m3 < 0.999 * hull.volume_m3();
            events.extend(self.stride(
                surface,
                Stride {
                    time,
                    at: middle.xz(),
                    velocity_mps: motion.velocity.xz(),
                    current_mps: DVec2::ZERO,
                    size,
                    maker: hull.maker,
                },
                is_afloat,
            ));
            next = time + size.stride();
        }
        self.times = Some([now, next]);
        // A hull that has left the world, or has blown up, makes nothing.
        events.retain(|event| event.check().is_ok());
        events
    }

    /// From one that has where the hull is now.
    fn stride(&mut self, surface: &Surface, now: Stride, is_afloat: bool) -> Option<Event> {
        let (before, current_mps) = (self.course_mps.take(), surface.current_at(now.at));
        let through_mps =
            Some(now.velocity_mps - current_mps).filter(|through| is_afloat && through.length() > UNDER_WAY_MPS);
        // What only goes round with the waves makes none of its own.
        let slip_mps = through_mps.map(|through| through - surface.velocity_for(now.at, now.maker).xz());
        if slip_mps.is_none_or(|slip| slip.length() <= UNDER_WAY_MPS) {
            self.bow = None;
            return None;
        }
        // It is expected to go on turning as it has been.
        let turn = before
            .map_or(0.0, |before| before.normalize_or_zero().perp_dot(now.velocity_mps.normalize_or_zero()))
            .clamp(-0.5, 0.5);
        let turned = |share: f64| DVec2::new(1.0, turn * share).normalize().rotate(now.velocity_mps);
        let ahead_s = (now.time + now.size.stride() - surface.time()).as_secs();
        self.course_mps = Some(now.velocity_mps);
        let velocity_mps = turned(1.0).clamp_length_max(0.99 * FASTEST_WAKE_MPS);
        Some(Stride { at: now.at + turned(0.5) * ahead_s, velocity_mps, current_mps, ..now }.into())
    }

    /// The wake of a hull that has come to where it is now in a straight line, at this velocity.
    #[cfg(feature = "bodies")]
    pub(crate) fn earlier(now: Time, hull: &Hull, motion: &Motion, mass_kg: f64, velocity_mps: DVec2) -> Event {
        let (size, middle) = (size_of(hull, mass_kg), middle_of(hull, motion).xz());
        let track =
            [now - size.life(), now + size.stride()].map(|time| (time, middle + velocity_mps * (time - now).as_secs()));
        Wake { track: track.into(), size, maker: hull.maker }.into()
    }

    /// The wake of a hull that is here now, and has been on this track.
    #[cfg(feature = "render")]
    pub(crate) fn along(now: Time, hull: &Hull, at: DVec2, past: &[(Time, DVec2)]) -> Option<Wake> {
        let (size, mut track) = (size_of(hull, 0.3 * SEA_WATER_KGPM3 * hull.volume_m3()), past.to_vec());
        track.retain(|(time, _)| (now - *time).as_secs() > 0.1);
        track.dedup_by(|later, earlier| later.0 <= earlier.0);
        let ((time, from), later) = (*track.last()?, size.stride() + size.stride());
        track.extend([(now, at), (now + later, at + (at - from) * (later.as_secs() / (now - time).as_secs()))]);
        let wake = Wake { track, size, maker: 0 };
        Event::from(wake.clone()).check().is_ok().then_some(Wake { maker: crate::sea::events::event::PICTURED, ..wake })
    }
}
