// Draws the placed vertices: into the geometry buffer, as motion, and as a wireframe.

import package::bindings::frame::view;
import package::bindings::lighting::land;
import package::bindings::mesh::{previous_vertices, tiles, vertices};
import package::bindings::sea::waves;
import package::bindings::sea_detail::mesh;
import package::camera::{on_subpixel_grid, to_clip, unproject};
import package::features::{AFLOAT, COASTAL};
import package::generated::{SCENE_SCALE, Vertex};
import package::hulls::mask::is_dry;
import package::math::UP;
import package::motion::MovingPoint;
import package::sea::cascade::place_of;
import package::sea::site::{drawn_level, site_at};
import package::sea::vertex::{TILE_SIDE, morph_at, source_of, within_tile};
import package::water::geometry::pack_geometry;

struct MeshPoint {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) sway_m: vec2<f32>,
    @location(1) slope: vec2<f32>,
    @location(2) current_mps: vec2<f32>,
}

// One corner of a tile's triangles.
struct Corner {
    // Where it rests, from the camera.
    rest_m: vec3<f32>,
    // Its place in the buffer of vertices, and the way to the even neighbours that it morphs toward.
    slot: u32,
    to_even: u32,
    morph: f32,
}

fn corner_of(instance: u32, index: u32) -> Corner {
    let tile = tiles[instance];
    var cell = clamp(tile.first + within_tile(index), tile.low, tile.high);
    // On a level's edge an odd vertex would leave a T-junction. It has morphed flat, so it can go.
    if tile.level + 1u < mesh.level_count && any(abs(cell) == vec2(mesh.half_cells)) {
        cell -= cell & vec2(1);
    }
    let source_m = source_of(tile.level, cell);
    let slot = instance * u32(TILE_SIDE * TILE_SIDE) + u32(dot(cell - tile.first, vec2(1, TILE_SIDE)));
    let to_even = u32(dot(cell & vec2(1), vec2(1, TILE_SIDE)));
    return Corner(vec3(source_m.x, 0.0, source_m.y) - view.eye_m, slot, to_even, morph_at(tile.level, source_m));
}

// An odd vertex sinks onto the edge between its even neighbours, which is the next level's.
fn morphed(own: Vertex, before: Vertex, after: Vertex, morph: f32) -> Vertex {
    let moved_m = mix(own.moved_m, 0.5 * (before.moved_m + after.moved_m), morph);
    return Vertex(moved_m, mix(own.slope, 0.5 * (before.slope + after.slope), morph), own.current_mps);
}

fn vertex_at(at: Corner) -> Vertex {
    if at.morph > 0.0 && at.to_even > 0u {
        return morphed(vertices[at.slot], vertices[at.slot - at.to_even], vertices[at.slot + at.to_even], at.morph);
    }
    return vertices[at.slot];
}

fn mesh_point(at: Corner) -> MeshPoint {
    let vertex = vertex_at(at);
    let relative_m = at.rest_m + vertex.moved_m;
    let clip = on_subpixel_grid(to_clip(relative_m));
    return MeshPoint(vec4(clip.xy / mesh.guard_band, clip.zw), vertex.moved_m.xz, vertex.slope, vertex.current_mps);
}

@vertex
fn water_vertex(@builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> MeshPoint {
    return mesh_point(corner_of(instance, index));
}

// Inside a dry hull, or where the sheet dives under the land between two waters and a coarse mesh cuts that corner.
fn is_hidden(relative_m: vec3<f32>) -> bool {
    if COASTAL && land.has_inland_water == 1u {
        let position_m = relative_m + view.eye_m;
        let height_m = position_m.y - drawn_level(site_at(place_of(position_m.xz)));
        if height_m > 2.5 * waves.significant_height_m + 1.0 + 0.002 * length(relative_m) {
            return true;
        }
    }
    return AFLOAT && is_dry(relative_m);
}

@fragment
fn write_geometry(point: MeshPoint, @builtin(front_facing) is_upper_side: bool) -> @location(0) vec4<u32> {
    let depth = max(point.clip.z, 1e-30);
    let texel = pack_geometry(select(-depth, depth, is_upper_side), point.sway_m, point.slope, point.current_mps);
    // Discarding comes last, since lavapipe crashes if it runs on with every lane discarded.
    if (COASTAL || AFLOAT) && is_hidden(unproject(point.clip.xy, depth)) {
        discard;
    }
    return texel;
}

@vertex
fn water_motion_vertex(@builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> MovingPoint {
    let at = corner_of(instance, index);
    let before = previous_vertices[at.slot - at.to_even];
    let after = previous_vertices[at.slot + at.to_even];
    let previous_m = morphed(previous_vertices[at.slot], before, after, at.morph).moved_m - UP * view.tide_rise_m;
    return MovingPoint(mesh_point(at).clip, at.rest_m + vertex_at(at).moved_m, at.rest_m + previous_m);
}

// Drawn a little nearer than the water, so that its own triangles do not hide it.
@vertex
fn wire_vertex(@builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return mesh_point(corner_of(instance, index)).clip * vec4(1.0, 1.0, 1.02, 1.0);
}

@fragment
fn draw_wire() -> @location(0) vec4<f32> {
    return vec4(vec3(1.0, 0.6, 0.1) * 0.5 * SCENE_SCALE, 0.5);
}
