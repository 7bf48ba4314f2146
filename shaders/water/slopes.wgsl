// The surface's slope at a pixel: what the pixel resolves, and the variance of what it does not.

// Slope along x and z, steepness, and the slope's square. A mip's mean square, less its squared
// mean, is then the variance that filtering took away.
@compute @workgroup_size(8, 8)
fn bake_slopes(@builtin(global_invocation_id) id: vec3<u32>) {
    var per_texel = vec2(0.0);
    for (var index = 0u; index < 9u; index++) {
        let step = vec2(index % 3u, index / 3u);
        let height_m = textureLoad(displacement, (id.xy + step + TEXELS - 1u) % TEXELS, id.z, 0).y;
        // The B-spline's own slope and weight at its knots.
        per_texel += height_m * (vec2<f32>(step.yx) - 1.0) * 0.5 * select(vec2(1.0 / 6.0), vec2(2.0 / 3.0), step == vec2(1u));
    }
    let slope = per_metre(waves.cascades[id.z], per_texel);
    textureStore(result_layers, id.xy, id.z, vec4(slope, textureLoad(displacement, id.xy, id.z, 0).w, dot(slope, slope)));
}

const RIPPLE_CHOPPINESS = 1.2;
const INLAND_RIPPLES = 0.05;

// The patch of water that a pixel covers.
struct Footprint {
    // Its long axis, which lies along the line of sight.
    along_m: vec2<f32>,
    width_m: f32,
}

struct Facet {
    slope: vec2<f32>,
    // Of the slopes too fine for the pixel, both axes together.
    variance: f32,
    // How far the crest here is toward breaking, in standard deviations.
    steepness: f32,
    // The variance of the steepness that the pixel does not resolve.
    hidden_steepness: f32,
    // Of all the waves around, resolved or not.
    rms_slope: f32,
}

fn footprint_of(point: WaterPoint) -> Footprint {
    let distance_m = length(point.relative_m);
    let facing = abs(dot(point.relative_m, normalize(vec3(-point.mesh_slope.x, 1.0, -point.mesh_slope.y)))) / distance_m;
    let width_m = distance_m * view.pixel_angle * view.sharpness;
    // The mesh is smoother than the sea, whose lesser waves turn their faces to the eye.
    return Footprint(normalize(point.relative_m.xz + 1e-6) * width_m / (facing + 0.012), width_m);
}

// Anisotropic filtering by hand, which looks and costs the same on every driver.
fn filter_cascade(index: u32, position_m: vec2<f32>, footprint: Footprint) -> vec4<f32> {
    let cascade = waves.cascades[index];
    let texels_per_metre = length(cascade.texels_per_metre);
    let long = length(footprint.along_m) * texels_per_metre;
    let wide = max(footprint.width_m * texels_per_metre, 1.0);
    let taps = clamp(ceil(long / wide - 0.3), 1.0, SLOPE_TAPS);
    let mip = brief_blend(log2(max(max(0.7 * footprint.width_m * texels_per_metre, 1.0), long / (SLOPE_TAPS * 2.0))));
    if mip > 5.0 || (!FINE && index == CASCADES - 1u) {
        return vec4(0.0, 0.0, 0.0, cascade.slope_variance);
    }
    let step = vec2(dot(cascade.onto.axes.xy, footprint.along_m), dot(cascade.onto.axes.zw, footprint.along_m)) / taps;
    let first = project(cascade.onto, position_m) - step * 0.5 * (taps - 1.0);
    if !FINE {
        return textureSampleLevel(slopes, repeating, first, index, mip);
    }
    var sum = vec4(0.0);
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        sum += textureSampleLevel(slopes, repeating, first + step * tap, index, mip);
    }
    return sum / taps;
}

fn texel_of(image: texture_2d<f32>, across: f32, onto: Projection, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    let texels = blur_m * length(onto.axes.zw) * across;
    return textureSampleLevel(image, repeating, project(onto, position_m), brief_blend(log2(max(texels, 1.0))));
}

fn pattern_at(onto: Projection, position_m: vec2<f32>, blur_m: f32) -> vec4<f32> {
    return texel_of(patterns, f32(PATTERN_TEXELS), onto, position_m, blur_m);
}

// What a gust multiplies the ripples' variance by. Its mean is 1. Its twin is in src/sea/gusts.rs.
fn gust_at(position_m: vec2<f32>, footprint: Footprint) -> f32 {
    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    let gust = dot(vec2(texel_of(gusts, f32(GUST_TEXELS), water.gusts[0], position_m, blur_m).x, texel_of(gusts, f32(GUST_TEXELS), water.gusts[1], position_m, blur_m).x), water.gust_weights);
    return 1.0 + water.gustiness * 1.2 * gust / sqrt(1.0 + 1.5 * square(gust));
}

// Ripples crowd on the crests of longer waves and leave their troughs smooth. Its mean is 1.
fn crowding(steepness: f32) -> f32 {
    return 1.0 + 0.75 * steepness * inverseSqrt(1.0 + square(steepness));
}

// The share of the ripples' variance that land leaves to the water beside it.
fn ripple_share(inshore: Inshore) -> f32 {
    return mix(1.0, INLAND_RIPPLES, inshore.site.inland);
}

fn facet_at(point: WaterPoint, setting: Setting) -> Facet {
    let footprint = setting.footprint;
    var weights = setting.inshore.weights;
    let racing = smoothstep(mix(0.7, 0.2, setting.inshore.site.inland), 2.2, length(setting.drift.flow_mps));
    var gust = 1.0;
    if FINE {
        gust = gust_at(point.source_m, footprint);
    }
    if COASTAL {
        // A lake is glassy between its cat's-paws, and the wind cannot ruffle a film on the sand.
        let film = mix(smoothstep(-0.1, 0.35, setting.inshore.site.sea_depth_m + setting.inshore.surf_m), gust, setting.inshore.site.inland);
        gust *= ripple_share(setting.inshore) * mix(0.1, 1.0, film);
    }
    // A hull leaves a smooth path behind it.
    gust = gust * (1.0 - 0.7 * saturate(4.0 * setting.stirring.x)) + racing;
    var facet = Facet();
    facet.rms_slope = square(water.rms_slope) * ripple_share(setting.inshore);
    var squeeze = 0.0;
    var position_m = point.source_m;
    for (var index = 0u; index < CASCADES; index++) {
        let left = select(1.0, weights[min(index, MOVING_CASCADES - 1u)], COASTAL && index < waves.moving);
        facet.rms_slope -= waves.cascades[index].slope_variance * (1.0 - square(left)) * ripple_share(setting.inshore);
        if waves.cascades[index].slope_variance * square(left) > 1e-8 {
            let texel = drifting_cascade(index, position_m, footprint, setting.drift) * vec4(vec3(left), square(left));
            let energy = select(gust * crowding(facet.steepness), 1.0, index < waves.moving);
            let amplitude = sqrt(energy);
            facet.slope += texel.xy * amplitude;
            let filtered_away = max(texel.w - dot(texel.xy, texel.xy), 0.0);
            facet.variance += filtered_away * energy;
            facet.hidden_steepness += filtered_away * square(waves.cascades[index].breaking_weight);
            facet.steepness += texel.z * waves.cascades[index].breaking_weight;
            squeeze += texel.z * select(RIPPLE_CHOPPINESS * amplitude, waves.choppiness, index < waves.moving);
            // Ripples move no vertex, so the finer ones that they carry are looked up where they came from.
            if index >= waves.moving {
                position_m -= texel.xy * RIPPLE_CHOPPINESS * amplitude / (12.0 * waves.cascades[index].fundamental);
            }
        }
    }
    facet.variance += water.finest_slope_variance * gust * crowding(facet.steepness);
    // Crowding and squeezing make slopes more extreme than a Gaussian's, whether or not a pixel resolves them.
    facet.variance *= 1.0 + 0.06 * min(facet.hidden_steepness, 1.0);
    // Water gathers into a crest, which steepens its sides.
    facet.slope /= max(1.0 - squeeze + 0.5 * square(squeeze), 0.5);

    facet.slope += setting.inshore.slope + setting.level_slope + setting.stirring.yz;
    facet.rms_slope = sqrt(max(facet.rms_slope, 1e-8) + 0.01 * racing);

    let blur_m = sqrt(footprint.width_m * length(footprint.along_m));
    if FLOWING && racing > 0.0 {
        // Fast water boils and wrinkles, wind or no wind.
        let boils = drifting_pattern(foam.lace[0], point.source_m, blur_m, setting.drift);
        let wrinkles = drifting_pattern(foam.lace[1], point.source_m, blur_m, setting.drift);
        facet.slope += (0.07 * boils.yw + 0.09 * wrinkles.yw) * sqrt(racing);
        facet.variance += 0.02 * racing * smoothstep(0.03, 1.5, blur_m);
    }
    for (var index = 0u; index < waves.noise_octaves; index++) {
        let octave = waves.octaves[index];
        let cells_per_metre = length(octave.lattice.axes.xy);
        // Low quality and the faint inland waves keep the first octave of each layer.
        let resolved = select(0.0, 1.0 - smoothstep(0.15, 0.5, blur_m * cells_per_metre), (FINE && octave.inland == 0u) || index % OCTAVES == 0u || index % OCTAVES == 2u);
        let share = octave_share(octave, setting.inshore);
        // Gradient noise has a mean square slope of 0.4 per cell.
        facet.variance += 0.4 * square(octave.weight * share * octave.amplitude_m * AMPLITUDE_GAIN * cells_per_metre) * (1.0 - square(resolved));
        if resolved * share > 0.0 {
            facet.slope += octave_slope(octave, place_of(point.relative_m.xz + view.eye_m.xz)) * resolved * share;
        }
    }
    return facet;
}

fn normal_of(slope: vec2<f32>) -> vec3<f32> {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}
