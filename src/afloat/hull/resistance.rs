//! What a hull's speed through the water and the air does to it: drag, planing lift and the waves that it makes.

use glam::{DVec3, Vec3Swizzles};

use super::drag::{Dragging, Planing};
use super::motion::Drag;
use super::response::{Response, Twist};
use super::wetting::Wetting;
use crate::afloat::Foil;
use crate::sea::lanes::{BATCH, above, widely};
use crate::sea::math::{mix, smoothstep};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;

pub(super) const AIR_KGPM3: f64 = 1.225;
/// A hull starts to plane between these Froude numbers of its beam.
const PLANING: [f64; 2] = [0.7, 1.6];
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
    fn of(wetting: &Wetting<'_>, twist: Twist) -> Self {
        let (ahead, speed_mps) = (twist[0] - wetting.flow_mps).with_y(0.0).normalize_and_length();
        let (plan, way) = (wetting.underside, ahead.xz().as_vec2());
        let area_m2 = plan.y_axis.y.max(1e-12);
        let middle_m = plan.y_axis.dot(ahead) / area_m2;
        // A waterplane is about this many of its standard deviations long.
        let length_m = 3.9 * (ahead.dot(plan * ahead) / area_m2 - middle_m * middle_m).max(1e-9).sqrt();
        let mut bows_m = [middle_m as f32; BATCH];
        widely(
            wetting.simd,
            #[inline(always)]
            || {
                for facets in &wetting.wet {
                    for (lane, bow_m) in bows_m.iter_mut().enumerate() {
                        let facet = facets.get(lane);
                        *bow_m =
                            above(facet.arm_m.xz().dot(way) - if facet.area_m2 > 0.0 { 0.0 } else { f32::MAX }, *bow_m);
                    }
                }
            },
        );
        let bow_m = bows_m.into_iter().fold(f32::MIN, above).into();
        let beam_m = 1.15 * area_m2 / length_m;
        let afloat = smoothstep(0.0, 0.5, wetting.waterplane_m2() / area_m2);
        let planing = afloat * smoothstep(PLANING[0], PLANING[1], speed_mps / (GRAVITY_MPS2 * beam_m).sqrt());
        Self { ahead, speed_mps, bow_m, length_m, beam_m, planing }
    }

    /// In newtons.
    fn wave_resistance(&self, wetting: &Wetting<'_>) -> f64 {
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
    pub fn new(wetting: &Wetting<'_>, drag: &Drag, twist: Twist, later: Option<Twist>) -> Self {
        let way = Way::of(wetting, twist);
        let planing = Planing {
            lifts: (way.planing * drag.pressure / Drag::default().pressure) as f32,
            ahead: way.ahead.as_vec3(),
            speed_mps: way.speed_mps as f32,
            bow_m: way.bow_m as f32,
            length_m: way.length_m as f32,
            beam_m: way.beam_m as f32,
        };
        let (load, response, fronts_m2) =
            Dragging::new(wetting, drag, [twist, later.unwrap_or(twist)], planing).over(wetting);
        let (mut sum, fronts_m2) = (Self { load, response }, fronts_m2 + 1e-12);
        // A bluff bow's drag has its waves in it already.
        let waves = way.wave_resistance(wetting) * drag.wave_making * fronts_m2.y / fronts_m2.x;
        if waves > 0.0 {
            sum.push(wetting.centre_of_buoyancy_m, way.ahead * -waves);
            sum.response.resist(wetting.centre_of_buoyancy_m, way.ahead, waves / way.speed_mps);
        }
        sum
    }

    /// `foil` is counted from the centre of mass, in the world's axes.
    pub fn add_foil(&mut self, wetting: &Wetting<'_>, foil: &Foil, twist: Twist) {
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
}
