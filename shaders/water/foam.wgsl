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
            let place = (source_m - window.corner_from_anchor_m) / (window.texel_m * f32(FOAM_TEXELS));
            found += vec2(dot(textureSampleLevel(foam_map, clamped, place, level, 0.0), foam.beat_weights), 1.0) * weight;
        }
    }
    return found;
}

// The share of a unit Gaussian that lies above `x`.
fn gaussian_tail(x: f32) -> f32 {
    let within = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(within * (1.5976 + 0.0706 * square(within))));
}

// The value that a share of a unit Gaussian exceeds, by the logistic approximation.
fn exceeded_by(share: f32) -> f32 {
    let within = clamp(share, 1e-4, 1.0 - 1e-4);
    return log((1.0 - within) / within) / 1.7;
}

// Keeps the highest `share` of a pattern, thinning toward its edges. What filtering took from the
// pattern becomes a softer edge, so the mean cover is about the same at any distance.
fn keep_share(pattern: f32, share: f32, blurred: f32, sharpness: f32) -> f32 {
    let crisp = square(smoothstep(-1.9, 1.3, (pattern - exceeded_by(share)) * sharpness));
    return mix(crisp, share * saturate(0.5 + 0.35 * pattern) * 2.0, blurred);
}

// How far the waves that the wind would break are there to be broken.
fn whitecap_share(inshore: Inshore) -> f32 {
    return smoothstep(0.45, 0.95, inshore.weights[MOVING_CASCADES - 2u]);
}

fn froth_at(point: WaterPoint, setting: Setting, facet: Facet, thickness_m: f32) -> Froth {
    if !FOAMY && !COASTAL && !FLOWING && !AFLOAT {
        return Froth();
    }
    let footprint = setting.footprint;
    let blur_m = footprint.width_m * pow(length(footprint.along_m) / footprint.width_m, 0.3) * 0.8;
    let exposed = whitecap_share(setting.inshore);
    var fresh = 0.0;
    var far_cover = 0.0;
    if FOAMY && exposed > 0.0 {
        var past = freshness_at(point.source_m - setting.drift.flow_mps * 0.35 * FOAM_LIFE_S);
        if FLOWING {
            // Foam has drifted for as long as it has lasted.
            past = freshness_at(point.source_m - setting.drift.flow_mps * (1.0 - past.x) * FOAM_LIFE_S * mix(0.6, 1.0, saturate(10.0 * past.x)));
        }
        fresh = max(past.x, breaking(vec4(facet.steepness)).x * past.y) * exposed;
        // Past the map, foam lies on the steepest share of the sea, as far as the pixel can tell where that is.
        let short = (foam.far_threshold - facet.steepness) * inverseSqrt(facet.hidden_steepness + 0.05);
        if past.y < 1.0 {
            // Whitecaps stand up from the water, so they stay separate flecks at a grazing angle.
            let flecks = pattern_at(water.gusts[1], point.source_m, footprint.width_m).z;
            far_cover = keep_share(flecks, gaussian_tail(short), smoothstep(1.0, 9.0, footprint.width_m), 1.0) * (1.0 - past.y) * exposed;
        }
    }
    let wake = wake_at(point.relative_m.xz + view.eye_m.xz, setting.inshore, blur_m);
    var inshore_share = 0.0;
    if COASTAL || FLOWING {
        let churned = churning(setting, wake, thickness_m);
        inshore_share = smoothstep(0.0, 0.1, churned - fresh);
        fresh = max(fresh, churned);
    }
    let from_hulls = select(0.0, smoothstep(0.0, 0.1, setting.stirring.x - fresh), AFLOAT);
    if AFLOAT {
        fresh = max(fresh, tanh(min(1.15 * setting.stirring.x, 4.0)));
    }
    if fresh < 0.02 && foam.streak_cover * exposed == 0.0 {
        return Froth(far_cover, 0.8, 0.0, vec2(0.0));
    }

    let source_m = point.source_m - setting.inshore.washed_m;
    let coarse = drifting_pattern(foam.lace[0], source_m, blur_m, setting.drift);
    var bands = pattern_at(foam.bands[0], source_m, blur_m) * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        bands += pattern_at(foam.bands[1], source_m, blur_m) * foam.streak_weights.y;
    }
    // The wider patterns push the finer ones about, so that none of them shows its tile.
    let stirred_m = source_m + 0.12 * coarse.yw + 0.2 * bands.yw;
    let fine = drifting_pattern(foam.lace[1], stirred_m, blur_m, setting.drift);
    var streaks = drifting_pattern(foam.streaks[0], stirred_m + 0.25 * coarse.wy, blur_m, setting.drift).x * foam.streak_weights.x;
    if foam.streak_weights.y > 0.0 {
        streaks += drifting_pattern(foam.streaks[1], stirred_m + 0.25 * coarse.wy, blur_m, setting.drift).x * foam.streak_weights.y;
    }
    // Bubbles keep their size where a crest squeezes the water together, so they lie in the world.
    var bubbles = vec4(0.0);
    if FINE && blur_m < 0.15 {
        bubbles = drifting_pattern(foam.lace[2], point.relative_m.xz + view.eye_m.xz - setting.inshore.washed_m, blur_m, setting.drift) * ramp(0.15, 0.08, blur_m);
    }
    if COASTAL {
        fresh *= 1.0 + 0.2 * pattern_at(land.patterns[1], source_m, blur_m).w * inshore_share * (1.0 - wake.roller);
    }

    let ragged = fresh * (1.0 + 0.12 * coarse.w + 0.1 * coarse.z + 0.05 * fine.z);
    let thick = smoothstep(0.7, 1.15, ragged);
    let in_streaks = foam.streak_cover * exposed * exp(0.7 * bands.x + 0.5 * bands.w - 0.4);
    let share = saturate(0.5 * pow(saturate(ragged), 1.7) + 0.5 * thick + in_streaks * (1.0 - thick));
    // A gale draws old foam out along the wind.
    let weights = normalize(mix(vec3(0.75, 0.6, 0.0), vec3(0.35, 0.9, 0.0), from_hulls) + vec3(-0.35, 0.0, 0.9) * foam.drawing_out * exposed * (1.0 - smoothstep(0.2, 0.9, ragged)));
    let lace = 0.92 * dot(vec3(coarse.x, fine.x, streaks), weights) + mix(0.3, 0.12, inshore_share) * fine.z + mix(0.3, 0.42, inshore_share) * bubbles.x;
    let cover = keep_share(mix(lace, 0.6 * coarse.z + 0.8 * fine.z, 0.55 * thick), share, smoothstep(-3.0, 1.0, log2(blur_m)), 1.0 + 1.3 * inshore_share - 0.3 * from_hulls);
    // Thick foam is a heap of lumps, which shade the hollows between them.
    let heap = 0.55 * coarse.z + 0.6 * fine.z + 0.35 * fine.x + 0.45 * bubbles.z;
    let thickness = mix(0.2 + 0.12 * inshore_share - 0.07 * from_hulls + 0.05 * lace + 0.38 * saturate(ragged), 0.97, max(thick, saturate(4.0 * far_cover)));
    let albedo = thickness * (0.88 + 0.12 * heap * inverseSqrt(1.0 + square(heap)) + 0.12 * min(heap, 0.0) / (1.0 - 0.3 * min(heap, 0.0)));
    let lumps = vec2(fine.y + coarse.z + bubbles.z, fine.w + coarse.x + bubbles.y) * (mix(0.06, 0.28, thick) + 0.2 * wake.roller);
    let milk = saturate(max(square(fresh), max(wake.stirred, setting.stirring.x)) * (1.0 + 0.3 * coarse.y) + in_streaks);
    return Froth(saturate(cover + far_cover), albedo * (1.0 - 0.3 * wake.roller * saturate(0.4 - 0.6 * heap)), milk, lumps);
}

fn froth_radiance(froth: Froth, facet: Facet, sun: vec3<f32>) -> vec3<f32> {
    let normal = normal_of(facet.slope * 0.7 + froth.slope);
    // Light wraps around foam, and shines through its edges.
    let sunlit = max(saturate((dot(normal, sky.sun) + 0.2) / 1.2), 0.4 * sky.sun.y);
    return froth.albedo / PI * (sun * sunlit + light.sky_irradiance * (0.5 + 0.5 * normal.y + 0.25 * dot(normal.xz, sky.sun.xz)));
}

// The radiance of a cloud of bubbles, seen through a little water. In the shallows it holds sand too.
fn milk_radiance(sun: vec3<f32>, thickness_m: f32) -> vec3<f32> {
    let albedo = mix(0.13 * exp(-(water.absorption + 0.03) * 3.0), vec3(0.27, 0.25, 0.19) * exp(-water.absorption * 1.5 * thickness_m), ramp(4.0, 0.5, thickness_m));
    return (sun_through_surface(sun) + light.sky_irradiance) * albedo / PI;
}
