//! What the model allocates. It has a binary to itself, since it counts every allocation in the process.

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use waterline::glam::{DVec3, dvec2};
use waterline::{Camera, Preset, Quality, Sea, Surface, Time};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[test]
fn the_model_is_under_32_mb_and_no_query_allocates() {
    let building = Region::new(ALLOCATOR);
    let mut preset = Preset::built_in("hurricane").unwrap();
    preset.set("noise.amplitude_m", 0.1).unwrap();
    let surface = Sea::new(&preset).unwrap().at(Time::from_secs(5));
    let in_all = building.change().bytes_allocated;
    assert!((1 << 20..32 << 20).contains(&in_all), "{in_all} bytes, counting those freed again");

    let coast = Sea::new(&Preset::built_in("storm-surge").unwrap()).unwrap().at(Time::from_secs(5));
    [surface, coast].iter().for_each(|surface| ask(surface, preset.camera()));
}

fn ask(surface: &Surface, camera: Camera) {
    let (points, mut heights) = ([dvec2(3.0, -400.0); 100], [0.0; 100]);
    let asking = Region::new(ALLOCATOR);
    surface.heights_at(&points, &mut heights);
    let answers = [
        heights[99],
        surface.height_at(points[0]),
        surface.sample_at(points[0]).velocity.y,
        surface.orbital_velocity_at(points[0], 3.0).x,
        surface.raycast(DVec3::Y * 40.0, DVec3::NEG_ONE, 500.0).unwrap().y,
        surface.drawn_height_at(points[0], &camera, Quality::High),
    ];
    let change = asking.change();
    assert_eq!((change.allocations, change.reallocations), (0, 0));
    assert!(answers.iter().all(|answer| answer.is_finite()));
}
