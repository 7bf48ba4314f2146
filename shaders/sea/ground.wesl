// The height of the ground. Its twins are in src/sea/ground/.

import package::bindings::sea::{coast, waves};
import package::bindings::sea_detail::{ground, heightmap};
import package::math::ease;
import package::sea::cascade::place_of;
import package::sea::lattice::read_grid;

fn monotone_slope(before: f32, after: f32) -> f32 {
    let agree = before * after > 0.0;
    return select(0.0, 2.0 * before * after / select(1.0, before + after, agree), agree);
}

fn monotone_cubic(values: vec4<f32>, t: f32) -> f32 {
    let rises = values.yzw - values.xyz;
    let first = monotone_slope(rises.x, rises.y);
    let second = monotone_slope(rises.y, rises.z);
    return values.y + t * (first + t * (3.0 * rises.y - 2.0 * first - second + t * (first + second - 2.0 * rises.y)));
}

fn heightmap_cell(cell: vec2<i32>) -> f32 {
    return textureLoad(heightmap, clamp(cell, vec2(0), ground.last_cell), 0).x;
}

fn heightmap_row(first: vec2<i32>, t: f32) -> f32 {
    let heights_m = vec4(
        heightmap_cell(first),
        heightmap_cell(first + vec2(1, 0)),
        heightmap_cell(first + vec2(2, 0)),
        heightmap_cell(first + vec2(3, 0)),
    );
    return monotone_cubic(heights_m, t);
}

fn heightmap_height(position_m: vec2<f32>) -> f32 {
    let from_near = (position_m - ground.near_cell_m) * ground.cells_per_metre;
    let cells = clamp(from_near, vec2<f32>(-ground.near_cell), vec2<f32>(ground.last_cell - ground.near_cell));
    let first = ground.near_cell + vec2<i32>(floor(cells)) - 1;
    let t = cells - floor(cells);
    let heights_m = vec4(
        heightmap_row(first, t.x),
        heightmap_row(first + vec2(0, 1), t.x),
        heightmap_row(first + vec2(0, 2), t.x),
        heightmap_row(first + vec2(0, 3), t.x),
    );
    return monotone_cubic(heights_m, t.y);
}

// In the world's own heights, at a position counted from the anchor.
fn ground_at(position_m: vec2<f32>) -> f32 {
    let past_m = length(max(abs(vec2<f32>(waves.anchor_m) + position_m) - ground.reach_m, vec2(0.0)));
    let kept = 1.0 - ease(past_m / ground.seam_m);
    var height_m = 0.0;
    if kept > 0.0 {
        height_m = heightmap_height(position_m) * kept;
    }
    if kept < 1.0 {
        height_m += read_grid(coast.surround, place_of(position_m)).x * (1.0 - kept);
    }
    return height_m;
}
