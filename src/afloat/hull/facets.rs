//! A hull's triangles in batches, and what the surface makes of each: a wet facet, a dry one, and the pressure on it.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, Mat3, Vec3, Vec3Swizzles, dvec3};

use crate::sea::lanes::{BATCH, Columns};

/// A part of a triangle that is a smaller share of it has no centre to speak of.
const LEAST_SHARE: f64 = 1e-9;

/// A flat piece of the hull, all wet or all dry. A lane that has none has no area.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Facet {
    /// Its centre, from the centre of mass.
    pub arm_m: Vec3,
    pub normal: Vec3,
    pub area_m2: f32,
    pub depth_m: f32,
    /// Of the water or the air there.
    pub flow_mps: Vec3,
}

/// In the mesh's axes. The last batch is filled with triangles that have no area.
#[derive(Debug)]
pub(super) struct Faces {
    /// The numbers of their vertices.
    pub corners: [[u32; BATCH]; 3],
    /// Where those are, and the normal times the area.
    shapes: Columns<[DVec3; 4], BATCH, f64>,
    whole: Columns<Facet>,
}

#[derive(Debug)]
pub(super) struct Batches {
    pub vertices: Vec<Columns<DVec3, BATCH, f64>>,
    pub faces: Vec<Faces>,
}

/// Sums over a hull's wet surface. The pressure of still water under the moving surface is linear over a triangle, so
/// they are exact. Forces are in cubic metres of water.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pressure {
    pub force_m3: DVec3,
    pub torque_m4: DVec3,
    /// Of the displaced volume.
    pub moment_m4: DVec3,
    pub waterplane: Plan,
    pub underside: Plan,
    pub waterline_m: f64,
}

/// The sums of x, 1 and z over an area that is seen from below, and of xx, xz and zz.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Plan([DVec3; 2]);

impl Plan {
    /// x, 1 and z, times each other.
    pub fn matrix(self) -> DMat3 {
        let [first, second] = self.0;
        DMat3::from_cols(dvec3(second.x, first.x, second.y), first, dvec3(second.y, first.z, second.z))
    }
}

impl Batches {
    pub fn of(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Self {
        let batch = |some: &[DVec3]| {
            let mut all = Columns::zeroed();
            (0..BATCH).for_each(|lane| all.set(lane, some[lane.min(some.len() - 1)]));
            all
        };
        let faces = |some: &[[u32; 3]]| {
            let mut all = Faces { corners: [[0; BATCH]; 3], shapes: Columns::zeroed(), whole: Columns::zeroed() };
            for lane in 0..BATCH {
                let corners = some.get(lane).copied().unwrap_or([some[0][0]; 3]);
                let [a, b, c] = corners.map(|index| vertices[index as usize]);
                let outward_m2 = 0.5 * (b - a).cross(c - a);
                let (normal, area_m2) = (outward_m2.normalize_or_zero().as_vec3(), outward_m2.length() as f32);
                [all.corners[0][lane], all.corners[1][lane], all.corners[2][lane]] = corners;
                all.shapes.set(lane, [a, b, c, outward_m2]);
                all.whole.set(lane, Facet { arm_m: ((a + b + c) / 3.0).as_vec3(), normal, area_m2, ..Facet::zeroed() });
            }
            all
        };
        Self {
            vertices: vertices.chunks(BATCH).map(batch).collect(),
            faces: triangles.chunks(BATCH).map(faces).collect(),
        }
    }
}

/// Means over a triangle, times some share of it.
struct Means {
    share: f64,
    arm_m: DVec3,
    depth_m: f64,
    /// Of the arm times the depth, of half the depth's square, and of xx, xz and zz.
    moment_m2: DVec3,
    half_square_m2: f64,
    plan_m2: DVec3,
}

#[inline(always)]
fn products(arm_m: DVec3) -> DVec3 {
    arm_m.xxz() * arm_m.xzz()
}

impl Means {
    #[inline(always)]
    fn of([a, b, c]: [DVec3; 3], depths_m: DVec3, share: f64) -> Self {
        let (sum_m, depth_m, third, twelfth) =
            (a + b + c, depths_m.element_sum(), share * (1.0 / 3.0), share * (1.0 / 12.0));
        Self {
            share,
            arm_m: sum_m * third,
            depth_m: depth_m * third,
            moment_m2: (a * depths_m.x + b * depths_m.y + c * depths_m.z + sum_m * depth_m) * twelfth,
            half_square_m2: (depths_m.length_squared() + depth_m * depth_m) * (0.5 * twelfth),
            plan_m2: (products(a) + products(b) + products(c) + products(sum_m)) * twelfth,
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self {
            share: self.share + other.share,
            arm_m: self.arm_m + other.arm_m,
            depth_m: self.depth_m + other.depth_m,
            moment_m2: self.moment_m2 + other.moment_m2,
            half_square_m2: self.half_square_m2 + other.half_square_m2,
            plan_m2: self.plan_m2 + other.plan_m2,
        }
    }
}

/// The means over a triangle's wet part, and the length of its waterline. Where the surface cuts off one corner, the
/// wet part is that tip, or else the whole less the tip.
#[inline(always)]
fn wet_part([a, b, c]: [DVec3; 3], depths_m: DVec3) -> (Means, f64) {
    let [is_a, is_b, is_c] = [depths_m.x > 0.0, depths_m.y > 0.0, depths_m.z > 0.0];
    let (is_cut, is_mostly_wet) = ((is_a != is_b) | (is_b != is_c), (is_a & is_b) | (is_c & (is_a | is_b)));
    let (tip, second, third, from_tip_m) = if is_b == is_c {
        (a, b, c, depths_m)
    } else if is_a == is_c {
        (b, c, a, depths_m.yzx())
    } else {
        (c, a, b, depths_m.zxy())
    };
    let shares = if is_cut { from_tip_m.x / (from_tip_m.x - from_tip_m.yz()) } else { glam::DVec2::ZERO };
    let ends = [tip + (second - tip) * shares.x, tip + (third - tip) * shares.y];
    let tip_share = if is_mostly_wet { -shares.x * shares.y } else { shares.x * shares.y };
    let cut_off = Means::of([tip, ends[0], ends[1]], dvec3(from_tip_m.x, 0.0, 0.0), tip_share);
    (Means::of([a, b, c], depths_m, f64::from(is_mostly_wet)).plus(cut_off), ends[0].xz().distance(ends[1].xz()))
}

impl Faces {
    /// Turned about a centre of mass, in a wind.
    #[inline(always)]
    pub fn whole(&self, (turn, centre_m): (DMat3, DVec3), flow_mps: Vec3) -> Columns<Facet> {
        let (turn, centre_m, mut all): (Mat3, _, _) = (turn.as_mat3(), centre_m.as_vec3(), Columns::zeroed());
        for lane in 0..BATCH {
            let own = self.whole.get(lane);
            all.set(lane, Facet { arm_m: turn * (own.arm_m - centre_m), normal: turn * own.normal, flow_mps, ..own });
        }
        all
    }

    /// Leaves `dry`, which comes whole, with what is above the surface. Gives the rest, and adds its pressure.
    #[inline(always)]
    pub fn press(
        &self,
        (turn, centre_m): (DMat3, DVec3),
        depths_m: &Columns<DVec3, BATCH, f64>,
        dry: &mut Columns<Facet>,
        sums: &mut Columns<Pressure, BATCH, f64>,
    ) -> Columns<Facet> {
        let mut wet = Columns::zeroed();
        for lane in 0..BATCH {
            let ([a, b, c, outward_m2], whole) = (self.shapes.get(lane), dry.get(lane));
            let (arms_m, outward_m2) =
                ([turn * (a - centre_m), turn * (b - centre_m), turn * (c - centre_m)], turn * outward_m2);
            let (means, waterline_m) = wet_part(arms_m, depths_m.get(lane));
            let plan = [means.arm_m.with_y(means.share) * -outward_m2.y, means.plan_m2 * -outward_m2.y];
            let pressure = Pressure {
                force_m3: outward_m2 * -means.depth_m,
                torque_m4: outward_m2.cross(means.moment_m2),
                moment_m4: means.moment_m2.with_y(means.moment_m2.y + means.half_square_m2) * -outward_m2.y,
                waterplane: Plan(plan),
                underside: Plan(if outward_m2.y < 0.0 { plan } else { [DVec3::ZERO; 2] }),
                waterline_m,
            };
            sums.add(lane, pressure);
            let dry_arm_m = (arms_m[0] + arms_m[1] + arms_m[2]) * (1.0 / 3.0) - means.arm_m;
            wet.set(lane, whole.part(means.share, means.arm_m, means.depth_m));
            dry.set(lane, whole.part(1.0 - means.share, dry_arm_m, 0.0));
        }
        wet
    }
}

impl Facet {
    /// From its share of this one, and its arm and its depth times that share.
    #[inline(always)]
    fn part(self, share: f64, arm_m: DVec3, depth_m: f64) -> Self {
        let (share, per_share) = if share > LEAST_SHARE { (share as f32, 1.0 / share as f32) } else { (0.0, 0.0) };
        Self {
            arm_m: arm_m.as_vec3() * per_share,
            area_m2: self.area_m2 * share,
            depth_m: depth_m as f32 * per_share,
            ..self
        }
    }
}
