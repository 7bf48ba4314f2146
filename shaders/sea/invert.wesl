// Finds the water that the waves have carried to a point. Its twin is src/sea/spectral/invert.rs.

import package::bindings::sea::coast;
import package::events::sum::events_m;
import package::generated::{LAST_STEP_M, MAX_STEPS, MIN_STRETCH};
import package::sea::cascade::{Place, Weights, place_of};
import package::sea::noise::noise_height;
import package::sea::second_order::with_second_order;
import package::sea::spline::{Local, local};
import package::sea::surf::inshore_at;
import package::sea::warp::on_tiles;

fn least_eigenvalue(xx: f32, xz: f32, zx: f32, zz: f32) -> f32 {
    return 0.5 * (xx + zz - length(vec2(xx - zz, xz + zx)));
}

// The slope of the displaced surface along the world's x and z.
fn slope_of(here: Local) -> vec2<f32> {
    let normal = cross(here.along_z + vec3(0.0, 0.0, 1.0), here.along_x + vec3(1.0, 0.0, 0.0));
    return normal.xz / -max(normal.y, MIN_STRETCH * MIN_STRETCH);
}

// The water over a place: where it rests on the tiles, and the height and slope that the cascades give it there.
struct Found {
    source: Place,
    height_m: f32,
    slope: vec2<f32>,
}

// `place` is on the tiles. The search starts from a guess at the sway.
fn invert(place: Place, weights: Weights, gain: f32, sway_m: vec2<f32>) -> Found {
    var guess = Place(place.metres, place.offset_m - sway_m);
    var step = vec2(0.0);
    var best_miss = 1e30;
    var here = Local();
    for (var count = 0u; count < MAX_STEPS; count++) {
        here = local(guess, weights);
        let miss = place.offset_m - guess.offset_m - here.value.xz;
        if dot(miss, miss) >= best_miss {
            step *= 0.5;
            guess.offset_m -= step;
            continue;
        }
        best_miss = dot(miss, miss);
        let least_stretch = least_eigenvalue(here.along_x.x, here.along_z.x, here.along_x.z, here.along_z.z);
        let stiffness = max(1.0, MIN_STRETCH - least_stretch);
        let xx = here.along_x.x + stiffness;
        let zz = here.along_z.z + stiffness;
        let jacobian = xx * zz - here.along_z.x * here.along_x.z;
        step = vec2(zz * miss.x - here.along_z.x * miss.y, xx * miss.y - here.along_x.z * miss.x) / jacobian;
        guess.offset_m += step;
        if length(step) < LAST_STEP_M {
            here.value += here.along_x * step.x + here.along_z * step.y;
            break;
        }
    }
    here = with_second_order(here, gain);
    return Found(guess, here.value.y, slope_of(here));
}

// The only place where the GPU sums them. Its twin is `HeightTerms` in src/sea/surface.rs.
fn above_rest(cascades_m: f32, surf_m: f32, noise_m: f32, stirred_m: f32) -> f32 {
    return cascades_m + surf_m + noise_m + stirred_m;
}

// The water's height over a position counted from the anchor: a base, and the height above that.
fn water_over(position_m: vec2<f32>) -> vec2<f32> {
    let place = place_of(position_m);
    let inshore = inshore_at(place);
    let cascades_m = invert(on_tiles(place), inshore.weights, inshore.gain, vec2(0.0)).height_m;
    let stirred_m = events_m(place, inshore.site, 0.0);
    let waves_m = above_rest(cascades_m, inshore.surf.height_m, noise_height(place, inshore), stirred_m);
    return vec2(inshore.site.base_m, inshore.site.above_base_m + waves_m);
}

// The same, above the sea's rest level.
fn height_at(position_m: vec2<f32>) -> f32 {
    let parts = water_over(position_m);
    return (parts.x - coast.sea_m) + parts.y;
}
