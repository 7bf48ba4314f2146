// `transect PRESET` writes the transect that test_same_bytes.py describes.

#include <stdio.h>
#include <stdlib.h>

#include <waterline.h>

enum { COUNT = 2000 };

static void check(WaterlineStatus status) {
    if (status != WATERLINE_STATUS_OK) {
        fprintf(stderr, "%s\n", waterline_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    static WaterlinePoint points[COUNT];
    static WaterlineSample samples[COUNT];
    static double heights_m[COUNT];
    WaterlinePreset *preset;
    WaterlineSea *sea;
    uint64_t fingerprint;
    check(waterline_preset_load(count > 1 ? arguments[1] : NULL, &preset));
    check(waterline_sea_new(preset, &sea));
    check(waterline_sea_add_splash(sea, 8000000, (WaterlinePoint){-400, -395}, 3, 1.5));
    check(waterline_sea_fingerprint(sea, &fingerprint));
    fwrite(&fingerprint, sizeof fingerprint, 1, stdout);
    for (int index = 0; index < COUNT; index++) points[index].x = points[index].z = 0.5 * index - 700;
    const int64_t times_us[] = {12500000, 315576000000000};
    for (int time = 0; time < 2; time++) {
        WaterlineSurface *now;
        check(waterline_sea_at(sea, times_us[time], &now));
        check(waterline_surface_heights(now, points, COUNT, heights_m, COUNT));
        check(waterline_surface_samples(now, points, COUNT, samples, COUNT));
        fwrite(heights_m, sizeof heights_m, 1, stdout);
        for (const WaterlineSample *sample = samples; sample < samples + COUNT; sample++) {
            const double values[] = {sample->normal.x, sample->velocity_mps.y, sample->current_mps.x, sample->breaking};
            fwrite(values, sizeof values, 1, stdout);
        }
        waterline_surface_free(now);
    }
    waterline_sea_free(sea);
    waterline_preset_free(preset);
    return EXIT_SUCCESS;
}
