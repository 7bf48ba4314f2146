// The way from the world onto the tiles. Its twin is src/sea/spectral/warp.rs.

import package::bindings::sea::waves;
import package::generated::HALF_TURNS;
import package::sea::cascade::{Place, place_of};

// Four modes, from -1 to 1 across their wavelengths.
fn half_turns(group: u32, place: Place) -> vec4<f32> {
    let x = waves.warp[group].x_waves;
    let z = waves.warp[group].z_waves;
    let further = vec4<f32>(x) * place.offset_m.x + vec4<f32>(z) * place.offset_m.y;
    return (vec4<f32>(x * place.metres.x + z * place.metres.y) + further) * HALF_TURNS;
}

fn group_warp_m(group: u32, place: Place) -> vec4<f32> {
    let across = abs(half_turns(group, place)) - 0.5;
    return across * (1.5 - 2.0 * across * across) * waves.warp[group].heights_m;
}

fn warp_at(place: Place) -> vec2<f32> {
    let x_m = group_warp_m(0u, place) + group_warp_m(1u, place);
    let z_m = group_warp_m(2u, place) + group_warp_m(3u, place);
    return vec2((x_m.x + x_m.z) + (x_m.y + x_m.w), (z_m.x + z_m.z) + (z_m.y + z_m.w));
}

fn group_gradient(group: u32, place: Place) -> vec2<f32> {
    let turned = half_turns(group, place);
    let slopes = turned * (1.0 - abs(turned)) * waves.warp[group].heights_m * (6.0 * HALF_TURNS);
    return vec2(dot(slopes, vec4<f32>(waves.warp[group].x_waves)), dot(slopes, vec4<f32>(waves.warp[group].z_waves)));
}

// The Jacobian of a place on the tiles by its place in the world, transposed.
fn stretch_at(place: Place) -> mat2x2<f32> {
    let of_x = group_gradient(0u, place) + group_gradient(1u, place) + vec2(1.0, 0.0);
    return mat2x2(of_x, group_gradient(2u, place) + group_gradient(3u, place) + vec2(0.0, 1.0));
}

fn unstretched(stretch: mat2x2<f32>, way: vec2<f32>) -> vec2<f32> {
    let adjugate = vec2(stretch[1].y * way.x - stretch[0].y * way.y, stretch[0].x * way.y - stretch[1].x * way.x);
    return adjugate / determinant(stretch);
}

// A move on the tiles, from `place`, as a move in the world: the midpoint rule.
fn unwarped(place: Place, on_tiles_m: vec2<f32>) -> vec2<f32> {
    let rough_m = unstretched(stretch_at(place), on_tiles_m);
    return unstretched(stretch_at(Place(place.metres, place.offset_m + 0.5 * rough_m)), on_tiles_m);
}

fn on_tiles(place: Place) -> Place {
    let warp_m = warp_at(place);
    let whole = round(warp_m);
    let offset_m = place.offset_m + ((warp_m - whole) - waves.carried_rest_m);
    return Place(place.metres + vec2<i32>(whole) - waves.carried_m, offset_m);
}

// For shading: from a position counted from the anchor, to one counted from the anchor's place on the tiles.
fn tile_position_m(position_m: vec2<f32>) -> vec2<f32> {
    if waves.moving == 0u {
        return position_m;
    }
    return position_m + (warp_at(place_of(position_m)) - waves.anchor_warp_m);
}

// The same, near the camera.
fn near_tile_position_m(position_m: vec2<f32>) -> vec2<f32> {
    return waves.anchor_stretch.xy * position_m.x + waves.anchor_stretch.zw * position_m.y;
}
