//! Rain's streaks, and specks and bubbles in the water. Each layer is a box of motes that repeats through the world.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::passes::sky::mist::fall_mps;
use crate::render::view::SCENE_FORMAT;

const RAIN: u32 = 0;
const SPECKS: u32 = 1;
const RISING: u32 = 2;
/// The eye sees a drop as a streak over about this time.
const STREAK_S: f64 = 0.007;
/// Motes wander about their places in this time.
const WANDERING_S: f64 = 9.0;

wgsl_struct! {
    element Motes {
        /// Where the box's corner is now, as a share of its side, counted from the corner of the part that is drawn.
        shift: Vec3,
        side_m: f32,
        /// The middle of that part, from the camera.
        middle_m: Vec3,
        radius_m: f32,
        streak_m: Vec3,
        opacity: f32,
        wandering: f32,
        kind: u32,
    }
}

bindings! {
    Boxes in "motes" {
        motes: Read<Array<Motes>>,
    }
}

pub(super) const DRAW: Render<Boxes> = Render::new(Raster {
    blend: Blend::Over,
    ..Raster::opaque(("particles::motes", "mote_vertex"), ("particles::motes", "draw_mote"), SCENE_FORMAT)
        .testing(wgpu::CompareFunction::Greater)
});

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![RAIN, RISING]);
    library.add_struct::<Motes>();
    library.add_bindings::<Boxes>();
}

pub(super) struct MoteLayers {
    layers: Buffer<Motes>,
    counts: Vec<u32>,
}

impl MoteLayers {
    pub fn new(gpu: &Context) -> Self {
        Self { layers: Buffer::new(gpu, "motes", wgpu::BufferUsages::STORAGE), counts: Vec::new() }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) {
        let (seconds, ahead) = (cx.frame.time.as_secs(), -cx.frame.camera.orientation().z_axis);
        let layer = |kind: u32, side_m: f64, gone_m: DVec3| {
            let middle_m = ahead * 0.45 * side_m;
            Motes {
                shift: ((gone_m - cx.eye() - middle_m) / side_m).rem_euclid(DVec3::ONE).as_vec3(),
                side_m: side_m as f32,
                middle_m: middle_m.as_vec3(),
                wandering: (seconds / WANDERING_S).rem_euclid(1.0) as f32,
                kind,
                ..Motes::default()
            }
        };
        let (mut layers, rain) = (Vec::new(), cx.weather.rain_mm_per_h);
        if rain > 0.0 {
            // Drops fall at one speed in any rain, or a keyframe would make them race.
            let (blown_m, fall) = (0.7 * cx.frame.wind_run_m(), fall_mps(15.0));
            let streak_m = ((0.7 * cx.sea.wind_mps).extend(-fall).xzy() * STREAK_S).as_vec3();
            // A far streak stands for many drops.
            for (side_m, size, opacity) in [(60.0, 8.0, 0.1), (20.0, 2.6, 0.14), (6.0, 0.8, 0.16)] {
                let radius_m = (size * 0.000_6 * libm::pow(rain, 0.2)) as f32;
                let own = layer(RAIN, side_m, blown_m.extend(-fall * seconds).xzy());
                let streak_m = streak_m * size.sqrt() as f32;
                layers.push((Motes { radius_m, streak_m, opacity, ..own }, 1500.0 * libm::pow(rain, 0.7)));
            }
        }
        if cx.may_be_wet() {
            let (drifted_m, stirred) = (0.004 * cx.frame.wind_run_m(), (cx.sea.wind_mps.length() / 10.0).min(2.0));
            let gone_m = |rise_mps: f64| drifted_m.extend(rise_mps * seconds).xzy();
            layers.extend([
                (Motes { radius_m: 0.004, opacity: 0.5, ..layer(SPECKS, 12.0, gone_m(-0.004)) }, 5000.0),
                (Motes { radius_m: 0.0014, opacity: 0.6, ..layer(SPECKS, 3.0, gone_m(-0.003)) }, 1500.0),
                (Motes { radius_m: 0.005, opacity: 0.9, ..layer(RISING, 5.0, gone_m(0.2)) }, 150.0 + 900.0 * stirred),
            ]);
        }
        let share = cx.frame.quality.pick([0.25, 0.5, 1.0, 1.0]);
        self.counts = layers.iter().map(|(_, count)| (share * count) as u32).collect();
        self.layers.write_all(gpu, layers.into_iter().map(|(layer, _)| layer));
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>) {
        for (layer, count) in (0..).zip(&self.counts) {
            pass.select(&DRAW, &Boxes { motes: self.layers.read() });
            pass.draw(0..3 * count, layer..layer + 1);
        }
    }
}
