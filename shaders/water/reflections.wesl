// What the water reflects: the sky, the mirror's picture, and a host's scene.

import package::bindings::frame::view;
import package::bindings::sea_detail::water;
import package::features::{COASTAL, FINER, REFLECTION_TAPS};
import package::generated::WATER_INDEX;
import package::host::trace::traced_reflection;
import package::hulls::mask::hulls_ahead;
import package::math::{UP, normal_of, upward};
import package::reflection::with_mirror;
import package::sky::air::sky_toward;
import package::water::gbuffer::Facet;
import package::water::geometry::WaterPoint;
import package::water::optics::{fresnel, gaussian_node, seen_slopes};

struct Reflection {
    radiance: vec3<f32>,
    // The share of light that the surface reflects.
    share: f32,
}

// The count is hidden from the compiler where the loop may be too long to unroll. After such a loop of constant count,
// Mesa 26's lavapipe reads through null any buffer that it first read inside.
fn reflection_taps() -> f32 {
    return select(REFLECTION_TAPS, 0.0, FINER && water.reflections < 0.0);
}

fn sight_along(point: WaterPoint, ray: vec3<f32>, range_m: f32, blur: f32, mirror_share: f32) -> vec3<f32> {
    let open = sky_toward(ray, blur);
    if mirror_share == 0.0 {
        return open;
    }
    return mix(open, with_mirror(open, point.relative_m, ray, range_m, blur), mirror_share);
}

// `skyline` is how high the waves around stand, in RMS slopes, and `range_m` how far off mirrored things are.
fn reflect_sky(facet: Facet, point: WaterPoint, skyline: f32, range_m: f32) -> Reflection {
    let to_eye = -normalize(point.relative_m);
    let seen = seen_slopes(facet, to_eye);
    let blur = 4.0 * length(seen.spread) / REFLECTION_TAPS;
    let holds_only_hulls = !COASTAL && view.traces_reflections == 1u;
    let mirror_share = select(1.0, hulls_ahead(point.relative_m), holds_only_hulls);
    let hosted = traced_reflection(point, upward(reflect(-to_eye, normal_of(seen.mean))));
    var sum = Reflection();
    var mean_way = vec3(0.0);
    let taps = reflection_taps();
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let normal = normal_of(seen.mean + seen.spread * gaussian_node(tap, REFLECTION_TAPS));
        let ray = reflect(-to_eye, normal);
        // A ray that leaves low, or downward, meets the next wave's face and is mirrored up again.
        let blocked = 1.0 - smoothstep(-0.6, 0.7, ray.y / facet.rms_slope - skyline);
        let onward = normalize(upward(ray) + UP * 1.5 * facet.rms_slope * blocked);
        let after_bounce = 1.0 - 0.7 * saturate(facet.rms_slope * 5.0) * blocked;
        let share = fresnel(dot(normal, to_eye), WATER_INDEX) * after_bounce;
        if FINER {
            sum.radiance += sight_along(point, onward, range_m, blur, mirror_share) * share;
        }
        mean_way += onward * share;
        sum.share += share;
    }
    // The lower qualities look once, in the rays' mean direction.
    if !FINER {
        let sight = sight_along(point, normalize(mean_way), range_m, blur * REFLECTION_TAPS, mirror_share);
        sum.radiance = sight * sum.share;
    }
    let radiance = sum.radiance * (1.0 - hosted.a) + hosted.rgb * sum.share;
    let scale = water.reflections / REFLECTION_TAPS;
    return Reflection(radiance * scale, sum.share * scale);
}
