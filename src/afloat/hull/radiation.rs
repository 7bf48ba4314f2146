//! The water that a hull carries with it and the waves that it sends out, from the shape of its wet part.
//!
//! Both act on its motion relative to the water, which also gives the force of the waves that it diffracts. They are
//! those of the heave's natural period. The constants are fitted to a panel code's results for sixteen boxes,
//! ellipsoids, cylinders and boat hulls.

use std::f64::consts::PI;

use glam::{DMat2, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::response::{Response, Twist};
use super::wetting::Wetting;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// As a share of critical damping.
const MOST_DAMPING: f64 = 0.3;
/// A rolling hull makes few waves, but sheds eddies from its bilges. This floor gives it the 3 to 6% of critical damping
/// that bare hulls show.
const EDDIES: f64 = 0.28;

pub(super) struct Radiation {
    pub added_mass: Response,
    pub damping: Response,
    /// The rigid motion that fits the water's best, and the same for its acceleration.
    pub water: Twist,
    pub acceleration: Twist,
    /// Where the underside's middle is, its added mass in heave, and the power of the draft that this grows as.
    pub middle_m: DVec3,
    heave_kg: f64,
    displaced_kg: f64,
    growth: f64,
}

/// The variances along a spread's principal axes, the greater first, and the first axis.
fn principal(spread: DMat2) -> (DVec2, DVec2) {
    let (mean, lean) =
        (0.5 * (spread.x_axis.x + spread.y_axis.y), dvec2(0.5 * (spread.x_axis.x - spread.y_axis.y), spread.x_axis.y));
    let (apart, way) = (lean.length(), (lean + DVec2::X * lean.length()).try_normalize());
    (dvec2(mean + apart, mean - apart).max(DVec2::splat(1e-12)), way.unwrap_or(DVec2::Y))
}

/// An ellipsoid's added mass over its displacement, along each axis (Lamb), by Carlson's duplication.
fn ellipsoid(half_axes_m: DVec3) -> DVec3 {
    let (mut squares, mut sums, mut scale) = (half_axes_m * half_axes_m, DVec3::ZERO, 1.0);
    for _ in 0..6 {
        let roots = squares.map(f64::sqrt);
        let shift = roots.dot(roots.yzx());
        sums += 3.0 * scale / (roots * (squares + shift));
        (squares, scale) = (0.25 * (squares + shift), 0.25 * scale);
    }
    let means = (squares.element_sum() + 2.0 * squares) / 5.0;
    let factors = sums + scale / (means * means.map(f64::sqrt));
    // They sum to 1, which keeps a thin plate's last one from rounding to it.
    factors / (factors.yzx() + factors.zxy())
}

impl Radiation {
    /// None for a hull that is clear of the water.
    pub fn new(wetting: &Wetting<'_>) -> Option<Self> {
        let (volume_m3, plan, density) = (wetting.submerged_m3, wetting.underside, wetting.density_kgpm3);
        let area_m2 = Some(plan.y_axis.y).filter(|area_m2| *area_m2 > 1e-12 && volume_m3 > 1e-15)?;
        let middle = plan.y_axis.xz() / area_m2;
        let spread = DMat2::from_cols(
            plan.x_axis.xz() / area_m2 - middle * middle.x,
            plan.z_axis.xz() / area_m2 - middle * middle.y,
        );
        let (variances_m2, along) = principal(spread);
        let ways = [along, along.perp()].map(|way| dvec3(way.x, 0.0, way.y));
        // From 0 for a hull that cuts the surface everywhere, to 1 for one that is under it.
        let (waterplane_m2, mean_draft_m) = (wetting.waterplane_m2(), volume_m3 / area_m2);
        let sunk = (1.0 - waterplane_m2 / area_m2).clamp(0.0, 1.0);

        // The ellipsoid with the same plan and volume. The waterline's length tells twin hulls from one wide one.
        let (half_length_m, per_waterline_m) = (2.0 * variances_m2.x.sqrt(), area_m2 / wetting.waterline_m.max(1e-9));
        let whole_m = area_m2 / (PI * half_length_m);
        let half_beam_m = whole_m.min(per_waterline_m * (4.0 / PI + (2.0 - 4.0 / PI) * whole_m / half_length_m));
        let lamb = ellipsoid(dvec3(half_length_m, half_beam_m, 1.5 * mean_draft_m / (1.0 + sunk))) * volume_m3;
        // Afloat it is a plate's, and more for a deep full section or less for a deep fine one.
        let (fullness, depth) =
            ((mean_draft_m / wetting.draft_m).clamp(0.45, 1.0), mean_draft_m / (mean_draft_m + 0.5 * half_beam_m));
        let plate_m3 = area_m2 * per_waterline_m.min(0.8 * whole_m) * (0.85 + depth * (1.9 * fullness - 1.68));
        let heave_m3 = plate_m3 + (lamb.z - plate_m3) * sunk;
        let (heave_damping, wavenumber) = damping_of(waterplane_m2, volume_m3, heave_m3, variances_m2);

        let (mut added_mass, mut damping) = (Response::ZERO, Response::ZERO);
        let (middle_m, buoyancy_m) = (dvec3(middle.x, 0.0, middle.y), wetting.centre_of_buoyancy_m);
        added_mass.resist(middle_m, DVec3::Y, density * heave_m3);
        damping.resist(middle_m, DVec3::Y, density * heave_damping);
        // Water slips round the ends of a short body as it turns, and a short wave-maker's two sides cancel.
        let turning_m2 = |variance_m2: f64, across_m: f64| {
            1.25 * variance_m2 * variance_m2.sqrt() / (variance_m2.sqrt() + 0.6 * across_m)
        };
        // A round section that rolls about its metacentre moves no water, so that is where its sway is resisted.
        let round = (1.0 - (3.0 * fullness - 2.0).abs()) * (1.0 - sunk);
        let metacentre_m = variances_m2.y * waterplane_m2 / volume_m3;
        let pitch = (lamb.x, 0.0, 1.0);
        let roll = (lamb.y, metacentre_m * (0.37 + 0.6 * round), 0.92 - 0.75 * round);
        for (index, (level_m3, above_m, share)) in [pitch, roll].into_iter().enumerate() {
            let (way, variance_m2) = (ways[index], variances_m2[index]);
            let (axis, dipole) = (way.cross(DVec3::Y), 0.5 * wavenumber * wavenumber * variance_m2);
            let inertia_m5 = share * heave_m3 * turning_m2(variance_m2, half_beam_m) * (1.0 - 0.4 * sunk);
            let radiating = 1.3 * (dipole / (1.0 + dipole)).max(EDDIES);
            added_mass.resist(buoyancy_m + DVec3::Y * above_m, way, density * level_m3);
            added_mass.resist_turning(axis, density * inertia_m5);
            damping.resist_turning(axis, density * heave_damping * variance_m2 * radiating);
        }
        added_mass.resist_turning(
            DVec3::Y,
            0.7 * density * lamb.y * turning_m2(variances_m2.x - variances_m2.y, mean_draft_m + 1e-9),
        );

        let fitted = |sums: DVec3, level: DVec3| {
            let (mean, about_middle) = (sums.y / area_m2, sums.xz() / area_m2 - middle * (sums.y / area_m2));
            let tilt =
                |index: usize| ways[index].cross(DVec3::Y) * (ways[index].xz().dot(about_middle) / variances_m2[index]);
            let spin = tilt(0) + tilt(1);
            [(level - spin.cross(buoyancy_m)).with_y(mean - spin.cross(middle_m).y), spin]
        };
        Some(Self {
            added_mass,
            damping,
            water: fitted(wetting.rising[0], wetting.flow_mps),
            // The pressure on the hull is what accelerates the water that it displaces.
            acceleration: fitted(wetting.rising[1], wetting.buoyancy[0] / (density * volume_m3)),
            middle_m,
            heave_kg: density * heave_m3,
            displaced_kg: density * volume_m3,
            growth: 2.0 * (1.0 / fullness - 1.0) * (1.0 - sunk),
        })
    }

    /// What keeps the damping the same share of critical, where only this share of the added mass is counted.
    pub fn lightened(&self, share: f64) -> f64 {
        ((self.displaced_kg + share * self.heave_kg) / (self.displaced_kg + self.heave_kg)).sqrt()
    }

    /// The added mass that a hull has gained by sinking this share of its draft. That water must be brought up to its
    /// speed, which is slamming (von Kármán).
    pub fn gained_kg(&self, share: f64) -> f64 {
        let before = (1.0 - share).clamp(0.0, 1.0);
        self.heave_kg * (1.0 - before / (before + self.growth * (1.0 - before) + 1e-12))
    }
}

/// The damping of heave over the water's density, by Haskind's relation; and the wavenumber of its natural period.
fn damping_of(waterplane_m2: f64, volume_m3: f64, added_m3: f64, variances_m2: DVec2) -> (f64, f64) {
    let wavenumber = waterplane_m2 / (volume_m3 + added_m3);
    let (frequency, depth) = ((GRAVITY_MPS2 * wavenumber).sqrt(), volume_m3 / (volume_m3 + added_m3));
    let coherence = (1.0 + wavenumber * wavenumber * variances_m2).element_product().sqrt().recip();
    let (per_force, most) = (
        0.5 * wavenumber * frequency * coherence * libm::exp(-2.0 * depth),
        2.0 * MOST_DAMPING * frequency * (volume_m3 + added_m3),
    );
    let improved = |damping: f64, _| {
        (per_force * dvec2(waterplane_m2 * depth, frequency * damping / GRAVITY_MPS2).length_squared()).min(most)
    };
    // The waves that a wide, shallow hull makes are too short for that relation's long-wave force.
    let shallowness = 0.3 / depth;
    (((0..4).fold(0.0, improved) * (0.85 + shallowness * shallowness * shallowness)).min(most), wavenumber)
}
