use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec2, Vec3Swizzles, dvec3};

use super::*;
use crate::testing::{FAR, assert_near, sea};
use crate::{Sea, Time};

const G: f64 = 9.81;

/// The simplest engine: velocities first, then poses.
struct Float {
    hull: Hull,
    mass_kg: f64,
    motion: Motion,
}

impl Float {
    fn new(size_m: DVec3, mass_kg: f64, height_m: f64) -> Self {
        let motion = Motion::at_rest(DVec3::Y * height_m, DQuat::IDENTITY);
        Self { hull: Hull::cuboid(size_m).unwrap(), mass_kg, motion }
    }

    fn centre(&self) -> DVec3 {
        self.motion.position + self.motion.rotation * self.hull.centre_of_mass()
    }

    fn inertia(&self) -> DMat3 {
        let turn = DMat3::from_quat(self.motion.rotation);
        turn * self.hull.inertia(self.mass_kg) * turn.transpose()
    }

    fn step(&mut self, surface: &Surface, seconds: f64) {
        let impulse = self.hull.impulse(surface, &self.motion, self.mass_kg, self.hull.inertia(self.mass_kg), seconds);
        self.motion.velocity += impulse.linear / self.mass_kg - DVec3::Y * G * seconds;
        self.motion.angular_velocity += self.inertia().inverse() * impulse.angular;
        let centre = self.centre() + self.motion.velocity * seconds;
        self.motion.rotation =
            (DQuat::from_scaled_axis(self.motion.angular_velocity * seconds) * self.motion.rotation).normalize();
        self.motion.position = centre - self.motion.rotation * self.hull.centre_of_mass();
    }

    fn run(&mut self, surface: &Surface, seconds: u32, rate_hz: u32) {
        (0..seconds * rate_hz).for_each(|_| self.step(surface, 1.0 / f64::from(rate_hz)));
    }

    fn energy_j(&self) -> f64 {
        let Motion { velocity, angular_velocity: spin, .. } = self.motion;
        self.mass_kg * (G * self.centre().y + 0.5 * velocity.length_squared()) + 0.5 * spin.dot(self.inertia() * spin)
    }
}

fn still() -> Surface {
    sea("", &["water.sea_drop_m=0"]).at(Time::ZERO)
}

fn streaming(speed_mps: f64) -> Sea {
    sea(
        "",
        &[
            "water.sea_drop_m=0",
            "current.season=spring",
            "current.speed_mps=0",
            &format!("current.steady_mps={speed_mps}"),
        ],
    )
}

#[test]
fn a_box_floats_at_its_draft_and_heaves_at_its_period() {
    let (still, mut float) = (still(), Float::new(dvec3(2.0, 0.5, 1.0), 512.5, 0.05));
    float.hull = float.hull.with_drag(Drag { added_mass: 0.0, ..Drag::default() });
    let mut sinkings_s = Vec::new();
    for step in 0..900 {
        let before_m = float.motion.position.y;
        float.step(&still, 1.0 / 60.0);
        if before_m > 0.0 && float.motion.position.y <= 0.0 {
            sinkings_s.push((f64::from(step) + before_m / (before_m - float.motion.position.y)) / 60.0);
        }
    }
    assert_near((sinkings_s[4] - sinkings_s[0]) / 4.0, TAU * (0.25 / G).sqrt(), 0.02 * 1.003);
    assert_near(0.25 - float.motion.position.y, 0.25, 1e-4);
}

#[test]
fn a_sunken_sphere_starts_as_if_half_its_water_went_with_it() {
    let (rings, sides) = (24, 48);
    let vertex = |index: u32| {
        let (down, round) =
            (PI * f64::from(index / sides) / f64::from(rings), TAU * f64::from(index % sides) / f64::from(sides));
        dvec3(down.sin() * round.cos(), down.cos(), down.sin() * round.sin())
    };
    let quad = |index: u32| {
        let next = index - index % sides + (index + 1) % sides;
        [[index, next, index + sides], [next, next + sides, index + sides]]
    };
    let vertices: Vec<DVec3> = (0..(rings + 1) * sides).map(vertex).collect();
    let hull = Hull::new(&vertices, &(0..rings * sides).flat_map(quad).collect::<Vec<_>>()).unwrap();
    assert_near(hull.volume_m3(), 4.0 / 3.0 * PI, 0.04);
    assert_near(hull.inertia(1.0).x_axis.x, 0.4, 0.004);
    let mut float = Float { mass_kg: 2.0 * 1025.0 * hull.volume_m3(), hull, ..Float::new(DVec3::ONE, 1.0, -9.0) };
    float.step(&still(), 0.001);
    assert_near(float.motion.velocity.y / 0.001, -G * (2.0 - 1.0) / (2.0 + 0.5), 0.01);
}

#[test]
fn a_beamy_hull_rights_itself_a_top_heavy_one_capsizes_and_a_dense_one_sinks() {
    let after = |mass_kg: f64, centre_m: f64, heel: f64| {
        let mut float = Float::new(dvec3(2.0, 0.6, 4.0), mass_kg, 0.0);
        float.hull = float.hull.with_centre_of_mass(DVec3::Y * centre_m);
        float.motion.rotation = DQuat::from_rotation_z(heel);
        float.run(&still(), 30, 60);
        ((float.motion.rotation * DVec3::Y).y, float.motion.position.y)
    };
    assert!(after(2000.0, 0.0, 0.9).0 > 0.9999);
    assert!(after(2000.0, 1.6, 0.05).0 < -0.999);
    assert!(after(1.03 * 1025.0 * 4.8, 0.0, 0.0).1 < -5.0);
}

#[test]
fn a_light_cube_dropped_spinning_settles_at_any_rate_and_never_gains_energy() {
    for (rate_hz, added_mass) in [30, 60, 240].into_iter().flat_map(|rate_hz| [(rate_hz, 0.0), (rate_hz, 1.0)]) {
        let (still, mut cube) = (still(), Float::new(DVec3::ONE, 20.0, 10.0));
        cube.hull = cube.hull.with_drag(Drag { added_mass, ..Drag::default() });
        cube.motion.angular_velocity = dvec3(3.0, -2.0, 5.0);
        let at_first_j = cube.energy_j();
        for _ in 0..20 * rate_hz {
            cube.step(&still, 1.0 / f64::from(rate_hz));
            assert!(cube.energy_j() < at_first_j, "{rate_hz} Hz");
        }
        assert_near(0.5 - cube.motion.position.y, 20.0 / 1025.0, 5e-5);
        assert!((cube.motion.rotation.inverse() * DVec3::Y).abs().max_element() > 1.0 - 1e-8);
    }
}

#[test]
fn no_mass_or_step_sends_a_body_higher_than_it_fell_from() {
    let (still, mut random) = (still(), fastrand::Rng::with_seed(7));
    for _ in 0..60 {
        let size_m = DVec3::from([(); 3].map(|()| 0.1 + 2.0 * random.f64()));
        let mut float = Float::new(size_m, size_m.element_product() * 10_f64.powf(3.0 * random.f64()), 6.0);
        float.motion.rotation = DQuat::from_scaled_axis(DVec3::from([(); 3].map(|()| random.f64())));
        let seconds = [1.0 / 240.0, 1.0 / 30.0, 0.25][random.usize(..3)];
        for _ in 0..600 {
            float.step(&still, seconds);
            assert!(float.centre().y < 6.0, "{size_m} of {} kg at {seconds} s", float.mass_kg);
        }
    }
}

#[test]
fn nothing_explodes_in_a_hurricane() {
    let (sea, bodies) =
        (sea("hurricane", &[]), [(DVec3::ONE, 20.0), (dvec3(2.0, 0.5, 1.0), 512.5), (dvec3(4.0, 2.0, 15.0), 3e4)]);
    let mut floats = bodies.map(|(size_m, mass_kg)| Float::new(size_m, mass_kg, 10.0));
    floats[1].motion.position += dvec3(FAR.x, 0.0, FAR.y);
    for step in 0..1800 {
        let surface = sea.at(Time::from_secs(f64::from(step) / 30.0));
        for float in &mut floats {
            float.step(&surface, 1.0 / 30.0);
            let clearance_m = float.centre().y - surface.height_at(float.centre().xz());
            let Motion { velocity, angular_velocity: spin, .. } = float.motion;
            // The light cube is blown along, but by nothing faster than the wind.
            assert!(velocity.length() < sea.wind_mps.length() && spin.length() < 40.0, "{velocity} {spin}");
            assert!(step < 150 || clearance_m.abs() < 8.0, "{clearance_m} m from the water");
        }
    }
}

#[test]
fn towing_through_still_water_is_mooring_in_a_current() {
    let hull = Hull::cuboid(dvec3(2.0, 0.5, 1.0)).unwrap().with_drag(Drag { windage: 0.0, ..Drag::default() });
    let (moored, stream) = (Motion::at_rest(DVec3::ZERO, DQuat::IDENTITY), streaming(2.0).at(Time::ZERO));
    assert_near(stream.current_at(DVec2::ZERO).x, 2.0, 1e-6);
    let towed = hull.forces(&still(), &Motion { velocity: DVec3::X * -2.0, ..moored });
    let moored = hull.forces(&stream, &moored);
    assert!(towed.force.distance(moored.force) < 1e-2 && towed.torque.distance(moored.torque) < 1e-2);
    // A bluff body's drag coefficient is a little over 1.
    assert_near(towed.force.x / (0.5 * 1025.0 * 0.25 * 4.0), 1.15, 0.1);
}

#[test]
fn a_small_float_goes_round_with_the_water_and_the_wind_blows_it_along() {
    let (swell, mut float) = (sea("", &["swell.0.height_m=2"]), Float::new(DVec3::splat(0.4), 40.0, 0.0));
    // Dropped, it would tumble off in a direction of its own.
    let start = swell.at(Time::ZERO).sample_at(DVec2::ZERO);
    (float.motion.position.y, float.motion.velocity) = (start.height, start.velocity);
    let (mut slips, mut speeds) = (0.0, 0.0);
    for step in 0..900 {
        let surface = swell.at(Time::from_secs(f64::from(step) / 30.0));
        float.step(&surface, 1.0 / 30.0);
        let water = surface.sample_at(float.centre().xz()).velocity * f64::from(step > 300);
        (slips, speeds) =
            (slips + water.distance(float.motion.velocity) * f64::from(step > 300), speeds + water.length());
    }
    assert!(slips < 0.12 * speeds, "{slips} of {speeds}");

    let (windy, mut float) = (
        sea("", &["wind.speed_mps=10", "wind.fetch_km=0.01", "wind.gustiness=0"]),
        Float::new(dvec3(1.0, 0.5, 1.0), 256.0, 0.0),
    );
    float.run(&windy.at(Time::ZERO), 60, 30);
    // Measured leeways run from 0.75% of the wind, for a drum, to 3.15% for a skiff.
    assert!((0.075..0.315).contains(&float.motion.velocity.x), "{}", float.motion.velocity);
}

#[test]
fn a_mesh_that_is_not_a_hull_is_told_why() {
    let corners = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z, DVec3::NAN];
    let good = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    for inward in 0..=4 {
        let mut faces = good;
        faces[..inward].iter_mut().for_each(|face| face.reverse());
        let hull = Hull::new(&corners, &faces).unwrap();
        let load = hull.forces(&still(), &Motion::at_rest(DVec3::Y * -5.0, DQuat::IDENTITY));
        assert_near(load.submerged_m3, 1.0 / 6.0, 1e-9);
        assert!(load.torque.length() < 1e-6);
    }
    for (last, expected) in
        [([1, 1, 3], "is not closed: 3 edges"), ([1, 2, 9], "names vertex 9"), ([1, 2, 4], "vertex 4 at [NaN")]
    {
        let error = Hull::new(&corners, &[good[0], good[1], good[2], last]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(Hull::cuboid(dvec3(1.0, 0.0, 1.0)).unwrap_err().to_string().contains("no volume"));
}
