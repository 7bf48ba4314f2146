//! The plug-in with no renderer, as a server has it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_waterline::waterline::afloat::Hull;
use bevy_waterline::waterline::glam::dvec3;
use bevy_waterline::waterline::{Preset, Sea};
use bevy_waterline::{Floating, OceanSurface, WaterlinePlugin};

/// A box of 2 × 1 × 6 m and 3,075 kg on still water, after 20 s at this frame rate.
fn after_a_run(fps: u32, thrust_n: f32) -> (App, Entity) {
    let (mut app, still) = (App::new(), Sea::new(&Preset::from_toml("[water]\nsea_drop_m = 0").unwrap()).unwrap());
    app.add_plugins((MinimalPlugins, WaterlinePlugin(still)));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / fps));
    let mut floating = Floating::new(Hull::cuboid(dvec3(2.0, 1.0, 6.0)).unwrap(), 3075.0);
    floating.thrust_n.z = -thrust_n;
    let boat = app.world_mut().spawn((floating, Transform::from_xyz(0.0, 0.5, 0.0))).id();
    (0..=20 * fps).for_each(|_| app.update());
    (app, boat)
}

fn place_of(app: &App, boat: Entity) -> Vec3 {
    app.world().get::<Transform>(boat).unwrap().translation
}

#[test]
fn a_box_floats_at_archimedes_draft_and_goes_where_it_is_put() {
    let (mut app, boat) = after_a_run(50, 0.0);
    assert!((place_of(&app, boat).y - 0.25).abs() < 0.002, "{}", place_of(&app, boat));
    app.world_mut().get_mut::<Transform>(boat).unwrap().translation.x = 500.0;
    (0..10).for_each(|_| app.update());
    assert!((place_of(&app, boat).x - 500.0).abs() < 0.01);
}

#[test]
fn a_driven_box_leaves_a_wake_astern_and_has_one_track_at_any_frame_rate() {
    let [(app, boat), (slow, twin)] = [100, 8].map(|fps| after_a_run(fps, 3000.0));
    assert_eq!(place_of(&app, boat), place_of(&slow, twin));
    let (place, water) = (place_of(&app, boat), app.world().resource::<OceanSurface>());
    let highest_m = |way: f32| {
        let heights_m = (80..200).map(|step| water.height_near(place + Vec3::Z * way * 0.1 * step as f32));
        heights_m.fold(0.0, f32::max)
    };
    assert!(place.z < -30.0 && highest_m(1.0) > 0.02 && highest_m(-1.0) < 0.002, "{place} {}", highest_m(1.0));
}
