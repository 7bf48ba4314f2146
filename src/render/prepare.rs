//! All that comes before a frame is drawn: its uniforms, what is in view, and the compute passes.

use std::cell::LazyCell;

use glam::UVec2;

use super::boats::wake_texels;
use super::currents::has_rivers;
use super::draw::Variant;
use super::foam::whitecap_cover;
use super::kit::Kit;
use super::view::{Sampling, View, anchor_of};
use super::water::Water;
use super::{Frame, Renderer};
use crate::Quality;
use crate::patch::Patch;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Mesh,
    Surface,
    Light,
    /// Light, over a host's scene.
    Host,
}

impl Renderer {
    /// The compute passes, as far as `last`.
    pub(super) fn prepare(&mut self, frame: &Frame<'_>, patch: &Patch, size: UVec2, sampling: Sampling, last: Stage) {
        let frame = &Frame { sea: &frame.sea.as_at(frame.time), ..*frame };
        let coast = frame.sea.coast.as_ref();
        // A snapshot is taken only where something floats.
        let surface = LazyCell::new(|| frame.sea.at(frame.time));
        let afloat = last >= Stage::Surface && self.boats.prepare(&mut self.kit, frame, size, &surface);
        let has_flotsam = last >= Stage::Surface && self.models.prepare(&mut self.kit, frame, size, &surface);
        let solid = coast.is_some() || afloat || has_flotsam || last == Stage::Host || !frame.draws_sky;
        self.kit.resize(|sizes| {
            (sizes.target, sizes.solids) = (size, size * u32::from(solid));
            sizes.mirror = (size.as_vec2() * frame.quality.pick([0.25, 0.35, 0.5, 0.7])).ceil().as_uvec2()
                * u32::from(coast.is_some() || afloat);
            sizes.wake_map = UVec2::splat(wake_texels(frame.quality) * u32::from(afloat));
        });
        self.coast.upload(&mut self.kit, frame.sea, frame.time);
        self.currents.upload(&mut self.kit, frame.sea);
        self.land.prepare(&mut self.kit, frame, size);
        let sun = self.sky.prepare(&mut self.kit, frame);
        let view = View::new(frame, size, sampling, self.color_format);
        self.kit.set_uniform("view", &view);
        self.kit.variant = Variant {
            quality: frame.quality,
            may_be_wet: view.eye_rise_m < frame.sea.reach_m() as f32 + view.lens_reach_m,
            foamy: whitecap_cover(frame.sea.wind_mps.length()) > 0.0,
            coastal: coast.is_some(),
            flowing: frame.sea.currents.is_some() || has_rivers(frame.sea),
            afloat,
            solid,
        };
        let (kit, Frame { sea, time, .. }) = (&mut self.kit, *frame);
        let mut encoder = kit.device.create_command_encoder(&Default::default());
        let mut run =
            |name: &'static str, stage: Stage, record: &mut dyn FnMut(&mut Kit, &mut wgpu::ComputePass<'_>)| {
                if last >= stage {
                    let mut pass = kit.passes.compute(&mut encoder, name);
                    record(kit, &mut pass);
                }
            };
        run("waves", Stage::Mesh, &mut |kit, pass| self.waves.displace(kit, pass, sea, time, anchor_of(&frame.camera)));
        run("vertices", Stage::Mesh, &mut |kit, pass| self.mesh.prepare(kit, pass, frame, patch, size));
        run("slopes", Stage::Surface, &mut |kit, pass| self.waves.bake_slopes(kit, pass, sea, time));
        run("foam and land maps", Stage::Surface, &mut |kit, pass| {
            kit.set_uniform("water", &Water::new(frame));
            self.foam.bake(kit, pass, frame);
            self.land.bake(kit, pass, sun);
        });
        run("sky", Stage::Light, &mut |kit, pass| self.sky.bake(kit, pass, frame, &view));
        run("spray", Stage::Light, &mut |kit, pass| self.foam.spray.place(kit, pass));
        if coast.is_some() && frame.quality > Quality::Low {
            run("caustics", Stage::Light, &mut |kit, pass| self.waves.bake_caustics(kit, pass, sea, time));
        }
        // At once, so that no cache counts on an encoder that a host may drop.
        kit.queue.submit([encoder.finish()]);
    }
}
