// The moon's disc and the stars, in cd/m² above the air.

import package::bindings::frame::view;
import package::bindings::lighting::sky;
import package::generated::{NOISE_LAYER, SUN_RADIUS};
import package::math::{PI, TAU, UP, rotate, square};
import package::patterns::lookup::layer_sample;
import package::random::random3;

// Across one face of a cube round the sky. As many cells hold a star as the sky has that are brighter than magnitude 7.
const STAR_CELLS = 96.0;
const STARRED_SHARE = 0.29;
// Of a star of magnitude 7.
const FAINTEST_STAR_LUX = 4e-9;
// Toward the galaxy's pole and its centre, in the stars' axes.
const GALACTIC_POLE = vec3(-0.868, -0.198, 0.456);
const GALACTIC_CENTRE = vec3(-0.055, -0.873, -0.484);

// Its dust is as bright at the limb as in the middle (Lommel and Seeliger). Its alpha is the share of the pixel.
fn moon_disc(ray: vec3<f32>) -> vec4<f32> {
    let across = (ray - sky.moon) / SUN_RADIUS;
    let pixel = view.pixel_angle / SUN_RADIUS;
    if length(across) > 1.0 + pixel {
        return vec4(0.0);
    }
    let facing = sqrt(max(1.0 - dot(across, across), 0.02));
    let lit = max(dot(normalize(across - sky.moon * facing), sky.moon_faces), 0.0);
    let lit_share = max(0.5 - 0.5 * dot(sky.moon, sky.moon_faces), 0.01);
    let right = normalize(cross(sky.moon, UP));
    let place = 0.13 * vec2(dot(across, right), dot(across, cross(right, sky.moon))) + 0.4;
    let ground = layer_sample(NOISE_LAYER, place, 0.13 * pixel);
    let albedo = mix(0.65, 1.2, smoothstep(-0.7, 0.2, ground.y + 0.2 * ground.z));
    let radiance = sky.moon_lux / (PI * square(SUN_RADIUS) * lit_share) * albedo * 2.0 * lit / (lit + facing);
    return vec4(radiance, 1.0) * saturate((1.0 - length(across)) / pixel + 0.5);
}

// They are scattered by chance, with the real sky's number of each magnitude, and thicker along the Milky Way.
fn stars_along(ray: vec3<f32>) -> vec3<f32> {
    let way = rotate(sky.to_stars, ray);
    let size = abs(way);
    let face = select(select(2, 1, size.y > size.z), 0, size.x > max(size.y, size.z));
    let turned = select(select(way, way.zxy, face == 1), way.yzx, face == 0);
    let position = 0.5 * STAR_CELLS * turned.xy / abs(turned.z);
    let cell = vec3(vec2<i32>(floor(position)), 2 * face + i32(turned.z > 0.0));
    let star = random3(cell);
    let kind = random3(cell + vec3(0, 0, 8));
    let latitude = dot(way, GALACTIC_POLE);
    let dust = layer_sample(NOISE_LAYER, 0.3 * (way.xy + way.zx * 0.6), 0.002);
    let inward = 0.5 + 0.5 * dot(way, GALACTIC_CENTRE);
    let band = exp(-square(latitude) * mix(70.0, 25.0, inward)) * exp(0.35 * dust.y + 0.2 * dust.z + 0.1 * dust.x);
    let milky = band * mix(1.5e-4, 6e-4, square(inward)) * (1.0 - 0.6 * exp(-square(25.0 * latitude + 0.6 * dust.w)));
    if kind.x > STARRED_SHARE * (0.8 + band) * 1.9 * abs(turned.z * turned.z * turned.z) {
        return vec3(milky);
    }
    // Each magnitude has 3.2 times the stars of the one before, and each has 0.4 of the light.
    let lux = FAINTEST_STAR_LUX * pow(star.z + (kind.z + 0.1) / 1024.0, -0.8);
    let centre = normalize(vec3((floor(position) + 0.25 + 0.5 * star.xy) * 2.0 / STAR_CELLS, sign(turned.z)));
    let spread = 0.5 * view.pixel_angle;
    let point = exp(-0.5 * square(distance(centre, turned) / spread)) / (TAU * square(spread));
    return milky + lux * point * mix(vec3(1.25, 0.96, 0.65), vec3(0.85, 1.0, 1.4), kind.y);
}

fn night_sky_along(ray: vec3<f32>) -> vec3<f32> {
    let moon = moon_disc(ray);
    var radiance = moon.rgb;
    if sky.sun.y < -0.03 {
        radiance += stars_along(ray) * (1.0 - moon.a);
    }
    return radiance;
}
