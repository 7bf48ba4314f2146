//! What a hull's speed through the water and the air does to it: drag, planing lift and the waves that it makes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::motion::Drag;
use super::response::{Response, Twist};
use super::wetting::{Facet, Wetting};
use crate::afloat::Foil;
use crate::sea::math::{mix, smoothstep};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

const AIR_KGPM3: f64 = 1.225;
/// The share of a plate's drag that is pressure on its front. The rest is suction on its back.
const FRONT_SHARE: f64 = 0.7;
/// Below about this speed drag is linear, so that things come to rest.
const CREEP_MPS: f64 = 0.03;
/// The flow leaves a facet between these sines of its angle. Before that it costs only friction.
const SEPARATION: [f64; 2] = [0.2, 0.65];
/// A hull starts to plane between these Froude numbers of its beam.
const PLANING: [f64; 2] = [0.7, 1.6];
/// A planing bottom's pressure coefficient per radian, one beam behind its leading edge (from Savitsky, 1964).
const PLANING_PRESSURE: f64 = 0.42;
/// The share of still water's pressure that it loses at its trailing edge.
const TRAILING_LOSS: f64 = 0.8;
/// Wave resistance over weight, by Froude number, for a hull five times as long as the cube root of its volume. Up to
/// 0.6 it follows the Delft yacht series.
const WAVE_RESISTANCE: [[f64; 2]; 13] = [
    [0.1, 0.0],
    [0.2, 0.0005],
    [0.25, 0.0012],
    [0.3, 0.003],
    [0.35, 0.0065],
    [0.4, 0.016],
    [0.45, 0.036],
    [0.5, 0.058],
    [0.55, 0.078],
    [0.6, 0.092],
    [0.7, 0.1],
    [1.0, 0.085],
    [2.5, 0.03],
];

/// A load, and how fast it falls as the hull speeds up.
pub(super) struct Resistance {
    pub load: Twist,
    pub response: Response,
}

/// How the wet hull lies to its way through the water.
struct Way {
    ahead: DVec3,
    speed_mps: f64,
    /// How far ahead of the centre of mass it starts.
    bow_m: f64,
    length_m: f64,
    beam_m: f64,
    planing: f64,
}

fn slip_mps([velocity, spin]: Twist, arm_m: DVec3, flow_mps: DVec3) -> DVec3 {
    velocity + spin.cross(arm_m) - flow_mps
}

impl Way {
    fn of(wetting: &Wetting, twist: Twist) -> Self {
        let (ahead, speed_mps) = (twist[0] - wetting.flow_mps).with_y(0.0).normalize_and_length();
        let (plan, way) = (wetting.underside, ahead.xz());
        let area_m2 = plan.y_axis.y.max(1e-12);
        let middle_m = plan.y_axis.dot(ahead) / area_m2;
        // A waterplane is about this many of its standard deviations long.
        let length_m = 3.9 * (ahead.dot(plan * ahead) / area_m2 - middle_m * middle_m).max(1e-9).sqrt();
        let bow_m = wetting.wet.iter().map(|facet| facet.arm_m.xz().dot(way)).fold(middle_m, f64::max);
        let beam_m = 1.15 * area_m2 / length_m;
        let afloat = smoothstep(0.0, 0.5, wetting.waterplane_m2() / area_m2);
        let planing = afloat * smoothstep(PLANING[0], PLANING[1], speed_mps / (GRAVITY_MPS2 * beam_m).sqrt());
        Self { ahead, speed_mps, bow_m, length_m, beam_m, planing }
    }

    /// In newtons.
    fn wave_resistance(&self, wetting: &Wetting) -> f64 {
        let (froude, volume_m3) =
            (self.speed_mps / (GRAVITY_MPS2 * self.length_m).sqrt(), wetting.submerged_m3.max(0.0));
        let above = WAVE_RESISTANCE.partition_point(|[own, _]| *own < froude).clamp(1, WAVE_RESISTANCE.len() - 1);
        let ([low, less], [high, more]) = (WAVE_RESISTANCE[above - 1], WAVE_RESISTANCE[above]);
        let (share, stoutness) =
            (((froude - low) / (high - low)).clamp(0.0, 1.0), 5.0 * libm::cbrt(volume_m3) / self.length_m);
        let afloat = (wetting.waterplane_m2() / wetting.underside.y_axis.y.max(1e-12)).min(1.0);
        // On the plane, the lift's own drag is what makes the waves.
        let weight = wetting.density_kgpm3 * GRAVITY_MPS2 * volume_m3 * afloat * (1.0 - 0.7 * self.planing);
        weight * mix(less, more, share) * (stoutness * stoutness).min(1.6)
    }
}

impl Resistance {
    /// At `twist`. Drag that goes as the square of speed takes the greater of that speed and the one `later`.
    pub fn new(wetting: &Wetting, drag: &Drag, twist: Twist, later: Option<Twist>) -> Self {
        let (mut sum, way) = (Self { load: [DVec3::ZERO; 2], response: Response::ZERO }, Way::of(wetting, twist));
        let (half_density, weight) = (0.5 * wetting.density_kgpm3, wetting.density_kgpm3 * GRAVITY_MPS2);
        let (lifts, mut fronts_m2) = (way.planing * drag.pressure / Drag::default().pressure, DVec2::splat(1e-12));
        for facet in &wetting.wet {
            let slip = slip_mps(twist, facet.arm_m, facet.flow_mps);
            let (inward, speed_mps) = (slip.dot(facet.normal), slip.length() + 1e-12);
            let separated = smoothstep(SEPARATION[0], SEPARATION[1], inward.abs() / speed_mps);
            let mut pressing = drag.pressure * separated * facet.pressing(inward, later);
            if lifts > 0.0 && facet.normal.y < 0.0 {
                let (astern_m, bottom) =
                    (way.bow_m - facet.arm_m.dot(way.ahead), lifts * smoothstep(0.2, 0.6, -facet.normal.y));
                let leading = (way.beam_m / (astern_m + 0.15 * way.beam_m)).sqrt();
                pressing += PLANING_PRESSURE * way.speed_mps * leading * bottom * (1.0 - separated);
                let aft = (astern_m / way.length_m).min(1.0);
                sum.push(
                    facet.arm_m,
                    facet.normal * (TRAILING_LOSS * aft * aft * aft * bottom * weight * facet.depth_m * facet.area_m2),
                );
            }
            // Air comes in before suction can undo more than still water's pressure, which is how a transom dries.
            if inward < 0.0 {
                pressing = pressing.min(weight * facet.depth_m / (half_density * -inward));
            }
            sum.resist(
                facet,
                slip,
                facet.normal,
                half_density * facet.area_m2 * (pressing + drag.pressure * 0.5 * CREEP_MPS * separated),
            );
            let (sliding, sliding_mps) = (slip - facet.normal * inward).normalize_and_length();
            sum.resist(
                facet,
                slip,
                sliding,
                half_density * facet.area_m2 * drag.skin * (sliding_mps + CREEP_MPS) * f64::from(sliding_mps > 1e-9),
            );
            fronts_m2 += DVec2::new(1.0, 1.0 - separated) * (facet.area_m2 * facet.normal.dot(way.ahead).max(0.0));
        }
        // A bluff bow's drag has its waves in it already.
        let waves = way.wave_resistance(wetting) * drag.wave_making * fronts_m2.y / fronts_m2.x;
        if waves > 0.0 {
            sum.push(wetting.centre_of_buoyancy_m, way.ahead * -waves);
            sum.response.resist(wetting.centre_of_buoyancy_m, way.ahead, waves / way.speed_mps);
        }
        for facet in wetting.dry.iter().filter(|_| drag.windage > 0.0) {
            let slip = slip_mps(twist, facet.arm_m, facet.flow_mps);
            let pressing = facet.pressing(slip.dot(facet.normal), later) + 0.5 * CREEP_MPS;
            sum.resist(facet, slip, facet.normal, 0.5 * AIR_KGPM3 * facet.area_m2 * drag.windage * pressing);
        }
        sum
    }

    /// `foil` is counted from the centre of mass, in the world's axes.
    pub fn add_foil(&mut self, wetting: &Wetting, foil: &Foil, twist: Twist) {
        let ((depth_m, water_mps), reach_m) = (wetting.water_at(foil.centre), 0.4 * foil.area_m2.sqrt() + 1e-9);
        let wet = smoothstep(-reach_m, reach_m, depth_m);
        // A sail in the water is only slack cloth.
        let in_water = (water_mps, wetting.density_kgpm3 * wet * if foil.is_sail { 0.02 } else { 1.0 });
        for (flow_mps, density) in [in_water, (wetting.wind_at(-depth_m), AIR_KGPM3 * (1.0 - wet))] {
            let (force, stiffness) = foil.force_and_stiffness(-slip_mps(twist, foil.centre, flow_mps), density);
            self.push(foil.centre, force);
            self.response.resist(foil.centre, foil.normal(), stiffness);
        }
    }

    fn push(&mut self, arm_m: DVec3, force: DVec3) {
        self.load = [self.load[0] + force, self.load[1] + arm_m.cross(force)];
    }

    fn resist(&mut self, facet: &Facet, slip: DVec3, direction: DVec3, weight: f64) {
        if weight > 0.0 {
            self.push(facet.arm_m, direction * (-weight * slip.dot(direction)));
            self.response.resist(facet.arm_m, direction, weight);
        }
    }
}

impl Facet {
    /// Its pressure coefficient, times its speed into the fluid.
    fn pressing(&self, inward_mps: f64, later: Option<Twist>) -> f64 {
        let of = |inward_mps: f64| (inward_mps * FRONT_SHARE).max(inward_mps * (FRONT_SHARE - 1.0));
        later.map_or(0.0, |later| of(slip_mps(later, self.arm_m, self.flow_mps).dot(self.normal))).max(of(inward_mps))
    }
}
