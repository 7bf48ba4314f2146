// waterline: an ocean whose water you can ask about. This file is generated from bindings/c/src.
//
// Units are metres, seconds and degrees, but a time is in microseconds from the preset's epoch. +x is east, +y is up
// and +z is south. Bearings run clockwise from north.
//
// A function that can fail returns a status, and waterline_last_error then says why. It leaves its handles and outputs
// as they were. A null pointer is an error everywhere but in a function that frees, or for an array of no items.
// Any other pointer must be to a live value of its type, or to as many as its count says. Text is UTF-8, and ends in a
// zero. No output may overlap another argument.
//
// Any thread may use or free any handle. Many may use one at once through const pointers. While a function has it
// through a pointer that is not const, no other may have it. No handle depends on another, so free them in any order.

#ifndef WATERLINE_H
#define WATERLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended.
typedef enum WaterlineStatus {
    // It did what was asked.
    WATERLINE_STATUS_OK = 0,
    // A file, a key or a value is at fault.
    WATERLINE_STATUS_BAD_INPUT = 1,
    // A pointer is null or misaligned, a length is wrong, or text is not UTF-8.
    WATERLINE_STATUS_BAD_ARGUMENT = 2,
    // The machine failed, as when a file cannot be written.
    WATERLINE_STATUS_MACHINE = 3,
    // There is a fault in waterline itself.
    WATERLINE_STATUS_INTERNAL = 4,
} WaterlineStatus;

// A kind of water.
typedef enum WaterlineWater {
    // The point is not finite, or is more than a million kilometres out.
    WATERLINE_WATER_NONE = 0,
    WATERLINE_WATER_SEA = 1,
    WATERLINE_WATER_LAKE = 2,
    WATERLINE_WATER_RIVER = 3,
    // The ground is above the water at this instant.
    WATERLINE_WATER_LAND = 4,
} WaterlineWater;

// A closed mesh that floats.
typedef struct WaterlineHull WaterlineHull;

// The description of a sea. It is always valid.
typedef struct WaterlinePreset WaterlinePreset;

// A sea, for all places and all times.
typedef struct WaterlineSea WaterlineSea;

// The whole sea at one instant.
typedef struct WaterlineSurface WaterlineSurface;

// What a hull remembers between ticks, to make its wake and its splashes.
typedef struct WaterlineTrail WaterlineTrail;

// A place or a vector in the level plane.
typedef struct WaterlinePoint {
    double x;
    double z;
} WaterlinePoint;

// Where a hull's middle is at one time.
typedef struct WaterlineFix {
    int64_t time_us;
    struct WaterlinePoint at;
} WaterlineFix;

// A place or a vector in the world.
typedef struct WaterlineVector {
    double x;
    double y;
    double z;
} WaterlineVector;

// How a body's mass lies, in the mesh's axes.
typedef struct WaterlineMass {
    double mass_kg;
    struct WaterlineVector centre;
    // About that centre.
    double inertia_kgm2[3][3];
} WaterlineMass;

// A unit quaternion. No rotation is {0, 0, 0, 1}.
typedef struct WaterlineRotation {
    double x;
    double y;
    double z;
    double w;
} WaterlineRotation;

// Where a hull is, and how it moves, in the world's axes.
typedef struct WaterlineMotion {
    // Of the mesh's origin.
    struct WaterlineVector position;
    // From the mesh's axes to the world's.
    struct WaterlineRotation rotation;
    // Of the centre of mass.
    struct WaterlineVector velocity_mps;
    struct WaterlineVector angular_velocity_radps;
} WaterlineMotion;

// A force and its torque about the centre of mass, in the world's axes; or the impulse of each over a step.
typedef struct WaterlinePush {
    struct WaterlineVector linear;
    struct WaterlineVector angular;
} WaterlinePush;

// What the water and the wind do to a hull. Its weight is not included.
typedef struct WaterlineLoad {
    struct WaterlinePush push;
    // The volume under water.
    double submerged_m3;
} WaterlineLoad;

// What goes with a snapshot's displacement maps, laid out as a uniform buffer. `waterline_maps.h` shows how to use it.
typedef struct WaterlineMaps {
    // A slow warp of the plane. Each mode has its turns per metre of x and of z, its phase in turns, and its height.
    float warp[16][4];
    // For each map, its texels per metre along x and z for the column, and then for the row.
    float axes[5][4];
    // For each map, the column and the row at the centre, and two zeros.
    float origins[5][4];
    // What the squares of the displacement's x, y and z add to the height; and the rest level.
    float rise[4];
} WaterlineMaps;

// What the open sea is expected to be like.
typedef struct WaterlineSeaState {
    // Four standard deviations of the height.
    double significant_height_m;
    // The period with the most energy, or NaN where there are no spectral waves.
    double peak_period_s;
    // The mean bearing that they come from, or NaN.
    double from_deg;
    // Where still water stands, with any tide and surge.
    double rest_level_m;
    // The wind's Beaufort number.
    uint32_t beaufort;
} WaterlineSeaState;

// Everything about the water over one point.
typedef struct WaterlineSample {
    double height_m;
    // Where still water would stand.
    double rest_m;
    // The surface's upward unit normal.
    struct WaterlineVector normal;
    // What the waves give the water at the surface.
    struct WaterlineVector velocity_mps;
    // The flow to add to that.
    struct WaterlinePoint current_mps;
    // The drift that takes floating things toward a shore.
    struct WaterlinePoint shore_push_mps;
    // At 10 m, with its gusts.
    struct WaterlinePoint wind_mps;
    // The ground's height, or NaN where there is no terrain.
    double ground_m;
    // How hard surf is breaking here, from 0 to 1.
    double breaking;
    enum WaterlineWater water;
} WaterlineSample;

// Where a ray first meets the water or the land.
typedef struct WaterlineRayHit {
    // NaN if it meets neither.
    struct WaterlineVector position;
    bool is_hit;
    bool is_land;
} WaterlineRayHit;

// The weather at one instant.
typedef struct WaterlineWeather {
    int64_t time_us;
    // The mean wind at 10 m, and the bearing that it comes from.
    double wind_mps;
    double wind_from_deg;
    // A swell that adds to the preset's own.
    double swell_m;
    double swell_period_s;
    double swell_from_deg;
    // From clear at 0 to overcast at 1.
    double cloud_cover;
    double rain_mm_per_h;
    double visibility_km;
    double pressure_hpa;
} WaterlineWeather;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds a cavity that collapses into rings. Peers get the same water in whatever order they add events.
enum WaterlineStatus waterline_sea_add_splash(struct WaterlineSea *sea,
                                              int64_t time_us,
                                              struct WaterlinePoint at,
                                              double radius_m,
                                              double depth_m);

// Adds the waves of a hull whose whole track is known, at two or more rising times.
enum WaterlineStatus waterline_sea_add_wake(struct WaterlineSea *sea,
                                            const struct WaterlineFix *track,
                                            size_t fix_count,
                                            double length_m,
                                            double beam_m,
                                            double draft_m);

// Adds a place that `keeps` only a share of the waves and the wind: within `radius_m` of one point, or of a polygon.
// An `edge_m` of 0 gives a soft edge an eighth as wide as the calm.
enum WaterlineStatus waterline_sea_add_calm(struct WaterlineSea *sea,
                                            int64_t start_us,
                                            int64_t end_us,
                                            const struct WaterlinePoint *outline,
                                            size_t point_count,
                                            double radius_m,
                                            double edge_m,
                                            double keeps);

// Adds a funnel, whose swirl is fastest at `radius_m`. It turns clockwise, unless `speed_mps` is negative.
enum WaterlineStatus waterline_sea_add_whirlpool(struct WaterlineSea *sea,
                                                 int64_t start_us,
                                                 int64_t end_us,
                                                 struct WaterlinePoint at,
                                                 double radius_m,
                                                 double speed_mps);

// Adds a group of waves that focuses into one crest, `crest_m` above the sea at that time and place.
enum WaterlineStatus waterline_sea_add_rogue(struct WaterlineSea *sea,
                                             int64_t time_us,
                                             struct WaterlinePoint at,
                                             double crest_m,
                                             double period_s,
                                             double from_deg);

// Adds an event that a peer of the same release has sent, from any language.
enum WaterlineStatus waterline_sea_add_event(struct WaterlineSea *sea, const uint8_t *bytes, size_t size);

// How many events a sea holds.
enum WaterlineStatus waterline_sea_event_count(const struct WaterlineSea *sea, size_t *count);

// One of them as bytes, to send. With a capacity of 0, only the size is given. One that is added twice counts once.
enum WaterlineStatus waterline_sea_event(const struct WaterlineSea *sea,
                                         size_t index,
                                         uint8_t *buffer,
                                         size_t capacity,
                                         size_t *size);

// A hull from a mesh in metres, with y up, and three indices for each triangle. If `is_closed`, the mesh is the hull.
// Otherwise it is any model of a boat: its holes are covered, and its masts are left out.
enum WaterlineStatus waterline_hull_new(const struct WaterlineVector *vertices,
                                        size_t vertex_count,
                                        const uint32_t *indices,
                                        size_t index_count,
                                        bool is_closed,
                                        struct WaterlineHull **hull);

// A box of this size, about its origin.
enum WaterlineStatus waterline_hull_cuboid(struct WaterlineVector size_m, struct WaterlineHull **hull);

// Gives a hull a number of its own, from 1, so that it does not feel the wake that it makes.
enum WaterlineStatus waterline_hull_set_number(struct WaterlineHull *hull, uint32_t number);

// How `mass_kg` would lie if the hull were a uniform solid. Move its centre down for a boat with ballast.
enum WaterlineStatus waterline_hull_mass(const struct WaterlineHull *hull, double mass_kg, struct WaterlineMass *mass);

// The force of pressure, drag and wind at one instant, with no added mass. A light body that is stepped with this
// overshoots; one that is stepped with `waterline_hull_impulse` does not.
enum WaterlineStatus waterline_hull_forces(const struct WaterlineHull *hull,
                                           const struct WaterlineSurface *surface,
                                           const struct WaterlineMotion *motion,
                                           const struct WaterlineMass *mass,
                                           struct WaterlineLoad *load);

// The impulse to give a body before a step of `seconds`, in which your engine adds gravity of 9.81 m/s² and moves it.
// It has added mass, and is stable for any mass and step. It includes `thrust`, the force of any engine or line.
enum WaterlineStatus waterline_hull_impulse(const struct WaterlineHull *hull,
                                            const struct WaterlineSurface *surface,
                                            const struct WaterlineMotion *motion,
                                            const struct WaterlineMass *mass,
                                            struct WaterlinePush thrust,
                                            double seconds,
                                            struct WaterlineLoad *impulse);

// The simplest engine, for a body that meets nothing: it adds an impulse and gravity, and then moves for `seconds`.
enum WaterlineStatus waterline_motion_step(struct WaterlineMotion *motion,
                                           const struct WaterlineLoad *impulse,
                                           const struct WaterlineMass *mass,
                                           double seconds);

// Frees a hull.
void waterline_hull_free(struct WaterlineHull *hull);

// A trail for one body.
enum WaterlineStatus waterline_trail_new(struct WaterlineTrail **trail);

// Adds one tick of a body's wake and splashes to a sea. Give it what `waterline_hull_impulse` was given, and gave.
enum WaterlineStatus waterline_trail_step(struct WaterlineTrail *trail,
                                          const struct WaterlineHull *hull,
                                          const struct WaterlineSurface *surface,
                                          const struct WaterlineMotion *motion,
                                          const struct WaterlineMass *mass,
                                          const struct WaterlineLoad *impulse,
                                          struct WaterlineSea *sea);

// Frees a trail.
void waterline_trail_free(struct WaterlineTrail *trail);

// The open sea's waves as 5 maps of 128 rows of 128 texels. Each texel is 4 floats, so `float_count` is 327,680.
// Positions count from `centre`: keep it near the camera. `is_whole` is false where a coast, a current, an event, a
// noise sea or long-crested waves also move the water. The maps leave those out.
enum WaterlineStatus waterline_surface_maps(const struct WaterlineSurface *surface,
                                            struct WaterlinePoint centre,
                                            struct WaterlineMaps *maps,
                                            float *texels,
                                            size_t float_count,
                                            bool *is_whole);

// One of the built-in presets, such as "gale".
enum WaterlineStatus waterline_preset_built_in(const char *name, struct WaterlinePreset **preset);

// Reads a preset's file.
enum WaterlineStatus waterline_preset_load(const char *path, struct WaterlinePreset **preset);

// Reads a preset from text. Paths in it are relative to the working folder.
enum WaterlineStatus waterline_preset_from_toml(const char *toml, struct WaterlinePreset **preset);

// Changes one key, such as "wind.speed_mps", to a value such as "22.5".
enum WaterlineStatus waterline_preset_set(struct WaterlinePreset *preset, const char *key, const char *value);

// The preset's text. `size` counts its final zero. With a capacity of 0, only the size is given.
enum WaterlineStatus waterline_preset_to_toml(const struct WaterlinePreset *preset,
                                              char *buffer,
                                              size_t capacity,
                                              size_t *size);

// Writes the preset to a file, whole or not at all.
enum WaterlineStatus waterline_preset_save(const struct WaterlinePreset *preset, const char *path);

// Frees a preset.
void waterline_preset_free(struct WaterlinePreset *preset);

// Builds the sea that a preset describes. With a terrain that takes a second or more, on every core.
enum WaterlineStatus waterline_sea_new(const struct WaterlinePreset *preset, struct WaterlineSea **sea);

// The same, over your own ground: a height for each cell, row by row from the north-west, centred on the origin.
enum WaterlineStatus waterline_sea_with_ground(const struct WaterlinePreset *preset,
                                               uint32_t columns,
                                               uint32_t rows,
                                               struct WaterlinePoint cell_m,
                                               const float *heights_m,
                                               size_t height_count,
                                               struct WaterlineSea **sea);

// As `waterline_sea_new`, but quick where the bytes are this coast's bake. What is stale or damaged is baked again.
enum WaterlineStatus waterline_sea_with_bake(const struct WaterlinePreset *preset,
                                             const uint8_t *bake,
                                             size_t size,
                                             struct WaterlineSea **sea);

// All that was baked from the ground, which is nothing for the open sea. With a capacity of 0, only the size is given.
enum WaterlineStatus waterline_sea_bake(const struct WaterlineSea *sea, uint8_t *buffer, size_t capacity, size_t *size);

// A copy, which costs next to nothing. Keep one to roll back to, or to change while other threads ask the first.
enum WaterlineStatus waterline_sea_clone(const struct WaterlineSea *sea, struct WaterlineSea **copy);

// Makes it the sea of an edited preset, and rebuilds only what the edit touched.
enum WaterlineStatus waterline_sea_retune(struct WaterlineSea *sea, const struct WaterlinePreset *preset);

// A number that peers compare: where it is the same, so is the water.
enum WaterlineStatus waterline_sea_fingerprint(const struct WaterlineSea *sea, uint64_t *fingerprint);

// The open sea's state in the weather of an instant.
enum WaterlineStatus waterline_sea_state(const struct WaterlineSea *sea,
                                         int64_t time_us,
                                         struct WaterlineSeaState *state);

// Frees a sea.
void waterline_sea_free(struct WaterlineSea *sea);

// Why this thread's last failed call failed, worded for a person. It is never null, and lasts until the next failure.
const char *waterline_last_error(void);

// Takes a snapshot. Take one for each tick, and ask it many questions.
enum WaterlineStatus waterline_sea_at(const struct WaterlineSea *sea,
                                      int64_t time_us,
                                      struct WaterlineSurface **surface);

// A new snapshot without the sea's shorter waves, which a ship does not feel. It costs less to ask.
enum WaterlineStatus waterline_surface_without_waves_shorter_than(const struct WaterlineSurface *surface,
                                                                  double length_m,
                                                                  struct WaterlineSurface **longer);

// The height of the water over each point. The two counts must be equal.
enum WaterlineStatus waterline_surface_heights(const struct WaterlineSurface *surface,
                                               const struct WaterlinePoint *points,
                                               size_t point_count,
                                               double *heights_m,
                                               size_t height_count);

// Height, normal, velocity, ground and more over each point. The two counts must be equal.
enum WaterlineStatus waterline_surface_samples(const struct WaterlineSurface *surface,
                                               const struct WaterlinePoint *points,
                                               size_t point_count,
                                               struct WaterlineSample *samples,
                                               size_t sample_count);

// Casts a ray at the water and the land, from above or below.
enum WaterlineStatus waterline_surface_raycast(const struct WaterlineSurface *surface,
                                               struct WaterlineVector origin,
                                               struct WaterlineVector direction,
                                               double max_distance_m,
                                               struct WaterlineRayHit *hit);

// Frees a snapshot.
void waterline_surface_free(struct WaterlineSurface *surface);

// The weather at an instant. With no keyframes, it is the preset's own wind and sky.
enum WaterlineStatus waterline_sea_weather(const struct WaterlineSea *sea,
                                           int64_t time_us,
                                           struct WaterlineWeather *weather);

// From `now_us` on, the weather heads for `weather`, and reaches it at that one's time. Nothing before changes, and
// nothing jumps. These two arguments are all that peers need to exchange.
enum WaterlineStatus waterline_sea_head_for(struct WaterlineSea *sea,
                                            int64_t now_us,
                                            const struct WaterlineWeather *weather);

// Drops the weather and the events that are over by an instant. From then on the water is the same to the bit.
enum WaterlineStatus waterline_sea_forget_before(struct WaterlineSea *sea, int64_t time_us);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WATERLINE_H */
