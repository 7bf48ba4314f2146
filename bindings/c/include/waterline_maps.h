// Where the waves carry a vertex, from the maps that waterline_surface_maps gives. This is C, and goes into a vertex
// shader line for line: upload WaterlineMaps as a uniform buffer, and the texels as an RGBA32F array of five layers.

#ifndef WATERLINE_MAPS_H
#define WATERLINE_MAPS_H

#include <math.h>

#include "waterline.h"

enum {
    WATERLINE_MAP_COUNT = 5,
    WATERLINE_MAP_SIDE = 128,
    WATERLINE_MAP_FLOATS = WATERLINE_MAP_COUNT * WATERLINE_MAP_SIDE * WATERLINE_MAP_SIDE * 4
};

// The warp that keeps the maps from repeating: eased triangle waves, of which eight move x and eight move z.
static inline void waterline_warp(const WaterlineMaps *maps, float x, float z, float warp_m[2]) {
    warp_m[0] = warp_m[1] = 0;
    for (int index = 0; index < 16; index++) {
        const float *mode = maps->warp[index];
        float turns = mode[0] * x + mode[1] * z + mode[2];
        float across = 2 * fabsf(turns - roundf(turns)) - 0.5f;
        warp_m[index / 8] += across * (1.5f - 2 * across * across) * mode[3];
    }
}

// The weight of a texel that is `away` texels off, in a cubic B-spline.
static inline float waterline_spline(float away) {
    float outer = fmaxf(2 - fabsf(away), 0), inner = fmaxf(1 - fabsf(away), 0);
    return (outer * outer * outer - 4 * inner * inner * inner) / 6;
}

// Moves the vertex that rests at x and z, counted from the maps' centre. Its y is then a height in the world.
static inline void waterline_displace(const WaterlineMaps *maps, const float *texels, float x, float z, float moved[3]) {
    float warp_m[2], sum_m[3] = {0, 0, 0};
    waterline_warp(maps, x, z, warp_m);
    for (int map = 0; map < WATERLINE_MAP_COUNT; map++) {
        const float *axes = maps->axes[map];
        float u = maps->origins[map][0] + axes[0] * (x + warp_m[0]) + axes[1] * (z + warp_m[1]);
        float v = maps->origins[map][1] + axes[2] * (x + warp_m[0]) + axes[3] * (z + warp_m[1]);
        for (int tap = 0; tap < 16; tap++) {
            int column = (int)floorf(u) + tap % 4 - 1, row = (int)floorf(v) + tap / 4 - 1, last = WATERLINE_MAP_SIDE - 1;
            const float *texel = texels + 4 * ((map * WATERLINE_MAP_SIDE + (row & last)) * WATERLINE_MAP_SIDE + (column & last));
            float weight = waterline_spline(u - (float)column) * waterline_spline(v - (float)row);
            for (int axis = 0; axis < 3; axis++) sum_m[axis] += texel[axis] * weight;
        }
    }
    // The sway is on the warped plane. Three steps bring it back to the world.
    float landed_m[2] = {warp_m[0], warp_m[1]};
    for (int step = 0; step < 3; step++) {
        if (step > 0) waterline_warp(maps, moved[0], moved[2], landed_m);
        moved[0] = x + sum_m[0] + warp_m[0] - landed_m[0];
        moved[2] = z + sum_m[2] + warp_m[1] - landed_m[1];
    }
    moved[1] = maps->rise[3] + sum_m[1];
    for (int axis = 0; axis < 3; axis++) moved[1] += maps->rise[axis] * sum_m[axis] * sum_m[axis];
}

#endif
