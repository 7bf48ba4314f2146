// Lights the water from above.

import package::bindings::sea::waves;
import package::bindings::sea_detail::water;
import package::features::{COASTAL, LAMPLIT};
import package::generated::WATER_INDEX;
import package::host::trace::traced_shadow;
import package::hulls::mask::hull_distance_m;
import package::light::{KEY_LIGHT, ambient_light, dimmed, lamp_light, light_count, open_light_at, shadow_at};
import package::math::{PI, UP, ease, henyey_greenstein, normal_of, ramp, square};
import package::scene::{IN_AIR, to_scene};
import package::sky::air::through_air;
import package::water::body::{breaker_glow, through_breaker, through_surface};
import package::water::foam_light::{ambient_on_foam, foam_normal, light_on_foam, milk_albedo};
import package::water::gbuffer::{WaterSurface, surface_at};
import package::water::geometry::{WaterPoint, geometry_at, has_water, seen_from_below, unpack_geometry};
import package::water::glitter::{glitter_of, lamp_glitter, lamps_glitter_share};
import package::water::reflections::reflect_sky;
import package::water::shallows::bottom_at;
import package::water::solids::solid_at;

// The light that reaches each part of the shading, summed over all lights.
struct Gathered {
    // Irradiance into the deep, on a cloud of bubbles, and on foam.
    entering: vec3<f32>,
    on_milk: vec3<f32>,
    on_foam: vec3<f32>,
    // Radiance scattered forward through a crest, and reflected by facets.
    backlight: vec3<f32>,
    glitter: vec3<f32>,
    // From within a breaker.
    glow: vec3<f32>,
}

// There may be many lamps, so each gets little work. Their diffuse light comes from their mean direction.
fn with_lamps(others: Gathered, point: WaterPoint, surface: WaterSurface, ray: vec3<f32>) -> Gathered {
    var illuminance = vec3(0.0);
    var toward = vec3(0.0);
    var from_below = 0.0;
    var glitter = vec3(0.0);
    var commonness = 0.0;
    let lights = light_count();
    for (var index = 1u; index < lights; index++) {
        let lamp = lamp_light(index - 1u, point.relative_m, 0.0);
        let strength = lamp.illuminance.r + lamp.illuminance.g + lamp.illuminance.b;
        let reflected = lamp_glitter(lamp, surface.facet, -ray);
        illuminance += lamp.illuminance;
        toward += lamp.toward * strength;
        from_below += saturate(-lamp.toward.y) * strength;
        glitter += lamp.illuminance * reflected.x;
        commonness = max(commonness, reflected.y);
    }
    let per_strength = 1.0 / (illuminance.r + illuminance.g + illuminance.b + 1e-20);
    toward = (toward + UP * from_below) * per_strength;
    from_below *= per_strength;
    let level = illuminance * (saturate(dot(normal_of(surface.facet.slope), toward)) + 3.0 * from_below);
    var sum = others;
    sum.entering += level;
    sum.on_milk += level;
    sum.on_foam += illuminance * max(saturate((dot(foam_normal(surface), toward) + 0.2) / 1.2), from_below);
    sum.glitter += glitter * lamps_glitter_share(commonness, surface.facet, point, -ray);
    return sum;
}

fn gather_lights(point: WaterPoint, surface: WaterSurface, ray: vec3<f32>) -> Gathered {
    let normal = normal_of(surface.facet.slope);
    let lumpy = foam_normal(surface);
    let bent = refract(ray, normal, 1.0 / WATER_INDEX);
    // Light spreads sideways in the water, and ripples bend the edge of a shadow in it.
    let aside_m = surface.facet.slope * 1.5 + ray.xz * 0.5;
    let ambient = ambient_light();
    var sum = Gathered(0.93 * ambient, ambient, ambient_on_foam(lumpy), 0.09 * ambient, vec3(0.0), 0.11 * ambient);
    let open = open_light_at(KEY_LIGHT, point.relative_m);
    let past_host = traced_shadow(point, open);
    let shadow = shadow_at(KEY_LIGHT, point.relative_m) * past_host;
    let shadow_below = shadow_at(KEY_LIGHT, point.relative_m + vec3(aside_m.x, 0.0, aside_m.y)) * past_host;
    let light = dimmed(open, shadow);
    let below = dimmed(open, 0.4 + 0.3 * (shadow + shadow_below));
    let facing = mix(1.0, saturate(dot(normal, light.toward)) / max(light.toward.y, 0.25), 0.45);
    sum.entering += through_surface(below) * facing;
    sum.on_milk += through_surface(light);
    sum.on_foam += light_on_foam(light, lumpy);
    sum.backlight += below.illuminance * henyey_greenstein(dot(bent, light.toward), 0.6) * 0.6;
    sum.glow += breaker_glow(open, ray, normal);
    sum.glitter += light.illuminance * glitter_of(light, surface.facet, point, -ray);
    if LAMPLIT {
        sum = with_lamps(sum, point, surface, ray);
    }
    sum.glitter *= water.glitter;
    return sum;
}

// From 0 in a trough to 1 on the highest crests.
fn thinness_of(surface: WaterSurface) -> f32 {
    let standing = surface.height_m / (waves.significant_height_m + 0.05) + 0.1 * surface.facet.steepness;
    return smoothstep(-0.25, 0.7, standing);
}

// Subsurface scattering: light that enters the back of a crest needs to turn only a little to come out of its face.
fn crest_translucency(surface: WaterSurface, to_eye: vec3<f32>) -> vec3<f32> {
    let thinness = thinness_of(surface);
    let path_m = mix(9.0, 2.2, thinness) * sqrt(0.3 + 0.3 * waves.significant_height_m);
    let toward_eye = saturate(dot(normal_of(surface.facet.slope).xz, to_eye.xz) * 3.0 + 0.25);
    let face = toward_eye * square(1.0 - saturate(to_eye.y));
    let scattered = 1.0 - exp(-(water.scattering + 0.05) * path_m);
    return scattered * exp(-water.absorption * path_m) * square(thinness) * face;
}

// How far off the things in the mirror are taken to be. Land is nearer where the water is shallower.
fn mirrored_range_m(point: WaterPoint, thickness_m: f32) -> f32 {
    let distance_m = length(point.relative_m);
    let land_m = clamp(40.0 * thickness_m, 3.0, 500.0) + 30.0 * ramp(50.0, 0.0, distance_m);
    return min(0.15 * distance_m + select(10.0, land_m, COASTAL), hull_distance_m(point.relative_m) + 1.0);
}

fn topside(point: WaterPoint, surface: WaterSurface) -> vec3<f32> {
    let distance_m = length(point.relative_m);
    let ray = point.relative_m / distance_m;
    let bottom = bottom_at(point, surface.facet, ray, distance_m);
    let skyline = 0.15 - 1.5 * surface.height_m / (waves.significant_height_m + 0.3);
    let reflection = reflect_sky(surface.facet, point, skyline, mirrored_range_m(point, bottom.thickness_m));
    // After the reflection, or Mesa 26's lavapipe reads the hulls' uniform through null in a host's scene.
    let gathered = gather_lights(point, surface, ray);

    var deep = water.reflectance * gathered.entering + gathered.backlight * crest_translucency(surface, -ray);
    if water.crest.a > 0.0 {
        deep = mix(water.reflectance, water.crest.rgb, square(thinness_of(surface))) * gathered.entering;
    }
    let milk = surface.froth.milk * smoothstep(0.0, 0.25, bottom.thickness_m);
    // A breaker's face shows the light that comes through it, and not the bed.
    let is_face = select(0.0, min(surface.face, 1.0), COASTAL);
    let roofed = select(0.0, saturate(surface.face - 1.0), COASTAL);
    let lowness = ramp(0.8, -0.5, surface.height_m / (waves.significant_height_m + 0.1));
    let crossed_m = (4.5 + 7.5 * lowness) * sqrt(waves.significant_height_m + 0.3);
    let rippled = exp(0.5 * (surface.facet.slope.x - point.mesh_slope.x));
    let in_face = deep + gathered.glow * mix(1.0, 0.55, lowness) * through_breaker(crossed_m * rippled);
    let milky = gathered.on_milk * milk_albedo(bottom.thickness_m) / PI * milk;
    let body = mix(deep * bottom.deep_share, in_face, is_face) + milky;
    // The last centimetres thin out, so that the water has no hard edge.
    let wet = smoothstep(0.0, 0.025, bottom.thickness_m);
    // Under a lip, the face mirrors more water.
    let mirrored = mix(reflection.radiance + gathered.glitter, 1.5 * body * reflection.share, roofed);
    let clear = (mirrored + body * (1.0 - reflection.share)) * wet;
    let cover = surface.froth.cover * smoothstep(0.0, 0.004, bottom.thickness_m);
    // Thin foam lets the water through.
    let hidden = cover * saturate(1.5 * surface.froth.albedo);
    let leaving = clear * (1.0 - hidden) + surface.froth.albedo * water.foam_color / PI * gathered.on_foam * cover;
    let bottom_shows = (1.0 - reflection.share * wet) * (1.0 - hidden) * (1.0 - 0.9 * milk);
    return through_air(leaving, ray, distance_m) + bottom.radiance * bottom_shows * (1.0 - is_face);
}

@fragment
fn light_topside(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = geometry_at(pixel.xy);
    let point = unpack_geometry(pixel.xy, texel);
    if !has_water(texel) || seen_from_below(point) {
        return solid_at(pixel.xy);
    }
    let surface = surface_at(pixel.xy);
    let lit = to_scene(topside(point, surface), IN_AIR);
    if !COASTAL || surface.froth.ahead == 0.0 {
        return lit;
    }
    // Ahead of the swash's rim there is only wet sand, and the rim's shadow.
    let sand = solid_at(pixel.xy).rgb * mix(0.5, 1.0, ease(surface.froth.ahead));
    return vec4(mix(lit.rgb, sand, smoothstep(0.0, 0.1, surface.froth.ahead)), lit.a);
}
