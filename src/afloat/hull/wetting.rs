//! Clips a hull against the waves, and sums the pressure on what is under them.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec3};

use super::mesh::{Mesh, outer};
use super::motion::Motion;
use super::response::Twist;
use super::stations::Stations;
use crate::Surface;
use crate::sea::sample::SEA_WATER_KGPM3;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::underwater::Underwater;

const FRESH_WATER_KGPM3: f64 = 1000.0;

/// A flat piece of the hull, all wet or all dry.
pub(super) struct Facet {
    /// Its centre, from the centre of mass.
    pub arm_m: DVec3,
    pub normal: DVec3,
    pub area_m2: f64,
    pub depth_m: f64,
    /// Of the water or the air there.
    pub flow_mps: DVec3,
}

pub(super) struct Wetting {
    pub wet: Vec<Facet>,
    pub dry: Vec<Facet>,
    pub density_kgpm3: f64,
    /// The pressure's force, and its torque.
    pub buoyancy: Twist,
    pub submerged_m3: f64,
    /// The sums of 1, x and z, times each other, over the area that the hull cuts from the surface; and the same over
    /// its wet underside, seen from below. The 1 is in y's place.
    pub waterplane: DMat3,
    pub underside: DMat3,
    pub waterline_m: f64,
    /// How deep its deepest corner is.
    pub draft_m: f64,
    /// Of the water that it displaces, from the centre of mass.
    pub centre_of_buoyancy_m: DVec3,
    /// Over the underside, the sums of the water's upward speed and acceleration, times x, 1 and z.
    pub rising: [DVec3; 2],
    /// The water's mean velocity, and the wind at 10 m.
    pub flow_mps: DVec3,
    pub wind_mps: DVec3,
    pub radius_m: f64,
    stations: Stations,
    underwater: Vec<Underwater>,
    /// What the stations leave out: the current, and the noise sea's rise.
    stream_mps: DVec3,
}

/// A point on the hull, and how far under the surface it is.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub arm_m: DVec3,
    pub depth_m: f64,
}

/// Hands on the parts of a triangle that are all wet or all dry, and gives the ends of the cut between them.
pub(crate) fn cut(mut corners: [Corner; 3], mut part: impl FnMut([Corner; 3], bool)) -> Option<[DVec3; 2]> {
    let wet = corners.map(|corner| corner.depth_m > 0.0);
    let Some(first) = (0..3).find(|index| wet[*index] != wet[(index + 1) % 3] && wet[*index] != wet[(index + 2) % 3])
    else {
        part(corners, wet[0]);
        return None;
    };
    corners.rotate_left(first);
    let [alone, second, third] = corners;
    let [first_end, last_end] = [second, third].map(|other| Corner {
        arm_m: alone.arm_m.lerp(other.arm_m, alone.depth_m / (alone.depth_m - other.depth_m)),
        depth_m: 0.0,
    });
    part([alone, first_end, last_end], wet[first]);
    part([first_end, second, third], !wet[first]);
    part([first_end, third, last_end], !wet[first]);
    Some([first_end.arm_m, last_end.arm_m])
}

impl Wetting {
    pub fn new(mesh: &Mesh, centre_of_mass: DVec3, (surface, maker): (&Surface, u32), motion: &Motion) -> Self {
        let (turn, size_m) = (DMat3::from_quat(motion.rotation), mesh.size_m());
        let (centre, middle_m) = (
            motion.position + turn * centre_of_mass,
            turn * (mesh.bounds[0].midpoint(mesh.bounds[1]) - centre_of_mass),
        );
        let stations =
            Stations::new((surface, maker), centre, middle_m, [0, 1, 2].map(|axis| turn.col(axis) * size_m[axis]));
        let arms = mesh.vertices.iter().map(|vertex| turn * (vertex - centre_of_mass));
        let corners = Vec::from_iter(arms.map(|arm_m| Corner { arm_m, depth_m: stations.depth_at(arm_m) }));
        let [cover_m, draft_m] = corners
            .iter()
            .fold([f64::MAX, 0.0], |[least, most], corner| [least.min(corner.depth_m), corner.depth_m.max(most)]);
        let ((point, over), level) = (stations.middle(), |vector: DVec2| dvec3(vector.x, 0.0, vector.y));
        let mut wetting = Self {
            wet: Vec::with_capacity(mesh.triangles.len()),
            dry: Vec::with_capacity(mesh.triangles.len()),
            density_kgpm3: if over.inshore.site.inland < 0.5 { SEA_WATER_KGPM3 } else { FRESH_WATER_KGPM3 },
            buoyancy: [DVec3::ZERO; 2],
            submerged_m3: 0.0,
            waterplane: DMat3::ZERO,
            underside: DMat3::ZERO,
            waterline_m: 0.0,
            draft_m,
            centre_of_buoyancy_m: DVec3::ZERO,
            rising: [DVec3::ZERO; 2],
            flow_mps: DVec3::ZERO,
            wind_mps: level(surface.wind_at(centre.xz())),
            radius_m: size_m.length() / 2.0,
            stream_mps: level(surface.current_at(centre.xz()))
                .with_y(surface.noise_below(*point, &over.inshore, cover_m.max(0.0))[1]),
            underwater: Vec::new(),
            stations,
        };
        let wind_mps = wetting.wind_at(size_m.y / 3.0);
        for triangle in &mesh.triangles {
            let ends = cut(triangle.map(|index| corners[index as usize]), |part, is_wet| match Facet::of(part) {
                Some(facet) if is_wet => wetting.press(part, facet),
                Some(facet) => wetting.dry.push(Facet { flow_mps: wind_mps, ..facet }),
                None => {}
            });
            wetting.waterline_m += ends.map_or(0.0, |[from, to]| from.xz().distance(to.xz()));
        }
        wetting.centre_of_buoyancy_m /= wetting.submerged_m3.max(f64::MIN_POSITIVE);
        if !wetting.wet.is_empty() {
            wetting.feel_waves(surface, cover_m.max(0.0));
        }
        wetting
    }

    pub fn waterplane_m2(&self) -> f64 {
        self.waterplane.y_axis.y.max(0.0)
    }

    /// The wind falls off as the eighth root of height.
    pub fn wind_at(&self, height_m: f64) -> DVec3 {
        self.wind_mps * (height_m.max(0.0) / 10.0).sqrt().sqrt().sqrt()
    }

    /// How deep a point is, and the water's velocity there.
    pub fn water_at(&self, arm_m: DVec3) -> (f64, DVec3) {
        let waves = (!self.underwater.is_empty()).then(|| self.stations.between(&self.underwater, arm_m).velocity_mps);
        (self.stations.depth_at(arm_m), self.stream_mps + waves.unwrap_or_default().as_dvec3())
    }

    /// The pressure of still water under the moving surface is linear over a triangle, so these sums are exact.
    fn press(&mut self, [a, b, c]: [Corner; 3], facet: Facet) {
        let (outward_m2, depth_m) = (facet.normal * facet.area_m2, facet.depth_m);
        let moment =
            (a.arm_m * a.depth_m + b.arm_m * b.depth_m + c.arm_m * c.depth_m + facet.arm_m * (9.0 * depth_m)) / 12.0;
        let weight = self.density_kgpm3 * GRAVITY_MPS2;
        self.buoyancy[0] -= outward_m2 * (depth_m * weight);
        self.buoyancy[1] -= moment.cross(outward_m2) * weight;
        self.submerged_m3 -= outward_m2.y * depth_m;
        self.centre_of_buoyancy_m -= (moment + DVec3::Y * (0.5 * depth_m * depth_m)) * outward_m2.y;
        let [a, b, c] = [a, b, c].map(|corner| corner.arm_m.with_y(1.0));
        let plan = (outer(a, a) + outer(b, b) + outer(c, c) + outer(a + b + c, a + b + c)) * (-outward_m2.y / 12.0);
        self.waterplane += plan;
        if outward_m2.y < 0.0 {
            self.underside += plan;
        }
        self.wet.push(facet);
    }

    /// Adds what the waves' pressure loses with depth (Froude and Krylov's force), and finds how their water moves.
    /// The loss is exact at the hull's mean draft and at its top, `cover_m` down, and is linear between.
    fn feel_waves(&mut self, surface: &Surface, cover_m: f64) {
        let keel_m =
            (cover_m + self.submerged_m3 / self.underside.y_axis.y.max(1e-12)).clamp(1e-9, self.draft_m.max(1e-9));
        self.underwater = self.stations.underwater(surface, keel_m);
        let at_top = (cover_m > 0.0).then(|| self.stations.underwater(surface, cover_m));
        let (weight, mut wet_m2) = (self.density_kgpm3 * GRAVITY_MPS2, 0.0);
        for facet in &mut self.wet {
            let water = self.stations.between(&self.underwater, facet.arm_m);
            let top_m = at_top
                .as_ref()
                .map_or(0.0, |each| cover_m * f64::from(self.stations.between(each, facet.arm_m).relief));
            let share = (facet.depth_m - cover_m) / (keel_m - cover_m).max(1e-9);
            // Further down, the loss levels off.
            let lost_m = top_m + (keel_m * f64::from(water.relief) - top_m) * share.min(0.3 + 0.7 * share).min(2.0);
            let force = facet.normal * (facet.area_m2 * lost_m * weight);
            self.buoyancy = [self.buoyancy[0] + force, self.buoyancy[1] + facet.arm_m.cross(force)];
            facet.flow_mps = self.stream_mps + water.velocity_mps.as_dvec3();
            let below = facet.arm_m.with_y(1.0) * (facet.area_m2 * (-facet.normal.y).max(0.0));
            self.rising =
                [self.rising[0] + below * facet.flow_mps.y, self.rising[1] + below * f64::from(water.rising_mps2)];
            (self.flow_mps, wet_m2) = (self.flow_mps + facet.flow_mps * facet.area_m2, wet_m2 + facet.area_m2);
        }
        self.flow_mps /= wet_m2;
    }
}

impl Facet {
    fn of([a, b, c]: [Corner; 3]) -> Option<Self> {
        let doubled = (b.arm_m - a.arm_m).cross(c.arm_m - a.arm_m);
        let (length, arm_m) = (doubled.length(), (a.arm_m + b.arm_m + c.arm_m) * (1.0 / 3.0));
        let depth_m = (a.depth_m + b.depth_m + c.depth_m) * (1.0 / 3.0);
        (length > 1e-14).then(|| Self {
            arm_m,
            normal: doubled * length.recip(),
            area_m2: length / 2.0,
            depth_m,
            flow_mps: DVec3::ZERO,
        })
    }
}
