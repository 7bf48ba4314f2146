//! What the model allocates. It has a binary to itself, since it counts every allocation in the process.

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use waterline::events::{Event, Splash};
use waterline::glam::{DVec3, dvec2};
use waterline::{Camera, Preset, Quality, Sea, Surface, Time};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[test]
fn the_model_stays_under_32_mb_and_no_query_allocates() {
    let building = Region::new(ALLOCATOR);
    let mut preset = Preset::built_in("hurricane").unwrap();
    preset.set("noise.amplitude_m", 0.1).unwrap();
    let surface = Sea::new(&preset).unwrap().at(Time::from_secs(5));
    let in_all = building.change().bytes_allocated;
    assert!((1 << 20..32 << 20).contains(&in_all), "{in_all} bytes, counting those freed again");

    let coast = Sea::new(&Preset::built_in("storm-surge").unwrap()).unwrap().at(Time::from_secs(5));
    [surface, coast].iter().for_each(|surface| ask(surface, preset.camera()));
    a_million_events_leave_nothing_behind();
}

/// A hundred a second, each dropped once it is spent.
fn a_million_events_leave_nothing_behind() {
    let (region, mut sea) = (Region::new(ALLOCATOR), Sea::new(&Preset::built_in("gale").unwrap()).unwrap());
    let mut held_after = |seconds: std::ops::Range<i32>| {
        for second in seconds {
            let time = Time::from_secs(second);
            let at = |index| dvec2(f64::from(second), f64::from(index) * 9.0);
            let splash = |index| Splash { time, at: at(index), radius_m: 1.0, depth_m: 0.3, maker: 0 }.into();
            sea = sea.with_events((0..100).map(splash).collect::<Vec<Event>>()).unwrap().without_events_before(time);
        }
        assert!(sea.events().count() >= 100);
        let change = region.change();
        change.bytes_allocated - change.bytes_deallocated
    };
    let (early, late) = (held_after(0..1000), held_after(1000..10_000));
    assert!(early < 32 << 20 && late < early + early / 50, "{early} bytes grew to {late}");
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
