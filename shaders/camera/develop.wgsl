// From the scene to a picture: smoothed silhouettes, the meniscus, glow, tone and dither.

const GLOW_SHARE = 0.035;
const HALO_SHARE = 0.1;
const EDGE_SEARCH = 12;

fn range_of(color: vec3<f32>) -> vec2<f32> {
    return vec2(min(color.r, min(color.g, color.b)), max(color.r, max(color.g, color.b)));
}

// A soft shoulder and toe about middle grey. Colours are first mixed a little toward grey, so that
// the brightest go to white as they do on film.
fn tone(exposed: vec3<f32>) -> vec3<f32> {
    let mixed = mix(exposed, vec3(dot(exposed, vec3(1.0 / 3.0))), 0.1);
    let contrasted = pow(max(mixed, vec3(1e-8)) / 0.18, vec3(1.5));
    let curved = contrasted / (contrasted + 4.2);
    // The curve alone would turn a bright orange to yellow, so half of the hue is put back.
    let span = range_of(mixed);
    let kept = mix(vec3(range_of(curved).x), vec3(range_of(curved).y), (mixed - span.x) / max(span.y - span.x, 1e-6));
    let toned = mix(curved, kept, 0.55);
    return saturate(mix(toned, vec3(dot(toned, vec3(1.0 / 3.0))), -0.04));
}

fn to_srgb(linear: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(max(linear, vec3(1e-8)), vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3(0.0031308));
}

fn from_srgb(coded: vec3<f32>) -> vec3<f32> {
    return select(pow(max(coded + 0.055, vec3(1e-8)) / 1.055, vec3(2.4)), coded / 12.92, coded < vec3(0.04045));
}

fn is_silhouette(a: f32, b: f32) -> bool {
    return abs(a - b) > 0.2 * max(abs(a), abs(b));
}

// Follows a silhouette to its next stair. Gives the distance, and 1 if the stair is on this pixel's side.
fn find_stair(pixel: vec2<i32>, outward: vec2<i32>, along: vec2<i32>, own: f32, other: f32) -> vec2<f32> {
    for (var step = 1; step <= EDGE_SEARCH; step++) {
        let here = scene_at(pixel + along * step).a;
        if !is_silhouette(here, scene_at(pixel + along * step + outward).a) {
            return vec2(f32(step) - 0.5, f32(abs(here - other) < abs(here - own)));
        }
    }
    return vec2(f32(EDGE_SEARCH), 0.0);
}

// Morphological anti-aliasing on depth alone, so that glitter and ripples stay sharp.
fn smoothed(pixel: vec2<i32>, own: vec4<f32>) -> vec3<f32> {
    for (var side = 0; side < 4; side++) {
        let outward = select(vec2(0, 1), vec2(1, 0), side > 1) * (1 - 2 * (side & 1));
        let other = scene_at(pixel + outward);
        if is_silhouette(own.a, other.a) {
            let one_way = find_stair(pixel, outward, outward.yx, own.a, other.a);
            let other_way = find_stair(pixel, outward, -outward.yx, own.a, other.a);
            let nearer = select(one_way, other_way, other_way.x < one_way.x);
            let share = nearer.y * (0.5 - nearer.x / (one_way.x + other_way.x));
            if share > 0.0 {
                return mix(own.rgb, other.rgb, share);
            }
        }
    }
    return own.rgb;
}

// Where the waterline crosses the lens it is out of focus, and the water climbs the glass in a thin
// lens of its own: dark where it bends light away, with a bright rim below.
fn meniscus(pixel: vec2<i32>, color: vec3<f32>) -> vec3<f32> {
    let radius = max(view.size.y * 0.011, 2.0);
    let reach = i32(radius + 1.0);
    let corners = vec4(scene_at(pixel + reach).a, scene_at(pixel - reach).a, scene_at(pixel + vec2(reach, -reach)).a, scene_at(pixel + vec2(-reach, reach)).a);
    if all(corners < vec4(0.0)) || all(corners > vec4(0.0)) {
        return color;
    }
    var blurred = vec4(0.0);
    var wet = 0.0;
    for (var y = -8.0; y <= 8.0; y += 1.0) {
        for (var x = -8.0; x <= 8.0; x += 1.0) {
            let texel = scene_at(pixel + vec2<i32>(round(vec2(x, y) * radius / 8.0)));
            let weight = square(max(1.0 - (x * x + y * y) / 72.0, 0.0));
            blurred += vec4(min(texel.rgb, vec3(2.0 * SCENE_SCALE)), 1.0) * weight;
            wet += f32(texel.a < 0.0) * weight;
        }
    }
    wet /= blurred.a;
    let profile = 1.0 - 0.8 * exp(-square((wet - 0.3) / 0.22)) + 0.9 * exp(-square((wet - 0.8) / 0.13));
    return mix(color, blurred.rgb / blurred.a * profile, smoothstep(0.0, 0.3, 4.0 * wet * (1.0 - wet)));
}

// No lens is sharp to one pixel: a spark bleeds into its neighbours.
fn halo(pixel: vec2<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = vec2(f32(tap & 1u), f32(tap >> 1u)) * 1.5 - 0.75;
        let color = textureSampleLevel(scene, clamped, (pixel + offset) / view.size, 0.0).rgb / SCENE_SCALE;
        sum += color / (1.0 + luminance(color) / 25.0);
    }
    return sum / 4.0;
}

fn exposed_at(pixel: vec2<f32>) -> vec3<f32> {
    let own = scene_at(vec2<i32>(pixel));
    var color = own.rgb;
    if FINE && view.few_samples == 1u {
        color = smoothed(vec2<i32>(pixel), own);
    }
    if lens_near_surface() {
        color = meniscus(vec2<i32>(pixel), color);
    }
    return color / SCENE_SCALE;
}

@fragment
fn develop(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    var color = exposed_at(pixel.xy);
    if FINE {
        color = mix(color, halo(pixel.xy), HALO_SHARE);
        color = mix(color, textureSampleLevel(glow, clamped, pixel.xy / view.size, 0.0).rgb / SCENE_SCALE, GLOW_SHARE);
    }
    let noise = random3(vec3(vec2<i32>(pixel.xy), 3));
    let coded = saturate(to_srgb(tone(color)) + (noise.x - noise.y) * 0.75 / 255.0);
    // A target that encodes sRGB itself must be given linear values, or it would be applied twice.
    return vec4(select(coded, from_srgb(coded), view.target_is_linear == 1u), 1.0);
}

// For EXR: exposed, linear, and with no glow.
@fragment
fn develop_linear(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    return vec4(exposed_at(pixel.xy), 1.0);
}
