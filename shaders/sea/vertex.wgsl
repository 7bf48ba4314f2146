// Where each vertex of the patch goes. Its twin is src/patch/vertex.rs.

struct Vertex {
    // Where it lies before the waves move it, from the anchor.
    source_m: vec2<f32>,
    // How far the waves move it.
    moved_m: vec3<f32>,
    // Of the spectral waves that it carries.
    slope: vec2<f32>,
}

// Moves the water that rests at `source_m`. Each of `carried` is how much of a cascade counts.
fn displace(source_m: vec2<f32>, carried: array<f32, MOVING_CASCADES>, noise_left: f32) -> Vertex {
    var sum = Local();
    for (var index = waves.first_moving; index < waves.moving; index++) {
        if carried[index] > 0.0 {
            sum = add_cascade(sum, index, place_of(source_m), carried[index]);
        }
    }
    if noise_left > 0.0 {
        sum.value.y += noise_height(source_m + sum.value.xz) * noise_left;
    }
    return Vertex(source_m, sum.value, slope_of(sum));
}

fn all_cascades() -> array<f32, MOVING_CASCADES> {
    var carried: array<f32, MOVING_CASCADES>;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        carried[index] = 1.0;
    }
    return carried;
}

fn left_after(fade_m: vec2<f32>, source_m: vec2<f32>) -> f32 {
    return 1.0 - smoothstep(fade_m.x, fade_m.y, distance(source_m, view.eye_m.xz));
}

fn weight_in(level: u32, cascade: u32) -> f32 {
    return mesh.levels[level].weights[cascade / 4u][cascade % 4u];
}

// The vertex at `cell`, counted from its level's centre. Cells past the edge are the flat ring's.
fn place_vertex(level: u32, cell: vec2<i32>) -> Vertex {
    let centre_m = mesh.levels[level].centre_m;
    let spacing_m = mesh.levels[level].spacing_m;
    let ring_row = max(max(abs(cell.x), abs(cell.y)) - mesh.half_cells, 0);
    let on_edge = clamp(cell, vec2(-mesh.half_cells), vec2(mesh.half_cells));
    let unmorphed_m = centre_m + vec2<f32>(on_edge) * (spacing_m * f32(1u << (RING_GROWTH_BITS * u32(ring_row))));

    let next = min(level + 1u, mesh.level_count - 1u);
    let apart_m = abs(unmorphed_m - view.eye_m.xz);
    let range_cells = max(max(apart_m.x, apart_m.y), mesh.clearance_m) / spacing_m;
    let morph = select(0.0, saturate((range_cells - mesh.morph_cells.x) / (mesh.morph_cells.y - mesh.morph_cells.x)), next > level);
    let source_m = unmorphed_m - vec2<f32>(cell & vec2(1)) * (morph * spacing_m);

    let spectral_left = left_after(mesh.spectral_fade_m, source_m);
    var carried: array<f32, MOVING_CASCADES>;
    for (var cascade = 0u; cascade < MOVING_CASCADES; cascade++) {
        // Two levels must give a vertex that they share the same bits, which mix() does not promise.
        let coarser = weight_in(next, cascade);
        carried[cascade] = select(mix(weight_in(level, cascade), coarser, morph), coarser, morph == 1.0) * spectral_left;
    }
    return displace(source_m, carried, mesh.noise_weight * left_after(mesh.noise_fade_m, source_m));
}

struct WaterPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) relative_m: vec3<f32>,
    @location(1) source_m: vec2<f32>,
    @location(2) mesh_slope: vec2<f32>,
}

struct TileVertex {
    @builtin(vertex_index) index: u32,
    @location(0) first: vec2<i32>,
    @location(1) extent: vec2<i32>,
    @location(2) level: u32,
}

fn water_point(tile: TileVertex) -> WaterPoint {
    let in_tile = vec2(i32(tile.index) % (TILE_CELLS + 1), i32(tile.index) / (TILE_CELLS + 1));
    let vertex = place_vertex(tile.level, tile.first + min(in_tile, tile.extent));
    let relative_m = vec3(vertex.source_m.x, 0.0, vertex.source_m.y) - view.eye_m + vertex.moved_m;
    return WaterPoint(to_clip(relative_m), relative_m, vertex.source_m, vertex.slope);
}

@vertex
fn water_vertex(tile: TileVertex) -> WaterPoint {
    return water_point(tile);
}
