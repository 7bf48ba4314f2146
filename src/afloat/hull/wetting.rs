//! Clips a hull against the waves, and sums the pressure on what is under them.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use glam::{DMat3, DVec2, DVec3, Vec3, Vec3Swizzles, dvec3};

use super::facets::{Facet, Pressure};
use super::mesh::Mesh;
use super::motion::Motion;
use super::response::Twist;
use super::stations::{Stations, Velocities};
use crate::Surface;
use crate::sea::lanes::{BATCH, Columns, above, below, widely};
use crate::sea::sample::SEA_WATER_KGPM3;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

const FRESH_WATER_KGPM3: f64 = 1000.0;

pub(super) struct Wetting<'a> {
    pub simd: Level,
    pub wet: Vec<Columns<Facet>>,
    pub dry: Vec<Columns<Facet>>,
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
    stations: Stations<'a>,
    underwater: Vec<Velocities>,
    /// What the stations leave out: the current, and the noise sea's rise.
    stream_mps: DVec3,
}

/// Sums over the wet facets of what the waves do to them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Felt {
    /// Over the water's weight for each cubic metre.
    load: [Vec3; 2],
    rising: [Vec3; 2],
    flow_m3ps: Vec3,
    area_m2: f32,
}

impl<'a> Wetting<'a> {
    pub fn new(mesh: &Mesh, centre_of_mass: DVec3, (surface, maker): (&'a Surface, u32), motion: &Motion) -> Self {
        let (turn, size_m) = (DMat3::from_quat(motion.rotation), mesh.size_m());
        let (centre, middle_m) = (
            motion.position + turn * centre_of_mass,
            turn * (mesh.bounds[0].midpoint(mesh.bounds[1]) - centre_of_mass),
        );
        let stations =
            Stations::new((surface, maker), centre, middle_m, [0, 1, 2].map(|axis| turn.col(axis) * size_m[axis]));
        let (depths_m, [cover_m, draft_m]) = stations.depths_of(&mesh.batches.vertices, (turn, centre_of_mass));
        let ((point, inshore), level) = (stations.middle(), |vector: DVec2| dvec3(vector.x, 0.0, vector.y));
        let mut wetting = Self {
            simd: surface.simd,
            wet: Vec::with_capacity(mesh.batches.faces.len()),
            dry: Vec::with_capacity(mesh.batches.faces.len()),
            density_kgpm3: if inshore.site.inland < 0.5 { SEA_WATER_KGPM3 } else { FRESH_WATER_KGPM3 },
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
                .with_y(surface.noise_below(point, &inshore, cover_m.max(0.0))[1]),
            underwater: Vec::new(),
            stations,
        };
        let Pressure { force_m3, torque_m4, moment_m4, waterplane, underside, waterline_m } =
            wetting.clip(mesh, (turn, centre_of_mass), depths_m.as_flattened());
        let weight = wetting.density_kgpm3 * GRAVITY_MPS2;
        (wetting.buoyancy, wetting.submerged_m3) = ([force_m3 * weight, torque_m4 * weight], force_m3.y);
        (wetting.waterplane, wetting.underside, wetting.waterline_m) =
            (waterplane.matrix(), underside.matrix(), waterline_m);
        if force_m3.y > 0.0 {
            wetting.centre_of_buoyancy_m = moment_m4 / force_m3.y;
        }
        if !wetting.wet.is_empty() {
            wetting.feel_waves(cover_m.max(0.0));
        }
        wetting
    }

    /// Sorts the triangles into wet facets and dry ones, by their vertices' depths.
    fn clip(&mut self, mesh: &Mesh, placing: (DMat3, DVec3), depths_m: &[f64]) -> Pressure {
        let wind_mps = self.wind_at(mesh.size_m().y / 3.0).as_vec3();
        widely(
            self.simd,
            #[inline(always)]
            || {
                let (mut sums, mut corners_m) = (Columns::zeroed(), Columns::zeroed());
                for faces in &mesh.batches.faces {
                    let [first, second, third] = &faces.corners;
                    for lane in 0..BATCH {
                        let [a, b, c] = [first[lane] as usize, second[lane] as usize, third[lane] as usize];
                        corners_m.set(lane, dvec3(depths_m[a], depths_m[b], depths_m[c]));
                    }
                    let (mut dry, mut wet_corners) = (faces.whole(placing, wind_mps), 0);
                    for lane in 0..BATCH {
                        let DVec3 { x, y, z } = corners_m.get(lane);
                        wet_corners += usize::from(x > 0.0) + usize::from(y > 0.0) + usize::from(z > 0.0);
                    }
                    if wet_corners > 0 {
                        self.wet.push(faces.press(placing, &corners_m, &mut dry, &mut sums));
                    }
                    if wet_corners < 3 * BATCH {
                        self.dry.push(dry);
                    }
                }
                sums.total()
            },
        )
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
        let waves = (!self.underwater.is_empty()).then(|| self.stations.velocity_at(&self.underwater, arm_m));
        (self.stations.depth_at(arm_m), self.stream_mps + waves.unwrap_or_default().as_dvec3())
    }

    /// Adds what the waves' pressure loses with depth (Froude and Krylov's force), and finds how their water moves.
    /// The loss is exact at the hull's mean draft and at its top, `cover_m` down, and is linear between.
    fn feel_waves(&mut self, cover_m: f64) {
        let keel_m =
            (cover_m + self.submerged_m3 / self.underside.y_axis.y.max(1e-12)).clamp(1e-9, self.draft_m.max(1e-9));
        self.underwater = self.stations.underwater(keel_m);
        let at_top = (cover_m > 0.0).then(|| self.stations.underwater(cover_m));
        let (per_metre, stream_mps) = ((keel_m - cover_m).max(1e-9).recip() as f32, self.stream_mps.as_vec3());
        let (keel_m, cover_m) = (keel_m as f32, cover_m as f32);
        let felt: Felt = widely(
            self.simd,
            #[inline(always)]
            || {
                let (mut sums, mut waters, mut tops) =
                    (Columns::<Felt>::zeroed(), Columns::zeroed(), Columns::zeroed());
                for facets in &mut self.wet {
                    self.stations.between(&self.underwater, facets, &mut waters);
                    if let Some(at_top) = &at_top {
                        self.stations.between(at_top, facets, &mut tops);
                    }
                    for lane in 0..BATCH {
                        let (facet, water, top_m) =
                            (facets.get(lane), waters.get(lane), cover_m * tops.get(lane).relief);
                        // Further down, the loss levels off.
                        let share = (facet.depth_m - cover_m) * per_metre;
                        let lost_m =
                            top_m + (keel_m * water.relief - top_m) * below(below(share, 0.3 + 0.7 * share), 2.0);
                        let (force, flow_mps) =
                            (facet.normal * (facet.area_m2 * lost_m), stream_mps + water.velocity_mps);
                        let under = facet.arm_m.with_y(1.0) * (facet.area_m2 * above(-facet.normal.y, 0.0));
                        let own = Felt {
                            load: [force, facet.arm_m.cross(force)],
                            rising: [under * flow_mps.y, under * water.rising_mps2],
                            flow_m3ps: flow_mps * facet.area_m2,
                            area_m2: facet.area_m2,
                        };
                        sums.add(lane, own);
                        facets.set(lane, Facet { flow_mps, ..facet });
                    }
                }
                sums.total()
            },
        );
        let weight = self.density_kgpm3 * GRAVITY_MPS2;
        self.buoyancy = [0, 1].map(|part| self.buoyancy[part] + felt.load[part].as_dvec3() * weight);
        self.rising = felt.rising.map(|sum| sum.as_dvec3());
        self.flow_mps = felt.flow_m3ps.as_dvec3() / f64::from(felt.area_m2).max(f64::MIN_POSITIVE);
    }
}
