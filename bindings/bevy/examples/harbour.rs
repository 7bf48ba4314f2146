//! A launch circles past a post, and its wake rocks some crates. The arrow keys are its throttle and its rudder.
//!
//! `cargo run --release --example harbour`

use bevy::camera::Exposure;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_waterline::waterline::afloat::Hull;
use bevy_waterline::waterline::glam::dvec3;
use bevy_waterline::waterline::{Preset, Sea};
use bevy_waterline::{Floating, OceanSurface, WaterlinePlugin};

const PRESET: &str = "[water]\nkind = 'tropical'\n[wind]\nspeed_mps = 4\nfetch_km = 3\n[sky]\ncloud_cover = 0.15";

#[derive(Component)]
struct Launch;

/// It rides the water with no physics.
#[derive(Component)]
struct Marker;

fn main() -> Result {
    let ocean = WaterlinePlugin(Sea::new(&Preset::from_toml(PRESET)?)?);
    App::new()
        .add_plugins((DefaultPlugins, ocean))
        .add_systems(Startup, build)
        .add_systems(FixedUpdate, (steer, ride))
        .run();
    Ok(())
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let view = Transform::from_xyz(13.0, 6.0, 17.0).looking_at(Vec3::new(0.0, 1.0, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), view, Exposure { ev100: 13.1 }, Tonemapping::AcesFitted));
    let sun = DirectionalLight { illuminance: 90_000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 4.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.insert_resource(GlobalAmbientLight {
        color: Color::srgb(0.7, 0.85, 1.0),
        brightness: 5000.0,
        ..default()
    });

    let mut painted = |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(paints.add(color)));
    commands.spawn((painted(Cylinder::new(0.4, 12.0).into(), Color::WHITE), Transform::from_xyz(5.0, -2.0, 7.0)));
    commands.spawn((
        painted(Sphere::new(0.3).into(), Color::srgb(1.0, 0.8, 0.0)),
        Transform::from_xyz(9.0, 0.0, 5.0),
        Marker,
    ));
    for x in [-7.0, -4.0, 7.0] {
        let floating = Floating::new(Hull::cuboid(dvec3(1.2, 0.8, 1.2))?, 450.0);
        let look = painted(Cuboid::new(1.2, 0.8, 1.2).into(), Color::srgb(0.6, 0.4, 0.2));
        commands.spawn((look, Transform::from_xyz(x, 1.0, 4.0 - x), floating));
    }
    let hull = Hull::cuboid(dvec3(2.0, 1.0, 6.0))?.with_centre_of_mass(dvec3(0.0, -0.3, 0.2));
    let cabin = (painted(Cuboid::new(1.4, 1.0, 1.8).into(), Color::WHITE), Transform::from_xyz(0.0, 1.0, 0.8));
    let look = painted(Cuboid::new(2.0, 1.0, 6.0).into(), Color::srgb(0.8, 0.1, 0.05));
    commands.spawn((look, Transform::from_xyz(0.0, 0.2, 8.0), Floating::new(hull, 2500.0), Launch, children![cabin]));
    Ok(())
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut launch: Single<&mut Floating, With<Launch>>) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    launch.thrust_n = Vec3::NEG_Z * 3000.0 * (1.0 + axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    launch.torque_nm = Vec3::Y * 2500.0 * (1.0 + 2.0 * axis(KeyCode::ArrowLeft, KeyCode::ArrowRight));
}

fn ride(water: Res<OceanSurface>, mut marker: Single<&mut Transform, With<Marker>>) {
    marker.translation.y = water.height_near(marker.translation);
}
