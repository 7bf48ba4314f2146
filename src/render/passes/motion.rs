//! Motion vectors for whatever stands still, from depth and the two cameras. Water and bodies draw their own over it.

use crate::render::gpu::prelude::*;
use crate::render::view::{MOTION_FORMAT, ViewTextures};

bindings! {
    Still in "motion" {
        still_depth: Sampled<Depth, D2>,
    }
}

const STILL: Render<Still> = Render::new(Raster::full_screen("motion", "draw_still_motion", MOTION_FORMAT));

pub(crate) fn declare(library: &mut Library) {
    library.add_bindings::<Still>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![STILL.erased()]
}

pub(crate) fn draw(recorder: &mut Recorder<'_>, textures: &ViewTextures, moving: impl FnOnce(&mut RenderPass<'_>)) {
    let (target, bindings) = (textures.motion.attachment(), Still { still_depth: textures.depth.sampled() });
    recorder.render("camera motion", Attachments::cleared(target)).fill(&STILL, &bindings);
    moving(&mut recorder.render("motion", textures.with_depth(target, false)));
}
