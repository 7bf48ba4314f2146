// The current. Its twins are in src/sea/current/.

import package::bindings::sea::{coast, currents};
import package::bindings::sea_detail::steering;
import package::events::standing::swirls_at;
import package::features::COASTAL;
import package::generated::{GYRE_MODES, OUTER_NODES, STEPS_PER_METRE};
import package::math::{TAU, spline_slopes, spline_weights};
import package::sea::cascade::Place;
import package::sea::lattice::read_grid;
import package::sea::phase::unit_circle;

// The stream function, in m²/s, and its gradient.
fn gyres_at(place: Place) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var index = 0u; index < GYRE_MODES; index++) {
        let mode = currents.modes[index];
        let per_metre = vec2<f32>(mode.waves);
        let travelled = dot(mode.waves, place.metres) + i32(dot(per_metre, place.offset_m));
        let turn = unit_circle(mode.start + bitcast<u32>(travelled));
        sum += vec3(turn.y, per_metre * (turn.x * TAU / 4294967296.0)) * mode.amplitude_m2ps;
    }
    return sum;
}

// Along each axis: a distance in nodes past the even part, and how fast that changes.
fn squeezed(past_cells: vec2<f32>) -> mat2x2<f32> {
    let u = past_cells / f32(OUTER_NODES);
    let below = 1.0 + 2.0 * u * (1.0 + u);
    return mat2x2(f32(OUTER_NODES) * (1.0 - (1.0 + u) / below), (1.0 + 2.0 * u * (2.0 + u)) / below / below);
}

fn steering_node(node: vec2<i32>) -> vec3<f32> {
    return textureLoad(steering, clamp(node, vec2(0), 2 * (coast.fronts.middle + OUTER_NODES - 1)), 0).xyz;
}

fn steering_row(first: vec2<i32>, base: vec3<f32>) -> mat4x3<f32> {
    return mat4x3(
        steering_node(first) - base,
        steering_node(first + vec2(1, 0)) - base,
        steering_node(first + vec2(2, 0)) - base,
        steering_node(first + vec2(3, 0)) - base,
    );
}

// The three fields, and their derivatives along x and z.
fn steering_at(world_m: vec2<f32>) -> mat3x3<f32> {
    let cells_per_metre = f32(STEPS_PER_METRE) / f32(coast.fronts.steps);
    let cells = abs(world_m) * cells_per_metre;
    let even = vec2<f32>(coast.fronts.middle);
    let outer = squeezed(max(cells - even, vec2(0.0)));
    let nodes = sign(world_m) * (min(cells, even) + outer[0]);
    let first = vec2<i32>(floor(nodes)) + coast.fronts.middle + OUTER_NODES - 2;
    let t = nodes - floor(nodes);
    let base = steering_node(first + 1);
    let a = steering_row(first, base);
    let b = steering_row(first + vec2(0, 1), base);
    let c = steering_row(first + vec2(0, 2), base);
    let d = steering_row(first + vec2(0, 3), base);
    let across = spline_weights(t.x);
    let slopes_across = spline_slopes(t.x);
    let rows = mat4x3(a * across, b * across, c * across, d * across);
    let row_slopes = mat4x3(a * slopes_across, b * slopes_across, c * slopes_across, d * slopes_across);
    let along_x = row_slopes * spline_weights(t.y);
    let along_z = rows * spline_slopes(t.y) * outer[1].y * cells_per_metre;
    return mat3x3(base + rows * spline_weights(t.y), along_x * outer[1].x * cells_per_metre, along_z);
}

// The sea's own flow, along x and z in m/s.
fn sea_current_at(place: Place) -> vec2<f32> {
    let swirl_mps = swirls_at(place).yz;
    if currents.mean_strength == 0.0 {
        return swirl_mps;
    }
    let world_m = vec2<f32>(place.metres) + place.offset_m;
    let open = gyres_at(place) + vec3(dot(currents.steady_gradient, world_m), currents.steady_gradient);
    var gradient = open.yz * currents.mean_strength;
    if COASTAL {
        let steered = steering_at(world_m);
        let weights = vec3(vec2(open.x, 1.0) * currents.mean_strength, currents.tidal_mps);
        gradient = gradient * steered[0].x + vec2(dot(steered[1], weights), dot(steered[2], weights));
    }
    return vec2(-gradient.y, gradient.x) + swirl_mps;
}

fn river_flow_at(place: Place) -> vec2<f32> {
    if !COASTAL || currents.has_rivers == 0u {
        return vec2(0.0);
    }
    return read_grid(coast.river_flow, place).xy;
}
