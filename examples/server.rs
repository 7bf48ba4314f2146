//! A game server with no GPU. It floats a hull on the sea that its clients draw, and takes the time
//! from its own tick count.
//!
//! `cargo run --example server --no-default-features`

use waterline::afloat::{Hull, Motion};
use waterline::glam::{DMat3, DQuat, DVec3, Vec3Swizzles, dvec3};
use waterline::{Preset, Sea, Time};

const TICKS_PER_S: i64 = 30;
const MASS_KG: f64 = 6000.0;

fn main() -> waterline::Result<()> {
    let preset = std::env::args().nth(1).map_or_else(|| Preset::built_in("gale"), Preset::load)?;
    let sea = Sea::new(&preset)?;
    println!("Clients must have the fingerprint {:016x}", sea.fingerprint());

    // A box's centre of mass is its origin, which keeps the step below short.
    let hull = Hull::cuboid(dvec3(3.0, 1.5, 8.0))?;
    let (inertia, seconds) = (hull.inertia(MASS_KG), 1.0 / TICKS_PER_S as f64);
    let mut boat = Motion::at_rest(DVec3::Y * 3.0, DQuat::IDENTITY);
    for tick in 0..=20 * TICKS_PER_S {
        let now = sea.at(Time::from_micros(tick * 1_000_000 / TICKS_PER_S));
        if tick % (2 * TICKS_PER_S) == 0 {
            println!(
                "{:4} s  boat {:6.2} m  water {:6.2} m",
                now.time().as_secs(),
                boat.position.y,
                now.height_at(boat.position.xz())
            );
        }
        let impulse = hull.impulse(&now, &boat, MASS_KG, inertia, seconds);

        // Your physics engine does the rest.
        let turn = DMat3::from_quat(boat.rotation);
        boat.velocity += impulse.linear / MASS_KG + DVec3::NEG_Y * 9.81 * seconds;
        boat.angular_velocity += turn * inertia.inverse() * turn.transpose() * impulse.angular;
        boat.position += boat.velocity * seconds;
        boat.rotation = (DQuat::from_scaled_axis(boat.angular_velocity * seconds) * boat.rotation).normalize();
    }
    Ok(())
}
