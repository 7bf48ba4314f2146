// Differences each cascade into the slopes that shading filters.

import package::bindings::sea::{displacement, waves};
import package::bindings::slopes::slopes_out;
import package::generated::TEXELS;
import package::sea::cascade::per_metre;

// Slope along x and z, steepness, and the slope's square. A mip's mean square, less its squared
// mean, is then the variance that filtering took away.
@compute @workgroup_size(8, 8)
fn bake_slopes(@builtin(global_invocation_id) id: vec3<u32>) {
    var per_texel = vec2(0.0);
    for (var index = 0u; index < 9u; index++) {
        let step = vec2(index % 3u, index / 3u);
        let height_m = textureLoad(displacement, (id.xy + step + TEXELS - 1u) % TEXELS, id.z, 0).y;
        // The B-spline's own slope and weight at its knots.
        let weights = select(vec2(1.0 / 6.0), vec2(2.0 / 3.0), step == vec2(1u));
        per_texel += height_m * (vec2<f32>(step.yx) - 1.0) * 0.5 * weights;
    }
    let slope = per_metre(waves.cascades[id.z], per_texel);
    textureStore(slopes_out, id.xy, id.z, vec4(slope, textureLoad(displacement, id.xy, id.z, 0).w, dot(slope, slope)));
}
