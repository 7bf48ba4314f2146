// What an uneven current does to the waves' height. Its twin is src/sea/current/race.rs.

import package::bindings::sea::{coast, currents};
import package::features::COASTAL;
import package::generated::LEAST_ROOT;
import package::math::square;
import package::sea::cascade::Place;
import package::sea::current::gyres_at;
import package::sea::lattice::read_grid;

// The current, less the steady stream of the open sea.
fn race_flow_at(place: Place, mapped: f32) -> vec2<f32> {
    var flow_mps = vec2(0.0);
    if mapped < 1.0 {
        let gradient = gyres_at(place).yz * (currents.mean_strength * (1.0 - mapped));
        flow_mps = vec2(-gradient.y, gradient.x);
    }
    if COASTAL && mapped > 0.0 {
        let both = read_grid(coast.sea_flow, place);
        flow_mps += (both.xy * currents.mean_strength + both.zw * currents.tidal_mps) * mapped;
    }
    return flow_mps;
}

// From the current along the waves' travel, over their phase speed in still water.
fn race_gain(following: f32) -> f32 {
    let root = sqrt(max(1.0 + 4.0 * following, square(LEAST_ROOT)));
    return min(2.0 / ((1.0 + root) * sqrt(root)), coast.most_gain);
}
