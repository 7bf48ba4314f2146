// Whitecaps, the lace that they leave, and the streaks of a gale.

struct Froth {
    // The share of the pixel that is foam.
    cover: f32,
    // How white that foam is: thick on a breaking crest, and a film where it is old.
    albedo: f32,
    // Bubbles under the surface, which turn the water milky.
    milk: f32,
    slope: vec2<f32>,
}

// How lately the water that rests at `source_m` has broken, and how well the map knows.
fn freshness_at(source_m: vec2<f32>) -> vec2<f32> {
    var found = vec2(0.0);
    for (var level = 0u; level < FOAM_LEVELS && found.y < 1.0; level++) {
        let window = foam.windows[level];
        let weight = (1.0 - found.y) * saturate(4.0 - 4.0 * distance(source_m, view.eye_m.xz) / window.reach_m);
        if weight > 0.0 {
            let place = (source_m - window.corner_from_anchor_m) / (window.texel_m * f32(textureDimensions(foam_map).x));
            found += vec2(dot(textureSampleLevel(foam_map, clamped, place, level, 0.0), foam.beat_weights), 1.0) * weight;
        }
    }
    return found;
}

// The value that a share of a unit Gaussian exceeds, by the logistic approximation.
fn exceeded_by(share: f32) -> f32 {
    let within = clamp(share, 1e-4, 1.0 - 1e-4);
    return log((1.0 - within) / within) / 1.7;
}

// Keeps the highest `share` of a pattern. What filtering took from it becomes a softer edge, so
// the mean cover is the same at any distance.
fn keep_share(pattern: f32, share: f32, blurred: f32) -> f32 {
    let softness = mix(0.28, 1.0, blurred);
    return saturate(share * 200.0) / (1.0 + exp(-1.7 * (pattern - exceeded_by(share)) / softness));
}

fn froth_at(point: WaterPoint, facet: Facet, footprint: Footprint) -> Froth {
    if foam.mean_cover == 0.0 {
        return Froth();
    }
    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    let past = freshness_at(point.source_m);
    let crest = breaking(vec4(facet.steepness)).x;
    let fresh = max(past.x, crest);
    // Past the map, and where a pixel holds many whitecaps, only their mean is left.
    let averaged = max(1.0 - past.y, smoothstep(3.0, 12.0, blur_m));
    let far_cover = foam.mean_cover * 0.8;
    if fresh < 0.05 && foam.streak_cover == 0.0 {
        return Froth(far_cover * averaged, 0.6, 0.0, vec2(0.0));
    }

    let coarse = pattern_at(foam.lace[0], point.source_m, blur_m);
    let fine = pattern_at(foam.lace[1], point.source_m, blur_m);
    let streaks = pattern_at(foam.streaks, point.source_m + water.downwind.yx * vec2(-0.7, 0.7) * coarse.y, blur_m);
    let blurred = smoothstep(-4.5, 1.0, log2(blur_m));
    let ragged = saturate(fresh * (1.0 + 0.16 * coarse.w + 0.07 * coarse.z));
    let thick = smoothstep(0.72, 1.0, ragged);
    let drawn_out = foam.streak_cover * 2.0 * smoothstep(0.2, 1.9, 0.8 * streaks.x + 0.6 * streaks.y) * 3.0;
    let share = 0.42 * ragged * square(ragged) + 0.53 * thick;
    let lace = 0.8 * coarse.x + 0.6 * fine.x;
    let cover = keep_share(mix(lace, 0.7 * (coarse.z + fine.z), 0.6 * thick), 1.0 - (1.0 - share) * (1.0 - saturate(drawn_out)), blurred);
    let albedo = mix(0.38 + 0.09 * saturate(lace), 0.8 + 0.05 * fine.z, max(thick, 0.4 * ragged));
    let lumps = vec2(fine.z + coarse.z, fine.y + coarse.x) * 0.16;
    return Froth(mix(cover, max(far_cover, cover), averaged), albedo, square(ragged) * (1.0 - averaged), lumps);
}

fn froth_radiance(froth: Froth, facet: Facet, sun: vec3<f32>) -> vec3<f32> {
    let normal = normal_of(facet.slope * 0.7 + froth.slope);
    // Light wraps around foam, and shines through its edges.
    let sunlit = saturate((dot(normal, sky.sun) + 0.2) / 1.2);
    return froth.albedo / PI * (sun * sunlit + light.sky_irradiance * (0.5 + 0.5 * normal.y));
}

// The radiance of a cloud of bubbles, seen through a little water.
fn milk_radiance(sun: vec3<f32>) -> vec3<f32> {
    return (sun_through_surface(sun) + light.sky_irradiance) * exp(-(water.absorption + 0.03) * 3.5) * 0.1 / PI;
}
