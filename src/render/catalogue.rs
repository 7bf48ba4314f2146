//! Every shader module, generated declaration and pipeline of the renderer.

use super::gpu::mips;
use super::gpu::prelude::*;
use super::inputs::{self, caustics, waves};
use super::passes::water::{foam, mesh, optics, shading};
use super::passes::{host, hulls, lamps, models, motion, overlays, particles, patterns, post, probe, sky, terrain};
use super::{groups, host_height, view};

macro_rules! modules {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../shaders/", $name, ".wesl")))),*] };
}

pub(crate) fn library() -> Library {
    let written = modules![
        "camera",
        "color",
        "events/cells",
        "events/focus",
        "events/horizon",
        "events/kelvin",
        "events/ring",
        "events/shading",
        "events/standing",
        "events/sum",
        "events/wave",
        "features",
        "full_screen",
        "host/depth",
        "host/height",
        "host/import",
        "host/trace",
        "hulls/collar",
        "hulls/map",
        "hulls/mask",
        "hulls/trail",
        "lamps/beams",
        "lamps/glass",
        "light",
        "math",
        "mips",
        "models/draw",
        "models/light",
        "models/maps",
        "models/materials",
        "models/point",
        "motion",
        "overlays",
        "particles/bubbles",
        "particles/burst",
        "particles/draw",
        "particles/emit",
        "particles/light",
        "particles/motes",
        "particles/sieve",
        "patterns/crowns",
        "patterns/foam",
        "patterns/lookup",
        "patterns/noise",
        "patterns/stone",
        "post/accumulate",
        "post/bloom",
        "post/edges",
        "post/grade",
        "post/output",
        "post/tone",
        "random",
        "reflection",
        "sampling",
        "scene",
        "sea/breaking",
        "sea/cascade",
        "sea/current",
        "sea/displace",
        "sea/envelope",
        "sea/fft",
        "sea/field",
        "sea/front",
        "sea/ground",
        "sea/invert",
        "sea/lattice",
        "sea/noise",
        "sea/phase",
        "sea/probe",
        "sea/race",
        "sea/second_order",
        "sea/site",
        "sea/spline",
        "sea/surf",
        "sea/train",
        "sea/vertex",
        "sea/warp",
        "sieve",
        "sky/air",
        "sky/atmosphere",
        "sky/atmosphere_bake",
        "sky/backdrop",
        "sky/background",
        "sky/cloud_shadow",
        "sky/cloud_volume",
        "sky/clouds",
        "sky/daylight",
        "sky/mist",
        "sky/night",
        "sky/panorama",
        "sky/veil",
        "terrain/boulders",
        "terrain/ground",
        "terrain/maps",
        "terrain/maps_bake",
        "terrain/materials",
        "terrain/trees",
        "water/body",
        "water/breakers",
        "water/caustics",
        "water/caustics_bake",
        "water/chart",
        "water/debug",
        "water/drift",
        "water/foam",
        "water/foam_bake",
        "water/foam_light",
        "water/gbuffer",
        "water/geometry",
        "water/glitter",
        "water/grain",
        "water/lace",
        "water/lip",
        "water/lip_shape",
        "water/long_slopes",
        "water/mesh",
        "water/optics",
        "water/passing",
        "water/rain",
        "water/reflections",
        "water/shallows",
        "water/slopes",
        "water/slopes_bake",
        "water/solids",
        "water/surface",
        "water/surroundings",
        "water/swash",
        "water/topside",
        "water/underside",
        "water/whitecaps",
    ];
    let mut library = Library::default();
    written.into_iter().for_each(|(name, source)| library.add_module(&name.replace('/', "::"), source));
    let shared = [mips::declare, view::declare, groups::declare, inputs::declare, host_height::declare];
    let water = [mesh::declare, optics::declare, foam::declare, shading::declare, probe::declare];
    let things = [sky::declare, terrain::declare, hulls::declare, models::declare, particles::declare];
    let others = [patterns::declare, overlays::declare, motion::declare, host::declare, post::declare];
    [shared, water, things, others].as_flattened().iter().for_each(|declare| declare(&mut library));
    lamps::declare(&mut library);
    library
}

/// All that a played frame may use.
pub(super) fn pipelines(color_format: wgpu::TextureFormat, is_coastal: bool) -> Vec<Pipeline> {
    let water =
        [waves::pipelines(), mesh::pipelines(), foam::pipelines(), shading::pipelines(), particles::pipelines()];
    let things = [sky::pipelines(), hulls::pipelines(), models::pipelines(), patterns::pipelines(is_coastal)];
    let others = [
        mips::pipelines(),
        overlays::pipelines(),
        motion::pipelines(),
        host::pipelines(),
        lamps::pipelines(),
        post::pipelines(color_format),
    ];
    let coastal = if is_coastal { [terrain::pipelines(), caustics::pipelines()].concat() } else { Vec::new() };
    [water.concat(), things.concat(), others.concat(), coastal].concat()
}

#[cfg(any(test, all(feature = "app", target_family = "wasm")))]
pub(crate) fn all_pipelines() -> Vec<Pipeline> {
    let others =
        [mesh::other_pipelines(), shading::other_pipelines(), terrain::other_pipelines(), models::other_pipelines()];
    [pipelines(wgpu::TextureFormat::Rgba8Unorm, true), others.concat(), probe::pipelines()].concat()
}
