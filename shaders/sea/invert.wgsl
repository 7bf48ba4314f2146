// Finds the water that the waves have carried to a point. Its twin is src/sea/spectral/invert.rs.

fn least_eigenvalue(xx: f32, xz: f32, zx: f32, zz: f32) -> f32 {
    return 0.5 * (xx + zz - length(vec2(xx - zz, xz + zx)));
}

// The slope of the displaced surface along the world's x and z.
fn slope_of(here: Local) -> vec2<f32> {
    let normal = cross(here.along_z + vec3(0.0, 0.0, 1.0), here.along_x + vec3(1.0, 0.0, 0.0));
    return normal.xz / -max(normal.y, MIN_STRETCH * MIN_STRETCH);
}

// The height that spectral waves give the water now over `place`.
fn invert(place: Place) -> f32 {
    var guess = place;
    var step = vec2(0.0);
    var best_miss = 1e30;
    var height_m = 0.0;
    for (var count = 0u; count < MAX_STEPS; count++) {
        let here = local(guess);
        let miss = place.offset_m - guess.offset_m - here.value.xz;
        height_m = here.value.y;
        if dot(miss, miss) >= best_miss {
            step *= 0.5;
            guess.offset_m -= step;
            continue;
        }
        best_miss = dot(miss, miss);
        let stiffness = max(1.0, MIN_STRETCH - least_eigenvalue(here.along_x.x, here.along_z.x, here.along_x.z, here.along_z.z));
        let xx = here.along_x.x + stiffness;
        let zz = here.along_z.z + stiffness;
        step = vec2(zz * miss.x - here.along_z.x * miss.y, xx * miss.y - here.along_x.z * miss.x) / (xx * zz - here.along_z.x * here.along_x.z);
        if length(step) < LAST_STEP_M {
            return height_m + dot(vec2(here.along_x.y, here.along_z.y), step);
        }
        guess.offset_m += step;
    }
    return height_m;
}

// The water's height above the rest level, over a position counted from the anchor.
fn height_at(position_m: vec2<f32>) -> f32 {
    return invert(place_of(position_m)) + noise_height(position_m);
}
