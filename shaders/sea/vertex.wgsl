// Where each vertex of the patch goes. Its twin is src/patch/vertex.rs.

struct Vertex {
    // How far it is from where it would rest on the sea.
    moved_m: vec3<f32>,
    // Of the spectral waves and the surf that it carries.
    slope: vec2<f32>,
    current_mps: vec2<f32>,
}

struct Tile {
    @location(0) first: vec2<i32>,
    @location(1) low: vec2<i32>,
    @location(2) high: vec2<i32>,
    @location(3) level: u32,
    @location(4) padding: u32,
}

// Where the water that rested somewhere has gone.
struct Displaced {
    // By the waves alone.
    moved_m: vec3<f32>,
    landed: Place,
    inshore: Inshore,
    found: Found,
}

fn weights_in(inshore: Inshore, carried: Weights) -> Weights {
    var weights = carried;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        weights[index] *= inshore.weights[index];
    }
    return weights;
}

// Moves the water that rests at `source_m`. Each of `carried` is how much of a cascade counts.
fn displace(source_m: vec2<f32>, carried: Weights, surf_left: f32, noise_left: f32) -> Displaced {
    let place = place_of(source_m);
    let first = weights_in(inshore_at(place), carried);
    let sum = local(place, first);
    let landed = Place(place.metres, place.offset_m + sum.value.xz);
    let inshore = inshore_at(landed);
    var found = Found(place, sum.value.y, slope_of(sum));
    // A coast weighs the waves where they land, so the height there is found as a query finds it.
    let second = weights_in(inshore, carried);
    var differ = false;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        differ |= first[index] != second[index];
    }
    if COASTAL && differ {
        found = invert(landed, second, place);
    }
    var height_m = found.height_m + inshore.surf_m * surf_left;
    if noise_left > 0.0 {
        height_m += noise_height(landed, inshore) * noise_left;
    }
    return Displaced(vec3(sum.value.x, height_m, sum.value.z), landed, inshore, found);
}

fn left_after(fade_m: vec2<f32>, source_m: vec2<f32>) -> f32 {
    return 1.0 - smoothstep(fade_m.x, fade_m.y, distance(source_m, view.eye_m.xz));
}

fn weight_in(level: u32, cascade: u32) -> f32 {
    return mesh.levels[level].weights[cascade / 4u][cascade % 4u];
}

fn morph_at(level: u32, source_m: vec2<f32>) -> f32 {
    let apart_m = abs(source_m - view.eye_m.xz);
    let range_cells = max(max(apart_m.x, apart_m.y), mesh.clearance_m) / mesh.levels[level].spacing_m;
    return select(0.0, saturate((range_cells - mesh.morph_cells.x) / (mesh.morph_cells.y - mesh.morph_cells.x)), level + 1u < mesh.level_count);
}

// Where `cell`, counted from its level's centre, rests. Cells past the edge are the flat ring's.
fn source_of(level: u32, cell: vec2<i32>) -> vec2<f32> {
    let ring_row = clamp(max(abs(cell.x), abs(cell.y)) - mesh.half_cells, 0, TILE_CELLS);
    let on_edge = clamp(cell, vec2(-mesh.half_cells), vec2(mesh.half_cells));
    return mesh.levels[level].centre_m + vec2<f32>(on_edge) * (mesh.levels[level].spacing_m * f32(1u << (RING_GROWTH_BITS * u32(ring_row))));
}

fn place_vertex(level: u32, cell: vec2<i32>) -> Vertex {
    let source_m = source_of(level, cell);
    let morph = morph_at(level, source_m);
    let spectral_left = left_after(mesh.spectral_fade_m, source_m);
    var carried: Weights;
    for (var cascade = 0u; cascade < MOVING_CASCADES; cascade++) {
        // Two levels must give a vertex that they share the same bits, which mix() does not promise.
        let coarser = weight_in(min(level + 1u, mesh.level_count - 1u), cascade);
        carried[cascade] = select(mix(weight_in(level, cascade), coarser, morph), coarser, morph == 1.0) * spectral_left;
    }
    let displaced = displace(source_m, carried, spectral_left, mesh.noise_weight * left_after(mesh.noise_fade_m, source_m));
    return Vertex(displaced.moved_m + UP * drawn_level(displaced.inshore.site), displaced.found.slope + displaced.inshore.slope, sea_current_at(displaced.landed));
}

const TILE_SIDE = TILE_CELLS + 1;

fn within_tile(index: u32) -> vec2<i32> {
    return vec2(i32(index) % TILE_SIDE, i32(index) / TILE_SIDE);
}

// Morphing needs a vertex's neighbours, so each is placed once here instead of up to three times below.
@compute @workgroup_size(TILE_SIDE * TILE_SIDE)
fn place_tiles(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    vertices_out[group.x * u32(TILE_SIDE * TILE_SIDE) + index] = place_vertex(tile.level, tile.first + within_tile(index));
}

fn placed(instance: u32, within: vec2<i32>) -> Vertex {
    return vertices[instance * u32(TILE_SIDE * TILE_SIDE) + u32(within.y * TILE_SIDE + within.x)];
}

struct WaterPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    @location(1) source_m: vec2<f32>,
    @location(2) mesh_slope: vec2<f32>,
    @location(3) current_mps: vec2<f32>,
}

// Some rasterisers cover pixels from rounded vertices but interpolate from unrounded ones, which
// throws the depth of an edge-on triangle far past its corners. Rounding first makes the two agree.
fn on_subpixel_grid(clip: vec4<f32>) -> vec4<f32> {
    let steps = view.size * 128.0 / max(clip.w, NEAR_M);
    return vec4(select(clip.xy, round(clip.xy * steps) / steps, clip.w > NEAR_M), clip.zw);
}

fn water_point(tile: Tile, instance: u32, index: u32) -> WaterPoint {
    var cell = clamp(tile.first + within_tile(index), tile.low, tile.high);
    // On a level's edge an odd vertex would leave a T-junction. It has morphed flat, so it can go.
    if tile.level + 1u < mesh.level_count && any(abs(cell) == vec2(mesh.half_cells)) {
        cell -= cell & vec2(1);
    }
    let source_m = source_of(tile.level, cell);
    let morph = morph_at(tile.level, source_m);
    let odd = cell & vec2(1);
    var vertex = placed(instance, cell - tile.first);
    // An odd vertex sinks onto the edge between its even neighbours, which is the next level's.
    if morph > 0.0 && any(odd == vec2(1)) {
        let before = placed(instance, cell - tile.first - odd);
        let after = placed(instance, cell - tile.first + odd);
        vertex = Vertex(mix(vertex.moved_m, 0.5 * (before.moved_m + after.moved_m), morph), mix(vertex.slope, 0.5 * (before.slope + after.slope), morph), vertex.current_mps);
    }
    let relative_m = vec3(source_m.x, 0.0, source_m.y) - view.eye_m + vertex.moved_m;
    return WaterPoint(on_subpixel_grid(to_clip(relative_m)), relative_m, source_m, vertex.slope, vertex.current_mps);
}

@vertex
fn water_vertex(tile: Tile, @builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> WaterPoint {
    return water_point(tile, instance, index);
}
