// The rise that makes crests higher than troughs are deep. Its twin is src/sea/spectral/second_order.rs.

import package::bindings::sea::waves;
import package::math::UP;
import package::sea::spline::Local;

fn raised(moved_m: vec3<f32>) -> f32 {
    return moved_m.y + dot(waves.second_order.yxy * moved_m, moved_m);
}

// With its heights raised, and then multiplied by `gain`.
fn with_second_order(linear: Local, gain: f32) -> Local {
    let rate = gain * (UP + 2.0 * waves.second_order.yxy * linear.value);
    var here = linear;
    here.value.y = gain * raised(linear.value);
    here.along_x.y = dot(rate, linear.along_x);
    here.along_z.y = dot(rate, linear.along_z);
    return here;
}
