// What a coast and a current make of the open sea's waves. Its twin is src/sea/coast/surf.rs.

import package::bindings::sea::{coast, trains};
import package::events::standing::kept_at;
import package::features::{COASTAL, FLOWING, LINED, STIRRED};
import package::generated::{
    HANDED_DEPTH, KEPT_DEPTH, MOVING_CASCADES, OPEN_DEPTH_M, Route, SILL_SLACK_M, SLOWNESS_PER_HZ, SWASH_DEPTH, Train,
};
import package::math::{TAU, ease, square};
import package::sea::breaking::{Broken, Unbroken, add_train, at_least, broken, resolved_share};
import package::sea::cascade::{Place, Weights, all_cascades};
import package::sea::front::{Passage, passage_at};
import package::sea::lattice::locate;
import package::sea::race::{race_flow_at, race_gain};
import package::sea::site::{Site, site_at};
import package::sea::train::{Wave, gradient_of, plane_wave, refracted_wave, shoaling};

struct Inshore {
    site: Site,
    weights: Weights,
    noise_weight: f32,
    gain: f32,
    // The share of all that which calms have left.
    kept: f32,
    surf: Broken,
}

// What every train over one place is scaled by.
struct Setting {
    site: Site,
    at_sea: f32,
    refracted: f32,
    // The share of each cascade's variance that is handed over: the first four, and the last.
    handed: vec4<f32>,
    last_handed: f32,
    is_racing: bool,
    flow_mps: vec2<f32>,
    blur_m: f32,
}

fn raced(train: Train, setting: Setting, travel: vec2<f32>, shoaled: f32) -> f32 {
    let following = dot(setting.flow_mps, travel) * SLOWNESS_PER_HZ * train.frequency_hz * square(shoaled);
    return select(1.0, race_gain(following), setting.is_racing);
}

fn with_slopes_scaled(wave: Wave, share: f32) -> Wave {
    return Wave(wave[0], wave[1] * share, wave[2] * share);
}

fn open_lines(place: Place, setting: Setting) -> Unbroken {
    var sum = Unbroken();
    let depth_m = setting.site.sea_depth_m;
    let left = (1.0 - setting.refracted) * ease(depth_m / coast.lines_depth_m) * setting.at_sea;
    let train_count = coast.train_count;
    for (var index = 0u; index < train_count; index++) {
        let train = trains[index];
        if train.line_m > 0.0 {
            let turns_per_metre = length(train.turns_per_metre);
            let amplitude_m = train.line_m * left * raced(train, setting, train.turns_per_metre / turns_per_metre, 1.0);
            let resolved = resolved_share(turns_per_metre * setting.blur_m);
            let wave = with_slopes_scaled(plane_wave(train, place, amplitude_m), resolved);
            sum = add_train(sum, train, wave, vec2(amplitude_m), depth_m);
            sum.hidden_variance += 0.5 * square(TAU * turns_per_metre * amplitude_m) * (1.0 - square(resolved));
        }
    }
    return sum;
}

fn add_route(before: Unbroken, route: Route, passage: Passage, setting: Setting) -> Unbroken {
    var sum = before;
    let offered_m = coast.rms_height_m * passage.gain;
    let crossed_m = min(setting.site.sea_depth_m, passage.sill_m + coast.tide_m + SILL_SLACK_M);
    let reaching = passage.gain * setting.at_sea * ease(2.0 + 2.0 * crossed_m / (offered_m + 0.01));
    let felt_m = at_least(setting.site.sea_depth_m, SWASH_DEPTH * offered_m + 0.01);
    let saturation = ease(1.6 * offered_m / felt_m - 0.4);
    let way = vec3(1.0, 1.0, 0.0) * passage.slopes;
    let travel = way / (length(way) + 1e-6);
    for (var index = route.start; index < route.end; index++) {
        let train = trains[index];
        let square_m2 = dot(train.squares_m2, setting.handed) + train.last_square_m2 * setting.last_handed;
        let damping = 1.0 + saturation * train.frailty;
        let deep_m = (sqrt(square_m2) + train.line_m * setting.refracted) * reaching / damping;
        if deep_m > 0.0 {
            let shoaled = shoaling(train.deep_wavenumber * felt_m);
            let amplitude_m = deep_m * shoaled * train.unshoaling * raced(train, setting, travel, shoaled);
            let turns_per_metre = length(gradient_of(train.phase, passage));
            let resolved = resolved_share(turns_per_metre * setting.blur_m);
            // The longer waves break where no pixel resolves them, and their foam shows.
            let counted = select(1.0, resolved, train.frailty > 0.5);
            var wave = Wave();
            if counted > 0.0 {
                wave = with_slopes_scaled(refracted_wave(train, passage, amplitude_m * counted), resolved);
            }
            sum = add_train(sum, train, wave, vec2(deep_m, amplitude_m), crossed_m);
            let slope_variance = 0.5 * square(TAU * turns_per_metre * amplitude_m);
            sum.hidden_variance += slope_variance * (1.0 - square(resolved * counted));
        }
    }
    return sum;
}

// `calm` is what calms leave of the trains.
fn exposed_inshore_at(place: Place, blur_m: f32, calm: f32) -> Inshore {
    var inshore = Inshore(Site(coast.sea_m, 0.0, OPEN_DEPTH_M, 0.0, 0.0), all_cascades(), 1.0, 1.0, calm, Broken());
    if !COASTAL && !FLOWING && !LINED {
        return inshore;
    }
    if COASTAL {
        inshore.site = site_at(place);
    }
    let site = inshore.site;
    let at_sea = 1.0 - site.inland;
    let refracted = site.mapped * coast.hands_over;
    // FXC unrolls a loop that writes to an array inside a struct, so these stand alone.
    var kept = all_cascades();
    var handed: Weights;
    var sheltered: Weights;
    if COASTAL {
        inshore.noise_weight = at_sea * ease(site.sea_depth_m / coast.noise_depth_m);
        for (var index = 0u; index < MOVING_CASCADES; index++) {
            let cascade = coast.cascades[index];
            let shallowness = ease((KEPT_DEPTH - site.sea_depth_m / cascade.x) / (KEPT_DEPTH - HANDED_DEPTH));
            let deep = 1.0 - shallowness * refracted;
            handed[index] = square((1.0 - square(deep)) / (1.0 + square(deep)));
            kept[index] = 2.0 * deep / (1.0 + square(deep)) * ease(site.sea_depth_m / cascade.y) * at_sea;
        }
    }
    let first_handed = vec4(handed[0], handed[1], handed[2], handed[3]);
    let is_racing = FLOWING && coast.most_gain > 0.0;
    var setting = Setting(site, at_sea * calm, refracted, first_handed, handed[4], is_racing, vec2(0.0), blur_m);
    if is_racing {
        setting.flow_mps = race_flow_at(place, site.mapped);
    }
    var sum = Unbroken();
    let has_lines = LINED && coast.has_lines == 1u;
    if has_lines & (refracted < 1.0) {
        sum = open_lines(place, setting);
    }
    if COASTAL && site.mapped > 0.0 && at_sea > 0.0 {
        let spot = locate(coast.fronts, place);
        let route_count = coast.route_count;
        for (var count = 0u; count < route_count; count++) {
            let route = coast.routes[count];
            let passage = passage_at(route.layer, spot);
            for (var index = 0u; index < MOVING_CASCADES; index++) {
                sheltered[index] += coast.routes[count].shares[index / 4u][index % 4u] * (1.0 - passage.exposure);
            }
            if has_lines | any(first_handed > vec4(0.0)) | (handed[4] > 0.0) {
                sum = add_route(sum, route, passage, setting);
            }
        }
        for (var index = 0u; index < MOVING_CASCADES; index++) {
            kept[index] *= max(1.0 - sheltered[index] * (1.0 - coast.cascades[index].z) * site.mapped, 0.0);
        }
    }
    if is_racing {
        for (var index = 0u; index < MOVING_CASCADES; index++) {
            let gain = race_gain(dot(setting.flow_mps, coast.slownesses[index].xy));
            kept[index] *= gain;
            inshore.gain = max(inshore.gain, gain);
        }
        for (var index = 0u; index < MOVING_CASCADES; index++) {
            kept[index] /= inshore.gain;
        }
    }
    inshore.weights = kept;
    if COASTAL || LINED {
        inshore.surf = broken(sum, site.sea_depth_m, vec2(1.0, site.mapped) * coast.nonlinearity);
    }
    return inshore;
}

// For shading: waves that are short beside `blur_m` become roughness.
fn blurred_inshore_at(place: Place, blur_m: f32) -> Inshore {
    var inshore = exposed_inshore_at(place, blur_m, kept_at(place));
    var weights = inshore.weights;
    for (var index = 0u; STIRRED && index < MOVING_CASCADES; index++) {
        weights[index] *= inshore.kept;
    }
    inshore.weights = weights;
    inshore.noise_weight *= inshore.kept;
    return inshore;
}

fn inshore_at(place: Place) -> Inshore {
    return blurred_inshore_at(place, 0.0);
}
