// The G-buffer: all that lighting needs to know of the water's surface at a pixel, in four words.

import package::bindings::frame::view;
import package::bindings::water::gbuffer;
import package::math::square;

struct Facet {
    slope: vec2<f32>,
    // Of the slopes too fine for the pixel, both axes together.
    variance: f32,
    // How far the crest here is toward breaking, in standard deviations.
    steepness: f32,
    // The variance of the steepness that the pixel does not resolve.
    hidden_steepness: f32,
    // Of all the waves around, resolved or not.
    rms_slope: f32,
}

struct Froth {
    // The share of the pixel that is foam.
    cover: f32,
    // How white that foam is: thick on a breaking crest, and a film where it is old.
    albedo: f32,
    // Bubbles under the surface, which turn the water milky.
    milk: f32,
    slope: vec2<f32>,
    // How far ahead of the swash's rim it is.
    ahead: f32,
}

struct WaterSurface {
    facet: Facet,
    froth: Froth,
    // Above the rest level there.
    height_m: f32,
    // 1 on a breaker's face, and up to 2 where a lip roofs that over.
    face: f32,
}

// What a byte's range stands for.
const MOST_STEEPNESS = 6.0;
const MOST_FOAM_SLOPE = 2.0;
const MOST_FOAM_ALBEDO = 1.25;

// Shares are stored as their roots, which keeps the small ones.
fn pack_surface(surface: WaterSurface) -> vec4<u32> {
    let facet = surface.facet;
    let froth = surface.froth;
    // No place is both on a breaker's face and at the swash's edge.
    let face = surface.face - froth.ahead + 1.0;
    let coarse = vec2<u32>(round(vec2(sqrt(saturate(facet.rms_slope)) * 1023.0, face * 21.0)));
    let roughness = pack2x16float(vec2(sqrt(facet.variance), 0.0)) | (coarse.x << 16u) | (coarse.y << 26u);
    let height = pack2x16float(vec2(surface.height_m, 0.0));
    let lumps = pack4x8snorm(vec4(0.0, 0.0, froth.slope / MOST_FOAM_SLOPE));
    let shares = sqrt(saturate(vec3(froth.cover, froth.milk, froth.albedo / MOST_FOAM_ALBEDO)));
    let foaming = pack4x8unorm(vec4(shares, 0.5 + 0.5 * facet.steepness / MOST_STEEPNESS));
    return vec4(pack2x16float(facet.slope), roughness, height | lumps, foaming);
}

fn surface_at(pixel: vec2<f32>) -> WaterSurface {
    let texel = textureLoad(gbuffer, vec2<u32>(pixel) >> vec2(view.pairs_pixels, 0u), 0);
    let deviation = unpack2x16float(texel.y & 0xffffu).x;
    let rms_slope = square(f32(max((texel.y >> 16u) & 1023u, 1u)) / 1023.0);
    let foaming = unpack4x8unorm(texel.w);
    let shares = foaming.xyz * foaming.xyz;
    let steepness = (2.0 * foaming.w - 1.0) * MOST_STEEPNESS;
    let facet = Facet(unpack2x16float(texel.x), square(deviation), steepness, 0.0, rms_slope);
    let lumps = unpack4x8snorm(texel.z).zw * MOST_FOAM_SLOPE;
    let face = f32(texel.y >> 26u) / 21.0 - 1.0;
    let froth = Froth(shares.x, shares.z * MOST_FOAM_ALBEDO, shares.y, lumps, saturate(-face));
    return WaterSurface(facet, froth, unpack2x16float(texel.z & 0xffffu).x, max(face, 0.0));
}
