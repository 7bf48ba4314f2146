// The whole sky as the water sees it, without the sun's disc.

// The sky behind any clouds. Near the horizon, that is the haze below them.
fn backdrop(ray: vec3<f32>, seen_from: u32) -> vec3<f32> {
    let haze_seen = 1.0 - air_transmittance(0.0, sky.cloud_bottom_m, sky.cloud_bottom_m / max(ray.y, 1e-4)).g;
    return mix(clear_radiance(ray, seen_from), light.shaded_haze, overcast(seen_from) * max(haze_seen, 1.0 - smoothstep(0.0, 0.1, ray.y)));
}

@compute @workgroup_size(8, 8)
fn bake_panorama(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(result));
    let zenith_angle = 0.5 * PI * place.y;
    let bearing = (place.x - 0.5) * TAU;
    let ray = normalize(vec3(sin(bearing), 0.0, -cos(bearing)) * sin(zenith_angle) + UP * cos(zenith_angle));
    let clouds = march_clouds(sky.panorama_origin, 0.0, ray, FROM_SEA, 2.0, 0.5);
    textureStore(result, id.xy, vec4((clouds.rgb + backdrop(ray, FROM_SEA) * clouds.a) / sky.unit_nits, 0.0));
}

// The sky in an upward direction, averaged over about `blur` radians.
fn sky_toward(ray: vec3<f32>, blur: f32) -> vec3<f32> {
    let mip = brief_blend(log2(max(blur * f32(PANORAMA_ROWS) / (0.5 * PI), 1.0)));
    return textureSampleLevel(panorama, panoramic, sky_place(ray), mip).rgb * sky.unit_nits;
}
