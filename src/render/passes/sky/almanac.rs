//! Where the sun, the moon and the stars are: from the sky table, or from a date and a place by the Astronomical
//! Almanac's low-precision formulas, which are good to 0.01° for the sun and 0.3° for the moon.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, dvec3};

use crate::preset::tables::{Location, Root, Sky};
use crate::sea::math::{smoothstep, toward};
use crate::{Preset, Time};

/// Noon on the first day of 2000.
const J2000_UNIX_S: f64 = 946_728_000.0;
/// The sky is baked, so it moves in steps. In this time the sun goes a sixtieth of its own width.
const STEP_US: i64 = 2_000_000;
/// Above the air.
const FULL_MOON_LUX: f64 = 0.31;
const MOON_PARALLAX_DEG: f64 = 0.95;
/// Each term's size in degrees, its phase, and its degrees in a century.
const MOON_LONGITUDE: [[f64; 3]; 6] = [
    [6.29, 135.0, 477_198.87],
    [-1.27, 259.3, -413_335.36],
    [0.66, 235.7, 890_534.22],
    [0.21, 269.9, 954_397.74],
    [-0.19, 357.5, 35_999.05],
    [-0.11, 186.5, 966_404.03],
];
const MOON_LATITUDE: [[f64; 3]; 4] =
    [[5.13, 93.3, 483_202.02], [0.28, 228.2, 960_400.89], [-0.28, 318.3, 6003.15], [-0.17, 217.6, -407_332.21]];

#[derive(Debug, Clone, Copy)]
pub(super) struct Almanac {
    /// Unit vectors toward each.
    pub sun: DVec3,
    pub moon: DVec3,
    /// The way that the moon's lit side faces, and its illuminance above the air.
    pub moon_faces: DVec3,
    pub moon_lux: f64,
    /// From the world's axes to the stars'.
    pub to_stars: DQuat,
}

/// Just short of overhead, so that it always has a bearing.
pub(super) fn direction_of(elevation_deg: f64, bearing_deg: f64) -> DVec3 {
    let (rise, level) = libm::sincos(elevation_deg.clamp(-89.99, 89.99).to_radians());
    let ahead = toward(bearing_deg) * level;
    dvec3(ahead.x, rise, ahead.y)
}

impl Almanac {
    pub fn new(preset: &Preset, time: Time) -> Self {
        match preset.values.all::<Location>().next() {
            None => Self::placed(&preset.values.one()),
            Some(location) => {
                let stepped_s = Time::from_micros(time.as_micros().div_euclid(STEP_US) * STEP_US).as_secs();
                Self::dated(preset.values.one::<Root>().epoch.as_second() as f64 + stepped_s, &location)
            }
        }
    }

    /// With the sun where a host has it.
    pub fn lit_from(preset: &Preset, way: DVec3) -> Self {
        let [rise, bearing] = [libm::atan2(way.y, libm::hypot(way.x, way.z)), libm::atan2(way.x, -way.z)];
        Self::placed(&Sky {
            sun_elevation_deg: rise.to_degrees(),
            sun_bearing_deg: bearing.to_degrees(),
            ..preset.values.one()
        })
    }

    fn placed(sky: &Sky) -> Self {
        let moon = direction_of(sky.moon_elevation_deg, sky.moon_bearing_deg);
        // A waxing moon is lit from the lower right.
        let right = moon.cross(DVec3::Y).normalize();
        let (sine, cosine) = libm::sincos(TAU * sky.moon_phase);
        let moon_faces = moon * cosine + right * (0.8 * sine) + moon.cross(right) * (0.6 * sine.abs());
        Self {
            sun: direction_of(sky.sun_elevation_deg, sky.sun_bearing_deg),
            moon,
            moon_faces,
            moon_lux: moon_lux(moon, moon_faces) * smoothstep(2.0, -4.0, sky.sun_elevation_deg),
            to_stars: DQuat::from_rotation_x(0.8),
        }
    }

    fn dated(unix_s: f64, location: &Location) -> Self {
        let (days, sine) = ((unix_s - J2000_UNIX_S) / 86_400.0, |degrees: f64| libm::sin(degrees.to_radians()));
        let (centuries, anomaly_deg) = (days / 36_525.0, 357.528 + 0.985_600_3 * days);
        let sum = |terms: &[[f64; 3]]| -> f64 {
            terms.iter().map(|[size, phase, rate]| size * sine(phase + rate * centuries)).sum()
        };
        let sidereal_deg = 280.460_618 + 360.985_647_366 * days + location.longitude_deg;
        // The stars' z is the pole, and their x the equinox. The first turn takes the world's up to x and its north to z.
        let to_stars = DQuat::from_rotation_z(sidereal_deg.to_radians())
            * DQuat::from_rotation_y(-location.latitude_deg.to_radians())
            * DQuat::from_axis_angle(dvec3(1.0, 1.0, 0.0).normalize(), PI);
        let from_ecliptic = to_stars.conjugate() * DQuat::from_rotation_x((23.439 - 4e-7 * days).to_radians());
        let place = |longitude_deg: f64, latitude_deg: f64| {
            let level = sine(latitude_deg + 90.0);
            from_ecliptic * dvec3(level * sine(longitude_deg + 90.0), level * sine(longitude_deg), sine(latitude_deg))
        };
        let sun = place(280.46 + 0.985_647_4 * days + 1.915 * sine(anomaly_deg) + 0.02 * sine(2.0 * anomaly_deg), 0.0);
        let moon = place(218.32 + 481_267.881 * centuries + sum(&MOON_LONGITUDE), sum(&MOON_LATITUDE));
        let moon = (moon - DVec3::Y * sine(MOON_PARALLAX_DEG)).normalize();
        Self { sun: refracted(sun), moon: refracted(moon), moon_faces: sun, moon_lux: moon_lux(moon, sun), to_stars }
    }
}

/// Allen's law of the phase angle.
fn moon_lux(moon: DVec3, faces: DVec3) -> f64 {
    let phase_deg = (-moon).angle_between(faces).to_degrees();
    FULL_MOON_LUX * libm::exp10(-0.4 * (0.026 * phase_deg + 4e-9 * phase_deg.powi(4)))
}

/// Sæmundsson's formula, which fades out below the horizon.
fn refracted(way: DVec3) -> DVec3 {
    let elevation_deg = libm::asin(way.y.clamp(-1.0, 1.0)).to_degrees();
    let seen_deg = elevation_deg.max(-1.0);
    let lift_deg = 0.017 / libm::tan((seen_deg + 10.3 / (seen_deg + 5.11)).to_radians());
    let bearing_deg = crate::sea::math::bearing_of(glam::dvec2(way.x, way.z));
    direction_of(elevation_deg + lift_deg * smoothstep(-4.0, -1.0, elevation_deg), bearing_deg)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_near, preset};

    fn seen_from([latitude_deg, longitude_deg]: [f64; 2], date: &str) -> Almanac {
        let sets = [("epoch", date.to_owned()), ("location.latitude_deg", latitude_deg.to_string())];
        let mut preset = preset("", &[&format!("location.longitude_deg={longitude_deg}")]);
        sets.into_iter().for_each(|(key, value)| preset.set(key, value).unwrap());
        Almanac::new(&preset, Time::ZERO)
    }

    fn degrees_between(a: DVec3, b: DVec3) -> f64 {
        a.angle_between(b).to_degrees()
    }

    #[test]
    fn the_sun_is_where_published_tables_have_it() {
        // The worked example of NREL's Solar Position Algorithm.
        let golden = seen_from([39.742_476, -105.1786], "2003-10-17T19:30:30Z");
        assert!(degrees_between(golden.sun, direction_of(90.0 - 50.111_62, 194.340_24)) < 0.05, "{golden:?}");
        // At a solstice's noon it stands due north of Sydney, 23.44° south of the equator.
        let sydney = seen_from([-33.87, 151.21], "2024-12-21T01:53:15Z");
        assert!(degrees_between(sydney.sun, direction_of(90.0 - 33.87 + 23.44, 0.0)) < 0.1, "{sydney:?}");
    }

    #[test]
    fn the_moon_covers_the_sun_in_one_eclipse_and_is_full_in_another() {
        let dallas = seen_from([32.78, -96.8], "2024-04-08T18:42:39Z");
        assert!(degrees_between(dallas.sun, dallas.moon) < 0.3 && dallas.moon_lux < 1e-3, "{dallas:?}");
        // The moon was overhead here at the middle of the lunar eclipse of 14 March 2025.
        let pacific = seen_from([2.68, -102.25], "2025-03-14T06:58:47Z");
        assert!(degrees_between(pacific.moon, DVec3::Y) < 0.5, "{pacific:?}");
        assert_near(pacific.moon_lux, FULL_MOON_LUX, 0.01);
    }

    #[test]
    fn a_hosts_sun_is_where_it_says() {
        for way in [dvec3(-3.0, 4.0, 4.0), dvec3(0.2, -0.1, -1.0), DVec3::Y] {
            assert!(degrees_between(Almanac::lit_from(&preset("", &[]), way).sun, way) < 0.02, "{way}");
        }
    }

    #[test]
    fn a_half_moon_gives_about_a_tenth_of_a_full_ones_light() {
        let lux = |phase: f64| {
            Almanac::new(&preset("", &["sky.sun_elevation_deg=-30", &format!("sky.moon_phase={phase}")]), Time::ZERO)
                .moon_lux
        };
        assert!([0.25, 0.75].into_iter().all(|phase| (0.08..0.12).contains(&(lux(phase) / lux(0.5)))));
    }
}
