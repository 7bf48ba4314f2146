//! Pressure drag, friction, planing lift and windage, summed over a hull's facets.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::facets::Facet;
use super::motion::Drag;
use super::resistance::AIR_KGPM3;
use super::response::{Response, Twist};
use super::wetting::Wetting;
use crate::sea::lanes::{BATCH, Columns, above, below, widely};
use crate::sea::math::ease;
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

/// The share of a plate's drag that is pressure on its front. The rest is suction on its back.
const FRONT_SHARE: f32 = 0.7;
/// Below about this speed drag is linear, so that things come to rest.
const CREEP_MPS: f32 = 0.03;
/// The flow leaves a facet between these sines of its angle. Before that it costs only friction.
const SEPARATION: [f32; 2] = [0.2, 0.65];
/// A planing bottom's pressure coefficient per radian, one beam behind its leading edge (from Savitsky, 1964).
const PLANING_PRESSURE: f32 = 0.42;
/// The share of still water's pressure that it loses at its trailing edge.
const TRAILING_LOSS: f32 = 0.8;

/// How far a hull planes, and how its wet part lies to its way through the water.
pub(super) struct Planing {
    pub lifts: f32,
    pub ahead: Vec3,
    pub speed_mps: f32,
    /// How far ahead of the centre of mass it starts.
    pub bow_m: f32,
    pub length_m: f32,
    pub beam_m: f32,
}

/// What all of a hull's facets share.
pub(super) struct Dragging {
    /// Its velocity and spin now, and later in the step.
    twists: [[Vec3; 2]; 2],
    planing: Planing,
    half_density: f32,
    pressure: f32,
    skin: f32,
    windage: f32,
}

/// A load and its [`Response`]. A symmetric block is its diagonal, and then xy, yz and zx.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sums {
    load: [Vec3; 2],
    linear: [Vec3; 2],
    coupling: [Vec3; 3],
    angular: [Vec3; 2],
}

impl Sums {
    /// Resists, by `weight`, a facet's slip along `direction`, and pushes it that way by `push`.
    #[inline(always)]
    fn resisting(facet: &Facet, slip_mps: f32, direction: Vec3, weight: f32, push: f32) -> Self {
        let (lever, weight) = (facet.arm_m.cross(direction), above(weight, 0.0));
        let (weighted, levered, force) = (direction * weight, lever * weight, push - weight * slip_mps);
        Self {
            load: [direction * force, lever * force],
            linear: [weighted * direction, weighted * direction.yzx()],
            coupling: [weighted * lever.x, weighted * lever.y, weighted * lever.z],
            angular: [levered * lever, levered * lever.yzx()],
        }
    }
}

fn symmetric([on, off]: [Vec3; 2]) -> DMat3 {
    glam::Mat3::from_cols(vec3(on.x, off.x, off.z), vec3(off.x, on.y, off.y), vec3(off.z, off.y, on.z)).as_dmat3()
}

/// A facet's pressure coefficient, times its speed into the fluid.
#[inline(always)]
fn pressing(inward_mps: f32) -> f32 {
    above(inward_mps * FRONT_SHARE, inward_mps * (FRONT_SHARE - 1.0))
}

impl Dragging {
    /// Drag that goes as the square of speed takes the greater of the speeds that the two twists give.
    pub fn new(wetting: &Wetting<'_>, drag: &Drag, twists: [Twist; 2], planing: Planing) -> Self {
        Self {
            twists: twists.map(|twist| twist.map(|part| part.as_vec3())),
            planing,
            half_density: 0.5 * wetting.density_kgpm3 as f32,
            pressure: drag.pressure as f32,
            skin: drag.skin as f32,
            windage: (0.5 * AIR_KGPM3 * drag.windage) as f32,
        }
    }

    /// The load and its response; and the wet area that faces ahead, all of it and what the flow does not leave.
    pub fn over(&self, wetting: &Wetting<'_>) -> (Twist, Response, DVec2) {
        let (Sums { load, linear, coupling: [x, y, z], angular }, fronts_m2) = widely(
            wetting.simd,
            #[inline(always)]
            || {
                let (mut sums, mut fronts_m2) = (Columns::<Sums>::zeroed(), Columns::<Vec2>::zeroed());
                for facets in &wetting.wet {
                    for lane in 0..BATCH {
                        let (pressed, front_m2) = self.pressed(&facets.get(lane));
                        sums.add(lane, pressed);
                        fronts_m2.add(lane, front_m2);
                    }
                    for lane in 0..BATCH {
                        sums.add(lane, self.rubbed(&facets.get(lane)));
                    }
                }
                for facets in wetting.dry.iter().filter(|_| self.windage > 0.0) {
                    for lane in 0..BATCH {
                        sums.add(lane, self.blown(&facets.get(lane)));
                    }
                }
                (sums.total(), fronts_m2.total())
            },
        );
        let coupling = glam::Mat3::from_cols(x, y, z).as_dmat3();
        let response = Response { linear: symmetric(linear), coupling, angular: symmetric(angular) };
        (load.map(|part| part.as_dvec3()), response, fronts_m2.as_dvec2())
    }

    #[inline(always)]
    fn slip_mps(&self, instant: usize, facet: &Facet) -> Vec3 {
        let [velocity, spin] = self.twists[instant];
        velocity - facet.flow_mps + spin.cross(facet.arm_m)
    }

    #[inline(always)]
    fn most_pressing(&self, facet: &Facet, inward_mps: f32) -> f32 {
        above(pressing(inward_mps), pressing(self.slip_mps(1, facet).dot(facet.normal)))
    }

    #[inline(always)]
    fn pressed(&self, facet: &Facet) -> (Sums, Vec2) {
        let (slip, way, gravity) = (self.slip_mps(0, facet), &self.planing, 2.0 * GRAVITY_MPS2 as f32);
        let (inward, speed_mps) = (slip.dot(facet.normal), slip.length() + 1e-12);
        let separated = ease((inward.abs() / speed_mps - SEPARATION[0]) * (1.0 / (SEPARATION[1] - SEPARATION[0])));
        let (astern_m, bottom) =
            (above(way.bow_m - facet.arm_m.dot(way.ahead), 0.0), way.lifts * ease(-2.5 * facet.normal.y - 0.5));
        let (leading, aft) =
            ((way.beam_m / (astern_m + 0.15 * way.beam_m)).sqrt(), below(astern_m / way.length_m, 1.0));
        let lift = PLANING_PRESSURE * way.speed_mps * leading * bottom * (1.0 - separated);
        let pressing = self.pressure * separated * self.most_pressing(facet, inward) + lift;
        // Air comes in before suction can undo more than still water's pressure, which is how a transom dries.
        let pressing = if inward < 0.0 { below(gravity * facet.depth_m / -inward, pressing) } else { pressing };
        let weight = self.half_density * facet.area_m2;
        let lost = TRAILING_LOSS * aft * aft * aft * bottom * gravity * facet.depth_m;
        let resisted = weight * (pressing + self.pressure * 0.5 * CREEP_MPS * separated);
        let front_m2 = facet.area_m2 * above(facet.normal.dot(way.ahead), 0.0);
        (Sums::resisting(facet, inward, facet.normal, resisted, weight * lost), vec2(1.0, 1.0 - separated) * front_m2)
    }

    #[inline(always)]
    fn rubbed(&self, facet: &Facet) -> Sums {
        let slip = self.slip_mps(0, facet);
        let sliding = slip - facet.normal * slip.dot(facet.normal);
        let (speed_mps, weight) = (sliding.length(), self.half_density * facet.area_m2 * self.skin);
        let direction = sliding * if speed_mps > 1e-6 { 1.0 / speed_mps } else { 0.0 };
        Sums::resisting(facet, speed_mps, direction, weight * (speed_mps + CREEP_MPS), 0.0)
    }

    #[inline(always)]
    fn blown(&self, facet: &Facet) -> Sums {
        let inward = self.slip_mps(0, facet).dot(facet.normal);
        let weight = self.windage * facet.area_m2 * (self.most_pressing(facet, inward) + 0.5 * CREEP_MPS);
        Sums::resisting(facet, inward, facet.normal, weight, 0.0)
    }
}
