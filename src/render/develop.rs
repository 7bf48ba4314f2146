//! The camera's own work: averaging samples, glow, and the finished picture.

use super::draw::Draw;
use super::images::Image;
use super::kit::{Kit, Step};
use super::layout::wgsl_constants;
use super::view::Sampling;

/// The scene texture holds exposed radiance times this, which leaves an f16 room for the sun.
const SCENE_SCALE: f64 = 1.0 / 64.0;

pub(super) fn wgsl() -> String {
    wgsl_constants![SCENE_SCALE]
}

/// Adds the scene to the mean of the samples so far. After the last, the scene is that mean.
pub(super) fn accumulate(kit: &mut Kit, encoder: &mut wgpu::CommandEncoder, sampling: Sampling) {
    let mut pass = kit.passes.compute(encoder, "samples");
    let (old, new) = if sampling.index.is_multiple_of(2) {
        (Image::OddMean, Image::EvenMean)
    } else {
        (Image::EvenMean, Image::OddMean)
    };
    kit.bake(&mut pass, Step::new("accumulate").reading(old).writing(new));
    if sampling.index + 1 == sampling.count {
        kit.bake(&mut pass, Step::new("keep_mean").reading(new).writing(Image::Scene));
    }
}

pub(super) fn bake_glow(kit: &mut Kit, encoder: &mut wgpu::CommandEncoder) {
    let mut pass = kit.passes.compute(encoder, "glow");
    kit.bake(&mut pass, Step::new("start_glow").reading(Image::Scene).writing(Image::GlowChain));
    kit.bake_mips(&mut pass, "widen_glow", Image::GlowChain);
    kit.bake(&mut pass, Step::new("sum_glow").reading(Image::GlowChain).writing(Image::Glow));
}

/// Fills `target` with the fragment entry point `entry`.
pub(super) fn finish(
    kit: &mut Kit,
    encoder: &mut wgpu::CommandEncoder,
    entry: &'static str,
    target: &wgpu::TextureView,
    format: wgpu::TextureFormat,
) {
    let mut pass = kit.passes.clearing(encoder, "develop", (Some(target), None));
    kit.select(&mut pass, Draw::whole_picture(entry, format));
    pass.draw(0..3, 0..1);
}
