// The library as a C program meets it. Expected values come from laws, or from another route to the same water.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <waterline_maps.h>

static int failures;

#define EXPECT(claim) ((claim) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #claim)))
#define OK(call) ((call) == WATERLINE_STATUS_OK ? (void)0 : (printf("line %d: %s\n", __LINE__, waterline_last_error()), exit(1)))
#define FAILS(call, status, words) EXPECT((call) == WATERLINE_STATUS_##status && strstr(waterline_last_error(), words))

static const int64_t SECOND = 1000000;
static const WaterlinePoint ORIGIN = {0, 0};
static const char *const STILL = "[water]\nsea_drop_m = 0";
static const char *const ROUGH = "[wind]\nspeed_mps = 18\n[[swell]]\nheight_m = 3\nperiod_s = 13";

static WaterlineSea *sea_of(const char *toml) {
    WaterlinePreset *preset;
    WaterlineSea *sea;
    OK(waterline_preset_from_toml(toml, &preset));
    OK(waterline_sea_new(preset, &sea));
    waterline_preset_free(preset);
    return sea;
}

static WaterlineSample sample_of(const WaterlineSea *sea, int64_t time_us, WaterlinePoint at) {
    WaterlineSurface *now;
    WaterlineSample sample;
    OK(waterline_sea_at(sea, time_us, &now));
    OK(waterline_surface_samples(now, &at, 1, &sample, 1));
    waterline_surface_free(now);
    return sample;
}

static void presets_are_edited_and_refuse_bad_input(void) {
    WaterlinePreset *preset = NULL;
    FAILS(waterline_preset_built_in("gael", &preset), BAD_INPUT, "the nearest built-in is `gale`");
    FAILS(waterline_preset_load("absent.toml", &preset), BAD_INPUT, "absent.toml");
    FAILS(waterline_preset_from_toml("\xff", &preset), BAD_ARGUMENT, "`toml` is not UTF-8");
    FAILS(waterline_preset_from_toml(NULL, &preset), BAD_ARGUMENT, "`toml` is null");
    FAILS(waterline_preset_from_toml("", NULL), BAD_ARGUMENT, "`preset` is null");
    EXPECT(preset == NULL);

    OK(waterline_preset_from_toml("[[swell]]\nheight_m = 1\nperiod_s = 9", &preset));
    WaterlineSea *sea;
    OK(waterline_sea_new(preset, &sea));
    FAILS(waterline_preset_set(preset, "swell.0.height_m", "-1"), BAD_INPUT, "height_m");
    OK(waterline_preset_set(preset, "swell.0.height_m", "2.5"));
    OK(waterline_sea_retune(sea, preset));
    WaterlineSeaState state;
    OK(waterline_sea_state(sea, 0, &state));
    EXPECT(fabs(state.significant_height_m - 2.5) < 0.03 && fabs(state.peak_period_s - 9) < 0.3);

    size_t size;
    char text[200];
    OK(waterline_preset_to_toml(preset, NULL, 0, &size));
    FAILS(waterline_preset_to_toml(preset, text, size - 1, &size), BAD_ARGUMENT, "`buffer` must have");
    OK(waterline_preset_to_toml(preset, text, sizeof text, &size));
    EXPECT(strlen(text) + 1 == size && strstr(text, "height_m = 2.5"));
    FAILS(waterline_preset_save(preset, "/dev/full"), MACHINE, "/dev/full");
    waterline_preset_free(preset);
    waterline_sea_free(sea);
    waterline_sea_free(NULL);
}

static void a_null_or_a_wrong_length_is_an_error(void) {
    WaterlineSea *sea = sea_of(STILL);
    WaterlineSurface *now;
    OK(waterline_sea_at(sea, 0, &now));
    // A snapshot outlives its sea.
    waterline_sea_free(sea);
    WaterlinePoint points[2] = {{0, 0}, {NAN, 0}};
    double heights_m[3] = {7, 7, 7};
    FAILS(waterline_surface_heights(NULL, points, 2, heights_m, 2), BAD_ARGUMENT, "`surface` is null");
    FAILS(waterline_surface_heights(now, NULL, 2, heights_m, 2), BAD_ARGUMENT, "`points` is null");
    FAILS(waterline_surface_heights(now, points, 2, NULL, 2), BAD_ARGUMENT, "`heights_m` is null");
    FAILS(waterline_surface_heights(now, points, 2, heights_m, 3), BAD_ARGUMENT, "must have 2 items, not 3");
    FAILS(waterline_surface_heights(now, points, (size_t)-1, heights_m, (size_t)-1), BAD_ARGUMENT, "longer than any");
    EXPECT(heights_m[0] == 7);
    OK(waterline_surface_heights(now, NULL, 0, NULL, 0));
    OK(waterline_surface_heights(now, points, 2, heights_m, 2));
    EXPECT(heights_m[0] == 0 && isnan(heights_m[1]) && heights_m[2] == 7);

    WaterlineRayHit hit;
    OK(waterline_surface_raycast(now, (WaterlineVector){0, 3, 0}, (WaterlineVector){4, -3, 0}, 10, &hit));
    EXPECT(hit.is_hit && !hit.is_land && fabs(hit.position.x - 4) < 1e-3);
    OK(waterline_surface_raycast(now, (WaterlineVector){0, 3, 0}, (WaterlineVector){0, 1, 0}, 10, &hit));
    EXPECT(!hit.is_hit);
    waterline_surface_free(now);
}

static void events_and_weather_reach_a_peer(void) {
    WaterlineSea *server = sea_of(STILL), *client;
    OK(waterline_sea_clone(server, &client));
    FAILS(waterline_sea_add_splash(server, 0, ORIGIN, -3, 1), BAD_INPUT, "radius_m");
    FAILS(waterline_sea_add_event(client, (const uint8_t *)"junk", 4), BAD_INPUT, "event");
    OK(waterline_sea_add_splash(server, 2 * SECOND, ORIGIN, 3, 1.5));
    OK(waterline_sea_add_rogue(server, 2 * SECOND, (WaterlinePoint){9000, 0}, 4, 8, 270));
    OK(waterline_sea_add_whirlpool(server, -60 * SECOND, 60 * SECOND, (WaterlinePoint){0, 5000}, 20, 2));
    OK(waterline_sea_add_calm(server, 0, 60 * SECOND, &(WaterlinePoint){0, -5000}, 1, 50, 0, 0.2));
    OK(waterline_sea_add_wake(server, (WaterlineFix[]){{0, {-5000, 0}}, {60 * SECOND, {-5000, 300}}}, 2, 20, 5, 1.5));

    size_t count, size;
    OK(waterline_sea_event_count(server, &count));
    EXPECT(count == 5);
    uint8_t bytes[256];
    FAILS(waterline_sea_event(server, count, bytes, sizeof bytes, &size), BAD_ARGUMENT, "past the last");
    while (count-- > 0) {
        OK(waterline_sea_event(server, count, bytes, sizeof bytes, &size));
        OK(waterline_sea_add_event(client, bytes, size));
    }
    uint64_t ours, theirs;
    OK(waterline_sea_fingerprint(server, &ours));
    OK(waterline_sea_fingerprint(client, &theirs));
    EXPECT(ours == theirs);
    EXPECT(fabs(sample_of(client, 2 * SECOND, ORIGIN).height_m + 1.5) < 1e-3);
    EXPECT(fabs(sample_of(client, 2 * SECOND, (WaterlinePoint){9000, 0}).height_m - 4) < 0.2);
    // Clockwise from above, so east of its middle the water goes south.
    EXPECT(fabs(sample_of(client, 2 * SECOND, (WaterlinePoint){20, 5000}).current_mps.z - 2) < 0.1);
    OK(waterline_sea_forget_before(client, 3600 * SECOND));
    OK(waterline_sea_event_count(client, &count));
    EXPECT(count == 0);

    WaterlineWeather weather;
    WaterlineSeaState before, after;
    OK(waterline_sea_weather(client, 600 * SECOND, &weather));
    weather.pressure_hpa -= 30;
    FAILS(waterline_sea_head_for(client, 700 * SECOND, &weather), BAD_INPUT, "");
    OK(waterline_sea_head_for(client, 0, &weather));
    OK(waterline_sea_state(client, 0, &before));
    OK(waterline_sea_state(client, 600 * SECOND, &after));
    // The inverse barometer.
    EXPECT(fabs(after.rest_level_m - before.rest_level_m - 30 * 0.00995) < 1e-3);
    waterline_sea_free(server);
    waterline_sea_free(client);
}

static void a_box_floats_at_archimedes_draft(void) {
    const WaterlineVector corners[] = {{-1, -0.25, -0.5}, {1, -0.25, -0.5}, {-1, 0.25, -0.5}, {1, 0.25, -0.5},
                                       {-1, -0.25, 0.5},  {1, -0.25, 0.5},  {-1, 0.25, 0.5},  {1, 0.25, 0.5}};
    uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    WaterlineHull *hull;
    FAILS(waterline_hull_new(corners, 8, indices, 35, true, &hull), BAD_ARGUMENT, "a multiple of 3");
    FAILS(waterline_hull_new(corners, 8, indices, 33, true, &hull), BAD_INPUT, "hull");
    FAILS(waterline_hull_new(corners, 7, indices, 36, true, &hull), BAD_INPUT, "hull");
    FAILS(waterline_hull_new(corners, 7, indices, 36, false, &hull), BAD_INPUT, "hull");
    OK(waterline_hull_new(corners, 8, indices, 36, true, &hull));
    WaterlineMass mass;
    FAILS(waterline_hull_mass(hull, 0, &mass), BAD_ARGUMENT, "`mass_kg` must be above 0");
    OK(waterline_hull_mass(hull, 512.5, &mass));
    EXPECT(fabs(mass.inertia_kgm2[1][1] - 512.5 * (4 + 1) / 12) < 1e-6);

    WaterlineSea *sea = sea_of(STILL);
    WaterlineSurface *now;
    WaterlineLoad load;
    WaterlineMotion box = {.position = {0, 0.2, 0}};
    OK(waterline_sea_at(sea, 0, &now));
    FAILS(waterline_hull_forces(hull, now, &box, &mass, &load), BAD_ARGUMENT, "unit length");
    box.rotation.w = 1;
    for (int tick = 0; tick < 600; tick++) {
        OK(waterline_hull_impulse(hull, now, &box, &mass, (WaterlinePush){0}, 1.0 / 30, &load));
        OK(waterline_motion_step(&box, &load, &mass, 1.0 / 30));
    }
    OK(waterline_hull_forces(hull, now, &box, &mass, &load));
    EXPECT(fabs(box.position.y) < 1e-3 && fabs(load.submerged_m3 - 0.5) < 2e-3);
    EXPECT(fabs(load.push.linear.y / (512.5 * 9.81) - 1) < 4e-3);
    waterline_surface_free(now);
    waterline_hull_free(hull);
    waterline_sea_free(sea);
}

static void displaced_vertices_lie_on_the_water_far_out_and_years_on(void) {
    static float texels[WATERLINE_MAP_FLOATS];
    const WaterlinePoint centre = {9999123.4, -7000456.7};
    const int64_t time_us = 315576000 * SECOND;
    WaterlineSea *sea = sea_of(ROUGH);
    WaterlineSurface *now;
    WaterlineMaps maps;
    bool is_whole;
    OK(waterline_sea_at(sea, time_us, &now));
    FAILS(waterline_surface_maps(now, centre, &maps, texels, 100, &is_whole), BAD_ARGUMENT, "327680");
    FAILS(waterline_surface_maps(now, (WaterlinePoint){NAN, 0}, &maps, texels, WATERLINE_MAP_FLOATS, &is_whole), BAD_INPUT, "centre");
    OK(waterline_surface_maps(now, centre, &maps, texels, WATERLINE_MAP_FLOATS, &is_whole));
    double worst_m = 0, highest_m = 0, height_m;
    for (int vertex = 0; vertex < 2500; vertex++) {
        float moved[3];
        waterline_displace(&maps, texels, (float)(vertex % 50 - 25) * 40.3f, (float)(vertex / 50 - 25) * 39.7f, moved);
        OK(waterline_surface_heights(now, &(WaterlinePoint){centre.x + moved[0], centre.z + moved[2]}, 1, &height_m, 1));
        worst_m = fmax(worst_m, fabs(moved[1] - height_m));
        highest_m = fmax(highest_m, height_m);
    }
    printf("displaced vertices are within %.2f mm of the water\n", 1000 * worst_m);
    EXPECT(is_whole && highest_m > 2 && worst_m < 1e-3);
    waterline_surface_free(now);

    OK(waterline_sea_add_splash(sea, time_us, centre, 3, 1));
    OK(waterline_sea_at(sea, time_us, &now));
    OK(waterline_surface_maps(now, centre, &maps, texels, WATERLINE_MAP_FLOATS, &is_whole));
    EXPECT(!is_whole);
    waterline_surface_free(now);
    waterline_sea_free(sea);
}

typedef struct {
    const WaterlineSurface *surface;
    WaterlineSample sample;
} Question;

static void *ask(void *given) {
    Question *question = given;
    OK(waterline_surface_samples(question->surface, &ORIGIN, 1, &question->sample, 1));
    return *waterline_last_error() == 0 ? given : NULL;
}

static void threads_share_a_snapshot_and_keep_their_own_errors(void) {
    WaterlineSea *sea = sea_of(ROUGH);
    WaterlineSurface *now;
    OK(waterline_sea_at(sea, SECOND, &now));
    FAILS(waterline_sea_at(sea, SECOND, NULL), BAD_ARGUMENT, "is null");
    pthread_t threads[4];
    Question questions[4];
    for (int index = 0; index < 4; index++) {
        questions[index].surface = now;
        pthread_create(&threads[index], NULL, ask, &questions[index]);
    }
    const WaterlineSample alone = sample_of(sea, SECOND, ORIGIN);
    for (int index = 0; index < 4; index++) {
        void *answered;
        pthread_join(threads[index], &answered);
        EXPECT(answered && questions[index].sample.velocity_mps.y == alone.velocity_mps.y);
    }
    EXPECT(alone.water == WATERLINE_WATER_SEA && isnan(alone.ground_m) && alone.velocity_mps.y != 0);
    waterline_surface_free(now);
    waterline_sea_free(sea);
}

static void the_hosts_ground_is_where_it_says(void) {
    // It rises to the east, from 4 m under water to 4 m above.
    float heights_m[4][9];
    for (int cell = 0; cell < 36; cell++) heights_m[cell / 9][cell % 9] = (float)(cell % 9 - 4);
    WaterlinePreset *preset;
    WaterlineSea *sea;
    OK(waterline_preset_from_toml(STILL, &preset));
    FAILS(waterline_sea_with_ground(preset, 9, 4, (WaterlinePoint){10, 10}, *heights_m, 35, &sea), BAD_INPUT, "35");
    OK(waterline_sea_with_ground(preset, 9, 4, (WaterlinePoint){10, 10}, *heights_m, 36, &sea));
    const WaterlineSample east = sample_of(sea, 0, (WaterlinePoint){20, 0});
    EXPECT(east.water == WATERLINE_WATER_LAND && fabs(east.ground_m - 2) < 0.05);
    waterline_preset_free(preset);
    waterline_sea_free(sea);
}

static void a_bake_gives_the_same_coast(void) {
    WaterlinePreset *preset;
    WaterlineSea *fresh, *reopened;
    size_t size;
    OK(waterline_preset_built_in("beach", &preset));
    OK(waterline_sea_new(preset, &fresh));
    OK(waterline_sea_bake(fresh, NULL, 0, &size));
    uint8_t *bake = malloc(size);
    OK(waterline_sea_bake(fresh, bake, size, &size));
    OK(waterline_sea_with_bake(preset, bake, size, &reopened));
    EXPECT(size > 1000000 && sample_of(fresh, 0, ORIGIN).height_m == sample_of(reopened, 0, ORIGIN).height_m);
    free(bake);
    waterline_preset_free(preset);
    waterline_sea_free(fresh);
    waterline_sea_free(reopened);
}

static void a_view_of_long_waves_drops_a_shorter_one(void) {
    WaterlineSea *sea = sea_of("[water]\nsea_drop_m = 0\n[[swell]]\nheight_m = 1\nperiod_s = 5");
    WaterlineSurface *now, *longer;
    double height_m;
    OK(waterline_sea_at(sea, 0, &now));
    FAILS(waterline_surface_without_waves_shorter_than(now, -1, &longer), BAD_INPUT, "length_m");
    OK(waterline_surface_without_waves_shorter_than(now, 200, &longer));
    OK(waterline_surface_heights(longer, &(WaterlinePoint){3, 4}, 1, &height_m, 1));
    EXPECT(fabs(height_m) < 0.01);
    waterline_surface_free(longer);
    waterline_surface_free(now);
    waterline_sea_free(sea);
}

// A coast's bake is too slow for valgrind, so it is run only when asked for.
int main(int count, char **arguments) {
    presets_are_edited_and_refuse_bad_input();
    a_null_or_a_wrong_length_is_an_error();
    a_view_of_long_waves_drops_a_shorter_one();
    events_and_weather_reach_a_peer();
    a_box_floats_at_archimedes_draft();
    displaced_vertices_lie_on_the_water_far_out_and_years_on();
    threads_share_a_snapshot_and_keep_their_own_errors();
    if (count > 1 && strcmp(arguments[1], "--coast") == 0) {
        the_hosts_ground_is_where_it_says();
        a_bake_gives_the_same_coast();
    }
    return failures > 0;
}
