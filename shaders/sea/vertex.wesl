// Where each vertex of the patch goes. Its twin is src/patch/vertex.rs.

import package::bindings::frame::view;
import package::bindings::mesh::{tiles, vertices_out};
import package::bindings::sea_detail::mesh;
import package::generated::{MOVING_CASCADES, RING_GROWTH_BITS, TILE_CELLS, Vertex};
import package::math::UP;
import package::sea::cascade::Weights;
import package::sea::current::sea_current_at;
import package::sea::displace::displace;
import package::sea::site::drawn_level;

fn left_after(fade_m: vec2<f32>, source_m: vec2<f32>) -> f32 {
    return 1.0 - smoothstep(fade_m.x, fade_m.y, distance(source_m, view.eye_m.xz));
}

fn weight_in(level: u32, cascade: u32) -> f32 {
    return mesh.levels[level].weights[cascade / 4u][cascade % 4u];
}

fn morph_at(level: u32, source_m: vec2<f32>) -> f32 {
    let apart_m = abs(source_m - view.eye_m.xz);
    let range_cells = max(max(apart_m.x, apart_m.y), mesh.clearance_m) / mesh.levels[level].spacing_m;
    let morph = saturate((range_cells - mesh.morph_cells.x) / (mesh.morph_cells.y - mesh.morph_cells.x));
    return select(0.0, morph, level + 1u < mesh.level_count);
}

// Where `cell`, counted from its level's centre, rests. Cells past the edge are the flat ring's.
fn source_of(level: u32, cell: vec2<i32>) -> vec2<f32> {
    let ring_row = clamp(max(abs(cell.x), abs(cell.y)) - mesh.half_cells, 0, TILE_CELLS);
    let on_edge = clamp(cell, vec2(-mesh.half_cells), vec2(mesh.half_cells));
    let growth = f32(1u << (RING_GROWTH_BITS * u32(ring_row)));
    return mesh.levels[level].centre_m + vec2<f32>(on_edge) * (mesh.levels[level].spacing_m * growth);
}

fn place_vertex(level: u32, cell: vec2<i32>) -> Vertex {
    let source_m = source_of(level, cell);
    let morph = morph_at(level, source_m);
    let spectral_left = left_after(mesh.spectral_fade_m, source_m);
    var carried: Weights;
    for (var cascade = 0u; cascade < MOVING_CASCADES; cascade++) {
        // Two levels must give a vertex that they share the same bits, which mix() does not promise.
        let coarser = weight_in(min(level + 1u, mesh.level_count - 1u), cascade);
        let blended = mix(weight_in(level, cascade), coarser, morph);
        carried[cascade] = select(blended, coarser, morph == 1.0) * spectral_left;
    }
    let noise_left = mesh.noise_weight * left_after(mesh.noise_fade_m, source_m);
    let spacing_m = mesh.levels[level].spacing_m * (1.0 + morph);
    let displaced = displace(source_m, carried, spectral_left, noise_left, spacing_m);
    let moved_m = displaced.moved_m + UP * drawn_level(displaced.inshore.site);
    return Vertex(moved_m, displaced.found.slope + displaced.inshore.surf.slope, sea_current_at(displaced.landed));
}

const TILE_SIDE = TILE_CELLS + 1;

fn within_tile(index: u32) -> vec2<i32> {
    return vec2(i32(index) % TILE_SIDE, i32(index) / TILE_SIDE);
}

// Morphing needs a vertex's neighbours, so each is placed once here instead of up to three times below.
@compute @workgroup_size(TILE_SIDE * TILE_SIDE)
fn place_tiles(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    let slot = group.x * u32(TILE_SIDE * TILE_SIDE) + index;
    vertices_out[slot] = place_vertex(tile.level, tile.first + within_tile(index));
}
