//! The repeating textures that foam, gusts, stone and trees are made from, as layers of one array.

use glam::uvec3;
use half::f16;

use crate::render::gpu::prelude::*;
use crate::sea::gusts::{GUST_TEXELS, GUST_TILE};

const PATTERN_TEXELS: u32 = 512;
const NOISE_LAYER: u32 = 0;
const GUST_LAYER: u32 = 1;
const STONE_LAYER: u32 = 2;
const CROWN_LAYER: u32 = 3;
const FROTH_LAYER: u32 = 4;
/// The CPU's tile of gusts is laid this many times across its layer.
pub(super) const GUST_REPEATS: u32 = PATTERN_TEXELS / GUST_TEXELS as u32;

bindings! {
    Baking in "patterns" {
        patterns_out: Written<Half4, Layers>,
    }
}

const NOISE: Compute<Baking> = Compute::new("patterns::foam", "bake_patterns");
const STONE: Compute<Baking> = Compute::new("patterns::stone", "bake_stone");
const CROWNS: Compute<Baking> = Compute::new("patterns::crowns", "bake_crowns");

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![PATTERN_TEXELS, NOISE_LAYER, GUST_LAYER, STONE_LAYER, CROWN_LAYER]);
    library.add_constants(wgsl_constants![FROTH_LAYER]);
    library.add_bindings::<Baking>();
}

pub(crate) fn pipelines(is_coastal: bool) -> Vec<Pipeline> {
    [NOISE, STONE, CROWNS].iter().take(if is_coastal { 3 } else { 1 }).map(Compute::erased).collect()
}

pub(crate) struct Patterns {
    pub texture: Texture<Half4, Layers>,
    for_water: Baked<()>,
    for_land: Baked<()>,
}

impl Patterns {
    pub fn new(gpu: &Context) -> Self {
        let mut texture = Texture::computed(gpu, "patterns");
        texture.reshape(gpu, uvec3(PATTERN_TEXELS, PATTERN_TEXELS, 5), 10);
        Self { texture, for_water: Baked::default(), for_land: Baked::default() }
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, is_coastal: bool) {
        let (for_water, for_land) = (self.for_water.is_stale(()), is_coastal && self.for_land.is_stale(()));
        let (bindings, size) = (Baking { patterns_out: self.texture.written() }, self.texture.size().with_z(1));
        if for_water {
            let tile = GUST_TEXELS as u32;
            let gust = |index: u32| GUST_TILE[(index / PATTERN_TEXELS % tile * tile + index % tile) as usize];
            let texels = Vec::from_iter((0..PATTERN_TEXELS.pow(2)).map(|index| [f16::from_f32(gust(index)); 4]));
            self.texture.upload(pass.gpu(), GUST_LAYER, &texels);
            pass.cover(&NOISE, &bindings, size);
        }
        if for_land {
            pass.cover(&STONE, &bindings, size);
            pass.cover(&CROWNS, &bindings, size);
        }
        if for_water || for_land {
            self.texture.fill_mips(pass);
        }
    }
}
