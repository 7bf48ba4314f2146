// Where the waves carry the water that rests at a place.

import package::events::sum::events_m;
import package::features::{COASTAL, FLOWING, STIRRED};
import package::generated::MOVING_CASCADES;
import package::sea::cascade::{Place, Weights, place_of};
import package::sea::invert::{Found, above_rest, invert, slope_of};
import package::sea::noise::noise_height;
import package::sea::second_order::with_second_order;
import package::sea::spline::local;
import package::sea::surf::{Inshore, inshore_at};
import package::sea::warp::{on_tiles, unwarped};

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
fn displace(source_m: vec2<f32>, carried: Weights, surf_left: f32, noise_left: f32, spacing_m: f32) -> Displaced {
    let place = place_of(source_m);
    let first = weights_in(inshore_at(place), carried);
    let source = on_tiles(place);
    let linear = local(source, first);
    let sway_m = unwarped(place, linear.value.xz);
    let landed = Place(place.metres, place.offset_m + sway_m);
    let inshore = inshore_at(landed);
    let sum = with_second_order(linear, inshore.gain);
    var found = Found(source, sum.value.y, slope_of(sum));
    // A coast or a current weighs the waves where they land, so the height there is found as a query finds it.
    let second = weights_in(inshore, carried);
    var differ = false;
    for (var index = 0u; index < MOVING_CASCADES; index++) {
        differ |= first[index] != second[index];
    }
    if (COASTAL || FLOWING || STIRRED) && differ {
        found = invert(Place(source.metres, source.offset_m + linear.value.xz), second, inshore.gain, linear.value.xz);
    }
    var noise_m = 0.0;
    if noise_left > 0.0 {
        noise_m = noise_height(landed, inshore) * noise_left;
    }
    let stirred_m = events_m(landed, inshore.site, spacing_m) * surf_left;
    let height_m = above_rest(found.height_m, inshore.surf.height_m * surf_left, noise_m, stirred_m);
    return Displaced(vec3(sway_m.x, height_m, sway_m.y), landed, inshore, found);
}
