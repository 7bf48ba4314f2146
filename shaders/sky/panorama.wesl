// The whole sky as the water sees it, without the sun's disc.

import package::bindings::lighting::sky;
import package::bindings::sky::sky_out;
import package::math::{PI, TAU, UP, centre_of};
import package::sky::air::FROM_SEA;
import package::sky::backdrop::backdrop;
import package::sky::clouds::march_clouds;
import package::sky::veil::before_veil;

@compute @workgroup_size(8, 8)
fn bake_panorama(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = centre_of(id.xy, textureDimensions(sky_out));
    let zenith_angle = 0.5 * PI * place.y;
    let bearing = (place.x - 0.5) * TAU;
    let ray = normalize(vec3(sin(bearing), 0.0, -cos(bearing)) * sin(zenith_angle) + UP * cos(zenith_angle));
    let low = march_clouds(sky.panorama_origin, 0.0, ray, FROM_SEA, 2.0, 0.5);
    let clouds = before_veil(low, sky.panorama_origin, 0.0, ray, FROM_SEA);
    textureStore(sky_out, id.xy, vec4((clouds.rgb + backdrop(ray, FROM_SEA) * clouds.a) / sky.unit_nits, 0.0));
}
