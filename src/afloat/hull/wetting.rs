//! Clips a hull against the waves, and sums the pressure on what is under them.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec3};

use super::{Hull, Motion};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::{Sample, Surface, WaterKind};

pub(crate) use crate::sea::sample::SEA_WATER_KGPM3;
const FRESH_WATER_KGPM3: f64 = 1000.0;
/// A hull longer than this feels the water's velocity at three places along it, instead of one.
const LONG_HULL_M: f64 = 3.0;
/// A sea's waves are about thirty times as long as they are high, which sets how deep they are felt.
const WAVENUMBER_TIMES_HEIGHT: f64 = 0.2;

/// A flat piece of the hull, all wet or all dry.
pub(super) struct Facet {
    /// Its centre, from the centre of mass.
    pub arm_m: DVec3,
    pub normal: DVec3,
    pub area_m2: f64,
    /// Of the water or the air there.
    pub flow_mps: DVec3,
}

pub(super) struct Wetting {
    pub wet: Vec<Facet>,
    pub dry: Vec<Facet>,
    pub density_kgpm3: f64,
    /// The pressure's force, and its torque.
    pub buoyancy: [DVec3; 2],
    pub submerged_m3: f64,
    /// The sums of 1, x and z, times each other, over the area that the hull cuts from the surface.
    pub waterplane: DMat3,
    /// Of the water, down the slope of the wave.
    pub acceleration_mps2: DVec3,
    pub radius_m: f64,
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

impl Hull {
    /// Each vertex, counted from the centre of mass in the world's axes, with its depth.
    pub(crate) fn corners(&self, surface: &Surface, motion: &Motion) -> (DVec3, Vec<Corner>) {
        let turn = DMat3::from_quat(motion.rotation);
        let centre = motion.position + turn * self.centre_of_mass;
        let arms = self.mesh.vertices.iter().map(|vertex| turn * (vertex - self.centre_of_mass));
        let points: Vec<DVec2> = arms.clone().map(|arm| centre.xz() + arm.xz()).collect();
        let mut heights = vec![0.0; points.len()];
        surface.heights_at(&points, &mut heights);
        (
            centre,
            arms.zip(heights).map(|(arm_m, height)| Corner { arm_m, depth_m: height - centre.y - arm_m.y }).collect(),
        )
    }
}

impl Wetting {
    pub fn new(hull: &Hull, surface: &Surface, motion: &Motion) -> Self {
        let ((centre, mut corners), size_m) = (hull.corners(surface, motion), hull.mesh.size_m());
        // A hull that has sunk feels less and less of the waves overhead.
        let cover_m = corners.iter().fold(f64::MAX, |least, corner| least.min(corner.depth_m)).max(0.0);
        let mut felt = 1.0;
        if cover_m > 0.0 {
            felt = libm::exp(-cover_m * WAVENUMBER_TIMES_HEIGHT / (surface.sea.spectral.significant_height_m() + 0.1));
            let level_m = corners[0].depth_m + corners[0].arm_m.y;
            for corner in &mut corners {
                corner.depth_m = (corner.depth_m * felt + (level_m - corner.arm_m.y) * (1.0 - felt)).max(1e-9);
            }
        }

        let (length_m, axis) = if size_m.x > size_m.z { (size_m.x, DVec3::X) } else { (size_m.z, DVec3::Z) };
        let (along_m, middle) = (motion.rotation * axis * (length_m / 3.0), surface.sample_at(centre.xz()));
        let flow_of = |sample: &Sample| sample.velocity * felt + dvec3(sample.current.x, 0.0, sample.current.y);
        let [aft, fore] = [-1.0, 1.0].map(|side| match length_m > LONG_HULL_M {
            true => flow_of(&surface.sample_at((centre + along_m * side).xz())) - flow_of(&middle),
            false => DVec3::ZERO,
        });
        let water = |arm_m: DVec3| {
            let share = (arm_m.dot(along_m) / along_m.length_squared()).clamp(-1.0, 1.0);
            flow_of(&middle) + if share < 0.0 { aft * -share } else { fore * share }
        };
        // The wind falls off as the eighth root of height.
        let wind = dvec3(middle.wind.x, 0.0, middle.wind.y) * (size_m.y / 30.0).sqrt().sqrt().sqrt();

        let is_fresh = matches!(middle.water, Some(WaterKind::Lake | WaterKind::River));
        let mut wetting = Self {
            wet: Vec::with_capacity(hull.mesh.triangles.len()),
            dry: Vec::with_capacity(hull.mesh.triangles.len()),
            density_kgpm3: if is_fresh { FRESH_WATER_KGPM3 } else { SEA_WATER_KGPM3 },
            buoyancy: [DVec3::ZERO; 2],
            submerged_m3: 0.0,
            waterplane: DMat3::ZERO,
            acceleration_mps2: middle.normal.with_y(0.0) * (GRAVITY_MPS2 * felt),
            radius_m: size_m.length() / 2.0,
        };
        for triangle in &hull.mesh.triangles {
            cut(triangle.map(|index| corners[index as usize]), |part, is_wet| match Facet::of(part) {
                Some(facet) if is_wet => wetting.press(part, Facet { flow_mps: water(facet.arm_m), ..facet }),
                Some(facet) => wetting.dry.push(Facet { flow_mps: wind, ..facet }),
                None => {}
            });
        }
        wetting
    }

    /// Pressure is linear over a triangle, so these sums are exact.
    fn press(&mut self, [a, b, c]: [Corner; 3], facet: Facet) {
        let (outward_m2, depth_m) = (facet.normal * facet.area_m2, (a.depth_m + b.depth_m + c.depth_m) / 3.0);
        let moment =
            (a.arm_m * a.depth_m + b.arm_m * b.depth_m + c.arm_m * c.depth_m + facet.arm_m * (9.0 * depth_m)) / 12.0;
        let weight = self.density_kgpm3 * GRAVITY_MPS2;
        self.buoyancy[0] -= outward_m2 * (depth_m * weight);
        self.buoyancy[1] -= moment.cross(outward_m2) * weight;
        self.submerged_m3 -= outward_m2.y * depth_m;
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let middle = from.arm_m.midpoint(to.arm_m).with_y(1.0);
            self.waterplane -= super::mesh::outer(middle, middle * (outward_m2.y / 3.0));
        }
        self.wet.push(facet);
    }
}

impl Facet {
    fn of([a, b, c]: [Corner; 3]) -> Option<Self> {
        let doubled = (b.arm_m - a.arm_m).cross(c.arm_m - a.arm_m);
        let (length, arm_m) = (doubled.length(), (a.arm_m + b.arm_m + c.arm_m) / 3.0);
        (length > 1e-14).then(|| Self { arm_m, normal: doubled / length, area_m2: length / 2.0, flow_mps: DVec3::ZERO })
    }
}
