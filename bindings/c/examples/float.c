// Floats a barge in a breeze, drives it ahead, and lets it leave a wake.
//
//   cc float.c $(pkg-config --cflags --libs waterline) -o float && ./float [PRESET]

#include <stdio.h>
#include <stdlib.h>

#include <waterline.h>

enum { TICKS_PER_S = 20, SECONDS = 12 };

static void check(WaterlineStatus status) {
    if (status != WATERLINE_STATUS_OK) {
        fprintf(stderr, "%s\n", waterline_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    WaterlinePreset *preset;
    WaterlineSea *sea;
    check(count > 1 ? waterline_preset_load(arguments[1], &preset) : waterline_preset_built_in("breeze", &preset));
    check(waterline_sea_new(preset, &sea));
    waterline_preset_free(preset);

    WaterlineHull *hull;
    WaterlineMass mass;
    WaterlineTrail *trail;
    check(waterline_hull_cuboid((WaterlineVector){3, 1.5, 8}, &hull));
    check(waterline_hull_set_number(hull, 1));
    check(waterline_hull_mass(hull, 9000, &mass));
    mass.centre.y = -0.4;
    check(waterline_trail_new(&trail));

    WaterlineMotion barge = {.position = {0, 1, 0}, .rotation = {0, 0, 0, 1}};
    const WaterlinePush thrust = {.linear = {0, 0, -4000}};
    for (int64_t tick = 0; tick <= SECONDS * TICKS_PER_S; tick++) {
        WaterlineSurface *now;
        WaterlineLoad impulse;
        check(waterline_sea_at(sea, tick * 1000000 / TICKS_PER_S, &now));
        check(waterline_hull_impulse(hull, now, &barge, &mass, thrust, 1.0 / TICKS_PER_S, &impulse));
        check(waterline_trail_step(trail, hull, now, &barge, &mass, &impulse, sea));
        if (tick % (2 * TICKS_PER_S) == 0) {
            double water_m;
            check(waterline_surface_heights(now, &(WaterlinePoint){barge.position.x, barge.position.z}, 1, &water_m, 1));
            printf("%2d s  barge %5.2f m  water %5.2f m  displacing %5.0f kg  %4.1f m north\n", (int)(tick / TICKS_PER_S),
                   barge.position.y, water_m, 1025 * impulse.submerged_m3, -barge.position.z);
        }
        // Your physics engine does this.
        check(waterline_motion_step(&barge, &impulse, &mass, 1.0 / TICKS_PER_S));
        waterline_surface_free(now);
    }

    size_t events;
    check(waterline_sea_event_count(sea, &events));
    printf("Its wake is %zu events, which are all that a client needs to draw it\n", events);
    waterline_trail_free(trail);
    waterline_hull_free(hull);
    waterline_sea_free(sea);
    return EXIT_SUCCESS;
}
