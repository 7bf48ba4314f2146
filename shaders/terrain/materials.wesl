// What the ground is made of: sand, rock and vegetation, by height and slope.

import package::bindings::lighting::land;
import package::bindings::sea::{coast, waves};
import package::bindings::terrain::relief;
import package::generated::STONE_LAYER;
import package::math::{TAU, UP, normal_of, ramp};
import package::patterns::lookup::{layer_sample, pattern_at};
import package::sea::site::{Site, drawn_level};
import package::terrain::maps::sample_map;

const SAND = vec3(0.46, 0.37, 0.26);
const GRAVEL = vec3(0.2, 0.175, 0.135);
const WEED = vec3(0.035, 0.05, 0.025);
const LUSH_GRASS = vec3(0.078, 0.105, 0.036);
const DRY_GRASS = vec3(0.17, 0.145, 0.075);
const SCRUB = vec3(0.052, 0.066, 0.032);
const PALE_ROCK = vec3(0.25, 0.21, 0.16);
const DARK_ROCK = vec3(0.09, 0.08, 0.07);
const SNOW = vec3(0.85);

struct Material {
    albedo: vec3<f32>,
    normal: vec3<f32>,
    // The share of the sky's light that gets into its cracks.
    open: f32,
    rock: f32,
}

fn stone_at(place: vec2<f32>, size_m: f32, blur_m: f32) -> vec4<f32> {
    return layer_sample(STONE_LAYER, place, blur_m / size_m);
}

// Stone laid on from above and from two sides: a nudge to the normal, and a tone darkened by cracks.
fn rock_face(position_m: vec3<f32>, normal: vec3<f32>, size_m: f32, blur_m: f32) -> vec4<f32> {
    // The size divides 4096, so the anchor can be folded.
    let place = (position_m + vec3(f32(waves.anchor_m.x & 4095), coast.tide_m, f32(waves.anchor_m.y & 4095))) / size_m;
    // Beds are thin and dip a little.
    let bedded = 1.25 * place.y + 0.5 * place.x + 0.25 * place.z;
    var weights = normal * normal * normal * normal;
    weights /= weights.x + weights.y + weights.z;
    let east = stone_at(vec2(place.z, bedded), size_m, blur_m) * weights.x;
    let top = stone_at(place.xz, size_m, blur_m) * weights.y;
    let south = stone_at(vec2(place.x, bedded), size_m, blur_m) * weights.z;
    let sum = east + top + south;
    return vec4(-vec3(top.x + south.x, east.y + south.y, top.y + east.x), 0.5 * sum.z - 1.3 * sum.w);
}

// What rills add to the slope, and how far down in one a place is. The pattern is smeared along the fall line.
fn rills_at(position_m: vec2<f32>, slope: vec2<f32>, blur_m: f32) -> vec3<f32> {
    let cut = smoothstep(0.25, 0.7, length(slope)) * ramp(6.0, 2.0, blur_m);
    if cut <= 0.0 {
        return vec3(0.0);
    }
    let uphill = normalize(slope);
    let onto = land.patterns[1];
    let above = pattern_at(onto, position_m + 3.0 * uphill, blur_m).w;
    let sides = above + pattern_at(onto, position_m - 3.0 * uphill, blur_m).w;
    let hollow = exp(-1.6 * abs(sides));
    return vec3(vec2(-uphill.y, uphill.x) * 0.55 * clamp(3.0 * sides, -1.0, 1.0) * hollow, hollow) * cut;
}

// `position_m` is from the anchor and the sea's rest level. `cover` is from the shade map.
fn material_at(position_m: vec3<f32>, site: Site, cover: vec4<f32>, blur_m: f32) -> Material {
    let broad = pattern_at(land.patterns[0], position_m.xz, blur_m);
    let middling = pattern_at(land.patterns[1], position_m.xz + 5.0 * broad.yw, blur_m);
    // Each pattern pushes the next about, so that none shows its tile.
    let fine = pattern_at(land.patterns[2], position_m.xz + 0.7 * middling.yw, blur_m);
    var grain = vec4(0.0);
    if blur_m < 0.06 {
        grain = pattern_at(land.patterns[3], position_m.xz + 0.1 * fine.yw + 0.3 * middling.wy, blur_m);
    }
    // Reading the map a little to one side or the other hides its texels.
    let here = sample_map(relief, position_m.xz + middling.yw * land.map_reach_m.x * 3e-4, blur_m);
    let steepness = length(here.xy);
    let above_sea_m = position_m.y + coast.tide_m;
    let above_water_m = position_m.y - drawn_level(site);
    let ragged = 0.45 * broad.z + 0.6 * middling.y + 0.4 * middling.z + 0.25 * fine.z + 0.2 * fine.w;

    // Near the sea, waves strip all but the gentlest slopes.
    let stripped = (1.0 - smoothstep(3.0, 11.0, abs(above_sea_m) + 1.5 * ragged + 2.0 * broad.y)) * (1.0 - site.inland);
    let bare = steepness + 0.25 * here.z - 0.12 * cover.w + 0.5 * smoothstep(1700.0, 2600.0, above_sea_m);
    let rock = smoothstep(-0.04, 0.04, bare - mix(1.25, 0.22, stripped) + mix(0.22, 0.05, stripped) * ragged);

    let dry_patches = 0.7 * broad.y + 0.5 * middling.w + 0.3 * fine.y;
    let dryness = smoothstep(-1.6, 1.6, dry_patches - 1.5 * cover.w + 1.2 * stripped - 0.6 * site.inland);
    var green = mix(LUSH_GRASS, DRY_GRASS, dryness) * exp(0.07 * middling.z + 0.09 * fine.z + 0.22 * grain.z);
    let thickets = 0.6 * broad.z + 0.6 * middling.z + 0.5 * middling.w + 0.25 * fine.z;
    let scrubby = smoothstep(0.2, 0.9, thickets + 3.0 * cover.z + steepness - 0.9);
    green = mix(green, SCRUB * exp(0.18 * middling.z + 0.2 * fine.z + 0.3 * grain.z), scrubby);

    let above_beach_m = above_sea_m - 2.5 - 0.6 * coast.high_water_m;
    let sandy = 1.0 - smoothstep(-0.12, 0.12, above_beach_m + 0.5 * ragged + 0.15 * grain.z);
    let trodden = smoothstep(0.7, 1.4, above_sea_m - coast.high_water_m);
    let always_sunk = smoothstep(1.6, 3.2, -above_sea_m + 0.3 * broad.y);
    let weedy = smoothstep(-0.1, 0.9, 0.8 * broad.w + 0.55 * ragged - 0.95 + 2.5 * steepness) * always_sunk;
    // The last big tide left a broken line of weed.
    let off_tide_line_m = abs(above_sea_m - coast.high_water_m - 1.35 + 0.12 * middling.y);
    let wrack = smoothstep(0.9, 1.6, 0.6 * fine.z + 0.5 * middling.z + 0.5 * grain.z + 1.0 - 9.0 * off_tide_line_m);
    var speckle = (0.025 * fine.z + 0.06 * grain.z) * mix(0.55, 1.0, trodden);
    if blur_m < 0.02 {
        // Single grains, and chips of shell and dark stone among them.
        let grains = pattern_at(land.patterns[3], 7.0 * position_m.zx, 7.0 * blur_m).z;
        speckle += 0.13 * grains - 0.9 * smoothstep(2.2, 2.9, -grain.z) + 0.4 * smoothstep(2.3, 2.8, grain.z);
    }
    let bare_sand = SAND * exp(0.025 * (broad.y + middling.w + middling.z) + speckle);
    let weed_cover = max(weedy * saturate(0.68 + 0.2 * middling.z + 0.1 * fine.y), 0.75 * wrack);
    let sand = mix(bare_sand, WEED * exp(0.3 * fine.z), weed_cover);
    let stony = site.inland * (1.0 - smoothstep(0.1, 0.3, above_water_m + 0.1 * ragged + 0.3 * middling.y));
    let gravel = GRAVEL * exp(0.12 * middling.z + 0.2 * fine.z - 0.25 * fine.x - 0.2 * grain.x);
    var material = Material(mix(mix(green, sand, sandy), gravel, stony * (1.0 - sandy)), UP, 1.0, rock);

    // The sea ripples its sand along the shore, and wind and feet roughen what lies above the swash.
    let along = dot(land.patterns[3].origin + position_m.xz * length(land.patterns[3].axes.xy), vec2(2.0, 1.0));
    let rippled = saturate(1.0 - blur_m * 9.0) * smoothstep(0.3, 1.0, -above_sea_m);
    let ripples = sin(TAU * along + 3.0 * fine.y + 5.0 * middling.y) * rippled * 0.16;
    let footprints = (0.04 * middling.yw + 0.07 * fine.yw + 0.09 * grain.yw) * mix(0.06, 1.0, trodden);
    let sand_bumps = vec2(0.9, 0.45) * ripples + footprints;
    let tufts = (0.06 + 0.16 * scrubby) * vec2(middling.z, middling.x) + 0.13 * vec2(fine.z, fine.w) + 0.2 * grain.zw;
    // Rain cuts rills down each slope, finer than the ground's own cells.
    let rills = rills_at(position_m.xz, here.xy, blur_m) * (1.0 - sandy);
    material.albedo *= 1.0 - 0.35 * rills.z;
    material.normal = normal_of(here.xy + rills.xy + mix(tufts, sand_bumps, sandy));
    if rock > 0.0 {
        let plain = normal_of(here.xy + rills.xy);
        // Folds bend the beds, so that no two cliffs are alike.
        var face = rock_face(position_m + broad.wyw * vec3(5.0, 7.0, -5.0), plain, 64.0, blur_m);
        if blur_m < 0.8 {
            let near = ramp(0.8, 0.15, blur_m);
            let detail = rock_face(position_m + middling.ywy * 0.15, plain, 16.0, 0.6 * blur_m);
            face = face * vec4(vec3(1.0), 1.0 - 0.6 * near) + detail * near;
        }
        // Hard beds stand out as ledges, and shade the soft ones under them.
        let bed = fract(0.21 * (above_sea_m + 1.1 * middling.y + 2.5 * broad.w + 0.15 * fine.w));
        let layered = smoothstep(-0.3, 2.0, middling.w + broad.y);
        let ledgy = layered * ramp(2.5, 0.6, blur_m) * smoothstep(0.4, 0.9, steepness);
        let undercut = smoothstep(0.45, 0.68, bed) * ramp(0.74, 0.68, bed);
        let shelf = smoothstep(0.7, 0.8, bed) * ramp(1.0, 0.9, bed);
        face += vec4(0.0, 0.9 * shelf - 0.7 * undercut, 0.0, -0.8 * undercut) * ledgy;
        // Weed and lichen blacken the rock that the sea reaches.
        let stained = 1.0 - smoothstep(0.2, 1.6, above_sea_m - coast.high_water_m + 0.3 * ragged);
        let paleness = saturate(0.62 + 0.14 * broad.y + 0.1 * middling.y + 0.5 * face.w);
        let albedo = mix(DARK_ROCK, PALE_ROCK, paleness) * exp(0.8 * min(face.w, 0.0) + 0.12 * fine.z);
        material.albedo = mix(material.albedo, mix(albedo, 0.45 * albedo + 0.5 * WEED, stained), rock);
        material.normal = normalize(mix(material.normal, normalize(plain + 0.95 * face.xyz), rock));
        material.open = exp(0.6 * rock * min(face.w, 0.0));
    }
    let past_snow_line_m = above_sea_m - 2700.0 + 130.0 * ragged + 300.0 * cover.w;
    let snowy = smoothstep(-60.0, 60.0, past_snow_line_m) * ramp(1.2, 0.8, steepness);
    material.albedo = mix(material.albedo, SNOW, snowy);
    return material;
}
