//! A game server with no GPU. It steers a boat on the sea that its clients draw, takes the time from its own tick
//! count, and rolls back when a player's input arrives late.
//!
//! `cargo run --example server --no-default-features`

use std::collections::VecDeque;

use waterline::afloat::{Fittings, Foil, Hull, Motion};
use waterline::glam::{DQuat, DVec3, Vec3Swizzles, dvec3};
use waterline::{Preset, Sea, Surface, Time};

const TICKS_PER_S: i64 = 30;
const TICK_S: f64 = 1.0 / TICKS_PER_S as f64;
const MASS_KG: f64 = 6000.0;
const THRUST_N: f64 = 3000.0;
/// How many ticks can be taken back.
const KEPT_TICKS: usize = 8;

/// A tick's snapshot is the dear part, and no input changes it. So it is kept, with the boat as it was before that tick.
struct Tick {
    surface: Surface,
    boat: Motion,
}

fn step(hull: &Hull, Tick { surface, boat }: &Tick, rudder_deg: f64) -> Motion {
    let foils =
        [Foil::blade(dvec3(0.0, -1.0, 0.5), 2.0, 0.8), Foil::blade(dvec3(0.0, -1.0, 3.8), 0.6, 2.0).turned(rudder_deg)];
    let fittings = Fittings { foils: &foils, force: boat.rotation * DVec3::NEG_Z * THRUST_N, torque: DVec3::ZERO };
    let inertia = hull.inertia(MASS_KG);
    let impulse = hull.fitted_impulse(surface, boat, (MASS_KG, inertia), &fittings, TICK_S);
    // Your physics engine does this. `position` is the mesh's origin, but `velocity` and the impulse are the centre of
    // mass's, and the boat turns about that.
    boat.after(&impulse, MASS_KG, hull.centre_of_mass(), inertia, TICK_S)
}

fn main() -> waterline::Result<()> {
    let preset = std::env::args().nth(1).map_or_else(|| Preset::built_in("gale"), Preset::load)?;
    let sea = Sea::new(&preset)?;
    println!("Clients must have the fingerprint {:016x}", sea.fingerprint());

    // Its engine is low and aft.
    let hull = Hull::cuboid(dvec3(3.0, 1.5, 8.0))?.with_centre_of_mass(dvec3(0.0, -0.45, 0.3));
    let (mut boat, mut rudder_deg) = (Motion::at_rest(DVec3::Y * 3.0, DQuat::IDENTITY), 0.0);
    let mut kept = VecDeque::new();
    for tick in 0..=20 * TICKS_PER_S {
        if tick == 10 * TICKS_PER_S {
            // Word comes that the helm went over five ticks ago. Those ticks are stepped again.
            let (late, before) = (kept.len() - 5, boat);
            (rudder_deg, boat) = (25.0, kept.get(late).map_or(boat, |then: &Tick| then.boat));
            for then in kept.range_mut(late..) {
                then.boat = boat;
                boat = step(&hull, then, rudder_deg);
            }
            println!(
                "Rolled back 5 ticks, which moved the boat {:.1} mm",
                1000.0 * boat.position.distance(before.position)
            );
        }
        let now = Tick { surface: sea.at(Time::from_micros(tick * 1_000_000 / TICKS_PER_S)), boat };
        if tick % (2 * TICKS_PER_S) == 0 {
            let (seconds, water_m) = (now.surface.time().as_secs(), now.surface.height_at(boat.position.xz()));
            println!("{seconds:4} s  boat {:6.2} m  water {water_m:6.2} m", boat.position.y);
        }
        boat = step(&hull, &now, rudder_deg);
        kept.push_back(now);
        kept.drain(..kept.len().saturating_sub(KEPT_TICKS));
    }
    Ok(())
}
